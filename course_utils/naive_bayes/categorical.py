"""The likelihood of a column of labels, found by counting."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.columns import encode
from course_utils.formatting import listing, probability_text
from course_utils.labels import State
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.quantities import Array, Number, divide, logs
from course_utils.tables import Table


class UnseenValueWarning(UserWarning):
    """A feature was left out of a prediction because training never met its value."""


@dataclass(frozen=True)
class Categorical:
    """Each value is a label, and P(value | class) is its share of the class's rows."""

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "FittedCategorical":
        codes, states = encode(column)
        # Shifting by one gives missing cells, coded -1, a slot of their own to be dropped.
        slots = len(states) + 1
        counts = np.bincount(
            labels.codes * slots + codes + 1, minlength=len(labels.classes) * slots
        )
        counts = counts.reshape(-1, slots)[:, 1:]
        seen = counts.any(axis=0)
        if smoothing == 0 and seen.any() and not counts.any(axis=1).all():
            raise ValueError(
                f"{column.name!r} is missing in every row of the class "
                f"{labels.classes[counts.any(axis=1).argmin()]!r}. Use smoothing=1."
            )
        values = tuple(states[index] for index in np.flatnonzero(seen))
        return FittedCategorical(str(column.name), labels, values, counts[:, seen], smoothing)


class FittedCategorical:
    """(count + smoothing) / (class total + smoothing × number of values)."""

    def __init__(
        self,
        name: str,
        labels: Labels,
        values: tuple[State, ...],
        counts: Array,
        smoothing: Number,
    ) -> None:
        self.name, self.counts, self.smoothing = name, counts, smoothing
        self.classes, self.class_name = labels.classes, labels.name
        self.positions = {value: index for index, value in enumerate(values)}
        padded = counts + float(smoothing)
        shares = padded / padded.sum(axis=1, keepdims=True)
        # Position -1 stands for a cell that is left out, and finds this last column of zeros.
        self.logs = np.column_stack([logs(shares), np.zeros(len(self.classes))])

    def log_likelihood(self, column: pd.Series) -> Array:
        codes, states = encode(column)
        found = np.array([*(self.positions.get(state, -1) for state in states), -1])
        # A categorical column may declare values that none of its cells has.
        is_used = np.bincount(codes + 1, minlength=len(found))[1:] > 0
        if unseen := [states[code] for code in np.flatnonzero(is_used & (found[:-1] < 0))]:
            warnings.warn(
                f"{self.name!r} was left out where it is {listing(unseen, 5)}, which training "
                f"never saw. It knows {listing(self.positions, 10)}. If the column only names "
                "each row, drop it. If it holds measurements, name Gaussian() for it in features.",
                UnseenValueWarning,
                stacklevel=2,
            )
        return self.logs[:, found].take(codes, axis=1)

    def terms(self, value: object) -> list[Term]:
        _, states = encode(pd.Series([value], name=self.name, dtype=object))
        if not states:
            return [Term(self.name, left_out="missing")]
        label = f"{self.name} = {value}"
        if states[0] not in self.positions:
            return [Term(label, left_out="never seen in training")]
        return [Term.counted(label, self._shares([self.positions[states[0]]])[:, 0].tolist())]

    def table(self) -> Table:
        given = self.class_name
        states = {given: self.classes, self.name: tuple(self.positions)}
        shares = self._shares(list(self.positions.values()))
        return Table(states, shares, probability_text(self.name, given), [given])

    def summary(self) -> str:
        return f"categorical, {len(self.positions):,} value{'s' * (len(self.positions) != 1)}"

    def _shares(self, positions: list[int]) -> Array:
        """The likelihoods of some of the values, exact if the smoothing is."""
        totals = self.counts.sum(axis=1, keepdims=True).astype(object)
        padded = self.counts[:, positions].astype(object) + self.smoothing
        return np.asarray(divide(padded, totals + self.smoothing * len(self.positions)))
