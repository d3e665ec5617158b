"""How large a network in a file may be. The writer keeps to these too, so its files can be read."""

import math
from collections.abc import Sequence

from course_utils.tables.table import MOST_CELLS

# Counted after unpacking. The largest standard network takes 5.5 MB.
MOST_BYTES = 32_000_000
# Matching a table's states to its parents' takes time that grows with the square of this.
MOST_STATES = 1_000
# Parents with one state add no entries, but parts of NumPy stop at 32 axes.
MOST_PARENTS = 31


def size_fault(shape: Sequence[int], entries_before: int) -> str | None:
    """Why a table of this shape is too large to join those before it, or None if it fits."""
    if len(shape) - 1 > MOST_PARENTS:
        return f"it has {len(shape) - 1:,} parents, and the limit is {MOST_PARENTS}"
    if max(shape) > MOST_STATES:
        return f"it has a variable with {max(shape):,} states, and the limit is {MOST_STATES:,}"
    if entries_before + math.prod(shape) > MOST_CELLS:
        return (
            f"it has {math.prod(shape):,} entries, "
            f"and the limit is {MOST_CELLS:,} for all the tables together"
        )
    return None
