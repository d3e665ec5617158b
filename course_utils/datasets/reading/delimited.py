"""Splitting CSV and TSV text into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import groupby, islice

from course_utils.datasets.reading.files import MOST_CELLS, MOST_COLUMNS, require_within
from course_utils.datasets.reading.grid import Grid, Row, TableError, quoted
from course_utils.datasets.reading.numbers import is_number

_SEPARATORS = ",\t;|"
_SAMPLE_ROWS = 200
_QUOTED = '"[^"]*(?:""[^"]*)*"'


class QuoteError(TableError):
    """A quotation mark does not enclose a cell as CSV has it."""


def split_text(text: str, separator: str | None, quotes: bool | None, tidied: list[str]) -> Grid:
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, flags=re.IGNORECASE):
        # Excel's way to name the separator. Its line feed stays, so that lines keep their numbers.
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    require_within(text.count("\n"), MOST_CELLS, "lines")
    separator = separator or _find_separator(text)
    try:
        rows = _split(text, separator, quotes is not False)
        if quotes is None:
            _require_no_swallowed_rows(rows, separator)
    except QuoteError as error:
        # Many programs write TSV with no quoting at all, so that a message may begin with a quote.
        if separator != "\t" or quotes or text.lstrip().startswith('"'):
            raise
        rows = _split(text, separator, quotes=False)
        if len({len(row.cells) for row in rows if len(row.cells) > 1}) > 1:
            raise error from None
        tidied.append("Kept quotation marks as part of the text, since they do not enclose cells.")
    return Grid(rows, usual_decimal="." if separator == "," else None)


def _find_separator(text: str) -> str:
    """The mark that splits the longest run of lines, and then the one that splits them most evenly."""
    scores = {mark: _score(text, mark) for mark in _SEPARATORS}
    best = [mark for mark, score in scores.items() if score == max(scores.values())]
    if len(best) == 1 or scores[best[0]] == (0, 0):
        return best[0]
    if "\t" in best:  # People type commas inside cells, but not tabs.
        return "\t"
    line = text.count("\n", 0, text.index(best[1])) + 1
    raise TableError(
        f"From line {line} on, both {best[0]!r} and {best[1]!r} could separate the cells. "
        f"Say which, as in separator={best[1]!r}."
    )


def _score(text: str, separator: str) -> tuple[int, int]:
    # Quoted cells are set aside first, since any mark may occur inside them.
    sample = re.sub(rf"(?m)(^|[,;|\t]) *{_QUOTED}(?= *([,;|\t]|$))", r"\1x", text[:1_000_000])
    lines = islice((line for line in sample.split("\n") if line.strip()), _SAMPLE_ROWS)
    counts = [line.count(separator) for line in lines]
    runs = [len(list(run)) for splits, run in groupby(counts, bool) if splits]
    return max(runs, default=0), max(Counter(filter(None, counts)).values(), default=0)


def _split(text: str, separator: str, quotes: bool) -> list[Row]:
    rows, size = [], 0
    for row in _records(text, separator, quotes):
        size += len(row.cells) or 1
        require_within(size, MOST_CELLS, "cells", row.line)
        require_within(len(row.cells), MOST_COLUMNS, "columns", row.line)
        rows.append(row)
    return rows


def _records(text: str, separator: str, quotes: bool) -> Iterator[Row]:
    if quotes and separator != " ":
        # The csv module takes a space outside a cell's quotes for text, or for a mistake.
        mark = re.escape(separator)
        text = re.sub(rf"(?m)(?:^|(?<={mark})) *({_QUOTED}) *(?={mark}|$)", r"\1", text)
    reader = csv.reader(
        StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=separator == " ",
        strict=True,
    )
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            yield Row(line, cells, height=reader.line_num - line + 1)
            line = reader.line_num + 1
        return
    start = text.split("\n", line)[line - 1]
    if len(start) > csv.field_size_limit():
        raise TableError(f"Line {line} has a cell of over {csv.field_size_limit():,} characters.")
    raise QuoteError(
        f"Line {line} opens a quotation mark that does not close at the end of a cell: "
        f"{quoted(start)}. Close it, or give quotes=False if such marks are part of the text."
    )


def _require_no_swallowed_rows(rows: list[Row], separator: str) -> None:
    """Two stray quotes can pair up, and turn the rows between them into one cell."""
    tall = [row for row in rows if row.height > 1]
    known = {_kind(*each) for row in rows for each in enumerate(row.cells)} if tall else set()
    for row in tall:
        lines = [line.split(separator) for line in separator.join(row.cells).split("\n") if line]
        if len(lines) < 2 or any(len(cells) < max(2, len(row.cells)) for cells in lines):
            continue
        # A real message may have commas on each line too, but not other columns' values between them.
        own = next(index for index, cell in enumerate(row.cells) if "\n" in cell)
        inside = [*list(enumerate(lines[0]))[own + 1 :], *enumerate(lines[-1][:own])]
        if separator == "\t" or any(_kind(index, cell) in known for index, cell in inside if cell):
            raise QuoteError(
                f"Line {row.line} opens a quotation mark that takes in what look like further rows, "
                f"such as {quoted(separator.join(lines[1]))}. Give quotes=True if they are one cell, "
                "or quotes=False if the marks are part of the text."
            )


def _kind(column: int, cell: str) -> tuple[int, str]:
    """A cell in its column, with all numbers counted as alike."""
    return column, "0" if is_number(cell.strip()) else cell.strip()
