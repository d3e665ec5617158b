"""The working of a naive Bayes prediction: as a table, as bars and as a balance."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import pandas as pd

from course_utils.columns import encode, require_frame
from course_utils.display.canvas import Canvas, Picture, widest
from course_utils.display.style import BLUE, INK, MUTED, ORANGE, RULE, WASH
from course_utils.display.widget import Widget, evidence_from, evidence_menus, slider, text_box
from course_utils.formatting import both_ways, decimal, joined
from course_utils.labels import Event
from course_utils.language import _, pgettext
from course_utils.naive_bayes.categorical import Categorical
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.naive_bayes.explanation import Explanation, product_of, require_explanation
from course_utils.naive_bayes.likelihood import Term
from course_utils.names import require_variable
from course_utils.quantities import from_log

WORDS_SHOWN, LONGEST_LABEL = 10, 36
FACTOR_ROW, BAR = 26, 90
WORD_ROW, ARM = 23, 150


def ranking(explanation: Explanation) -> list[int]:
    """The classes' positions, from the most probable to the least."""
    logs = explanation.log_posterior
    return sorted(range(len(logs)), key=lambda index: -logs[index])


def shown_terms(explanation: Explanation) -> list[Term]:
    """The terms, with the words that did most to separate the two leading classes first."""
    first, second = (ranking(explanation) * 2)[:2]
    words = [term for term in explanation.terms if term.kind == "word"]
    words.sort(key=lambda term: -round(abs(term.logs[first] - term.logs[second]), 9))
    if len(words) > WORDS_SHOWN + 1:
        rest = words[WORDS_SHOWN:]
        words[WORDS_SHOWN:] = [
            product_of(_("{count:,} other words").format(count=len(rest)), rest, exact=False)
        ]
    others = [term for term in explanation.terms if term.kind != "word"]
    return [others[0], *words, *others[1:]]


def posterior_text(explanation: Explanation) -> list[str]:
    """The posteriors, none of them rounded to 0 or 1 unless a zero count makes it so."""
    if explanation.is_exact:
        return list(map(both_ways, explanation.posterior.values()))
    rivals = sum(value > -math.inf for value in explanation.log_posterior) > 1
    return [both_ways(from_log(min(value, -1e-9 * rivals))) for value in explanation.log_posterior]


def working(explanation: Explanation) -> pd.DataFrame:
    """A row for each term shown, and then the scores and the posteriors."""
    terms, classes = shown_terms(explanation), explanation.classes
    rows = [
        [_("left out: {reason}").format(reason=term.left_out)] * len(classes)
        if term.left_out
        else list(map(both_ways, term.factors))
        for term in terms
    ]
    rows += [list(map(both_ways, explanation.scores.values())), posterior_text(explanation)]
    labels = [
        _("{label} (density)").format(label=term.label) if term.kind == "density" else term.label
        for term in terms
    ]
    columns = pd.Index(classes, name=explanation.class_name)
    return pd.DataFrame(
        rows, [*labels, pgettext("result", "score"), pgettext("result", "posterior")], columns
    )


def draw_factors(explanation: Explanation) -> Picture:
    """A column for each class: its factors, their product, and its posterior.

    >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
    >>> draw_factors(model.explain("a prize"))
    [Picture: Bars for each factor. Class genuine: prior, 1/2 = 0.5; 'a', 1/11 ...]
    """
    require_explanation(explanation)
    text = working(explanation)
    terms, posterior = shown_terms(explanation), explanation.posterior
    labels = [
        terms[0].label,
        *(f"× {label}" for label in text.index[1:-2]),
        _("= score"),
        pgettext("result", "posterior"),
    ]
    headings = [f"{explanation.class_name} = {name}" for name in posterior]
    left = widest(labels, bold=True) + 16
    pitch = max(BAR + 8 + widest(text.to_numpy().flat, bold=True), widest(headings, bold=True)) + 20
    heights = [FACTOR_ROW * row + 12 * (row >= len(terms)) for row in range(len(labels))]
    canvas = Canvas()
    for label, y in zip(labels, heights, strict=True):
        canvas.text(0, y, label, bold=y == heights[-1])
    for column, share in enumerate(posterior.values()):
        x = left + pitch * column
        canvas.text(x, -FACTOR_ROW, headings[column], bold=True)
        for row, term in enumerate(terms):
            if term.left_out:
                canvas.text(x, heights[row], text.iat[row, column], fill=MUTED)
                continue
            factor = term.factors[column]
            # A density or a word's share has no natural full length, so the largest fills the bar.
            is_share = term.kind == "probability" and term.exact
            length = math.exp(term.logs[column] - (0 if is_share else max(term.logs)))
            canvas.bar(x, heights[row], BAR, length)
            written = both_ways(factor) if factor else _("0 (a zero count)")
            canvas.text(x + BAR + 8, heights[row], written, fill=INK if factor else ORANGE)
        canvas.text(x + BAR + 8, heights[-2], text.iat[-2, column])
        canvas.bar(x, heights[-1], BAR, float(share), BLUE)
        canvas.text(x + BAR + 8, heights[-1], text.iat[-1, column], bold=True)
    rule = heights[-2] - FACTOR_ROW / 2 - 6
    canvas.line([(0, rule), (left + pitch * len(posterior) - 20, rule)], RULE)
    best = [str(name) for name, share in posterior.items() if share == max(posterior.values())]
    verdict = (
        _("Prediction: {name}").format(name=best[0])
        if len(best) == 1
        else _("A tie: {names}").format(names=joined(best, " and "))
    )
    canvas.text(0, heights[-1] + FACTOR_ROW + 8, verdict, size=16, bold=True)
    columns = (
        _("Class {name}: {factors}").format(
            name=name, factors=joined((f"{label}, {cell}" for label, cell in cells.items()), "; ")
        )
        for name, cells in text.items()
    )
    return canvas.picture(
        _("Bars for each factor. {classes}. {verdict}.").format(
            classes=joined(columns, ". "), verdict=verdict
        )
    )


def explore_classifier(frame: pd.DataFrame, label: str, start: Event | None = None) -> Widget:
    """Naive Bayes on columns of labels, with a menu for each and a slider for the smoothing.

    >>> explore_classifier(load_credit_card(), "card", start={"student": "no"})
    [Widget: gender; age; student; income; smoothing]
    """
    require_variable(label, list(require_frame(frame).columns))
    features = frame.drop(columns=label).rename(columns=str)
    controls = evidence_menus({str(name): encode(features[name])[1] for name in features}, start)
    amounts = [Fraction(text) for text in ("0", "0.1", "0.5", "1", "2", "5", "10", "100")]
    # The slider's key is None, which no column's name can clash with.
    controls[None] = slider(pgettext("counts", "smoothing"), amounts, 0)

    @cache
    def fitted(smoothing: Fraction) -> NaiveBayes:
        model = NaiveBayes(smoothing, dict.fromkeys(features, Categorical()))
        return model.fit(features, frame[label])

    def draw(*values: Any) -> Picture:
        *events, smoothing = values
        return draw_factors(fitted(smoothing).explain(evidence_from(events)))

    return Widget(draw, controls)


def draw_balance(explanation: Explanation) -> Picture:
    """Each factor as a bar whose length is the logarithm of its likelihood ratio, so that bars add.

    >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
    >>> draw_balance(model.explain("a prize"))
    [Picture: Bars weigh genuine against spam: prior × 1 for genuine; 'a' × 2 ...]
    """
    require_explanation(explanation)
    if len(explanation.classes) < 2:
        raise ValueError(_("A balance needs two classes."))
    left, right = sorted(ranking(explanation)[:2])
    names = [str(explanation.classes[index]) for index in (left, right)]
    shown = shown_terms(explanation)
    pulls = [(t.label, t.logs[right] - t.logs[left]) for t in shown if not t.left_out]
    pulls.append((_("all together"), sum(pull for label, pull in pulls)))
    # A fixed scale, unless a bar would run off it. A zero count pulls without limit.
    full = max([math.log(30), *(abs(pull) for label, pull in pulls if math.isfinite(pull))])
    pulls = [(_shortened(label), pull) for label, pull in pulls]
    middle = widest((label for label, pull in pulls), bold=True) + ARM + 70
    canvas = Canvas()
    canvas.text(middle - 10, -WORD_ROW - 4, f"← {names[0]}", "end", fill=BLUE, bold=True)
    canvas.text(middle + 10, -WORD_ROW - 4, f"{names[1]} →", fill=ORANGE, bold=True)
    said = []
    for row, (label, pull) in enumerate(pulls):
        is_total = row == len(pulls) - 1
        y, length = WORD_ROW * row + 10 * is_total, ARM * min(abs(pull) / full, 1)
        ratio = (
            f"× {decimal(from_log(abs(pull)), 0)}"
            if math.isfinite(pull)
            else pgettext("balance", "certain")
        )
        if row % 2 == 0 and not is_total:
            canvas.box(-4, y - WORD_ROW / 2, middle + ARM + 74, WORD_ROW, WASH)
        canvas.text(0, y, label, bold=is_total)
        if pull > 0:
            canvas.box(middle, y - 7, length, 14, ORANGE)
            canvas.text(middle + length + 6, y, ratio, size=13, bold=is_total)
        else:
            canvas.box(middle - length, y - 7, length, 14, BLUE)
            canvas.text(middle - length - 6, y, ratio, "end", 13, bold=is_total)
        said.append(
            _("{factor} {ratio} for {name}").format(factor=label, ratio=ratio, name=names[pull > 0])
        )
    canvas.line([(0, y - WORD_ROW / 2 - 5), (middle + ARM + 70, y - WORD_ROW / 2 - 5)], RULE)
    canvas.line([(middle, -WORD_ROW / 2), (middle, y + WORD_ROW / 2)], INK)
    posteriors = posterior_text(explanation)
    leaders = joined(
        f"{explanation.classes[index]} {posteriors[index]}" for index in ranking(explanation)[:2]
    )
    verdict = _("Posterior: {classes}").format(classes=leaders)
    canvas.text(0, y + WORD_ROW + 10, verdict, size=15, bold=True)
    for row, (label, reason) in enumerate(explanation.left_out.items()):
        note = _("Left out, {reason}: {label}").format(reason=reason, label=_shortened(label, 60))
        canvas.text(0, y + WORD_ROW * (row + 2) + 10, note, size=13, fill=MUTED)
    return canvas.picture(
        _("Bars weigh {left} against {right}: {factors}. {verdict}.").format(
            left=names[0], right=names[1], factors=joined(said, "; "), verdict=verdict
        )
    )


def explore_message(model: NaiveBayes, examples: Sequence[str]) -> Widget:
    """A box to type a text in, starting with the first example, for a model of one text column.

    >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
    >>> explore_message(model, ["a prize at noon"])
    [Widget: text]
    """
    if not isinstance(model, NaiveBayes) or len(model.kinds_) != 1:
        raise ValueError(
            _("explore_message needs a NaiveBayes model that was fitted to one column.")
        )
    control = text_box(pgettext("text box", "text"), examples)
    return Widget(lambda text: draw_balance(model.explain(text)), {"text": control})


def _shortened(label: str, most: int = LONGEST_LABEL) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"
