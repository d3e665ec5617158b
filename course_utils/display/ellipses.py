"""Two Gaussian classes that share a covariance matrix, and the boundary between them."""

from statistics import NormalDist

import numpy as np

from course_utils.display.canvas import Canvas, Picture, Scale, draw_axes
from course_utils.display.style import BLUE, INK, MUTED, ORANGE
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, joined, percent
from course_utils.language import _

REACH = 3.5  # How far each axis runs from 0, in standard deviations.
SIDE = 240


def explore_covariance() -> Widget:
    """The boundaries of LDA and naive Bayes, with sliders for the correlation and one mean.

    >>> explore_covariance()
    [Widget: correlation; gap between means of x₂]
    """
    controls = {
        "correlation": slider(_("correlation"), [n / 10 for n in range(-9, 10)], 0.6),
        "gap": slider(_("gap between means of x₂"), [0, 0.5, 1, 1.5, 2], 0),
    }
    return Widget(_draw_classes, controls)


def _draw_classes(correlation: float, second_gap: float) -> Picture:
    covariance, gap = np.array([[1, correlation], [correlation, 1]]), np.array([2, second_gap])
    x, y, canvas = Scale(-REACH, REACH, 0, SIDE), Scale(-REACH, REACH, SIDE, 0), Canvas()
    draw_axes(canvas, (x, y), ("x₁", "x₂"))
    angles = np.linspace(0, 2 * np.pi, 61)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) @ np.linalg.cholesky(covariance).T
    for name, mean, colour in [("0", -gap / 2, BLUE), ("1", gap / 2, ORANGE)]:
        for distance in (1, 2):
            canvas.line([(x(a), y(b)) for a, b in mean + distance * ring], colour, 3 / distance)
        canvas.text(x(mean[0]), y(mean[1]), name, "middle", fill=colour, bold=True)
    # Naive Bayes takes the covariance to be 0, and both variances are 1, so its weights are the gap.
    methods = [("LDA", np.linalg.solve(covariance, gap), False), (_("naive Bayes"), gap, True)]
    errors, left = [], SIDE + 25
    for row, (name, weights, dashed) in enumerate(methods):
        a, b = REACH * np.array([-weights[1], weights[0]]) / abs(weights).max()
        canvas.line([(x(a), y(b)), (x(-a), y(-b))], INK, 2, dashed)
        # Within a class, the log odds are Gaussian. An error is a case on the wrong side of 0.
        log_odds = NormalDist(weights @ gap / 2, np.sqrt(weights @ covariance @ weights))
        errors.append(
            _("{method}: {share} errors").format(method=name, share=percent(log_odds.cdf(0)))
        )
        canvas.line([(left, 30 + 28 * row), (left + 35, 30 + 28 * row)], INK, 2, dashed)
        canvas.text(left + 43, 30 + 28 * row, errors[-1], bold=True)
    key = _("The rings of class 0 and class 1 are\nat Mahalanobis distances 1 and 2.")
    for row, line in enumerate(key.splitlines()):
        canvas.text(left, 100 + 18 * row, line, size=13, fill=MUTED)
    return canvas.picture(
        _(
            "Two classes as ellipses, with correlation {correlation}. Their means differ by 2 "
            "in x₁ and by {gap} in x₂. {errors}."
        ).format(
            correlation=decimal(correlation), gap=decimal(second_gap), errors=joined(errors, ". ")
        )
    )
