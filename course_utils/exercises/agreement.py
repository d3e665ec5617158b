"""Comparing what a student's function returns with what it should."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from course_utils.exercises.numeric import Probability, Quantity, is_same, read_number


def agrees(got: Any, expected: Any, within: float = 0) -> bool:
    """Whether two results are the same, allowing for floating point and the kind of container."""
    return _matches(
        got, expected, lambda one, value: not isinstance(one, str) and _is_close(one, value, within)
    )


def agrees_as_typed(got: Any, expected: Any, within: float = 0) -> bool:
    """As `agrees`, but a number may be text, such as '25%' or '4/13'."""
    return _matches(got, expected, lambda one, value: _is_close(one, value, within))


def agrees_rounded(got: Any, expected: Any) -> bool:
    """As `agrees_as_typed`, but a number may be rounded as in an answer to `check`."""
    return _matches(
        got, expected, lambda one, value: _is_close(one, value, 0) or _is_rounding(one, value)
    )


def _matches(got: Any, expected: Any, same_number: Callable[[Any, Any], bool]) -> bool:
    match expected:
        case Exception():
            return isinstance(got, Exception)
        case None:
            return got is None
        case bool() | np.bool_():
            return isinstance(got, bool | np.bool_) and bool(got) == expected
        case str():
            return isinstance(got, str) and got == expected
        case set():
            is_collection = isinstance(got, set | frozenset | list | tuple)
            return is_collection and sorted(map(brief, got)) == sorted(map(brief, expected))
        case dict():
            entries = dict(got.items()) if hasattr(got, "items") else None
            return (
                entries is not None
                and entries.keys() == expected.keys()
                and all(_matches(entries[key], expected[key], same_number) for key in expected)
            )
        case list() | tuple():
            items = got.tolist() if hasattr(got, "tolist") else got
            return (
                isinstance(items, list | tuple)
                and len(items) == len(expected)
                and all(_matches(*pair, same_number) for pair in zip(items, expected, strict=True))
            )
        case np.ndarray():
            return _matches(got, expected.tolist(), same_number)
    try:
        return same_number(got, expected)
    except (ValueError, OverflowError):
        return False


def _is_close(got: Any, expected: Any, within: float) -> bool:
    number = got if isinstance(got, float) else read_number(got)
    return math.isclose(number, expected, rel_tol=1e-6, abs_tol=max(within, 1e-12))


def _is_rounding(got: Any, expected: Any) -> bool:
    number, value = read_number(got), read_number(expected)
    # A whole number is exact. And a result with many digits was not rounded, so it is just wrong.
    if value.denominator == 1 or not is_same(number, Fraction(f"{float(number):.5g}")):
        return False
    kind = Probability if 0 < value < 1 else Quantity
    return kind(value).is_rounding(number, value)


def brief(value: Any) -> str:
    """A value as it might be typed, with numbers cut short."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {brief(item)}" for key, item in value.items()) + "}"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(brief, value))) + "}"
    if isinstance(value, list | tuple) and len(value) > 1:
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(brief, value)))
    return f"{float(value):.7g}" if isinstance(value, float | Fraction) else f"{value!r:.300}"
