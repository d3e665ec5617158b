"""Decks, opened from disk in Chromium."""

import re
from io import BytesIO
from urllib.parse import quote

import pytest
from built_notes import built, opened, serious_findings, write_chapter
from notebook_files import CHAPTERS
from own_deck import CELLS, STORED, built_deck
from pypdf import PdfReader

from course_utils.language import speaking

pytestmark = pytest.mark.browser

VISIBLE = """() => [...Reveal.getCurrentSlide().querySelectorAll('.body :is(li, p, .katex-html .mord)')]
    .filter(part => !part.children.length && part.checkVisibility({ visibilityProperty: true }))
    .map(part => part.textContent).join(' ')"""
# Measured on the screen, and not with the code that fitted the slides.
OFF_THE_SLIDE = """() => Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index, 0, 99);
    const parts = [...slide.querySelectorAll('.body *:not(.katex *), .body .katex-html > *')];
    const boxes = parts.filter(part => part.checkVisibility()).map(part => part.getBoundingClientRect());
    const isOff = box => box.width && (box.left < 0 || box.right > 1240 || box.bottom > 690);
    return boxes.some(isOff) ? [index + 1] : [];
})"""


@pytest.mark.parametrize("edition", ["", "zh"], ids=["en", "zh"])
@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_every_slide_fits_and_can_be_read(chromium, whole_site, edition, name):
    with opened(chromium, whole_site / edition / "slides" / f"{name}.html") as page:
        assert page.evaluate("deckReady") == []
        assert page.evaluate(OFF_THE_SLIDE) == []


def test_overflow_small_lettering_and_a_bad_formula_are_noticed(chromium, tmp_path):
    svg = "<svg xmlns='http://www.w3.org/2000/svg' width='2400' height='90'><text font-size='14'/></svg>"
    slides = [
        "\n".join(["- A point"] * 14),
        "$$" + " + ".join(["\\frac{x}{y}"] * 30) + "$$",
        f'<img alt="Wide" src="data:image/svg+xml,{quote(svg)}">',
        '<p style="font-size: 14px">Small</p>',
        "$\\frac{$",
        "Nothing is wrong here.",
    ]
    deck = "# Rain\n" + "".join(f"\n## A slide\n\n{slide}\n" for slide in slides)
    with opened(chromium, built_deck(tmp_path, deck)) as page:
        faults = [fault.partition(": ")[2] for fault in page.evaluate("deckReady")]
        assert page.evaluate(OFF_THE_SLIDE) == []
    assert [fault.partition(" to ")[0] for fault in faults] == [
        "slide 2 holds too much, and is shrunk",
        "slide 3 holds too much, and is shrunk",
        "slide 4 has a picture with lettering of 6 pixels.",
        "slide 5 has text of 14 pixels.",
        "slide 6 has a formula with an error.",
    ]


def test_steps_and_the_lines_of_a_derivation_wait_for_a_key(chromium, tmp_path):
    with opened(chromium, built_deck(tmp_path, STORED)) as page:

        def pressing(times):
            seen = []
            for _ in range(times):
                page.keyboard.press("ArrowRight")
                seen.append(set(page.evaluate(VISIBLE).split()) - {"\u200b"})
            return seen

        assert pressing(3) == [{"First"}, {"First", "Second"}, {"First", "Second", "Last"}]
        first, second, third = pressing(5)[2:]
        assert (first, second - first, third - second) == (
            {"a", "b", "first"},
            {"c", "d", "second"},
            {"e"},
        )


def test_a_deck_is_driven_from_the_keyboard_in_either_window(chromium, tmp_path):
    with opened(chromium, built_deck(tmp_path, STORED)) as page:
        page.evaluate("Reveal.slide(5)")
        page.keyboard.press("a")
        assert page.get_by_text("The answer is 3/5").first.is_visible()
        page.keyboard.press("a")
        page.keyboard.press("h")
        assert page.locator(".present details.hint").get_attribute("open") == ""
        assert serious_findings(page) == []
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        popup.value.get_by_text("Mistakes to expect").wait_for()
        copy = popup.value.frame_locator("#current-slide iframe")
        copy.locator(".present details.hint summary").click()
        copy.locator(".present details.hint[open] summary").click()
        page.wait_for_function("!document.querySelector('.present details.hint').open")


def test_the_help_and_the_speakers_window_of_a_chinese_deck_are_chinese(chromium, tmp_path):
    with speaking("zh"):
        deck = built_deck(tmp_path, "# 雨\n\n## 伞\n\n@notes 1 min\n带伞\n")
    with opened(chromium, deck) as page:
        page.evaluate("deckReady.then(() => Reveal.slide(1))")
        page.keyboard.press("Shift+?")
        texts = [page.inner_text(".r-overlay-help-content"), page.text_content(".resume-button")]
        page.keyboard.press("Escape")
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        speaker = popup.value
        speaker.get_by_text("带伞").wait_for()
        speaker.locator("time:not(:empty)").wait_for()
        page.reload()
        speaker.select_option("select", "wide")
        texts += [speaker.title(), speaker.inner_text("body")]
        assert speaker.inner_text(".speaker-layout-label") == "横向布局"
        assert set(re.findall("[A-Za-z]{2,}", " ".join(texts))) == {"Alt", "Shift"}


def test_the_pdf_has_a_page_for_each_slide_with_every_step_and_no_notes(tmp_path):
    course = write_chapter(tmp_path / "course", "30_rain", CELLS, STORED)
    pdf = built(tmp_path / "out", course, with_pdf=True) / "slides" / "30_rain.pdf"
    pages = [page.extract_text() for page in PdfReader(BytesIO(pdf.read_bytes())).pages]
    assert len(pages) == 7
    assert "Second" in pages[1] and "Last" in pages[1] and "Point at" not in pages[1]
    assert "The answer is" in pages[6]
