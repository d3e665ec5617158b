"""The site and the book, opened from disk in Chromium and in Firefox."""

import json
import os
import re
from collections import defaultdict
from contextlib import closing
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from built_notes import built, contents, opened, read_page, serious_findings, write_chapter
from firefox import ENTER, ESCAPE, RIGHT
from nbformat.v4 import new_markdown_cell
from notebook_files import GLOSSARY, NOTEBOOKS, cells, is_exercise, prose
from playwright.sync_api import expect
from pypdf import PdfReader

from course_tools.chromium import find_chromium
from course_tools.notes.pdf import Press

pytestmark = pytest.mark.browser

PHONE = 375
PAGES = ["index.html", *(f"chapters/{path.stem}.html" for path in NOTEBOOKS)]
BAYES, NETWORKS = "chapters/03_bayes_theorem.html", "chapters/08_belief_networks.html"
FORMULA_SHEET = "chapters/A_formula_sheet.html"
# The 3,755 commonest Chinese characters, which come first in GB 2312.
COMMON = bytes(b for row in range(176, 215) for n in range(161, 255) for b in (row, n)).decode(
    "gb2312"
)

UNFOLD = """(async () => {
    document.querySelectorAll('details').forEach(fold => fold.open = true);
    await picturesReady();
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
})()"""

MATHS_FAULTS = r"""(() => {
    const inRed = '[style*="204, 0, 0"], [style*="cc0000"]';
    const faults = [...document.querySelectorAll('.math')]
        .filter(each => !each.querySelector('.katex') || each.querySelector(inRed))
        .map(each => each.textContent);
    const prose = document.body.cloneNode(true);
    prose.querySelectorAll('pre, code, .result, .math, figure').forEach(each => each.remove());
    return [...faults, ...prose.textContent.match(/.{0,20}(\$|\\[a-z(\[]).{0,20}/g) ?? []];
})()"""

# Measured on the screen, and not with the code that fitted the page.
FITTING_FAULTS = r"""(() => {
    const faults = [], edge = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > edge) faults.push('the page scrolls sideways');
    const symbols = part => [...part.textContent.replace(/[\s\u200b]/g, '')].sort().join('');
    for (const formula of document.querySelectorAll('main .math:not(.wordy thead *)')) {
        const whole = formula.querySelector('.katex-html'), lines = formula.querySelector('.lines');
        const fault = name => faults.push(`${name}: ${formula.querySelector('annotation').textContent}`);
        if (lines && symbols(lines) !== symbols(whole)) fault('changed by breaking');
        if (parseFloat(getComputedStyle(formula.querySelector('.katex')).fontSize) < 11.5) fault('too small');
        const pieces = [...(lines ?? formula).querySelectorAll('.katex-html > *')];
        if (!pieces.length) fault('empty');
        const isOff = pieces.some(piece => piece.getBoundingClientRect().right > edge);
        if (isOff && !formula.closest('.table[data-cue]')) fault('off the edge');
    }
    for (const box of document.querySelectorAll('.table')) {
        const isCued = box.tabIndex === 0 && getComputedStyle(box, '::before').content !== 'none';
        if (box.scrollWidth > box.clientWidth + 3 && !isCued) faults.push(`no cue: ${box.innerText}`);
    }
    for (const image of document.querySelectorAll('main img:not([hidden])')) {
        if (!image.naturalWidth || !/<(path|text|rect|image)/.test(decodeURIComponent(image.src))) {
            faults.push(`blank: ${image.alt}`);
        }
    }
    return faults;
})()"""


def loaded_files(page, path):
    """Go to a page, open every fold, and give the files that were asked for."""
    addresses = set()
    page.on("request", lambda request: addresses.add(request.url))
    page.goto(path.as_uri())
    page.evaluate("Promise.all([mathsReady, fontReady])")
    page.evaluate(UNFOLD)
    return [Path(url2pathname(urlsplit(url).path)) for url in addresses if url.startswith("file:")]


@pytest.mark.parametrize("name", [*PAGES, *(f"zh/{name}" for name in PAGES)])
def test_a_page_is_small_has_its_maths_and_fits_a_phone(chromium, whole_site, own_site, name):
    with opened(chromium, own_site / "search.html", PHONE) as page:
        files = loaded_files(page, whole_site / name)
        assert {".html", ".js", ".css", ".woff"} <= {file.suffix for file in files}
        assert sum(file.stat().st_size for file in files) < 1_000_000
        assert page.evaluate(MATHS_FAULTS) == []
        assert page.evaluate(FITTING_FAULTS) == []


@pytest.mark.parametrize("name", ["index.html", "search.html", NETWORKS, FORMULA_SHEET])
def test_a_page_is_accessible_in_both_themes(chromium, whole_site, name):
    """axe is slow. These pages have every kind of content between them."""
    with opened(chromium, whole_site / name, PHONE) as page:
        page.get_by_role("searchbox").fill("DAG")
        page.evaluate(UNFOLD)
        assert serious_findings(page) == []
        page.get_by_role("button", name="Dark theme").click()
        page.set_viewport_size({"width": 1280, "height": 720})
        assert page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
        assert serious_findings(page) == []


def test_a_phones_controls_suit_a_finger_and_a_keyboard(chromium, whole_site):
    with opened(chromium, whole_site / NETWORKS, PHONE) as page:
        menu = page.get_by_role("navigation", name="Contents")
        page.get_by_role("button", name="Contents").press("Enter")
        assert page.locator(":focus").get_attribute("aria-current") == "page"
        targets = page.locator(
            ":is(.bar :is(button, input), .contents a, .button, summary, .enlarge):visible"
        )
        sides = "all => all.map(each => Math.min(each.offsetWidth, each.offsetHeight))"
        assert min(targets.evaluate_all(sides)) >= 44
        page.keyboard.press("Escape")
        assert menu.is_hidden()
        page.keyboard.press("Enter")
        menu.get_by_role("link", name="Asking questions").click()
        assert 0 < page.locator("#asking-questions").bounding_box()["y"] < 150
        assert menu.is_hidden()

        button = page.get_by_role("button", name="Enlarge the picture").first
        button.press("Enter")
        assert page.locator("dialog img").bounding_box()["width"] > PHONE
        assert serious_findings(page, "dialog") == []
        page.keyboard.press("Escape")
        assert button.evaluate("button => button === document.activeElement")

        assert page.locator(".lines").count() > 0
        page.set_viewport_size({"width": 1600, "height": 720})
        page.wait_for_function("() => !document.querySelector('main > .math .lines')")


def test_in_firefox_pages_fit_a_phone_and_are_accessible(firefox, whole_site):
    for name in (FORMULA_SHEET, "chapters/17_counts_waits_and_measurements.html", NETWORKS):
        firefox.open(whole_site / name)
        firefox.evaluate(UNFOLD)
        assert firefox.evaluate(MATHS_FAULTS) == firefox.evaluate(FITTING_FAULTS) == []
    fonts = "[...document.fonts].filter(font => font.status === 'loaded').map(font => font.family)"
    assert {"KaTeX_Main", "WorkbookChinese"} <= {f.strip('"') for f in firefox.evaluate(fonts)}

    firefox.tap("figure:has(.enlarge:not([hidden])) img")
    firefox.wait_for(f"document.querySelector('dialog img')?.clientWidth > {PHONE}")
    firefox.type(ESCAPE)
    firefox.wait_for("!document.querySelector('dialog').open")

    (axe,) = files("axe_playwright_python").glob("axe*.js")
    firefox.add_script(axe.read_text(encoding="utf-8"))
    findings = """axe.run({resultTypes: ['violations'], preload: false}).then(({violations}) => violations
        .filter(each => /serious|critical/.test(each.impact)).map(each => [each.id, each.nodes[0].html]))"""
    for theme in ("dark", "light"):
        firefox.tap(".theme")
        firefox.wait_for(f"getComputedStyle(document.body).colorScheme === '{theme}'")
        assert firefox.evaluate(findings) == []


def test_in_firefox_a_student_answers_moves_a_widget_and_pages_the_deck(firefox, whole_site):
    firefox.open(whole_site / BAYES)
    firefox.tap(".exercise input[type=text]")
    firefox.type("9/11")
    firefox.tap(".exercise .answer-box button")
    firefox.wait_for("document.querySelector('.exercise .verdict').innerText.includes('Right.')")

    picture = "document.querySelector('.widget img').alt"
    before = json.dumps(firefox.evaluate(picture))
    firefox.tap(".widget input[type=range]", across=0.8)
    firefox.wait_for(f"{picture} && {picture} !== {before}")

    firefox.tap(".forms a[href$='.html']")
    firefox.wait_for("window.Reveal?.isReady()")
    firefox.type(RIGHT)
    firefox.wait_for("Reveal.getIndices().h === 1")


def test_the_language_changes_on_the_same_section_and_the_record_is_shared(chromium, whole_site):
    for name in PAGES:
        english, chinese = (read_page(home / name) for home in (whole_site, whole_site / "zh"))
        levels = (
            [each.name for each in page.select("h2[id], h3[id], h4[id]")]
            for page in (english, chinese)
        )
        assert next(levels) == next(levels), name
    with opened(chromium, whole_site / BAYES, PHONE) as page:
        box = page.locator(".exercise:has(#exercise-3-2)")
        box.locator("input[type=text]").fill("0.6")
        box.get_by_role("button", name="Check").click()
        page.evaluate("document.querySelector('#odds').scrollIntoView()")
        page.get_by_role("link", name="中文").click()
        expect(page.locator("h2:target")).to_have_text("几率")
        expect(page.locator("h2:target")).to_be_in_viewport()
        expect(page.locator(".exercise", has_text="练习 3.2")).to_contain_text("已答对")
        box = page.locator(".exercise", has_text="练习 3.1").first
        box.locator("input[type=text]").fill("１８０／２２０")
        box.get_by_role("button", name="提交").click()
        expect(box.locator(".verdict")).to_contain_text("正确")


def glossary_names(site):
    """The sections that may come first for each name. A term's own name goes before another name."""
    rows = re.findall(r"^\| (.+?) \| (.+?) \| (.*?) \| .+ \| \[.+\) \|$", prose(GLOSSARY), re.M)
    links = read_page(site / "chapters/B_glossary.html").select("td:last-child a")
    own, other = defaultdict(set), defaultdict(set)
    for (english, chinese, others), link in zip(rows, links, strict=True):
        chinese, *in_brackets = chinese.rstrip("）").split("（")
        for names, found in [([english, chinese], own), (in_brackets + others.split("; "), other)]:
            for name in filter(None, names):
                found[name.lower().removesuffix("s")].add((name, link["href"].removeprefix("../")))
    return {
        name: {address for _, address in entries}
        for entries in (other | own).values()
        for name, _ in entries
    }


def test_every_name_in_the_glossary_finds_its_section_first(chromium, whole_site):
    expected = glossary_names(whole_site)
    assert len(expected) > 1000
    with opened(chromium, whole_site / "search.html") as page:
        first = page.evaluate(
            "names => names.map(name => rankedSections(name, wordsOf(name).map(patternFor))"
            ".found[0]?.section.address)",
            list(expected),
        )
    found = dict(zip(expected, first, strict=True))
    assert {name: found[name] for name in expected if found[name] not in expected[name]} == {}


def test_search_takes_what_a_student_types(chromium, whole_site):
    chapters = {
        "d-separation": "09",
        "naïve Bayes": "04",
        "what is a DAG?": "08",
        "hmm": "13",
        "Likelihood ratios": "03",
        "backdoor": "15",
        "sprink": "08",
        "贝叶斯公式": "03",
        "朴素贝叶斯分类器": "04",
        "条件独立性": "02",
        "垃圾邮件": "07",
        "后验概率是什么？": "03",
    }
    with opened(chromium, whole_site / "search.html") as page:
        box, first = page.get_by_role("searchbox"), page.locator("#results a").first
        for query, chapter in chapters.items():
            box.fill(query)
            assert first.get_attribute("href").startswith(f"chapters/{chapter}_"), query
        box.fill("<b>(zzz[$&")
        assert "No section matches “<b>(zzz[$&”." in page.get_by_role("status").inner_text()
        box.fill("Monty Hall")
        first.click()
        assert page.locator(":target").inner_text() == "The Monty Hall problem"
        page.go_back()
        assert (box.input_value(), first.inner_text()) == ("Monty Hall", "The Monty Hall problem")
        page.go_back()
        assert (box.input_value(), first.count()) == ("", 0)


def test_in_firefox_back_and_forward_restore_a_query_with_its_results(firefox, whole_site):
    def shows(query, address):
        firefox.wait_for(
            f"document.querySelector('[type=search]').value === '{query}' && "
            f"document.querySelector('#results a').href.includes('{address}')"
        )

    firefox.open(whole_site / "index.html")
    firefox.tap("[type=search]")
    firefox.type("DAG" + ENTER)
    shows("DAG", "08_")
    firefox.evaluate(
        "(box => { box.focus(); box.select() })(document.querySelector('[type=search]'))"
    )
    firefox.type("HMM")
    shows("HMM", "13_")
    firefox.tap("#results a")
    firefox.wait_for("document.querySelector(':target') && document.readyState === 'complete'")
    for steps, query, address in [(-1, "HMM", "13_"), (-1, "DAG", "08_"), (1, "HMM", "13_")]:
        firefox.go(steps)
        shows(query, address)


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """A lecturer's chapters: one with TeX that was written for JupyterLab, and one in Chinese."""
    folder = tmp_path_factory.mktemp("own")
    wide = [f"column{n}x" for n in range(24)]
    tex = [
        "# Dice",
        r"$\newcommand{\R}{\mathrm{real}} \renewcommand{\half}{h} \DeclareMathOperator*{\amax}{amax}$",
        r"Later, $\R$ and $\half$ and $\amax_x \mbox{ if so}$ and \\(y^2\\), as in $\eqref{last}$.",
        "\\begin{align}\na &= b \\label{first} \\\\\n- c &= d \\tag{7} \\label{last}\n\\end{align}",
        r"So \begin{eqnarray} a &=& b \nonumber \\ c &<& d \end{eqnarray}",
        r"$$\begin{equation} e \end{equation}$$",
        r"\begin{multline} a + b \\ + c \end{multline}",
        r"$$\begin{pmatrix}" + " & ".join(["1234"] * 30) + r"\end{pmatrix}$$",
        "\n".join(f"|{'|'.join(row)}|" for row in (wide, "-" * 24, "1" * 24)),
    ]
    chinese = [
        "# 骰子\n\n## 第一节\n\n先掷骰子。两个点数的和服从**三角分布**，即 $P(\\text{和}) = 0.5$。再掷一次。",
        new_markdown_cell("三角分布的峰在七点。", metadata={"tags": ["outcome"]}),
        "## 第二节\n\n" + COMMON[:900],
    ]
    write_chapter(folder / "course", "01_dice", tex)
    return built(folder / "out", write_chapter(folder / "course", "02_我的 骰子", chinese))


def test_tex_that_jupyterlab_accepts_is_typeset(chromium, own_site):
    with opened(chromium, own_site / "chapters/01_dice.html", PHONE) as page:
        assert page.evaluate(MATHS_FAULTS) == []
        shown = page.locator(".math > * .katex-html").all_text_contents()
        shown = [re.sub(r"[\s\u200b]", "", text) for text in shown]
        assert shown[1:6] == ["real", "h", "amaxxifso", "y2,", "(7)."]
        assert shown[6].endswith("(7)") and page.locator(".eqn-num").count() == 0
        # These cannot be broken, so they say that they scroll.
        assert page.locator(":is(.math, .table)[data-cue][tabindex='0']").count() == 2


def test_search_quotes_one_chinese_sentence_and_no_outcome(chromium, own_site):
    with opened(chromium, own_site / "search.html") as page:
        for query in ("三角分布", "点数三角"):
            page.get_by_role("searchbox").fill(query)
            (quoted,) = page.locator("#results p").all_inner_texts()
            assert quoted.startswith("两个点数") and quoted.strip().endswith("。")
        page.get_by_role("searchbox").fill("七点")
        assert page.locator("#results li").all_inner_texts() == ["第一节骰子"]


def printed_book(site):
    with Press(find_chromium()) as press:
        press.files |= contents(site)
        return press.book("book.html", only_if_cached=False).result()


def test_a_computer_with_no_chinese_font_shows_and_prints_chinese(
    chromium, own_site, tmp_path, monkeypatch
):
    fonts = f"<dir>/usr/share/fonts/truetype/liberation</dir><cachedir>{tmp_path}</cachedir>"
    (tmp_path / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    browser = chromium.browser_type.launch(executable_path=find_chromium(), env=dict(os.environ))
    with closing(browser), opened(browser, own_site / "index.html") as page:
        files = loaded_files(page, own_site / "chapters/02_我的 骰子.html")
        assert sum(file.stat().st_size for file in files) < 1_000_000
        with page.expect_request(lambda request: request.url.endswith("static/chinese.woff")):
            page.evaluate("text => document.querySelector('h1').append(text)", COMMON[-1])
    printed = "".join(
        page.extract_text() for page in PdfReader(BytesIO(printed_book(own_site))).pages
    )
    # A character that no font has is printed as a box, and read back as a zero.
    assert "\0" not in printed
    assert len(set(printed) & set(COMMON[:900])) == 900
    assert len(set(re.findall(r"column\d+x", printed))) == 24


def test_the_book_has_its_maths_within_the_margin_and_marks_its_links(chromium, whole_site):
    with opened(chromium, whole_site / "book.html") as page:
        page.evaluate("bookReady")
        assert page.evaluate(MATHS_FAULTS) == []
        too_wide = """() => {
            const edge = document.querySelector('main').getBoundingClientRect().right + 3;
            const shown = '.lines .katex-html > *, .math:not(:has(.lines)) .katex-html > *';
            return [...document.querySelectorAll(`table, img, pre span, code, ${shown}`)]
                .filter(each => each.getBoundingClientRect().right > edge)
                .map(each => each.textContent.slice(0, 200));
        }"""
        assert page.evaluate(too_wide) == []
        lines = "links => links.map(link => getComputedStyle(link).textDecorationLine)"
        assert set(page.locator("main p a[href]").evaluate_all(lines)) == {"underline"}


@pytest.mark.parametrize("name", ["A_formula_sheet", "B_glossary"])
def test_no_chinese_column_is_squeezed_to_a_few_characters(chromium, whole_site, name):
    squeezed = """cells => cells.filter(cell => {
        const style = getComputedStyle(cell), characters = cell.innerText.match(/\\p{sc=Han}/gu) ?? [];
        const room = (cell.clientWidth - 2 * parseFloat(style.paddingLeft)) / parseFloat(style.fontSize);
        return Math.round(room) < Math.min(characters.length, 4);
    }).map(cell => cell.innerText)"""
    with opened(chromium, whole_site / "zh" / "chapters" / f"{name}.html") as page:
        page.evaluate("mathsReady")
        assert page.locator("main td").count() > 100
        assert page.locator("main :is(th, td)").evaluate_all(squeezed) == []


def test_the_pdf_has_true_page_numbers_and_every_solution(whole_site):
    content = printed_book(whole_site)
    pdf = PdfReader(BytesIO(content))

    def text(number):
        return " ".join(pdf.pages[number - 1].extract_text().split())

    assert len(pdf.outline) > len(NOTEBOOKS)
    listed = re.search(r"Bayes' theorem (\d+) Count first.*?Naive Bayes (\d+)", text(2))
    pages = {number: text(number) for number in range(int(listed[1]), int(listed[2]))}
    assert all(page.count(str(number)) for number, page in pages.items())
    assert "CHAPTER03" in pages[int(listed[1])].replace(" ", "")
    assert "In a game show" in pages[int(re.search(r"Monty Hall problem (\d+)", text(2))[1])]
    chapter = " ".join(pages.values())
    assert "\\" not in chapter and "\0" not in chapter
    assert "似然" in chapter
    pointers = re.findall(r"Solution on page (\d+)", chapter)
    assert len(pointers) == chapter.count("Hint.") == chapter.count("Solution.") >= 8
    assert "The answer is 9/11" in pages[int(pointers[0])]
    exercises = sum(is_exercise(cell) for path in NOTEBOOKS for cell in cells(path, "code"))
    assert sum(name.endswith("--answer") for name in pdf.named_destinations) == exercises
    assert b"file:" not in content and b"notes.invalid" not in content
