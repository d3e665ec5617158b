"""Exercises that check themselves, and say which mistake was made."""

from IPython.core.getipython import get_ipython

from course_utils.exercises.catalogue import find
from course_utils.exercises.expecting import advice, expect, from_scratch, worth
from course_utils.exercises.isolation import Isolation
from course_utils.exercises.messages import Feedback, Message, Solution


def check(exercise_id: str, answer: object) -> Feedback:
    """Say whether the answer is right and, if it is a known mistake, which."""
    exercise = find(exercise_id)
    return Feedback(exercise.id, *exercise.judge(answer)).show()


def hint(exercise_id: str) -> Message:
    """A nudge towards the answer."""
    exercise = find(exercise_id)
    return Message(f"Hint for exercise {exercise.id}.", exercise.hint).show()


def solution(exercise_id: str) -> Solution:
    """The worked answer."""
    return Solution(find(exercise_id)).show()


if shell := get_ipython():
    Isolation(shell, check)

__all__ = ["advice", "check", "expect", "from_scratch", "hint", "solution", "worth"]
