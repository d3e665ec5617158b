"""Exact inference on the 21 standard networks, against pgmpy."""

import math
import random

import numpy as np
import pytest

from course_utils import load_alarm, load_asia
from maintenance.benchmark.peers import NAMES, in_pgmpy, standard


@pytest.mark.parametrize("name", NAMES)
def test_posteriors_agree_with_pgmpy(name):
    from pgmpy.inference import VariableElimination

    net, rng = standard(name), random.Random(0)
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
    original = standard("asia")
    names = ["asia", "smoke", "tub", "lung", "bronc", "either", "xray", "dysp"]
    np.testing.assert_allclose(
        load_asia().joint().array.astype(float), original.query(names).array, atol=1e-15
    )
    alarm, original = load_alarm(), standard("alarm")
    assert [alarm.table(v) for v in alarm.variables] == [
        original.table(v) for v in original.variables
    ]
