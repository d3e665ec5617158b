"""Listing the files in a folder or a zip. Nothing is unpacked, so nothing can land elsewhere."""

import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from course_utils.datasets.reading.grid import likely_encoding

MAX_MEGABYTES = 100
MAX_CELLS = 1000
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_SYSTEM_FILES = re.compile(
    r"__MACOSX|\.ipynb_checkpoints|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git"
)
_NAMES_ARE_UTF8 = 0x800
_Cell = TypeVar("_Cell")


class FileError(ValueError):
    """Its text finishes the lecturer's sentence 'The file ...'. A student is told by its code."""

    def __init__(self, code: str, text: str, detail: str = "") -> None:
        super().__init__(text.format(detail))
        self.code, self.detail = code, detail


class SubmittedFile(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        """The content, or a FileError."""
        try:
            with self.open() as file:
                content = file.read(MAX_MEGABYTES * 10**6 + 1)
        except FileError:
            raise
        except Exception as error:  # Each way of packing a file has its own way of being damaged.
            cause = str(getattr(error, "strerror", None) or error)
            raise FileError("unreadable", "cannot be read ({})", cause) from None
        if len(content) > MAX_MEGABYTES * 10**6:
            raise FileError("too-large", "is over the limit of {} MB", str(MAX_MEGABYTES))
        return content


def list_submitted(path: Path, single: tuple[str, ...] = (".ipynb",)) -> list[SubmittedFile]:
    """The files of a folder or a zip. A file with one of the endings in `single` stands for itself."""
    if path.is_dir():
        return _without_system_files(_in_folder(path))
    if not path.exists():
        raise ValueError(f"There is no file or folder at {path}.")
    if path.suffix in single:
        return [SubmittedFile((path.name,), lambda: path.open("rb"))]
    try:
        return _without_system_files(_in_zip(zipfile.ZipFile(path)))
    except zipfile.BadZipFile:
        raise ValueError(f"{path} is not a whole zip file. Download it again.") from None


def unzipped(submitted: list[SubmittedFile], depth: int = 2) -> Iterator[SubmittedFile]:
    """Each zip as a folder of its files. It may be a student's, or a download that holds students' zips."""
    for each in submitted:
        inside = []
        if depth and each.name.lower().endswith(".zip"):
            with suppress(ValueError, zipfile.BadZipFile):
                inside = _without_system_files(_in_zip(zipfile.ZipFile(io.BytesIO(each.read()))))
        within = [file._replace(parts=(*each.parts, *file.parts)) for file in inside]
        yield from unzipped(within, depth - 1) if within else [each]


def notebook_cells(content: bytes, read: Callable[[int, dict[str, Any]], _Cell]) -> list[_Cell]:
    """What `read` makes of each cell and its number, or a FileError."""
    if not content.strip():
        raise FileError("empty", "is empty")
    try:
        cells = [read(n, raw) for n, raw in enumerate(json.loads(content)["cells"], start=1)]
    except DAMAGE:
        if b'"cells"' in content[:1000]:
            raise FileError("damaged", "is a damaged notebook, perhaps cut short") from None
        raise FileError("not-a-notebook", "is not a notebook") from None
    if len(cells) > MAX_CELLS:
        raise FileError("too-many-cells", "is over the limit of {} cells", f"{MAX_CELLS:,}")
    return cells


def _in_folder(folder: Path) -> list[SubmittedFile]:
    def open_file(path: Path) -> IO[bytes]:
        if path.is_symlink():  # It could lead to the answers, or to another student's work.
            raise FileError("link", "cannot be read (it is a link to another file)")
        if not path.is_file():
            raise FileError("empty-folder", "cannot be read (the folder is empty)")
        return path.open("rb")

    def is_leaf(path: Path) -> bool:
        return path.is_symlink() or not path.is_dir() or not any(path.iterdir())

    return [
        SubmittedFile(_parts(path.relative_to(folder).as_posix()), partial(open_file, path))
        for path in sorted(filter(is_leaf, folder.rglob("*")))
    ]


def _in_zip(archive: zipfile.ZipFile) -> list[SubmittedFile]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    names = {entry: entry.filename for entry in entries}
    # Windows and macOS write names in the system's own encoding, and do not say which.
    unmarked = [e for e in entries if not (e.flag_bits & _NAMES_ARE_UTF8 or e.filename.isascii())]
    if unmarked:
        raw = b"\n".join(re.sub("[\r\n]", " ", e.filename).encode("cp437") for e in unmarked)
        text = raw.decode(likely_encoding(raw), "backslashreplace")
        names.update(zip(unmarked, text.split("\n"), strict=True))
    return [SubmittedFile(_parts(names[entry]), partial(archive.open, entry)) for entry in entries]


def _parts(name: str) -> tuple[str, ...]:
    # macOS stores an accent apart from its letter, and other systems store them together.
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    parts = re.split(r"[/\\]", re.sub(r"[\x00-\x1f\x7f]", " ", name))
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("unnamed",)


def _without_system_files(submitted: list[SubmittedFile]) -> list[SubmittedFile]:
    return [each for each in submitted if not any(map(_SYSTEM_FILES.fullmatch, each.parts))]
