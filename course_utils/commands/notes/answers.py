"""An exercise's hint and worked solution, from the catalogue."""

from html import escape
from textwrap import dedent

from course_utils.commands.notes.markup import code_html, sentence_html
from course_utils.commands.notes.model import Answer
from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Exercise
from course_utils.exercises.function import Function


def answer_to(exercise: Exercise) -> Answer:
    solution = f"<p>{sentence_html(exercise.reasoning)}</p>"
    # A choice's code is only its letter, and a function's result only says that it passes.
    if not isinstance(exercise, Choice):
        solution += code_html(dedent(exercise.code).strip())
    if not isinstance(exercise, Function):
        solution += f"<p><strong>{sentence_html(exercise.result())}</strong></p>"
    mistakes = [
        f"<code>{escape(dedent(mistake.code).strip())}</code> {sentence_html(mistake.feedback)}"
        for mistake in exercise.mistakes
    ]
    return Answer(f"<p>{sentence_html(exercise.hint)}</p>", solution, mistakes)
