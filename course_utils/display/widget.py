"""A picture with controls."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from IPython.display import display

from course_utils.display.canvas import Picture, text_width
from course_utils.formatting import decimal, joined
from course_utils.labels import Event, States, positions
from course_utils.language import _, current_language, speaking
from course_utils.showing import as_plain_text

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A widget's HTML opens with a note in italics, whatever the language of that note.
_OPENING = re.compile(r'<div class="mathjax_ignore[^"]*"><p><i\b')
MANY_CONTROLS = 20


@dataclass(frozen=True)
class Control:
    """A labelled choice among `(text, value)` options.

    It is a menu, a slider, a tick box for two options, or a box to type in, whose options are only examples.
    """

    label: str
    options: Sequence[tuple[str, Any]]
    start: int = 0
    kind: Literal["menu", "slider", "tick", "typed"] = "menu"

    def value(self, setting: int | str) -> Any:
        """The value of the option with this number, or else what was typed."""
        return setting if isinstance(setting, str) else self.options[setting][1]


def slider(
    label: str, values: Sequence[Any], start: object, text: Callable[[Any], str] = decimal
) -> Control:
    return Control(label, [(text(value), value) for value in values], values.index(start), "slider")


def text_box(label: str, examples: Sequence[str]) -> Control:
    examples = [examples] if isinstance(examples, str) else examples
    return Control(label, [(text, text) for text in [*examples, ""]], kind="typed")


def evidence_menus(states: States, start: Event | None) -> dict[Any, Control]:
    """A menu for each variable. Its value is the event that was chosen, which may be empty."""
    chosen, menus = positions(start, states), {}
    for name, own in states.items():
        options = [(_("(unknown)"), {}), *((str(state), {name: state}) for state in own)]
        menus[name] = Control(name, options, chosen.get(name, -1) + 1)
    return menus


def evidence_from(events: Iterable[Event]) -> Event:
    """The event that several menus choose together."""
    return {name: state for event in events for name, state in event.items()}


@dataclass(frozen=True, repr=False)
class Widget:
    """Redraws a picture whenever a control moves. `draw` takes the controls' values, in order."""

    draw: Callable[..., Picture]
    controls: Mapping[Any, Control]
    language: str = field(default_factory=current_language)
    """A widget keeps the language in which it was made."""

    def picture(self, moved: Mapping[Any, int | str] | None = None) -> Picture:
        """The picture with some controls moved to other options, given by number."""
        moved = moved or {}
        values = [c.value(moved.get(key, c.start)) for key, c in self.controls.items()]
        with speaking(self.language):
            return self.draw(*values)

    def html(self, moved: Mapping[Any, int | str] | None = None) -> str:
        """The picture, or the reason that there is none. An old picture must never stay up."""
        try:
            return self.picture(moved)._repr_html_()
        except ValueError as error:
            return _refusal(error, self.language)

    def live(self) -> Any:
        """The controls and the picture, as ipywidgets."""
        import ipywidgets

        with speaking(self.language):
            inputs = {key: _input(control) for key, control in self.controls.items()}
        # A large network's evidence is mostly at its foot, so that is where its many menus go.
        menus_below = len(inputs) > MANY_CONTROLS
        # The message covers the edge of the picture that is nearest to the controls.
        edge = "flex-end" if menus_below else "flex-start"
        picture = ipywidgets.HTML(self.html(), layout={"grid_area": "1 / 1", "overflow": "auto"})
        message = ipywidgets.HTML(layout={"grid_area": "1 / 1", "align_self": edge})
        output = ipywidgets.GridBox([picture, message])

        def redraw(change: object) -> None:
            moved = {key: each.value for key, each in inputs.items()}
            try:
                picture.value, message.value = self.picture(moved)._repr_html_(), ""
            except ValueError as error:
                message.value = _refusal(error, self.language)
            # A hidden picture keeps its space, so the page does not jump.
            picture.layout.visibility = "hidden" if message.value else "visible"

        for each in inputs.values():
            each.observe(redraw, "value")
        small = [inputs[key] for key, c in self.controls.items() if c.kind in ("menu", "tick")]
        wide = [_with_readout(each) for each in inputs.values() if each not in small]
        panel = ipywidgets.VBox([ipywidgets.Box(small, layout={"flex_flow": "row wrap"}), *wide])
        panel.add_class("mathjax_ignore")
        return ipywidgets.VBox([output, panel] if menus_below else [panel, output])

    def __repr__(self) -> str:
        return _("[Widget: {controls}]").format(
            controls=joined((control.label for control in self.controls.values()), "; ")
        )

    def _ipython_display_(self) -> None:
        # JupyterLab prefers the live view. A stored notebook keeps the rest: the first picture.
        starts = [f"{c.label}: {c.options[c.start][0]}" for c in self.controls.values()]
        with speaking(self.language):
            settings = joined(starts, "; ") if len(starts) <= 5 else ""
            note = _("Run this cell to get the controls.")
            if settings:
                note = _("Run this cell to get the controls ({settings}).").format(
                    settings=settings
                )
        opening = f'<p><i data-settings="{escape(settings)}">{escape(note)}</i></p>'
        bundle = {
            WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.live().model_id},
            "text/html": as_plain_text(opening + self.html()),
            "text/plain": _("[Widget] {note}").format(note=note),
        }
        display(bundle, raw=True)


def is_widget(output: Mapping[str, Any]) -> bool:
    """Whether a cell's stored output came from a `Widget`."""
    return bool(_OPENING.match("".join(output.get("data", {}).get("text/html", ""))))


def drop_live_views(notebook: Mapping[str, Any]) -> None:
    """Leave each widget's first picture. A stored view needs a kernel that is gone, and hides it."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if is_widget(output):
                output["data"].pop(WIDGET_VIEW, None)


def _refusal(error: ValueError, language: str) -> str:
    with speaking(language):
        heading = _("No picture.")
    return as_plain_text(f'<p role="alert"><b>{heading}</b> {escape(str(error))}</p>')


def _with_readout(control: Any) -> Any:
    """A slider's own readout can be typed in, and then shows a number that the picture does not."""
    import ipywidgets

    if not isinstance(control, ipywidgets.SelectionSlider):
        return control
    control.readout, readout = False, ipywidgets.Label()
    ipywidgets.dlink((control, "label"), (readout, "value"))
    return ipywidgets.HBox([control, readout])


def _input(control: Control) -> Any:
    import ipywidgets

    if control.kind == "typed":
        start, layout = control.value(control.start), {"width": "620px"}
        return ipywidgets.Textarea(start, description=control.label, rows=2, layout=layout)
    if control.kind == "tick":
        label = _("observe {variable}").format(variable=control.label)
        layout = {"width": f"{max(170, text_width(label, 13) + 30):.0f}px"}
        return ipywidgets.Checkbox(
            bool(control.start), description=label, indent=False, layout=layout
        )
    is_slider = control.kind == "slider"
    kind = ipywidgets.SelectionSlider if is_slider else ipywidgets.Dropdown
    label_width = max(190, round(text_width(control.label, 13)))
    return kind(
        options=[(text, index) for index, (text, _) in enumerate(control.options)],
        index=control.start,
        description=control.label,
        style={"description_width": f"{label_width}px" if is_slider else "initial"},
        layout={
            "width": f"{label_width + 260}px" if is_slider else "auto",
            "margin": "3px 16px 3px 0",
        },
    )
