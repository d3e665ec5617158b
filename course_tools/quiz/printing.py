"""Printing a quiz's pages with Chromium, and joining the papers into one PDF."""

import asyncio
from collections.abc import Mapping, Sequence
from io import BytesIO

from playwright.async_api import Browser, async_playwright
from pypdf import PdfWriter

from course_tools.chromium import explaining_failure

TABS = 2
CHARACTERS_FOR_A_TAB = 400_000  # A tab gives its memory back only when it is closed.


def print_pages(pages: Mapping[str, str], chromium: str) -> dict[str, bytes]:
    """Each page of HTML as a PDF, under the same name."""
    # The longest page goes first, so that the tabs finish together.
    waiting, printed = sorted(pages, key=lambda name: len(pages[name])), {}

    async def print_in_a_tab(browser: Browser) -> None:
        while waiting:
            tab, characters = await browser.new_page(), 0
            await tab.emulate_media(media="print")
            while waiting and characters < CHARACTERS_FOR_A_TAB:
                name = waiting.pop()
                characters += len(pages[name])
                await tab.set_content(pages[name], timeout=300_000)
                await tab.evaluate("document.fonts.ready.then(() => {})")
                printed[name] = await tab.pdf(prefer_css_page_size=True)
            await tab.close()

    async def print_all() -> None:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium)
            await asyncio.gather(*(print_in_a_tab(browser) for _ in range(TABS)))
            await browser.close()

    with explaining_failure(chromium):
        asyncio.run(print_all())
    return printed


def joined(papers: Sequence[bytes], title: str) -> bytes:
    """Each paper starts on a new sheet, even when both sides are printed."""
    writer, saved = PdfWriter(), BytesIO()
    for paper in papers:
        writer.append(BytesIO(paper))
        if len(writer.pages) % 2:
            writer.add_blank_page()
    writer.add_metadata({"/Title": title})
    writer.write(saved)
    return saved.getvalue()
