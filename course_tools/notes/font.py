"""Chinese lettering in pictures, for computers that have no Chinese font."""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from course_tools.notes.markup import CHINESE
from course_tools.notes.pictures import SVG_PREFIX, svg_text

_FONT = Path(__file__).with_name("static") / "chinese.woff"
_LAST_FAMILY_IN_A_TAG = re.compile(r"sans-serif(?=[^<>]*>)")


def with_chinese_font(source: str) -> str:
    """An image cannot use its page's fonts, so an SVG is given the few characters that it needs."""
    svg = svg_text(source)
    characters = "".join(CHINESE.findall(svg))
    if not characters:
        return source
    address = f"data:font/woff;base64,{b64encode(_cut_down_to(characters)).decode()}"
    style = f"<style>@font-face {{ font-family: WorkbookChinese; src: url({address}) }}</style>"
    svg = _LAST_FAMILY_IN_A_TAG.sub("sans-serif, WorkbookChinese", svg)
    drawing, end, rest = svg.rpartition("</svg>")
    return SVG_PREFIX + quote(drawing + style + end + rest)


def _cut_down_to(characters: str) -> bytes:
    font, saved = TTFont(_FONT, recalcTimestamp=False), BytesIO()
    subsetter = Subsetter()
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.save(saved)
    return saved.getvalue()
