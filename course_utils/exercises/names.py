"""Exercises answered with a list of names, in any order."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.exercises.exercise import Exercise, Status, Verdict, narrow


@dataclass(frozen=True)
class Names(Exercise):
    def judge_attempt(self, answer: object) -> Verdict:
        names: Any = re.split("[,;\n]", narrow(answer)) if isinstance(answer, str) else answer
        typed = list(names) if np.iterable(names) else [names]
        if not all(isinstance(name, str) for name in typed):
            return self.wrong('Answer with a list of names in quotes, such as `["a", "b"]`.')
        given, expected = _tidy(typed), _tidy(self.run(self.code))
        if given == expected:
            return Verdict(Status.RIGHT, self.reasoning)
        for mistake in self.mistakes:
            if given == _tidy(self.answer_of(mistake)):
                return Verdict(Status.MISTAKE, mistake.feedback)
        missing, extra = len(expected - given), len(given - expected)
        return self.wrong(
            f"Names missing: {missing}. Names that do not belong, or are misspelt: {extra}."
        )

    def result(self) -> str:
        return f"The answer is {', '.join(sorted(self.run(self.code)))}."


def _tidy(names: Iterable[str]) -> set[str]:
    return {narrow(name).casefold() for name in names} - {""}
