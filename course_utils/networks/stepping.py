"""Variable elimination with its working shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from course_utils.formatting import event_text
from course_utils.labels import Event, States, positions
from course_utils.networks.factors import Factor, variables_of
from course_utils.networks.inference import Run
from course_utils.networks.planning import Plan
from course_utils.showing import Shown
from course_utils.tables import Table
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
    plan: Plan
    run: Callable[[], Run]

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
        near = [
            {variable, *left}
            for variable, left in zip(self.plan.order, self.plan.left, strict=True)
        ]
        return [[name for name in self.states if name in each] for each in near]

    @cached_property
    def answer(self) -> Table:
        """P(asked | given)."""
        states = {name: self.states[name] for name in self.asked}
        known = positions(self.given, self.states)
        return answer_table(states, self.run().posterior(self.given), known, event_text(self.given))

    def step(self, number: int) -> Working:
        """The tables of a step, counting from 1."""
        if number not in range(1, len(self.plan.order) + 1):
            raise ValueError(
                f"The steps are 1 to {len(self.plan.order)}, so there is no {number!r}."
            )
        variable, inputs, *_ = self.run().steps[number - 1]
        product = self._table(self.run().arithmetic.combine(inputs, variables_of(inputs)))
        return Working(variable, list(map(self._table, inputs)), product, product.sum_out(variable))

    def _table(self, factor: Factor) -> Table:
        arithmetic = self.run().arithmetic
        values = arithmetic.probabilities(np.asarray(factor.array))
        if np.any((values == 0) & (factor.array != arithmetic.zero)):
            raise ValueError(
                "This step's numbers are too small for floats. The answer is not affected."
            )
        return Table({name: self.states[name] for name in factor.variables}, values)
