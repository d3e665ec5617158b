"""Posteriors estimated from random draws, each with its uncertainty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.formatting import listing
from course_utils.networks.gibbs import gibbs
from course_utils.networks.sampling import forward_sample, nothing_fits, scattered_sample
from course_utils.quantities import Array
from course_utils.showing import Shown
from course_utils.tables import Table

METHODS = ("forward", "rejection", "weighting", "gibbs")
PROBES = 1000


@dataclass(frozen=True, repr=False)
class Estimate(Shown):
    """Estimated probabilities. About 95 times in 100, the truth is within two standard errors."""

    table: Table
    errors: Table
    """The standard error of each probability."""
    method: str
    draws: int
    effective: float
    """The number of independent draws from the posterior that these are worth."""

    def __getitem__(self, state: Any) -> Any:
        return self.table[state]

    def interval(self, state: Any) -> tuple[float, float]:
        """Two standard errors either side of the estimate."""
        margin = 2 * self.errors[state]
        return max(self[state] - margin, 0.0), min(self[state] + margin, 1.0)


def estimate(
    tables: Sequence[Table],
    variable: str,
    known: Mapping[str, int],
    method: str,
    draws: int,
    generator: np.random.Generator,
) -> tuple[Array, Array, int, float]:
    """The shares of the variable's states, their standard errors, the draws, and their worth."""
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. Choose from {listing(METHODS)}.")
    if method == "forward" and known:
        raise ValueError("Forward sampling cannot use evidence. Choose another method.")
    if method == "gibbs" and variable not in known:
        by_chain, draws = gibbs(tables, variable, known, draws, generator)
        shares, variances = by_chain.mean(axis=0), by_chain.var(axis=0, ddof=1) / len(by_chain)
        effective = (
            min((shares * (1 - shares)).sum() / variances.sum(), draws)
            if variances.any()
            else draws
        )
    else:
        states, weights, worth = _weighted_draws(tables, variable, known, method, draws, generator)
        size = next(table for table in tables if table.variables[-1] == variable).array.shape[-1]
        shares, squares = np.bincount(states, weights, size), np.bincount(states, weights**2, size)
        shares = shares / shares.sum()
        variances = squares * (1 - shares) ** 2 + (squares.sum() - squares) * shares**2
        effective = min(1 / squares.sum(), worth)
    # A state that never came up is not thereby impossible. Two imagined draws each way allow for it.
    padded = (effective * shares + 2) / (effective + 4)
    errors = np.sqrt(np.maximum(variances, padded * (1 - padded) / (effective + 4)))
    if effective < 1:
        errors[:] = 0.5
    return shares, errors * (variable not in known), draws, float(effective)


def _weighted_draws(
    tables: Sequence[Table],
    variable: str,
    known: Mapping[str, int],
    method: str,
    draws: int,
    generator: np.random.Generator,
) -> tuple[Array, Array, float]:
    """The variable's state in each draw, weights that add up to 1, and a cap on their worth."""
    rejecting = method == "rejection"
    drawn, log_weights = forward_sample(tables, draws, generator, {} if rejecting else known)
    for name, state in known.items():
        log_weights[drawn[name] != state] = -np.inf
    if log_weights.max() == -np.inf:
        raise nothing_fits(draws)
    weights = np.exp(log_weights - log_weights.max())
    # If one improbable case would outweigh every draw so far, their agreement means nothing.
    heaviest = scattered_sample(tables, PROBES, generator, known)[1].max()
    shortfall = np.log(weights.sum()) + log_weights.max() - heaviest
    worth = float(np.exp(shortfall)) if shortfall < 0 else np.inf
    return drawn[variable], weights / weights.sum(), worth
