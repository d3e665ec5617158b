"""The bootstrap: how much a learned network would change if the data were another sample."""

import numbers
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_utils.bins import Bins
from course_utils.formatting import listing
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.graph import Graph, read_graph, reversible_arrows
from course_utils.networks.parameter_learning import Cases, fit_tables, rounds
from course_utils.networks.structure_learning import require_search_options, search_graph
from course_utils.quantities import Array, Number, to_number
from course_utils.tables.counts import Count

FEWEST_RESAMPLES, MOST_RESAMPLES = 20, 10_000
RESTARTS = 10  # For each resample. A longer search changes the arrows' shares very little.


class Interval(NamedTuple):
    """The answer from the data itself, and the ends of a percentile interval."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True, repr=False)
class Bootstrap:
    """The network that was learned from the data, and one network for each resample."""

    network: BayesNet
    networks: list[BayesNet]

    def answers(self, question: Callable[[BayesNet], Any]) -> Array:
        """Each resample's answer. `question` takes a network and returns one number."""
        return np.array([_answer(question, net) for net in self.networks])

    def interval(self, question: Callable[[BayesNet], Any], level: float = 0.95) -> Interval:
        """The data's answer, and the range that holds this share of the resamples' answers."""
        if not 0 < level < 1:
            raise ValueError(
                _("The level is a share between 0 and 1, such as 0.95, not {level!r}.").format(
                    level=level
                )
            )
        answers = self.answers(question)
        if answers.min() == answers.max():
            warnings.warn(
                _(
                    "Every resample gave the same answer, so the interval has no width. Check that "
                    "the question uses the network that it is given, and that the graph does not fix "
                    "the answer."
                ),
                stacklevel=2,
            )
        low, high = np.quantile(answers, [(1 - level) / 2, (1 + level) / 2]).tolist()
        return Interval(_answer(question, self.network), low, high)

    def arrows(self) -> pd.DataFrame:
        """The share of the resamples that join each pair, and that have the arrow this way round.

        `reversible` is the share in which the pair is joined, but data cannot reveal the direction.
        """
        graphs = [net.graph for net in self.networks]
        found = Counter((a, b) for graph in graphs for b in graph for a in graph[b])
        free = Counter(frozenset(arrow) for graph in graphs for arrow in reversible_arrows(graph))
        # Ties go by the order of the variables, which is the same in every language.
        rows = [
            (a, b, found[a, b] + found[b, a], found[a, b], free[frozenset((a, b))])
            for (first, a), (second, b) in permutations(enumerate(self.network.variables), 2)
            if found[a, b] and (found[a, b], second) > (found[b, a], first)
        ]
        ends, joined = (
            [pgettext("result", "from"), pgettext("result", "to")],
            pgettext("result", "joined"),
        )
        columns = [*ends, joined, pgettext("result", "this way"), pgettext("result", "reversible")]
        shares = pd.DataFrame(rows, columns=columns).set_index(ends) / len(graphs)
        return shares.sort_values(joined, ascending=False, kind="stable")

    def __repr__(self) -> str:
        return _("[Bootstrap: {count:,} networks. Use .arrows() or .interval(question).]").format(
            count=len(self.networks)
        )


def bootstrap(
    frame: pd.DataFrame,
    graph: Graph | None = None,
    resamples: int = 200,
    smoothing: Number | str = 1,
    seed: int | None = 0,
    progress: bool = True,
    count: Count = None,
    bins: Bins = None,
    **search: Any,
) -> Bootstrap:
    """Learn a network from each of many resamples, which are cases drawn with replacement.

    Without a `graph`, each resample gets its own, and `search` holds options of `learn_structure`.
    By default, the search in a resample makes only 10 restarts.
    The bins are those of the whole data, so that a question means the same in every network.

    >>> found = bootstrap(load_cleveland(), {"age": [], "disease": ["age"]}, bins={"age": [55]})
    >>> estimate, low, high = found.interval(lambda net: net.prob({"disease": "yes"}, {"age": 60}))
    >>> round(low, 1), round(estimate, 1), round(high, 1)
    (0.5, 0.6, 0.7)
    """
    if (
        not isinstance(resamples, numbers.Integral)
        or not FEWEST_RESAMPLES <= resamples <= MOST_RESAMPLES
    ):
        raise ValueError(
            _(
                "resamples must be a whole number from {fewest} to {most:,}, not {resamples!r}."
            ).format(fewest=FEWEST_RESAMPLES, most=MOST_RESAMPLES, resamples=resamples)
        )
    require_search_options(search)
    if graph is not None and search:
        raise ValueError(
            _("The graph is given, so there is no search. Leave out {search}.").format(
                search=listing(search)
            )
        )
    graph = None if graph is None else read_graph(graph)
    # An option that can be read only once must serve for every resample.
    search = {key: list(own) if isinstance(own, Iterator) else own for key, own in search.items()}

    shorter = search | {"restarts": RESTARTS} if search.get("restarts") is None else search

    def learn(cases: Cases, options: dict[str, Any]) -> BayesNet:
        arrows = graph or search_graph(cases, seed, False, **options)
        return fit_tables(cases, arrows, smoothing, seed, progress=False)

    cases, generator = Cases(frame, count, graph, bins), np.random.default_rng(seed)
    (rows, weights), network, networks = cases.distinct(), learn(cases, search), []
    for _round in rounds(resamples, _("Resampling"), progress):
        drawn = generator.multinomial(round(cases.size), weights / weights.sum())
        networks.append(learn(cases.with_rows(rows, drawn), shorter))
    return Bootstrap(network, networks)


def _answer(question: Callable[[BayesNet], Any], net: BayesNet) -> float:
    if not callable(question):
        raise ValueError(_("The question must be a function, as in lambda net: net.prob(event)."))
    return float(to_number(question(net), _("Check what the question returns.")))
