"""The site's answer boxes, drawn problems and record, against `check`, `practice` and `progress`."""

import csv
import json
import math
import random
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from threading import Thread

import pytest
from built_notes import built, copy_chapters, opened, serious_findings, write_chapter
from nbformat.v4 import new_code_cell
from notebook_files import ROOT
from playwright.sync_api import expect

from course_tools import main
from course_tools.notes.answer_boxes import POOL, pool_of
from course_tools.notes.answer_keys import answer_key
from course_tools.notes.markup import sentence_html
from course_utils.exercises import Choice, Count, Mistake, Names, Probability, Quantity
from course_utils.exercises.catalogue import catalogue, find, in_chapter, variation
from course_utils.exercises.drawing import find_problem
from course_utils.exercises.history import mistakes_made, parse_record, standings
from course_utils.exercises.numeric import read_number
from course_utils.exercises.practising import most_needed

pytestmark = pytest.mark.browser

CHAPTER, OWN, STORED = (
    "chapters/03_bayes_theorem.html",
    "chapters/30_own.html",
    ROOT / "tests/stored",
)
DRAWN_COMPARED = 2  # Of each pool.
EXTREMES = [
    Count(2**100 - 1, mistakes=[Mistake(2**100, feedback="One is fixed.")]),
    Quantity(1234567890123),
    Quantity(1.2345e-20),
    Quantity(0),
    Probability(0.998),
    Probability(1),
    Names(["Straße", "Bayes' rule", "雨"]),
    Names([]),
]
OWN_EXERCISES = """
from course_utils.exercises import Count, Mistake, Names, exercise, varies

@exercise("own.1", "Dice")
def dice(n=2):
    answer = 6**n
    slip = Mistake(6 * n, feedback="Multiply: <b>6</b> & </script> 6.")
    return Count(answer, question="How can <<n>> dice fall?", mistakes=[slip])

@varies("own.1")
def more_dice(draw):
    return dice(n=draw.integer(2, 4))

@exercise("own.2", "Causes")
def causes():
    return Names(["rain", "sprinkler"], question="What wets the grass?")
"""
PYTHON = {name: getattr(math, name) for name in ["sqrt", "exp", "log2", "log10", "pi", "e"]}
JUDGE_ALL = """cases => JSON.stringify(JSON.parse(cases).map(([key, answers]) =>
    answers.map(typed => Object.values(Judging.judge(key, typed)))))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = copy_chapters(tmp_path_factory.mktemp("course"), "03")
    (course / "exercises").mkdir()
    (course / "exercises" / "chapter_own.py").write_text(OWN_EXERCISES, encoding="utf-8")
    asked = [new_code_cell(f'question("{key}")') for key in ("own.1", "own.2", "9.10", "3.6")]
    write_chapter(course, "30_own", ["# Own", *asked])
    return built(tmp_path_factory.mktemp("answering") / "notes", course)


@pytest.fixture(scope="module")
def scripts(chromium, site):
    """A page whose scripts are called, and whose record stays empty."""
    with opened(chromium, site / CHAPTER) as page:
        yield page


def selector(key):
    return f'section.exercise:has(> [data-problem="{key}"])'


def answer(within, typed):
    box = within.locator(".answer-box:visible")
    box.get_by_role("textbox").fill(typed)
    box.get_by_role("textbox").press("Enter")
    return box.get_by_role("status")


def on_record(page):
    attempts = page.evaluate("StudentRecord.update().then(StudentRecord.attempts)")
    return [f"{a['problem']} {a['status']} {a['misconception']}".strip() for a in attempts]


def typed_numbers(problem, chance):
    """Python's text for numbers at and beside every edge, for near misses, and for calculations."""
    ends = {
        end for interval, _ in problem.rules("") for end in interval[:2] if abs(end) != math.inf
    }
    numbers = [0, 1, 100, -1, 0.5, 1e300, *{round(end) + step for end in ends for step in (-1, 0)}]
    for end in map(float, sorted(ends)):
        numbers += [math.nextafter(end, -math.inf), end, math.nextafter(end, math.inf)]
    texts = list(map(repr, numbers))
    for value in map(read_number, [problem.answer, *(each.answer for each in problem.mistakes)]):
        fraction = f"{value.numerator} / {value.denominator}"
        texts += [fraction, f"1 - {fraction}", f"100 * ({fraction})"]
        texts += [f"{float(value):.{digits}g}" for digits in (1, 2, 3, 4)]
        texts.append(repr(float(value) * chance.uniform(0.96, 1.04)))
    return texts


def answers_to(problem, chance):
    """Pairs of what is typed in the box, and what `check` gets for it in a notebook."""
    if isinstance(problem, Choice):
        return [(letter, letter) for letter in problem.letters()]
    if isinstance(problem, Quantity):
        return [(text, eval(text)) for text in dict.fromkeys(typed_numbers(problem, chance))]
    known = [list(problem.answer), *(list(each.answer) for each in problem.mistakes)]
    names = sorted({"stranger", *(name for each in known for name in each)})
    lists = known + [list(some) for size in (1, 2) for some in combinations(names, size)]
    texts = [between.join(each[::-1]).upper() for each in lists for between in (", ", "；", "、")]
    return [(text, text) for text in texts if text] + [(repr(each), each) for each in lists]


def disagreements(page, problems):
    chance = random.Random(0)
    cases = [(problem, answers_to(problem, chance)) for problem in problems]
    sent = [[answer_key(problem), [typed for typed, _ in pairs]] for problem, pairs in cases]
    verdicts = json.loads(page.evaluate(JUDGE_ALL, json.dumps(sent)))
    # The two write the student's own number with different numbers of digits.
    without_number = partial(re.sub, r"(?<=and this is )\S+$", "")
    found = []
    for (problem, pairs), got in zip(cases, verdicts, strict=True):
        for (typed, value), (status, code, html) in zip(pairs, got, strict=True):
            verdict = problem.judge(value)
            text = without_number(sentence_html(verdict.text))
            if (status, code, without_number(html)) != (
                verdict.status,
                verdict.misconception,
                text,
            ):
                found.append((problem.id, typed, html, verdict))
    return found, sum(map(len, verdicts))


def test_the_site_and_check_agree(scripts):
    exercises = [each for each in catalogue().values() if answer_key(each.problem)]
    problems = [exercise.problem for exercise in exercises] + EXTREMES
    for exercise in filter(variation, exercises):
        problems += pool_of(exercise, DRAWN_COMPARED)
    found, compared = disagreements(scripts, problems)
    assert found == []
    assert compared > 50_000


def calculation(chance, depth):
    if not depth:
        return chance.choice(["2", "3", "17", "0.25", ".5", "4.", "1e-2", "pi", "e"])
    left, right = (calculation(chance, chance.randrange(depth)) for _ in range(2))
    forms = ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "({})/({})", "-{}*-{}", "({})**2 + {}"]
    forms += ["-2**-{1}", "sqrt({})", "exp(-{})", "log2({})", "log10({})"]
    return chance.choice(forms).format(left, right)


def test_arithmetic_is_pythons(scripts):
    chance, expected = random.Random(0), {"2**3**2": 512, "-2**2": -4, "7/2/2": 1.75}
    while len(expected) < 2000:
        text = calculation(chance, 4)
        try:
            expected[text] = float(eval(text, dict(PYTHON)))
        except (ArithmeticError, ValueError):
            continue
    expected |= {"25%": 0.25, "18% / 72%": 0.25, "2^-2": 0.25, "= 1 ÷ 2 × 0.5": 0.25, "2⁻²": 0.25}
    expected |= {"１／４": 0.25, "0。25": 0.25, "（1−0.5）……2": 0.25, "２５％": 0.25, "√4/8": 0.25}
    expected |= {"3!/4!": 0.25, "LN(e)/4": 0.25, "2.5E-1": 0.25, "10²/400": 0.25, "1^(9^99)": 1}
    got = scripts.evaluate("all => all.map(text => Number(Judging.numberIn(text)))", list(expected))
    assert dict(zip(expected, got, strict=True)) == pytest.approx(expected, rel=1e-9)


def test_what_cannot_be_read_is_named_and_is_no_attempt(scripts):
    refusals = {
        "comma": ["1,5", "1,250", "1，5"],
        "signMissing": ["1 1/2", "1/2(3)", "1.2.3", "7%3", "2e", "5!!"],
        "numberMissing": ["1+", "()", "*2", "1//2", "="],
        "brackets": ["(1", "1)"],
        "noValue": ["1/0", "0^-1", "sqrt(-1)", "ln(0)", "(-8)^0.5", "0.5!"],
        "tooLarge": ["9^9^9^9", "1e999999999", "9" * 400, "1000000!"],
        "tooLong": ["(" * 1_000_000],
        "whichLogarithm": ["log(2)"],
        "whichPercentage": ["900 / 11%"],
        "bareFunction": ["ln 2^3"],
        "unknown": ["constructor", "3:1", "...", "alert(1)"],
        "blank": ["", "  "],
    }
    for reason, texts in refusals.items():
        got = scripts.evaluate(
            """([key, texts]) => texts.map(text => {
                try { return Judging.judge(JSON.parse(key), text) } catch (error) { return error.reason }
            })""",
            [json.dumps(answer_key(find("3.2").problem)), texts],
        )
        assert got == [reason] * len(texts)
        assert scripts.evaluate("reason => Workbook.texts[reason]", reason)
    exercise = scripts.locator(selector("3.2"))
    expect(answer(exercise, "1,5")).to_contain_text("without commas")
    expect(answer(exercise, "<img src=x onerror=alert(1)>")).to_contain_text("cannot read “<”")
    assert on_record(scripts) == []


def test_standings_and_the_choice_of_a_problem_are_the_notebooks(scripts):
    chance, start = random.Random(0), datetime(2026, 3, 1, tzinfo=UTC)
    among = [each for each in in_chapter("3").values() if variation(each)]
    cases, expected = [], []
    for _ in range(150):
        lines, time, keys = [], start, chance.sample([*in_chapter("3"), "0.1"], 3)
        for _ in range(chance.randrange(25)):
            time += timedelta(hours=chance.choice([0, 1, 13, 100]))
            status = chance.choice(["right", "right", "right", "mistake", "wrong", "solution"])
            code = chance.choice(["turned-round", "base-rate"]) if status == "mistake" else ""
            problem = chance.choice(keys) + chance.choice(["", *(f"-100000{n}" for n in range(5))])
            entry = {"format": 1, "time": time.isoformat(), "problem": problem, "status": status}
            lines.append(json.dumps(entry | {"misconception": code}))
        text, now = "\n".join(lines), time + timedelta(hours=chance.choice([0.5, 20.5, 200.5]))
        attempts, order = parse_record(text.encode())[0], chance.sample(among, len(among))
        exercise, slip = most_needed(order, attempts, now)
        made = [[code, len(times)] for code, times in mistakes_made(attempts).items()]
        expected.append([standings(attempts), made, exercise.id, slip and slip.problem])
        cases.append([text, [each.id for each in order], 1000 * now.timestamp()])
    got = scripts.evaluate(
        """cases => cases.map(([text, among, now]) => {
            const { found } = StudentRecord.readFile(text);
            const { exercise, slip } = Practice.mostNeeded(among, found, now);
            const standings = Object.fromEntries(StudentRecord.standings(found));
            return [standings, [...StudentRecord.mistakesMade(found)], exercise, slip?.problem ?? null];
        })""",
        cases,
    )
    assert got == expected


def test_work_on_a_phone_reaches_the_lecturers_report(chromium, site, tmp_path):
    with opened(chromium, site / CHAPTER, width=375) as page:
        first, second, choice = (page.locator(selector(key)) for key in ("3.1", "3.2", "3.6"))
        expect(answer(first, "180/220")).to_contain_text("✓ Right.")
        expect(first.locator(".worked-out")).to_have_text("≈ 0.818182")
        verdict = answer(second, "90%")
        expect(verdict).to_contain_text("the other way round")
        second.get_by_role("textbox").fill("0.6")
        expect(verdict).to_be_empty()
        second.get_by_text("Solution", exact=True).click()
        answer(second, "0.6")
        expect(second.locator(".standing")).to_have_text("○ Right after its solution")
        choice.get_by_role("radio").first.focus()
        for key in ("ArrowDown", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(choice.locator(".verdict")).to_contain_text("✓ Right.")
        assert choice.locator("li:visible").count() == 0

        page.locator(".practice .set-problem").click()
        expect(page.locator(".practice .remark")).to_contain_text("exercise 3.2")
        drawn = page.locator(".practice .folds").get_attribute("data-problem")
        answer(page.locator(".practice"), str(find_problem(drawn).answer))
        expect(second.locator(".standing")).to_have_text("✓ Right")
        expect(page.locator("[aria-current=page] .tally")).to_have_text(f"3/{len(in_chapter('3'))}")
        link = page.locator(selector("3.11")).get_by_role("link").evaluate("link => link.href")
        assert link == (site / "notebooks/03_bayes_theorem.ipynb").as_uri()
        answer(page.locator(selector("3.5")), "0.9")
        for theme in ("dark", "light"):
            page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
            assert serious_findings(page, f"{selector('3.5')}, {selector('3.6')}, .practice") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        page.goto((site / "index.html").as_uri())
        expect(page.locator(".totals")).to_contain_text("Practice problems right: 1.")
        expect(page.locator(".commonest li")).to_have_text(["The conditional turned round × 2"])
        assert serious_findings(page, "main") == []
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the record").click()
        assert download.value.suggested_filename == "bayes-progress.jsonl"
        download.value.save_as(tmp_path / "inbox" / "ann" / "bayes-progress.jsonl")
    main(["progress", str(tmp_path / "inbox"), str(tmp_path / "report")])
    sheet = (tmp_path / "report" / "progress-students.csv").read_text(encoding="utf-8-sig")
    (row,) = csv.DictReader(sheet.splitlines())
    right = [key for key in row if row[key] == "right"]
    assert (right, row["notes"]) == (["exercise 3.1", "exercise 3.2", "exercise 3.6"], "")


def test_another_like_this_repeats_nothing_until_the_pool_is_used_up(chromium, site):
    with opened(chromium, site / OWN) as page:
        loaded = []
        page.on("request", lambda request: "/problems/" in request.url and loaded.append(request))
        graph, seen = page.locator(selector("9.10")), []
        for _ in range(POOL + 1):
            graph.get_by_role("button", name="Another like this").click()
            name = graph.locator(".drawn-name")
            expect(name).not_to_have_text(seen[-1] if seen else "")
            seen.append(name.text_content())
            assert bool(graph.locator(".remark").text_content()) == (len(seen) > POOL)
        assert (len(set(seen)), seen[-1], len(loaded)) == (POOL, seen[0], 1)
        expect(name).to_be_focused()
        problem = find_problem(seen[-1].split()[-1])
        assert graph.locator(".drawn img").get_attribute("alt") == problem.picture().description
        graph.locator(".drawn .solution summary").click()
        expect(graph.locator(".drawn .solution")).to_contain_text(problem.result())
        expect(answer(graph, ", ".join(problem.answer))).to_contain_text("✓ Right.")
        graph.get_by_role("button", name="Back to the book's problem").click()
        expect(answer(graph, "e, d")).to_contain_text("✓ Right.")
        assert on_record(page) == [f"{problem.id} solution", f"{problem.id} right", "9.10 right"]

        dice = page.locator(selector("own.1"))
        expect(answer(dice, "12")).to_contain_text("Multiply: <b>6</b> & </script> 6.")
        dice.get_by_role("button", name="Another like this").click()
        expect(dice.locator(".question")).to_have_text(re.compile("How can [34] dice fall"))
        causes = page.locator(selector("own.2"))
        expect(answer(causes, "[“Rain”, “sprinkler”]")).to_contain_text("✓ Right.")
        expect(answer(causes, '"rain", sprinkler')).to_contain_text("Not checked.")


@contextmanager
def served(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_on_a_server_tabs_share_a_record_that_can_be_merged_and_cleared(chromium, site, tmp_path):
    with served(site) as address, chromium.new_context() as context:
        front, one, other = (context.new_page() for _ in range(3))
        front.goto(f"{address}/index.html")
        items = json.loads((STORED / "site_progress_1.json").read_text())
        damaged = {"bayes-workbook-progress 1 [": "x", "theme": "dark"}
        front.evaluate("items => { Object.assign(localStorage, items) }", items | damaged)
        assert on_record(front)[:3] == ["3.1 right", "3.2 mistake turned-round", "3.2 solution"]
        for tab in (one, other):
            tab.goto(f"{address}/{OWN}")
        answer(one.locator(selector("own.1")), "36")
        answer(other.locator(selector("own.2")), "rain")
        expect(one.locator(f"{selector('own.2')} .standing")).to_have_text("✗ Not right yet")
        expect(front.locator(".totals")).to_contain_text("Exercises right: 2 of")

        before, status = set(on_record(front)), front.locator(".your-progress [role=status]")
        notebooks = (STORED / "bayes-progress_1.jsonl").read_bytes()
        theirs = {" ".join(attempt[1:]).strip() for attempt in parse_record(notebooks)[0]}
        for content, message in [
            (notebooks + b'\n{"format": 2}\n[', f"New entries: {len(theirs - before)}. Lines"),
            (b"\x00%PDF", "holds no record"),
            (notebooks, "New entries: 0."),
            (notebooks * 5000, "too large"),
        ]:
            (tmp_path / "record").write_bytes(content)
            front.locator("input[type=file]").set_input_files(tmp_path / "record")
            expect(status).to_contain_text(message)
        assert sorted(on_record(front)) == sorted(before | theirs)

        front.once("dialog", lambda dialog: dialog.dismiss())
        front.get_by_role("button", name="Clear the record").click()
        assert on_record(front)
        front.once("dialog", lambda dialog: dialog.accept())
        front.get_by_role("button", name="Clear the record").click()
        expect(one.locator(".standing")).to_have_count(0)
        assert on_record(one) == []
        assert front.evaluate("Object.keys(localStorage)") == ["theme"]


def test_without_storage_the_page_says_so_and_can_save(chromium, site):
    with chromium.new_context() as context:
        context.add_init_script(
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Off') } })"
        )
        page = context.new_page()
        page.goto((site / OWN).as_uri())
        dice = page.locator(selector("own.1"))
        expect(answer(dice, "6^2")).to_contain_text("✓ Right.")
        expect(dice.get_by_role("alert")).to_contain_text("not storing your record")
        with page.expect_download() as download:
            dice.get_by_role("button", name="Save the record").click()
        attempts, unread = parse_record(download.value.path().read_bytes())
        assert (standings(attempts), unread) == ({"own.1": "right"}, 0)


def test_without_javascript_the_questions_and_solutions_can_be_read(chromium, site):
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / OWN).as_uri())
        choice = page.locator(selector("3.6"))
        assert choice.locator("ul > li:visible").count() == len(find("3.6").problem.options)
        choice.locator(".solution summary").click()
        assert choice.get_by_text("The answer is (b).").is_visible()
        assert page.locator(".exercise :is(button, input):visible").count() == 0


def test_a_slide_checks_an_answer_and_records_nothing(chromium, site):
    with opened(chromium, site / "slides/03_bayes_theorem.html") as page:
        page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(s => s.dataset.sets === '3.2'))")
        slide = page.locator("section.present")
        height = slide.locator(".answer-box").evaluate("box => box.offsetHeight")
        expect(answer(slide, "0.9")).to_contain_text("the other way round")
        assert slide.locator(".answer-box").evaluate("box => box.offsetHeight") == height < 115
        # The speaker's window passes on the changes of inputs, and nothing else.
        slide.get_by_role("textbox").evaluate("input => { input.value = '3/5' }")
        slide.locator("[name=checked]").dispatch_event("input")
        expect(slide.get_by_role("status")).to_contain_text("✓ Right.")
        page.keyboard.press("PageDown")
        expect(slide).to_have_attribute("data-solves", "3.2")
        page.goto((site / "index.html").as_uri())
        assert on_record(page) == []


def test_in_firefox_the_pages_on_disk_share_one_record(firefox, site):
    for page, key, typed in [(CHAPTER, "3.1", "9/11"), (OWN, "own.1", "12")]:
        firefox.open(site / page)
        # Each page has a storage of its own, as on a student's computer.
        assert firefox.evaluate("localStorage.visited") is None
        firefox.evaluate("localStorage.visited = 1")
        firefox.tap(f"{selector(key)} input")
        firefox.type(typed)
        firefox.tap(f"{selector(key)} .entry button")
        firefox.wait_for("document.querySelector('.standing') !== null")
    firefox.tap(f"{selector('own.1')} .set-problem")
    firefox.wait_for("document.querySelector('.drawn .answer-box') !== null")
    firefox.open(site / "index.html")
    assert firefox.wait_for("document.querySelector('main .tally').textContent").startswith("1/")
    attempts, _ = parse_record(firefox.evaluate("StudentRecord.asFile()").encode())
    assert standings(attempts) == {"3.1": "right", "own.1": "not yet right"}
    firefox.evaluate("StudentRecord.clear()")
    firefox.open(site / OWN)
    assert firefox.evaluate("StudentRecord.ready.then(StudentRecord.attempts)") == []
