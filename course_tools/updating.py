"""Bringing the chapters in a student's folder up to date."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import nbformat
from nbformat import NotebookNode, ValidationError
from nbformat.reader import NotJSONError

from course_tools.course_files import chapters, copy_course
from course_tools.editions import edition_of
from course_tools.merging import Merged, merge
from course_utils.display.widget import drop_live_views

BACKUPS = "backup"
_DAMAGE = (NotJSONError, UnicodeError, ValidationError, AttributeError, KeyError, TypeError)


def outdated(folder: Path) -> tuple[dict[str, Merged], dict[str, str]]:
    """What each chapter with newer text would become, and why any other cannot be updated."""
    merged, refused = {}, {}
    for path in chapters():
        if (folder / path.name).exists():
            try:
                if result := _merged(folder / path.name, path):
                    merged[path.name] = result
            except (OSError, ValueError) as error:
                refused[path.name] = str(error)
    return merged, refused


def update_course(folder: Path) -> None:
    """Rewrite each outdated chapter, after putting the old file in a new backup folder."""
    if not any((folder / path.name).exists() for path in chapters()):
        raise ValueError(f"There is no chapter of the course in {folder}, so nothing was updated.")
    merged, refused = outdated(folder)
    if merged:
        (folder / BACKUPS).mkdir(exist_ok=True)
        backup = Path(mkdtemp(prefix=time.strftime("%Y-%m-%d_%H%M%S_"), dir=folder / BACKUPS))
        for name in merged:
            shutil.copy2(folder / name, backup)
        print(f"Your files, as they were, are in {backup}")
    for name, (notebook, carried, clashes) in merged.items():
        _replace(folder / name, nbformat.writes(notebook) + "\n")
        print(f"Updated {name}. Your own cells carried over: {carried}.")
        if clashes:
            print(f'    Of those, the course also changed {clashes}. Look for "From the update".')
    added = copy_course(folder).added
    for name in added:
        print(f"Added {name}.")
    if refused:
        lines = (f"{name} was left as it is. {reason}" for name, reason in refused.items())
        raise ValueError("\n".join([*lines, "For a fresh copy, rename the file and update again."]))
    if not merged and not added:
        print(f"The course in {folder} is up to date.")


def _merged(copy_path: Path, chapter_path: Path) -> Merged | None:
    chapter = _read(chapter_path)
    newest = edition_of(chapter, chapter_path.name)
    try:
        copy = _read(copy_path)
        drop_live_views(copy)
        base = edition_of(copy, chapter_path.name)
        return merge(copy, base, chapter) if base.is_behind(newest) else None
    except _DAMAGE as error:
        raise ValueError("It is damaged, or is not a notebook.") from error


def _read(path: Path) -> NotebookNode:
    # `nbformat.read` would also validate, and print a page about any harmless extra field.
    notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(path.read_bytes()), 4)
    return notebook


def _replace(path: Path, text: str) -> None:
    """Write the whole file or none of it."""
    path = path.resolve()
    with TemporaryDirectory(dir=path.parent, prefix=".update-") as scratch:
        draft = Path(scratch, path.name)
        draft.write_text(text, encoding="utf-8", newline="\n")
        shutil.copymode(path, draft)
        draft.replace(path)
