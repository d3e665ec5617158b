"""Writing numbers and events as text, the same way on every machine."""

from collections.abc import Callable, Iterable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import reduce
from typing import Any

from course_utils.language import _, pgettext
from course_utils.quantities import Number

_LONGEST_DENOMINATOR = 10**4


def _steady(number: Number | Decimal) -> Decimal:
    """Twelve digits, which drops the noise in a float's last places that differs by machine."""
    if isinstance(number, Decimal):
        return number
    numerator, denominator = map(int, Fraction(number).as_integer_ratio())
    value = Context(prec=12).divide(numerator, denominator)
    # An exact number just short of 1 must not be taken for a certainty.
    nearly_one = value == 1 and numerator < denominator and not isinstance(number, float)
    return Decimal("0.999999999999") if nearly_one else value


def decimal(number: Number | Decimal, places: int = 3) -> str:
    """Round for reading, with more places where fewer would make it look like 0 or 1."""
    value = _steady(number)
    if value == 0:
        return "0"
    if not Decimal("1e-6") <= value.copy_abs() < Decimal("1e12"):
        return f"{value:.2e}"
    places = max(places, 1 - value.adjusted())
    if Decimal("0.999999") < value < 1:
        return ">0.999999"
    if 0 < value < 1:
        places = max(places, -(1 - value).adjusted())
    rounded = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded.normalize() if rounded == value else rounded:,f}"


def places_for_three_digits(number: Number) -> int:
    """Enough decimal places for three significant digits, and never fewer than three."""
    return max(3, 2 - _steady(number).adjusted())


def percent(share: Number) -> str:
    """A share as a percentage, which is 0% or 100% only if the share is 0 or 1."""
    value = _steady(share) * 100
    if 0 < value < Decimal("0.05"):
        return "<0.1%"
    if Decimal("99.95") <= value < 100:
        return ">99.9%"
    rounded = value.quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded.normalize() if rounded == value else rounded:f}%"


def is_short_decimal(number: Number, places: int = 3) -> bool:
    """Whether `decimal` writes the number without rounding it."""
    written = Fraction(decimal(number, places).replace(",", "").lstrip(">"))
    return float(written) == number if isinstance(number, float) else written == number


def equals(number: Number, places: int = 3) -> str:
    """The end of a calculation: '= 0.25', or '≈ 0.333' if it is rounded."""
    if decimal(number).startswith(">"):
        return decimal(number).replace(">", "> ")
    return f"{'=' if is_short_decimal(number, places) else '≈'} {decimal(number, places)}"


def both_ways(number: Number | Decimal, places: int = 3) -> str:
    """An exact number as a fraction and a decimal, or as a decimal alone if the fraction is long."""
    if isinstance(number, float | Decimal):
        return decimal(number, places)
    if number.denominator == 1:
        return f"{number.numerator:,}"
    if number.denominator > _LONGEST_DENOMINATOR:
        return equals(number, places).removeprefix("= ")
    return f"{number} {equals(number, places)}"


def event_text(event: Mapping[str, object], most: int = 12) -> str:
    """An event as the course writes it: 'rain = yes, wind ∈ {light, strong}'."""

    def part(variable: str) -> str:
        if isinstance(state := event[variable], list):
            return f"{variable} ∈ {{{listing(state, most, str, ', '.join)}}}"
        return f"{variable} = {state}"

    return listing(event.keys(), most, part, ", ".join)  # A formula's commas are never translated.


def probability_text(subject: str, condition: str = "") -> str:
    """'P(subject | condition)', or 'P(subject)' without a condition."""
    return f"P({subject} | {condition})" if condition else f"P({subject})"


def joined(parts: Iterable[object], separator: str = ", ") -> str:
    """A list, with the chosen language's form of this English separator."""
    separators = {
        ", ": pgettext("separator", ", "),
        "; ": pgettext("separator", "; "),
        ". ": pgettext("separator", ". "),
        " and ": pgettext("separator", " and "),
        " or ": pgettext("separator", " or "),
        ", then ": pgettext("separator", ", then "),
    }
    return separators[separator].join(map(str, parts))


def sentences(*parts: str) -> str:
    """Whole sentences, spaced as the chosen language spaces them. An empty one is left out."""
    pair = pgettext("two sentences", "{first} {second}")
    first, *rest = [part for part in parts if part] or [""]
    return reduce(lambda text, part: pair.format(first=text, second=part), rest, first)


def listing(
    labels: Iterable[Any],
    most: int = 40,
    write: Callable[[Any], str] = repr,
    join: Callable[[list[str]], str] = joined,
) -> str:
    """The first few labels, by default as they would be typed, and how many more there are."""
    texts = list(map(write, labels))
    if len(texts) <= most:
        return join(texts)
    shortened = _("{labels} and {count:,} more")
    return shortened.format(labels=join(texts[:most]), count=len(texts) - most)
