"""Printing the book, with the right page beside each link, and printing the decks."""

import mimetypes
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Route, sync_playwright
from pypdf import PdfReader

from course_tools.chromium import explaining_failure

# The book is handed to the browser from memory, under a name that is reserved never to exist.
# So no folder's name gets into the PDF, and a browser confined to its own folders can print it.
_ORIGIN = "http://notes.invalid/"
_FOOTER = (
    '<div style="width:100%;text-align:center;font:9pt sans-serif;color:#444;padding-bottom:4mm">'
    '<span class="pageNumber"></span></div>'
)


@contextmanager
def printer(files: Mapping[str, bytes], chromium: str) -> Iterator[Page]:
    """A browser's page that can open these files, and nothing else."""

    def serve(route: Route) -> None:
        name = unquote(urlsplit(route.request.url).path).removeprefix("/")
        if route.request.url.startswith(_ORIGIN) and name in files:
            route.fulfill(body=files[name], content_type=mimetypes.guess_type(name)[0])
        else:
            route.abort()

    with explaining_failure(chromium), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.route("**/*", serve)
        page.emulate_media(media="print")
        yield page


def print_book(page: Page, book: str) -> bytes:
    page.goto(_ORIGIN + book, timeout=300_000)
    page.evaluate("bookReady")
    # CSS cannot tell Chromium to print a link's page, so a draft finds where things fall.
    pages = _pages_of_anchors(_print(page, final=False))
    page.evaluate("pages => fillInPages(pages)", pages)
    return _print(page, final=True)


def print_deck(page: Page, deck: str) -> tuple[bytes, list[str]]:
    """The deck with one page for each slide, and what is too large or too small on its slides."""
    page.goto(f"{_ORIGIN}{deck}?print", timeout=300_000)
    faults = page.evaluate("deckReady")
    return page.pdf(prefer_css_page_size=True, print_background=True, tagged=True), faults


def _print(page: Page, final: bool) -> bytes:
    return page.pdf(
        prefer_css_page_size=True,
        print_background=True,
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=_FOOTER,
        outline=final,
        tagged=final,
    )


def _pages_of_anchors(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(BytesIO(pdf))
    return {
        unquote(name.removeprefix("/")): index + 1
        for name, place in reader.named_destinations.items()
        if (index := reader.get_destination_page_number(place)) is not None
    }
