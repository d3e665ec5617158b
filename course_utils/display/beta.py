"""A Beta prior for a rate, and what the data makes of it."""

from fractions import Fraction

import numpy as np
from scipy import stats

from course_utils.display.canvas import Canvas, Picture, Scale, draw_axes
from course_utils.display.style import BLUE, MUTED, ORANGE, PALE_BLUE
from course_utils.display.widget import Control, Widget, slider
from course_utils.formatting import equals, percent, sentences
from course_utils.language import _, pgettext

PRIORS = [(2, 8), (8, 2), (2, 2), (20, 20), (20, 80)]
# Each is a multiple of five, so every share gives a whole number of successes.
TRIALS = [0, 5, 10, 20, 50, 100, 200, 500]


def explore_beta() -> Widget:
    """The posterior of a rate, from a chosen Beta prior and from the uniform prior.

    >>> explore_beta()
    [Widget: prior; trials; share of successes]
    """
    shares = [Fraction(n, 5) for n in range(6)]
    controls = {
        "prior": Control(
            pgettext("rate", "prior"), [(f"Beta({a}, {b})", (a, b)) for a, b in PRIORS]
        ),
        "trials": slider(_("trials"), TRIALS, 5),
        "share": slider(_("share of successes"), shares, Fraction(4, 5), percent),
    }
    return Widget(_draw_update, controls)


def _draw_update(prior: tuple[int, int], trials: int, share: Fraction) -> Picture:
    successes = int(trials * share)
    failures = trials - successes
    posterior = (prior[0] + successes, prior[1] + failures)
    curves = [
        (pgettext("rate", "Posterior"), posterior, BLUE, 3),
        (_("Posterior from the uniform prior"), (1 + successes, 1 + failures), ORANGE, 1.5),
        (pgettext("rate", "Prior"), prior, MUTED, 1.5),
    ]
    rates = np.linspace(0, 1, 401)
    heights = {counts: stats.beta.pdf(rates, *counts) for name, counts, *pen in curves}
    # Rounded, so that the last digits of a float cannot choose the ticks.
    top = round(1.05 * max(curve.max() for curve in heights.values()), 3)
    x, y = Scale(0, 1, 0, 520), Scale(0, top, 210, 0)
    canvas = Canvas()
    said = [
        _("Successes: {successes}. Failures: {failures}.").format(
            successes=successes, failures=failures
        )
    ]
    canvas.text(-30, y.start + 62, said[0], bold=True)
    for row, (name, (a, b), colour, thickness) in enumerate(curves):
        points = [(x(rate), y(height)) for rate, height in zip(rates, heights[a, b], strict=True)]
        level = y.start + 86 + 21 * row
        if colour == BLUE:
            canvas.line([(x.start, y.start), *points, (x.end, y.start)], "none", fill=PALE_BLUE)
        for line in (points, [(-30, level), (0, level)]):
            canvas.line(line, colour, thickness, dashed=colour == MUTED)
        said.append(
            _("{name}: Beta({a}, {b}), mean {equals}.").format(
                name=name, a=a, b=b, equals=equals(Fraction(a, a + b))
            )
        )
        canvas.text(10, level, said[-1], size=13)
    draw_axes(canvas, (x, y), (_("rate θ"), _("density")))
    return canvas.picture(
        _("Three densities of a rate. {details}").format(details=sentences(*said))
    )
