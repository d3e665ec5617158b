"""A course that was written for nbgrader behaves as it does there."""

import nbformat
import pytest
from nbformat import v4
from submissions import BUNDLED, tiny_course

from course_utils.commands.assignments.source import load_assignment


@pytest.mark.parametrize(
    ("setting", "seconds"),
    [
        ("", None),
        ("c.Execute.timeout = 60", 60),
        ("c.ExecutePreprocessor.timeout = 90", 90),
        ("c.Execute.timeout = -1", None),
        ("c.Execute.timeout = None", None),
    ],
)
def test_the_courses_time_limit_is_read(tmp_path, setting, seconds):
    (tiny_course(tmp_path) / "nbgrader_config.py").write_text(f"c = get_config()\n{setting}")
    assert load_assignment("sums", tmp_path).seconds == seconds


def test_a_question_takes_its_title_from_the_heading_above_it(tmp_path):
    titles = [question.title for question in load_assignment("probability", BUNDLED).questions]
    assert titles == [f"Question {number}" for number in range(1, 11)]

    path = tiny_course(tmp_path) / "source" / "sums" / "sums.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(4, v4.new_markdown_cell("## Part (b) [3 marks]\n```\n# A comment\n```"))
    nbformat.write(notebook, path)
    titles = [question.title for question in load_assignment("sums", tmp_path).questions]
    assert titles == ["", "Part (b)", "Part (b)"]
