"""Grading a batch of submissions."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath

import psutil
from tqdm import tqdm

from course_tools.assignments import files_csv, gradebook
from course_tools.assignments.assignment import Assignment
from course_tools.assignments.assignment_editions import (
    edition_for,
    load_editions,
    nearest_paper,
    stated_language,
)
from course_tools.assignments.best_attempt import to_run, work_of
from course_tools.assignments.cells import read_cells, similarity
from course_tools.assignments.gradebook import Grade, Gradebook
from course_tools.assignments.handing_back import Handback, clear_upload, write_upload
from course_tools.assignments.limits import Limits
from course_tools.assignments.reports import feedback_page, hardest_first, write_pages
from course_tools.assignments.results import (
    Result,
    grade_notebook,
    require_full_marks_for_the_model,
    running,
)
from course_tools.assignments.runner import Runner
from course_tools.assignments.sandbox import Bubblewrap, NoSandbox
from course_tools.assignments.storage import Storage
from course_tools.classroom.intake import admit, enrol, row_called, with_claims
from course_tools.classroom.ledger import Ledger
from course_tools.classroom.roster import Roster, read_roster
from course_tools.classroom.roster_matching import Matcher
from course_tools.classroom.students import File, PathReader, Student
from course_tools.classroom.submitted_files import (
    FileError,
    SubmittedFile,
    list_submitted,
    unzipped,
)
from course_tools.course_files import digest_of, write_whole
from course_utils.formatting import listing
from course_utils.language import ENGLISH, speaking


@speaking(ENGLISH)
def grade(
    name: str,
    submissions: Path,
    out: Path,
    course: Path,
    *,
    limits: Limits,
    course_sets_time: bool = False,
    sandboxed: bool = True,
    roster: Path | None = None,
    regrade: Sequence[str] = (),
    language: str | None = None,
) -> list[Grade]:
    """Grade what has not been graded yet, and write the grades, the feedback and the summary.

    `language` is for the feedback of students whose notebooks state none.
    """
    editions = load_editions(name, course)
    assignment = next(iter(editions.values()))
    if course_sets_time and assignment.seconds:
        limits = limits._replace(seconds=assignment.seconds)
    if out.is_relative_to(submissions):
        raise ValueError(
            "The grades would land among the submissions. Choose a folder outside them."
        )
    submitted = [
        each for each in list_submitted(submissions) if submissions.joinpath(*each.parts) != roster
    ]
    if not submitted:
        raise ValueError(f"There are no submissions in {submissions}.")
    storage, people = Storage(out, name), read_roster(roster) if roster else None
    names = PathReader({name, *(Path(paper.name).stem for paper in assignment.papers)})
    private = [*(edition.course for edition in editions.values()), submissions, out]
    sandbox = Bubblewrap(private) if sandboxed else NoSandbox()
    with ExitStack() as folders:

        @cache
        def runner_of(language: str) -> Runner:
            """A translation is checked only when a notebook needs it."""
            editions[language].require_questions_of(assignment)
            runner = folders.enter_context(running(editions[language], sandbox, limits))
            require_full_marks_for_the_model(editions[language], runner)
            return runner

        runner_of(assignment.language)
        with storage.opened(names) as ledger:
            # A slip in the sheet should show before the wait.
            Gradebook(out, assignment, deepcopy(ledger))
            ledger.language = language or ledger.language
            if roster:
                ledger.roster = storage.keep(roster.read_bytes(), roster.suffix).name
            elif ledger.roster:
                people = read_roster(storage.folder / "files" / ledger.roster)
            if people:
                enrol(ledger, people)
            files_csv.apply_owner_edits(out, ledger, people)
            batch = _read_batch(unzipped(submitted), [*editions.values()], names, storage)
            admit(batch, ledger, Matcher(people) if people else None)
            again = [_row_to_regrade(text, ledger, people) for text in regrade]
            storage.save(ledger)
            files_csv.write_files_csv(out, ledger)
            clear_upload(out)
            faults = _run_notebooks(ledger, again, editions, runner_of, storage)
            for row in again:
                print(f"{ledger.rows[row].student} was graded again.")
            return _report(out, editions, ledger, storage, people, faults)


def _read_batch(
    submitted: Iterable[SubmittedFile],
    editions: list[Assignment],
    names: PathReader,
    storage: Storage,
) -> list[File]:
    """Each file with its claim. Notebooks of the assignment are stored, whatever they are called."""
    given = {PurePosixPath(name).name for edition in editions for name in edition.files}
    batch = []
    for each in submitted:
        content, file = b"", File("/".join(each.parts), "", "", "")
        try:
            cells = read_cells(content := each.read())
        except FileError as error:
            if each.name not in {*given, "timestamp.txt"}:
                file.fault, file.fault_detail = error.code, error.detail
        else:
            file.language = stated_language(content, cells)
            if similarity(cells, paper := nearest_paper(cells, *editions)):
                file.paper = paper.name
                storage.keep(content)
            else:
                file.fault = "other-notebook"
        file.digest = digest_of(content)
        batch.append(file)
    return with_claims(batch, names)


def _row_to_regrade(text: str, ledger: Ledger, roster: Roster | None) -> int:
    if (row := row_called(text, ledger, roster)) is None:
        raise ValueError(
            f"Cannot regrade {text!r}: that is nobody's name or id here. {ledger.nearest(text)}"
        )
    ledger.rows[row].is_removed = False
    return row


def _run_notebooks(
    ledger: Ledger,
    again: list[int],
    editions: dict[str, Assignment],
    runner_of: Callable[[str], Runner],
    storage: Storage,
) -> dict[str, str]:
    """Store a result for each notebook that lacks a current one. Return the faults, by digest."""
    runner = runner_of(next(iter(editions)))
    grader = (metadata.version("bayes-workbook"), runner.limits, type(runner.sandbox).__name__)
    # Each edition has its own, so a change to one edition regrades nobody who took another.
    fingerprints = {k: digest_of(repr((e.version, grader)).encode()) for k, e in editions.items()}
    due = {}
    for key, row in enumerate(ledger.rows):
        for file in to_run([] if row.is_removed else ledger.files_of(key)):
            language = edition_for(storage.notebook(file.digest).read_bytes(), editions)
            stored = storage.result(file.digest) or Result()
            if key in again or stored.fingerprint != fingerprints[language]:
                due[file.digest] = language
    runners = {language: runner_of(language) for language in due.values()}

    def run(digest: str) -> Result:
        cells, language = read_cells(storage.notebook(digest).read_bytes()), due[digest]
        edition = editions[language]
        result = grade_notebook(cells, nearest_paper(cells, edition), runners[language])
        return replace(result, fingerprint=fingerprints[language], version=edition.version)

    room = psutil.virtual_memory().available // (runner.limits.megabytes * 10**6)
    pool, faults = ThreadPoolExecutor(max(1, min(psutil.cpu_count() or 1, room, 8))), {}
    try:
        jobs = {pool.submit(run, digest): digest for digest in due}
        for job in tqdm(
            as_completed(jobs), "Grading", len(jobs), unit="notebook", disable=not jobs
        ):
            if fault := job.exception():
                faults[jobs[job]] = (
                    f"Grading failed, and will be tried again on the next run: {fault}"
                )
            else:
                storage.save_result(jobs[job], job.result())
    finally:
        for each in runners.values():
            each.cancelled.set()
        pool.shutdown(cancel_futures=True)
    return faults


def _report(
    out: Path,
    editions: dict[str, Assignment],
    ledger: Ledger,
    storage: Storage,
    roster: Roster | None,
    faults: dict[str, str],
) -> list[Grade]:
    assignment = next(iter(editions.values()))
    # The sheet is read again, since marks may have been typed meanwhile.
    book = Gradebook(out, assignment, ledger)
    people = {Student(person.name, person.id): person for person in roster.people} if roster else {}
    shown = [
        key
        for key, row in enumerate(ledger.rows)
        if not row.is_removed
        and (ledger.files_of(key) or row.entries.typed or row.student in people)
    ]
    shown.sort(key=lambda key: (ledger.rows[key].student.name.casefold(), ledger.rows[key].student))
    result_of, current = cache(storage.result), {edition.version for edition in editions.values()}
    works = {key: work_of(ledger.files_of(key), assignment, result_of, current) for key in shown}
    grades = {key: book.grade(ledger.rows[key], works[key]) for key in shown}
    handbacks = {}
    for key, grade in grades.items():
        pending = _pending_notes(key, ledger, faults)
        grade.notes[:0] = pending
        if roster and grade.student not in people:
            grade.notes.insert(
                0, f"Not on the roster. Give the files to a student in {files_csv.NAME}."
            )
        elif roster:
            is_open = grade.unmarked or grade.to_mark_again or pending
            is_final = (works[key].counted or grade.by_hand) and not is_open
            handbacks[key] = grade.total if is_final else None
    sheet = book.sheet(grades, works)
    storage.save(ledger)  # First, so that no sheet ever has a revision that the ledger lacks.
    write_whole(out / gradebook.NAME, sheet)

    for gone in {name for row in ledger.rows for name in row.names} - {
        g.student for g in grades.values()
    }:
        (out / feedback_page(gone)).unlink(missing_ok=True)
    write_pages(out, assignment, list(grades.values()), editions)
    lines = [*book.messages, _describe(assignment, list(grades.values()), ledger, out)]
    if roster:
        if strangers := [str(grades[key].student) for key in grades.keys() - handbacks.keys()]:
            lines.append(f"These rows are not on the roster: {listing(sorted(strangers), 10)}.")
        returned = [
            Handback(
                people[grades[key].student],
                total,
                (out / feedback_page(grades[key].student)).read_bytes(),
                [file.path for file in ledger.files_of(key)],
                grades[key].language,
            )
            for key, total in handbacks.items()
        ]
        lines += write_upload(out, roster, assignment.name, assignment.points, returned)
    print("\n".join(lines))
    return list(grades.values())


def _pending_notes(row: int, ledger: Ledger, faults: dict[str, str]) -> list[str]:
    """Why this student's marks may yet change."""
    waiting = [file.path for file in ledger.files if file.paper and row in file.candidates]
    return [
        *(faults[file.digest] for file in ledger.files_of(row) if file.digest in faults),
        *(
            f"{path} may be this student's. Say whose it is in {files_csv.NAME}."
            for path in waiting
        ),
    ]


def _describe(assignment: Assignment, grades: list[Grade], ledger: Ledger, out: Path) -> str:
    hardest = [f"{d.question.name} ({d.share:.0%})" for d in hardest_first(assignment, grades)[:3]]
    text = f"""\
Students: {len(grades)}. With notes to read: {sum(bool(grade.notes) for grade in grades)}.
Hardest questions, with the share of their points earned: {", ".join(hardest) or "none marked yet"}.
Answers still to mark by hand: {sum(grade.unmarked for grade in grades)}.
In {out}
  summary.html  the hardest questions, the commonest mistakes, and the notes
  written.html  the written answers, with their rubric
  grades.csv    type marks and comments here, save, and run this command again
  files.csv     whose each file is
  feedback/     a page for each student"""
    if again := [str(grade.student) for grade in grades if grade.to_mark_again]:
        text += f"""
These students have a written answer that is newer than its mark: {listing(again, 10)}.
Read it in written.html. Then type a new mark, or type ok over the mark to keep it."""
    if waiting := [file.path for file in ledger.files if file.is_waiting]:
        text += f"""
Files not graded, because it is not clear whose they are: {len(waiting)}. The first is {waiting[0]}.
In files.csv, type each one's student under "give to", or type "ignore". Then run this again."""
        text += "" if ledger.roster else " With --roster, most files are placed for you."
    return text
