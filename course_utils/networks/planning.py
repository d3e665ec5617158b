"""Choosing the order in which to eliminate variables, before any table is built."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from course_utils.formatting import decimal
from course_utils.networks.factors import Factor

# Below this many entries, looking for a better order takes longer than using the first one.
CHEAP = 200_000


class TooLargeError(ValueError):
    """An exact answer would take too much memory or time."""


class Plan(NamedTuple):
    """An order of elimination, and the size of the table that each step builds."""

    order: list[str]
    sizes: list[int]
    entries: int
    """In all those tables and the answer."""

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
        for factor in factors:
            for name, size in zip(factor.variables, factor.array.shape, strict=True):
                self.sizes[name] = size
                self.near.setdefault(name, set()).update(factor.variables)

    def table_size(self, variable: str) -> int:
        return math.prod(map(self.sizes.__getitem__, self.near[variable]))

    def new_links(self, variable: str) -> int:
        """The pairs that eliminating it would join, each weighted by its number of states."""
        near, sizes = self.near[variable], self.sizes
        return sum(sizes[a] * sum(map(sizes.__getitem__, near - self.near[a])) for a in near)

    def eliminate(self, variable: str) -> set[str]:
        """Join its neighbours to one another, and return them."""
        near = self.near.pop(variable) - {variable}
        for name in near:
            self.near[name] |= near
            self.near[name].remove(variable)
        return near


def plan(
    factors: Sequence[Factor], kept: Collection[str], most: float, first: Sequence[str] = ()
) -> Plan:
    """A good order for the variables not kept, beginning with `first`. It may stop past `most`."""
    best = _greedy(Links(factors), kept, most, first, thorough=False)
    if best.entries > CHEAP:
        second = _greedy(Links(factors), kept, most, first, thorough=True)
        best = min(best, second, key=lambda each: each.entries)
    if best.entries > most and not first:
        # On a grid, going row by row beats working inwards from every corner at once.
        listed = [name for name in Links(factors).near if name not in kept]
        third = _greedy(Links(factors), kept, most, listed, thorough=False)
        best = min(best, third, key=lambda each: each.entries)
    return best


def _greedy(
    links: Links, kept: Collection[str], most: float, first: Sequence[str], thorough: bool
) -> Plan:
    """Always take the variable with the smallest table or, if `thorough`, the fewest new links."""
    order, sizes = [], []
    entries = math.prod(links.sizes[name] for name in kept)
    for variable in first:
        order.append(variable)
        sizes.append(links.table_size(variable))
        entries += sizes[-1]
        if entries > most:
            return Plan(order, sizes, entries)
        links.eliminate(variable)

    def cost(variable: str) -> tuple[int, int]:
        size = links.table_size(variable)
        # A table past the limit is no candidate, so its many links need not be counted.
        return (links.new_links(variable) if thorough and size <= most else size, size)

    costs = {name: cost(name) for name in links.near if name not in kept}
    waiting = sorted((price, name) for name, price in costs.items())
    while waiting and entries <= most:
        price, variable = heapq.heappop(waiting)
        if costs.get(variable) != price:
            continue
        order.append(variable)
        sizes.append(costs.pop(variable)[1])
        entries += sizes[-1]
        changed = links.eliminate(variable)
        if thorough and price[0]:
            changed = changed.union(*(links.near[name] for name in changed if name not in kept))
        for name in changed & costs.keys():
            costs[name] = cost(name)
            heapq.heappush(waiting, (costs[name], name))
    return Plan(order, sizes, entries)
