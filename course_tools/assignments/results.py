"""Grading one notebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbgrader.utils import is_solution

from course_tools.assignments.assignment import Assignment, Paper, grade_id
from course_tools.assignments.cells import Cell, read_cells
from course_tools.assignments.follow_through import mark_tests
from course_tools.assignments.limits import Limits
from course_tools.assignments.marking import NOT_ATTEMPTED, Mark, cell_notes
from course_tools.assignments.runner import Runner, StepRun
from course_tools.assignments.sandbox import Bubblewrap, NoSandbox
from course_tools.assignments.script import Role, make_script
from course_tools.course_files import write_files


@dataclass
class Result:
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fingerprint: str = ""  # Of what was graded, and how. While it stays the same, so do the marks.
    version: str = ""  # The assignment's.

    @property
    def points(self) -> float:
        return sum(mark.points or 0 for mark in self.marks.values())


def grade_notebook(cells: list[Cell], paper: Paper, runner: Runner) -> Result:
    script = make_script(cells, paper)
    with runner.session(paper.names_asked_for) as session:
        runs = session.run_twice(script.steps)
        _require_working_setup(runs, paper)
        tested, allowances = mark_tests(runs, paper, session)
    marks = {}
    for name, question in paper.questions.items():
        if name in tested:
            marks[question.name] = tested[name]
        elif script.written.get(name) == "":
            marks[question.name] = Mark(0, NOT_ATTEMPTED)
        else:
            marks[question.name] = Mark(None, answer=script.written.get(name, ""))
    in_cells = dict.fromkeys(note for ran in runs for note in cell_notes(ran))
    return Result(marks, [*script.notes, *allowances, *in_cells])


def _require_working_setup(runs: list[StepRun], paper: Paper) -> None:
    """The assignment's own first cells run before any of the student's, who is not to blame for them."""
    in_order = [grade_id(cell) for cell in paper.key.cells if cell.cell_type == "code"]
    for (step, outcome, _), name in zip(runs, in_order, strict=False):
        if step.role is not Role.GIVEN or step.name != name:
            return
        if outcome.error or outcome.stopped:
            notes = cell_notes(StepRun(step, outcome, outcome))
            fault = notes[0] if notes else f"One stopped with {outcome.error}."
            raise ValueError(f"The assignment's own first cells failed on this machine. {fault}")


@contextmanager
def running(
    assignment: Assignment, sandbox: Bubblewrap | NoSandbox, limits: Limits
) -> Iterator[Runner]:
    with TemporaryDirectory() as folder:
        write_files(assignment.files, Path(folder))
        yield Runner(sandbox, Path(folder), limits)


def require_full_marks_for_the_model(assignment: Assignment, runner: Runner) -> None:
    """If it fails, the fault is in the tests or the machine, and the whole class would pay."""
    for paper in assignment.papers:
        result = grade_notebook(_model_submission(paper), paper, runner)
        faults = [
            f"  {question.name}: {mark.reason} {mark.detail}"
            for question in paper.questions.values()
            if not question.is_written and (mark := result.marks[question.name]).reason
        ]
        if faults:
            faults += [f"  {note}" for note in result.notes]
            raise ValueError(
                f"Nothing was graded, because the model answer in {paper.name} loses marks here:\n"
                + "\n".join(faults)
                + f"\nMend the source in {assignment.course}, or install what it needs. "
                "--seconds and --megabytes raise the limits."
            )


def _model_submission(paper: Paper) -> list[Cell]:
    """The students' copy, with the model answers filled in."""
    answers = {grade_id(cell): cell.source for cell in paper.model.cells if is_solution(cell)}
    blank = read_cells(nbformat.writes(paper.release).encode())
    return [replace(cell, source=answers.get(cell.grade_id, cell.source)) for cell in blank]
