"""Drawing a widget's pictures for the notes. This runs inside the chapter's kernel."""

from collections.abc import Mapping, Sequence
from typing import Any

from course_utils.display.widget import Widget

FRAMES = "application/vnd.bayes-workbook.frames+json"


def export(widget: Widget, metadata: Mapping[str, Any], starts: Sequence[str]) -> list[Any]:
    """The widget as the notes show it, from each of these starts. An empty start is its own.

    `metadata` is that of the widget's cell.
    """
    return [{"html": widget.html(_moved(widget, start)), "settings": start} for start in starts]


def _moved(widget: Widget, settings: str) -> dict[Any, int | str]:
    """The options that a text such as `P(metal): 1%; given: fate` names."""
    keys = {control.label: key for key, control in widget.controls.items()}
    moved: dict[Any, int | str] = {}
    for setting in filter(str.strip, settings.split(";")):
        label, _, value = (part.strip() for part in setting.partition(":"))
        if label not in keys:
            raise ValueError(f"The widget has no control {label!r}. It has: {'; '.join(keys)}.")
        control = widget.controls[keys[label]]
        options = [text for text, _ in control.options]
        if control.kind != "typed" and value not in options:
            raise ValueError(f"{label} has no option {value!r}. It has: {'; '.join(options)}.")
        moved[keys[label]] = value if control.kind == "typed" else options.index(value)
    return moved
