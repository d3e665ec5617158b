"""Finding the chapters, and writing them or other files to a folder."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from course_tools.editions import LANGUAGE_KEY
from course_utils import CONTENT
from course_utils.language import ENGLISH, LANGUAGES, _, edition_folder

FIRST_CHAPTER = "00_start_here.ipynb"
# `share --language` writes this file into its zip. It holds the language of a new folder.
DEFAULT_LANGUAGE = "language.txt"
LEFT_BY_FILE_BROWSERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


class Copied(NamedTuple):
    folder: Path
    added: list[str]
    kept: list[str]

    def describe(self) -> str:
        lines = [_("The course is in {folder}").format(folder=self.folder)]
        if self.added:
            lines.append(_("Notebooks added: {count}.").format(count=len(self.added)))
        if self.kept:
            lines.append(
                _(
                    "Notebooks already there, and left as they are: {count}. "
                    "For a fresh copy of one, rename yours and run this again."
                ).format(count=len(self.kept))
            )
        return "\n".join(lines)


def chapters() -> list[Path]:
    return sorted(edition_folder().glob("*.ipynb"))


def default_language() -> str:
    stated = CONTENT / DEFAULT_LANGUAGE
    return stated.read_text(encoding="utf-8").strip() if stated.exists() else ENGLISH


def language_in(folder: Path) -> str | None:
    """The language that most of the folder's chapters state. None if no chapter can be read."""
    stated: Counter[str] = Counter()
    for chapter in sorted(CONTENT.glob("*.ipynb")):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            metadata = json.loads((folder / chapter.name).read_bytes())["metadata"]
            stated[metadata.get(LANGUAGE_KEY, ENGLISH)] += 1
    return max(filter(stated.get, LANGUAGES), key=stated.__getitem__, default=None)


def copy_course(folder: Path) -> Copied:
    """Add the chapters that the folder lacks, and touch nothing that is there."""
    if folder.is_file():
        text = _("Cannot put the course in {folder}: that is a file, not a folder.")
        raise ValueError(text.format(folder=folder))
    folder.mkdir(parents=True, exist_ok=True)
    copied = Copied(folder, [], [])
    for chapter in chapters():
        was_added = _write_new(folder / chapter.name, chapter.read_bytes())
        (copied.added if was_added else copied.kept).append(chapter.name)
    return copied


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, never half of either."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def _write_new(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        # Half a notebook would pass for the student's own work ever after.
        path.unlink()
        raise
    return True
