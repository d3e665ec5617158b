"""What a course's folder holds: its chapters, their decks, and the files that their code may read."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from course_tools.course_files import LEFT_BY_FILE_BROWSERS, write_files
from course_tools.notes.cache import cache_folder, digest_of_file, key_of
from course_tools.notes.deck_source import deck_file
from course_tools.notes.output_folder import RECORD
from course_tools.quiz.request import read_chapters
from course_tools.updating import BACKUPS
from course_utils import CONTENT
from course_utils.exercises import history
from course_utils.formatting import listing
from course_utils.language import LANGUAGES, edition_folder

LARGE_FILE, MOST_BYTES, MOST_FILES = 10 * 2**20, 100 * 2**20, 2000
_SCRATCH = re.compile(r"Untitled\d*|.*-Copy\d+")  # JupyterLab gives these names.
_LETTERS = re.compile(r"\b([A-Za-z])-([A-Za-z])\b")
_ASSIGNMENT = re.compile(rb'"grade_id" *:|BEGIN (SOLUTION|HIDDEN TESTS)')
_NOT_DATA = {BACKUPS, "slides", "assignments", "__pycache__", "node_modules"}
_MARKS_OF_OTHER_FOLDERS = {RECORD, "pyvenv.cfg", "conda-meta"}
_NAMES = re.compile(r"""(?:["']|\]\(<?)(?=([^"'<>\n]{1,250}?\.\w{1,10})["')> ])""")


def find_chapters(folder: Path) -> tuple[list[Path], list[str]]:
    """The chapters in order, and a sentence about each notebook that is not a chapter."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give --course the folder of the notebooks.")
    found, left_out = [], []
    for path in sorted(folder.glob("[!.]*.ipynb"), key=lambda path: path.name):
        if _SCRATCH.fullmatch(path.stem):
            left_out.append(f"{path.name} is left out. To include it, give it a name of its own.")
        elif _ASSIGNMENT.search(path.read_bytes()):
            left_out.append(f"{path.name} is left out, because it is an assignment.")
        else:
            found.append(path)
    if not found:
        raise ValueError("\n".join([f"There is no chapter in {folder}.", *left_out]))
    return found, left_out


def choose(typed: Sequence[str], names: Iterable[str]) -> set[str]:
    """The names that `--chapters` asks for: in whole, or by their numbers, letters or words."""
    names = sorted(names)
    spellings = {name: set(map(_plain, [name, *name.split("_", 1)])) for name in names}
    chosen, rest = set(), []
    for text in typed:
        # A lecturer's own name may hold signs that a list of chapters cannot.
        for item in [text] if _stem(text) in names else text.split(","):
            if _stem(item) in names:
                chosen.add(_stem(item))
            else:
                rest.append(item)
    known = listing([name.partition("_")[0] for name in names])
    for item in read_chapters(_LETTERS.sub(_each_letter, " ".join(rest))):
        if not (matches := {name for name in names if _plain(item) in spellings[name]}):
            raise ValueError(f"There is no chapter {item}. Choose from {known}.")
        chosen |= matches
    if not chosen:
        raise ValueError(f"--chapters names no chapter. Choose from {known}.")
    return chosen


def book_chapter(path: Path) -> Path:
    """Where the book has the chapter of this name, if it has one."""
    return edition_folder() / path.name


def copy_decks(chapters: Iterable[Path]) -> Iterator[Path]:
    """Give each chapter a copy of the book's deck, unless it has a deck. Yields the new files."""
    for path in chapters:
        ours, theirs = deck_file(book_chapter(path)), deck_file(path)
        if ours.exists() and not theirs.exists():
            names = [*named_files(ours.read_text("utf-8"), ours.parent), ours.name]
            new = [name for name in names if not (theirs.parent / name).exists()]
            write_files({name: (ours.parent / name).read_bytes() for name in new}, theirs.parent)
            yield theirs


def named_files(text: str, folder: Path) -> list[str]:
    """The files whose paths this code or Markdown spells out."""
    names = {form for name in _NAMES.findall(text) for form in (name, unquote(name))}
    # Unlike Path's method, this does not raise for a name that no file could have.
    return sorted(name for name in names if os.path.isfile(folder / name))  # noqa: PTH113


def data_files(folder: Path, code: str) -> list[str]:
    """The files that this code is given, by their paths from the folder.

    It gets a large file, or any data from a large folder, only by spelling out the file's path.
    """
    own = (path for path in folder.glob("exercises/*.*") if path.is_file() and folder != CONTENT)
    named = {*named_files(code, folder), *(f"exercises/{path.name}" for path in own)}
    others, total = set(), 0
    for place, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if _may_hold_data(Path(place, name))]
        for path in (Path(place, name) for name in names if _may_be_data(name)):
            if path.is_file() and os.access(path, os.R_OK) and path.stat().st_size < LARGE_FILE:
                others.add(path.relative_to(folder).as_posix())
                total += path.stat().st_size
        if total > MOST_BYTES or len(others) > MOST_FILES:
            return sorted(named)
    return sorted(named | others)


def key_of_inputs(names: Iterable[str], folder: Path) -> str:
    """Of these files, and of the book's exercises in English and in the chosen language."""
    records = [*CONTENT.glob("exercises/*.*"), *edition_folder().glob("exercises/*.*")]
    return key_of(
        {p.relative_to(CONTENT).as_posix(): digest_of_file(p) for p in records if p.is_file()},
        {name: digest_of_file(folder / name) for name in names},
    )


def _may_hold_data(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _NOT_DATA or not os.access(folder, os.R_OK):
        return False
    # The book's own subfolders hold its exercises and its translations, which have keys of their own.
    is_the_books = folder.parent == CONTENT and folder.name in ("exercises", *LANGUAGES)
    if is_the_books or folder.resolve() == cache_folder().resolve():
        return False
    is_loop = folder.is_symlink() and folder.parent.resolve().is_relative_to(folder.resolve())
    return not is_loop and not any((folder / mark).exists() for mark in _MARKS_OF_OTHER_FOLDERS)


def _may_be_data(name: str) -> bool:
    is_ours = name.endswith(".ipynb") or name == history.FILE_NAME
    return not (is_ours or name.startswith(".") or name in LEFT_BY_FILE_BROWSERS)


def _stem(typed: str) -> str:
    return Path(typed.strip()).name.removesuffix(".ipynb")


def _each_letter(ends: re.Match[str]) -> str:
    first, last = sorted(ord(letter.upper()) for letter in ends.groups())
    return ",".join(map(chr, range(first, last + 1)))


def _plain(name: str) -> str:
    return re.sub(r"^0+(?=\d)", "", name).casefold()
