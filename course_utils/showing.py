"""The hook through which `display` gives the mathematics its look without being imported by it."""

from functools import singledispatch


@singledispatch
def to_html(thing: object) -> str | None:
    """HTML for a notebook, or None where plain text will do."""
    return None


class Shown:
    """Shows itself in a notebook in the way registered with `to_html`."""

    def _repr_html_(self) -> str | None:
        return to_html(self)
