"""An exercise's hint, worked solution and mistakes, as HTML."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from course_tools.notes.answer_keys import answer_key
from course_tools.notes.markup import code_html, markdown, sentence_html
from course_utils.exercises import Choice, Function, Mistake, Names
from course_utils.exercises.catalogue import variation
from course_utils.exercises.numeric import read_number
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.formatting import decimal


@dataclass(frozen=True)
class Answer:
    """The help for the book's problem, or for a drawn one. A part that it lacks is empty."""

    exercise: Exercise
    drawn: Problem | None = None

    @property
    def problem(self) -> Problem:
        return self.drawn or self.exercise.problem

    @property
    def varies(self) -> bool:
        return variation(self.exercise) is not None

    @cached_property
    def key(self) -> dict[str, Any] | None:
        return answer_key(self.problem)

    @property
    def hint(self) -> str:
        return f"<p>{sentence_html(self.problem.hint)}</p>"

    @property
    def reasoning(self) -> str:
        return f"<p>{sentence_html(self.problem.reasoning)}</p>"

    @cached_property
    def working(self) -> str:
        return str(markdown("\n".join(f"1. {step}" for step in self.problem.working)))

    @cached_property
    def code(self) -> str:
        # A choice's code is only its letter, and the code has the names of the book's story.
        source = "" if self.drawn or isinstance(self.problem, Choice) else self.exercise.code()
        return code_html(source) if source else ""

    @property
    def result(self) -> str:
        if isinstance(self.problem, Function):
            return ""  # It only says that the function passes.
        return f"<p><strong>{sentence_html(self.problem.result())}</strong></p>"

    @property
    def solution(self) -> str:
        return self.reasoning + self.working + self.code + self.result

    @property
    def mistakes(self) -> list[str]:
        return [_typed(self.problem, m) + sentence_html(m.feedback) for m in self.problem.mistakes]


def _typed(problem: Problem, mistake: Mistake) -> str:
    match problem:
        case Function():
            return ""
        case Choice():
            typed = mistake.answer
        case Names():
            typed = ", ".join(sorted(mistake.answer))
        case _:
            typed = decimal(read_number(mistake.answer))
    return f"<code>{escape(typed)}</code> "
