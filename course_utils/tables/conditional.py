"""Writing down a conditional probability table, row by row."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np

from course_utils.formatting import decimal, event_text, listing, probability_text
from course_utils.labels import State, require_distinct, require_name
from course_utils.quantities import Array, Number, divide, to_array, to_number
from course_utils.tables.table import Table

# Published networks round their entries, which leaves a row's sum off by up to 3e-7.
SUM_TOLERANCE = 1e-6


def cpt(variable: str, rows: Mapping[Any, Any], parents: str | Iterable[str] = ()) -> Table:
    """P(variable | parents), as `{parent state: {state: probability}}`.

    With several parents a row's key is a tuple of their states. With none, `rows` is the one row.
    """
    parents = (parents,) if isinstance(parents, str) else tuple(parents)
    for name in (*parents, variable):
        require_name(name)
    if variable in parents:
        raise ValueError(f"{variable!r} is its own parent, a cycle: {variable} → {variable}.")
    require_distinct(parents, f"the parents of {variable!r}")
    keyed = _key_by_tuple(variable, rows, parents)
    parent_states = {
        parent: tuple(dict.fromkeys(key[axis] for key in keyed))
        for axis, parent in enumerate(parents)
    }
    read: list[dict[State, Number]] = []
    for key in product(*parent_states.values()):
        what = row_name(variable, parents, key)
        if key not in keyed:
            raise ValueError(f"The row {what} is missing.")
        read.append(read_probabilities(keyed[key], what))
        if read[-1].keys() != read[0].keys():
            raise ValueError(
                f"The row {what} has the states {listing(read[-1])}, "
                f"but the first row has {listing(read[0])}."
            )
    states = parent_states | {variable: tuple(read[0])}
    values = to_array([[row[state] for state in read[0]] for row in read], "A probability")
    shape = [len(own) for own in states.values()]
    return conditional_table(Table(states, values.reshape(shape)))


def conditional_table(table: Table) -> Table:
    """Check that the table is P(last variable | the others), and mend rounding in its rows."""
    *parents, variable = table.variables
    totals = np.ascontiguousarray(table.array).sum(axis=-1, keepdims=True)
    faulty = (table.array < 0).any(axis=-1, keepdims=True) | (abs(totals - 1) > SUM_TOLERANCE)
    if faulty.any():
        index = tuple(np.argwhere(faulty)[0][:-1])
        key = [table.states(parent)[at] for parent, at in zip(parents, index, strict=True)]
        raise _not_a_distribution(row_name(variable, parents, key), table.array[index])
    # Dividing by a sum that is off by float noise alone would turn a typed 0.1 into 0.10000000000000002.
    if table.array.dtype == float:
        totals = np.where(abs(totals - 1) < 1e-15, 1, totals)
    name = probability_text(variable, ", ".join(parents))
    return Table(table.axes, divide(table.array, totals), name, parents)


def read_probabilities(row: Any, what: str, most: float = 1 + SUM_TOLERANCE) -> dict[State, Number]:
    """Read `{state: number}`, where every number lies between 0 and `most`."""
    if not hasattr(row, "items") or len(row) == 0:
        raise ValueError(f"{what} must be a dictionary, {{state: probability}}, not {row!r}.")
    read = {}
    for state, value in row.items():
        if isinstance(value, Mapping):
            raise ValueError(
                f"{what} holds rows, not probabilities. Name the parents they are for."
            )
        read[state] = to_number(value, f"In {what}, the entry for {state!r}")
        if not 0 <= read[state] <= most:
            raise ValueError(
                f"In {what}, the entry for {state!r} is {value}. "
                "A probability lies between 0 and 1."
            )
    return read


def row_name(variable: str, parents: Iterable[str], key: Iterable[State]) -> str:
    """A row as the course writes it: 'P(wet | rain = yes)'."""
    return probability_text(variable, event_text(dict(zip(parents, key, strict=True))))


def _not_a_distribution(what: str, row: Array) -> ValueError:
    if (row < 0).any():
        return ValueError(f"The row {what} has a negative entry.")
    return ValueError(
        f"The row {what} adds up to {decimal(row.sum(), 7)}, not 1. "
        "If you rounded, write fractions such as '1/3'."
    )


def _key_by_tuple(variable: str, rows: Any, parents: tuple[str, ...]) -> dict[tuple[Any, ...], Any]:
    """The rows, each under a tuple that has one state for each parent."""
    if not parents:
        return {(): rows}
    if not isinstance(rows, Mapping) or not rows:
        raise ValueError(f"The rows of {variable!r} must be a dictionary, not {rows!r}.")
    keys = [key if isinstance(key, tuple) else (key,) for key in rows]
    for typed, key in zip(rows, keys, strict=True):
        if len(key) != len(parents):
            raise ValueError(
                f"The row {typed!r} of {variable!r} needs one state for each of {listing(parents)}."
            )
    require_distinct(keys, f"the rows of {variable!r}")
    return dict(zip(keys, rows.values(), strict=True))
