"""Reading the features and labels that are handed to the classifier."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils.validation import check_array, column_or_1d

from course_utils.columns import require_frame
from course_utils.formatting import listing
from course_utils.labels import plain, require_variable
from course_utils.naive_bayes.likelihood import Labels
from course_utils.quantities import Array


def as_frame(X: Any) -> pd.DataFrame:
    """A DataFrame as it is, a Series or a list of documents as one column, an array by position."""
    if issparse(X):
        raise ValueError("A sparse matrix is not supported. Give the documents themselves.")
    if isinstance(X, pd.Series):
        X = X.to_frame("text" if X.name is None else X.name)
    elif isinstance(X, list | tuple) and X and isinstance(X[0], Mapping):
        X = pd.DataFrame(list(X))
    elif not isinstance(X, pd.DataFrame):
        cells = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        if cells.ndim == 1 and any(isinstance(cell, str | Mapping | list) for cell in cells):
            X = pd.DataFrame({"text": cells})
        elif cells.ndim == 2:
            X = pd.DataFrame(check_array(cells, dtype=None, ensure_all_finite=False))
        else:
            raise ValueError(
                "The features must be a DataFrame, a list of texts or a 2D array. "
                "Reshape your data to have a row for each case."
            )
    return require_frame(X)


def rows_to_predict(X: Any, features: Collection[Any]) -> pd.DataFrame:
    """A DataFrame with every feature. One case, given as a dictionary, may leave some out."""
    if isinstance(X, str):
        X = [X]
    if isinstance(X, Mapping):
        for name in X:
            require_variable(name, features)
        return pd.DataFrame([{name: X.get(name) for name in features}])
    if isinstance(X, pd.Series) and X.name not in features and X.index.isin(features).any():
        # A row of a DataFrame, unless its labels only happen to be numbers like the columns'.
        X = X.to_frame().T if len(features) > 1 or X.index.inferred_type == "string" else X
    frame = as_frame(X)
    is_row_list = isinstance(X, list | tuple) and isinstance(X[0], Mapping)
    has_names = isinstance(X, pd.DataFrame) or is_row_list
    if not has_names:
        if frame.shape[1] != len(features):
            raise ValueError(
                f"X has {frame.shape[1]} features, but NaiveBayes is expecting {len(features)} "
                f"features as input: {listing(features)}."
            )
        return frame.set_axis(list(features), axis="columns")
    if absent := [name for name in features if name not in frame.columns]:
        raise ValueError(
            f"The data has no column {listing(absent)}. It has {listing(frame.columns)}."
        )
    return frame


def read_labels(y: Any, frame: pd.DataFrame, named: bool) -> tuple[Array, Labels]:
    """The classes in sorted order, as scikit-learn has them, and each row's position in them.

    `named` says that the frame's index is the caller's own.
    """
    if y is None:
        raise ValueError("NaiveBayes requires y to be passed, but the target y is None.")
    # Left to itself, NumPy would turn a list's numbers and gaps into text.
    cells = np.asarray(y, dtype=object) if isinstance(y, list | tuple) else y
    column = y if isinstance(y, pd.Series) else column_or_1d(cells, warn=True)
    if len(column) != len(frame):
        raise ValueError(
            f"Give one label for each of the {len(frame):,} rows, not {len(column):,}."
        )
    if (
        isinstance(y, pd.Series)
        and not y.index.equals(frame.index)
        and named
        and set(y.index) == set(frame.index)
    ):
        raise ValueError(
            "The labels' rows are in another order than the features'. To match them by index, give "
            "labels.loc[frame.index]. To match them by position, give labels.to_numpy()."
        )
    codes, found = pd.factorize(np.asarray(column), sort=True)
    if (codes < 0).any():
        raise ValueError(
            f"The label is missing in {(codes < 0).sum():,} of the rows. Drop those rows first."
        )
    classes = tuple(map(plain, found))
    if fractional := [c for c in classes if isinstance(c, float) and not c.is_integer()]:
        raise ValueError(
            f"The labels are continuous measurements, such as {fractional[0]}, and not classes. "
            "Group them first, with pd.cut."
        )
    if len({isinstance(label, str) for label in classes}) > 1:
        raise ValueError(f"The labels mix text and numbers: {listing(classes, 10)}.")
    return pd.Series(classes).to_numpy(), Labels(codes, classes, _label_name(y, frame))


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
