"""Matching columns by name, and numbering their values."""

import numpy as np
import pandas as pd
import pytest

from course_utils import Table
from course_utils.columns import UnusedColumnWarning, encode, match_names

KNOWN = ["smoker", "x-ray", "tb", "年龄"]


@pytest.mark.filterwarnings("error")
def test_known_names_are_matched_in_their_own_order():
    assert match_names(pd.Index(["tb", "smoker"]), KNOWN) == ["smoker", "tb"]
    assert match_names({}, KNOWN) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("X-ray", "x-ray"), ("x_ray", "x-ray"), ("xary", "x-ray"), ("ＴＢ", "tb"), ("年龄 ", "年龄")],
)
def test_a_near_miss_stops(typed, meant):
    with pytest.raises(ValueError, match=f"rename {typed!r} to {meant!r}"):
        match_names(["smoker", typed], KNOWN)


def test_other_unused_names_are_named():
    with pytest.warns(UnusedColumnWarning, match="'id', 7, 'smokers'"):
        assert match_names(["id", 7, "smoker", "smokers"], KNOWN) == ["smoker"]


def test_data_with_no_known_name_stops():
    with pytest.raises(ValueError, match="none of the names"):
        match_names(["id"], KNOWN)


@pytest.mark.parametrize(
    "cells", [[True, 1], [1.0, "a", np.True_], [0, None, False], [False, True, np.int64(1)]]
)
def test_a_truth_value_is_not_merged_with_a_number(cells):
    with pytest.raises(ValueError, match=r"'a' holds both (True and 1|False and 0)"):
        encode(pd.Series(cells, name="a", dtype=object))


def test_counting_stops_at_true_beside_1():
    with pytest.raises(ValueError, match="both True and 1"):
        Table.from_data(pd.DataFrame({"a": [True, 1, 1]}))


def test_truth_values_beside_gaps_and_other_numbers_are_labels():
    codes, states = encode(pd.Series([True, None, 2, pd.NA, True, False], dtype=object))
    assert codes.tolist() == [0, -1, 1, -1, 0, 2]
    assert repr(states) == "(True, 2, False)"
