"""Cutting text into words."""

import re
import unicodedata
from operator import add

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
    """
    if not isinstance(text, str):
        raise ValueError(
            "tokenize takes one text. For a column of texts, use column.map(tokenize)."
        )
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
