"""Exercises that check themselves, and say which mistake was made. Their records are content."""

from IPython.core.getipython import get_ipython

from course_utils.exercises.by_hand import expect_step
from course_utils.exercises.catalogue import find, split_id
from course_utils.exercises.drawing import find_problem
from course_utils.exercises.expecting import advice, expect, from_scratch, worth
from course_utils.exercises.function import Function
from course_utils.exercises.history import SAW_SOLUTION, remember
from course_utils.exercises.isolation import Isolation
from course_utils.exercises.keyboard import narrow_answer_cell
from course_utils.exercises.messages import Feedback, Message, Question, Typeset
from course_utils.exercises.numeric import Count, Probability, Quantity
from course_utils.exercises.problem import Choice, Mistake, Names, Status, not_attempted
from course_utils.exercises.record import exercise
from course_utils.exercises.variation import varies
from course_utils.language import _


def check(exercise_id: str, answer: object) -> Feedback:
    """Say whether the answer is right and, if it is a known mistake, which.

    >>> check("3.2", 0.9)
    ✗ Exercise 3.2: a common mistake. That is P(alarm | metal); the question asks it the other way round.
    """
    problem = find_problem(exercise_id)
    is_blank = answer is ... or answer is None
    verdict = not_attempted(problem.id) if is_blank else problem.judge(answer)
    if verdict.status is not Status.NOT_ATTEMPTED:
        remember(problem.id, verdict.status, verdict.misconception)
    return Feedback(problem.id, verdict).show()


def hint(exercise_id: str) -> Message:
    """A nudge towards the answer.

    >>> hint("0.1")
    Hint for exercise 0.1. How many marbles could you pick? How many of those are red?
    """
    heading = _("Hint for exercise {id}.").format(id=exercise_id)
    return Message(heading, find_problem(exercise_id).hint).show()


def solution(exercise_id: str) -> Typeset:
    """The reasoning, the working, the code, and what the code comes to.

    >>> solution("0.1").text.splitlines()[-1]
    'The answer is 1/4 = 0.25.'
    """
    problem = find_problem(exercise_id)
    # A drawn problem is for working by hand, and the record's code has the names of the book's story.
    code = "" if split_id(problem.id)[1] else find(problem.id).code()
    remember(problem.id, SAW_SOLUTION)
    steps = "\n\n".join(f"{number}. {step}" for number, step in enumerate(problem.working, 1))
    parts = [problem.reasoning, steps, code and f"```python\n{code}\n```", problem.result()]
    heading = _("Solution to exercise {id}.").format(id=problem.id)
    return Typeset(heading, "\n\n".join(filter(None, parts))).show()


def question(exercise_id: str) -> Question:
    """Show the question of an exercise, or of a problem from `practice`.

    >>> question("0.2").text.splitlines()[0]
    'Which of these cannot be a probability?'
    """
    return Question(find_problem(exercise_id)).show()


if shell := get_ipython():
    Isolation(shell, check)
    shell.input_transformers_cleanup.append(narrow_answer_cell)

__all__ = [
    "Choice",
    "Count",
    "Function",
    "Mistake",
    "Names",
    "Probability",
    "Quantity",
    "advice",
    "check",
    "exercise",
    "expect",
    "expect_step",
    "from_scratch",
    "hint",
    "question",
    "solution",
    "varies",
    "worth",
]
