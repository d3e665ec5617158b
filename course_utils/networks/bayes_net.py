"""A belief network: one conditional table for each variable."""

import numbers
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import listing
from course_utils.labels import (
    Event,
    ImpossibleEvidenceError,
    State,
    plain,
    position,
    positions,
    require_distinct,
    require_variable,
    variable_list,
)
from course_utils.networks.factors import EXACT, LOGARITHMIC, Factor
from course_utils.networks.graph import parents_first, with_ancestors
from course_utils.networks.inference import Step, eliminate, sweep_back
from course_utils.networks.sampling import forward_sample
from course_utils.quantities import is_exact
from course_utils.showing import Shown
from course_utils.tables import Table
from course_utils.tables.axes import line_up, select
from course_utils.tables.conditional import conditional_table
from course_utils.tables.table import answer_table


class BayesNet(Shown):
    """A joint distribution written as a product of tables, each made by `cpt`.

    Answers are Fractions if every table is exact, and floats otherwise.
    """

    def __init__(self, tables: Iterable[Table]) -> None:
        checked = [conditional_table(table) for table in _table_list(tables)]
        require_distinct((table.variables[-1] for table in checked), "the tables' variables")
        self._graph = {table.variables[-1]: table.parents for table in checked}
        self._order = parents_first(self._graph)
        self._states = {t.variables[-1]: t.states(t.variables[-1]) for t in checked}
        self._tables = {table.variables[-1]: self._match_parents(table) for table in checked}
        self._arithmetic = EXACT if all(is_exact(t.array) for t in checked) else LOGARITHMIC
        self._stored = {v: self._arithmetic.store(t.array) for v, t in self._tables.items()}

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, in the order their tables were given."""
        return tuple(self._tables)

    @property
    def graph(self) -> dict[str, tuple[str, ...]]:
        """The parents of every variable."""
        return dict(self._graph)

    def table(self, variable: str) -> Table:
        """P(variable | its parents)."""
        require_variable(variable, self._tables)
        return self._tables[variable]

    def states(self, variable: str) -> tuple[State, ...]:
        """The states of a variable, in their declared order."""
        return self.table(variable).states(variable)

    def parents(self, variable: str) -> tuple[str, ...]:
        """The variables with an arrow into this one."""
        return self.table(variable).parents

    def prob(self, event: Event, given: Event | None = None) -> Any:
        """P(event | given)."""
        return plain(self._arithmetic.to_probability(self._stored_prob(event, given)))

    def log_prob(self, event: Event, given: Event | None = None) -> float:
        """The natural logarithm of P(event | given), for events too unlikely for a float."""
        return self._arithmetic.to_log(self._stored_prob(event, given))

    def query(self, variables: str | Iterable[str], given: Event | None = None) -> Table:
        """P(variables | given): a probability for every state, or combination of states."""
        names = variable_list(variables, self._states)
        known = positions(given, self._states)
        unknown = [name for name in names if name not in known]
        result, _ = self._eliminate(names, known, kept=unknown)
        self._require_possible(result, given)
        shares = line_up(self._arithmetic.shares(result), result.variables, unknown)
        return answer_table({name: self._states[name] for name in names}, shares, given)

    def marginals(self, given: Event | None = None) -> dict[str, Table]:
        """P(variable | given) for every variable, at little more than the cost of one query."""
        result, steps = self._eliminate(self.variables, positions(given, self._states))
        self._require_possible(result, given)
        found = dict(sweep_back(steps, self._arithmetic))
        # An observed variable was not eliminated. Like `result`, it has one possibility left.
        return {
            name: answer_table({name: own}, self._arithmetic.shares(found.get(name, result)), given)
            for name, own in self._states.items()
        }

    def sample(self, size: int, seed: int | None = None) -> pd.DataFrame:
        """Random cases, one in each row. The same seed gives the same cases."""
        if not isinstance(size, numbers.Integral) or size < 0:
            raise ValueError(f"The number of cases must be a whole number, not {size!r}.")
        drawn = forward_sample(map(self.table, self._order), size, np.random.default_rng(seed))
        return pd.DataFrame(
            {v: pd.Categorical.from_codes(drawn[v], pd.Index(s)) for v, s in self._states.items()}
        )

    def __repr__(self) -> str:
        return "BayesNet: " + " ".join(table.name for table in self._tables.values())

    def _match_parents(self, table: Table) -> Table:
        """The table with a row for each of its parents' states, in the parents' own order."""
        for parent in table.parents:
            for state in table.states(parent):
                try:
                    position(parent, state, self._states[parent])
                except ValueError as error:
                    raise ValueError(f"{table.name} has a row it cannot use. {error}") from None
            if absent := [s for s in self._states[parent] if s not in table.states(parent)]:
                raise ValueError(f"{table.name} is missing the row for {parent} = {absent[0]}.")
        return table.reorder({name: self._states[name] for name in table.variables})

    def _eliminate(
        self, asked: Iterable[str], known: Mapping[str, int], kept: Collection[str] = ()
    ) -> tuple[Factor, list[Step]]:
        """Fix the known states, and sum out all else that bears on the question."""
        # Any other variable's table adds up to 1 when it is summed out, and can be left out.
        needed = with_ancestors(self._graph, [*asked, *known])
        factors = [
            Factor(
                tuple(name for name in table.variables if name not in known),
                select(self._stored[variable], table.variables, known),
            )
            for variable, table in self._tables.items()
            if variable in needed
        ]
        return eliminate(factors, kept, self._arithmetic)

    def _require_possible(self, result: Factor, given: Event | None) -> None:
        if np.all(result.array == self._arithmetic.zero):
            raise ImpossibleEvidenceError.about({} if given is None else given)

    def _stored_prob(self, event: Event, given: Event | None) -> Any:
        asked, known = positions(event, self._states), positions(given, self._states)
        whole, _ = self._eliminate((), known)
        self._require_possible(whole, given)
        part = self._arithmetic.zero
        if all(known.get(variable, index) == index for variable, index in asked.items()):
            part = self._eliminate((), known | asked)[0].array.item()
        return self._arithmetic.over(part, whole.array.item())


def _table_list(tables: Iterable[Table]) -> list[Table]:
    listed = [] if isinstance(tables, Mapping) else list(tables)
    strays = [item for item in listed if not isinstance(item, Table) or not item.variables]
    if strays or not listed:
        instead = f", not {listing(strays, 3)}" if strays else ""
        raise ValueError(f"A BayesNet needs a list of tables made by cpt(){instead}.")
    return listed
