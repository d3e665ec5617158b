"""Removing the differences between cells that nobody can see."""

from itertools import pairwise
from unicodedata import normalize

from course_utils.datasets.reading.grid import Row, counted

_ZERO_WIDTH = "\u200b\u200e\u200f\u2060\ufeff"
_SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + _ZERO_WIDTH


def trim(cell: str) -> str:
    """Without spaces of any kind around it, and with é as one character however it was typed."""
    return normalize("NFC", cell.strip(_SPACES))


def single_spaced(cell: str) -> str:
    return " ".join(cell.split())


def trim_rows(rows: list[Row], tidied: list[str]) -> list[Row]:
    """The rows that hold anything, trimmed."""
    if padded := sum(cell != cell.strip(_SPACES) for row in rows for cell in row.cells):
        tidied.append(f"Removed spaces around {counted(padded, 'cell')}.")
    trimmed = (row._replace(cells=[trim(cell) for cell in row.cells]) for row in rows)
    kept = [row for row in trimmed if any(row.cells)]
    # Counted from line numbers, since a workbook does not list its empty rows.
    if empty := sum(below.gap_after(above) for above, below in pairwise(kept)):
        tidied.append(f"Skipped {counted(empty, 'empty row')}.")
    return kept
