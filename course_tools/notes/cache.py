"""Slow results, kept between builds. A result's key covers everything that it was made from."""

import hashlib
import json
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_cache_path

import course_utils
from course_tools.course_files import digest_of
from course_utils import CONTENT
from course_utils.language import current_language, edition_folder

VARIABLE = "BAYES_WORKBOOK_CACHE"
MOST_BYTES = 500 * 2**20
_ENDING = ".bayes-notes"
_TOOLS = Path(__file__).resolve().parents[1]


def cache_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or user_cache_path("bayes-workbook")).expanduser()


def key_of(*facts: object) -> str:
    return digest_of(json.dumps([current_language(), facts], sort_keys=True).encode())


def recall(key: str) -> Any:
    """What is kept under this key. None if that is missing or damaged."""
    path = _entry(key)
    try:
        seal, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # `trim` goes by the time of last use.
    return pickle.loads(content) if seal == _seal(key, content) else None


def keep(key: str, value: object) -> None:
    """Another build sees the whole entry or none of it. A cache that cannot be written only costs time."""
    content, draft = pickle.dumps(value), _entry(f"draft-{uuid4().hex}")
    with suppress(OSError):
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(key, content) + b"\n" + content)
        draft.replace(_entry(key))


def trim() -> None:
    """Remove the entries that were used longest ago, until the rest fit."""
    entries, total = [], 0
    for path in cache_folder().glob(f"*{_ENDING}"):
        with suppress(OSError):  # Another build may have just removed it.
            entries.append((path.stat(), path))
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        total += status.st_size
        if total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()


def library_key() -> str:
    """Of what a chapter's kernel can import: the library, its messages, and every package's version."""
    return key_of(_installed()[0], _sources(edition_folder(), "messages/*.po"))


def program_key() -> str:
    """Of the library, and of the code, templates and styles that make the notes."""
    return key_of(library_key(), _installed()[1])


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _installed() -> tuple[list[object], list[object]]:
    # A package's folder of metadata has its version in its name.
    packages = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    library = _sources(Path(course_utils.__file__).parent, "**/*") | _sources(_TOOLS, "widget*.py")
    tools = _sources(_TOOLS, "*.*") | _sources(_TOOLS, "notes/**/*")
    return [sys.version, sorted(packages), library], [tools]


def _sources(folder: Path, pattern: str) -> dict[str, str]:
    names = (path.relative_to(folder) for path in folder.glob(pattern) if path.is_file())
    return {
        name.as_posix(): digest_of_file(folder / name)
        for name in names
        if {"__pycache__", CONTENT.name}.isdisjoint(name.parts)
    }


def _entry(key: str) -> Path:
    return cache_folder() / f"{key}{_ENDING}"


def _seal(key: str, content: bytes) -> bytes:
    return digest_of(key.encode() + content).encode()
