"""Finding the line that names the columns."""

import re
from collections import Counter
from collections.abc import Collection
from statistics import median_high

from course_utils.datasets.reading.grid import Row, TableError, quoted
from course_utils.datasets.reading.numbers import is_number

_SAMPLE_ROWS = 1_000


def find_header(rows: list[Row], line: int | None, missing: Collection[str]) -> int:
    """The header's position among the rows. Whatever stands above it is a title."""
    if line is not None:
        for index, row in enumerate(rows):
            if row.line == line:
                return index
        raise TableError(f"No row starts on line {line!r}. Give header= the line with the names.")
    sample = rows[:_SAMPLE_ROWS]
    index = _skip_titles(sample)
    header = rows[index]
    body = [row for row in sample[index + 1 :] if row.cells != header.cells]
    if len(header.filled) == 1 and not any(len(row.filled) > 1 for row in body):
        _require_plain_name(header, body)
    columns = [
        (name, [cell for row in body for cell in row.cells[i : i + 1] if cell not in missing])
        for i, name in enumerate(header.cells)
        if name not in missing
    ]
    if _looks_like_data(columns):
        one_name = index == 1 and len(header.cells) == 2
        raise TableError(
            f"Line {header.line} looks like data, not the names of the columns: "
            f"{quoted(*header.filled)}. If the file has no header, give names=[...]. "
            f"If it has, give its line, as in header={header.line}."
            + (" For one column with decimal commas, give separator=';'." if one_name else "")
        )
    if body and _starts_with_names(columns, after_gap=body[0].gap_after(header) > 0):
        raise TableError(
            f"Both line {header.line} and line {body[0].line}, {quoted(*body[0].filled)}, could name "
            f"the columns. Give header={header.line} or header={body[0].line}."
        )
    if index and _may_be_header(rows[index - 1], header) and not _shows_names(columns):
        raise TableError(
            f"Line {rows[index - 1].line}, {quoted(*rows[index - 1].filled)}, is either a title or a "
            f"header with too few names. Name every column, or give header={header.line} if it is a title."
        )
    return index


def _may_be_header(title: Row, below: Row) -> bool:
    return not below.gap_after(title) and (len(title.filled) > 1 or len(below.filled) == 2)


def _shows_names(columns: list[tuple[str, list[str]]]) -> bool:
    """Whether some name stands out from its column: above numbers, or above labels that recur."""
    return any(
        name not in cells and (len(set(cells)) < len(cells) or all(map(is_number, cells)))
        for name, cells in columns
        if cells
    )


def _skip_titles(rows: list[Row]) -> int:
    """A title is a lone cell, or a few cells above a table that is clearly wider."""
    counts = [len(row.filled) for row in rows]
    width = median_high([count for count in counts if count > 1] or [1])
    if width == 1:
        return 0
    start = next(index for index, count in enumerate(counts) if count >= width)
    for index, row in enumerate(rows[:start]):
        set_apart = any(rows[i + 1].gap_after(rows[i]) for i in range(index, start))
        # Lacking one name, it is more likely a header with a fault than a title.
        narrow = counts[index] <= width / 2 or (set_apart and counts[index] < width - 1)
        names_one_column = index == start - 1 and width == 2 and row.cells[0] == ""
        if not narrow or (names_one_column and rows[start].cells[0]):
            return index
    # In a one-column file, a comma in a late line must not turn all before it into a title.
    return 0 if start > max(2, len(rows) - start) or start == len(rows) - 1 else start


def _require_plain_name(header: Row, body: list[Row]) -> None:
    """Any text is a table of one column, so only the plainest is taken for one unasked."""
    if not re.fullmatch(r"[\w-]+", header.filled[0]) or (body and body[0].gap_after(header)):
        raise TableError(
            f"Line {header.line}, {quoted(*header.filled)}, has no commas, semicolons or tabs between "
            "names, so this may not be a table. Give its separator, as in separator=' ', or for a "
            f"single column the line with its name, as in header={header.line}."
        )


def _looks_like_data(columns: list[tuple[str, list[str]]]) -> bool:
    if any(not is_number(name) and cells and all(map(is_number, cells)) for name, cells in columns):
        return False  # A word above numbers is a name.
    repeating = [(name, cells) for name, cells in columns if len(set(cells)) < len(cells)]
    recurring = sum(name.casefold() in map(str.casefold, cells) for name, cells in columns)
    return any(is_number(name) for name, _ in columns) or recurring >= max(1, len(repeating) / 2)


def _starts_with_names(columns: list[tuple[str, list[str]]], after_gap: bool) -> bool:
    """Whether the first row is unlike all the others, as when a title has been taken for the header."""
    below = [cells for _, cells in columns if cells]
    if any(is_number(cells[0]) or cells.count(cells[0]) > 1 for cells in below):
        return False
    regular = sum(min(Counter(cells[1:]).values(), default=0) > 1 for cells in below)
    return regular >= (1 if after_gap else 2)
