"""Finding exercises. The record of 3.2 is in `exercises/chapter_03.py`, beside the notebooks."""

import json
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from course_utils import CONTENT
from course_utils.exercises.record import Exercise
from course_utils.exercises.translating import compiled, package_of
from course_utils.exercises.variation import Variation
from course_utils.formatting import listing, sentences
from course_utils.language import ENGLISH, _, current_language


def find(exercise_id: str, folder: Path = Path()) -> Exercise:
    """The exercise with this id. One in the notebook's own folder comes before the book's."""
    if not isinstance(exercise_id, str):
        raise ValueError(
            _(
                'An exercise\'s id comes first and in quotes, as in check("1.2", answer), '
                "but this is {id!r}."
            ).format(id=exercise_id)
        )
    name, chapter = file_for(exercise_id), in_chapter(exercise_id, folder)
    if exercise_id not in chapter:
        advice = (
            _("Choose from {ids}.").format(ids=listing(chapter))
            if chapter
            else _(
                "If it is your lecturer's own, put their exercises/{name} beside this notebook."
            ).format(name=name)
        )
        raise ValueError(
            sentences(_("There is no exercise {id!r}.").format(id=exercise_id), advice)
        )
    return chapter[exercise_id]


def in_chapter(chapter: str, folder: Path = Path()) -> dict[str, Exercise]:
    """The exercises of one chapter, such as "3": the book's, and those in this folder."""
    name = file_for(chapter)
    return _read(CONTENT / "exercises" / name) | _read(folder / "exercises" / name)


def catalogue(folder: Path = CONTENT) -> dict[str, Exercise]:
    """Every exercise of the course in this folder, by id."""
    files = sorted(folder.glob("exercises/chapter_*.py"))
    return {key: found for path in files for key, found in _read(path).items()}


def misconceptions(folder: Path = CONTENT) -> dict[str, dict[str, str]]:
    """The book's misconceptions by their codes, and those of the course in this folder."""
    files = [home / "exercises" / "misconceptions.toml" for home in (CONTENT, folder)]
    tables = [tomllib.loads(path.read_text("utf-8-sig")) for path in files if path.is_file()]
    return {
        code: entry | {part: _(entry[part]) for part in ("title", "feedback") if entry.get(part)}
        for table in tables
        for code, entry in table.items()
    }


def section_link(section: str) -> str:
    """The link to a misconception's section. A translated heading is reached by its cell's id."""
    name, anchor = section.partition("#")[::2]
    if current_language() == ENGLISH or not (CONTENT / name).is_file():
        return section
    for cell in json.loads((CONTENT / name).read_bytes())["cells"]:
        text = "".join(cell["source"]).replace("`", "") if cell["cell_type"] == "markdown" else ""
        if anchor in (heading.replace(" ", "-") for heading in re.findall("(?m)^#+ (.+)", text)):
            return f"{name}#cell-id={cell['id']}"
    return section


def variation(exercise: Exercise) -> Variation | None:
    """How the exercise varies: in its record's own file, or else in `practice_03.py` beside it."""
    for path in (exercise.file, practice_file(exercise.file)):
        for found in _run(path, _source(path, b"@varies("), current_language()).values():
            if isinstance(found, Variation) and found.id == exercise.id:
                return found
    return None


def practice_file(records: Path) -> Path:
    return records.with_name(records.name.replace("chapter_", "practice_"))


def split_id(problem_id: str) -> tuple[str, str]:
    """The exercise's id and the number of the draw. The number is empty for the book's problem."""
    drawn = re.fullmatch(r"(.+)-([0-9]{7})", problem_id)
    return (drawn[1], drawn[2]) if drawn else (problem_id, "")


def file_for(exercise_id: str) -> str:
    """The name of the file that holds this exercise, or this chapter."""
    chapter = re.sub(r"\W", "", exercise_id.partition(".")[0])[:50]
    return f"chapter_{chapter.zfill(2) if chapter.isdigit() else chapter}.py"


def _read(path: Path) -> dict[str, Exercise]:
    source = _source(path, b"@exercise(")
    return _records_in(path.resolve(), source, current_language()) if source else {}


def _source(path: Path, mark: bytes) -> bytes:
    source = path.read_bytes() if path.is_file() else b""
    # A student may keep a script of their own under the same name. That must not be run.
    return source if mark in source else b""


@cache
def _run(path: Path, source: bytes, language: str) -> dict[str, Any]:
    """The source is part of the cache's key, so an author's edit needs no restart."""
    package = package_of(path.parent, language)
    names = {"__name__": path.stem, "__file__": str(path), "__package__": package}
    exec(compiled(path, source, language), names)
    return names


@cache
def _records_in(path: Path, source: bytes, language: str) -> dict[str, Exercise]:
    known = misconceptions(path.parent.parent)
    records = [
        value
        for value in _run(path, source, language).values()
        # A record that the file only imports belongs to another chapter.
        if isinstance(value, Exercise) and value.record.__module__ == path.stem
    ]
    found = {record.id: replace(record, misconceptions=known) for record in records}
    if len(found) < len(re.findall(rb"^@exercise\(", source, re.MULTILINE)):
        raise ValueError(f"Two records in {path} have the same id or the same function name.")
    for key in found:
        if file_for(key) != path.name:
            raise ValueError(f"Exercise {key} is in {path}, but belongs in {file_for(key)}.")
    return found
