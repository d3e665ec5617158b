"""The likelihood of a column of documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from course_utils.formatting import listing
from course_utils.naive_bayes.bags import Tokenizer, bag_of, count_words
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.naive_bayes.tokens import tokenize
from course_utils.quantities import Array, Number, logs

# The exact fractions of a longer document would take seconds to multiply.
MOST_EXACT_BITS = 12_000


@dataclass(frozen=True)
class Words:
    """Each value is a document. P(word | class) is the word's share of the class's words.

    With `presence` it is the share of the class's documents that contain the word,
    and a word's absence is evidence too.
    """

    presence: bool = False
    tokenizer: Tokenizer | None = None

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "WordCounts":
        tokenizer = self.tokenizer or tokenize
        if self.presence not in (True, False) or not callable(tokenizer):
            raise ValueError(
                "Words takes presence=True or presence=False, and a function as its tokenizer, "
                "as in Words(tokenizer=str.split)."
            )
        matrix, vocabulary = count_words(column, tokenizer)
        if self.presence:
            matrix.data[:] = 1
        rows = [labels.codes == code for code in range(len(labels.classes))]
        counts = np.array([matrix.T @ chosen for chosen in rows], dtype=int).T
        documents = np.bincount(labels.codes[column.notna()], minlength=len(rows))
        totals = documents if self.presence else counts.sum(axis=0)
        if smoothing == 0 and vocabulary and not totals.all():
            raise ValueError(
                f"{column.name!r} has no words in the class {labels.classes[totals.argmin()]!r}. "
                "Use smoothing=1."
            )
        kind = WordPresence if self.presence else WordCounts
        return kind(str(column.name), labels, tokenizer, vocabulary, counts, totals, smoothing)


class WordCounts:
    """(count + smoothing) / (the class's words + smoothing × vocabulary), once for each occurrence."""

    def __init__(
        self,
        name: str,
        labels: Labels,
        tokenizer: Tokenizer,
        vocabulary: dict[str, int],
        counts: Array,
        totals: Array,
        smoothing: Number,
    ) -> None:
        self.name, self.tokenizer, self.vocabulary = name, tokenizer, vocabulary
        self.classes = pd.Index(labels.classes, name=labels.name)
        self.counts, self.smoothing = counts, Fraction(smoothing)
        self.totals = [total + self.smoothing * self.outcomes() for total in totals.tolist()]
        self.shares = (counts + float(smoothing)) / np.array(self.totals, dtype=float)

    def outcomes(self) -> int:
        """How many counts each get the smoothing, and so add to one total."""
        return len(self.vocabulary)

    def log_likelihood(self, column: pd.Series) -> Array:
        matrix, _ = count_words(column, self.tokenizer, self.vocabulary)
        return np.asarray(matrix @ logs(self.shares)).T

    def terms(self, value: object) -> list[Term]:
        if pd.Series([value], dtype=object).isna().item():
            return [Term(self.name, left_out="missing")]
        bag = bag_of(value, self.tokenizer)
        terms = self.word_terms({word: n for word, n in bag.items() if word in self.vocabulary})
        if unknown := [word for word in bag if word not in self.vocabulary]:
            terms.append(Term(listing(unknown, 3), left_out="never seen in training"))
        return terms

    def word_terms(self, bag: Mapping[str, int]) -> list[Term]:
        bits = sum(bag.values()) * max(total.numerator.bit_length() for total in self.totals)
        terms = []
        for word, times in bag.items():
            label = f"{word!r}" + f" {times} times" * (times > 1)
            if bits <= MOST_EXACT_BITS:
                terms.append(
                    Term.counted(label, [p**times for p in self.exact_shares(word)], "word")
                )
            else:
                terms.append(
                    Term(
                        label,
                        (times * logs(self.shares[self.vocabulary[word]])).tolist(),
                        kind="word",
                    )
                )
        return terms

    def exact_shares(self, word: str) -> list[Fraction]:
        counts = self.counts[self.vocabulary[word]].tolist()
        return [(n + self.smoothing) / total for n, total in zip(counts, self.totals, strict=True)]

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.shares, pd.Index(list(self.vocabulary), name="word"), self.classes)

    def summary(self) -> str:
        return f"word counts, {len(self.vocabulary):,} words"


class WordPresence(WordCounts):
    """(documents with the word + smoothing) / (documents + 2 × smoothing), or 1 minus that."""

    def outcomes(self) -> int:
        return 2

    def log_likelihood(self, column: pd.Series) -> Array:
        present, _ = count_words(column, self.tokenizer, self.vocabulary)
        present.data[:] = 1
        # Start as if every word were absent, and correct for the few that are present. Without
        # smoothing a class may insist on a word, and log 0 could not be subtracted again.
        required = self.shares == 1
        absent = np.log1p(-np.where(required, 0, self.shares))
        total = absent.sum(axis=0) + present @ (logs(self.shares) - absent)
        total[present @ required < required.sum(axis=0)] = -np.inf
        total[column.isna().to_numpy()] = 0
        return np.asarray(total).T

    def word_terms(self, bag: Mapping[str, int]) -> list[Term]:
        absent = np.delete(self.shares, [self.vocabulary[word] for word in bag], axis=0)
        rest = Term(f"absent words ({len(absent):,})", logs(1 - absent).sum(axis=0).tolist())
        return [*super().word_terms(dict.fromkeys(bag, 1)), rest]

    def summary(self) -> str:
        return f"word presence, {len(self.vocabulary):,} words"
