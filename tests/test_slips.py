"""A beginner's slips, each of which must work or be named."""

from itertools import product

import pytest

import course_utils as cu
from course_utils import BayesNet, Table, cpt

ROW = {"pass": "0.5", "fail": "0.5"}
KEYS = list(product(["lots", "little"], ["good", "bad"]))

study = cpt("study", {"lots": "0.6", "little": "0.4"})
sleep = cpt("sleep", {"good": "0.7", "bad": "0.3"})
exam = cpt("exam", dict.fromkeys(KEYS, ROW), parents=["study", "sleep"])
net = BayesNet([study, sleep, exam])
joint, cases = net.joint(), net.sample(50, seed=0)
counts = Table.from_data(cases[["study", "exam"]])
utility = Table({"do": ["go", "stay"], "study": ["lots", "little"]}, [[1, 0], [0, 1]])
moves = {"pass": ROW, "fail": ROW}

TAKE_A_NAME = [
    lambda x: Table({x: ["a"]}, [1]),
    lambda x: Table(joint.axes, joint.array, parents=[x]),
    lambda x: Table.from_data(cases, count=x),
    lambda x: joint.reorder({x: ["pass", "fail"]}),
    lambda x: joint.independent("study", x),
    lambda x: cpt(x, ROW),
    lambda x: cu.noisy_or(x, {"a": 0.5}),
    lambda x: cu.noisy_or("w", {x: 0.5}),
    joint.states,
    net.table,
    net.states,
    net.parents,
    net.markov_blanket,
    net.estimate,
    lambda x: net.separation("study", x),
    lambda x: cu.value_of_information(net, utility, x),
    lambda x: cu.markov_chain(ROW, moves, 2, name=x),
    lambda x: cu.hidden_markov(ROW, moves, moves, 2, seen=x),
    lambda x: cu.fit_network(cases, {x: []}),
    lambda x: cu.chow_liu(cases, root=x),
    lambda x: cu.learn_structure(cases, required=[("study", x)]),
    lambda x: cu.learn_structure(cases, forbidden=(x, "study")),
    lambda x: cu.draw_mosaic(net, "study", x),
    lambda x: cu.draw_graph(net, places={x: (0, 0)}),
]
TAKE_NAMES = [
    lambda x: cpt("party", moves, parents=x),
    joint.query,
    joint.sum_out,
    lambda x: joint.independent("study", "sleep", given=x),
    net.query,
    net.eliminate,
    lambda x: net.eliminate("study", order=x),
    lambda x: net.d_separated("study", x),
    lambda x: net.d_separated("study", "sleep", given=x),
    lambda x: net.separation("study", "sleep", given=x),
    lambda x: cu.fit_network(cases, {"exam": [], "study": x}),
    lambda x: cu.bic(cases, {"exam": [], "study": x}),
    lambda x: cu.reversible_arrows({"exam": [], "study": x}),
    lambda x: cu.graph_differences({"exam": [], "study": x}, net.graph),
    lambda x: cu.draw_differences(net.graph, {"exam": [], "study": x}),
    lambda x: cu.draw_graph({"exam": [], "study": x}),
    lambda x: cu.draw_graph(net, given=x),
    lambda x: cu.draw_tree(net, x),
]
TAKE_AN_EVENT = [
    joint.prob,
    joint.restrict,
    joint.__getitem__,
    lambda x: joint.query("study", x),
    net.prob,
    net.log_prob,
    net.marginals,
    net.most_likely,
    net.do,
    lambda x: net.prob({"study": "lots"}, x),
    lambda x: net.query("study", x),
    lambda x: net.eliminate("study", x),
    lambda x: net.estimate("study", x),
    lambda x: cu.expected_utility(net, utility, x),
    lambda x: cu.best_action(net, utility, x),
    lambda x: cu.value_of_information(net, utility, "sleep", x),
    lambda x: cu.draw_dots(counts, x),
    lambda x: cu.draw_tree(net, ["exam"], mark=x),
    lambda x: cu.draw_mosaic(net, "study", "sleep", x),
    lambda x: cu.draw_network(net, x),
    lambda x: cu.explore_sampling(net, x, {"nothing": {}}),
    lambda x: cu.explore_sampling(net, {"study": "lots"}, {"result": x}),
]


@pytest.mark.parametrize(
    ("call", "typed"),
    [
        *product(TAKE_A_NAME, [exam]),
        *product(TAKE_NAMES, [exam, [exam]]),
        *product(TAKE_AN_EVENT, [exam, {exam: "pass"}]),
    ],
)
def test_a_table_in_place_of_its_name(call, typed):
    with pytest.raises(ValueError, match=r"Write the name in quotes.*'exam'") as error:
        call(typed)
    assert len(str(error.value)) < 120


def test_tables_as_parents():
    with pytest.raises(ValueError, match="Write the name in quotes: 'study'"):
        cpt("exam", dict.fromkeys(KEYS, ROW), parents=[study, sleep])


def test_tables_without_a_list():
    assert BayesNet(study, sleep, exam).joint() == joint
    assert BayesNet(study).query("study") == study


@pytest.mark.parametrize(
    "call",
    [
        cu.draw_tables,
        cu.draw_network,
        cu.draw_graph,
        cu.explore_learning,
        lambda x: cu.draw_tree(x, ["study"]),
        lambda x: cu.draw_mosaic(x, "study", "sleep"),
        lambda x: cu.explore_sampling(x, {"study": "lots"}, {"nothing": {}}),
        lambda x: cu.explore_decision(x, {"anyone": {}}),
        lambda x: cu.expected_utility(x, utility),
        lambda x: cu.value_of_information(x, utility, "sleep"),
        lambda x: cu.write_bif(x, "never written.bif"),
    ],
)
def test_a_list_of_tables_in_place_of_a_network(call):
    with pytest.raises(ValueError, match=r"a network made by BayesNet\(.*, not a list\.$"):
        call([study, sleep])


def test_a_frame_in_place_of_a_table_or_an_event():
    with pytest.raises(ValueError, match="needs a Table, not a DataFrame"):
        cu.draw_dots(cases)
    with pytest.raises(ValueError, match="one row"):
        net.prob(cases.head(1))


@pytest.mark.parametrize("sleeps", [["good", "bad"], ["good", "fair", "bad"]])
@pytest.mark.parametrize("typed", [("little", "Bad"), ("litle", "bad"), ("bad", "little")])
@pytest.mark.parametrize("step", [1, -1])
def test_a_mistyped_or_misordered_key_is_pointed_at(sleeps, typed, step):
    keys = [*list(product(["lots", "little"], sleeps))[:-1], typed][::step]
    with pytest.raises(ValueError, match="no other key has") as error:
        cpt("exam", dict.fromkeys(keys, ROW), parents=["study", "sleep"])
    # Where 'bad' and 'Bad' occur once each, either could be the slip.
    named = [key for key in keys if repr(key) in str(error.value)]
    assert typed in named
    assert len(named) <= 2


def test_every_key_in_the_wrong_order():
    turned = cpt("exam", {key[::-1]: ROW for key in KEYS}, parents=["study", "sleep"])
    with pytest.raises(ValueError, match="'study', 'sleep', in that order"):
        BayesNet([study, sleep, turned])


def test_writing_where_no_file_can_be(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"^There is no folder 'nets', so create it"):
        cu.write_bif(net, "nets/mine.bif")
    with pytest.raises(IsADirectoryError, match="add a file name"):
        cu.write_bif(net, tmp_path)
    assert list(tmp_path.iterdir()) == []
