"""Exercises answered with a list of names, in any order."""

from dataclasses import dataclass

from course_utils.exercises.exercise import Exercise, Status, Verdict


@dataclass(frozen=True)
class Names(Exercise):
    def judge_attempt(self, answer: object) -> Verdict:
        typed = answer.split(",") if isinstance(answer, str) else answer
        if not isinstance(typed, list | tuple | set) or not all(isinstance(n, str) for n in typed):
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


def _tidy(names: list[str] | tuple[str, ...] | set[str]) -> set[str]:
    return {name.strip().casefold() for name in names}
