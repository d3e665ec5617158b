"""The standard networks, with the very same tables in each library.

The files' rows are off by up to 3e-7, so the peers get our renormalised tables and not the files.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_utils import BayesNet, read_bif

FOLDER = Path(str(getattr(find_spec("pgmpy"), "origin", ""))).parent / "utils" / "example_models"
NAMES = """alarm andes asia barley cancer child diabetes earthquake hailfinder hepar2 insurance link
mildew munin munin1 pathfinder pigs sachs survey water win95pts""".split()  # noqa: SIM905


def standard(name: str) -> BayesNet:
    return read_bif(FOLDER / f"{name}.bif.gz")


def in_pgmpy(net: BayesNet) -> Any:
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.models import DiscreteBayesianNetwork

    model = DiscreteBayesianNetwork()
    model.add_nodes_from(net.variables)
    model.add_edges_from((parent, name) for name in net.variables for parent in net.parents(name))
    for name in net.variables:
        table = net.table(name)
        *rows, size = table.array.shape
        states = {variable: list(own) for variable, own in table.axes.items()}
        columns = table.array.reshape(-1, size).T
        model.cpds.append(
            TabularCPD(name, size, columns, list(table.parents) or None, rows or None, states)
        )
    return model


def in_pyagrum(net: BayesNet) -> Any:
    import pyagrum

    model = pyagrum.BayesNet()
    for name in net.variables:
        model.add(pyagrum.LabelizedVariable(name, name, list(net.states(name))))
    for name in net.variables:
        # pyAgrum lists a table's variables from the one that varies fastest.
        for parent in reversed(net.parents(name)):
            model.addArc(parent, name)
        model.cpt(name).fillWith(net.table(name).array.ravel().tolist())
    return model
