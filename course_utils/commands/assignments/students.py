"""Working out who handed in each file."""

import hashlib
import re
from collections import defaultdict
from typing import NamedTuple

from course_utils.commands.assignments.uploads import Upload

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_.*")
_CANVAS = re.compile(
    r"(?P<name>[^_]*)_(?P<late>LATE_|late_)?(?P<id>\d+)_(\d+_.+|text\.html|link\.html)"
)
# What a browser or a file manager adds to the name of a second copy.
_COPY = re.compile(r"( ?\(\d+\)|-Copy\d+| copy| - Copy| - 副本)+$")


class Student(NamedTuple):
    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.id}".strip()

    @property
    def digest(self) -> str:
        """For file names, in which different students' names could look alike."""
        return hashlib.sha256(repr(tuple(self)).encode()).hexdigest()


def by_student(uploads: list[Upload], own_names: set[str]) -> dict[Student, list[Upload]]:
    """Each student's files. `own_names` are the assignment's, which no student is called."""
    depth = _wrapping_folders(uploads, own_names)
    found = defaultdict(list)
    for upload in uploads:
        found[_owner(upload.parts, depth, own_names)].append(upload)
    return dict(found)


def is_late(upload: Upload) -> bool:
    return bool((match := _CANVAS.fullmatch(upload.name)) and match["late"])


def _owner(parts: tuple[str, ...], depth: int, own_names: set[str]) -> Student:
    matches = [*map(_MOODLE.fullmatch, parts[: depth + 1]), _CANVAS.fullmatch(parts[depth])]
    if match := next(filter(None, matches), None):
        return Student(match["name"].strip(), match["id"])
    if len(parts) > depth + 1:
        return Student(parts[depth].strip())
    stem = re.sub(r"(\.ipynb)?\.\w+$", "", parts[depth])
    name = _COPY.sub("", stem).strip()
    # Several files that kept the assignment's name are from several students.
    return Student(parts[depth] if name in {"", "Untitled", *own_names} else name)


def _wrapping_folders(uploads: list[Upload], own_names: set[str]) -> int:
    """How many folders hold the whole batch, as against the work of its only student."""
    depth = 0
    while len({u.parts[depth] for u in uploads}) == 1 and all(
        len(u.parts) > depth + 1 for u in uploads
    ):
        if any(u.parts[depth + 1].removesuffix(".ipynb") in own_names for u in uploads):
            break
        depth += 1
    return depth
