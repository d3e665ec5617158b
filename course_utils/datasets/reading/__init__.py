"""Reading a student's own file: first its cells, then their structure, then their values."""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pandas as pd

from course_utils.datasets.reading import structure, values
from course_utils.datasets.reading.grid import (
    SPACES,
    TableError,
    cells_of,
    quoted,
    read_grid,
)
from course_utils.formatting import listing
from course_utils.language import _, ngettext
from course_utils.names import variable_list

Names = str | Iterable[str]


def read_table(
    path: str | PathLike[str],
    *,
    missing: Names = ("?", "NA"),
    labels: Names = (),
    numbers: Names = (),
    merge_case: bool | Names | None = None,
    decimal: str | None = None,
    header: int | None = None,
    names: Iterable[str] | None = None,
    last_line: int | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file of up to 20 MB and 2,000,000 cells, and print how it was read.

    What could be read in two ways raises a ValueError that names the option to give.

    missing: what marks a missing value, besides an empty cell.
    labels: columns to keep as labels, even if they hold numbers.
    numbers: columns to read as numbers, even if they look like codes.
    merge_case: True or False for every column, or the columns in which to merge. By default
        `Male` and `male` are one state, while codes such as `Aa` and `aa` are not.
    decimal: '.' or ','.
    header, last_line: the line with the names, and the last one to read. The first line is 1.
    names: the names of the columns, for a file without a header.
    sheet: the name of a workbook's sheet.
    separator: the character between the cells.
    quotes: True if "…" always encloses a cell, or False if the marks are part of the text.
    encoding: the encoding of a text file, such as 'big5'.

    >>> patients = read_table(sample_file())
    Read sample.csv as 303 rows and 14 columns.
    ...
    """
    given = None if names is None else _texts(names)
    _check_options(path, given, decimal, separator, header, last_line)
    file, markers = Path(path).expanduser(), ["", *_texts(missing)]
    tidied: list[str] = []
    try:
        grid = read_grid(file, sheet, separator, quotes, encoding, decimal, tidied)
        cases = structure.find_cases(grid, header, given, last_line, markers, tidied)
        forms = cases.columns(values.forms_of(cases.text, markers), cases.names, markers)
        labels, numbers = (variable_list(chosen, forms) for chosen in (labels, numbers))
        if both := sorted(set(labels) & set(numbers)):
            raise TableError(
                _("Give {name!r} in either labels= or numbers=, not in both.").format(name=both[0])
            )
        numeric = {
            name: column
            for name, column in forms.items()
            if name in numbers or (name not in labels and values.is_numeric(column))
        }
        worded = cases.columns(cases.text, forms.keys() - numeric, markers)
        if last_line is None:
            structure.require_only_cases(cases, list((forms | worded).values()), header is None)
        arrays = {}
        for name, merge in _merging(merge_case, forms).items():
            if name in worded:
                values.require_labels(worded[name], forms[name], name in labels, markers, tidied)
                arrays[name] = values.as_labels(worded[name], merge, tidied)
        arrays |= _numbers(cases, numeric, numbers, decimal, grid.uses_points, markers, tidied)
        frame = pd.DataFrame({name: arrays[name] for name in forms})
        if last_line is None:
            structure.require_no_sums(cases, frame)
    except TableError as error:
        raise TableError(
            _("Cannot read {name!r}. {error}").format(name=file.name, error=error)
        ) from error.__cause__
    frame.attrs["tidied"] = tidied + _cells_tidied(forms.values())
    _report(frame, file.name, cases, grid.description, names_given=bool(given))
    return frame


def _merging(merge_case: bool | Names | None, names: Collection[str]) -> dict[str, bool | None]:
    if merge_case is None or isinstance(merge_case, bool):
        return dict.fromkeys(names, merge_case)
    return dict.fromkeys(names) | dict.fromkeys(variable_list(merge_case, names), True)


def _numbers(
    cases: structure.Cases,
    columns: dict[str, values.Column],
    stated: Collection[str],
    decimal: str | None,
    uses_points: bool,
    missing: list[str],
    tidied: list[str],
) -> dict[str, Any]:
    in_file = {mark for forms in columns.values() for mark in values.marks_shown(forms)}
    by_mark, habits = defaultdict(list), defaultdict(list)
    for name, forms in columns.items():
        mark = decimal or values.choose_mark(forms, in_file, uses_points)
        by_mark[mark].append(forms)
        for habit in values.number_habits(forms, mark):
            habits[habit].append(name)
    arrays: dict[str, Any] = {}
    for mark, alike in by_mark.items():
        arrays |= values.as_numbers(cases.text, alike, mark, missing)
    for name, forms in columns.items():
        if name not in stated and arrays[name].dtype == float:
            values.require_one_spelling(forms, arrays[name])
    tidied += [habit.format(columns=listing(where, most=4)) for habit, where in habits.items()]
    return arrays


def _cells_tidied(columns: Collection[values.Column]) -> list[str]:
    said = []
    if padded := sum(column.padded for column in columns):
        text = ngettext(
            "Removed spaces around {count:,} cell.",
            "Removed spaces around {count:,} cells.",
            padded,
        )
        said.append(text.format(count=padded))
    marked = sum((column.marked for column in columns), Counter[str]())
    del marked[""]
    if marked:
        text = ngettext(
            "Read {marked} as missing in {count:,} cell.",
            "Read {marked} as missing in {count:,} cells.",
            marked.total(),
        )
        said.append(text.format(marked=listing(marked), count=marked.total()))
    return said


def _report(
    frame: pd.DataFrame, file: str, cases: structure.Cases, source: str, names_given: bool
) -> None:
    cells, (height, width) = cells_of(cases.rows.iloc[0]), frame.shape
    one = ngettext(
        "Read {file} as {rows:,} row and 1 column.",
        "Read {file} as {rows:,} rows and 1 column.",
        height,
    )
    many = ngettext(
        "Read {file} as {rows:,} row and {columns:,} columns.",
        "Read {file} as {rows:,} rows and {columns:,} columns.",
        height,
    )
    names = listing(frame.columns, 6, quoted)
    first = listing([cells[place] for place in cases.names.values()], 6, quoted)
    report = [
        (one if width == 1 else many).format(file=file, rows=height, columns=width),
        _("The names were given: {names}.").format(names=names)
        if names_given
        else _("The names are on line {header_line}: {names}.").format(
            header_line=cases.header_line, names=names
        ),
        _("The first row is on line {line}: {first}.").format(
            line=cases.rows.index[0], first=first
        ),
        source,
        *frame.attrs["tidied"],
    ]
    # Printing must not fail on a console that cannot show Chinese.
    console = getattr(sys.stdout, "encoding", None) or "utf-8"
    print("\n- ".join(report).encode(console, "backslashreplace").decode(console))


def _texts(given: object) -> list[str]:
    """One value or several, as the cells that they would match."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [normalize("NFC", str(value).strip(SPACES)) for value in several]


def _check_options(
    path: object, names: list[str] | None, decimal: object, separator: object, *lines: object
) -> None:
    if not isinstance(path, str | PathLike):
        raise ValueError(
            _("Give the path of a file, such as 'data.csv', not a {kind}.").format(
                kind=type(path).__name__
            )
        )
    if names is not None and not any(names):
        raise ValueError(_("Give names= a name for each column, or leave it out."))
    if decimal not in (None, *values.MARKS):
        raise ValueError(
            _("There is no decimal mark {decimal!r}. Choose '.' or ','.").format(decimal=decimal)
        )
    one_mark = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n'
    if separator is not None and not one_mark:
        raise ValueError(
            _("The separator must be one character, such as ';', not {separator!r}.").format(
                separator=separator
            )
        )
    for line in lines:
        if line is not None and (type(line) is not int or line < 1):
            raise ValueError(
                _("Lines are numbered from 1, as in an editor. {line!r} is not a line.").format(
                    line=line
                )
            )
