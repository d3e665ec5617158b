"""The bare arrays that inference works on, and two ways to do arithmetic with them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from course_utils.quantities import Array, divide, log, logs
from course_utils.tables.axes import line_up


class Factor(NamedTuple):
    """A table without its labels: one axis for each variable."""

    variables: tuple[str, ...]
    array: Array


@dataclass(frozen=True)
class Arithmetic:
    """How probabilities are stored, and how to multiply, add and divide them in that form."""

    zero: Any
    one: Any
    store: Callable[[Array], Array]
    times: Callable[[Any, Any], Any]
    over: Callable[[Any, Any], Any]
    add_up: Callable[[Array, tuple[int, ...]], Any]
    to_probability: Callable[[Any], Any]
    to_log: Callable[[Any], float]
    dtype: type
    most_entries: int

    def product(self, factors: Sequence[Factor]) -> Factor:
        """Multiply the entries that agree on every shared variable."""
        variables = tuple(dict.fromkeys(name for factor in factors for name in factor.variables))
        # Small factors go first, so that the full size is reached as late as possible.
        ordered = sorted(factors, key=lambda factor: factor.array.size)
        arrays = [line_up(factor.array, factor.variables, variables) for factor in ordered]
        return Factor(variables, np.asarray(reduce(self.times, arrays or [self.one]), self.dtype))

    def sum_onto(self, factor: Factor, kept: Collection[str]) -> Factor:
        """Sum out every variable but those kept."""
        axes = tuple(axis for axis, name in enumerate(factor.variables) if name not in kept)
        variables = tuple(name for name in factor.variables if name in kept)
        return Factor(variables, np.asarray(self.add_up(factor.array, axes), self.dtype))

    def maximising(self) -> "Arithmetic":
        """The same, but keeping the largest entry wherever it would add entries up."""
        return replace(self, add_up=lambda array, axes: array.max(axis=axes))

    def quotient(self, top: Factor, bottom: Factor) -> Factor:
        """Take `bottom` back out of a product. Where it is 0, so is the product, and 0 stays."""
        divisor = np.where(bottom.array == self.zero, self.one, bottom.array)
        divisor = line_up(divisor, bottom.variables, top.variables)
        return Factor(top.variables, np.asarray(self.over(top.array, divisor), self.dtype))

    def shares(self, factor: Factor) -> Array:
        """The entries as ordinary probabilities that add up to 1."""
        total = self.sum_onto(factor, ()).array.item()
        return np.asarray(self.to_probability(self.over(factor.array, total)), self.dtype)


def _add_up_logs(terms: Array, axes: tuple[int, ...]) -> Array:
    """log(Σ exp(terms)), with each sum's largest term factored out so that it cannot underflow."""
    largest = terms.max(axis=axes, keepdims=True)
    largest = np.where(largest == -np.inf, 0, largest)
    return np.asarray(logs(np.exp(terms - largest).sum(axis=axes)) + largest.squeeze(axes))


EXACT = Arithmetic(
    zero=0,
    one=1,
    store=lambda array: array,
    times=lambda left, right: left * right,
    over=divide,
    add_up=lambda array, axes: array.sum(axis=axes),
    to_probability=lambda stored: stored,
    to_log=log,
    dtype=object,
    most_entries=2_000_000,
)

# A product of a few hundred probabilities can be too small for a float. Its logarithm never is.
LOGARITHMIC = Arithmetic(
    zero=-np.inf,
    one=0.0,
    store=logs,
    times=np.add,
    over=np.subtract,
    add_up=_add_up_logs,
    to_probability=lambda stored: np.exp(np.minimum(stored, 0)),
    to_log=lambda stored: min(float(stored), 0.0),
    dtype=float,
    most_entries=100_000_000,
)
