"""Turning a DataFrame's columns into state numbers that NumPy can count."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from course_utils.labels import State, plain, require_distinct
from course_utils.quantities import Array


def require_frame(frame: object) -> pd.DataFrame:
    """Raise unless this is a DataFrame with rows, and with columns that names can tell apart."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"The data must be a pandas DataFrame, not a {type(frame).__name__}.")
    if frame.empty:
        raise ValueError(f"The data is empty: {len(frame)} rows, {frame.shape[1]} columns.")
    require_distinct(frame.columns, "the columns")
    return frame


def encode(column: pd.Series) -> tuple[Array, tuple[State, ...]]:
    """Each cell's state number (-1 if missing), and the states: declared, or as they first occur."""
    states: Iterable[State]
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, states = column.cat.codes.to_numpy(), column.cat.categories
    else:
        # pandas numbers a bare array of Python strings twice as fast as a column of them.
        cells = np.asarray(column) if isinstance(column.array, pd.arrays.StringArray) else column
        try:
            codes, states = pd.factorize(cells, size_hint=64)
        except TypeError as error:
            raise ValueError(
                f"Each cell of {column.name!r} must hold one label, not a collection ({error})."
            ) from None
    return codes.astype(int, copy=False), tuple(map(plain, states))
