"""Time the grading of 100 submissions in the sandbox, ten of them broken."""

import sys
import tempfile
import time
import zipfile
from contextlib import redirect_stdout
from copy import deepcopy
from pathlib import Path

import nbformat

from course_tools import main as workbook
from course_tools.assignments.assignment import Paper, grade_id, load_assignment
from maintenance.benchmark.measuring import heading, row

COURSE = Path(__file__).resolve().parents[2] / "notebooks" / "assignments"
ASSIGNMENTS = sorted(path.name for path in (COURSE / "source").iterdir())
STUDENTS = 100
FAULTS = [
    *["while True: pass"] * 3,
    "heap = []\nwhile True: heap.append(b'x' * 10**7)",
    "while True: print('x' * 1000)",
    "import os; os._exit(1)",
    *["def broken(:"] * 4,
]


def submission(paper: Paper, number: int) -> str:
    """The model answer, less one question for two students in three, and perhaps with a fault."""
    notebook = deepcopy(paper.release)
    model = {grade_id(cell): cell.source for cell in paper.model.cells}
    answers = [cell for cell in notebook.cells if grade_id(cell).endswith("_answer")]
    for position, cell in enumerate(answers):
        if number % 3 == 0 or position != number % len(answers):
            cell.source = f"# Student {number}\n{model[grade_id(cell)]}"
    if number % 10 == 0:
        answers[2].source += f"\n{FAULTS[number // 10]}"
    return str(nbformat.writes(notebook))


def hundred_submissions() -> None:
    timings = {name: _grade(name) for name in ASSIGNMENTS}
    heading("Assignment", "Seconds for 100 submissions")
    for timing in timings.items():
        row(*timing)


def _grade(name: str) -> float:
    (paper,) = load_assignment(name, COURSE).papers
    with tempfile.TemporaryDirectory() as scratch:
        batch = Path(scratch, "submissions.zip")
        with zipfile.ZipFile(batch, "w") as archive:
            for n in range(STUDENTS):
                archive.writestr(f"student_{1000 + n}_{n}_{paper.name}", submission(paper, n))
        began = time.perf_counter()
        with redirect_stdout(sys.stderr):
            workbook(["grade", name, str(batch), str(Path(scratch, "grades"))])
        return time.perf_counter() - began
