"""What all exercises share: a solution and known mistakes, each of them code that is run."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from textwrap import dedent
from typing import Any, NamedTuple

# A Chinese keyboard types wide forms of the ASCII signs. NFKC would also turn 10² into 102.
_NARROW = str.maketrans("。、−", ".,-") | {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def narrow(typed: str) -> str:
    """The text as an English keyboard would have typed it."""
    return typed.translate(_NARROW).strip()


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    RIGHT = "right"
    MISTAKE = "mistake"
    WRONG = "wrong"


class Verdict(NamedTuple):
    status: Status
    text: str


class Mistake(NamedTuple):
    """Code that goes wrong in a familiar way, and what to tell a student who did the same."""

    code: str
    feedback: str


@dataclass(frozen=True)
class Exercise(ABC):
    """The question itself is in the notebook. `code` is the worked solution, shown and run."""

    id: str
    title: str
    _: KW_ONLY
    hint: str
    reasoning: str
    code: str
    mistakes: Sequence[Mistake] = ()
    setup: str = ""

    @property
    def answer_name(self) -> str:
        """The name under which the code leaves its answer."""
        return "answer"

    def run(self, code: str) -> Any:
        """The answer that this code gives, unaffected by anything in the student's notebook."""
        names: dict[str, Any] = {}
        exec(f"from fractions import Fraction\n{dedent(self.setup)}\n{dedent(code)}", names)
        return names[self.answer_name]

    def answer_of(self, mistake: Mistake) -> Any:
        """What a student who made this mistake would hand in. Its code is an expression."""
        return self.run(f"{self.answer_name} = {mistake.code}")

    def judge(self, answer: object) -> Verdict:
        if answer is ... or answer is None:
            return self.not_attempted()
        return self.judge_attempt(answer)

    def not_attempted(self) -> Verdict:
        return Verdict(
            Status.NOT_ATTEMPTED,
            f'Replace `...` with your answer. For a nudge, run `hint("{self.id}")`.',
        )

    def wrong(self, text: str) -> Verdict:
        helpers = f'`hint("{self.id}")` gives a nudge, and `solution("{self.id}")` the working.'
        return Verdict(Status.WRONG, f"{text} {helpers}".strip())

    @abstractmethod
    def judge_attempt(self, answer: object) -> Verdict:
        """Judge an answer that the student has filled in."""

    @abstractmethod
    def result(self) -> str:
        """What the worked solution comes to, in a sentence."""
