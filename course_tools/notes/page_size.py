"""Keeping small what a page loads. static/loading.js is the other half of this module."""

import re
import zlib
from base64 import b64encode
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from course_tools.notes.chinese_font import font_subset
from course_tools.notes.figures import SVG_PREFIX

# In bytes. KaTeX, the answers and the Chinese font take most of the rest of a megabyte.
_LARGEST_PAGE = 200_000
_FONT_PLACE = 'data-font=""'
_PICTURE = re.compile(rf'src="{re.escape(SVG_PREFIX)}([^"]*)"')
_COORDINATES = re.compile(r""" (?:d|x|y|points)=(["'])[^<>]*?\1(?=[^<>]*>)""")
_BEYOND_HUNDREDTHS = re.compile(r"(?<=\d\d\.\d\d)\d+(?![\de])")
_MARKED_AS_CHINESE = re.compile(r'<span lang="zh-Hans">([^<]*)</span>')


def page_files(path: str, html: str) -> dict[str, bytes]:
    """A page, and a font for just its Chinese characters, by their paths in the notes' folder."""
    if '<html lang="zh' in html:
        html = _MARKED_AS_CHINESE.sub(r"\1", html)
    font = f"fonts/{PurePosixPath(path).with_suffix('.woff')}"
    address = "../" * path.count("/") + quote(font)
    page = html.replace(_FONT_PLACE, f'data-font="{address}"', 1)
    return {path: page.encode(), font: font_subset(html)}


def with_packed_pictures(html: str) -> str:
    """The page, with as many of its pictures compressed as it takes to make the page small."""
    for picture in sorted(_PICTURE.finditer(html), key=lambda found: -len(found[0])):
        if len(html.encode()) <= _LARGEST_PAGE:
            break
        html = html.replace(picture[0], min(picture[0], _packed(picture[1]), key=len))
    return html


def _packed(source: str) -> str:
    svg = _COORDINATES.sub(
        lambda found: _BEYOND_HUNDREDTHS.sub("", found[0]), unquote(unescape(source))
    )
    # An empty picture of the same size holds the place, so that nothing on the page moves.
    opening = re.search(r"<svg\b[^>]*>", svg)
    blank = quote(f"{opening[0]}</svg>" if opening else "", safe=" '=:/")
    packed = b64encode(zlib.compress(svg.encode(), 9)).decode()
    return f'src="{SVG_PREFIX}{blank}" data-packed="{packed}"'
