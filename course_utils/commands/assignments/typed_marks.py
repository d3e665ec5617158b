"""Telling what the lecturer typed into grades.csv from what grading wrote there.

Each row carries a revision number, and every revision is remembered. A row is compared with the
revision that it came from, so saving an old copy of the sheet undoes nothing.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from unicodedata import normalize

from course_utils.commands.assignments.spreadsheet import NUMBER
from course_utils.commands.assignments.students import Student

REMOVE = "remove"
_COMPUTED = {"student", "id", "total", "unmarked", "notes", "revision"}


@dataclass
class Entries:
    """The history of one student's row."""

    shown: list[dict[str, str]] = field(default_factory=list)  # The cells of each revision.
    answers: list[dict[str, str]] = field(
        default_factory=list
    )  # And digests of its written answers.
    typed: dict[str, str] = field(default_factory=dict)
    marked: dict[str, str] = field(default_factory=dict)  # The answer that each typed mark was for.

    def show(self, cells: dict[str, str], answers: dict[str, str]) -> dict[str, str]:
        """The row to write, as a new revision if anything has changed."""
        cells = self.typed | cells
        if (self.shown[-1:], self.answers[-1:]) != ([cells], [answers]):
            self.shown.append(cells)
            self.answers.append(answers)
        return cells | {"revision": str(len(self.shown))}

    def take_in(self, cells: dict[str, str], most: Mapping[str, float]) -> None:
        """Keep the cells that were changed. A ValueError finishes the sentence 'Line 2 ...'."""
        revisions = {
            str(n): pair for n, pair in enumerate(zip(self.shown, self.answers, strict=True), 1)
        }
        latest = revisions.get(str(len(revisions)), ({}, {}))
        shown, answers = revisions.get(cells.get("revision", ""), latest)
        # A Chinese keyboard types full-width digits.
        cells = cells | {
            k: normalize("NFKC", cells[k]) for k in cells.keys() & {*most, "adjustment"}
        }
        for name, cell in cells.items():
            if name in _COMPUTED or _same(cell, shown.get(name, "")):
                continue
            if cell and (name in most or name == "adjustment"):
                if not NUMBER.fullmatch(cell):
                    raise ValueError(f"has {cell!r} under {name}, which needs a number.")
                if name in most and not 0 <= number(cell) <= most[name]:
                    raise ValueError(f"has {cell} under {name}, which is out of {most[name]:g}.")
                self.marked[name] = answers.get(name, "")
            self.typed = {k: text for k, text in (self.typed | {name: cell}).items() if text}
        total = sum(number(cells.get(name) or "0") for name in [*most, "adjustment"])
        allowed = ["", REMOVE, shown.get("total", ""), f"{total:f}"]
        if not any(_same(cells.get("total", "").lower(), each) for each in allowed):
            raise ValueError(
                "has a total that is not the sum of its marks. Use adjustment instead."
            )
        if shown and not any(_same(cells.get("notes", ""), each) for each in ["", shown["notes"]]):
            raise ValueError(
                "has new text under notes, which each run rewrites. Move it to comment."
            )


def whose(cells: dict[str, str], known: Collection[Student]) -> Student:
    named = Student(cells["student"], cells["id"])
    if named in known:
        return named
    same_id = [student for student in known if student.id == named.id != ""]
    if len(same_id) == 1 and _same(named.name, same_id[0].name):
        return same_id[0]
    if same_id:
        raise ValueError(f"has the name {named.name!r} with the id of {same_id[0].name!r}.")
    if "?" in named.name:
        raise ValueError(
            "has lost its student's name. Put it back, and save the file as CSV UTF-8."
        )
    raise ValueError(
        f"is for {str(named)!r}, which is no student here. Mend the name, or remove the row."
    )


def number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _same(saved: str, written: str) -> bool:
    """A spreadsheet may save 2.5 as 2,50, and a letter that its encoding lacks as a question mark."""
    if NUMBER.fullmatch(saved) and NUMBER.fullmatch(written):
        return math.isclose(number(saved), number(written), abs_tol=5e-4)
    return len(saved) == len(written) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(saved, written, strict=True)
    )
