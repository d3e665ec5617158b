"""The lecture notes, opened from disk in Chromium."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import quote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_tools.course_files import chapters
from course_tools.notes import build, build_notes
from course_utils.showing import as_plain_text
from maintenance.jupyterlab_driver import browser_page

pytestmark = pytest.mark.browser

NAMES = [path.stem for path in chapters()]
DECKS = [name for name in NAMES if name[0].isdigit()]
# axe is slow, and the pages share their templates. These have every kind of content between them.
AUDITED = ("index", "00", "06", "10", "A_", "B_")
BAYES = "03_bayes_theorem.html"

MATHS_FAULTS = r"""() => {
    const faults = [...document.querySelectorAll('.math')]
        .filter(each => !each.querySelector('svg') || each.querySelector('[data-mjx-error]'))
        .map(each => each.textContent);
    const prose = document.body.cloneNode(true);
    prose.querySelectorAll('pre, code, .result, .math, figcaption').forEach(each => each.remove());
    return [...faults, ...prose.textContent.match(/.{0,20}(\$|\\[a-z(\[]).{0,20}/g) ?? []];
}"""

# Measured on the screen, and not with the code that laid the slides out.
SLIDE_FAULTS = """() => Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index, 0, 99);
    const faults = new Set();
    const inspect = () => {
        for (const each of slide.querySelectorAll('*')) {
            if (!each.checkVisibility() || each.closest('svg *, mjx-assistive-mml')) continue;
            const box = each.getBoundingClientRect(), style = getComputedStyle(each);
            const outside = box.left < 0 || box.top < 0 || box.right > 1240 || box.bottom > 684;
            if (outside && !each.matches('.crop img')) faults.add(`${each.tagName} is off the slide`);
            if (each.matches('h2') && each.scrollWidth > each.clientWidth) faults.add('heading cut');
            const hasText = [...each.childNodes].some(node => node.data?.trim());
            const size = parseFloat(style.fontSize) * each.currentCSSZoom;
            if ((hasText || each.matches('.math')) && size < 20) faults.add(`text of ${size}px`);
            const lettering = each.dataset.lettering * box.width / each.dataset.width;
            const hasCloseUp = Reveal.getSlides()[index + 1]?.querySelector('.crop');
            if (lettering < 13 && (each.matches('.crop img') || !hasCloseUp)) {
                faults.add(`lettering of ${lettering}px`);
            }
        }
    };
    inspect();
    for (const fold of slide.querySelectorAll('details')) {
        fold.open = true;
        inspect();
    }
    if (slide.querySelector('.body:empty') && !slide.matches('.divider')) faults.add('empty');
    return [...faults].map(fault => `slide ${index + 1}: ${fault}`);
})"""

# Exercises and opening questions, which are never cut for their length, are left out.
LECTURE_SLIDES = r"""() => Reveal.getSlides()
    .filter(slide => !slide.matches('.title, .opening, .outline, .exercise, .divider'))
    .map(slide => {
        const parts = [...slide.querySelectorAll('.body > :not(.words), .words > *')];
        const prose = parts.filter(part => part.matches('p, ul, ol, blockquote'));
        return {
            heading: slide.querySelector('h2').textContent,
            kinds: parts.map(part => part.matches('.predict') ? 'predict' : part.localName),
            words: prose.flatMap(part => part.textContent.match(/\S+/g) ?? []).length,
        };
    })"""


def built(out):
    # Playwright cannot start in a thread where the tests' own browser is running.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(build_notes, out).result()
    return out


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    return built(tmp_path_factory.mktemp("notes") / "my 讲义")


@pytest.fixture(scope="module")
def browser():
    with browser_page() as page:
        yield page.context.browser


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
        # The book has so many formulas that typesetting them can take minutes on a busy machine.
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


def page_of(notes, name):
    return notes / ("index.html" if name == "index" else f"chapters/{name}.html")


@pytest.mark.parametrize("name", ["index", *NAMES])
def test_a_page_has_its_maths_and_fits_a_phone(browser, notes, name):
    with opened(browser, page_of(notes, name), width=375) as page:
        assert page.evaluate(MATHS_FAULTS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("name", [name for name in ["index", *NAMES] if name.startswith(AUDITED)])
def test_a_page_is_accessible_in_both_themes(browser, notes, name):
    with opened(browser, page_of(notes, name)) as page:
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert serious_findings(page) == []
        page.get_by_role("button", name="Dark").click()
        assert page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
        assert serious_findings(page) == []


def test_on_a_phone_the_contents_open_and_wide_things_can_be_scrolled(browser, notes):
    with opened(browser, notes / "chapters" / BAYES, width=375) as page:
        assert serious_findings(page) == []
        page.get_by_role("button", name="Contents").click()
        page.get_by_role("link", name="Odds", exact=True).click()
        assert 0 < page.locator("#odds").bounding_box()["y"] < 150
        assert page.get_by_role("navigation", name="Contents").is_hidden()


def test_a_hint_folds_out_without_the_solution(browser, notes):
    with opened(browser, notes / "chapters" / BAYES) as page:
        exercise = page.locator(".exercise").first
        hint, result = exercise.locator(".hint p"), exercise.get_by_text("The answer is 9/11")
        assert hint.is_hidden()
        exercise.get_by_text("Hint", exact=True).click()
        assert hint.is_visible() and result.is_hidden()
        exercise.get_by_text("Solution", exact=True).press("Enter")
        assert result.is_visible()


@pytest.mark.parametrize("folder", ["chapters", "slides"])
def test_the_working_of_a_solution_is_numbered_and_typeset(browser, notes, folder):
    with opened(browser, notes / folder / BAYES) as page:
        page.evaluate("location.hash = window.Reveal ? '/exercise-3-2' : 'exercise-3-2'")
        box = page.locator("section.exercise", has=page.get_by_text("Exercise 3.2", exact=True))
        box.get_by_text("Solution", exact=True).click()
        steps = box.locator(".solution ol > li")
        assert steps.count() == steps.locator(".math svg:visible").count() == 4
        assert steps.first.evaluate("step => getComputedStyle(step).listStyleType") == "decimal"


def test_search_finds_where_a_term_is_taught_in_english_and_chinese(browser, notes):
    with opened(browser, notes / "index.html") as page:
        box, results = page.get_by_role("searchbox"), page.locator("#results a")
        box.fill("Likelihood ratios")
        box.press("Enter")
        assert results.first.get_attribute("href") == f"chapters/{BAYES}#odds"
        assert serious_findings(page) == []
        for query, marked in [("似然", "似然"), ("normalize", "normalise")]:
            box.fill(query)
            assert page.locator("mark").first.inner_text().lower().startswith(marked)
        box.fill("<b>(zzz[")
        assert page.get_by_role("status").inner_text() == "No sections mention “<b>(zzz[”."
        box.fill("Monty Hall")
        results.first.click()
        assert page.locator(":target").inner_text() == "The Monty Hall problem"


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_the_screen_and_can_be_read(browser, notes, name):
    with opened(browser, notes / "slides" / f"{name}.html") as page:
        assert page.evaluate(MATHS_FAULTS) == []
        assert page.evaluate(SLIDE_FAULTS) == []
        slides = page.evaluate(LECTURE_SLIDES)
    assert [slide for slide in slides if slide["words"] > 70] == []
    assert [slide for slide in slides if slide["kinds"] == ["p"] and slide["words"] < 20] == []
    predictions = [slide["kinds"] for slide in slides if "predict" in slide["kinds"]]
    assert predictions
    assert all(kinds == ["p"] * (len(kinds) - 1) + ["predict"] for kinds in predictions)


def own_deck(tmp_path, monkeypatch, cells):
    path = tmp_path / "01_dice.ipynb"
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), path)
    monkeypatch.setenv("CHROMIUM", "none")
    monkeypatch.setattr(build, "chapters", lambda: [path])
    return built(tmp_path / "out") / "slides" / "01_dice.html"


def test_words_are_shared_out_evenly_and_no_line_is_left_alone(browser, tmp_path, monkeypatch):
    def definitions(*lengths):
        return "\n\n".join("A **term**" + " is" * (length - 3) + " so." for length in lengths)

    cells = [
        "# Dice",
        "## Short\n\n" + definitions(20, 20, 6),
        "## Long\n\n" + definitions(20, 20, 20, 18, 18),
        "## List\n\n" + ("- an item" + " x" * 20 + "\n") * 4,
    ]
    with opened(browser, own_deck(tmp_path, monkeypatch, cells)) as page:
        slides = [(slide["heading"], slide["words"]) for slide in page.evaluate(LECTURE_SLIDES)]
    assert slides == [("Short", 46), ("Long", 40), ("Long", 56), ("List", 44), ("List", 44)]


def test_a_table_comes_again_beside_a_remark_that_would_be_alone(browser, tmp_path, monkeypatch):
    table = "| face | count |\n|---|---|\n" + "| one | 2 |\n" * 4
    remarks = ["The **top** row" + " is" * 55 + " so.", "The **last** row" + " is" * 12 + " so."]
    cells = ["# Dice", "## Faces", table, *remarks]
    with opened(browser, own_deck(tmp_path, monkeypatch, cells)) as page:
        slides = page.locator(".slides > section:has(.body strong)")
        assert slides.count() == slides.locator(".body table").count() == 2


def test_the_answer_to_a_prediction_waits_for_the_lecturer(browser, tmp_path, monkeypatch):
    dot = quote('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="100"/>')
    image = f'<img alt="A dot." src="data:image/svg+xml,{dot}">'
    widget = {"text/html": as_plain_text(f"<p><i>Run this cell.</i></p>{image}")}
    cells = [
        "# Dice\n\n## Dots",
        new_markdown_cell("**Predict:** will it grow?", metadata={"tags": ["predict"]}),
        new_code_cell("explore()", outputs=[new_output("display_data", widget)]),
        "It grows.\n\nSlowly, too.\n\nWe call that **growth**.",
        new_markdown_cell("**Predict:** will it stop?", metadata={"tags": ["predict"]}),
        "It **stops**.",
    ]
    with opened(browser, own_deck(tmp_path, monkeypatch, cells)) as page:
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate("Reveal.slide(Reveal.getIndices(document.getElementById('dots')).h)")
        seen = []
        for _ in range(7):
            seen.append(page.locator(".present .body p:visible").all_text_contents())
            page.keyboard.press("ArrowRight")
    assert seen[:3] == [["Predict: will it grow?"], [], ["It grows."]]
    assert any("We call that growth." in step for step in seen)
    assert ["It stops."] in seen


@pytest.mark.parametrize("name", [name for name in DECKS if name.startswith(AUDITED)])
def test_a_deck_is_accessible(browser, notes, name):
    with opened(browser, notes / "slides" / f"{name}.html") as page:
        # axe skips what is hidden, so lay all the slides out one below another.
        page.evaluate(
            """document.querySelectorAll('.slides > section').forEach(slide => {
                slide.removeAttribute('hidden');
                slide.removeAttribute('aria-hidden');
                slide.style.cssText = 'display: block; position: static; opacity: 1';
            })"""
        )
        page.add_style_tag(
            content="* { overflow: visible !important; transition: none !important }"
        )
        assert serious_findings(page) == []
        page.add_style_tag(content=".slides > :last-child h2 { color: #eee }")
        assert [rule for rule, _ in serious_findings(page, ".slides > :last-child")] == [
            "color-contrast"
        ]


def test_a_deck_is_driven_from_the_keyboard_in_either_window(browser, notes):
    with opened(browser, notes / "slides" / BAYES) as page:
        slide = page.locator("section.present")
        page.keyboard.press("ArrowRight")
        assert slide.locator(".question").is_visible()
        page.keyboard.press("Space")
        slide.get_by_role("link", name="Odds").click()
        page.wait_for_selector("#odds.present")
        while not slide.locator("details").count():
            page.keyboard.press("PageDown")
        page.keyboard.press("h")
        assert slide.locator("details[open] summary").inner_text() == "Hint"
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        speaker = popup.value
        speaker.get_by_text("Mistakes to expect").wait_for()
        speaker.frame_locator("#current-slide iframe").locator(".present details").first.wait_for()
        speaker.keyboard.press("a")
        slide.get_by_text("The answer is").wait_for()
        assert slide.locator("details[open] summary").inner_text() == "Solution"


def test_things_too_large_for_a_slide_or_a_page_are_divided_and_none_lost(
    browser, tmp_path, monkeypatch
):
    from pypdf import PdfReader

    def row(cells):
        return f"|{'|'.join(cells)}|\n"

    words = [f"word{n}x" for n in range(300)]
    wide = [f"column{n}x" for n in range(24)]
    text = [
        "# 骰子\n\n## Large 表\n\n### " + "A heading that goes on and on " * 3,
        " ".join(words),
        "".join(f"1. item{n}x\n" for n in range(40)),
        row(["head"]) + row(["-"]) + "".join(row([f"row{n}x"]) for n in range(60)),
        row(wide) + row("-" * len(wide)) + row("1" * len(wide)),
    ]
    path = tmp_path / "01_我的 dice.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell("\n\n".join(text))]), path)
    monkeypatch.setattr(build, "chapters", lambda: [path])
    out = built(tmp_path / "out")
    expected = set(re.findall(r"[a-z]+\d+x", " ".join(text)))
    with opened(browser, out / "slides" / f"{path.stem}.html") as page:
        assert page.evaluate(SLIDE_FAULTS) == []
        on_slides = " ".join(page.locator(".body :is(p, li, th, td)").all_text_contents())
        assert set(re.findall(r"[a-z]+\d+x", on_slides)) == expected
    printed = [each.extract_text() for each in PdfReader(out / "bayes-workbook.pdf").pages]
    assert set(re.findall(r"[a-z]+\d+x", " ".join(printed))) == expected
    assert re.search(r"Large\s*\S\s*3", printed[1])


def test_nothing_in_the_book_passes_the_margin(browser, notes):
    with opened(browser, notes / "book.html") as page:
        page.evaluate("bookReady")
        assert page.evaluate(MATHS_FAULTS) == []
        too_wide = """() => {
            const edge = document.querySelector('main').getBoundingClientRect().right + 1;
            return [...document.querySelectorAll('table, img, pre span, code, mjx-container > svg')]
                .filter(each => each.getBoundingClientRect().right > edge)
                .map(each => each.outerHTML.slice(0, 200));
        }"""
        assert page.evaluate(too_wide) == []


def test_a_link_in_the_books_prose_is_marked_by_more_than_colour(browser, notes):
    with opened(browser, notes / "book.html") as page:
        lines = page.locator("main p a").evaluate_all(
            "links => links.map(link => getComputedStyle(link).textDecorationLine)"
        )
    assert set(lines) == {"underline"}


def test_the_pdf_has_true_page_numbers_and_every_solution(notes):
    from pypdf import PdfReader

    pdf = PdfReader(notes / "bayes-workbook.pdf")

    def text(number):
        return " ".join(pdf.pages[number - 1].extract_text().split())

    assert len(pdf.outline) > len(NAMES)
    listed = re.search(r"Bayes' theorem (\d+) Count first.*?Naive Bayes (\d+)", text(2))
    pages = {number: text(number) for number in range(int(listed[1]), int(listed[2]))}
    assert all(page.count(str(number)) for number, page in pages.items())
    assert "CHAPTER03" in pages[int(listed[1])].replace(" ", "")
    assert "In a game show" in pages[int(re.search(r"Monty Hall problem (\d+)", text(2))[1])]
    chapter = " ".join(pages.values())
    assert "\\" not in chapter
    assert "似然" in chapter
    # A character that no font has is printed as a box, and read back as a zero.
    assert [number for number, page in enumerate(pdf.pages, 1) if "\0" in page.extract_text()] == []
    pointers = re.findall(r"Solution on page (\d+)", chapter)
    assert len(pointers) == chapter.count("Hint. ") == chapter.count("Solution. ") >= 8
    assert "The answer is 9/11" in pages[int(pointers[0])]
    exercises = sum(path.read_text(encoding="utf-8").count('"exercise"') for path in chapters())
    assert sum(name.endswith("--answer") for name in pdf.named_destinations) == exercises
    content = (notes / "bayes-workbook.pdf").read_bytes()
    assert b"file:" not in content and b"notes.invalid" not in content


def test_a_browser_that_fails_leaves_the_last_build(notes, monkeypatch):
    before = (notes / "bayes-workbook.pdf").read_bytes()
    monkeypatch.setenv("CHROMIUM", sys.executable)
    monkeypatch.setattr(build, "chapters", lambda: chapters()[:1])
    with pytest.raises(ValueError, match="could not print the PDF"):
        built(notes)
    assert (notes / "bayes-workbook.pdf").read_bytes() == before
    assert len(list((notes / "chapters").iterdir())) == len(NAMES)
