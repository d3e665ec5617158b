"""Putting the rows of a `probability` block in their places in a table."""

import math
from collections.abc import Mapping

import numpy as np

from course_utils.datasets.bif.errors import BifError
from course_utils.datasets.bif.names import look_alike_note, split_names
from course_utils.datasets.bif.parsing import Probability, Row
from course_utils.formatting import decimal, listing
from course_utils.tables import Table
from course_utils.tables.conditional import is_not_one, row_name


def fill_table(block: Probability, states: Mapping[str, list[str]]) -> Table:
    """The block's table. `states` has the parents first and the block's own variable last."""
    *parents, variable = states
    shape = [len(own) for own in states.values()]
    places = {parent: {state: at for at, state in enumerate(states[parent])} for parent in parents}
    values = np.zeros(shape)
    # The line that gave each row, or 0 while none has.
    lines = np.zeros(shape[:-1], dtype=int)

    def name_first(faulty: object) -> str:
        index = np.unravel_index(np.argmax(np.asarray(faulty)), lines.shape)
        key = [states[parent][at] for parent, at in zip(parents, index, strict=True)]
        return row_name(variable, parents, key)

    default = None
    for row in block.rows:
        _require_length(row, math.prod(shape) if row.start == "table" else shape[-1], variable)
        if row.start == "default":
            if default is not None:
                raise BifError(row.line, f"{variable!r} has a second default row.")
            default = row
            continue
        index = () if row.start == "table" else _index(row, places)
        if earlier := lines[index].max():
            raise BifError(row.line, f"This repeats a row of {variable!r} from line {earlier}.")
        lines[index] = row.line
        if row.start == "table":
            # In a `table`, the block's own variable changes slowest and the last parent fastest.
            values[...] = np.reshape(row.numbers, (shape[-1], -1)).T.reshape(shape)
        else:
            values[index] = row.numbers

    if (missing := lines == 0).any():
        if default is None:
            raise BifError(block.line, f"The row {name_first(missing)} is missing.")
        values[missing], lines[missing] = default.numbers, default.line
    totals = values.sum(axis=-1)
    if (faulty := is_not_one(totals, shape[-1])).any():
        raise BifError(
            int(lines[faulty][0]),
            f"The row {name_first(faulty)} adds up to {decimal(totals[faulty][0], 7)}, not 1.",
        )
    return Table(states, values)


def _require_length(row: Row, length: int, variable: str) -> None:
    if len(row.numbers) != length:
        what = "table" if row.start == "table" else "row"
        raise BifError(
            row.line,
            f"This {what} of {variable!r} needs {length:,} numbers, but has {len(row.numbers):,}.",
        )


def _index(row: Row, places: Mapping[str, Mapping[str, int]]) -> tuple[int, ...]:
    """Where a labelled row belongs, given the place of each state of each parent."""
    label = split_names(row.label, is_one_name=len(places) == 1)
    if len(label) != len(places):
        raise BifError(
            row.line,
            f"The label ({listing(label)}) needs one state for each parent: "
            f"{listing(places) or 'there are none'}.",
        )
    for state, (parent, own) in zip(label, places.items(), strict=True):
        if state not in own:
            raise BifError(
                row.line,
                f"{parent!r} has no state {state!r}. Its states are {listing(own)}."
                + look_alike_note(state, own),
            )
    return tuple(own[state] for state, own in zip(label, places.values(), strict=True))
