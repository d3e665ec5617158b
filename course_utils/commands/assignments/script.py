"""What to run for a submission: the student's code, with the assignment's own cells put back."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from course_utils.commands.assignments.cells import Cell, recognise
from course_utils.commands.assignments.source import Paper, grade_id


class Role(Enum):
    STUDENT = auto()
    GIVEN = auto()
    TEST = auto()


class Step(NamedTuple):
    role: Role
    name: str  # 'Cell 7' for the student's, and otherwise nbgrader's id.
    visible: str
    full: str  # With its hidden tests.


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # Answers to be marked by hand, by id.
    notes: list[str] = field(default_factory=list)


def make_script(cells: list[Cell], paper: Paper) -> Script:
    script, found = Script(), recognise(cells, paper)
    originals = {grade_id(cell): cell for cell in paper.release.cells if grade_id(cell)}
    own = {cell.number: cell for cell in cells if cell.kind == "code"}
    for name, original in originals.items():
        copies = found.get(name, [])
        script.notes += _changes(name, original, copies)
        for copy in copies:
            own.pop(copy.number, None)
        if is_solution(original) and original.cell_type == "code":
            own.update({copy.number: copy for copy in _attempts(original, copies) or copies[:1]})
        if is_solution(original) and is_grade(original):
            script.written[name] = _written_answer(original, copies, cells, paper)

    placed = [
        (float(number), Step(Role.STUDENT, f"Cell {number}", cell.source, cell.source))
        for number, cell in own.items()
    ]
    full = {grade_id(cell): cell.source for cell in paper.key.cells}
    for name, place in _places(originals, found, end=len(cells)).items():
        role = Role.TEST if is_grade(originals[name]) else Role.GIVEN
        placed.append((place, Step(role, name, originals[name].source, full[name])))
    script.steps = [step for _, step in sorted(placed, key=lambda pair: pair[0])]
    return script


def _attempts(original: NotebookNode, copies: list[Cell]) -> list[Cell]:
    """The copies that are filled in. A blank duplicate must not undo an answer."""
    return [copy for copy in copies if copy.source.strip() not in ("", original.source.strip())]


def _places(
    originals: dict[str, NotebookNode], found: dict[str, list[Cell]], end: int
) -> dict[str, float]:
    """Where each locked cell runs, among the student's cell numbers.

    One that is missing goes as early as it can if it sets things up, and as late as it can if it
    is a test. A test never runs before the answers that precede it in the assignment.
    """
    places, names = {}, list(originals)
    latest_answer = previous = 0.0
    for index, (name, original) in enumerate(originals.items()):
        copies = found.get(name, [])
        if is_solution(original) and copies:
            previous = (_attempts(original, copies) or copies)[0].number
            latest_answer = max(latest_answer, previous)
        if is_solution(original) or original.cell_type != "code":
            continue
        if copies:
            place = float(copies[0].number)
        elif is_grade(original):
            later = [found[other][0].number for other in names[index:] if other in found]
            place = min(later, default=end + 1) - 0.5
        else:
            place = previous
        previous = places[name] = max(place, latest_answer) if is_grade(original) else place
    return places


def _changes(name: str, original: NotebookNode, copies: list[Cell]) -> list[str]:
    """What the student did to this cell that grading had to allow for."""
    if is_solution(original):
        if not copies:
            return [f"The answer cell {name} was deleted. The other cells were used."]
        if len(copies) > 1:
            return [
                f"The answer cell {name} is there {len(copies)} times. Each filled one was used."
            ]
        if original.cell_type == "code" != copies[0].kind:
            return [f"The answer cell {name} had been turned into text. It was run as code."]
    elif original.cell_type == "code":
        if not copies:
            return [f"The locked cell {name} was deleted, and has been put back."]
        if len(copies) > 1:
            return [f"The locked cell {name} is there {len(copies)} times. The original ran once."]
        if copies[0].source.strip() != original.source.strip():
            return [f"The locked cell {name} was edited, and has been put back."]
    return []


def _written_answer(
    original: NotebookNode, copies: list[Cell], cells: list[Cell], paper: Paper
) -> str:
    """The answer cell's text, and any cells that the student added below it."""
    given = {cell.source.strip() for cell in paper.release.cells}
    answer = _attempts(original, copies)
    for cell in cells[copies[0].number if copies else 0 :]:
        is_added = not cell.grade_id and cell.source.strip() not in given
        if copies and not is_added and cell not in copies:
            break
        if is_added and cell not in copies and (copies or cell.kind == original.cell_type):
            answer.append(cell)
    return "\n\n".join(cell.source.strip() for cell in answer).strip()
