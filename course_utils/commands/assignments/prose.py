"""A written answer as HTML. It is a student's text, so nothing in it may link, run or load."""

import re
from contextlib import suppress
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONGEST_ANSWER, MOST_WITH_PICTURES, LONGEST_FORMULA = 20_000, 10**7, 2000
_BETTER_AS_TYPED = re.compile(
    r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator)"  # Macros can expand without end.
    r"|(?<!\\)%"  # The rest of the line would be hidden from the marker.
    r"|^(?!.*\\begin).*\\\\",  # Outside an environment, two lines would run together.
    re.DOTALL,
)
# TeX can also ask for links, classes, colours and styles.
_LAYOUT = {"accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"}
_LAYOUT |= {"lspace", "mathvariant", "movablelimits", "rspace", "stretchy", "width"}


def answer_html(text: str) -> Markup:
    if len(text) > (MOST_WITH_PICTURES if "](data:image/" in text else LONGEST_ANSWER):
        text = f"{text[:LONGEST_ANSWER]}\n\n… The rest is in the notebook."
    return Markup(_MARKDOWN.render(text))


def _formula_html(tex: str, options: dict[str, Any]) -> str:
    """What cannot be set is shown as it was typed."""
    if len(tex) <= LONGEST_FORMULA and not _BETTER_AS_TYPED.search(tex):
        with suppress(Exception):  # The converter's errors have no common base.
            return f'<span title="{escape(tex)}">{_mathml(tex, options["display_mode"])}</span>'
    return f"<code>{escape(tex)}</code>"


def _mathml(tex: str, is_displayed: bool) -> str:
    """A browser sets this with no script."""
    tex = re.sub(r"{(aligned|split|eqnarray\*?)}", "{align*}", tex)  # The one that it knows.
    tex = re.sub(r"{gather(ed|\*)?}", "{matrix}", tex)
    formula = convert_to_element(tex, display="block" if is_displayed else "inline")
    for part in formula.iter():
        part.attrib = {name: value for name, value in part.items() if name in _LAYOUT}
        # The converter leaves entities in its text, and its own serialiser escapes nothing.
        part.text = part.text and unescape(part.text)
    return tostring(formula, "unicode", method="html")


# HTML and links stay text. The pages' own policy lets a picture load only if it was pasted in.
_MARKDOWN = (
    MarkdownIt("js-default")
    .disable(["link", "autolink", "reference"])
    .use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula_html)
    .use(amsmath_plugin, renderer=lambda tex: _formula_html(tex, {"display_mode": True}))
)
