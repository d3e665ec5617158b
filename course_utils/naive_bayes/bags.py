"""Documents as bags of words: how often each word occurs, in no order."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count, repeat
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

Tokenizer: TypeAlias = Callable[[str], Iterable[str]]


def bag_of(document: Any, tokenizer: Tokenizer) -> Mapping[str, int]:
    """The word counts of a text, of a list of words, or of a dictionary that already holds them."""
    if isinstance(document, str):
        tokens = tokenizer(document)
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
    learned: defaultdict[str, int] = defaultdict(count().__next__)
    places, counts, ends = array("i"), array("d"), array("q", [0])
    for document, present in zip(column.tolist(), column.notna(), strict=True):
        if present:
            bag = bag_of(document, tokenizer)
            counts.extend(bag.values())
            if vocabulary is None:
                places.extend(map(learned.__getitem__, bag))
            else:
                places.extend(map(vocabulary.get, bag, repeat(len(vocabulary))))
        ends.append(len(places))
    size = len(learned if vocabulary is None else vocabulary)
    # Unknown words were put in one extra column.
    matrix = csr_array((counts, places, ends), shape=(len(column), size + 1))
    return matrix[:, :size], dict(learned)
