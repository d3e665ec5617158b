"""Matching a DataFrame's columns by name, and turning them into state numbers that NumPy can count."""

import unicodedata
import warnings
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import listing
from course_utils.labels import State, label_key, plain
from course_utils.language import _
from course_utils.names import require_distinct
from course_utils.quantities import Array


class UnusedColumnWarning(UserWarning):
    """The data has a column or a key that the model does not know."""


def require_frame(frame: object) -> pd.DataFrame:
    """Raise unless this is a DataFrame with rows, and with columns that names can tell apart."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            _("The data must be a pandas DataFrame, not a {kind}.").format(
                kind=type(frame).__name__
            )
        )
    if frame.empty:
        raise ValueError(
            _("The data is empty: {rows} rows, {columns} columns.").format(
                rows=len(frame), columns=frame.shape[1]
            )
        )
    require_distinct(frame.columns, "column")
    return frame


def match_names(given: Collection[Any], known: Collection[Any]) -> list[Any]:
    """The known names that are among the given columns or keys, in the known order.

    Any other given name is an error if it resembles a known name that was not given, and
    is otherwise named in a warning.
    """
    require_no_near_miss(given, known)
    unused = [name for name in given if name not in known]
    matched = [name for name in known if name in given]
    if not matched and unused:
        raise ValueError(
            _(
                "The model knows none of the names in the data. The data has {unused}. The model "
                "knows {known}."
            ).format(unused=listing(unused), known=listing(known))
        )
    if unused:
        warnings.warn(
            _(
                "The model does not know these names in the data, and did not use them: {unused}."
            ).format(unused=listing(unused)),
            UnusedColumnWarning,
            stacklevel=2,
        )
    return matched


def require_no_near_miss(given: Collection[Any], known: Collection[Any]) -> None:
    """Raise if an unknown name resembles a known name that was not given."""
    absent = {_spelling(name): name for name in known if name not in given}
    for name in (name for name in given if name not in known):
        if close := get_close_matches(_spelling(name), absent, n=1, cutoff=0.75):
            meant = absent[close[0]]
            raise ValueError(
                _(
                    "The data has {name!r} where {meant!r} is expected. If they are the same, rename "
                    "{name!r} to {meant!r}. If they are not, remove {name!r} from the data."
                ).format(name=name, meant=meant)
            )


def require_same_rows(cases: object, column: object) -> None:
    """Raise if a column that will be paired with the cases by position has an index that disagrees."""
    if not (isinstance(cases, pd.DataFrame | pd.Series) and isinstance(column, pd.Series)):
        return
    if cases.index.equals(column.index):
        return
    # An index of 0, 1, 2, … is what pandas gives to rows that nobody has named.
    unnamed = any(each.index.equals(pd.RangeIndex(len(each))) for each in (cases, column))
    if not unnamed or set(cases.index) == set(column.index):
        raise ValueError(
            _(
                "By their index, the labels are in another order than the cases, or belong to "
                "other cases. To match them by index, give labels.loc[cases.index]. To match them "
                "by position, give labels.to_numpy()."
            )
        )


def _spelling(name: object) -> str:
    """A name without the differences that are easy to overlook: case, width, spaces and hyphens."""
    text = unicodedata.normalize("NFKC", str(name)).casefold()
    return "".join(text.replace("-", " ").replace("_", " ").split())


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
                _("A cell of {column!r} is not one label ({error}).").format(
                    column=column.name, error=error
                )
            ) from None
        if column.dtype == object and not {0, 1}.isdisjoint(states):
            _require_one_spelling_of_truth(column)
    return codes.astype(int, copy=False), tuple(map(plain, states))


def _require_one_spelling_of_truth(column: pd.Series) -> None:
    """Python holds that True == 1 and False == 0, so counting would merge them."""
    labels = set(map(label_key, column.dropna()))
    for truth in (True, False):
        if {label_key(truth), label_key(int(truth))} <= labels:
            raise ValueError(
                _(
                    "{column!r} holds both {truth} and {number}. If they mean the same, write them "
                    "the same way. If they do not, turn the column into text with .astype(str)."
                ).format(column=column.name, truth=truth, number=int(truth))
            )
