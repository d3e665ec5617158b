"""Reading the stored chapters."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name[:2])


def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", [])


def outputs(path, mime):
    stored = [output for cell in cells(path, "code") for output in cell.outputs]
    return [output.data[mime] for output in stored if mime in output.get("data", {})]


def exercise_id(cell):
    return re.search(r'check\("([\d.]+)", ', cell.source)[1]
