"""The five bundled assignments. Their parts by hand have a test file of their own."""

import ast
import hashlib
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from contextlib import chdir, suppress
from functools import cache
from itertools import product
from unittest.mock import patch
from urllib.request import urlopen

import nbformat
import pytest
from assignment_mistakes import SLIPS
from nbgrader.api import Gradebook
from notebook_files import ROOT
from one_notebook import Grader
from submissions import BUNDLED, HAS_SANDBOX, as_bytes, filled, model_answers, needs_a_plain_path

from course_tools import main
from course_tools.assignments import Limits, grade
from course_tools.assignments.assignment import grade_id, load_assignment
from course_utils import BayesNet, Categorical, NaiveBayes, Words, cpt, expect, from_scratch
from course_utils.exercises.expecting import STANDARD_MISTAKES, MistakeError
from maintenance.jupyterlab_driver import served

FOLDERS = sorted(path.name for path in (BUNDLED / "source").iterdir())
NAMES = [name for name in FOLDERS if not name.endswith("_by_hand")]
FIRST_RELEASE = {
    "capstone": "76b5ba47c65f",
    "naive_bayes": "617141d679fc",
    "networks": "b09f02fdc8ab",
    "probability": "7441220788d6",
    "text": "4aa13d9c286c",
}
each_assignment = pytest.mark.parametrize("name", NAMES)


@cache
def paper(name):
    return load_assignment(name, BUNDLED).papers[0]


@cache
def solved(name):
    """The variables that the model answer leaves."""
    variables = {}
    with chdir(BUNDLED / "source" / name):
        for cell in paper(name).model.cells:
            exec(cell.source if cell.cell_type == "code" else "", variables)
    return variables


def source(notebook, name):
    return next(cell.source for cell in notebook.cells if grade_id(cell) == name)


def first_handout(name):
    with tarfile.open(ROOT / "tests" / "stored" / "handouts_0.1.0.tar.xz") as stored:
        return nbformat.reads(stored.extractfile(f"{name}.ipynb").read().decode(), as_version=4)


def functions(name):
    return [question.name for question in paper(name).questions.values() if not question.is_written]


def hard_coded(name):
    """Answers that give back, in turn, just what each visible check wants."""
    answers, variables = {}, solved(name)
    for function in functions(name):
        results = []

        def noting(*arguments, original=variables[function], results=results):
            results.append(original(*arguments))
            return results[-1]

        exec(source(paper(name).release, function), variables | {function: noting})
        answers[f"{function}_answer"] = (
            f"import itertools, pickle\n"
            f"def {function}(*_, results=itertools.cycle(pickle.loads({pickle.dumps(results)}))):\n"
            f"    return next(results)"
        )
    return answers


@each_assignment
@pytest.mark.slow
def test_the_model_earns_full_marks_in_a_first_release_copy_and_a_blank_or_hard_coded_answer_none(
    name, tmp_path
):
    release, inbox = paper(name).release, tmp_path / "in"
    inbox.mkdir()
    work = {"model": model_answers(paper(name)), "blank": {}, "hard": hard_coded(name)}
    for student, answers in work.items():
        # `grade` itself stops if the model loses points in today's copy.
        copy = first_handout(name) if student == "model" else release
        (inbox / f"{student}.ipynb").write_bytes(as_bytes(filled(copy, **answers)))
    blank, hard, model = grade(
        name, inbox, tmp_path / "out", BUNDLED, limits=Limits(60, 2000), sandboxed=HAS_SANDBOX
    )
    assert (model.total, model.unmarked, model.notes) == (85, 1, [])
    assert (blank.total, blank.unmarked) == (0, 0)
    assert blank.result.marks[functions(name)[0]].reason == "Not attempted."
    assert hard.total == 0
    assert "passes the visible checks" in hard.result.marks[functions(name)[0]].reason


@each_assignment
def test_the_students_copy_holds_no_answer_and_no_hidden_test(name, tmp_path):
    main(["assign", name, str(tmp_path)])
    copy = nbformat.read(tmp_path / f"{name}.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in copy.cells)
    assert not any(cell.get("outputs") for cell in copy.cells)
    assert not re.search(r"SOLUTION|HIDDEN|hidden_tests|mistakes=|\*\*Marking", text)
    for answer in model_answers(paper(name)).values():
        assert max(answer.splitlines()[1:], key=len).strip() not in text
    stated = [float(points) for points in re.findall(r"### Question \d+ \((\d+) points", text)]
    assert stated == [question.points for question in paper(name).questions.values()]
    assert sum(stated) == 100


@pytest.mark.parametrize(
    ("name", "function", "right", "wrong", "feedback"),
    [(name, *slip) for name, slips in SLIPS.items() for slip in slips],
    ids=lambda value: value[:16],
)
def test_a_slip_is_named(name, function, right, wrong, feedback):
    variables, answer = dict(solved(name)), source(paper(name).model, f"{function}_answer")
    assert answer.count(right) == 1
    exec(answer.replace(right, wrong), variables)
    with pytest.raises(MistakeError, match=f"^{re.escape(feedback)}"):
        exec(source(paper(name).model, function), variables)


def with_slips(name, *slips):
    """The model's answers, with each (function, right code, wrong code) made wrong."""
    answers = model_answers(paper(name))
    for function, right, wrong in slips:
        assert answers[f"{function}_answer"].count(right) == 1
        answers[f"{function}_answer"] = answers[f"{function}_answer"].replace(right, wrong)
    return answers


def lost(result, name):
    automatic = [question for question in paper(name).questions.values() if not question.is_written]
    losses = {q.name: q.points - result.marks[q.name].points for q in automatic}
    return {question: loss for question, loss in losses.items() if loss}


def test_three_slips_on_special_cases_cost_only_those_cases():
    answers = with_slips(
        "probability",
        ("detection_rates", 'logbook.get((sea, "found"), 0)', 'logbook[sea, "found"]'),
        ("dependence", "in pairs)", "in logbook)"),
        ("best_area", "max(belief,", "max(reversed(belief),"),
    )
    result = Grader("probability", BUNDLED).grade(**answers)
    assert lost(result, "probability") == {"detection_rates": 2, "dependence": 2, "best_area": 2}
    assert result.marks["dependence"].reason.startswith("A combination that never happened")
    mark = result.marks["detection_rates"]
    assert (mark.reason[:18], mark.detail) == ("Try a sea in which", "The main case is right.")


@pytest.mark.parametrize("best_area", [None, "def best_area(b, d):\n    return max(b, key=b.get)"])
def test_question_7_keeps_its_points_when_question_3_is_wrong_or_blank(best_area):
    result = Grader("probability", BUNDLED).grade(best_area_answer=best_area)
    assert lost(result, "probability") == {"best_area": 7}
    assert result.notes[0].startswith("Question 7 uses an earlier answer")


@pytest.mark.parametrize("name", ["probability", "networks"])
def test_a_scratch_cell_that_hides_builtins_costs_nothing(name):
    grader = Grader(name, BUNDLED)
    work = grader.work()
    work.cells.insert(2, nbformat.v4.new_code_cell("list = [1, 2]\ndict = {}\nproduct = 6"))
    result = grader.grade(work)
    assert result.points == 85 and "dict, list" in result.notes[0]


@each_assignment
def test_the_main_case_is_worth_most_and_the_parts_add_up(name):
    for function in functions(name):
        test = source(paper(name).model, function)
        main_case, *others = map(int, re.findall(r"worth\((\d+)\)", test))
        assert others and main_case >= sum(others)
        assert main_case + sum(others) == paper(name).questions[function].points


@each_assignment
def test_no_named_mistake_passes_when_it_is_rounded(name):
    def rounded(value, digits):
        if isinstance(value, dict):
            return {key: rounded(item, digits) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [rounded(item, digits) for item in value]
        return float(f"{value:.{digits}g}") if isinstance(value, float) else value

    def try_each_mistake(got, expected, mistakes=None):
        for result, digits in product((mistakes or {}).values(), [2, 3, 4, 8]):
            tried.append(result)
            with pytest.raises(AssertionError):
                expect(rounded(result, digits), expected, mistakes)

    tried = []
    with patch("course_utils.expect", try_each_mistake):
        for function in functions(name):
            exec(source(paper(name).model, function), dict(solved(name)))
    assert len(tried) >= 4 * len(SLIPS[name])


@each_assignment
def test_the_code_that_students_were_given_in_the_first_release_is_unchanged(name):
    """Otherwise each copy that is already handed out would be noted as edited."""
    cells = [
        (grade_id(c), c.id, c.source) for c in paper(name).release.cells if c.cell_type == "code"
    ]
    assert hashlib.sha256(repr(cells).encode()).hexdigest()[:12] == FIRST_RELEASE[name]


@each_assignment
def test_the_points_and_the_written_question_of_the_first_release_are_unchanged(name):
    """An answer that was typed into the question's own cell is found by the question's text."""
    old, new = first_handout(name), paper(name).release
    assert old.cells[-2].source == new.cells[-2].source
    old_points, new_points = (
        [(grade_id(cell), cell.metadata.nbgrader.get("points")) for cell in copy.cells]
        for copy in (old, new)
    )
    assert old_points == new_points


@each_assignment
def test_the_hours_are_the_sum_of_the_questions_minutes(name):
    title = paper(name).release.cells[0].source
    minutes = list(map(int, re.findall(r"\d+", re.search(r"\| Minutes .*", title)[0])))
    hours = (sum(minutes) + int(re.search(r"Add (\d+) minutes", title)[1])) / 60
    manual = (ROOT / "docs" / "assignments.md").read_text(encoding="utf-8")
    assert len(minutes) == len(paper(name).questions)
    assert f"about {hours:g} hours" in title
    assert re.search(rf"^\| `{name}` .*\| {hours:g} \|", manual, re.M)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "capstone"])
def test_no_from_scratch_question_accepts_a_call_to_the_library(name):
    for function in functions(name):
        variables = dict(solved(name))
        call = "import course_utils; course_utils.bayes_table({'a': 1}, {'a': 1})"
        answer = source(paper(name).model, f"{function}_answer")
        exec(answer.replace("### BEGIN SOLUTION", call), variables)
        with pytest.raises(MistakeError, match=STANDARD_MISTAKES["not-from-scratch"]):
            exec(source(paper(name).model, function), variables)


def test_the_library_is_noticed_under_another_name_and_inside_a_try():
    from course_utils import tokenize as mine

    def careful(text):
        with suppress(Exception):
            return mine(text)

    for function in (mine, careful):
        with pytest.raises(MistakeError, match=STANDARD_MISTAKES["not-from-scratch"]):
            from_scratch(function)("a b")
    assert from_scratch(str.split)("a b") == ["a", "b"]


def test_a_function_that_changes_its_argument_is_told_so():
    numbers = [2, 1]
    with pytest.raises(MistakeError, match="changes one of its arguments"):
        from_scratch(list.sort)(numbers)
    assert numbers == [2, 1]


def test_expect_is_not_fooled_by_something_that_equals_everything():
    class Anything:
        def __eq__(self, other):
            return True

    for expected in (0.5, "a", True, None, [1], {"a": 1}, {"a"}):
        with pytest.raises(AssertionError):
            expect(Anything(), expected)


@each_assignment
def test_no_test_cell_leans_on_another(name):
    """A failed test stops part of the way through, so what it defines may not exist."""
    tests = {
        function: ast.parse(source(paper(name).model, function)) for function in functions(name)
    }
    given = "\n".join(c.source for c in paper(name).model.cells if grade_id(c) not in tests)

    def names(tree, use):
        return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}

    defined = {
        variable
        for tree in tests.values()
        for line in tree.body[2:]
        for variable in names(line, ast.Store)
    }
    for tree in tests.values():
        borrowed = (names(tree, ast.Load) - names(tree, ast.Store)) & defined
        assert [n for n in borrowed if not re.search(rf"^(def )?{n}\b", given, re.M)] == []


@each_assignment
def test_the_questions_that_the_manual_says_can_go_are_used_nowhere_else(name):
    manual = (ROOT / "docs" / "assignments.md").read_text(encoding="utf-8")
    (column,) = re.findall(rf"^\| `{name}` .*\|(.*)\|$", manual, re.M)
    spare = {functions(name)[int(number) - 1] for number in re.findall(r"\d+", column)}
    rest = [c for c in paper(name).model.cells if grade_id(c).removesuffix("_answer") not in spare]
    variables = {}
    with chdir(BUNDLED / "source" / name):
        for cell in rest:
            exec(cell.source if cell.cell_type == "code" else "", variables)
    assert spare and spare.isdisjoint(variables)


def test_the_naive_bayes_answers_agree_with_the_library():
    mine = solved("naive_bayes")
    frame, labels, rows = mine["PENGUINS"], mine["PENGUIN_SPECIES"], mine["PENGUIN_ROWS"]
    theirs = NaiveBayes(features={"island": Categorical()}).fit(frame, labels).posterior(frame)
    model = mine["fit"](rows, labels, 1)
    for row, (_, expected) in zip(rows, theirs.iterrows(), strict=True):
        assert mine["posterior"](mine["log_scores"](model, row)) == pytest.approx(dict(expected))


def test_the_text_answers_agree_with_the_library():
    mine = solved("text")
    posts, topics = list(mine["validation"]["words"]), list(mine["validation"]["topic"])
    frame = mine["validation"][["words"]]
    theirs = NaiveBayes(features={"words": Words()}).fit(frame, topics).posterior(frame[:20])
    model = mine["train"](posts, topics, mine["vocabulary"](posts, 1, len(posts)), 1)
    for scores, (_, expected) in zip(
        mine["score_all"](model, posts[:20]), theirs.iterrows(), strict=True
    ):
        assert mine["soften"](scores, 1) == pytest.approx(dict(expected))


def test_the_network_answers_agree_with_the_library():
    mine = solved("networks")
    car, tables = mine["CAR"], []
    for variable, (parents, table) in car.items():
        rows = {
            key[0] if len(key) == 1 else key: {True: p, False: 1 - p} for key, p in table.items()
        }
        tables.append(cpt(variable, rows if parents else rows[()], parents=parents))
    net = BayesNet(tables)
    for a in car:
        for b in car.keys() - {a}:
            for given in [[], *([c] for c in car.keys() - {a, b})]:
                assert mine["separated"](car, a, b, given) == net.d_separated(a, b, given)
            for method in ("by_enumeration", "by_elimination"):
                expected = net.prob({a: True}, {b: False})
                assert mine[method](car, a, {b: False}) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        (
            "probability",
            "[after_failure(PRIOR, {'bank': 1 - 0.4**2}, 'bank')[a] for a in ('bank', 'reef')]",
        ),
        (
            "networks",
            "[by_enumeration(CAR, 'battery', {'starts': False, 'gauge': g}) for g in (True, False)]",
        ),
        (
            "networks",
            "[by_enumeration(CAR, 'battery', {'late': True, 'gauge': g}) for g in (True, False)]",
        ),
        ("capstone", "seen_and_done(farm, 'serviced', 'failed')"),
        (
            "capstone",
            "[risk(farm, {'coastal': c, 'serviced': s}) for c in ('yes', 'no') for s in ('yes', 'no')]",
        ),
    ],
)
def test_the_written_answers_quote_the_right_figures(name, figures):
    for figure in eval(figures, dict(solved(name))):
        assert f"{abs(figure):.3f}" in paper(name).model.cells[-1].source


def test_the_written_answer_on_temperature_quotes_the_run():
    *_, run, _, answer = paper("text").model.cells
    validation, test = run.outputs[0].text.split("test posts")
    bills = [re.findall(r"bill (\d+)", part) for part in (validation, test)]
    assert f"a bill of {bills[0][1]} against {bills[0][0]}" in answer.source
    assert f"{bills[1][1]} for 1,974 posts" in answer.source


@needs_a_plain_path
@pytest.mark.slow
def test_the_formgrader_works_from_any_folder_with_no_environment_activated(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    course = shutil.copytree(BUNDLED, tmp_path / "course")
    with served(tmp_path) as address:
        api = address.replace("/?", "/formgrader/api/{}?")
        listed = json.load(urlopen(api.format("assignments")))
        generated = json.load(urlopen(api.format("assignment/probability/assign"), data=b""))
    assert sorted(assignment["name"] for assignment in listed) == FOLDERS
    assert generated["success"], generated
    assert (course / "release" / "probability" / "probability.ipynb").exists()


@needs_a_plain_path
@pytest.mark.slow
def test_nbgraders_own_tools_work_on_the_course_and_give_the_same_marks(tmp_path, monkeypatch):
    # As in an activated environment: nbgrader runs alembic by name.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    course = shutil.copytree(BUNDLED, tmp_path / "course")
    answers = model_answers(paper("probability"))
    answers["after_drift_answer"] = "def after_drift(belief, moves):\n    return belief"
    handed_in = course / "submitted" / "s1" / "probability"
    handed_in.mkdir(parents=True)
    work = filled(paper("probability").release, **answers)
    (handed_in / "probability.ipynb").write_bytes(as_bytes(work))
    for step in ("generate_assignment", "autograde"):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", step, "probability"], cwd=course, check=True
        )
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        theirs = {
            g.name: g.auto_score
            for g in book.find_submission("probability", "s1").notebooks[0].grades
        }
    (ours,) = grade(
        "probability",
        course / "submitted",
        tmp_path / "out",
        course,
        limits=Limits(60, 2000),
        sandboxed=HAS_SANDBOX,
    )
    assert (ours.student.name, ours.points, ours.total) == ("s1", theirs, 77)
