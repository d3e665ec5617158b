"""How the names of variables and states are spelled in a file."""

import re
from collections.abc import Iterable
from unicodedata import normalize

# BIF has no escapes, so even a quoted name cannot hold these.
_FORBIDDEN = r'"\x00-\x1f\x7f-\x9f\ud800-\udfff'
_QUOTED = re.compile(rf'"[^{_FORBIDDEN}]+"')


def _word(without: str) -> str:
    """The pattern of an unquoted word. A slash may be part of one, unless it opens a comment."""
    return rf"(?>(?:[^{_FORBIDDEN}\s,;{{}}/{re.escape(without)}]++|/(?![/*]))+)"


def _name(without: str) -> re.Pattern[str]:
    """The pattern of a name. pgmpy writes `very high` unquoted, so one may have several words."""
    return re.compile(rf"{_QUOTED.pattern}|{_word(without)}(?>(?:[^\S\n]++{_word(without)})*)")


VARIABLE_NAME = _name(without="()|")
STATE_NAME = _name(without="")
STATE_IN_LABEL = _name(without=")")
_SAFE_ANYWHERE = re.compile(_word(without="()[]|"))


def spell(name: str) -> str:
    """The name as a file must have it: in quotes only if it would be misread without them."""
    if _SAFE_ANYWHERE.fullmatch(name):
        return name
    if _QUOTED.fullmatch(f'"{name}"'):
        return f'"{name}"'
    raise ValueError(
        f"{name!r} cannot be written. In BIF, a name cannot be empty, "
        "or hold a double quote, a line break or another control character."
    )


def unquote(spelled: str) -> str:
    """The name that this spelling stands for."""
    return spelled.strip('"')


def split_names(spelled: list[str], is_one_name: bool) -> list[str]:
    """The names in a list. Older files have no commas, so `a b` may be one name or two."""
    if len(spelled) == 1 and not is_one_name and not spelled[0].startswith('"'):
        return spelled[0].split()
    return [unquote(name) for name in spelled]


def look_alike_note(unknown: str, known: Iterable[str]) -> str:
    """A sentence for the error when é is one character in one place, and e and an accent in another."""
    for name in known:
        if normalize("NFC", name) == normalize("NFC", unknown):
            return f" {unknown!a} and {name!a} look alike but differ. Copy one over the other."
    return ""
