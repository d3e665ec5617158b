"""Turning links between notebooks into links between pages."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote, urlsplit

from course_tools.notes.markup import parse
from course_tools.notes.model import Chapter

_PAGE_LINK = re.compile(r'<a href="\.\./chapters/([^"#]+)\.html(?:#([^"]*))?"')


def resolve_links(course: Sequence[Chapter]) -> None:
    """Point each link at its page. One to a file outside the notes becomes plain text."""
    by_file = {f"{chapter.name}.ipynb": chapter for chapter in course}
    for chapter in course:
        for block in chapter.blocks():
            if "<a " not in block.html:
                continue
            page = parse(block.html)
            for link in page.select("a[href]"):
                if address := _resolve(str(link["href"]), chapter, by_file):
                    link.attrs = {"href": address}
                else:
                    link.unwrap()
            block.html = str(page)


def book_anchor(name: str, anchor: str = "") -> str:
    """A place in the book, where all the chapters share one page."""
    return f"{name}--{anchor}" if anchor else name


def within_book(html: str) -> str:
    return _PAGE_LINK.sub(lambda link: f'<a href="#{book_anchor(link[1], link[2] or "")}"', html)


def _resolve(address: str, chapter: Chapter, by_file: Mapping[str, Chapter]) -> str | None:
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return address
    target = by_file.get(unquote(parts.path).removeprefix("./")) if parts.path else chapter
    if target is None:
        if parts.path.endswith(".ipynb") and "/" not in parts.path:
            chapter.warnings.append(f"links to {unquote(parts.path)}, which does not exist.")
        return None
    # JupyterLab's anchor is the heading, with dashes for its spaces.
    anchors = {s.title.replace(" ", "-"): s.anchor for s in reversed(target.sections)}
    heading = unquote(parts.fragment)
    if heading and heading not in anchors:
        chapter.warnings.append(f"links to {unquote(address)}, but there is no such heading.")
    anchor = anchors.get(heading)
    return f"../{target.page}#{anchor}" if anchor else f"../{target.page}"
