"""Exercises answered by writing a function."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from course_utils.exercises.agreement import agrees, brief
from course_utils.exercises.exercise import Exercise, Mistake, Status, Verdict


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
        call = f"`{self.name}({', '.join(map(brief, self.cases[first]))})`"
        if isinstance(got[first], Exception):
            example = f"{call} stopped with `{type(got[first]).__name__}: {got[first]}`."
        elif got[first] is None:
            example = f"{call} gave back `None`. Is a `return` missing, or a starting value never replaced?"
        else:
            example = f"{call} gave `{brief(got[first])}`, not `{brief(expected[first])}`."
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
            except SystemExit:
                outcomes.append(RuntimeError("it called exit(), where it should return"))
        return outcomes
