import re
from fractions import Fraction

import pytest
from widget_sweep import sweep

from course_utils import (
    BayesNet,
    Table,
    cpt,
    draw_decision_network,
    draw_decision_tree,
    expected_utility,
    explore_decision_tree,
    value_of_information,
)

UTILITY = Table({"act": ["go", "stop"], "road": ["clear", "shut"]}, [[70, -30], [5, 5]])
GRAPH = {"road": [], "sign": ["road"], "act": ["sign"], "U": ["act", "road"]}
PLACES = {"road": (0, 0), "sign": (0, 1), "act": (1, 1), "U": (1, 0)}


def road(prior):
    signs = {"clear": {"green": "0.8", "red": "0.2"}, "shut": {"green": "0.1", "red": "0.9"}}
    return BayesNet(cpt("road", {"clear": prior, "shut": 1 - prior}), cpt("sign", signs, ["road"]))


def road_tree(prior, price):
    net = road(prior)

    def choice(given, paid):
        belief = net.query("road", given).items()
        return {a: [(s, p, UTILITY[a, s] - paid) for s, p in belief] for a in ["go", "stop"]}

    look = [(sign, p, choice({"sign": sign}, price)) for sign, p in net.query("sign").items()]
    return {"look": look, "guess": choice({}, 0)}


@pytest.mark.parametrize(("place", "price"), [(0, 3), (7, 3), (7, 20), (18, 1)])
def test_a_solved_tree_agrees_with_the_value_of_information(place, price):
    net = road(Fraction(place + 1, 20))
    gain = value_of_information(net, UTILITY, "sign") - price
    picture = explore_decision_tree(road_tree).picture({"prior": place, "price": price})
    value, action = re.search(r"= (\S+) by (\w+)\.$", picture.description).groups()
    best = max(expected_utility(net, UTILITY).values()) + max(gain, 0)
    assert float(value) == pytest.approx(float(best), abs=0.051)
    assert action == ("look" if gain > 0 else "guess")


def test_every_setting_of_the_widget_is_drawn():
    sweep(explore_decision_tree(lambda p, price: {"<a>": [("x", p, 9), ("y", 1 - p, -price)]}))


def test_an_unsolved_tree_shows_no_value_and_no_choice():
    picture = draw_decision_tree({"bet": [("win", "1/2", 80), ("lose", "1/2", 6)], "pass": 1})
    assert re.findall(">([^<]+)</text>", picture.svg) == [
        "80",
        "6",
        "win 0.5",
        "lose 0.5",
        "1",
        "bet",
        "pass",
    ]
    assert "stroke-width='4'" not in picture.svg


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({}, "Write a node as"),
        ([("win", 1)], "Write a node as"),
        ([("win", 0.5, 1), ("lose", 0.4, 0)], "add up to 1"),
        ([("win", 1.5, 1), ("lose", -0.5, 0)], "0 or more"),
        ({"bet": "much"}, "the ends of the tree"),
    ],
)
def test_a_faulty_tree_is_refused(tree, message):
    with pytest.raises(ValueError, match=message):
        draw_decision_tree(tree)


def test_only_an_information_arc_is_dashed():
    assert draw_decision_network(GRAPH, ["act"], ["U"], PLACES).svg.count("dasharray") == 1


def test_a_network_needs_known_nodes_and_a_place_for_each():
    with pytest.raises(ValueError, match="'action'"):
        draw_decision_network(GRAPH, ["action"], ["U"], PLACES)
    with pytest.raises(ValueError, match="of its own"):
        draw_decision_network(GRAPH, ["act"], ["U"], PLACES | {"U": (0, 0)})
