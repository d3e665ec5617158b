"""A prior and one likelihood for each column."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from course_utils.columns import require_same_rows
from course_utils.formatting import listing
from course_utils.labels import plain, same_states
from course_utils.language import _, pgettext
from course_utils.naive_bayes import inputs
from course_utils.naive_bayes.choosing import Likelihood, choose_likelihood
from course_utils.naive_bayes.explanation import Explanation, no_class_fits
from course_utils.naive_bayes.likelihood import Fitted, Labels, Term
from course_utils.names import require_variable
from course_utils.quantities import Array, Number, divide, is_exact, logs, to_array, to_smoothing
from course_utils.showing import Shown
from course_utils.tables.conditional import cpt


class NaiveBayes(Shown, ClassifierMixin, BaseEstimator):
    """Picks the class with the largest P(class) × P(value 1 | class) × P(value 2 | class) × ….

    `smoothing` is added to every count in the likelihoods, and `prior_smoothing` to the count of
    each class. `prior` maps each class to a probability, to be used in place of those counts.
    `features` maps columns to likelihoods. Any other column gets a likelihood that suits its cells.

    >>> cards = load_credit_card()
    >>> model = NaiveBayes().fit(cards[["gender", "student"]], cards["card"])
    >>> model.explain({"gender": "female", "student": "no"}).posterior["yes"]
    Fraction(350, 377)
    """

    def __init__(
        self,
        smoothing: Number | str = 1,
        features: Mapping[Any, Likelihood] | None = None,
        prior: Mapping[Any, Any] | None = None,
        prior_smoothing: Number | str = 0,
    ) -> None:
        self.smoothing = smoothing
        self.features = features
        self.prior = prior
        self.prior_smoothing = prior_smoothing

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a DataFrame of features and the class of each of its rows.

        >>> cards = load_credit_card()
        >>> NaiveBayes().fit(cards.drop(columns="card"), cards["card"]).classes_.tolist()
        ['no', 'yes']
        """
        frame = inputs.as_frame(X)
        smoothing = to_smoothing(self.smoothing)
        chosen = self._chosen(frame)
        classes, labels = inputs.read_labels(y, X, frame)
        inputs.require_cases(frame, labels.codes, chosen)
        prior = self._prior(labels)
        learned: dict[Any, Fitted] = {}
        for name, column in frame.items():
            likelihood, rows = chosen.get(name) or choose_likelihood(column), _filled(column)
            own_labels = labels._replace(codes=labels.codes[rows])
            learned[name] = likelihood.fit(column.iloc[rows], own_labels, smoothing)
        self.likelihoods_, self.prior_ = learned, prior
        self.classes_, self.class_name_ = classes, labels.name
        self.class_count_ = np.bincount(labels.codes)
        self.n_features_in_ = frame.shape[1]
        return self

    def predict_log_proba(self, X: Any) -> Array:
        """log P(class | row): a row for each row, and a column for each of `classes_`.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.predict_log_proba("a prize").round(2)
        array([[-1.61, -0.22]])
        """
        return np.asarray(log_softmax(self._log_scores(X), axis=0).T)

    def predict_proba(self, X: Any) -> Array:
        """P(class | row): a row for each row, and a column for each of `classes_`.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.predict_proba("a prize").round(2)
        array([[0.2, 0.8]])
        """
        return np.asarray(softmax(self._log_scores(X), axis=0).T)

    def predict(self, X: Any) -> Array:
        """The most probable class of each row.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.predict(["a prize", "at noon"]).tolist()
        ['spam', 'genuine']
        """
        best = self._log_scores(X).argmax(axis=0)
        return np.asarray(self.classes_[best])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows whose class is predicted rightly.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.score(["a prize", "at noon"], ["spam", "spam"])
        0.5
        """
        predicted = self.predict(X)
        codes, found = inputs.encode_labels(inputs.label_column(y, X, len(predicted)))
        inputs.require_classes([*map(plain, self.classes_), *found])
        require_same_rows(X, sample_weight)
        true = pd.Series(found, dtype=object).to_numpy()[codes]
        right = pd.Series(predicted, dtype=object) == true
        return float(np.average(right, weights=sample_weight))

    def decision_function(self, X: Any) -> Array:
        """The log odds of the second of two classes, or else every class's log posterior.

        scikit-learn calibrates these numbers. They still differ where probabilities have rounded to 1.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.decision_function("a prize").round(2)
        array([1.39])
        """
        each = np.nan_to_num(self.predict_log_proba(X), neginf=np.log(np.finfo(float).tiny))
        return np.asarray(each[:, 1] - each[:, 0] if len(self.classes_) == 2 else each)

    def posterior(self, X: Any) -> pd.DataFrame:
        """The numbers of `predict_proba`, with a labelled column for each class.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.posterior("a prize")
           genuine  spam
        0      0.2   0.8
        """
        frame = self._rows(X)
        return pd.DataFrame(self.predict_proba(frame), frame.index, self.classes_)

    def explain(self, row: Any) -> Explanation:
        """Every factor in the score of each class, for one row.

        >>> model = NaiveBayes().fit(["you win a prize", "see you at noon"], ["spam", "genuine"])
        >>> model.explain("a prize").scores
        {'genuine': Fraction(1, 242), 'spam': Fraction(2, 121)}
        """
        frame = self._rows(row)
        if len(frame) != 1:
            raise ValueError(_("explain takes one row, not {count:,}.").format(count=len(frame)))
        label, prior = pgettext("result", "prior"), self.prior_
        terms = [
            Term.counted(label, prior) if is_exact(prior) else Term(label, logs(prior).tolist())
        ]
        for name, likelihood in self.likelihoods_.items():
            missing = Term(str(name), left_out=pgettext("result", "missing"))
            terms += [missing] if frame[name].hasnans else likelihood.terms(frame[name])
        return Explanation(tuple(map(plain, self.classes_)), terms, self.class_name_)

    def likelihood(self, feature: Any) -> Any:
        """What the model learned about one column.

        >>> cards = load_credit_card()
        >>> model = NaiveBayes().fit(cards[["gender", "student"]], cards["card"])
        >>> model.likelihood("student")[{"card": "yes", "student": "no"}]
        Fraction(2, 3)
        """
        check_is_fitted(self)
        require_variable(feature, self.likelihoods_, "column")
        return self.likelihoods_[feature].table()

    @property
    def kinds_(self) -> dict[Any, str]:
        """The kind of likelihood that each column got.

        >>> birds = load_penguins()
        >>> NaiveBayes().fit(birds[["mass", "island"]], birds["species"]).kinds_
        {'mass': 'Gaussian', 'island': 'categorical, 3 values'}
        """
        check_is_fitted(self)
        return {name: likelihood.summary() for name, likelihood in self.likelihoods_.items()}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _log_scores(self, X: Any) -> Array:
        """log prior + Σ log likelihood: a row for each class, and a column for each row of X."""
        frame = self._rows(X)
        scores = np.repeat(logs(self.prior_)[:, None], len(frame), axis=1)
        for name, likelihood in self.likelihoods_.items():
            rows = _filled(frame[name])
            scores[:, rows] += likelihood.log_likelihood(frame[name].iloc[rows])
        if (impossible := np.isneginf(scores.max(axis=0))).any():
            label = plain(frame.index[int(impossible.argmax())])
            raise no_class_fits(
                _("Every class scores 0 for the row {label!r}.").format(label=label)
            )
        return scores

    def _prior(self, labels: Labels) -> Array:
        """P(class), in the order of the classes."""
        extra = to_smoothing(self.prior_smoothing)
        if self.prior is None:
            counts = to_array(np.bincount(labels.codes).astype(object) + extra)
            return np.asarray(divide(counts, counts.sum()))
        if extra:
            raise ValueError(_("A given prior has no counts to smooth. Leave out prior_smoothing."))
        given = cpt(labels.name, self.prior)
        if not same_states(given, labels.classes):
            raise ValueError(
                _("The prior has the classes {given}, but the data has {classes}.").format(
                    given=listing(given), classes=listing(labels.classes)
                )
            )
        return given.reorder({labels.name: labels.classes}).array

    def _chosen(self, frame: pd.DataFrame) -> Mapping[Any, Likelihood]:
        chosen = {} if self.features is None else self.features
        if not isinstance(chosen, Mapping):
            raise ValueError(_("features maps columns to likelihoods, as in {'text': Words()}."))
        for name, likelihood in chosen.items():
            require_variable(name, list(frame.columns))
            if not isinstance(likelihood, Likelihood):
                raise ValueError(
                    _(
                        "The likelihood of {name!r} must be Categorical(), Gaussian() or Words(), with "
                        "the brackets, not {likelihood!r}."
                    ).format(name=name, likelihood=likelihood)
                )
        return chosen

    def _rows(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        return inputs.rows_to_predict(X, list(self.likelihoods_), self.class_name_)

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        """Leave the look to `Shown`, and not to scikit-learn's diagram."""
        return {}


def _filled(column: pd.Series) -> Array | slice:
    """The rows whose cell is not missing. A missing cell is left out of training and prediction."""
    filled = column.notna().to_numpy()
    return slice(None) if filled.all() else filled  # A slice copies nothing.
