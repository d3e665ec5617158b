"""Drawn problems and their ids. In `3.2-4829136`, the number is the seed of the exercise's draw."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from course_utils.exercises.catalogue import find, split_id, variation
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.exercises.variation import Draw, UnsuitableDrawError
from course_utils.language import _

# Every number is a multiple of 13. So one wrong digit, or two neighbours swapped, is noticed.
NUMBERS = range(1_000_012, 10_000_000, 13)
MOST_TRIES = 500


def find_problem(problem_id: str, folder: Path = Path()) -> Problem:
    """The book's problem for an id such as `3.2`, or the drawn one for `3.2-4829136`."""
    exercise_id, number = split_id(problem_id) if isinstance(problem_id, str) else (problem_id, "")
    exercise = find(exercise_id, folder)
    if not number:
        return exercise.problem
    # Fairness is not tested here. So an id keeps its meaning when a record gains a mistake.
    if int(number) in NUMBERS and (found := variation(exercise)):
        with suppress(UnsuitableDrawError):
            return exercise.finished(found.make(Draw(problem_id)), problem_id)
    raise ValueError(
        _(
            "There is no problem {id!r}. Compare its digits with those above the question, "
            "or write `problem.id` in their place."
        ).format(id=problem_id)
    )


def fair_problems(exercise: Exercise, seed: str) -> Iterator[Problem]:
    """Endless fair problems like this exercise. The same seed gives the same ones."""
    if not (found := variation(exercise)):
        raise ValueError(f"Exercise {exercise.id} does not vary.")
    numbers, failures = Draw(f"{exercise.id} {seed}"), 0
    while failures < MOST_TRIES:
        failures += 1
        problem_id = f"{exercise.id}-{numbers.choice(NUMBERS)}"
        try:
            problem = exercise.finished(found.make(Draw(problem_id)), problem_id)
        except UnsuitableDrawError:
            continue
        if problem.is_fair():
            failures = 0
            yield problem
    raise ValueError(
        f"In {MOST_TRIES} draws, exercise {exercise.id} gave no fair problem. Either `draw.require` "
        "refuses them all, or the answer is trivial, or it is too near one of the mistakes."
    )
