"""Every student and every file that grading has seen."""

from dataclasses import dataclass, field
from difflib import get_close_matches

from course_tools.classroom.students import File, Student
from course_tools.classroom.typed_marks import RowHistory, same_text
from course_utils.formatting import listing


@dataclass
class Row:
    names: list[Student]
    """Each name that the row has had, since an old sheet may hold any of them."""
    entries: RowHistory = field(default_factory=RowHistory)
    counted: list[str] = field(default_factory=list)
    """The paths of the notebooks whose marks were last shown."""
    was_listed: bool = False
    is_removed: bool = False

    @property
    def student(self) -> Student:
        return self.names[-1]


@dataclass
class Ledger:
    rows: list[Row] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    roster: str = ""
    """The name of the stored copy."""
    last_edits: list[list[str]] = field(default_factory=list)
    """The row, revision, column and text of each changed cell in the sheet that was read last."""
    copies_read: list[str] = field(default_factory=list)
    language: str = ""
    """The lecturer's choice, for students whose notebooks state none."""

    def files_of(self, row: int) -> list[File]:
        return [file for file in self.files if file.owner == row]

    def find(self, student: Student) -> int | None:
        return next((n for n, row in enumerate(self.rows) if student in row.names), None)

    def add(self, student: Student) -> int:
        """A new row, numbered if another row has had this name."""
        name, number = student, 1
        while self.find(name) is not None:
            number += 1
            name = student._replace(name=f"{student.name} ({number})")
        self.rows.append(Row([name]))
        return len(self.rows) - 1

    def called(self, text: str) -> int | None:
        """The row that the lecturer means by an id, a name, or both."""
        for form in (str, lambda student: student.id, lambda student: student.name):
            found = [
                n
                for n, row in enumerate(self.rows)
                if form(row.student).casefold() == text.casefold()
            ]
            if len(found) > 1:
                names = listing(str(self.rows[n].student) for n in found)
                raise ValueError(f"{text!r} could mean any of {names}. Give the name and the id.")
            if found:
                return found[0]
        return None

    def nearest(self, text: str) -> str:
        """A sentence that suggests whom the lecturer may have meant."""
        names = [str(row.student) for row in self.rows]
        with_id = [str(row.student) for row in self.rows if row.student.id in text.split()]
        close = with_id or get_close_matches(text, names, cutoff=0.5)
        return (
            f"Do you mean {' or '.join(map(repr, close))}?"
            if close
            else "Copy one from grades.csv."
        )

    def of_line(self, cells: dict[str, str]) -> int:
        """The row of a line of the grades. A ValueError finishes the sentence 'Line 2 ...'."""
        named = Student(cells["student"], cells["id"])
        if (found := self.find(named)) is not None:
            return found
        same_id = [name for row in self.rows for name in row.names if name.id == named.id != ""]
        rows = {self.find(name) for name in same_id if same_text(named.name, name.name)}
        if len(rows) == 1 and (found := rows.pop()) is not None:
            return found
        if same_id:
            raise ValueError(f"has the name {named.name!r} with the id of {same_id[0].name!r}.")
        if "?" in named.name:
            raise ValueError(
                "has lost its student's name. Put it back, and save the file as CSV UTF-8."
            )
        raise ValueError(
            f"is for {str(named)!r}, which is no student here. Mend the name, or remove the row."
        )
