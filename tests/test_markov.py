import math
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from course_utils import hidden_markov, markov_chain, stationary


def rows(matrix):
    return {
        old: dict(enumerate(row)) for old, row in enumerate(np.asarray(matrix, object).tolist())
    }


def random_rows(rng, size, outcomes=None):
    return rng.dirichlet(np.ones(outcomes or size), size)


@pytest.mark.parametrize("seed", range(5))
def test_an_unrolled_chain_agrees_with_matrix_powers(seed):
    rng = np.random.default_rng(seed)
    start, matrix = random_rows(rng, 1, 4)[0], random_rows(rng, 4)
    marginals = markov_chain(dict(enumerate(start)), rows(matrix), 12).marginals()
    for step, table in enumerate(marginals.values()):
        np.testing.assert_allclose(table.array, start @ np.linalg.matrix_power(matrix, step))


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ([["0.9", "0.1"], ["0.5", "0.5"]], ["5/6", "1/6"]),
        ([[0, 1], [1, 0]], ["1/2", "1/2"]),
        ([["1/2", "1/2", 0], [0, 0, 1], [0, "1/3", "2/3"]], [0, "1/4", "3/4"]),
        ([[1]], [1]),
    ],
)
def test_stationary_distributions_by_hand(matrix, expected):
    assert list(stationary(rows(matrix)).values()) == list(map(Fraction, expected))


@pytest.mark.parametrize("matrix", [[[1, 0], [0, 1]], [[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]]])
def test_not_unique(matrix):
    with pytest.raises(ValueError, match="not unique"):
        stationary(rows(matrix))


@pytest.mark.parametrize("seed", range(5))
def test_stationary_is_where_matrix_powers_end_up(seed):
    matrix = random_rows(np.random.default_rng(seed), 6)
    np.testing.assert_allclose(
        stationary(rows(matrix)).array, np.linalg.matrix_power(matrix, 500)[0]
    )


def test_very_unlikely_moves_lose_no_accuracy():
    assert stationary(rows([[1.0, 1e-20], [3e-20, 1.0]]))[0] == pytest.approx(0.75)


def test_zeros_may_be_left_out_and_columns_come_in_any_order():
    transition = {"a": {"b": 1}, "b": {"b": "0.75", "a": "0.25"}}
    assert stationary(transition) == {"a": Fraction(1, 5), "b": Fraction(4, 5)}
    assert markov_chain({"b": 1}, transition, 2).prob({"state 2": "a"}) == Fraction(1, 4)


@pytest.mark.parametrize("seed", range(5))
def test_filtering_smoothing_and_the_best_path_agree_with_listing_every_path(seed):
    rng = np.random.default_rng(seed)
    start, moves, shows = random_rows(rng, 1, 3)[0], random_rows(rng, 3), random_rows(rng, 3, 2)
    seen = rng.integers(2, size=5).tolist()
    net = hidden_markov(dict(enumerate(start)), rows(moves), rows(shows), 5)

    def weights(days):
        return {
            path: start[path[0]]
            * math.prod(moves[move] for move in pairwise(path))
            * math.prod(shows[state, clue] for state, clue in zip(path, seen, strict=False))
            for path in product(range(3), repeat=days)
        }

    def share(paths, day):
        return sum(p for path, p in paths.items() if path[day - 1] == 0) / sum(paths.values())

    clues, whole = {f"seen {day}": clue for day, clue in enumerate(seen, 1)}, weights(5)
    so_far = dict(list(clues.items())[:3])
    assert net.query("state 3", so_far)[0] == pytest.approx(share(weights(3), 3))
    assert net.marginals(clues)["state 3"][0] == pytest.approx(share(whole, 3))
    best = net.most_likely(clues)
    assert tuple(best[f"state {day}"] for day in range(1, 6)) == max(whole, key=whole.get)


def test_a_thousand_steps():
    copy = rows([[0.9, 0.1], [0.1, 0.9]])
    net = hidden_markov({0: 0.5, 1: 0.5}, copy, copy, 1000)
    clues = {f"seen {day}": int(day > 500) for day in range(1, 1001)}
    assert math.isfinite(net.log_prob(clues))
    best = net.most_likely(clues)
    assert [best[f"state {day}"] for day in range(1, 1001)] == list(clues.values())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: stationary({"a": {"a": 0.5, "b": 0.5}}), "'b', which has no row"),
        (lambda: stationary({"a": {"a": 0.5}}), "adds up to 0.5"),
        (lambda: stationary(1), "must be a dictionary"),
        (lambda: markov_chain({"b": 1}, {"a": {"a": 1}}, 2), "start=, there is the state 'b'"),
        (lambda: markov_chain({"a": 1}, {"a": {"a": 1}}, 0), "from 1 to"),
        (lambda: hidden_markov({"a": 1}, {"a": {"a": 1}}, {"b": {"x": 1}}, 2), "rows for 'b', but"),
    ],
)
def test_bad_input_names_its_fault(make, message):
    with pytest.raises(ValueError, match=message):
        make()
