"""Reading the features and the labels that are handed to the classifier."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils.validation import check_array, column_or_1d

from course_utils import columns
from course_utils.formatting import listing
from course_utils.labels import State, plain
from course_utils.language import _, pgettext
from course_utils.naive_bayes.likelihood import Labels
from course_utils.names import require_variable
from course_utils.quantities import Array
from course_utils.tables.counts import column_like_counts

# Predicting takes one number for each class in each row.
MOST_CLASSES = 1000


def as_frame(X: Any) -> pd.DataFrame:
    """A DataFrame as it is, a Series or a list of documents as one column, an array by position."""
    if issparse(X):
        raise ValueError(_("A sparse matrix is not supported. Give the documents themselves."))
    if isinstance(X, pd.Series):
        X = X.to_frame("text" if X.name is None else X.name)
    elif key_sets := _key_sets(X):
        X = pd.DataFrame([dict(row) for row in X])
        usual = X.columns[X.count() > len(X) / 2]
        for keys in key_sets:
            columns.require_no_near_miss(keys, usual)
    elif not isinstance(X, pd.DataFrame):
        cells = X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)
        if cells.ndim == 1 and any(isinstance(cell, str | Mapping | list) for cell in cells):
            X = pd.DataFrame({"text": cells})
        elif cells.ndim == 2:
            X = pd.DataFrame(check_array(cells, dtype=None, ensure_all_finite=False))
        else:
            raise ValueError(
                _(
                    "The features must be a DataFrame, a list of texts or a 2D array. Reshape your "
                    "data to have a row for each case."
                )
            )
    return columns.require_frame(X)


def require_cases(frame: pd.DataFrame, classes: Array, features: Collection[Any]) -> None:
    """Raise if the frame is columns of labels beside their counts. `features` cannot be the counts."""
    numbers = list(frame.select_dtypes("number"))
    if len(numbers) != 1 or frame.shape[1] == 1 or numbers[0] in features:
        return
    name, with_classes = numbers[0], frame.assign(**{"\0class": classes.astype(str)})
    if not (frame[name] % 1).any() and column_like_counts(with_classes, None) == name:
        raise ValueError(
            _(
                "The column {name!r} looks like the number of cases in each row. If it is, repeat "
                "the rows with data.loc[data.index.repeat(data[{name!r}])], and then drop that "
                "column. If it is a measurement, give features={{{name!r}: Gaussian()}}."
            ).format(name=name)
        )


def rows_to_predict(X: Any, features: list[Any], class_name: str) -> pd.DataFrame:
    """A DataFrame with every feature. One case, given as a dictionary, may leave some out."""
    if isinstance(X, str):
        X = [X]
    if isinstance(X, Mapping):
        for name in X:
            require_variable(name, features)
        return pd.DataFrame([{name: X.get(name) for name in features}])
    if isinstance(X, pd.Series) and _is_one_row(X, features):
        X = X.to_frame().T
    for keys in _key_sets(X):
        columns.match_names([key for key in keys if key != class_name], features)
    frame = as_frame(X)
    if not _has_names(X, features):
        if frame.shape[1] != len(features):
            raise ValueError(
                _(
                    "X has {found} features, but NaiveBayes is expecting {count} features as input: "
                    "{features}."
                ).format(found=frame.shape[1], count=len(features), features=listing(features))
            )
        return frame.set_axis(features, axis="columns")
    if absent := [name for name in features if name not in frame.columns]:
        raise ValueError(
            _("The data has no column {absent}. It has {frame}.").format(
                absent=listing(absent), frame=listing(frame)
            )
        )
    return frame


def _is_row_list(X: Any) -> bool:
    return isinstance(X, list | tuple) and len(X) > 0 and isinstance(X[0], Mapping | pd.Series)


def _key_sets(X: Any) -> list[tuple[Any, ...]]:
    """The different sets of keys in a list of rows. Other data has none."""
    if not _is_row_list(X):
        return []
    if not all(isinstance(row, Mapping | pd.Series) for row in X):
        raise ValueError(_("If one row of a list is a dictionary, every row must be a dictionary."))
    return list(dict.fromkeys(tuple(row.keys()) for row in X))


def _is_one_row(X: pd.Series, features: list[Any]) -> bool:
    """A Series is a column only for a model of one feature, and only if its index does not name it."""
    return len(features) > 1 or (X.index.inferred_type == "string" and features[0] in X.index)


def _has_names(X: Any, features: list[Any]) -> bool:
    """Whether to match the data with the features by name, and not by position."""
    if isinstance(X, pd.Series):
        # A model fitted to a list or an array has only the names that `as_frame` made up.
        return isinstance(X.name, str) and features not in (["text"], [0])
    return isinstance(X, pd.DataFrame) or _is_row_list(X)


def read_labels(y: Any, X: Any, frame: pd.DataFrame) -> tuple[Array, Labels]:
    """The classes in sorted order, as scikit-learn has them, and each row's position in them."""
    column = label_column(y, X, len(frame))
    codes, found = encode_labels(column)
    if len(found) > MOST_CLASSES:
        raise ValueError(
            _(
                "There are {count:,} different labels, and the limit is {most:,} classes. If the "
                "labels are IDs, predict another column. If they are measurements, group them."
            ).format(count=len(found), most=MOST_CLASSES)
        )
    order, classes = pd.factorize(pd.Series(found).to_numpy(), sort=True)
    name = _label_name(column, frame)
    return classes, Labels(order[codes], tuple(map(plain, classes)), name)


def label_column(y: Any, X: Any, rows: int) -> pd.Series:
    """One class for each of the rows of X, as the caller gave them."""
    if y is None:
        raise ValueError(_("NaiveBayes requires y to be passed, but the target y is None."))
    if isinstance(y, str):
        raise ValueError(
            _("Give the labels themselves, as in frame[{y!r}], and not their name.").format(y=y)
        )
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if not isinstance(y, pd.Series):
        # Left to itself, NumPy would turn a list's numbers and gaps into text.
        cells = column_or_1d(np.asarray(y, object) if isinstance(y, list | tuple) else y, warn=True)
        column = pd.Series(cells, dtype=object if cells.dtype.kind in "OU" else None)
    else:
        column = y
    if len(column) != rows:
        raise ValueError(
            _("Give one label for each of the {rows:,} rows, not {count:,}.").format(
                rows=rows, count=len(column)
            )
        )
    columns.require_same_rows(X, y)
    return column


def encode_labels(column: pd.Series) -> tuple[Array, tuple[State, ...]]:
    """Each row's position among the labels that occur, and those labels."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.remove_unused_categories()
    codes, found = columns.encode(column.rename("labels") if column.name is None else column)
    if (codes < 0).any():
        raise ValueError(
            _("The label is missing in {count:,} of the rows. Drop them.").format(
                count=(codes < 0).sum()
            )
        )
    require_classes(found)
    return codes, found


def require_classes(labels: Collection[State]) -> None:
    """Raise unless these can be the classes of one model."""
    if fractional := [c for c in labels if isinstance(c, float) and not c.is_integer()]:
        raise ValueError(
            _(
                "The labels are continuous measurements, such as {value}, and not classes. Group "
                "them first, as in pd.cut(labels, 3, labels=['low', 'middle', 'high'])."
            ).format(value=fractional[0])
        )
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError(
            _("The labels mix text and numbers: {labels}.").format(labels=listing(labels, 10))
        )


def _label_name(column: pd.Series, frame: pd.DataFrame) -> str:
    """What to call the class variable, which must not be among the features."""
    name = column.name
    if name in frame.columns and (isinstance(name, str) or frame[name].equals(column)):
        raise ValueError(
            _(
                "The labels, {name!r}, are among the features, which gives the answer away. Fit "
                "on frame.drop(columns={name!r})."
            ).format(name=name)
        )
    if isinstance(name, str):
        return name
    name = pgettext("result", "class")
    return f"({name})" if name in frame.columns else name
