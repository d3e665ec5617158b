"""What the notes export for their answer boxes. test_answering_browser.py has them used."""

import json
import math
from fractions import Fraction

import pytest
from built_notes import write_chapter
from nbformat.v4 import new_code_cell, new_markdown_cell
from notebook_files import ROOT

from course_tools.notes.answer_boxes import POOL, answer_files, misconception_links, pool_of
from course_tools.notes.answer_keys import answer_key
from course_tools.notes.notebook_reader import read_chapter, read_notebook
from course_utils.exercises import Count, Function, Probability, Quantity, check
from course_utils.exercises.catalogue import catalogue, find
from course_utils.exercises.drawing import find_problem

PRACTICE = {"tags": ["practice"]}


def chapter_at(path):
    return read_chapter(path, read_notebook(path))


def own_chapter(folder, *cells):
    return chapter_at(write_chapter(folder, "30_own", ["# Own", *cells]) / "30_own.ipynb")


def test_only_a_function_has_no_key_and_no_key_speaks_of_the_notebook():
    for exercise in catalogue().values():
        key = answer_key(exercise.problem)
        assert (key is None) == isinstance(exercise.problem, Function)
        text = json.dumps(key, allow_nan=False)
        assert not any(words in text for words in ("hint(", "solution(", "in quotes"))
    assert check("3.2", 0.01).text.startswith('`hint("3.2")` gives a nudge')


def test_an_intervals_ends_are_its_outermost_floats():
    problem = Probability(Fraction(9, 11))
    exact = [interval for interval, _ in problem.rules("")]
    for interval, ((low, high, *_), _) in zip(exact, answer_key(problem)["rules"], strict=True):
        assert low is None or math.nextafter(low, -math.inf) < interval.low <= low
        assert high is None or high <= interval.high < math.nextafter(high, math.inf)
    assert answer_key(Count(2**100 - 1))["rules"][0][0][:2] == [str(2**100 - 1)] * 2


def test_a_kind_with_rules_of_its_own_is_left_to_python():
    class Even(Count):
        def judge(self, answer):
            return super().judge(answer % 2)

    assert answer_key(Even(0)) is None


def test_a_tiny_float_may_be_rounded_too():
    assert Quantity(1.23456e-20).judge(1.23e-20).status == "right"


def test_a_pool_holds_different_problems_under_their_real_ids():
    exercise = find("3.2")
    pool = pool_of(exercise)
    assert len({problem.statement() for problem in [exercise.problem, *pool]}) == POOL + 1
    for problem in pool:
        assert find_problem(problem.id).statement() == problem.statement()
        assert check(problem.id, problem.answer)


def test_chapter_00_practises_the_exercise_that_its_cell_names():
    chapter = chapter_at(ROOT / "notebooks" / "00_start_here.ipynb")
    (section,) = (section for section in chapter.sections if section.practised)
    assert (section.title, section.practised) == ("Practice and progress", ["1.1"])
    assert not any("seed=" in block.html for block in chapter.blocks())
    assert section not in chapter.on_paper.sections
    (script,) = answer_files(chapter).values()
    assert script.count(b'"question"') == POOL


@pytest.mark.parametrize(
    ("call", "practised"),
    [("practice()", {"3"}), ("practice(chapter=2, seed=1)", {"2"}), ("practice('0.2')", set())],
)
def test_a_lecturers_practice_cell_needs_no_heading(tmp_path, call, practised):
    chapter = own_chapter(
        tmp_path, new_code_cell('question("3.2")'), new_code_cell(call, metadata=PRACTICE)
    )
    assert {key.split(".")[0] for each in chapter.sections for key in each.practised} == practised
    assert (chapter.sections[-1].title == "Practice") == bool(practised)


def test_text_after_the_practice_cells_stays_in_the_printed_book(tmp_path):
    practice = [
        new_markdown_cell("## Try more\n\nRun the cell.", metadata=PRACTICE),
        new_code_cell("practice('3.2')", metadata=PRACTICE),
    ]
    chapter = own_chapter(tmp_path, *practice, "Good luck.").on_paper
    assert [block.html for block in chapter.blocks()] == ["<p>Good luck.</p>"]


def test_a_misconception_links_to_its_section_if_the_notes_have_it():
    links = misconception_links([chapter_at(ROOT / "notebooks" / "03_bayes_theorem.ipynb")])
    assert links["odds-for-probability"][1] == "chapters/03_bayes_theorem.html#odds"
    assert links["percentage"] == ("A percentage for a probability", "")
