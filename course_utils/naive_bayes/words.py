"""The likelihood of a column of documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from course_utils.formatting import listing
from course_utils.language import _, pgettext
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.naive_bayes.tokens import Tokenizer, bag_of, count_words, tokenize
from course_utils.quantities import Array, Number, logs

# The exact fractions of a longer document would take seconds to multiply.
MOST_EXACT_BITS = 12_000


@dataclass(frozen=True)
class Words:
    """Each value is a document. P(word | class) is the word's share of the class's words.

    With `presence` it is the share of the class's documents that contain the word, and a word's
    absence is evidence too. `tokenizer` is a function that cuts a text into a list of words.

    >>> model = NaiveBayes(features={"text": Words(presence=True)})
    >>> model.fit(["win win", "hello"], ["spam", "genuine"]).kinds_
    {'text': 'word presence, 2 words'}
    """

    presence: bool = False
    tokenizer: Tokenizer | None = None

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "WordCounts":
        tokenizer = self.tokenizer or tokenize
        if self.presence not in (True, False) or not callable(tokenizer):
            raise ValueError(
                _(
                    "Words takes presence=True or presence=False, and a function as its tokenizer, as "
                    "in Words(tokenizer=str.split)."
                )
            )
        matrix, words = count_words(column.tolist(), tokenizer)
        if self.presence:
            matrix.data[:] = 1
        rows = [labels.codes == code for code in range(len(labels.classes))]
        counts = np.array([matrix.T @ chosen for chosen in rows], dtype=int).T
        documents = np.bincount(labels.codes, minlength=len(rows))
        totals = documents if self.presence else counts.sum(axis=0)
        if smoothing == 0 and words and not totals.all():
            raise ValueError(
                _("{name!r} has no words in the class {label!r}. Use smoothing=1.").format(
                    name=column.name, label=labels.classes[totals.argmin()]
                )
            )
        kind = WordPresence if self.presence else WordCounts
        classes = pd.Index(labels.classes, name=labels.name)
        vocabulary = {word: row for row, word in enumerate(words)}
        return kind(classes, tokenizer, vocabulary, counts, totals, Fraction(smoothing))


@dataclass
class WordCounts:
    """(count + smoothing) / (the class's words + smoothing × vocabulary), once for each occurrence."""

    classes: pd.Index
    tokenizer: Tokenizer
    vocabulary: dict[str, int]
    counts: Array  # A row for each word of the vocabulary, and a column for each class.
    totals: Array
    smoothing: Fraction

    def __post_init__(self) -> None:
        self.denominators = self.totals.astype(object) + self.smoothing * self.outcomes()
        self.shares = (self.counts + float(self.smoothing)) / self.denominators.astype(float)

    def outcomes(self) -> int:
        """The number of smoothed counts that add up to one denominator."""
        return len(self.vocabulary)

    def log_likelihood(self, column: pd.Series) -> Array:
        matrix, rows = self.known_words(column)
        return np.asarray(matrix @ logs(self.shares[rows])).T

    def known_words(self, column: pd.Series) -> tuple[csr_array, Array]:
        """Each document's counts of the words that training saw, and those words' rows in `shares`."""
        matrix, words = count_words(column.tolist(), self.tokenizer)
        rows = np.array([self.vocabulary.get(word, -1) for word in words], dtype=int)
        return matrix[:, np.flatnonzero(rows >= 0)], rows[rows >= 0]

    def terms(self, cell: pd.Series) -> list[Term]:
        bag = bag_of(cell.iloc[0], self.tokenizer)
        terms = self.word_terms({word: n for word, n in bag.items() if word in self.vocabulary})
        if unknown := [word for word in bag if word not in self.vocabulary]:
            terms.append(Term(listing(unknown, 3), left_out=_("never seen in training")))
        return terms

    def word_terms(self, bag: Mapping[str, int]) -> list[Term]:
        bits = sum(bag.values()) * max(each.numerator.bit_length() for each in self.denominators)
        terms = []
        for word, times in bag.items():
            label = (
                _("{word!r} {times} times").format(word=word, times=times)
                if times > 1
                else repr(word)
            )
            row = self.vocabulary[word]
            if bits <= MOST_EXACT_BITS:
                shares = (self.counts[row].astype(object) + self.smoothing) / self.denominators
                terms.append(Term.counted(label, shares**times, "word"))
            else:
                terms.append(Term(label, (times * logs(self.shares[row])).tolist(), kind="word"))
        return terms

    def table(self) -> pd.DataFrame:
        words = pd.Index(list(self.vocabulary), name=pgettext("result", "word"))
        return pd.DataFrame(self.shares, words, self.classes)

    def summary(self) -> str:
        return _("word counts, {count:,} words").format(count=len(self.vocabulary))


class WordPresence(WordCounts):
    """(documents with the word + smoothing) / (documents + 2 × smoothing), or 1 minus that."""

    def outcomes(self) -> int:
        return 2

    def log_likelihood(self, column: pd.Series) -> Array:
        present, rows = self.known_words(column)
        present.data[:] = 1
        # Start as if every word were absent, and correct for the few that are present. Without
        # smoothing, a word may have probability 1, and log 0 could not be subtracted again.
        required = self.shares == 1
        absent = np.log1p(-np.where(required, 0, self.shares))
        total = absent.sum(axis=0) + present @ (logs(self.shares) - absent)[rows]
        total[present @ required[rows] < required.sum(axis=0)] = -np.inf
        return np.asarray(total).T

    def word_terms(self, bag: Mapping[str, int]) -> list[Term]:
        absent = np.delete(self.shares, [self.vocabulary[word] for word in bag], axis=0)
        rest = Term(
            _("absent words ({count:,})").format(count=len(absent)),
            logs(1 - absent).sum(axis=0).tolist(),
        )
        return [*super().word_terms(dict.fromkeys(bag, 1)), rest]

    def summary(self) -> str:
        return _("word presence, {count:,} words").format(count=len(self.vocabulary))
