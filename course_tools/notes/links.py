"""Turning links between notebooks into links between pages."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from html import escape, unescape
from urllib.parse import unquote, urlsplit

from course_tools.notes.decks import Slide
from course_tools.notes.model import Chapter

# Every block was written by one serialiser, so this finds its links without the cost of parsing it.
_LINK = re.compile(
    r"""<a\b[^>]*? href=(["'])(?P<address>.*?)\1[^>]*>(?P<text>.*?)</a>""", re.DOTALL
)
_PAGE_LINK = re.compile(r'<a href="\.\./chapters/([^"#]+)\.html(?:#([^"]*))?"')


def resolve_links(
    course: Sequence[tuple[Chapter, Sequence[Slide]]], names: Collection[str]
) -> None:
    """Point each link at its page. One to a file outside the notes becomes plain text.

    `names` are those of all the course's chapters, of which the notes may hold only some.
    """
    by_file: dict[str, Chapter | None] = {f"{name}.ipynb": None for name in names}
    by_file |= {chapter.path.name: chapter for chapter, _ in course}
    for chapter, slides in course:
        blocks = [*chapter.blocks(), *(block for slide in slides for block in slide.blocks())]
        # A slide may hold the very block that the page holds.
        for block in {id(block): block for block in blocks}.values():
            block.html = _LINK.sub(partial(_rewritten, chapter, by_file), block.html)
        for slide in slides:
            slide.notes_html = _LINK.sub(partial(_rewritten, chapter, by_file), slide.notes_html)


def book_anchor(name: str, anchor: str = "") -> str:
    """A place in the book, where all the chapters share one page."""
    return f"{name}--{anchor}" if anchor else name


def within_book(html: str) -> str:
    return _PAGE_LINK.sub(lambda link: f'<a href="#{book_anchor(link[1], link[2] or "")}"', html)


def _rewritten(chapter: Chapter, by_file: Mapping[str, Chapter | None], link: re.Match[str]) -> str:
    address = _resolve(unescape(link["address"]), chapter, by_file)
    return f'<a href="{escape(address)}">{link["text"]}</a>' if address else link["text"]


def _resolve(address: str, chapter: Chapter, by_file: Mapping[str, Chapter | None]) -> str | None:
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return address
    name = unquote(parts.path).removeprefix("./")
    target = by_file.get(name) if name else chapter
    if target is None:
        if name.endswith(".ipynb") and "/" not in name and name not in by_file:
            chapter.warnings.append(f"links to {name}, which does not exist.")
        return None
    heading = unquote(parts.fragment)
    if heading and heading not in target.anchors:
        chapter.warnings.append(f"links to {unquote(address)}, but there is no such heading.")
    anchor = target.anchors.get(heading)
    return f"../{target.page}#{anchor}" if anchor else f"../{target.page}"
