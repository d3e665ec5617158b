"""Finding the names and the cases among a file's rows."""

import re
from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_utils.datasets.reading.grid import (
    BETWEEN_CELLS,
    BETWEEN_ROWS,
    MOST_COLUMNS,
    MOST_FILE_CELLS,
    SPACES,
    Grid,
    TableError,
    cells_of,
    quoted,
    read_columns,
    require_within,
)
from course_utils.datasets.reading.values import Column, is_number
from course_utils.formatting import sentences
from course_utils.language import _, ngettext

_SAMPLE_ROWS = 200
_YEAR = re.compile(r"(19|20)\d\d")
_NOTE = re.compile(r"^[*#]|[^\d\s] ?[:：]|^(\S+ +){5}")
_TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?|sum|summe|gesamt|[合总總小][计計]) ?[:：]?")
_AVERAGE = re.compile(r"(?i)(average|mean|平均[值分]?) ?[:：]?")


class Cases(NamedTuple):
    """The rows that hold data."""

    rows: pd.Series  # By line.
    text: str  # The same rows, joined.
    names: dict[str, int]  # Each column's place in a row.
    header_line: int | None
    after_gap: set[int]  # The lines that have an empty row above them.

    def columns(
        self, text: str | bytes, names: Collection[str], missing: list[str]
    ) -> dict[str, Column]:
        if not names:
            return {}
        places = [self.names[name] for name in names]
        frame = read_columns(text, places, dtype=object, na_filter=False)
        return {name: Column(name, frame[self.names[name]], self.rows, missing) for name in names}


def find_cases(
    grid: Grid,
    header: int | None,
    names: list[str] | None,
    last_line: int | None,
    missing: list[str],
    tidied: list[str],
) -> Cases:
    rows = grid.rows.loc[:last_line]
    blank = SPACES + BETWEEN_CELLS
    used = np.flatnonzero([bool(row.lstrip(blank)) for row in rows.tolist()])
    if not len(used):
        raise TableError(_("The file is empty. Check that the table was saved."))
    rows, gaps = rows.iloc[used], np.diff(used) - 1
    after_gap = set(rows.index[1:][gaps > 0])
    if skipped := int(gaps.sum()):
        tidied.append(
            ngettext(
                "Skipped {count:,} empty row.", "Skipped {count:,} empty rows.", skipped
            ).format(count=skipped)
        )
    widths = pd.Series(
        np.array([row.count(BETWEEN_CELLS) + 1 for row in rows.tolist()]), rows.index
    )
    require_within(int(widths.max()), MOST_COLUMNS, "columns")
    require_within(int(widths.sum()), MOST_FILE_CELLS, "cells")
    if header or not names:
        header = header or _find_header(rows.iloc[:_SAMPLE_ROWS], after_gap, missing)
        if header not in rows.index:
            raise TableError(
                _("No row starts on line {header}. Give header= the line with the names.").format(
                    header=header
                )
            )
        names = names or cells_of(rows[header])
        rows = _below_header(rows, header, tidied)
    if last_line is None:
        rows = _without_closing_note(rows, after_gap, tidied)
    for cells, first, last in grid.merged:
        if (header or 1) <= int(last) and int(first) <= rows.index[-1]:
            raise TableError(
                _(
                    "Line {first} has merged cells, {cells}. Unmerge them, and give each its own value."
                ).format(first=first, cells=cells)
            )
    text = BETWEEN_ROWS.join(_of_one_width(rows, widths[rows.index], names).tolist()) + BETWEEN_ROWS
    return Cases(rows, text, _places(names, rows, tidied), header, after_gap)


def _filled(row: str) -> list[str]:
    return [cell for cell in cells_of(row) if cell]


def _find_header(rows: pd.Series, after_gap: set[int], missing: list[str]) -> int:
    """The line with the names. Whatever stands above it is a title."""
    cells = np.array(list(zip_longest(*map(cells_of, rows), fillvalue="")), dtype=object).T
    filled = (cells != "").sum(axis=1)
    top = 0
    if filled.max() > 1:
        # A title fills at most half of the table's width, and leaves its last column empty.
        shares = (cells[filled > 1] != "").mean(axis=0)
        used = np.flatnonzero(shares >= shares.max() / 2)
        top = int(np.argmin((filled <= len(used) / 2) & (cells[:, used[-1]] == "")))
        # In a file of one column, a comma in a late line must not turn all above it into a title.
        top = 0 if top > max(2, len(rows) - top) or top == len(rows) - 1 else top
    line, names = int(rows.index[top]), cells[top]
    # Any text is a table of one column, so only the plainest is taken for one unasked.
    if filled.max() == 1 and (
        not re.fullmatch(r"[\w-]+", "".join(names)) or after_gap & set(rows.index[:2])
    ):
        raise TableError(
            _(
                "Line {line}, {row}, has no commas, semicolons or tabs between names, so this may "
                "not be a table. Give its separator, as in separator=' ', or for a single column "
                "the line with its name, as in header={line}."
            ).format(line=line, row=quoted(*names))
        )
    below = cells[top:][(cells[top:] != names).any(axis=1)]
    columns = [
        (name, [cell for cell in column if cell not in missing])
        for name, column in zip(names, below.T, strict=True)
        if name not in missing
    ]
    # Directly above two columns, a title may be the name of one column that has commas in it.
    one_column = top > 0 and len(columns) == 2 and line not in after_gap
    if _looks_like_data(columns, one_column):
        fault = _(
            "Line {line} looks like data, not the names of the columns: {row}. If the file "
            "has no header, give names=[...]. If it has, give its line, as in header={line}."
        ).format(line=line, row=quoted(*names))
        advice = _("For one column that has commas in it, give separator=';'.")
        raise TableError(sentences(fault, advice * one_column))
    return line


def _looks_like_data(columns: list[tuple[str, list[str]]], in_doubt: bool) -> bool:
    if any(cells and not is_number(name) and all(map(is_number, cells)) for name, cells in columns):
        return False  # A word above numbers is a name.
    for name, cells in columns:
        # A number is no name, except for a year above numbers that are not years.
        years = [cell for cell in cells if _YEAR.fullmatch(cell)] if is_number(name) else []
        if is_number(name) and not (_YEAR.fullmatch(name) and len(years) <= len(cells) / 2):
            return True
    repeating = sum(len(set(cells)) < len(cells) for _, cells in columns)
    recurring = sum(name.casefold() in map(str.casefold, cells) for name, cells in columns)
    return recurring >= max(1, repeating / 2) or (in_doubt and not repeating)


def _below_header(rows: pd.Series, line: int, tidied: list[str]) -> pd.Series:
    names, body = _filled(rows[line]), rows.loc[line + 1 :]
    if line > rows.index[0]:
        title = quoted(*cells_of(rows.iloc[0]))
        tidied.append(
            _("Skipped {title} above the header, which is on line {line}.").format(
                title=title, line=line
            )
        )
    longest = max(names, key=len)
    repeats = np.array([longest in row and _filled(row) == names for row in body.tolist()])
    if len(names) > 1 and repeats.any():  # A single word may be a value too.
        count = int(repeats.sum())
        tidied.append(
            ngettext(
                "Skipped {count:,} repeat of the header.",
                "Skipped {count:,} repeats of the header.",
                count,
            ).format(count=count)
        )
        body = body[~repeats]
    if body.empty:
        raise TableError(
            _("Line {line}, {row}, has no rows of data below it.").format(
                line=line, row=quoted(*names)
            )
        )
    return body


def _without_closing_note(rows: pd.Series, after_gap: set[int], tidied: list[str]) -> pd.Series:
    """Lone cells at the end are a note if an empty row and their wording both set them apart."""
    lone = next((n for n, row in enumerate(rows.iloc[::-1]) if len(_filled(row)) > 1), 0)
    if not lone:
        return rows
    start = min(after_gap.intersection(rows.index[-lone:]), default=rows.index[-1])
    above, notes = rows.loc[: start - 1], [_filled(row)[0] for row in rows.loc[start:]]
    place = cells_of(rows[start]).index(notes[0])
    column = ("".join(cells_of(row)[place : place + 1]) for row in above.iloc[-_SAMPLE_ROWS:])
    worded = all(map(_NOTE.search, notes)) and not any(map(_NOTE.search, column))
    if worded != (start in after_gap):
        raise _doubt(rows, start, _("It may be a note."))
    if worded:
        tidied.append(
            _("Skipped the note from line {start} on, {note}.").format(
                start=start, note=quoted(notes[0])
            )
        )
    return above if worded else rows


def _of_one_width(rows: pd.Series, widths: pd.Series, names: list[str]) -> pd.Series:
    # Some programs end the header with a separator and not the rows, or the other way round.
    named = max(place for place, name in enumerate(names, start=1) if name)
    usual = np.bincount(widths).argmax()
    spare = (
        usual != len(names)
        and usual >= named
        and not any(any(cells_of(row)[named:]) for row in rows)
    )
    for line in rows.index[~widths.isin([len(names), usual if spare else -1])]:
        fault = ngettext(
            "Line {line} has {cells:,} cell, but the header has {count}: {row}.",
            "Line {line} has {cells:,} cells, but the header has {count}: {row}.",
            int(widths[line]),
        ).format(line=line, cells=widths[line], count=len(names), row=quoted(*cells_of(rows[line])))
        advice = _(
            "Give every row one cell for each name, empty if need be, and put quotes around a "
            "cell that holds the separator."
        )
        raise TableError(sentences(fault, advice))
    return rows + [BETWEEN_CELLS * n for n in widths.max() - widths] if spare else rows


def _places(names: list[str], rows: pd.Series, tidied: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    empty = 0
    for place, name in enumerate(" ".join(name.split()) for name in names):
        if name in places:
            raise TableError(
                _("The header names two columns {name!r}. Rename one of them.").format(name=name)
            )
        if name in ("", "Unnamed: 0"):
            pieces = (
                row.split(BETWEEN_CELLS, place + 1)[place : place + 1] for row in rows.tolist()
            )
            cells = ["".join(piece).strip(SPACES) for piece in pieces]
            # pandas and R write row numbers, perhaps after rows were dropped or shuffled.
            if not places and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells):
                tidied.append(_("Left out the unnamed column of row numbers."))
                continue
            if not name and (cell := next(filter(None, cells), "")):
                raise TableError(
                    _(
                        "Line {line} has {cell} in column {column}, which has no name. Name the column or "
                        "clear it, or give header= the line with the names."
                    ).format(
                        line=rows.index[cells.index(cell)], cell=quoted(cell), column=place + 1
                    )
                )
        if name:
            places[name] = place
        else:
            empty += 1
    if empty:
        tidied.append(
            ngettext(
                "Left out {count:,} empty column.", "Left out {count:,} empty columns.", empty
            ).format(count=empty)
        )
    return places


def require_only_cases(cases: Cases, columns: list[Column], header_guessed: bool) -> None:
    """Raise at a row that may be more names, a note or a total, since it would count as a case."""
    rows = cases.rows
    # For each row: its cells, those that occur only once, and those in columns whose values recur.
    filled, unique, odd = np.zeros((3, len(rows)), int)
    for column in columns:
        counts = np.append(column.counts, 0)[column.codes]
        filled += counts > 0
        unique += counts == 1
        odd += (counts == 1) & (3 * (column.counts == 1).sum() <= column.counts.sum())
    for row in np.flatnonzero((unique == filled) & (odd > 0)).tolist():
        line, cells = rows.index[row], _filled(rows.iloc[row])
        if any(map(is_number, cells)):
            continue
        set_apart = line in cases.after_gap
        if row == 0 and header_guessed and cases.header_line and odd[row] + set_apart >= 2:
            raise TableError(
                _(
                    "Both line {header_line} and line {line}, {row}, could name the columns. Give "
                    "header={line} to start below both, or header={header_line} if line {line} is a "
                    "case."
                ).format(header_line=cases.header_line, line=line, row=quoted(*cells))
            )
        if (len(cells) == 1 and len(columns) > 2) or (row and set_apart and len(columns) > 1):
            raise _doubt(rows, line, _("It may be a note, or the start of a second table."))
    for column in columns:
        for word in filter(_TOTAL.fullmatch, column.values):
            for line in rows.index[column.codes == column.values.index(word)]:
                first, *others = _filled(rows[line])
                if first == word and others and all(map(is_number, others)):
                    raise _doubt(rows, line, _("It may be a total."))
    first, *others = _filled(rows.iloc[-1])
    summary = _TOTAL.fullmatch(first) or (_AVERAGE.fullmatch(first) and any(map(is_number, others)))
    if summary and not any(first in cells_of(row) for row in rows.iloc[:-1]):
        raise _doubt(rows, rows.index[-1], _("It may be a total or an average."))


def require_no_sums(cases: Cases, frame: pd.DataFrame) -> None:
    """Raise if half the numbers in the last or first row are the sums of the rest of their columns."""
    numbers = frame.select_dtypes("number").to_numpy(float, na_value=0)
    counts_rows = (np.diff(numbers[:5], axis=0) == 1).all(axis=0)  # 1, 2, 3 is no sum.
    can_be_sum = ((numbers != 0).sum(axis=0) > 2) & ~counts_rows
    for row in (-1, 0):
        # The tolerance allows for terms that were rounded after they were added.
        sums = can_be_sum & np.isclose(numbers.sum(axis=0) - numbers[row], numbers[row], 2e-3, 0)
        given = numbers[row] != 0
        if 2 * (sums & given).sum() >= given.sum() > 0:
            line = cases.rows.index[row]
            raise _doubt(
                cases.rows, line, _("It holds the other rows' sums, so it may be a total.")
            )


def _doubt(rows: pd.Series, line: int, sentence: str) -> TableError:
    found = _("Line {line} is {row}.").format(line=line, row=quoted(*cells_of(rows[line])))
    advice = [_("If it is not a case, delete it.")]
    if len(above := rows.index[rows.index < line]):
        advice.append(_("To stop above it, give last_line={above}.").format(above=above[-1]))
    advice.append(_("To keep every row, give last_line={last}.").format(last=rows.index[-1]))
    return TableError(sentences(found, sentence, *advice))
