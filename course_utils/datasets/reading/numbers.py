"""Reading numbers as they are written in different countries."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from course_utils.datasets.reading.grid import Column, quoted

MARKS = (".", ",")

_PLAIN = str.maketrans("０１２３４５６７８９．％−－＋’\xa0\u202f\u2009", "0123456789.%--+'   ")
_UNIT = re.compile(r"^([+-]?)([$€£¥￥]) ?| ?([$€£¥￥%])$")
_POINT_ONLY = re.compile(r"-?[0-9]{1,15}\.([0-9]{1,2}|[0-9]{4,})")
_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}([{other} '])[0-9]{{3}}(?:\1[0-9]{{3}})*)"
        rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?"
    )
    for mark, other in (MARKS, MARKS[::-1])
}


class Readings(NamedTuple):
    values: dict[str, float]  # For each decimal mark under which the cell is a number.
    unit: str


@lru_cache(maxsize=100_000)
def readings(cell: str) -> Readings:
    if _POINT_ONLY.fullmatch(cell):  # Most cells of a large file, so worth a short cut.
        return Readings({".": float(cell)}, "")
    text, unit = cell.translate(_PLAIN), ""
    if found := _UNIT.search(text):
        text, unit = _UNIT.sub(r"\1", text, count=1), found[2] or found[3]
    values = {}
    for mark, pattern in _PATTERNS.items():
        if number := pattern.fullmatch(text):
            exact = Decimal(text.replace(number[1] or " ", "").replace(mark, "."))
            if math.isfinite(value := float(exact / 100 if unit == "%" else exact)):
                values[mark] = value
    return Readings(values, unit)


def is_number(cell: str) -> bool:
    return bool(readings(cell).values)


def is_code(cell: str) -> bool:
    """Digits that a number would not keep: 007, or more than a float holds."""
    return cell.isdecimal() and (len(cell) > 15 or (len(cell) > 1 and cell[0] == "0"))


def marks_shown(cells: list[str]) -> dict[str, str]:
    """Each decimal mark that some cell cannot be read without, and the first such cell."""
    shown: dict[str, str] = {}
    for cell in cells:
        if len(values := readings(cell).values) == 1:
            shown.setdefault(next(iter(values)), cell)
    return shown


def choose_mark(column: Column, cells: list[str], elsewhere: set[str], usual: str | None) -> str:
    """The decimal mark, from the column itself or else from the rest of the file."""
    shown = marks_shown(cells)
    if len(shown) == 2:
        first, second = shown.values()
        raise column.fault(
            second, f"but also {quoted(first)}. Use one decimal mark throughout the column."
        )
    if shown:
        return next(iter(shown))
    doubtful = [cell for cell in cells if len(set(readings(cell).values.values())) == 2]
    if not doubtful:
        return "."
    # The kind of file vouches for 1.234 being a decimal, but never for 1,234 being a thousand.
    if usual and all(usual in cell for cell in doubtful):
        elsewhere = elsewhere | {usual}
    if len(elsewhere) == 1:
        return next(iter(elsewhere))
    values = readings(doubtful[0]).values
    raise column.fault(
        doubtful[0],
        f"which could be {values['.']:g} or {values[',']:g}. "
        "Give decimal='.' for the first, or decimal=',' for the second.",
    )


def parse_numbers(column: Column, cells: list[str], mark: str) -> dict[str, float]:
    numbers = {}
    for cell in cells:
        values, unit = readings(cell)
        if mark not in values:
            raise column.fault(cell, f"which is no number with decimal={mark!r}. Correct it.")
        if unit != readings(cells[0]).unit:
            raise column.fault(cell, f"but also {quoted(cells[0])}. Use one unit throughout.")
        numbers[cell] = values[mark]
    return numbers
