"""The pages, which are filled-in templates."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.notes.answer_boxes import answering_settings, misconception_links
from course_tools.notes.decks import Slide
from course_tools.notes.links import book_anchor, within_book
from course_tools.notes.model import Chapter
from course_tools.notes.page_size import page_files, with_packed_pictures
from course_utils.language import _, current_language, ngettext

BOOK, PDF = "book.html", "bayes-workbook.pdf"
_OWN_NAMES = {"en": "English", "zh": "中文"}
_TAGS = {"en": "en", "zh": "zh-Hans"}


class Twin(NamedTuple):
    """The same notes in another language, and the way from this folder to theirs."""

    language: str
    root: str


class Pages:
    """Each method returns files, by their paths in the notes' folder."""

    def __init__(self, course: Sequence[Chapter], with_pdf: bool, twin: Twin | None = None) -> None:
        self._course = course
        self._templates = Environment(
            loader=PackageLoader("course_tools.notes"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        self._templates.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
        self._templates.globals.update(
            course=course,
            book=BOOK,
            pdf=PDF if with_pdf else None,
            book_anchor=book_anchor,
            language=_TAGS[current_language()],
            twin=twin,
            own_names=_OWN_NAMES,
            tags=_TAGS,
            answering_settings=answering_settings,
            misconception_links=misconception_links,
        )

    def of_course(self) -> dict[str, bytes]:
        return (
            self.front_page()
            | page_files("search.html", self._render("search.html"))
            | page_files(BOOK, within_book(self._render("book.html")))
        )

    def front_page(self) -> dict[str, bytes]:
        """The only page that links to the book's PDF."""
        return page_files("index.html", self._render("index.html"))

    def of_chapter(self, chapter: Chapter, slides: Sequence[Slide]) -> dict[str, bytes]:
        place = [each.name for each in self._course].index(chapter.name)
        previous, _, following = [None, *self._course, None][place : place + 3]
        page = self._render(
            "chapter.html", "../", chapter=chapter, previous=previous, following=following
        )
        files = page_files(unquote(chapter.page), with_packed_pictures(page))
        if slides:
            deck = self._render("deck.html", "../", chapter=chapter, slides=slides)
            files |= page_files(unquote(chapter.deck), deck)
        return files

    def _render(self, template: str, root: str = "", **values: object) -> str:
        return self._templates.get_template(template).render(
            {"root": root, "chapter": None, "template": template} | values
        )
