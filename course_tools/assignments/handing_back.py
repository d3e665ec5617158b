"""The files that take the marks and the feedback into Moodle or Canvas."""

import io
import re
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import v4

from course_tools.classroom.roster import Column, Person, Roster, number_in
from course_tools.classroom.spreadsheet import csv_bytes, escaped, normalised
from course_tools.course_files import write_whole
from course_utils.language import ENGLISH, _, speaking

SHEET, FEEDBACK = "marks.csv", "feedback.zip"


class Handback(NamedTuple):
    person: Person
    total: float | None  # None leaves whatever the system has for this student.
    feedback: bytes  # The student's page.
    files: list[str]  # The paths, with "/", of what they handed in, newest last.
    language: str = ENGLISH


def write_upload(
    out: Path, roster: Roster, assignment: str, points: float, handbacks: list[Handback]
) -> list[str]:
    """Write the files for the roster's system in out/upload, and return what to tell the lecturer."""
    clear_upload(out)
    if roster.system == "plain":
        return []
    totals = {each.person.id: each.total for each in handbacks if each.total is not None}
    ready = [each for each in handbacks if each.total is not None]
    if not ready:
        return ["There is nothing to upload yet, because no student has a complete mark."]
    notes: list[str] = []
    if roster.system == "moodle":
        sheet = _moodle_sheet(roster, totals, points, notes)
        pages = {_moodle_name(each.person): each.feedback for each in ready}
    else:
        sheet = _canvas_sheet(roster, totals, points, assignment, notes)
        pages = _canvas_pages(ready, notes)
    if waiting := [person for person in roster.people if person.id not in totals]:
        more = f"; and {len(waiting) - 10} more" if len(waiting) > 10 else ""
        notes.append(
            f"Students with no complete mark, for whom the upload changes nothing: {len(waiting)}. "
            f"They are {_listed(waiting[:10])}{more}."
        )
    files = {SHEET: sheet and csv_bytes(sheet), FEEDBACK: pages and _zipped(pages)}
    written = []
    for name, content in files.items():
        if content:
            (out / "upload").mkdir(parents=True, exist_ok=True)
            write_whole(out / "upload" / name, content)
            written.append(f"Upload to {roster.system.title()}: {out / 'upload' / name}")
    return written + notes


def clear_upload(out: Path) -> None:
    """An earlier run's files would hand back marks that have since changed."""
    for name in (SHEET, FEEDBACK):
        (out / "upload" / name).unlink(missing_ok=True)


def _moodle_sheet(
    roster: Roster, totals: dict[str, float], points: float, notes: list[str]
) -> list[list[str]]:
    """Without the column of comments, since Moodle would write it over the comments that it has."""
    if not roster.assignments:
        notes.append(
            "No sheet of marks was written, because the assignment in Moodle has no maximum grade. "
            "Set its grade type to Point, and download the worksheet again."
        )
        return []
    (grade,) = roster.assignments
    marks = _scaled(totals, points, grade, notes)
    if over := [person for person in roster.people if marks.get(person.id, 0) > grade.out_of]:
        notes.append(
            f"Moodle skips a mark above its maximum, so these get {grade.out_of:g}: {_listed(over)}."
        )
        marks |= {person.id: grade.out_of for person in over}
    _note_replaced(roster, grade, marks, notes)
    notes.append(
        "Upload the marks before the feedback. If Moodle skips a mark as modified more recently, "
        "download the worksheet again, run this command with it, and allow Moodle to update such records."
    )
    lines = [[column.heading for column in [*roster.required, grade]]]
    for n, person in enumerate(roster.people):
        cells = [_copied(column.cells[n]) for column in roster.required]
        # Moodle skips an empty grade.
        lines.append([*cells, _text(marks[person.id]) if person.id in marks else ""])
    return lines


def _moodle_name(person: Person) -> str:
    """Moodle takes the participant's number from after the first underscore."""
    name = re.sub(r"[\W_]+", " ", person.name).strip()[:40] or "Participant"
    return f"{name}_{person.id}_assignsubmission_file_feedback.html"


def _canvas_sheet(
    roster: Roster, totals: dict[str, float], points: float, assignment: str, notes: list[str]
) -> list[list[str]]:
    """One assignment and only the students with marks, since Canvas erases a mark for an empty cell."""
    named = [
        column
        for column in roster.assignments
        if normalised(column.heading.rpartition("(")[0]) == normalised(assignment)
    ]
    if len(named) > 1:
        notes.append(
            f"No sheet of marks was written, because the roster has both {named[0].heading!r} and "
            f"{named[1].heading!r}. Remove the wrong column from the roster, and run this command again."
        )
        return []
    column = named[0] if named else Column(assignment, [""] * len(roster.people), points)
    if not named:
        notes.append(
            f"The roster has no assignment called {assignment!r}, so Canvas will offer to make one. "
            "To fill an assignment that Canvas already has, change its heading in the roster to "
            f"'{assignment} (NUMBER)', keeping its own number, and run this command again."
        )
    marks = _scaled(totals, points, column, notes)
    had = zip(roster.people, column.cells, strict=True)
    if excused := [person for person, cell in had if cell == "EX" and person.id in marks]:
        notes.append(f"These stay excused in Canvas, and get no mark: {_listed(excused)}.")
        marks = {key: mark for key, mark in marks.items() if key not in {p.id for p in excused}}
    _note_replaced(roster, column, marks, notes)
    (sections,) = roster.required
    return [
        ["Student", "ID", "Section", escaped(column.heading)],
        ["Points Possible", "", "", _text(column.out_of) if column.out_of else ""],
        *(
            [escaped(person.name), person.id, escaped(section), _text(marks[person.id])]
            for person, section in zip(roster.people, sections.cells, strict=True)
            if person.id in marks
        ),
    ]


def _canvas_pages(ready: list[Handback], notes: list[str]) -> dict[str, bytes]:
    """Canvas takes feedback only as a reply to a file, and gives the reply that file's name."""
    pages, unplaced = {}, []
    for each in ready:
        download = re.compile(rf"(?:^|_)(?:{each.person.id}|anon_[^_]+)_(\d+)_")
        attachments = [
            (part.lower().endswith(".ipynb"), int(found[1]))
            for path in each.files
            for part in path.split("/")
            if (found := download.search(part)) and part.lower().endswith((".ipynb", ".zip"))
        ]
        if not attachments:
            unplaced.append(each.person)
            continue
        is_notebook, attachment = max(attachments)  # Canvas numbers files as they arrive.
        stem = f"student_{each.person.id}_{attachment}_feedback"
        if is_notebook:
            with speaking(each.language):
                pages[f"{stem}.ipynb"] = _as_notebook(each.feedback)
        else:
            pages[f"{stem}.zip"] = _zipped({"feedback.html": each.feedback})
    if unplaced:
        notes.append(
            "Send these students their feedback yourself, because no notebook or zip of theirs "
            f"came from Canvas: {_listed(unplaced)}."
        )
    return pages


def _as_notebook(page: bytes) -> bytes:
    """A file whose name ends in .ipynb has to open in Jupyter."""
    body = re.sub(r"(?s).*?<body[^>]*>(.*)</body>.*", r"\1", page.decode(), count=1)
    shown = v4.new_output("display_data", {"text/html": body})
    cell = v4.new_code_cell(_("# Feedback"), id="feedback", outputs=[shown])
    return str(v4.writes(v4.new_notebook(cells=[cell]))).encode()


def _scaled(
    totals: dict[str, float], points: float, column: Column, notes: list[str]
) -> dict[str, float]:
    """Each student keeps the same share of the full marks."""
    factor = column.out_of / points if column.out_of and points else 1
    if factor != 1:
        notes.append(
            f"The assignment is out of {points:g} here and out of {column.out_of:g} in the roster, "
            f"so each total is multiplied by {column.out_of:g}/{points:g}."
        )
    return {key: round(total * factor, 2) for key, total in totals.items()}


def _note_replaced(
    roster: Roster, column: Column, marks: dict[str, float], notes: list[str]
) -> None:
    changes = [
        f"{_listed([person])}: {cell} becomes {marks[person.id]:g}"
        for person, cell in zip(roster.people, column.cells, strict=True)
        if person.id in marks and number_in(cell) not in (None, marks[person.id])
    ]
    if changes:
        notes.append("\n  ".join(["The upload replaces these marks in the roster:", *changes]))


def _copied(cell: str) -> str:
    """A dash is Moodle's way to say that there is no date."""
    return cell if cell == "-" or cell[:1].isdecimal() else escaped(cell)


def _text(mark: float) -> str:
    """Both systems read a decimal point in every language."""
    return f"{mark:.2f}"


def _listed(people: list[Person]) -> str:
    return "; ".join(f"{person.name} ({person.id})" for person in people)


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, page in files.items():
            archive.writestr(name, page)
    return content.getvalue()
