"""Reading a submitted notebook, and recognising the assignment's cells in it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from course_tools.assignments.answer_pictures import KINDS
from course_tools.assignments.assignment import Paper, grade_id
from course_tools.classroom.submitted_files import DAMAGE, notebook_cells


@dataclass(frozen=True)
class Cell:
    number: int  # Counted from 1 at the top of the notebook, text cells too.
    kind: str
    source: str
    grade_id: str
    id: str
    pictures: tuple[tuple[str, str], ...]  # Each pasted one's name, and its content as an address.
    outputs: tuple[tuple[tuple[str, str], ...], ...] = ()  # Each saved one's forms, by media type.


def read_cells(content: bytes) -> list[Cell]:
    """Take only what grading needs, so that damage to the rest costs nothing. May raise FileError."""
    return notebook_cells(content, _cell)


def _cell(number: int, raw: dict[str, Any]) -> Cell:
    marking = (raw.get("metadata") or {}).get("nbgrader") or {}
    name, own_id = str(marking.get("grade_id") or ""), str(raw.get("id") or "")
    pictures, outputs = [], []
    attached, saved = raw.get("attachments"), raw.get("outputs")
    for file, bundle in attached.items() if isinstance(attached, dict) else ():
        with suppress(*DAMAGE):
            forms = dict(_forms(bundle))
            pictures += [
                (file, f"data:{kind};base64,{forms[kind]}") for kind in KINDS if kind in forms
            ]
    for output in saved if isinstance(saved, list) else ():
        with suppress(*DAMAGE):
            outputs.append(_forms(output.get("data") or {"text/plain": _printed(output)}))
    kind, source = str(raw.get("cell_type")), _text(raw.get("source") or "")
    return Cell(number, kind, source, name, own_id, tuple(pictures), tuple(outputs))


def _printed(output: dict[str, Any]) -> str:
    return f"{output['ename']}: {output['evalue']}" if "ename" in output else _text(output["text"])


def _forms(bundle: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (kind, _text(form) if kind.startswith(("text/", "image/")) else "")
        for kind, form in bundle.items()
    )


def _text(lines: str | list[str]) -> str:
    text = lines if isinstance(lines, str) else "".join(lines)
    # JSON can hold half a character, which could not be written to a page.
    return text.encode(errors="replace").decode().replace("\r\n", "\n")


def attempts(original: NotebookNode, copies: list[Cell]) -> list[Cell]:
    """The copies that are filled in. A blank duplicate must not undo an answer."""
    return [copy for copy in copies if copy.source.strip() not in ("", original.source.strip())]


def recognise(cells: list[Cell], paper: Paper) -> dict[str, list[Cell]]:
    """The student's copies of each of nbgrader's cells, by its id.

    Some editors drop nbgrader's metadata. A cell is then known by its own id, by its text, or by
    the function that it defines.
    """
    found = {}
    known = {grade_id(cell) for cell in paper.release.cells} - {""}
    strangers = [cell for cell in cells if cell.grade_id not in known]
    for original in filter(grade_id, paper.release.cells):
        functions = functions_in(original.source) if is_solution(original) else set()
        has_own_text = not is_solution(original) and original.source.strip()
        copies = (
            [cell for cell in cells if cell.grade_id == grade_id(original)]
            or [cell for cell in strangers if cell.id == original.get("id")]
            or [cell for cell in strangers if has_own_text and cell.source == original.source]
            or [c for c in strangers if c.kind == "code" and functions & functions_in(c.source)]
        )
        if copies:
            found[grade_id(original)] = copies
    return found


def similarity(cells: list[Cell], paper: Paper) -> float:
    """How much of this paper the cells hold. Without any of its answer cells, that is nothing."""
    found = recognise(cells, paper)
    originals = list(filter(grade_id, paper.release.cells))
    answers = [grade_id(cell) for cell in originals if is_solution(cell)]
    if answers and found.keys().isdisjoint(answers):
        return 0
    # Two papers may use the same ids, but hardly the same text.
    same_text = {cell.source for cell in cells} & {cell.source for cell in paper.release.cells}
    return len(found) / max(len(originals), 1) + len(same_text) / len(paper.release.cells)


def functions_in(source: str) -> set[str]:
    return set(re.findall(r"^def (\w+)", source, flags=re.MULTILINE))
