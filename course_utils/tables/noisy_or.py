"""A table for an effect with many separate causes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from course_utils.labels import State, require_name
from course_utils.quantities import Number, is_exact, to_array
from course_utils.tables.conditional import conditional_table, read_probabilities
from course_utils.tables.table import Table, table_shape

# Fractions are worked out one at a time. Each further cause doubles the few seconds that these take.
MOST_EXACT_CAUSES = 16


def noisy_or(
    variable: str,
    strengths: Mapping[str, Any],
    leak: Number | str = 0,
    states: Sequence[State] = ("yes", "no"),
) -> Table:
    """P(variable | causes), where each cause that is on brings it about with its own strength.

    `leak` is the chance that it happens with no cause on. `states` are everyone's on and off.
    """
    require_name(variable)
    if len(states) != 2:
        raise ValueError(f"A noisy-OR has two states, on and off, not {states!r}.")
    causes = read_probabilities(strengths, f"the strengths of {variable!r}", most=1)
    if variable in causes:
        raise ValueError(f"{variable!r} is among its own causes.")
    axes = dict.fromkeys([*strengths.keys(), variable], states)
    table_shape(axes)
    (chance,) = read_probabilities({"leak": leak}, f"the noisy-OR of {variable!r}", most=1).values()
    fails = 1 - to_array([chance, *causes.values()], "A strength")
    if is_exact(fails) and len(causes) > MOST_EXACT_CAUSES:
        raise ValueError(
            f"An exact noisy-OR can have up to {MOST_EXACT_CAUSES} causes, but {variable!r} has "
            f"{len(causes)}. Write the strengths as floats, such as 0.8 in place of '0.8'."
        )
    # It stays off only if the leak fails, and so does every cause that is on.
    off = fails[:1].reshape(())
    for fail in fails[1:]:
        off = np.multiply.outer(off, np.array([fail, 1], fails.dtype))
    return conditional_table(Table(axes, np.stack([1 - off, off], axis=-1)))
