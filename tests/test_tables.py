import math
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_utils import (
    ImpossibleEvidenceError,
    Table,
    bayes_table,
    cpt,
    load_survey,
    load_titanic,
)


@pytest.fixture
def survey():
    return Table.from_data(load_survey(), count="people")


def test_the_lectures_survey_figures(survey):
    assert survey.prob({"gender": "male", "opinion": "for"}) == Fraction(1, 5)
    assert survey.prob({"opinion": "for"}) == Fraction(1, 4)
    assert survey.prob({"opinion": "for"}, given={"gender": "male"}) == Fraction(1, 4)
    assert survey.query("opinion", given={"gender": "male"})["for"] == Fraction(1, 4)
    assert survey.independent("gender", "opinion")


def test_the_lectures_metal_detector():
    table = bayes_table({"metal": "0.3", "none": "0.7"}, {"none": "0.05", "metal": "0.97"})
    assert list(table.columns) == ["prior", "likelihood", "joint", "posterior"]
    assert table.loc["metal", "posterior"] == Fraction(291, 326)


def test_probabilities_agree_with_counting_rows_in_pandas():
    counts = load_titanic()
    people = counts.loc[counts.index.repeat(counts["people"])].drop(columns="people")
    table, rng = Table.from_data(people), random.Random(0)

    def fits(event):
        return (people[list(event)] == pd.Series(event, dtype=object)).all(axis=1)

    for _ in range(100):
        event, given = (
            {v: rng.choice(table.states(v)) for v in rng.sample(table.variables, rng.randint(1, 2))}
            for _ in range(2)
        )
        if not fits(given).any():
            with pytest.raises(ImpossibleEvidenceError):
                table.prob(event, given)
            continue
        expected = Fraction(int((fits(event) & fits(given)).sum()), int(fits(given).sum()))
        assert table.prob(event, given) == expected
        assert table.query(list(event), given)[event] == expected


@pytest.mark.parametrize("entries", [[1, 2], ["1/3", "2/3"], np.array([1, 2]), [Fraction(1), "2"]])
def test_exact_numbers_stay_exact(entries):
    table = Table({"x": ["a", "b"]}, entries)
    for share in [table.prob({"x": "a"}), table.query("x")["a"], table.normalise()["a"]]:
        assert type(share) is Fraction
        assert share == Fraction(1, 3)


@pytest.mark.parametrize("typed", ["1 / 4", " 1/ 4 ", "１／４", "０．２５"])
def test_a_number_as_people_type_it(typed):
    assert cpt("x", {"a": typed, "b": "3/4"})["a"] == Fraction(1, 4)


def test_one_float_makes_plain_floats():
    table = Table({"x": ["a", "b"]}, ["1/4", 0.75])
    assert [type(table.prob({"x": "a"})), type(table["a"]), type(table.total())] == [float] * 3


def test_fractions_of_numpy_integers_do_not_overflow():
    table = Table({"x": ["a"]}, [Fraction(np.int64(1), np.int64(10**15))])
    assert (table * table)["a"] == Fraction(1, 10**30)


def test_a_product_matches_states_by_label_and_is_no_longer_conditional():
    rain = cpt("rain", {"yes": "0.2", "no": "0.8"})
    wet = cpt("wet", {"no": {"y": "0.3", "n": "0.7"}, "yes": {"y": "0.9", "n": "0.1"}}, "rain")
    for joint in (rain * wet, wet * rain):
        assert joint[{"rain": "yes", "wet": "y"}] == Fraction(18, 100)
        assert joint.sum_out("rain")["y"] == Fraction(42, 100)
    assert (rain * wet.restrict({"wet": "y"})).normalise()["yes"] == Fraction(3, 7)


def test_a_conditional_table_gives_no_marginal():
    wet = cpt("wet", {"no": {"y": "0.3", "n": "0.7"}, "yes": {"y": "0.9", "n": "0.1"}}, "rain")
    assert wet.prob({"wet": "y"}, {"rain": "yes"}) == Fraction(9, 10)
    for question in [lambda: wet.prob({"wet": "y"}), lambda: wet.query("rain", {"wet": "y"})]:
        with pytest.raises(ValueError, match="conditional on 'rain'"):
            question()


def test_a_table_cannot_be_changed_from_outside():
    values, states = np.array([0.25, 0.75]), ["a", "b"]
    table = Table({"x": states}, values)
    values[0], states[0] = 9, "z"
    frame = table.to_frame()
    frame.iloc[0, 0] = 9
    with pytest.raises(ValueError, match="read-only"):
        table.array[0] = 9
    assert dict(table) == {"a": 0.25, "b": 0.75}


def test_states_are_found_by_label_never_by_position():
    table = cpt("x", {2: "0.3", 1: "0.7"})
    assert table.prob({"x": 1}) == table[1] == table[np.int64(1)] == Fraction(7, 10)
    for stranger in (0, True, "1", {1}, None, pd.NA):
        with pytest.raises(ValueError, match="Its states are 2, 1"):
            table.prob({"x": stranger})


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"opinion": True}, "'opinion' has no state True. Its states are 'for', 'against'"),
        ({"opinion": "fro"}, "'opinion' has no state 'fro'"),
        ({"opnion": "for"}, "no variable 'opnion'. The variables are 'gender', 'opinion'"),
        ("for", "Write a dictionary"),
        ({"opinion", "for"}, "Write a dictionary"),
    ],
)
def test_a_misspelt_event_lists_the_valid_labels(survey, event, message):
    with pytest.raises(ValueError, match=message):
        survey.prob(event)
    with pytest.raises(ValueError, match=message):
        survey.query("gender", given=event)


def test_query_refuses_an_event_in_place_of_a_name(survey):
    with pytest.raises(ValueError, match="names alone"):
        survey.query({"opinion": "for"})


def test_states_keep_their_order():
    levels = ("low", "medium", "high")
    assert cpt("x", dict.fromkeys(levels, "1/3")).query("x").states("x") == levels
    assert Table.from_data(pd.DataFrame({"x": levels})).states("x") == levels
    declared = pd.DataFrame({"x": pd.Categorical(["high", "low"], levels)})
    assert dict(Table.from_data(declared)) == {"low": 1, "medium": 0, "high": 1}


def test_a_variable_both_asked_and_given(survey):
    assert survey.query("gender", {"gender": "female"}) == {"male": 0, "female": 1}
    assert survey.prob({"gender": "male"}, {"gender": "female"}) == 0


@pytest.mark.parametrize("kind", [int, float])
def test_conditional_independence(kind):
    counts = np.array([[[2, 18], [8, 72]], [[72, 8], [18, 2]]], dtype=kind)
    table = Table({"c": [0, 1], "a": [0, 1], "b": [0, 1]}, counts)
    assert not table.independent("a", "b")
    assert table.independent("a", "b", given=["c"])
    assert not table.independent("a", "c", given="b")


@pytest.mark.parametrize(
    ("frame", "count", "message"),
    [
        (pd.DataFrame({"x": ["a", None]}), None, "'x' is missing in 1 of the rows"),
        (pd.DataFrame({"x": ["a"], "n": [-1]}), "n", "cannot be negative"),
        (
            pd.DataFrame({"x": ["a"], "n": [math.nan]}),
            "n",
            "nan is not a number.*the counts in 'n'",
        ),
        (pd.DataFrame({"x": ["a"]}), "n", "no variable 'n'"),
        (pd.DataFrame({"x": []}), None, "empty"),
        (pd.DataFrame([[1, 2]], columns=["x", "x"]), None, "'x' appears twice"),
        (pd.DataFrame({name: range(1000) for name in "abcd"}), None, "the limit is 5,000,000"),
        ({"x": ["a"]}, None, "must be a pandas DataFrame"),
    ],
)
def test_bad_data_names_its_fault(frame, count, message):
    with pytest.raises(ValueError, match=message):
        Table.from_data(frame, count)


@pytest.mark.parametrize(
    "row",
    [
        {"y": 1.2, "n": -0.2},
        {"y": 0.5, "n": 0.4},
        {"y": math.nan, "n": 0.5},
        {"y": "half", "n": 0.5},
        {"y": "1e999999999", "n": 0.5},
        {"y": 1},
        {"y": 0.5, "m": 0.5},
        0.5,
    ],
)
def test_a_bad_row_is_named(row):
    with pytest.raises(ValueError, match=r"P\(b \| a = off\)"):
        cpt("b", {"on": {"y": 0.5, "n": 0.5}, "off": row}, parents=["a"])


def test_a_missing_row_is_named():
    rows = {key: {"t": 1} for key in [("y", "y"), ("y", "n"), ("n", "y")]}
    with pytest.raises(ValueError, match=r"P\(c \| a = n, b = n\) is missing"):
        cpt("c", rows, parents=["a", "b"])


def test_rows_without_their_parents():
    with pytest.raises(ValueError, match="Name the parents"):
        cpt("b", {"on": {"y": 1}})


@pytest.mark.parametrize("kind", [float, str])
@pytest.mark.parametrize("states", range(2, 40))
def test_a_row_rounded_to_six_places_is_renormalised(kind, states):
    row = dict.fromkeys(range(states), kind(f"{1 / states:.6f}"))
    assert cpt("x", row)[0] == pytest.approx(1 / states, abs=1e-15)
    assert bayes_table(row, row)["posterior"][0] == pytest.approx(1 / states, abs=1e-15)


def test_rounding_does_not_excuse_a_wrong_digit():
    with pytest.raises(ValueError, match=r"adds up to 0\.99999, not 1"):
        cpt("x", {"a": "0.333333", "b": "0.333333", "c": "0.333324"})


@pytest.mark.parametrize(
    ("prior", "likelihood", "message"),
    [
        ({"a": 0.3, "b": 0.6}, {"a": 1, "b": 1}, "adds up to 0.9"),
        ({"a": 0.3, "b": 0.7}, {"a": 97, "b": 5}, "likelihood=, the entry for 'a' is 97"),
        ({"a": 0.3, "b": 0.7}, {"a": 1, "c": 1}, "the likelihood has 'a', 'c'"),
        ({"a": 1, "b": 0}, {"a": 0, "b": 1}, "impossible"),
    ],
)
def test_a_bad_bayes_table(prior, likelihood, message):
    with pytest.raises(ValueError, match=message):
        bayes_table(prior, likelihood)


def test_a_posterior_is_the_next_prior():
    first = bayes_table(cpt("h", {"a": "1/2", "b": "1/2"}), {"a": "0.9", "b": "0.3"})
    assert bayes_table(first["posterior"], {"a": "0.9", "b": "0.3"}).loc[
        "a", "posterior"
    ] == Fraction(9, 10)


def test_a_bayes_table_does_not_underflow():
    table = bayes_table({"a": 1e-200, "b": 1.0}, {"a": 1e-200, "b": 0})
    assert list(table["posterior"]) == [1, 0]
