"""Variable elimination: multiply the tables that mention a variable, sum it out, and repeat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from course_utils.networks.factors import Arithmetic, Factor
from course_utils.tables.axes import select


class Step(NamedTuple):
    """Eliminating one variable: the factors that went in, and the one that came out."""

    variable: str
    inputs: list[Factor]
    result: Factor
    used_by: int
    """The number of the step that takes the result, which is past the last if none does."""


def eliminate(
    factors: Sequence[Factor], order: Sequence[str], arithmetic: Arithmetic
) -> tuple[Factor, list[Step]]:
    """The product of the factors with the variables of `order` summed out, and the steps taken."""
    turn = {variable: number for number, variable in enumerate(order)}
    # A factor waits for the first of its variables to be eliminated. The last pile is the answer.
    piles: list[list[Factor]] = [[] for _ in range(len(order) + 1)]

    def put_on_pile(factor: Factor) -> int:
        number = min((turn[name] for name in factor.variables if name in turn), default=len(order))
        piles[number].append(factor)
        return number

    for factor in factors:
        put_on_pile(factor)
    steps = []
    for variable, pile in zip(order, piles, strict=False):
        product = arithmetic.product(pile)
        result = arithmetic.sum_onto(product, set(product.variables) - {variable})
        steps.append(Step(variable, pile, result, put_on_pile(result)))
    return arithmetic.product(piles[-1]), steps


def sweep_back(steps: Sequence[Step], arithmetic: Arithmetic) -> Iterator[tuple[Step, Factor]]:
    """Each step with the joint posterior of its table's variables, not yet normalised.

    A step has seen only the tables that led up to it. Going backwards, each step hands the
    steps that fed it what they missed: its own product, without their contribution.
    """
    feeders: dict[int, list[int]] = {}
    for number, step in enumerate(steps):
        feeders.setdefault(step.used_by, []).append(number)
    missed: dict[int, list[Factor]] = {}
    for number, step in reversed(list(enumerate(steps))):
        product = arithmetic.product(step.inputs + missed.pop(number, []))
        yield step, product
        for feeder in feeders.get(number, []):
            contribution = steps[feeder].result
            shared = arithmetic.sum_onto(product, contribution.variables)
            missed[feeder] = [arithmetic.quotient(shared, contribution)]


def trace_back(steps: Sequence[Step], arithmetic: Arithmetic) -> dict[str, int]:
    """After eliminating by largest instead of sum: the states that gave that largest product."""
    best: dict[str, int] = {}
    for step in reversed(steps):
        options = [
            Factor((step.variable,), select(f.array, f.variables, best)) for f in step.inputs
        ]
        best[step.variable] = int(np.argmax(arithmetic.product(options).array))
    return best
