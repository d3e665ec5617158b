"""Exact inference on the 21 standard networks."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
import pyagrum
from pgmpy.inference import VariableElimination

from course_utils import BayesNet
from maintenance.benchmark.measuring import Measured, Work, heading, quickest, race, row
from maintenance.benchmark.peers import NAMES, in_pgmpy, in_pyagrum, standard

ENGINES = [pyagrum.LazyPropagation, pyagrum.VariableElimination, pyagrum.ShaferShenoyInference]
QUERIES, SWEEPS = 5, 2
ALONE = "pyAgrum alone"


def cases(net: BayesNet, number: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """A variable to ask about, and a tenth of the others observed, as in a random draw."""
    for seed in range(number):
        drawn = net.sample(1, seed=seed).iloc[0]
        asked, *others = random.Random(seed).sample(net.variables, len(net.variables))
        yield asked, {name: drawn[name] for name in others[: math.ceil(len(net.variables) / 10)]}


def first_query() -> None:
    """Each rival starts from a loaded network, and keeps nothing from one query to the next."""

    def by_pgmpy(model: Any, asked: str, given: dict[str, Any]) -> Any:
        return [VariableElimination(model).query([asked], given, show_progress=False).values]

    def by_us(net: BayesNet, asked: str, given: dict[str, Any]) -> Any:
        return [net.query(asked, given).array]

    table = _Table("pyAgrum", "pgmpy")
    for name in NAMES:
        net = standard(name)
        agrum, pgmpy = in_pyagrum(net), in_pgmpy(net)
        contests = [
            {
                "ours": [partial(by_us, net, asked, given)],
                "pyAgrum": [partial(_by_pyagrum, each, agrum, [asked], given) for each in ENGINES],
                "pgmpy": [partial(by_pgmpy, pgmpy, asked, given)],
            }
            for asked, given in cases(net, QUERIES)
        ]
        table.add(name, contests)
    table.close()


def all_marginals() -> None:
    def by_us(net: BayesNet, given: dict[str, Any]) -> Any:
        return [table.array for table in net.marginals(given).values()]

    table = _Table("pyAgrum")
    for name in NAMES:
        net = standard(name)
        agrum, names = in_pyagrum(net), list(net.variables)
        contests = [
            {
                "ours": [partial(by_us, net, given)],
                "pyAgrum": [partial(_by_pyagrum, each, agrum, names, given) for each in ENGINES],
            }
            for _, given in cases(net, SWEEPS)
        ]
        table.add(name, contests)
    table.close()


def _by_pyagrum(engine: Any, model: Any, asked: list[str], given: dict[str, Any]) -> Any:
    inference = engine(model)
    inference.setEvidence(given)
    if len(asked) == 1:
        inference.addTarget(asked[0])
    inference.makeInference()
    return [inference.posterior(name) for name in asked]


class _Table:
    """Times and ratios are geometric means over the cases that both answer. Memory is their highest.

    A third rival's turn empties the processor's caches, which slows pyAgrum more than it slows us.
    So where there is a third rival, we also race pyAgrum alone.
    """

    def __init__(self, *peers: str) -> None:
        self.peers = peers
        columns = [*peers, ALONE] if len(peers) > 1 else peers
        self.ratios: dict[str, list[float]] = {column: [] for column in columns}
        self.unanswered: list[str] = []
        heading(
            "Network", "Our ms", *(f"× {c}" for c in columns), "Our MB", *(f"{p} MB" for p in peers)
        )

    def add(self, name: str, contests: Sequence[Mapping[str, Sequence[Work]]]) -> None:
        races, duels = [], []
        for contest in contests:
            best = {rival: quickest(ways) for rival, ways in contest.items()}
            self.unanswered += [f"{rival} on {name}" for rival, work in best.items() if not work]
            if best["ours"]:
                races.append(race({rival: work for rival, work in best.items() if work}))
                _require_agreement(races[-1])
                if ALONE in self.ratios and best["pyAgrum"]:
                    duels.append(race({"ours": best["ours"], ALONE: best["pyAgrum"]}))
        cells: list[object] = []
        for column, ratios in self.ratios.items():
            both = [r[column].seconds / r["ours"].seconds for r in races + duels if column in r]
            ratios += [geometric_mean(both)] if both else []
            cells.append(ratios[-1] if both else "–")
        for rival in ("ours", *self.peers):
            cells.append(max((round(r[rival].megabytes) for r in races if rival in r), default="–"))
        row(name, 1000 * geometric_mean(r["ours"].seconds for r in races) if races else "–", *cells)

    def close(self) -> None:
        blanks = [""] * (len(self.peers) + 1)
        row("**Geometric mean**", "", *map(geometric_mean, self.ratios.values()), *blanks)
        for who, count in Counter(self.unanswered).items():
            print(f"\nNo answer within the limits: {who}, in {count} of its cases.")


def _require_agreement(results: Mapping[str, Measured]) -> None:
    for peer, result in results.items():
        for theirs, ours in zip(result.answer, results["ours"].answer, strict=True):
            values = theirs.toarray() if peer == "pyAgrum" else theirs
            np.testing.assert_allclose(values, ours, rtol=0, atol=1e-9)
