"""The pages, which are filled-in templates, and the index that the search page reads."""

import json
from collections.abc import Sequence
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.notes import slides
from course_tools.notes.links import book_anchor, within_book
from course_tools.notes.markup import parse, text_of
from course_tools.notes.model import Block, Chapter, Kind
from course_tools.notes.sentences import sentences

BOOK, PDF = "book.html", "bayes-workbook.pdf"


def render_pages(course: Sequence[Chapter], with_pdf: bool) -> dict[str, bytes]:
    """The pages, by their paths in the notes' folder."""
    templates = Environment(
        loader=PackageLoader("course_tools.notes"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        course=course,
        book=BOOK,
        pdf=PDF if with_pdf else None,
        book_anchor=book_anchor,
    )

    def render(template: str, root: str = "", **values: object) -> str:
        return templates.get_template(template).render({"root": root, "chapter": None} | values)

    pages = {
        "index.html": render("index.html"),
        "search.html": render("search.html"),
        "static/search-index.js": _search_index(course),
        BOOK: within_book(render("book.html")),
    }
    neighbours = zip([None, *course[:-1]], course, [*course[1:], None], strict=True)
    for previous, chapter, following in neighbours:
        pages[unquote(chapter.page)] = render(
            "chapter.html", "../", chapter=chapter, previous=previous, following=following
        )
        if not chapter.is_appendix:
            opening, topics = slides.opening(chapter), list(slides.topics(chapter))
            pages[unquote(chapter.deck)] = render(
                "deck.html", "../", chapter=chapter, opening=opening, topics=topics
            )
    return {path: page.encode() for path, page in pages.items()}


def _search_index(course: Sequence[Chapter]) -> str:
    """A script, since a page opened from disk is not allowed to read a JSON file."""
    entries = []
    for chapter in course:
        for section in chapter.sections:
            blocks = [*section.blocks, *section.afterwards]
            prose = [block for block in blocks if block.kind is Kind.PARAGRAPH]
            entries.append(
                {
                    "address": f"{chapter.page}#{section.anchor}".rstrip("#"),
                    "chapter": chapter.title,
                    "heading": section.title,
                    "isSummary": "summary" in section.tags,
                    "terms": [b.text for p in prose for b in parse(p.html).select("strong")],
                    "passages": [passage for block in blocks for passage in _passages(block)],
                }
            )
    return f"const SEARCH_INDEX = {json.dumps(entries, ensure_ascii=False)};\n"


def _passages(block: Block) -> list[str]:
    """Pieces short enough to quote in a result, and with no formula cut in two."""
    if block.kind in (Kind.PARAGRAPH, Kind.PREDICT):
        return [sentence.text for sentence in sentences(block.html)]
    page = parse(block.html)
    if block.kind is Kind.CODE:
        return [line.strip() for line in page.text.splitlines() if line.strip()]
    if block.kind is Kind.TABLE:
        rows = ([cell.text for cell in row.select("th, td")] for row in page.select("tr"))
        return [" · ".join(filter(None, row)) for row in rows]
    if block.kind is Kind.LIST:
        return [item.text for item in page.select("li")]
    if block.kind in (Kind.PICTURE, Kind.WIDGET):
        return [str(image["alt"]) for image in page.select("img")]
    return [] if block.kind is Kind.FORMULA else [text_of(block.html)]
