"""Choosing the order in which to eliminate variables, before any table is built."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from course_utils.formatting import decimal
from course_utils.language import _
from course_utils.networks.factors import Factor, variables_of

# Below this many entries a step, looking for a better order takes longer than using the first one.
CHEAP = 60_000
MOST_ENTRIES, MOST_EXACT_ENTRIES = 100_000_000, 2_000_000


class TooLargeError(ValueError):
    """An exact answer would take too much memory or time.

    >>> alarm = load_alarm()
    >>> alarm.query(alarm.variables)  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    TooLargeError: The tables for an exact answer would hold at least 1.73e+16 entries
    """


class Plan(NamedTuple):
    """An order of elimination, and what it will cost."""

    steps: dict[str, tuple[tuple[str, ...], int]]
    """For each variable in turn: its neighbours at that time, and the size of its product."""
    kept: tuple[str, ...]
    entries: int
    """The entries in all those products and in the answer."""

    def within(self, most: int) -> "Plan":
        if self.entries > most:
            raise TooLargeError(
                _(
                    "The tables for an exact answer would hold at least {entries} entries in the "
                    "order tried, and the limit is {most:,}. Estimate the answer by sampling instead, "
                    "with net.estimate()."
                ).format(entries=decimal(self.entries), most=most)
            )
        return self


def plan(
    factors: Sequence[Factor], kept: tuple[str, ...], most: float, first: Sequence[str] = ()
) -> Plan:
    """A good order for the variables not kept. It begins with `first`, and may stop past `most`."""
    plans = [best := _greedy(factors, kept, most, first)]
    if best.entries <= min(CHEAP * len(best.steps), most / 10):
        return best
    plans.append(_greedy(factors, kept, most, first, min_fill=True))
    if not first and all(each.entries > most for each in plans):
        # On a grid, going row by row is better than working inwards from every corner at once.
        listed = [name for name in variables_of(factors) if name not in kept]
        plans.append(_greedy(factors, kept, most, listed))
    return min(plans, key=lambda each: each.entries)


def _greedy(
    factors: Sequence[Factor],
    kept: tuple[str, ...],
    most: float,
    first: Sequence[str],
    min_fill: bool = False,
) -> Plan:
    """Always take the variable with the smallest table or, with `min_fill`, the fewest new links."""
    states: dict[str, int] = {}
    # The variables that share a factor with each variable, which include the variable itself.
    near: dict[str, set[str]] = defaultdict(set)
    for factor in factors:
        for name, count in zip(factor.variables, factor.array.shape, strict=True):
            near[name].update(factor.variables)
            states[name] = count

    def size(variable: str) -> int:
        entries = 1
        for name in near[variable]:
            entries *= states[name]
        return entries

    def fill(variable: str) -> tuple[int, int]:
        """The pairs that eliminating it would link, weighted by their states, and then its size."""
        own, entries = near[variable], size(variable)
        if entries > most:  # It is no candidate, so its many links need not be counted.
            return entries, entries
        links = 0
        for one in own:
            for other in own - near[one]:
                links += states[one] * states[other]
        return links, entries

    cost: Callable[[str], Any] = fill if min_fill else size
    costs = {name: cost(name) for name in near if name not in kept}
    heap = sorted(zip(costs.values(), costs, strict=True))
    steps: dict[str, tuple[tuple[str, ...], int]] = {}
    total = math.prod(map(states.__getitem__, kept))
    while costs and total <= most:
        if len(steps) < len(first):
            variable = first[len(steps)]
        else:
            price, variable = heapq.heappop(heap)
            if costs.get(variable) != price:  # A later entry of the heap has replaced this one.
                continue
        price = costs.pop(variable)
        entries = price[1] if min_fill else price
        total += entries
        neighbours = near.pop(variable)
        neighbours.remove(variable)
        steps[variable] = tuple(sorted(neighbours)), entries
        for name in neighbours:
            near[name] |= neighbours
            near[name].remove(variable)
        if min_fill and price[0]:
            # A new link changes the fill of every variable that is near both its ends.
            around = set().union(*(near[name] for name in neighbours if name not in kept))
            neighbours |= {name for name in around if len(near[name] & neighbours) > 1}
        for name in neighbours:
            if name in costs and (price := cost(name)) != costs[name]:
                costs[name] = price
                heapq.heappush(heap, (price, name))
    return Plan(steps, kept, total)
