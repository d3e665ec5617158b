"""Building the notes for a test, and opening them from disk."""

import shutil
from contextlib import contextmanager

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from notebook_files import ROOT

from course_tools.notes import build_notes


def copy_chapters(folder, *numbers):
    """A course of some of the book's chapters, with their decks."""
    (folder / "slides").mkdir(parents=True, exist_ok=True)
    for number in numbers:
        for path in ROOT.glob(f"notebooks/{number}_*.ipynb"):
            shutil.copy(path, folder)
        for path in ROOT.glob(f"notebooks/slides/{number}_*.md"):
            shutil.copy(path, folder / "slides")
    return folder


def write_chapter(folder, name, cells, deck=None):
    """A lecturer's own chapter. A cell that is given as a string is a text cell."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    (folder / "slides").mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    if deck is not None:
        (folder / "slides" / f"{name}.md").write_text(deck, encoding="utf-8")
    return folder


def built(out, course=ROOT / "notebooks", with_pdf=False, **options):
    with pytest.MonkeyPatch.context() as patch:
        if not with_pdf:
            patch.setenv("CHROMIUM", "none")
        build_notes(out, course, **options)
    return out


def read_page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@contextmanager
def opened(browser, path, width=1280):
    """The page, once it is ready. Any error in it, or any call to the network, fails the test."""
    context = browser.new_context(viewport={"width": width, "height": 720}, offline=True)
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    with context:
        page = context.new_page()
        page.goto(path.as_uri(), timeout=300_000)
        page.evaluate("deckReady" if path.parent.name == "slides" else "mathsReady")
        yield page
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []
    assert errors == []


def serious_findings(page, within=None):
    from axe_playwright_python.sync_playwright import Axe

    # To preload, axe would itself fetch the style sheets, which a page on disk may not do.
    options = {"resultTypes": ["violations"], "preload": False}
    return [
        (finding["id"], finding["nodes"][0]["html"][:200])
        for finding in Axe().run(page, within, options).response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]
