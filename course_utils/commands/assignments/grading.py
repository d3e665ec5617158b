"""Grading a batch of submissions."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from nbgrader.utils import is_solution
from tqdm import tqdm

from course_utils.commands.assignments.cells import Cell, read_cells
from course_utils.commands.assignments.gradebook import Grade, Gradebook
from course_utils.commands.assignments.limits import Limits
from course_utils.commands.assignments.records import Records
from course_utils.commands.assignments.reports import feedback_page, hardest_first, write_pages
from course_utils.commands.assignments.results import Result, grade_notebook, grade_student
from course_utils.commands.assignments.running import Runner
from course_utils.commands.assignments.sandbox import Bubblewrap, NoSandbox
from course_utils.commands.assignments.source import Assignment, Paper, grade_id, load_assignment
from course_utils.commands.assignments.students import Student, by_student
from course_utils.commands.assignments.uploads import Upload, list_uploads
from course_utils.commands.writing import write_files


def grade(
    name: str, submissions: Path, out: Path, course: Path, *, limits: Limits, sandboxed: bool = True
) -> list[Grade]:
    """Grade what has not been graded yet, and write the grades, the feedback and the summary."""
    assignment = load_assignment(name, course)
    if out.is_relative_to(submissions):
        raise ValueError(
            "The grades would land among the submissions. Choose a folder outside them."
        )
    own_names = {name, *(Path(paper.name).stem for paper in assignment.papers)}
    batch = by_student(list_uploads(submissions), own_names)
    if not batch:
        raise ValueError(f"There are no submissions in {submissions}.")
    records = Records(out, name)
    Gradebook(out / "grades.csv", assignment, records)  # A slip in it should show before the wait.
    sandbox = Bubblewrap(private=[course, submissions, out]) if sandboxed else NoSandbox()
    with running(assignment, sandbox, limits) as runner:
        _require_full_marks_for_the_model(assignment, runner)
        _grade_batch(batch, assignment, runner, records)

    # Read again, since marks may have been typed in the meantime.
    gradebook = Gradebook(out / "grades.csv", assignment, records)
    results = records.results()
    for student in (gradebook.removed - batch.keys()) & results.keys():
        del results[student]
        records.forget(student)
        (out / feedback_page(student)).unlink(missing_ok=True)
    grades = gradebook.write(results)
    write_pages(out, assignment, grades)
    print(_describe(assignment, grades, out))
    return grades


@contextmanager
def running(
    assignment: Assignment, sandbox: Bubblewrap | NoSandbox, limits: Limits
) -> Iterator[Runner]:
    with TemporaryDirectory() as folder:
        write_files(assignment.files, Path(folder))
        yield Runner(sandbox, Path(folder), limits)


def _require_full_marks_for_the_model(assignment: Assignment, runner: Runner) -> None:
    """If it fails, the fault is in the tests or the machine, and the whole class would pay."""
    for paper in assignment.papers:
        result = grade_notebook(_model_submission(paper), paper, runner)
        faults = [
            f"  {question.name}: {mark.reason} {mark.detail}"
            for question in paper.questions.values()
            if not question.is_written
            and (mark := result.marks[question.name]).points != question.points
        ]
        if faults:
            faults += [f"  {note}" for note in result.notes]
            raise ValueError(
                f"Nothing was graded, because the model answer in {paper.name} loses marks here:\n"
                + "\n".join(faults)
                + "\nMend the source, or install what it needs. --seconds and --megabytes raise the limits."
            )


def _model_submission(paper: Paper) -> list[Cell]:
    """The students' copy, with the model answers filled in."""
    answers = {grade_id(cell): cell.source for cell in paper.model.cells if is_solution(cell)}
    blank = read_cells(nbformat.writes(paper.release).encode())
    return [replace(cell, source=answers.get(cell.grade_id, cell.source)) for cell in blank]


def _grade_batch(
    batch: dict[Student, list[Upload]], assignment: Assignment, runner: Runner, records: Records
) -> None:
    earlier = records.results()
    room = psutil.virtual_memory().available // (runner.limits.megabytes * 10**6)
    pool = ThreadPoolExecutor(max(1, min(psutil.cpu_count() or 1, room, 8)))
    try:
        jobs = {
            pool.submit(grade_student, uploads, assignment, runner, earlier.get(student)): student
            for student, uploads in batch.items()
        }
        for job in tqdm(as_completed(jobs), "Grading", len(jobs), unit="student"):
            if fault := job.exception():
                # It has no marks and no fingerprint, so it shows as unmarked, and is tried again.
                note = f"Grading failed, and will be tried again on the next run: {fault}"
                records.save_result(jobs[job], Result(notes=[note]))
            else:
                records.save_result(jobs[job], job.result())
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)


def _describe(assignment: Assignment, grades: list[Grade], out: Path) -> str:
    hardest = [f"{d.question.name} ({d.share:.0%})" for d in hardest_first(assignment, grades)[:3]]
    return f"""\
Students graded: {len(grades)}. With notes to read: {sum(bool(grade.notes) for grade in grades)}.
Hardest questions: {", ".join(hardest) or "none marked yet"}.
Answers still to mark by hand: {sum(grade.unmarked for grade in grades)}.
In {out}
  summary.html  the hardest questions, the commonest mistakes, and the notes
  written.html  the written answers, with their rubric
  grades.csv    type marks and comments here, save, and run this command again
  feedback/     a page for each student"""
