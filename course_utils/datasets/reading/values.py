"""Turning a column of text into numbers or labels."""

import re
from collections import Counter
from collections.abc import Collection

import pandas as pd

from course_utils.datasets.reading.grid import Column, counted
from course_utils.datasets.reading.numbers import is_code, is_number, parse_numbers, readings
from course_utils.datasets.reading.spaces import single_spaced
from course_utils.datasets.reading.spelling import is_free_text, spelling_merges
from course_utils.formatting import listing

_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)")


def count_values(column: Column, missing: Collection[str]) -> Counter[str]:
    counts = Counter(cell for cell in column.cells if cell not in missing)
    for cell in filter(_SPREADSHEET_ERROR.fullmatch, counts):
        raise column.fault(
            cell, f"a spreadsheet's error. Correct it, or {_as_missing(cell, missing)}."
        )
    return counts


def holds_numbers(
    column: Column, counts: Counter[str], missing: Collection[str], tidied: list[str]
) -> bool:
    """Whether the column is numeric. One that is nearly so is an error: a typo must not decide it."""
    words = [cell for cell in counts if not is_number(cell)]
    few_cells = sum(counts[word] for word in words) < counts.total() / 2
    if not few_cells and len(words) >= len(counts) / 2:
        return False
    if code := next(filter(is_code, counts), None):
        tidied.append(f"Kept {column.name!r} as labels, since {code!r} looks like a code.")
        return False
    if words:
        on_top = words == column.cells[:1]
        raise column.fault(
            words[0],
            f"where the others are mostly numbers. Correct it, or {_as_missing(words[0], missing)}, "
            f"or give labels=[{column.name!r}] if the column holds labels."
            + (f" If the names are on this line, give header={column.lines[0]}." if on_top else ""),
        )
    return True


def as_numbers(column: Column, cells: list[str], mark: str) -> tuple[pd.Series, list[str]]:
    """The numbers, and the habits of writing that were undone to get them."""
    numbers = parse_numbers(column, cells, mark)
    series: pd.Series = pd.Series([numbers.get(cell) for cell in column.cells], dtype="float64")
    if all(number.is_integer() and abs(number) < 2**53 for number in numbers.values()):
        series = series.astype("Int64" if series.hasnans else "int64")
    written, unit = "".join(cells), readings(cells[0]).unit
    habits = {
        "Read decimal commas": mark == "," and "," in written,
        "Removed thousands separators": any(
            found[0] != mark for found in re.finditer(r"(?<=\d)[.,'’\s](?=\d)", "|".join(cells))
        ),
        "Read percentages as shares of 1": unit == "%",
        f"Removed the sign {unit}": unit not in ("", "%"),
    }
    return series, [habit for habit, found in habits.items() if found]


def as_labels(
    column: Column, counts: Counter[str], merge_case: bool | None, tidied: list[str]
) -> pd.Series:
    labels = {cell: cell for cell in counts}
    if merge_case or not is_free_text(counts):
        labels = {cell: single_spaced(cell) for cell in counts}
        if spaced := sum(counts[cell] for cell in counts if labels[cell] != cell):
            tidied.append(f"Evened the spaces in {counted(spaced, 'cell')} of {column.name!r}.")
        spellings = Counter(labels[cell] for cell in counts.elements())
        if merge_case is not False and (merges := spelling_merges(spellings, bool(merge_case))):
            labels = {cell: merges.get(label, label) for cell, label in labels.items()}
            shown = ", ".join(f"{old!r} as {new!r}" for old, new in list(merges.items())[:3])
            rest = f" and {len(merges) - 3:,} more" if len(merges) > 3 else ""
            tidied.append(f"In {column.name!r}, read {shown}{rest}.")
    return pd.Series([labels.get(cell) for cell in column.cells], dtype="str")


def _as_missing(cell: str, missing: Collection[str]) -> str:
    return f"give missing=[{listing([*filter(None, missing), cell])}]"
