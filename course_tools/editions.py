"""The record in each chapter of what its cells held when it was published.

A copy keeps the record, so a cell that no longer matches it is one that the student has changed.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode, from_dict

from course_utils.language import ENGLISH, _

KEY, FORMAT = "bayes_workbook", 1
LANGUAGE_KEY = "bayes_workbook_language"
# The chapters of version 0.1.0 carry no record. This file holds theirs, and never changes.
FIRST_EDITIONS = Path(__file__).with_name("first_editions.json")


class Edition(NamedTuple):
    number: int
    digest: str
    """Of the whole chapter: its cells in order, and the text of their outputs."""
    cells: dict[str, str]
    """Each cell's fingerprint, by the cell's id."""

    def is_behind(self, other: "Edition") -> bool:
        return self.number <= other.number and self.digest != other.digest


def fingerprint(cell: NotebookNode) -> str:
    """A short code for what a cell says, whatever its line endings."""
    lines = [line.rstrip() for line in cell.source.strip().splitlines()]
    # A widget's grid counts too, so that `update` brings a new grid and keeps a lecturer's own.
    if grid := cell.metadata.get("frames"):
        lines.append(json.dumps(grid, sort_keys=True))
    return _short_hash([cell.cell_type, lines])


def checked_id(cell: NotebookNode) -> str | None:
    """The exercise that this cell calls `check` on."""
    call = re.search(r"""check\(\s*["'](.+?)["']""", cell.source)
    return call[1] if call else None


def language_of(notebook: NotebookNode) -> str:
    """The language that a chapter or an assignment states in its metadata."""
    return str(notebook.metadata.get(LANGUAGE_KEY, ENGLISH))


def edition_of(notebook: NotebookNode, name: str) -> Edition:
    """The edition that this chapter is, or was copied from."""
    record = notebook.metadata.get(KEY)
    if record is None:
        return Edition(*json.loads(FIRST_EDITIONS.read_bytes()).get(name, (0, "", {})))
    if record["format"] != FORMAT:
        raise ValueError(_("It comes from a later version of the workbook."))
    return Edition(record["edition"], record["digest"], dict(record["cells"]))


def record_edition(notebook: NotebookNode, previous: Edition) -> None:
    """Record what the chapter now holds, under the next number if that has changed."""
    cells = {cell.id: fingerprint(cell) for cell in notebook.cells}
    digest = _digest(cells, notebook)
    number = previous.number + (digest != previous.digest)
    record = {"format": FORMAT, "edition": number, "digest": digest, "cells": cells}
    notebook.metadata[KEY] = from_dict(record)


def has_published_outputs(notebook: NotebookNode, edition: Edition) -> bool:
    # A notebook's file sorts the record's keys, but the digest has them in the order of the cells.
    cells = {cell.id: edition.cells[cell.id] for cell in notebook.cells if cell.id in edition.cells}
    return _digest(cells, notebook) == edition.digest


def _digest(cells: dict[str, str], notebook: NotebookNode) -> str:
    shown = [
        output.get("text") or output.get("data", {}).get("text/plain")
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    ]
    return _short_hash([cells, shown])


def _short_hash(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]
