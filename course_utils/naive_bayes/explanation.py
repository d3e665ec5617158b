"""The working behind one prediction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import pandas as pd

from course_utils.formatting import both_ways
from course_utils.labels import ImpossibleEvidenceError, State
from course_utils.naive_bayes.likelihood import Term
from course_utils.quantities import Number
from course_utils.showing import Shown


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
        if all(0 in self._factors_of(index) for index in range(len(self.classes))):
            raise no_class_fits("this row")

    @property
    def factors(self) -> pd.DataFrame:
        """A row for each factor used, and a column for each class."""
        used = [term for term in self.terms if not term.left_out]
        rows = [list(term.factors) for term in used]
        return pd.DataFrame(rows, [term.label for term in used], list(self.classes))

    @property
    def left_out(self) -> dict[str, str]:
        """The features that played no part, each with the reason."""
        return {term.label: term.left_out for term in self.terms if term.left_out}

    @property
    def scores(self) -> dict[State, Fraction]:
        """The product of each class's factors, as a Fraction, which cannot underflow."""
        return {
            label: math.prod((Fraction(f) for f in self._factors_of(index)), start=Fraction(1))
            for index, label in enumerate(self.classes)
        }

    @property
    def posterior(self) -> dict[State, Fraction]:
        """The scores, divided by their total."""
        scores = self.scores
        total = sum(scores.values())
        return {label: score / total for label, score in scores.items()}

    def to_text(self) -> pd.DataFrame:
        """The whole working, with the numbers written for reading."""
        rows = [
            [f"left out: {term.left_out}"] * len(self.classes)
            if term.left_out
            else list(map(both_ways, term.factors))
            for term in self.terms
        ]
        rows += [list(map(both_ways, line.values())) for line in (self.scores, self.posterior)]
        labels = [*(term.label for term in self.terms), "score", "posterior"]
        return pd.DataFrame(rows, labels, pd.Index(self.classes, name=self.class_name))

    def __repr__(self) -> str:
        return self.to_text().to_string()

    def _factors_of(self, index: int) -> list[Number]:
        return [term.factors[index] for term in self.terms if not term.left_out]
