"""Drawing random cases from a network."""

from collections.abc import Iterable

import numpy as np

from course_utils.quantities import Array
from course_utils.tables import Table


def forward_sample(
    tables: Iterable[Table], size: int, generator: np.random.Generator
) -> dict[str, Array]:
    """A column of state numbers for each variable. A parent's table must precede its child's."""
    drawn: dict[str, Array] = {}
    for table in tables:
        *parents, variable = table.variables
        # Each state owns a stretch of the line from 0 to 1, and a random point picks one.
        ends = table.array.astype(float).cumsum(axis=-1)
        ends = (ends / ends[..., -1:])[tuple(drawn[parent] for parent in parents)]
        drawn[variable] = (generator.random((size, 1)) >= ends).sum(axis=-1)
    return drawn
