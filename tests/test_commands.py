import subprocess
import sys

import pytest
from notebook_files import CHAPTERS, NOTEBOOKS, ROOT

import start
from course_utils.commands import cli, main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def test_init_copies_every_chapter(tmp_path, capsys):
    folder = tmp_path / "我的 course" / "week 1"
    assert main(["init", str(folder)]) == 0
    assert contents(folder) == contents(ROOT / "notebooks")
    assert f"added: {len(NOTEBOOKS)}" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["init", "lab"])
def test_a_students_work_is_never_overwritten(tmp_path, monkeypatch, command):
    monkeypatch.setattr(cli, "open_lab", lambda folder, extra: None)
    work = {CHAPTERS[0].name: b"my answers", CHAPTERS[1].name: b"", "notes.ipynb": b"mine"}
    for name, content in work.items():
        (tmp_path / name).write_bytes(content)
    main([command, str(tmp_path)])
    assert contents(tmp_path) == contents(ROOT / "notebooks") | work


def test_lab_finds_the_students_copy_from_outside_it_or_inside(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "open_lab", lambda folder, extra: opened.append((folder, extra)))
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


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """start.py in a scratch checkout, with what it asks pip to install written down, not run."""
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "INSTALLED", tmp_path / "installed.txt")
    monkeypatch.setattr(start, "PYTHON", tmp_path / "pyproject.toml")
    asked = []

    def run(arguments, **_):
        asked.extend(arguments[-1:] if "install" in arguments else [])
        return 0

    monkeypatch.setattr(start, "run", run)
    return asked


def test_start_installs_only_what_is_missing(installs, tmp_path):
    for arguments in ([], ["--no-browser"], ["test"], ["refresh"], []):
        assert start.main(arguments) == 0
    assert installs == [".", ".[test]"]
    (tmp_path / "constraints.txt").write_text("numpy==3")
    start.main([])
    assert installs == [".", ".[test]", "."]


def test_start_runs_a_lecturers_command_where_it_was_typed(installs, tmp_path, monkeypatch):
    start.main(["notes", "site"])
    assert installs == [".[teach]"]
    calls = []
    monkeypatch.setattr(start, "run", lambda arguments, **how: calls.append((arguments, how)) or 0)
    monkeypatch.chdir(tmp_path)
    start.main(["grade", "text", "in.zip", "out"])
    arguments, how = calls[-1]
    assert (arguments[-4:], how) == (["grade", "text", "in.zip", "out"], {"folder": tmp_path})


def test_start_links_the_checkout_by_a_path_that_any_encoding_can_read(installs, tmp_path):
    link = tmp_path / ".venv/lib/python3.11/site-packages/_bayes_workbook.pth"
    link.parent.mkdir(parents=True)
    link.write_text("/课程", encoding="utf-8")
    start.main([])
    assert (link.parent / link.read_text(encoding="ascii")).resolve() == tmp_path.resolve()


def test_a_folder_of_assignments_is_opened_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "open_lab", lambda folder, extra: None)
    (tmp_path / "nbgrader_config.py").touch()
    main(["lab", str(tmp_path)])
    assert contents(tmp_path) == {}


def test_start_tries_again_after_a_failed_installation(installs, monkeypatch):
    with monkeypatch.context() as failing:
        failing.setattr(start, "run", lambda arguments, **_: int("install" in arguments))
        with pytest.raises(SystemExit, match="installation failed"):
            start.main([])
    start.main([])
    assert installs == ["."]


def test_start_passes_on_a_failure(installs, monkeypatch):
    monkeypatch.setattr(start, "run", lambda arguments, **_: 3 * ("pytest" in arguments))
    assert start.main(["test"]) == 3
