"""Writing the notes to their folder, with no harm to anything that a person put there."""

import hashlib
import json
import re
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from course_tools.course_files import LEFT_BY_FILE_BROWSERS, write_files
from course_utils.formatting import listing
from course_utils.language import ENGLISH, current_language

RECORD = ".bayes-workbook-notes.json"
"""Each file that the last build wrote, with a digest that shows whether it has been edited.

It also has the language, and each chapter's key in the cache. In format 1, it was only the table of files.
"""
FORMAT = 2
_STAGE = ".bayes-workbook-writing-"


class _Record(NamedTuple):
    files: dict[str, str]
    chapters: dict[str, str]
    language: str = ENGLISH


def last_build(out: Path) -> dict[str, str]:
    """The key of each chapter in the folder. This refuses now, rather than after the wait for a build."""
    try:
        _own_files(out)
        record = _read_record(out)
    except OSError as error:
        raise _cannot_write(out, error) from error
    return record.chapters if record else {}


def language_of_notes(out: Path) -> str | None:
    record = _read_record(out) if out.is_dir() else None
    return record.language if record else None


def publish(files: Mapping[str, bytes], out: Path, chapters: Mapping[str, str] = {}) -> None:
    """Replace the last build with this one, or else leave the folder as it was."""
    digests = {name: _digest(content) for name, content in files.items()}
    record = {
        "format": FORMAT,
        "language": current_language(),
        "files": digests,
        "chapters": dict(chapters),
    }
    files = {RECORD: json.dumps(record, indent=1, sort_keys=True).encode(), **files}
    try:
        own = _own_files(out)
        if in_the_way := [name for name in files if name not in own and (out / name).exists()]:
            raise ValueError(
                f"The notes would overwrite files of yours in {out}: {listing(in_the_way)}. "
                "Move or rename them, or choose another folder."
            )
        # A file that is the same is not touched, so it may be open, and need not be uploaded again.
        same = {name for name, digest in digests.items() if own.get(name) == digest}
        old = [name for name in own if name not in same]
        files = {name: content for name, content in files.items() if name not in same}
        # Not tempfile's folder: on Windows, what is made there stays private after a move.
        stage = out / f"{_STAGE}{uuid4().hex[:8]}"
        stage.mkdir(parents=True)
        try:
            _swap(files, old, out, stage)
        finally:
            shutil.rmtree(stage)
        for folder in sorted({p for name in old for p in Path(name).parents[:-1]}, reverse=True):
            with suppress(OSError):  # Only an empty folder can be removed.
                (out / folder).rmdir()
    except OSError as error:
        raise _cannot_write(out, error) from error


def _own_files(out: Path) -> dict[str, str]:
    """What is left of the last build, with digests. Raises if replacing it could lose someone's work."""
    if not out.exists():
        return {}
    if not out.is_dir():
        raise ValueError(f"{out} is a file. Name a new or an empty folder for the notes.")
    record = _read_record(out)
    if record is None:
        # Other notes, such as those in another language, may be in a folder inside this one.
        names = {
            p.name for p in out.iterdir() if not (p / RECORD).is_file()
        } - LEFT_BY_FILE_BROWSERS
        if any(not name.startswith(_STAGE) for name in names):
            raise ValueError(
                f"{out} already holds files that this command did not make, so it was left alone. "
                "Name a new or an empty folder for the notes."
            )
        return {}
    present = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    own = {name: record.files[name] for name in sorted(present & record.files.keys())}
    if edited := [name for name in own if _digest((out / name).read_bytes()) != own[name]]:
        raise ValueError(
            f"These files in {out} have been changed since they were built: {listing(edited)}. "
            "Rename them to keep them, or delete them, and run this again."
        )
    return own | {RECORD: ""}


def _read_record(out: Path) -> _Record | None:
    try:
        record = json.loads((out / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    match record:
        case {"format": 2, "files": dict(files), "chapters": dict(chapters)}:
            return _Record(files, chapters, record.get("language", ENGLISH))
        case {"format": int(number)} if number > FORMAT:
            raise ValueError(
                f"A later version of the workbook made the notes in {out}. Use that version, or "
                "name another folder."
            )
        case dict(files) if "format" not in files:
            pages = (re.fullmatch(r"chapters/(.+)\.html", name) for name in files)
            return _Record(files, {page[1]: "" for page in pages if page})
    return None


def _swap(files: Mapping[str, bytes], old: Collection[str], out: Path, stage: Path) -> None:
    write_files(files, stage / "new")
    moves = [(out / name, stage / "old" / name) for name in old]
    moves += [(stage / "new" / name, out / name) for name in files]
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            done.append((source, target))
    except BaseException:
        # Windows, for one, will not move a PDF that is open in a viewer.
        for source, target in reversed(done):
            target.rename(source)
        raise


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _cannot_write(out: Path, error: OSError) -> ValueError:
    return ValueError(f"Cannot put the notes in {out}: {error.strerror or error}.")
