"""The working behind one prediction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from course_utils.formatting import both_ways
from course_utils.labels import ImpossibleEvidenceError, State
from course_utils.naive_bayes.likelihood import Term
from course_utils.quantities import from_log
from course_utils.showing import Shown

WORDS_SHOWN = 10


def no_class_fits(row: str) -> ImpossibleEvidenceError:
    """The error for a row that gives every class a score of 0."""
    return ImpossibleEvidenceError(
        f"Every class scores 0 for {row}: each has a count of 0 for one of its values. "
        "Use smoothing, as in NaiveBayes(smoothing=1)."
    )


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """Every factor in each class's score, starting with the prior."""

    classes: tuple[State, ...]
    terms: Sequence[Term]
    class_name: str

    def __post_init__(self) -> None:
        if max(self.log_scores.values()) == -math.inf:
            raise no_class_fits("this row")

    @property
    def factors(self) -> pd.DataFrame:
        """A row for each factor used, and a column for each class."""
        rows = [list(term.factors) for term in self._used]
        return pd.DataFrame(rows, [term.label for term in self._used], list(self.classes))

    @property
    def left_out(self) -> dict[str, str]:
        """The features that played no part, each with the reason."""
        return {term.label: term.left_out for term in self.terms if term.left_out}

    @property
    def log_scores(self) -> dict[State, float]:
        """The sum of the logarithms of each class's factors."""
        return dict(zip(self.classes, _product("", self._used, exact=False).logs, strict=True))

    @cached_property
    def scores(self) -> dict[State, Any]:
        """The product of each class's factors: a Fraction if they all come from counting."""
        return dict(zip(self.classes, _product("", self._used).factors, strict=True))

    @cached_property
    def posterior(self) -> dict[State, Any]:
        """The scores, divided by their total."""
        if all(term.exact for term in self._used):
            total = sum(self.scores.values())
            return {label: score / total for label, score in self.scores.items()}
        return dict(zip(self.classes, np.exp(self._log_posterior).tolist(), strict=True))

    @property
    def ranking(self) -> list[int]:
        """The classes' positions, from the most probable to the least."""
        return sorted(range(len(self.classes)), key=lambda index: -self._log_posterior[index])

    @property
    def shown_terms(self) -> list[Term]:
        """The terms, with the words that did most to part the two leading classes first."""
        first, second = (self.ranking * 2)[:2]
        words = [term for term in self._used if term.kind == "word"]
        words.sort(key=lambda term: -round(abs(term.logs[first] - term.logs[second]), 9))
        if len(words) > WORDS_SHOWN + 1:
            rest = words[WORDS_SHOWN:]
            words[WORDS_SHOWN:] = [_product(f"{len(rest):,} other words", rest, exact=False)]
        others = [term for term in self.terms if term.kind != "word"]
        return [others[0], *words, *others[1:]]

    def to_text(self) -> pd.DataFrame:
        """The working, with the numbers written for reading."""
        terms = self.shown_terms
        rows = [
            [f"left out: {term.left_out}"] * len(self.classes)
            if term.left_out
            else list(map(both_ways, term.factors))
            for term in terms
        ]
        rows += [list(map(both_ways, self.scores.values())), self.posterior_text()]
        labels = [term.label + " (density)" * (term.kind == "density") for term in terms]
        columns = pd.Index(self.classes, name=self.class_name)
        return pd.DataFrame(rows, [*labels, "score", "posterior"], columns)

    def posterior_text(self) -> list[str]:
        """The posteriors, none of them rounded to 0 or 1 unless a zero count makes it so."""
        if all(term.exact for term in self._used):
            return list(map(both_ways, self.posterior.values()))
        rivals = sum(value > -math.inf for value in self._log_posterior) > 1
        return [both_ways(from_log(min(value, -1e-9 * rivals))) for value in self._log_posterior]

    def __repr__(self) -> str:
        return self.to_text().to_string()

    @cached_property
    def _used(self) -> list[Term]:
        return [term for term in self.terms if not term.left_out]

    @cached_property
    def _log_posterior(self) -> list[float]:
        return [float(value) for value in log_softmax(list(self.log_scores.values()))]


def _product(label: str, terms: Sequence[Term], exact: bool = True) -> Term:
    """Several terms multiplied into one."""
    logs = [math.fsum(each) for each in zip(*(term.logs for term in terms), strict=True)]
    if not (exact and all(term.exact for term in terms)):
        return Term(label, logs)
    by_class = zip(*(term.exact for term in terms), strict=True)
    return Term(label, logs, [math.prod(each, start=Fraction(1)) for each in by_class])
