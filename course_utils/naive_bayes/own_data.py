"""Preparing a student's own table for the classifier."""

from collections.abc import Iterable

import pandas as pd

from course_utils.columns import require_frame
from course_utils.formatting import listing
from course_utils.language import _
from course_utils.naive_bayes import choosing
from course_utils.names import require_variable


def features_and_classes(
    data: pd.DataFrame, target: str, ignore: str | Iterable[str] = ()
) -> tuple[pd.DataFrame, pd.Series]:
    """The feature columns and the `target` column, prepared for cross-validation.

    The columns in `ignore` are left out, and so are the rows without a class. The function prints
    the number of those rows, and names any column that looks like IDs or dates.

    >>> features, classes = features_and_classes(load_credit_card(), "card", ignore="age")
    >>> list(features.columns)
    ['gender', 'student', 'income']
    """
    left_out = [target, *([ignore] if isinstance(ignore, str) else ignore)]
    for each in left_out:
        require_variable(each, require_frame(data).columns, "column")
    if set(left_out) == set(data.columns):
        raise ValueError(
            _("No column is left from which to predict {target!r}.").format(target=target)
        )
    rows = data[data[target].notna()]
    features, classes = rows.drop(columns=left_out), _classes(rows[target])
    if len(rows) < len(data):
        print(
            _("Rows left out because {target!r} is missing: {count:,}.").format(
                target=target, count=len(data) - len(rows)
            )
        )
    for name, column in features.items():
        if choosing.holds_times(column):
            print(_("{name!r} holds dates or times. Put it in ignore.").format(name=name))
        elif column.dtype != float and not choosing.holds_documents(column) and column.is_unique:
            print(
                _("{name!r} is different in every row. If it is an ID, put it in ignore.").format(
                    name=name
                )
            )
    # A fold has fewer rows, in which the same codes might recur too seldom to be taken for labels.
    coded = [name for name, column in features.items() if choosing.holds_codes(column)]
    return features.astype(dict.fromkeys(coded, "category")), classes


def _classes(column: pd.Series) -> pd.Series:
    """The column as text, which scikit-learn's tools accept whatever the labels were."""
    name = column.name
    if choosing.holds_numbers(column) and column.nunique() > 2 and not choosing.holds_codes(column):
        raise ValueError(
            _(
                "{name!r} holds {count:,} different numbers, but a classifier predicts one of a "
                "few classes. Group the numbers first, as in data[{name!r}] = "
                "pd.cut(data[{name!r}], 3, labels=['low', 'middle', 'high']). If each number is "
                "the code of a class, use read_table(path, labels=[{name!r}])."
            ).format(name=name, count=column.nunique())
        )
    classes = column.astype(str)
    sizes = classes.value_counts(sort=False)
    if len(sizes) < 2:
        raise ValueError(
            _("A classifier needs two classes or more, but {name!r} has {count}.").format(
                name=name, count=len(sizes)
            )
        )
    if single := list(sizes.index[sizes == 1]):
        raise ValueError(
            _(
                "These classes of {name!r} have only one row each: {single}. A class needs one "
                "row to learn from and another row to test on. Correct any misspelt class, group "
                "rare classes together, or add more rows."
            ).format(name=name, single=listing(single, 10))
        )
    return classes
