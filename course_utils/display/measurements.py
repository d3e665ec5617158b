"""Learning from noisy measurements: of a fixed quantity, and of one that drifts."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from course_utils.datasets.loaders import load_nile
from course_utils.display.canvas import Canvas, Picture, Scale, draw_axes
from course_utils.display.style import BLUE, MUTED, ORANGE, PALE_BLUE
from course_utils.display.widget import Widget, slider
from course_utils.formatting import sentences
from course_utils.language import _, pgettext

PRIOR_MEAN, MEASUREMENT_SD = 1000, 80
FIRST_LEVEL, FIRST_SD, FLOW_SD = 1000, 200, 120
WIDTH, HEIGHT = 540, 210


def explore_measurements() -> Widget:
    """The posterior of a normal mean, with sliders for the prior and for the measurements.

    >>> explore_measurements()
    [Widget: sd of the prior; number of measurements; their average]
    """
    controls = {
        "prior_sd": slider(_("sd of the prior"), [20, 40, 80, 160, 320], 160),
        "n": slider(_("number of measurements"), [1, 2, 4, 8, 16, 32], 1),
        "average": slider(_("their average"), range(600, 1201, 50), 850),
    }
    return Widget(_draw_update, controls)


def _draw_update(prior_sd: int, n: int, average: int) -> Picture:
    prior = NormalDist(PRIOR_MEAN, prior_sd)
    likelihood = NormalDist(average, MEASUREMENT_SD / sqrt(n))
    precision = 1 / prior.variance + 1 / likelihood.variance
    weight = 1 / likelihood.variance / precision
    posterior = NormalDist(prior.mean + weight * (average - prior.mean), 1 / sqrt(precision))

    x = Scale(450, 1400, 0, WIDTH)
    y = Scale(0, 1.05 * posterior.pdf(posterior.mean), HEIGHT, 0)
    values = np.arange(x.low, x.high + 1, 2.5).tolist()
    canvas = Canvas()
    curves = [
        (pgettext("curve", "posterior"), posterior, BLUE, 3, False),
        (pgettext("curve", "likelihood"), likelihood, ORANGE, 1.5, False),
        (pgettext("curve", "prior"), prior, MUTED, 2, True),
    ]
    for place, (name, curve, colour, thickness, dashed) in enumerate(curves):
        canvas.line([(x(v), y(curve.pdf(v))) for v in values], colour, thickness, dashed)
        left = WIDTH - 110 - 120 * place
        canvas.line([(left, -16), (left + 26, -16)], colour, thickness, dashed)
        canvas.text(left + 32, -16, name, size=13)
    draw_axes(canvas, (x, y), (_("the unknown mean"), _("density")))
    lines = [
        _("The weight of the prior is {prior:.3f}. The weight of the data is {data:.3f}.").format(
            prior=1 - weight, data=weight
        ),
        _("The posterior has mean {mean:.1f} and sd {sd:.1f}.").format(
            mean=posterior.mean, sd=posterior.stdev
        ),
    ]
    for row, line in enumerate(lines):
        canvas.text(0, HEIGHT + 64 + 22 * row, line)
    return canvas.picture(
        _(
            "Three bell curves: a prior at {prior}, a likelihood at {average}, and their "
            "posterior. {details}"
        ).format(prior=PRIOR_MEAN, average=average, details=sentences(*lines))
    )


def explore_nile() -> Widget:
    """A Kalman filter that follows the Nile's flow, with a slider for how fast the level drifts.

    >>> explore_nile()
    [Widget: sd of the yearly drift]
    """
    flows = dict(load_nile().to_numpy().tolist())
    drift = slider(_("sd of the yearly drift"), [0, 5, 10, 20, 40, 80, 160, 320, 640], 20)
    return Widget(lambda drift_sd: _draw_filter(flows, drift_sd), {"drift_sd": drift})


def _draw_filter(flows: dict[int, int], drift_sd: int) -> Picture:
    x, y = Scale(min(flows) - 1, max(flows) + 1, 0, WIDTH), Scale(200, 1600, HEIGHT + 30, 0)
    mean, variance = float(FIRST_LEVEL), float(FIRST_SD**2)
    middle, upper, lower = [], [], []
    for year, flow in flows.items():
        variance += drift_sd**2
        gain = variance / (variance + FLOW_SD**2)
        mean, variance = mean + gain * (flow - mean), (1 - gain) * variance
        middle.append((x(year), y(mean)))
        upper.append((x(year), y(mean + 1.96 * sqrt(variance))))
        lower.append((x(year), y(mean - 1.96 * sqrt(variance))))

    canvas = Canvas()
    canvas.line(upper + lower[::-1], "none", fill=PALE_BLUE)
    canvas.line(middle, BLUE, 2.5)
    canvas.marks([(x(year), y(flow)) for year, flow in flows.items()], ORANGE, 5)
    years = [(float(year), str(year)) for year in x.round_values()]
    draw_axes(canvas, (x, y), (pgettext("axis", "year"), pgettext("axis", "flow")), years)
    lines = [
        _("Dots: the flows. Line: the estimated level. Band: its 95% credible interval."),
        _(
            "In the last year, the gain is {gain:.2f} and the estimated level is {level:.0f}."
        ).format(gain=gain, level=mean),
    ]
    for row, line in enumerate(lines):
        canvas.text(0, y.start + 64 + 22 * row, line)
    return canvas.picture(
        _("The Nile's flow in each year, with a Kalman filter. {details}").format(
            details=sentences(*lines)
        )
    )
