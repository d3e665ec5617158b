"""Telling the rows of data from the notes, totals and repeated headers among them."""

import re
from collections import Counter

from course_utils.datasets.reading.grid import Row, TableError, counted, quoted
from course_utils.datasets.reading.numbers import is_number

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
    for above, row in zip([header, *rows], rows, strict=False):
        label, *others = row.filled
        last, novel = row is rows[-1], seen[label] == 1
        only_numbers = bool(others) and all(map(is_number, others))
        total = _TOTAL.fullmatch(label) and (only_numbers or (last and novel))
        average = _AVERAGE.fullmatch(label) and only_numbers and last and novel
        alone = not others and len(header.filled) > 1 and row.cells[first : first + 1] == [label]
        wide = len(header.filled) > 2
        note = alone and novel and (last or few_labels) and (wide or _is_phrase(row))
        if total or average or (note and not is_number(label)):
            raise TableError(
                f"Line {row.line} looks like a {'note' if note and not total else 'total'}, not a case: "
                f"{quoted(*row.filled)}. Delete it, or give last_line={above.line} to stop above it, "
                f"or last_line={rows[-1].line} to keep every row."
            )


def _is_phrase(row: Row) -> bool:
    filled = row.filled
    return len(filled) == 1 and not is_number(filled[0]) and bool(re.search("[ :：*#]", filled[0]))
