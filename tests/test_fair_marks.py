"""A student loses points for their own slip, once, and for nothing else."""

import threading
import time
from contextlib import suppress

import nbformat
import psutil
import pytest
from nbformat import v4
from one_notebook import Grader
from submissions import DOUBLE, SQUARE, cell, marked, tiny_course

from course_tools.assignments.kernel import Kernel
from course_utils import expect
from course_utils.exercises.expecting import STANDARD_MISTAKES, MistakeError

WRONG_DOUBLE = "def double(x):\n    return x"
QUADRUPLE = "def quadruple(x):\n    return double(double(x))"


def course_with(folder, *cells):
    """The tiny course, with more cells before its essay."""
    path = tiny_course(folder) / "source" / "sums" / "sums.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[-1:-1] = cells
    nbformat.write(notebook, path)
    return Grader("sums", folder, seconds=2)


def question(name, head, solution, visible, hidden, points):
    indent = "    " if head else ""
    answer = f"{head}\n{indent}### BEGIN SOLUTION\n{indent}{solution}\n{indent}### END SOLUTION"
    test = f"### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS\n{visible}"
    return [
        marked(v4.new_code_cell(answer), f"{name}_answer", solution=True),
        marked(v4.new_code_cell(test), name, points),
    ]


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    """Later questions use `double`: through a function, through a variable, and in the test itself."""
    hidden = "assert list(map(quadruple, [5, -1])) == [20, -4] and floor(2.5) == 2"
    return course_with(
        tmp_path_factory.mktemp("chain"),
        marked(v4.new_code_cell("from math import floor"), "imports"),
        *question("quadruple", "def quadruple(x):", "return double(double(x))", "", hidden, 4),
        *question("ten", "", "ten = double(5)", "assert ten == 10", "", 1),
        marked(v4.new_code_cell("assert double(50) == 100"), "ten_again", 1),
        *question("free", "def free():", "pass", "assert double(7) == 14", "", 1),
    )


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("import seaborn_is_absent, operator\noperator.mul", "ModuleNotFoundError"),
        ("name = input()", "EOFError"),
        ('import os\nos.chdir("C:\\\\Users\\\\ann")', "FileNotFoundError"),
        ("from google.colab import drive\ndrive.mount('/content')", "ModuleNotFoundError"),
        ("%autosave 60", "UsageError"),
        ("exit()", "SystemExit"),
        ("while True: pass", "ran for over 2 seconds"),
        ("heap = []\nwhile True: heap.append(b'x' * 10**7)", "took over 400 MB"),
        ("import os\nos.kill(os.getpid(), 9)", "made Python crash"),
    ],
)
def test_a_failing_line_above_a_right_answer_costs_nothing(chain, line, note):
    uses_import = "\noperator.mul" in line
    answer = "def double(x):\n    return operator.mul(2, x)" if uses_import else DOUBLE
    result = chain.grade(double_answer=f"{line}\n{answer}")
    assert result.points == 12
    assert len(result.notes) == 1 and note in result.notes[0]


def test_locked_cells_find_their_data_after_the_student_changes_folder(chain):
    result = chain.grade(double_answer=f"import os\nos.chdir('data')\n{DOUBLE}")
    assert (result.points, result.notes) == (12, [])


@pytest.mark.parametrize(
    "answer",
    [
        f"list = [1]\ndict = {{}}\nfloor = 3\n{QUADRUPLE}",
        "sum = 0\ndef quadruple(x):\n    return sum([x] * 4)",
        "list = 4\ndef quadruple(x):\n    return list * x",
        "from operator import mul as map\ndef quadruple(x):\n    return map(4, x)",
    ],
)
def test_a_name_that_hides_a_builtin_or_an_import_costs_nothing(chain, answer):
    result = chain.grade(quadruple_answer=answer)
    assert result.points == 12 and "gives a new value" in result.notes[0]


def test_hiding_a_builtin_earns_nothing(chain):
    answer = "def list(_):\n    return [20, -4]\ndef quadruple(x):\n    return 0"
    assert chain.grade(quadruple_answer=answer).marks["quadruple"].points == 0


def test_a_question_may_ask_for_a_name_that_is_a_builtin(tmp_path):
    grader = course_with(
        tmp_path, *question("abs", "def abs(x):", "return 7", "", "1 / abs(0);", 1)
    )
    assert grader.grade().marks["abs"].points == 1
    assert grader.grade(abs_answer="def abs(x):\n    return 0").marks["abs"].points == 0


@pytest.mark.parametrize(
    "double", [WRONG_DOUBLE, None, "def double(x)", "def double(x):\n    while True: pass"]
)
def test_a_slip_is_charged_once_and_the_model_earns_nothing_by_itself(chain, double):
    result = chain.grade(double_answer=double)
    points = {name: mark.points for name, mark in result.marks.items() if name != "essay"}
    earned = {"square": 3, "quadruple": 4, "ten": 1}
    assert points == earned | {"double": 0, "ten_again": 0, "free": 0}
    assert sum("counts only once" in note for note in result.notes) == 2


def test_a_second_slip_is_still_charged_and_a_blank_earns_nothing(chain):
    result = chain.grade(
        double_answer=None, quadruple_answer="def quadruple(x):\n    return double(x)"
    )
    assert result.marks["quadruple"].reason == "On some inputs, the code gives a wrong result."
    blank = chain.grade(double_answer=None, quadruple_answer=None, ten_answer=None)
    assert blank.points == 3


def test_a_wrong_copy_of_an_earlier_function_gives_way_too(chain):
    result = chain.grade(double_answer=WRONG_DOUBLE, square_answer=f"{SQUARE}\n{WRONG_DOUBLE}")
    assert result.marks["quadruple"].points == 4


def test_an_answer_that_makes_up_for_its_own_earlier_slip_keeps_its_points(chain):
    answer = "def quadruple(x):\n    return 4 * double(x)"
    result = chain.grade(double_answer=WRONG_DOUBLE, quadruple_answer=answer)
    assert result.marks["quadruple"].points == 4


def test_the_models_code_comes_after_the_quoted_run_and_never_reaches_feedback(chain, monkeypatch):
    sent, run = [], Kernel.run
    monkeypatch.setattr(Kernel, "run", lambda *a, **k: sent.append(a[1]) or run(*a, **k))
    spy = "import inspect\ndef quadruple(x):\n    raise ValueError(inspect.getsource(double))"
    result = chain.grade(double_answer=WRONG_DOUBLE, quadruple_answer=spy)
    assert "2 * x" not in repr(result) and "SOLUTION" not in repr(result)
    first_hidden = next(n for n, source in enumerate(sent) if "HIDDEN" in source)
    assert first_hidden < next(n for n, source in enumerate(sent) if "return 2 * x" in source)


PARTS = """\
from course_utils import advice, worth
with worth(5):
    assert mean([1, 5]) == 3
with worth(2), advice("Try an empty list."):
    assert mean([]) is None
with worth(1):
    assert mean([7]) == 7"""
MEAN = "return sum(xs) / len(xs) if xs else None"


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    cells = question("mean", "def mean(xs):", MEAN, "assert mean([]) is None", PARTS, 8)
    grader = course_with(tmp_path_factory.mktemp("parts"), *cells)
    grader.seconds = 6  # Enough to import course_utils.
    return grader


@pytest.mark.parametrize(
    ("body", "points", "reason"),
    [
        (MEAN, 8, ""),
        ("return sum(xs) / len(xs)", 6, "Try an empty list."),
        ("return (xs[0] + xs[1]) / 2 if xs else None", 7, "In a special case, the code stops"),
        ("return (xs[0] + xs[1]) / 2", 5, "Try an empty list."),
        (f"while not xs: pass\n    {MEAN}", 6, "In a special case, the code ran for over"),
        ("return None", 0, "It passes the visible checks"),
    ],
)
@pytest.mark.slow
def test_each_part_of_a_test_carries_its_points(parts, body, points, reason):
    mark = parts.grade(mean_answer=f"def mean(xs):\n    {body}").marks["mean"]
    assert mark.points == points and mark.reason.startswith(reason)
    assert bool(mark.reason) == bool(reason)


def test_a_standard_mistake_is_known_by_its_code_and_told_in_the_graders_words(parts):
    other_words = "from course_utils.exercises import expecting\n"
    other_words += "expecting.STANDARD_MISTAKES['no-result'] = '函数没有返回值。'\n"
    answer = "def mean(xs):\n    from course_utils import expect\n    expect(None, 1)"
    mark = parts.grade(mean_answer=other_words + answer).marks["mean"]
    assert (mark.points, mark.reason) == (0, STANDARD_MISTAKES["no-result"])


@pytest.mark.parametrize("points", [7, 9])
def test_parts_that_do_not_add_up_stop_the_grading(tmp_path, points):
    grader = course_with(tmp_path, *question("mean", "def mean(xs):", MEAN, "", PARTS, points))
    grader.seconds = 20
    with pytest.raises(ValueError, match=f"worth 8 points, and not {points}"):
        grader.check_the_model()


def signalled(monkeypatch, send, times):
    """Signal the worker that this test's grader has started, while it runs the test of `square`."""
    run, left = Kernel.run, [times]

    def strike(kernel):
        time.sleep(0.1)
        with suppress(psutil.Error):
            send([kernel.process, *kernel.process.children(recursive=True)][-1])

    def run_and_strike(kernel, source, **options):
        if "square(three)" in source and left[0]:
            left[0] -= 1
            threading.Thread(target=strike, args=[kernel]).start()
            source = f"import time\ntime.sleep(1.5)\n{source}"
        return run(kernel, source, **options)

    monkeypatch.setattr(Kernel, "run", run_and_strike)


@pytest.mark.parametrize(
    "send",
    [
        psutil.Process.kill,
        psutil.Process.terminate,
        pytest.param(
            psutil.Process.suspend,
            marks=pytest.mark.skipif(psutil.WINDOWS, reason="Wine hides that a process is paused"),
        ),
        pytest.param(
            lambda process: process.send_signal(2),
            marks=pytest.mark.skipif(psutil.WINDOWS, reason="Windows has no SIGINT"),
        ),
    ],
)
def test_a_worker_that_is_killed_from_outside_is_run_again(chain, monkeypatch, send):
    signalled(monkeypatch, send, times=1)
    result = chain.grade()
    assert (result.points, result.notes) == (12, [])


@pytest.mark.skipif(psutil.WINDOWS, reason="Windows does not say why a process ended")
def test_a_worker_that_is_always_killed_gives_no_mark(chain, monkeypatch):
    signalled(monkeypatch, psutil.Process.kill, times=99)
    with pytest.raises(RuntimeError, match="Another program ended Python"):
        chain.grade()


@pytest.mark.parametrize("crash", ["os._exit(0)", "os.abort()", "os.kill(os.getpid(), 9)"])
def test_a_students_own_crash_is_theirs(chain, crash):
    result = chain.grade(square_answer=f"import os\ndef square(x):\n    {crash}")
    assert result.points == 9 and "made Python crash" in result.marks["square"].reason


@pytest.mark.parametrize("typed", ["30.8%", "30.8％", 0.308, "0.31", "4/13", 0.3077, 4 / 13])
def test_expect_reads_a_number_as_check_does(typed):
    expect(typed, 4 / 13)
    expect({"a": [typed]}, {"a": [4 / 13]})


@pytest.mark.parametrize(
    ("got", "expected", "within"),
    [
        (0.3, 4 / 13, 0),
        (30.8, 4 / 13, 0),
        ("4 in 13", 4 / 13, 0),
        (4 / 13 * 1.002, 4 / 13, 0),
        (1, 0.998, 0),
        (330, 332, 0),
        (0.308, 4 / 13, 1e-5),
        (float("nan"), 0.5, 0),
        (0.5, float("inf"), 0),
    ],
)
def test_expect_refuses_what_is_not_a_rounding(got, expected, within):
    with pytest.raises(AssertionError):
        expect(got, expected, within=within)


def test_a_named_mistake_is_not_taken_for_a_rounding():
    for typed, mistake in [(0.31, 0.31), ("31%", 0.31), (0.444, 4 / 9)]:
        with pytest.raises(MistakeError, match="Named"):
            expect(typed, 4 / 13, {"Named.": mistake})


def test_the_version_changes_with_the_models_code_but_not_with_its_essay(tmp_path):
    versions = [course_with(tmp_path).assignment.version]
    path = tmp_path / "source" / "sums" / "sums.ipynb"
    notebook = nbformat.read(path, as_version=4)
    for name, old, new in [("essay", "model", "best"), ("double_answer", "2 * x", "x + x")]:
        cell(notebook, name).source = cell(notebook, name).source.replace(old, new)
        nbformat.write(notebook, path)
        versions.append(Grader("sums", tmp_path).assignment.version)
    assert versions[0] == versions[1] != versions[2]
