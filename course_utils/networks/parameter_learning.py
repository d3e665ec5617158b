"""Learning a network's tables: by counting, or by expectation-maximisation (EM) if cells are missing."""

import math
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_utils.bins import Bins, cut
from course_utils.columns import encode
from course_utils.formatting import decimal
from course_utils.labels import State
from course_utils.language import _
from course_utils.names import require_variable
from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.factors import Factor, Logarithms
from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.rows import Rows
from course_utils.quantities import Array, Number, to_smoothing
from course_utils.tables.conditional import row_name
from course_utils.tables.counts import Count, split_counts
from course_utils.tables.table import Table, table_shape

MOST_NUMBERS, MOST_LABELS = 20, 200
PROGRESS_DELAY = 2  # seconds
MOST_ROUNDS = 1000
TOLERANCE = 1e-5
RANDOM_STARTS, ROUNDS_PER_HALVING = 32, 8
# A random start must win by this much, so that the seed does not choose between equal answers.
MARGIN = 0.01


class Cases:
    """Some columns of a DataFrame. A missing cell has the number -1.

    `weights` is the number of cases in each row, or None if each row is one case.
    """

    def __init__(
        self, frame: pd.DataFrame, count: Count, graph: Graph | None = None, bins: Bins = None
    ) -> None:
        if not isinstance(bins := {} if bins is None else bins, Mapping):
            raise ValueError(
                _("bins maps columns to their bins, as in {'age': 3, 'mass': [50, 80]}.")
            )
        frame, counts = split_counts(frame, count, graph, measurements=bins)
        for name in bins:
            require_variable(name, frame.columns, "column")
        self.weights = None if counts is None else _read_weights(counts)
        self.size = len(frame) if self.weights is None else float(self.weights.sum())
        self.numbers: dict[str, Array] = {}
        self.states: dict[str, tuple[State, ...]] = {}
        for name in graph or frame.columns:
            if not isinstance(name, str):
                raise ValueError(
                    _("The column {name!r} needs a name. Use .rename(columns=str).").format(
                        name=name
                    )
                )
            require_variable(name, frame.columns)
            column = cut(frame[name], bins[name], self.weights) if name in bins else frame[name]
            self.numbers[name], self.states[name] = encode(column)
            _require_labels(column, len(self.states[name]))
        self._keep(self.numbers, self.weights)

    def _keep(self, numbers: dict[str, Array], weights: Array | None) -> None:
        if weights is not None:
            # A row with no cases declares its states, and says nothing more.
            numbers = {name: own[weights > 0] for name, own in numbers.items()}
            weights = weights[weights > 0]
        self.numbers, self.weights = numbers, weights
        self.incomplete = [name for name, own in numbers.items() if own.min() < 0]

    def with_rows(self, numbers: dict[str, Array], weights: Array) -> "Cases":
        """As many cases as these, with the same states, but in other rows."""
        other = copy(self)
        other._keep(numbers, weights)
        return other

    def counts(self, variables: Sequence[str]) -> Array:
        """The cases with each combination of states, among those that have all these variables."""
        shape = table_shape({name: self.states[name] for name in variables})
        columns, weights = [self.numbers[name] for name in variables], self.weights
        if incomplete := [self.numbers[name] for name in variables if name in self.incomplete]:
            whole = np.min(incomplete, axis=0) >= 0
            columns = [column[whole] for column in columns]
            weights = None if weights is None else weights[whole]
        cells = columns[0]
        for column, size in zip(columns[1:], shape[1:], strict=True):
            cells = cells * size + column
        return np.bincount(cells, weights, minlength=math.prod(shape)).reshape(shape)

    def distinct(self) -> tuple[dict[str, Array], Array]:
        """Each different row once, and the number of cases that it stands for."""
        groups = pd.DataFrame(self.numbers).groupby(list(self.numbers), sort=False).ngroup()
        _, first = np.unique(groups, return_index=True)
        numbers = {name: own[first] for name, own in self.numbers.items()}
        return numbers, np.bincount(groups, self.weights)


def rounds(count: int, what: str, progress: bool) -> Iterable[int]:
    """`range(count)`, with a progress bar that appears if the loop is slow."""
    from tqdm import tqdm

    yield from tqdm(range(count), what, delay=PROGRESS_DELAY, leave=False, disable=not progress)


def _read_weights(counts: Array) -> Array:
    weights = counts.astype(float)
    # Smoothing and the BIC both depend on how many cases there are, which shares do not say.
    if round(weights.sum(), 2) <= 1 and weights.max() < 1:
        raise ValueError(
            _(
                "The counts add up to {total}. Learning needs numbers of cases. If these are "
                "shares, multiply them by the number of cases."
            ).format(total=decimal(weights.sum()))
        )
    return weights


def _require_labels(column: pd.Series, states: int) -> None:
    if states == 0:
        raise ValueError(
            _(
                "{name!r} is empty. For a variable that is never observed, name its states: "
                "pd.Categorical([None] * len(frame), ['a', 'b'])."
            ).format(name=column.name)
        )
    if isinstance(column.dtype, pd.CategoricalDtype):
        return
    if pd.api.types.is_numeric_dtype(column) and states > MOST_NUMBERS:
        raise ValueError(
            _(
                "{name!r} has {states:,} different values, and a network needs a few states. If "
                "it is a measurement, add bins={{{name!r}: 3}} to cut it into three bins. If its "
                "numbers are labels, use .astype('category')."
            ).format(name=column.name, states=states)
        )
    if states > MOST_LABELS:
        raise ValueError(
            _(
                "{name!r} has {states:,} different values, and a network needs a few states. "
                "Group them, drop the column, or insist with .astype('category')."
            ).format(name=column.name, states=states)
        )


def fit_network(
    frame: pd.DataFrame,
    graph: Graph,
    smoothing: Number | str = 1,
    seed: int | None = 0,
    progress: bool = True,
    count: Count = None,
    bins: Bins = None,
) -> BayesNet:
    """The network with this graph whose tables are the data's shares, as floats.

    `smoothing` is added to every count. Missing cells are handled by EM. The seed matters only if
    a variable is hidden or seldom observed. A row is one case, or as many as its `count` column says.
    `bins` gives each measurement a number of bins, or the edges between them. A number in a later
    question then stands for its bin.

    >>> net = fit_network(load_asia().sample(5000, seed=0), {"smoker": [], "cancer": ["smoker"]})
    >>> round(net.prob({"cancer": "yes"}, given={"smoker": "yes"}), 1)
    0.1
    """
    graph = read_graph(graph)
    return fit_tables(Cases(frame, count, graph, bins), graph, smoothing, seed, progress)


def fit_tables(
    cases: Cases, graph: Graph, smoothing: Number | str, seed: int | None, progress: bool
) -> BayesNet:
    """`fit_network`, for cases that have already been read."""
    extra = float(to_smoothing(smoothing))
    families = [(*parents, variable) for variable, parents in graph.items()]
    if cases.incomplete:
        counts = EM(cases, graph, extra, progress).expected_counts(seed)
    else:
        counts = [cases.counts(family) for family in families]
    tables = []
    for (*parents, variable), own in zip(families, counts, strict=True):
        if extra == 0 and (empty := own.sum(axis=-1) < 1e-9).any():
            key = [cases.states[p][n] for p, n in zip(parents, np.argwhere(empty)[0], strict=True)]
            raise ValueError(
                _("The data has no case for {row}. Use smoothing=1.").format(
                    row=row_name(variable, parents, key)
                )
            )
        states = {name: cases.states[name] for name in (*parents, variable)}
        tables.append(Table(states, shares(own + extra)))
    return BayesNet(tables)


class Fit(NamedTuple):
    """The result of some rounds of EM."""

    tables: list[Array]
    counts: Sequence[Array] = ()
    score: float = -math.inf
    """What each round raises: the log likelihood of the cases and of the counts added by smoothing."""
    converged: bool = False


class EM:
    """The rounds of EM for these cases. A family is a variable's parents and then the variable."""

    def __init__(self, cases: Cases, graph: Graph, smoothing: float, progress: bool) -> None:
        self.cases, self.smoothing, self.progress = cases, smoothing, progress
        self.families = families = [(*parents, name) for name, parents in graph.items()]
        numbers, self.weights = cases.distinct()
        self.counts = [cases.counts(family) for family in families]  # From the complete rows.
        self.rows = Rows(list(map(Factor, families, self.counts)), numbers)

    def run(self, fit: Fit, most: int, progress: bool = False) -> Fit:
        """Share each case out by the present tables, recount, and repeat until nothing moves."""
        for _round in rounds(most, "EM", progress):
            if fit.converged:
                break
            self.rows.tables = Logarithms.of(map(Factor, self.families, fit.tables))
            counts, score = self.rows.expected_counts(self.weights)
            if self.smoothing:
                score += self.smoothing * sum(table.array.sum() for table in self.rows.tables)
            tables = [shares(own + max(self.smoothing, 1e-300)) for own in counts]
            moved = max(abs(new - old).max() for new, old in zip(tables, fit.tables, strict=True))
            fit = Fit(tables, counts, score, moved < TOLERANCE)
        return fit

    def expected_counts(self, seed: int | None) -> Sequence[Array]:
        """Each family's counts, with every incomplete case shared out by the best tables found."""
        best = self.run(Fit([shares(own + 1) for own in self.counts]), MOST_ROUNDS, self.progress)
        # States that start alike stay alike in every round. That is a saddle, and not a maximum.
        if unsure := self.unsure_states():
            generator = np.random.default_rng(seed)
            # A single unsure state has no other state to be confused with.
            tries = RANDOM_STARTS if max(unsure.values()) > 1 else 1
            rival = self.best_of(
                [self.random_start(best, unsure, generator) for _try in range(tries)]
            )
            if rival.score > best.score + MARGIN:
                best = rival
        if not best.converged:
            warnings.warn(
                _("EM was still moving after {most:,} rounds.").format(most=MOST_ROUNDS),
                stacklevel=4,
            )
        return best.counts

    def random_start(self, fit: Fit, unsure: Collection[str], generator: Generator) -> Fit:
        """The fit's tables, with random ones in place of those that mention an unsure variable."""
        tables = list(fit.tables)
        for at, (family, own) in enumerate(zip(self.families, self.counts, strict=True)):
            if any(name in unsure for name in family):
                # A row without cases starts near the overall shares, so that it can attract some.
                overall = shares(self.cases.counts(family[-1:]) + 1)
                tables[at] = shares((own + overall) * generator.exponential(size=own.shape))
        return Fit(tables)

    def best_of(self, starts: list[Fit]) -> Fit:
        """Successive halving: run each start briefly and drop the worse half, until one is left."""
        for _round in rounds(
            math.ceil(math.log2(len(starts))), _("Comparing starts"), self.progress
        ):
            starts = [self.run(fit, ROUNDS_PER_HALVING) for fit in starts]
            starts = sorted(starts, key=lambda fit: -fit.score)[: math.ceil(len(starts) / 2)]
        return self.run(starts[0], MOST_ROUNDS, self.progress)

    def unsure_states(self) -> dict[str, int]:
        """For each parent that has any, how many states the complete rows may not tell apart.

        They are the states that are never seen with a child, or all states if most cases lack the parent.
        """
        unsure = {}
        for name in self.cases.incomplete:
            with_child = [
                np.moveaxis(own, family.index(name), 0).reshape(len(self.cases.states[name]), -1)
                for family, own in zip(self.families, self.counts, strict=True)
                if name in family[:-1]
            ]
            if with_child:
                unseen = np.hstack(with_child).sum(axis=1) == 0
                is_rare = self.cases.counts([name]).sum() < self.cases.size / 2
                unsure[name] = len(unseen) if is_rare else int(unseen.sum())
        return {name: number for name, number in unsure.items() if number}


def shares(counts: Array) -> Array:
    """Each row of counts divided by its total."""
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
