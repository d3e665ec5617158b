"""Lining up arrays whose axes are named variables."""

from collections.abc import Mapping, Sequence
from itertools import repeat

from course_utils.quantities import Array


def line_up(array: Array, variables: Sequence[str], wanted: Sequence[str]) -> Array:
    """Put the axes in the wanted order, with an axis of length 1 for each variable it lacks."""
    order = [variables.index(name) for name in wanted if name in variables]
    shape = [array.shape[variables.index(name)] if name in variables else 1 for name in wanted]
    return array.transpose(order).reshape(shape)


def select(array: Array, variables: Sequence[str], chosen: Mapping[str, int]) -> Array:
    """Keep one position on the axis of each chosen variable, and drop that axis."""
    # The closing Ellipsis keeps the result an array when no axis is left.
    return array[(*map(chosen.get, variables, repeat(slice(None))), ...)]
