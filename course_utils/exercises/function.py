"""Exercises answered by writing a function."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from textwrap import dedent
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Exercise, Mistake, Status, Verdict
from course_utils.exercises.numeric import read_number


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
        failing = [n for n in range(len(self.cases)) if not agrees(got[n], expected[n])]
        if not failing:
            return Verdict(Status.RIGHT, self.result())
        first = failing[0]
        call = f"`{self.name}({', '.join(map(_brief, self.cases[first]))})`"
        if isinstance(got[first], Exception):
            example = f"{call} stopped with `{type(got[first]).__name__}: {got[first]}`."
        elif got[first] is None:
            example = f"{call} gave back `None`. Is a `return` missing, or a starting value never replaced?"
        else:
            example = f"{call} gave `{_brief(got[first])}`, not `{_brief(expected[first])}`."
        for mistake in self.mistakes:
            if all(map(agrees, got, self._outcomes(self.answer_of(mistake)))):
                return Verdict(Status.MISTAKE, f"{mistake.feedback} For example, {example}")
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
        return outcomes


def agrees(got: Any, expected: Any) -> bool:
    """Whether two results are the same, allowing for floating point and the kind of container."""
    if isinstance(expected, Exception):
        return isinstance(got, Exception)
    if isinstance(expected, bool):
        return isinstance(got, bool | np.bool_) and bool(got) == expected
    if isinstance(expected, str):
        return isinstance(got, str) and got == expected
    if isinstance(expected, set):
        return isinstance(got, set | list | tuple) and sorted(map(repr, got)) == sorted(
            map(repr, expected)
        )
    if isinstance(expected, dict):
        entries = dict(got.items()) if hasattr(got, "items") else None
        return (
            entries is not None
            and entries.keys() == expected.keys()
            and all(agrees(entries[key], value) for key, value in expected.items())
        )
    try:
        number = read_number(got)
        return not isinstance(got, str) and math.isclose(
            number, expected, rel_tol=1e-6, abs_tol=1e-12
        )
    except (ValueError, OverflowError):
        return False


def _brief(value: Any) -> str:
    """A value as it might be typed, with numbers cut short."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_brief(item)}" for key, item in value.items()) + "}"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(_brief, value))) + "}"
    if isinstance(value, np.generic):
        value = value.item()
    return f"{float(value):.7g}" if isinstance(value, float | Fraction) else f"{value!r:.300}"
