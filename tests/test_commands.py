import subprocess
import sys

import pytest
from notebook_files import CHAPTERS, NOTEBOOKS, ROOT

from course_tools import lab, main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_init_copies_every_chapter(tmp_path, capsys):
    folder = tmp_path / "我的 course" / "week 1"
    assert main(["init", str(folder)]) == 0
    assert contents(folder) == contents(ROOT / "notebooks")
    assert f"added: {len(NOTEBOOKS)}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["init", "lab"])
def test_a_students_work_is_never_overwritten(tmp_path, monkeypatch, command):
    monkeypatch.setattr(lab, "open_lab", lambda folder, extra: None)
    work = {CHAPTERS[0].name: b"my answers", CHAPTERS[1].name: b"", "notes.ipynb": b"mine"}
    for name, content in work.items():
        (tmp_path / name).write_bytes(content)
    main([command, str(tmp_path)])
    assert contents(tmp_path) == contents(ROOT / "notebooks") | work


def test_lab_finds_the_students_copy_from_outside_it_or_inside(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(lab, "open_lab", lambda folder, extra: opened.append((folder, extra)))
    monkeypatch.chdir(tmp_path)
    main(["lab", "--", "--port=9000"])
    monkeypatch.chdir("my-workbook")
    main(["lab"])
    copy = tmp_path.resolve() / "my-workbook"
    assert opened == [(copy, ["--port=9000"]), (copy, [])]


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit) as stop:
        main(["init", str(tmp_path / "taken")])
    assert stop.value.code == 1
    assert "a file, not a folder" in capsys.readouterr().err
    assert (tmp_path / "taken").read_text() == "mine"


def test_the_package_loads_without_matplotlib_or_ipywidgets():
    code = "import sys, course_utils; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_folder_of_assignments_is_opened_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "open_lab", lambda folder, extra: None)
    (tmp_path / "nbgrader_config.py").touch()
    main(["lab", str(tmp_path)])
    assert contents(tmp_path) == {}
