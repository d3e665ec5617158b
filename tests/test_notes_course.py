"""Notes from a lecturer's own copy: their changes show, their answers do not, and nothing is stale."""

import json
import shutil
import tarfile
from contextlib import contextmanager

import nbformat
import pytest
from built_notes import built, contents, copy_chapters, read_page, write_chapter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from notebook_files import ROOT, each_chapter, read

from course_tools import main
from course_tools.editions import Edition, record_edition
from course_tools.merging import REPLACED
from course_tools.notes import cache, course_folder, running
from course_tools.notes.changes import Changes
from course_tools.notes.clean_copy import clean_copy, without_folders
from course_tools.notes.course_folder import choose, data_files
from course_tools.notes.output_folder import RECORD
from course_tools.notes.pages import PDF
from course_utils.display.widget import is_widget
from course_utils.exercises.catalogue import find

pytestmark = pytest.mark.usefixtures("empty_cache")

PAGE, SECRET = "chapters/01_alarm.html", "0.31415"
DECK = "# Alarms\n\n## The alarm misses 3%\n\n@show rate\n"


def printing(source, text, **more):
    return new_code_cell(source, outputs=[new_output("stream", text=text)], **more)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A lecturer's copy of a very short book."""
    book, folder = tmp_path / "book", tmp_path / "Dr Who 的课"
    question = f"### Exercise 0.1\n\n{find('0.1').problem.statement()}"
    alarm = [
        new_markdown_cell("# 01 · Alarms\n\n## Misses", id="title"),
        printing("hit = 0.97\nprint(round(1 - hit, 2))", "0.03\n", id="rate"),
        new_markdown_cell("It is good. It misses 3% of them, or 0.03.", id="prose"),
        new_markdown_cell(question, id="question", metadata={"tags": ["question"]}),
        new_code_cell(
            'answer = ...\ncheck("0.1", answer)', id="try", metadata={"tags": ["exercise"]}
        ),
    ]
    bells = [new_markdown_cell("# 02 · Bells\n\nSee [the misses](01_alarm.ipynb#Misses).", id="b")]
    for name, cells in {"01_alarm": alarm, "02_bells": bells}.items():
        notebook = new_notebook(cells=cells)
        record_edition(notebook, Edition(0, "", {}))
        book.mkdir(exist_ok=True)
        nbformat.write(notebook, book / f"{name}.ipynb")
    shutil.copytree(book, folder)
    (book / "slides").mkdir()
    (book / "slides/01_alarm.md").write_text(DECK)
    monkeypatch.setattr(course_folder, "edition_folder", lambda: book)
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@contextmanager
def editing(folder, name="01_alarm"):
    notebook = read(folder / f"{name}.ipynb")
    yield notebook.cells
    nbformat.write(notebook, folder / f"{name}.ipynb")


def replace(folder, old, new, name="01_alarm"):
    with editing(folder, name) as cells:
        assert any(old in cell.source for cell in cells)
        for cell in cells:
            cell.source = cell.source.replace(old, new)


def forbid_running(monkeypatch):
    monkeypatch.setattr(running, "_kernel", lambda *_: pytest.fail("A chapter was run."))


def test_changed_code_stops_the_build_until_the_prose_and_the_deck_agree(mine, out, monkeypatch):
    before = contents(built(out, mine))
    replace(mine, "0.97", "0.92")
    with pytest.raises(ValueError, match=r'(?s)01_alarm.*3% in cell prose: "It misses 3%.*"text"'):
        built(out, mine, chapters=["1"])
    forbid_running(monkeypatch)
    replace(mine, "3% of them, or 0.03", "8% of them, or 0.08")
    with pytest.raises(ValueError, match=r"(?s)line 3: The number 3%.*--copy-slides"):
        built(out, mine, chapters=["1"])
    with pytest.raises(ValueError, match=r"的课.slides.01_alarm.md, line 3"):
        built(out, mine, chapters=["1"], copy_slides=True)
    assert contents(out) == before
    (mine / "slides/01_alarm.md").write_text(DECK.replace("3%", "8%"))
    built(out, mine, chapters=["1"], copy_slides=True)
    assert read_page(out / PAGE).select_one(".output").text == "0.08"
    assert "misses 8%" in read_page(out / "slides/01_alarm.html").text
    assert read(out / "notebooks/01_alarm.ipynb").cells[1].outputs[0].text == "0.08\n"


def test_a_typed_number_must_be_true_or_be_stated_as_made_up(mine, out, monkeypatch):
    forbid_running(monkeypatch)
    replace(mine, "It is good.", "It hears 97%. We meet in room 204 in 2027, at 9.")
    with pytest.raises(
        ValueError, match=r'near them.\n  204 in cell prose: "We meet[^\n]*\nCorrect'
    ):
        built(out, mine)
    with editing(mine) as cells:
        cells[2].metadata.numbers = {"204": "text", "55%": "text"}
    assert "room 204" in read_page(built(out, mine) / PAGE).text


def test_an_edited_question_must_agree_with_its_answer(mine, out):
    with editing(mine) as cells:
        cells[3].source += " There are 77 of them."
    with pytest.raises(ValueError, match=r"exercise 0.1 now says 77.*chapter_00.py"):
        built(out, mine)


def test_a_question_follows_the_lecturers_own_record(mine, out):
    (mine / "exercises").mkdir()
    (mine / "exercises/chapter_00.py").write_text(
        "from course_utils.exercises import Probability, exercise\n"
        '@exercise("0.1", "A die")\ndef die(faces=20):\n    answer = 1 / faces\n'
        '    return Probability(answer, question="It has <<faces>> faces.", hint="Count.")\n'
    )
    assert "It has 20 faces." in read_page(built(out, mine) / PAGE).text
    assert read(out / "notebooks/01_alarm.ipynb").cells[3].source.endswith("It has 20 faces.")


@pytest.mark.parametrize("outputs", [[], [new_output("stream", text="0.5\n")]])
def test_the_books_code_gets_the_books_outputs(mine, out, monkeypatch, outputs):
    forbid_running(monkeypatch)
    with editing(mine) as cells:
        cells[1].outputs = outputs
    assert read_page(built(out, mine) / PAGE).select_one(".output").text == "0.03"


@pytest.mark.parametrize(
    ("code", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("import time; time.sleep(99)", "more than 5 seconds")],
)
def test_a_cell_that_fails_is_named(mine, out, monkeypatch, code, cause):
    monkeypatch.setattr(running, "SECONDS_FOR_A_CELL", 5 if "sleep" in code else 120)
    with editing(mine) as cells:
        cells.append(new_code_cell(code, id="added"))
    with pytest.raises(ValueError, match=f"01_alarm.ipynb: The cell added.*{cause}"):
        built(out, mine)
    assert not out.exists()


def test_a_run_reads_the_data_beside_it_and_leaves_nothing_there(mine, out):
    code = "import os\nprint(open('n' + '.txt').read(), open('../up.txt').read(), os.getcwd())"
    with editing(mine) as cells:
        cells[2:2] = [new_code_cell("x = 0"), new_code_cell("x = open('made.txt', 'w')")]
        cells.append(new_code_cell(f"{code}\nx = open('n.txt', 'w')"))
    (mine.parent / "up.txt").write_text("above")
    for text in ("first", "second"):
        (mine / "n.txt").write_text(text)
        before = contents(mine)
        assert read_page(built(out, mine) / PAGE).select(".output")[-1].text == f"{text} above ."
        assert contents(mine) == before


def test_no_answer_verdict_or_folder_reaches_the_site(mine, out, monkeypatch, capsys):
    forbid_running(monkeypatch)
    typed = f'answer = {SECRET}\ncheck("0.1", answer)'
    with editing(mine) as cells:
        cells[4].update(source=typed, outputs=[new_output("stream", text=f"Correct: {SECRET}")])
        cells[1].metadata.executionInfo = {"user": SECRET}
        cells += [printing(typed, SECRET), printing("progress()", SECRET)]
        cells += [new_markdown_cell(REPLACED), new_markdown_cell(SECRET)]
        cells += [new_code_cell(SECRET, metadata={"tags": ["remove-cell"]})]
    own = [
        printing(f'print("{mine}/data.csv")', f"{mine}/data.csv"),
        printing(f'def f(a, b=1):\n    return {SECRET}\n\ncheck("0.3", f)', SECRET),
        printing(f'p = practice("1.1")\ncheck(p.id, {SECRET})', SECRET),
        printing('red = 7\nanswer = ...\ncheck("0.2", answer)', SECRET),
        new_code_cell(
            "f()", outputs=[new_output("error", ename="E", evalue="", traceback=[SECRET])]
        ),
    ]
    write_chapter(mine, "30_own", own)
    for name in ("Untitled1", "01_alarm-Copy1"):
        write_chapter(mine, name, [SECRET])
    write_chapter(mine, "homework", [SECRET, new_code_cell("### BEGIN SOLUTION")])
    shutil.copytree(mine, mine / "backup/old")
    files = contents(built(out, mine))
    made = [name for name in files if not name.startswith("static/")]
    assert [n for n in made if SECRET.encode() in files[n] or b"Dr Who" in files[n]] == []
    assert read(out / "notebooks/01_alarm.ipynb").cells[4].source.startswith("answer = ...")
    published = read(out / "notebooks/30_own.ipynb")
    nbformat.validate(published)
    assert [cell.source for cell in published.cells[:4]] == [
        'print("./data.csv")',
        'def f(a, b=1):\n    return ...\n\n\ncheck("0.3", f)',
        'p = practice("1.1")\nanswer = ...\ncheck(p.id, answer)',
        own[3].source,
    ]
    assert capsys.readouterr().out.count("is left out") == 3


def test_a_folder_is_hidden_however_it_is_written_and_a_longer_name_is_kept(tmp_path):
    forms = [f"{tmp_path}/a", str(tmp_path).replace("/", "\\\\"), f"{tmp_path}x"]
    assert without_folders(forms, {tmp_path: "~"}) == ["~/a", "~", forms[2]]


@each_chapter
def test_a_chapter_of_the_book_is_unchanged_even_when_colab_has_moved_its_ids(path):
    book, copy = read(path), read(path)
    for place, cell in enumerate(copy.cells):
        cell.metadata.id, cell.id = cell.id, f"cell-{place}"
    changes = Changes(copy, book, path)
    clean, warnings = clean_copy(copy, changes.edition, {cell.id: cell for cell in book.cells})
    assert changes.restore_outputs(clean) and changes.faults(clean) == warnings == []
    assert [(c.id, c.source) for c in clean.cells] == [(c.id, c.source) for c in book.cells]


def test_a_given_that_only_a_record_still_holds_is_noticed(tmp_path):
    path = ROOT / "notebooks/03_bayes_theorem.ipynb"
    copy = read(path)
    for cell in copy.cells:
        cell.source = (
            cell.source.replace("0.97", "0.92") if cell.cell_type == "code" else cell.source
        )
    faults = Changes(copy, read(path), tmp_path / path.name).faults(copy)
    assert any("is worked out with 0.97" in fault for fault in faults)


@pytest.mark.slow
def test_the_first_edition_is_sent_to_update_when_the_deck_does_not_fit(tmp_path, out):
    name = "01_joint_marginal_conditional.ipynb"
    with tarfile.open(ROOT / "tests/stored/chapters_0.1.0.tar.xz") as archive:
        (tmp_path / name).write_bytes(archive.extractfile(name).read())
    with pytest.raises(ValueError, match=r"does not fit.*older edition.*update.*--copy-slides"):
        built(out, tmp_path)
    (tmp_path / "slides").mkdir()
    (tmp_path / "slides" / name).with_suffix(".md").write_text("# Tables")
    assert list(built(out, tmp_path).glob("chapters/01_*"))


def test_an_own_chapter_builds_although_its_widget_and_its_numbers_are_doubtful(tmp_path, capsys):
    cells = read(next(copy_chapters(tmp_path / "book", "03").glob("*.ipynb"))).cells
    widget = next(cell for cell in cells if any(map(is_widget, cell.get("outputs", []))))
    folder = write_chapter(tmp_path / "own", "30_own", ["It is 0.123.", widget])
    page = read_page(built(tmp_path / "out", folder) / "chapters/30_own.html")
    said = capsys.readouterr().out
    assert page.select("figure img") and "keeps a still picture" in said and "NameError" in said
    assert "shows: 0.123" in said


def test_one_chapter_rebuilt_gives_the_same_site_as_a_whole_build(mine, out, tmp_path, capsys):
    write_chapter(mine, "30_gone", ["# Gone"])
    built(out, mine)
    (mine / "30_gone.ipynb").unlink()
    with pytest.raises(ValueError, match=r"30_gone.*same --course"):
        built(out, mine, chapters=["1"])
    replace(mine, "Alarms\n\n## Misses", "Sirens\n\n## Silence")
    built(out, mine, chapters=["1,30"])
    assert "02_bells.ipynb links to 01_alarm.ipynb#Misses" in capsys.readouterr().out
    shutil.rmtree(cache.cache_folder())
    assert contents(out) == contents(built(tmp_path / "whole", mine))
    assert "Sirens" in read_page(out / "chapters/02_bells.html").text


def test_other_chapters_stay_as_they_were_built_while_the_cache_has_them(mine, out, capsys):
    built(out, mine)
    replace(mine, "See", "Draft: see", "02_bells")
    assert "Draft" not in read_page(built(out, mine, chapters=["1"]) / "book.html").text
    for entry in cache.cache_folder().iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert "Draft" in read_page(built(out, mine, chapters=["1"]) / "book.html").text
    assert "does not hold 1 of the other chapters" in capsys.readouterr().out


def test_a_link_is_plain_text_until_its_chapter_is_in_the_notes(mine, out, capsys, monkeypatch):
    monkeypatch.setenv("CHROMIUM", "none")
    for chapter, links in [("bells", []), ("01", ["../chapters/01_alarm.html#misses"])]:
        main(["notes", str(out), "--course", str(mine), "--chapters", chapter])
        (text,) = (p for p in read_page(out / "chapters/02_bells.html")("p") if "See the" in p.text)
        assert [link["href"] for link in text("a")] == links
    assert "Warning" not in capsys.readouterr().out
    assert len(json.loads((out / RECORD).read_bytes())["chapters"]) == 2


@pytest.mark.browser
def test_the_books_pdf_stays_only_while_it_is_true(mine, out, capsys):
    built(out, mine, with_pdf=True, copy_slides=True)
    deck = (out / "slides/01_alarm.pdf").read_bytes()
    assert b"notes.invalid" not in deck
    (mine / "slides/01_alarm.md").write_text(f"{DECK}\n## The end\n")
    built(out, mine, with_pdf=True, chapters=["1"])
    assert (out / PDF).exists() and (out / "slides/01_alarm.pdf").read_bytes() != deck
    replace(mine, "good", "fine")
    built(out, mine, with_pdf=True, chapters=["1"])
    assert not (out / PDF).exists() and PDF not in (out / "index.html").read_text("utf-8")
    assert "PDF was out of date" in capsys.readouterr().out


NAMES = ["01_one", "02_two", "03_three", "3b_more", "A_sheet", "B_words", "my notes, 2", "30_我的"]


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        (["1-2", "03"], [0, 1, 2]),
        (["１，3b"], [0, 3]),
        (["a-B"], [4, 5]),
        (["sheet,我的"], [4, 7]),
        (["my notes, 2.ipynb", "course/01_one.ipynb"], [0, 6]),
    ],
)
def test_chapters_are_named_in_any_usual_way(typed, places):
    assert choose(typed, NAMES) == {NAMES[place] for place in places}


@pytest.mark.parametrize("typed", ["4", "1-4", "", "Z"])
def test_a_chapter_that_is_not_there_is_refused(typed):
    with pytest.raises(ValueError, match="Choose from"):
        choose([typed], NAMES)


def test_only_data_counts_as_data_and_much_data_must_be_named(tmp_path, monkeypatch):
    names = ["a.csv", "deep/b.csv", "film.mp4", "x.ipynb", ".git/c", "bayes-progress.jsonl"]
    for name in [*names, f"site/{RECORD}", "site/index.html", "env/pyvenv.cfg"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name * (99 if "film" in name else 1))
    monkeypatch.setattr(course_folder, "LARGE_FILE", 99)
    assert data_files(tmp_path, "") == names[:2]
    assert data_files(tmp_path, "open('film.mp4')") == names[:3]
    monkeypatch.setattr(course_folder, "MOST_FILES", 1)
    assert data_files(tmp_path, 'read_table("deep/b.csv")') == ["deep/b.csv"]


def test_the_book_has_no_data_files_so_a_copy_shares_its_cached_runs():
    assert data_files(ROOT / "notebooks", "") == []


def test_the_cache_is_bounded_and_removes_only_its_own_files(empty_cache, monkeypatch):
    (empty_cache / "mine.txt").write_text("x" * 9999)
    for key in "abcde":
        cache.keep(key, key * 1000)
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    cache.trim()
    assert sum(cache.recall(key) == key * 1000 for key in "abcde") == 2
    assert (empty_cache / "mine.txt").exists()


def test_a_cache_that_cannot_be_written_does_not_stop_a_build(mine, out, monkeypatch):
    monkeypatch.setenv(cache.VARIABLE, str(mine / "01_alarm.ipynb" / "cache"))
    assert (built(out, mine) / PAGE).exists()
