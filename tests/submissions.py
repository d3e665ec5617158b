"""Making submissions, and a tiny course that grades in a moment."""

import csv
import os
import re
import shutil
import sys
from copy import deepcopy

import nbformat
import pytest
from nbformat import v4
from notebook_files import ROOT

from course_tools.assignments import Limits, grade
from course_tools.assignments.assignment import grade_id, load_assignment

BUNDLED = ROOT / "notebooks" / "assignments"
HAS_SANDBOX = bool(shutil.which("bwrap"))
needs_sandbox = pytest.mark.skipif(not HAS_SANDBOX, reason="bubblewrap is not installed")

DOUBLE, SQUARE = "def double(x):\n    return 2 * x", "def square(x):\n    return x * x"
SECRET = "987654"
needs_a_plain_path = pytest.mark.skipif(
    os.name == "nt" and not sys.prefix.isascii(),
    reason="nbgrader writes its own path to a file in the system's encoding",
)


def marked(cell, name, points=None, solution=False):
    flags = {"grade": points is not None, "solution": solution, "locked": not solution}
    cell.metadata["nbgrader"] = {"grade_id": name, "schema_version": 3, "task": False, **flags}
    if points is not None:
        cell.metadata["nbgrader"]["points"] = points
    return cell


def tiny_course(folder, square_points=3):
    def answer(code):
        head, body = code.split("\n")
        return v4.new_code_cell(f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION")

    def test(visible, hidden):
        return v4.new_code_cell(
            f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        )

    hidden_double = f"assert double({SECRET}) == 2 * {SECRET}, 'it failed on {SECRET}'"
    cells = [
        v4.new_markdown_cell("# Sums"),
        marked(
            v4.new_code_cell(
                "three = int(open('data/three.txt').read())", metadata={"tags": ["fixture"]}
            ),
            "given",
        ),
        marked(answer(DOUBLE), "double_answer", solution=True),
        marked(test("assert double(three) == 6", hidden_double), "double", 2),
        marked(answer(SQUARE), "square_answer", solution=True),
        marked(
            test("assert square(three) == 9", "assert square(-5) == 25"), "square", square_points
        ),
        marked(v4.new_markdown_cell("The model essay."), "essay", 5, solution=True),
    ]
    source = folder / "source" / "sums"
    (source / "data").mkdir(parents=True, exist_ok=True)
    (source / "data" / "three.txt").write_text("3")
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), source / "sums.ipynb")
    return folder


def cell(notebook, name):
    return next(each for each in notebook.cells if grade_id(each) == name)


def filled(release, **answers):
    notebook = deepcopy(release)
    for name, source in answers.items():
        cell(notebook, name).source = source
    return notebook


def model_answers(paper):
    """Each answer cell's source, as a student would have typed it."""
    return {
        grade_id(each): re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", each.source)
        for each in paper.model.cells
        if each.metadata.get("nbgrader", {}).get("solution")
    }


def as_bytes(notebook):
    return v4.writes_json(notebook).encode()


class Class:
    """A folder of submissions to the tiny course, and the grades that come of it."""

    def __init__(self, folder, square_points=3):
        self.course, self.inbox = tiny_course(folder / "course", square_points), folder / "交 in"
        self.out, self.sheet = folder / "成绩 out", folder / "成绩 out" / "grades.csv"
        self.release = load_assignment("sums", self.course).papers[0].release

    def work(self, double=DOUBLE, square=SQUARE, essay="My essay."):
        return filled(self.release, double_answer=double, square_answer=square, essay=essay)

    def hand_in(self, name, content):
        (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (self.inbox / name).write_bytes(
            content if isinstance(content, bytes) else as_bytes(content)
        )

    def grade(self, submissions=None, seconds=2, sandboxed=HAS_SANDBOX, **options):
        where = submissions or self.inbox, self.out, self.course
        grades = grade("sums", *where, limits=Limits(seconds, 400), sandboxed=sandboxed, **options)
        return {each.student.name: each for each in grades}

    def rows(self):
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, rows, encoding="utf-8-sig", **dialect):
        with self.sheet.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)

    def pages(self):
        return "\n".join(p.read_text(encoding="utf-8") for p in (self.out / "feedback").iterdir())
