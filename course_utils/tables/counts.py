"""Telling how many cases each row of a DataFrame stands for."""

import math
from collections.abc import Collection
from typing import Any, Literal, TypeAlias

import pandas as pd

from course_utils.columns import require_frame
from course_utils.language import _
from course_utils.names import require_variable
from course_utils.quantities import Array, to_array

Count: TypeAlias = str | Literal[False] | None
"""The column of counts, False if each row is one case, or None if the caller has not said."""

COUNT_NAMES = {"count", "counts", "freq", "frequency", "people", "applicants", "人数", "频数"}
# Cases that should give this many pairs of equal rows give none about one time in twenty.
EXPECTED_REPEATS = 3


def split_counts(
    frame: pd.DataFrame,
    count: Count,
    variables: Collection[str] | None = None,
    measurements: Collection[str] = (),
) -> tuple[pd.DataFrame, Array | None]:
    """The frame without its column of counts, and the counts, or None if each row is one case.

    `variables` are the columns that the caller has named as variables, if the caller named any.
    `measurements` are columns that the caller has said are measurements.
    """
    frame = require_frame(frame)
    if (
        count is None
        and (suspect := column_like_counts(frame, variables, measurements)) is not None
    ):
        raise ValueError(
            _(
                "The column {suspect!r} looks like the number of cases in each row. If it is, add "
                "count={suspect!r}. If each row is one case, add count=False."
            ).format(suspect=suspect)
        )
    if count is None or count is False:
        return frame, None
    require_variable(count, frame.columns)
    if count in (variables or ()):
        raise ValueError(
            _("{count!r} holds the counts, so it cannot also be a variable.").format(count=count)
        )
    counts = to_array(
        frame[count].to_numpy(), _("Check the counts in {name!r}.").format(name=count)
    )
    if (counts < 0).any():
        raise ValueError(
            _("A count cannot be negative, but {count!r} has {least}.").format(
                count=count, least=counts.min()
            )
        )
    return require_frame(frame.drop(columns=count)), counts


def column_like_counts(
    frame: pd.DataFrame, variables: Collection[str] | None, measurements: Collection[str] = ()
) -> Any:
    """The name of a column that seems to count the combinations of the other columns, or None."""
    named, others = [], []
    for name in frame.columns[::-1].difference([*(variables or ()), *measurements], sort=False):
        if not _holds_amounts(frame[name]):
            continue
        if str(name).strip().casefold() in COUNT_NAMES:
            named.append(name)
        # A column that is about to be used as a variable may well be one, if its values recur.
        elif variables is not None or frame[name].nunique() > len(frame) / 2:
            others.append(name)
    if frame.shape[1] < 2 or not (named or others):
        return None
    try:
        # Rows that were repeated by their counts are cases, although the column is still there.
        if (repeated := frame.duplicated().mean()) > 0.5:
            return None
    except TypeError:  # Cells that hold lists or dictionaries are documents, which are cases.
        return None
    if named or repeated:
        return next(iter(named), None)
    tallies = {name: cells.value_counts(dropna=False).to_numpy() for name, cells in frame.items()}
    for name in others:
        rest = [tally[tally > 0] for other, tally in tallies.items() if other != name]
        if _would_repeat(rest, len(frame)) and not frame.drop(columns=name).duplicated().any():
            return name
    return None


def _holds_amounts(column: pd.Series) -> bool:
    """Whether the column has numbers from 0 up, and more than the 0 and 1 of a yes or no."""
    kind = column.cat.categories.dtype if column.dtype == "category" else column.dtype
    if kind.kind not in "iuf":
        return False
    numbers = column.dropna().to_numpy(dtype=float)
    return bool((numbers >= 0).all() and ((numbers != 0) & (numbers != 1)).any())


def _would_repeat(tallies: list[Array], rows: int) -> bool:
    """Whether columns whose states occur this often are unlikely to differ in every row by chance."""
    if rows > math.prod(map(len, tallies)) // 2:
        return True
    pairs = math.comb(rows, 2)
    chance_of_equal_rows = math.prod((tally * (tally - 1) / 2).sum() / pairs for tally in tallies)
    return bool(pairs * chance_of_equal_rows >= EXPECTED_REPEATS)
