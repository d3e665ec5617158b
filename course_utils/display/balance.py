"""The words of a text, each pulling towards one of the two leading classes."""

import math
from collections.abc import Sequence

from course_utils.display.canvas import BLUE, INK, MUTED, ORANGE, RULE, WASH, Canvas, widest
from course_utils.display.picture import Picture
from course_utils.display.widget import Control, Widget
from course_utils.display.working import posterior_text, ranking, shown_terms
from course_utils.formatting import decimal
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.naive_bayes.explanation import Explanation, require_explanation
from course_utils.quantities import from_log

ROW, ARM, LONGEST_LABEL = 23, 150, 36


def draw_balance(explanation: Explanation) -> Picture:
    """Each factor as a bar whose length is the logarithm of its likelihood ratio, so that bars add."""
    require_explanation(explanation)
    if len(explanation.classes) < 2:
        raise ValueError("A balance needs two classes.")
    left, right = sorted(ranking(explanation)[:2])
    names = [str(explanation.classes[index]) for index in (left, right)]
    shown = shown_terms(explanation)
    pulls = [(t.label, t.logs[right] - t.logs[left]) for t in shown if not t.left_out]
    pulls.append(("all together", sum(pull for _, pull in pulls)))
    # A fixed scale, unless a bar would run off it. A zero count pulls without limit.
    full = max([math.log(30), *(abs(pull) for _, pull in pulls if math.isfinite(pull))])
    labels = [_shortened(label) for label, _ in pulls]
    middle = widest(labels, bold=True) + ARM + 70
    canvas = Canvas()
    canvas.text(middle - 10, -ROW - 4, f"← {names[0]}", "end", fill=BLUE, bold=True)
    canvas.text(middle + 10, -ROW - 4, f"{names[1]} →", fill=ORANGE, bold=True)
    said = []
    for row, (label, (_, pull)) in enumerate(zip(labels, pulls, strict=True)):
        is_total = row == len(pulls) - 1
        y, length = ROW * row + 10 * is_total, ARM * min(abs(pull) / full, 1)
        ratio = f"× {decimal(from_log(abs(pull)), 0)}" if math.isfinite(pull) else "certain"
        if row % 2 == 0 and not is_total:
            canvas.box(-4, y - ROW / 2, middle + ARM + 74, ROW, WASH)
        canvas.text(0, y, label, bold=is_total)
        if pull > 0:
            canvas.box(middle, y - 7, length, 14, ORANGE)
            canvas.text(middle + length + 6, y, ratio, size=13, bold=is_total)
        else:
            canvas.box(middle - length, y - 7, length, 14, BLUE)
            canvas.text(middle - length - 6, y, ratio, "end", 13, bold=is_total)
        said.append(f"{label} {ratio} for {names[pull > 0]}")
    canvas.line([(0, y - ROW / 2 - 5), (middle + ARM + 70, y - ROW / 2 - 5)], RULE)
    canvas.line([(middle, -ROW / 2), (middle, y + ROW / 2)], INK)
    posteriors = posterior_text(explanation)
    verdict = "Posterior: " + ", ".join(
        f"{explanation.classes[index]} {posteriors[index]}" for index in ranking(explanation)[:2]
    )
    canvas.text(0, y + ROW + 10, verdict, size=15, bold=True)
    for row, (label, reason) in enumerate(explanation.left_out.items()):
        note = f"Left out, {reason}: {_shortened(label, 60)}"
        canvas.text(0, y + ROW * (row + 2) + 10, note, size=13, fill=MUTED)
    return canvas.picture(
        f"Bars weigh {names[0]} against {names[1]}: {'; '.join(said)}. {verdict}."
    )


def explore_message(model: NaiveBayes, examples: Sequence[str]) -> Widget:
    """A box to type a text in, starting with the first example, for a model of one text column."""
    if not isinstance(model, NaiveBayes) or len(model.kinds_) != 1:
        raise ValueError("explore_message needs a NaiveBayes model that was fitted to one column.")
    examples = [examples] if isinstance(examples, str) else examples
    control = Control("text", [(text, text) for text in [*examples, ""]], kind="typed")
    return Widget(lambda values: draw_balance(model.explain(values["text"])), {"text": control})


def _shortened(label: str, most: int = LONGEST_LABEL) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"
