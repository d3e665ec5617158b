"""The classifier and its pictures heed the names of columns and rows, or else they stop."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score
from sklearn.model_selection import cross_val_score

from course_utils import (
    Gaussian,
    NaiveBayes,
    draw_balance,
    draw_factors,
    draw_regions,
    explore_message,
    explore_threshold,
    load_berkeley,
    load_penguins,
    load_survey,
    load_titanic,
)
from course_utils.columns import UnusedColumnWarning

BIRDS = load_penguins().dropna().reset_index(drop=True)
X, Y = BIRDS[["bill length", "mass"]], BIRDS["species"]
MODEL = NaiveBayes().fit(X, Y)
BIRD = {"bill length": 45.0, "mass": 4000.0}


@pytest.mark.parametrize("ask", [MODEL.posterior, lambda rows: NaiveBayes().fit(rows, list("aab"))])
@pytest.mark.parametrize("key", ["Mass", "mas"])
def test_a_misspelt_key_in_one_of_several_dictionaries(ask, key):
    with pytest.raises(ValueError, match=f"rename '{key}' to 'mass'"):
        ask([BIRD, {"bill length": 45.0, key: 4000.0}, BIRD])


def test_other_unused_keys_are_named_but_the_class_is_not():
    rows = [BIRD | {"species": "Adelie"}, {"bill length": 45.0, "weight": 4000.0}]
    with pytest.warns(UnusedColumnWarning) as caught:
        MODEL.posterior(rows)
    assert [str(warning.message).split(": ")[1] for warning in caught] == ["'weight'."]


def test_a_list_of_rows_is_matched_by_name():
    rows = [X.iloc[0, ::-1], X.iloc[1, ::-1]]
    np.testing.assert_array_equal(MODEL.predict_proba(rows), MODEL.predict_proba(X[:2]))


def test_a_row_of_a_frame_with_numbered_columns():
    numbered = pd.DataFrame(X.to_numpy())
    model = NaiveBayes().fit(numbered, Y)
    assert model.explain(numbered.iloc[0]).posterior == MODEL.explain(X.iloc[0]).posterior


def test_one_column_is_not_taken_for_another():
    model = NaiveBayes().fit(X["mass"], Y)
    assert list(model.predict(X["mass"])) == list(model.predict(X))
    with pytest.raises(ValueError, match="no column 'mass'"):
        model.predict(X["bill length"])


@pytest.mark.parametrize(
    "use",
    [
        lambda: NaiveBayes().fit(X, Y.iloc[::-1]),
        lambda: NaiveBayes().fit(X, Y.iloc[::-1].to_frame()),
        lambda: NaiveBayes().fit(X[::2][:100], Y[1::2][:100]),
        lambda: MODEL.score(X, Y.iloc[::-1]),
        lambda: MODEL.score(X, Y, sample_weight=X["mass"].iloc[::-1]),
        lambda: cross_val_score(NaiveBayes(), X, Y.iloc[::-1], error_score="raise"),
        lambda: explore_threshold(MODEL.posterior(X)["Gentoo"], Y.iloc[::-1] == "Gentoo"),
    ],
)
def test_labels_whose_index_disagrees_stop(use):
    with pytest.raises(ValueError, match="another order"):
        use()


def test_labels_with_no_index_of_their_own_go_by_position():
    expected = MODEL.score(X[::2], Y[::2])
    assert MODEL.score(X[::2], Y[::2].reset_index(drop=True)) == expected
    assert MODEL.score(X[::2], list(Y[::2])) == expected


@pytest.mark.parametrize("weights", [None, X["mass"]])
def test_the_score_is_scikit_learns_accuracy(weights):
    labels = Y.mask(Y.index < 9, "Emperor")
    expected = accuracy_score(labels, MODEL.predict(X), sample_weight=weights)
    assert MODEL.score(X, labels, weights) == pytest.approx(expected)


@pytest.mark.parametrize("load", [load_survey, load_titanic, load_berkeley])
def test_a_frame_of_counts_stops_and_both_ways_out_work(load):
    data = load()
    *features, label, count = data
    with pytest.raises(ValueError, match=f"'{count}' looks like the number of cases"):
        NaiveBayes().fit(data.drop(columns=label), data[label])
    cases = data.loc[data.index.repeat(data[count])]
    model = NaiveBayes().fit(cases[features], cases[label])
    assert list(model.class_count_) == list(data.groupby(data[label].astype(str))[count].sum())
    told = NaiveBayes(features={count: Gaussian()}).fit(data.drop(columns=label), data[label])
    assert told.kinds_[count] == "Gaussian"


def test_days_as_classes():
    days = pd.to_datetime(Y.factorize()[0], unit="D").as_unit("ns")
    assert NaiveBayes().fit(X, days).score(X, days) == MODEL.score(X, Y)


def test_intervals_as_classes():
    bands = pd.cut(BIRDS["flipper length"], [0, 100, 190, 210, 300])
    numbered = bands.cat.codes
    model = NaiveBayes().fit(X, bands)
    assert list(model.classes_) == list(bands.cat.categories[1:])
    assert model.score(X, bands) == NaiveBayes().fit(X, numbered).score(X, numbered) > 0.6


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: NaiveBayes().fit(X[:3], [True, 1, 0]), "both True and 1"),
        (lambda: NaiveBayes().fit(pd.DataFrame({"a": [True, 1]}), [0, 1]), "both True and 1"),
        (lambda: NaiveBayes().fit(np.ones((20_000, 1)), range(20_000)), "20,000 different labels"),
        (lambda: NaiveBayes().fit(BIRDS, "species"), "the labels themselves"),
        (lambda: NaiveBayes().fit(BIRDS, BIRDS[["species"]]), "among the features"),
        (lambda: NaiveBayes().fit(pd.concat([X, Y.rename(2)], axis=1), Y.rename(2)), "among the"),
        (lambda: MODEL.score(X, Y.factorize()[0]), "mix text and numbers"),
        (lambda: MODEL.score(X, Y.mask(Y.index < 2)), "missing in 2"),
        (lambda: MODEL.predict([BIRD, [45.0, 4000.0]]), "every row must be a dictionary"),
        (lambda: MODEL.likelihood(X["mass"]), "in quotes"),
        (lambda: draw_regions(MODEL, BIRDS, Y), "in quotes"),
        (lambda: draw_regions(MODEL, BIRDS, "island"), "the model's classes are 'Adelie'"),
        (lambda: draw_factors(MODEL), r"model\.explain"),
        (lambda: draw_balance(MODEL.posterior(BIRD)), r"model\.explain"),
        (lambda: explore_message(MODEL, "hello"), "one column"),
        (lambda: explore_threshold([0.2, np.nan], [True, False]), "Give a probability"),
        (lambda: explore_threshold([20, 90], [True, False]), "Give a probability"),
    ],
)
def test_a_slip_is_named(use, message):
    with pytest.raises(ValueError, match=message):
        use()
