"""Exercises answered by writing a function."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from course_utils.exercises.agreement import agrees, brief
from course_utils.exercises.problem import Problem, Status, Verdict, not_attempted
from course_utils.formatting import sentences
from course_utils.language import _

# The exact result, and that result to three or more places or significant digits.
ROUNDINGS = [".17g", *(f".{digits}{kind}" for digits in range(3, 7) for kind in "fg")]
NEAR = 0.0051


@dataclass(frozen=True, kw_only=True)
class Function(Problem):
    """The student's function is run on the arguments in `cases`, and compared with the answer.

    >>> Function(abs, cases=[(2,), (-3,)]).judge(lambda x: x).text[:28]
    '`abs(-3)` gave `-3`, not `3`'
    """

    cases: Sequence[tuple[Any, ...]]

    def judge(self, answer: object) -> Verdict:
        name = self.answer.__name__
        if not callable(answer):
            text = _("Hand in the function itself, without brackets: `{name}`.")
            return self.wrong(text.format(name=name))
        got, expected = self._outcomes(answer), self._outcomes(self.answer)
        if all(outcome is ... for outcome in got):
            return not_attempted(self.id)
        if agrees(got, expected):
            return Verdict(Status.RIGHT, self.result())
        if _agrees_rounded(got, expected):
            remark = _(
                "It rounds its results. In longer work, round only the numbers that you show."
            )
            return Verdict(Status.RIGHT, sentences(self.result(), remark))
        first = next(n for n in range(len(got)) if not agrees(got[n], expected[n]))
        # Show a difference that is more than rounding, where there is one.
        first = next((n for n in range(len(got)) if not agrees(got[n], expected[n], NEAR)), first)
        call = f"{name}({', '.join(map(brief, self.cases[first]))})"
        example = _difference(call, got[first], expected[first])
        labelled = list(map(_with_keys, got, expected))
        if _agrees_rounded(labelled, expected):
            text = _("The numbers are right. Return them in a dictionary, each with its name.")
            return self.wrong(sentences(text, example))
        for mistake in self.mistakes:
            if _agrees_rounded(labelled, self._outcomes(mistake.answer)):
                text = sentences(mistake.feedback, _("Here is an example."), example)
                return mistake.verdict()._replace(text=text)
        if agrees(labelled, expected, NEAR):
            text = _("It is near. If the function rounds, remove the rounding.")
            return self.wrong(sentences(text, example))
        return self.wrong(example)

    def result(self) -> str:
        text = _("The function gives the right result on all {count} test inputs.")
        return text.format(count=len(self.cases))

    def _outcomes(self, function: Callable[..., Any]) -> list[Any]:
        """What the function returns, or raises, for each case."""
        outcomes = []
        for case in self.cases:
            try:
                outcomes.append(function(*deepcopy(case)))
            except Exception as error:
                outcomes.append(error)
            except SystemExit:
                outcomes.append(
                    RuntimeError(_("The function called exit(), where it should return."))
                )
        return outcomes


def _difference(call: str, got: Any, expected: Any) -> str:
    if isinstance(got, Exception):
        error = f"{type(got).__name__}: {got}"
        return _("`{call}` stopped with `{error}`.").format(call=call, error=error)
    if got is None:
        text = _(
            "`{call}` gave back `None`. Is a `return` missing, or a starting value never replaced?"
        )
        return text.format(call=call)
    text = _("`{call}` gave `{got}`, not `{expected}`.")
    return text.format(call=call, got=brief(got), expected=brief(expected))


def _agrees_rounded(got: list[Any], expected: list[Any]) -> bool:
    return any(agrees(got, _rounded(expected, rounding)) for rounding in ROUNDINGS)


def _rounded(value: Any, rounding: str) -> Any:
    match value:
        case dict():
            return {key: _rounded(item, rounding) for key, item in value.items()}
        case list() | tuple():
            return [_rounded(item, rounding) for item in value]
        case float() | Fraction():
            return float(format(float(value), rounding))
    return value


def _with_keys(got: Any, expected: Any) -> Any:
    """A row of bare numbers, under the keys of the dictionary that was asked for."""
    row = got.ravel().tolist() if isinstance(got, np.ndarray) else got
    if isinstance(expected, dict) and isinstance(row, list | tuple) and len(row) == len(expected):
        return dict(zip(expected, row, strict=True))
    return got
