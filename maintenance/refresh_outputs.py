"""Write the exercises' questions into notebooks, run them, and store their outputs."""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from course_tools.course_files import chapters
from course_tools.editions import (
    LANGUAGE_KEY,
    Edition,
    checked_id,
    edition_of,
    fingerprint,
    language_of,
    record_edition,
)
from course_utils.display.widget import drop_live_views
from course_utils.exercises.catalogue import find
from course_utils.language import ENGLISH, LANGUAGES, _, edition_folder, speaking

# No version numbers: they would differ from one author's machine to the next.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
KEPT = ("frames", "jupyter", "nbgrader", "numbers", "tags")  # "jupyter" says if code is folded.


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell, with this very Python as the kernel."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        manager,
        timeout=120,
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute(cleanup_kc=True, env=os.environ | {"BAYES_WORKBOOK_PROGRESS": "off"})


def write_questions(notebook: NotebookNode, published: Edition, folder: Path) -> None:
    """Fill each cell that is tagged `question`, from the record of the exercise below it."""
    for cell, answer in pairwise(notebook.cells):
        if "question" not in cell.metadata.get("tags", []):
            continue
        if not (key := checked_id(answer)):
            raise ValueError("A cell is tagged `question`, but the next cell does not call check.")
        exercise = find(key, folder)
        heading = _("Exercise {id}").format(id=exercise.id)
        text = f"### {heading}\n\n{exercise.problem.statement()}"
        if cell.source not in ("", text) and fingerprint(cell) != published.cells.get(cell.id):
            raise ValueError(
                f"The question of exercise {exercise.id} was edited in the notebook, but it comes "
                "from the exercise's record. Make the change there, and empty the question's cell."
            )
        cell.source = text


def refresh(path: Path) -> str:
    """Store the notebook's outputs, and say whether they changed. A failing cell changes nothing."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    previous = edition_of(notebook, path.name)
    language = language_of(notebook)
    with speaking(language):
        write_questions(notebook, previous, path.parent)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        execute(notebook, path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    if language != ENGLISH:
        notebook.metadata[LANGUAGE_KEY] = language
    if path.name in {chapter.name for chapter in chapters()}:
        record_edition(notebook, previous)
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
    drop_live_views(notebook)
    after = nbformat.writes(notebook) + "\n"
    if after == before:
        return f"unchanged  {path.name}"
    path.write_text(after, encoding="utf-8", newline="\n")
    return f"refreshed  {path.name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    patterns = ("*.ipynb", "assignments/source/*/*.ipynb")
    folders = map(edition_folder, LANGUAGES)
    everything = [path for home in folders for each in patterns for path in sorted(home.glob(each))]
    with ProcessPoolExecutor(2) as pool:
        for line in pool.map(refresh, parser.parse_args().notebooks or everything):
            print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except ValueError as error:
        sys.exit(str(error))
