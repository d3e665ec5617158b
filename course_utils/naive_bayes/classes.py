"""Reading the class labels that are handed to the classifier."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d

from course_utils.columns import encode, require_same_rows
from course_utils.formatting import listing
from course_utils.labels import State, plain
from course_utils.naive_bayes.likelihood import Labels
from course_utils.quantities import Array

# Predicting takes one number for each class in each row.
MOST_CLASSES = 1000


def read_labels(y: Any, X: Any, frame: pd.DataFrame) -> tuple[Array, Labels]:
    """The classes in sorted order, as scikit-learn has them, and each row's position in them."""
    column = label_column(y, X, len(frame))
    codes, found = encode_labels(column)
    if len(found) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(found):,} different labels, and the limit is {MOST_CLASSES:,} classes. "
            "If the labels are IDs, predict another column. If they are measurements, group them."
        )
    order, classes = pd.factorize(pd.Series(found).to_numpy(), sort=True)
    name = _label_name(column, frame)
    return classes, Labels(order[codes], tuple(map(plain, classes)), name)


def label_column(y: Any, X: Any, rows: int) -> pd.Series:
    """One class for each of the rows of X, as the caller gave them."""
    if y is None:
        raise ValueError("NaiveBayes requires y to be passed, but the target y is None.")
    if isinstance(y, str):
        raise ValueError(f"Give the labels themselves, as in frame[{y!r}], and not their name.")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if not isinstance(y, pd.Series):
        # Left to itself, NumPy would turn a list's numbers and gaps into text.
        cells = column_or_1d(np.asarray(y, object) if isinstance(y, list | tuple) else y, warn=True)
        column = pd.Series(cells, dtype=object if cells.dtype.kind in "OU" else None)
    else:
        column = y
    if len(column) != rows:
        raise ValueError(f"Give one label for each of the {rows:,} rows, not {len(column):,}.")
    require_same_rows(X, y)
    return column


def encode_labels(column: pd.Series) -> tuple[Array, tuple[State, ...]]:
    """Each row's position among the labels that occur, and those labels."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.remove_unused_categories()
    codes, found = encode(column.rename("labels") if column.name is None else column)
    if (codes < 0).any():
        raise ValueError(
            f"The label is missing in {(codes < 0).sum():,} of the rows. Drop those rows first."
        )
    require_classes(found)
    return codes, found


def require_classes(labels: Collection[State]) -> None:
    """Raise unless these can be the classes of one model."""
    if fractional := [c for c in labels if isinstance(c, float) and not c.is_integer()]:
        raise ValueError(
            f"The labels are continuous measurements, such as {fractional[0]}, and not classes. "
            "Group them first, as in pd.cut(labels, 3, labels=['low', 'middle', 'high'])."
        )
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError(f"The labels mix text and numbers: {listing(labels, 10)}.")


def _label_name(column: pd.Series, frame: pd.DataFrame) -> str:
    """What to call the class variable, which must not be among the features."""
    name = column.name
    if name in frame.columns and (isinstance(name, str) or frame[name].equals(column)):
        raise ValueError(
            f"The labels, {name!r}, are among the features, which gives the answer away. "
            f"Fit on frame.drop(columns={name!r})."
        )
    if isinstance(name, str):
        return name
    return "(class)" if "class" in frame.columns else "class"
