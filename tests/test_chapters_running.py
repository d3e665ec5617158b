"""Run each chapter as a student would, with every exercise solved and every widget moved."""

from textwrap import dedent

from nbformat.v4 import new_code_cell
from notebook_files import ROOT, each_chapter, exercise_id, is_exercise, read

from course_utils.exercises.catalogue import find
from tools.refresh_outputs import execute

RECORD_WIDGETS = f"""
import sys
sys.path.insert(0, {str(ROOT / "tests")!r})
import widget_sweep
widget_sweep.record()
"""


@each_chapter
def test_solutions_work_in_their_place_and_widgets_at_every_setting(path):
    notebook = read(path)
    stored = {cell.id: cell.get("outputs") for cell in read(path).cells}
    for cell in filter(is_exercise, notebook.cells):
        exercise = find(exercise_id(cell))
        cell.source = f"{dedent(exercise.code)}\n{cell.source.splitlines()[-1]}"
    sweep = new_code_cell("print(widget_sweep.sweep_recorded())")
    notebook.cells = [new_code_cell(RECORD_WIDGETS), *notebook.cells, sweep]
    execute(notebook, path.parent)

    assert int(sweep.outputs[0].text) >= 1
    for cell in notebook.cells[1:-1]:
        if is_exercise(cell):
            (output,) = cell.outputs
            assert output.data["text/plain"].startswith(f"✓ Exercise {exercise_id(cell)}: right.")
        elif cell.cell_type == "code":
            # A solution must not overwrite a name that the rest of the chapter uses.
            assert plain_text(cell.outputs) == plain_text(stored[cell.id])


def plain_text(outputs):
    return [output.get("text") or output.data["text/plain"] for output in outputs]
