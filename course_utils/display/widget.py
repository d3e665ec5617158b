"""A picture with controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from IPython.display import display

from course_utils.display.picture import Picture
from course_utils.display.views import as_plain_text

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Control:
    """A labelled choice among `(text, value)` options, as a menu or a slider."""

    label: str
    options: Sequence[tuple[str, Any]]
    start: int = 0
    slider: bool = False


@dataclass(frozen=True)
class Widget:
    """Redraws a picture whenever a control moves. `draw` takes each control's value, by its key."""

    draw: Callable[[Mapping[Any, Any]], Picture]
    controls: Mapping[Any, Control]

    def picture(self, moved: Mapping[Any, int] | None = None) -> Picture:
        """The picture with some controls moved to other options, given by number."""
        moved = moved or {}
        return self.draw({k: c.options[moved.get(k, c.start)][1] for k, c in self.controls.items()})

    def html(self, moved: Mapping[Any, int] | None = None) -> str:
        """The picture, or the reason that there is none. An old picture must never stay up."""
        try:
            return self.picture(moved)._repr_html_()
        except ValueError as error:
            return as_plain_text(f'<p role="alert"><b>No picture.</b> {escape(str(error))}</p>')

    def live(self) -> Any:
        """The controls and the picture, as ipywidgets."""
        import ipywidgets

        inputs = {key: _input(control) for key, control in self.controls.items()}
        output = ipywidgets.HTML(self.html())

        def redraw(change: object) -> None:
            output.value = self.html({key: each.index for key, each in inputs.items()})

        for each in inputs.values():
            each.observe(redraw, "index")
        panel = ipywidgets.Box(list(inputs.values()), layout={"flex_flow": "row wrap"})
        panel.add_class("mathjax_ignore")
        return ipywidgets.VBox([panel, output])

    def _ipython_display_(self) -> None:
        # JupyterLab prefers the live view. A stored notebook keeps the rest: the first picture.
        settings = "; ".join(f"{c.label}: {c.options[c.start][0]}" for c in self.controls.values())
        note = f"Run this cell to get the controls ({settings})."
        bundle = {
            WIDGET_VIEW: self.live()._repr_mimebundle_()[WIDGET_VIEW],
            "text/html": as_plain_text(f"<p><i>{escape(note)}</i></p>{self.html()}"),
            "text/plain": f"[Widget] {note}",
        }
        display(bundle, raw=True)


def _input(control: Control) -> Any:
    import ipywidgets

    kind = ipywidgets.SelectionSlider if control.slider else ipywidgets.Dropdown
    return kind(
        options=[(text, index) for index, (text, _) in enumerate(control.options)],
        index=control.start,
        description=control.label,
        tooltip=control.label,
        style={"description_width": "170px" if control.slider else "initial"},
        layout={"width": "520px" if control.slider else "auto", "margin": "3px 16px 3px 0"},
    )
