"""Expectation-maximisation (EM), for data with missing cells or hidden variables."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from course_utils.networks.factors import Factor, as_logarithms
from course_utils.networks.learning.counting import Cases, rounds
from course_utils.networks.rows import Rows
from course_utils.quantities import Array

MOST_ROUNDS = 1000
SETTLED = 1e-5
RANDOM_STARTS, ROUNDS_PER_HEAT = 32, 8
# A random start must win by this much, so that the seed does not choose between equal answers.
MARGIN = 0.01


class Fit(NamedTuple):
    """Where EM has got to."""

    tables: list[Array]
    counts: Sequence[Array] = ()
    score: float = -math.inf
    """What each round raises: the log likelihood of the cases, the imagined ones included."""
    settled: bool = False


class EM:
    """The rounds of EM for these cases. A family is a variable's parents and then the variable."""

    def __init__(self, cases: Cases, families: Sequence[tuple[str, ...]], smoothing: float) -> None:
        self.families, self.smoothing = families, smoothing
        numbers, self.weights = cases.distinct()
        shapes = [[len(cases.states[name]) for name in family] for family in families]
        self.rows = Rows(list(map(Factor, families, map(np.zeros, shapes))), numbers)

    def run(self, fit: Fit, most: int, progress: bool = False) -> Fit:
        """Share each case out by the present tables, recount, and repeat until nothing moves."""
        for _ in rounds(most, "EM", progress):
            if fit.settled:
                break
            self.rows.tables = as_logarithms(list(map(Factor, self.families, fit.tables)))
            counts, score = self.rows.expected_counts(self.weights)
            score += sum(xlogy(self.smoothing, table).sum() for table in fit.tables)
            tables = [shares(own + max(self.smoothing, 1e-300)) for own in counts]
            moved = max(abs(new - old).max() for new, old in zip(tables, fit.tables, strict=True))
            fit = Fit(tables, counts, score, moved < SETTLED)
        return fit

    def best_of(self, starts: list[Fit], progress: bool) -> Fit:
        """Run every start a little and drop the worse half, until one is left to finish."""
        for _ in rounds(math.ceil(math.log2(len(starts))), "Comparing starts", progress):
            starts = [self.run(fit, ROUNDS_PER_HEAT) for fit in starts]
            starts = sorted(starts, key=lambda fit: -fit.score)[: math.ceil(len(starts) / 2)]
        return self.run(starts[0], MOST_ROUNDS, progress)


def expected_counts(
    cases: Cases,
    families: Sequence[tuple[str, ...]],
    smoothing: float,
    seed: int | None,
    progress: bool,
) -> Sequence[Array]:
    """Each family's counts, with every incomplete case shared out by the best tables found."""
    em, counts = EM(cases, families, smoothing), [cases.counts(family) for family in families]
    tables = [shares(own + 1) for own in counts]
    best = em.run(Fit(tables), MOST_ROUNDS, progress)
    # States that start alike stay alike in every round. That is a saddle, and not a maximum.
    if hidden := _poorly_observed(cases, families, counts):
        generator = np.random.default_rng(seed)

        def shaken(family: tuple[str, ...], table: Array) -> Array:
            if hidden.isdisjoint(family):
                return table
            return shares(table * generator.exponential(size=table.shape))

        starts = [Fit(list(map(shaken, families, tables))) for _ in range(RANDOM_STARTS)]
        if (rival := em.best_of(starts, progress)).score > best.score + MARGIN:
            best = rival
    if not best.settled:
        warnings.warn(f"EM's tables were still moving after {MOST_ROUNDS:,} rounds.", stacklevel=3)
    return best.counts


def shares(counts: Array) -> Array:
    """Each row of counts divided by its total."""
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


def _poorly_observed(
    cases: Cases, families: Sequence[tuple[str, ...]], counts: Sequence[Array]
) -> set[str]:
    """The parents whose states the complete rows may not tell apart.

    Such a parent is missing in most cases, or has a state that some child is never seen with.
    """
    found = set()
    for family, own in zip(families, counts, strict=True):
        for axis, parent in enumerate(family[:-1]):
            if parent in cases.gappy:
                seen = np.moveaxis(own, axis, 0).reshape(own.shape[axis], -1).any(axis=1)
                if not seen.all() or cases.counts([parent]).sum() < cases.size / 2:
                    found.add(parent)
    return found
