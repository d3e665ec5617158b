"""Axes for the pictures that must redraw faster than matplotlib can."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from course_utils.display.canvas import MUTED, Canvas
from course_utils.formatting import decimal


class Scale(NamedTuple):
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def round_values(self, about: int = 6) -> list[Fraction]:
        """Evenly spaced values, a step of 1, 2 or 5 times a power of ten apart."""
        rough = (self.high - self.low) / about
        unit = Fraction(10) ** math.floor(math.log10(rough))
        step = min((unit * n for n in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / rough)))
        return [
            n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        ]

    def ticks(self, about: int = 6) -> list[tuple[float, str]]:
        return [(float(value), decimal(value)) for value in self.round_values(about)]


def draw_axes(
    canvas: Canvas,
    scales: tuple[Scale, Scale],
    titles: tuple[str, str],
    x_ticks: Iterable[tuple[float, str]] = (),
) -> None:
    """A horizontal and a vertical axis, with their ticks and titles."""
    x, y = scales
    canvas.line([(x.start, y.end), (x.start, y.start), (x.end, y.start)], MUTED)
    for value, text in x_ticks or x.ticks():
        canvas.line([(x(value), y.start), (x(value), y.start + 4)], MUTED)
        canvas.text(x(value), y.start + 15, text, "middle", 12)
    for value, text in y.ticks(4):
        canvas.line([(x.start - 4, y(value)), (x.start, y(value))], MUTED)
        canvas.text(x.start - 8, y(value), text, "end", 12)
    canvas.text((x.start + x.end) / 2, y.start + 35, titles[0], "middle", 13)
    canvas.text(x.start - 30, y.end - 16, titles[1], size=13)
