"""A course that was written for nbgrader behaves as it does there."""

import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from nbformat import v4
from nbgrader.api import Gradebook
from one_notebook import Grader
from submissions import BUNDLED, DOUBLE, as_bytes, marked, needs_a_plain_path, tiny_course

from course_tools.assignments.assignment import load_assignment


@pytest.mark.parametrize(
    ("setting", "seconds"),
    [
        ("", None),
        ("c.Execute.timeout = 60", 60),
        ("c.ExecutePreprocessor.timeout = 90", 90),
        ("c.Execute.timeout = -1", None),
        ("c.Execute.timeout = None", None),
    ],
)
def test_the_courses_time_limit_is_read(tmp_path, setting, seconds):
    (tiny_course(tmp_path) / "nbgrader_config.py").write_text(f"c = get_config()\n{setting}")
    assert load_assignment("sums", tmp_path).seconds == seconds


def test_a_question_takes_its_title_from_the_heading_above_it(tmp_path):
    titles = [question.title for question in load_assignment("probability", BUNDLED).questions]
    assert titles == [f"Question {number}" for number in range(1, 11)]

    path = tiny_course(tmp_path) / "source" / "sums" / "sums.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(4, v4.new_markdown_cell("## Part (b) [3 marks]\n```\n# A comment\n```"))
    nbformat.write(notebook, path)
    titles = [question.title for question in load_assignment("sums", tmp_path).questions]
    assert titles == ["", "Part (b)", "Part (b)"]


@needs_a_plain_path
@pytest.mark.slow
def test_the_marks_are_those_of_nbgrader_autograde(tmp_path, monkeypatch):
    tests = {
        "semicolon": "double(0.25);",
        "number": "double(1) - 1 if double(2) == 4 else 0.5",
        "state": "import tally\nassert tally.add() == 1",
        "state_in_a_package": "from helpers import tally\nassert tally.add() == 1",
        "all_or_nothing": "assert double(1) == 2\nassert double(2) == 4",
        "deleted_function": "kept = double\ndel double\nassert 'double' not in dir()\ndouble = kept",
        "hidden": "### BEGIN HIDDEN TESTS\nassert double(1) == 2\n### END HIDDEN TESTS",
    }
    folder = tiny_course(tmp_path) / "source" / "sums"
    (folder / "helpers").mkdir()
    for module in ("tally.py", "helpers/tally.py"):
        (folder / module).write_text(
            "seen = []\ndef add():\n    seen.append(1)\n    return len(seen)"
        )
    notebook = nbformat.read(folder / "sums.ipynb", as_version=4)
    notebook.cells[4:4] = [marked(v4.new_code_cell(code), name, 1) for name, code in tests.items()]
    nbformat.write(notebook, folder / "sums.ipynb")
    grader = Grader("sums", tmp_path)
    grader.check_the_model()

    work = grader.work(double_answer=DOUBLE.replace("2 * x", "2 * x + (x == 2)"))
    handed_in = tmp_path / "submitted" / "ann" / "sums"
    handed_in.mkdir(parents=True)
    (handed_in / "sums.ipynb").write_bytes(as_bytes(work))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    for step in ("generate_assignment", "autograde"):
        subprocess.run([sys.executable, "-m", "nbgrader", step, "sums"], cwd=tmp_path, check=True)
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        theirs = {
            g.name: g.auto_score for g in book.find_submission("sums", "ann").notebooks[0].grades
        }
    assert {name: mark.points for name, mark in grader.grade(work).marks.items()} == theirs
    assert [theirs[name] for name in tests] == [1, 0.5, 1, 1, 0, 1, 1]
