"""Choosing the order in which to eliminate variables, before any table is built."""

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from course_utils.formatting import decimal
from course_utils.networks.factors import Factor

# Below this many entries a step, looking for a better order takes longer than using the first one.
CHEAP = 60_000
FEW_FACTORS, TINY = 12, 1000
MOST_ENTRIES, MOST_EXACT_ENTRIES = 100_000_000, 2_000_000


class TooLargeError(ValueError):
    """An exact answer would take too much memory or time."""


class Plan(NamedTuple):
    """An order of elimination, with the variables that each step leaves and the size of its product."""

    order: list[str]
    left: list[tuple[str, ...]]
    sizes: list[int]
    kept: tuple[str, ...]
    entries: int
    """In all those products and the answer."""

    def within(self, most: int) -> "Plan":
        if self.entries > most:
            raise TooLargeError(
                f"The tables for an exact answer would hold at least {decimal(self.entries)} "
                f"entries in the order tried, and the limit is {most:,}. Estimate the answer by "
                "sampling instead, with net.estimate()."
            )
        return self


class Links:
    """Which variables share a table, as elimination goes on. Each is its own neighbour too."""

    def __init__(self, factors: Iterable[Factor]) -> None:
        self.sizes: dict[str, int] = {}
        self.near: dict[str, set[str]] = {}
        for variables, array in factors:
            for axis, name in enumerate(variables):
                if name in self.near:
                    self.near[name].update(variables)
                else:
                    self.near[name], self.sizes[name] = set(variables), array.shape[axis]

    def table_size(self, variable: str) -> int:
        return math.prod(map(self.sizes.__getitem__, self.near[variable]))

    def new_links(self, variable: str) -> int:
        """The pairs that eliminating it would join, each weighted by its number of states."""
        near, sizes = self.near[variable], self.sizes
        return sum(sizes[a] * sum(map(sizes.__getitem__, near - self.near[a])) for a in near)

    def eliminate(self, variable: str) -> set[str]:
        """Join its neighbours to one another, and return them."""
        near = self.near.pop(variable)
        near.remove(variable)
        for name in near:
            self.near[name] |= near
            self.near[name].remove(variable)
        return near


def plan(
    factors: Sequence[Factor], kept: tuple[str, ...], most: float, first: Sequence[str] = ()
) -> Plan:
    """A good order for the variables not kept, beginning with `first`. It may stop past `most`."""
    best = _greedy(Links(factors), kept, most, first, thorough=False)
    if best.entries > min(CHEAP * len(best.order), most / 10):
        second = _greedy(Links(factors), kept, most, first, thorough=True)
        best = min(best, second, key=lambda each: each.entries)
    if best.entries > most and not first:
        # On a grid, going row by row beats working inwards from every corner at once.
        listed = [name for name in Links(factors).near if name not in kept]
        third = _greedy(Links(factors), kept, most, listed, thorough=False)
        best = min(best, third, key=lambda each: each.entries)
    return best


def in_one_step(factors: Sequence[Factor], kept: tuple[str, ...]) -> Plan | None:
    """Plain enumeration, if the whole product is so small that planning would take longer."""
    if len(factors) > FEW_FACTORS:
        return None
    sizes = {
        name: size
        for names, array in factors
        for name, size in zip(names, array.shape, strict=True)
    }
    entries = math.prod(sizes.values())
    return Plan([], [], [], kept, entries) if entries <= TINY else None


def _greedy(
    links: Links, kept: tuple[str, ...], most: float, first: Sequence[str], thorough: bool
) -> Plan:
    """Always take the variable with the smallest table or, if `thorough`, the fewest new links."""

    def fewest_links(variable: str) -> tuple[int, int]:
        size = links.table_size(variable)
        # A table past the limit is no candidate, so its many links need not be counted.
        return (links.new_links(variable) if size <= most else size, size)

    cost: Callable[[str], Any] = fewest_links if thorough else links.table_size
    costs = {name: cost(name) for name in links.near if name not in kept}
    waiting = sorted(zip(costs.values(), costs, strict=True))
    order: list[str] = []
    left, sizes, entries = [], [], math.prod(links.sizes[name] for name in kept)
    while costs and entries <= most:
        if len(order) < len(first):
            variable = first[len(order)]
        else:
            price, variable = heapq.heappop(waiting)
            if costs.get(variable) != price:
                continue
        price = costs.pop(variable)
        order.append(variable)
        sizes.append(price[1] if thorough else price)
        entries += sizes[-1]
        changed = links.eliminate(variable)
        left.append(tuple(sorted(changed)))
        if thorough and price[0]:
            # New links change the count for the neighbours' neighbours too.
            changed = changed.union(*(links.near[name] for name in changed if name not in kept))
        for name in changed:
            if name in costs and (price := cost(name)) != costs[name]:
                costs[name] = price
                heapq.heappush(waiting, (price, name))
    return Plan(order, left, sizes, kept, entries)
