"""Learning a network's graph: the BIC score, Chow-Liu trees, hill climbing and structural EM."""

import math
import numbers
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
import pandas as pd

from course_utils.bins import Bins
from course_utils.language import _
from course_utils.names import (
    refuse_table,
    require_distinct,
    require_ordered,
    require_variable,
    variable_list,
)
from course_utils.networks.factors import Factor, Logarithms
from course_utils.networks.graph import Arrow, Graph, parents_first, read_graph
from course_utils.networks.parameter_learning import Cases, rounds, shares
from course_utils.networks.rows import Rows
from course_utils.quantities import Array
from course_utils.tables.counts import Count
from course_utils.tables.table import MOST_CELLS

MOST_FILLINGS, MOST_COPIES, ENOUGH_COPIES = 10, 20, 20_000
SEARCH_OPTIONS = ("required", "forbidden", "tiers", "max_parents", "restarts", "seed")


def bic(frame: pd.DataFrame, graph: Graph, count: Count = None, bins: Bins = None) -> float:
    """The log likelihood, less ½ log(cases) for each free number. Higher is better.

    >>> patients, linked = load_asia().sample(5000, seed=0), {"smoker": [], "cancer": ["smoker"]}
    >>> bic(patients, linked) > bic(patients, {"smoker": [], "cancer": []})
    True
    """
    graph = read_graph(graph)
    cases = Cases(frame, count, graph, bins)
    if cases.incomplete:
        raise ValueError(
            _(
                "{name!r} has missing cells, and the BIC is counted from whole rows. Use "
                "frame.dropna() here."
            ).format(name=cases.incomplete[0])
        )
    return sum(family_bic(cases, variable, parents) for variable, parents in graph.items())


def family_bic(cases: Cases, variable: str, parents: Sequence[str]) -> float:
    """One variable's part of the BIC. It depends on no other variable's parents."""
    free = (len(cases.states[variable]) - 1) * math.prod(len(cases.states[p]) for p in parents)
    return family_log_likelihood(cases, variable, parents) - free * math.log(cases.size) / 2


def family_log_likelihood(cases: Cases, variable: str, parents: Sequence[str]) -> float:
    """Σ count × log(count / row total), over the variable's table."""
    counts = cases.counts([*parents, variable])
    totals = counts.sum(axis=-1)
    counts, totals = counts[counts > 0], totals[totals > 0]
    return float(counts @ np.log(counts) - totals @ np.log(totals))


def chow_liu(
    frame: pd.DataFrame,
    root: str | None = None,
    progress: bool = True,
    count: Count = None,
    bins: Bins = None,
    target: str | None = None,
) -> dict[str, list[str]]:
    """The tree with the highest likelihood. Its arrows lead away from `root`, or the first column.

    A `target` stays outside the tree, and is a parent of every other variable. That graph is
    tree-augmented naive Bayes (TAN).

    >>> patients = load_asia().sample(5000, seed=0)[["smoker", "cancer", "bronchitis"]]
    >>> chow_liu(patients, root="smoker")
    {'smoker': [], 'cancer': ['smoker'], 'bronchitis': ['smoker']}
    """
    cases = Cases(frame, count, bins=bins)
    common = variable_list([] if target is None else target, cases.states)
    if not (features := [name for name in cases.states if name != target]):
        raise ValueError(
            _("The data has no column other than the target, {target!r}.").format(target=target)
        )
    require_variable(first := features[0] if root is None else root, features)
    return structural_em(cases, lambda whole: _grow_tree(whole, first, common, progress), seed=0)


def _grow_tree(
    cases: Cases, newest: str, common: Sequence[str], progress: bool
) -> dict[str, list[str]]:
    """The best tree with this root, if all its variables also have the `common` parents."""
    graph = {name: [] if name in common else [*common] for name in cases.states}
    alone = {name: family_log_likelihood(cases, name, graph[name]) for name in graph}
    # Grow the tree from the root, always adding the variable that gains most from a parent in it.
    gains = {name: -np.inf for name in graph if name not in (newest, *common)}
    for _round in rounds(len(gains), _("Growing the tree"), progress):
        for name in gains:
            gain = round(family_log_likelihood(cases, name, [*common, newest]) - alone[name], 6)
            if gain > gains[name]:
                gains[name], graph[name] = gain, [*common, newest]
        newest = max(gains, key=gains.__getitem__)
        del gains[newest]
    return graph


def structural_em(
    cases: Cases, learn: Callable[[Cases], dict[str, list[str]]], seed: int | None
) -> dict[str, list[str]]:
    """Fill the gaps from the present network, learn a graph from the filled rows, and repeat."""
    if not cases.incomplete:
        return learn(cases)
    numbers, weights = cases.distinct()
    # A case is shared among several random completions, so that no single draw can make an arrow.
    copies = np.ceil(weights * np.clip(ENOUGH_COPIES / cases.size, 1, MOST_COPIES)).astype(np.int64)
    with_gaps = weights[np.min(list(numbers.values()), axis=0) < 0].sum() / weights.sum()
    filled, generator = cases, np.random.default_rng(seed)
    graph: dict[str, list[str]] = {name: [] for name in numbers}
    for done in range(1, MOST_FILLINGS + 1):
        families = [(*parents, name) for name, parents in graph.items()]
        tables = Logarithms.of(Factor(own, shares(filled.counts(own) + 1)) for own in families)
        rows, cells, drawn = Rows(tables, numbers).completions(copies, generator)
        filled = cases.with_rows(cells, drawn * (weights / copies)[rows])
        graph = learn(filled)
        # The first filling ignores every arrow. Each round keeps about `with_gaps` of that error.
        if with_gaps**done < 0.05:
            break
    return graph


class HillClimbing:
    """A graph is a matrix here: `arrows[a, b]` says whether a is a parent of b."""

    def __init__(self, cases: Cases, required: Array, forbidden: Array, max_parents: int) -> None:
        self.cases, self.names, self.max_parents = cases, list(cases.states), max_parents
        self.required, self.forbidden = required, forbidden | np.eye(len(required), dtype=bool)
        self.score, self.gains_of = cache(self._score), cache(self._gains_of)

    def total(self, arrows: Array) -> float:
        return sum(self.score(child, _parents(arrows, child)) for child in range(len(arrows)))

    def climb(self, arrows: Array) -> Array:
        """Add, remove or reverse whichever arrow gains most, until none gains."""
        arrows = arrows.copy()
        gains = np.array([self.gains_of(b, _parents(arrows, b)) for b in range(len(arrows))]).T
        while True:
            reaches = _reach(arrows)
            toggle = np.where(reaches.T, -np.inf, gains)
            reverse = np.where(self._reversible(arrows, reaches), gains + gains.T, -np.inf)
            # Rounding settles ties by position, and not by the last digits of a float.
            moves = np.round([toggle, reverse], 5)
            if moves.max() <= 0:
                return arrows
            is_reversal, a, b = map(int, np.unravel_index(moves.argmax(), moves.shape))
            arrows[a, b], arrows[b, a] = not arrows[a, b], is_reversal
            for child in (a, b):
                gains[:, child] = self.gains_of(child, _parents(arrows, child))

    def perturb(self, arrows: Array, generator: np.random.Generator) -> Array:
        """A random graph near this one: around one variable, arrows are removed or reversed."""
        arrows = arrows.copy()
        links = arrows | arrows.T
        centre = int(generator.random() * len(arrows))
        near = links[centre] | (np.arange(len(arrows)) == centre)
        if generator.random() < 0.5:
            near |= links[near].any(axis=0)
        patch = near[:, None] & near
        if generator.random() < 0.25:
            return np.asarray(arrows & ~patch | self.required)
        for _turn in range(1 + int(generator.random() * near.sum())):
            has_room = arrows.sum(axis=0)[:, None] < self.max_parents
            options = np.argwhere(self._reversible(arrows, _reach(arrows)) & patch & has_room)
            if len(options):
                a, b = options[int(generator.random() * len(options))]
                arrows[a, b], arrows[b, a] = False, True
        return arrows

    def _reversible(self, arrows: Array, reaches: Array) -> Array:
        """An arrow can be reversed unless a longer directed path joins its ends."""
        detour = arrows.astype(np.float32) @ reaches.astype(np.float32) > 0
        return np.asarray(arrows & ~detour & ~self.required & ~self.forbidden.T)

    def _score(self, child: int, parents: frozenset[int]) -> float:
        names = [self.names[parent] for parent in sorted(parents)]
        if math.prod(len(self.cases.states[n]) for n in [*names, self.names[child]]) > MOST_CELLS:
            return -math.inf
        return family_bic(self.cases, self.names[child], names)

    def _gains_of(self, child: int, parents: frozenset[int]) -> list[float]:
        """What the score gains if each variable is made, or ceases to be, a parent of this one."""
        now, is_full = self.score(child, parents), len(parents) >= self.max_parents
        barred = self.required[:, child] | self.forbidden[:, child]
        return [
            -math.inf
            if barred[other] or (is_full and other not in parents)
            else self.score(child, parents ^ {other}) - now
            for other in range(len(self.names))
        ]


def learn_structure(
    frame: pd.DataFrame,
    required: Iterable[Arrow] = (),
    forbidden: Iterable[Arrow] = (),
    max_parents: int = 4,
    restarts: int | None = None,
    seed: int | None = 0,
    progress: bool = True,
    count: Count = None,
    bins: Bins = None,
    tiers: Iterable[Iterable[str]] = (),
) -> dict[str, list[str]]:
    """The best graph found by hill climbing on the BIC, as `{variable: its parents}`.

    To escape a local optimum it changes part of the best graph at random and climbs again,
    `restarts` times: by default 20 for each variable. An arrow is a pair, `(parent, child)`.
    `tiers` lists groups of variables, earliest first, and any other variables form a last tier.
    No arrow may point into an earlier tier.

    >>> patients = load_asia().sample(5000, seed=0)[["smoker", "cancer", "bronchitis"]]
    >>> learn_structure(patients, forbidden=[("cancer", "smoker"), ("bronchitis", "smoker")])
    {'smoker': [], 'cancer': ['smoker'], 'bronchitis': ['smoker']}
    """
    cases = Cases(frame, count, bins=bins)
    return search_graph(cases, seed, progress, required, forbidden, max_parents, restarts, tiers)


def require_search_options(options: Iterable[str]) -> None:
    """Raise unless each of these is an option that a caller may pass on to the search."""
    for option in options:
        require_variable(option, SEARCH_OPTIONS, "search option")


def search_graph(
    cases: Cases,
    seed: int | None,
    progress: bool,
    required: Iterable[Arrow] = (),
    forbidden: Iterable[Arrow] = (),
    max_parents: int = 4,
    restarts: int | None = None,
    tiers: Iterable[Iterable[str]] = (),
) -> dict[str, list[str]]:
    """`learn_structure`, for cases that have already been read."""
    names = list(cases.states)
    restarts = 20 * len(names) if restarts is None else restarts
    for what, value in {"max_parents": max_parents, "restarts": restarts}.items():
        if not isinstance(value, numbers.Integral) or value < 0:
            raise ValueError(
                _("{what} must be a whole number from 0 up, not {value!r}.").format(
                    what=what, value=value
                )
            )
    start, backwards = _matrix(required, names), _backwards(tiers, names)
    barred = _matrix(forbidden, names) | backwards
    parents_first(_graph(start, names))
    for a, b in np.argwhere(start & backwards):
        raise ValueError(
            _("The required arrow {parent} → {child} points into an earlier tier.").format(
                parent=names[a], child=names[b]
            )
        )
    for a, b in np.argwhere(start & barred):
        raise ValueError(
            _("The arrow {parent} → {child} is both required and forbidden.").format(
                parent=names[a], child=names[b]
            )
        )
    for child in np.flatnonzero(start.sum(axis=0) > max_parents):
        raise ValueError(
            _("{child!r} is required to have over max_parents={max_parents}.").format(
                child=names[child], max_parents=max_parents
            )
        )

    def learn(whole: Cases) -> dict[str, list[str]]:
        search, generator = (
            HillClimbing(whole, start, barred, max_parents),
            np.random.default_rng(seed),
        )
        best = search.climb(start)
        for _round in rounds(restarts, _("Searching"), progress):
            rival = search.climb(search.perturb(best, generator))
            # Taking an equal score too lets the search move among equivalent graphs.
            if search.total(rival) > search.total(best) - 1e-5:
                best = rival
        return _graph(best, names)

    return structural_em(cases, learn, seed)


def _backwards(tiers: Iterable[Iterable[str]], names: list[str]) -> Array:
    """Whether an arrow from a to b would point into an earlier tier."""
    require_ordered(tiers)
    listed = list(tiers)
    if any(isinstance(tier, str) for tier in listed):
        raise ValueError(_("Write each tier as a list, as in tiers=[['age', 'sex'], ['smoker']]."))
    groups = [variable_list(tier, names) for tier in listed]
    require_distinct((name for group in groups for name in group), "tier")
    tier_of = {name: number for number, group in enumerate(groups) for name in group}
    order = np.array([tier_of.get(name, len(groups)) for name in names])
    return np.asarray(order[:, None] > order)


def _parents(arrows: Array, child: int) -> frozenset[int]:
    return frozenset(np.flatnonzero(arrows[:, child]).tolist())


def _reach(arrows: Array) -> Array:
    """Whether a path of one or more arrows leads from a to b."""
    reach = arrows.astype(np.float32)
    while not np.array_equal(reach, further := np.sign(reach + reach @ reach)):
        reach = further
    return np.asarray(reach > 0)


def _matrix(arrows: Iterable[Arrow], names: list[str]) -> Array:
    matrix = np.zeros((len(names), len(names)), dtype=bool)
    for arrow in arrows:
        refuse_table(arrow)
        if not isinstance(arrow, tuple | list) or len(arrow) != 2:
            raise ValueError(
                _("List arrows as pairs, [(parent, child), …], not as {arrow!r}.").format(
                    arrow=arrow
                )
            )
        for name in arrow:
            require_variable(name, names)
        matrix[names.index(arrow[0]), names.index(arrow[1])] = True
    return matrix


def _graph(arrows: Array, names: list[str]) -> dict[str, list[str]]:
    return {name: [names[p] for p in sorted(_parents(arrows, n))] for n, name in enumerate(names)}
