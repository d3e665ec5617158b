"""Time the whole notes, and each chapter again after a change to its text, its deck and its code."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat

from course_tools.course_files import copy_course
from course_tools.notes.cache import VARIABLE
from course_tools.notes.deck_source import deck_file
from course_tools.notes.pages import PDF
from maintenance.benchmark.measuring import heading, row, timed_command


def whole_and_one_chapter() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[VARIABLE] = str(Path(scratch, "cache"))
        course, out = copy_course(Path(scratch, "course")).folder, Path(scratch, "notes")
        command = [sys.executable, "-m", "course_tools", "notes", str(out), f"--course={course}"]
        heading("The whole notes", "Seconds by the clock", "Seconds of processor time")
        row("With an empty cache", *timed_command([*command, "--copy-slides"]))
        if not (out / PDF).exists():
            raise SystemExit("The PDFs are part of this measurement, so it needs Chromium.")
        row("Again", *timed_command(command))
        print("\nSeconds by the clock, and in brackets of processor time:\n")
        heading("Chapter", "New text", "New slide", "New code")
        for path in sorted(course.glob("[0-9]*.ipynb")):
            times = []
            for change in (_add_text, _add_slide, _change_first_code):
                change(path)
                waited, used = timed_command([*command, f"--chapters={path.stem}"])
                times.append(f"{waited:.1f} ({used:.1f})")
            row(path.stem, *times)


def _add_text(path: Path) -> None:
    _append(path, "markdown", "\n\nThis is on the exam.")


def _add_slide(path: Path) -> None:
    with deck_file(path).open("a", encoding="utf-8") as deck:
        deck.write("\n## Any questions?\n")


def _change_first_code(path: Path) -> None:
    """This is the worst case, since every widget is drawn again."""
    _append(path, "code", "\nchanged = True")


def _append(path: Path, kind: str, text: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    next(cell for cell in notebook.cells if cell.cell_type == kind).source += text
    nbformat.write(notebook, path)
