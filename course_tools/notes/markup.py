"""Markdown and code as HTML, read the way JupyterLab reads them."""

import re
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_utils.language import ENGLISH, current_language

CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]+")
_CODE_OR_MATHS = re.compile(r"`[^`]*`|(?<!\\)\$[^$]+\$")
_MATHS_THEN_PUNCTUATION = re.compile(r"\\\)</span>([.,;:?!)。，、；：？！）]+)")
# Names, punctuation, operators and spaces, which content.css does not colour.
_PLAIN_TOKEN = re.compile(r'<span class="[npow]">([^<]*)</span>')
# JupyterLab also takes these for formulas: a bare environment, and brackets after two backslashes.
_WITHOUT_DOLLARS = re.compile(
    r"(?P<bare>\\begin\{([a-zA-Z]+\*?)\}.*?\\end\{\2\})"
    r"|\\\\\[(?P<displayed>.*?)\\\\\]|\\\\\((?P<inline>.*?)\\\\\)",
    re.DOTALL,
)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def text_of(html: str) -> str:
    """The words alone. Formulas stay as TeX, between their brackets."""
    return " ".join(parse(html).get_text().split())


def code_html(source: str) -> str:
    coloured = _PLAIN_TOKEN.sub(r"\1", highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
    return f'<pre class="code"><code>{coloured.rstrip()}</code></pre>'


def sentence_html(text: str) -> str:
    """Plain text in which only `backticks` are special, as in a hint."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def markdown(source: str) -> BeautifulSoup:
    html = _MARKDOWN.render(re.sub(r"(?m)^\|.*", _protect_bars, source))
    # A full stop must not wrap to the line after its formula.
    page = parse(_MATHS_THEN_PUNCTUATION.sub(r"\\)\1</span>", html))
    if current_language() == ENGLISH:
        _mark_chinese(page)
    return page


def frame_tables(page: Tag) -> None:
    """Put each table in a box that can scroll, and leave no header cell without words."""
    for table in page.select("table"):
        table.attrs.pop("border", None)
        for header in table.select("th"):
            if not header.get_text(strip=True):
                header.name = "td"
        table.wrap(Tag(name="div", attrs={"class": "table"}))


def _protect_bars(row: re.Match[str]) -> str:
    """JupyterLab takes formulas out before it looks for columns, so $P(A|B)$ is one cell."""
    return _CODE_OR_MATHS.sub(
        lambda span: re.sub(r"(?<!\\)\|", r"\\vert ", span[0]) if span[0][0] == "$" else span[0],
        row[0],
    )


def _mark_chinese(page: Tag) -> None:
    """Name the language, which picks the font and a screen reader's voice."""
    for text in page.find_all(string=CHINESE):
        if not text.find_parent(class_=["math", "code"]):
            marked = CHINESE.sub(r'<span lang="zh-Hans">\g<0></span>', escape(text, quote=False))
            text.replace_with(parse(marked))


def _maths_without_dollars(state: StateInline, silent: bool) -> bool:
    found = _WITHOUT_DOLLARS.match(state.src, state.pos, state.posMax)
    if not found or not found.lastgroup:
        return False
    if not silent:
        kind = "math_inline" if found.lastgroup == "inline" else "math_inline_double"
        state.push(kind, "math", 0).content = found[found.lastgroup]
    state.pos = found.end()
    return True


def _inline_maths(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return rf'<span class="math">\({escape(tokens[index].content)}\)</span>'


def _displayed_maths(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return rf'<span class="math display">\[{escape(tokens[index].content.strip())}\]</span>'


def _fence(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    source = tokens[index].content.rstrip()
    if tokens[index].info.strip() in ("python", "py"):
        return code_html(source)
    return f'<pre class="code"><code>{escape(source)}</code></pre>'


_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True)
_MARKDOWN.use(amsmath_plugin)
_MARKDOWN.inline.ruler.before("escape", "maths_without_dollars", _maths_without_dollars)
_MARKDOWN.add_render_rule("amsmath", _displayed_maths)
_MARKDOWN.add_render_rule("math_inline", _inline_maths)
_MARKDOWN.add_render_rule("math_inline_double", _displayed_maths)
_MARKDOWN.add_render_rule("math_block", _displayed_maths)
_MARKDOWN.add_render_rule("fence", _fence)
