"""grades.csv: the tests' marks, and whatever the lecturer has typed over or beside them."""

import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course_utils.commands.assignments.records import Records, write_whole
from course_utils.commands.assignments.results import Result
from course_utils.commands.assignments.source import Assignment
from course_utils.commands.assignments.spreadsheet import NUMBER, read_csv, to_csv
from course_utils.commands.assignments.students import Student

OWN_COLUMNS = ["student", "id", "adjustment", "total", "unmarked", "comment", "notes"]
_COMPUTED = {"student", "id", "total", "unmarked", "notes"}


@dataclass
class Entries:
    """The history of one row, which tells the lecturer's typing from our own."""

    shown: dict[str, str] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # The written ones, as last shown.
    marked: dict[str, str] = field(default_factory=dict)  # And as they stood when they were marked.
    # A sheet that was left open during a run is saved with an old total.
    totals: list[str] = field(default_factory=list)


@dataclass
class Grade:
    student: Student
    result: Result
    points: dict[str, float | None]
    by_hand: set[str]
    adjustment: float
    comment: str
    notes: list[str]  # For the lecturer: the result's, and more.

    @property
    def total(self) -> float:
        return sum(points or 0 for points in self.points.values()) + self.adjustment

    @property
    def unmarked(self) -> int:
        return sum(points is None for points in self.points.values())


class Gradebook:
    def __init__(self, path: Path, assignment: Assignment, records: Records) -> None:
        """Take in what was typed since the last run. If any of it is unclear, change nothing."""
        self.path, self.assignment, self.records = path, assignment, records
        self.most = {question.name: question.points for question in assignment.questions}
        if clash := self.most.keys() & OWN_COLUMNS:
            raise ValueError(f"A question may not be called {clash.pop()!r}. Give it another id.")
        self.rows = {student: Entries(**row) for student, row in records.sheet().items()}
        self.deleted: set[Student] = set()
        try:
            if path.exists():
                self._take_in(read_csv(path, required=["student", "id"]))
        except ValueError as fault:
            raise ValueError(f"{path} was left as it is. {fault}") from None

    def write(self, results: dict[Student, Result]) -> list[Grade]:
        order = sorted(results, key=lambda student: (student.name.casefold(), student))
        self.rows = {student: self.rows.get(student, Entries()) for student in order}
        grades = [self._grade(student, results[student]) for student in order]
        for grade in grades:
            entries = self.rows[grade.student]
            entries.shown = entries.typed | _cells(grade)
            entries.totals = sorted({*entries.totals, entries.shown["total"]})
            entries.answers = {name: mark.answer for name, mark in grade.result.marks.items()}
        header = [*OWN_COLUMNS[:2], *self.most, *OWN_COLUMNS[2:]]
        shown = [entries.shown for entries in self.rows.values()]
        header += dict.fromkeys(name for row in shown for name in row if name not in header)
        numeric = set(header) - {"student", "id", "comment", "notes"}
        write_whole(self.path, to_csv(header, shown, numeric))
        self.records.save_sheet({student: asdict(row) for student, row in self.rows.items()})
        return grades

    def _grade(self, student: Student, result: Result) -> Grade:
        entries, notes = self.rows[student], list(result.notes)
        points = {name: m.points if (m := result.marks.get(name)) else None for name in self.most}
        by_hand = self.most.keys() & entries.typed
        for question in self.assignment.questions:
            if (name := question.name) not in by_hand:
                continue
            if not question.is_written and points[name] is not None:
                notes.append(f"{name} is marked by hand. Its tests gave {points[name]:g}.")
            elif name in result.marks and entries.marked.get(name) != result.marks[name].answer:
                notes.append(f"The answer to {name} has changed since it was marked.")
            points[name] = _number(entries.typed[name])
        if result.version not in ("", self.assignment.version):
            notes.append(
                "Graded on an earlier version of the assignment, and not in the last batch."
            )
        adjustment = _number(entries.typed.get("adjustment", "0"))
        return Grade(
            student, result, points, by_hand, adjustment, entries.typed.get("comment", ""), notes
        )

    def _take_in(self, lines: dict[int, dict[str, str]]) -> None:
        known, seen = self.rows.keys() | self.records.students(), set()
        for line, cells in lines.items():
            try:
                student = _whose(cells, known)
                if student in seen:
                    raise ValueError(f"is a second row for {student}. Keep one.")
                seen.add(student)
                self._take_in_row(self.rows.setdefault(student, Entries()), cells)
            except ValueError as fault:
                raise ValueError(f"Line {line} {fault}") from None
        self.deleted = self.rows.keys() - seen

    def _take_in_row(self, entries: Entries, cells: dict[str, str]) -> None:
        for name, cell in cells.items():
            if name in _COMPUTED or _same(cell, entries.shown.get(name, "")):
                continue
            if not cell:
                entries.typed.pop(name, None)
                continue
            if name in self.most or name == "adjustment":
                if not NUMBER.fullmatch(cell):
                    raise ValueError(f"has {cell!r} under {name}, which needs a number.")
                if name in self.most and not 0 <= _number(cell) <= self.most[name]:
                    raise ValueError(
                        f"has {cell} under {name}, which is out of {self.most[name]:g}."
                    )
                entries.marked[name] = entries.answers.get(name, "")
            entries.typed[name] = cell
        parts = [cells.get(name) or "0" for name in [*self.most, "adjustment"]]
        allowed = ["", *entries.totals, _text(sum(map(_number, parts)))]
        if not any(_same(cells.get("total", ""), total) for total in allowed):
            raise ValueError(
                "has a total that is not the sum of its marks. Use adjustment instead."
            )


def _whose(cells: dict[str, str], known: set[Student]) -> Student:
    named = Student(cells["student"], cells["id"])
    # Saved in an old encoding, a name may turn into question marks. Its id does not.
    same_id = [student for student in known if student.id == named.id != ""]
    if named in known or len(same_id) == 1:
        return named if named in known else same_id[0]
    raise ValueError(
        f"is for {str(named)!r}, who handed nothing in. Put the name back as it was, "
        "or remove the row. Save the file as CSV UTF-8."
    )


def _cells(grade: Grade) -> dict[str, str]:
    return {
        "student": grade.student.name,
        "id": grade.student.id,
        **{name: _text(points) for name, points in grade.points.items()},
        "adjustment": _text(grade.adjustment or None),
        "total": _text(grade.total),
        "unmarked": str(grade.unmarked),
        "notes": " ".join(" ".join(grade.notes).split()),
    }


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _text(points: float | None) -> str:
    return "" if points is None else f"{round(points, 3):g}"


def _same(a: str, b: str) -> bool:
    """A spreadsheet may write 2.5 back as 2,50."""
    if NUMBER.fullmatch(a) and NUMBER.fullmatch(b):
        return math.isclose(_number(a), _number(b), abs_tol=5e-4)
    return a == b
