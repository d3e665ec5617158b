"""Whatever carries labels is read by its labels, and none of it is dropped in silence."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils import Table, cpt
from course_utils.columns import UnusedColumnWarning

ASIA, HEART = cu.load_asia(), cu.load_cardiovascular()
SURVEY = Table.from_data(cu.load_survey(), count="people")
UTILITY = Table({"do": ["wait", "treat"], "TB": ["yes", "no"]}, [[-9, 0], [-2, -1]])
SHARES, OTHER = {"x": "0.1", "y": "0.9"}, {"x": "0.7", "y": "0.3"}
ROWS = {"x": SHARES, "y": OTHER}
SEEN, PERSON = {"x-ray": "yes", "smoker": "no"}, {"gender": "male", "opinion": "for"}
XY = ["x", "y"]


def by_event(table):
    return {frozenset(zip(table.variables, k, strict=True)): p for k, p in table.items()}


# Each use takes a dictionary, or anything else that has the same labels.
USES = {
    "Table": (SHARES, lambda d: Table({"a": XY}, d)),
    "Table, a row": (SHARES, lambda d: Table({"a": XY, "b": XY}, [[1, 2], d])),
    "Table[]": (PERSON, lambda d: SURVEY[d]),
    "Table.prob": (PERSON, SURVEY.prob),
    "Table.query": (PERSON, lambda d: SURVEY.query("gender", d)),
    "Table.restrict": (PERSON, SURVEY.restrict),
    "cpt": (SHARES, lambda d: cpt("a", d)),
    "cpt, a row": (SHARES, lambda d: cpt("b", {"x": OTHER, "y": d}, "a")),
    "prior": (SHARES, lambda d: dict(cu.bayes_table(d, OTHER)["posterior"])),
    "likelihood": (SHARES, lambda d: dict(cu.bayes_table(OTHER, d)["posterior"])),
    "noisy_or": (SHARES, lambda d: by_event(cu.noisy_or("w", d))),
    "start": (SHARES, lambda d: cu.markov_chain(d, ROWS, 2).joint()),
    "transition": (SHARES, lambda d: cu.markov_chain(OTHER, ROWS | {"x": d}, 2).joint()),
    "emission": (SHARES, lambda d: cu.hidden_markov(OTHER, ROWS, ROWS | {"x": d}, 1).joint()),
    "stationary": (SHARES, lambda d: cu.stationary(ROWS | {"x": d})),
    "prob": (SEEN, ASIA.prob),
    "log_prob": (SEEN, ASIA.log_prob),
    "query": (SEEN, lambda d: ASIA.query("TB", d)),
    "eliminate": (SEEN, lambda d: ASIA.eliminate("TB", d).answer),
    "marginals": (SEEN, ASIA.marginals),
    "most_likely": (SEEN, ASIA.most_likely),
    "do": (SEEN, lambda d: ASIA.do(d).marginals()),
    "estimate": (SEEN, lambda d: ASIA.estimate("TB", d, draws=100, seed=0).table),
    "expected_utility": (SEEN, lambda d: cu.expected_utility(ASIA, UTILITY, d)),
    "best_action": (SEEN, lambda d: cu.best_action(ASIA, UTILITY, d)),
    "value_of_information": (SEEN, lambda d: cu.value_of_information(ASIA, UTILITY, "travel", d)),
}
EVENT = {"gender": "male"}
PICTURES = {
    "draw_dots": (EVENT, lambda d: cu.draw_dots(SURVEY, d)),
    "draw_tree": (EVENT, lambda d: cu.draw_tree(SURVEY, ["gender"], mark=d)),
    "draw_mosaic": ({"smoker": "no"}, lambda d: cu.draw_mosaic(ASIA, "TB", "x-ray", d)),
    "draw_network": ({"smoker": "no"}, lambda d: cu.draw_network(ASIA, d)),
}
USES |= {k: (d, lambda d, draw=draw: draw(d)._repr_html_()) for k, (d, draw) in PICTURES.items()}
each_use = pytest.mark.parametrize(("labelled", "use"), USES.values(), ids=USES)


@each_use
def test_the_order_of_the_labels_does_not_matter(labelled, use):
    assert use(pd.Series(labelled).iloc[::-1]) == use(labelled)
    assert use(dict(reversed(labelled.items()))) == use(labelled)


@each_use
def test_a_label_that_occurs_twice_is_not_dropped(labelled, use):
    series = pd.Series(labelled)
    with pytest.raises(ValueError, match=r"appears twice|they have 2"):
        use(pd.concat([series, series.head(1)]))


@pytest.mark.parametrize("name", [n for n in USES if n not in ("cpt", "noisy_or")])
def test_a_misspelt_label_is_named(name):
    labelled, use = USES[name]
    first = next(iter(labelled))
    with pytest.raises(ValueError, match=repr(first.upper())):
        use(pd.Series(labelled).rename({first: first.upper()}))


def test_a_series_by_hand():
    assert Table({"a": XY}, pd.Series({"y": 9, "x": 1})) == {"x": 1, "y": 9}
    assert Table({"a": [1, 0]}, pd.Series([9, 1])) == {0: 9, 1: 1}
    assert Table({"a": XY}, pd.Series([9, 1])) == {"x": 9, "y": 1}


@pytest.mark.parametrize(
    "count",
    [
        lambda f: pd.crosstab(f["TB"], f["smoker"]),
        lambda f: pd.crosstab(f["smoker"], f["TB"]),
        lambda f: pd.crosstab(f["smoker"], f["TB"].to_numpy()),
        lambda f: pd.crosstab(f["TB"].to_numpy(), f["smoker"].to_numpy()),
        lambda f: pd.crosstab(f["TB"], f["smoker"]).to_dict("index"),
        lambda f: f.value_counts(["smoker", "TB"]),
    ],
)
def test_counts_made_by_pandas(count):
    cases = ASIA.sample(2000, seed=0)[["TB", "smoker"]]
    states = {"TB": ["yes", "no"], "smoker": ["yes", "no"]}
    assert Table(states, count(cases.astype(str))) == Table.from_data(cases)


@pytest.mark.parametrize("names", [["diet"], ["diet", "test"], ["diet", "test", "pain"]])
def test_a_table_comes_back_from_its_frame(names):
    table = HEART.query(names)
    assert Table(table.axes, table.to_frame().iloc[::-1, ::-1]) == table


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (pd.Series({"x": 1}), "one entry for a = y, but they have 0"),
        ({"x": 1}, "one entry for a = y, but they have 0"),
        (pd.Series({"x": 1, "y": 2, "All": 3}), "no state 'All'"),
        (pd.Series([1, 2], [5, 6]), "to_numpy"),
        (pd.DataFrame(np.eye(2), XY, XY), "number of levels is 2"),
    ],
)
def test_labels_that_do_not_fit_the_states(values, message):
    with pytest.raises(ValueError, match=message):
        Table({"a": XY}, values)


@pytest.mark.parametrize(
    "use",
    [
        lambda: Table({"a": {"x", "y"}}, [1, 9]),
        lambda: cpt("c", {("x", "x"): SHARES}, parents={"a", "b"}),
        lambda: cu.noisy_or("w", SHARES, states={"on", "off"}),
        lambda: cu.draw_tree(SURVEY, {"gender", "opinion"}),
    ],
)
def test_a_set_is_refused_where_order_matters(use):
    with pytest.raises(ValueError, match="A set has no order"):
        use()


@pytest.mark.parametrize("ask", [ASIA.posteriors, ASIA.log_likelihoods])
def test_a_column_that_the_network_does_not_know(ask):
    with pytest.raises(ValueError, match="'X-ray' to 'x-ray'"):
        ask(pd.DataFrame({"X-ray": ["yes"], "smoker": ["yes"]}))
    with pytest.warns(UnusedColumnWarning, match="'ward'"):
        ask(pd.DataFrame({"x-ray": ["yes"], "ward": ["east"]}))


@pytest.mark.parametrize(
    "use",
    [
        Table.from_data,
        lambda frame: cu.fit_network(frame, {"a": []}),
        lambda frame: cu.bic(frame, {"a": []}),
        cu.chow_liu,
        cu.learn_structure,
        cu.BayesNet([cpt("a", {True: 0.5, False: 0.5})]).posteriors,
    ],
)
def test_true_and_1_are_not_merged(use):
    with pytest.raises(ValueError, match="both True and 1"):
        use(pd.DataFrame({"a": [True, 1, False]}))


def test_columns_whose_names_are_the_same_text():
    with pytest.raises(ValueError, match="'1' appears twice"):
        Table.from_data(pd.DataFrame({1: XY, "1": XY}))


@pytest.mark.parametrize(("here", "there"), [((0, 0), (0, 1)), (("a",), ("a", "b"))])
def test_a_state_may_be_a_tuple(here, there):
    light = cpt("light", {here: SHARES, there: OTHER}, "place")
    net = cu.BayesNet([cpt("place", {here: "1/2", there: "1/2"}), light])
    assert net.prob({"place": here}, {"light": "x"}) == Fraction(1, 8)
    assert net.posteriors(pd.DataFrame({"light": ["x"]}))["place"][here][0] == pytest.approx(1 / 8)
    fitted = cu.fit_network(net.sample(2000, seed=0), net.graph)
    assert fitted.table("light")[there, "x"] == pytest.approx(0.7, abs=0.05)


@pytest.mark.parametrize(("here", "there"), [((0, 0), (0, 1)), (("a",), ("b",))])
def test_a_chain_whose_states_are_tuples(here, there):
    moves = {here: {there: 1}, there: {here: "1/2", there: "1/2"}}
    assert cu.stationary(moves)[here] == Fraction(1, 3)
    net = cu.hidden_markov({here: 1}, moves, {here: SHARES, there: OTHER}, 2)
    assert net.prob({"seen 2": "x"}) == Fraction(7, 10)
