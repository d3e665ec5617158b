"""Arranging numbers along axes that are named variables."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import event_text, listing
from course_utils.labels import State, States, position
from course_utils.language import _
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


def align(values: Any, states: States) -> Any:
    """The values nested in the order of `states`. Whatever has labels is placed by its labels."""
    if isinstance(values, pd.Series | pd.DataFrame):
        return _align_pandas(values, states)
    if not states or not isinstance(values, Mapping | list | tuple):
        return values
    (variable, own), *others = states.items()
    if isinstance(values, Mapping):
        places = np.array([position(variable, label, own) for label in values], dtype=int)
        _require_each_once((places,), {variable: own})
        values = [values[state] for state in own]
    return [align(part, dict(others)) for part in values] if others else values


def _align_pandas(values: pd.Series | pd.DataFrame, states: States) -> Array:
    if len(states) == 1 and isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    axes = [axis.to_flat_index() for axis in values.axes] if len(states) == 1 else values.axes
    levels = [
        (number, axis.get_level_values(level))
        for number, axis in enumerate(axes)
        for level in range(axis.nlevels)
    ]
    if len(levels) != len(states):
        raise ValueError(
            _(
                "The values need one level of labels for each of {variables}, but the number of "
                "levels is {count}."
            ).format(variables=listing(states), count=len(levels))
        )
    # A level that is named after a variable is that variable. The others are taken in order.
    names = [labels.name for _axis, labels in levels]
    named = {variable: names.index(variable) for variable in states if variable in names}
    others = (level for level in range(len(levels)) if level not in named.values())
    places = []
    for variable, own in states.items():
        number, labels = levels[named[variable] if variable in named else next(others)]
        along_its_axis = [-1 if axis == number else 1 for axis in range(values.ndim)]
        places.append(_places(variable, labels, own).reshape(along_its_axis))
    _require_each_once(tuple(places), states)
    cells = np.empty([len(own) for own in states.values()], dtype=object)
    cells[tuple(places)] = values.to_numpy(dtype=object)
    return cells


def _places(variable: str, labels: pd.Index, states: Sequence[State]) -> Array:
    """Where each label stands among the states."""
    # pandas numbers the rows 0, 1, 2 when it is given no labels.
    row_numbers = range(len(states))
    if labels.name is None and list(labels) == list(row_numbers) and set(labels) != set(states):
        return np.array(row_numbers)
    try:
        return np.array([position(variable, label, states) for label in labels], dtype=int)
    except ValueError as error:
        raise ValueError(
            _(
                "The values are matched to the states by their labels. {error} To match them by "
                "position, use .to_numpy()."
            ).format(error=error)
        ) from None


def _require_each_once(places: tuple[Array, ...], states: States) -> None:
    times = np.zeros([len(own) for own in states.values()], dtype=int)
    np.add.at(times, places, 1)
    for index in np.argwhere(times != 1):
        cell = {name: states[name][at] for name, at in zip(states, index, strict=True)}
        raise ValueError(
            _("The values need one entry for {event}, but they have {count}.").format(
                event=event_text(cell), count=times[tuple(index)]
            )
        )
