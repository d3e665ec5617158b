"""The package, installed as a user would, works with no checkout in sight."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from notebook_files import CHAPTERS, NOTEBOOKS, ROOT

pytestmark = pytest.mark.install


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def test_from_a_wheel_and_then_from_a_git_url(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    run(sys.executable, "-m", "venv", "environment", cwd=tmp_path)
    for name in zipfile.ZipFile(wheel := next(tmp_path.glob("*.whl"))).namelist():
        assert "notebooks/assignments" not in name and "/source/" not in name
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    run(*pip, "install", wheel, cwd=tmp_path)

    def check_the_course(name, chapters):
        run(scripts / "bayes-workbook", "init", name, cwd=tmp_path)
        copied = {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}
        assert copied == {path.name: path.read_bytes() for path in NOTEBOOKS}
        names = [chapter.name for chapter in chapters]
        run(scripts / "jupyter-execute", *names, cwd=tmp_path / name)

    check_the_course("from wheel", CHAPTERS)

    assign = [scripts / "bayes-workbook", "assign", "text", "handout"]
    refusal = subprocess.run(assign, cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 1 and "teach extra" in refusal.stderr

    repository = tmp_path / "repository"
    files = subprocess.check_output(
        ["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in files.splitlines():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--quiet", "-m", "Copy"]):
        run("git", *step, cwd=repository)
    run(*pip, "uninstall", "--yes", "bayes-workbook", cwd=tmp_path)
    run(*pip, "install", f"git+{repository.as_uri()}", cwd=tmp_path)
    check_the_course("from git", CHAPTERS[:1])
