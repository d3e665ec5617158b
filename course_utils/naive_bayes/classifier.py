"""A prior and one likelihood for each column."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from course_utils.columns import require_frame
from course_utils.formatting import listing
from course_utils.labels import plain, require_variable
from course_utils.naive_bayes.categorical import Categorical
from course_utils.naive_bayes.explanation import Explanation, no_class_fits
from course_utils.naive_bayes.likelihood import Fitted, Labels, Likelihood, Term
from course_utils.quantities import Array, Number, to_number
from course_utils.showing import Shown


class NaiveBayes(Shown, ClassifierMixin, BaseEstimator):
    """Picks the class with the largest P(class) × P(value 1 | class) × P(value 2 | class) × ….

    `smoothing` is added to every count in the likelihoods; the prior is never smoothed.
    `features` sets the likelihood of any column whose type should not decide it.
    """

    def __init__(
        self, smoothing: Number | str = 1, features: Mapping[str, Likelihood] | None = None
    ) -> None:
        self.smoothing = smoothing
        self.features = features

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        """Learn from a DataFrame of features and the class of each of its rows."""
        frame = require_frame(X)
        smoothing = to_number(self.smoothing, "The smoothing")
        if smoothing < 0:
            raise ValueError(f"The smoothing is {self.smoothing}, but it cannot be negative.")
        chosen = self.features or {}
        for name in chosen:
            require_variable(name, list(frame.columns))
        classes, codes = _read_labels(y, len(frame))
        labels = Labels(codes, tuple(map(plain, classes)), _label_name(y, frame))
        self.likelihoods_: dict[Any, Fitted] = {
            name: chosen.get(str(name), Categorical()).fit(column, labels, smoothing)
            for name, column in frame.items()
        }
        self.classes_, self.class_name_ = classes, labels.name
        self.class_count_ = np.bincount(codes)
        return self

    def predict_log_proba(self, X: Any) -> Array:
        """log P(class | row): a row for each row, and a column for each of `classes_`."""
        frame = self._rows(X)
        scores = np.tile(np.log(self.class_count_ / self.class_count_.sum()), (len(frame), 1))
        for name, likelihood in self.likelihoods_.items():
            scores += likelihood.log_likelihood(frame[name])
        if (hopeless := np.isneginf(scores).all(axis=1)).any():
            raise no_class_fits(f"the row {plain(frame.index[int(hopeless.argmax())])!r}")
        return np.asarray(log_softmax(scores, axis=1))

    def predict_proba(self, X: Any) -> Array:
        """P(class | row): a row for each row, and a column for each of `classes_`."""
        return np.asarray(np.exp(self.predict_log_proba(X)))

    def predict(self, X: Any) -> Array:
        """The most probable class of each row."""
        best = self.predict_log_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def posterior(self, X: Any) -> pd.DataFrame:
        """The numbers of `predict_proba`, with a labelled column for each class."""
        frame = self._rows(X)
        return pd.DataFrame(self.predict_proba(frame), frame.index, self.classes_)

    def explain(self, row: Any) -> Explanation:
        """Every factor in the score of each class, for one row."""
        frame = self._rows(row)
        if len(frame) != 1:
            raise ValueError(f"explain takes one row, not {len(frame):,}.")
        rows = int(self.class_count_.sum())
        terms = [Term("prior", [Fraction(int(count), rows) for count in self.class_count_])]
        for name, likelihood in self.likelihoods_.items():
            terms += likelihood.terms(frame[name].iloc[0])
        return Explanation(tuple(map(plain, self.classes_)), terms, self.class_name_)

    def likelihood(self, feature: str) -> Any:
        """What the model learned about one column."""
        check_is_fitted(self)
        require_variable(feature, self.likelihoods_)
        return self.likelihoods_[feature].table()

    def _rows(self, X: Any) -> pd.DataFrame:
        """A DataFrame with every column that the model knows. One row may leave some out."""
        check_is_fitted(self)
        if isinstance(X, Mapping):
            for name in X:
                require_variable(name, self.likelihoods_)
            return pd.DataFrame([{name: X.get(name) for name in self.likelihoods_}])
        frame = require_frame(X.to_frame().T if isinstance(X, pd.Series) else X)
        if absent := [name for name in self.likelihoods_ if name not in frame.columns]:
            raise ValueError(
                f"The data has no column {listing(absent)}. It has {listing(frame.columns)}."
            )
        return frame

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        """Leave the look to `Shown`, and not to scikit-learn's diagram."""
        return {}


def _read_labels(y: Any, rows: int) -> tuple[Array, Array]:
    """The classes in sorted order, as scikit-learn has them, and each row's position in them."""
    if np.ndim(y) != 1 or len(y) != rows:
        raise ValueError(f"Give one label for each of the {rows:,} rows, as in frame['column'].")
    codes, classes = pd.factorize(np.asarray(pd.Series(y)), sort=True)
    if (codes < 0).any():
        raise ValueError(
            f"The label is missing in {(codes < 0).sum():,} of the rows. Drop those rows first."
        )
    return classes, codes


def _label_name(y: Any, frame: pd.DataFrame) -> str:
    """What to call the class variable, which must not be among the features."""
    name = y.name if isinstance(y, pd.Series) else None
    if not isinstance(name, str):
        return "(class)" if "class" in frame.columns else "class"
    if name in frame.columns:
        raise ValueError(
            f"The labels, {name!r}, are among the features, which gives the answer away. "
            f"Fit on frame.drop(columns={name!r})."
        )
    return name
