"""What to run for a submission: the student's code, with the assignment's own cells put back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution, is_task

from course_tools.assignments.assignment import Paper, grade_id
from course_tools.assignments.cells import Cell, attempts, functions_in, recognise
from course_tools.assignments.wording import Message
from course_tools.assignments.written_answers import written_answer

# A locked cell with this tag runs again before each later test, in case its data has been changed.
FIXTURE = "fixture"


class Role(Enum):
    STUDENT = auto()
    GIVEN = auto()
    TEST = auto()


class Step(NamedTuple):
    role: Role
    name: str  # The cell's number if it is the student's, and otherwise nbgrader's id.
    visible: str
    full: str  # With its hidden tests.
    place: float = 0  # Among the student's cell numbers.

    @property
    def has_parts(self) -> bool:
        """Whether it is a test that shares its points among `with worth(...)` blocks."""
        return self.role is Role.TEST and bool(re.search(r"\bworth\(", self.full))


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
            own.update({copy.number: copy for copy in attempts(original, copies) or copies[:1]})
        if is_task(original) or (is_solution(original) and is_grade(original)):
            script.written[name] = written_answer(original, copies, cells, paper)

    steps = [Step(Role.STUDENT, str(n), c.source, c.source, n) for n, c in own.items()]
    steps += _locked_steps(paper, _places(originals, found, len(cells)), own, script.notes)
    script.steps = sorted(steps, key=lambda step: step.place)
    return script


def _locked_steps(
    paper: Paper, places: dict[str, float], own: dict[int, Cell], notes: list[str]
) -> Iterator[Step]:
    """Each locked cell at its place. A test runs once more if its function is defined again below."""
    full = {grade_id(cell): cell.source for cell in paper.key.cells}
    tested: set[str] = set()
    fixtures: list[Step] = []
    for cell in paper.release.cells:
        name = grade_id(cell)
        if is_solution(cell):
            tested = functions_in(cell.source)
        elif name in places and not is_grade(cell):
            step = Step(Role.GIVEN, name, cell.source, full[name], places[name])
            fixtures += [step] if FIXTURE in cell.metadata.get("tags", []) else []
            yield step
        elif name in places:
            later = sorted(
                n for n in own if n > places[name] and tested & functions_in(own[n].source)
            )
            if later:
                notes.append(Message("answered-again", cell=later[-1], question=name))
            for place in [places[name], *later[-1:]]:
                yield from (fixture._replace(place=place) for fixture in fixtures)
                yield Step(Role.TEST, name, cell.source, full[name], place)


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
            previous = (attempts(original, copies) or copies)[0].number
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
            return [Message("answer:deleted", cell=name)]
        if len(copies) > 1:
            return [Message("answer:repeated", cell=name, count=len(copies))]
        if original.cell_type == "code" != copies[0].kind:
            return [Message("answer:as-text", cell=name)]
    elif original.cell_type == "code":
        if not copies:
            return [Message("locked:deleted", cell=name)]
        if len(copies) > 1:
            return [Message("locked:repeated", cell=name, count=len(copies))]
        if copies[0].source.strip() != original.source.strip():
            return [Message("locked:edited", cell=name)]
    return []
