"""CSV that comes back from a spreadsheet as it went in."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from course_utils.datasets.reading.cells import cells_of, decode, split_text

# A spreadsheet would run these as formulas, or rewrite them as numbers, dates or truth values.
_AT_RISK = re.compile(r"\s*[=+\-@'＝＋－＠]|0\d|\d{12}|\d+[-/.:,eE]\d|(?i:true|false)$")
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)")


def to_csv(header: list[str], rows: list[dict[str, str]], numeric: set[str]) -> bytes:
    """With the mark by which Excel knows UTF-8. An apostrophe keeps risky text as text."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_guarded, header))
    for row in rows:
        cells = {name: row.get(name, "") for name in header}
        writer.writerow(
            cell if name in numeric and NUMBER.fullmatch(cell) else _guarded(cell)
            for name, cell in cells.items()
        )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def read_csv(path: Path, names: list[str], required: list[str]) -> dict[int, dict[str, str]]:
    """Each row by its line. The `names` are recognised however they are capitalised or spaced."""
    grid = split_text(decode(path.read_bytes(), None, []), None, True, [])
    rows = zip(grid.rows.index, map(cells_of, grid.rows), strict=True)
    lines = [(line, list(map(_unguarded, cells))) for line, cells in rows]
    lines = [(line, cells) for line, cells in lines if any(cells)]
    proper = {_loosely(name): name for name in names} | {name: name for name in names}
    header = [proper.get(c) or proper.get(_loosely(c), c) for _, cells in lines[:1] for c in cells]
    if not set(required) <= set(header):
        raise ValueError(
            f"Its first row must name the columns, {' and '.join(required)} among them."
        )
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise ValueError(f"It has two columns called {repeated[0]!r}. Rename one.")
    for line, cells in lines:
        if stray := [
            cell for n, cell in enumerate(cells) if cell and not "".join(header[n : n + 1])
        ]:
            raise ValueError(f"Line {line} has {stray[0]!r} in a column with no name. Give it one.")
    return {
        line: {name: "".join(cells[n : n + 1]) for n, name in enumerate(header) if name}
        for line, cells in lines[1:]
    }


def _loosely(name: str) -> str:
    return re.sub(r"[\s_]+", "", name.casefold())


def _guarded(cell: str) -> str:
    return f"'{cell}" if _AT_RISK.match(cell) else cell


def _unguarded(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().removeprefix("'")
