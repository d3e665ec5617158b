"""Which of a student's notebooks counts: for each paper, the one that earns most.

Dates do not survive a download, and batches may be given in any order. So the order decides only a tie.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from course_tools.assignments.assignment import Assignment, Paper
from course_tools.assignments.marking import Mark
from course_tools.assignments.results import Result
from course_tools.assignments.wording import Message, remark
from course_tools.classroom.students import File

NO_NOTEBOOK = Mark(0, Message("no-notebook"), has_notebook=False)
MAX_VERSIONS = 5
MAX_NOTES = 25


@dataclass
class Work:
    """What all of one student's files come to."""

    result: Result
    counted: list[str]  # The paths of the notebooks that gave the marks.
    is_outdated: bool = False
    language: str = ""  # Empty if no notebook states one.


def to_run(files: list[File]) -> list[File]:
    """The latest few notebooks for each paper. Earlier ones keep any result that they have."""
    papers = {file.paper for file in files} - {""}
    return [f for paper in papers for f in [f for f in files if f.paper == paper][-MAX_VERSIONS:]]


def work_of(
    files: list[File],
    assignment: Assignment,
    result_of: Callable[[str], Result | None],
    current: Collection[str],
) -> Work:
    """`current` has the version of each edition of the assignment."""
    notes: list[str] = [Message("late")] if any(file.claim.is_late for file in files) else []
    notes += [
        Message(f"file:{f.fault}", name=f.name, detail=f.fault_detail) for f in files if f.fault
    ]
    work = Work(Result({}, notes), [])
    graded = [(file, result) for file in files if (result := result_of(file.digest))]
    not_run = [file for file in files if file.paper and result_of(file.digest) is None]
    for paper in assignment.papers:
        versions = [(file, part) for file, result in graded if (part := _part(result, paper))]
        if versions:
            file, best = _best(versions)
            work.result.marks |= best.marks
            work.counted.append(file.path)
            work.is_outdated |= best.version not in current
            work.language = work.language or file.language
            notes += [_about(paper, note) if file.paper else note for note in best.notes]
            continue
        # A result with no file comes from format 1. It has no marks if its grading had failed.
        fileless = [result for file, result in graded if not file.paper]
        notes += [note for result in fileless for note in result.notes]
        if all(file.paper != paper.name for file in not_run) and all(r.marks for r in fileless):
            work.result.marks |= {q.name: NO_NOTEBOOK for q in paper.questions.values()}
            notes.append(_about(paper, NO_NOTEBOOK.reason))
    notes += [Message("not-run-yet", name=file.name) for file in not_run]
    notes[:] = dict.fromkeys(notes)
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [Message("more-notes", count=len(notes) - MAX_NOTES)]
    work.language = work.language or next((f.language for f in reversed(files) if f.language), "")
    return work


def _about(paper: Paper, note: str) -> str:
    if not paper.prefix:
        return note
    return Message("in-notebook", notebook=Path(paper.name).stem, note=note)


def _part(result: Result, paper: Paper) -> Result | None:
    """The result's marks for this paper, if it has any."""
    names = [question.name for question in paper.questions.values()]
    marks = {name: result.marks[name] for name in names if name in result.marks}
    if not any(mark.has_notebook for mark in marks.values()):
        return None
    return replace(result, marks=marks, notes=list(result.notes))


def _best(versions: list[tuple[File, Result]]) -> tuple[File, Result]:
    def merit(version: tuple[File, Result]) -> tuple[float, int]:
        return version[1].points, sum(len(mark.plain_answer) for mark in version[1].marks.values())

    file, best = max(reversed(versions), key=merit)
    if len(versions) > 1:
        scores = [Message("score", name=f.name, points=result.points) for f, result in versions]
        best.notes.insert(0, Message("several-notebooks", count=len(versions), scores=scores))
        for question, mark in best.marks.items():
            # The finished essay may be in the version whose code earns less.
            others = [result.marks.get(question, mark) for _, result in versions]
            extra = {
                o.plain_answer: o.answer for o in others if o.plain_answer not in mark.plain_answer
            }
            if extra:
                between = f"\n\n{remark('other-notebook')}\n\n"
                text = between.join([mark.answer, *extra.values()]).strip()
                best.marks[question] = replace(mark, points=None, reason="", answer=text)
    elif file.paper and not file.name.lower().endswith(".ipynb"):
        best.notes.insert(0, Message("read-as-notebook", name=file.name))
    return file, best
