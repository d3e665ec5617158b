"""A belief network as a classifier that scikit-learn can cross-validate."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from course_utils.bins import Bins
from course_utils.columns import encode, require_frame, require_same_rows
from course_utils.formatting import listing
from course_utils.language import _
from course_utils.naive_bayes import inputs
from course_utils.naive_bayes.categorical import UnseenValueWarning
from course_utils.names import require_variable
from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.parameter_learning import fit_network
from course_utils.networks.structure_learning import (
    chow_liu,
    learn_structure,
    require_search_options,
)
from course_utils.quantities import Array, Number


class NetworkClassifier(ClassifierMixin, BaseEstimator):
    """Learns bins, a graph and tables from the training rows, and predicts by exact inference.

    `structure` is "naive", "tan", "search", or a graph. With "search", `search` may hold options
    of `learn_structure`, such as `{"tiers": …}`. After `fit`, the network is `network_`.

    >>> birds = load_penguins()
    >>> model = NetworkClassifier("tan", bins={"mass": 3}).fit(birds[["mass", "sex"]], birds["species"])
    >>> model.predict({"mass": 5000}).tolist()
    ['Gentoo']
    """

    def __init__(
        self,
        structure: str | Graph = "tan",
        bins: Bins = None,
        smoothing: Number | str = 1,
        search: Mapping[str, Any] | None = None,
    ) -> None:
        self.structure = structure
        self.bins = bins
        self.smoothing = smoothing
        self.search = search

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        """Learn from a DataFrame of features and the class of each of its rows."""
        classes, labels = inputs.read_labels(y, X, require_frame(X))
        inputs.require_cases(X, labels.codes, self.bins if isinstance(self.bins, Mapping) else ())
        rows = X.copy()
        rows[labels.name] = pd.Categorical.from_codes(labels.codes, pd.Index(labels.classes))
        reading: dict[str, Any] = {"bins": self.bins, "count": False, "progress": False}
        graph = self._graph(rows, labels.name, reading)
        self.network_ = fit_network(rows, graph, self.smoothing, **reading)
        self.classes_, self.class_name_, self.n_features_in_ = classes, labels.name, X.shape[1]
        return self

    def predict_proba(self, X: Any) -> Array:
        """P(class | row): a row for each row, and a column for each of `classes_`."""
        check_is_fitted(self)
        features = [name for name in self.network_.variables if name != self.class_name_]
        rows = inputs.rows_to_predict(X, features, self.class_name_)[features].copy()
        for name in (name for name in features if name not in (self.bins or ())):
            unseen = rows[name].notna() & ~rows[name].isin(self.network_.states(name))
            if unseen.any():
                labels = encode(rows[name][unseen].astype(object))[1]
                warnings.warn(
                    _(
                        "{name!r} was left out where it is {labels}, which training never saw. If the "
                        "column holds measurements, name it in bins."
                    ).format(name=name, labels=listing(labels, 5)),
                    UnseenValueWarning,
                    stacklevel=2,
                )
                rows[name] = rows[name].astype(object).mask(unseen)
        return self.network_.posteriors(rows)[self.class_name_].to_numpy()

    def predict(self, X: Any) -> Array:
        """The most probable class of each row."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows whose class is predicted rightly."""
        require_same_rows(X, y)
        require_same_rows(X, sample_weight)
        return float(super().score(X, y, sample_weight))

    def _graph(self, rows: pd.DataFrame, target: str, reading: Mapping[str, Any]) -> Graph:
        if self.structure == "search":
            require_search_options(self.search or ())
            return learn_structure(rows, **reading, **(self.search or {}))
        if self.search:
            raise ValueError(_("The options in search are used only with structure='search'."))
        if self.structure == "tan":
            return chow_liu(rows, target=target, **reading)
        if self.structure == "naive":
            return {name: [] if name == target else [target] for name in rows.columns}
        if isinstance(self.structure, str):
            raise ValueError(
                _(
                    "The structure is 'naive', 'tan', 'search' or a graph, not {structure!r}."
                ).format(structure=self.structure)
            )
        require_variable(target, graph := read_graph(self.structure))
        return graph
