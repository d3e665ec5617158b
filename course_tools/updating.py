"""Bringing the chapters in a student's folder up to date."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import nbformat
from nbformat import NotebookNode, ValidationError
from nbformat.reader import NotJSONError

from course_tools.course_files import chapters, copy_course
from course_tools.editions import edition_of, language_of
from course_tools.merging import Merged, merge
from course_utils.display.widget import drop_live_views
from course_utils.formatting import sentences
from course_utils.language import _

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
        text = _("There is no chapter of the course in {folder}, so nothing was updated.")
        raise ValueError(text.format(folder=folder))
    merged, refused = outdated(folder)
    if merged:
        (folder / BACKUPS).mkdir(exist_ok=True)
        backup = Path(mkdtemp(prefix=time.strftime("%Y-%m-%d_%H%M%S_"), dir=folder / BACKUPS))
        for name in merged:
            shutil.copy2(folder / name, backup)
        print(_("Your files, as they were, are in {folder}").format(folder=backup))
    for name, (notebook, carried, clashes) in merged.items():
        _replace(folder / name, nbformat.writes(notebook) + "\n")
        text = _("Updated {name}. Your own cells carried over: {count}.")
        print(text.format(name=name, count=carried))
        if clashes:
            text = _('Of those, the course also changed {count}. Look for "From the update".')
            print(f"    {text.format(count=clashes)}")
    added = copy_course(folder).added
    for name in added:
        print(_("Added {name}.").format(name=name))
    if refused:
        left = _("{name} was left as it is.")
        lines = [sentences(left.format(name=name), reason) for name, reason in refused.items()]
        lines.append(_("For a fresh copy, rename the file and update again."))
        raise ValueError("\n".join(lines))
    if not merged and not added:
        print(_("The course in {folder} is up to date.").format(folder=folder))


def _merged(copy_path: Path, chapter_path: Path) -> Merged | None:
    chapter = _read(chapter_path)
    newest = edition_of(chapter, chapter_path.name)
    try:
        copy = _read(copy_path)
        if language_of(copy) != language_of(chapter):
            raise ValueError(_("It does not state the same language as the other chapters."))
        drop_live_views(copy)
        base = edition_of(copy, chapter_path.name)
        return merge(copy, base, chapter) if base.is_behind(newest) else None
    except _DAMAGE as error:
        raise ValueError(_("It is damaged, or is not a notebook.")) from error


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
