"""Data as state numbers, ready to be counted."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from tqdm import tqdm

from course_utils.columns import encode, require_frame
from course_utils.labels import State, require_name, require_variable
from course_utils.quantities import Array
from course_utils.tables.table import table_shape

MOST_NUMBERS, MOST_LABELS = 20, 200
PATIENCE = 2


class Cases:
    """Some columns of a DataFrame. A missing cell has the number -1."""

    def __init__(self, frame: pd.DataFrame, columns: Iterable[str] | None = None) -> None:
        frame = require_frame(frame)
        self.size = len(frame)
        self.numbers: dict[str, Array] = {}
        self.states: dict[str, tuple[State, ...]] = {}
        for name in frame.columns if columns is None else columns:
            require_name(name)
            require_variable(name, frame.columns)
            self.numbers[name], self.states[name] = encode(frame[name])
            _require_labels(frame[name], len(self.states[name]))
        self.gappy = [name for name, numbers in self.numbers.items() if numbers.min() < 0]

    def complete(self) -> "Cases":
        if self.gappy:
            raise ValueError(
                f"{self.gappy[0]!r} has missing cells, and a graph is learned from whole rows. "
                "Use frame.dropna() here, and give all the rows to fit_network afterwards."
            )
        return self

    def counts(self, variables: Sequence[str]) -> Array:
        """The rows with each combination of states, among those that have all these variables."""
        shape = table_shape({name: self.states[name] for name in variables})
        columns = [self.numbers[name] for name in variables]
        if gappy := [self.numbers[name] for name in variables if name in self.gappy]:
            whole = np.min(gappy, axis=0) >= 0
            columns = [column[whole] for column in columns]
        cells = columns[0]
        for column, size in zip(columns[1:], shape[1:], strict=True):
            cells = cells * size + column
        return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)


def rounds(count: int, what: str, progress: bool) -> Iterable[int]:
    """`range(count)`, with a progress bar that appears if the loop takes over `PATIENCE` seconds."""
    yield from tqdm(range(count), what, delay=PATIENCE, leave=False, disable=not progress)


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
