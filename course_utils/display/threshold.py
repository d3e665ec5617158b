"""What a spam filter's threshold costs."""

from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from course_utils.columns import require_same_rows
from course_utils.display.canvas import Canvas, Picture, Scale, draw_axes
from course_utils.display.style import BLUE, INK, MUTED, PALE_ORANGE, PAPER, RULE
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, equals, joined
from course_utils.language import _, pgettext

THRESHOLDS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 0.9999]
COSTS = [1, 2, 4, 9, 19, 49, 99]


def explore_threshold(p_spam: Any, is_spam: Any) -> Widget:
    """Sliders for the threshold, and for what blocking a genuine message costs in missed spam.

    >>> explore_threshold(p_spam=[0.1, 0.6, 0.9], is_spam=[False, False, True])
    [Widget: block if P(spam) is over; cost of a false positive]
    """
    require_same_rows(p_spam, is_spam)
    p_spam, is_spam = np.asarray(p_spam), np.asarray(is_spam)
    are_probabilities = all(isinstance(p, Real) and 0 <= float(p) <= 1 for p in p_spam.flat)
    are_paired = p_spam.shape == is_spam.shape == (p_spam.size,)
    if not (are_probabilities and is_spam.dtype == bool and are_paired):
        raise ValueError(_("Give a probability, and True or False, for each message."))
    caught = [int((p_spam[is_spam] > threshold).sum()) for threshold in THRESHOLDS]
    lost = [int((p_spam[~is_spam] > threshold).sum()) for threshold in THRESHOLDS]
    spam, genuine = int(is_spam.sum()), int((~is_spam).sum())

    def draw(threshold: float, cost: int) -> Picture:
        at = THRESHOLDS.index(threshold)
        totals = [cost * bad + spam - good for good, bad in zip(caught, lost, strict=True)]
        canvas = Canvas()
        cells = [[caught[at], spam - caught[at]], [lost[at], genuine - lost[at]]]
        _draw_counts(canvas, cells)
        lines = [
            _share(_("precision = {share}"), caught[at], caught[at] + lost[at])
            or _("no precision"),
            _share(_("recall = {share}"), caught[at], spam) or _("no recall"),
            _("cost = {cost} × {lost} + {missed} = {total:,}").format(
                cost=cost, lost=lost[at], missed=spam - caught[at], total=totals[at]
            ),
        ]
        for row, line in enumerate(lines):
            canvas.text(0, 138 + 24 * row, line, bold=row == 2)
        _draw_costs(canvas, totals, at)
        cheapest = THRESHOLDS[totals.index(min(totals))]
        return canvas.picture(
            _(
                "At a threshold of {threshold}, {caught} of {spam} spam and {lost} of {genuine} "
                "genuine messages are blocked: {measures}. A curve of cost against threshold is "
                "lowest, {lowest}, at {cheapest}."
            ).format(
                threshold=threshold,
                caught=caught[at],
                spam=spam,
                lost=lost[at],
                genuine=genuine,
                measures=joined(lines, "; "),
                lowest=min(totals),
                cheapest=cheapest,
            )
        )

    controls = {
        "threshold": slider(_("block if P(spam) is over"), THRESHOLDS, 0.5),
        "cost": slider(_("cost of a false positive"), COSTS, 1),
    }
    return Widget(draw, controls)


def _share(line: str, top: int, bottom: int) -> str:
    return line.format(share=f"{top}/{bottom} {equals(Fraction(top, bottom))}") if bottom else ""


def _draw_counts(canvas: Canvas, cells: list[list[int]]) -> None:
    errors = {(0, 1): _("false negatives"), (1, 0): _("false positives")}
    rows = pgettext("filter", "spam"), pgettext("filter", "genuine")
    columns = pgettext("filter", "blocked"), pgettext("filter", "let through")
    for index, (row, column) in enumerate(zip(rows, columns, strict=True)):
        canvas.text(0, 38 + 48 * index, row, bold=True)
        canvas.text(114 + 96 * index, 0, column, "middle", bold=True)
    for (down, across), count in np.ndenumerate(cells):
        x, y, error = 66 + 96 * across, 14 + 48 * down, errors.get((down, across), "")
        canvas.box(x, y, 96, 48, PALE_ORANGE if error else PAPER, RULE)
        middle = y + (16 if error else 24)
        canvas.text(x + 48, middle, decimal(int(count)), "middle", 16, bold=bool(error))
        canvas.text(x + 48, y + 36, error, "middle", 12, MUTED)


def _draw_costs(canvas: Canvas, totals: list[int], at: int) -> None:
    x, y = Scale(-0.5, len(totals) - 0.5, 330, 650), Scale(0, 1.05 * max(*totals, 4), 160, 12)
    ticks = [(index, str(threshold)) for index, threshold in enumerate(THRESHOLDS)][::3]
    draw_axes(canvas, (x, y), (_("threshold, by the slider's steps"), _("total cost")), ticks)
    points = [(x(index), y(total)) for index, total in enumerate(totals)]
    canvas.line(points, BLUE, 2)
    canvas.marks(points, BLUE, 5)
    lowest = _("lowest: {cost:,}, at {threshold}").format(
        cost=min(totals), threshold=THRESHOLDS[totals.index(min(totals))]
    )
    canvas.text(x.end, y.end - 16, lowest, "end", 13, MUTED)
    canvas.marks([points[at]], INK, 16, hollow=True)
    canvas.marks([points[at]], INK, 6)
