"""The arrows of a network, written as `{variable: its parents}`."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from course_utils.formatting import listing
from course_utils.labels import name_list, refuse_table, require_distinct

Graph: TypeAlias = Mapping[str, Sequence[str]]


def parents_first(graph: Graph) -> tuple[str, ...]:
    """An order in which every variable comes after its parents."""
    for variable, parents in graph.items():
        for parent in parents:
            if parent not in graph:
                raise ValueError(
                    f"{variable!r} has the unknown parent {parent!r}. "
                    f"The variables are {listing(graph)}."
                )
    try:
        return tuple(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise ValueError(f"The arrows form a cycle: {' → '.join(error.args[1])}.") from None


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
        raise ValueError("Write the graph as a dictionary, {variable: list of its parents}.")
    read = {name: name_list(graph[name]) for name in name_list(graph)}
    for name, parents in read.items():
        require_distinct(parents, f"the parents of {name!r}")
    parents_first(read)
    return read
