"""matplotlib charts that carry a text alternative, and a digest of their data for nbval."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython.display import display
from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from course_utils.display.canvas import (
    Picture,
    digest_of,
    is_wide,
    language_attribute,
    picture_file,
)
from course_utils.display.style import CHART_STYLE, CHINESE_FONTS
from course_utils.language import _


class Chart:
    """A figure that is drawn in a `with` block, and that can be saved afterwards."""

    def __init__(
        self, description: str, size: tuple[float, float], settings: dict[str, Any]
    ) -> None:
        self.description, self.size, self.settings = description, size, settings
        self.figure: Figure | None = None

    def __enter__(self) -> Axes:
        self._block = self._drawing()
        return self._block.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._block.__exit__(*error)

    @contextmanager
    def _drawing(self) -> Iterator[Axes]:
        with style.context(["default", CHART_STYLE]):
            self.figure, figure = None, Figure(figsize=self.size, layout="constrained")
            axes = figure.add_subplot()
            yield axes
            axes.set(**self.settings)
            display(figure_picture(figure, self.description))
            self.figure = figure

    def save(self, path: str | PathLike[str]) -> None:
        """Write the chart to a .svg, .png or .pdf file. A file of that name is replaced."""
        file, drawing = picture_file(path, ".svg", ".png", ".pdf"), io.BytesIO()
        if self.figure is None:
            raise ValueError(
                _("The chart is not drawn yet. Save it after the end of its with block.")
            )
        kind = file.suffix[1:].lower()
        if kind != "svg":
            _add_chinese_font(self.figure)
        with style.context(["default", CHART_STYLE]), _measuring_without_fonts():
            self.figure.savefig(drawing, format=kind, dpi=200)
        file.write_bytes(drawing.getvalue())


def chart(description: str, size: tuple[float, float] = (6.4, 3.4), **settings: Any) -> Chart:
    """Give matplotlib axes to draw on, and show the result. `settings` go to `axes.set`.

    >>> picture = chart("Two bars: 3 heads and 1 tail.", ylabel="throws")
    >>> with picture as axes:
    ...     bars = axes.bar(["heads", "tails"], [3, 1])
    [Picture: Two bars: 3 heads and 1 tail.]
    >>> picture.save("throws.png")
    """
    return Chart(description, size, settings)


def figure_picture(figure: Figure, description: str) -> Picture:
    """A matplotlib figure as a Picture."""
    svg = io.StringIO()
    with warnings.catch_warnings(), _measuring_without_fonts():
        # matplotlib's font only measures the text. The browser's fonts draw it.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    drawing = " ".join(svg.getvalue().split()).replace("<svg", f"<svg{language_attribute()}", 1)
    return Picture(drawing, description, digest(figure))


@contextmanager
def _measuring_without_fonts() -> Iterator[None]:
    """In an SVG, measure a Chinese character as a letter of its size in matplotlib's own font."""
    measure = RendererSVG.get_text_width_height_descent

    def measure_stand_in(renderer: RendererSVG, text: str, *font: Any, **how: Any) -> Any:
        return measure(renderer, "".join("Ẅ" if is_wide(c) else c for c in text), *font, **how)

    with patch.object(RendererSVG, "get_text_width_height_descent", measure_stand_in):
        yield


def _add_chinese_font(figure: Figure) -> None:
    """matplotlib draws a PNG's or a PDF's text itself, so it needs an installed font."""
    texts, installed = figure.findobj(Text), get_font_names()
    font = next((name for name in CHINESE_FONTS if name in installed), None)
    if font and any(is_wide(character) for text in texts for character in text.get_text()):
        for text in texts:
            text.set_fontfamily([*text.get_fontfamily(), font])


def digest(figure: Figure) -> str:
    """A short code that changes with the figure's data and labels, but not with its layout."""
    facts: list[Any] = []
    for axes in figure.axes:
        facts += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
        limits = _rounded([axes.get_xlim(), axes.get_ylim()])
        facts += [axes.get_xscale(), axes.get_yscale(), limits]
        legend = axes.get_legend()
        labels = [*axes.get_xticklabels(), *axes.get_yticklabels()]
        labels += legend.texts if legend else []
        facts += [label.get_text() for label in labels]
        for artist in [*axes.lines, *axes.patches, *axes.collections, *axes.images, *axes.texts]:
            facts += _data_of(artist)
    return digest_of(repr(facts))


def _data_of(artist: Artist) -> list[Any]:
    match artist:
        case Line2D():
            return [_rounded(artist.get_xydata()), artist.get_linestyle(), str(artist.get_marker())]
        case Patch():
            corners = artist.get_patch_transform().transform(artist.get_path().vertices)
            return [_rounded(corners), artist.get_hatch(), _rounded(artist.get_facecolor())]
        case Collection():
            outlines = [_rounded(path.vertices) for path in artist.get_paths()]
            return [_rounded(artist.get_offsets()), _rounded(artist.get_facecolor()), outlines]
        case AxesImage():
            return [_rounded(artist.get_array()), _rounded(artist.get_extent())]
        case Text():
            return [artist.get_text(), _rounded(getattr(artist, "xy", artist.get_position()))]
    raise TypeError(f"The data of a {type(artist).__name__} cannot be verified.")


def _rounded(values: Any) -> list[str]:
    """Five significant digits, with the noise around zero dropped."""
    return [f"{round(value, 12) + 0.0:.5g}" for value in np.asarray(values, float).ravel().tolist()]
