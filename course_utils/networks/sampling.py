"""Drawing random cases from a network, a whole column at a time."""

import numbers
from collections.abc import Mapping, Sequence

import numpy as np

from course_utils.quantities import Array, logs
from course_utils.tables import Table

MOST_CELLS = 500_000_000
AT_ONCE = 50_000  # Draws that fit in the processor's cache.


class SamplingError(ValueError):
    """The draws cannot support an estimate."""


def require_size(size: int, variables: int, least: int) -> None:
    if not isinstance(size, numbers.Integral) or size < least:
        raise ValueError(
            f"The number of draws must be a whole number from {least} up, not {size!r}."
        )
    if size * max(variables, 25) > MOST_CELLS:
        raise ValueError(
            f"The limit for this network is {MOST_CELLS // max(variables, 25):,} draws."
        )


def pick(weights: Array, rows: Array | slice, size: int, generator: np.random.Generator) -> Array:
    """A random state for each case, in proportion to the case's row of `weights`."""
    # Each state owns a stretch of the line from 0 to 1, and a random point picks one.
    ends = weights.cumsum(axis=1)
    points, states = generator.random(size), np.zeros(size, np.min_scalar_type(weights.shape[1]))
    for end in (ends[:, :-1] / ends[:, -1:]).T:
        states += points >= end[rows]
    return states


def forward_sample(
    tables: Sequence[Table], size: int, generator: np.random.Generator, fixed: Mapping[str, int]
) -> tuple[dict[str, Array], Array]:
    """A column of state numbers for each variable, and the logarithm of each case's weight.

    A parent's table must precede its child's. A fixed variable is not drawn: the probability of
    its state goes into the weight instead.
    """
    drawn: dict[str, Array] = {}
    log_weights = np.zeros(size)
    for table in tables:
        *parents, variable = table.variables
        shares = table.array.astype(float).reshape(-1, table.array.shape[-1])
        drawn[variable] = np.full(size, fixed.get(variable, 0), np.min_scalar_type(shares.shape[1]))
        for start in range(0, size, AT_ONCE):
            part, count = slice(start, start + AT_ONCE), min(AT_ONCE, size - start)
            rows = np.zeros(count if parents else 1, dtype=np.intp)
            for parent, states in zip(parents, table.array.shape, strict=False):
                rows = rows * states + drawn[parent][part]
            if variable in fixed:
                log_weights[part] += logs(shares[:, fixed[variable]])[rows]
            else:
                drawn[variable][part] = pick(shares, rows, count, generator)
    return drawn, log_weights


def scattered_sample(
    tables: Sequence[Table], size: int, generator: np.random.Generator, fixed: Mapping[str, int]
) -> tuple[dict[str, Array], Array]:
    """`forward_sample` with every possible state made equally likely, to reach improbable cases."""
    flat = [
        table
        if table.variables[-1] in fixed
        else Table(table.axes, (table.array > 0).astype(float))
        for table in tables
    ]
    return forward_sample(flat, size, generator, fixed)


def nothing_fits(draws: int) -> SamplingError:
    return SamplingError(
        f"None of {draws:,} draws fitted the evidence, which is impossible or very rare. "
        "If it is rare, use more draws or another method."
    )
