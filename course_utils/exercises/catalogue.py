"""Finding exercises. The record of 3.2 is in `exercises/chapter_03.py`, beside the notebooks."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from course_utils import CONTENT
from course_utils.exercises.record import Exercise
from course_utils.formatting import listing


def find(exercise_id: str, folder: Path = Path()) -> Exercise:
    """The exercise with this id. One in the notebook's own folder comes before the book's."""
    if not isinstance(exercise_id, str):
        raise ValueError(
            f'An exercise\'s id comes first and in quotes, as in check("1.2", answer), '
            f"but this is {exercise_id!r}."
        )
    name = _file_for(exercise_id)
    chapter = _read(CONTENT / "exercises" / name) | _read(folder / "exercises" / name)
    if exercise_id not in chapter:
        advice = (
            f"Choose from {listing(chapter)}."
            if chapter
            else f"If it is your lecturer's own, put their exercises/{name} beside this notebook."
        )
        raise ValueError(f"There is no exercise {exercise_id!r}. {advice}")
    return chapter[exercise_id]


def catalogue(folder: Path = CONTENT) -> dict[str, Exercise]:
    """Every exercise of the course in this folder, by id."""
    files = sorted(folder.glob("exercises/chapter_*.py"))
    return {key: found for path in files for key, found in _read(path).items()}


def misconceptions(folder: Path = CONTENT) -> dict[str, dict[str, str]]:
    """The book's misconceptions by their codes, and those of the course in this folder."""
    files = [home / "exercises" / "misconceptions.toml" for home in (CONTENT, folder)]
    tables = [tomllib.loads(path.read_text("utf-8-sig")) for path in files if path.is_file()]
    return {code: entry for table in tables for code, entry in table.items()}


def _file_for(exercise_id: str) -> str:
    chapter = re.sub(r"\W", "", exercise_id.partition(".")[0])[:50]
    return f"chapter_{chapter.zfill(2) if chapter.isdigit() else chapter}.py"


def _read(path: Path) -> dict[str, Exercise]:
    source = path.read_bytes() if path.is_file() else b""
    # A student may keep a script of their own under the same name. That must not be run.
    return _records_in(path.resolve(), source) if b"@exercise(" in source else {}


@cache
def _records_in(path: Path, source: bytes) -> dict[str, Exercise]:
    """The source is part of the cache's key, so an author's edit needs no restart."""
    names: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    exec(compile(source, path, "exec"), names)
    known = misconceptions(path.parent.parent)
    records = [value for value in names.values() if isinstance(value, Exercise)]
    found = {record.id: replace(record, misconceptions=known) for record in records}
    if len(found) < len(re.findall(rb"^@exercise\(", source, re.MULTILINE)):
        raise ValueError(f"Two records in {path} have the same id or the same function name.")
    for key in found:
        if _file_for(key) != path.name:
            raise ValueError(f"Exercise {key} is in {path}, but belongs in {_file_for(key)}.")
    return found
