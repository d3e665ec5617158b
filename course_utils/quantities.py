"""Reading numbers. Ints, Fractions and strings stay exact; floats stay floats."""

import math
import numbers
import re
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from course_utils.language import _

Number: TypeAlias = int | Fraction | float
Array: TypeAlias = NDArray[Any]

# Fraction would spend minutes writing out a number such as 1e999999999.
_VAST_EXPONENT = re.compile(r"e[-+]?[\d_]{5,}", re.IGNORECASE)
# A Chinese keyboard types these marks. Fraction reads full-width digits by itself.
_FULL_WIDTH = str.maketrans("／．－", "/.-")


def to_number(value: object, advice: str = "") -> Number:
    """Read a finite number. `advice` is a sentence for the error, which says where to look."""
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Fraction):
        # A Fraction made from NumPy integers keeps them, and they can overflow.
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return float(value)
    if isinstance(value, str | Decimal) and not _VAST_EXPONENT.search(str(value)):
        try:
            return Fraction("/".join(map(str.strip, str(value).translate(_FULL_WIDTH).split("/"))))
        except (ValueError, ZeroDivisionError):
            pass
    fault = _("{value!r} is not a number such as 0.25, '0.25' or '1/4'. {advice}")
    raise ValueError(fault.format(value=value, advice=advice).rstrip())


def to_smoothing(value: object) -> Number:
    """Read the number that is added to every count."""
    if (number := to_number(value, _("Check the smoothing."))) < 0:
        raise ValueError(
            _("The smoothing is {value}, but it cannot be negative.").format(value=value)
        )
    return number


def to_array(values: object, advice: str = "") -> Array:
    """Read numbers into a new array: of floats if any is a float, of exact objects otherwise."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and np.isfinite(values).all():
        return values.astype(float)
    cells = np.array(values, dtype=object)
    read = [to_number(cell, advice) for cell in cells.flat]
    exact = not any(isinstance(number, float) for number in read)
    return np.array(read, dtype=object if exact else float).reshape(cells.shape)


def is_exact(array: Array) -> bool:
    """Whether the array holds ints and Fractions, not floats."""
    return bool(array.dtype == object)


def divide(top: Any, bottom: Any) -> Any:
    """Divide numbers or arrays without turning two ints into a float."""
    if isinstance(top, np.ndarray) and not is_exact(top):
        return top / bottom
    return top * Fraction(1) / bottom


def log(number: Number) -> float:
    """The natural logarithm, also of 0 and of a Fraction too small to be a float."""
    if number == 0:
        return -math.inf
    numerator, denominator = number.as_integer_ratio()
    return math.log(numerator) - math.log(denominator)


def logs(array: Array) -> Array:
    """The natural logarithm of each entry, which is -inf for 0."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.asarray(array, dtype=float)))


def from_log(logarithm: float) -> float | Decimal:
    """The number with this logarithm: a float, or a Decimal if a float could not hold it."""
    if abs(logarithm) < 700 or logarithm == -math.inf:
        return math.exp(logarithm)
    return Context(prec=16, Emin=MIN_EMIN, Emax=MAX_EMAX).exp(Decimal(logarithm))
