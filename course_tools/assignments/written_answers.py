"""Finding an answer that is marked by hand, wherever the student put it, and writing it as Markdown."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbgrader.utils import is_solution, is_task

from course_tools.assignments.answer_html import NOTE, OUTPUT
from course_tools.assignments.answer_pictures import KINDS, picture, pictures_in, with_pictures
from course_tools.assignments.assignment import Paper, grade_id
from course_tools.assignments.cells import Cell, attempts, read_cells, recognise
from course_tools.assignments.wording import remark

MAX_OUTPUT_LENGTH = 3000


def written_answer(
    original: NotebookNode, copies: list[Cell], cells: list[Cell], paper: Paper
) -> str:
    """The answer, or else what was added elsewhere, under a note. Empty if there is neither."""
    work = _AddedCells(cells, paper)
    if answer := work.answer_to(original, copies):
        return "\n\n".join(map(_as_markdown, answer))
    strays = [
        f"{_note('found-elsewhere', cell.number)}\n\n{_as_markdown(cell)}"
        for cell in work.strays()
        if cell.kind == original.cell_type or is_task(original)
    ]
    if is_task(original):  # It may be about any part of the notebook, so only a person can give 0.
        note = _note("empty-task")
    elif strays:
        note = _note("blank-answer")
    else:
        return ""
    return "\n\n".join([note, *strays])


def model_answers(paper: Paper) -> dict[str, str]:
    """The lecturer's own cell for each written question, by the question's name."""
    cells = {cell.grade_id: cell for cell in read_cells(nbformat.writes(paper.model).encode())}
    return {
        question.name: _as_markdown(cells[name]) if name in cells else ""
        for name, question in paper.questions.items()
        if question.is_written
    }


class _AddedCells:
    """What a student has added to a paper."""

    def __init__(self, cells: list[Cell], paper: Paper) -> None:
        self.cells, self.paper, self.found = cells, paper, recognise(cells, paper)
        self.originals = {grade_id(cell): cell for cell in paper.release.cells}
        self.names = {cell.number: name for name, copies in self.found.items() for cell in copies}
        self.given = {"", *(cell.source.strip() for cell in paper.release.cells)}

    def answer_to(self, original: NotebookNode, copies: list[Cell]) -> list[Cell]:
        if not copies:
            return []
        if is_task(original):
            return self._below_task(copies[0])
        above, below = self.cells[: copies[0].number], self.cells[copies[0].number :]
        answer = attempts(original, copies)
        answer += self._beside(below, copies) + self._beside(reversed(above), copies)
        return sorted(answer, key=lambda cell: cell.number)

    def strays(self) -> list[Cell]:
        """Added cells that answer no question, and words typed into a question's own text."""
        taken = {
            cell.number
            for name, question in self.paper.questions.items()
            if question.is_written
            for cell in self.answer_to(self.originals[name], self.found.get(name, []))
        }
        own = (cell if self._is_added(cell) else self._typed_into(cell) for cell in self.cells)
        return [cell for cell in own if cell and cell.number not in taken]

    def _original(self, cell: Cell) -> NotebookNode | None:
        return self.originals[self.names[cell.number]] if cell.number in self.names else None

    def _is_added(self, cell: Cell) -> bool:
        is_the_papers = cell.grade_id or cell.number in self.names
        return not is_the_papers and cell.source.strip() not in self.given

    def _typed_into(self, cell: Cell) -> Cell | None:
        """Colab and VS Code let a student type in a locked cell."""
        original = self._original(cell)
        if not original or original.cell_type != "markdown" or is_solution(original):
            return None
        given = original.source.strip()
        typed = cell.source.replace(given, "", 1).strip()
        return replace(cell, source=typed) if typed and given in cell.source else None

    def _beside(self, row: Iterable[Cell], copies: list[Cell]) -> list[Cell]:
        near = takewhile(lambda c: self._is_added(c) or c in copies or not c.source.strip(), row)
        return list(filter(self._is_added, near))

    def _below_task(self, task: Cell) -> list[Cell]:
        """A task has no answer cell. Its answer is the student's work down to the next points."""

        def is_own(cell: Cell) -> bool:
            if original := self._original(cell):
                return bool(is_solution(original) and attempts(original, [cell]))
            return self._is_added(cell)

        below = takewhile(
            lambda cell: self.names.get(cell.number) not in self.paper.questions,
            self.cells[task.number :],
        )
        return list(filter(None, [self._typed_into(task), *filter(is_own, below)]))


def _as_markdown(cell: Cell) -> str:
    if cell.kind != "code":
        return with_pictures(cell.source.strip(), dict(cell.pictures))
    shown = [text for output in cell.outputs if (text := _output_markdown(dict(output)))]
    if shown:
        shown.insert(0, _note("saved-output"))
    return "\n\n".join([_block(cell.source.strip()), *shown])


def _output_markdown(forms: dict[str, str]) -> str:
    """The richest form of an output that can be shown without running or loading anything."""
    for kind in KINDS:
        content = forms.get(kind, "")
        if kind == "image/svg+xml":  # The one kind that a notebook keeps as text.
            content = b64encode(content.encode()).decode()
        if drawn := picture(f"data:{kind};base64,{content}"):
            return drawn
    if text := forms.get("text/markdown") or forms.get("text/latex"):
        return with_pictures(text, {})
    html, text = forms.get("text/html", ""), forms.get("text/plain", "")
    drawings = list(pictures_in(html))
    if html and (drawings or re.fullmatch(r"(<.*>)?", text)):  # Such as <HTML object>.
        text = BeautifulSoup(f"<div>{html}</div>", "html.parser").get_text(" ", strip=True)
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # A terminal's colours.
    if len(text) > MAX_OUTPUT_LENGTH:
        text = f"{text[: MAX_OUTPUT_LENGTH // 2]}\n…\n{text[-MAX_OUTPUT_LENGTH // 2 :]}"
    if text.strip():
        return "\n\n".join([*drawings, _block(text.strip("\n"), OUTPUT)])
    if drawings or forms.keys() <= {"text/plain"}:
        return "\n\n".join(drawings)
    return _note("unseen-output")


def _note(code: str, cell: int | None = None) -> str:
    return _block(remark(code, cell), NOTE)


def _block(text: str, kind: str = "") -> str:
    fence = max(["~~~~~", *re.findall("~+", text)], key=len) + "~"
    return f"{fence}{kind}\n{text}\n{fence}"
