"""Turning bytes into text."""

import re

import chardet

from course_utils.datasets.reading.files import SAVE_AS
from course_utils.datasets.reading.grid import TableError, quoted

# With every encoding to choose from, a short French table passes for Baltic.
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
]


def decode(content: bytes, encoding: str | None, tidied: list[str]) -> str:
    """The text, with every line ending in a line feed."""
    name = (
        encoding
        or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)[
            "encoding"
        ]
    )
    if name is None:
        raise TableError(f"This is neither text nor an xlsx workbook. {SAVE_AS}")
    try:
        text = content.decode(name)
    except LookupError:
        raise TableError(
            f"There is no encoding {name!r}. Try 'utf-8', 'gbk' or 'cp1252'."
        ) from None
    except UnicodeDecodeError as error:
        line = len((content[: error.start].decode(name, "replace") + ".").splitlines())
        raise TableError(
            f"Line {line} is not {name} text: it holds {content[error.start : error.end]!r}. "
            "Save the file as CSV UTF-8, or name its encoding, as in encoding='big5'."
        ) from None
    # Only Unicode announces itself. For the rest, show a word by which to judge the guess.
    if not encoding and "utf" not in name.lower() and not text.isascii():
        word = next(word for word in re.split(r'[,;\t\r\n"]', text) if not word.isascii())
        tidied.append(f"Read the text as {name}. If {quoted(word)} looks wrong, give encoding=.")
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
