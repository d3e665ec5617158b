"""Choosing the settings of a widget that the notes offer. docs/site-widgets.md gives the rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from math import prod
from typing import Any, TypeAlias

from course_utils.display.widget import Control, Widget
from course_utils.formatting import listing

MOST_AUTOMATIC, MOST_STATED = 500, 20_000
FEWEST_STOPS = 5

Setting: TypeAlias = int | str
"""The number of a control's option, or the text in a box."""
Grid: TypeAlias = dict[Any, list[Setting]]
"""The settings of each control, by its key. Every combination of them is drawn."""


def choose_grid(widget: Widget, stated: object, starts: Iterable[Mapping[Any, Setting]]) -> Grid:
    """The grid that a cell's metadata states, or else an automatic one, with these starts added."""
    chosen = _automatic(widget) if stated is None else _stated(widget, stated)
    starts, grid = [start_from(widget, ""), *starts], {}
    for key, control in widget.controls.items():
        settings = list(dict.fromkeys([*chosen.get(key, []), *(start[key] for start in starts)]))
        grid[key] = settings if control.kind == "typed" else sorted(settings)
    if (size := _size(grid)) > MOST_STATED:
        raise ValueError(
            f"Its grid has {size:,} settings, and the most is {MOST_STATED:,}. "
            'Name fewer options under "frames" in the cell\'s metadata.'
        )
    return grid


def start_from(widget: Widget, moves: str) -> dict[Any, Setting]:
    """Every control's setting, after moves such as `P(metal): 1%; given: fate = died`."""
    start = {key: _own_start(control) for key, control in widget.controls.items()}
    for move in filter(str.strip, moves.split(";")):
        name, _, text = (part.strip() for part in move.partition(":"))
        key = _key(widget, name)
        start[key] = _setting(widget.controls[key], text)
    return start


def text_of_setting(control: Control, setting: Setting) -> str:
    return setting if isinstance(setting, str) else control.options[setting][0]


def _stated(widget: Widget, stated: object) -> Grid:
    if isinstance(stated, str):
        return {key: _by_rule(control, stated) for key, control in widget.controls.items()}
    if not isinstance(stated, Mapping):
        raise ValueError('"frames" must be "all", "every 2", or a dictionary of controls.')
    grid = {}
    for name, wanted in stated.items():
        key = _key(widget, name)
        control = widget.controls[key]
        if isinstance(wanted, list):
            grid[key] = [_setting(control, str(text)) for text in wanted]
        else:
            grid[key] = _by_rule(control, str(wanted))
    return grid


def _by_rule(control: Control, rule: str) -> list[Setting]:
    if not (found := re.fullmatch(r"all|every ([1-9]\d*)", rule)):
        raise ValueError(f'Under "frames", write "all", "every 2" or a list, and not {rule!r}.')
    return _every(control, int(found[1] or 1) if control.kind == "slider" else 1)


def _automatic(widget: Widget) -> Grid:
    """The first controls that fit within the limit, with their sliders as fine as will fit."""
    coarsest: Grid = {}
    for key, control in widget.controls.items():
        settings = _at_most(control, FEWEST_STOPS if control.kind == "slider" else MOST_AUTOMATIC)
        if _size(coarsest) * len(settings) <= MOST_AUTOMATIC:
            coarsest[key] = settings
    grid = {key: _at_most(widget.controls[key], MOST_AUTOMATIC) for key in coarsest}
    while _size(grid) > MOST_AUTOMATIC:
        finer = [key for key in grid if len(grid[key]) > len(coarsest[key])]
        finest = max(finer, key=lambda key: len(grid[key]))
        grid[finest] = _at_most(widget.controls[finest], len(grid[finest]) - 1)
    return grid


def _at_most(control: Control, most: int) -> list[Setting]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(each for step in steps if len(each := _every(control, step)) <= most)


def _every(control: Control, step: int) -> list[Setting]:
    """Evenly spaced options, with both ends and the start. For a box, its examples."""
    if control.kind == "typed":
        examples = [text for text, _ in control.options[::step] if text]
        return list(dict.fromkeys([_own_start(control), *examples]))
    last = len(control.options) - 1
    return sorted({*range(0, last, step), last, _own_start(control)})


def _own_start(control: Control) -> Setting:
    return control.options[control.start][0] if control.kind == "typed" else int(control.start)


def _key(widget: Widget, name: str) -> Any:
    """A control is named by its label, or by its key, which is the same in every language."""
    labels = {control.label: key for key, control in widget.controls.items()}
    keys = {str(key): key for key in widget.controls} | labels
    if name not in keys:
        raise ValueError(f"The widget has no control {name!r}. It has: {'; '.join(labels)}.")
    return keys[name]


def _setting(control: Control, text: str) -> Setting:
    if control.kind == "typed":
        return text
    options = [option for option, _ in control.options]
    if text not in options:
        raise ValueError(f"{control.label} has no option {text!r}. It has: {listing(options, 25)}.")
    return options.index(text)


def _size(grid: Mapping[Any, Sequence[Setting]]) -> int:
    return prod(map(len, grid.values()))
