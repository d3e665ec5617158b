"""Marking one step of a problem that was worked by hand, so that a slip costs points once."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from course_utils.exercises.agreement import brief
from course_utils.exercises.expecting import MistakeError
from course_utils.exercises.numeric import Probability, Quantity, is_same, read_number
from course_utils.language import _


def expect_step(
    got: object,
    expected: float,
    mistakes: Mapping[str, float] | None = None,
    earlier: Sequence[object] = (),
    method: Callable[..., float] | None = None,
) -> None:
    """Fail unless the number is right, or is what `method` makes of the student's `earlier` numbers.

    >>> expect_step(0.333, 1 / 3)
    >>> expect_step(0.25, 1 / 3, earlier=[0.1, 0.4], method=lambda part, whole: part / whole)
    >>> expect_step(0.1, 1 / 3, {"Divide by the total.": 0.1})
    Traceback (most recent call last):
    course_utils.exercises.expecting.MistakeError: Divide by the total.
    """
    number = _typed(got)
    if _is_near(number, expected) or (method and _follows(number, earlier, method)):
        return
    for feedback, result in (mistakes or {}).items():
        if _is_near(number, result):
            raise MistakeError(feedback)
    text = _("The number is {got}, and should be {expected}.")
    raise AssertionError(text.format(got=brief(number), expected=brief(expected)))


def _typed(answer: object) -> Fraction:
    # A quotient of two rounded numbers is not meant exactly, so it must get a decimal's slack.
    return Fraction(float(read_number(answer)))


def _is_near(number: Fraction, result: float) -> bool:
    value = read_number(result)
    kind = Probability if 0 < value < 1 else Quantity
    return is_same(number, value) or kind(value).is_rounding(number, value)


def _follows(number: Fraction, earlier: Sequence[object], method: Callable[..., float]) -> bool:
    try:
        own = [_typed(answer) for answer in earlier]
        # Otherwise 0 in every cell would earn each sum, and 1 each quotient.
        is_copied = all(is_same(number, each) for each in own)
        return not is_copied and _is_near(number, method(*map(float, own)))
    except (ValueError, ArithmeticError):  # An earlier answer is blank, or is impossible.
        return False
