import math
import random
from fractions import Fraction
from itertools import product

import pytest
from examples import all_cases, binary, random_event, random_network, weight

from course_utils import (
    BayesNet,
    ImpossibleEvidenceError,
    Table,
    best_action,
    cpt,
    expected_utility,
    load_cardiovascular,
    noisy_or,
    value_of_information,
)

K = BayesNet(
    [
        binary("Z", "0.5"),
        binary("X", ["0.8", "0.2"], ["Z"]),
        binary("Y", ["0.9", "0.5", "0.7", "0.1"], ["X", "Z"]),
    ]
)


def test_seeing_is_not_doing():
    forced = K.do({"X": True})
    assert forced.prob({"Y": True}) == Fraction("0.7")
    assert forced.prob({"Z": True}, {"Y": True}) == Fraction(9, 14)
    assert K.prob({"Y": True}, {"X": True}) == Fraction("0.82")
    with pytest.raises(ImpossibleEvidenceError):
        forced.query("Y", {"X": False})
    with pytest.raises(ValueError, match="no state 'yes'"):
        K.do({"X": "yes"})


@pytest.mark.parametrize("seed", range(15))
def test_doing_leaves_out_the_forced_variables_factors(seed):
    net = random_network(seed, exact=True, size=5)
    event = random_event(net, random.Random(seed), 3)
    joint = net.do(event).joint()
    free = [net.table(name) for name in net.variables if name not in event]
    for case, _ in all_cases(net):
        expected = math.prod(table[{v: case[v] for v in table.variables}] for table in free)
        assert joint[case] == expected * (event.items() <= case.items())


def test_noisy_or_by_hand():
    table = noisy_or("w", {"a": "0.8", "b": "0.6"}, leak="0.1")
    assert table["yes", "yes", "yes"] == Fraction("0.928")
    assert noisy_or("w", {"a": 0.8, "b": 0.6}, 0.1, (True, False))[
        True, True, True
    ] == pytest.approx(0.928)


def test_a_noisy_or_of_21_floats():
    table = noisy_or("w", {f"c{n}": 0.5 for n in range(21)})
    assert table[("yes",) * 21 + ("no",)] == 0.5**21


def test_noisy_or_is_an_or_of_causes_that_each_may_fail():
    strengths = {"a": "0.8", "b": "0.25", "c": 1}
    roots = [binary(name, "0.5") for name in strengths]
    tries = [binary(f"{name} works", [strength, 0], [name]) for name, strength in strengths.items()]
    any_works = binary("w", [1] * 15 + [0], [*(f"{name} works" for name in strengths), "leak"])
    spelt_out = BayesNet([*roots, *tries, binary("leak", "0.1"), any_works])
    compact = BayesNet([*roots, noisy_or("w", strengths, "0.1", (True, False))])
    assert compact.joint() == spelt_out.query(["a", "b", "c", "w"])


@pytest.mark.parametrize(
    ("strengths", "leak", "message"),
    [
        ({"a": 1.2}, 0, "'a' is 1.2"),
        ({"a": 0.5}, -0.1, "'leak' is -0.1"),
        ({"w": 0.5}, 0, "its own causes"),
        ({f"c{n}": 0.5 for n in range(40)}, 0, "the limit is"),
        ({f"c{n}": "0.5" for n in range(21)}, 0, "Write the strengths as floats"),
    ],
)
def test_a_bad_noisy_or(strengths, leak, message):
    with pytest.raises(ValueError, match=message):
        noisy_or("w", strengths, leak)


def test_a_decision_by_hand():
    net = BayesNet([cpt("rain", {"yes": "0.3", "no": "0.7"})])
    utility = Table({"rain": ["no", "yes"], "plan": ["home", "picnic"]}, [[10, 50], [10, -20]])
    assert expected_utility(net, utility) == {"home": 10, "picnic": 29}
    assert (best_action(net, utility), best_action(net, utility, {"rain": "yes"})) == (
        "picnic",
        "home",
    )
    assert value_of_information(net, utility, "rain") == 9
    assert value_of_information(net, utility, "rain", {"rain": "no"}) == 0


@pytest.mark.parametrize("seed", range(15))
def test_the_value_of_information_agrees_with_trying_every_policy(seed):
    net, rng = random_network(seed, exact=True, size=5), random.Random(seed)
    first, second = rng.sample(net.variables, 2)
    seen, known = rng.choice(net.variables), rng.choice(net.variables)
    given = {known: net.sample(1, seed)[known][0]}
    values = [
        [[rng.randint(-9, 9) for _ in net.states(second)] for _ in "xyz"] for _ in net.states(first)
    ]
    utility = Table(
        {first: net.states(first), "act": list("xyz"), second: net.states(second)}, values
    )
    cases = [(case, p) for case, p in all_cases(net) if given.items() <= case.items()]

    def worth(actions):
        policy = dict(zip(net.states(seen), actions, strict=True))
        return sum(p * utility[c[first], policy[c[seen]], c[second]] for c, p in cases) / weight(
            cases
        )

    blind = {action: worth(action * len(net.states(seen))) for action in "xyz"}
    assert expected_utility(net, utility, given) == blind
    informed = max(map(worth, product("xyz", repeat=len(net.states(seen)))))
    assert value_of_information(net, utility, seen, given) == informed - max(blind.values())


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ({"act": "ab", "desease": "ab"}, "It has 'act', 'desease'"),
        ({"pain": "ab", "disease": "ab"}, "It has none"),
        ({"act": "ab", "disease": "ab"}, "'a', 'b' in one table"),
    ],
)
def test_a_bad_utility(states, message):
    utility = Table({name: list(own) for name, own in states.items()}, [[0, 1], [2, 3]])
    with pytest.raises(ValueError, match=message):
        expected_utility(load_cardiovascular(), utility)
