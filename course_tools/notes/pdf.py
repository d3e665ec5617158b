"""Printing the book, with the right page beside each link, and printing the decks."""

import mimetypes
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from io import BytesIO
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, Route, sync_playwright

from course_tools.chromium import explaining_failure
from course_tools.course_files import digest_of
from course_tools.notes.cache import keep, key_of, program_key, recall

# The book is handed to the browser from memory, under a name that is reserved never to exist.
# So no folder's name gets into the PDF, and a browser confined to its own folders can print it.
_ORIGIN = "http://notes.invalid/"
_FOOTER = (
    '<div style="width:100%;text-align:center;font:9pt sans-serif;color:#444;padding-bottom:4mm">'
    '<span class="pageNumber"></span></div>'
)


# A link to another page of the notes would lead nowhere from a PDF.
_UNLINK = """origin => document.querySelectorAll("a[href]:not([href^='#'])").forEach(link => {
  if (link.href.startsWith(origin)) link.removeAttribute("href");
})"""


class Press:
    """Prints from `files`, with one browser for the book and one for the decks, and caches the PDFs."""

    def __init__(self, chromium: str | None) -> None:
        self.files: dict[str, bytes] = {}
        self.can_print = chromium is not None
        self._for_book, self._for_decks = (_Browser(self.files, chromium or "") for _ in range(2))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._for_decks.close()
        self._for_book.close()

    def warm_up(self) -> None:
        if self.can_print:
            self._for_decks.submit(lambda page: None)

    def book(self, name: str, only_if_cached: bool) -> Future[bytes] | None:
        if not self.can_print:
            return None
        key = self._key(name)
        if (cached := _cached(key)) or only_if_cached:
            return cached
        print("Printing the book...", flush=True)
        return self._for_book.submit(lambda page: _kept(key, print_book(page, name)))

    def deck(self, address: str) -> Future[tuple[bytes, list[str]]]:
        key = self._key(unquote(address))
        return _cached(key) or self._for_decks.submit(lambda p: _kept(key, print_deck(p, address)))

    def _key(self, name: str) -> str:
        """A printed page holds its own pictures, and the program's key covers its styles."""
        return key_of(program_key(), self._for_book.chromium, digest_of(self.files[name]))


class _Browser:
    """Playwright stays in the thread that started it. The browser starts when it is first needed."""

    def __init__(self, files: Mapping[str, bytes], chromium: str) -> None:
        self.chromium, self._files = chromium, files
        self._thread, self._stack = ThreadPoolExecutor(1), ExitStack()
        self._page: Page | None = None
        self._jobs: list[Future[Any]] = []

    def submit(self, work: Callable[[Page], Any]) -> Future[Any]:
        def job() -> Any:
            self._page = self._page or self._stack.enter_context(
                printer(self._files, self.chromium)
            )
            with explaining_failure(self.chromium):
                return work(self._page)

        self._jobs.append(self._thread.submit(job))
        return self._jobs[-1]

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._thread.submit(self._stack.close)
        self._thread.shutdown()


def _cached(key: str) -> Future[Any] | None:
    if (value := recall(key)) is None:
        return None
    done: Future[Any] = Future()
    done.set_result(value)
    return done


def _kept(key: str, value: Any) -> Any:
    keep(key, value)
    return value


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
    page.evaluate(_UNLINK, _ORIGIN)
    # CSS cannot tell Chromium to print a link's page, so a draft finds where things fall.
    pages = _pages_of_anchors(_print(page, final=False))
    page.evaluate("pages => fillInPages(pages)", pages)
    return _print(page, final=True)


def print_deck(page: Page, deck: str) -> tuple[bytes, list[str]]:
    """The deck with one page for each slide, and what is too large or too small on its slides."""
    page.goto(f"{_ORIGIN}{deck}?print", timeout=300_000)
    faults = page.evaluate("deckReady")
    page.evaluate(_UNLINK, _ORIGIN)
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
    from pypdf import PdfReader

    reader = PdfReader(BytesIO(pdf))
    return {
        unquote(name.removeprefix("/")): index + 1
        for name, place in reader.named_destinations.items()
        if (index := reader.get_destination_page_number(place)) is not None
    }
