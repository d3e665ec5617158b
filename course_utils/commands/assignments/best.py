"""Grading all that one student handed in."""

import hashlib
from dataclasses import replace
from importlib import metadata
from pathlib import PurePosixPath
from typing import NamedTuple

from course_utils.commands.assignments.cells import Cell, likeness, read_cells
from course_utils.commands.assignments.marking import Mark
from course_utils.commands.assignments.results import Result, grade_notebook
from course_utils.commands.assignments.running import Runner
from course_utils.commands.assignments.source import Assignment, Paper
from course_utils.commands.assignments.students import is_late
from course_utils.commands.assignments.uploads import Upload, opened

NO_NOTEBOOK = "There was no notebook to grade."
MOST_VERSIONS = 5
MOST_NOTES = 25


class Version(NamedTuple):
    name: str
    cells: list[Cell]


def grade_student(
    uploads: list[Upload], assignment: Assignment, runner: Runner, earlier: Result | None
) -> Result:
    versions, notes = _sort_out(uploads, assignment)
    grader = (metadata.version("bayes-workbook"), runner.limits, type(runner.sandbox).__name__)
    fingerprint = hashlib.sha256(
        repr((versions, notes, assignment.version, grader)).encode()
    ).hexdigest()
    if earlier and earlier.fingerprint == fingerprint:
        return earlier
    result = Result({}, notes, fingerprint, assignment.version)
    for paper in assignment.papers:
        best = _grade_best(versions[paper.name], paper, runner)
        result.marks |= best.marks
        result.notes += [paper.prefix + note for note in best.notes]
    if len(result.notes) > MOST_NOTES:
        result.notes[MOST_NOTES:] = [f"And {len(result.notes) - MOST_NOTES} more notes."]
    return result


def _sort_out(
    uploads: list[Upload], assignment: Assignment
) -> tuple[dict[str, list[Version]], list[str]]:
    """The notebooks that answer each paper, whatever they are called, and a note on every other file."""
    versions: dict[str, list[Version]] = {paper.name: [] for paper in assignment.papers}
    notes = ["Canvas marks it as late."] if any(map(is_late, uploads)) else []
    given = {PurePosixPath(name).name for name in assignment.files} | {"timestamp.txt"}
    for upload in (inner for outer in uploads for inner in opened(outer)):
        try:
            cells = read_cells(upload.read())
        except ValueError as fault:
            notes += [] if upload.name in given else [f"The file {upload.name} {fault}."]
            continue
        paper = max(assignment.papers, key=lambda paper: likeness(cells, paper))
        if likeness(cells, paper):
            versions[paper.name].append(Version(upload.name, cells))
        else:
            notes.append(f"The file {upload.name} is a notebook, but not this assignment.")
    return versions, notes


def _grade_best(versions: list[Version], paper: Paper, runner: Runner) -> Result:
    """Of several versions, the one that earns most. Their dates do not survive a download."""
    if not versions:
        nothing = Mark(0, NO_NOTEBOOK)
        return Result({q.name: nothing for q in paper.questions.values()}, [nothing.reason])
    graded = [(v.name, grade_notebook(v.cells, paper, runner)) for v in versions[-MOST_VERSIONS:]]

    def merit(result: Result) -> tuple[float, int]:
        return result.points, sum(len(mark.answer) for mark in result.marks.values())

    name, best = max(graded, key=lambda pair: merit(pair[1]))
    if len(versions) > 1:
        scores = ", ".join(f"{other} earns {result.points:g}" for other, result in graded)
        best.notes.insert(
            0, f"There are {len(versions)} notebooks: {scores}. The marks are {name}'s."
        )
        if len(versions) > MOST_VERSIONS:
            best.notes.insert(
                1, "The rest were not run. If they are other students', give each a folder."
            )
        for question, mark in best.marks.items():
            # The finished essay may be in the version whose code earns less.
            others = [result.marks[question] for _, result in graded if result is not best]
            if extra := dict.fromkeys(o.answer for o in others if o.answer not in mark.answer):
                text = "\n\nIn another of the notebooks:\n\n".join([mark.answer, *extra]).strip()
                best.marks[question] = replace(mark, points=None, reason="", answer=text)
    elif not name.lower().endswith(".ipynb"):
        best.notes.insert(0, f"The file {name} was read as a notebook.")
    return best
