"""What a lecturer has changed in a chapter of the book, and which numbers that has made stale."""

import ast
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode

from course_tools.editions import checked_id, edition_of, fingerprint, has_published_outputs
from course_tools.notes.clean_copy import is_personal
from course_tools.notes.stale_numbers import (
    claims,
    named_numbers,
    numbers,
    sentence_with,
    stale,
    values_in,
)
from course_utils import CONTENT
from course_utils.exercises.catalogue import file_for, in_chapter
from course_utils.exercises.record import Exercise

WAY_OUT = (
    "Correct each number. If the text makes one up, or works it out by hand, state that in the "
    'cell\'s metadata, as in "numbers": {{"{number}": "text"}}. JupyterLab shows the metadata in the '
    "Property Inspector, under Advanced Tools."
)


class Changes:
    """A copy of a chapter, set against the edition that it was copied from."""

    def __init__(self, copy: NotebookNode, book: NotebookNode, path: Path) -> None:
        self.copy, self.book, self.path = copy, book, path
        self.edition = edition_of(copy, path.name)
        self.is_older = self.edition.is_behind(edition_of(book, path.name))
        self._recover_ids()

    @property
    def is_of_the_book(self) -> bool:
        """A lecturer's own chapter may merely have the same name."""
        return any(cell.id in self.edition.cells for cell in self.copy.cells)

    def is_edited(self, cell: NotebookNode) -> bool:
        return fingerprint(cell) != self.edition.cells.get(cell.id)

    def has_other_code(self, clean: NotebookNode) -> bool:
        code = _worked(clean)
        # An edition's record does not say which of its cells are code.
        harmless = {c.id for c in self.book.cells if c.cell_type != "code" or is_personal(c)}
        harmless |= {c.id for c in self.copy.cells if c.cell_type != "code" or is_personal(c)}
        harmless -= {cell.id for cell in code}
        published = {key for key in self.edition.cells if key not in harmless}
        order = [cell.id for cell in _worked(self.book) if cell.id in published]
        is_moved = not self.is_older and [cell.id for cell in code] != order
        return is_moved or published != {cell.id for cell in code} or any(map(self.is_edited, code))

    def shows_own_record(self, clean: NotebookNode) -> bool:
        """Whether an output comes from a record that the lecturer has replaced."""
        code = "\n".join(cell.source for cell in _worked(clean))
        keys = re.findall(r"""\b(?:hint|solution|question)\(\s*["'](.+?)["']""", code)
        own = self.path.parent / "exercises"
        return own != CONTENT / "exercises" and any((own / file_for(k)).exists() for k in keys)

    def restore_outputs(self, clean: NotebookNode) -> bool:
        """Put in the outputs that were published with this very code. False if there are none."""
        code = _worked(clean)
        for source in (self.book, self.copy):
            edition, theirs = edition_of(source, self.path.name), _worked(source)
            is_same = [(c.id, fingerprint(c)) for c in code] == [
                (c.id, edition.cells.get(c.id)) for c in theirs
            ]
            if is_same and has_published_outputs(source, edition):
                for cell, original in zip(code, theirs, strict=True):
                    cell.outputs = deepcopy(original.outputs)
                    cell.execution_count = original.execution_count
                return not self.has_other_code(clean)
        return False

    def write_questions(self, clean: NotebookNode) -> None:
        """A question that the lecturer has not edited follows its record, as the answer does."""
        for cell, exercise in self._questions(clean):
            statement = exercise.problem.statement()
            if not self.is_edited(cell) and statement not in cell.source:
                heading = re.match(r"#+ .*\n+|", cell.source)
                cell.source = f"{heading[0] if heading else ''}{statement}"

    def faults(self, clean: NotebookNode) -> list[str]:
        """A sentence for each stale number, and then the ways out."""
        has_other_code = self.has_other_code(clean)
        added = {cell.id for cell in clean.cells} - self.edition.cells.keys()
        is_suspect = has_other_code or any(map(self.is_edited, clean.cells))
        found = [
            (cell, text)
            for cell, text in (stale(clean.cells, added) if is_suspect else [])
            if has_other_code or self.is_edited(cell)
        ]
        faults = [
            f'  {text} in cell {cell.id}: "{sentence_with(text, cell.source)}"'
            for cell, text in found
        ]
        if found:
            faults = ["These numbers do not come from the code near them.", *faults]
            faults.append(WAY_OUT.format(number=found[0][1]))
        return list(dict.fromkeys([*faults, *self._faults_in_exercises(clean, has_other_code)]))

    def _faults_in_exercises(self, clean: NotebookNode, has_other_code: bool) -> Iterator[str]:
        lost = _known(self.book) - _known(clean) if has_other_code and not self.is_older else set()
        for cell, exercise in self._questions(clean):
            record = exercise.file.name
            way_out = f"Change the number in {self.path.parent / 'exercises' / record}"
            if exercise.file.parent != self.path.parent / "exercises":
                way_out += f", after copying that file from {CONTENT / 'exercises'}"
            set_with = {typed.value for typed in claims(exercise.problem.statement())}
            for typed in claims(cell.source.partition("\n")[2]) if self.is_edited(cell) else []:
                if typed.value not in set_with and named_numbers(cell).get(typed.text) != "text":
                    yield (
                        f"The question of exercise {exercise.id} now says {typed.text}, but its answer "
                        f"is worked out without that number. {way_out}."
                    )
            for text, value in _typed_givens(exercise) if lost else []:
                if value in lost and value not in set_with:
                    yield (
                        f"Exercise {exercise.id} is worked out with {text}, which the chapter no "
                        f"longer holds. {way_out}."
                    )

    def _questions(self, clean: NotebookNode) -> Iterator[tuple[NotebookNode, Exercise]]:
        for cell, answer in pairwise(clean.cells):
            if (key := checked_id(answer)) and "question" in cell.metadata.get("tags", []):
                with suppress(KeyError):
                    yield cell, in_chapter(key, self.path.parent)[key]

    def _recover_ids(self) -> None:
        """Pasting a cell, or saving it in Colab, loses its id."""
        present = {cell.id for cell in self.copy.cells}
        lost = {key: mark for key, mark in self.edition.cells.items() if key not in present}
        for cell in self.copy.cells:
            if cell.id not in self.edition.cells:
                same = (key for key, mark in lost.items() if mark == fingerprint(cell))
                key = cell.metadata["id"] if cell.metadata.get("id") in lost else next(same, None)
                if key:
                    cell.id = key
                    del lost[key]


def _worked(notebook: NotebookNode) -> list[NotebookNode]:
    code = (cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip())
    return [cell for cell in code if not is_personal(cell)]


def _known(notebook: NotebookNode) -> set[Fraction]:
    """The numbers that are typed in the chapter's code, and what each leaves of 1."""
    typed = set().union(*(values_in(NotebookNode(source=c.source)) for c in _worked(notebook)))
    return typed | {1 - value for value in typed}


def _typed_givens(exercise: Exercise) -> list[tuple[str, Fraction]]:
    record = ast.parse(inspect.getsource(exercise.record)).body[0]
    assert isinstance(record, ast.FunctionDef)
    return [(n.text, n.value) for n in numbers(ast.unparse(record.args)) if not n.is_small_count()]
