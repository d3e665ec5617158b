"""Building the notes from a lecturer's own chapters, and writing them to a folder."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from built_notes import built, contents, read_page, write_chapter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from notebook_files import ROOT

from course_tools.chromium import find_chromium
from course_tools.course_files import chapters
from course_tools.notes.markup import markdown
from course_tools.notes.output_folder import RECORD, last_build, publish
from course_utils import question
from course_utils.exercises.catalogue import catalogue

pytestmark = pytest.mark.usefixtures("empty_cache")

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def shown(source, data):
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def tagged(text, tag):
    return new_markdown_cell(text, metadata={"tags": [tag]})


def answer_cell(exercise_id, tags=("exercise",)):
    return new_code_cell(
        f'answer = ...\ncheck("{exercise_id}", answer)', metadata={"tags": list(tags)}
    )


@pytest.fixture
def own_course(tmp_path):
    """Build notes from a lecturer's own notebooks, given as lists of cells by name."""

    def make(notebooks):
        for path in tmp_path.glob("*.ipynb"):
            path.unlink()
        for name, cells in notebooks.items():
            write_chapter(tmp_path, name, cells)
        return built(tmp_path / "out", tmp_path)

    return make


def test_a_bar_in_a_formula_does_not_end_a_table_cell():
    table = markdown("| a | b |\n|--|--|\n| $P(A|B)$ | `$` 先验 |")
    assert [cell.text for cell in table.select("td")] == [r"\(P(A\vert B)\)", "$ 先验"]
    assert table.select_one("[lang=zh-Hans]").text == "先验"


def test_a_lecturers_own_chapter_is_taken_as_it_comes(own_course, capsys):
    attached = new_markdown_cell("![A dot](attachment:dot.png)")
    attached["attachments"] = {"dot.png": {"image/png": PIXEL}}
    warning = new_output("stream", name="stderr", text="/home/lecturer/a.py: careful")
    cells = [
        "## Why?\n\n[Up](#Why?), [lost](#Gone), [work](assignments/one.ipynb).\n\n## Why?",
        "![A logo](https://example.invalid/logo.png)",
        attached,
        shown("plot()", {"image/png": PIXEL, "text/plain": "<Figure>"}),
        new_code_cell("raise SystemExit  # <b>", outputs=[warning]),
        answer_cell("99.1"),
    ]
    out = own_course({"16_我的 notes": cells, "index": ["# Index"], "empty": []})
    page = read_page(out / "chapters" / "16_我的 notes.html").main
    assert page.h1.text == "我的 notes"
    assert [heading["id"] for heading in page.select("h2, h3")] == ["why", "why-2", "exercise-99-1"]
    here = "../chapters/16_我的 notes.html"
    assert [unquote(link["href"]) for link in page.select("h2 + p a")] == [f"{here}#why", here]
    assert [image["src"] for image in page.select("img")] == [f"data:image/png;base64,{PIXEL}"] * 2
    assert "raise SystemExit  # <b>" in page.text and "/lecturer" not in page.text
    warnings = [line for line in capsys.readouterr().out.splitlines() if "Warning" in line]
    assert len(warnings) == 3
    assert all(word in " ".join(warnings) for word in ["logo.png", "Exercise 99.1", "#Gone"])


def exercises_in(page):
    """Each exercise's heading, its text, and the text of its hint."""
    return [
        (
            box.select_one("h2, h3").text,
            [part.text for part in box.select(":scope > p, :scope > pre")],
            box.select_one(".hint p").text,
        )
        for box in page.select("section.exercise")
    ]


def hint_for(exercise_id):
    return catalogue()[exercise_id].problem.hint.replace("`", "")


def test_the_parts_of_a_chapter_are_found_in_any_language(own_course):
    cells = [
        "# 骰子\n\n## 点数\n\n**先验**是一个概率。",
        tagged("**预测**：会变大吗？", "predict"),
        tagged("### 第一题\n\n概率是多少？", "question"),
        answer_cell("3.2"),
        tagged("## 小结\n\n**先验**很重要。", "summary"),
        tagged("## 术语", "key-terms"),
    ]
    out = own_course({"01_a": cells})
    page = read_page(out / "chapters/01_a.html")
    assert page.select_one(".predict").text == "预测：会变大吗？"
    assert exercises_in(page) == [("第一题", ["概率是多少？"], hint_for("3.2"))]
    assert [link.text for link in read_page(out / "index.html").select(".chapters p a")] == ["点数"]


def test_without_the_tag_question_an_exercise_starts_at_the_heading_that_holds_its_id(own_course):
    cells = ["# A"]
    for heading, exercise_id in [("Exercise 3.1", "3.1"), ("练习3.2", "3.2"), ("On 3.31", "3.3")]:
        cells += [f"### {heading}\n\nHow probable?", answer_cell(exercise_id), "The text goes on."]
    page = read_page(own_course({"01_a": cells}) / "chapters/01_a.html")
    assert exercises_in(page) == [
        ("Exercise 3.1", ["How probable?"], hint_for("3.1")),
        ("练习3.2", ["How probable?"], hint_for("3.2")),
        ("Exercise 3.3", [], hint_for("3.3")),
    ]
    assert page.text.count("The text goes on.") == 3


OWN_RECORD = """
from course_utils.exercises import Probability, exercise

@exercise("extra.1", "A die")
def die(faces=6):
    answer = 1 / faces
    return Probability(answer, question="A die has <<faces>> faces. P(one)?", hint="Count them.")
"""
ASK, ASKED = 'question("extra.1")', "A die has 6 faces. P(one)?"


@pytest.mark.parametrize(
    ("cells", "heading", "text"),
    [
        ([ASK], "Exercise extra.1", [ASKED]),
        ([ASK, answer_cell("extra.1")], "Exercise extra.1", [ASKED]),
        ([ASK, "Be exact.", answer_cell("extra.1", [])], "Exercise extra.1", [ASKED, "Be exact."]),
        ([f'{ASK}\nn = 6\ncheck("extra.1", ...)'], "Exercise extra.1", [ASKED, "n = 6"]),
        (["### Task extra.1", ASK, answer_cell("extra.1")], "Task extra.1", [ASKED]),
        ([tagged(ASKED, "question"), answer_cell("extra.1")], "Exercise extra.1", [ASKED]),
    ],
)
def test_a_lecturers_own_exercise_has_its_question_hint_and_solution(
    own_course, tmp_path, monkeypatch, capsys, cells, heading, text
):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/chapter_extra.py").write_text(OWN_RECORD)
    monkeypatch.chdir(tmp_path)
    asked = question("extra.1")
    output = {"text/markdown": f"**{asked.heading}** {asked.text}", "text/plain": repr(asked)}
    cells = [shown(c, output) if isinstance(c, str) and ASK in c else c for c in cells]
    out = own_course({"01_a": ["# A\n\n## Dice\n\nA start.", *cells, "The text goes on."]})
    page = read_page(out / "chapters/01_a.html").main
    assert exercises_in(page) == [(heading, text, "Count them.")]
    assert page.text.count(ASKED) == 1 and ASK not in page.text
    assert "answer = 1 / faces" in page.select_one(".solution").text
    assert "Warning" not in capsys.readouterr().out


def test_another_function_called_question_is_ordinary_code(own_course):
    cell = shown('question("Why?")', {"text/markdown": "Because."})
    page = read_page(own_course({"01_a": ["# A", cell]}) / "chapters/01_a.html").main
    assert 'question("Why?")' in page.text and "Because." in page.text
    assert exercises_in(page) == []


def test_without_chromium_it_says_how_to_get_the_pdf(own_course, capsys):
    out = own_course({"01_a": ["# A"]})
    assert "set the variable CHROMIUM" in capsys.readouterr().out
    assert not list(out.glob("*.pdf"))
    assert read_page(out / "index.html").select("a[href='book.html']")


def test_the_variable_chromium_comes_before_the_path(monkeypatch):
    monkeypatch.setenv("CHROMIUM", sys.executable)
    assert Path(find_chromium()) == Path(sys.executable)


def test_a_rerun_removes_stale_pages_and_keeps_the_lecturers_files(own_course):
    out = own_course({"01_a": ["# A"], "02_b": ["# B"]})
    (out / "slides" / "mine.html").write_text("mine")
    own_course({"01_a": ["# A, revised"]})
    assert not list(out.rglob("02_b*"))
    assert read_page(out / "chapters" / "01_a.html").h1.text == "A, revised"
    assert (out / "slides" / "mine.html").read_text() == "mine"


def test_a_broken_notebook_is_named_and_the_last_build_kept(own_course, tmp_path):
    out = own_course({"01_a": ["# A"]})
    before = contents(out)
    for damage in ["<<<<<<< HEAD", "[]", "{}", '{"nbformat": 4}']:
        (tmp_path / "01_a.ipynb").write_text(damage)
        with pytest.raises(ValueError, match=r"Cannot read the notebook .*01_a"):
            built(out, tmp_path)
    assert contents(out) == before


def test_a_folder_of_other_things_or_a_file_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="did not make"):
        built(tmp_path)
    with pytest.raises(ValueError, match="is a file"):
        built(tmp_path / "index.html")
    with pytest.raises(ValueError, match="Cannot put the notes"):
        publish({}, tmp_path / "index.html" / "below")
    assert contents(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("name", "complaint"), [("a.pdf", "have been changed"), ("b.html", "would overwrite")]
)
def test_an_edited_file_or_one_in_the_way_is_never_overwritten(tmp_path, name, complaint):
    publish({"a.pdf": b"old"}, tmp_path)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"{complaint}.*{name}"):
        publish({"a.pdf": b"new", "b.html": b"new"}, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(6))
def test_a_failure_at_any_move_restores_the_last_build(tmp_path, monkeypatch, failing):
    publish({"a": b"old", "deep/b": b"old"}, tmp_path)
    before, rename, calls = contents(tmp_path), Path.rename, iter(range(99))

    def locked(source, target):
        if next(calls) == failing:
            raise PermissionError(13, "in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(ValueError, match="in use"):
        publish({"a": b"new", "c": b"new"}, tmp_path)
    assert contents(tmp_path) == before and before.keys() == {"a", "deep/b", RECORD}


def test_notes_may_lie_inside_other_notes_whichever_is_built_first(tmp_path):
    publish({"index.html": b"inner"}, tmp_path / "zh")
    publish({"index.html": b"outer"}, tmp_path)
    publish({"index.html": b"newer"}, tmp_path)
    assert (tmp_path / "zh/index.html").read_bytes() == b"inner"


@pytest.mark.parametrize(("version", "key"), [(1, ""), (2, "program-inputs")])
def test_the_record_of_each_format_is_read(tmp_path, version, key):
    (tmp_path / RECORD).write_bytes(
        (ROOT / f"tests/stored/notes_record_{version}.json").read_bytes()
    )
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters/01_a.html").write_text("old")
    assert last_build(tmp_path) == {"01_a": key}
    publish({"index.html": b"new"}, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"index.html", RECORD}


def test_the_notes_of_a_later_version_are_left_alone(tmp_path):
    (tmp_path / RECORD).write_text(json.dumps({"format": 3}))
    with pytest.raises(ValueError, match="later version"):
        last_build(tmp_path)


@pytest.mark.browser
def test_the_whole_site_has_every_chapter_and_no_broken_link(whole_site):
    pages = {path: read_page(path) for path in whole_site.rglob("*.html")}
    names = {path.stem for path in chapters()}
    assert {path.stem for path in pages if path.parent.name == "chapters"} == names
    linked = {link["href"] for link in pages[whole_site / "index.html"].select("main a")}
    assert {f"slides/{name}.html" for name in names if name[0].isdigit()} <= linked
    anchors = {path: [each["id"] for each in page.select("[id]")] for path, page in pages.items()}
    for path, page in pages.items():
        assert len(anchors[path]) == len(set(anchors[path])), path
        assert "not attempted yet." not in page.text and "Run this cell to get" not in page.text, (
            path
        )
        for element in page.select("[href], [src]"):
            address = urlsplit(element.get("href") or element["src"])
            if address.scheme:
                assert address.scheme == "data" or element.name == "a", (path, address)
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            assert target.is_file(), (path, address)
            assert not address.fragment or unquote(address.fragment) in anchors[target], address
    source = (ROOT / "notebooks" / "B_glossary.ipynb").read_text(encoding="utf-8")
    links = pages[whole_site / "chapters/B_glossary.html"].select("main table a[href*='.html#']")
    assert len(links) == source.count(".ipynb#") > 0


@pytest.mark.browser
def test_the_whole_site_names_no_folder_of_this_computer(whole_site):
    for name, content in contents(whole_site).items():
        for folder in (whole_site.parent, ROOT, Path(sys.prefix)):
            assert f"{folder}/".encode() not in content, name
