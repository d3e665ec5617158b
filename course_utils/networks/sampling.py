"""Drawing many random cases at once, and estimating posteriors from them with a standard error.

`textbook` has the plain form of each sampler, which makes one case at a time.
"""

import math
import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from course_utils.formatting import listing
from course_utils.quantities import Array, logs
from course_utils.showing import Shown
from course_utils.tables.table import Table

MOST_DRAWN_STATES = 500_000_000
AT_ONCE = 50_000  # Draws that fit in the processor's cache.
CHAINS = 32
FEWEST_SWEEPS, DOUBLINGS = 200, 5
TRIES_TO_START = 20_000
# Chains agree if no state's share differs by more than this between any two of them.
AGREEMENT = 0.3
METHODS = ("forward", "rejection", "weighting", "gibbs")
PROBES = 1000  # Draws that look for an improbable case with a large weight.


class SamplingError(ValueError):
    """The draws cannot support an estimate.

    >>> impossible = {"TB": "yes", "TB or cancer": "no"}
    >>> load_asia().estimate("smoker", given=impossible)  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    SamplingError: None of 10,000 draws fitted the evidence
    """


def require_size(size: int, variables: int, least: int) -> None:
    if not isinstance(size, numbers.Integral) or size < least:
        raise ValueError(
            f"The number of draws must be a whole number from {least} up, not {size!r}."
        )
    if size * max(variables, 25) > MOST_DRAWN_STATES:
        raise ValueError(
            f"The limit for this network is {MOST_DRAWN_STATES // max(variables, 25):,} draws."
        )


def pick(weights: Array, rows: Array | slice, size: int, generator: np.random.Generator) -> Array:
    """A random state for each case, in proportion to the case's row of `weights`."""
    # Each state has an interval of the line from 0 to 1, and a random point falls in one.
    ends = weights.cumsum(axis=1)
    points, states = generator.random(size), np.zeros(size, np.min_scalar_type(weights.shape[1]))
    for end in (ends[:, :-1] / ends[:, -1:]).T:
        states += points >= end[rows]
    return states


def forward_sample(
    tables: Sequence[Table], size: int, generator: np.random.Generator, fixed: Mapping[str, int]
) -> tuple[dict[str, Array], Array]:
    """A column of state numbers for each variable, and the logarithm of each case's weight.

    A parent's table must precede its child's. A fixed variable is not drawn: the probability of
    its state goes into the weight instead.
    """
    drawn: dict[str, Array] = {}
    log_weights = np.zeros(size)
    for table in tables:
        *parents, variable = table.variables
        shares = table.array.astype(float).reshape(-1, table.array.shape[-1])
        drawn[variable] = np.full(size, fixed.get(variable, 0), np.min_scalar_type(shares.shape[1]))
        for start in range(0, size, AT_ONCE):
            part, count = slice(start, start + AT_ONCE), min(AT_ONCE, size - start)
            rows = np.zeros(count if parents else 1, dtype=np.intp)
            for parent, states in zip(parents, table.array.shape, strict=False):
                rows = rows * states + drawn[parent][part]
            if variable in fixed:
                log_weights[part] += logs(shares[:, fixed[variable]])[rows]
            else:
                drawn[variable][part] = pick(shares, rows, count, generator)
    return drawn, log_weights


def uniform_sample(
    tables: Sequence[Table], size: int, generator: np.random.Generator, fixed: Mapping[str, int]
) -> tuple[dict[str, Array], Array]:
    """`forward_sample` with every possible state made equally likely, to reach improbable cases."""
    flat = [
        table
        if table.variables[-1] in fixed
        else Table(table.axes, (table.array > 0).astype(float))
        for table in tables
    ]
    return forward_sample(flat, size, generator, fixed)


def nothing_fits(draws: int) -> SamplingError:
    return SamplingError(
        f"None of {draws:,} draws fitted the evidence, which is impossible or very rare. "
        "If it is rare, use more draws or another method."
    )


class Chains:
    """Gibbs sampling in many chains at once, so that a stuck chain differs from the others."""

    def __init__(
        self, tables: Sequence[Table], known: Mapping[str, int], generator: np.random.Generator
    ) -> None:
        self.tables, self.known, self.generator = tables, known, generator
        self.evidence = [(t.variables, logs(t.array)) for t in tables if t.variables[-1] in known]
        # Start from improbable cases too, to find any that a chain could not otherwise reach.
        drawn, log_weights = uniform_sample(tables, TRIES_TO_START, generator, known)
        possible = np.flatnonzero(np.isfinite(log_weights))
        if not possible.size:
            raise nothing_fits(TRIES_TO_START)
        self.case = {name: column[np.resize(possible, CHAINS)] for name, column in drawn.items()}
        # For each free variable: the tables that mention it, with its axis last.
        self.mentions: dict[str, list[tuple[list[str], Array]]] = {}
        for table in tables:
            for axis, name in enumerate(table.variables):
                if name not in known:
                    others = [other for other in table.variables if other != name]
                    array = np.moveaxis(logs(table.array), axis, -1)
                    self.mentions.setdefault(name, []).append((others, array))

    def run(self, sweeps: int) -> dict[str, Array]:
        """Redraw every free variable in turn, many times. Return each chain's share of each state."""
        counts = {
            name: np.zeros((CHAINS, own[0][1].shape[-1])) for name, own in self.mentions.items()
        }
        chains = np.arange(CHAINS)
        for proposal, log_weights in islice(self._proposals(), sweeps):
            self._metropolis_step(proposal, log_weights)
            for name, tables in self.mentions.items():
                scores = np.zeros(counts[name].shape)
                for others, array in tables:
                    scores += array[tuple(self.case[other] for other in others)]
                weights = np.exp(scores - scores.max(axis=1, keepdims=True))
                self.case[name] = pick(weights, slice(None), CHAINS, self.generator)
                counts[name][chains, self.case[name]] += 1
        return {name: count / sweeps for name, count in counts.items()}

    def _proposals(self) -> Iterator[tuple[dict[str, Array], Array]]:
        """Fresh cases from likelihood weighting, one for each chain, drawn in batches."""
        while True:
            drawn, log_weights = forward_sample(
                self.tables, CHAINS * FEWEST_SWEEPS, self.generator, self.known
            )
            for start in range(0, len(log_weights), CHAINS):
                part = slice(start, start + CHAINS)
                yield {name: column[part] for name, column in drawn.items()}, log_weights[part]

    def _metropolis_step(self, proposal: Mapping[str, Array], log_weights: Array) -> None:
        """Jump to the proposed case with probability (its weight / the present case's weight).

        This Metropolis step keeps the posterior intact, and lets tightly linked variables change together.
        """
        present = sum(
            array[tuple(self.case[name] for name in names)] for names, array in self.evidence
        )
        jumps = logs(self.generator.random(CHAINS)) < log_weights - present
        for name in self.mentions:
            self.case[name] = np.where(jumps, proposal[name], self.case[name])


def gibbs(
    tables: Sequence[Table],
    variable: str,
    known: Mapping[str, int],
    draws: int,
    generator: np.random.Generator,
) -> tuple[Array, int]:
    """Each chain's share of each state, and the number of draws behind those shares.

    The first run is the burn-in. A later run is thrown away too if the chains disagree on it.
    """
    chains = Chains(tables, known, generator)
    sweeps = max(math.ceil(draws / CHAINS), FEWEST_SWEEPS)
    chains.run(sweeps)
    longest = max(sweeps, FEWEST_SWEEPS * 2**DOUBLINGS)
    while sweeps <= longest:
        shares = chains.run(sweeps)
        gaps = {name: np.ptp(own, axis=0).max() for name, own in shares.items()}
        if max(gaps.values()) <= AGREEMENT:
            return shares[variable], sweeps * CHAINS
        sweeps *= 2
    raise SamplingError(
        f"The Gibbs chains still disagree about {max(gaps, key=gaps.__getitem__)!r}, so some are "
        "stuck. That happens when the evidence is rare and a table has entries at or near 0."
    )


@dataclass(frozen=True, repr=False)
class Estimate(Shown):
    """Estimated probabilities. About 95 times in 100, the truth is within two standard errors."""

    table: Table
    errors: Table
    """The standard error of each probability."""
    method: str
    draws: int
    effective: float
    """The effective sample size: how many independent draws would be as precise."""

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
    """The shares of the states, their standard errors, the draws, and the effective sample size."""
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. Choose from {listing(METHODS)}.")
    if method == "forward" and known:
        raise ValueError("Forward sampling cannot use evidence. Choose another method.")
    if method == "gibbs" and variable not in known:
        by_chain, draws = gibbs(tables, variable, known, draws, generator)
        shares, variances = by_chain.mean(axis=0), by_chain.var(axis=0, ddof=1) / len(by_chain)
        effective = float(draws)
        if variances.any():
            effective = min((shares * (1 - shares)).sum() / variances.sum(), draws)
    else:
        states, weights, cap = _weighted_draws(tables, variable, known, method, draws, generator)
        size = next(table for table in tables if table.variables[-1] == variable).array.shape[-1]
        shares, squares = np.bincount(states, weights, size), np.bincount(states, weights**2, size)
        shares = shares / shares.sum()
        variances = squares * (1 - shares) ** 2 + (squares.sum() - squares) * shares**2
        effective = min(1 / squares.sum(), cap)
    # A state that was never drawn may still be possible. So the error is at least that of
    # Agresti and Coull, who add two draws with the state and two without it.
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
    """The variable's state in each draw, weights that add up to 1, and a cap on the effective size."""
    rejecting = method == "rejection"
    drawn, log_weights = forward_sample(tables, draws, generator, {} if rejecting else known)
    for name, state in known.items():
        log_weights[drawn[name] != state] = -np.inf
    if log_weights.max() == -np.inf:
        raise nothing_fits(draws)
    weights = np.exp(log_weights - log_weights.max())
    # If one improbable case would outweigh every draw so far, their agreement means nothing.
    heaviest = uniform_sample(tables, PROBES, generator, known)[1].max()
    shortfall = np.log(weights.sum()) + log_weights.max() - heaviest
    cap = float(np.exp(shortfall)) if shortfall < 0 else np.inf
    return drawn[variable], weights / weights.sum(), cap
