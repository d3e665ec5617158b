"""The likelihood of a column of labels, found by counting."""

import math
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.columns import encode
from course_utils.formatting import listing, probability_text
from course_utils.labels import State
from course_utils.language import _, ngettext
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.quantities import Array, Number, divide, logs
from course_utils.tables.table import Table


class UnseenValueWarning(UserWarning):
    """A feature was left out of a prediction because training never met its value.

    >>> import warnings
    >>> warnings.filterwarnings("ignore", category=UnseenValueWarning)
    """


@dataclass(frozen=True)
class Categorical:
    """Each value is a label, and P(value | class) is its share of the class's rows.

    >>> model = NaiveBayes(features={0: Categorical()})  # The columns of a list are 0, 1, ...
    >>> model.fit([[7], [7], [12]], ["bus", "bus", "car"]).kinds_
    {0: 'categorical, 2 values'}
    """

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "FittedCategorical":
        codes, states = encode(column)
        shape = (len(labels.classes), len(states))
        counts = np.bincount(labels.codes * shape[1] + codes, minlength=math.prod(shape))
        counts = counts.reshape(shape)
        seen = counts.any(axis=0)
        if smoothing == 0 and seen.any() and not counts.any(axis=1).all():
            raise ValueError(
                _(
                    "{name!r} is missing in every row of the class {label!r}. Use smoothing=1."
                ).format(name=column.name, label=labels.classes[counts.any(axis=1).argmin()])
            )
        positions = {states[code]: index for index, code in enumerate(np.flatnonzero(seen))}
        name, counts = str(column.name), counts[:, seen]
        return FittedCategorical(name, labels.name, labels.classes, positions, counts, smoothing)


@dataclass
class FittedCategorical:
    """(count + smoothing) / (class total + smoothing × number of values)."""

    name: str
    class_name: str
    classes: tuple[State, ...]
    positions: dict[State, int]
    counts: Array  # A row for each class, and a column for each value at its position.
    smoothing: Number

    def log_likelihood(self, column: pd.Series) -> Array:
        codes, states = encode(column)
        found = np.array([self.positions.get(state, -1) for state in states], dtype=int)[codes]
        if unseen := [states[code] for code in np.unique(codes[found < 0])]:
            warnings.warn(
                _(
                    "{name!r} was left out where it is {unseen}, which training never saw. It knows "
                    "{positions}. If the column only names each row, drop it. If it holds "
                    "measurements, name Gaussian() for it in features."
                ).format(
                    name=self.name, unseen=listing(unseen, 5), positions=listing(self.positions, 10)
                ),
                UnseenValueWarning,
                stacklevel=2,
            )
        smoothed = self.counts + float(self.smoothing)
        shares = smoothed / smoothed.sum(axis=1, keepdims=True)
        # An unseen value has the position -1, and so gets this last column of zeros.
        return np.column_stack([logs(shares), np.zeros(len(shares))]).take(found, axis=1)

    def terms(self, cell: pd.Series) -> list[Term]:
        (value,) = encode(cell.astype(object))[1]
        label = f"{self.name} = {cell.iloc[0]}"
        if value not in self.positions:
            return [Term(label, left_out=_("never seen in training"))]
        return [Term.counted(label, self._shares([self.positions[value]])[:, 0].tolist())]

    def table(self) -> Table:
        given = self.class_name
        states = {given: self.classes, self.name: tuple(self.positions)}
        shares = self._shares(list(self.positions.values()))
        return Table(states, shares, probability_text(self.name, given), [given])

    def summary(self) -> str:
        count = len(self.positions)
        return ngettext(
            "categorical, {count:,} value", "categorical, {count:,} values", count
        ).format(count=count)

    def _shares(self, positions: list[int]) -> Array:
        """The likelihoods of some of the values, exact if the smoothing is."""
        totals = self.counts.sum(axis=1, keepdims=True).astype(object)
        smoothed = self.counts[:, positions].astype(object) + self.smoothing
        return np.asarray(divide(smoothed, totals + self.smoothing * len(self.positions)))
