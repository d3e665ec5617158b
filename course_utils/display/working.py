"""A naive Bayes explanation, arranged for reading."""

import math

import pandas as pd

from course_utils.formatting import both_ways
from course_utils.naive_bayes.explanation import Explanation, product_of
from course_utils.naive_bayes.likelihood import Term
from course_utils.quantities import from_log

WORDS_SHOWN = 10


def ranking(explanation: Explanation) -> list[int]:
    """The classes' positions, from the most probable to the least."""
    logs = explanation.log_posterior
    return sorted(range(len(logs)), key=lambda index: -logs[index])


def shown_terms(explanation: Explanation) -> list[Term]:
    """The terms, with the words that did most to part the two leading classes first."""
    first, second = (ranking(explanation) * 2)[:2]
    words = [term for term in explanation.terms if term.kind == "word"]
    words.sort(key=lambda term: -round(abs(term.logs[first] - term.logs[second]), 9))
    if len(words) > WORDS_SHOWN + 1:
        rest = words[WORDS_SHOWN:]
        words[WORDS_SHOWN:] = [product_of(f"{len(rest):,} other words", rest, exact=False)]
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
        [f"left out: {term.left_out}"] * len(classes)
        if term.left_out
        else list(map(both_ways, term.factors))
        for term in terms
    ]
    rows += [list(map(both_ways, explanation.scores.values())), posterior_text(explanation)]
    labels = [term.label + " (density)" * (term.kind == "density") for term in terms]
    columns = pd.Index(classes, name=explanation.class_name)
    return pd.DataFrame(rows, [*labels, "score", "posterior"], columns)
