"""Keeping the time for a long chain in step with its length."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def collector_paused(work: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Elimination makes many small objects, and Python would search them for cycles again and again."""

    @wraps(work)
    def paused(*arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        was_on = gc.isenabled()
        gc.disable()
        try:
            return work(*arguments, **named)
        finally:
            if was_on:
                gc.enable()

    return paused
