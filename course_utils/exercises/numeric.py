"""Exercises whose answer is a number."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from course_utils.exercises.keyboard import unquoted
from course_utils.exercises.problem import Problem, Status, Verdict
from course_utils.formatting import both_ways, decimal, places_for_three_digits, sentences
from course_utils.labels import plain
from course_utils.language import _
from course_utils.quantities import to_number

# Rounding along the way to three or four digits moves a result by about this share of itself.
SLACK = Fraction(3, 1000)
NEAR = Fraction(3, 100)
NOISE = Fraction(1, 10**9)  # Of floating point, as a share of the number.


class Interval(NamedTuple):
    """The numbers from `low` to `high`, both included, apart from those that the other fields bar."""

    low: Fraction | float = -math.inf
    high: Fraction | float = math.inf
    takes_whole_numbers: bool = True
    takes_only_decimals: bool = False
    without: tuple[int, ...] = ()

    def holds(self, number: Fraction) -> bool:
        return (
            self.low <= number <= self.high
            and (self.takes_whole_numbers or number.denominator != 1)
            and (not self.takes_only_decimals or _is_decimal(number))
            and number not in self.without
        )

    def in_percent(self) -> "Interval":
        without = tuple(100 * number for number in self.without)
        return self._replace(low=100 * self.low, high=100 * self.high, without=without)


Rule = tuple[Interval, Verdict]


@dataclass(frozen=True)
class Quantity(Problem):
    """Any number. It may be rounded to two or more significant digits.

    >>> print(Quantity(2**0.5).judge(1.41).status)
    right
    """

    def judge(self, answer: object) -> Verdict:
        try:
            number = read_number(answer)
        except ValueError:
            return self.wrong(_why_not_a_number(answer))
        rules = self.rules(decimal(number))
        return next(verdict for interval, verdict in rules if interval.holds(number))

    def rules(self, written: str) -> Iterator[Rule]:
        """A number gets the verdict of the first interval that holds it. The last holds them all.

        `written` stands for the number, where a verdict quotes it. The site uses these rules too.
        """
        yield from self.known_numbers
        yield from self.other_numbers(written)
        yield Interval(), self.wrong("")

    @cached_property
    def known_numbers(self) -> list[Rule]:
        """The right answer and the known mistakes, exact matches first."""
        known = {self.expected(): Verdict(Status.RIGHT, sentences(self.result(), self.reasoning))}
        for mistake in self.mistakes:
            known.setdefault(read_number(mistake.answer), mistake.verdict())
        return [
            (interval, verdict)
            for intervals in (_same_as, self.rounded_from)
            for value, verdict in known.items()
            for interval in intervals(value)
        ]

    def other_numbers(self, written: str) -> Iterator[Rule]:
        """What can be said of a number that is neither right nor a known mistake."""
        expected = self.expected()
        near = self.wrong(
            _(
                "It is near. That may be a small slip in the method, or too much rounding: "
                "keep three digits, and round only at the end."
            )
        )
        yield _around(expected, NEAR * abs(expected)), near
        for too_rounded in _rounded(expected, 1) if abs(expected) < 1 else []:
            yield from ((interval, near) for interval in _same_as(too_rounded))

    def rounded_from(self, value: Fraction) -> list[Interval]:
        """The numbers that someone who had found `value` might write for it."""
        intervals = [_around(value, self.slack(value))]
        for short in dict.fromkeys(self.roundings(value)):
            intervals += _same_as(short)
        # A fraction such as 289/324 is meant exactly, so only a decimal or a float gets any slack.
        return [interval._replace(takes_only_decimals=True) for interval in intervals]

    def is_rounding(self, number: Fraction, value: Fraction) -> bool:
        return any(interval.holds(number) for interval in self.rounded_from(value))

    def roundings(self, value: Fraction) -> list[Fraction]:
        """The short forms of `value` that are accepted, even where they lie beyond the slack."""
        return _rounded(value, 2) + _rounded(value, 3)

    def span(self, value: Fraction) -> tuple[Fraction, Fraction]:
        """The least and the greatest number that is taken for `value`."""
        forms = [value - self.slack(value), value + self.slack(value), *self.roundings(value)]
        return min(forms), max(forms)

    def is_fair(self) -> bool:
        values = [self.expected(), *(read_number(mistake.answer) for mistake in self.mistakes)]
        spans = sorted(map(self.span, values))
        return values[0] != 0 and all(lower[1] < upper[0] for lower, upper in pairwise(spans))

    def slack(self, value: Fraction) -> Fraction:
        return SLACK * abs(value)

    def expected(self) -> Fraction:
        return read_number(self.answer)

    def result(self) -> str:
        expected = self.expected()
        written = both_ways(expected, places_for_three_digits(expected))
        return _("The answer is {answer}.").format(answer=written)


@dataclass(frozen=True)
class Probability(Quantity):
    """A number from 0 to 1. A percentage and the opposite outcome are always recognised.

    >>> Probability(0.25).judge(0.75).misconception
    'opposite-outcome'
    """

    def rounded_from(self, value: Fraction) -> list[Interval]:
        # Likely is not certain: 0.998 must not pass as 1.
        return [interval._replace(without=(0, 1)) for interval in super().rounded_from(value)]

    def slack(self, value: Fraction) -> Fraction:
        return min(super().slack(value), 10 * SLACK * abs(1 - value))

    def is_fair(self) -> bool:
        # The answer must not round to certainty, or pass for its own opposite.
        low, high = self.span(self.expected())
        return 0 < low < high < 1 and not low <= 1 - self.expected() <= high and super().is_fair()

    def other_numbers(self, written: str) -> Iterator[Rule]:
        for interval, verdict in self.known_numbers:
            yield interval.in_percent(), as_percentage(verdict)
        impossible = _("A probability lies between 0 and 1, and this is {number}.")
        for interval in (Interval(high=0, without=(0,)), Interval(low=1, without=(1,))):
            yield interval, self.wrong(impossible.format(number=written))
        opposite = 1 - self.expected()
        for interval in _same_as(opposite) + self.rounded_from(opposite):
            yield interval, opposite_outcome()
        yield from super().other_numbers(written)


@dataclass(frozen=True)
class Count(Quantity):
    """A whole number, which must be exact.

    >>> print(Count(2048).judge(2050).status)
    wrong
    """

    def roundings(self, value: Fraction) -> list[Fraction]:
        return []

    def slack(self, value: Fraction) -> Fraction:
        return Fraction(0)

    def other_numbers(self, written: str) -> Iterator[Rule]:
        yield Interval(takes_whole_numbers=False), self.wrong(_("The answer is a whole number."))


def opposite_outcome() -> Verdict:
    text = _("That is the probability of the opposite outcome. See which one is asked for.")
    return Verdict(Status.MISTAKE, text, "opposite-outcome")


def as_percentage(verdict: Verdict) -> Verdict:
    """The verdict on 100 times the probability that got this verdict."""
    text = _("That looks like a percentage. A probability lies between 0 and 1: divide by 100.")
    if verdict.status is Status.MISTAKE:
        second = _("There is a second slip. {feedback}").format(feedback=verdict.text)
        text = sentences(text, second)
    return Verdict(Status.MISTAKE, text, verdict.misconception or "percentage")


def read_number(answer: object) -> Fraction:
    """A number in any form that a student might hand in, '25%' and an array of one included."""
    if hasattr(answer, "shape") and np.asarray(answer).size == 1:
        cell = np.asarray(answer).flat[0]
        # A float32 that was typed as 0.82 would widen to 0.8199999928.
        answer = float(str(cell)) if isinstance(cell, np.floating) else plain(cell)
    if isinstance(answer, bool):
        raise ValueError(_("True and False are not numbers here."))
    if not isinstance(answer, str):
        return Fraction(to_number(answer))
    typed = unquoted(answer)
    number = Fraction(to_number(typed.removesuffix("%")))
    return number / 100 if typed.endswith("%") else number


def is_same(first: Fraction, second: Fraction) -> bool:
    """Equal, but for the noise of floating point. Whole numbers have no such noise."""
    return any(interval.holds(first) for interval in _same_as(second))


def _same_as(value: Fraction) -> list[Interval]:
    noisy = _around(value, NOISE * abs(value))
    if value.denominator == 1:
        return [Interval(value, value), noisy._replace(takes_whole_numbers=False)]
    return [noisy]


def _around(value: Fraction, distance: Fraction) -> Interval:
    return Interval(value - distance, value + distance)


def _is_decimal(number: Fraction) -> bool:
    """Whether its digits come to an end, as those of every float do."""
    return pow(10, number.denominator.bit_length(), number.denominator) == 0


def _rounded(value: Fraction, digits: int) -> list[Fraction]:
    """`value` to this many significant digits. A half may go either way."""
    if value == 0:
        return []
    unit = Fraction(10) ** (math.floor(math.log10(abs(value))) - digits + 1)
    steps = value / unit
    half = Fraction(1, 2)
    return [math.floor(steps + half) * unit, math.ceil(steps - half) * unit]


def _why_not_a_number(answer: object) -> str:
    if isinstance(answer, tuple):
        return _(
            "A comma made that several values. Write numbers without commas, as in `1250` or `0.25`."
        )
    if isinstance(answer, str | float | bool):
        text = _(
            "The answer is one number, such as `0.25` or `1 / 4`, and this is `{answer!r:.60}`."
        )
        return text.format(answer=answer)
    return _("The answer is one number, and this is a {kind}.").format(kind=type(answer).__name__)
