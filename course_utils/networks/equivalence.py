"""Which arrows' directions data can reveal."""

from itertools import combinations, permutations
from typing import Literal, TypeAlias

from course_utils.formatting import listing
from course_utils.networks.graph import Graph, read_graph

Arrow: TypeAlias = tuple[str, str]
Difference: TypeAlias = Literal["missing", "extra", "misdirected"]


def reversible_arrows(graph: Graph) -> list[Arrow]:
    """The arrows that point the other way in some graph with the very same independences."""
    graph = read_graph(graph)
    arrows = [(parent, child) for child in graph for parent in graph[child]]
    near = {name: set(graph[name]) for name in graph}
    for parent, child in arrows:
        near[parent].add(child)
    # A collider whose parents are not joined can be seen in data. Meek's rules find what follows.
    fixed = {(a, c) for c in graph for a, b in permutations(graph[c], 2) if b not in near[a]}

    def is_forced(tail: str, head: str) -> bool:
        new_collider = any((a, tail) in fixed and a not in near[head] for a in graph[tail])
        cycle = any({(tail, a), (a, head)} <= fixed for a in graph[head])
        beside = [
            a for a in near[tail] if (a, head) in fixed and not {(a, tail), (tail, a)} & fixed
        ]
        either = any(b not in near[a] for a, b in combinations(beside, 2))
        return new_collider or cycle or either

    while forced := [arrow for arrow in arrows if arrow not in fixed and is_forced(*arrow)]:
        fixed.update(forced)
    return [arrow for arrow in arrows if arrow not in fixed]


def graph_differences(learned: Graph, true: Graph) -> dict[Arrow, Difference]:
    """The edits between two graphs, not counting directions that data could never reveal."""
    learned, true = read_graph(learned), read_graph(true)
    if learned.keys() != true.keys():
        raise ValueError(
            f"Only one of the graphs has {listing(sorted(learned.keys() ^ true.keys()))}."
        )
    ours, theirs = _links(learned), _links(true)
    differences: dict[Arrow, Difference] = {}
    for pair, (arrow, is_fixed) in ours.items():
        if pair not in theirs:
            differences[arrow] = "extra"
        elif is_fixed != theirs[pair][1] or (is_fixed and arrow != theirs[pair][0]):
            differences[arrow] = "misdirected"
    return differences | {
        arrow: "missing" for pair, (arrow, _) in theirs.items() if pair not in ours
    }


def _links(graph: Graph) -> dict[frozenset[str], tuple[Arrow, bool]]:
    """For each joined pair: its arrow, and whether the direction is fixed."""
    free = set(reversible_arrows(graph))
    arrows = [(parent, child) for child in graph for parent in graph[child]]
    return {frozenset(arrow): (arrow, arrow not in free) for arrow in arrows}
