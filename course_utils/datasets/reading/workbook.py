"""Taking the cells from an xlsx workbook, as the text that a CSV file would hold."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from course_utils.datasets.reading.files import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_UNPACKED_BYTES,
    SAVE_AS,
    require_within,
)
from course_utils.datasets.reading.grid import Grid, Row, TableError, quoted
from course_utils.formatting import listing

_LAST_EXCEL_ROW = 1_048_576


def read_workbook(content: bytes, name: str | None, decimal: str | None) -> Grid:
    try:
        with ZipFile(BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        require_within(unpacked, MOST_UNPACKED_BYTES, "bytes when unpacked")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They concern styles that saving would lose.
            return _read_sheet(content, name, decimal or ".")
    except TableError:
        raise
    except Exception as error:  # A damaged archive can fail anywhere in zipfile, zlib or the XML.
        raise TableError(f"This is not an xlsx workbook, or it is damaged. {SAVE_AS}") from error


def _read_sheet(content: bytes, name: str | None, decimal: str) -> Grid:
    # Read-only mode streams the cells, so a far-away cell or a huge merged range fills no memory.
    sheet = _choose_sheet(load_workbook(BytesIO(content), read_only=True, data_only=True), name)
    with sheet._get_source() as source:  # That mode has no public way to the merged ranges.
        xml = source.read().decode(errors="replace")
    require_within(xml.count("</c>"), MOST_CELLS, "cells")
    merges = re.findall(r"""mergeCell\s+ref=["']([A-Z]+(\d+):[A-Z]+(\d+))""", xml)
    formulas = _formulas(content, sheet.title) if re.search(r"<(\w+:)?f[ />]", xml) else {}
    rows, width = [], 0
    for line, cells in _filled_rows(sheet):
        for cell in cells:
            # A formula whose result is empty text has the type 'str'.
            if cell.value is None and cell.data_type != "str" and (line, cell.column) in formulas:
                raise TableError(
                    f"Line {line} has the formula {quoted(formulas[line, cell.column])} in "
                    f"{cell.coordinate}, but not its result. Open the file in a spreadsheet and save it."
                )
        texts = {cell.column: _text(cell, decimal) for cell in cells if cell.value is not None}
        if texts:
            rows.append((line, texts))
            width = max(width, *texts)
            require_within(width, MOST_COLUMNS, "columns", line)
            require_within(width * len(rows), MOST_CELLS, "cells", line)
    padded = [Row(line, [texts.get(i + 1, "") for i in range(width)]) for line, texts in rows]
    merged = [(int(top), int(bottom), cells) for cells, top, bottom in merges]
    return Grid(padded, usual_decimal=".", merged=merged)


def _choose_sheet(book: Any, name: str | None) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if name is not None:
        if name not in sheets:
            raise TableError(f"There is no sheet {name!r}. The sheets are {listing(sheets)}.")
        return sheets[name]
    used = [
        title
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
        and any(cell.value is not None for _, cells in _filled_rows(sheet) for cell in cells)
    ]
    if len(used) > 1:
        raise TableError(
            f"The sheets {listing(used)} all hold data. Choose one: sheet={used[0]!r}."
        )
    return sheets[used[0]] if used else book.worksheets[0]


def _filled_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """Each row's number, and those of its cells that the file mentions."""
    sheet.reset_dimensions()  # Some programs record the size wrongly.
    visited = 0
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        visited += len(cells)
        require_within(line, _LAST_EXCEL_ROW, "rows")
        require_within(visited, 10 * MOST_CELLS, "cells, counting empty ones", line)
        if cells:
            yield line, [cell for cell in cells if hasattr(cell, "column")]


def _formulas(content: bytes, name: str) -> dict[tuple[int, int], str]:
    sheet = load_workbook(BytesIO(content), read_only=True)[name]
    return {
        (line, cell.column): str(getattr(cell.value, "text", cell.value))
        for line, cells in _filled_rows(sheet)
        for cell in cells
        if cell.data_type == "f"
    }


def _text(cell: Any, decimal: str) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # A code shown as 007.
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", decimal)  # The digits that a spreadsheet keeps.
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).replace("_x000D_", "")  # How Excel stores a carriage return.
