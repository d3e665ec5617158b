"""The quiz command, run as a lecturer would run it."""

import re
import shlex
import shutil
import sys
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pytest
from drawn import numbers_in, varying
from notebook_files import ROOT
from pypdf import PdfReader

from course_tools import main
from course_tools.notes.markup import parse
from course_tools.quiz import making
from course_tools.quiz.answers import accepted, answer_text
from course_tools.quiz.dealing import Version, deal
from course_tools.quiz.papers import render
from course_tools.quiz.request import Request, read_chapters, read_exercises
from course_tools.quiz.selection import Pool, choose_pools
from course_tools.quiz.typesetting import typeset
from course_utils.exercises import Choice, Count, Names, Probability, Quantity
from course_utils.exercises.catalogue import find
from course_utils.exercises.drawing import fair_problems, find_problem
from maintenance.jupyterlab_driver import browser_page

OWN = r"""
from fractions import Fraction

from course_utils import draw_graph
from course_utils.exercises import Choice, Count, Function, Mistake, Probability, exercise, varies

STORIES = [
    "A baker burns <<bad>> loaves of <<whole>> inside an oven.",
    "A farmer loses <<bad>> lambs of <<whole>> during the winter.",
    "A potter cracks <<bad>> vases of <<whole>> while firing clay.",
]


@exercise("extra.1", "Secret share")
def share(bad=3, whole=40):
    answer = Fraction(bad, whole)
    return Probability(
        answer,
        question="A tailor tears <<bad>> shirts of <<whole>>. Find the share.",
        hint="Secret nudge.",
        working=["Count: $<<bad>>$", r"Divide: $\frac{<<bad>>}{<<whole>>} <<answer:=>>$"],
        mistakes=[Mistake(Fraction(bad, whole - bad), "odds-for-probability")],
        values=locals(),
    )


@varies("extra.1")
def shares(draw):
    problem = share(bad=draw.integer(2, 9), whole=draw.integer(31, 99))
    return problem.retold(draw.choice(STORIES) + " Find the share.")


@exercise("extra.2", "Secret rest")
def rest(bad=3, whole=40):
    return Count(whole - bad, question="<<bad>> of <<whole>>", working=["$<<whole>> - <<bad>>$"])


@varies("extra.2")
def rests(draw):
    return rest(bad=draw.integer(2, 9), whole=draw.integer(31, 99)).retold(
        draw.choice(STORIES) + " How many are left?",
        picture=lambda: draw_graph({"before": [], "after": ["before"]}),
    )


@exercise("extra.3", "Fixed")
def fixed():
    return Choice("b", question="Which is a probability?", options=["2", "0.5"])


@exercise("extra.4", "Code")
def code():
    return Function(abs, cases=[(1,)], question="Write it.")


@exercise("extra.5", "Few")
def dice(count=1):
    return Count(6**count, question="How can <<count>> dice fall?")


@varies("extra.5")
def other_dice(draw):
    return dice(count=draw.integer(1, 4))
"""


@pytest.fixture(autouse=True)
def own_file(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    if not request.node.get_closest_marker("browser"):
        monkeypatch.setenv("CHROMIUM", "none")
    path = tmp_path.resolve() / "exercises" / "chapter_extra.py"
    path.parent.mkdir()
    path.write_text(OWN, encoding="utf-8")
    return path


def quiz(options, out="out"):
    main(["quiz", out, "--variants=4", *shlex.split(options)])
    return files_in(out)


def files_in(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refusal(options, capsys):
    with pytest.raises(SystemExit) as stop:
        quiz(options)
    assert stop.value.code
    assert not Path("out").exists()
    return capsys.readouterr().err


def dealt(**options):
    request = Request(**{"seed": "test", "variants": 4, "course": Path.cwd(), **options})
    return deal(choose_pools(request), request.versions, request.variants)


@pytest.mark.parametrize(
    ("typed", "chapters"),
    [
        ("1-4", "1 2 3 4"),
        ("1,3,5-7", "1 3 5 6 7"),
        ("03", "3"),
        ("extra, 10 2,2,", "2 10 extra"),
        ("08 – 10", "8 9 10"),
        ("１－２，4、5", "1 2 4 5"),
    ],
)
def test_chapters_as_people_type_them(typed, chapters):
    assert read_chapters(typed) == chapters.split()


def test_exercises_keep_their_order_and_their_final_zero():
    assert read_exercises("04.5, 3.10 0.1") == ["4.5", "3.10", "0.1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Say what the quiz is on"),
        ("--chapters 4-1", "Write 1-4"),
        ("--chapters 1-", "Cannot read '1-'"),
        ("--chapters 3.2", "use --exercises"),
        ("--chapters 3,99", "no chapter '99'. The chapters are 0, 1, 2,"),
        ("--chapters 3 --questions 31", "The limit for --questions is 30"),
        ("--chapters extra --questions 4", "Exercises found: 2."),
        ("--chapters 3 --versions 0", "not a whole number above 0"),
        ("--chapters 3 --versions 201", "The limit for --versions is 200"),
        ("--chapters 3 --variants 201", "The limit for --variants is 200"),
        ("--chapters 3 --versions 200 --questions 11", "2000 problems in all"),
        ("--chapters 3 --title ''", "A title is one line"),
        ("--chapters 3 --seed ''", "A seed is"),
        ("--chapters 3 --course exercises", "no folder named exercises"),
        ("--exercises 3.2,3.2", "twice"),
        ("--exercises 3.2 --questions 2", "--exercises names 1"),
        ("--exercises 3.99", "no exercise '3.99'. In chapter 3, these vary"),
        ("--exercises 0.2", "solution is in every student's book"),
        ("--exercises 3.11", "asks for a Python function"),
        ("--exercises extra.4", "asks for a Python function"),
        ("--exercises extra.5", "It gave 3, and --versions and --variants together need 6"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, message, capsys):
    assert message in refusal(options, capsys)


def test_a_copy_of_the_books_file_does_not_make_a_fixed_exercise_ones_own(own_file, capsys):
    shutil.copy(ROOT / "notebooks/exercises/chapter_00.py", own_file.parent)
    assert "every student's book" in refusal("--exercises 0.2", capsys)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def rest(", "def rest((", "SyntaxError"),
        ("import draw_graph", "import draw_grahp", "ImportError"),
        ("Fraction(bad, whole)", "Fraction(bad, 0)", "ZeroDivisionError"),
        ("share(bad=draw.integer", "share(bad=draw.whole", "AttributeError"),
        ('["before"]})', '["never"]})', "never"),
        ("<<bad>> lambs", "<<sad>> lambs", "<<sad>>"),
        (r"\frac", r"x^1^2", "cannot be typeset"),
        (r"\frac", r"\fracc", r"unknown command \fracc"),
    ],
)
def test_a_fault_in_an_own_file_names_the_file(own_file, old, new, cause, capsys):
    own_file.write_text(OWN.replace(old, new), encoding="utf-8")
    message = refusal("--chapters extra", capsys)
    assert str(own_file) in message
    assert cause in message


def test_a_fault_in_own_misconceptions_names_that_file(own_file, capsys):
    own_file.with_name("misconceptions.toml").write_text("[open")
    assert "misconceptions.toml" in refusal("--chapters extra", capsys)


def test_the_output_names_own_exercises_and_what_holds_answers_but_not_the_seed(own_file, capsys):
    files = quiz("--exercises extra.3,3.2 --seed quince")
    papers = {"papers/version-A.html", "papers/version-B.html"}
    assert set(files) == papers | {"key/key.html", "moodle.xml", "canvas.zip"}
    said = capsys.readouterr().out
    assert f"1. extra.3 Fixed, from your {own_file}\n" in said
    assert "2. 3.2 Another detector\n" in said
    assert "extra.3 does not vary" in said
    assert re.search(r"hold the answers:.*key\.html.*moodle\.xml and canvas\.zip", said, re.DOTALL)
    assert "Chromium was not found" in said
    assert "quince" not in said


def test_own_exercises_are_found_in_my_workbook(own_file):
    Path("my-workbook").mkdir()
    own_file.parent.rename("my-workbook/exercises")
    assert b"Find the share" in quiz("--chapters extra")["papers/version-A.html"]


def test_versions_match_in_exercise_and_marks_and_share_no_problem_or_answer():
    versions, online = dealt(exercises=["extra.1", "3.2", "extra.2"], versions=30, variants=10)
    assert len({version.name for version in versions}) == 30
    for pool, printed in zip(
        online, zip(*(v.problems for v in versions), strict=True), strict=True
    ):
        problems = [*printed, *pool.variants]
        assert len({problem.statement() for problem in problems}) == 40
        assert len({problem.answer for problem in printed}) == 30
        assert {(p.id.split("-")[0], len(p.working)) for p in problems} == {
            (pool.exercise.id, pool.marks)
        }


def test_two_questions_of_a_paper_have_different_stories():
    versions, _ = dealt(chapters=["extra"], versions=12)
    for _, (first, second) in versions:
        assert first.question.split()[1] != second.question.split()[1]


@pytest.mark.parametrize("seed", "abc")
def test_questions_are_spread_over_the_chapters_in_order_and_mostly_worked(seed):
    _, pools = dealt(chapters=["1", "2", "3", "4"], exercises=["3.2"], questions=10, seed=seed)
    places = [tuple(map(int, pool.exercise.id.split("."))) for pool in pools]
    assert places == sorted(set(places))
    assert (3, 2) in places
    assert sorted(Counter(chapter for chapter, _ in places).values()) == [2, 2, 3, 3]
    assert sum(isinstance(pool.variants[0], Choice) for pool in pools) <= 2


@pytest.mark.parametrize("seed", "abc")
def test_a_chapters_only_question_is_one_of_its_longest(seed):
    _, pools = dealt(chapters=["3", "4"], questions=2, seed=seed)
    assert min(pool.marks for pool in pools) >= 4


def test_the_command_on_the_key_repeats_the_quiz_and_no_seed_gives_another():
    options = """--chapters extra --exercises 3.2 --paper Letter --title="-Bayes' test" """
    first = quiz(options)
    command = parse(first["key/key.html"].decode()).select("code")[1].text
    main([word.strip('"') for word in shlex.split(command.replace("\\", "/"))[1:]])
    again = files_in("NEW-FOLDER")
    assert again.keys() == first.keys()
    assert all(again[name] == first[name] for name in first if not name.endswith(".zip"))
    assert quiz(options, "other")["papers/version-A.html"] != first["papers/version-A.html"]


def test_a_paper_gives_nothing_away_and_needs_no_other_file():
    files = quiz("--exercises extra.1,extra.2,3.2 --seed quince --title '<b>Q</b> & \"A\"'")
    key, paper = (files[name].decode() for name in ("key/key.html", "papers/version-A.html"))
    page = parse(paper)
    assert page.h1.text == '<b>Q</b> & "A"'
    assert [tag["src"][:5] for tag in page.select("[src], [href]")] == ["data:"]
    for secret in ["quince", "extra", "Secret", "Another detector"]:
        assert secret not in paper
    assert "3.2" not in page.body.text
    for code in parse(key).select("article:first-of-type .ends code"):
        problem = find_problem(code.text)
        assert problem.question in page.text
        assert code.text[-7:] not in paper
        assert problem.hint not in paper
    assert "Total marks: 7" in page.text


def test_the_key_agrees_with_check():
    key = parse(quiz("--exercises extra.1,3.2 --versions 5")["key/key.html"].decode())
    tables = [
        [row.select("td")[2:] for row in t.select("tr")[1:-1]] for t in key.select(".answers")
    ]
    columns = [column for table in tables for column in zip(*table, strict=True)]
    for version, column in zip(key.select("article"), columns, strict=True):
        for section, cell in zip(version.select("section"), column, strict=True):
            problem = find_problem(section.code.text)
            for number in numbers_in(f"{cell.text} {section.select_one('.answer').text}"):
                assert problem.judge(number).status == "right"
            assert len(section.select(".steps tr")[1:]) == len(problem.working)
            rows = [row.select("td") for row in section.select(".mistakes tr")[1:]]
            assert len(rows) == len(problem.mistakes)
            for wrong, meaning in rows:
                verdict = problem.judge(numbers_in(wrong.text)[-1])
                title = find(problem.id[:-8]).misconceptions[verdict.misconception]["title"]
                assert meaning.text == f"{title}. {verdict.text}"


@pytest.mark.parametrize(
    ("problem", "text", "accept"),
    [
        (Probability(Fraction(2, 17)), "2/17 ≈ 0.118", ("0.1173", "0.118", ["0.12"])),
        (Probability(Fraction(1, 60)), "1/60 ≈ 0.0167", ("0.016617", "0.016716", ["0.017"])),
        (Probability(Fraction("0.9984")), "0.9984", ("0.998352", "0.998448", ["0.998"])),
        (Quantity(-1250), "−1,250", ("−1,253.7", "−1,246.3", ["−1,300", "−1,200"])),
        (Count(4096), "4,096", None),
    ],
)
def test_how_an_answer_and_its_range_are_written(problem, text, accept):
    assert (answer_text(problem), accepted(problem)) == (text, accept)


@pytest.mark.parametrize("key", varying())
def test_every_exercise_of_the_book_can_be_set_and_its_key_is_right(key):
    problems = list(islice(fair_problems(find(key), "quiz"), 3))
    pool = Pool(1, find(key), len(problems[0].working), problems)
    versions = [Version(str(n), [problem]) for n, problem in enumerate(problems)]
    _, marking = render(Request(exercises=[key]), [pool], versions)
    for problem, section in zip(problems, parse(marking["key"]).select("section"), strict=True):
        assert not re.search(r"\\[a-z(]|\*\*|\| *:?--", section.text)
        stated = section.select_one(".answer")
        for answer in (
            [stated.b.text] if isinstance(problem, Names | Choice) else numbers_in(stated.text)
        ):
            assert problem.judge(answer).status == "right"


def test_a_long_formula_can_break_between_its_terms_and_keeps_its_full_stop():
    page = parse(typeset(r"So $P(a = 1) = (1 + 2) \times -3$."))
    assert [piece.text for piece in page.select("math")] == ["P(a=1)", "=(1+2)", "×−3"]
    assert page.select_one(".math").text.endswith("3.")


def test_a_long_key_is_divided_and_loses_no_version(monkeypatch):
    monkeypatch.setattr("course_tools.quiz.papers.PROBLEMS_IN_A_KEY", 5)
    files = quiz("--chapters extra --versions 5")
    parts = {name: parse(page.decode()) for name, page in files.items() if name.startswith("key/")}
    assert {
        name: [box.text[-1] for box in part.select(".version")] for name, part in parts.items()
    } == {
        "key/key.html": ["A", "B"],
        "key/key-from-version-C.html": ["C", "D"],
        "key/key-from-version-E.html": ["E"],
    }
    assert "Version E" in parts["key/key.html"].select(".answers")[-1].text


def test_an_earlier_quiz_is_never_overwritten(capsys):
    first = quiz("--exercises 3.2")
    with pytest.raises(SystemExit):
        quiz("--exercises 3.2")
    assert "never overwrites" in capsys.readouterr().err
    assert files_in("out") == first


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_failure_while_the_files_move_leaves_nothing(error, monkeypatch, capsys):
    rename = Path.rename

    def fail_at_moodle(path, target):
        if target.name == "moodle.xml":
            raise error
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", fail_at_moodle)
        refusal("--exercises 3.2", capsys)
    assert quiz("--exercises 3.2")


@pytest.mark.browser
def test_a_chromium_that_fails_leaves_nothing(monkeypatch, capsys):
    monkeypatch.setenv("CHROMIUM", sys.executable)
    assert "could not print the PDF" in refusal("--exercises 3.2", capsys)


def test_what_a_killed_run_or_a_file_browser_left_does_not_block():
    Path("out", f"{making._STAGE}0", "key").mkdir(parents=True)
    Path("out", ".DS_Store").touch()
    assert "key/key.html" in quiz("--exercises 3.2")


def test_the_online_files_hold_no_printed_problem():
    files = quiz("--exercises extra.1 --versions 20 --variants 20")
    with ZipFile("out/canvas.zip") as archive:
        canvas = b"".join(map(archive.read, archive.namelist()))
    told = re.compile(rb"A \w+ \w+ \d+ \w+ of \d+")
    printed = set(told.findall(b"".join(page for name, page in files.items() if "papers" in name)))
    for online in (files["moodle.xml"], canvas):
        assert len(printed | set(told.findall(online))) == 40


def test_the_guide_gives_the_real_options(capsys):
    with pytest.raises(SystemExit):
        main(["quiz", "--help"])
    real = set(re.findall(r"(?m)^  (--\w+)", capsys.readouterr().out))
    guide = (ROOT / "docs/quizzes.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^\| `(--\w+)`", guide)) == real


@pytest.mark.browser
def test_every_question_of_the_book_fits_on_a_page_and_no_line_is_too_wide():
    pools = [
        Pool(number, find(key), len(problem.working), [problem])
        for number, key in enumerate(varying(), 1)
        for problem in islice(fair_problems(find(key), "fit"), 1)
    ]
    version = Version("A", [pool.variants[0] for pool in pools])
    papers, key = render(Request(chapters=["1"], paper="letter"), pools, [version])
    with browser_page() as page:
        for html in (key["key"], papers["A"]):
            page.set_content(html)
            assert page.evaluate("document.body.scrollWidth - document.body.clientWidth") == 0
        heights = page.eval_on_selector_all(".page", "all => all.map(each => each.offsetHeight)")
    assert len(heights) > 1
    assert max(heights) < 11 * 96 - 34 * 96 / 25.4  # A letter page, less its margins, in pixels.


@pytest.mark.browser
@pytest.mark.parametrize(
    ("options", "width"), [("--chapters 8-13", 595), ("--exercises 3.2 --paper letter", 612)]
)
def test_the_printed_pages(options, width):
    quiz(f"{options} --seed quince")
    whole = PdfReader("out/papers/all-papers.pdf")
    texts = [page.extract_text() for page in whole.pages]
    starts = [number for number, text in enumerate(texts) if "Student number" in text]
    assert [start % 2 for start in starts] == [0, 0]
    for name, start in zip("AB", starts, strict=True):
        paper = PdfReader(f"out/papers/version-{name}.pdf")
        assert set(paper.metadata) <= {
            "/Title",
            "/Creator",
            "/Producer",
            "/CreationDate",
            "/ModDate",
        }
        assert paper.metadata.title == f"Quiz, version {name}"
        for number, page in enumerate(paper.pages):
            text = page.extract_text()
            assert text == texts[start + number]
            assert page.mediabox.width == pytest.approx(width, abs=1)
            assert f"Page {number + 1} of {len(paper.pages)}" in text
            # A question that was split would have its heading and its box on different pages.
            assert len(re.findall(r"Question \d", text)) == text.count("Answer")
    first_page = PdfReader("out/key/key.pdf").pages[0].extract_text()
    assert "quince" in first_page
    assert "Total" in first_page
