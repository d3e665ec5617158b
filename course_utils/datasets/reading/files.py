"""Opening a file, and refusing at once what is too large or plainly not a table."""

import re
from pathlib import Path

from course_utils.datasets.reading.grid import TableError

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS = 2_000_000
MOST_COLUMNS = 2_000

SAVE_AS = "Open it in a spreadsheet, and save the table as CSV or xlsx."

_OTHER_FILES = {
    b"%PDF-": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file, such as .xls, or is protected by a password",
}
_OTHER_TEXTS = {
    r"(?i)<(!doctype|\?xml|html|head|body|table|meta|div)\b": "HTML or XML",
    r'\{\s*["}]|\[\s*([\[\]{"]|-?[\d.]+\s*,)': "JSON",
    r"\|.*\n\|[-:| ]{3,}\n": "Markdown",
    r"\{\\rtf": "rich text",
}


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise TableError("This is a folder. Give the path of a file inside it.")
        if not path.is_file():
            raise TableError(
                f"There is no file at {str(path)!r}. Put it beside the notebook, or give its full path."
            )
        require_within(path.stat().st_size, MOST_BYTES, "bytes")
        content = path.read_bytes()
    except OSError as error:
        raise TableError(
            f"The file cannot be opened ({error.strerror}). Close it in other programs and try again."
        ) from None
    for start, kind in _OTHER_FILES.items():
        if content.startswith(start):
            raise TableError(f"This is {kind}. {SAVE_AS}")
    return content


def require_plain_text(text: str) -> None:
    for start, kind in _OTHER_TEXTS.items():
        if re.match(start, text.lstrip()):
            raise TableError(f"Line 1 begins {kind}, not a table. Save the data as CSV or xlsx.")


def require_within(amount: int, most: int, unit: str, line: int | None = None) -> None:
    if amount > most:
        where = f"At line {line}, the" if line else "The"
        raise TableError(
            f"{where} file is over the limit of {most:,} {unit}. Save a smaller part of it."
        )
