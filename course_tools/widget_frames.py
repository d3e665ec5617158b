"""Drawing a widget's pictures for the notes. This runs inside the chapter's kernel."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

from course_tools.course_files import digest_of
from course_tools.widget_grid import Grid, Setting, choose_grid, start_from, text_of_setting
from course_utils.display.canvas import Picture
from course_utils.display.widget import Control, Widget

FRAMES = "application/vnd.bayes-workbook.frames+json"
# The characters in one file, before it is packed. A browser unpacks that in a few milliseconds.
PART_SIZE = 500_000

_SIZE = re.compile(r"""<svg\b[^>]*? width=['"]([\d.]+)(pt)?['"] height=['"]([\d.]+)""")


class Frame(NamedTuple):
    """What a widget shows at one setting."""

    kind: Literal["picture", "result", "refusal"]
    words: str = ""
    """A picture's description, or the reason that there is no picture."""
    markup: str = ""
    """A picture's SVG, or the HTML of another result, such as a table."""
    width: float = 0
    height: float = 0


def export(widget: Widget, metadata: Mapping[str, Any], starts: Sequence[str]) -> list[Any]:
    """The widget as the notes show it, from each of these starts. An empty start is its own.

    `metadata` is that of the widget's cell. All the starts share one set of frames.
    """
    if not isinstance(widget, Widget):
        raise ValueError("Make the widget the last line of its cell, without `display`.")
    firsts = [start_from(widget, start) for start in starts]
    grid = choose_grid(widget, metadata.get("frames"), firsts)
    settings = (dict(zip(grid, each, strict=True)) for each in product(*grid.values()))
    store = _store(draw_frame(widget, setting) for setting in settings)
    return [
        store
        | {
            "first": draw_frame(widget, first)._asdict(),
            "controls": [_describe(c, grid[key], first[key]) for key, c in widget.controls.items()],
            "is_complete": _is_complete(widget, grid),
        }
        for first in firsts
    ]


def draw_frame(widget: Widget, setting: Mapping[Any, Setting]) -> Frame:
    try:
        drawn = widget.picture(setting)
    except ValueError as error:
        return Frame("refusal", str(error))
    except Exception as error:
        named = (f"{c.label}: {text_of_setting(c, setting[k])}" for k, c in widget.controls.items())
        raise ValueError(f"It fails at {'; '.join(named)}, with {error!r}.") from error
    if not isinstance(drawn, Picture):
        return Frame("result", markup=drawn._repr_html_())
    if not (size := _SIZE.search(drawn.svg)):
        raise ValueError("Its SVG must state a width and then a height, in pixels or points.")
    pixels = 4 / 3 if size[2] else 1
    return Frame(
        "picture", drawn.description, drawn.svg, pixels * float(size[1]), pixels * float(size[3])
    )


def _describe(control: Control, offered: Sequence[Setting], start: Setting) -> dict[str, Any]:
    return {
        "label": control.label,
        "kind": control.kind,
        "options": [text_of_setting(control, setting) for setting in offered],
        "start": offered.index(start),
        # Such as a variable that is not observed. A caption need not mention it.
        "is_unset": control.kind != "slider" and repr(control.value(start)) in ("{}", "False"),
    }


def _is_complete(widget: Widget, grid: Grid) -> bool:
    controls = widget.controls.items()
    return all(c.kind != "typed" and len(grid[key]) == len(c.options) for key, c in controls)


class _Part:
    """Some frames, each of which lists its shapes by their numbers in a dictionary."""

    def __init__(self) -> None:
        self.shapes: dict[str, int] = {}
        self.frames: list[list[Any]] = []
        self.size = 0

    def add(self, frame: Frame) -> None:
        shapes = frame.markup.split("><")
        for shape in shapes:
            if shape not in self.shapes:
                self.shapes[shape] = len(self.shapes)
                self.size += len(shape)
        numbers = [self.shapes[shape] for shape in shapes]
        self.frames.append([frame.kind, frame.words, numbers, frame.width, frame.height])
        self.size += len(frame.words) + 4 * len(numbers)


def _store(frames: Iterable[Frame]) -> dict[str, Any]:
    """Each different frame once, in parts, and an index that gives every setting its frame."""
    parts, places, index, width, height = [_Part()], {}, [], 0.0, 0.0
    for frame in frames:
        key = digest_of(f"{frame.kind}\0{frame.words}\0{frame.markup}".encode())
        if key not in places:
            if parts[-1].size > PART_SIZE:
                parts.append(_Part())
            places[key] = (len(parts) - 1, len(parts[-1].frames))
            parts[-1].add(frame)
            width, height = max(width, frame.width), max(height, frame.height)
        index.append(places[key])
    shapes = (shape for part in parts for shape in part.shapes if not shape.isascii())
    words = {word for shape in shapes for word in re.findall(r"[^\x00-\x7f]+", shape)}
    return {
        "index": _packed({"parts": len(parts), "places": index}),
        "parts": [_packed({"shapes": list(part.shapes), "frames": part.frames}) for part in parts],
        "words": " ".join(sorted(words)),  # A font may be needed for these.
        "largest": [width, height],
    }


def _packed(content: object) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode())).decode()
