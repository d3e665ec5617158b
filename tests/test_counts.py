import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils import Table, bic, chow_liu, fit_network, learn_structure


def chain(names):
    return {name: list(names[:n][-1:]) for n, name in enumerate(names)}


def tables(net):
    return {(v, key): p for v in net.variables for key, p in net.table(v).items()}


def log_likelihood(frame, graph, **count):
    """The frame's score under a network in which the nth state of a variable has weight n."""
    states = {name: sorted(set(frame[name])) for name in graph}
    uneven = (Table({name: own}, range(1, len(own) + 1)) for name, own in states.items())
    net = cu.BayesNet(table.normalise() for table in uneven)
    return net.log_likelihoods(frame, **count).sum()


LEARNERS = {
    "from_data": lambda frame, graph, **count: dict(Table.from_data(frame, **count)),
    "fit_network": lambda frame, graph, **count: tables(fit_network(frame, graph, **count)),
    "bic": bic,
    "log_likelihoods": log_likelihood,
    "chow_liu": lambda frame, graph, **count: chow_liu(frame, **count),
    "learn_structure": lambda frame, graph, **count: learn_structure(frame, restarts=2, **count),
}
ASIA = cu.load_asia().sample(5000, seed=0).astype(str)
COUNTED = {
    "survey": cu.load_survey(),
    "titanic": cu.load_titanic(),
    "berkeley": cu.load_berkeley(),
    "some columns": cu.load_titanic()[["sex", "fate", "people"]],
    "another name": cu.load_survey().rename(columns={"people": "voters"}),
    "a row left out": cu.load_survey().rename(columns={"people": "n"}).head(3),
    "categories": cu.load_survey().astype("category"),
    "one variable": pd.DataFrame({"side": ["heads", "tails"], "tosses": [30, 70]}),
    "value_counts": ASIA.value_counts().reset_index(),
}
each_learner = pytest.mark.parametrize("learn", LEARNERS.values(), ids=LEARNERS)
each_frame = pytest.mark.parametrize("frame", COUNTED.values(), ids=COUNTED)


@each_learner
@each_frame
def test_counts_give_the_same_as_repeated_rows(learn, frame):
    *names, count = frame.columns
    frame = frame.astype(dict.fromkeys(names, "category"))
    cases = frame.loc[frame.index.repeat(frame[count].astype(int)), names]
    found, expected = learn(frame, chain(names), count=count), learn(cases, chain(names))
    assert found == expected or found == pytest.approx(expected)


@each_learner
@each_frame
def test_counts_are_never_taken_for_cases_in_silence(learn, frame):
    *names, count = frame.columns
    with pytest.raises(ValueError, match=f"add count={count!r}"):
        learn(frame, chain(names))


def test_counts_of_few_of_the_possible_combinations():
    with pytest.raises(ValueError, match="add count='patients'"):
        fit_network(ASIA.value_counts().reset_index(name="patients"), cu.load_asia().graph)


def test_the_survey_by_hand():
    graph = {"gender": [], "opinion": ["gender"]}
    for count, share in [("people", 0.25), (False, 0.5)]:
        net = fit_network(cu.load_survey(), graph, smoothing=0, count=count)
        assert net.prob({"opinion": "for"}) == pytest.approx(share)


def test_repeated_rows_may_keep_their_column_of_counts():
    counts = cu.load_berkeley()
    applicants = counts.loc[counts.index.repeat(counts["applicants"])]
    net = fit_network(applicants, chain(["gender", "department", "decision"]), smoothing=0)
    assert net.prob({"decision": "admitted"}) == pytest.approx(1755 / 4526)


@pytest.mark.parametrize("rows", [10, 30, 100, 300])
@pytest.mark.parametrize(
    ("frame", "label"),
    [
        (cu.load_cleveland(), "disease"),
        (cu.load_penguins(), "species"),
        (cu.load_votes().reset_index(), "party"),
        (cu.load_credit_card().reset_index(), "card"),
        (cu.load_newsgroups().reset_index(), "topic"),
    ],
)
def test_cases_with_numbers_beside_them_are_still_cases(frame, label, rows):
    frame = frame.sample(min(rows, len(frame)), random_state=0)
    shares = fit_network(frame, {label: []}, smoothing=0).table(label)
    assert dict(shares) == pytest.approx(dict(frame[label].value_counts(normalize=True)))


def test_the_total_of_two_dice_is_a_variable():
    dice = pd.DataFrame([(a, b, a + b) for a in range(1, 7) for b in range(1, 7)])
    assert Table.from_data(dice).prob({"2": 7}) * 6 == 1


def test_em_weighs_a_row_by_its_count():
    cases = ASIA.head(400).mask(np.random.default_rng(0).random((400, 8)) < 0.1).astype("category")
    counts = cases.groupby(list(cases), dropna=False, observed=True).size().reset_index(name="n")
    graph = cu.load_asia().graph
    assert tables(fit_network(counts, graph, count="n")) == pytest.approx(
        tables(fit_network(cases, graph)), abs=1e-4
    )


@pytest.mark.parametrize(
    ("people", "graph", "message"),
    [
        ([0, 0, 0, 0], {"gender": []}, "add up to 0"),
        ([0.2, 0.6, 0.05, 0.15], {"gender": []}, "multiply them"),
        ([1, 2, 3, -4], {"gender": []}, "cannot be negative"),
        ([1, 2, 3, 4], {"people": []}, "cannot also be a variable"),
    ],
)
def test_bad_counts(people, graph, message):
    with pytest.raises(ValueError, match=message):
        fit_network(cu.load_survey().assign(people=people), graph, count="people")
