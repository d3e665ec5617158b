"""The Chinese editions of the bundled assignments. test_editions.py compares them with the English."""

import ast
import re
from contextlib import chdir

import pytest
from notebook_files import read
from submissions import BUNDLED

from course_tools import main
from course_tools.assignments.assignment import translated_course
from course_tools.editions import language_of
from course_utils.language import speaking

ENGLISH, CHINESE = BUNDLED / "source", translated_course(BUNDLED, "zh") / "source"
each_assignment = pytest.mark.parametrize("name", sorted(path.name for path in ENGLISH.iterdir()))
# Code in the prose is in backticks. A term's English name is in brackets.
NOT_PROSE = r"`[^`]*`|（[^）]*）"
THREE_ENGLISH_WORDS = r"[A-Za-z]{2,},? [a-z]{2,},? [a-z]{2,}"
HAS_CHINESE = r"[\u4e00-\u9fff]"


def cells_of(name):
    return read(CHINESE / name / f"{name}.ipynb").cells


def strings_in(code):
    constants = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return [node.value for node in constants if isinstance(node.value, str)]


def feedback_in(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.keyword) and node.arg == "mistakes":
            yield from (key.value for key in node.value.keys)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "advice":
            yield node.args[0].value


@pytest.mark.slow
@each_assignment
def test_the_students_copy_is_chinese_and_holds_no_answer_and_the_model_passes_every_test(
    name, tmp_path
):
    main(["assign", name, str(tmp_path), "--language", "zh"])
    copy = read(tmp_path / f"{name}.ipynb")
    text = "\n".join(cell.source for cell in copy.cells)
    assert language_of(copy) == "zh"
    assert not re.search(r"SOLUTION|HIDDEN|hidden_tests|mistakes=|expect_step|评分标准|YOUR", text)
    stated = [int(points) for points in re.findall(r"### 第 \d+ 题（(\d+) 分", text)]
    marked = [cell.metadata.get("nbgrader", {}) for cell in copy.cells]
    assert stated == [each["points"] for each in marked if "points" in each]

    variables = {}
    # The notebook calls set_language, and `speaking` puts the language back afterwards.
    with chdir(tmp_path), speaking("en"):
        for given, model in zip(copy.cells, cells_of(name), strict=True):
            is_code = model.cell_type == "code"
            words = strings_in(given.source) if is_code else [re.sub(NOT_PROSE, "", given.source)]
            assert not re.findall(THREE_ENGLISH_WORDS, "\n".join(words))
            assert not given.get("outputs")
            if model.metadata.get("nbgrader", {}).get("solution"):
                stub = "# 在此编写代码\n    raise NotImplementedError()" if is_code else "在此作答"
                before = model.source.partition("### BEGIN SOLUTION")[0] if is_code else ""
                assert given.source.split() == (before + stub).split()
            exec(model.source if is_code else "", variables)


@each_assignment
def test_every_piece_of_feedback_is_chinese(name):
    code = [cell.source for cell in cells_of(name) if cell.cell_type == "code"]
    feedback = [text for source in code for text in feedback_in(source)]
    assert feedback
    assert [text for text in feedback if not re.search(HAS_CHINESE, text)] == []


def test_each_data_file_has_an_equal_copy_beside_the_chinese_source():
    """JupyterLab, nbval and `refresh` run a notebook in its own folder, so the copy must be there."""
    english, chinese = (
        {
            path.relative_to(home): path.read_bytes()
            for path in home.glob("*/[!.]*")
            if path.suffix != ".ipynb"
        }
        for home in (ENGLISH, CHINESE)
    )
    assert english
    assert [path for path in english | chinese if english.get(path) != chinese.get(path)] == []
