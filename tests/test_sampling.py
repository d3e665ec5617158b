import random

import pytest
from examples import binary, random_event, random_network

from course_utils import BayesNet, SamplingError, load_alarm, load_asia
from course_utils.networks import textbook

each_method = pytest.mark.parametrize("method", ["rejection", "weighting", "gibbs"])

N = BayesNet([binary("A", 0.2), binary("B", [0.9, 0.3], ["A"])])


def is_near(estimate, state, truth):
    return abs(estimate[state] - truth) <= 4 * estimate.errors[state]


@each_method
def test_every_sampler_finds_three_sevenths(method):
    estimate = N.estimate("A", {"B": True}, method, seed=0)
    assert is_near(estimate, True, 3 / 7)
    assert estimate.errors[True] < 0.01
    assert N.estimate("A", {"B": True}, method, seed=0).table == estimate.table
    assert N.estimate("A", {"B": True}, method, seed=1).table != estimate.table


@each_method
def test_the_margin_covers_the_truth_about_95_times_in_100(method):
    runs = 60 if method == "gibbs" else 300
    intervals = [
        N.estimate("A", {"B": True}, method, 1000, seed).interval(True) for seed in range(runs)
    ]
    assert 0.88 <= sum(low <= 3 / 7 <= high for low, high in intervals) / runs <= 1
    assert max(high - low for low, high in intervals) < 0.11


@each_method
@pytest.mark.parametrize("seed", range(8))
def test_random_networks_with_zeros(method, seed):
    net = random_network(seed)
    case = net.sample(1, seed).iloc[0]
    given = {name: case[name] for name in random_event(net, random.Random(seed), 2)}
    for variable in net.variables[:2]:
        estimate = net.estimate(variable, given, method, seed=seed)
        truth = (
            {given[variable]: 1}
            if variable in given
            else textbook.variable_elimination(net, variable, given)
        )
        assert all(is_near(estimate, state, p) for state, p in truth.items())


@each_method
def test_alarm(method):
    alarm, given = load_alarm(), {"BP": "LOW"}
    truth = alarm.prob({"LVFAILURE": "TRUE"}, given)
    assert is_near(alarm.estimate("LVFAILURE", given, method, seed=1), "TRUE", truth)


def test_forward_sampling_takes_no_evidence():
    assert is_near(N.estimate("B", method="forward", seed=0), True, 0.42)
    with pytest.raises(ValueError, match="cannot use evidence"):
        N.estimate("A", {"B": True}, "forward")


@each_method
def test_impossible_evidence_ends_in_an_error(method):
    with pytest.raises(SamplingError, match="impossible"):
        load_asia().estimate("smoker", {"TB": "yes", "TB or cancer": "no"}, method, seed=0)


@each_method
def test_the_asked_variable_is_observed(method):
    estimate = N.estimate("A", {"A": False}, method, seed=0)
    assert estimate.interval(False) == (1, 1)


@pytest.mark.parametrize("seed", range(5))
def test_gibbs_on_an_exact_copy(seed):
    net = BayesNet([binary("A", 0.3), binary("B", [1, 0], ["A"]), binary("C", [0.8, 0.4], ["B"])])
    assert is_near(net.estimate("A", {"C": True}, "gibbs", seed=seed), True, 0.24 / 0.52)


def test_a_cause_that_is_never_drawn_fools_no_method():
    """The evidence makes A nearly certain, but its prior is too small for it to come up."""
    net = BayesNet([binary("A", 1e-9), binary("B", [1, 0], ["A"]), binary("C", [1, 1e-12], ["B"])])
    with pytest.raises(SamplingError, match="stuck"):
        net.estimate("A", {"C": True}, "gibbs", seed=0)
    weighted = net.estimate("A", {"C": True}, "weighting", seed=0)
    assert weighted.interval(True) == (0, 1)
    assert "too few to trust" in repr(weighted)


def test_a_state_that_never_came_up_is_not_called_impossible():
    estimate = BayesNet([binary("A", 1e-4)]).estimate("A", draws=500, seed=0)
    assert estimate[True] == 0
    assert estimate.interval(True)[1] > 1e-4


def test_weights_do_not_underflow():
    children = [binary(f"x{n}", [0.9, 0.1], ["class"]) for n in range(1000)]
    net, given = (
        BayesNet([binary("class", 0.5), *children]),
        {f"x{n}": n < 501 for n in range(1000)},
    )
    assert is_near(net.estimate("class", given, draws=2000, seed=0), True, 81 / 82)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "'gibbs'"),
        ({"draws": 0}, "from 1 up"),
        ({"draws": 1e4}, "whole"),
        ({"draws": 10**12}, "limit"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        N.estimate("A", **options)
