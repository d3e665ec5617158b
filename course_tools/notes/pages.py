"""Filling in the templates."""

from collections.abc import Sequence
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.notes import slides
from course_tools.notes.links import book_anchor, within_book
from course_tools.notes.model import Chapter
from course_tools.notes.search import search_index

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
        "static/search-index.js": search_index(course),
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
