"""Reading independence off the graph."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from course_utils.formatting import joined
from course_utils.language import _
from course_utils.networks.graph import Graph, children_of, with_ancestors
from course_utils.showing import Shown

MOST_PATHS = 12


class Path(NamedTuple):
    """A route between two variables, along arrows in either direction."""

    nodes: tuple[str, ...]
    text: str
    blocked_at: tuple[str, ...]
    reason: str


@dataclass(frozen=True, repr=False)
class Separation(Shown):
    """Whether two variables are d-separated, and why: an open path, or what blocks each path."""

    first: str
    second: str
    given: tuple[str, ...]
    separated: bool
    paths: tuple[Path, ...]
    complete: bool = True
    """False if there are more paths than are listed, all of them longer and all blocked."""

    def __bool__(self) -> bool:
        return self.separated


def open_path(graph: Graph, first: str, second: str, given: Collection[str]) -> list[str] | None:
    """A shortest path along which evidence can travel, or None if they are d-separated."""
    if first in given or second in given:
        return None
    children, opens_collider = children_of(graph), with_ancestors(graph, given)
    # What may follow a node depends on whether we reached it down an arrow or up one.
    came_from: dict[tuple[str, bool], tuple[str, bool] | None] = {(first, False): None}
    waiting = deque(came_from)
    while waiting:
        node, came_down = here = waiting.popleft()
        if node == second:
            trail = [here]
            while previous := came_from[trail[-1]]:
                trail.append(previous)
            return [name for name, _ in reversed(trail)]
        onward = [(child, True) for child in children[node] if node not in given]
        if node in opens_collider if came_down else node not in given:
            onward += [(parent, False) for parent in graph[node]]
        for step in onward:
            if step not in came_from:
                came_from[step] = here
                waiting.append(step)
    return None


def separation(graph: Graph, first: str, second: str, given: tuple[str, ...]) -> Separation:
    """The verdict of `open_path`, with its reasons."""
    if nodes := open_path(graph, first, second, given):
        return Separation(first, second, given, False, (_judge(graph, nodes, given),))
    routes = [] if first in given or second in given else _shortest_paths(graph, first, second)
    paths = tuple(_judge(graph, route, given) for route in routes[:MOST_PATHS])
    return Separation(first, second, given, True, paths, len(routes) <= MOST_PATHS)


def markov_blanket(graph: Graph, variable: str) -> list[str]:
    """Its parents, its children, and its children's other parents."""
    children = children_of(graph)[variable]
    near = {*graph[variable], *children, *(parent for child in children for parent in graph[child])}
    return [name for name in graph if name in near and name != variable]


def _shortest_paths(graph: Graph, first: str, second: str) -> list[list[str]]:
    """One more path than is shown, if there are that many. There can be astronomically many."""
    import networkx

    links = networkx.from_dict_of_lists(graph)
    if not networkx.has_path(links, first, second):
        return []
    paths = islice(networkx.shortest_simple_paths(links, first, second), MOST_PATHS + 1)
    # Ties go by the graph's own order, which is the same in every language.
    place = {name: number for number, name in enumerate(graph)}
    return sorted(paths, key=lambda path: (len(path), [place[name] for name in path]))


def _judge(graph: Graph, nodes: Sequence[str], given: Collection[str]) -> Path:
    """Go along the path, and say of each node on the way whether it blocks."""
    blocks, opened = {}, []
    for before, node, after in zip(nodes, nodes[1:], nodes[2:], strict=False):
        arrows_in = (before in graph[node]) + (after in graph[node])
        if arrows_in < 2:
            if node in given:
                blocks[node] = (
                    _("{node} is observed, in a chain")
                    if arrows_in
                    else _("{node} is observed, in a fork")
                ).format(node=node)
        elif node in given:
            opened.append(_("the collider {node} is observed").format(node=node))
        elif below := [name for name in given if node in with_ancestors(graph, [name])]:
            opened.append(
                _("the collider {node} has an observed descendant, {descendant}").format(
                    node=node, descendant=below[0]
                )
            )
        else:
            blocks[node] = _(
                "{node} is a collider, and neither it nor a descendant is observed"
            ).format(node=node)
    text = nodes[0] + "".join(f" {'→' if a in graph[b] else '←'} {b}" for a, b in pairwise(nodes))
    clear = (
        _("nothing on the way is observed") if len(nodes) > 2 else _("nothing lies between them")
    )
    reason = joined(blocks.values() or opened, "; ") or clear
    return Path(tuple(nodes), text, tuple(blocks), reason)
