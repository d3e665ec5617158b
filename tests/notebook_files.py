"""Reading the stored chapters."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[:2].isdigit()]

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


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def sections(path):
    """Each heading's anchor, as JupyterLab makes it, with the text under that heading."""
    parts = re.split(r"^#+ (.+)$", prose(path), flags=re.MULTILINE)
    anchors = (heading.replace("`", "").replace(" ", "-") for heading in parts[1::2])
    return dict(zip(anchors, parts[2::2], strict=True))


def leads_somewhere(link, folder):
    name, _, anchor = link.partition("#")
    target = folder / name
    return target.exists() and (
        not anchor or target.suffix != ".ipynb" or anchor in sections(target)
    )


def key_terms(path):
    """(English, Chinese, meaning) for each row of the chapter's table."""
    return re.findall(
        r"^\| (.+?) \| (.+?) \| (.+) \|$", sections(path)["Key-terms"], flags=re.MULTILINE
    )[1:]
