"""Carrying a student's work from an old copy of a chapter into its new text."""

import re
from collections import defaultdict
from copy import deepcopy
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.corpus.words import generate_corpus_id
from nbformat.v4 import new_markdown_cell, new_raw_cell

from course_tools.editions import KEY, Edition, fingerprint
from course_utils.language import LANGUAGES, N_, _, speaking

REPLACED = N_(
    "**From the update:** you changed a cell that the course has now rewritten or removed. "
    "The next cell is your version, kept as text. Copy what you need from it, and delete it."
)
NEW_START = N_(
    "**From the update:** the course has changed the cell in which you answered. "
    "Your answer is above, and the new cell is below."
)
MOVED = N_(
    "**From the update:** the course has moved or removed the exercise that you answer below."
)


class Merged(NamedTuple):
    notebook: NotebookNode
    carried: int
    """How many cells the student had changed or added."""
    clashes: int
    """How many of those cells the course has changed too."""


def merge(copy: NotebookNode, base: Edition, chapter: NotebookNode) -> Merged:
    """The new chapter, with every cell that the student changed or added since `base`."""
    new = {cell.id: cell for cell in deepcopy(chapter.cells)}
    own, added = _sort_cells(deepcopy(copy.cells), base, new)
    cells, carried, clashes = [], sum(map(len, added.values())), 0
    runs_differently = follows_new_text = False
    for key in _in_order(list(new), list(own)):
        theirs, ours = own.get(key), new.get(key)
        is_rewritten = ours is None or fingerprint(ours) != base.cells.get(key)
        if theirs is None or not _is_changed(theirs, base.cells.get(key), ours):
            if ours is not None:
                cells.append(_without_course_output(ours, theirs) if runs_differently else ours)
        else:
            carried, clashes = carried + 1, clashes + is_rewritten
            is_answer = _is_answer(theirs)
            if is_answer and follows_new_text:
                _clear(theirs)  # The verdict was given on the old question.
            cells += _both(theirs, ours) if is_rewritten else [theirs]
            runs_differently |= theirs.cell_type == "code" and not is_answer and not is_rewritten
        cells += added[key]
        follows_new_text = is_rewritten
    notebook = deepcopy(chapter)
    notebook.cells = [*added[None], *cells]
    notebook.metadata.update({**copy.metadata, KEY: chapter.metadata[KEY]})
    return Merged(notebook, carried, clashes)


def note_in(cell: NotebookNode) -> str | None:
    """Which of the update's notes this cell is, in any language."""
    for language in LANGUAGES:
        with speaking(language):
            for note in (REPLACED, NEW_START, MOVED):
                if cell.source == _(note):
                    return note
    return None


def _sort_cells(
    cells: list[NotebookNode], base: Edition, new: dict[str, NotebookNode]
) -> tuple[dict[str, NotebookNode], dict[str | None, list[NotebookNode]]]:
    """The course's cells by id, and the added cells by the id of the course's cell above them."""
    known = base.cells.keys() | new.keys()
    lost = known - {cell.get("id") for cell in cells}
    own: dict[str, NotebookNode] = {}
    added: dict[str | None, list[NotebookNode]] = defaultdict(list)
    above = None
    for cell in cells:
        key = cell.get("id")
        if key not in known:
            # Pasting a cell, or saving with an old Jupyter, loses its id.
            candidates = sorted(lost - own.keys())
            key = next(
                (k for k in candidates if _is_same(cell, base.cells.get(k), new.get(k))), None
            )
        if key is None or key in own:
            cell.id = generate_corpus_id()
            added[above].append(cell)
        else:
            own[key], cell.id, above = cell, key, key
    if not own:
        raise ValueError(_("It has none of the cells of the course's chapter of that name."))
    return own, added


def _in_order(new: list[str], old: list[str]) -> list[str]:
    """The new chapter's order, with each removed cell after the cell that it followed."""
    order = list(new)
    for place, key in enumerate(old):
        if key not in order:
            order.insert(order.index(old[place - 1]) + 1 if place else 0, key)
    return order


def _is_changed(cell: NotebookNode, published: str | None, new: NotebookNode | None) -> bool:
    return fingerprint(cell) not in (published, new and fingerprint(new))


def _is_same(cell: NotebookNode, published: str | None, new: NotebookNode | None) -> bool:
    """Whether the cell has this course cell's text, or answers the same exercise."""
    exercise = _exercise_in(cell)
    is_its_answer = exercise is not None and new is not None and exercise == _exercise_in(new)
    return is_its_answer or not _is_changed(cell, published, new)


def _is_answer(cell: NotebookNode) -> bool:
    return "exercise" in cell.metadata.get("tags", []) or _exercise_in(cell) is not None


def _exercise_in(cell: NotebookNode) -> str | None:
    found = re.search(r"""\bcheck\(\s*["']([\w.]+)""", cell.source)
    return found[1] if found and cell.cell_type == "code" else None


def _both(theirs: NotebookNode, ours: NotebookNode | None) -> list[NotebookNode]:
    """The student's version of a cell, beside the course's new version if there is one."""
    theirs.id = generate_corpus_id()
    if _is_answer(theirs):
        note = new_markdown_cell(_(NEW_START if ours else MOVED))
        return [theirs, note, ours] if ours else [note, theirs]
    # Old code must not run: it could undo the correction, or stop the chapter.
    kept = new_raw_cell(theirs.source) if theirs.cell_type == "code" else theirs
    return [new_markdown_cell(_(REPLACED)), kept, *([ours] if ours else [])]


def _without_course_output(ours: NotebookNode, theirs: NotebookNode | None) -> NotebookNode:
    """Below code that the student has changed, the course's stored results may be false."""
    if theirs is not None and fingerprint(theirs) == fingerprint(ours):
        return theirs
    _clear(ours)
    return ours


def _clear(cell: NotebookNode) -> None:
    if cell.cell_type == "code":
        cell.outputs, cell.execution_count = [], None
