"""The checker speaks Chinese, and reads what a Chinese keyboard types."""

import re

import pytest
from notebook_files import read

from course_utils import CONTENT, check, progress
from course_utils.exercises import Choice, Names, Probability, expect, overview
from course_utils.exercises.catalogue import in_chapter, misconceptions, section_link
from course_utils.exercises.keyboard import narrow_answer_cell
from course_utils.language import speaking

QUARTER, NAMES = Probability(0.25), Names(["下雨", "硬币 1"])
LETTER = Choice("b", options=["1", "2"])


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [
        (
            QUARTER,
            ["０．２５", "0。25", "。25", "0.25。", "１\u3000÷\u3000４", "“1／4”", "２５％"],
            "25。",
        ),
        (LETTER, ["Ｂ", "（b）", "“b”", "‘B’。", "\u3000b"], "“a”"),
        (
            NAMES,
            ["下雨、硬币1", "硬币 １；下雨。", "“下雨”，‘硬币\u30001’", ["硬币1", "下雨"]],
            "下雨硬币1",
        ),
    ],
)
def test_text_from_a_chinese_keyboard(problem, right, wrong):
    assert [typed for typed in right if problem.judge(typed).status != "right"] == []
    assert problem.judge(wrong).status != "right"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("（１ ＋ 2）÷\u30004 × 0。5", 0.375),
        ("“b”", "b"),
        ('［“甲，乙”、‘丙’， "丁。“"］  # 甲’s', ["甲，乙", "丙", "丁。“"]),
    ],
)
def test_an_answer_cell_from_a_chinese_keyboard(typed, meant):
    lines, given = [f"answer = {typed}\n", "check（“0.1”，answer）\n"], {}
    exec("".join(narrow_answer_cell(lines)), {"check": given.__setitem__})
    assert given == {"0.1": meant}


@pytest.mark.parametrize("cell", ["x = “b”\n", 'check("0.1", "“b”，")\n', "check（“0.1”，\n"])
def test_no_other_cell_is_changed(cell):
    assert narrow_answer_cell([cell]) == [cell]


def test_verdicts_are_chinese_with_no_space_between_sentences():
    answers = {"0.1": [..., 0.25, 25, 75, 0.75, 7, "x", (1, 2)], "0.2": ["z"]}
    answers["0.3"] = [1, max, lambda red, blue: None, lambda red: 1, lambda r, b: r / (r + b)]
    with speaking("zh"):
        texts = [repr(check(key, each)) for key in answers for each in answers[key]]
        with pytest.raises(AssertionError, match="正确结果是 2。"):
            expect(1, 2)
    for text in texts:
        assert not re.search("[A-Za-z]|[。：，？] ", re.sub("`.*?`", "1", text)), text


def test_each_misconception_links_to_the_cell_of_its_heading():
    cells = {}
    for entry in misconceptions().values():
        name, anchor = entry["section"].split("#")
        cells[name] = cells.get(name) or {c.id: c.source for c in read(CONTENT / name).cells}
        assert section_link(entry["section"]) == entry["section"]
        with speaking("zh"):
            key = section_link(entry["section"]).removeprefix(f"{name}#cell-id=")
        assert f"#-{anchor}" in cells[name][key].replace(" ", "-").replace("`", "")


def test_both_languages_share_one_record(tmp_path, monkeypatch):
    monkeypatch.setenv("BAYES_WORKBOOK_PROGRESS", str(tmp_path / "record.jsonl"))
    monkeypatch.setattr(overview, "catalogue", lambda *_: in_chapter("0") | in_chapter("3"))
    check("3.2", 0.9)
    with speaking("zh"):
        check("0.1", 0.25)
        chinese = progress()
    assert "已答对 1 道" in chinese.text
    assert ".ipynb#cell-id=" in chinese.afterword
    assert not re.search("[A-Za-z]", chinese.picture.description)
    assert progress().text.startswith("Exercises right: 1 of")
