"""Answers as a marker reads them, and the numbers that `check` accepts for them."""

import math
from fractions import Fraction
from typing import Any

from course_utils.exercises import Choice, Count, Quantity
from course_utils.exercises.numeric import is_same, read_number
from course_utils.exercises.problem import Problem
from course_utils.formatting import decimal, joined
from course_utils.language import _

LONGEST_DENOMINATOR = 10**4


def answer_text(problem: Problem, answer: Any = None) -> str:
    """The right answer, or the given wrong one."""
    answer = problem.answer if answer is None else answer
    if isinstance(problem, Choice):
        return f"({answer})"
    if not isinstance(problem, Quantity):
        return joined(sorted(answer)) or _("No names")
    number = read_number(answer)
    if number.denominator == 1 or is_same(Fraction(f"{float(number):.5g}"), number):
        return _written(number, _places(number, 5))
    rounded = _written(number, max(_places(number, 3), 2))
    is_short = number.denominator <= LONGEST_DENOMINATOR
    return f"{number} ≈ {rounded}".replace("-", "−") if is_short else f"≈ {rounded}"


def rough_answer(problem: Problem) -> str:
    """Where two problems agree in this, a copied answer may well be accepted."""
    if isinstance(problem, Quantity) and not isinstance(problem, Count):
        return f"{float(problem.expected()):.2g}"
    return answer_text(problem)


def accepted(problem: Quantity) -> tuple[str, str, list[str]] | None:
    """The ends of the accepted range and the roundings outside it. None if only one number is right."""
    value = problem.expected()
    if not (slack := problem.slack(value)):
        return None
    places = _places(slack, 2)
    unit = Fraction(10) ** -places
    low, high = math.ceil((value - slack) / unit) * unit, math.floor((value + slack) / unit) * unit
    others = sorted(
        {
            number
            for number in problem.roundings(value)
            if not low <= number <= high and problem.is_rounding(number, value)
        }
    )
    also = [_written(number, _places(number, 3)) for number in others]
    return _written(low, places), _written(high, places), also


def _places(number: Fraction, digits: int) -> int:
    """The decimal places that give this many significant digits."""
    return digits - 1 - math.floor(math.log10(abs(number))) if number else 0


def _written(number: Fraction, places: int) -> str:
    if 0 < abs(number) < Fraction(1, 10**6):  # `decimal` would keep only three digits.
        return f"{float(number):.{places}f}".rstrip("0").replace("-", "−")
    return decimal(number, max(places, 0)).replace("-", "−")
