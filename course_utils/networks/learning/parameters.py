"""Filling in a network's tables from data."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.factors import Factor, as_logarithms
from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.learning.counting import Cases, rounds
from course_utils.networks.rows import Rows
from course_utils.quantities import Array, Number, to_smoothing
from course_utils.tables import Table
from course_utils.tables.conditional import row_name

MOST_ROUNDS = 1000
SETTLED = 1e-5


def fit_network(
    frame: pd.DataFrame,
    graph: Graph,
    smoothing: Number | str = 1,
    seed: int | None = 0,
    progress: bool = True,
) -> BayesNet:
    """The network with this graph whose tables are the data's shares, as floats.

    `smoothing` is added to every count. Missing cells are handled by EM. The seed matters only if
    some table has no complete row to start from.
    """
    graph = read_graph(graph)
    extra = float(to_smoothing(smoothing))
    cases = Cases(frame, graph)
    families = [(*parents, variable) for variable, parents in graph.items()]
    counts = [cases.counts(family) for family in families]
    if cases.gappy:
        counts = _expected_counts(cases, families, counts, extra, seed, progress)
    tables = []
    for (*parents, variable), own in zip(families, counts, strict=True):
        if extra == 0 and (empty := own.sum(axis=-1) < 1e-9).any():
            key = [cases.states[p][n] for p, n in zip(parents, np.argwhere(empty)[0], strict=True)]
            raise ValueError(
                f"The data has no case for {row_name(variable, parents, key)}. Use smoothing=1."
            )
        tables.append(
            Table({v: cases.states[v] for v in (*parents, variable)}, _shares(own + extra))
        )
    return BayesNet(tables)


def _expected_counts(
    cases: Cases,
    families: Sequence[tuple[str, ...]],
    counts: Sequence[Array],
    smoothing: float,
    seed: int | None,
    progress: bool,
) -> list[Array]:
    """EM: share each case out by the present tables, recount, and repeat until nothing moves."""
    generator = np.random.default_rng(seed)
    # Even tables would leave the states of a hidden variable alike for ever.
    tables = [_shares(own + 1 if own.any() else 1 + generator.random(own.shape)) for own in counts]
    rows = Rows(as_logarithms(list(map(Factor, families, tables))), cases.numbers)
    for _ in rounds(MOST_ROUNDS, "EM", progress):
        rows.tables = as_logarithms(list(map(Factor, families, tables)))
        expected = rows.expected_counts()
        before, tables = tables, [_shares(own + max(smoothing, 1e-300)) for own in expected]
        if max(abs(new - old).max() for new, old in zip(tables, before, strict=True)) < SETTLED:
            break
    else:
        warnings.warn(f"EM's tables were still moving after {MOST_ROUNDS:,} rounds.", stacklevel=3)
    return expected


def _shares(counts: Array) -> Array:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
