"""Exercises answered by picking one of a few lettered options."""

from dataclasses import dataclass

from course_utils.exercises.exercise import Exercise, Mistake, Status, Verdict, narrow


@dataclass(frozen=True)
class Choice(Exercise):
    """Every wrong option is a mistake, whose code is its letter."""

    def answer_of(self, mistake: Mistake) -> str:
        return mistake.code

    def judge_attempt(self, answer: object) -> Verdict:
        verdicts = {m.code: Verdict(Status.MISTAKE, m.feedback) for m in self.mistakes}
        verdicts[self.run(self.code)] = Verdict(Status.RIGHT, self.reasoning)
        letter = narrow(answer).strip(" ().").lower() if isinstance(answer, str) else None
        if letter in verdicts:
            return verdicts[letter]
        letters = ", ".join(f'`"{option}"`' for option in sorted(verdicts))
        return Verdict(Status.WRONG, f"Answer with one letter, in quotes: {letters}.")

    def result(self) -> str:
        return f"The answer is ({self.run(self.code)})."
