"""Turning a run into marks, each with its reason."""

import ast
import builtins
from contextlib import suppress
from dataclasses import dataclass

from course_tools.assignments.kernel import Outcome, Part
from course_tools.assignments.runner import StepRun
from course_tools.assignments.script import Role, Step
from course_utils.exercises.expecting import STANDARD_MISTAKES, MistakeError

NOT_ATTEMPTED = "Not attempted."
MUCH_OUTPUT = 10**6


@dataclass(frozen=True)
class Mark:
    points: float | None  # None until someone reads the answer.
    reason: str = ""  # In general terms, so that a class's reasons can be counted.
    detail: str = ""
    answer: str = ""  # The text of a written answer.
    has_notebook: bool = True  # False for the 0 of a student who handed in no notebook.


def mark_test(test: Step, visible: Outcome | None, full: Outcome, points: float) -> Mark:
    """Only `visible` may be quoted. A follow-through mark has no such run."""
    if full.parts and not full.parts[0].error:
        return _mark_parts(test, full, points)
    if visible and visible.stopped:
        return Mark(0, f"On a visible check, the code {visible.stopped}.")
    if full.stopped:
        return Mark(0, f"On {'other' if visible else 'some'} inputs, the code {full.stopped}.")
    if not (full.error or full.wrote_to_stderr):
        # As in nbgrader, a test that ends in a number awards that many points.
        if full.value is None or full.value >= points:
            return Mark(points)
        return Mark(
            max(0, full.value), "Partly right.", "The test's last line gives the points earned."
        )
    named = _named_mistake(test, full)
    if (visible or full).error == "NotImplementedError":
        return Mark(0, NOT_ATTEMPTED, _detail(visible) if visible else "")
    if not visible:
        return Mark(0, named or f"On some inputs, the code {_fault(full)}.")
    crashed = visible.error not in ("", "AssertionError", MistakeError.__name__)
    if named:
        return Mark(0, named, _detail(visible) if crashed else "")
    if crashed:
        return Mark(0, f"A visible check stops with {visible.error}.", _detail(visible))
    if visible.error or visible.wrote_to_stderr:
        return Mark(0, "A visible check fails.", visible.message)
    return Mark(0, f"It passes the visible checks, but {_fault(full)} on other inputs.")


def _mark_parts(test: Step, full: Outcome, points: float) -> Mark:
    """The mark for a test with `worth` blocks, whose first block has passed."""
    failed = [part for part in full.parts if part.error]
    total = round(sum(part.points for part in full.parts), 6)
    earned = max(0, round(min(total, points) - sum(part.points for part in failed), 6))
    faults: list[Part | Outcome] = [*failed]
    if full.error or full.stopped:
        if not failed and total >= points:
            return Mark(points, "A check that carries no points fails.")
        faults += [full] if total < points else []
    elif total != points:
        return Mark(earned, f"The test's parts are worth {total:g} points, and not {points:g}.")
    if not faults:
        return Mark(points)
    first, *others = dict.fromkeys(
        _named_mistake(test, fault) or f"In a special case, the code {_fault(fault)}."
        for fault in faults
    )
    return Mark(earned, first, " ".join([*others, "The main case is right."]))


def _named_mistake(test: Step, failure: Part | Outcome) -> str:
    """The feedback for a mistake. It is never text that the submission could have made up."""
    if failure.error != MistakeError.__name__ or failure.stopped:
        return ""
    if failure.message in _feedback_in(test.full):
        return failure.message
    return STANDARD_MISTAKES.get(failure.mistake_code, "")


def _fault(failure: Part | Outcome) -> str:
    """What went wrong, in words that reveal nothing. They finish the sentence 'The code ...'."""
    # The name of a student's own exception could spell out a hidden input.
    is_standard = isinstance(getattr(builtins, failure.error, 0), type)
    if is_standard and failure.error != "AssertionError":
        return failure.stopped or f"stops with {failure.error}"
    return failure.stopped or "gives a wrong result"


def cell_notes(ran: StepRun) -> list[str]:
    """What went wrong in a cell, other than a test failing."""
    step, visible = ran.step, ran.visible
    name = step.name if step.role is Role.STUDENT else f"The locked cell {step.name}"
    notes = []
    if stopped := visible.stopped or ran.full.stopped:
        notes.append(f"{name} {stopped}.")
    if step.role is not Role.TEST and visible.error not in ("", "NotImplementedError"):
        if step.role is Role.STUDENT and visible.started is not None:
            notes.append(
                f"{name} has a statement that failed. The rest was run. {_detail(visible):.300}"
            )
        else:
            notes.append(f"{name} stopped with {_detail(visible):.300}")
    if visible.shadows:
        notes.append(
            f"{name} gives a new value to a name that Python or the assignment already uses: "
            f"{', '.join(visible.shadows):.200}. That costs no marks."
        )
    if visible.printed > MUCH_OUTPUT:
        notes.append(f"{name} printed over {MUCH_OUTPUT:,} characters. That costs no marks.")
    return notes


def _detail(outcome: Outcome) -> str:
    place = f" at {outcome.place}" if outcome.place else ""
    text = f"{outcome.error}{place}: {outcome.message}".removesuffix(": ").removesuffix(".")
    return f"{text}."


def _feedback_in(test: str) -> set[str]:
    """What a hidden test may tell a student: its `advice`, and the keys of its `mistakes`."""
    feedback: set[str] = set()
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(test)):
            match node:
                case ast.Dict(keys) | ast.Call(ast.Name("advice"), keys):
                    feedback |= {str(key.value) for key in keys if isinstance(key, ast.Constant)}
    return feedback
