"""Cutting a measurement into bins.

A bin is a state that is written as an interval, such as '[120, 140)'. So any table, network or
file that has the state also has the bin's edges.
"""

import numbers
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_utils.language import _
from course_utils.quantities import Array, to_array

Bins: TypeAlias = Mapping[str, int | Sequence[float]] | None
"""For each column of measurements: how many bins it gets, or the edges between its bins."""

MOST_BINS = 200
_END = r"(-?(?:∞|inf|\d+(?:\.\d+)?(?:e[-+]\d+)?))"
_INTERVAL = re.compile(rf"([\[(]){_END}, {_END}([\])])")
_CLOSED: dict[str, Any] = {"[)": "left", "(]": "right", "[]": "both", "()": "neither"}


def bins_holding(value: object, states: Sequence[object]) -> list[int]:
    """The positions of the bins that hold this number. There are none unless every state is a bin."""
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return []
    bins = [interval for state in states if (interval := _interval(str(state)))]
    if len(bins) < len(states):
        return []
    return [at for at, interval in enumerate(bins) if float(value) in interval]


@lru_cache(4096)
def _interval(state: str) -> "pd.Interval[float] | None":
    if not (match := _INTERVAL.fullmatch(state)):
        return None
    opening, low, high, closing = (part.replace("∞", "inf") for part in match.groups())
    closed = _CLOSED[opening + closing]
    if closed in ("both", "neither") and "inf" not in low + high:
        return None  # '(1, 2)' and '[1, 2]' may be pairs, such as the squares of a board.
    return pd.Interval(float(low), float(high), closed) if float(low) <= float(high) else None


def cut(column: pd.Series, how: int | Sequence[float], weights: Array | None) -> pd.Series:
    """Each cell's bin. The first and the last bin have no outer edge, and a gap stays a gap."""
    values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    known = np.isfinite(values)
    if column.dtype.kind in "bmM" or not known.any() or (known != column.notna()).any():
        raise ValueError(
            _("{column!r} is named in bins, so it must hold finite numbers.").format(
                column=column.name
            )
        )
    if isinstance(how, numbers.Integral) and 2 <= int(how) <= MOST_BINS:
        edges = _even_edges(values[known], int(how), None if weights is None else weights[known])
    else:
        advice = _("Check the edges of the bins of {column!r}.").format(column=column.name)
        edges = to_array(how, advice).astype(float)
        if edges.ndim != 1 or not 0 < len(edges) < MOST_BINS or (np.diff(edges) <= 0).any():
            raise ValueError(
                _(
                    "For {column!r}, give a number of bins from 2 to {most}, or a rising list of the "
                    "edges between the bins, not {how!r:.60}."
                ).format(column=column.name, most=MOST_BINS, how=how)
            )
    ends = ["-∞", *(repr(edge).removesuffix(".0") for edge in edges.tolist()), "∞"]
    states = [f"[{low}, {high})".replace("[-∞", "(-∞") for low, high in pairwise(ends)]
    codes = np.where(known, np.searchsorted(edges, values, side="right"), -1)
    binned = pd.Categorical.from_codes(codes, pd.Index(states), ordered=True)
    return pd.Series(binned, column.index, name=column.name)


def _even_edges(values: Array, bins: int, weights: Array | None) -> Array:
    """Edges that give the bins about equal numbers of cases. Equal values share a bin."""
    distinct = np.unique(values if weights is None else values[weights > 0])
    tops = np.quantile(values, np.arange(1, bins) / bins, method="inverted_cdf", weights=weights)
    starts = np.unique(np.searchsorted(distinct, tops, side="right").clip(max=len(distinct) - 1))
    return np.array([_short(distinct[at - 1], distinct[at]) for at in starts if at > 0])


def _short(below: float, edge: float) -> float:
    """The edge in the fewest digits that leave every value in the same bin."""
    roundings = (float(f"{edge:.{digits}g}") for digits in range(1, 18))
    return next(rounded for rounded in roundings if below < rounded <= edge)
