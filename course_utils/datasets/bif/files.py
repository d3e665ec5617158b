"""Getting text out of a file and into one, packed with gzip or not."""

import gzip
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from course_utils.datasets.bif.errors import BifError
from course_utils.datasets.bif.limits import MOST_BYTES

GZIP_SIGNATURE = b"\x1f\x8b"


def read_text(path: Path) -> str:
    """The file's text, with one newline character at each line's end."""
    data = _read_bytes(path).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = _last_line(error.object[: error.start])
        raise BifError(line, "This is not UTF-8 text. Save the file as UTF-8.") from None


def write_text(path: Path, text: str) -> None:
    """Put the text in the file. If that fails, the file stays as it was."""
    data = text.encode("utf-8")
    if len(data) > MOST_BYTES:
        raise ValueError(f"The file would take {len(data):,} bytes. The limit is {MOST_BYTES:,}.")
    if path.suffix.lower() == ".gz":
        data = gzip.compress(data, mtime=0)
    target = path.resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(
            f"There is no folder '{path.parent}', so create it or choose another."
        )
    if target.is_dir():
        raise IsADirectoryError(f"'{path}' is a folder, so add a file name such as 'mine.bif'.")
    # A finished draft on the same disk takes the old file's place in one step.
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(data)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)


def _read_bytes(path: Path) -> bytearray:
    data = bytearray()
    with path.open("rb") as file:
        source = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_SIGNATURE) else file
        try:
            # Piece by piece, because a small gzip file can unpack to gigabytes.
            while len(data) <= MOST_BYTES and (piece := source.read1(65_536)):
                data += piece
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise BifError(_last_line(data), "The gzip data is cut short or damaged.") from None
    if len(data) > MOST_BYTES:
        raise BifError(_last_line(data), f"The text runs past the limit of {MOST_BYTES:,} bytes.")
    return data


def _last_line(data: bytes | bytearray) -> int:
    return data.count(b"\n") + 1
