"""Naive Bayes against scikit-learn: fitting, and then predicting the same rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from course_utils import NaiveBayes, load_sms
from maintenance.benchmark.measuring import heading, race, row

ROWS, COLUMNS, WORDS = 1_000_000, 10, 15
Data = tuple[Any, pd.Series]


def labels(rows: int) -> tuple[Any, pd.Series]:
    codes = np.random.default_rng(0).integers(3, size=rows)
    return codes, pd.Series(np.array(["ash", "beech", "cedar"], dtype=object)[codes])


def strings(rows: int) -> Data:
    (codes, classes), random = labels(rows), np.random.default_rng(1)
    values = np.array([f"value {letter}" for letter in "abcdefg"], dtype=object)
    columns = {f"x{n}": values[codes + random.integers(5, size=rows)] for n in range(COLUMNS)}
    return pd.DataFrame(columns), classes


def measurements(rows: int) -> Data:
    (codes, classes), random = labels(rows), np.random.default_rng(1)
    return pd.DataFrame({f"x{n}": random.normal(codes * n / 10) for n in range(COLUMNS)}), classes


def texts(rows: int) -> Data:
    """Words of the SMS corpus by Zipf's law. Each is plain letters, so both libraries cut alike."""
    (codes, classes), random = labels(rows), np.random.default_rng(1)
    words = sorted(
        {w for bag in load_sms()["words"] for w in bag if w.isalpha() and w.isascii() and w[1:]}
    )
    picks = (random.zipf(1.2, (rows, WORDS)) + codes[:, None]) % len(words)
    drawn = np.array(words, dtype=object)[picks]
    return pd.Series([" ".join(each).capitalize() + "." for each in drawn]), classes


def by_us(features: Any, classes: pd.Series) -> Any:
    return NaiveBayes().fit(features, classes).predict_proba(features)


def fit_and_predict() -> None:
    def by_them(model: Callable[[], Any], features: Any, classes: pd.Series) -> Any:
        return model().fit(features, classes).predict_proba(features)

    contests = {
        "10 columns of strings": (
            strings,
            lambda: make_pipeline(OrdinalEncoder(), CategoricalNB()),
        ),
        "10 Gaussian columns": (measurements, lambda: GaussianNB(var_smoothing=0)),
        "Raw text of 15 words": (texts, lambda: make_pipeline(CountVectorizer(), MultinomialNB())),
    }
    heading("A million rows", "Our s", "× scikit-learn", "Our MB", "scikit-learn MB")
    for name, (make, model) in contests.items():
        data = make(ROWS)
        ours, theirs = race(
            {"ours": partial(by_us, *data), "theirs": partial(by_them, model, *data)}
        ).values()
        np.testing.assert_allclose(ours.answer, theirs.answer, rtol=0, atol=1e-9)
        row(
            name,
            ours.seconds,
            theirs.seconds / ours.seconds,
            round(ours.megabytes),
            round(theirs.megabytes),
        )
