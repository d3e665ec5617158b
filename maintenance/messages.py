"""Finding the English messages that each catalogue of a translation must hold."""

import ast
import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

import course_utils
from course_utils import CONTENT, BayesNet
from course_utils.datasets.loaders import labels_of
from course_utils.exercises.catalogue import catalogue
from course_utils.exercises.translating import catalogue_file, comments_in, message_of, texts_in
from course_utils.language import ENGLISH, edition_folder, speaking

ROOT = CONTENT.parent
# Alarm's names are identifiers, and the credit card table has a file for each language.
_LABELLED_DATA = [
    name.removeprefix("load_")
    for name in dir(course_utils)
    if name.startswith("load_") and name not in ("load_alarm", "load_credit_card")
]
_NOT_WORDS = re.compile(r"<<.*?>>|\{\{.*?\}\}|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+")


class Message(NamedTuple):
    text: str
    context: str | None = None
    plural: str | None = None


def has_words(text: str) -> bool:
    return bool(re.search("[A-Za-z]{2}", _NOT_WORDS.sub("", text)))


def wanted(language: str) -> dict[Path, list[Message]]:
    """The messages of each catalogue, in the order of their source."""
    found: dict[Path, list[Message]] = {}
    folder = edition_folder(language) / "messages"
    with speaking(ENGLISH):
        for path in sorted(ROOT.glob("course_*/**/*")):
            if path.suffix in (".py", ".html"):
                part = path.relative_to(ROOT).parent.parts[:2][-1]
                found.setdefault(folder / f"{part}.po", []).extend(_marked_in(path))
        found[folder / "start.po"] = list(_marked_in(ROOT / "start.py"))
        found[folder / "data.po"] = list(_labels_of_data())
        found[folder / "misconceptions.po"] = list(_misconceptions())
        for path in sorted(CONTENT.glob("exercises/*.py")):
            found.setdefault(catalogue_file(path, language), []).extend(_strings_of_exercises(path))
    return {path: list(dict.fromkeys(messages)) for path, messages in found.items() if messages}


def read_catalogue(path: Path, language: str) -> Catalog:
    if path.exists():
        return read_po(BytesIO(path.read_bytes()))
    return Catalog(language, charset="utf-8", fuzzy=False)


def write_catalogue(path: Path, entries: Catalog) -> None:
    """With a short header that has no dates, so that only a changed message changes the file."""
    body = BytesIO()
    for entry in entries:
        entry.flags &= {"fuzzy"}
    write_po(body, entries, width=0, omit_header=True)
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {entries.locale_identifier}\\n"\n'
        f'"Plural-Forms: {entries.plural_forms}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def untranslated(messages: list[Message], entries: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        entry = entries.get(message.text, message.context)
        return bool(entry and not entry.fuzzy and "".join(entry.string or ""))

    return [message for message in messages if not is_done(message)]


def _marked_in(path: Path) -> Iterator[Message]:
    if path.suffix == ".html":
        options = {"silent": "false", "trimmed": "true"}
        found = extract("jinja2.ext:babel_extract", BytesIO(path.read_bytes()), options=options)
        for _, text, _, context in found:
            singular, plural, *_ = (text, None) if isinstance(text, str) else text
            yield Message(singular, context, plural)
        return
    # Babel misses a call inside an f-string.
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        match call:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(one))]):
                yield Message(one)
            case ast.Call(ast.Name("pgettext"), [ast.Constant(str(use)), ast.Constant(str(one))]):
                yield Message(one, use)
            case ast.Call(
                ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
            ):
                yield Message(one, plural=many)


def _labels_of_data() -> Iterator[Message]:
    for name in _LABELLED_DATA:
        data = getattr(course_utils, f"load_{name}")()
        if isinstance(data, BayesNet):
            labels = [str(label) for each in data.variables for label in (each, *data.states(each))]
        else:
            labels = labels_of(data.astype({"words": str}) if "words" in data else data)
        yield from (Message(label, name) for label in labels)


def _misconceptions() -> Iterator[Message]:
    text = (CONTENT / "exercises" / "misconceptions.toml").read_text(encoding="utf-8")
    for entry in tomllib.loads(text).values():
        yield from (Message(entry["title"]), Message(entry["feedback"]))


def _strings_of_exercises(path: Path) -> Iterator[Message]:
    """Every string with a word in it, and the comments that solutions show."""
    tree = ast.parse(path.read_bytes())
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    codes = {id(c.args[1]) for c in calls if ast.unparse(c.func) == "Mistake" and len(c.args) > 1}
    texts = sorted(texts_in(tree), key=lambda text: (text.lineno, text.col_offset))
    messages = (message_of(text) for text in texts if id(text) not in codes)
    yield from map(Message, filter(has_words, messages))
    for exercise in catalogue().values():
        if exercise.file == path:
            yield from map(Message, comments_in(exercise.code()))
