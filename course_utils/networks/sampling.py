"""Drawing many random cases at once, and estimating posteriors from them with a standard error.

`textbook` has the plain form of each sampler, which makes one case at a time.
"""

import math
import numbers
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from course_utils.formatting import listing, probability_text
from course_utils.language import _, pgettext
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

# A column of state numbers for each variable, and the logarithm of each case's weight.
Draws: TypeAlias = tuple[dict[str, Array], Array]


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
            _("The draws must be a whole number from {least} up, not {size!r}.").format(
                least=least, size=size
            )
        )
    if size > (most := MOST_DRAWN_STATES // max(variables, 25)):
        raise ValueError(_("The limit for this network is {most:,} draws.").format(most=most))


def nothing_fits(draws: int) -> SamplingError:
    return SamplingError(
        _(
            "None of {draws:,} draws fitted the evidence, which is impossible or very rare. "
            "If it is rare, use more draws or another method."
        ).format(draws=draws)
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


class Sampler:
    """Draws cases from tables, in which a parent's table precedes its child's, given some evidence."""

    def __init__(self, tables: Sequence[Table], known: Mapping[str, int], seed: int | None) -> None:
        self.tables = {table.variables[-1]: table for table in tables}
        self.known, self.generator = known, np.random.default_rng(seed)

    def pick(self, weights: Array, rows: Array | slice, size: int) -> Array:
        """A random state for each case, in proportion to the case's row of `weights`."""
        # Each state has an interval of the line from 0 to 1, and a random point falls in one.
        ends, points = weights.cumsum(axis=1), self.generator.random(size)
        states = np.zeros(size, np.min_scalar_type(weights.shape[1]))
        for end in (ends[:, :-1] / ends[:, -1:]).T:
            states += points >= end[rows]
        return states

    def forward(self, size: int, fix: bool = True, uniform: bool = False) -> Draws:
        """Draw each variable after its parents.

        With `fix`, an observed variable is not drawn: the probability of its state goes into the
        weight instead. With `uniform`, all possible states are equally likely, to reach rare cases.
        """
        drawn: dict[str, Array] = {}
        log_weights, fixed = np.zeros(size), self.known if fix else {}
        for name, table in self.tables.items():
            shares = table.array > 0 if uniform and name not in fixed else table.array
            shares = shares.astype(float).reshape(-1, shares.shape[-1])
            drawn[name] = np.full(size, fixed.get(name, 0), np.min_scalar_type(shares.shape[1]))
            for start in range(0, size, AT_ONCE):
                part, count = slice(start, start + AT_ONCE), min(AT_ONCE, size - start)
                rows = np.zeros(count if table.parents else 1, dtype=np.intp)
                for parent, states in zip(table.parents, table.array.shape, strict=False):
                    rows = rows * states + drawn[parent][part]
                if name in fixed:
                    log_weights[part] += logs(shares[:, fixed[name]])[rows]
                else:
                    drawn[name][part] = self.pick(shares, rows, count)
        return drawn, log_weights

    def estimate(self, variable: str, method: str, draws: int, condition: str) -> Estimate:
        """P(variable | the evidence). `condition` is the evidence as text."""
        if method not in METHODS:
            raise ValueError(
                _("There is no method {method!r}. Choose from {methods}.").format(
                    method=method, methods=listing(METHODS)
                )
            )
        if method == "forward" and self.known:
            raise ValueError(_("Forward sampling cannot use evidence. Choose another method."))
        axes = {variable: self.tables[variable].states(variable)}
        if method == "gibbs" and variable not in self.known:
            by_chain, draws = Chains(self).agreed_shares(variable, draws)
            shares, variances = by_chain.mean(axis=0), by_chain.var(axis=0, ddof=1) / CHAINS
            effective = float(draws)
            if variances.any():
                effective = min((shares * (1 - shares)).sum() / variances.sum(), draws)
        else:
            drawn, weights, cap = self._weighted(draws, fix=method != "rejection")
            shares = np.bincount(drawn[variable], weights, len(axes[variable]))
            squares = np.bincount(drawn[variable], weights**2, len(shares))
            shares = shares / shares.sum()
            variances = squares * (1 - shares) ** 2 + (squares.sum() - squares) * shares**2
            effective = min(1 / squares.sum(), cap)
        # A state that was never drawn may still be possible. So the error is at least that of
        # Agresti and Coull, who add two draws with the state and two without it.
        padded = (effective * shares + 2) / (effective + 4)
        errors = np.sqrt(np.maximum(variances, padded * (1 - padded) / (effective + 4)))
        if effective < 1:
            errors[:] = 0.5
        table = Table(axes, shares, probability_text(variable, condition))
        errors *= variable not in self.known
        error_table = Table(axes, errors, pgettext("result", "error"))
        return Estimate(table, error_table, method, draws, float(effective))

    def _weighted(self, draws: int, fix: bool) -> tuple[dict[str, Array], Array, float]:
        """The draws, their weights, which add up to 1, and a cap on their effective size."""
        drawn, log_weights = self.forward(draws, fix)
        for name, state in self.known.items():
            log_weights[drawn[name] != state] = -np.inf
        if log_weights.max() == -np.inf:
            raise nothing_fits(draws)
        weights = np.exp(log_weights - log_weights.max())
        # If one improbable case would outweigh every draw so far, their agreement means nothing.
        heaviest = self.forward(PROBES, uniform=True)[1].max()
        shortfall = np.log(weights.sum()) + log_weights.max() - heaviest
        return drawn, weights / weights.sum(), np.exp(shortfall) if shortfall < 0 else np.inf


class Chains:
    """Gibbs sampling in many chains at once, so that a stuck chain differs from the others."""

    def __init__(self, sampler: Sampler) -> None:
        self.sampler = sampler
        tables = {name: (t.variables, logs(t.array)) for name, t in sampler.tables.items()}
        self.evidence = [table for name, table in tables.items() if name in sampler.known]
        # Start from improbable cases too, to find any that a chain could not otherwise reach.
        drawn, log_weights = sampler.forward(TRIES_TO_START, uniform=True)
        possible = np.flatnonzero(np.isfinite(log_weights))
        if not possible.size:
            raise nothing_fits(TRIES_TO_START)
        self.case = {name: column[np.resize(possible, CHAINS)] for name, column in drawn.items()}
        # For each free variable: the tables that mention it, with its axis last.
        self.mentions: dict[str, list[tuple[list[str], Array]]] = defaultdict(list)
        for variables, array in tables.values():
            for axis, name in enumerate(variables):
                if name not in sampler.known:
                    others = [other for other in variables if other != name]
                    self.mentions[name].append((others, np.moveaxis(array, axis, -1)))

    def agreed_shares(self, variable: str, draws: int) -> tuple[Array, int]:
        """Each chain's share of each state, and the number of draws behind those shares.

        The first run is the burn-in. A later run is thrown away too if the chains disagree on it.
        """
        sweeps = max(math.ceil(draws / CHAINS), FEWEST_SWEEPS)
        self.run(sweeps)
        longest = max(sweeps, FEWEST_SWEEPS * 2**DOUBLINGS)
        while sweeps <= longest:
            shares = self.run(sweeps)
            gaps = {name: np.ptp(own, axis=0).max() for name, own in shares.items()}
            if max(gaps.values()) <= AGREEMENT:
                return shares[variable], sweeps * CHAINS
            sweeps *= 2
        raise SamplingError(
            _(
                "The Gibbs chains still disagree about {variable!r}, so some are stuck. That "
                "happens when the evidence is rare and a table has entries at or near 0."
            ).format(variable=max(gaps, key=gaps.__getitem__))
        )

    def run(self, sweeps: int) -> dict[str, Array]:
        """Redraw every free variable in turn, many times. Return each chain's share of each state."""
        counts = {v: np.zeros((CHAINS, own[0][1].shape[-1])) for v, own in self.mentions.items()}
        for proposal, log_weights in islice(self._proposals(), sweeps):
            self._metropolis_step(proposal, log_weights)
            for name, tables in self.mentions.items():
                scores = np.zeros(counts[name].shape)
                for others, array in tables:
                    scores += array[tuple(self.case[other] for other in others)]
                weights = np.exp(scores - scores.max(axis=1, keepdims=True))
                self.case[name] = self.sampler.pick(weights, slice(None), CHAINS)
                counts[name][np.arange(CHAINS), self.case[name]] += 1
        return {name: count / sweeps for name, count in counts.items()}

    def _proposals(self) -> Iterator[Draws]:
        """Fresh cases from likelihood weighting, one for each chain, drawn in batches."""
        while True:
            drawn, log_weights = self.sampler.forward(CHAINS * FEWEST_SWEEPS)
            for start in range(0, len(log_weights), CHAINS):
                part = slice(start, start + CHAINS)
                yield {name: column[part] for name, column in drawn.items()}, log_weights[part]

    def _metropolis_step(self, proposal: Mapping[str, Array], log_weights: Array) -> None:
        """Jump to the proposed case with probability (its weight / the present case's weight).

        This Metropolis step keeps the posterior intact, and lets tightly linked variables change together.
        """
        present = sum(array[tuple(self.case[v] for v in names)] for names, array in self.evidence)
        jumps = logs(self.sampler.generator.random(CHAINS)) < log_weights - present
        for name in self.mentions:
            self.case[name] = np.where(jumps, proposal[name], self.case[name])
