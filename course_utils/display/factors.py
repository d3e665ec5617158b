"""A naive Bayes prediction as bars."""

import math

from course_utils.display.canvas import BLUE, INK, MUTED, ORANGE, RULE, Canvas, widest
from course_utils.display.picture import Picture
from course_utils.display.working import shown_terms, working
from course_utils.formatting import both_ways
from course_utils.naive_bayes.explanation import Explanation, require_explanation

ROW, BAR = 26, 90


def draw_factors(explanation: Explanation) -> Picture:
    """A column for each class: its factors, their product, and its posterior."""
    require_explanation(explanation)
    text = working(explanation)
    terms, posterior = shown_terms(explanation), explanation.posterior
    labels = [terms[0].label, *(f"× {label}" for label in text.index[1:-2]), "= score", "posterior"]
    headings = [f"{explanation.class_name} = {name}" for name in posterior]
    left = widest(labels, bold=True) + 16
    pitch = max(BAR + 8 + widest(text.to_numpy().flat, bold=True), widest(headings, bold=True)) + 20
    heights = [ROW * row + 12 * (row >= len(terms)) for row in range(len(labels))]
    canvas = Canvas()
    for label, y in zip(labels, heights, strict=True):
        canvas.text(0, y, label, bold=y == heights[-1])
    for column, share in enumerate(posterior.values()):
        x = left + pitch * column
        canvas.text(x, -ROW, headings[column], bold=True)
        for row, term in enumerate(terms):
            if term.left_out:
                canvas.text(x, heights[row], text.iat[row, column], fill=MUTED)
                continue
            factor = term.factors[column]
            # A density or a word's share has no natural full length, so the largest fills the bar.
            is_share = term.kind == "probability" and term.exact
            length = math.exp(term.logs[column] - (0 if is_share else max(term.logs)))
            canvas.bar(x, heights[row], BAR, length)
            written = both_ways(factor) if factor else "0 (a zero count)"
            canvas.text(x + BAR + 8, heights[row], written, fill=INK if factor else ORANGE)
        canvas.text(x + BAR + 8, heights[-2], text.iat[-2, column])
        canvas.bar(x, heights[-1], BAR, float(share), BLUE)
        canvas.text(x + BAR + 8, heights[-1], text.iat[-1, column], bold=True)
    rule = heights[-2] - ROW / 2 - 6
    canvas.line([(0, rule), (left + pitch * len(posterior) - 20, rule)], RULE)
    best = [str(name) for name, share in posterior.items() if share == max(posterior.values())]
    verdict = f"Prediction: {best[0]}" if len(best) == 1 else f"A tie: {' and '.join(best)}"
    canvas.text(0, heights[-1] + ROW + 8, verdict, size=16, bold=True)
    columns = (
        f"Class {name}: " + "; ".join(f"{label}, {cell}" for label, cell in cells.items())
        for name, cells in text.items()
    )
    return canvas.picture(f"Bars for each factor. {'. '.join(columns)}. {verdict}.")
