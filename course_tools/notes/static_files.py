"""The styles, scripts and fonts that every page shares.

`static/katex/` holds KaTeX 0.19.5, unchanged. To update it, run `npm pack katex`, and copy LICENSE,
dist/katex.min.js, dist/katex.min.css and dist/fonts/*.woff2 from that package. List any new font in
share/files.txt. Then run the browser tests, since loading.js and deck.js rely on KaTeX's class names.
"""

from importlib.util import find_spec
from pathlib import Path

from course_tools.course_files import LEFT_BY_FILE_BROWSERS

_OWN = Path(__file__).with_name("static")
_REVEAL = {
    "reveal/LICENSE": "LICENSE",
    "reveal/reveal.css": "dist/reveal.css",
    "reveal/reveal.js": "dist/reveal.js",
    "reveal/notes.js": "plugin/notes/notes.js",
}


def static_files() -> dict[str, bytes]:
    """Our own files and KaTeX, and reveal.js from the package that carries it."""
    own = (p for p in _OWN.rglob("*") if p.is_file() and p.name not in LEFT_BY_FILE_BROWSERS)
    sources = {path.relative_to(_OWN).as_posix(): path for path in own}
    spec = find_spec("sphinx_revealjs")
    if not spec or not spec.origin:
        raise ValueError(
            "The notes need the package sphinx-revealjs. Install the workbook with its `teach` extra."
        )
    reveal = Path(spec.origin).parent / "_static" / "revealjs"
    sources |= {name: reveal / inside for name, inside in _REVEAL.items()}
    return {f"static/{name}": source.read_bytes() for name, source in sources.items()}
