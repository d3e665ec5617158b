"""The checks in an assignment's test cells."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from types import FrameType
from typing import Any

from course_utils.exercises.agreement import agrees_as_typed, agrees_rounded, brief
from course_utils.language import N_, _

READY_MADE = {"course_utils", "sklearn", "pgmpy", "pyagrum", "networkx"}
STANDARD_MISTAKES = {
    "no-result": N_("The function gave back None. Is a return missing?"),
    "not-from-scratch": N_("The function calls a ready-made library. Write it from scratch."),
    "changed-input": N_("The function changes one of its arguments. Work on a copy."),
}


class MistakeError(AssertionError):
    """A failed check that has a name. Grading shows the name, even from a hidden test."""

    mistake_code = ""  # A key of STANDARD_MISTAKES. Empty if the test's author wrote the feedback.


def _standard_mistake(code: str) -> MistakeError:
    error = MistakeError(_(STANDARD_MISTAKES[code]))
    error.mistake_code = code
    return error


def expect(
    got: object, expected: object, mistakes: Mapping[str, object] | None = None, within: float = 0
) -> None:
    """Fail unless the two agree. `mistakes` maps feedback to the result that deserves it.

    >>> expect("30.8%", 4 / 13)
    >>> expect(0.9, 0.6, {"The base rate is left out.": 0.9})
    Traceback (most recent call last):
    course_utils.exercises.expecting.MistakeError: The base rate is left out.
    """
    comparisons: list[Callable[[Any, Any], bool]] = [partial(agrees_as_typed, within=within)]
    # Exact matches come first, so that a mistake never passes as a rounding of the right result.
    for agrees in comparisons if within else [*comparisons, agrees_rounded]:
        if agrees(got, expected):
            return
        for feedback, result in (mistakes or {}).items():
            if agrees(got, result):
                raise MistakeError(feedback)
    if got is None:
        raise _standard_mistake("no-result")
    text = _("The result is {got}, and should be {expected}.")
    raise AssertionError(text.format(got=brief(got)[:500], expected=brief(expected)[:500]))


@contextmanager
def advice(feedback: str) -> Iterator[None]:
    """If the checks inside fail in a way that has no name, give it this one.

    >>> with advice("Try an empty list."):
    ...     max([])
    Traceback (most recent call last):
    course_utils.exercises.expecting.MistakeError: Try an empty list.
    """
    try:
        yield
    except MistakeError:
        raise
    except Exception as error:
        raise MistakeError(feedback) from error


@contextmanager
def worth(points: float) -> Iterator[None]:
    """The checks inside carry this many of the question's points. Only `grade` counts them.

    >>> with worth(6):
    ...     expect(sum([1, 5, 6]), 12)
    """
    yield


def from_scratch(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, but it fails if it calls a ready-made library or changes its arguments.

    >>> from_scratch(list.sort)([2, 1])
    Traceback (most recent call last):
    course_utils.exercises.expecting.MistakeError: The function changes one of its arguments. Work on a copy.
    """

    def watched(*arguments: Any, **named: Any) -> Any:
        libraries = set()

        def notice(frame: FrameType, event: str, argument: object) -> None:
            libraries.add(str(frame.f_globals.get("__name__")).partition(".")[0])

        # A copy, so that a function that changes its input cannot spoil the next check.
        arguments, named = deepcopy((arguments, named))
        before, debugger = repr((arguments, named)), sys.gettrace()
        sys.settrace(notice)
        try:
            result = function(*arguments, **named)
        finally:
            sys.settrace(debugger)
        if libraries & READY_MADE:
            raise _standard_mistake("not-from-scratch")
        if repr((arguments, named)) != before:
            raise _standard_mistake("changed-input")
        return result

    return watched
