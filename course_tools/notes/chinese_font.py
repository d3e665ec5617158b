"""Cutting the Chinese font down to the characters that one page or one picture needs."""

from functools import cache
from io import BytesIO
from pathlib import Path

import uharfbuzz
from fontTools.ttLib import TTFont

_WHOLE_FONT = Path(__file__).with_name("static") / "chinese.woff"
# Nothing is set vertically, or mixed with the font's own Latin letters.
_UNUSED_TABLES = (b"BASE", b"GPOS", b"GSUB", b"VORG", b"vhea", b"vmtx")


def font_subset(text: str) -> bytes:
    """A WOFF font with those characters of the text that the whole font has."""
    wanted = uharfbuzz.SubsetInput()
    # A browser refuses a font that has no character.
    wanted.unicode_set.update({ord(each) for each in {*text, "中"} if not each.isascii()})
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    return _repacked(uharfbuzz.subset(_whole_font(), wanted).blob.data, "woff")


@cache
def _whole_font() -> uharfbuzz.Face:
    return uharfbuzz.Face(_repacked(_WHOLE_FONT.read_bytes(), None))


def _repacked(content: bytes, flavour: str | None) -> bytes:
    """HarfBuzz cuts a font far faster than fontTools does, but cannot read or write WOFF."""
    font, saved = TTFont(BytesIO(content), recalcBBoxes=False, recalcTimestamp=False), BytesIO()
    font.flavor = flavour
    font.save(saved)
    return saved.getvalue()
