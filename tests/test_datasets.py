import pytest

from course_utils import (
    Table,
    load_berkeley,
    load_cardiovascular,
    load_credit_card,
    load_titanic,
    load_votes,
)


def test_the_published_totals():
    titanic = Table.from_data(load_titanic(), count="people")
    assert dict(titanic.sum_out(["class", "sex", "age"])) == {"survived": 711, "died": 1490}
    berkeley = Table.from_data(load_berkeley(), count="applicants").sum_out("department")
    assert (berkeley["male", "admitted"], berkeley["female", "admitted"]) == (1198, 557)
    assert berkeley.total() == 4526
    votes = load_votes()
    assert (votes.shape, votes.isna().sum().sum()) == ((435, 17), 392)


def test_both_credit_card_tables_hold_the_same_customers():
    english, chinese = load_credit_card(), load_credit_card("zh")
    for ours, theirs in zip(english, chinese, strict=True):
        assert list(english[ours].factorize()[0]) == list(chinese[theirs].factorize()[0])
    with pytest.raises(ValueError, match="'en', 'zh'"):
        load_credit_card("fr")


def test_the_cardiovascular_network_by_hand():
    high = 0.4 * (0.6 * 0.7 + 0.4 * 0.4) + 0.6 * (0.6 * 0.3 + 0.4 * 0.1)
    ill = 0.2 * (high * 0.4 + (1 - high) * 0.15) + 0.8 * (high * 0.15 + (1 - high) * 0.02)
    assert load_cardiovascular().prob({"disease": "yes"}) == pytest.approx(ill)
