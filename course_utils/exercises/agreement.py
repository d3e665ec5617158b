"""Comparing what a student's function returns with what it should."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from course_utils.exercises.numeric import read_number


def agrees(got: Any, expected: Any, within: float = 0) -> bool:
    """Whether two results are the same, allowing for floating point and the kind of container."""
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
                and all(agrees(entries[key], value, within) for key, value in expected.items())
            )
        case list() | tuple():
            items = got.tolist() if hasattr(got, "tolist") else got
            return (
                isinstance(items, list | tuple)
                and len(items) == len(expected)
                and all(agrees(*pair, within) for pair in zip(items, expected, strict=True))
            )
        case np.ndarray():
            return agrees(got, expected.tolist(), within)
    try:
        number = got if isinstance(got, float) else read_number(got)
        return not isinstance(got, str) and math.isclose(
            number, expected, rel_tol=1e-6, abs_tol=max(within, 1e-12)
        )
    except (ValueError, OverflowError):
        return False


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
