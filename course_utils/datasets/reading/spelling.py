"""Deciding which spellings of a label are one state."""

import re
from collections import Counter, defaultdict
from string import ascii_lowercase

# Below four letters, case often carries meaning (mg and Mg, Aa and aa), so only these words merge.
_SHORT_WORDS = re.compile(
    "yes|no|ja|oui|non|s[ií]|on|off|low|mid|top|big|old|new|bad|hot|dry|wet|sun|fog|day|red"
    "|man|men|boy|ham|cat|dog|car|bus|win|ill|all|few|one|two"
)
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Genotypes come in pairs, as in Aabb or Sese.
_PAIRS = re.compile(r"(?:([a-z]{1,3})\1){1,8}")


def is_free_text(counts: Counter[str]) -> bool:
    """Whether the cells are messages, whose case and spacing are part of what they say."""
    long = sum(count for cell, count in counts.items() if len(cell.split()) > 6 or len(cell) > 50)
    phrases = sum(
        count for cell, count in counts.items() if len(cell.split()) > 2 or len(cell) > 15
    )
    varied = len({" ".join(cell.casefold().split()) for cell in counts}) > counts.total() / 2
    return long >= counts.total() / 4 or (varied and phrases >= counts.total() / 3)


def spelling_merges(counts: Counter[str], everything: bool) -> dict[str, str]:
    """Each spelling to replace, and the commonest of its kind. A tie goes to lower case."""
    groups = defaultdict(list)
    for label in sorted(counts):
        groups[_bare(label).lower()].append(label)
    merges: dict[str, str] = {}
    for spellings in groups.values():
        bare = set(map(_bare, spellings))
        if len(bare) == 1 or everything or all(map(_is_ordinary_word, bare)):
            kept = max(spellings, key=lambda label: (label in bare, counts[label], label))
            merges |= {label: kept for label in spellings if label != kept}
    return merges


def _bare(label: str) -> str:
    """Without a Chinese keyboard's wide letters, or the full stop that a phone adds to a word."""
    narrow = label.translate(_NARROW)
    word = narrow.removesuffix(".").removesuffix("。")
    return word if word.isalpha() and _is_word(word.lower()) else narrow


def _is_ordinary_word(label: str) -> bool:
    lower = label.lower()
    words = re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", label)
    if not all(word in (word.lower(), word.upper(), word.capitalize()) for word in words):
        return False
    if re.search(r"[^\W\d_]\d|\d ?[^\W\d_]{1,4}\b", label):  # A gene such as Pax6, or 5 Mmol.
        return False
    if ascii_lowercase.startswith(lower):  # A run of alleles, as in Abcd.
        return False
    if any(_PAIRS.fullmatch(word.lower()) for word in words):  # As in 'Aa carrier'.
        return False
    if len(words) > 1 and len(words[-1]) < 3 and not _is_word(words[-1].lower()):  # 'type A'
        return False
    return any(map(_is_word, map(str.lower, words)))


def _is_word(lower: str) -> bool:
    has_vowel = not lower.isascii() or bool(re.search("[aeiouy]", lower))
    return bool(_SHORT_WORDS.fullmatch(lower)) or (len(lower) > 3 and has_vowel)
