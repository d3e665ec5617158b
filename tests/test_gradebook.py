"""Marks typed into grades.csv, second runs, and interruptions."""

import shutil
from pathlib import Path

import nbformat
import pytest
from submissions import DOUBLE, Class, tiny_course

from course_tools import main
from course_tools.assignments import assign, grading
from course_tools.assignments.storage import Storage

NAMES = ["00123", "202312345678901", "=1+1", "José Núñez", "张伟"]


@pytest.fixture
def group(tmp_path):
    group = Class(tmp_path)
    for name in ("a", "b"):
        group.hand_in(f"{name}.ipynb", group.work(double=f"{DOUBLE}  # {name}"))
    return group


@pytest.fixture
def runs(monkeypatch):
    """The student notebooks that get run from now on."""
    noted, original = [], grading.grade_notebook
    monkeypatch.setattr(grading, "grade_notebook", lambda *a: noted.append(a) or original(*a))
    return noted


def test_names_survive_a_spreadsheet_and_marks_a_second_run(tmp_path, runs):
    group = Class(tmp_path)
    for name in NAMES:
        group.hand_in(f"{name}.ipynb", group.work(essay="=cmd()"))
    group.grade()
    assert group.sheet.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = group.rows()
    assert [row["student"] for row in rows] == [*(f"'{n}" for n in NAMES[:3]), *NAMES[3:]]
    assert {(row["essay"], row["total"], row["unmarked"]) for row in rows} == {("", "5", "1")}
    for saved_as in (
        {"delimiter": ";"},
        {"encoding": "gb18030"},
        {"encoding": "utf-16", "delimiter": "\t"},
    ):
        typed = {"essay": "4,5", "adjustment": "－１", "comment": "- 很好, <b>", "seat": "007"}
        group.save([row | typed for row in reversed(rows)], **saved_as)
        assert {grade.total for grade in group.grade().values()} == {8.5}
        assert {(row["essay"], row["comment"], row["seat"]) for row in group.rows()} == {
            ("4.5", "'- 很好, <b>", "'007")
        }
    assert "很好, &lt;b&gt;" in group.pages()
    assert len(runs) == 1  # The notebooks are all alike.


def test_a_mark_outlives_a_new_submission_new_tests_and_the_loss_of_the_file(group):
    group.grade()
    first, second = group.rows()
    group.save([first | {"essay": "4", "double": "1"}, second])
    group.hand_in("a.ipynb", group.work(essay="Better."))
    tiny_course(group.course, square_points=7)
    grades = group.grade()
    assert (grades["a"].total, grades["b"].total) == (1 + 7 + 4, 2 + 7)
    assert grades["a"].notes == [
        "There are 2 notebooks. In the order of arrival, a.ipynb earns 9, a.ipynb earns 9. The best counts.",
        "double is marked by hand. Its tests gave 2.",
        "The answer to essay has changed since the sheet in which it was marked. "
        "Type a new mark, or type ok over the mark to keep it.",
    ]
    group.sheet.unlink()
    assert group.grade()["a"].total == 12
    first, second = group.rows()
    group.save([first | {"double": ""}, second])
    assert group.grade()["a"].total == 13


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"essay": "good"}, "Line 2 has 'good' under essay, which needs a number"),
        ({"essay": "6"}, "out of 5"),
        ({"student": "??", "essay": "3"}, "save the file as CSV UTF-8"),
        ({"student": "Average"}, "no student here"),
        ({"notes": "see me"}, "Move it to comment"),
        ({"student": "b"}, "second row for b"),
        ({"total": "9"}, "Use adjustment"),
    ],
)
def test_an_unclear_entry_stops_the_run_and_loses_nothing(group, change, words):
    group.grade()
    first, second = group.rows()
    group.save([first | change, second])
    typed = group.sheet.read_bytes()
    with pytest.raises(ValueError, match=words):
        group.grade()
    assert group.sheet.read_bytes() == typed


def test_a_later_batch_adds_to_the_grades_and_only_a_request_removes_a_student(group, tmp_path):
    group.grade()
    group.save([row | {"essay": "4"} for row in group.rows()])
    first_batch, group.inbox = group.inbox, tmp_path / "late"
    group.hand_in("c.ipynb", group.work())
    group.grade()
    group.save(group.rows()[2:])
    assert [grade.total for grade in group.grade().values()] == [9, 9, 5]
    group.save([group.rows()[0] | {"total": "remove"}])
    assert list(group.grade()) == ["b", "c"]
    assert len(list((group.out / "feedback").iterdir())) == 2
    assert list(group.grade(first_batch)) == ["b", "c"]
    assert group.grade(regrade=["a"])["a"].total == 9


def test_saving_an_old_copy_of_the_sheet_undoes_nothing(group):
    group.hand_in("b.ipynb", group.work(double=""))
    group.grade()
    a, b = group.rows()
    group.save([a | {"essay": "4", "comment": "很好"}, b])
    group.hand_in("b.ipynb", group.work())
    group.grade()
    group.save([a, b | {"essay": "1"}])
    assert [(g.total, g.comment, g.by_hand) for g in group.grade().values()] == [
        (9, "很好", {"essay"}),
        (6, "", {"essay"}),
    ]
    group.save(
        [{k.title(): v for k, v in row.items()} | {"Essay": "2"} for row in group.rows()], "cp1252"
    )
    assert [(g.total, g.comment) for g in group.grade().values()] == [(7, "很好"), (7, "")]


def test_a_name_that_has_slipped_from_its_id_is_refused(tmp_path):
    group = Class(tmp_path)
    for name in ("a_1_9_sums.ipynb", "b_2_9_sums.ipynb"):
        group.hand_in(name, group.work())
    group.grade()
    group.save([group.rows()[0] | {"student": "b", "essay": "5"}])
    with pytest.raises(ValueError, match="name 'b' with the id of 'a'"):
        group.grade()


def test_what_nbgrader_would_let_through_is_not_released(group, tmp_path):
    source = group.course / "source" / "sums" / "sums.ipynb"
    notebook = nbformat.read(source, as_version=4)
    notebook.cells[-1]["attachments"] = {"answer.png": {"image/png": "SECRET00"}}
    nbformat.write(notebook, source)
    source.with_name("sums.ipynb~").write_bytes(source.read_bytes())
    assign("sums", tmp_path / "handout", group.course)
    assert sorted(path.name for path in (tmp_path / "handout").iterdir()) == ["data", "sums.ipynb"]
    assert b"SECRET00" not in (tmp_path / "handout" / "sums.ipynb").read_bytes()
    source.write_bytes(source.read_bytes().replace(b"HIDDEN TESTS", b"HIDDEN TEST"))
    with pytest.raises(ValueError, match="would still hold '### BEGIN HIDDEN TEST'"):
        assign("sums", tmp_path / "again", group.course)


def test_an_interrupted_run_resumes(group, runs, monkeypatch):
    original = Storage.save_result

    def save_then_interrupt(*arguments):
        original(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Storage, "save_result", save_then_interrupt)
        group.grade()
    runs.clear()
    assert [grade.total for grade in group.grade().values()] == [5, 5]
    assert len(runs) == 1


def test_a_fault_in_grading_one_student_is_shown_and_tried_again(group, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(grading, "grade_notebook", lambda *_: 1 / 0)
        grade = group.grade()["a"]
    assert grade.unmarked == 3 and "Grading failed" in grade.notes[0]
    assert group.grade()["a"].total == 5


def test_nothing_is_graded_if_the_model_answer_fails(group):
    (group.course / "source/sums/data/three.txt").write_text("4")
    with pytest.raises(ValueError, match=r"(?s)model answer in sums\.ipynb loses marks.*double"):
        group.grade()
    assert not group.out.exists()


def test_nothing_is_graded_if_the_setup_fails(group):
    (group.course / "source/sums/data/three.txt").unlink()
    with pytest.raises(ValueError, match=r"own first cells failed.*FileNotFoundError"):
        group.grade()


def test_folders_that_hold_something_else_are_refused(group, capsys):
    def refusal(*arguments):
        with pytest.raises(SystemExit, match="1"):
            main([*map(str, arguments), "--course", str(group.course)])
        return capsys.readouterr().err

    assert "holds other files" in refusal("grade", "sums", group.inbox, group.course)
    assert "among the submissions" in refusal("grade", "sums", group.inbox, group.inbox / "out")
    assert "no file or folder" in refusal("grade", "sums", group.inbox / "x", group.out)
    assert "Choose from 'sums'" in refusal("assign", "sum", group.out)
    source = group.course / "source" / "sums"
    answers = (source / "sums.ipynb").read_bytes()
    assert "may hold work" in refusal("assign", "sums", source)
    assert (source / "sums.ipynb").read_bytes() == answers
    (source / "sums.ipynb").write_bytes(answers.replace(b"END HIDDEN", b"END HIDEN"))
    assert "No end hidden tests" in refusal("assign", "sums", group.out)


def test_grades_stored_in_format_1_open_whole(group):
    shutil.copytree(Path(__file__).with_name("stored") / "grades_format_1", group.out)
    grade = group.grade()["张伟"]
    assert grade.points == {"double": 2, "square": 0, "essay": 4.5}
    assert (grade.total, grade.comment, group.rows()[-1]["seat"]) == (5.5, "很好", "12")
    assert grade.result.marks["essay"].answer == "My essay."
