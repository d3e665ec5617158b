"""Reading a network: checking that a file's blocks fit together."""

import math
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from os import PathLike
from pathlib import Path

from course_utils.datasets.bif.errors import BifError
from course_utils.datasets.bif.files import read_text
from course_utils.datasets.bif.limits import size_fault
from course_utils.datasets.bif.names import look_alike_note, split_names
from course_utils.datasets.bif.parsing import Probability, Variable, parse
from course_utils.datasets.bif.rows import fill_table
from course_utils.formatting import listing
from course_utils.networks.bayes_net import BayesNet


def read_bif(path: str | PathLike[str]) -> BayesNet:
    """The network in a BIF file, which may be packed with gzip.

    States are read as strings and probabilities as floats. A damaged file raises `BifError`.
    """
    declared, probabilities = parse(read_text(Path(path)))
    variables = _by_name(declared)
    blocks: dict[str, Probability] = {}
    graph: dict[str, list[str]] = {}
    entries = 0
    # Every size is checked before any table is made: one `default` row can stand for billions.
    for block in probabilities:
        name, *parents = _heading(block, variables)
        if name in blocks:
            raise BifError(block.line, f"{name!r} already has a table on line {blocks[name].line}.")
        shape = [len(variables[each].states) for each in (*parents, name)]
        if fault := size_fault(shape, entries):
            raise BifError(block.line, f"The table of {name!r} is too large: {fault}.")
        entries += math.prod(shape)
        blocks[name], graph[name] = block, parents
    for name, variable in variables.items():
        if name not in blocks:
            raise BifError(variable.line, f"{name!r} has no table.")
    _require_no_cycle(graph, blocks)
    return BayesNet(
        fill_table(blocks[name], {each: variables[each].states for each in (*graph[name], name)})
        for name in variables
    )


def _by_name(declared: list[Variable]) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    for variable in declared:
        first = variables.setdefault(variable.name, variable)
        if first is not variable:
            raise BifError(
                variable.line, f"{first.name!r} was already declared on line {first.line}."
            )
    return variables


def _heading(block: Probability, variables: Mapping[str, Variable]) -> list[str]:
    """The block's own variable, then its parents."""
    names = split_names(block.before_bar, bool(block.after_bar) or block.before_bar[0] in variables)
    names += split_names(block.after_bar, any(name in variables for name in block.after_bar))
    for name in names:
        if name not in variables:
            raise BifError(
                block.line,
                f"There is no variable {name!r}. The variables are {listing(variables)}."
                + look_alike_note(name, variables),
            )
    if len(set(names[1:])) < len(names[1:]):
        raise BifError(block.line, f"{names[0]!r} has a parent twice: {listing(names[1:])}.")
    return names


def _require_no_cycle(graph: Mapping[str, list[str]], blocks: Mapping[str, Probability]) -> None:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1]
        closing_line = max(blocks[name].line for name in cycle)
        raise BifError(closing_line, f"The arrows form a cycle: {' → '.join(cycle)}.") from None
