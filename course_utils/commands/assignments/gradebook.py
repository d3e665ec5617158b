"""grades.csv: the tests' marks, and whatever the lecturer has typed over or beside them."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path

from course_utils.commands.assignments.records import Records, write_whole
from course_utils.commands.assignments.results import Result
from course_utils.commands.assignments.source import Assignment
from course_utils.commands.assignments.spreadsheet import read_sheet, to_csv
from course_utils.commands.assignments.students import Student
from course_utils.commands.assignments.typed_marks import REMOVE, Entries, number, whose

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
        self.removed: set[Student] = set()
        try:
            if path.exists():
                self._take_in(
                    read_sheet(path, [*OWN_COLUMNS, *self.most], required=["student", "id"])
                )
        except ValueError as fault:
            raise ValueError(f"{path} was left as it is. {fault}") from None

    def write(self, results: dict[Student, Result]) -> list[Grade]:
        order = sorted(results, key=lambda student: (student.name.casefold(), student))
        grades = [self._grade(student, results[student]) for student in order]
        shown = [
            self.rows[grade.student].show(_cells(grade), _digests(grade.result)) for grade in grades
        ]
        header = [*OWN_COLUMNS[:2], *self.most, *OWN_COLUMNS[2:]]
        header += dict.fromkeys(name for row in shown for name in row if name not in header)
        numeric = set(header) - {"student", "id", "comment", "notes"}
        # The history goes first, so that no sheet ever has a revision that it lacks.
        self.records.save_sheet({student: asdict(row) for student, row in self.rows.items()})
        write_whole(self.path, to_csv(header, shown, numeric))
        return grades

    def _grade(self, student: Student, result: Result) -> Grade:
        entries, notes = self.rows.setdefault(student, Entries()), list(result.notes)
        points = {name: m.points if (m := result.marks.get(name)) else None for name in self.most}
        by_hand = self.most.keys() & entries.typed
        for question in self.assignment.questions:
            if (name := question.name) not in by_hand:
                continue
            if not question.is_written and points[name] is not None:
                notes.append(f"{name} is marked by hand. Its tests gave {points[name]:g}.")
            elif entries.marked.get(name, "") != _digests(result).get(name, ""):
                notes.append(f"The answer to {name} has changed since it was marked.")
            points[name] = number(entries.typed[name])
        if result.version not in ("", self.assignment.version):
            notes.append(
                "Graded on an earlier version of the assignment, and not in the last batch."
            )
        adjustment = number(entries.typed.get("adjustment", "0"))
        return Grade(
            student, result, points, by_hand, adjustment, entries.typed.get("comment", ""), notes
        )

    def _take_in(self, lines: dict[int, dict[str, str]]) -> None:
        known, seen = self.rows.keys() | self.records.results().keys(), set()
        for line, cells in lines.items():
            try:
                student = whose(cells, known)
                if student in seen:
                    raise ValueError(f"is a second row for {student}. Keep one.")
                self.rows.setdefault(student, Entries()).take_in(cells, self.most)
            except ValueError as fault:
                raise ValueError(f"Line {line} {fault}") from None
            seen.add(student)
            if cells.get("total", "").lower() == REMOVE:
                self.removed.add(student)


def _digests(result: Result) -> dict[str, str]:
    answers = {name: mark.answer for name, mark in result.marks.items() if mark.answer}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in answers.items()}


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


def _text(points: float | None) -> str:
    return "" if points is None else f"{round(points, 3):g}"
