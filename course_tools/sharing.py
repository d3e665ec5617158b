"""Writing the zip that a class gets. A file goes in only because the list asks for it."""

import ast
import hashlib
import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from course_tools.course_files import DEFAULT_LANGUAGE
from course_utils.exercises.translating import catalogue_file
from course_utils.language import ENGLISH, LANGUAGES

ROOT = Path(__file__).resolve().parents[1]
LIST, README = "share/files.txt", "share/README.md"
TOP_FOLDER = "bayes-workbook"
_SECRET = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)|\"solution\": *true")


def share(out: Path, root: Path = ROOT, language: str = ENGLISH) -> None:
    if not (root / LIST).is_file():
        raise ValueError(
            "Only the whole repository can make a zip for a class, "
            "so run `python start.py share OUT.zip` in the repository's folder."
        )
    if out.suffix.lower() != ".zip":
        raise ValueError(f"Give a name that ends in .zip, such as {TOP_FOLDER}.zip.")
    if out.exists() and (out.is_dir() or not _is_own_zip(out)):
        raise ValueError(
            f"{out} was left as it is, since this command did not write it, or it has been "
            "changed since. Move it, or choose another name."
        )
    files = shared_files(root)
    if language != ENGLISH:
        files["README.md"] = (root / README).with_suffix(f".{language}.md").read_bytes()
        files[f"notebooks/{DEFAULT_LANGUAGE}"] = language.encode()
    _write_zip(files, out)
    print(f"The course for your class is in {out}")
    print("Students unzip it and run `python start.py`. Hand out each assignment with `assign`.")
    chapters = (f"notebooks/{path.name}" for path in sorted(root.glob("notebooks/*.ipynb")))
    if unlisted := [name for name in chapters if name not in files]:
        print(f"Left out, since {LIST} does not name them: {', '.join(unlisted)}")


def shared_files(root: Path) -> dict[str, bytes]:
    """Each file's content, by its path in the zip's top folder."""
    lines = (root / LIST).read_text(encoding="utf-8-sig").replace("\\", "/").splitlines()
    wanted = [name for line in lines if (name := line.strip()) and not name.startswith("#")]
    modules = {path.relative_to(root).as_posix() for path in root.glob("course_*/**/*.py")}
    files: dict[str, bytes] = {}
    while wanted:
        if (name := posixpath.normpath(wanted.pop())) not in files:
            files[name] = _read(root, name)
            if name in modules:
                wanted += modules & _imported(name, files[name])
    translations = (name for name in _translations(files) if (root / name).is_file())
    files |= {name: _read(root, name) for name in translations}
    for name in files:
        if name.endswith(".md"):
            files[name] = _without_dead_links(name, files[name].decode(), files).encode()
    return files | {"README.md": (root / README).read_bytes()}


def _translations(shared: Collection[str]) -> Iterator[str]:
    """Where these files' translations would be. Each zip has every language, for a mixed class."""
    for language in sorted(set(LANGUAGES) - {ENGLISH}):
        home = f"notebooks/{language}"
        for path in map(Path, shared):
            if path.parent == Path("notebooks/exercises") and path.suffix == ".py":
                yield catalogue_file(path, language).as_posix()
            elif path.is_relative_to("notebooks"):
                yield f"{home}/{path.relative_to('notebooks').as_posix()}"
            # A catalogue of messages is named after a folder or a file.
            yield from (f"{home}/messages/{name}.po" for name in (path.parent.name, path.stem))


def _read(root: Path, name: str) -> bytes:
    if name.startswith("../") or Path(name).anchor or not (root / name).is_file():
        raise ValueError(
            f"{LIST} names {name}, which is not a file in {root}. "
            "Put the file there, or delete its line."
        )
    content = (root / name).read_bytes()
    if name.endswith(".ipynb") and _SECRET.search(content):
        raise ValueError(
            f"No zip was written, because {name} holds an assignment's answers or hidden tests. "
            f"Remove them, or delete its line from {LIST}."
        )
    return content


def _imported(name: str, source: bytes) -> set[str]:
    """The paths at which Python looks for what this module imports, even inside a function."""
    package = PurePosixPath(name).parent.parts
    modules = [package]
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError as error:
        raise ValueError(f"Line {error.lineno} of {name} is not valid Python. Mend it.") from None
    for node in nodes:
        if isinstance(node, ast.Import):
            modules += [tuple(alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            base = (*start, *filter(None, (node.module or "").split(".")))
            modules += [(*base, alias.name) for alias in node.names]
    stems = {"/".join(parts[: end + 1]) for parts in modules for end in range(len(parts))}
    return {f"{stem}{ending}" for stem in stems for ending in (".py", "/__init__.py")}


def _without_dead_links(name: str, page: str, shared: Collection[str]) -> str:
    def kept_or_named(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link["path"]))
        return link[0] if target in shared else f"{link['text']} (in the lecturer's copy)"

    return re.sub(r"!?\[(?P<text>[^\[\]]*)\]\((?!\w+:)(?P<path>[^)#]+)[^)]*\)", kept_or_named, page)


def _write_zip(files: dict[str, bytes], out: Path) -> None:
    """Write the whole zip or none of it."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".share-") as scratch:
        draft = Path(scratch, out.name)
        with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            for name in sorted(files):
                archive.writestr(f"{TOP_FOLDER}/{name}", files[name])
                archive.infolist()[-1].external_attr = 0o100644 << 16  # Readable by everyone.
            archive.comment = _signature(archive)
        draft.replace(out)


def _signature(archive: ZipFile) -> bytes:
    """It no longer fits once anyone has added, removed or changed a file."""
    contents = [(entry.filename, entry.CRC) for entry in archive.infolist()]
    return (
        f"The Bayes workbook {hashlib.sha256(ascii(contents).encode()).hexdigest()[:16]}".encode()
    )


def _is_own_zip(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == _signature(archive)
    except BadZipFile:
        return False
