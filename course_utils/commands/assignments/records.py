"""What grading remembers between runs, in a hidden folder beside the grades."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from course_utils.commands.assignments.marking import Mark
from course_utils.commands.assignments.results import Result
from course_utils.commands.assignments.students import Student

FORMAT = 1


class Records:
    def __init__(self, out: Path, assignment: str) -> None:
        self.folder = out / ".grading"
        self.label = {"format": FORMAT, "assignment": assignment}
        found = self._read("course.json")
        if not found and out.exists() and any(p.name[0] != "." for p in out.iterdir()):
            raise ValueError(
                f"{out} holds other files. Choose a new or empty folder for the grades."
            )
        if found and found["format"] > FORMAT:
            raise ValueError(f"{out} was written by a later version of the workbook. Update it.")
        if found and found["assignment"] != assignment:
            raise ValueError(
                f"{out} holds the grades of {found['assignment']}. Choose another folder."
            )

    def results(self) -> dict[Student, Result]:
        results = {}
        for path in sorted(self.folder.glob("result-*.json")):
            stored = self._read(path.name)
            student = Student(*stored.pop("student"))
            marks = {name: Mark(**mark) for name, mark in stored.pop("marks").items()}
            results[student] = Result(marks, **stored)
        return results

    def save_result(self, student: Student, result: Result) -> None:
        self._write(self._name(student), {"student": student, **asdict(result)})

    def forget(self, student: Student) -> None:
        (self.folder / self._name(student)).unlink()

    def sheet(self) -> dict[Student, dict[str, Any]]:
        """What was last written to each row of the grades, and which of it the lecturer typed."""
        return {Student(*row.pop("student")): row for row in self._read("sheet.json") or []}

    def save_sheet(self, rows: dict[Student, dict[str, Any]]) -> None:
        self._write("sheet.json", [{"student": student, **row} for student, row in rows.items()])

    @staticmethod
    def _name(student: Student) -> str:
        return f"result-{student.digest[:24]}.json"

    def _read(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else None

    def _write(self, name: str, value: object) -> None:
        if not (label := self.folder / "course.json").exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            # Students' marks must not be committed along with the course.
            with self.folder.with_name(".gitignore").open("a") as ignored:
                ignored.write("\n*\n")
            write_whole(label, json.dumps(self.label).encode())
        write_whole(self.folder / name, json.dumps(value).encode())


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)
