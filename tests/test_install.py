"""The course installs by each route that the docs give, and works with no checkout in sight."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from importlib.metadata import distributions

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from notebook_files import CHAPTERS, NOTEBOOKS, ROOT, read
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from course_utils.display.widget import WIDGET_VIEW

pytestmark = pytest.mark.install

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
PINNED_SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, stdout=subprocess.PIPE, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


def pins_in(text):
    pins = re.findall(r"^([\w.-]+)==(\S+)", text, flags=re.MULTILINE)
    return {canonicalize_name(name): version for name, version in pins}


PINS = pins_in((ROOT / "constraints.txt").read_text())
COLAB = ROOT / ".ci" / "colab.txt"


def copy_repository(folder):
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)


def resolve_to_wheels(python, system, *options):
    """The versions that an installation on that system would get."""
    uv = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
    uv += [
        f"--python-version={python}.0",
        f"--python-platform={system}",
        *options,
        "pyproject.toml",
    ]
    # Asking the index again about every library takes far longer than resolving.
    cached = subprocess.run([*uv, "--offline"], cwd=ROOT, capture_output=True, text=True)
    return pins_in(run(*uv, cwd=ROOT) if cached.returncode else cached.stdout)


@pytest.mark.parametrize("system", PINNED_SYSTEMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_every_library_is_pinned_to_a_version_with_a_wheel(python, system):
    versions = resolve_to_wheels(python, system, "--extra=dev", "--constraints=constraints.txt")
    assert versions and versions.items() - PINS.items() == set()


@pytest.mark.parametrize("python", PYTHONS)
def test_an_intel_mac_has_wheels_of_other_versions(python):
    assert "pygraphviz" in resolve_to_wheels(python, "x86_64-apple-darwin", "--extra=teach")


def test_the_pins_are_installed_and_none_refuses_a_release_of_python():
    """uv reads only the lower bound on Python, and pip also obeys one such as `!=3.14.1`."""
    releases = [f"{python}.{patch}" for python in PYTHONS for patch in range(20)]
    # Not all of sys.path, to which setuptools adds its own copies of some libraries.
    libraries = distributions(path=[sysconfig.get_path("purelib")])
    installed = {canonicalize_name(library.name): library for library in libraries}
    assert "pandas" in installed
    for name in installed.keys() & PINS.keys():
        assert installed[name].version == PINS[name], name
        accepted = SpecifierSet(installed[name].metadata.get("Requires-Python", ""))
        assert [release for release in releases if release not in accepted] == [], name


def test_no_bound_is_above_colabs_version():
    colab = pins_in(COLAB.read_text())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    lacking = {"jupyterlab", "jupyterlab-language-pack-zh-cn", "pygraphviz"}
    assert needed.keys() - colab.keys() == lacking
    assert [name for name in needed.keys() & colab.keys() if colab[name] not in needed[name]] == []


@pytest.mark.skipif(not shutil.which("micromamba"), reason="micromamba supplies Colab's Python")
def test_the_install_cell_and_the_chapters_on_colabs_versions(tmp_path):
    python, content = tmp_path / "colab" / "bin" / "python", tmp_path / "content"
    create = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge"]
    run(*create, "--prefix", tmp_path / "colab", "python=3.13", "pip", cwd=tmp_path)
    run(python, "-m", "pip", "install", "-r", COLAB, "nbval", "pytest-xdist", cwd=tmp_path)
    before = pins_in(run(python, "-m", "pip", "freeze", cwd=tmp_path))

    copy_repository(tmp_path / "download" / "bayes-workbook-main")
    shutil.make_archive(content / "bayes-workbook", "zip", tmp_path / "download")
    manual = (ROOT / "docs" / "installing.md").read_text(encoding="utf-8")
    (install_cell,) = re.findall(r"^%pip .*", manual, flags=re.MULTILINE)
    notebook = new_notebook(cells=[new_code_cell(install_cell), *read(CHAPTERS[3]).cells])
    nbformat.write(notebook, content / "chapter.ipynb")
    run(python.with_name("jupyter-execute"), "--inplace", "chapter.ipynb", cwd=content)
    after = pins_in(run(python, "-m", "pip", "freeze", cwd=tmp_path))
    assert after == before | {"pygraphviz": after["pygraphviz"]}

    notebook = read(content / "chapter.ipynb")
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    views = [data[WIDGET_VIEW]["model_id"] for data in shown if WIDGET_VIEW in data]
    (stored,) = notebook.metadata.widgets.values()
    assert views and {stored.state[view].model_name for view in views} == {"VBoxModel"}
    assert any("<img" in str(model.state.get("value")) for model in stored.state.values())

    for path in [*CHAPTERS, ROOT / "conftest.py", ROOT / "nbval.cfg"]:
        shutil.copy(path, content)
    nbval = ["--nbval", "--nbval-current-env", "-n2", "--dist=loadscope", "--disable-warnings"]
    run(python, "-m", "pytest", "-q", *nbval, *(path.name for path in CHAPTERS), cwd=content)


def test_from_a_wheel_and_then_from_a_git_url(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    run(sys.executable, "-m", "venv", "environment", cwd=tmp_path)
    for name in zipfile.ZipFile(wheel := next(tmp_path.glob("*.whl"))).namelist():
        assert (
            "notebooks/assignments" not in name
            and "zh/assignments" not in name
            and "/source/" not in name
        )
    decks = {
        f"course_utils/notebooks/slides/{deck.name}" for deck in ROOT.glob("notebooks/slides/*")
    }
    assert decks <= set(zipfile.ZipFile(wheel).namelist())
    chinese = {
        f"course_utils/{path.relative_to(ROOT).as_posix()}"
        for pattern in ("*.ipynb", "*/*.po", "slides/*")
        for path in (ROOT / "notebooks" / "zh").glob(pattern)
    }
    assert chinese <= set(zipfile.ZipFile(wheel).namelist())
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    run(*pip, "install", wheel, cwd=tmp_path)

    def check_the_course(name, chapters):
        run(scripts / "bayes-workbook", "init", name, cwd=tmp_path)
        copied = {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}
        assert copied == {path.name: path.read_bytes() for path in NOTEBOOKS}
        names = [chapter.name for chapter in chapters]
        run(scripts / "jupyter-execute", *names, cwd=tmp_path / name)

    # Between them, these read each kind of file that the package carries.
    check_the_course("from wheel", [CHAPTERS[n] for n in (1, 7, 10, 14, 17)])

    assign = [scripts / "bayes-workbook", "assign", "text", "handout"]
    refusal = subprocess.run(assign, cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 1 and "teach extra" in refusal.stderr

    repository = tmp_path / "repository"
    copy_repository(repository)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--quiet", "-m", "Copy"]):
        run("git", *step, cwd=repository)
    run(*pip, "uninstall", "--yes", "bayes-workbook", cwd=tmp_path)
    run(*pip, "install", f"git+{repository.as_uri()}", cwd=tmp_path)
    check_the_course("from git", CHAPTERS[:1])
