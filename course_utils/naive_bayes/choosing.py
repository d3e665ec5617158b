"""Choosing a likelihood for a column from what most of its cells hold."""

import re
from collections.abc import Mapping
from statistics import median
from typing import TypeAlias

import pandas as pd
from pandas.api.types import infer_dtype

from course_utils.language import _
from course_utils.naive_bayes.categorical import Categorical
from course_utils.naive_bayes.gaussian import Gaussian
from course_utils.naive_bayes.tokens import rough_word_count
from course_utils.naive_bayes.words import Words

Likelihood: TypeAlias = Categorical | Gaussian | Words

MOST_CODES, LEAST_ROWS_PER_CODE = 20, 5

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
_TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?<![\d.])(
        \d{{4}}[-/.年]\d\d?[-/.月]\d\d?                            # 2025-01-02
        | \d\d?[-/. ](\d\d?[-/.]|{_MONTH}[-/ ,]+)(\d\d){{1,2}}     # 1/2/25, 2 Jan 2025
        | \b{_MONTH}\ \d\d?(st|nd|rd|th)?,?\ \d{{4}}               # January 2, 2025
    )(?!\.?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOCK = re.compile(r"\d:\d\d")
_LETTERS = re.compile(r"[^\W\d]+")
_ENOUGH_TO_JUDGE = 1000


def choose_likelihood(column: pd.Series) -> Likelihood:
    """Gaussian for measurements, Words for documents, and Categorical for labels and codes."""
    if isinstance(column.dtype, pd.CategoricalDtype) or holds_codes(column):
        return Categorical()
    if holds_numbers(column):
        return Gaussian()
    if holds_times(column):
        raise ValueError(
            _(
                "{name!r} holds dates or times. Leave it out, or turn it into something that "
                "recurs or can be measured, such as the month or a number of days."
            ).format(name=column.name)
        )
    if _are_measurements_as_text(_sample(column)):
        raise ValueError(
            _(
                "{name!r} looks like measurements, but holds text. Convert it with "
                "pd.to_numeric(column, errors='coerce'), or name Categorical() for it in "
                "features."
            ).format(name=column.name)
        )
    return Words() if holds_documents(column) else Categorical()


def holds_numbers(column: pd.Series) -> bool:
    return infer_dtype(column) in _NUMBERS


def holds_codes(column: pd.Series) -> bool:
    """Whether the cells are numbers that stand for labels: 0 and 1, or a few values that each recur."""
    if not holds_numbers(column) or _sample(column).nunique() > MOST_CODES:
        return False
    rows = column.value_counts()
    recur = 2 <= len(rows) <= MOST_CODES and rows.median() >= LEAST_ROWS_PER_CODE
    return recur or set(rows.index) == {0, 1}


def holds_times(column: pd.Series) -> bool:
    """Whether the cells are dates, or times of day that are too varied to be labels."""
    if infer_dtype(column) in _TIMES:
        return True
    texts = _sample(column).map(str)
    patterns = [_DATE, _CLOCK] if _are_varied(texts) else [_DATE]
    # "Thursday, January 2, 2025 at 4:25 PM" has four words. A message that quotes a date has more.
    short = [text for text in texts if len(_LETTERS.findall(text)) <= 4]
    return sum(any(p.search(text) for p in patterns) for text in short) > len(texts) / 2


def holds_documents(column: pd.Series) -> bool:
    """Whether the cells are bags of words or sentences. Labels are short, or else they repeat."""
    cells = _sample(column)
    if any(isinstance(cell, Mapping | list) for cell in cells):
        return True
    distinct = [cell for cell in cells.unique() if isinstance(cell, str)]
    if len(distinct) <= cells.nunique() / 2 or not _are_varied(cells):
        return False
    return median(map(rough_word_count, distinct)) >= (2 if len(distinct) > 20 else 3)


def _sample(column: pd.Series) -> pd.Series:
    """Cells from the whole length of the column, none of them missing."""
    cells = column.iloc[:: len(column) // _ENOUGH_TO_JUDGE + 1]
    return _sample(column.dropna()) if cells.hasnans else cells


def _are_varied(cells: pd.Series) -> bool:
    return cells.nunique() > min(len(cells) / 2, 100)


def _are_measurements_as_text(cells: pd.Series) -> bool:
    """Many different numbers, with a stray such as '?' or with decimals. Codes such as 007 have neither."""
    distinct = pd.Series(cells.astype(str).unique())
    numbers = pd.to_numeric(distinct, errors="coerce")
    is_spoilt = bool(numbers.isna().any() or (numbers % 1 > 0).any())
    return len(distinct) > 20 and numbers.notna().mean() > 0.9 and is_spoilt
