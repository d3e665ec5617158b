"""A number in the prose must come from a cell near it, so that nbval guards the prose too."""

import ast
import inspect

from nbformat.v4 import new_code_cell, new_markdown_cell
from notebook_files import each_chapter, exercise_id, is_exercise, read

from course_tools.notes.stale_numbers import ABOVE, is_worked_code, numbers, unsupported, values_in
from course_utils.exercises.catalogue import find


@each_chapter
def test_every_number_in_the_prose_comes_from_a_cell_near_it(path):
    assert unsupported(read(path).cells) == []


@each_chapter
def test_a_given_that_is_typed_in_a_record_is_also_in_its_chapter(path):
    """Some questions use the chapter's numbers and do not repeat them."""
    cells = read(path).cells
    known = {value for cell in cells for _, value, _ in numbers(cell.source)}
    known = known.union(range(13), *map(values_in, filter(is_worked_code, cells)))
    for key in map(exercise_id, filter(is_exercise, cells)):
        (record,) = ast.parse(inspect.getsource(find(key).record)).body
        typed = numbers(ast.unparse(record.args))
        assert [text for text, n, _ in typed if known.isdisjoint([n, 1 - n])] == [], key


def test_a_stale_number_is_noticed():
    shown = new_code_cell("291/326, 0.893, 1_000")
    right = new_markdown_cell("About 0.89, or 89%, is 291/326 of 1,000 in chapter 03.")
    stale = new_markdown_cell("About 0.88, or 91%, is 290/326 of 2,000.")
    assert unsupported([shown, right, stale]) == ["0.88", "91%", "290/326", "2,000"]


def test_a_distant_cell_supports_only_a_number_that_was_stated_beside_it():
    shown, others = new_code_cell("0.893, 0.421"), [new_code_cell("0")] * ABOVE
    first, later = new_markdown_cell("It is 89%."), new_markdown_cell("It was 0.89, and 42%.")
    assert unsupported([shown, first, *others, later]) == ["42%"]
    later.metadata["numbers"] = {"42%": shown.id}
    assert unsupported([shown, first, *others, later]) == []
    shown.source = "0.893, 0.431"
    assert unsupported([shown, first, *others, later]) == ["42%"]
