"""A written answer as HTML. It is a student's text, so nothing in it may link, run or load."""

import re
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import Any
from xml.etree.ElementTree import tostring

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_tools.assignments.answer_pictures import PICTURE
from course_tools.assignments.wording import with_remarks
from course_tools.mathml import mathml
from course_utils.language import _, pgettext

MAX_ANSWER_LENGTH, MAX_FORMULA_LENGTH = 50_000, 2000
ROOM_FOR_PICTURES = 30 * 10**6  # In characters, for one answer.
NOTE, OUTPUT = "grader-note", "saved-output"  # Kinds of fenced block, besides code.

# While Markdown is read, these stand for what it must leave alone. Unicode keeps them out of real text.
_STAR, _BAR, _PICTURE = "\ufdd0", "\ufdd1", "\ufdd2"
_SIGNS = str.maketrans({_STAR: "*", _BAR: "|"})
_PRODUCT = re.compile(
    r"(?<=[\w)\]}%$'!])\*(?=[\w(\[{$\\]|[-.]\d)"
    r"|(?<=\d )\*(?=\d)|(?<=\d)\*(?= \d)"
    r"|(?<=[A-Za-z0-9)\]])\*\*(?=[A-Za-z0-9(]|[-.]\d)"  # Chinese has no spaces around bold words.
)
_FORMULA_OR_BRACKETS = re.compile(r"\$[^$\s][^$\n]*(?<!\s)\$(?!\d)|\([^()\n]*\)")
_BETTER_AS_TYPED = re.compile(
    r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator)"  # Macros can expand without end.
    rf"|{_PICTURE}"
    r"|(?<!\\)%"  # The rest of the line would be hidden from the marker.
    r"|^(?!.*\\begin).*\\\\",  # Outside an environment, two lines would run together.
    re.DOTALL,
)


def answer_html(text: str) -> Markup:
    tags: list[str] = []
    room = ROOM_FOR_PICTURES

    def set_aside(picture: re.Match[str]) -> str:
        nonlocal room
        room -= len(picture[0])
        label = picture["label"] or pgettext("feedback", "A picture")
        tag = f'<img src="{picture["address"]}" alt="{escape(label)}">'
        tags.append(tag if room >= 0 else _("[This picture can be seen only in the notebook.]"))
        return f"{_PICTURE}{len(tags) - 1}{_PICTURE}"

    text = PICTURE.sub(set_aside, re.sub(f"[{_STAR}{_BAR}{_PICTURE}]", "", with_remarks(text)))
    if len(text) > MAX_ANSWER_LENGTH:
        text = f"{text[:MAX_ANSWER_LENGTH]}\n\n" + _("… The rest is in the notebook.")
    # Otherwise 0.3*0.4*0.4 would be 0.30.40.4, and P(a|b) would be two cells of a table.
    text = _PRODUCT.sub(lambda stars: _STAR * len(stars[0]), text)
    text = _FORMULA_OR_BRACKETS.sub(lambda part: re.sub(r"(?<!\\)\|", _BAR, part[0]), text)
    html = _MARKDOWN.render(text).translate(_SIGNS)
    return Markup(re.sub(rf"{_PICTURE}(\d+){_PICTURE}", lambda place: tags[int(place[1])], html))


def _fence_html(_renderer: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    kind, text = tokens[index].info, escape(tokens[index].content)
    if kind == NOTE:
        return f'<p class="note">{text}</p>\n'
    if kind == OUTPUT:
        return f'<pre class="output">{text}</pre>\n'
    return f"<pre>{text}</pre>\n"


def _keep_uneven_tables(state: StateCore) -> None:
    """Markdown drops the cells of a row that has more than the header. Show such a table as typed."""
    lines = state.src.split("\n")
    kept: list[Token] = []
    tokens = iter(state.tokens)
    for token in tokens:
        if token.type == "table_open" and token.map:
            rows = lines[slice(*token.map)]
            widths = [len(re.findall(r"(?<!\\)\|", row.strip()[1:-1])) for row in rows]
            if max(widths) > widths[0]:
                token = Token("fence", "pre", 0, content="\n".join(rows))
                next(later for later in tokens if later.type == "table_close")
        kept.append(token)
    state.tokens = kept


def _formula_html(tex: str, options: dict[str, Any]) -> str:
    """What cannot be set is shown as it was typed."""
    tex = tex.translate(_SIGNS)
    if len(tex) <= MAX_FORMULA_LENGTH and not _BETTER_AS_TYPED.search(tex):
        with suppress(Exception):  # The converter's errors have no common base.
            formula = tostring(mathml(tex, options["display_mode"]), "unicode", method="html")
            return f'<span title="{escape(tex)}">{formula}</span>'
    return f"<code>{escape(tex)}</code>"


# HTML, links and the addresses of pictures stay text.
_MARKDOWN = (
    MarkdownIt("js-default")
    .disable(["link", "autolink", "reference", "image"])
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,  # So "$5 or $10" keeps its signs.
        double_inline=True,
        renderer=_formula_html,
    )
    .use(amsmath_plugin, renderer=lambda tex: _formula_html(tex, {"display_mode": True}))
)
_MARKDOWN.add_render_rule("fence", _fence_html)
_MARKDOWN.core.ruler.after("block", "uneven_tables", _keep_uneven_tables)
