"""grades.csv: the tests' marks, and whatever the lecturer has typed over or beside them."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_tools.assignments.assignment import Assignment
from course_tools.assignments.best_attempt import Work
from course_tools.assignments.results import Result
from course_tools.classroom.ledger import Ledger, Row
from course_tools.classroom.spreadsheet import as_cell, read_sheet, to_csv
from course_tools.classroom.students import Student
from course_tools.classroom.typed_marks import CONFIRM, number, same_text
from course_tools.course_files import digest_of
from course_utils.language import ENGLISH

NAME = "grades.csv"
OWN_COLUMNS = ["student", "id", "adjustment", "total", "unmarked", "comment", "notes", "revision"]


@dataclass
class Grade:
    student: Student
    result: Result
    points: dict[str, float | None]
    by_hand: set[str]
    adjustment: float
    comment: str
    notes: list[str]  # For the lecturer: the result's, and more.
    to_mark_again: set[str] = field(default_factory=set)  # The answer is newer than its mark.
    language: str = ENGLISH  # Of the student's feedback.

    @property
    def total(self) -> float:
        return max(0, sum(points or 0 for points in self.points.values()) + self.adjustment)

    @property
    def unmarked(self) -> int:
        return sum(points is None for points in self.points.values())


def unread_copies(sheet: Path, ledger: Ledger) -> Iterator[Path]:
    """The sheet, and each new copy saved beside it, such as grades.xlsx. The oldest comes first."""
    found = [path for path in sheet.parent.glob(f"{sheet.stem}*.*") if path.is_file()]
    for path in sorted(found, key=lambda path: path.stat().st_mtime_ns):
        if path.suffix.lower() in (".ods", ".xls", ".numbers", ".et", ".txt"):
            raise ValueError(
                f"{path} cannot be read. Save it as CSV or xlsx, or move it elsewhere."
            )
        if path == sheet:
            yield path
        elif path.suffix.lower() in (".csv", ".xlsx"):
            digest = digest_of(path.read_bytes())
            if digest not in ledger.copies_read:
                ledger.copies_read.append(digest)
                yield path


class Gradebook:
    def __init__(self, out: Path, assignment: Assignment, ledger: Ledger) -> None:
        """Take into the ledger what was typed since the last run, or raise if any of it is unclear."""
        self.assignment, self.ledger = assignment, ledger
        self.most = {question.name: question.points for question in assignment.questions}
        if clash := self.most.keys() & OWN_COLUMNS:
            raise ValueError(f"A question may not be called {clash.pop()!r}. Give it another id.")
        self.typed_before = [dict(row.entries.typed) for row in ledger.rows]
        self.messages: list[str] = []
        for path in unread_copies(out / NAME, ledger):
            try:
                lines = read_sheet(path, [*OWN_COLUMNS, *self.most], ["student", "id"])
                self._take_in(lines, path.name)
            except ValueError as fault:
                way_out = (
                    "" if path.name == NAME else f" If it is no copy of {NAME}, move it elsewhere."
                )
                raise ValueError(f"{path} was left as it is. {fault}{way_out}") from None

    def grade(self, row: Row, work: Work) -> Grade:
        entries, result = row.entries, work.result
        notes = [*result.notes, *entries.disputes.values()]
        points = {name: m.points if (m := result.marks.get(name)) else None for name in self.most}
        by_hand, again = self.most.keys() & entries.typed, set()
        for question in self.assignment.questions:
            if (name := question.name) not in by_hand:
                continue
            if not question.is_written and points[name] is not None:
                notes.append(f"{name} is marked by hand. Its tests gave {points[name]:g}.")
            elif entries.marked.get(name, "") != _digests(result).get(name, ""):
                again.add(name)
                notes.append(
                    f"The answer to {name} has changed since the sheet in which it was marked. "
                    f"Type a new mark, or type {CONFIRM} over the mark to keep it."
                )
            points[name] = number(entries.typed[name])
        if work.is_outdated:
            notes.append("These marks come from an earlier version of the assignment's tests.")
        adjustment = number(entries.typed.get("adjustment", "0"))
        comment = entries.typed.get("comment", "")
        language = work.language or self.ledger.language or self.assignment.language
        return Grade(
            row.student, result, points, by_hand, adjustment, comment, notes, again, language
        )

    def sheet(self, grades: dict[int, Grade], works: dict[int, Work]) -> bytes:
        """The new sheet. Each row that has changed gets a revision, and each changed mark a message."""
        lines = []
        for key, grade in grades.items():
            row, cells = self.ledger.rows[key], _cells(grade)
            self._explain(key, cells, works[key].counted)
            row.counted = works[key].counted
            lines.append(row.entries.show(cells, _digests(grade.result)))
        header = [*OWN_COLUMNS[:2], *self.most, *OWN_COLUMNS[2:]]
        header += dict.fromkeys(name for line in lines for name in line if name not in header)
        return to_csv(header, lines, set(header) - {"student", "id", "comment", "notes"})

    def _explain(self, key: int, cells: dict[str, str], counted: list[str]) -> None:
        row = self.ledger.rows[key]
        if not row.entries.shown:
            return
        before, reasons = row.entries.shown[-1], []
        for name in [*self.most, "adjustment"]:
            if same_text(cells[name], before.get(name, "")):
                continue
            if row.entries.typed.get(name) != self.typed_before[key].get(name):
                reasons.append(f"{name} was edited in the sheet")
            elif counted != row.counted:
                reasons.append(f"{' and '.join(counted) or 'no notebook'} now counts")
            else:
                reasons.append("the work was graded again")
        if reasons:
            why = "; ".join(dict.fromkeys(reasons))
            self.messages.append(
                f"{row.student}: {before['total']} is now {cells['total']}: {why}."
            )

    def _take_in(self, lines: dict[int, dict[str, str]], sheet_name: str) -> None:
        rows: dict[int, dict[str, str]] = {}
        edits = []
        for line, cells in lines.items():
            try:
                if (key := self.ledger.of_line(cells)) in rows:
                    raise ValueError(
                        f"is a second row for {self.ledger.rows[key].student}. Keep one."
                    )
                rows[key], entries = cells, self.ledger.rows[key].entries
                place = [str(key), str(entries.revision_of(cells))]
                edits += [[*place, *edit] for edit in entries.edits_in(cells, self.most).items()]
            except ValueError as fault:
                raise ValueError(f"Line {line} {fault}") from None
        self._take_back(edits, rows)
        self.ledger.last_edits = edits
        for key_text, revision, column, text in edits:
            self._take(self.ledger.rows[int(key_text)], column, text, int(revision), sheet_name)
        for key, cells in rows.items():
            self._mention_old_cells(self.ledger.rows[key], cells)

    def _take_back(self, edits: list[list[str]], rows: dict[int, dict[str, str]]) -> None:
        """A sheet that is the last one again, but for one cell put back, was left open and edited."""
        missing = [edit for edit in self.ledger.last_edits if edit not in edits]
        if len(missing) == 1 and len(edits) == len(self.ledger.last_edits) - 1:
            key, revision, column, text = missing[0]
            entries, cells = self.ledger.rows[int(key)].entries, rows.get(int(key), {})
            if column in cells and entries.revision_of(cells) == int(revision) > 0:
                entries.take_back(column, text, int(revision))

    def _take(self, row: Row, column: str, text: str, revision: int, sheet_name: str) -> None:
        if column in self.most and text == CONFIRM:
            row.entries.confirm(column, revision)
            return
        if not row.entries.is_new(column, text, revision):
            return
        if dispute := row.entries.take(column, text, revision):
            self.messages.append(f"{row.student}: {dispute} The later copy is {sheet_name}.")
        if column == "total":
            row.is_removed = True
            self.messages.append(
                f"{row.student} was removed, and stays so even if a batch holds the same files. "
                "A new notebook, or --regrade, brings the row back with its marks."
            )

    def _mention_old_cells(self, row: Row, cells: dict[str, str]) -> None:
        for column in [*self.most, "adjustment"]:
            cell, now = cells.get(column), row.entries.typed.get(column)
            if cell and now and cell.lower() != CONFIRM and not same_text(cell, now):
                self.messages.append(
                    f"{row.student}: an old copy of the sheet has {cell} under {column}. The later "
                    f"{now} is kept. To change it, open {NAME} again and type there."
                )


def _digests(result: Result) -> dict[str, str]:
    answers = {name: mark.plain_answer for name, mark in result.marks.items() if mark.answer}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in answers.items()}


def _cells(grade: Grade) -> dict[str, str]:
    return {
        "student": grade.student.name,
        "id": grade.student.id,
        **{name: _text(points) for name, points in grade.points.items()},
        "adjustment": _text(grade.adjustment or None),
        "total": _text(grade.total),
        "unmarked": str(grade.unmarked),
        "notes": as_cell(" ".join(" ".join(grade.notes).split())),
    }


def _text(points: float | None) -> str:
    return "" if points is None else f"{round(points, 3):g}"
