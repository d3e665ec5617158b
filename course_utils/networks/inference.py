"""Variable elimination: multiply the tables that mention a variable, sum it out, and repeat."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from course_utils.labels import Event, ImpossibleEvidenceError
from course_utils.networks.factors import (
    Arithmetic,
    Factor,
    Floats,
    Largest,
    LargestLogarithm,
    Logarithms,
    as_logarithms,
)
from course_utils.networks.planning import Plan
from course_utils.quantities import Array, from_log

# No entry exceeds 1, so all that underflow can lose in a whole elimination is below 1e-300.
# Beside a total of this size, that is nothing.
SMALLEST_SAFE_TOTAL = 1e-150


class Step(NamedTuple):
    """Eliminating one variable: the factors that went in, and the one that came out."""

    variable: str
    inputs: list[Factor]
    size: int
    result: Factor
    used_by: int
    """The number of the step that takes the result, which is past the last if none does."""


class Run(NamedTuple):
    """What is left after all the steps, in the arithmetic that was used."""

    result: Factor
    steps: list[Step]
    """Empty unless `keep_steps` was asked for."""
    arithmetic: Arithmetic

    def possible(self, given: Event) -> "Run":
        if self.result.array.max() == self.arithmetic.zero:
            raise ImpossibleEvidenceError.about(given)
        return self

    def posterior(self, given: Event) -> Array:
        """The result, normalised."""
        return self.arithmetic.shares(self.possible(given).result.array)

    def weight(self) -> Fraction:
        """The one number that is left when nothing is kept."""
        number = self.result.array.item()
        return Fraction(from_log(number) if isinstance(self.arithmetic, Logarithms) else number)


def eliminate(
    factors: Sequence[Factor], plan: Plan, arithmetic: Arithmetic, keep_steps: bool = False
) -> Run:
    """The product of the factors, with the plan's variables summed out one at a time."""
    last = len(plan.order)
    turn = {variable: number for number, variable in enumerate(plan.order)}
    # A factor waits for the first of its variables to be eliminated. The last pile is the answer.
    piles: list[list[Factor]] = [[] for _ in range(last + 1)]

    def put_on_pile(factor: Factor) -> int:
        number = last
        for name in factor.variables:
            if turn.get(name, last) < number:
                number = turn[name]
        piles[number].append(factor)
        return number

    for factor in factors:
        put_on_pile(factor)
    steps = []
    for variable, others, size, pile in zip(plan.order, plan.left, plan.sizes, piles, strict=False):
        result = arithmetic.combine(pile, others, size)
        used_by = put_on_pile(result)
        if keep_steps:
            steps.append(Step(variable, pile, size, result, used_by))
        else:
            pile.clear()  # Frees its tables, which only a way back through the steps would need.
    return Run(arithmetic.combine(piles[-1], plan.kept), steps, arithmetic)


def sum_product(
    factors: Sequence[Factor], plan: Plan, exact: bool, keep_steps: bool = False
) -> Run:
    """Eliminate in the quickest arithmetic that gives the right answer."""
    if exact:
        return eliminate(factors, plan, Arithmetic(), keep_steps)
    run = eliminate(factors, plan, Floats(), keep_steps)
    if run.result.array.max() >= SMALLEST_SAFE_TOTAL:
        return run
    del run  # Its tables may be large.
    return eliminate(as_logarithms(factors), plan, Logarithms(), keep_steps)


def max_product(factors: Sequence[Factor], plan: Plan, exact: bool) -> Run:
    """Eliminate by keeping the largest entry instead of the sum."""
    if exact:
        return eliminate(factors, plan, Largest(), keep_steps=True)
    return eliminate(as_logarithms(factors), plan, LargestLogarithm(), keep_steps=True)


def sweep_back(run: Run) -> Iterator[tuple[Step, Factor]]:
    """Each step with the joint posterior of its table's variables, not yet normalised.

    A step has seen only the tables that led up to it. Going backwards, each step hands the
    steps that fed it what they missed: its own product, without their contribution.
    """
    _, steps, arithmetic = run
    feeders: dict[int, list[int]] = {}
    for number, step in enumerate(steps):
        feeders.setdefault(step.used_by, []).append(number)
    missed: dict[int, list[Factor]] = {}
    for number, step in reversed(list(enumerate(steps))):
        factors = step.inputs + missed.pop(number, [])
        product = arithmetic.combine(factors, (step.variable, *step.result.variables), step.size)
        yield step, product
        for feeder in feeders.get(number, []):
            contribution = steps[feeder].result
            shared = arithmetic.combine([product], contribution.variables)
            missed[feeder] = [arithmetic.quotient(shared, contribution)]


def trace_back(run: Run) -> dict[str, int]:
    """After `max_product`: the states that gave that largest product."""
    best: dict[str, int] = {}
    for variable, inputs, *_ in reversed(run.steps):
        options = [factor.restrict(best) for factor in inputs]
        best[variable] = int(np.argmax(run.arithmetic.combine(options, (variable,)).array))
    return best
