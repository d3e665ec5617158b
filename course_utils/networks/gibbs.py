"""Gibbs sampling, in many chains at once, so that a stuck chain gives itself away."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from course_utils.networks.sampling import (
    SamplingError,
    forward_sample,
    nothing_fits,
    pick,
    scattered_sample,
)
from course_utils.quantities import Array, logs
from course_utils.tables import Table

CHAINS = 32
FEWEST_SWEEPS, DOUBLINGS = 200, 5
TRIES_TO_START = 20_000
# Chains agree if no state's share differs by more than this between any two of them.
AGREEMENT = 0.3


class Chains:
    """The present case of each chain."""

    def __init__(
        self, tables: Sequence[Table], known: Mapping[str, int], generator: np.random.Generator
    ) -> None:
        self.tables, self.known, self.generator = tables, known, generator
        self.evidence = [(t.variables, logs(t.array)) for t in tables if t.variables[-1] in known]
        # Start from all over the possible cases, however improbable, to find any that are cut off.
        drawn, log_weights = scattered_sample(tables, TRIES_TO_START, generator, known)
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
        for offer, log_weights in islice(self._offers(), sweeps):
            self._consider(offer, log_weights)
            for name, tables in self.mentions.items():
                scores = np.zeros(counts[name].shape)
                for others, array in tables:
                    scores += array[tuple(self.case[other] for other in others)]
                weights = np.exp(scores - scores.max(axis=1, keepdims=True))
                self.case[name] = pick(weights, slice(None), CHAINS, self.generator)
                counts[name][chains, self.case[name]] += 1
        return {name: count / sweeps for name, count in counts.items()}

    def _offers(self) -> Iterator[tuple[dict[str, Array], Array]]:
        """Fresh cases from likelihood weighting, one for each chain, drawn in batches."""
        while True:
            drawn, log_weights = forward_sample(
                self.tables, CHAINS * FEWEST_SWEEPS, self.generator, self.known
            )
            for start in range(0, len(log_weights), CHAINS):
                part = slice(start, start + CHAINS)
                yield {name: column[part] for name, column in drawn.items()}, log_weights[part]

    def _consider(self, offer: Mapping[str, Array], log_weights: Array) -> None:
        """Jump to the offered case with probability (its weight / the present case's weight).

        This Metropolis step keeps the posterior intact, and lets tightly linked variables change together.
        """
        present = sum(
            array[tuple(self.case[name] for name in names)] for names, array in self.evidence
        )
        jumps = logs(self.generator.random(CHAINS)) < log_weights - present
        for name in self.mentions:
            self.case[name] = np.where(jumps, offer[name], self.case[name])


def gibbs(
    tables: Sequence[Table],
    variable: str,
    known: Mapping[str, int],
    draws: int,
    generator: np.random.Generator,
) -> tuple[Array, int]:
    """Each chain's share of each state, and the draws that these rest on.

    The first run is thrown away. So is each later one on which the chains disagree.
    """
    chains = Chains(tables, known, generator)
    sweeps = max(-(-draws // CHAINS), FEWEST_SWEEPS)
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
