"""States and events: finding a state by its label, with an error that lists the valid ones."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_utils import names
from course_utils.bins import bins_holding
from course_utils.formatting import event_text, listing, sentences
from course_utils.language import _

State: TypeAlias = Hashable
Event: TypeAlias = Mapping[str, Any]
"""Each variable's state, or a list that means "any of these states"."""
Places: TypeAlias = Mapping[str, list[int]]
"""An event, as the positions of the states that it allows."""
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
            _(
                "What is given ({given}) is impossible: it has probability 0, so it cannot be "
                "used as a condition."
            ).format(given=event_text(given))
        )


def plain(label: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for."""
    return label.item() if isinstance(label, np.generic) else label


def label_key(state: State) -> tuple[State, bool]:
    """Python holds that True == 1, but as labels they are different."""
    return state, isinstance(state, bool | np.bool_)


def position(variable: str, state: object, states: Sequence[State]) -> int:
    """Where a state stands among its variable's states. A number may stand for its bin."""
    if type(state) is str and state in states:
        return states.index(state)
    state = plain(state)
    if isinstance(state, Hashable) and state is not pd.NA and state in states:
        index = states.index(state)
        if label_key(states[index]) == label_key(state):
            return index
    if len(holding := bins_holding(state, states)) == 1:
        return holding[0]
    if isinstance(state, list):
        raise ValueError(
            _("{variable!r} needs one state here, and not a list of states.").format(
                variable=variable
            )
        )
    unknown = _("{variable!r} has no state {state!r}. Its states are {states}.").format(
        variable=variable, state=state, states=listing(states)
    )
    if pd.api.types.is_list_like(state) and not any(isinstance(own, tuple) for own in states):
        advice = _("To ask about any of several states, write them as a list, in square brackets.")
        raise ValueError(sentences(unknown, advice))
    raise ValueError(unknown)


def as_event(event: Event | None) -> dict[str, Any]:
    """An event, a row of a DataFrame or nothing at all, as a dictionary."""
    if event is None:
        return {}
    if type(event) is dict:
        return event.copy()
    names.refuse_table(event)
    if not isinstance(event, Mapping | pd.Series):
        raise ValueError(
            _(
                "This {kind} does not say which state each variable is in. Write a dictionary, "
                "{{variable: state}}, or give one row of a DataFrame."
            ).format(kind=type(event).__name__)
        )
    names.require_distinct(event.keys())
    return dict(event.items())


def positions(event: Event | None, states: States) -> dict[str, int]:
    """Check an event that has one state for each of its variables, and give their positions."""
    found = {}
    for variable, state in as_event(event).items():
        names.require_variable(variable, states)
        found[variable] = position(variable, state, states[variable])
    return found


def places(states: States, *events: Event | None) -> Places:
    """Check some events, and give the positions of the states that all of them allow."""
    found: dict[str, list[int]] = {}
    for event in events:
        for variable, named in as_event(event).items():
            names.require_variable(variable, states)
            if not (listed := named if isinstance(named, list) else [named]):
                raise ValueError(
                    _("The list for {variable!r} is empty. Name at least one state.").format(
                        variable=variable
                    )
                )
            allowed = {position(variable, state, states[variable]) for state in listed}
            found[variable] = sorted(allowed.intersection(found.get(variable, allowed)))
    return found


def settled(allowed: Places) -> dict[str, int]:
    """The variables for which just one state is allowed, each with that state's position."""
    return {variable: own[0] for variable, own in allowed.items() if len(own) == 1}


def event_at(allowed: Places, states: States) -> Event:
    """The event in the variables' own labels, so that a caption shows a bin and not a number."""
    listed = {name: [states[name][at] for at in own] for name, own in allowed.items()}
    return {name: own[0] if len(own) == 1 else own for name, own in listed.items()}


def agrees(case: Event, event: Event, states: States) -> bool:
    """Whether the event happens in this case, which gives a state to each of its variables."""
    return all(places(states, case, event).values())


def read_states(variable: str, states: Iterable[State]) -> tuple[State, ...]:
    """A variable's states as the caller listed them, checked."""
    names.require_name(variable)
    names.require_ordered(states)
    read = tuple(map(plain, states))
    if not read or isinstance(states, str):
        raise ValueError(
            _("{variable!r} needs a list of states, such as ['yes', 'no'].").format(
                variable=variable
            )
        )
    if any(pd.isna(state) is True for state in read):
        raise ValueError(
            _("{variable!r} has a missing value as a state. Write it as text: 'None'.").format(
                variable=variable
            )
        )
    names.require_distinct(read, "state", variable)
    return read


def same_states(first: Iterable[State], second: Iterable[State]) -> bool:
    """Whether the two have the same states, in any order."""
    return set(map(label_key, first)) == set(map(label_key, second))
