"""The zip that a class gets."""

import json
import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from notebook_files import CHAPTERS, NOTEBOOKS, ROOT, is_exercise, leads_somewhere, read

from course_tools import main
from course_tools.editions import edition_of, language_of, record_edition
from course_tools.sharing import LIST, README, share

SOURCES = sorted((ROOT / "notebooks").glob("**/assignments/source/*/*.ipynb"))


def contents(path):
    with ZipFile(path) as archive:
        return {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}


def unzipped(path, folder):
    shutil.unpack_archive(path, folder)
    return folder / "bayes-workbook"


def command(copy, *arguments):
    """Run the copy's own package, with this environment's libraries."""
    return subprocess.run(
        [sys.executable, "-m", "course_tools", *map(str, arguments)],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    path = tmp_path_factory.mktemp("share") / "新 folder" / "course.zip"
    assert main(["share", str(path)]) == 0
    return path


@pytest.fixture
def checkout(shared, tmp_path):
    """A lecturer's folder, with no git."""
    root = tmp_path / "课程 checkout"
    for name in [*contents(shared), LIST, README]:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    shutil.copytree(SOURCES[0].parent, root / "notebooks/assignments/source" / SOURCES[0].stem)
    return root


def squeezed(text):
    return "".join(text.split())


def secret_lines(source):
    """The lines of answers and hidden tests that are too long to recur by chance."""
    secret, public = [], []
    for cell in read(source).cells:
        parts = re.split(r"### BEGIN (?:SOLUTION|HIDDEN)(.*?)### END", cell.source, flags=re.DOTALL)
        if len(parts) == 1 and cell.metadata.get("nbgrader", {}).get("solution"):
            parts.insert(0, "")
        public += parts[::2]
        secret += parts[1::2]
    lines = [line for part in secret for line in part.splitlines() if " import " not in line]
    handed_out = squeezed("".join(public))
    # The length is in bytes, because a Chinese sentence has few characters.
    long = (line for line in map(squeezed, lines) if len(line.encode()) >= 40)
    return {line for line in long if line not in handed_out}


def readable(name, content):
    if name.endswith(".ipynb"):
        notebook = nbformat.reads(content.decode(), as_version=4)
        return json.dumps(notebook, ensure_ascii=False).replace("\\n", "").replace('\\"', '"')
    return content.decode(errors="ignore")


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parents[3].name}-{path.stem}")
def test_no_line_of_an_answer_or_hidden_test_is_in_the_zip(shared, source):
    lines = secret_lines(source)
    texts = {name: squeezed(readable(name, file)) for name, file in contents(shared).items()}
    assert [(name, line) for name, text in texts.items() for line in lines if line in text] == []
    own = squeezed(readable(source.name, source.read_bytes()))
    assert sum(line in own for line in lines) > 30, "The search must be able to find them."


def test_the_zip_has_the_whole_package_every_chapter_and_the_credits(shared):
    files = contents(shared)
    package = {
        path.relative_to(ROOT).as_posix()
        for folder in ("course_utils", "course_tools", "notebooks/exercises", "notebooks/slides")
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and path.suffix != ".pyc"
    }
    needed = package | {f"notebooks/{path.name}" for path in NOTEBOOKS}
    needed |= {
        path.relative_to(ROOT).as_posix()
        for pattern in ("*.ipynb", "*/*.po", "slides/*")
        for path in (ROOT / "notebooks" / "zh").glob(pattern)
    }
    assert needed - files.keys() == set(), f"Add these to {LIST}."
    assert {name for name in files.keys() - needed if not name.startswith("docs/")} == {
        *("LICENSE.md", "README.md", "start.py"),
        *("constraints.txt", "environment.yml", "pyproject.toml"),
    }
    for name in needed | {"LICENSE.md"}:
        assert files[name] == (ROOT / name).read_bytes(), name


def test_the_chinese_zip_differs_only_in_its_readme_and_its_default(shared, tmp_path):
    assert main(["share", str(tmp_path / "zh.zip"), "--language", "zh"]) == 0
    different = dict(contents(tmp_path / "zh.zip").items() - contents(shared).items())
    assert different.keys() == {"README.md", "notebooks/language.txt"}
    copy = unzipped(tmp_path / "zh.zip", tmp_path)
    for link in re.findall(r"\]\(([^)]+)", different["README.md"].decode()):
        assert leads_somewhere(link, copy), link
    assert "课程位于" in command(copy, "init", "my-workbook").stdout
    assert language_of(read(copy / "my-workbook" / CHAPTERS[0].name)) == "zh"


def test_no_stray_file_gets_in(shared, checkout, tmp_path, capsys):
    strays = ["grades/grades.csv", "submissions.zip", "my-workbook/03.ipynb", ".git/config"]
    strays += ["notebooks/03_bayes_theorem-Copy1.ipynb", "notebooks/16_exam.ipynb", "docs/exam.md"]
    strays += [f"notebooks/.ipynb_checkpoints/{CHAPTERS[0].name}", "start.py.bak", "answers.py"]
    strays += ["course_utils/answers.py", "course_utils/datasets/data/grades.csv", "numpy.py"]
    strays += ["notebooks/exercises/chapter_03_old.py", "share/marks.txt"]
    strays += ["notebooks/zh/16_exam.ipynb", "notebooks/zh/exercises/chapter_exam.po"]
    for name in strays:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text("private = 1")
    share(tmp_path / "out.zip", checkout)
    assert contents(tmp_path / "out.zip") == contents(shared)
    assert "notebooks/16_exam.ipynb" in capsys.readouterr().out


def test_a_listed_module_brings_what_it_imports(checkout, tmp_path):
    (checkout / "course_utils/own").mkdir()
    modules = {"__init__": "", "a": "def f():\n    from . import b", "b": "from .c import x"}
    modules |= {"c": "import course_utils.own.d", "d": "", "unused": ""}
    for name, source in modules.items():
        (checkout / f"course_utils/own/{name}.py").write_text(source)
    listed = (checkout / LIST).read_text() + " course_utils\\own\\a.py \n"
    (checkout / LIST).write_text(listed, encoding="utf-8-sig", newline="\r\n")
    share(tmp_path / "out.zip", checkout)
    own = {name for name in contents(tmp_path / "out.zip") if "/own/" in name}
    assert own == {f"course_utils/own/{name}.py" for name in modules if name != "unused"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (SOURCES[0].relative_to(ROOT).as_posix(), "holds an assignment's answers"),
        ("notebooks/missing.ipynb", "is not a file"),
        ("notebooks", "is not a file"),
        ("../outside.txt", "is not a file"),
    ],
)
def test_a_wrong_line_in_the_list_stops(checkout, tmp_path, line, cause):
    (tmp_path / "outside.txt").touch()
    (checkout / LIST).write_text((checkout / LIST).read_text() + line)
    with pytest.raises(ValueError, match=cause):
        share(tmp_path / "out.zip", checkout)
    assert not (tmp_path / "out.zip").exists()


def test_every_link_leads_somewhere(shared, tmp_path):
    copy = unzipped(shared, tmp_path)
    links = [
        (page, link)
        for page in copy.rglob("*.md")
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 8
    for page, link in links:
        assert leads_somewhere(link, page.parent), (page, link)
        name, _, anchor = link.partition("#")
        if anchor and not name.endswith(".ipynb"):
            text = (page.parent / (name or page.name)).read_text(encoding="utf-8")
            headings = re.findall("^#+ (.+)", text.lower(), flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


def test_only_its_own_unchanged_zip_is_replaced(shared, tmp_path):
    own, changed, other = (tmp_path / f"{name}.zip" for name in ("own", "changed", "other"))
    shutil.copy(shared, own)
    share(own)
    assert contents(own) == contents(shared)
    shutil.copy(shared, changed)
    for path in (changed, other):
        with ZipFile(path, "a") as archive:
            archive.writestr("syllabus.txt", "Mine")
    (tmp_path / "text.zip").write_text("Mine")
    for path in (changed, other, tmp_path / "text.zip"):
        before = path.read_bytes()
        with pytest.raises(ValueError, match="was left as it is"):
            share(path)
        assert path.read_bytes() == before
    (tmp_path / "folder.zip").mkdir()
    with pytest.raises(ValueError, match="was left as it is"):
        share(tmp_path / "folder.zip")
    with pytest.raises(ValueError, match=r"ends in \.zip"):
        share(tmp_path / "course")
    assert len(list(tmp_path.iterdir())) == 5


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["share", "again.zip"], "in the repository's folder"),
        (["assign", "text", "handout"], "has no assignments"),
        (["update"], "copy its my-workbook folder here"),
    ],
)
def test_a_command_that_cannot_work_in_the_copy_says_why(shared, tmp_path, arguments, reason):
    refusal = command(unzipped(shared, tmp_path), *arguments)
    assert refusal.returncode == 1 and reason in refusal.stderr
    assert len(refusal.stderr.splitlines()) == 1


@pytest.mark.parametrize("name", ["test", "refresh", "lint", "benchmark"])
def test_start_refuses_an_authors_command_before_it_installs_anything(shared, tmp_path, name):
    copy = unzipped(shared, tmp_path)
    (copy / "constraints.txt").unlink()  # So that a failure of this test cannot begin a download.
    refusal = subprocess.run([sys.executable, copy / "start.py", name], capture_output=True)
    assert refusal.returncode == 1 and b"whole repository" in refusal.stderr


def test_a_students_answers_meet_a_newer_zip(shared, checkout, tmp_path):
    name = CHAPTERS[1].name
    old = unzipped(shared, tmp_path / "old")
    assert command(old, "init", "my-workbook").returncode == 0
    work = read(old / "my-workbook" / name)
    next(filter(is_exercise, work.cells)).source += "\n# My answer"
    nbformat.write(work, old / "my-workbook" / name)

    chapter = read(checkout / "notebooks" / name)
    chapter.cells[0].source += "\n\nA correction."
    record_edition(chapter, edition_of(chapter, name))
    nbformat.write(chapter, checkout / "notebooks" / name)
    share(tmp_path / "newer.zip", checkout)

    new = unzipped(tmp_path / "newer.zip", tmp_path / "new")
    shutil.copytree(old / "my-workbook", new / "my-workbook")
    assert f"Updated {name}" in command(new, "update").stdout
    text = (new / "my-workbook" / name).read_text(encoding="utf-8")
    assert "# My answer" in text and "A correction." in text
