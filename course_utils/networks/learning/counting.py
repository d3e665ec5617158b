"""Data as state numbers, ready to be counted."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd
from tqdm import tqdm

from course_utils.columns import encode
from course_utils.formatting import decimal
from course_utils.labels import State, require_variable
from course_utils.quantities import Array
from course_utils.tables.counts import Count, split_counts
from course_utils.tables.table import table_shape

MOST_NUMBERS, MOST_LABELS = 20, 200
PATIENCE = 2


class Cases:
    """Some columns of a DataFrame. A missing cell has the number -1.

    `weights` is the number of cases in each row, or None if each row is one case.
    """

    def __init__(
        self, frame: pd.DataFrame, count: Count, columns: Collection[str] | None = None
    ) -> None:
        frame, counts = split_counts(frame, count, columns)
        self.weights = None if counts is None else _read_weights(counts)
        self.size = len(frame) if self.weights is None else float(self.weights.sum())
        self.numbers: dict[str, Array] = {}
        self.states: dict[str, tuple[State, ...]] = {}
        for name in frame.columns if columns is None else columns:
            if not isinstance(name, str):
                raise ValueError(
                    f"A column's name must be text, not {name!r}. Use frame.rename(columns=str)."
                )
            require_variable(name, frame.columns)
            self.numbers[name], self.states[name] = encode(frame[name])
            _require_labels(frame[name], len(self.states[name]))
        if self.weights is not None:
            # A row with no cases declares its states, and says nothing more.
            self.numbers = {name: own[self.weights > 0] for name, own in self.numbers.items()}
            self.weights = self.weights[self.weights > 0]
        self.gappy = [name for name, numbers in self.numbers.items() if numbers.min() < 0]

    def complete(self) -> "Cases":
        if self.gappy:
            raise ValueError(
                f"{self.gappy[0]!r} has missing cells, and a graph is learned from whole rows. "
                "Use frame.dropna() here, and give all the rows to fit_network afterwards."
            )
        return self

    def counts(self, variables: Sequence[str]) -> Array:
        """The cases with each combination of states, among those that have all these variables."""
        shape = table_shape({name: self.states[name] for name in variables})
        columns, weights = [self.numbers[name] for name in variables], self.weights
        if gappy := [self.numbers[name] for name in variables if name in self.gappy]:
            whole = np.min(gappy, axis=0) >= 0
            columns = [column[whole] for column in columns]
            weights = None if weights is None else weights[whole]
        cells = columns[0]
        for column, size in zip(columns[1:], shape[1:], strict=True):
            cells = cells * size + column
        return np.bincount(cells, weights, minlength=math.prod(shape)).reshape(shape)

    def distinct(self) -> tuple[dict[str, Array], Array]:
        """Each different row once, and the number of cases that it stands for."""
        groups = pd.DataFrame(self.numbers).groupby(list(self.numbers), sort=False).ngroup()
        _, first = np.unique(groups, return_index=True)
        numbers = {name: own[first] for name, own in self.numbers.items()}
        return numbers, np.bincount(groups, self.weights)


def rounds(count: int, what: str, progress: bool) -> Iterable[int]:
    """`range(count)`, with a progress bar that appears if the loop takes over `PATIENCE` seconds."""
    yield from tqdm(range(count), what, delay=PATIENCE, leave=False, disable=not progress)


def _read_weights(counts: Array) -> Array:
    weights = counts.astype(float)
    # Smoothing and the BIC both depend on how many cases there are, which shares do not say.
    if round(weights.sum(), 2) <= 1 and weights.max() < 1:
        raise ValueError(
            f"The counts add up to {decimal(weights.sum())}. Learning needs numbers of cases. "
            "If these are shares, multiply them by the number of cases."
        )
    return weights


def _require_labels(column: pd.Series, states: int) -> None:
    if states == 0:
        raise ValueError(
            f"{column.name!r} is empty. For a variable that is never observed, name its states: "
            "pd.Categorical([None] * len(frame), ['a', 'b'])."
        )
    if isinstance(column.dtype, pd.CategoricalDtype):
        return
    if states > (MOST_NUMBERS if pd.api.types.is_numeric_dtype(column) else MOST_LABELS):
        raise ValueError(
            f"{column.name!r} has {states:,} different values, and a network needs a few states. "
            "Group them with pd.qcut, drop the column, or insist with .astype('category')."
        )
