"""A table of numbers with one axis for each variable."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from course_utils import labels
from course_utils.columns import encode
from course_utils.formatting import decimal, event_text, listing, probability_text
from course_utils.labels import Event, Places, State, States, places, plain, positions, settled
from course_utils.language import _, pgettext
from course_utils.names import require_distinct, require_variable, variable_list
from course_utils.quantities import Array, Number, divide, is_exact, to_array
from course_utils.showing import Shown
from course_utils.tables.axes import align, line_up, select
from course_utils.tables.counts import Count, split_counts

MOST_CELLS = 5_000_000


class Table(Shown, Mapping[Any, Number]):
    """Counts, probabilities or other numbers, one for each combination of states.

    `values` is nested in the order of `states`. A Series, a DataFrame or a dictionary is matched to
    the states by its labels. A conditional table names its `parents`: it holds a separate
    distribution for each combination of their states.

    >>> coin = Table({"side": ["heads", "tails"]}, ["3/4", "1/4"])
    >>> coin["heads"]
    Fraction(3, 4)
    """

    def __init__(
        self, states: States, values: object, name: str = "value", parents: Iterable[str] = ()
    ) -> None:
        self._states = {name: labels.read_states(name, own) for name, own in states.items()}
        shape = table_shape(self._states)
        self._array = to_array(align(values, self._states), _("Check the table's entries."))
        if self._array.shape != shape:
            raise ValueError(
                _(
                    "The states of {variables} call for values of shape {shape}, but the values have "
                    "shape {found}."
                ).format(variables=listing(states), shape=shape, found=self._array.shape)
            )
        self._array.flags.writeable = False
        self._name = name
        self._parents = variable_list(parents, self._states)

    @classmethod
    def from_data(cls, frame: pd.DataFrame, count: Count = None) -> "Table":
        """Count a DataFrame's rows. A row is one case, or as many as its `count` column says.

        >>> Table.from_data(load_credit_card()[["card"]])["yes"]
        7
        """
        frame, weights = split_counts(frame, count)
        weights = np.ones(len(frame), dtype=int) if weights is None else weights
        require_distinct(map(str, frame.columns), "column text")
        codes, states = {}, {}
        for variable, column in frame.items():
            if column.isna().any():
                raise ValueError(
                    _(
                        "{variable!r} is missing in {count} of the rows. Drop those rows with .dropna(), "
                        "or give the gaps a label with .fillna()."
                    ).format(variable=variable, count=column.isna().sum())
                )
            codes[variable], states[str(variable)] = encode(column)
        counts = np.zeros(table_shape(states), dtype=weights.dtype)
        np.add.at(counts, tuple(codes.values()), weights)
        return cls(states, counts, "count")

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the axes, in order.

        >>> Table.from_data(load_survey(), count="people").variables
        ('gender', 'opinion')
        """
        return tuple(self._states)

    @property
    def parents(self) -> tuple[str, ...]:
        """The variables to the right of the bar, if this is a conditional table.

        >>> load_asia().table("cancer").parents
        ('smoker',)
        """
        return self._parents

    @property
    def array(self) -> Array:
        """The numbers, read-only.

        >>> Table({"side": ["heads", "tails"]}, [0.75, 0.25]).array
        array([0.75, 0.25])
        """
        return self._array

    @property
    def name(self) -> str:
        """What the numbers are, such as 'count' or 'P(wet | rain)'.

        >>> load_asia().table("cancer").name
        'P(cancer | smoker)'
        """
        own = {
            "value": pgettext("result", "value"),
            "count": pgettext("result", "count"),
            "probability": pgettext("result", "probability"),
        }
        return own.get(self._name, self._name)

    @property
    def axes(self) -> States:
        """The states of every variable.

        >>> dict(load_asia().table("cancer").axes)
        {'smoker': ('yes', 'no'), 'cancer': ('yes', 'no')}
        """
        return MappingProxyType(self._states)

    def states(self, variable: str) -> tuple[State, ...]:
        """The states of one variable, in their declared order.

        >>> Table.from_data(load_survey(), count="people").states("gender")
        ('male', 'female')
        """
        require_variable(variable, self._states)
        return self._states[variable]

    def total(self) -> Any:
        """The sum of all the numbers.

        >>> Table.from_data(load_survey(), count="people").total()
        200
        """
        return plain(self._array.sum())

    def __mul__(self, other: "Table") -> "Table":
        """Multiply the entries that agree on every shared variable.

        >>> joint = load_asia().table("smoker") * load_asia().table("cancer")
        >>> joint[{"smoker": "yes", "cancer": "yes"}]
        Fraction(1, 20)
        """
        if not isinstance(other, Table):
            return NotImplemented
        states = self._states | {v: s for v, s in other.axes.items() if v not in self._states}
        table_shape(states)
        other = other.reorder({variable: states[variable] for variable in other.variables})
        left, right = (line_up(t.array, t.variables, list(states)) for t in (self, other))
        explained = {v for t in (self, other) for v in t.variables if v not in t.parents}
        return Table(states, left * right, parents=[v for v in states if v not in explained])

    def sum_out(self, variables: str | Iterable[str]) -> "Table":
        """Add up over the states of these variables, which leaves a table of the others.

        >>> Table.from_data(load_survey(), count="people").sum_out("opinion")["female"]
        40
        """
        names = variable_list(variables, self._states)
        kept = {v: s for v, s in self._states.items() if v not in names}
        summed = self._array.sum(axis=tuple(map(self.variables.index, names)))
        return self._part(kept, summed)

    def restrict(self, event: Event) -> "Table":
        """Keep only the entries that agree with the event.

        A variable with one state is dropped from the table. One with a list keeps those states.

        >>> survey = Table.from_data(load_survey(), count="people")
        >>> dict(survey.restrict({"gender": "male"}))
        {'for': 40, 'against': 120}
        """
        allowed = places(self._states, event)
        kept = {**self._states, **labels.event_at(allowed, self._states)}
        kept = {v: s for v, s in kept.items() if v not in settled(allowed)}
        return self._part(kept, self._entries(allowed))

    def normalise(self) -> "Table":
        """Divide every entry by the total, so that they add up to 1.

        >>> Table({"side": ["heads", "tails"]}, [3, 1]).normalise()["heads"]
        Fraction(3, 4)
        """
        return Table(self._states, divide(self._array, self._all_cases(None)), "probability")

    def reorder(self, states: States) -> "Table":
        """The same table with its variables and their states in the order given.

        >>> coin = Table({"side": ["heads", "tails"]}, [3, 1])
        >>> dict(coin.reorder({"side": ["tails", "heads"]}))
        {'tails': 1, 'heads': 3}
        """
        if len(variable_list(list(states), self._states)) != len(self._states):
            raise ValueError(
                _("Name each of {own}, not {variables}.").format(
                    own=listing(self._states), variables=listing(states)
                )
            )
        array = line_up(self._array, self.variables, list(states))
        for axis, (variable, wanted) in enumerate(states.items()):
            own = self._states[variable]
            if not labels.same_states(wanted, own):
                raise ValueError(
                    _(
                        "{variable!r} has the states {own} in one table and {wanted} in another."
                    ).format(variable=variable, own=listing(own), wanted=listing(wanted))
                )
            place = {state: index for index, state in enumerate(own)}
            array = array.take([place[state] for state in wanted], axis)
        return Table(states, array, self._name, self._parents)

    def prob(self, event: Event, given: Event | None = None) -> Any:
        """P(event | given): the favourable cases, divided by all the cases that fit `given`.

        >>> survey = Table.from_data(load_survey(), count="people")
        >>> survey.prob({"opinion": "for"}, given={"gender": "male"})
        Fraction(1, 4)
        """
        favourable_cases = self._cases(given, event)
        all_cases = self._all_cases(given)
        return divide(favourable_cases, all_cases)

    def query(self, variables: str | Iterable[str], given: Event | None = None) -> "Table":
        """P(variables | given): a probability for every state, or combination of states.

        >>> survey = Table.from_data(load_survey(), count="people")
        >>> dict(survey.query("opinion", given={"gender": "male"}))
        {'for': Fraction(1, 4), 'against': Fraction(3, 4)}
        """
        names = variable_list(variables, self._states)
        all_cases = self._all_cases(given)
        allowed = places(self._states, given)
        known = settled(allowed)
        free = [name for name in self._states if name not in known]
        unknown = [name for name in names if name not in known]
        # A state that a list rules out keeps its place in the answer, with probability 0.
        group = self._entries({name: allowed[name] for name in known})
        for name in allowed.keys() - known:
            fits = np.isin(range(len(self._states[name])), allowed[name])
            group = group * line_up(fits, [name], free)
        cases = group.sum(axis=tuple(at for at, name in enumerate(free) if name not in unknown))
        shares = np.asarray(divide(cases, all_cases), self._array.dtype)
        shares = line_up(shares, [name for name in free if name in unknown], unknown)
        states = {name: self._states[name] for name in names}
        condition = event_text(labels.event_at(allowed, self._states))
        return answer_table(states, shares, known, condition)

    def independent(self, first: str, second: str, given: str | Iterable[str] = ()) -> bool:
        """Whether P(first, second | given) = P(first | given) P(second | given) in every cell.

        >>> Table.from_data(load_survey(), count="people").independent("gender", "opinion")
        True
        """
        known = variable_list(given, self._states)
        joint = self.query([first, second, *known]).array
        left = joint * joint.sum(axis=(0, 1), keepdims=True)
        right = joint.sum(axis=1, keepdims=True) * joint.sum(axis=0, keepdims=True)
        if is_exact(joint):
            return bool((left == right).all())
        return bool(np.allclose(left, right, rtol=1e-9, atol=0))

    def to_frame(self) -> pd.DataFrame:
        """A DataFrame with the last variable's states across and the others' down the side.

        >>> Table.from_data(load_survey(), count="people").to_frame()
        opinion for against
        gender
        male     40     120
        female   10      30
        """
        indexes = [
            pd.Index(states, name=variable, dtype=object, tupleize_cols=False)
            for variable, states in self._states.items()
        ]
        if len(indexes) < 2:
            side = indexes[0] if indexes else pd.Index([""])
            return pd.DataFrame({self.name: self._array.ravel()}, index=side)
        side = indexes[0] if len(indexes) == 2 else pd.MultiIndex.from_product(indexes[:-1])
        return pd.DataFrame(self._array.reshape(len(side), -1), side, indexes[-1], copy=True)

    def __getitem__(self, key: Any) -> Any:
        """The entry for a state, a tuple of states in the variables' order, or a whole event."""
        if not isinstance(key, Mapping | pd.Series):
            is_one_state = not isinstance(key, tuple) or (self._array.ndim == 1 and key in self)
            own = (key,) if is_one_state else key
            complete = len(own) == len(self._states)
            key = dict(zip(self._states, own, strict=True)) if complete else {}
        chosen = positions(key, self._states)
        if len(chosen) != len(self._states):
            raise ValueError(
                _("An entry needs one state for each of {own}.").format(own=listing(self._states))
            )
        return select(self._array, self.variables, chosen).item()

    def __iter__(self) -> Iterator[Any]:
        states = list(self._states.values())
        return iter(states[0]) if len(states) == 1 else product(*states)

    def __len__(self) -> int:
        return self._array.size

    def __contains__(self, key: object) -> bool:
        return any(key == own for own in self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Table) and self.variables != other.variables:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        # Without a hash, Python would stop at `{exam: "pass"}` before we could explain the slip.
        return hash(self.variables)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._states, self._array, self._name, self._parents)

    def _part(self, kept: States, values: object) -> "Table":
        """A table over some of the variables. Counts stay counts; anything else loses its name."""
        name = "count" if self._name == "count" else "value"
        return Table(kept, values, name, [parent for parent in self._parents if parent in kept])

    def _entries(self, allowed: Places) -> Array:
        """The entries for the allowed states, with no axis for a variable that has just one."""
        entries = self._array
        for axis, variable in enumerate(self._states):
            if variable in allowed and len(allowed[variable]) != 1:
                entries = entries.take(allowed[variable], axis)
        return select(entries, self.variables, settled(allowed))

    def _cases(self, *events: Event | None) -> Any:
        """The total of the entries that agree with all these events."""
        return plain(self._entries(places(self._states, *events)).sum())

    def _all_cases(self, given: Event | None) -> Any:
        """The denominator of a probability, checked to be a number that we can divide by."""
        if np.any(self._array < 0):
            raise ValueError(_("The table has a negative entry, so it gives no probabilities."))
        allowed = places(self._states, given)
        if absent := [parent for parent in self._parents if parent not in settled(allowed)]:
            raise ValueError(
                _(
                    "This table is conditional on {absent}, and does not say how likely their states "
                    "are. Give their states, one for each, or multiply by their own tables."
                ).format(absent=listing(absent))
            )
        if (cases := self._cases(given)) == 0:
            if allowed and given is not None:
                raise labels.ImpossibleEvidenceError.about(given)
            raise ValueError(_("Every entry is 0, so the table gives no probabilities."))
        return cases


def answer_table(states: States, shares: Array, known: Mapping[str, int], condition: str) -> Table:
    """Label a query's answer. `shares` has no axis for a variable whose position is known."""
    if shares.shape != (shape := table_shape(states)):
        values = np.zeros(shape, dtype=shares.dtype)
        select(values, list(states), known)[...] = shares
        shares = values
    # Checking the states and the numbers again would take longer than a small query does.
    table = Table.__new__(Table)
    table._states = {variable: tuple(own) for variable, own in states.items()}
    table._name, table._parents = probability_text(", ".join(states), condition), ()
    table._array = shares
    shares.flags.writeable = False
    return table


def table_shape(states: States) -> tuple[int, ...]:
    """The shape of a table over these states, checked before any memory is taken."""
    shape = tuple(len(own) for own in states.values())
    if math.prod(shape) > MOST_CELLS:
        raise ValueError(
            _(
                "A table of {variables} would have {entries} entries, and the limit is {most:,}. "
                "Use fewer variables, or variables with fewer states."
            ).format(variables=listing(states), entries=decimal(math.prod(shape)), most=MOST_CELLS)
        )
    return shape
