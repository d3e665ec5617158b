"""Writing a network in the form of BIF that the most programs read."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from os import PathLike
from pathlib import Path

from course_utils.datasets.bif.files import write_text
from course_utils.datasets.bif.limits import size_fault
from course_utils.datasets.bif.names import spell
from course_utils.labels import require_distinct
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.tables import Table


def write_bif(net: BayesNet, path: str | PathLike[str]) -> None:
    """Save the network as a BIF file, packed with gzip if the path ends in `.gz`.

    BIF has only text and decimals: the state `True` comes back as 'True', and 1/3 as a float.
    """
    if isinstance(net, str | PathLike):
        raise ValueError(f"write_bif needs a BayesNet and then a path, not {net!r} first.")
    require_network(net)
    _require_readable_size(net)
    write_text(Path(path), "".join(f"{line}\n" for line in _lines(net)))


def _require_readable_size(net: BayesNet) -> None:
    entries = 0
    for variable in net.variables:
        values = net.table(variable).array
        if fault := size_fault(values.shape, entries):
            raise ValueError(f"The table of {variable!r} is too large for a file: {fault}.")
        entries += values.size


def _lines(net: BayesNet) -> Iterator[str]:
    # The line breaks matter: pgmpy finds the end of a block by a brace at the end of a line.
    names = dict(zip(net.variables, _spell_all(net.variables, "the variables"), strict=True))
    states = {v: _spell_all(net.states(v), f"the states of {v!r}") for v in net.variables}
    yield "network unknown {\n}"
    for variable, own in states.items():
        yield f"variable {names[variable]} {{"
        yield f"  type discrete [ {len(own)} ] {{ {', '.join(own)} }};"
        yield "}"
    for variable, name in names.items():
        parents = ", ".join(names[parent] for parent in net.parents(variable))
        yield f"probability ( {name} | {parents} ) {{" if parents else f"probability ( {name} ) {{"
        yield from _rows(net.table(variable), states)
        yield "}"


def _rows(table: Table, states: Mapping[str, list[str]]) -> Iterator[str]:
    keys = product(*(states[parent] for parent in table.parents))
    rows = table.array.astype(float).reshape(-1, table.array.shape[-1]).tolist()
    for key, row in zip(keys, rows, strict=True):
        label = f"({', '.join(key)})" if key else "table"
        # repr gives the shortest decimal that reads back as the very same float.
        yield f"  {label} {', '.join(map(repr, row))};"


def _spell_all(labels: Iterable[object], what: str) -> list[str]:
    texts = [str(label) for label in labels]
    require_distinct(texts, f"{what}, once they are written as text")
    return [spell(text) for text in texts]
