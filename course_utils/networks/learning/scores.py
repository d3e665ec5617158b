"""How well a graph suits the data."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import xlogy

from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.learning.counting import Cases
from course_utils.tables.counts import Count


def bic(frame: pd.DataFrame, graph: Graph, count: Count = None) -> float:
    """The log likelihood, less ½ log(cases) for each free number. Higher is better."""
    graph = read_graph(graph)
    cases = Cases(frame, count, graph).complete()
    return sum(family_bic(cases, variable, parents) for variable, parents in graph.items())


def family_bic(cases: Cases, variable: str, parents: Sequence[str]) -> float:
    """One variable's part of the BIC. It depends on no other variable's parents."""
    free = (len(cases.states[variable]) - 1) * math.prod(len(cases.states[p]) for p in parents)
    return family_log_likelihood(cases, variable, parents) - free * math.log(cases.size) / 2


def family_log_likelihood(cases: Cases, variable: str, parents: Sequence[str]) -> float:
    """Σ count × log(count / row total), over the variable's table."""
    counts = cases.counts([*parents, variable])
    totals = counts.sum(axis=-1)
    return float(np.sum(xlogy(counts, counts)) - np.sum(xlogy(totals, totals)))
