"""Grading a batch of submissions."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import psutil
from tqdm import tqdm

from course_utils.commands.assignments.best import grade_student
from course_utils.commands.assignments.gradebook import Grade, Gradebook
from course_utils.commands.assignments.limits import Limits
from course_utils.commands.assignments.records import Records
from course_utils.commands.assignments.reports import feedback_page, hardest_first, write_pages
from course_utils.commands.assignments.results import (
    Result,
    require_full_marks_for_the_model,
    running,
)
from course_utils.commands.assignments.running import Runner
from course_utils.commands.assignments.sandbox import Bubblewrap, NoSandbox
from course_utils.commands.assignments.source import Assignment, load_assignment
from course_utils.commands.assignments.students import Student, by_student
from course_utils.commands.assignments.uploads import Upload, list_uploads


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
        require_full_marks_for_the_model(assignment, runner)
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
