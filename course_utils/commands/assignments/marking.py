"""Turning a run into marks, each with its reason."""

import ast
import builtins
from contextlib import suppress
from dataclasses import dataclass

from course_utils.commands.assignments.kernel import Outcome
from course_utils.commands.assignments.running import Ran
from course_utils.commands.assignments.script import Role
from course_utils.exercises.expecting import STANDARD_MISTAKES, MistakeError

NOT_ATTEMPTED = "Not attempted."
MUCH_OUTPUT = 10**6


@dataclass(frozen=True)
class Mark:
    points: float | None  # None until someone reads the answer.
    reason: str = ""  # In general terms, so that a class's reasons can be counted.
    detail: str = ""
    answer: str = ""  # The text of a written answer.


def mark_test(ran: Ran, points: float) -> Mark:
    visible, full = ran.visible, ran.full
    if visible.stopped or full.stopped:
        where = "a visible check" if visible.stopped else "other inputs"
        return Mark(0, f"On {where}, the code {visible.stopped or full.stopped}.")
    if not (full.error or full.complained):
        # As in nbgrader, a test that ends in a number awards that many points.
        earned = points if full.value is None else min(points, max(0, full.value))
        return Mark(earned, "" if earned == points else "Partly right.")
    if visible.error == "NotImplementedError":
        return Mark(0, NOT_ATTEMPTED, _detail(visible))
    crashed = visible.error not in ("", "AssertionError", MistakeError.__name__)
    if full.error == MistakeError.__name__ and full.message in _feedback_in(ran.step.full):
        return Mark(0, full.message, _detail(visible) if crashed else "")
    if crashed:
        return Mark(0, f"A visible check stops with {visible.error}.", _detail(visible))
    if visible.error or visible.complained:
        return Mark(0, "A visible check fails.", visible.message)
    # The name of a student's own exception could spell out a hidden input.
    is_standard = full.error != "AssertionError" and isinstance(
        getattr(builtins, full.error, 0), type
    )
    fault = f"stops with {full.error}" if is_standard else "gives a wrong result"
    return Mark(0, f"It passes the visible checks, but {fault} on other inputs.")


def troubles(ran: Ran) -> list[str]:
    """What went wrong in a cell, other than a test failing."""
    name = ran.step.name if ran.step.role is Role.STUDENT else f"The locked cell {ran.step.name}"
    notes = []
    if stopped := ran.visible.stopped or ran.full.stopped:
        notes.append(f"{name} {stopped}.")
    elif ran.step.role is not Role.TEST and ran.visible.error not in ("", "NotImplementedError"):
        notes.append(f"{name} stopped with {_detail(ran.visible):.300}")
    if ran.visible.printed > MUCH_OUTPUT:
        notes.append(f"{name} printed over {MUCH_OUTPUT:,} characters. That costs no marks.")
    return notes


def _detail(outcome: Outcome) -> str:
    place = f" at {outcome.place}" if outcome.place else ""
    text = f"{outcome.error}{place}: {outcome.message}".removesuffix(": ").removesuffix(".")
    return f"{text}."


def _feedback_in(test: str) -> set[str]:
    """What a hidden test may tell a student: its `advice`, and the keys of its `mistakes`."""
    feedback = set(STANDARD_MISTAKES)
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(test)):
            match node:
                case ast.Dict(keys) | ast.Call(ast.Name("advice"), keys):
                    feedback |= {str(key.value) for key in keys if isinstance(key, ast.Constant)}
    return feedback
