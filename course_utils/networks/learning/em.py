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
    best = em.run(Fit([shares(own + 1) for own in counts]), MOST_ROUNDS, progress)
    # States that start alike stay alike in every round. That is a saddle, and not a maximum.
    if hidden := _unsure_states(cases, families, counts):
        generator = np.random.default_rng(seed)

        def random_table(family: tuple[str, ...], own: Array, settled: Array) -> Array:
            if hidden.keys().isdisjoint(family):
                return settled
            # A row without cases starts near the overall shares, so that it can attract some.
            overall = shares(cases.counts(family[-1:]) + 1)
            return shares((own + overall) * generator.exponential(size=own.shape))

        # A single unsure state has no other state to be confused with.
        tries = RANDOM_STARTS if max(hidden.values()) > 1 else 1
        starts = [Fit(list(map(random_table, families, counts, best.tables))) for _ in range(tries)]
        if (rival := em.best_of(starts, progress)).score > best.score + MARGIN:
            best = rival
    if not best.settled:
        warnings.warn(f"EM's tables were still moving after {MOST_ROUNDS:,} rounds.", stacklevel=3)
    return best.counts


def shares(counts: Array) -> Array:
    """Each row of counts divided by its total."""
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


def _unsure_states(
    cases: Cases, families: Sequence[tuple[str, ...]], counts: Sequence[Array]
) -> dict[str, int]:
    """For each parent that has any, how many states the complete rows may not tell apart.

    They are the states that are never seen with a child, or all states if most cases lack the parent.
    """
    seen: dict[str, Array] = {}
    for family, own in zip(families, counts, strict=True):
        for axis, parent in enumerate(family[:-1]):
            if parent in cases.gappy:
                here = np.moveaxis(own, axis, 0).reshape(own.shape[axis], -1).any(axis=1)
                seen[parent] = np.logical_or(seen.get(parent, False), here)
    unsure = {
        parent: len(own) if cases.counts([parent]).sum() < cases.size / 2 else int((~own).sum())
        for parent, own in seen.items()
    }
    return {parent: number for parent, number in unsure.items() if number}
