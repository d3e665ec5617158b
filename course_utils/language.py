"""The language of everything that the library says. English is the source of every message."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path

from course_utils import CONTENT

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh")

_language = ENGLISH


def set_language(language: str) -> None:
    """Choose 'en' or 'zh' for messages, pictures, exercises and the labels of the course's data.

    >>> set_language("en")
    """
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose from 'en', 'zh'.")
    _language = language


def current_language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language inside a `with` block."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def edition_folder(language: str | None = None) -> Path:
    """The chapters in this language, or else in the chosen one."""
    language = language or _language
    return CONTENT if language == ENGLISH else CONTENT / language


def _(message: str) -> str:
    """The message in the chosen language. It is a whole sentence, and its values have names."""
    return _messages(_language).gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    """The form of the message that fits this number."""
    return _messages(_language).ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    """A message whose translation depends on where it is used."""
    return _messages(_language).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message that is stored now, and is given to `_` when it is shown."""
    return message


@cache
def _messages(language: str) -> gettext.NullTranslations:
    return read_catalogues(*sorted(edition_folder(language).glob("messages/*.po")))


def read_catalogues(*paths: Path) -> gettext.NullTranslations:
    """The translations in these PO files."""
    if not paths:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    merged, *others = (read_po(BytesIO(path.read_bytes())) for path in paths)
    for message in (message for catalogue in others for message in catalogue if message.id):
        merged[message.id] = message
    compiled = BytesIO()
    write_mo(compiled, merged)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
