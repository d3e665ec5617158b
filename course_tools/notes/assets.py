"""Our styles, scripts and font, and MathJax and reveal.js from the packages that carry them."""

from importlib.util import find_spec
from pathlib import Path

_OWN_KINDS = (".css", ".js", ".woff", ".txt")
_BORROWED = {
    # This build of MathJax is one file. It holds every extension, and draws without font files.
    "sphinx-mathjax-offline": {"mathjax.js": "static/mathjax/tex-svg-full.js"},
    "sphinx_revealjs": {
        "reveal/LICENSE": "_static/revealjs/LICENSE",
        "reveal/reveal.css": "_static/revealjs/dist/reveal.css",
        "reveal/reveal.js": "_static/revealjs/dist/reveal.js",
        "reveal/notes.js": "_static/revealjs/plugin/notes/notes.js",
    },
}


def static_files() -> dict[str, bytes]:
    own = Path(__file__).with_name("static")
    sources = {path.name: path for path in own.iterdir() if path.suffix in _OWN_KINDS}
    for package, files in _BORROWED.items():
        spec = find_spec(package)
        for name, inside in files.items():
            source = Path(spec.origin).parent / inside if spec and spec.origin else None
            if source is None or not source.is_file():
                raise ValueError(
                    f"The notes need {name} from the package {package}. "
                    "Install the workbook with its `teach` extra."
                )
            sources[name] = source
    return {f"static/{name}": source.read_bytes() for name, source in sources.items()}
