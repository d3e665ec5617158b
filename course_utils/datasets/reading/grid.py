"""Cutting a text file or a workbook into rows of cells. Every cell is still text."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from io import BytesIO, StringIO
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize
from xml.etree import ElementTree
from zipfile import ZipFile

import chardet
import pandas as pd
from openpyxl import load_workbook

from course_utils.formatting import listing, sentences
from course_utils.language import N_, _

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 100_000_000
MOST_FILE_CELLS = 2_000_000
MOST_COLUMNS = 2_000

SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u200e\u200f\u2060\ufeff"
# A row is kept as one string, with a character that no text holds between its cells.
# pandas can then read whole columns of numbers, which is three times as fast as a string for each cell.
BETWEEN_CELLS, BETWEEN_ROWS = "\1", "\2"

_OTHER_FORMATS = {
    N_("This is a PDF."): rb"%PDF-",
    N_(
        "This is an old Office file, such as .xls, or is protected by a password."
    ): rb"\xd0\xcf\x11\xe0",
    N_("This is HTML or XML."): rb"(?i)<(!doctype|\?xml|html|head|body|table|meta|div)\b",
    N_("This is JSON."): rb'\{\s*["}]|\[\s*([\[\]{"]|-?[\d.]+\s*,)',
    N_("This is Markdown."): rb"\|.*\n\|[-:| ]{3,}\r?\n",
    N_("This is rich text."): rb"\{\\rtf",
}
_LIMITS = {
    "bytes": N_("The file is over the limit of {most:,} bytes."),
    "unpacked bytes": N_("The file is over the limit of {most:,} bytes when unpacked."),
    "lines": N_("The file is over the limit of {most:,} lines."),
    "columns": N_("The file is over the limit of {most:,} columns."),
    "cells": N_("The file is over the limit of {most:,} cells."),
    "places": N_("The file is over the limit of {most:,} cells, counting empty ones."),
    "characters": N_(
        "The file is over the limit of {most:,} characters in a cell, on line {line}."
    ),
}
# Left to choose among all the encodings that it knows, chardet takes a French table for Baltic.
# The rivals are recognised only to be refused, and count for less because they are rarer here.
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "windows-1252")
_RIVALS = ("big5", "shift_jis", "euc-kr")
_ALIASES = {"utf-8-sig": "utf-8", "gb2312": "gb18030", "iso-8859-1": "windows-1252"}
# Before version 7, chardet needs five characters for a verdict. Since then, it distrusts repeats.
_REPEATS = 5 if int(chardet.__version__.split(".")[0]) < 7 else 1
# What other encodings turn into: kana or private characters, runs of accents, signs inside words.
_GARBLED = re.compile(
    r"[\ue000-\uf8ff\u3040-\u30ff¤¦¨¬¯¸¶ƒˆ‰Ÿ]|[À-ÿ]{3}|(?<![A-Za-z])(?!££)[¡-ÿ]{2}(?![A-Za-z])"
    r"|[A-Za-zÀ-ÿ][¡-¬®-±³¹»-¿][A-Za-zÀ-ÿ]|Ã[¡-¿]"
)
_QUOTED = '"[^"]*(?:""[^"]*)*"'


class TableError(ValueError):
    """The file cannot be read as a table, or could be read in more than one way.

    `use_option` is the advice that names an option of `read_table`. A command has no such options.
    """

    def __init__(self, cause: str, use_option: str = "") -> None:
        super().__init__(sentences(cause, use_option))
        self.cause, self.use_option = cause, use_option


class Grid(NamedTuple):
    rows: pd.Series  # By the line on which each starts, with the empty ones.
    description: str
    uses_points: bool  # Whether this kind of file writes decimals with a point.
    merged: Sequence[tuple[str, str, str]] = ()  # Each range's name, first line and last line.


def read_grid(
    path: Path,
    sheet: str | None,
    separator: str | None,
    quotes: bool | None,
    encoding: str | None,
    decimal: str | None,
    tidied: list[str],
) -> Grid:
    content = _read_bytes(path)
    if content.startswith(b"PK\x03\x04"):  # Go by the content: files are often misnamed.
        return _read_workbook(content, sheet, decimal or ".")
    for fault, start in _OTHER_FORMATS.items():
        if re.match(start, content[:1000].lstrip(b"\xef\xbb\xbf \r\n\t")):
            raise _wrong_format(_(fault))
    return split_text(decode(content, encoding, tidied), separator, quotes, tidied)


def cells_of(row: str) -> list[str]:
    return [cell.strip(SPACES) for cell in row.split(BETWEEN_CELLS)]


def read_columns(text: str | bytes, places: Iterable[int], **options: Any) -> pd.DataFrame:
    """Some columns of rows that are joined into one text."""
    source = BytesIO(text.encode() if isinstance(text, str) else text)
    options |= {"sep": BETWEEN_CELLS, "lineterminator": BETWEEN_ROWS, "quoting": csv.QUOTE_NONE}
    options |= {"header": None, "keep_default_na": False, "skip_blank_lines": False}
    return pd.DataFrame(pd.read_csv(source, usecols=list(places), **options))


def quoted(*cells: str) -> str:
    """The start of a cell or a row, short enough for a message."""
    text = ", ".join(filter(None, cells))
    return repr(text if len(text) <= 50 else text[:49] + "…")


def require_within(amount: int, most: int, unit: str, line: int = 0) -> None:
    if amount > most:
        fault = _(_LIMITS[unit]).format(most=most, line=line)
        raise TableError(sentences(fault, _("Save a smaller part.")))


def _wrong_format(fault: str) -> TableError:
    advice = _("Open it in a spreadsheet, and save the table as CSV UTF-8 or xlsx.")
    return TableError(sentences(fault, advice))


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise TableError(_("This is a folder. Give the path of a file inside it."))
        if not path.is_file():
            raise TableError(
                _(
                    "There is no file at {path!r}. Put it beside the notebook, or give its full path."
                ).format(path=str(path))
            )
        require_within(path.stat().st_size, MOST_BYTES, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise TableError(
            _(
                "The file cannot be opened ({strerror}). Close it in other programs and try again."
            ).format(strerror=error.strerror)
        ) from None


def likely_encoding(content: bytes) -> str:
    """Judged by the words outside ASCII, since chardet is swayed by everything around them."""
    if b"\0" not in content and content.decode(errors="ignore").encode() == content:
        return "utf-8"  # Valid UTF-8 needs no guess, and chardet 5 rejects it if it has an emoji.
    lines = islice((line for line in BytesIO(content) if not line.isascii()), 2000)
    words = dict.fromkeys(re.split(rb'[,;"\s]', b"".join(lines)))
    foreign = [word for word in words if not word.isascii()][:200]
    # UTF-16 is known by its zero bytes.
    sample = content[:4000] if b"\0" in content else b" ".join(foreign * _REPEATS)
    scores = {"windows-1252": 0.0}
    for guess in chardet.detect_all(sample, ignore_threshold=True):
        name, confidence = str(guess["encoding"]).lower(), guess["confidence"]
        name = _ALIASES.get(name, name)
        if name in _ENCODINGS + _RIVALS and round(confidence, 9) != 0.01:  # 0.01 is 'no evidence'.
            scores[name] = max(scores.get(name, 0), confidence / (4 if name in _RIVALS else 1))
    return max(scores, key=scores.__getitem__)


def decode(content: bytes, encoding: str | None, tidied: list[str]) -> str:
    """The text, with every line ending in a line feed."""
    name = encoding or likely_encoding(content)
    advice = _("Save the file as CSV UTF-8, or name its encoding, as in encoding='gbk' or 'big5'.")
    try:
        text = content.decode(name)
    except LookupError:
        raise TableError(_("There is no encoding {name!r}.").format(name=name), advice) from None
    except UnicodeDecodeError as error:
        line = len((content[: error.start].decode(name, "replace") + ".").splitlines())
        raise TableError(
            _("Line {line} is not {name} text.").format(line=line, name=name), advice
        ) from None
    if any(control in text for control in ("\0", BETWEEN_CELLS, BETWEEN_ROWS)):
        raise TableError(_("This is not plain text, since it has control characters."), advice)
    is_doubtful = name.startswith("utf") and _may_be_gbk(text)
    if not encoding and (is_doubtful or not (name.startswith("utf") or text.isascii())):
        cell = next(cell for cell in re.split(rb'[,;\t\r\n"]', content) if not cell.isascii())
        if is_doubtful or name in _RIVALS or _GARBLED.search(text):
            others = ["utf-8"] if is_doubtful else ["windows-1252", *_RIVALS]
            reading = _("With encoding={other!r}, one cell reads as {cell}.")
            readings = [
                reading.format(cell=quoted(cell.decode(other, "replace")), other=other)
                for other in ["gb18030", *others]
            ]
            raise TableError(_("The encoding is unclear."), sentences(*readings, advice))
        word = quoted(cell.decode(name))
        tidied.append(
            _("Read the text as {name}. If {word} looks wrong, give encoding=.").format(
                name=name, word=word
            )
        )
    return normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _may_be_gbk(text: str) -> bool:
    """In GBK, 女 and 缺 have the bytes of Ů and ȱ in UTF-8. Such letters seldom stand outside a word."""
    if text.isascii() or re.search("[^\0-\x7f\u0100-\u036f\u0460-\u058f]", text):
        return False
    is_in_word = re.search("[A-Za-z][^\0-\x7f]|[^\0-\x7f][A-Za-z]", text)
    return not is_in_word and "\ufffd" not in text.encode().decode("gb2312", "replace")


def split_text(text: str, separator: str | None, quotes: bool | None, tidied: list[str]) -> Grid:
    if hint := re.match(r'(?i)"?sep=(.)"?[,;\t]*\n', text):
        # Excel's way to name the separator. Its line feed stays, so that lines keep their numbers.
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    require_within(text.count("\n"), MOST_FILE_CELLS, "lines")
    separator = separator or _find_separator(text)
    try:
        rows = _split(text, separator, quotes is not False)
        if quotes is None and len(rows) <= text.removesuffix("\n").count("\n"):
            _require_no_swallowed_rows(rows, separator)
    except TableError as error:
        # Many programs write TSV with no quoting at all, so that a message may begin with a quote.
        if separator != "\t" or quotes or text.lstrip().startswith('"'):
            raise
        rows = _split(text, separator, quotes=False)
        if len({row.count(BETWEEN_CELLS) for row in rows} - {0}) > 1:
            raise error from None
        tidied.append(
            _("Kept quotation marks as part of the text, since they do not enclose cells.")
        )
    return Grid(
        rows,
        _("Cells are separated by {separator!r}.").format(separator=separator),
        uses_points=separator == ",",
    )


def _find_separator(text: str) -> str:
    """The mark that splits the longest run of lines, and then the one that splits them most evenly."""
    # Quoted cells are set aside first, since any mark may occur inside them.
    sample = re.sub(rf"(?m)(^|[,;|\t]) *{_QUOTED}(?= *([,;|\t]|$))", r"\1x", text[:500_000])
    lines = [line for line in sample.split("\n") if line.strip()][:200]

    def score(mark: str) -> tuple[int, int]:
        counts = [line.count(mark) for line in lines]
        runs = [len(list(run)) for splits, run in groupby(counts, bool) if splits]
        return max(runs, default=0), max(Counter(filter(None, counts)).values(), default=0)

    best, second = sorted("\t,;|", key=score, reverse=True)[:2]
    if score(best) == (0, 0):
        return ","
    if score(best) == score(second) and best != "\t":  # People type commas in cells, but not tabs.
        raise TableError(
            _("Both {best!r} and {second!r} could separate the cells.").format(
                best=best, second=second
            ),
            _("Say which, as in separator={second!r}.").format(second=second),
        )
    return best


def _split(text: str, separator: str, quotes: bool) -> pd.Series:
    if separator != " " and not (quotes and '"' in text):
        lines = text.removesuffix("\n").replace(separator, BETWEEN_CELLS).split("\n")
        return pd.Series(lines, range(1, len(lines) + 1), object)
    if quotes and separator != " " and (' "' in text or '" ' in text):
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
    rows, line = {}, 1
    try:
        for cells in reader:
            rows[line], line = BETWEEN_CELLS.join(cells), reader.line_num + 1
    except csv.Error:
        start = text.split("\n", line)[line - 1]
        require_within(len(start), csv.field_size_limit(), "characters", line)
        raise TableError(
            _(
                "Line {line} opens a quotation mark that does not close at the end of a cell: "
                "{start}."
            ).format(line=line, start=quoted(start)),
            _("Close it, or give quotes=False if such marks are part of the text."),
        ) from None
    return pd.Series(rows, dtype=object)


def _require_no_swallowed_rows(rows: pd.Series, separator: str) -> None:
    """Two stray quotes can pair up, and turn the rows between them into one cell."""

    def form(cell: str) -> str:
        return re.sub(r"[\d.]+", "0", cell.strip())

    firsts = {form(row.partition(BETWEEN_CELLS)[0]) for row in rows} - {""}
    lasts = {form(row.rpartition(BETWEEN_CELLS)[2]) for row in rows} - {""}
    for line, row in rows[rows.str.contains("\n")].items():
        cells = row.split(BETWEEN_CELLS)
        parts = [part.split(separator) for part in separator.join(cells).split("\n") if part]
        if len(parts) < 2 or min(map(len, parts)) < max(2, len(cells)):
            continue
        # A real message may have commas on each line too, but not other columns' values between them.
        if separator == "\t" or form(parts[0][-1]) in lasts or form(parts[-1][0]) in firsts:
            raise TableError(
                _(
                    "Line {line} opens a quotation mark that takes in what look like further rows, "
                    "such as {row}."
                ).format(line=line, row=quoted(*parts[1])),
                _(
                    "Give quotes=True if they are one cell, or quotes=False if the marks are part of "
                    "the text."
                ),
            )


def _read_workbook(content: bytes, name: str | None, decimal: str) -> Grid:
    try:
        with ZipFile(BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They concern styles that saving would lose.
            unpacked = sum(part.file_size for part in archive.infolist())
            require_within(unpacked, MOST_UNPACKED_BYTES, "unpacked bytes")
            # Read-only mode streams, so a far-away cell or a huge merged range fills no memory.
            book = load_workbook(BytesIO(content), read_only=True, data_only=True)
            sheet = _choose_sheet(book, name)
            xml = _sheet_xml(archive, sheet.title)
            require_within(xml.count("</c>"), MOST_FILE_CELLS, "cells")
            if re.search(r"<(\w+:)?f[ />]", xml):
                _require_results(sheet, load_workbook(BytesIO(content), True)[sheet.title])
            merged = re.findall(r"""mergeCell\s+ref=["']([A-Z]+(\d+):[A-Z]+(\d+))""", xml)
            return Grid(
                _sheet_rows(sheet, decimal),
                _("The sheet is {title!r}.").format(title=sheet.title),
                True,
                merged,
            )
    except TableError:
        raise
    except Exception as error:  # A damaged archive can fail anywhere in zipfile, zlib or the XML.
        raise _wrong_format(_("This is not an xlsx workbook, or it is damaged.")) from error


def _choose_sheet(book: Any, name: str | None) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if name is not None:
        if name not in sheets:
            raise TableError(
                _("There is no sheet {name!r}. The sheets are {sheets}.").format(
                    name=name, sheets=listing(sheets)
                )
            )
        return sheets[name]
    used = [
        title
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible" and any(cell.value is not None for cell in _cells(sheet))
    ]
    if len(used) > 1:
        raise TableError(
            _("The sheets {used} all hold data.").format(used=listing(used)),
            _("Choose: sheet={first!r}.").format(first=used[0]),
        )
    return sheets[used[0]] if used else book.worksheets[0]


def _sheet_xml(archive: ZipFile, title: str) -> str:
    """The sheet as it is stored, since read-only mode does not tell of merged cells."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    (stored,) = (sheet.attrib for sheet in sheets if sheet.get("name") == title)
    (key,) = (value for name, value in stored.items() if name.endswith("}id"))
    (target,) = (link.attrib["Target"] for link in links if link.get("Id") == key)
    return archive.read(target[1:] if target[0] == "/" else f"xl/{target}").decode(errors="replace")


def _cells(sheet: Any) -> Iterator[Any]:
    """The cells that the file mentions."""
    sheet.reset_dimensions()  # Some programs record the size wrongly.
    visited = 0
    for cells in sheet.iter_rows():
        visited += len(cells) or 10
        require_within(visited, 10 * MOST_FILE_CELLS, "places")
        yield from (cell for cell in cells if hasattr(cell, "column"))


def _require_results(results: Any, formulas: Any) -> None:
    for result, formula in zip(_cells(results), _cells(formulas), strict=True):
        # A formula whose result is empty text has the type 'str'.
        if formula.data_type == "f" and result.value is None and result.data_type != "str":
            raise TableError(
                _(
                    "Line {row} has a formula in {coordinate}, but not its result. Open the file in a "
                    "spreadsheet and save it."
                ).format(row=result.row, coordinate=result.coordinate)
            )


def _sheet_rows(sheet: Any, decimal: str) -> pd.Series:
    texts: dict[int, dict[int, str]] = {}
    for cell in _cells(sheet):
        if cell.value is not None:
            texts.setdefault(cell.row, {})[cell.column] = _text(cell, decimal)
    width = max(map(max, texts.values()), default=0)
    require_within(width, MOST_COLUMNS, "columns")
    require_within(width * len(texts), MOST_FILE_CELLS, "cells")
    rows = {
        line: BETWEEN_CELLS.join(row.get(column + 1, "") for column in range(width))
        for line, row in texts.items()
    }
    return pd.Series(rows, dtype=object).reindex(range(1, max(rows, default=0) + 1), fill_value="")


def _text(cell: Any, decimal: str) -> str:
    """The cell as a CSV file would hold it."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # A code shown as 007.
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", decimal)  # The digits that a spreadsheet keeps.
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return normalize("NFC", str(value).replace("_x000D_", ""))  # Excel's carriage return.
