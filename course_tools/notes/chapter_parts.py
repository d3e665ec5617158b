"""Making everything that comes from one chapter alone. This is the slow part of a build."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from nbformat import NotebookNode

from course_tools.course_files import digest_of
from course_tools.editions import Edition, fingerprint
from course_tools.notes.answer_boxes import answer_files
from course_tools.notes.cache import keep, key_of, program_key, recall
from course_tools.notes.changes import Changes
from course_tools.notes.clean_copy import as_file, clean_copy, without_folders
from course_tools.notes.course_folder import book_chapter, data_files, key_of_inputs, named_files
from course_tools.notes.deck_source import SlideSource, deck_file, read_deck
from course_tools.notes.decks import Slide, authored_deck, plain_deck
from course_tools.notes.exercise_help import Answer
from course_tools.notes.model import Chapter
from course_tools.notes.notebook_reader import read_chapter, read_notebook
from course_tools.notes.references import extras
from course_tools.notes.running import ChapterFault, refresh, with_results
from course_tools.notes.slide_numbers import unsupported_on_slides
from course_tools.notes.stale_numbers import stale
from course_utils import CONTENT
from course_utils.exercises.catalogue import find
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.language import speaking

_UPDATE = (
    "This chapter is of an older edition. To bring it up to date and keep your changes, run "
    '`python start.py update`, or `bayes-workbook update "{folder}"`.'
)


@dataclass
class Parts:
    """A chapter with its slides and its files. Its pages wait, since they show the other chapters too."""

    chapter: Chapter
    slides: list[Slide]
    files: dict[str, bytes]
    was_run: bool
    is_settled: bool
    """False if a widget could not be drawn, so that the next build tries again."""


def key_of_parts(path: Path) -> str:
    """It starts with the program's key, since only the same program can use the parts."""
    notebook = path.read_bytes()
    try:
        text = "\n".join("".join(cell["source"]) for cell in json.loads(notebook)["cells"])
    except (ValueError, KeyError, TypeError):
        text = ""  # Reading the notebook will name its fault.
    sources = [digest_of(notebook)]
    for other in (book_chapter(path), deck := deck_of(path)):
        sources.append(digest_of(other.read_bytes()) if other.is_file() else "")
    slides = deck.read_text("utf-8", errors="replace") if deck.is_file() else ""
    inputs = key_of(
        path.name,
        sources,
        key_of_inputs(data_files(path.parent, text + slides), path.parent),
        key_of_inputs(named_files(slides, deck.parent), deck.parent),
    )
    return f"{program_key()}-{inputs}"


def recall_parts(key: str, path: Path) -> Parts | None:
    parts: Parts | None = recall(key) if key.startswith(program_key()) else None
    if parts:
        parts.chapter.path = path  # An equal chapter in another folder has the same key.
    return parts


def deck_of(path: Path) -> Path:
    """The lecturer's own deck comes before the book's."""
    return deck_file(path) if deck_file(path).exists() else deck_file(book_chapter(path))


def make_parts(path: Path, language: str) -> Parts:
    """This may run in another process, which has to be told the language."""
    with speaking(language):
        copy = read_notebook(path)
        changes = _changes(copy, path)
        try:
            return _make(path, copy, changes)
        except ChapterFault as error:
            advice = (
                f"\n{_UPDATE.format(folder=path.parent)}" if changes and changes.is_older else ""
            )
            raise ValueError(f"{path}: {error}{advice}") from None


def _make(path: Path, copy: NotebookNode, changes: Changes | None) -> Parts:
    deck = deck_of(path) if changes else deck_file(path)
    sources = read_deck(deck) if deck.exists() else []
    if changes:
        notebook, warnings, was_run = _of_the_book(changes, sources)
    else:
        (notebook, warnings), was_run = _of_the_lecturer(copy), False
    undrawn: list[str] = []
    folders = {path.parent: ".", CONTENT.parent: "…", Path.home(): "~"}
    try:
        live = with_results(
            notebook, path.parent, extras(sources), None if changes else undrawn.append
        )
        chapter = read_chapter(path, without_folders(live, folders))
        slides = _slides(sources, chapter)
    except ValueError as error:
        if changes and deck != deck_file(path) and str(error).startswith(str(deck)):
            raise ValueError(f"{error}\n{_way_to_own_deck(changes)}") from None
        raise
    chapter.warnings[:0] = [*warnings, *undrawn]
    files = _answer_files(chapter)
    files[unquote(chapter.notebook)] = as_file(without_folders(notebook, folders))
    for blocks in chapter.blocks_by_cell.values():
        for block in blocks:
            files |= block.files
    for section in chapter.sections:
        section.answer = section.answer and cast(Answer, WorkedAnswer(section.answer, chapter))
    chapter.cells, chapter.blocks_by_cell = {}, {}  # Only a deck's references need these.
    return Parts(chapter, slides, files, was_run, is_settled=not undrawn)


def _answer_files(chapter: Chapter) -> dict[str, bytes]:
    """Drawing the problems is slow, and a change to the notebook seldom affects them."""
    folder, asked = chapter.path.parent, [(s.exercise_id, s.practised) for s in chapter.sections]
    inputs = key_of_inputs(data_files(folder, ""), folder)
    key = key_of(program_key(), chapter.name, list(filter(any, asked)), inputs)
    files: dict[str, bytes] | None = recall(key)
    if files is None:
        keep(key, files := answer_files(chapter))
    return files


def _changes(copy: NotebookNode, path: Path) -> Changes | None:
    if not book_chapter(path).is_file():
        return None
    try:
        changes = Changes(copy, read_notebook(book_chapter(path)), path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return changes if changes.is_of_the_book else None


def _of_the_book(
    changes: Changes, sources: list[SlideSource]
) -> tuple[NotebookNode, list[str], bool]:
    """The clean notebook with true outputs, its warnings, and whether it had to be run."""
    path, book = changes.path, changes.book
    # In the repository, the book's own file is the one that may hold an answer.
    is_copy = path != book_chapter(path)
    cells = {
        c.id: c for c in book.cells if is_copy or fingerprint(c) == changes.edition.cells.get(c.id)
    }
    notebook, warnings = clean_copy(changes.copy, changes.edition, cells)
    must_run = changes.shows_own_record(notebook) or not changes.restore_outputs(notebook)
    if must_run:
        refresh(notebook, path.parent, extras(sources))
    changes.write_questions(notebook)
    if faults := changes.faults(notebook):
        raise ChapterFault("\n".join(faults))
    return notebook, warnings, must_run


def _of_the_lecturer(copy: NotebookNode) -> tuple[NotebookNode, list[str]]:
    notebook, warnings = clean_copy(copy, Edition(0, "", {}), {})
    has_outputs = any(cell.get("outputs") for cell in notebook.cells)
    if found := dict.fromkeys(text for _, text in stale(notebook.cells) if has_outputs):
        warnings.append(f"has numbers that no code near them shows: {', '.join(found)}.")
    return notebook, warnings


def _slides(sources: list[SlideSource], chapter: Chapter) -> list[Slide]:
    if not sources:
        return [] if chapter.is_appendix else plain_deck(chapter)
    slides = authored_deck(sources, chapter)
    if found := list(dict.fromkeys(unsupported_on_slides(sources, chapter))):
        faults = [
            str(place.fault(f"The number {number} does not come from the chapter."))
            for place, number in found
        ]
        way_out = (
            f"Correct each number. If one is made up, write `@invented {found[0][1]}` on its slide."
        )
        raise ValueError("\n".join([*faults, way_out]))
    return slides


def _way_to_own_deck(changes: Changes) -> str:
    path = changes.path
    sentences = [
        f"That is the book's deck, and it does not fit your {path.name}.",
        *([_UPDATE.format(folder=path.parent)] if changes.is_older else []),
        "To get a copy of the deck that you can edit, run this command again with --copy-slides.",
    ]
    return " ".join(sentences)


class WorkedAnswer:
    """An answer's texts, worked out once. Unlike an exercise's record, these can be kept in the cache."""

    def __init__(self, answer: Answer, chapter: Chapter) -> None:
        self._id, self._chapter = answer.exercise.id, chapter
        for name in dir(answer):
            if not name.startswith("_") and _is_data(value := getattr(answer, name)):
                setattr(self, name, value)

    @property
    def exercise(self) -> Exercise:
        return find(self._id, self._chapter.path.parent)

    @property
    def problem(self) -> Problem:
        return self.exercise.problem


def _is_data(value: object) -> bool:
    return value is None or isinstance(value, str | int | list | dict)
