"""What `check` says to each answer, as data in which static/judging.js looks an answer up."""

import math
from fractions import Fraction
from typing import Any

from course_tools.notes.markup import sentence_html
from course_utils.exercises import Choice, Names, Quantity
from course_utils.exercises.numeric import Interval
from course_utils.exercises.problem import Problem, Verdict

_LARGEST_EXACT_FLOAT = 2**53


def answer_key(problem: Problem) -> dict[str, Any] | None:
    """The rules in their order, each with the place of its verdict. None if only Python can judge.

    In a verdict, the browser fills in `<<number>>`, `<<missing>>` and `<<extra>>`.
    """
    if type(problem).judge not in (Quantity.judge, Choice.judge, Names.judge):
        return None
    rules: list[tuple[object, Verdict]]
    match problem:
        case Quantity():
            kind = "number"
            rules = [(_for_floats(each), verdict) for each, verdict in problem.rules("<<number>>")]
        case Choice():
            kind = "choice"
            rules = [(letter, problem.judge(letter)) for letter in problem.letters()]
        case Names():
            kind = "names"
            known = [problem.answer, *(mistake.answer for mistake in problem.mistakes)]
            rules = [(sorted(names), problem.judge(names)) for names in known]
            rules.append((None, problem.mismatch("<<missing>>", "<<extra>>")))
    verdicts = list(dict.fromkeys(verdict for _, verdict in rules))
    return {
        "id": problem.id,
        "kind": kind,
        "rules": [[answers, verdicts.index(verdict)] for answers, verdict in rules],
        "verdicts": [[v.status.value, v.misconception, sentence_html(v.text)] for v in verdicts],
    }


def _for_floats(interval: Interval) -> list[object]:
    """A box works out an int or a float, as Python does. Both kinds count as decimals."""
    ends = [_inwards(interval.low, 1), _inwards(interval.high, -1)]
    return [*ends, interval.takes_whole_numbers, interval.without]


def _inwards(end: Fraction | float, direction: int) -> float | str | None:
    """The interval's outermost float. Past the floats that are exact, its outermost whole number."""
    if isinstance(end, float) and math.isinf(end):
        return None
    if not -_LARGEST_EXACT_FLOAT < end < _LARGEST_EXACT_FLOAT:
        return str(direction * math.ceil(direction * end))
    nearest = float(end)
    is_outside = nearest < end if direction > 0 else nearest > end
    return math.nextafter(nearest, direction * math.inf) if is_outside else nearest
