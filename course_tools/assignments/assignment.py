"""An assignment as nbgrader makes it from the lecturer's source, and the students' copy of it."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from symtable import symtable
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, Execute, SaveCells
from nbgrader.utils import is_grade, is_locked, is_solution, is_task
from traitlets.config import Config
from traitlets.config.loader import load_pyconfig_files

from course_tools.course_files import write_files
from course_tools.editions import LANGUAGE_KEY, language_of
from course_utils.formatting import listing
from course_utils.language import ENGLISH, _, speaking

_STRAY_MARKER = re.compile(
    r"^[ \t]*[#=]+ *(BEGIN|END)[ _-]+(SOL|HID|MARK S).*", re.MULTILINE | re.IGNORECASE
)


class Question(NamedTuple):
    name: str
    points: float
    is_written: bool
    rubric: str
    title: str = ""  # The heading above it, such as 'Question 4'.


@dataclass(frozen=True)
class Paper:
    """One notebook of an assignment, in its three forms."""

    name: str
    model: NotebookNode  # The source, with answers and hidden tests.
    key: NotebookNode  # With the hidden tests, but no answers.
    release: NotebookNode  # With neither.
    prefix: str  # Tells its questions from those of the assignment's other notebooks.
    editions: dict[str, "Paper"] = field(default_factory=dict, compare=False, repr=False)
    """This notebook in each language, itself included, where the editions are loaded together."""

    @cached_property
    def questions(self) -> dict[str, Question]:
        """The cells that carry points, by nbgrader's id."""
        sources = {grade_id(cell): cell.source for cell in self.model.cells}
        return {
            grade_id(cell): Question(
                self.prefix + grade_id(cell),
                float(cell.metadata.nbgrader.points),
                is_written=is_solution(cell) or is_task(cell),
                rubric=sources.get(grade_id(cell), ""),
                title=_last_heading(self.key.cells[: number + 1]),
            )
            for number, cell in enumerate(self.key.cells)
            if is_grade(cell) or is_task(cell)
        }

    @cached_property
    def model_code(self) -> dict[str, str]:
        """The model's code in each answer cell, by nbgrader's id."""
        cells = [cell for cell in self.model.cells if cell.cell_type == "code"]
        return {grade_id(cell): cell.source for cell in cells if is_solution(cell)}

    @cached_property
    def answers_tested(self) -> dict[str, tuple[str, ...]]:
        """For each test, the answer cells that it is for: the nearest group of them above it."""
        tested: dict[str, tuple[str, ...]] = {}
        answers: tuple[str, ...] = ()
        for name in map(grade_id, self.key.cells):
            if name in self.model_code:
                answers = (name,) if answers in tested.values() else (*answers, name)
            elif name in self.questions and not self.questions[name].is_written:
                tested[name] = answers
        return tested

    @cached_property
    def names_asked_for(self) -> set[str]:
        """The variables and functions that are the student's to define."""
        cells = [cell for cell in self.model.cells if cell.cell_type == "code"]
        own = [cell for cell in cells if is_solution(cell) or not is_locked(cell)]
        return {name for cell in own for name in names_defined(cell.source)}


@dataclass(frozen=True)
class Assignment:
    name: str
    papers: list[Paper]
    files: dict[str, bytes]  # Whatever else the student is given, by relative path.
    seconds: float | None = None  # The time for each cell, if the course's settings give one.
    language: str = ENGLISH
    course: Path = Path()

    def has_translation(self, language: str) -> bool:
        source = self._translated_source(language)
        # Settings that give the sources a full path would lead back to the original.
        return source.is_relative_to(self.course.parent / language) and any(source.glob("*.ipynb"))

    def translated(self, language: str) -> "Assignment":
        """The edition in this language. It has the original's files, except for those that it replaces."""
        if not self.has_translation(language):
            raise ValueError(
                f"The assignment {self.name} has no edition in the language {language!r}. Put its "
                f"translated notebooks in {self._translated_source(language)}, or leave out --language."
            )
        folder = translated_course(self.course, language)
        papers, files = _release(self.name, _settings(self.course, folder, language), language)
        return Assignment(self.name, papers, self.files | files, self.seconds, language, folder)

    def require_questions_of(self, original: "Assignment") -> None:
        """Otherwise the students of two editions could not share a gradebook."""
        own, wanted = (
            {
                (p.name, q.name, q.points, q.is_written)
                for p in each.papers
                for q in p.questions.values()
            }
            for each in (self, original)
        )
        if differing := sorted({question[1] for question in own ^ wanted}):
            raise ValueError(
                f"The editions of {self.name} in {original.course} and {self.course} differ in "
                f"{listing(differing)}. Give both the same notebook names, question ids and points."
            )

    def _translated_source(self, language: str) -> Path:
        return (
            _sources(_settings(self.course, translated_course(self.course, language))) / self.name
        )

    @property
    def questions(self) -> list[Question]:
        return [question for paper in self.papers for question in paper.questions.values()]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @cached_property
    def version(self) -> str:
        """A digest of all that decides a mark."""
        cells = [
            (paper.name, cell.source, cell.metadata.get("nbgrader"), cell.metadata.get("tags"))
            for paper in self.papers
            for cell in paper.key.cells
        ]
        models = [paper.model_code for paper in self.papers]
        return hashlib.sha256(
            repr((cells, models, sorted(self.files.items()))).encode()
        ).hexdigest()


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


@cache
def names_defined(source: str) -> frozenset[str]:
    """The global names that one of the lecturer's cells defines. '*' stands for `import *`."""
    try:
        symbols = symtable(TransformerManager().transform_cell(source), "", "exec").get_symbols()
    except SyntaxError:
        return frozenset()
    names = {symbol.get_name() for symbol in symbols if symbol.is_local()}
    return frozenset(names | set(re.findall(r"\bimport +(\*)", source)))


def _last_heading(cells: list[NotebookNode]) -> str:
    """Without a remark in brackets, such as '(5 points)'. The notebook's own title does not count."""
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    prose = re.sub(r"(?s)```.*?```", "", text)
    headings = re.findall(r"(?m)^(#{1,6}) +(.+)", prose)
    if not headings or (len(headings) == 1 and headings[0][0] == "#"):
        return ""
    return re.sub(r"[(（\[]\d[^(（\[]*$", "", headings[-1][1].replace("**", "")).strip(" #")


@speaking(ENGLISH)
def assign(name: str, out: Path, course: Path, language: str | None = None) -> None:
    """Write the assignment without its answers and hidden tests. Never overwrites a file."""
    assignment = load_assignment(name, course, language)
    contents = dict(assignment.files)
    for paper in assignment.papers:
        contents[paper.name] = f"{nbformat.writes(paper.release)}\n".encode()
    for relative, content in contents.items():
        if (path := out / relative).exists() and path.read_bytes() != content:
            raise ValueError(
                f"{path} exists, and may hold work. Move it, or choose another folder."
            )
    write_files(contents, out)
    print(f"The students' copy of {name}, worth {assignment.points:g} points, is in {out}")
    print("\n".join(f"  {relative}" for relative in sorted(contents)))
    for paper in assignment.papers:
        for cell in paper.release.cells:
            if is_solution(cell) and cell.cell_type == "markdown" and "\n" in cell.source:
                print(f"Students will see this in the answer cell {grade_id(cell)}:")
                print(indent(cell.source, "  "))


def translated_course(course: Path, language: str) -> Path:
    """As notebooks/zh/assignments is to notebooks/assignments."""
    return course.parent / language / course.name


def load_assignment(name: str, course: Path, language: str | None = None) -> Assignment:
    """Read the assignment from an nbgrader course folder, whose settings apply, or read its translation."""
    sources = _sources(_settings(course, course))
    names = sorted({path.parent.name for path in sources.glob("[!.]*/*.ipynb")})
    if not names:
        raise ValueError(
            f"There are no assignments in {course}. They belong in source/NAME/, as notebooks."
        )
    if name not in names:
        raise ValueError(f"There is no assignment {name!r}. Choose from {listing(names)}.")
    own = _language_of_source(min((sources / name).glob("*.ipynb")))
    config = _settings(course, course, own)
    original = Assignment(name, *_release(name, config, own), _seconds(config), own, course)
    if language in (None, own):
        return original
    translation = original.translated(str(language))
    translation.require_questions_of(original)
    return translation


def _language_of_source(path: Path) -> str:
    try:
        return language_of(nbformat.from_dict(json.loads(path.read_bytes())))
    except (ValueError, AttributeError):
        return ENGLISH  # nbgrader will say what is wrong with the file.


def _settings(course: Path, folder: Path, language: str = ENGLISH) -> Config:
    """The course's settings, for the sources in `folder`. A translation's own settings come last."""
    config = (
        load_pyconfig_files(["nbgrader_config.py"], str(course)) if folder != course else Config()
    )
    for part in config.IncludeHeaderFooter.keys() & {"header", "footer"}:
        if not (folder / config.IncludeHeaderFooter[part]).exists():
            config.IncludeHeaderFooter[part] = str(course / config.IncludeHeaderFooter[part])
    if language != ENGLISH:
        with speaking(language):
            code_stub = _("# YOUR CODE HERE") + "\nraise NotImplementedError()"
            config.ClearSolutions.code_stub = {"python": code_stub}
            config.ClearSolutions.text_stub = _("YOUR ANSWER HERE")
    config.merge(load_pyconfig_files(["nbgrader_config.py"], str(folder)))
    config.CourseDirectory.root = str(folder)
    return config


def _sources(config: Config) -> Path:
    directory = CourseDirectory(config=config)
    return Path(directory.format_path(directory.source_directory, ".", "."))


def _release(name: str, config: Config, language: str) -> tuple[list[Paper], dict[str, bytes]]:
    """The assignment's notebooks, and its other files."""
    sources = _sources(config)
    config.CourseDirectory.assignment_id = name
    files, keys = _generate(config, {SaveCells}), _generate(config, {SaveCells, ClearHiddenTests})
    notebooks = sorted(path for path in files if path.endswith(".ipynb"))
    papers = [
        Paper(
            path,
            model=nbformat.read(sources / name / path, as_version=4),
            key=nbformat.reads(keys[path].decode(), as_version=4),
            release=_without_leftovers(nbformat.reads(files.pop(path).decode(), as_version=4)),
            prefix=f"{Path(path).stem}: " if len(notebooks) > 1 else "",
        )
        for path in notebooks
    ]
    for paper in papers:
        paper.release.metadata[LANGUAGE_KEY] = language
    # An editor's backup of a notebook has all its answers.
    files = {path: content for path, content in files.items() if ".ipynb" not in path}
    texts = {paper.name: "\n".join(cell.source for cell in paper.release.cells) for paper in papers}
    _require_no_markers(
        texts | {path: content.decode(errors="ignore") for path, content in files.items()}
    )
    return papers, files


def _without_leftovers(notebook: NotebookNode) -> NotebookNode:
    """Saved widgets and pasted pictures can outlast the model answer that they belong to."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return notebook


def _require_no_markers(texts: Mapping[str, str]) -> None:
    """nbgrader leaves a misspelt marker in the students' copy, with the answer below it."""
    for name, text in texts.items():
        if marker := _STRAY_MARKER.search(text):
            raise ValueError(
                f"The students' copy of {name} would still hold {marker[0].strip()!r}, and so perhaps an "
                "answer. In a notebook, check the marker's spelling. Move any other file out of the folder."
            )


def _seconds(config: Config) -> float | None:
    """nbgrader reads None and -1 as no limit. Here there is always one, or a loop would never end."""
    is_set = any("timeout" in config[section] for section in Execute.section_names())
    timeout = Execute(config=config).timeout if is_set else None
    return timeout if timeout and timeout > 0 else None


class _ErrorLog(logging.Handler):
    """nbgrader logs what is wrong with a source, and raises only that something is."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage().strip()
        self.lines.append(text.splitlines()[-1] if text.startswith("Traceback") else text)


def _generate(config: Config, leave_out: set[type]) -> dict[str, bytes]:
    """What `nbgrader generate_assignment` would write, leaving the course folder as it is."""
    log, errors = logging.Logger("nbgrader"), _ErrorLog()
    log.addHandler(errors)
    with TemporaryDirectory() as scratch:
        directory = CourseDirectory(config=config, release_directory=scratch)
        converter = GenerateAssignment(directory, config=config, no_database=True, log=log)
        converter.preprocessors = [
            step for step in converter.preprocessors if step not in leave_out
        ]
        try:
            converter.start()
        except NbGraderException:
            raise ValueError("\n".join(["nbgrader says:", *errors.lines[:-2]])) from None
        made = Path(directory.format_path(scratch, ".", directory.assignment_id))
        paths = [path for path in made.rglob("*") if path.is_file()]
        return {path.relative_to(made).as_posix(): path.read_bytes() for path in paths}
