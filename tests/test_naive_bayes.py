import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB

from course_utils import (
    ImpossibleEvidenceError,
    NaiveBayes,
    UnseenValueWarning,
    load_credit_card,
    load_votes,
)

APPLICANT = {"gender": "female", "age": "31-45", "student": "no", "income": "medium"}


def bank(smoothing, language="en"):
    customers = load_credit_card(language)
    return NaiveBayes(smoothing).fit(customers.iloc[:, :4], customers.iloc[:, 4])


def fit(labels, smoothing=1, **columns):
    return NaiveBayes(smoothing).fit(pd.DataFrame(columns), list(labels))


def test_the_lectures_credit_card_figures():
    assert bank(0).explain(APPLICANT).scores == {"yes": Fraction(15, 343), "no": 0}
    smoothed = bank(1).explain(APPLICANT)
    assert smoothed.scores == {"yes": Fraction(28, 825), "no": Fraction(3, 875)}
    assert smoothed.posterior["yes"] == Fraction(980, 1079)
    assert smoothed.factors.loc["student = no", "no"] == Fraction(1, 5)


def test_the_same_figures_with_chinese_labels():
    applicant = {"性别": "女", "年龄": "31-45", "学生身分": "否", "收入": "中"}
    assert bank(0, "zh").explain(applicant).scores == {"会": Fraction(15, 343), "不会": 0}


@pytest.mark.parametrize("smoothing", [0.1, 1, "2.5"])
def test_agrees_with_scikit_learn(smoothing):
    rng = np.random.default_rng(0)
    codes, labels = rng.integers(0, [2, 3, 5], (200, 3)), rng.choice(["x", "y", "z"], 200)
    frame = pd.DataFrame(codes, columns=list("abc")).map(lambda code: f"level {code}")
    ours = NaiveBayes(smoothing).fit(frame, labels)
    theirs = CategoricalNB(alpha=float(smoothing)).fit(codes, labels)
    assert list(ours.classes_) == list(theirs.classes_)
    np.testing.assert_allclose(ours.predict_proba(frame), theirs.predict_proba(codes), atol=1e-12)
    assert list(ours.predict(frame)) == list(theirs.predict(codes))


@pytest.mark.parametrize("smoothing", [0, 0.5, 1])
def test_explain_lists_the_terms_that_prediction_adds_up(smoothing):
    votes = load_votes()
    model = NaiveBayes(smoothing).fit(votes.drop(columns="party"), votes["party"])
    some = votes.iloc[::15]
    for (_, row), (_, posterior) in zip(
        some.iterrows(), model.posterior(some).iterrows(), strict=True
    ):
        assert model.explain(row).posterior == pytest.approx(dict(posterior), rel=1e-9)


def test_an_unseen_value_is_left_out_visibly():
    model = fit(["spam", "spam", "ham"], colour=["red", "red", "blue"])
    explanation = model.explain({"colour": "green"})
    assert explanation.posterior["spam"] == Fraction(2, 3)
    assert "never seen" in explanation.left_out["colour = green"]
    assert "left out" in repr(explanation)
    with pytest.warns(UnseenValueWarning, match="'colour' was left out where it is 'green'"):
        assert model.posterior({"colour": "green"})["spam"].item() == pytest.approx(2 / 3)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_a_missing_cell_is_left_out(gap):
    model = fit(["spam", "spam", "ham"], colour=["red", "red", "blue"])
    assert model.explain({"colour": gap}).left_out == {"colour": "missing"}
    assert model.posterior(pd.DataFrame({"colour": [gap]}))["spam"].item() == pytest.approx(2 / 3)


def test_a_gap_in_training_is_not_counted():
    model = fit("aaab", 0, x=["p", "q", None, "p"])
    assert model.explain({"x": "p"}).scores == {"a": Fraction(3, 8), "b": Fraction(1, 4)}


@pytest.mark.parametrize(
    "column", [["k"] * 4, pd.Categorical(["k"] * 4, ["k", "other"]), [None] * 4]
)
@pytest.mark.parametrize("value", ["k", "other"])
def test_a_constant_feature_leaves_the_prior(column, value):
    assert fit("aaab", x=column).explain({"x": value}).posterior["a"] == Fraction(3, 4)


def test_every_class_scoring_zero_suggests_smoothing():
    model = fit("ab", 0, x=["p", "q"], y=["p", "q"])
    for ask in (model.predict, model.predict_proba, model.explain):
        with pytest.raises(ImpossibleEvidenceError, match="smoothing"):
            ask({"x": "p", "y": "q"})


def test_columns_are_matched_by_name():
    customers, model = load_credit_card(), bank(1)
    assert model.posterior(customers.iloc[:, ::-1]).equals(model.posterior(customers))
    with pytest.raises(ValueError, match="no column 'age'"):
        model.predict(customers.drop(columns="age"))
    with pytest.raises(ValueError, match="no variable 'agee'"):
        model.explain({"agee": "<20"})


@pytest.mark.parametrize("smoothing", [1, 1.0])
def test_two_thousand_features_do_not_underflow(smoothing):
    model = fit("ab", smoothing, **{f"x{n}": ["p", "q"] for n in range(2001)})
    row = {f"x{n}": "pq"[n % 2] for n in range(2001)}
    assert model.predict_proba(row)[0, 0] == pytest.approx(2 / 3)
    assert model.explain(row).posterior["a"] == pytest.approx(2 / 3)
    assert all(score > 0 for score in model.explain(row).scores.values())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fit("ab", -1, x=["p", "q"]), "cannot be negative"),
        (lambda: fit("abb", x=["p", "q"]), "one label for each of the 2 rows"),
        (lambda: fit(["a", None], x=["p", "q"]), "label is missing in 1"),
        (lambda: fit("ab", 0, x=["p", None]), "'x' is missing in every row of the class 'b'"),
        (lambda: NaiveBayes().fit(load_votes(), load_votes()["party"]), "among the features"),
        (lambda: NaiveBayes().predict(APPLICANT), "not fitted"),
        (lambda: bank(1).explain(load_credit_card()), "one row, not 10"),
    ],
)
def test_bad_input_names_its_fault(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_model_survives_pickling():
    assert pickle.loads(pickle.dumps(bank(1))).explain(APPLICANT).posterior["yes"] == Fraction(
        980, 1079
    )
