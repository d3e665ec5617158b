"""Reading the stored chapters."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[:2].isdigit()]
GLOSSARY = ROOT / "notebooks" / "B_glossary.ipynb"

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name[:2])


def read(path):
    # Validating each notebook again would take most of these tests' time. nbval validates it once.
    return nbformat.v4.reads(path.read_text(encoding="utf-8"))


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def tags(cell):
    return cell.metadata.get("tags", [])


def is_exercise(cell):
    return "exercise" in tags(cell)


def tagged(path, tag):
    """The text of the notebook's cells that have this tag."""
    return "\n\n".join(cell.source for cell in read(path).cells if tag in tags(cell))


def outputs(path, mime):
    stored = [output for cell in cells(path, "code") for output in cell.outputs]
    return [output.data[mime] for output in stored if mime in output.get("data", {})]


def exercise_id(cell):
    return re.search(r'check\("([\d.]+)", ', cell.source)[1]


def prose(path, without=None):
    """The text of the Markdown cells, except those that have the tag `without`."""
    return "\n\n".join(cell.source for cell in cells(path, "markdown") if without not in tags(cell))


def sections(path):
    """Each heading's anchor, as JupyterLab makes it, with the text under that heading."""
    parts = re.split(r"^#+ (.+)$", prose(path), flags=re.MULTILINE)
    anchors = (heading.replace("`", "").replace(" ", "-") for heading in parts[1::2])
    return dict(zip(anchors, parts[2::2], strict=True))


def leads_somewhere(link, folder):
    name, _, anchor = link.partition("#")
    target = folder / name
    if not anchor or not target.is_file():
        return target.exists()
    if target.suffix == ".md":
        headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    return target.suffix != ".ipynb" or anchor in sections(target)


def key_terms(path):
    """(English, Chinese, meaning) for each row of the chapter's table."""
    table = tagged(path, "key-terms")
    return re.findall(r"^\| (.+?) \| (.+?) \| (.+) \|$", table, flags=re.MULTILINE)[1:]
