"""Choosing a likelihood for a column from what it holds."""

import re
from collections.abc import Mapping
from statistics import median

import pandas as pd
from pandas.api.types import infer_dtype

from course_utils.naive_bayes.categorical import Categorical
from course_utils.naive_bayes.gaussian import Gaussian
from course_utils.naive_bayes.likelihood import Likelihood
from course_utils.naive_bayes.tokens import rough_word_count
from course_utils.naive_bayes.words import Words

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
_TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
_DATE = re.compile(r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(\D|$)")
_ENOUGH_TO_JUDGE = 1000


def choose_likelihood(column: pd.Series) -> Likelihood:
    """Gaussian for numbers, Words for documents, and Categorical for labels and 0/1 flags."""
    kind = infer_dtype(column)
    cells = _spread(column)
    if cells.hasnans:
        cells = _spread(column.dropna())
    if kind in _TIMES or (kind == "string" and len(cells) and all(map(_DATE.match, cells))):
        raise ValueError(
            f"{column.name!r} holds dates or times. Drop it, or turn it into something that "
            "recurs or can be measured, such as the month or a number of days."
        )
    if kind in _NUMBERS:
        is_flag = cells.isin([0, 1]).all() and set(column.dropna().unique()) == {0, 1}
        return Categorical() if is_flag else Gaussian()
    if len(cells) and all(isinstance(cell, Mapping | list) for cell in cells):
        return Words()
    if kind != "categorical" and _are_measurements_as_text(cells):
        raise ValueError(
            f"{column.name!r} looks like measurements, but holds text. Convert it with "
            "pd.to_numeric(column, errors='coerce'), or name Categorical() for it in features."
        )
    return Words() if kind == "string" and _are_sentences(cells) else Categorical()


def _spread(column: pd.Series) -> pd.Series:
    return column.iloc[:: len(column) // _ENOUGH_TO_JUDGE + 1]


def _are_sentences(cells: pd.Series) -> bool:
    """Labels are short, or else they repeat."""
    distinct = cells.unique()
    is_varied = len(distinct) > min(len(cells) / 2, 100)
    enough_words = 2 if len(distinct) > 20 else 3
    return is_varied and median(map(rough_word_count, distinct)) >= enough_words


def _are_measurements_as_text(cells: pd.Series) -> bool:
    """Many different numbers, with a stray such as '?' or with decimals. Codes such as 007 have neither."""
    distinct = pd.Series(cells.astype(str).unique())
    numbers = pd.to_numeric(distinct, errors="coerce")
    is_spoilt = bool(numbers.isna().any() or (numbers % 1 > 0).any())
    return len(distinct) > 20 and numbers.notna().mean() > 0.9 and is_spoilt
