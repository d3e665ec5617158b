"""Cutting documents into words, and counting the words."""

import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from operator import add
from typing import Any, TypeAlias

import numpy as np
from pandas.api.types import is_scalar
from scipy.sparse import csr_array

from course_utils.language import _

Tokenizer: TypeAlias = Callable[[str], Iterable[str]]

LONG_NUMBER = "<number>"

# Scripts without spaces between words: Thai, Lao, Burmese, Khmer, Japanese kana and Chinese.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
    "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
)
# Combining marks, such as the vowel signs of Hindi, are part of a word, but \w leaves them out.
_MARKS = "".join(c for c in map(chr, range(0x20000)) if unicodedata.category(c) in ("Mn", "Mc"))
_LETTER = rf"[^\W_{_UNSPACED}]"
# The look-ahead spares ASCII text a search through the marks.
_WORD = rf"{_LETTER}+(?:(?![\0-\x7f])[{_MARKS}]{_LETTER}*)*"
_TOKEN = re.compile(rf"{_WORD}(?:'{_WORD})*|[{_UNSPACED}]+|[$£€¥]|\0")
# Soft hyphens, joiners and variation selectors change only how a word is drawn.
_INVISIBLE = re.compile("[\u00ad\u200c\u200d\ufe00-\ufe0f]")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_LONG_DIGITS = re.compile(r"\d{5,}")


def tokenize(text: str) -> list[str]:
    """Lower-case words and currency signs. Chinese gives its characters and their pairs.

    Every run of five or more digits, such as a phone number, becomes the one token '<number>'.

    >>> tokenize("Win £5! Call 09061701461")
    ['win', '£', '5', 'call', '<number>']
    """
    if not isinstance(text, str):
        raise ValueError(_("tokenize takes one text. For a column, use column.map(tokenize)."))
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    text = text.lower().replace("’", "'").replace("\0", " ")
    tokens = []
    for token in _TOKEN.findall(_LONG_DIGITS.sub("\0", text)):
        if _IS_UNSPACED(token):
            tokens += [*token, *map(add, token, token[1:])]
        else:
            tokens.append(LONG_NUMBER if token == "\0" else token)
    return tokens


def rough_word_count(text: str) -> float:
    """The number of words, taking a Chinese word to be two characters."""
    return sum(len(run) / 2 if _IS_UNSPACED(run) else 1 for run in _TOKEN.findall(text))


def bag_of(document: Any, tokenizer: Tokenizer) -> Mapping[str, int]:
    """The word counts of a text, of a list of words, or of a dictionary that already holds them."""
    # A spreadsheet stores a message such as 645 or 12/5 as a number or a date.
    if is_scalar(document):
        tokens = tokenizer(str(document))
        if tokens is None or isinstance(tokens, str):
            raise ValueError(
                _("The tokenizer must return a list of words, not {tokens!r:.60}.").format(
                    tokens=tokens
                )
            )
        return Counter(tokens)
    if isinstance(document, list | tuple):
        return Counter(document)
    if not isinstance(document, Mapping):
        raise ValueError(
            _(
                "A document must be text, a list of words or a dictionary of counts, not "
                "{document!r}."
            ).format(document=document)
        )
    for word, times in document.items():
        if not isinstance(times, int | np.integer) or times < 0:
            raise ValueError(
                _("The count of {word!r} is {times!r}, which is not a whole number.").format(
                    word=word, times=times
                )
            )
    return {word: int(times) for word, times in document.items() if times}


def count_words(documents: list[Any], tokenizer: Tokenizer) -> tuple[csr_array, list[str]]:
    """A sparse matrix of counts, with a row for each document, and the word of each column."""
    if tokenizer is tokenize and all(isinstance(document, str) for document in documents):
        # No token spans a space, so each different piece between spaces is cut only once.
        pieces_in_documents, pieces = _occurrences(map(str.split, documents))
        words_in_pieces, words = _occurrences(map(tokenize, pieces))
        return pieces_in_documents @ words_in_pieces, words
    bags = [bag_of(document, tokenizer) for document in documents]
    matrix, words = _occurrences(bags)
    matrix.data = np.fromiter((times for bag in bags for times in bag.values()), float)
    return matrix, words


def _occurrences(rows: Iterable[Iterable[str]]) -> tuple[csr_array, list[str]]:
    """A sparse matrix with a 1 for each word of each row, and the word of each column."""
    column_of: defaultdict[str, int] = defaultdict(count().__next__)
    columns, row_ends = array("i"), array("i", [0])
    for row in rows:
        columns.fromlist([column_of[word] for word in row])
        row_ends.append(len(columns))
    ones, shape = np.ones(len(columns), np.int32), (len(row_ends) - 1, len(column_of))
    return csr_array((ones, columns, row_ends), shape=shape), list(column_of)
