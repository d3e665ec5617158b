"""A question with its answer and known mistakes, and the kinds that are answered in words."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from string import ascii_lowercase
from typing import Any, NamedTuple, Self

import numpy as np

from course_utils.display.canvas import Picture
from course_utils.exercises.keyboard import comparable, unquoted
from course_utils.formatting import joined
from course_utils.language import N_, _, pgettext

BETWEEN_NAMES = "[,;\n]"
NO_HINT = N_("This exercise has no hint.")


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    RIGHT = "right"
    MISTAKE = "mistake"
    WRONG = "wrong"


class Verdict(NamedTuple):
    status: Status
    text: str
    misconception: str = ""
    advice: str = ""  # What to run next, which only a notebook shows.


def not_attempted(exercise_id: str) -> Verdict:
    text = _('Replace `...` with your answer. For a nudge, run `hint("{id}")`.')
    return Verdict(Status.NOT_ATTEMPTED, text.format(id=exercise_id))


@dataclass(frozen=True)
class Mistake:
    """The answer of a student who has this misconception, and what to tell that student.

    With no `feedback`, the misconception's own is used. `found` fills the gap in that sentence.

    >>> Mistake(0.9, "turned-round", found="P(alarm | metal)").misconception
    'turned-round'
    """

    answer: Any
    misconception: str = ""
    feedback: str = ""
    found: str = field(default="", kw_only=True)

    def verdict(self) -> Verdict:
        return Verdict(Status.MISTAKE, self.feedback, self.misconception)


@dataclass(frozen=True)
class Problem(ABC):
    """What an exercise's record returns. In any text, `<<name>>` stands for a given or a value."""

    answer: Any
    _: KW_ONLY
    question: str = ""
    hint: str = NO_HINT
    reasoning: str = ""  # The idea, in a sentence or two. A right answer is shown it too.
    working: Sequence[str] = ()  # The steps by hand, in Markdown with $formulas$.
    mistakes: Sequence[Mistake] = ()
    picture: Callable[[], Picture] | None = None  # Of a drawn problem. It is drawn only if shown.
    values: Mapping[str, Any] = field(default_factory=dict, repr=False)
    id: str = ""

    @abstractmethod
    def judge(self, answer: object) -> Verdict:
        """The verdict on an answer that the student has filled in."""

    @abstractmethod
    def result(self) -> str:
        """What the solution comes to, in a sentence."""

    def statement(self) -> str:
        """All that the student is asked, in Markdown."""
        return self.question

    def retold(self, question: str, values: Mapping[str, Any] | None = None, **parts: Any) -> Self:
        """The same calculation with another story. `values` adds to those that fill the gaps."""
        return replace(self, question=question, values={**self.values, **(values or {})}, **parts)

    def is_fair(self) -> bool:
        """Whether the answer and each mistake can be told apart, and the answer is not trivial."""
        return all(self.judge(mistake.answer) == mistake.verdict() for mistake in self.mistakes)

    def wrong(self, text: str) -> Verdict:
        advice = _('`hint("{id}")` gives a nudge, and `solution("{id}")` the working.')
        return Verdict(Status.WRONG, text, advice=advice.format(id=self.id))


@dataclass(frozen=True, kw_only=True)
class Choice(Problem):
    """One of the `options`, which are lettered in order. The answer is a letter.

    >>> print(Choice("b", question="Which is a probability?", options=["2", "0.5"]).statement())
    Which is a probability?
    <BLANKLINE>
    - **(a)** 2
    - **(b)** 0.5
    """

    options: Sequence[str]

    def __post_init__(self) -> None:
        for letter in [self.answer, *(mistake.answer for mistake in self.mistakes)]:
            if letter not in self.letters():
                raise ValueError(f"{letter!r} is not the letter of an option: {self.letters()}.")

    def letters(self) -> list[str]:
        return list(ascii_lowercase[: len(self.options)])

    def statement(self) -> str:
        lines = map("- **({})** {}".format, self.letters(), self.options)
        return "\n".join([self.question, "", *lines])

    def judge(self, answer: object) -> Verdict:
        verdicts = dict.fromkeys(self.letters(), self.wrong(""))
        verdicts |= {mistake.answer: mistake.verdict() for mistake in self.mistakes}
        verdicts[self.answer] = Verdict(Status.RIGHT, self.reasoning)
        letter = unquoted(answer).strip(" ().").lower() if isinstance(answer, str) else None
        if letter in verdicts:
            return verdicts[letter]
        letters = joined(f'`"{option}"`' for option in verdicts)
        text = _("Answer with one letter, in quotes: {letters}.")
        return Verdict(Status.WRONG, text.format(letters=letters))

    def is_fair(self) -> bool:
        return len(set(self.options)) == len(self.options) and super().is_fair()

    def result(self) -> str:
        return _("The answer is ({letter}).").format(letter=self.answer)


@dataclass(frozen=True)
class Names(Problem):
    """A collection of names, in any order and with any capitals.

    >>> print(Names(["rain", "sprinkler"]).judge("Sprinkler, rain").status)
    right
    """

    def judge(self, answer: object) -> Verdict:
        names: Any = (
            re.split(BETWEEN_NAMES, unquoted(answer)) if isinstance(answer, str) else answer
        )
        typed = list(names) if np.iterable(names) else [names]
        if not all(isinstance(name, str) for name in typed):
            return self.wrong(_('Answer with a list of names in quotes, such as `["a", "b"]`.'))
        given, expected = _tidy(typed), _tidy(self.answer)
        if given == expected:
            return Verdict(Status.RIGHT, self.reasoning)
        for mistake in self.mistakes:
            if given == _tidy(mistake.answer):
                return mistake.verdict()
        return self.mismatch(str(len(expected - given)), str(len(given - expected)))

    def mismatch(self, missing: str, extra: str) -> Verdict:
        """The verdict on other names. It says how many are missing, and how many are extra."""
        text = _("Names missing: {missing}. Names that do not belong, or are misspelt: {extra}.")
        return self.wrong(text.format(missing=missing, extra=extra))

    def is_fair(self) -> bool:
        answers = [self.answer, *(mistake.answer for mistake in self.mistakes)]
        return bool(self.answer) and len({frozenset(_tidy(a)) for a in answers}) == len(answers)

    def result(self) -> str:
        return pgettext("names", "The answer is {names}.").format(names=joined(sorted(self.answer)))


def _tidy(names: Iterable[str]) -> set[str]:
    return set(map(comparable, names)) - {""}
