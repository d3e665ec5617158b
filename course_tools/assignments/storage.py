"""What grading remembers between runs, in a hidden folder beside the grades."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from course_tools.assignments.marking import Mark
from course_tools.assignments.results import Result
from course_tools.assignments.wording import Message
from course_tools.classroom.ledger import Ledger, Row
from course_tools.classroom.students import Claim, File, PathReader, Student
from course_tools.classroom.typed_marks import RowHistory
from course_tools.course_files import digest_of, write_whole
from course_utils.language import ENGLISH

FORMAT = 3
# Format 1 had no field for a missing notebook. It stored these words, so they must never change.
_FORMAT_1_NO_NOTEBOOK = "There was no notebook to grade."
# Format 2 stored a file's fault in these words.
_FORMAT_2_FAULTS = {
    "empty": "is empty",
    "not-a-notebook": "is not a notebook",
    "damaged": "is a damaged notebook, perhaps cut short",
    "other-notebook": "is a notebook, but not this assignment",
    "too-large": "is over the limit of (.+) MB",
    "too-many-cells": "is over the limit of (.+) cells",
    "link": r"cannot be read \(it is a link to another file\)",
    "empty-folder": r"cannot be read \(the folder is empty\)",
    "unreadable": r"cannot be read \((.*)\)",
}


class Storage:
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

    @contextmanager
    def opened(self, names: PathReader) -> Iterator[Ledger]:
        """The ledger, for this run alone. Two runs at once would each lose the other's work."""
        if not self.folder.exists():
            self.folder.mkdir(parents=True)
            # Students' marks must not be committed along with the course.
            with self.folder.with_name(".gitignore").open("a") as ignored:
                ignored.write("\n*\n")
        try:
            lock = FileLock(self.folder / "lock").acquire(blocking=False)
        except Timeout:
            raise ValueError(
                f"Another run is grading into {self.folder.parent}. Wait for it."
            ) from None
        with lock:
            self._write("course.json", self.label)
            stored = self._read("ledger.json")
            yield _ledger(stored) if stored else self._from_format_1(names)

    def save(self, ledger: Ledger) -> None:
        self._write("ledger.json", asdict(ledger))

    def keep(self, content: bytes, ending: str = ".json") -> Path:
        """Store a file under its digest, so that it can be read again without its batch."""
        path = self.folder / "files" / f"{digest_of(content)}{ending}"
        if not path.exists():
            write_whole(path, content)
        return path

    def notebook(self, digest: str) -> Path:
        return self.folder / "files" / f"{digest}.json"

    def result(self, digest: str) -> Result | None:
        stored = self._read(f"results/{digest}.json")
        return _result(stored) if stored else None

    def save_result(self, digest: str, result: Result) -> None:
        self._write(f"results/{digest}.json", _with_codes(asdict(result)))

    def _from_format_1(self, names: PathReader) -> Ledger:
        """Format 1 kept one result for each student, and no files. Each result now stands for a file."""
        ledger = Ledger()
        for stored in self._read("sheet.json") or []:
            row = Row([Student(*stored.pop("student"))], entries := RowHistory(**stored))
            row.is_removed = True  # Unless it still has a result.
            for count, (before, after) in enumerate(pairwise([{}, *entries.shown])):
                changed = (name for name in before | after if before.get(name) != after.get(name))
                entries.taken += [(name, after.get(name, ""), count) for name in changed if count]
            ledger.rows.append(row)
        for path in sorted(self.folder.glob("result-*.json")):
            stored = self._read(path.name)
            name, number = student = Student(*stored.pop("student"))
            owner = found if (found := ledger.find(student)) is not None else ledger.add(student)
            claim = Claim("name", name, key=names.personal(name))
            claim = Claim("moodle", name, number, f"#{number}") if number else claim
            file = File(f"the earlier work of {student}", student.digest[:32], "", "", claim, owner)
            file.language = ENGLISH
            for mark in stored["marks"].values():
                mark["has_notebook"] = mark["reason"] != _FORMAT_1_NO_NOTEBOOK
            self.save_result(file.digest, _result(stored))
            ledger.files.append(file)
            ledger.rows[owner].is_removed, ledger.rows[owner].counted = False, [file.path]
        return ledger

    def _read(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else None

    def _write(self, name: str, value: object) -> None:
        write_whole(self.folder / name, json.dumps(value).encode())


def _with_codes(value: Any) -> Any:
    if isinstance(value, Message):
        return {"code": value.code, "values": _with_codes(value.values)}
    if isinstance(value, dict):
        return {key: _with_codes(each) for key, each in value.items()}
    return list(map(_with_codes, value)) if isinstance(value, list) else value


def _message(stored: Any) -> Any:
    """Formats 1 and 2 stored English sentences, which are kept as they are."""
    if isinstance(stored, dict):
        return Message(stored["code"], **{k: _message(v) for k, v in stored["values"].items()})
    return list(map(_message, stored)) if isinstance(stored, list) else stored


def _result(stored: dict[str, Any]) -> Result:
    marks = {
        name: Mark(**{key: _message(value) for key, value in mark.items()})
        for name, mark in stored.pop("marks").items()
    }
    return Result(marks, _message(stored.pop("notes")), **stored)


def _file_from_format_2(file: dict[str, Any]) -> None:
    # A notebook's stored reasons are in English, so the rest of its page must be too.
    file["language"] = "" if file["fault"] else ENGLISH
    for code, words in _FORMAT_2_FAULTS.items():
        if found := re.fullmatch(words, file["fault"], re.DOTALL):
            file.update(fault=code, fault_detail="".join(found.groups()))
            return


def _ledger(stored: dict[str, Any]) -> Ledger:
    """JSON has turned every tuple into a list."""
    for row in stored["rows"]:
        row["entries"]["taken"] = list(map(tuple, row["entries"]["taken"]))
        row.update(
            names=[Student(*name) for name in row["names"]], entries=RowHistory(**row["entries"])
        )
    for file in stored["files"]:
        if "language" not in file:
            _file_from_format_2(file)
        file.update(claim=Claim(*file["claim"]), owner_edits=list(map(tuple, file["owner_edits"])))
    rows, files = [Row(**r) for r in stored["rows"]], [File(**f) for f in stored["files"]]
    stored.update(rows=rows, files=files)
    return Ledger(**stored)
