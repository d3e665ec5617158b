import math
import random
import tracemalloc
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from course_utils import ImpossibleEvidenceError, NaiveBayes, Words, load_headlines, tokenize
from course_utils.display.working import shown_terms

both_models = pytest.mark.parametrize("presence", [False, True])


def fit(labels, texts, smoothing=1, **options):
    model = NaiveBayes(smoothing, {"text": Words(**options)})
    return model.fit(pd.DataFrame({"text": texts}), list(labels))


def random_texts(seed, size, words=60, longest=30):
    rng = np.random.default_rng(seed)
    return [
        " ".join(f"w{n % words}" for n in rng.zipf(1.3, rng.integers(longest))) for _ in range(size)
    ]


@both_models
@pytest.mark.parametrize("smoothing", [0.01, 1])
def test_agrees_with_scikit_learn(presence, smoothing):
    texts, new, labels = random_texts(0, 90), random_texts(1, 40, words=80), list("aabcc") * 18
    vectors = CountVectorizer().fit(texts)
    theirs = (BernoulliNB if presence else MultinomialNB)(alpha=smoothing)
    expected = theirs.fit(vectors.transform(texts), labels).predict_log_proba(
        vectors.transform(new)
    )
    model = fit(labels, texts, smoothing, presence=presence)
    np.testing.assert_allclose(model.predict_log_proba(new), expected, rtol=0, atol=1e-9)
    explained = [list(map(float, model.explain(text).posterior.values())) for text in new]
    np.testing.assert_allclose(explained, np.exp(expected), rtol=0, atol=1e-9)


def test_a_long_document_does_not_underflow():
    model = fit("ab", ["x x x y y", "x x y y y"], 0)
    document = "x " * 1001 + "y " * 1000
    assert model.predict_proba(document)[0, 0] == pytest.approx(0.6)
    assert model.explain(document).posterior["a"] == Fraction(3, 5)


def test_a_zero_count_for_a_word_that_is_not_in_the_document():
    model = fit("ab", ["x x", "x y"], 0)
    for document in ("x", {"x": 1, "y": 0}):
        assert model.predict_proba({"text": document})[0, 0] == pytest.approx(2 / 3)


@both_models
def test_every_class_scoring_zero_suggests_smoothing(presence):
    model = fit("ab", ["x", "y"], 0, presence=presence)
    for ask in (model.predict, model.explain):
        with pytest.raises(ImpossibleEvidenceError, match="smoothing"):
            ask("x y")


def test_presence_is_smoothed_over_two_outcomes_however_many_classes():
    model = fit("aabbcc", ["x x y", "x", "y", "y", "z", "z"], presence=True)
    assert model.likelihood("text").loc["x", "a"] == 3 / 4


def test_presence_without_smoothing_where_a_class_insists_on_a_word():
    model = fit("aabb", ["x", "x y", "x y", "y"], 0, presence=True)
    np.testing.assert_allclose(model.predict_proba(["x", "y", "x y"])[:, 0], [1, 0, 0.5])


def test_empty_unknown_and_missing_documents_give_the_prior():
    model = fit("aab", ["x", "x y", "z"])
    np.testing.assert_allclose(model.predict_proba(["", "!?", "new", None])[:, 0], 2 / 3)
    assert model.explain("new").left_out == {"'new'": "never seen in training"}
    presence = fit("aabb", ["x", "x y", "z", None], presence=True)
    assert presence.predict_proba({"text": None})[0, 0] == 0.5
    assert presence.likelihood("text").loc["z", "b"] == 2 / 3


@both_models
def test_text_tokens_and_counts_give_the_same_model(presence):
    texts = random_texts(0, 20)
    forms = [texts, [t.split() for t in texts], [Counter(t.split()) for t in texts]]
    first, *others = (fit("ab" * 10, f, presence=presence).predict_proba(texts) for f in forms)
    for other in others:
        np.testing.assert_allclose(other, first)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don’t STOP, café_2!", ["don't", "stop", "café", "2"]),
        ("cafe\u0301 ＡＢ", ["café", "ab"]),
        ("乔丹得分", ["乔", "丹", "得", "分", "乔丹", "丹得", "得分"]),
        ("看NBA，好。球", ["看", "nba", "好", "球"]),
        ("किताब", ["किताब"]),
        ("मैं हिन्दी पढ़ता हूँ।", ["मैं", "हिन्दी", "पढ़ता", "हूँ"]),
        ("தமிழ் বাংলা كِتَاب", ["தமிழ்", "বাংলা", "كِتَاب"]),
        ("กิน", ["ก", "ิ", "น", "กิ", "ิน"]),
        ("hy\u00adphen 1\ufe0f\u20e3 ok❤\ufe0f", ["hyphen", "1", "ok"]),
        ("£1000 call09061701461now", ["£", "1000", "call", "<number>", "now"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_chinese_without_spaces_and_a_tokenizer_of_ones_own():
    headlines = load_headlines("zh")
    model = NaiveBayes().fit(headlines[["text"]], headlines["section"])
    assert list(model.predict(["球队赢了比赛", "银行股价上涨", "总统举行会谈"])) == [
        "sports",
        "business",
        "world",
    ]
    own = fit("ab", ["A-b/c", "d/e"], tokenizer=lambda text: text.split("/"))
    assert list(own.likelihood("text").index) == ["A-b", "c", "d", "e"]


def test_explain_shows_the_heaviest_words_and_still_adds_up():
    common = " ".join(f"w{n}" for n in range(30))
    model = fit("ab", [f"{common} heavy heavy heavy light", f"{common} z z z z"])
    explanation = model.explain(f"{common} light heavy")
    labels = [term.label for term in shown_terms(explanation)]
    assert labels[:3] == ["prior", "'heavy'", "'light'"]
    assert labels[-1] == "22 other words"
    total = math.fsum(term.logs[0] for term in shown_terms(explanation))
    assert total == pytest.approx(explanation.log_scores["a"])


@pytest.mark.parametrize("document", [{"x"}, {"x": -1}, {"x": 0.5}])
def test_what_is_not_a_document(document):
    with pytest.raises(ValueError, match=r"A document must be|not a whole number"):
        fit("ab", ["x", document])


@both_models
def test_it_stays_sparse(presence):
    """Stored densely, these counts would take 800 MB."""
    texts = [f"a{n:x}z b{n // 2:x}z" for n in range(10_000)]
    tracemalloc.start()
    model = fit("ab" * 5000, texts, presence=presence)
    model.predict(texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(model.likelihood("text")) > 10_000
    assert peak < 30e6


def test_a_very_long_document_is_explained_in_logarithms():
    model = fit("ab", ["x x x y y", "x x y y y"], 0)
    assert model.explain({"text": {"x": 10**6 + 1, "y": 10**6}}).posterior["a"] == pytest.approx(
        0.6
    )


def test_a_tokenizer_that_returns_text():
    with pytest.raises(ValueError, match="list of words"):
        fit("ab", ["a b", "c d"], tokenizer=str.lower)


@pytest.mark.parametrize("presence", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_cutting_each_piece_once_is_the_same_as_cutting_each_text(seed, presence):
    rng = random.Random(seed)
    marks = [*"aAΣσ1’'$.乔丹ｶﾞ¨\u0301\0", "12345", " ", " ", "\u00a0", "\u3000", "\n", "\x1c"]
    texts = pd.Series(["".join(rng.choices(marks, k=30)) for _ in range(39)] + [None])
    quick, slow = (
        NaiveBayes(features={"text": Words(presence, tokenizer)}).fit(texts[10:], [0, 1] * 15)
        for tokenizer in (None, lambda text: tokenize(text))
    )
    pd.testing.assert_frame_equal(quick.likelihood("text"), slow.likelihood("text"))
    np.testing.assert_allclose(quick.predict_proba(texts), slow.predict_proba(texts))


@pytest.mark.parametrize("stray", [645, 6.5, True, pd.Timestamp("2025-12-05")])
def test_a_message_that_a_spreadsheet_took_for_a_value_is_still_a_message(stray):
    messages = [f"see you at gate {n} tonight" for n in range(99)]
    mixed, clean = (pd.DataFrame({"sms": [*messages, last]}) for last in (stray, str(stray)))
    ours, expected = (NaiveBayes().fit(frame, list("ab") * 50) for frame in (mixed, clean))
    assert ours.kinds_["sms"].startswith("word counts")
    pd.testing.assert_frame_equal(ours.posterior(mixed), expected.posterior(clean))
    assert ours.explain(mixed.iloc[-1]).scores == expected.explain(clean.iloc[-1]).scores


@pytest.mark.parametrize("options", [{"presence": str.split}, {"tokenizer": "jieba"}])
def test_options_of_the_wrong_kind(options):
    with pytest.raises(ValueError, match="a function as its tokenizer"):
        fit("ab", ["a b", "c d"], **options)


def test_tokenize_takes_one_text():
    with pytest.raises(ValueError, match="one text"):
        tokenize(pd.Series(["a b"]))
