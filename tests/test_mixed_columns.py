"""One model over every kind of column, as a scikit-learn classifier."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import Categorical, Gaussian, NaiveBayes, Words, load_sms
from maintenance.accuracy import MEASURES


@pytest.fixture
def mixed():
    rng, size = np.random.default_rng(0), 120
    labels = rng.integers(2, size=size)
    frame = pd.DataFrame(
        {
            "length": rng.normal(labels, 1),
            "age": rng.integers(20, 60, size),
            "colour": rng.choice(["red", "dark sea green"], size),
            "level": pd.Categorical(rng.integers(1, 4, size)),
            "member": rng.random(size) < 0.3 + 0.4 * labels,
            "flag": rng.integers(2, size=size),
            "note": [" ".join(f"w{n}" for n in rng.integers(y * 3, 20, 6)) for y in labels],
        }
    )
    return frame, np.array(["no", "yes"])[labels]


def test_it_shows_the_likelihood_that_it_chose(mixed):
    model = NaiveBayes().fit(*mixed)
    kinds = [kind.split(",")[0] for kind in model.kinds_.values()]
    assert kinds == ["Gaussian"] * 2 + ["categorical"] * 4 + ["word counts"]
    assert "length: Gaussian" in repr(model)
    assert "word counts" in model._repr_html_()
    told = NaiveBayes(features={"age": Categorical(), "flag": Gaussian()}).fit(*mixed).kinds_
    assert (told["age"][:11], told["flag"]) == ("categorical", "Gaussian")


def test_it_is_the_product_of_scikit_learns_classifiers(mixed):
    frame, labels = mixed
    parts = [
        (GaussianNB(var_smoothing=0), frame.iloc[:, :2]),
        (CategoricalNB(), frame.iloc[:, 2:6].apply(lambda column: column.factorize()[0])),
        (MultinomialNB(), CountVectorizer().fit_transform(frame["note"])),
    ]
    prior = np.unique(labels, return_counts=True)[1] / len(labels)
    scores = np.prod([part.fit(X, labels).predict_proba(X) for part, X in parts], axis=0) / prior**2
    expected = scores / scores.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(NaiveBayes().fit(*mixed).predict_proba(frame), expected, atol=1e-9)


@pytest.mark.parametrize(
    "convert", [lambda f: f, pd.DataFrame.convert_dtypes, lambda f: f.astype(object)]
)
def test_gaps_anywhere_and_explain_agrees(mixed, convert):
    frame, labels = mixed
    gaps = np.random.default_rng(1).random(frame.shape) < 0.2
    frame = convert(frame.astype({"member": "boolean"}).mask(gaps))
    model = NaiveBayes(features={"level": Categorical()}).fit(frame, labels)
    assert [kind[:4] for kind in model.kinds_.values()] == ["Gaus"] * 2 + ["cate"] * 4 + ["word"]
    shares = model.predict_proba(frame.iloc[:, ::-1])
    for row in range(20):
        explanation = model.explain(frame.iloc[row])
        assert float(explanation.posterior["yes"]) == pytest.approx(shares[row, 1], abs=1e-12)
        assert list(explanation.left_out.values()).count("missing") == gaps[row].sum()


def test_scikit_learns_tools_work_on_it(mixed):
    model = NaiveBayes(features={"note": Words()})
    assert clone(model).get_params() == model.get_params()
    assert cross_val_score(model, *mixed, scoring="roc_auc", error_score="raise").mean() > 0.8
    grid = {"smoothing": [1, 1e6], "features": [{"note": Words(p)} for p in (False, True)]}
    search = GridSearchCV(model, grid, scoring="neg_log_loss", error_score="raise").fit(*mixed)
    assert search.best_params_["smoothing"] == 1
    for method in ("sigmoid", "isotonic"):
        shares = CalibratedClassifierCV(model, method=method).fit(*mixed).predict_proba(mixed[0])
        observed, _ = calibration_curve(mixed[1], shares[:, 1], pos_label="yes", n_bins=2)
        assert observed[0] < 0.5 < observed[1]


def test_calibration_lowers_the_spam_filters_log_loss():
    train, test = train_test_split(load_sms(), test_size=0.5, random_state=0)
    raw, repaired = (
        log_loss(
            test["label"],
            model.fit(train[["words"]], train["label"]).predict_proba(test[["words"]]),
        )
        for model in (NaiveBayes(), CalibratedClassifierCV(NaiveBayes()))
    )
    assert repaired < 0.8 * raw


@parametrize_with_checks([NaiveBayes()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("votes", 0.90),
        ("penguins", 0.974),
        ("cleveland", 0.83),
        ("sms", 0.987),
        ("newsgroups", 0.95),
        ("digits", 0.9),
    ],
)
def test_held_out_accuracy(name, least):
    assert MEASURES[name](0) >= least


@pytest.mark.parametrize(
    ("frame", "labels", "features", "message"),
    [
        ({"day": pd.to_datetime(["2020-01-01"] * 2)}, "ab", None, "'day' holds dates"),
        ({"day": ["2024-06-23", "23/06/2024"]}, "ab", None, "'day' holds dates"),
        ({"x": [1, 2]}, [0.5, 1.5], None, "continuous measurements"),
        ({"x": [1, 2]}, ["a", 1], None, "mix text and numbers"),
        ({"x": [1, 2]}, "ab", {"y": Gaussian()}, "no variable 'y'"),
        ({"x": [1, 2]}, "ab", {"x": Gaussian}, "with the brackets"),
        ({"x": ["p", "q"]}, "ab", {"x": Gaussian()}, "holds 'p'"),
    ],
)
def test_bad_input_names_its_fault(frame, labels, features, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes(features=features).fit(pd.DataFrame(frame), list(labels))


def test_measurements_stored_as_text_are_refused_and_codes_are_not():
    labels = list("ab") * 20
    for cells in ([f"{n / 7:.2f}" for n in range(40)], [*range(39), "?"]):
        with pytest.raises(ValueError, match="looks like measurements"):
            NaiveBayes().fit(pd.DataFrame({"x": cells}), labels)
    codes = pd.DataFrame({"x": [f"{n:04}" for n in range(40)]})
    assert NaiveBayes().fit(codes, labels).kinds_ == {"x": "categorical, 40 values"}


@pytest.mark.parametrize("codes", [[1, 2, 3, 4, 5, 6], [10.0, 20.0, 30.0, 40.0, 50.0, 99.0]])
def test_categories_coded_as_numbers_are_labels(codes):
    picks = np.random.default_rng(0).integers(6, size=300)
    frame, labels = pd.DataFrame({"district": np.array(codes)[picks]}), picks % 2
    coded, named = (
        NaiveBayes().fit(f, labels).predict_proba(f) for f in (frame, frame.astype(str))
    )
    np.testing.assert_array_equal(coded, named)
    assert NaiveBayes().fit(frame, labels).score(frame, labels) == 1
    assert (
        NaiveBayes(features={"district": Gaussian()}).fit(frame, labels).score(frame, labels) < 0.8
    )


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([*range(20)] * 5, "categorical"),
        ([*range(21)] * 5, "Gaussian"),
        ([1, 2, 3] * 4, "Gaussian"),
        ([1, 2, 3] * 20 + [9, None], "categorical"),
        ([0] * 95 + [120, 75, 3000], "Gaussian"),
        ([None, 2] * 1000 + [None, 3] * 1000, "categorical"),
        (["9:00", "14:00"] * 10, "categorical"),
        (["20-30", "31-45", "May", "1.2.3", "10.20.30.40"], "categorical"),
        ([f"Your parcel {n} will be with you on 1/2/25 at 4:25" for n in range(9)], "word counts"),
    ],
)
def test_the_likelihood_follows_the_cells(cells, kind):
    model = NaiveBayes().fit(pd.DataFrame({"x": cells}), np.arange(len(cells)) % 2)
    assert model.kinds_["x"].split(",")[0] == kind


@pytest.mark.parametrize(
    "form",
    [
        "1/{}/25 4:25",
        "{}.1.25",
        "2025-01-{:02}T04:25:00Z",
        "{:02}-Jan-25",
        "{} January 2025",
        "Thursday, January {}, 2025 at 4:25 PM",
        "2025年1月{}日 下午4:25",
        "4:{:02} PM",
    ],
)
def test_dates_and_times_are_recognised_beside_a_stray(form):
    frame = pd.DataFrame({"when": [*map(form.format, range(1, 28)), "not known"]})
    with pytest.raises(ValueError, match="'when' holds dates or times"):
        NaiveBayes().fit(frame, list("ab") * 14)
