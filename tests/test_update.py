"""`update`, on copies of the chapters of version 0.1.0 and on small invented editions."""

import json
import random
import shutil
import tarfile
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from notebook_files import NOTEBOOKS, ROOT, is_exercise, read

from course_tools import lab, main
from course_tools.editions import KEY, Edition, edition_of, fingerprint, record_edition
from course_tools.merging import merge
from maintenance.refresh_outputs import execute

STORED = Path(__file__).with_name("stored")
FIRST, TENTH = "00_start_here.ipynb", "10_exact_inference.ipynb"


@pytest.fixture
def old(tmp_path):
    folder = tmp_path / "我的 course"
    with tarfile.open(STORED / "chapters_0.1.0.tar.xz") as archive:
        folder.mkdir()
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def update(folder):
    return main(["update", str(folder)])


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def newest(name):
    return read(ROOT / "notebooks" / name)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name[:2])
def test_each_chapter_records_what_it_holds(path):
    """If this fails, run `python start.py refresh`."""
    notebook = read(path)
    record_edition(notebook, edition_of(notebook, path.name))
    assert notebook.metadata[KEY] == read(path).metadata[KEY]


def test_untouched_copies_become_the_course_and_a_second_update_does_nothing(old, capsys):
    (old / TENTH).unlink()
    update(old)
    for path in NOTEBOOKS:
        assert read(old / path.name).cells == read(path).cells
    assert f"Added {TENTH}" in capsys.readouterr().out
    once = files(old)
    update(old)
    assert (files(old), len(list((old / "backup").iterdir()))) == (once, 1)
    assert "is up to date" in capsys.readouterr().out


def test_every_answer_and_added_cell_is_carried_over_and_the_old_files_are_kept(old):
    for path in old.iterdir():
        notebook = read(path)
        for place, cell in reversed(list(enumerate(notebook.cells))):
            if is_exercise(cell):
                cell.source = f"# 我的答案\n{cell.source}"
                notebook.cells.insert(place + 1, new_markdown_cell(f"My note on {cell.id}"))
        nbformat.write(notebook, path)
    before = files(old)
    update(old)

    (backup,) = (old / "backup").iterdir()
    assert files(backup) == {n: data for n, data in before.items() if data != files(old)[n]}
    assert {FIRST, TENTH} <= files(backup).keys()
    for name, data in before.items():
        updated = read(old / name)
        nbformat.validate(updated)
        work = [s for s in sources(nbformat.reads(data, 4)) if s.startswith(("# 我的", "My note"))]
        assert [source for source in sources(updated) if source in work] == work
        text = [cell.source for cell in newest(name).cells if not is_exercise(cell)]
        assert [source for source in sources(updated) if source in text] == text


def test_an_updated_chapter_runs_with_its_answer_and_without_the_old_code(old, capsys):
    notebook = read(old / TENTH)
    for cell in notebook.cells:
        cell.source = cell.source.replace('...\ncheck("10.3"', '2 * 3 * 4 * 5\ncheck("10.3"')
        if cell.source.startswith("for variable in hidden:"):
            cell.source += "  # my remark"
    nbformat.write(notebook, old / TENTH)
    update(old)
    assert "carried over: 2.\n    Of those, the course also changed 1." in capsys.readouterr().out
    updated = read(old / TENTH)
    execute(updated, old)
    assert "✓ Exercise 10.3" in json.dumps(updated, ensure_ascii=False)
    assert [cell.cell_type for cell in updated.cells if "my remark" in cell.source] == ["raw"]


def test_a_copy_that_records_its_edition_in_format_1(tmp_path):
    shutil.copy(STORED / "chapter_format_1.json", tmp_path / FIRST)
    update(tmp_path)
    own = set(sources(read(tmp_path / FIRST))) - set(sources(newest(FIRST)))
    assert own == {'answer = 3 / 12\ncheck("0.1", answer)', "Twelve marbles in all."}
    assert "An earlier title" not in (tmp_path / FIRST).read_text(encoding="utf-8")


def without_ids(text):
    notebook = json.loads(text) | {"nbformat_minor": 0}
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
    return json.dumps(notebook).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").replace('\\n"', '\\r\\n"').encode(),
        without_ids,
    ],
    ids=["BOM", "UTF-16", "CRLF", "no ids"],
)
def test_however_the_copy_was_saved(old, save):
    text = (old / FIRST).read_text(encoding="utf-8").replace("answer = ...", "answer = 0.25", 1)
    (old / FIRST).write_bytes(save(text))
    update(old)
    updated = [source.replace("\r", "") for source in sources(read(old / FIRST))]
    assert updated == "\0".join(sources(newest(FIRST))).replace("= ...", "= 0.25", 1).split("\0")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "damaged"),
        (b"[1]", "damaged"),
        (b"\xff\xfd", "damaged"),
        (b'{"nbformat": 4, "metadata": {}, "cells": [{}]}', "damaged"),
        (nbformat.writes(new_notebook(cells=[new_code_cell("1")])).encode(), "none of the cells"),
        (nbformat.writes(new_notebook(metadata={KEY: {"format": 2}})).encode(), "later version"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_updated_is_named_and_left(old, capsys, content, reason):
    (old / FIRST).write_bytes(content)
    with pytest.raises(SystemExit):
        update(old)
    error = capsys.readouterr().err
    assert (FIRST in error, reason in error, (old / FIRST).read_bytes()) == (True, True, content)
    assert read(old / TENTH).cells == newest(TENTH).cells


def test_a_copy_of_a_later_edition_is_not_taken_back(tmp_path):
    later = newest(FIRST)
    later.cells[0].source = "A later title"
    record_edition(later, edition_of(later, FIRST))
    nbformat.write(later, tmp_path / FIRST)
    update(tmp_path)
    assert read(tmp_path / FIRST) == later


def test_a_wrong_folder_is_not_filled(tmp_path, capsys):
    with pytest.raises(SystemExit):
        update(tmp_path / "typo")
    assert "no chapter of the course" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_nothing_changes_if_no_backup_can_be_made(old):
    (old / "backup").write_text("a file of mine")
    before = files(old)
    with pytest.raises(SystemExit):
        update(old)
    assert files(old) == before


def test_lab_mentions_newer_text_and_changes_nothing(old, monkeypatch, capsys):
    monkeypatch.setattr(lab, "open_lab", lambda folder, extra: None)
    before = files(old)
    main(["lab", str(old)])
    assert "newer text for 00, " in capsys.readouterr().out
    assert files(old).items() >= before.items()
    update(old)
    main(["lab", str(old)])
    assert "newer text" not in capsys.readouterr().out


def edition(**texts):
    """A chapter of code cells, each with its own text for its output."""
    cells = [
        new_code_cell(text, id=key, outputs=[new_output("stream", text=text)])
        for key, text in texts.items()
    ]
    notebook = new_notebook(cells=cells)
    record_edition(notebook, Edition(0, "", {}))
    return notebook


def merged(copy, chapter):
    return merge(copy, edition_of(copy, ""), chapter).notebook


def test_no_result_is_shown_under_code_or_a_question_that_did_not_give_it():
    copy = edition(a="path", b="read", c="score", d='check("1.1", ...)')
    copy.cells[0].source = "my path"
    copy.cells[1].outputs[0].text = "my rows"
    copy.cells[3].source = 'check("1.1", 2)'
    new = merged(copy, edition(a="path", b="read", c="better score", d='check("1.1", ...)'))
    assert sources(new) == ["my path", "read", "better score", 'check("1.1", 2)']
    assert [[o.text for o in cell.outputs] for cell in new.cells[1:]] == [["my rows"], [], []]


@pytest.mark.parametrize("seed", range(200))
def test_whatever_both_sides_do_no_work_is_lost_and_no_old_text_stays(seed):
    rng = random.Random(seed)

    def rework(cells, author):
        cells = [cell for cell in deepcopy(cells) if cell.id == "c0" or rng.random() < 0.8]
        for cell in rng.sample(cells, len(cells) // 3):
            cell.source += f" # {author}"
        for number in range(rng.randrange(3)):
            cell = new_code_cell(f"{number} # {author}", id=f"{author}{number}")
            cells.insert(rng.randrange(len(cells) + 1), cell)
        if rng.random() < 0.3:
            rng.shuffle(cells)
        return cells

    first = edition(**{f"c{n}": f'check("1.{n}", x)' if n % 2 else f"x = {n}" for n in range(8)})
    chapter = edition(**{cell.id: cell.source for cell in rework(first.cells, "course")})
    copy = deepcopy(first)
    copy.cells = rework(first.cells, "student")
    copy.cells.append(deepcopy(rng.choice(copy.cells)))
    new = merged(copy, chapter)

    assert len({cell.id for cell in new.cells}) == len(new.cells)
    assert {s for s in sources(copy) if "student" in s} <= set(sources(new))
    assert {s for s in sources(chapter) if "course" in s} <= set(sources(new))
    stale = (set(sources(first)) - set(sources(chapter))) - {copy.cells[-1].source}
    assert not stale & set(sources(new))
    assert list(map(fingerprint, merged(new, chapter).cells)) == list(map(fingerprint, new.cells))
