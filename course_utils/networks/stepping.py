"""Variable elimination with its working shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_utils.formatting import decimal
from course_utils.labels import Event, ImpossibleEvidenceError, States
from course_utils.networks.factors import Arithmetic, Factor
from course_utils.networks.inference import Step, eliminate
from course_utils.networks.planning import Links, Plan
from course_utils.showing import Shown
from course_utils.tables import Table
from course_utils.tables.axes import line_up
from course_utils.tables.table import answer_table


class Working(NamedTuple):
    """One step: the tables that mention the variable, their product, and that summed over it."""

    variable: str
    inputs: list[Table]
    product: Table
    result: Table


@dataclass(frozen=True, repr=False)
class Elimination(Shown):
    """A query's steps. Their sizes are known at once; their tables are built only when asked for."""

    asked: tuple[str, ...]
    given: Event
    states: States
    factors: Sequence[Factor]
    plan: Plan
    arithmetic: Arithmetic

    @property
    def order(self) -> list[str]:
        return list(self.plan.order)

    @property
    def sizes(self) -> list[int]:
        """The number of entries in the table that each step builds."""
        return list(self.plan.sizes)

    @cached_property
    def scopes(self) -> list[list[str]]:
        """The variables of the table that each step builds."""
        links = Links(self.factors)
        near = [{variable} | links.eliminate(variable) for variable in self.plan.order]
        return [[name for name in self.states if name in each] for each in near]

    @cached_property
    def answer(self) -> Table:
        """P(asked | given)."""
        result, _ = self._run
        if np.all(result.array == self.arithmetic.zero):
            raise ImpossibleEvidenceError.about(self.given)
        unknown = [name for name in self.asked if name not in self.given]
        shares = line_up(self.arithmetic.shares(result), result.variables, unknown)
        return answer_table({name: self.states[name] for name in self.asked}, shares, self.given)

    def step(self, number: int) -> Working:
        """The tables of a step, counting from 1."""
        if number not in range(1, len(self.plan.order) + 1):
            raise ValueError(
                f"The steps are 1 to {len(self.plan.order)}, so there is no {number!r}."
            )
        variable, inputs, result, _ = self._run[1][number - 1]
        product = self._table(self.arithmetic.product(inputs))
        return Working(variable, list(map(self._table, inputs)), product, self._table(result))

    def to_text(self) -> pd.DataFrame:
        columns = {
            "sum out": self.order,
            "from a table of": [", ".join(scope) for scope in self.scopes],
            "entries": list(map(decimal, self.sizes)),
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self.order) + 1, name="step"))

    def __repr__(self) -> str:
        return self.to_text().to_string()

    @cached_property
    def _run(self) -> tuple[Factor, list[Step]]:
        order = self.plan.within(self.arithmetic.most_entries).order
        return eliminate(self.factors, order, self.arithmetic)

    def _table(self, factor: Factor) -> Table:
        values = np.asarray(self.arithmetic.to_probability(factor.array))
        if np.any((values == 0) & (factor.array != self.arithmetic.zero)):
            raise ValueError(
                "This step's numbers are too small for floats. The answer is not affected."
            )
        return Table({name: self.states[name] for name in factor.variables}, values)
