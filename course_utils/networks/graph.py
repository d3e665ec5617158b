"""The arrows of a network, written as `{variable: its parents}`, and which of them data can direct."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations
from typing import Literal, TypeAlias

from course_utils.formatting import listing
from course_utils.language import _
from course_utils.names import name_list, refuse_table, require_distinct

Graph: TypeAlias = Mapping[str, Sequence[str]]
Arrow: TypeAlias = tuple[str, str]
Difference: TypeAlias = Literal["missing", "extra", "misdirected"]


def parents_first(graph: Graph) -> tuple[str, ...]:
    """An order in which every variable comes after its parents."""
    for variable, parents in graph.items():
        if unknown := [parent for parent in parents if parent not in graph]:
            raise ValueError(
                _(
                    "{variable!r} has the unknown parent {parent!r}. The variables are {variables}."
                ).format(variable=variable, parent=unknown[0], variables=listing(graph))
            )
    try:
        return tuple(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise ValueError(
            _("The arrows form a cycle: {cycle}.").format(cycle=" → ".join(error.args[1]))
        ) from None


def with_ancestors(graph: Graph, variables: Iterable[str]) -> set[str]:
    """These variables, their parents, their parents' parents, and so on."""
    found = set(variables)
    waiting = list(found)
    while waiting:
        for parent in graph[waiting.pop()]:
            if parent not in found:
                found.add(parent)
                waiting.append(parent)
    return found


def children_of(graph: Graph) -> dict[str, list[str]]:
    """The same arrows, listed by where they start."""
    children: dict[str, list[str]] = {name: [] for name in graph}
    for name, parents in graph.items():
        for parent in parents:
            children[parent].append(name)
    return children


def read_graph(graph: Graph) -> dict[str, tuple[str, ...]]:
    """A graph as a user wrote it, checked. A lone parent may stand without its list."""
    refuse_table(graph)
    if not isinstance(graph, Mapping) or not graph:
        raise ValueError(_("Write the graph as a dictionary, {variable: list of its parents}."))
    read = {name: name_list(graph[name]) for name in name_list(graph)}
    for name, parents in read.items():
        require_distinct(parents, "parent", name)
    parents_first(read)
    return read


def reversible_arrows(graph: Graph) -> list[Arrow]:
    """The arrows that point the other way in some graph with the very same independences.

    >>> reversible_arrows({"a": [], "b": ["a"], "c": ["b"]})
    [('a', 'b'), ('b', 'c')]
    """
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
        undecided = [a for a in near[tail] if not {(a, tail), (tail, a)} & fixed]
        beside = [a for a in undecided if (a, head) in fixed]
        either = any(b not in near[a] for a, b in combinations(beside, 2))
        return new_collider or cycle or either

    while forced := [arrow for arrow in arrows if arrow not in fixed and is_forced(*arrow)]:
        fixed.update(forced)
    return [arrow for arrow in arrows if arrow not in fixed]


def graph_differences(learned: Graph, true: Graph) -> dict[Arrow, Difference]:
    """The edits between two graphs, not counting directions that data could never reveal.

    >>> graph_differences({"a": ["b"], "b": [], "c": []}, true={"a": [], "b": ["a"], "c": ["b"]})
    {('b', 'c'): 'missing'}
    """
    learned, true = read_graph(learned), read_graph(true)
    if unshared := sorted(learned.keys() ^ true.keys()):
        raise ValueError(
            _("Only one of the graphs has {unshared}.").format(unshared=listing(unshared))
        )
    ours, theirs = _links(learned), _links(true)
    differences: dict[Arrow, Difference] = {}
    for pair, (arrow, is_fixed) in ours.items():
        if pair not in theirs:
            differences[arrow] = "extra"
        elif is_fixed != theirs[pair][1] or (is_fixed and arrow != theirs[pair][0]):
            differences[arrow] = "misdirected"
    missing = [arrow for pair, (arrow, _fixed) in theirs.items() if pair not in ours]
    return differences | dict.fromkeys(missing, "missing")


def _links(graph: Graph) -> dict[frozenset[str], tuple[Arrow, bool]]:
    """For each joined pair: its arrow, and whether the direction is fixed."""
    free = set(reversible_arrows(graph))
    arrows = [(parent, child) for child in graph for parent in graph[child]]
    return {frozenset(arrow): (arrow, arrow not in free) for arrow in arrows}
