"""An exercise's hint and worked solution, from its record."""

from html import escape

from course_tools.notes.markup import code_html, markdown, sentence_html
from course_tools.notes.model import Answer
from course_utils.exercises import Choice, Function, Mistake, Names
from course_utils.exercises.numeric import read_number
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.formatting import decimal


def answer_to(exercise: Exercise) -> Answer:
    problem = exercise.problem
    solution = f"<p>{sentence_html(problem.reasoning)}</p>"
    solution += str(markdown("\n".join(f"1. {step}" for step in problem.working)))
    # A choice's code is only its letter, and a function's result only says that it passes.
    if not isinstance(problem, Choice) and exercise.code():
        solution += code_html(exercise.code())
    if not isinstance(problem, Function):
        solution += f"<p><strong>{sentence_html(problem.result())}</strong></p>"
    mistakes = [_answer_html(problem, m) + sentence_html(m.feedback) for m in problem.mistakes]
    return Answer(f"<p>{sentence_html(problem.hint)}</p>", solution, mistakes)


def _answer_html(problem: Problem, mistake: Mistake) -> str:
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
