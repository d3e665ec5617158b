"""Finding Chromium, and printing the book with it."""

import mimetypes
import os
import shutil
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Error, Page, Route, sync_playwright
from pypdf import PdfReader

_ON_THE_PATH = ["chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge"]
_MAC_APPLICATIONS = ["Chromium", "Google Chrome", "Microsoft Edge"]
_WINDOWS_FOLDERS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
_WINDOWS_PROGRAMS = [
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
]
# The book is handed to the browser from memory, under a name that is reserved never to exist.
# So no folder's name gets into the PDF, and a browser confined to its own folders can print it.
_ORIGIN = "http://notes.invalid/"
_FOOTER = (
    '<div style="width:100%;text-align:center;font:9pt sans-serif;color:#444;padding-bottom:4mm">'
    '<span class="pageNumber"></span></div>'
)


def find_chromium() -> str | None:
    """The program that CHROMIUM names, if that is set. Otherwise the first in the usual places."""
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(Path(named).expanduser().as_posix())
    mac = [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _MAC_APPLICATIONS]
    folders = filter(None, map(os.environ.get, _WINDOWS_FOLDERS))
    windows = [str(Path(folder, program)) for folder in folders for program in _WINDOWS_PROGRAMS]
    return next(filter(None, map(shutil.which, [*_ON_THE_PATH, *mac, *windows])), None)


def print_book(files: Mapping[str, bytes], book: str, chromium: str) -> bytes:
    def serve(route: Route) -> None:
        name = route.request.url.removeprefix(_ORIGIN)
        if name in files:
            route.fulfill(body=files[name], content_type=mimetypes.guess_type(name)[0])
        else:
            route.abort()

    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.route("**/*", serve)
            page.emulate_media(media="print")
            page.goto(_ORIGIN + book, timeout=300_000)
            page.evaluate("bookReady")
            # CSS cannot tell Chromium to print a link's page, so a draft finds where things fall.
            pages = _pages_of_anchors(_print(page, final=False))
            page.evaluate("pages => fillInPages(pages)", pages)
            return _print(page, final=True)
    except Error as error:
        raise ValueError(
            f"{chromium} could not print the PDF: {error.message.splitlines()[0]}\n"
            "Nothing was changed. Set the variable CHROMIUM to the path of another Chromium or "
            "Chrome, or to `none` to build the notes without a PDF."
        ) from error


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
