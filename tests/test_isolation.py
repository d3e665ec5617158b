"""An answer cell cannot change what other cells have made."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_utils import check
from course_utils.exercises.isolation import Isolation

CHECK = '\ncheck("0.1", 0.25)'


@pytest.fixture
def run(tmp_path):
    """Runs cells in a new IPython, and gives the names that it then holds."""
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))
    shell.user_ns["check"] = check
    Isolation(shell, check)

    def run(*sources):
        for source in sources:
            shell.run_cell(source, store_history=True)
        return shell.user_ns

    yield run
    shell.cleanup()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "answer",
    [
        "applicant = {'age': 'old'}",
        "applicant['age'] = 'old'",
        "del applicant",
        "for applicant in range(3): pass",
        "applicant = None; 1 / 0",
        "%time applicant = 1",
    ],
)
def test_the_chapters_value_returns(run, answer):
    names = run("applicant = same = {'age': 'young'}", answer + CHECK)
    assert names["applicant"] == {"age": "young"}
    assert names["applicant"] is names["same"]


def test_inside_the_answer_its_own_values_hold(run):
    chapter = "rate = 1\ndef double(): return 2 * rate"
    assert run(chapter, "rate = 4\nanswer = double()" + CHECK)["answer"] == 8


def test_pythons_own_names_return_and_the_student_is_told(run, capsys):
    assert run("sum = 3; answer = sum" + CHECK, "total = sum([answer, 1])")["total"] == 4
    assert "This cell gives new values to `sum`." in capsys.readouterr().out


def test_an_answers_new_names_stay_and_can_be_changed(run, capsys):
    names = run("answer = [1]" + CHECK, "answer", "answer = [2]" + CHECK, "answer += [3]" + CHECK)
    assert names["answer"] == [2, 3]
    assert "already in use" not in capsys.readouterr().out


def test_a_name_passes_to_the_chapter_even_with_the_same_value(run):
    assert run("n = 5" + CHECK, "n = 5", "n = 7" + CHECK)["n"] == 5


def test_other_cells_are_left_alone(run):
    assert run("n = [5]", "answer = 1" + CHECK, "not Python", "n.append(6)")["n"] == [5, 6]
    assert run("check = print", "n = 2" + CHECK)["n"] == 2
