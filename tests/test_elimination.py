import math
import random
import tracemalloc
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from examples import binary, random_event, random_network

from course_utils import BayesNet, ImpossibleEvidenceError, Table, TooLargeError, load_asia
from course_utils.display.steps import explore_elimination
from course_utils.networks import textbook


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_any_order_and_the_most_likely_case_agree_with_enumeration(seed, exact):
    net, rng = random_network(seed, exact), random.Random(seed)
    joint = textbook.multiply(map(net.table, net.variables))
    given = random_event(net, rng, 2)
    asked, *order = rng.sample([v for v in net.variables if v not in given], 6 - len(given))
    working = net.eliminate(asked, given, order)
    if joint.prob(given) == 0:
        for ask in (lambda: working.answer, lambda: net.most_likely(given)):
            with pytest.raises(ImpossibleEvidenceError):
                ask()
        return
    expected = dict(textbook.enumeration(net, asked, given))
    assert dict(working.answer) == (expected if exact else pytest.approx(expected))
    assert working.order == order
    for number, (size, scope) in enumerate(zip(working.sizes, working.scopes, strict=True), 1):
        step = working.step(number)
        assert (len(step.product), set(step.product.variables)) == (size, set(scope))
        assert dict(step.product.sum_out(step.variable)) == pytest.approx(dict(step.result))
    best = net.most_likely(given)
    assert given.items() <= best.items()
    assert joint[best] == pytest.approx(joint.restrict(given).array.max())


def test_the_most_likely_case_is_not_the_most_likely_states():
    net = BayesNet([binary("A", "0.6"), binary("B", ["0.5", 0], ["A"])])
    assert net.most_likely() == {"A": False, "B": False}


def test_exact_fractions_stay_exact_in_every_step():
    working = load_asia().eliminate("cancer", {"x-ray": "yes"}, ["travel"])
    assert working.step(1).result["yes"] == Fraction("0.0104")
    assert {type(p) for p in load_asia().joint().values()} == {Fraction}


def test_a_dreadful_order_is_measured_but_never_built():
    net = BayesNet([binary("hub", 0.5), *(binary(f"x{n}", [0.9, 0.1], ["hub"]) for n in range(60))])
    working = net.eliminate("x0", order=["hub"])
    assert working.sizes[0] == 2**61
    for ask in (lambda: working.answer, lambda: working.step(1)):
        with pytest.raises(TooLargeError):
            ask()
    with pytest.raises(ValueError, match="limit"):
        net.joint()
    assert net.query("x0")[True] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("order", "message"),
    [(["cancer"], "asked about or given"), (["TB", "TB"], "twice"), (["tb"], "no variable 'tb'")],
)
def test_a_bad_order(order, message):
    with pytest.raises(ValueError, match=message):
        load_asia().eliminate("cancer", order=order)


def test_an_order_typed_into_the_widget():
    net = BayesNet(
        [
            binary("0,0", 0.5),
            binary("a", [1, 0], ["0,0"]),
            binary("a b", [1, 0], ["a"]),
            binary("z", 0.5),
        ]
    )
    widget = explore_elimination(net, "z", None, [])
    assert "a b 4, 0,0 4, a 2;" in widget.picture({"order": " a b ,0,0,"}).description
    assert "no variable &#x27;c&#x27;" in widget.html({"order": "a, c"})


def test_a_grid_that_only_a_row_by_row_order_can_do():
    tables = []
    for row, column in product(range(16), repeat=2):
        parents = [f"{row - 1},{column}"] * (row > 0) + [f"{row},{column - 1}"] * (column > 0)
        tables.append(
            binary(f"{row},{column}", [0.3] * 2 ** len(parents) if parents else 0.3, parents)
        )
    assert BayesNet(tables).query("0,0", {"15,15": True})[True] == pytest.approx(0.3)


def test_marginals_of_a_network_too_tangled_for_one_sweep():
    roots = [f"r{n}" for n in range(30)]
    pairs = [
        binary(f"{a}{b}", [0.9, 0.5, 0.5, 0.1], [a, b])
        for n, a in enumerate(roots)
        for b in roots[:n]
    ]
    marginals = BayesNet([*(binary(name, 0.25) for name in roots), *pairs]).marginals()
    assert [table[True] for table in marginals.values()] == pytest.approx([0.25] * 30 + [0.3] * 435)


@pytest.mark.parametrize("seed", range(10))
def test_many_rows_at_once_agree_with_one_at_a_time(seed):
    net = random_network(seed)
    frame = net.sample(12, seed).drop(columns=net.variables[0])
    frame.iloc[:, :3] = frame.iloc[:, :3].mask(np.random.default_rng(seed).random((12, 3)) < 0.4)
    posteriors, logs = net.posteriors(frame), net.log_likelihoods(frame)
    for label, row in frame.iterrows():
        given = dict(row.dropna())
        assert logs[label] == pytest.approx(math.log(net.prob(given)))
        for name, marginal in net.marginals(given).items():
            assert dict(posteriors[name].loc[label]) == pytest.approx(dict(marginal))


def test_an_impossible_or_misspelt_row_is_named():
    asia = load_asia()
    frame = asia.sample(3, seed=0).astype(object).set_axis(["p", "q", "r"])
    frame.loc["q", ["TB", "TB or cancer"]] = "yes", "no"
    with pytest.raises(ImpossibleEvidenceError, match="row 'q'"):
        asia.posteriors(frame)
    with pytest.raises(ValueError, match="no state 'Yes'"):
        asia.posteriors(frame.replace("yes", "Yes"))


@pytest.mark.parametrize("children", [300, 330, 640, 680, 720])
def test_the_answer_is_the_same_on_both_sides_of_the_switch_to_logarithms(children):
    """Each pair of children has probability 0.09, so the total runs from 1e-157 to below any float."""
    for count in (children // 2, children):
        tables = [binary(f"x{n}", [0.9, 0.1], ["class"]) for n in range(2 * (count // 2) + 1)]
        net = BayesNet([binary("class", 0.5), *tables, binary("other", [0.7, 0.2], ["class"])])
        given = {f"x{n}": n <= count // 2 for n in range(len(tables))}
        assert net.query("class", given)[True] == pytest.approx(0.9, abs=1e-10)
        assert net.marginals(given)["other"][True] == pytest.approx(0.65, abs=1e-10)
        both = net.query(["class", "other"], given)
        assert both[True, True] == pytest.approx(0.9 * 0.7, abs=1e-10)
        assert net.log_prob(given) == pytest.approx(count // 2 * math.log(0.09) + math.log(0.5))


def test_a_query_holds_only_the_tables_that_it_still_needs():
    # Each step along this band leaves a table of 12 × 12 × 12 floats, and there are 200 steps.
    shares = np.full((12,) * 4, 1 / 12)
    names = [f"v{n}" for n in range(203)]
    tables = [Table({name: range(12)}, shares[0, 0, 0]) for name in names[:3]]
    for start in range(200):
        family = names[start : start + 4]
        tables.append(Table(dict.fromkeys(family, range(12)), shares, parents=family[:3]))
    net = BayesNet(tables)
    tracemalloc.start()
    answer = net.query(names[-1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert answer[0] == pytest.approx(1 / 12)
    assert peak < 200 * 12**3 * 8 / 2
