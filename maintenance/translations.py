"""List what is due in the Chinese edition, or confirm that a file's translation is up to date."""

import argparse
import ast
import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import nbformat

from course_tools.course_files import digest_of
from course_tools.editions import fingerprint
from course_tools.notes.deck_source import read_deck
from course_utils import CONTENT
from course_utils.exercises.translating import catalogue_file, message_of, texts_in
from course_utils.language import edition_folder
from maintenance.messages import ROOT, read_catalogue, untranslated, wanted, write_catalogue

LANGUAGE = "zh"
EDITION = edition_folder(LANGUAGE)
CONFIRMED = ROOT / "maintenance" / "confirmed"
"""For each translated file, the fingerprints of the English passages that it was translated from."""


def originals() -> list[Path]:
    patterns = ("*.ipynb", "slides/*.md", "assignments/source/*/*.ipynb")
    return [path for pattern in patterns for path in sorted(CONTENT.glob(pattern))]


def translation_of(original: Path) -> Path:
    return EDITION / original.relative_to(CONTENT)


def passages(original: Path) -> dict[str, str]:
    """Where each passage of a notebook or a deck is, by the passage's fingerprint."""
    if original.suffix == ".md":
        lines = original.read_text(encoding="utf-8").splitlines()
        starts = [slide.place.line for slide in read_deck(original)]
        slides = {
            a: "\n".join(lines[a - 1 : b - 1]) for a, b in pairwise([*starts, len(lines) + 1])
        }
        return {
            digest_of(slide.strip().encode())[:12]: f"the slide at line {start}"
            for start, slide in slides.items()
        }
    cells = nbformat.v4.reads(original.read_text(encoding="utf-8")).cells
    # A question comes from its exercise's record, whose strings are in a catalogue.
    written = (cell for cell in cells if "question" not in cell.metadata.get("tags", []))
    return {fingerprint(cell): f"cell {cell.id}" for cell in written}


def confirm(original: Path) -> None:
    CONFIRMED.mkdir(exist_ok=True)
    text = "\n".join(passages(original)) + "\n"
    _record(original).write_text(text, encoding="utf-8", newline="\n")


def due_passages(original: Path) -> Iterator[str]:
    name = translation_of(original).relative_to(ROOT).as_posix()
    if not translation_of(original).exists() or not _record(original).exists():
        yield f"{name}: the whole file"
        return
    confirmed = set(_record(original).read_text(encoding="utf-8").split())
    yield from (
        f"{name}: {place}" for key, place in passages(original).items() if key not in confirmed
    )


def due_messages() -> Iterator[str]:
    for path, messages in wanted(LANGUAGE).items():
        for message in untranslated(messages, read_catalogue(path, LANGUAGE)):
            yield f"{path.relative_to(ROOT).as_posix()}: {json.dumps(message.text, ensure_ascii=False)}"


def update_catalogues() -> None:
    """Give each new message an empty entry, and drop the entries whose English is gone."""
    for path, messages in wanted(LANGUAGE).items():
        entries, kept = read_catalogue(path, LANGUAGE), {message.text for message in messages}
        if path.parent.name == "exercises":
            # A string with no word in it, such as a comma, may be translated too.
            trees = (
                ast.parse(source.read_bytes())
                for source in CONTENT.glob("exercises/*.py")
                if catalogue_file(source, LANGUAGE) == path
            )
            kept |= {message_of(text) for tree in trees for text in texts_in(tree)}
        for entry in list(entries)[1:]:
            if (text := entry.id if isinstance(entry.id, str) else entry.id[0]) not in kept:
                entries.delete(text, entry.context)
        for text, context, plural in untranslated(messages, entries):
            entries.add((text, plural) if plural else text, context=context)
        write_catalogue(path, entries)


def _record(original: Path) -> Path:
    return CONFIRMED / f"{original.name}.txt"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py translations", description=__doc__)
    parser.add_argument(
        "--update", action="store_true", help="add the new messages to the PO files"
    )
    parser.add_argument(
        "--confirm",
        metavar="FILE",
        nargs="+",
        type=Path,
        default=[],
        help="a Chinese notebook or deck that now says what the English one says",
    )
    options = parser.parse_args()
    by_translation = {translation_of(original): original for original in originals()}
    for path in options.confirm:
        if path.resolve() not in by_translation or not path.exists():
            parser.error(f"{path} is not a translated notebook or deck in {EDITION}.")
        confirm(by_translation[path.resolve()])
    if options.update:
        update_catalogues()
    due = [*(line for original in originals() for line in due_passages(original)), *due_messages()]
    print("\n".join(due) or "Nothing is due.")
    sys.exit(bool(due))


if __name__ == "__main__":
    main()
