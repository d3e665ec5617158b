"""From a path to a DataFrame, step by step."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

from course_utils.datasets.reading.decoding import decode
from course_utils.datasets.reading.delimited import split_text
from course_utils.datasets.reading.files import read_bytes, require_plain_text
from course_utils.datasets.reading.grid import Column, TableError, counted
from course_utils.datasets.reading.layout import find_columns
from course_utils.datasets.reading.numbers import MARKS, choose_mark, marks_shown
from course_utils.datasets.reading.spaces import trim
from course_utils.datasets.reading.values import as_labels, as_numbers, count_values, holds_numbers
from course_utils.datasets.reading.workbook import read_workbook
from course_utils.formatting import listing
from course_utils.labels import variable_list


def read_table(
    path: str | PathLike[str],
    *,
    missing: str | Iterable[str] = ("?", "NA"),
    labels: str | Iterable[str] = (),
    merge_case: bool | str | Iterable[str] | None = None,
    decimal: str | None = None,
    header: int | None = None,
    names: Iterable[str] | None = None,
    last_line: int | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file of up to 20 MB and 2,000,000 cells, and print what was tidied.

    What could be read in two ways raises a ValueError that names the option to give.

    missing: what marks a missing value, besides an empty cell.
    labels: columns to keep as labels, even if they hold numbers.
    merge_case: True or False for every column, or the columns in which to merge. By default
        `Male` and `male` are one state, while codes such as `Aa` and `aa` are not.
    decimal: '.' or ','.
    header, last_line: the line with the names, and the last one to read. The first line is 1.
    names: the names of the columns, for a file without a header.
    sheet: the name of a workbook's sheet.
    separator, quotes, encoding: what parts the cells, whether "…" encloses one, and e.g. 'big5'.
    """
    _check_options(path, decimal, separator, header, last_line)
    file = Path(path).expanduser()
    markers = ["", *_texts(missing)]
    tidied: list[str] = []
    try:
        content = read_bytes(file)
        if content.startswith(b"PK\x03\x04"):  # Go by the content: files are often misnamed.
            grid = read_workbook(content, sheet, decimal)
        else:
            text = decode(content, encoding, tidied)
            require_plain_text(text)
            grid = split_text(text, separator, quotes, tidied)
        given = None if names is None else _texts(names)
        columns = find_columns(grid, header, last_line, given, markers, tidied)
        frame = _build(columns, markers, labels, merge_case, decimal, grid.usual_decimal, tidied)
    except TableError as error:
        raise TableError(f"Cannot read {file.name!r}. {error}") from error.__cause__
    frame.attrs["tidied"] = tidied
    if tidied:
        _print("\n- ".join([f"Tidied {file.name}:", *tidied]))
    return frame


def _print(report: str) -> None:
    """A console that cannot show Chinese must not cost the caller the table."""
    console = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(report.encode(console, "backslashreplace").decode(console))


def _build(
    columns: list[Column],
    missing: list[str],
    labels: str | Iterable[str],
    merge_case: bool | str | Iterable[str] | None,
    decimal: str | None,
    usual_decimal: str | None,
    tidied: list[str],
) -> pd.DataFrame:
    names = [column.name for column in columns]
    labels = variable_list(labels, names)
    if merge_case is None or isinstance(merge_case, bool):
        merging = dict.fromkeys(names, merge_case)
    else:
        merging = dict.fromkeys(variable_list(merge_case, names), True)
    counts = {column.name: count_values(column, missing) for column in columns}
    numeric = {
        column.name: list(counts[column.name])
        for column in columns
        if column.name not in labels and holds_numbers(column, counts[column.name], missing, tidied)
    }
    marks = {mark for cells in numeric.values() for mark in marks_shown(cells)}
    series, habits = {}, defaultdict(list)
    for column in columns:
        name = column.name
        if name in numeric:
            mark = decimal or choose_mark(column, numeric[name], marks, usual_decimal)
            series[name], found = as_numbers(column, numeric[name], mark)
            for habit in found:
                habits[habit].append(name)
        else:
            series[name] = as_labels(column, counts[name], merging.get(name), tidied)
    tidied += [f"{habit} in {listing(where, most=4)}." for habit, where in habits.items()]
    marked = Counter(
        cell for column in columns for cell in column.cells if cell and cell in missing
    )
    if marked:
        tidied.append(f"Read {listing(marked)} as missing in {counted(marked.total(), 'cell')}.")
    return pd.DataFrame(series)


def _texts(given: object) -> list[str]:
    """One value or several, as the cells that they would match."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [trim(str(value)) for value in several]


def _check_options(path: object, decimal: object, separator: object, *lines: object) -> None:
    if not isinstance(path, str | PathLike):
        raise ValueError(
            f"Give the path of a file, such as 'data.csv', not a {type(path).__name__}."
        )
    if decimal not in (None, *MARKS):
        raise ValueError(f"There is no decimal mark {decimal!r}. Choose from {listing(MARKS)}.")
    one_mark = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n'
    if separator is not None and not one_mark:
        raise ValueError(f"The separator must be one character, such as ';', not {separator!r}.")
    for line in lines:
        if line is not None and (type(line) is not int or line < 1):
            raise ValueError(
                f"Lines are numbered from 1, as in an editor, so {line!r} is not a line."
            )
