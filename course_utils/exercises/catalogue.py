"""Every exercise, by id. Ids are permanent: students' notebooks refer to them."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module

from course_utils.exercises import chapters
from course_utils.exercises.exercise import Exercise
from course_utils.formatting import listing


@cache
def catalogue() -> dict[str, Exercise]:
    """The `EXERCISES` of each module in `chapters`, joined to that module's `SETUP`."""
    names = sorted(module.name for module in pkgutil.iter_modules(chapters.__path__))
    modules = [import_module(f"{chapters.__name__}.{name}") for name in names]
    return {e.id: replace(e, setup=module.SETUP) for module in modules for e in module.EXERCISES}


def find(exercise_id: str) -> Exercise:
    """The exercise with this id."""
    if not isinstance(exercise_id, str):
        raise ValueError(
            f'An exercise\'s id comes first and in quotes, as in check("1.2", answer), '
            f"but this is {exercise_id!r}."
        )
    if exercise_id not in catalogue():
        chapter = exercise_id.partition(".")[0]
        near = [known for known in catalogue() if known.partition(".")[0] == chapter]
        raise ValueError(
            f"There is no exercise {exercise_id!r}. Choose from {listing(near or catalogue())}."
        )
    return catalogue()[exercise_id]
