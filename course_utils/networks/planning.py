"""Choosing the order in which to eliminate variables, before any table is built."""

import heapq
import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from course_utils.formatting import decimal
from course_utils.networks.factors import Factor

Neighbours: TypeAlias = dict[str, set[str]]

# Below this many entries, looking for a better order takes longer than using the first one.
CHEAP = 200_000


class TooLargeError(ValueError):
    """An exact answer would take too much memory or time."""


class Plan(NamedTuple):
    """An order of elimination, and the number of entries in all the tables that it builds."""

    order: list[str]
    entries: int


def elimination_order(factors: Sequence[Factor], kept: Collection[str], most: int) -> list[str]:
    """A good order for the variables not kept, or a refusal if it needs over `most` entries."""
    sizes = {v: n for f in factors for v, n in zip(f.variables, f.array.shape, strict=True)}

    def table_size(variable: str, neighbours: Neighbours) -> int:
        return math.prod(sizes[name] for name in neighbours[variable])

    def new_links(variable: str, neighbours: Neighbours) -> int:
        near = neighbours[variable]
        return sum(len(near - neighbours[name]) for name in near)

    plan = _greedy(factors, sizes, kept, table_size, most)
    if plan.entries > CHEAP:
        plan = min(plan, _greedy(factors, sizes, kept, new_links, most), key=lambda p: p.entries)
    if plan.entries > most:
        raise TooLargeError(
            f"An exact answer needs tables with at least {decimal(plan.entries)} entries, and the "
            f"limit is {most:,}. Estimate it by sampling instead: draw cases with "
            "net.sample(100_000) and count."
        )
    return plan.order


def _greedy(
    factors: Sequence[Factor],
    sizes: dict[str, int],
    kept: Collection[str],
    cost: Callable[[str, Neighbours], int],
    most: int,
) -> Plan:
    """Always eliminate the cheapest variable next. Give up once past `most` entries."""
    # A variable's neighbours are those that share a table with it, itself included.
    neighbours: Neighbours = {name: set() for name in sizes}
    for factor in factors:
        for name in factor.variables:
            neighbours[name].update(factor.variables)
    costs = {name: cost(name, neighbours) for name in sizes if name not in kept}
    waiting = sorted((price, name) for name, price in costs.items())
    order: list[str] = []
    entries = math.prod(sizes[name] for name in kept)
    while waiting and entries <= most:
        price, variable = heapq.heappop(waiting)
        if costs.get(variable) != price:
            continue
        del costs[variable]
        order.append(variable)
        near = neighbours.pop(variable)
        entries += math.prod(sizes[name] for name in near)
        near.remove(variable)
        for name in near:
            neighbours[name] |= near
            neighbours[name].remove(variable)
        for name in near & costs.keys():
            costs[name] = cost(name, neighbours)
            heapq.heappush(waiting, (costs[name], name))
    return Plan(order, entries)
