"""Exact inference on the 21 standard networks, against pgmpy."""

import math
import random
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from course_utils import load_alarm, load_asia, read_bif

FOLDER = Path(find_spec("pgmpy").origin).parent / "utils" / "example_models"
NAMES = """alarm andes asia barley cancer child diabetes earthquake hailfinder hepar2 insurance link
mildew munin munin1 pathfinder pigs sachs survey water win95pts""".split()  # noqa: SIM905


def in_pgmpy(net):
    """From our tables, since the files' rows are off by up to 3e-7 until they are renormalised."""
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


@pytest.mark.parametrize("name", NAMES)
def test_posteriors_agree_with_pgmpy(name):
    from pgmpy.inference import VariableElimination

    net, rng = read_bif(FOLDER / f"{name}.bif.gz"), random.Random(0)
    case = net.sample(1, seed=0).iloc[0]
    shuffled = rng.sample(net.variables, len(net.variables))
    given = {variable: case[variable] for variable in shuffled[3 : 4 + len(shuffled) // 10]}
    theirs, marginals = VariableElimination(in_pgmpy(net)), net.marginals(given)
    for variable in shuffled[:3]:
        expected = theirs.query([variable], given, show_progress=False).values
        np.testing.assert_allclose(net.query(variable, given).array, expected, rtol=0, atol=1e-9)
        np.testing.assert_allclose(marginals[variable].array, expected, rtol=0, atol=1e-9)
    best = net.most_likely(given)
    assert net.log_prob(best) >= net.log_prob(case) - 1e-9
    assert math.isfinite(net.log_prob(given))


def test_the_shipped_networks_are_the_standard_ones():
    standard = read_bif(FOLDER / "asia.bif.gz")
    names = ["asia", "smoke", "tub", "lung", "bronc", "either", "xray", "dysp"]
    np.testing.assert_allclose(
        load_asia().joint().array.astype(float), standard.query(names).array, atol=1e-15
    )
    alarm, standard = load_alarm(), read_bif(FOLDER / "alarm.bif.gz")
    assert [alarm.table(v) for v in alarm.variables] == [
        standard.table(v) for v in standard.variables
    ]
