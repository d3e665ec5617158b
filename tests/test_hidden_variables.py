from itertools import product

import numpy as np
import pandas as pd
import pytest
from examples import binary

from course_utils import BayesNet, cpt, fit_network


def copy(child, parent, states, right=0.9):
    wrong = (1 - right) / (states - 1)
    rows = {a: {b: right if a == b else wrong for b in range(states)} for a in range(states)}
    return cpt(child, rows, parent)


def root(weights):
    return cpt("h", {state: weight / sum(weights) for state, weight in enumerate(weights)})


def star(*weights):
    return BayesNet([root(weights), *(copy(name, "h", len(weights)) for name in "abcd")])


def labelled(frame, variable, states=(), rows=0):
    """The variable is left only in the first rows that have one of these states."""
    kept = frame.index[frame[variable].isin(states)][:rows]
    return frame.assign(**{variable: frame[variable].where(frame.index.isin(kept))})


def labels_without_children(frame):
    frame = labelled(frame, "h", [0, 1, 2], 1200)
    return frame.assign(**{name: frame[name].where(frame["h"].isna()) for name in "abcd"})


THREE = star(1, 1, 1)
TWO_LEVELS = BayesNet(
    [root([1, 1, 1]), copy("g", "h", 3, 0.7), *map(copy, "abcdef", "hhhggg", [3] * 6)]
)
PARITY = BayesNet(
    [
        binary("h", 0.5),
        binary("x", 0.5),
        *(binary(name, [0.1, 0.9, 0.9, 0.1], ["h", "x"]) for name in "abc"),
    ]
)
RARE_WORDS = BayesNet(
    [binary("h", 0.7), *(binary(f"w{n}", [0.3, 0.02][:: (-1) ** n], ["h"]) for n in range(20))]
)
PATTERNS = {
    "rare words, one state unseen": (RARE_WORDS, lambda f: labelled(f, "h", [True], 2000)),
    "no labels": (star(1, 1, 1, 1, 1, 1), lambda f: labelled(f, "h")),
    "one label": (THREE, lambda f: labelled(f, "h", [0], 1)),
    "most rows, of one state": (star(6, 2, 2), lambda f: labelled(f, "h", [0], 2000)),
    "the rarest state": (star(10, 5, 2, 1), lambda f: labelled(f, "h", [3], 20)),
    "two states of five": (star(1, 1, 1, 1, 1), lambda f: labelled(f, "h", [0, 1], 50)),
    "a few of any state": (star(1, 1, 1, 1, 1), lambda f: labelled(f, "h", range(5), 8)),
    "labels without children": (THREE, labels_without_children),
    "two hidden variables": (TWO_LEVELS, lambda f: labelled(labelled(f, "g"), "h", [0], 50)),
    "a second parent": (PARITY, lambda f: labelled(f, "h", [True], 3)),
}


def log_likelihood(net, frame):
    return net.log_likelihoods(frame).sum()


@pytest.mark.parametrize("smoothing", [0, 1])
@pytest.mark.parametrize("seed", range(4))
def test_labels_for_one_state_do_not_leave_the_other_states_alike(seed, smoothing):
    cases = THREE.sample(2000, seed)
    some, none = labelled(cases, "h", [0], 50), labelled(cases, "h")
    helped, alone = (fit_network(f, THREE.graph, smoothing, seed) for f in (some, none))
    # The labels pull the tables slightly away from what suits the children alone.
    assert log_likelihood(helped, none) > log_likelihood(alone, none) - 0.5
    favourites = helped.table("a").array.argmax(axis=1)
    assert favourites[0] == 0
    assert sorted(favourites) == [0, 1, 2]


@pytest.mark.parametrize(("pattern", "seed"), list(product(PATTERNS, range(3))))
def test_em_does_at_least_as_well_as_the_network_that_made_the_data(pattern, seed):
    true, hide = PATTERNS[pattern]
    frame = hide(true.sample(2000, seed))
    fitted = fit_network(frame, true.graph, seed=seed)
    assert log_likelihood(fitted, frame) > log_likelihood(true, frame)


def test_labelled_rows_that_look_the_same_for_both_states():
    true = star(1, 1)
    frame = labelled(true.sample(1000, seed=0), "h")
    twins = frame.head(2).assign(h=pd.Categorical([0, 1]), a=0, b=0, c=1, d=1)
    frame = pd.concat([frame, twins])
    assert log_likelihood(fit_network(frame, true.graph), frame) > log_likelihood(true, frame)


def test_the_seed_does_not_matter_for_ordinary_gaps():
    frame = THREE.sample(500, seed=0).mask(np.random.default_rng(0).random((500, 5)) < 0.2)
    one, another = (fit_network(frame, THREE.graph, seed=seed) for seed in (0, 1))
    assert one.joint() == another.joint()
