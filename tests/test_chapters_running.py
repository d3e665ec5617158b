"""Run each chapter as students do: solving, moving widgets, reusing names and repeating cells."""

import re
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell
from notebook_files import ROOT, cells, each_chapter, exercise_id, is_exercise, read

from course_utils.exercises.catalogue import find
from maintenance.refresh_outputs import execute

RECORD_WIDGETS = f"""
import sys
sys.path.insert(0, {str(ROOT / "tests")!r})
import widget_sweep
widget_sweep.record()
"""
# An answer that empties every collection, and takes every name of the chapter and of Python.
CARELESS_ANSWER = """
check("0.1", 0)
def _spoil(names, words, reach=(dict, list, set), is_a=isinstance):
    for word in words:
        if is_a(names.get(word), reach):
            names[word].clear()
        names[word] = None
_spoil(globals(), {words!r})
"""


@each_chapter
def test_solutions_work_in_their_place_and_no_answer_changes_a_later_cell(path):
    notebook, code = read(path), cells(path, "code")
    text = " ".join(cell.source for cell in code if not is_exercise(cell))
    words = sorted(set(re.findall(r"\b[A-Za-z]\w*", text, re.ASCII)) - {"In", "Out"})
    notebook.cells = [new_code_cell(RECORD_WIDGETS)]
    for cell in deepcopy(code):
        notebook.cells.append(cell)
        if is_exercise(cell):
            cell.source = f"{find(exercise_id(cell)).code()}\n{cell.source.splitlines()[-1]}"
            notebook.cells.append(new_code_cell(CARELESS_ANSWER.format(words=words)))
    notebook.cells.append(new_code_cell("print(widget_sweep.sweep_recorded())"))
    execute(notebook, path.parent)

    assert int(notebook.cells[-1].outputs[0].text) >= 1
    ran = {cell.id: plain_text(cell.outputs) for cell in notebook.cells}
    for cell in code:
        if is_exercise(cell):
            assert ran[cell.id][0].startswith(f"✓ Exercise {exercise_id(cell)}: right.")
        else:
            assert ran[cell.id] == plain_text(cell.outputs), cell.source


@each_chapter
@pytest.mark.slow
def test_any_cell_can_be_run_twice_and_again_at_the_end(path):
    notebook, code = read(path), cells(path, "code")
    order = [*(cell for cell in code for _ in range(2)), *reversed(code)]
    notebook.cells = [new_code_cell(cell.source) for cell in order]
    execute(notebook, path.parent)
    changed = {
        cell.id
        for cell, ran in zip(order, notebook.cells, strict=True)
        if plain_text(ran.outputs) != plain_text(cell.outputs)
    }
    assert changed == set()


def plain_text(outputs):
    return [output.get("text") or output.data["text/plain"] for output in outputs]
