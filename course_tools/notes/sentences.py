"""Cutting a paragraph of HTML into sentences, without cutting through a tag."""

import re
from html import escape
from itertools import pairwise
from typing import NamedTuple

from bs4 import Tag

from course_tools.notes.markup import parse, text_of

# Characters for private use stand in for tags: those that end a sentence, and the rest.
_CLOSING_TAG, _ASIDE_CLOSING_TAG, _CHINESE_CLOSING_TAG = "\ue000", "\ue001", "\ue002"
_TAG = "\ue003"
_IN_BRACKETS = re.compile(rf"\([^){_ASIDE_CLOSING_TAG}]*$")
_STOP = re.compile(
    rf"""(?<!\b[A-Z])(?<!\be\.g)(?<!\bi\.e)[.?!{_CLOSING_TAG}{_ASIDE_CLOSING_TAG}]["”')]*\s+(?![a-z])"""
    f"|[。？！{_CHINESE_CLOSING_TAG}]"
)


class Sentence(NamedTuple):
    html: str
    text: str

    @property
    def words(self) -> int:
        return len(re.sub(r"\\\(.*?\\\)", "formula", self.text).split())

    @property
    def is_question(self) -> bool:
        return self.text.rstrip(")").endswith(("?", "？"))

    @property
    def is_aside(self) -> bool:
        return self.text.startswith("(") and self.text.endswith(".)") and not self.has_bold

    @property
    def has_bold(self) -> bool:
        return "<strong>" in self.html


def sentences(paragraph: str) -> list[Sentence]:
    tags, masked = [], ""
    for child in parse(paragraph).select("p")[0].children:
        if isinstance(child, Tag):
            tags.append(str(child))
            masked += _mask(child)
        else:
            masked += escape(child.text, quote=False)
    stops = [stop.end() for stop in _STOP.finditer(masked)]
    # An aside in brackets stays in one piece.
    cuts = [0, *(end for end in stops if not _IN_BRACKETS.search(masked[:end])), len(masked)]
    remaining = iter(tags)
    pieces = [
        re.sub(f"[{_CLOSING_TAG}-{_TAG}]", lambda _: next(remaining), masked[start:end]).strip()
        for start, end in pairwise(cuts)
    ]
    return [Sentence(piece, text_of(f"<p>{piece}</p>")) for piece in pieces if piece]


def _mask(tag: Tag) -> str:
    if tag.text.endswith(("。", "？", "！")):
        return _CHINESE_CLOSING_TAG
    if tag.name != "code" and tag.text.endswith(".)"):
        return _ASIDE_CLOSING_TAG
    return _CLOSING_TAG if tag.name != "code" and tag.text.endswith((".", "?", "!")) else _TAG
