"""Variable elimination for large networks. `textbook.variable_elimination` is the plain form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from course_utils.formatting import event_text
from course_utils.labels import Event, ImpossibleEvidenceError, States, places, settled
from course_utils.language import _
from course_utils.networks.factors import Arithmetic, Factor, Floats, Logarithms, variables_of
from course_utils.networks.ordering import Plan
from course_utils.quantities import Array, from_log
from course_utils.showing import Shown
from course_utils.tables.table import Table, answer_table

# No entry exceeds 1, so all that underflow can lose in a whole elimination is below 1e-300.
# That is too little to change a total of this size.
SMALLEST_SAFE_TOTAL = 1e-150


class Step(NamedTuple):
    """Eliminating one variable: the factors that went in, their product's size, and the result."""

    variable: str
    inputs: list[Factor]
    size: int
    result: Factor


class Run(NamedTuple):
    """The factor that is left after all the steps, and its total, in the arithmetic that was used."""

    result: Factor
    total: Any
    steps: list[Step]
    """Empty unless `keep_steps` was asked for."""
    arithmetic: Arithmetic

    def possible(self, given: Event) -> "Run":
        if self.total == self.arithmetic.zero:
            raise ImpossibleEvidenceError.about(given)
        return self

    def posterior(self, given: Event) -> Array:
        """The result, normalised."""
        shares = self.arithmetic.over(self.result.array, self.possible(given).total)
        return self.arithmetic.probabilities(shares)

    def probability(self) -> Fraction:
        """The probability of the evidence, as a Fraction, which cannot underflow."""
        is_log = isinstance(self.arithmetic, Logarithms)
        return Fraction(from_log(self.total) if is_log else self.total)


def eliminate(
    factors: Sequence[Factor], plan: Plan, arithmetic: Arithmetic, keep_steps: bool = False
) -> Run:
    """Bucket elimination: the product of the factors, with the plan's variables summed out in turn."""
    last = len(plan.steps)
    turn = dict(zip(plan.steps, range(last), strict=True))
    # A factor waits in the bucket of the first of its variables to go. The last bucket is the answer.
    buckets: list[list[Factor]] = [[] for _ in range(last + 1)]

    def put_in_bucket(factor: Factor) -> None:
        number = last
        for name in factor.variables:
            if turn.get(name, last) < number:
                number = turn[name]
        buckets[number].append(factor)

    for factor in factors:
        put_in_bucket(factor)
    steps = []
    for (variable, (neighbours, size)), bucket in zip(plan.steps.items(), buckets, strict=False):
        result = arithmetic.combine(bucket, neighbours, size)
        put_in_bucket(result)
        if keep_steps:
            steps.append(Step(variable, bucket, size, result))
        else:
            bucket.clear()  # Frees the factors, which only a pass back through the steps needs.
    result = arithmetic.combine(buckets[last], plan.kept)
    return Run(result, arithmetic.add_up(result.array, None), steps, arithmetic)


def sum_product(
    factors: Sequence[Factor], plan: Plan, exact: bool, keep_steps: bool = False
) -> Run:
    """Eliminate in the quickest arithmetic that gives the right answer."""
    run = eliminate(factors, plan, Arithmetic() if exact else Floats(), keep_steps)
    if exact or run.total >= SMALLEST_SAFE_TOTAL:
        return run
    del run  # Its factors may be large.
    return eliminate(Logarithms.of(factors), plan, Logarithms(), keep_steps)


def max_product(factors: Sequence[Factor], plan: Plan, exact: bool, given: Event) -> dict[str, int]:
    """The states with the largest product: eliminate by maximums, then go back through the steps."""
    arithmetic = Arithmetic() if exact else Logarithms()
    arithmetic.add_up = np.maximum.reduce  # Keeps the largest entry, in place of the sum.
    run = eliminate(factors if exact else Logarithms.of(factors), plan, arithmetic, keep_steps=True)
    best: dict[str, int] = {}
    for step in reversed(run.possible(given).steps):
        options = [factor.restrict(best) for factor in step.inputs]
        best[step.variable] = int(np.argmax(arithmetic.combine(options, (step.variable,)).array))
    return best


def beliefs(run: Run, whole: bool = False) -> Iterator[tuple[Step, Factor]]:
    """The pass back: each step with a belief, which is a joint posterior that is not yet normalised.

    A step has seen only the factors that led up to it. So each step sends a message to every step
    whose result it used: its own belief, divided by that result. A belief is over the step's
    variable and those that its messages need or, with `whole`, over all the step's variables.
    """
    combine, results = run.arithmetic.combine, {step.result for step in run.steps}
    messages: dict[Factor, list[Factor]] = {}
    for step in reversed(run.steps):
        used = [factor for factor in step.inputs if factor in results]
        variables = variables_of(step.inputs if whole else used) or (step.variable,)
        belief = combine(step.inputs + messages.pop(step.result, []), variables, step.size)
        yield step, belief
        for result in used:
            marginal = combine([belief], result.variables)
            messages[result] = [run.arithmetic.quotient(marginal, result)]


class Working(NamedTuple):
    """One step as Tables: those that mention the variable, their product, and its sum."""

    variable: str
    inputs: list[Table]
    product: Table
    result: Table


@dataclass(frozen=True, repr=False)
class Elimination(Shown):
    """A query's steps. Their sizes are known at once. Their tables are built only when asked for."""

    asked: tuple[str, ...]
    given: Event
    states: States
    plan: Plan
    run: Callable[[], Run]

    @property
    def order(self) -> list[str]:
        """The hidden variables, in the order in which they are summed out."""
        return list(self.plan.steps)

    @property
    def sizes(self) -> list[int]:
        """The number of entries in the table that each step builds."""
        return [size for _, size in self.plan.steps.values()]

    @cached_property
    def scopes(self) -> list[list[str]]:
        """The variables of the table that each step builds."""
        scopes = [{variable, *near} for variable, (near, _) in self.plan.steps.items()]
        return [[name for name in self.states if name in scope] for scope in scopes]

    @cached_property
    def answer(self) -> Table:
        """P(asked | given)."""
        states = {name: self.states[name] for name in self.asked}
        known = settled(places(self.states, self.given))
        return answer_table(states, self.run().posterior(self.given), known, event_text(self.given))

    def step(self, number: int) -> Working:
        """The tables of a step, counting from 1."""
        if number not in range(1, len(self.order) + 1):
            raise ValueError(
                _("The steps are 1 to {count}, so there is no {number!r}.").format(
                    count=len(self.order), number=number
                )
            )
        variable, inputs = self.run().steps[number - 1][:2]
        product = self._table(self.run().arithmetic.combine(inputs, variables_of(inputs)))
        return Working(variable, list(map(self._table, inputs)), product, product.sum_out(variable))

    def _table(self, factor: Factor) -> Table:
        arithmetic = self.run().arithmetic
        values = arithmetic.probabilities(factor.array)
        if np.any((values == 0) & (factor.array != arithmetic.zero)):
            raise ValueError(
                _("This step's numbers are too small for floats. Use .answer instead.")
            )
        return Table({name: self.states[name] for name in factor.variables}, values)
