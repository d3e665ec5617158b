"""A class's zip, installed in the two ways that its README gives."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from notebook_files import NOTEBOOKS

from course_tools.sharing import share

pytestmark = pytest.mark.install
ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)/\S*(token=\w+)")
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, **settings):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=CLEAN | settings, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def fetch(url):
    """JupyterLab prints its address a moment before it listens there."""
    for _ in range(60):
        with suppress(URLError), build_opener(ProxyHandler({})).open(url, timeout=60) as reply:
            return json.load(reply)
        time.sleep(0.5)
    pytest.fail("JupyterLab did not answer.")


def chapters_in(folder):
    return sorted(path.name for path in folder.glob("*.ipynb"))


def test_the_unzipped_copy_starts(tmp_path):
    share(tmp_path / "course.zip")
    shutil.unpack_archive(tmp_path / "course.zip", tmp_path)
    copy = tmp_path / "bayes-workbook"
    # The environment borrows these libraries, so pip has only the course itself to install.
    borrowed = os.pathsep.join(path for path in sys.path if path.endswith("site-packages"))
    with subprocess.Popen(
        [sys.executable, "start.py", "--no-browser"],
        cwd=copy,
        env=CLEAN | {"PYTHONPATH": borrowed},
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = next(filter(None, map(ADDRESS.search, server.stderr)))
            first = fetch(f"{address[1]}/api/contents/00_start_here.ipynb?{address[2]}")
            assert first["type"] == "notebook"
        finally:
            server.terminate()
            server.communicate()
    assert chapters_in(copy / "my-workbook") == [path.name for path in NOTEBOOKS]
    status, said = run(sys.executable, "start.py", "update", cwd=copy, PYTHONPATH=borrowed)
    assert status == 0 and "is up to date" in said, said


def test_pip_installs_the_zip_as_in_colab(tmp_path):
    share(tmp_path / "bayes-workbook.zip")
    install = ["-m", "pip", "install", "--no-deps", "--target", "site", "./bayes-workbook.zip"]
    status, said = run(sys.executable, *install, cwd=tmp_path)
    assert status == 0, said
    assert chapters_in(tmp_path / "site/course_utils/notebooks") == [p.name for p in NOTEBOOKS]
    code = "import course_utils as c; print(c.__file__); c.load_asia(); c.hint('3.2')"
    status, said = run(sys.executable, "-c", code, cwd=tmp_path, PYTHONPATH="site")
    assert status == 0 and f"site{os.sep}course_utils" in said, said
    again = ["-m", "course_tools", "share", "again.zip"]
    status, said = run(sys.executable, *again, cwd=tmp_path, PYTHONPATH="site")
    assert status == 1 and "in the repository's folder" in said
