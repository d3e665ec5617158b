"""A widget as a block of a page."""

from collections.abc import Mapping
from typing import Any

from course_tools.notes.figures import figure_html
from course_tools.notes.markup import parse
from course_tools.notes.model import Block, Kind


def widget_block(exported: Mapping[str, Any]) -> Block:
    """The block for one of the things that `widget_frames.export` returns."""
    image = parse(exported["html"]).select("img")[0]
    return Block(Kind.WIDGET, figure_html(image, exported["settings"] or "..."))
