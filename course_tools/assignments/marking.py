"""Turning a run into marks, each with its reason."""

import ast
import builtins
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

from course_tools.assignments.assignment import Paper, grade_id
from course_tools.assignments.kernel import Outcome, Part
from course_tools.assignments.limits import Stop
from course_tools.assignments.runner import StepRun
from course_tools.assignments.script import Role, Step
from course_tools.assignments.wording import Message, lecturers_words, with_remarks
from course_utils.exercises.expecting import STANDARD_MISTAKES, MistakeError

NOT_ATTEMPTED = Message("not-attempted")
MUCH_OUTPUT = 10**6


@dataclass(frozen=True)
class Mark:
    """Its reason and detail are each a `Message`, or else are shown as they are."""

    points: float | None  # None until someone reads the answer.
    reason: str = ""  # In general terms, so that a class's reasons can be counted.
    detail: str = ""
    answer: str = ""  # The text of a written answer.
    has_notebook: bool = True  # False for the 0 of a student who handed in no notebook.

    @property
    def plain_answer(self) -> str:
        """The answer with the grader's remarks in English. Answers are compared in this form."""
        return with_remarks(self.answer, str)


def mark_test(test: Step, visible: Outcome | None, full: Outcome, paper: Paper) -> Mark:
    """Only `visible` may be quoted. A follow-through mark has no such run."""
    points = paper.questions[test.name].points
    if full.parts and not full.parts[0].error:
        return _mark_parts(test, full, paper)
    if visible and visible.stopped:
        return Mark(0, _stop("visible", visible.stopped))
    if full.stopped:
        return Mark(0, _stop("other" if visible else "some", full.stopped))
    if not (full.error or full.wrote_to_stderr):
        # As in nbgrader, a test that ends in a number awards that many points.
        if full.value is None or full.value >= points:
            return Mark(points)
        return Mark(max(0, full.value), Message("partly-right"), Message("last-line-counts"))
    named = _named_mistake(test, full, paper)
    if (visible or full).error == "NotImplementedError":
        return Mark(0, NOT_ATTEMPTED, _detail(visible) if visible else "")
    if not visible:
        return Mark(0, named or _fault("some", full))
    crashed = visible.error not in ("", "AssertionError", MistakeError.__name__)
    if named:
        return Mark(0, named, _detail(visible) if crashed else "")
    if crashed:
        return Mark(0, Message("visible:error", error=visible.error), _detail(visible))
    if visible.error or visible.wrote_to_stderr:
        return Mark(0, Message("visible:wrong"), visible.message)
    return Mark(0, _fault("other", full))


def _mark_parts(test: Step, full: Outcome, paper: Paper) -> Mark:
    """The mark for a test with `worth` blocks, whose first block has passed."""
    points = paper.questions[test.name].points
    failed = [part for part in full.parts if part.error]
    total = round(sum(part.points for part in full.parts), 6)
    earned = max(0, round(min(total, points) - sum(part.points for part in failed), 6))
    faults: list[Part | Outcome] = [*failed]
    if full.error or full.stopped:
        if not failed and total >= points:
            return Mark(points, Message("free-check-fails"))
        faults += [full] if total < points else []
    elif total != points:
        return Mark(earned, Message("parts-differ", total=total, points=points))
    if not faults:
        return Mark(points)
    reason, *others = dict.fromkeys(
        _named_mistake(test, fault, paper) or _fault("special", fault) for fault in faults
    )
    detail = reduce(
        lambda first, second: Message("two-sentences", first=first, second=second),
        [*others, Message("main-case-right")],
    )
    return Mark(earned, reason, detail)


def _named_mistake(test: Step, failure: Part | Outcome, paper: Paper) -> Message | None:
    """The feedback for a mistake. It is never text that the submission could have made up."""
    if failure.error != MistakeError.__name__ or failure.stopped:
        return None
    if failure.message in (own := _feedback_in(test.full)):
        # The same test in another language has the same feedback in the same place.
        by_language = {
            language: texts[own.index(failure.message)]
            for language, edition in paper.editions.items()
            for cell in edition.key.cells
            if grade_id(cell) == test.name and len(texts := _feedback_in(cell.source)) == len(own)
        }
        return lecturers_words(failure.message, by_language)
    return Message(failure.mistake_code) if failure.mistake_code in STANDARD_MISTAKES else None


def _fault(where: str, failure: Part | Outcome) -> Message:
    """What went wrong, in words that reveal nothing."""
    if failure.stopped:
        return _stop(where, failure.stopped)
    # The name of a student's own exception could spell out a hidden input.
    is_standard = isinstance(getattr(builtins, failure.error, 0), type)
    if is_standard and failure.error != "AssertionError":
        return Message(f"{where}:error", error=failure.error)
    return Message(f"{where}:wrong")


def _stop(where: str, stop: Stop, **values: str) -> Message:
    return Message(f"{where}:{stop.cause}", limit=stop.limit, **values)


def cell_notes(ran: StepRun) -> list[Message]:
    """What went wrong in a cell, other than a test failing."""
    step, visible = ran.step, ran.visible
    kind = "cell" if step.role is Role.STUDENT else "locked"
    notes = []
    if stopped := visible.stopped or ran.full.stopped:
        notes.append(_stop(kind, stopped, cell=step.name))
    if step.role is not Role.TEST and visible.error not in ("", "NotImplementedError"):
        went_on = step.role is Role.STUDENT and visible.started is not None
        code = "cell:statement-failed" if went_on else f"{kind}:failed"
        notes.append(Message(code, cell=step.name, report=_detail(visible)))
    if visible.shadows:
        notes.append(Message(f"{kind}:shadows", cell=step.name, names=list(visible.shadows)))
    if visible.printed > MUCH_OUTPUT:
        notes.append(Message(f"{kind}:printed", cell=step.name, limit=MUCH_OUTPUT))
    return notes


def _detail(outcome: Outcome) -> Message:
    code = "error-in-cell" if outcome.cell else "error-at-line" if outcome.line else "error"
    return Message(
        f"{code}:said" if outcome.message else code,
        error=outcome.error,
        cell=outcome.cell,
        line=outcome.line,
        said=outcome.message.removesuffix("."),
    )


def _feedback_in(test: str) -> list[str]:
    """What a hidden test may tell a student: its `advice`, and the keys of its `mistakes`."""
    feedback: list[str] = []
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(test)):
            match node:
                case ast.Dict(keys) | ast.Call(ast.Name("advice"), keys):
                    feedback += [str(key.value) for key in keys if isinstance(key, ast.Constant)]
    return feedback
