"""Drawing in SVG, whose text uses the browser's fonts and so works in any script."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from html import escape
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias
from urllib.parse import quote

from course_utils.display.style import BLUE, FONT, INK, MUTED, PAPER, RULE, WASH
from course_utils.formatting import decimal, joined
from course_utils.language import ENGLISH, _, current_language

MARGIN = 16
# Shrinking a wider picture to fit the page would make its text too small.
WIDEST = 1100

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]
Shape: TypeAlias = Literal["dot", "square", "cross", "saltire"]

_PLACES = re.compile(r" [xyd]='[^']*'")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG drawing, and a description that says the same in words."""

    svg: str
    description: str
    digest: str = ""
    """Stands in for the drawing under nbval, where its bytes depend on a library's version."""
    scrolls: bool = False

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .svg. A file of that name is replaced."""
        picture_file(path, ".svg").write_text(self.svg, encoding="utf-8")

    def _repr_html_(self) -> str:
        # JupyterLab hides bare SVG in a notebook that it does not trust yet, but shows an <img>.
        source = "data:image/svg+xml," + quote(self.svg, safe=" '=:/,;()")
        digest = f' data-digest="{self.digest}"' if self.digest else ""
        style = "max-width:none" if self.scrolls else "max-width:100%;height:auto"
        image = f'<img alt="{escape(self.description)}" style="{style}"{digest} src="{source}">'
        return f'<div style="overflow-x:auto">{image}</div>' if self.scrolls else image

    def __repr__(self) -> str:
        return _("[Picture: {description}]").format(description=self.description)


def picture_file(path: str | PathLike[str], *suffixes: str) -> Path:
    """The path, checked to end in one of these suffixes and to be in a folder that exists."""
    file = Path(path)
    if file.suffix.lower() not in suffixes:
        raise ValueError(
            _(
                "This picture cannot be saved as {name!r}. The name can end in: {suffixes}. For "
                "another format, open the SVG file in a drawing program."
            ).format(name=file.name, suffixes=joined(suffixes))
        )
    if not file.parent.is_dir():
        raise FileNotFoundError(
            _("There is no folder '{folder}', so create it first.").format(folder=file.parent)
        )
    return file


def language_attribute() -> str:
    """For an <svg>. Without it, a browser may draw Chinese characters in their Japanese forms."""
    return f" xml:lang='{current_language()}'" * (current_language() != ENGLISH)


def digest_of(facts: str) -> str:
    """A short code that changes if the facts do."""
    return hashlib.sha256(facts.encode()).hexdigest()[:16]


def text_width(text: object, size: float = 14, bold: bool = False) -> float:
    """A slightly generous guess at a line's width, since only the browser knows the font."""
    return _ems(str(text)) * size * (1.08 if bold else 1)


def is_wide(character: str) -> bool:
    """Whether the character fills a square, as a Chinese one does."""
    return unicodedata.east_asian_width(character) in "WF"


def widest(texts: Iterable[object], size: float = 14, bold: bool = False) -> float:
    """The width of the longest of these lines."""
    return max((text_width(text, size, bold) for text in texts), default=0)


def spread(centres: Sequence[float], gap: float) -> list[float]:
    """Move labels apart, as little as it takes, until neighbours are `gap` from each other."""
    down, up = list(centres), list(centres)
    for index in range(1, len(centres)):
        down[index] = max(down[index], down[index - 1] + gap)
        up[-index - 1] = min(up[-index - 1], up[-index] - gap)
    return [(low + high) / 2 for low, high in zip(down, up, strict=True)]


class Canvas:
    """Collects shapes, and sizes the picture to hold them. y grows downwards."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._corners: list[Point] = []
        self.laid_out_by_graphviz = False

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str = "none",
        stroke: str = "none",
        thickness: float = 1,
        radius: float = 0,
    ) -> None:
        self._corners += [(x, y), (x + width, y + height)]
        # What SVG assumes is left unsaid, since a widget sends its whole picture on every move.
        corners = f" rx='{round(radius, 2)}'" if radius else ""
        outline = f" stroke='{stroke}' stroke-width='{thickness}'" if stroke != "none" else ""
        self._shapes.append(
            f"<rect x='{x:.1f}' y='{y:.1f}' width='{width:.1f}' height='{height:.1f}' "
            f"fill='{fill}'{corners}{outline}/>"
        )

    def boxes(self, boxes: Sequence[Box], fill: str) -> None:
        """Many `(x, y, width, height)` boxes as one shape, with no seams between them."""
        for x, y, width, height in boxes:
            self._corners += [(x, y), (x + width, y + height)]
        path = "".join(f"M{x:g},{y:g}h{w:g}v{h:g}h{-w:g}z" for x, y, w, h in boxes)
        self._shapes.append(f"<path d='{path}' fill='{fill}'/>")

    def bar(self, x: float, y: float, width: float, share: float, fill: str = BLUE) -> None:
        """A track centred on the height `y`, filled up to `share`."""
        self.box(x, y - 6, width, 12, WASH, RULE, 0.5)
        self.box(x, y - 6, width * share, 12, fill)

    def tick(self, x: float, y: float) -> None:
        """A mark across a bar."""
        self.box(x - 1.25, y - 8, 2.5, 16, INK, PAPER, 0.8)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        anchor: Anchor = "start",
        size: float = 14,
        fill: str = INK,
        bold: bool = False,
    ) -> None:
        """One line, centred on the height `y`."""
        width = text_width(text, size, bold)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self._corners += [(left, y - size * 0.6), (left + width, y + size * 0.6)]
        weight = " font-weight='bold'" if bold else ""
        side = f" text-anchor='{anchor}'" if anchor != "start" else ""
        self._shapes.append(
            f"<text x='{x:.1f}' y='{y + size * 0.35:.1f}'{side} "
            f"font-size='{size:g}' fill='{fill}'{weight}>{escape(_NOT_XML.sub(' ', str(text)))}</text>"
        )

    def line(
        self,
        points: Sequence[Point],
        stroke: str = INK,
        thickness: float = 1,
        dashed: bool = False,
        curved: bool = False,
        fill: str = "none",
    ) -> None:
        """Straight segments through the points, or the Bézier curve that they control."""
        self._corners += points
        start, *rest = (f"{x:.1f},{y:.1f}" for x, y in points)
        dashes = " stroke-dasharray='5 4'" if dashed else ""
        self._shapes.append(
            f"<path d='M{start}{'C' if curved else 'L'}{' '.join(rest)}' fill='{fill}' "
            f"stroke='{stroke}' stroke-width='{thickness}'{dashes}/>"
        )

    def marks(
        self,
        centres: Sequence[Point],
        colour: str,
        size: float = 10,
        shape: Shape = "dot",
        hollow: bool = False,
    ) -> None:
        """Many marks in one path. A dot or a square is the cap of a line of almost no length."""
        for x, y in centres:
            self._corners += [(x - size / 2, y - size / 2), (x + size / 2, y + size / 2)]
        arm = size / 2
        outline = {
            "cross": f"m-{arm},0h{size}m-{arm},-{arm}v{size}",
            "saltire": f"m-{arm},-{arm}l{size},{size}m0,-{size}l-{size},{size}",
        }.get(shape)
        path = "".join(f"M{x:.0f},{y:.0f}{outline or 'h.01'}" for x, y in centres)
        cap = "square" if shape == "square" else "round"
        for paint, width in [(colour, 2 if outline else size), (PAPER, size - 3)][: 1 + hollow]:
            self._shapes.append(
                f"<path d='{path}' stroke='{paint}' stroke-width='{width}' stroke-linecap='{cap}'/>"
            )

    def copy(self) -> "Canvas":
        """A canvas that starts with these shapes, so that a background is drawn only once."""
        twin = Canvas()
        twin._shapes = [*self._shapes]
        if self._corners:
            left, top, right, bottom = self.bounds()
            self._corners = [(left, top), (right, bottom)]  # No other corner matters any more.
            twin._corners = [*self._corners]
        return twin

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of everything drawn so far."""
        xs, ys = zip(*self._corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def bottom_left(self) -> Point:
        """Where a key goes, under everything drawn so far."""
        bounds = self.bounds()
        return bounds[0], bounds[3]

    def picture(self, description: str) -> Picture:
        left, top, right, bottom = map(round, self.bounds())
        left, top = left - MARGIN, top - MARGIN
        width, height = right + MARGIN - left, bottom + MARGIN - top
        shapes = "".join(self._shapes)

        svg = (
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
            f"viewBox='{left} {top} {width} {height}' font-family='{FONT}'{language_attribute()}>"
            f"<rect x='{left}' y='{top}' width='{width}' height='{height}' rx='6' fill='{PAPER}'/>"
            f"{shapes}</svg>"
        )
        # Where Graphviz puts a box depends on its version. What is in the box does not.
        digest = digest_of(_PLACES.sub("", shapes)) if self.laid_out_by_graphviz else ""
        return Picture(svg, description, digest, scrolls=width > WIDEST)


class Scale(NamedTuple):
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def round_values(self, about: int = 6) -> list[Fraction]:
        """Evenly spaced values, a step of 1, 2 or 5 times a power of ten apart."""
        rough = (self.high - self.low) / about
        unit = Fraction(10) ** math.floor(math.log10(rough))
        step = min((unit * n for n in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / rough)))
        return [
            n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        ]

    def ticks(self, about: int = 6) -> list[tuple[float, str]]:
        return [(float(value), decimal(value)) for value in self.round_values(about)]


def draw_axes(
    canvas: Canvas,
    scales: tuple[Scale, Scale],
    titles: tuple[str, str],
    x_ticks: Iterable[tuple[float, str]] = (),
) -> None:
    """A horizontal and a vertical axis, with their ticks and titles."""
    x, y = scales
    canvas.line([(x.start, y.end), (x.start, y.start), (x.end, y.start)], MUTED)
    for value, text in x_ticks or x.ticks():
        canvas.line([(x(value), y.start), (x(value), y.start + 4)], MUTED)
        canvas.text(x(value), y.start + 15, text, "middle", 12)
    for value, text in y.ticks(4):
        canvas.line([(x.start - 4, y(value)), (x.start, y(value))], MUTED)
        canvas.text(x.start - 8, y(value), text, "end", 12)
    canvas.text((x.start + x.end) / 2, y.start + 35, titles[0], "middle", 13)
    canvas.text(x.start - 30, y.end - 16, titles[1], size=13)


@lru_cache(4096)
def _ems(text: str) -> float:
    return sum(map(_character_width, text))


@cache
def _character_width(character: str) -> float:
    if character in " .,:;!|'()/fijlrtI-":
        return 0.34
    if character in "mwMW%@…→←" or is_wide(character):
        return 1.0
    return 0.72 if character.isupper() or character > "\u036f" else 0.58
