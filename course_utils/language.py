"""The language of everything that the library says. English is the source of every message."""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the chosen language. It is a whole sentence, and its values have names."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    """The form of the message that fits this number, in the chosen language."""
    return _catalogue.ngettext(singular, plural, number)
