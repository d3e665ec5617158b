import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

from course_utils import NaiveBayes, load_penguins
from course_utils.display.working import working


def fit(labels, **columns):
    return NaiveBayes().fit(pd.DataFrame(columns), list(labels))


@pytest.fixture
def penguins():
    birds = load_penguins().dropna()
    return birds.iloc[:, :4], birds["species"]


def test_agrees_with_scikit_learn(penguins):
    frame, species = penguins
    theirs = GaussianNB(var_smoothing=0).fit(frame, species).predict_log_proba(frame)
    ours = NaiveBayes().fit(frame, species).predict_log_proba(frame)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("factor", "shift"), [(1e6, 0), (1e-200, 0), (1e200, 0), (-1, 1e9)])
def test_a_columns_unit_does_not_matter(penguins, factor, shift):
    frame, species = penguins
    changed = frame.assign(mass=frame["mass"] * factor + shift)
    before, after = (NaiveBayes().fit(f, species).predict_proba(f) for f in (frame, changed))
    np.testing.assert_allclose(after, before, rtol=0, atol=1e-8)


@pytest.mark.parametrize("value", [7.5, 0, -1e9])
def test_a_constant_column_leaves_the_prior(value):
    model = fit("aaab", x=[7.5] * 4)
    assert model.predict_proba({"x": value})[0, 0] == pytest.approx(3 / 4)
    assert list(model.explain({"x": value}).left_out.values()) == ["constant in training"]


@pytest.mark.parametrize(
    ("labels", "values"),
    [
        ("aaabbb", [2, 2, 2, 5, 6, 9]),
        ("aaab", [1, 2, 3, 9]),
        ("ab", [2, 9]),
        ("aabb", [2, 2, 9, 9]),
    ],
)
def test_a_class_with_no_spread_of_its_own_still_wins_near_its_values(labels, values):
    model = fit(labels, x=values)
    shares = model.predict_proba(pd.DataFrame({"x": [2, 2.1, 8.7, 9, 1e6]}))
    assert np.isfinite(shares).all()
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    assert list(shares.argmax(axis=1)[:4]) == [0, 0, 1, 1]


def test_gaps_are_skipped_in_training_and_left_out_later():
    model = fit("aaabbb", x=pd.array([2, 4, None, 10, 14, 12], "Int64"))
    assert model.likelihood("x").loc["a"].tolist() == pytest.approx([3, 1])
    assert model.explain({"x": None}).left_out == {"x": "missing"}
    assert model.predict_proba(pd.DataFrame({"x": [np.nan, pd.NA]})).tolist() == [[0.5, 0.5]] * 2


def test_a_class_with_no_values_gets_the_whole_columns_curve():
    learned = fit("aabbc", x=[1, 3, 5, 7, None]).likelihood("x")
    assert learned.loc["c"].tolist() == pytest.approx([4, 5**0.5])


def test_a_density_too_small_for_a_float_is_not_shown_as_zero():
    explanation = fit("aabb", x=[1, 3, 5, 7]).explain({"x": 1000})
    assert all(0 < score < 1e-300 for score in explanation.scores.values())
    assert not {"0", "1"} & set(working(explanation).to_numpy().flat)


@pytest.mark.parametrize(
    ("value", "message"), [("tall", "holds 'tall'"), (np.inf, "holds inf"), (1e300, "too far")]
)
def test_a_value_that_is_no_measurement(value, message):
    model = fit("aabb", x=[1, 3, 5, 7])
    for ask in (model.predict, model.explain):
        with pytest.raises(ValueError, match=f"'x'.*{message}"):
            ask({"x": value})
