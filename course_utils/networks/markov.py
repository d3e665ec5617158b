"""Markov chains and hidden Markov models, unrolled into ordinary networks."""

import numbers
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_utils.formatting import listing
from course_utils.labels import State, read_states
from course_utils.language import _, pgettext
from course_utils.names import require_name
from course_utils.networks.bayes_net import BayesNet
from course_utils.quantities import Array, Number, divide, to_array
from course_utils.tables.conditional import cpt, is_not_one, read_probabilities, require_rows
from course_utils.tables.table import Table

RowsByState: TypeAlias = Mapping[Any, Mapping[Any, Any]]
Labels: TypeAlias = Sequence[State] | None

MOST_STEPS = 100_000


def markov_chain(
    start: Any, transition: Any, steps: int, name: str = "state", states: Labels = None
) -> BayesNet:
    """The variables 'name 1' to 'name steps', each with the one before as its parent.

    `transition` may be a matrix with a row for each old state. `states` then names the states.

    >>> weather = {"sun": {"sun": "0.9", "rain": "0.1"}, "rain": {"sun": "0.5", "rain": "0.5"}}
    >>> markov_chain({"sun": 1}, weather, steps=3).prob({"state 3": "rain"})
    Fraction(7, 50)
    """
    return BayesNet(_chain(start, _transition(transition, states), steps, name))


def hidden_markov(
    start: Any,
    transition: Any,
    emission: Any,
    steps: int,
    name: str = "state",
    seen: str = "seen",
    states: Labels = None,
    observations: Labels = None,
) -> BayesNet:
    """A Markov chain in which each 'name t' also has a child, 'seen t'.

    `emission` may be a matrix with a row for each state. `observations` then names its columns.

    >>> weather = {"sun": {"sun": "0.9", "rain": "0.1"}, "rain": {"sun": "0.5", "rain": "0.5"}}
    >>> coat = {"sun": {"yes": "0.2", "no": "0.8"}, "rain": {"yes": "0.9", "no": "0.1"}}
    >>> hidden_markov({"sun": 1}, weather, coat, 2).prob({"state 2": "rain"}, {"seen 2": "yes"})
    Fraction(1, 3)
    """
    require_name(seen)
    transition = _transition(transition, states)
    chain = _chain(start, transition, steps, name)
    emission = _labelled(emission, "emission=", list(transition), observations)
    shown = cpt(f"{seen} t", {(state,): row for state, row in emission.items()}, f"{name} t")
    children = [_renamed(shown, f"{name} {t}", f"{seen} {t}") for t in range(1, steps + 1)]
    return BayesNet(chain + children)


def stationary(transition: Any, states: Labels = None) -> Table:
    """The one distribution that a step of the chain leaves unchanged.

    >>> weather = {"sun": {"sun": "0.9", "rain": "0.1"}, "rain": {"sun": "0.5", "rain": "0.5"}}
    >>> stationary(weather)["sun"]
    Fraction(5, 6)
    """
    from scipy.sparse.csgraph import connected_components

    table = _square(_transition(transition, states), name := pgettext("result", "state"))
    states, moves = table.axes[table.variables[0]], table.array > 0
    groups = connected_components(moves, connection="strong")[1]
    # In the long run, only a group of states that the chain cannot leave has any probability.
    closed = [g for g in np.unique(groups) if not moves[groups == g][:, groups != g].any()]
    if len(closed) > 1:
        traps = [[s for s, own in zip(states, groups, strict=True) if own == g] for g in closed]
        one, another = sorted(traps, key=lambda trap: states.index(trap[0]))[:2]
        raise ValueError(
            _(
                "The stationary distribution is not unique: the chain can never leave {one}, nor "
                "{another}, so the long run depends on where it starts."
            ).format(one=listing(one), another=listing(another))
        )
    inside = groups == closed[0]
    weights = np.zeros(len(states), table.array.dtype)
    weights[inside] = _stationary_weights(table.array[inside][:, inside])
    return Table({name: states}, weights).normalise()


def _stationary_weights(moves: Array) -> Array:
    """State reduction (the GTH algorithm): remove the states one by one, then put them back.

    Nothing is subtracted, so floats stay accurate even when a move is very unlikely.
    """
    for last in range(len(moves) - 1, 0, -1):
        moves[:last, last] = divide(moves[:last, last], moves[last, :last].sum())
        moves[:last, :last] += np.outer(moves[:last, last], moves[last, :last])
    weights = np.ones(len(moves), moves.dtype)
    for state in range(1, len(moves)):
        weights[state] = weights[:state] @ moves[:state, state]
    return weights


def _chain(start: Any, transition: RowsByState, steps: int, name: str) -> list[Table]:
    if not isinstance(steps, numbers.Integral) or not 1 <= steps <= MOST_STEPS:
        raise ValueError(
            _("steps must be a whole number from 1 to {most:,}, not {steps!r}.").format(
                most=MOST_STEPS, steps=steps
            )
        )
    require_name(name)
    table = _square(transition, name)
    if isinstance(start, list | tuple | np.ndarray):
        numbers_given = to_array(
            start, _("Check the entries of {what}.").format(what="start=")
        ).ravel()
        if len(numbers_given) != len(transition):
            raise ValueError(
                _("The start needs one probability for each of {transition}.").format(
                    transition=listing(transition)
                )
            )
        start = dict(zip(transition, numbers_given, strict=True))
    first = cpt(f"{name} 1", _with_zeros(start, "start=", transition))
    return [first, *(_renamed(table, f"{name} {t}", f"{name} {t + 1}") for t in range(1, steps))]


def _transition(transition: Any, states: Labels) -> RowsByState:
    return _labelled(transition, "transition=", states, states)


def _labelled(matrix: Any, what: str, rows: Labels, columns: Labels) -> RowsByState:
    """A matrix as a dictionary of rows. Rows and columns without names are numbered from 1."""
    if not isinstance(matrix, list | tuple | np.ndarray):
        labelled = matrix.to_dict("index") if isinstance(matrix, pd.DataFrame) else matrix
        require_rows(labelled, what)
        if columns is not None:
            raise ValueError(
                _("{what} has its own labels. Give names only for a plain matrix.").format(
                    what=what
                )
            )
        return dict(labelled)
    if (cells := np.array(matrix, dtype=object)).ndim != 2 or not cells.size:
        raise ValueError(
            _("{what} must be a list of rows that have the same length.").format(what=what)
        )
    cells = to_array(cells, _("Check the entries of {what}.").format(what=what))
    down, across = (
        read_states(what.rstrip("="), range(1, size + 1) if names is None else names)
        for names, size in zip((rows, columns), cells.shape, strict=True)
    )
    wrong_rows, wrong_columns = (is_not_one(cells.sum(a), cells.shape[a]).any() for a in (1, 0))
    if wrong_rows and not wrong_columns:
        raise ValueError(
            _(
                "{what} has columns that add up to 1, but its rows must. Give np.transpose(matrix)."
            ).format(what=what)
        )
    if cells.shape != (len(down), len(across)):
        raise ValueError(
            _(
                "{what} needs a row for each of {down}, and a column for each of {across}, but "
                "its shape is {shape}."
            ).format(what=what, down=listing(down), across=listing(across), shape=cells.shape)
        )
    return {a: dict(zip(across, row, strict=True)) for a, row in zip(down, cells, strict=True)}


def _square(transition: RowsByState, name: str) -> Table:
    """The transition table, with its columns in the order of its rows."""
    rows = {(s,): _with_zeros(transition[s], f"transition[{s!r}]", transition) for s in transition}
    return cpt(_("next {name}").format(name=name), rows, _("this {name}").format(name=name))


def _with_zeros(row: Any, what: str, states: Collection[State]) -> dict[State, Number]:
    """A probability for every state. A state that the row does not mention has probability 0."""
    read = read_probabilities(row, what)
    if strays := [state for state in read if state not in states]:
        raise ValueError(
            _("In {what}, there is the state {state!r}, which has no row.").format(
                what=what, state=strays[0]
            )
        )
    return dict.fromkeys(states, 0) | read


def _renamed(table: Table, parent: str, child: str) -> Table:
    return Table(dict(zip((parent, child), table.axes.values(), strict=True)), table.array)
