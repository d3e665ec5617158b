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

from course_utils.formatting import sentences
from course_utils.labels import ImpossibleEvidenceError, State
from course_utils.language import _
from course_utils.naive_bayes.likelihood import Term
from course_utils.showing import Shown


def no_class_fits(fault: str) -> ImpossibleEvidenceError:
    """The error for a row that gives every class a score of 0. `fault` says which row it is."""
    cause = _("Each class has a count of 0 for one of the row's values.")
    advice = _("Use smoothing, as in NaiveBayes(smoothing=1).")
    return ImpossibleEvidenceError(sentences(fault, cause, advice))


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """Every factor in each class's score, starting with the prior."""

    classes: tuple[State, ...]
    terms: Sequence[Term]
    class_name: str

    def __post_init__(self) -> None:
        if max(self.log_scores.values()) == -math.inf:
            raise no_class_fits(_("Every class scores 0 for this row."))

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
        return dict(zip(self.classes, product_of("", self._used, exact=False).logs, strict=True))

    @cached_property
    def scores(self) -> dict[State, Any]:
        """The product of each class's factors: a Fraction if they all come from counting."""
        return dict(zip(self.classes, product_of("", self._used).factors, strict=True))

    @cached_property
    def posterior(self) -> dict[State, Any]:
        """The scores, divided by their total."""
        if self.is_exact:
            total = sum(self.scores.values())
            return {label: score / total for label, score in self.scores.items()}
        return dict(zip(self.classes, np.exp(self.log_posterior).tolist(), strict=True))

    @property
    def is_exact(self) -> bool:
        return all(term.exact for term in self._used)

    @cached_property
    def _used(self) -> list[Term]:
        return [term for term in self.terms if not term.left_out]

    @cached_property
    def log_posterior(self) -> list[float]:
        return [float(value) for value in log_softmax(list(self.log_scores.values()))]


def require_explanation(explanation: object) -> None:
    """Raise unless this is the working for one row."""
    if not isinstance(explanation, Explanation):
        raise ValueError(_("This picture shows one prediction. Give it model.explain(row)."))


def product_of(label: str, terms: Sequence[Term], exact: bool = True) -> Term:
    """Several terms multiplied into one."""
    logs = [math.fsum(each) for each in zip(*(term.logs for term in terms), strict=True)]
    if not (exact and all(term.exact for term in terms)):
        return Term(label, logs)
    by_class = zip(*(term.exact for term in terms), strict=True)
    return Term(label, logs, [math.prod(each, start=Fraction(1)) for each in by_class])
