"""A picture with its text alternative."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from urllib.parse import quote

# Quoting only these runs is several times as fast as quoting the whole drawing.
_UNSAFE, _quoted = re.compile(r"[^A-Za-z0-9_.~ '=:/,;()-]+"), lru_cache(256)(quote)


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG drawing, and a description that says the same in words."""

    svg: str
    description: str
    digest: str = ""
    """Stands in for the drawing under nbval, where its bytes depend on a library's version."""
    scrolls: bool = False

    def _repr_html_(self) -> str:
        # JupyterLab hides bare SVG in a notebook that it does not trust yet, but shows an <img>.
        source = "data:image/svg+xml," + _UNSAFE.sub(lambda run: _quoted(run[0]), self.svg)
        digest = f' data-digest="{self.digest}"' if self.digest else ""
        style = "max-width:none" if self.scrolls else "max-width:100%;height:auto"
        image = f'<img alt="{escape(self.description)}" style="{style}"{digest} src="{source}">'
        return f'<div style="overflow-x:auto">{image}</div>' if self.scrolls else image

    def __repr__(self) -> str:
        return f"[Picture: {self.description}]"


def digest_of(facts: str) -> str:
    """A short code that changes if the facts do."""
    return hashlib.sha256(facts.encode()).hexdigest()[:16]
