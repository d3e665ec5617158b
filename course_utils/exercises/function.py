"""Exercises answered by writing a function."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from textwrap import dedent
from typing import Any

import numpy as np

from course_utils.exercises.agreement import agrees, brief
from course_utils.exercises.exercise import Exercise, Mistake, Status, Verdict

# The exact result, and that result to three or more places or significant digits.
ROUNDINGS = [".17g", *(f".{digits}{kind}" for digits in range(3, 7) for kind in "fg")]
NEAR = 0.0051


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The student's function is run on each of `cases`, and compared with the solution's."""

    name: str
    cases: Sequence[tuple[Any, ...]]

    @property
    def answer_name(self) -> str:
        return self.name

    def answer_of(self, mistake: Mistake) -> Any:
        """A mistake's code is a lambda, or a whole definition."""
        is_definition = dedent(mistake.code).lstrip().startswith("def ")
        return self.run(mistake.code) if is_definition else super().answer_of(mistake)

    def judge_attempt(self, answer: object) -> Verdict:
        if not callable(answer):
            return self.wrong(f"Hand in the function itself, without brackets: `{self.name}`.")
        got, expected = self._outcomes(answer), self._outcomes(self.run(self.code))
        if all(outcome is ... for outcome in got):
            return self.not_attempted()
        if agrees(got, expected):
            return Verdict(Status.RIGHT, self.result())
        if _agrees_rounded(got, expected):
            remark = "It rounds its results. In longer work, round only the numbers that you show."
            return Verdict(Status.RIGHT, f"{self.result()} {remark}")
        first = next(n for n in range(len(got)) if not agrees(got[n], expected[n]))
        # Show a difference that is more than rounding, where there is one.
        first = next((n for n in range(len(got)) if not agrees(got[n], expected[n], NEAR)), first)
        call = f"`{self.name}({', '.join(map(brief, self.cases[first]))})`"
        if isinstance(got[first], Exception):
            example = f"{call} stopped with `{type(got[first]).__name__}: {got[first]}`."
        elif got[first] is None:
            example = f"{call} gave back `None`. Is a `return` missing, or a starting value never replaced?"
        else:
            example = f"{call} gave `{brief(got[first])}`, not `{brief(expected[first])}`."
        labelled = list(map(_with_keys, got, expected))
        if _agrees_rounded(labelled, expected):
            return self.wrong(
                f"The numbers are right. Return them in a dictionary, each with its name: {example}"
            )
        for mistake in self.mistakes:
            if _agrees_rounded(labelled, self._outcomes(self.answer_of(mistake))):
                return Verdict(Status.MISTAKE, f"{mistake.feedback} For example, {example}")
        if agrees(labelled, expected, NEAR):
            return self.wrong(f"It is near. If the function rounds, remove the rounding: {example}")
        return self.wrong(example)

    def result(self) -> str:
        return f"The function gives the right result on all {len(self.cases)} test inputs."

    def _outcomes(self, function: Callable[..., Any]) -> list[Any]:
        """What the function returns, or raises, for each case."""
        outcomes = []
        for case in self.cases:
            try:
                outcomes.append(function(*deepcopy(case)))
            except Exception as error:
                outcomes.append(error)
            except SystemExit:
                outcomes.append(RuntimeError("it called exit(), where it should return"))
        return outcomes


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
