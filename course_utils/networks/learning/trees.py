"""The best graph in which no variable has more than one parent."""

import numpy as np
import pandas as pd

from course_utils.labels import require_variable
from course_utils.networks.learning.counting import Cases, rounds
from course_utils.networks.learning.scores import family_log_likelihood
from course_utils.tables.counts import Count


def chow_liu(
    frame: pd.DataFrame, root: str | None = None, progress: bool = True, count: Count = None
) -> dict[str, list[str]]:
    """The tree with the highest likelihood. Its arrows lead away from `root`, or the first column."""
    cases = Cases(frame, count).complete()
    newest = next(iter(cases.states)) if root is None else root
    require_variable(newest, cases.states)
    alone = {name: family_log_likelihood(cases, name, []) for name in cases.states}
    graph: dict[str, list[str]] = {name: [] for name in cases.states}
    # Grow the tree from the root, always adding the variable that gains most from a parent in it.
    gains = {name: -np.inf for name in graph if name != newest}
    for _ in rounds(len(gains), "Growing the tree", progress):
        for name in gains:
            gain = round(family_log_likelihood(cases, name, [newest]) - alone[name], 6)
            if gain > gains[name]:
                gains[name], graph[name] = gain, [newest]
        newest = max(gains, key=gains.__getitem__)
        del gains[newest]
    return graph
