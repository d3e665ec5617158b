import pytest

import start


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
