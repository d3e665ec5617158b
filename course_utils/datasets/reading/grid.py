"""A file's cells as text, before any is taken for a name or a value."""

from dataclasses import dataclass, field
from typing import NamedTuple


class TableError(ValueError):
    """The file cannot be read as a table, or could be read in more than one way."""


class Row(NamedTuple):
    line: int  # As an editor or a spreadsheet numbers it.
    cells: list[str]
    height: int = 1  # A quoted cell may run over several lines.

    def gap_after(self, above: "Row") -> int:
        return self.line - above.line - above.height

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Grid:
    rows: list[Row]
    usual_decimal: str | None  # What this kind of file uses, if the kind settles it.
    # The first line, last line and name of each merged range.
    merged: list[tuple[int, int, str]] = field(default_factory=list)


@dataclass
class Column:
    name: str
    cells: list[str]
    lines: list[int]

    def fault(self, cell: str, text: str) -> TableError:
        """An error about the first cell that holds this value."""
        line = self.lines[self.cells.index(cell)]
        return TableError(f"Line {line} has {quoted(cell)} under {self.name!r}, {text}")


def quoted(*cells: str) -> str:
    """The start of a cell or a row, short enough for a message."""
    text = ", ".join(cells)
    return repr(text if len(text) <= 50 else text[:49] + "…")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
