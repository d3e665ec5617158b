"""nbval, set up as the project has it, must fail when an output goes stale."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook
from notebook_files import ROOT

from maintenance.refresh_outputs import refresh

SETUP = "from course_utils import *\nfrom course_utils.display import crowd, network"
CHART = 'with chart("Two bars.") as axes:\n    axes.bar(["a", "b"], [1, 2])'
# What is stored, the edit that makes it stale, and whether nbval must then fail.
CELLS = {
    "nothing": ("1 + 1", ("", ""), False),
    "a number": ('cpt("x", {"a": "1/4", "b": "3/4"})["a"]', ('["a"]', '["b"]'), True),
    "a bar": (CHART, ("[1, 2]", "[1.001, 2]"), True),
    "a bar's label": (CHART, ('"b"', '"c"'), True),
    "a line": (CHART.replace("bar(", "plot("), ("[1, 2]", "[2, 1]"), True),
    "a chart's margins": (CHART, ('bars."', 'bars.", size=(6.5, 3.4)'), False),
    "a bar in a network": ("network.BAR = 70\nexplore_network(load_asia())", ("70", "71"), True),
    "an unchanged widget": ("explore_crowd()", ("", ""), False),
    # This changes the widget's drawing alone, and none of the text that goes with it.
    "a widget's picture": ("crowd.ROWS = 20\nexplore_crowd()", ("20", "25"), True),
}


def write(path, sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("verification") / "sample.ipynb"
    write(path, [SETUP, *(source for source, _, _ in CELLS.values())])
    refresh(path)
    return path


def test_refreshing_again_changes_nothing(stored):
    before = stored.read_bytes()
    assert refresh(stored).startswith("unchanged")
    assert stored.read_bytes() == before


def test_a_failing_cell_leaves_the_file_alone(tmp_path):
    write(tmp_path / "broken.ipynb", ["1 / 0"])
    before = (tmp_path / "broken.ipynb").read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(tmp_path / "broken.ipynb")
    assert (tmp_path / "broken.ipynb").read_bytes() == before


def test_nbval_fails_on_exactly_the_stale_cells(stored, tmp_path):
    notebook = nbformat.read(stored, as_version=4)
    for cell, (_, edit, _) in zip(notebook.cells[1:], CELLS.values(), strict=True):
        cell.source = cell.source.replace(*edit)
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    for name in ("pyproject.toml", "conftest.py", "nbval.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "-v", "-rN", "--color=no", "stale.ipynb"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    verdicts = re.findall(r"Cell \d+ (PASSED|FAILED)", run.stdout)[1:]
    expected = {name: "FAILED" if fails else "PASSED" for name, (_, _, fails) in CELLS.items()}
    assert dict(zip(CELLS, verdicts, strict=True)) == expected
    assert run.stdout.count("Cell outputs differ") == verdicts.count("FAILED")
