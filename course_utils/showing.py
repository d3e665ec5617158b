"""The hooks through which `display` gives the mathematics its look without being imported by it."""

from functools import singledispatch


@singledispatch
def to_text(thing: object) -> str:
    """Plain text, for a terminal."""
    return object.__repr__(thing)


@singledispatch
def to_html(thing: object) -> str | None:
    """HTML for a notebook, or None where plain text will do."""
    return None


class Shown:
    """Shows itself in the ways registered with `to_text` and `to_html`."""

    def __repr__(self) -> str:
        return to_text(self)

    def _repr_html_(self) -> str | None:
        return to_html(self)
