"""Finding variables and states by label, with errors that list the valid ones."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_utils.formatting import event_text, listing

State: TypeAlias = Hashable
Event: TypeAlias = Mapping[str, State]
States: TypeAlias = Mapping[str, Sequence[State]]


class ImpossibleEvidenceError(ValueError):
    """What was given has probability 0, so nothing can be conditioned on it.

    >>> load_asia().query("smoker", given={"TB": "yes", "TB or cancer": "no"})
    Traceback (most recent call last):
    course_utils.labels.ImpossibleEvidenceError: What is given (...) is impossible: ...
    """

    @classmethod
    def about(cls, given: Event) -> "ImpossibleEvidenceError":
        return cls(
            f"What is given ({event_text(given)}) is impossible: it has probability 0, "
            "so it cannot be used as a condition."
        )


def plain(label: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for."""
    return label.item() if isinstance(label, np.generic) else label


def require_distinct(labels: Iterable[State], what: str) -> None:
    """Raise unless every label occurs once."""
    seen = set()
    for label in labels:
        if label in seen:
            raise ValueError(f"{label!r} appears twice among {what}.")
        seen.add(label)


def require_ordered(labels: object) -> None:
    """Raise for a set, where the order of the labels decides what the numbers mean."""
    if isinstance(labels, set | frozenset) and len(labels) > 1:
        for label in labels:
            refuse_table(label)
        raise ValueError(
            f"A set has no order. Write a list, in square brackets: {sorted(labels, key=repr)!r}."
        )


def refuse_table(value: Any) -> None:
    """Raise if a table stands where its variable's name belongs: `exam` for `"exam"`."""
    if names := _table_variables(value):
        raise ValueError(
            "A table was given in place of a variable's name. "
            f"Write the name in quotes: {listing(names)}."
        )


def require_name(variable: object) -> None:
    """Raise unless this can be a variable's name."""
    if not isinstance(variable, str):
        refuse_table(variable)
        raise ValueError(f"A variable's name must be text in quotes, not {variable!r}.")


def require_variable(variable: object, known: Collection[Any]) -> None:
    """Raise unless the variable is one of those known."""
    if not isinstance(variable, (str, Hashable)) or variable not in known:
        refuse_table(variable)
        raise ValueError(f"There is no variable {variable!r}. The variables are {listing(known)}.")


def name_list(variables: str | Iterable[str]) -> tuple[str, ...]:
    """One name or several, as a tuple."""
    refuse_table(variables)
    is_one = isinstance(variables, str) or not isinstance(variables, Iterable)
    names: tuple[Any, ...] = (variables,) if is_one else tuple(variables)
    for name in names:
        require_name(name)
    return names


def variable_list(variables: str | Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    """One name or several, each of which is among those known."""
    if isinstance(variables, str):
        require_variable(variables, known)
        return (variables,)
    if isinstance(variables, Mapping):
        raise ValueError(
            f"Give names alone here, such as {list(name_list(variables))!r}, not {dict(variables)!r}."
        )
    names: tuple[Any, ...] = tuple(variables) if isinstance(variables, Iterable) else (variables,)
    for name in names:
        require_variable(name, known)
    require_distinct(names, "the variables named")
    return names


def label_key(state: State) -> tuple[State, bool]:
    """Python holds that True == 1, but as labels they are different."""
    return state, isinstance(state, bool | np.bool_)


def position(variable: str, state: object, states: Sequence[State]) -> int:
    """Where a state stands among its variable's states."""
    if type(state) is str and state in states:
        return states.index(state)
    state = plain(state)
    if isinstance(state, Hashable) and state is not pd.NA and state in states:
        index = states.index(state)
        if label_key(states[index]) == label_key(state):
            return index
    raise ValueError(f"{variable!r} has no state {state!r}. Its states are {listing(states)}.")


def as_event(event: Event | None) -> dict[str, State]:
    """An event, a row of a DataFrame or nothing at all, as a dictionary."""
    if event is None:
        return {}
    if type(event) is dict:
        return event.copy()
    if names := _table_variables(event):
        raise ValueError(
            "A table was given in place of an event. "
            f"Write the name in quotes, with a state: {{{names[0]!r}: state}}."
        )
    if isinstance(event, pd.DataFrame):
        raise ValueError("An event is one row, not a whole DataFrame. Take a row with .iloc[0].")
    if not hasattr(event, "items"):
        for part in event if isinstance(event, list | tuple | set) else ():
            refuse_table(part)
        raise ValueError(
            f"{event!r} does not say which state each variable is in. "
            "Write a dictionary, {variable: state}."
        )
    require_distinct(event.keys(), "the event's variables")
    return dict(event.items())


def positions(event: Event | None, states: States) -> dict[str, int]:
    """Check an event, and give the position of each of its states."""
    found = {}
    for variable, state in as_event(event).items():
        require_variable(variable, states)
        found[variable] = position(variable, state, states[variable])
    return found


def _table_variables(value: Any) -> list[str]:
    """The variables to the left of the bar, if this is a Table. Tables build on this module."""
    table: Any = value
    if not (isinstance(value, Mapping) and hasattr(value, "parents") and hasattr(value, "axes")):
        return []
    return [name for name in table.variables if name not in table.parents]
