"""A class in which some students take the Chinese edition of an assignment."""

import json
import re
import shutil
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from notebook_files import ROOT
from quick_class import quick_class, stated_marks
from submissions import SECRET, Class, as_bytes, cell, filled, marked

from course_tools.assignments import assign, grading
from course_tools.assignments.assignment import load_assignment
from course_tools.assignments.handing_back import Handback, write_upload
from course_tools.assignments.reports import feedback_page
from course_tools.assignments.storage import Storage
from course_tools.assignments.wording import Message
from course_tools.classroom.roster import Column, Person, Roster
from course_tools.cli import main
from course_tools.editions import LANGUAGE_KEY, language_of

STORED = ROOT / "tests" / "stored"
ADDS, ADDS_IN_CHINESE = "That adds 2 to the number.", "这是把数加上了 2。"
HIDDEN_TEST = f"""\
assert double(2) == 4
### BEGIN HIDDEN TESTS
expect(double({SECRET}), 2 * {SECRET}, {{"{ADDS}": {SECRET} + 2}})
### END HIDDEN TESTS"""
ADDING = "def double(x):\n    return x + 2"


def source_of(course):
    return course / "source" / "sums" / "sums.ipynb"


def translate(course, change=lambda notebook: None):
    """Write the Chinese source, with no data file of its own."""
    notebook = nbformat.read(source_of(course), 4)
    notebook.metadata[LANGUAGE_KEY] = "zh"
    notebook.cells[0].source = "# 求和\n\n## 第 1 题（2 分）"
    cell(notebook, "given").source += '\nfrom course_utils import set_language\nset_language("zh")'
    cell(notebook, "double").source = cell(notebook, "double").source.replace(ADDS, ADDS_IN_CHINESE)
    change(notebook)
    path = source_of(course.parent / "zh" / course.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def without_metadata(notebook):
    for each in [notebook, *notebook.cells]:
        each.metadata = {}
    return notebook


def page_of(group, grade):
    return BeautifulSoup((group.out / feedback_page(grade.student)).read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    group = Class(tmp_path_factory.mktemp("mixed"))
    source = nbformat.read(source_of(group.course), 4)
    cell(source, "given").source += "\nfrom course_utils import expect"
    cell(source, "double").source = HIDDEN_TEST
    nbformat.write(source, source_of(group.course))
    translate(group.course)
    english, chinese = (
        load_assignment("sums", group.course, key).papers[0].release for key in ("en", "zh")
    )
    forger = (
        "from course_utils.exercises.expecting import MistakeError\n"
        "def double(x):\n    if x > 2: raise MistakeError(f'输入是 {x}')\n    return 4"
    )
    stray = filled(
        chinese, double_answer=forger, square_answer="def square(x):\n    expect(None, 1)"
    )
    stray.cells.insert(0, v4.new_markdown_cell("我的答案。"))
    cell(stray, "square").source = "pass"
    for name, work in {
        "ann": filled(english, double_answer=ADDING),
        "李娜": filled(chinese, double_answer=ADDING),
        "王芳": without_metadata(filled(chinese, double_answer=ADDING)),
        "张伟": stray,
    }.items():
        group.hand_in(f"{name}.ipynb", work)
    group.hand_in("张伟.pdf", b"%PDF")
    return group, group.grade(seconds=20)


@pytest.fixture
def group(tmp_path, monkeypatch):
    group = quick_class(tmp_path, monkeypatch)
    monkeypatch.setattr(grading, "load_editions", grading.load_editions.__wrapped__)
    return group


def chinese_work(group):
    release = load_assignment("sums", group.course, "zh").papers[0].release
    return filled(release, square_answer="# earns 7", essay="Essay by <wei>.")


def test_the_same_answers_earn_the_same_marks_with_reasons_in_each_language(mixed):
    group, grades = mixed
    for name, language, said in [
        ("ann", "en", [ADDS, "Not attempted."]),
        ("李娜", "zh", [ADDS_IN_CHINESE, "未作答。", "第 1 题"]),
        ("王芳", "zh", [ADDS_IN_CHINESE, "未作答。", "第 1 题"]),
    ]:
        assert (grades[name].points, grades[name].notes) == (
            {"double": 0, "square": 0, "essay": 0},
            [],
        )
        page = page_of(group, grades[name])
        assert page.html["lang"] == language and all(words in page.text for words in said)


def test_a_chinese_page_has_no_english_and_no_hidden_input(mixed):
    group, grades = mixed
    for name in ("李娜", "张伟"):
        text = page_of(group, grades[name]).main.text
        names = {
            "sums",
            "double",
            "square",
            "essay",
            "pdf",
            "None",
            "return",
            "NotImplementedError",
        }
        assert set(re.findall("[A-Za-z]+", text)) <= names
    assert "换用其他输入时结果不对" in text and SECRET not in group.pages()
    assert "位于第 1 个单元格" in text and "square 有改动" in text and "return" in text


def test_the_lecturer_reads_english_and_a_mistake_is_counted_once(mixed):
    summary = (mixed[0].out / "summary.html").read_text(encoding="utf-8")
    assert f">3</strong> {ADDS}" in summary and ADDS_IN_CHINESE not in summary
    assert "The locked cell square was edited" in summary
    assert "Found elsewhere, in cell 1:" in (mixed[0].out / "written.html").read_text(
        encoding="utf-8"
    )


def test_the_chinese_handout_has_chinese_stubs_and_the_originals_data(group, tmp_path, capsys):
    command = [
        "assign",
        "sums",
        str(tmp_path / "zh out"),
        "--course",
        str(group.course),
        "--language",
        "zh",
    ]
    with pytest.raises(SystemExit, match="1"):
        main(command)
    assert str(tmp_path / "zh" / "course" / "source" / "sums") in capsys.readouterr().err
    translate(group.course)
    main(command)
    handout = nbformat.read(tmp_path / "zh out" / "sums.ipynb", 4)
    stub = "def double(x):\n    # 在此编写代码\n    raise NotImplementedError()"
    assert (cell(handout, "double_answer").source, cell(handout, "essay").source) == (
        stub,
        "在此作答",
    )
    assert language_of(handout) == "zh" and SECRET not in str(handout)
    assert (tmp_path / "zh out" / "data" / "three.txt").read_text() == "3"


def test_a_course_may_be_only_in_chinese(group, tmp_path):
    translate(group.course)
    assign("sums", tmp_path / "out", tmp_path / "zh" / "course")
    assert cell(nbformat.read(tmp_path / "out" / "sums.ipynb", 4), "essay").source == "在此作答"


def test_the_lecturers_choice_is_for_those_who_state_no_language_and_is_remembered(group):
    lost = without_metadata(nbformat.reads(group.notebook("bob").decode(), 4))
    lost.metadata[LANGUAGE_KEY] = ["no", "language"]
    batch = group.batch({"Ann.ipynb": "ann", "Bob.ipynb": as_bytes(lost)})

    def languages(**options):
        return [
            page_of(group, grade).html["lang"] for grade in group.run(batch, **options).values()
        ]

    assert languages(roster=group.roster("1,Ann", "2,Bob", "3,Cy")) == ["en", "en", "en"]
    assert languages(language="zh") == languages() == ["en", "zh", "zh"]


def test_editions_with_different_points_stop_only_a_class_that_needs_both(group):
    translate(group.course)
    work = as_bytes(chinese_work(group))
    translate(group.course, lambda notebook: marked(cell(notebook, "square"), "square", 4))
    assert group.run(group.batch({"Ann.ipynb": "ann"}))["Ann"].total == 92
    with pytest.raises(ValueError, match="differ in 'square'"):
        group.run(group.batch({"Wei.ipynb": work}))


def test_a_new_or_changed_edition_regrades_only_its_own_students(group, monkeypatch):
    group.run(group.batch({"Ann.ipynb": "ann"}))
    ran = []
    monkeypatch.setattr(grading, "grade_notebook", lambda *a: ran.append(a) or stated_marks(*a))
    translate(group.course)
    group.run(batch := group.batch({"Wei.ipynb": as_bytes(chinese_work(group))}))
    translate(group.course, lambda notebook: notebook.cells[0].update(source="# 加法"))
    assert [grade.notes for grade in group.run(batch).values()] == [[], []]
    assert [language_of(paper.release) for _, paper, _ in ran] == ["zh", "zh"]


def test_feedback_for_canvas_is_a_chinese_notebook(mixed, tmp_path):
    group, grades = mixed
    page = (group.out / feedback_page(grades["李娜"].student)).read_bytes()
    person = Person("李娜", "11")
    roster = Roster("canvas", [person], [Column("Section", [""])], [])
    write_upload(
        tmp_path, roster, "sums", 10, [Handback(person, 0, page, ["li_11_5_sums.ipynb"], "zh")]
    )
    archive = ZipFile(BytesIO((tmp_path / "upload" / "feedback.zip").read_bytes()))
    (shown,) = nbformat.reads(archive.read(archive.namelist()[0]).decode(), 4).cells
    assert shown.source == "# 作业反馈" and '<main lang="zh">' in shown.outputs[0].data["text/html"]


def test_an_answer_with_remarks_is_compared_in_the_form_that_format_2_stored(mixed):
    """Otherwise a regrade would make every such answer seem newer than its mark."""
    answer = mixed[1]["张伟"].result.marks["essay"].plain_answer
    assert answer.endswith("~~~~~~grader-note\nFound elsewhere, in cell 1:\n~~~~~~\n\n我的答案。")


def test_grades_stored_in_format_2_open_whole(group, monkeypatch):
    shutil.copytree(STORED / "grades_format_2", group.out)
    (stored,) = (group.out / ".grading" / "results").iterdir()
    result = json.loads(stored.read_bytes())
    result["marks"]["square"]["reason"] = "A visible check fails."
    stored.write_text(json.dumps(result))
    ledger = group.out / ".grading" / "ledger.json"
    ledger.write_text(ledger.read_text().replace('"owner": null', '"owner": 0'))
    monkeypatch.setattr(grading, "to_run", lambda files: [])
    for _ in range(2):  # The second run reads what the first has stored in format 3.
        grade = group.run(group.batch({"Ann.pdf": b"%PDF"}), language="zh")["张伟 7"]
        assert (grade.points, grade.total) == ({"double": 2, "square": 0, "essay": 4.5}, 5.5)
        assert (grade.comment, grade.to_mark_again, group.rows()[-1]["seat"]) == (
            "很好",
            set(),
            "12",
        )
        text = page_of(group, grade).text
        assert (
            "A visible check fails." in text and "The file draft.ipynb is not a notebook." in text
        )


def test_grades_stored_in_format_3_hold_codes_and_open_whole(group, monkeypatch):
    shutil.copytree(STORED / "grades_format_3", group.out)
    monkeypatch.setattr(grading, "to_run", lambda files: [])
    grade = group.run(group.batch({"Ann.pdf": b"%PDF"}))["李娜"]
    assert (grade.points["essay"], grade.comment) == (1, "加油")
    text = page_of(group, grade).text
    assert ADDS_IN_CHINESE in text and "NotImplementedError（第 5 个单元格，第 3 行）" in text


def test_a_stored_message_is_its_code_and_values(tmp_path):
    storage = Storage(tmp_path, "sums")
    storage.folder.mkdir()
    note = Message("several-notebooks", count=1, scores=[Message("score", name="{a}", points=2)])
    storage.save_result("x", grading.Result(notes=[note]))
    assert "arrival" not in (storage.folder / "results" / "x.json").read_text()
    assert storage.result("x").notes == [
        "There are 1 notebooks. In the order of arrival, {a} earns 2. The best counts."
    ]
