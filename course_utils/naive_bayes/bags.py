"""Documents as bags of words: how often each word occurs, in no order."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, count, repeat
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar
from scipy.sparse import csr_array

from course_utils.naive_bayes.tokens import tokenize

Tokenizer: TypeAlias = Callable[[str], Iterable[str]]


def bag_of(document: Any, tokenizer: Tokenizer) -> Mapping[str, int]:
    """The word counts of a text, of a list of words, or of a dictionary that already holds them."""
    # A spreadsheet stores a message such as 645 or 12/5 as a number or a date.
    if is_scalar(document):
        tokens = tokenizer(str(document))
        if tokens is None or isinstance(tokens, str):
            raise ValueError(f"The tokenizer must return a list of words, not {tokens!r:.60}.")
        return Counter(tokens)
    if isinstance(document, list | tuple):
        return Counter(document)
    if not isinstance(document, Mapping):
        raise ValueError(
            f"A document must be text, a list of words or a dictionary of counts, not {document!r}."
        )
    if set(map(type, document.values())) <= {int} and min(document.values(), default=1) > 0:
        return document
    for word, times in document.items():
        if not isinstance(times, int | np.integer) or times < 0:
            raise ValueError(f"The count of {word!r} is {times!r}, which is not a whole number.")
    return {word: int(times) for word, times in document.items() if times}


def count_words(
    column: pd.Series, tokenizer: Tokenizer, vocabulary: Mapping[str, int] | None = None
) -> tuple[csr_array, dict[str, int]]:
    """A sparse matrix of documents by words, and each word's column.

    Without a vocabulary, one is learned. With one, other words are dropped.
    """
    present = column.notna().tolist()
    documents = [
        cell if is_there else "" for cell, is_there in zip(column.tolist(), present, strict=True)
    ]
    if tokenizer is tokenize and all(isinstance(document, str) for document in documents):
        # No token spans a space, so each different piece between spaces need be cut only once.
        pieces, different = _tally(map(str.split, documents))
        words, learned = _tally(map(tokenize, different), vocabulary)
        return pieces @ words, learned
    counts = array("d")

    def bags() -> Iterator[Mapping[str, int]]:
        for document, is_there in zip(documents, present, strict=True):
            bag = bag_of(document, tokenizer) if is_there else {}
            counts.extend(bag.values())
            yield bag

    return _tally(bags(), vocabulary, counts)


def _tally(
    rows: Iterable[Collection[str]],
    vocabulary: Mapping[str, int] | None = None,
    counts: "array[float] | None" = None,
) -> tuple[csr_array, dict[str, int]]:
    """A matrix with an entry for each word of each row: its count, or else 1."""
    learned: defaultdict[str, int] = defaultdict(count().__next__)
    ends = [0]

    def noting_its_end(row: Collection[str]) -> Collection[str]:
        ends.append(ends[-1] + len(row))
        return row

    words = chain.from_iterable(map(noting_its_end, rows))
    if vocabulary is None:
        places = np.fromiter(map(learned.__getitem__, words), np.int32)
    else:
        places = np.fromiter(map(vocabulary.get, words, repeat(len(vocabulary))), np.int32)
    size = len(learned if vocabulary is None else vocabulary)
    entries = np.ones(len(places), np.int32) if counts is None else counts
    # Unknown words were put in one extra column.
    shape = (len(ends) - 1, size + (vocabulary is not None))
    matrix = csr_array((entries, places, np.array(ends, places.dtype)), shape=shape)
    return (matrix if vocabulary is None else matrix[:, :size]), dict(learned)
