import os
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
from notebook_files import ROOT

import start
from maintenance.messages import read_catalogue


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """start.py in a scratch checkout, with what it asks pip to install written down, not run."""
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    (tmp_path / "maintenance").mkdir()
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


def test_start_updates_the_students_copy(installs, monkeypatch):
    calls = []
    monkeypatch.setattr(start, "run", lambda arguments, **_: calls.append(arguments) or 0)
    assert start.main(["update"]) == 0
    assert calls[-1][-3:] == ["course_tools", "update", "my-workbook"]


@pytest.mark.parametrize(
    ("typed", "passed"),
    [
        ("--language zh --no-browser", "lab --language zh my-workbook -- --no-browser"),
        ("--language=zh update", "update --language zh my-workbook"),
        ("quiz out --language en --chapters 1", "quiz --language en out --chapters 1"),
        ("edit --language zh", "lab --language zh notebooks/zh --"),
        ("grade text in out --language zh", "grade --language zh text in out"),
    ],
)
def test_the_language_always_reaches_the_command(installs, monkeypatch, typed, passed):
    calls = []
    monkeypatch.setattr(start, "run", lambda arguments, **_: calls.append(arguments) or 0)
    start.main(typed.split())
    assert calls[-1] == [*start.WORKBOOK, *passed.split()]


def test_an_unknown_language_installs_nothing(installs):
    for arguments in (["--language", "cn"], ["--language"]):
        with pytest.raises(SystemExit, match="--language zh"):
            start.main(arguments)
    for command in ("refresh", "progress"):
        with pytest.raises(SystemExit, match="Leave out --language"):
            start.main([command, "--language", "zh"])
    assert installs == []


def test_start_speaks_as_the_option_or_else_the_folder_or_else_the_zip(installs, tmp_path):
    def speaks_chinese(*options):
        with pytest.raises(SystemExit) as stop:
            start.main(["nonsense", *options])
        return stop.value.code.startswith("没有")

    shutil.copytree(ROOT / "notebooks/zh/messages", tmp_path / "notebooks/zh/messages")
    catalogue = read_catalogue(tmp_path / "notebooks/zh/messages/start.po", "zh")
    assert {entry.id: entry.string for entry in catalogue if entry.id} == {
        english: chinese for english, chinese in start.read_translations("zh").items() if english
    }
    assert speaks_chinese("--language", "zh") and not speaks_chinese()
    (tmp_path / "notebooks/language.txt").write_text("zh")
    assert speaks_chinese() and not speaks_chinese("--language", "en")
    (tmp_path / "my-workbook").mkdir()
    for folder in ("notebooks/zh", "notebooks"):
        shutil.copy(ROOT / folder / "00_start_here.ipynb", tmp_path / "my-workbook")
        assert speaks_chinese() == folder.endswith("zh")


def test_a_copy_for_a_class_can_be_shared_but_has_no_tests(installs, tmp_path):
    (tmp_path / "maintenance").rmdir()
    with pytest.raises(SystemExit, match="needs the whole repository"):
        start.main(["test"])
    assert start.main(["share", "course.zip"]) == 0
    assert installs == ["."]


def test_start_names_the_package_that_debians_python_lacks(installs, tmp_path, monkeypatch):
    monkeypatch.setattr(start, "PYTHON", tmp_path / "absent")
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=f"sudo apt install python3.{sys.version_info[1]}-venv"):
        start.main([])


@pytest.mark.parametrize(
    ("errors", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] 拒绝访问。: 'zmq.pyd'", "Stop JupyterLab"),
        ("HINT: this system does not have Windows Long Path support enabled.", "short path"),
        ("Retry(total=0, ...) [SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("Retry(total=0, ...)\nNo matching distribution found for numpy", "network"),
        ("Retry(total=4, ...)\nNo matching distribution found for pygraphviz", "suits this Python"),
        ("ERROR: Operation cancelled by user", "pip gives its reason above"),
    ],
)
def test_the_cause_of_a_failure_is_read_from_pip(errors, cause):
    assert cause in start.cause_of(errors)


def write_wheel(folder, name, version, *metadata):
    path = folder / f"{name}-{version}-py3-none-any.whl"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *metadata]
    files = {"METADATA": "\n".join(fields), "WHEEL": "Wheel-Version: 1.0", "RECORD": ""}
    with zipfile.ZipFile(path, "w") as wheel:
        for file, text in files.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text)
    return path


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "我的 course").mkdir()
    return tmp_path / "我的 course"


@pytest.fixture
def set_up(checkout):
    """Run the real start.py and pip on a project that needs one library, pinned at version 2."""
    shutil.copy(ROOT / "start.py", checkout)
    wheel = write_wheel(checkout, "project", 1, "Requires-Dist: library")
    (checkout / "constraints.txt").write_text("library==2")
    (checkout / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    (checkout / "backend.py").write_text(
        "import shutil\n"
        "def build_editable(folder, *_, **__):\n"
        f"    shutil.copy({wheel.name!r}, folder)\n"
        f"    return {wheel.name!r}\n"
    )

    def run(**settings):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PIP_")}
        environment |= {"PIP_CONFIG_FILE": os.devnull, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        environment |= {"PIP_FIND_LINKS": ".", "no_proxy": "127.0.0.1", **settings}
        command = [sys.executable, "-c", "import start; start.prepare('')"]
        return subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, text=True, errors="replace"
        )

    return run


def test_a_pin_that_needs_a_newer_python_gives_way(set_up, checkout):
    write_wheel(checkout, "library", 1)
    write_wheel(checkout, "library", 2, "Requires-Python: >=4")
    result = set_up(PIP_NO_INDEX="1")
    assert result.returncode == 0, result.stderr
    assert "Trying others" in result.stdout
    assert list(checkout.glob(".venv/**/site-packages/library-1.dist-info"))


def test_a_second_start_installs_nothing_where_the_folders_name_cannot_be_printed(set_up, checkout):
    write_wheel(checkout, "library", 2)
    first, second = (set_up(PIP_NO_INDEX="1", PYTHONIOENCODING="cp1252") for _ in range(2))
    assert (first.returncode, second.returncode) == (0, 0), first.stderr
    assert "Setting up" in first.stdout and second.stdout == ""


def test_a_library_that_needs_a_newer_python_is_not_blamed_on_the_network(set_up, checkout):
    write_wheel(checkout, "library", 2, "Requires-Python: >=4")
    result = set_up(PIP_NO_INDEX="1")
    assert result.returncode == 1
    assert "'library'" in result.stderr and "suits this Python" in result.stderr
    assert "network" not in result.stderr
    assert not (checkout / ".venv").exists()


def test_a_server_that_cannot_be_reached_is_blamed_on_the_network(set_up):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{not_listening.getsockname()[1]}/"
        result = set_up(PIP_INDEX_URL=address, PIP_RETRIES="1")
    assert result.returncode == 1 and "Check the network" in result.stderr
    assert "Trying others" not in result.stdout
