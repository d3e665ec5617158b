"""Finding a written answer, wherever the student put it."""

from collections.abc import Iterable
from itertools import takewhile

from nbformat import NotebookNode

from course_utils.commands.assignments.cells import Cell, attempts
from course_utils.commands.assignments.source import Paper


def written_answer(
    original: NotebookNode, copies: list[Cell], cells: list[Cell], paper: Paper
) -> str:
    """As Markdown: the answer cell and the cells added next to it, or failing that any added text."""
    given = {"", *(cell.source.strip() for cell in paper.release.cells)}

    def is_added(cell: Cell) -> bool:
        return not cell.grade_id and cell.source.strip() not in given and cell not in copies

    def beside(row: Iterable[Cell]) -> list[Cell]:
        near = takewhile(lambda c: is_added(c) or c in copies or not c.source.strip(), row)
        return list(filter(is_added, near))

    answer = attempts(original, copies)
    if copies:
        answer += beside(cells[copies[0].number :]) + beside(reversed(cells[: copies[0].number]))
    answer = answer or [
        cell for cell in cells if is_added(cell) and cell.kind == original.cell_type
    ]
    return "\n\n".join(map(_as_markdown, sorted(answer, key=lambda cell: cell.number)))


def _as_markdown(cell: Cell) -> str:
    if cell.kind == "code":
        return f"~~~~~~\n{cell.source.strip()}\n~~~~~~"
    text = cell.source.strip()
    for name, address in cell.pictures:
        text = text.replace(f"(attachment:{name})", f"({address})", 1)
    return text
