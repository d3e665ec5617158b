"""Cutting English or Chinese text into words."""

import re
import unicodedata
from operator import add

LONG_NUMBER = "<number>"

# Chinese characters and Japanese kana, which are written without spaces between words.
_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_TOKEN = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|[{_UNSPACED}]+|[$£€¥]|\0")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_LONG_DIGITS = re.compile(r"\d{5,}")


def tokenize(text: str) -> list[str]:
    """Lower-case words and currency signs. Chinese gives its characters and their pairs.

    Every run of five or more digits, such as a phone number, becomes the one token '<number>'.
    """
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("\0", " ")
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
