"""Telling the rows of data from the notes, totals and repeated headers among them."""

import math
import re
from collections import Counter

from course_utils.datasets.reading.grid import Row, TableError, counted, quoted
from course_utils.datasets.reading.numbers import MARKS, is_number, readings

_TOTAL = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|小计|合計|總計) ?[:：]?"
)
_AVERAGE = re.compile(r"(?i)(average|mean|平均值?) ?[:：]?")


def drop_repeated_headers(header: Row, rows: list[Row], tidied: list[str]) -> list[Row]:
    if len(header.filled) == 1:  # A single word may be a value too.
        return rows
    body = [row for row in rows if row.cells != header.cells]
    if repeats := len(rows) - len(body):
        tidied.append(f"Skipped {counted(repeats, 'repeat')} of the header.")
    return body


def drop_footnotes(header: Row, rows: list[Row], tidied: list[str]) -> list[Row]:
    """Leave out phrases that stand alone at the end, below an empty row."""
    end = len(rows)
    while end and len(header.filled) > 1 and _is_phrase(rows[end - 1]):
        end -= 1
    if not 0 < end < len(rows) or not rows[end].gap_after(rows[end - 1]):
        return rows
    note = rows[end]
    tidied.append(f"Skipped the note from line {note.line} on, {quoted(*note.filled)}.")
    return rows[:end]


def require_only_data(header: Row, rows: list[Row]) -> None:
    """Raise at a row that may be a total, a heading or a note, since it would count as a case."""
    first = header.cells.index(header.filled[0])
    seen = Counter(row.filled[0] for row in rows)
    few_labels = len(seen) <= len(rows) / 2
    second_header = _second_header(rows)
    for above, row in zip([header, *rows], rows, strict=False):
        label, *others = row.filled
        last, novel = row is rows[-1], seen[label] == 1
        only_numbers = bool(others) and all(map(is_number, others))
        total = _TOTAL.fullmatch(label) and (only_numbers or (last and novel))
        average = _AVERAGE.fullmatch(label) and only_numbers and last and novel
        alone = not others and len(header.filled) > 1 and row.cells[first : first + 1] == [label]
        wide = len(header.filled) > 2
        note = alone and novel and (last or few_labels) and (wide or _is_phrase(row))
        if total or average or (last and _ends_in_sums(rows)):
            kind = "a total"
        elif note and not is_number(label):
            kind = "a note"
        elif row is second_header:
            kind = "the header of a second table"
        else:
            continue
        raise TableError(
            f"Line {row.line} looks like {kind}, not a case: {quoted(*row.filled)}. "
            f"Delete it, or give last_line={above.line} to stop above it, "
            f"or last_line={rows[-1].line} to keep every row."
        )


def _ends_in_sums(rows: list[Row]) -> bool:
    """Whether the last row holds only its columns' sums, as a spreadsheet's AutoSum leaves it."""
    last = rows[-1]

    def is_sum(column: int, mark: str) -> bool:
        *terms, total = (readings(cell).values.get(mark, 0) for cell in _column(rows, column))
        # In a full row, a sum of two terms may well be chance, as in 1, 2, 3.
        enough = sum(map(bool, terms)) >= (3 if all(last.cells) else 2)
        return enough and math.isclose(sum(terms), total)

    columns = [column for column, cell in enumerate(last.cells) if cell]
    return all(map(is_number, last.filled)) and any(
        all(is_sum(column, mark) for column in columns) for mark in MARKS
    )


def _second_header(rows: list[Row]) -> Row | None:
    """The row below the first empty one, if it has only new words where the labels above recur."""
    end = next((n for n in range(1, len(rows) - 1) if rows[n].gap_after(rows[n - 1])), None)
    if end is None or len(rows[end].filled) < 2 or any(map(is_number, rows[end].filled)):
        return None
    columns = [(word, _column(rows, n)) for n, word in enumerate(rows[end].cells) if word]
    is_new = all(cells.count(word) == 1 for word, cells in columns)
    labels_recur = any(len(set(cells[:end])) <= end / 2 for _, cells in columns)
    return rows[end] if is_new and labels_recur else None


def _column(rows: list[Row], number: int) -> list[str]:
    return [cell for row in rows for cell in row.cells[number : number + 1]]


def _is_phrase(row: Row) -> bool:
    filled = row.filled
    return len(filled) == 1 and not is_number(filled[0]) and bool(re.search("[ :：*#]", filled[0]))
