"""Cutting a grid into named columns of equal length."""

from collections.abc import Collection, Sequence
from statistics import mode

from course_utils.datasets.reading.body import (
    drop_footnotes,
    drop_repeated_headers,
    require_only_data,
)
from course_utils.datasets.reading.grid import Column, Grid, Row, TableError, counted, quoted
from course_utils.datasets.reading.header import find_header
from course_utils.datasets.reading.spaces import single_spaced, trim_rows


def find_columns(
    grid: Grid,
    header_line: int | None,
    last_line: int | None,
    names: Sequence[str] | None,
    missing: Collection[str],
    tidied: list[str],
) -> list[Column]:
    rows = trim_rows(
        [row for row in grid.rows if last_line is None or row.line <= last_line], tidied
    )
    if not rows:
        raise TableError("The file is empty. Check that the table was saved.")
    if names is not None and not any(names):
        raise TableError("Give names= a name for each column, or leave it out.")
    if names and header_line is None:
        header, body = Row(rows[0].line, list(names)), rows
    else:
        index = find_header(rows, header_line, missing)
        if index:
            title = quoted(*rows[0].filled)
            tidied.append(f"Skipped {title} above the header, which is on line {rows[index].line}.")
        header, body = rows[index], drop_repeated_headers(rows[index], rows[index + 1 :], tidied)
        header = header._replace(cells=list(names or header.cells))
    if last_line is None:
        body = drop_footnotes(header, body, tidied)
        require_only_data(header, body)
    if not body:
        raise TableError(
            f"Line {header.line}, {quoted(*header.filled)}, has no rows of data below it."
        )
    for top, bottom, cells in grid.merged:
        if header.line <= bottom and top <= body[-1].line:
            raise TableError(
                f"Line {top} has merged cells, {cells}. Unmerge them, and give each its own value."
            )
    _require_even(header, body)
    return _named_columns(header, body, tidied)


def _require_even(header: Row, body: list[Row]) -> None:
    named = max(index for index, name in enumerate(header.cells, start=1) if name)
    # Some programs end the header with a separator and not the rows, or the other way round.
    usual = mode(len(row.cells) for row in body)
    spare = usual >= named and not any(any(row.cells[named:]) for row in body)
    for row in body:
        if len(row.cells) != len(header.cells) and not (spare and len(row.cells) == usual):
            fix = (
                "Put quotes around a cell that holds the separator, or name every column."
                if len(row.cells) > len(header.cells)
                else "Add the cells that it lacks, empty if need be, or delete the line."
            )
            raise TableError(
                f"Line {row.line} has {counted(len(row.cells), 'cell')}, but the header has "
                f"{len(header.cells)}: {quoted(*row.cells)}. {fix}"
            )


def _named_columns(header: Row, body: list[Row], tidied: list[str]) -> list[Column]:
    lines = [row.line for row in body]
    columns: dict[str, Column] = {}
    empty = 0
    for index, name in enumerate(map(single_spaced, header.cells)):
        cells = [row.cells[index] if index < len(row.cells) else "" for row in body]
        if name in columns:
            raise TableError(f"Line {header.line} names two columns {name!r}. Rename one of them.")
        if name in ("", "Unnamed: 0") and not columns and _are_row_numbers(cells):
            tidied.append("Left out the unnamed column of row numbers.")
        elif name:
            columns[name] = Column(name, cells, lines)
        elif any(cells):
            cell = next(filter(None, cells))
            raise TableError(
                f"Line {lines[cells.index(cell)]} has {quoted(cell)} in column {index + 1}, which has "
                f"no name on line {header.line}. Name the column or clear it, or give header= "
                "the line with the names."
            )
        else:
            empty += 1
    if empty:
        tidied.append(f"Left out {counted(empty, 'empty column')}.")
    return list(columns.values())


def _are_row_numbers(cells: list[str]) -> bool:
    """As pandas and R write them, perhaps after rows were dropped or shuffled."""
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
