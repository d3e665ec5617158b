"""Filling in a network's tables from data."""

import numpy as np
import pandas as pd

from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.learning.counting import Cases
from course_utils.networks.learning.em import expected_counts, shares
from course_utils.quantities import Number, to_smoothing
from course_utils.tables import Table
from course_utils.tables.conditional import row_name
from course_utils.tables.counts import Count


def fit_network(
    frame: pd.DataFrame,
    graph: Graph,
    smoothing: Number | str = 1,
    seed: int | None = 0,
    progress: bool = True,
    count: Count = None,
) -> BayesNet:
    """The network with this graph whose tables are the data's shares, as floats.

    `smoothing` is added to every count. Missing cells are handled by EM. The seed matters only if
    a variable is hidden or seldom observed. A row is one case, or as many as its `count` column says.
    """
    graph = read_graph(graph)
    extra = float(to_smoothing(smoothing))
    cases = Cases(frame, count, graph)
    families = [(*parents, variable) for variable, parents in graph.items()]
    if cases.gappy:
        counts = expected_counts(cases, families, extra, seed, progress)
    else:
        counts = [cases.counts(family) for family in families]
    tables = []
    for (*parents, variable), own in zip(families, counts, strict=True):
        if extra == 0 and (empty := own.sum(axis=-1) < 1e-9).any():
            key = [cases.states[p][n] for p, n in zip(parents, np.argwhere(empty)[0], strict=True)]
            raise ValueError(
                f"The data has no case for {row_name(variable, parents, key)}. Use smoothing=1."
            )
        tables.append(
            Table({v: cases.states[v] for v in (*parents, variable)}, shares(own + extra))
        )
    return BayesNet(tables)
