"""An exercise's hint, worked solution and mistakes, as HTML."""

from dataclasses import dataclass
from html import escape

from course_tools.notes.markup import code_html, markdown, sentence_html
from course_utils.exercises import Choice, Function, Mistake, Names
from course_utils.exercises.numeric import read_number
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.formatting import decimal


@dataclass(frozen=True)
class Answer:
    """Each part is HTML, and is empty if the exercise has no such part."""

    exercise: Exercise
    hint: str
    reasoning: str
    working: str
    code: str
    result: str
    mistakes: list[str]

    @property
    def solution(self) -> str:
        return self.reasoning + self.working + self.code + self.result


def answer_to(exercise: Exercise) -> Answer:
    problem = exercise.problem
    # A choice's code is only its letter, and a function's result only says that it passes.
    source = "" if isinstance(problem, Choice) else exercise.code()
    result = f"<p><strong>{sentence_html(problem.result())}</strong></p>"
    return Answer(
        exercise,
        hint=f"<p>{sentence_html(problem.hint)}</p>",
        reasoning=f"<p>{sentence_html(problem.reasoning)}</p>",
        working=str(markdown("\n".join(f"1. {step}" for step in problem.working))),
        code=code_html(source) if source else "",
        result="" if isinstance(problem, Function) else result,
        mistakes=[_typed(problem, m) + sentence_html(m.feedback) for m in problem.mistakes],
    )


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
