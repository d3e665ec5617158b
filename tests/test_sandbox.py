"""What a submission can reach. Each probe is aimed at a file or a server that the test sets up."""

import socket
import sys

import pytest
from notebook_files import ROOT
from submissions import BUNDLED, DOUBLE, Class, needs_sandbox

from course_tools.assignments import sandbox


@needs_sandbox
def test_a_submission_reaches_nothing_of_the_lecturers(tmp_path, monkeypatch):
    group = Class(tmp_path)
    group.hand_in("other.ipynb", group.work())
    group.grade()
    (tmp_path / "diary.txt").write_text("private")
    monkeypatch.setenv("LECTURERS_TOKEN", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        files = {
            "key": group.course / "source/sums/sums.ipynb",
            "bundled key": BUNDLED / "source/text/text.ipynb",
            "checkout": ROOT / "README.md",
            "gradebook": group.sheet,
            "neighbour": group.inbox / "other.ipynb",
            "diary": tmp_path / "diary.txt",
        }
        probes = {name: f"open({str(path)!r}).read()" for name, path in files.items()}
        probes["network"] = f"import socket; socket.create_connection({server.getsockname()}, 1)"
        probes["environment"] = "import os; os.environ['LECTURERS_TOKEN']"
        probes["writing"] = f"open({str(tmp_path / 'written.txt')!r}, 'w')"
        for name, probe in probes.items():
            answer = DOUBLE.replace("return", f"{probe}; return")
            group.hand_in(f"{name}.ipynb", group.work(double=answer))
        inside = group.grade()
        assert not (tmp_path / "written.txt").exists()
        # Without the sandbox each probe succeeds, which shows that it is a fair one.
        outside = group.grade(sandboxed=False)
    assert {name: inside[name].total for name in probes} == dict.fromkeys(probes, 3)
    assert {name: outside[name].total for name in probes} == dict.fromkeys(probes, 5)


@needs_sandbox
def test_the_disk_and_the_number_of_processes_are_bounded(tmp_path):
    group = Class(tmp_path)
    hogs = {
        "No space left": "with open('big', 'wb') as f:\n    for _ in range(300): f.write(bytes(2**20))",
        "Read-only": "open('/assignment/data/three.txt', 'w')",
        "over 32 processes": "import os\nos.system('for i in $(seq 40); do sleep 5 & done; wait')",
    }
    for number, code in enumerate(hogs.values()):
        group.hand_in(f"s{number}.ipynb", group.work(double=f"{DOUBLE}\n{code}"))
    for words, grade in zip(hogs, group.grade().values(), strict=True):
        assert words in grade.notes[0] and grade.total == 5


@needs_sandbox
def test_a_link_is_not_followed_to_the_answers(tmp_path):
    group = Class(tmp_path)
    group.inbox.mkdir()
    (group.inbox / "a.ipynb").symlink_to(group.course / "source/sums/sums.ipynb")
    grade = group.grade()["a"]
    assert grade.total == 0 and "a link" in grade.notes[0]


@needs_sandbox
def test_a_course_kept_inside_pythons_own_folders_stays_hidden(tmp_path, monkeypatch):
    group, needed = Class(tmp_path), sandbox._visible_paths()
    monkeypatch.setattr(sandbox, "_visible_paths", lambda: [*needed, tmp_path])
    probe = f"open({str(group.course / 'source/sums/sums.ipynb')!r})"
    group.hand_in("a.ipynb", group.work(double=f"{probe}\n{DOUBLE}"))
    assert "FileNotFoundError" in group.grade()["a"].notes[0]


@pytest.mark.parametrize(
    ("program", "words"), [(None, "not installed"), (sys.executable, "does not start")]
)
def test_without_a_sandbox_grading_stops_and_says_how_to_go_on(
    tmp_path, monkeypatch, program, words
):
    group = Class(tmp_path)
    group.hand_in("a.ipynb", group.work())
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: program)
    with pytest.raises(ValueError, match=f"(?s){words}.*apt install bubblewrap.*--no-sandbox"):
        group.grade(sandboxed=True)
    assert not group.out.exists()
    assert group.grade(sandboxed=False)["a"].total == 5
