"""A two-state Markov chain forgetting where it began."""

from collections.abc import Mapping
from fractions import Fraction

from course_utils.display.canvas import BLUE, INK, ORANGE, Canvas
from course_utils.display.picture import Picture
from course_utils.display.scales import Scale, draw_axes
from course_utils.display.widget import Control, Widget
from course_utils.formatting import both_ways, decimal
from course_utils.networks.markov import markov_chain, stationary

DAYS = 15


def explore_weather() -> Widget:
    """The chance of sun on each day, from a sunny and from a rainy start, with a slider for each row."""
    options = [(decimal(Fraction(n, 20)), Fraction(n, 20)) for n in range(21)]
    controls = {
        "sun": Control("P(sun | sun the day before)", options, 18, "slider"),
        "rain": Control("P(rain | rain the day before)", options, 10, "slider"),
    }
    return Widget(_draw, controls)


def _draw(stays: Mapping[str, Fraction]) -> Picture:
    transition = {
        "sun": {"sun": stays["sun"], "rain": 1 - stays["sun"]},
        "rain": {"sun": 1 - stays["rain"], "rain": stays["rain"]},
    }
    x, y = Scale(0.5, DAYS + 0.5, 0, 500), Scale(-0.04, 1.04, 210, 0)
    canvas = Canvas()
    draw_axes(canvas, (x, y), ("day", "P(sun)"), [(day, str(day)) for day in range(1, DAYS + 1, 2)])
    said = []
    for row, (start, colour) in enumerate([("sun", ORANGE), ("rain", BLUE)]):
        marginals = markov_chain({start: 1}, transition, DAYS).marginals()
        shares = [table["sun"] for table in marginals.values()]
        points = [(x(day), y(float(share))) for day, share in enumerate(shares, 1)]
        key = (150 + 180 * row, -16)
        canvas.line(points, colour, 1.5)
        canvas.marks(
            [*points, key], colour, 7 if row else 11, "square" if row else "dot", hollow=not row
        )
        canvas.text(key[0] + 12, key[1], f"starting from {start}", size=13)
        said.append(f"From {start}, the first days have {', '.join(map(decimal, shares[:4]))}.")
    result = "Every distribution is stationary"
    if min(stays.values()) < 1:
        level = stationary(transition)["sun"]
        canvas.line([(x.start, y(float(level))), (x.end, y(float(level)))], INK, dashed=True)
        result = f"The dashed line is the stationary P(sun): {both_ways(level)}"
    canvas.text(-30, y.start + 62, result, bold=True)
    return canvas.picture(f"The probability of sun over {DAYS} days. {' '.join(said)} {result}.")
