"""Exercises in another language: the same code, with each of its strings looked up in a catalogue.

So a record's labels, tables and pictures are translated with its sentences, and its numbers cannot differ.
"""

import ast
import re
import sys
import tokenize
from collections.abc import Iterator
from functools import cache
from gettext import NullTranslations
from importlib.machinery import FileFinder, SourceFileLoader
from io import StringIO
from itertools import accumulate
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from course_utils.display.canvas import digest_of
from course_utils.language import current_language, read_catalogues

Text = ast.Constant | ast.JoinedStr


def catalogue_file(source: Path, language: str) -> Path:
    """`zh/exercises/chapter_03.po` serves `exercises/chapter_03.py` and `practice_03.py`."""
    name = f"{source.stem.replace('practice_', 'chapter_')}.po"
    return source.parent.parent / language / source.parent.name / name


def texts_in(node: ast.AST, nested: bool = True) -> Iterator[Text]:
    """The strings of some code, without its docstrings. An f-string counts as one string."""
    if isinstance(node, ast.JoinedStr):
        yield node
        for part in node.values if nested else ():
            yield from texts_in(part.value) if isinstance(part, ast.FormattedValue) else ()
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child, nested)


def message_of(text: Text) -> str:
    """The string as a catalogue has it. A value of an f-string is written `{{its code}}`."""
    return "".join(map(_piece, text.values if isinstance(text, ast.JoinedStr) else [text]))


def translate(text: Text, translation: str) -> None:
    if isinstance(text, ast.Constant):
        text.value = translation
        return
    values = {_piece(part): part for part in text.values if isinstance(part, ast.FormattedValue)}
    pieces = re.split(f"({'|'.join(map(re.escape, values)) or '$^'})", translation)
    text.values = [values.get(piece) or ast.Constant(piece) for piece in pieces if piece]


def compiled(path: Path, source: bytes, language: str) -> CodeType:
    catalogue = _catalogue(catalogue_file(path, language))
    if not catalogue.info():
        return compile(source, path, "exec")
    tree = ast.parse(source, path)
    for statement in tree.body:
        # A string with several meanings has the name of its function or constant as its context.
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement
        _translate_all(statement, getattr(target, "name", getattr(target, "id", "")), catalogue)
    return compile(ast.fix_missing_locations(tree), path, "exec")


def translated_code(code: str, path: Path, context: str) -> str:
    """Code from this file as a student would type it, with its strings and comments translated."""
    catalogue = _catalogue(catalogue_file(path, current_language()))
    if not catalogue.info():
        return code
    code = _with_strings_translated(code, context, catalogue)
    for comment in comments_in(code):
        code = code.replace(comment, catalogue.gettext(comment))
    return code


def _with_strings_translated(code: str, context: str, catalogue: NullTranslations) -> str:
    """Only the strings are rewritten, so the code keeps its layout."""
    written = code.encode()  # A node's columns count bytes.
    starts = [0, *accumulate(map(len, written.splitlines(keepends=True)))]
    texts = texts_in(ast.parse(code), nested=False)
    for text in sorted(texts, key=lambda text: (text.lineno, text.col_offset), reverse=True):
        before = ast.unparse(text)
        _translate_all(text, context, catalogue)
        if (after := ast.unparse(text)) != before:
            start = starts[text.lineno - 1] + text.col_offset
            end = starts[(text.end_lineno or 1) - 1] + (text.end_col_offset or 0)
            after = re.sub(r"""^(f?)'([^"]*)'$""", r'\1"\2"', after)
            written = written[:start] + after.encode() + written[end:]
    return written.decode()


def comments_in(code: str) -> list[str]:
    tokens = tokenize.generate_tokens(StringIO(code).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


def package_of(folder: Path, language: str) -> str:
    """The folder becomes a package in this language, so that its files can import each other."""

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> Any:
            return compiled(Path(self.path), self.get_data(self.path), language)

    package = f"_exercises_{language}_{digest_of(folder.as_uri())}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [package]
    sys.path_importer_cache[package] = FileFinder(str(folder), (Loader, [".py"]))
    return package


def _piece(part: ast.expr) -> str:
    if isinstance(part, ast.FormattedValue):
        form = f":{message_of(part.format_spec)}" if isinstance(part.format_spec, Text) else ""
        return f"{{{{{ast.unparse(part.value)}{form}}}}}"
    return str(ast.literal_eval(part))


def _translate_all(node: ast.AST, context: str, catalogue: NullTranslations) -> None:
    for text, message in [(text, message_of(text)) for text in texts_in(node)]:
        if message:  # gettext keeps a catalogue's header under the empty string.
            here = catalogue.pgettext(context, message)
            translate(text, catalogue.gettext(message) if here is message else here)


@cache
def _catalogue(path: Path) -> NullTranslations:
    return read_catalogues(*filter(Path.is_file, [path]))
