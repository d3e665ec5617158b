"""A widget as a block of a page: a still picture, and the controls that static/widgets.js shows."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from course_tools.course_files import digest_of
from course_tools.notes.figures import chinese_font_style, figure_html, with_chinese_font
from course_tools.notes.markup import parse
from course_tools.notes.model import Block, Kind
from course_tools.widget_frames import Frame
from course_utils.display.canvas import Picture
from course_utils.language import _

FEW_CONTROLS = 5

Described = Mapping[str, Any]
"""A control, as `widget_frames.export` describes it."""


def widget_block(exported: Mapping[str, Any]) -> Block:
    """The block for one of the things that `widget_frames.export` returns."""
    folder, files = _files(exported)
    first, controls = Frame(**exported["first"]), exported["controls"]
    width, height = exported["largest"]
    sizes = (
        f"--widest:{width:g};--highest:{height:g};--wide:{first.width:g};--high:{first.height:g}"
    )
    html = (
        f'<figure class="widget" data-frames="{folder}" style="{sizes}">'
        f'<div class="stage">{_stage(first)}</div>'
        f"{_panel(controls, exported['is_complete'])}"
        f"<figcaption>{escape(still_caption(_settings(controls)))}</figcaption></figure>"
    )
    return Block(Kind.WIDGET, html, files=files)


def still_caption(settings: str) -> str:
    if not settings:
        return _("The widget as it starts.")
    return _("The widget with these settings: {settings}.").format(settings=settings)


def _settings(controls: Sequence[Described]) -> str:
    is_short = len(controls) <= FEW_CONTROLS
    named = (control for control in controls if is_short or not control["is_unset"])
    return _("; ").join(
        _("{control}: {setting}").format(control=c["label"], setting=_options(c)[c["start"]])
        for c in named
    )


def _files(exported: Mapping[str, Any]) -> tuple[str, dict[str, bytes]]:
    """Scripts, since a page that is opened from disk may not read any other kind of file."""
    contents = {
        "index": {"packed": exported["index"], "font": chinese_font_style(exported["words"])}
    }
    contents |= {str(n): {"packed": part} for n, part in enumerate(exported["parts"])}
    # The name follows the contents, so a browser never mixes old frames with a new page.
    folder = f"frames/{digest_of(json.dumps(contents).encode())[:16]}"
    return folder, {
        f"{folder}/{name}.js": f"document.currentScript.content = {json.dumps(content)};\n".encode()
        for name, content in contents.items()
    }


def _stage(first: Frame) -> str:
    """The places for a picture, for another kind of result, and for a message. One is filled."""
    image, message = '<img alt="" hidden>', ""
    if first.kind == "picture":
        drawn = parse(Picture(first.markup, first.words)._repr_html_()).select("img")[0]
        drawn["src"] = with_chinese_font(str(drawn["src"]))
        image = str(parse(figure_html(drawn)).img)
    elif first.kind == "refusal":
        message = _("No picture. {reason}").format(reason=first.words)
    result = first.markup if first.kind == "result" else ""
    return (
        f'{image}<div class="result">{result}</div>'
        f'<p class="message" role="status">{escape(message)}</p>'
    )


def _panel(controls: Sequence[Described], is_complete: bool) -> str:
    """The number of a setting is the sum of each control's value times its stride."""
    fields: list[str] = []
    ticks: list[str] = []
    stride = 1
    for control in reversed(controls):
        if len(control["options"]) > 1:
            is_tick = control["kind"] == "tick"
            (ticks if is_tick else fields).insert(0, _field(control, stride))
        elif len(controls) <= FEW_CONTROLS:
            name, setting = escape(control["label"]), escape(_options(control)[0])
            fields.insert(0, f'<p class="fixed"><span>{name}</span> <b>{setting}</b></p>')
        stride *= len(control["options"])
    if ticks:
        title = escape(_("observe"))
        fields.append(f"<fieldset><legend>{title}</legend>{''.join(ticks)}</fieldset>")
    return (
        f'<div class="panel" data-prevent-swipe hidden>{"".join(fields)}<p class="about">'
        f'<button type="button">{escape(_("Reset"))}</button> '
        f"{'' if is_complete else _shortfall(controls)}</p></div>"
    )


def _field(control: Described, stride: int) -> str:
    name, options, start = escape(control["label"]), _options(control), control["start"]
    # A browser that remembered a setting would show it beside the first picture.
    shared = f'data-stride="{stride}" data-start="{start}" autocomplete="off"'
    if control["kind"] == "tick":
        return f'<label><input type="checkbox" {shared}{" checked" * start}> {name}</label>'
    if control["kind"] == "slider":
        return (
            f'<label class="slider"><span>{name}</span> <b aria-hidden="true">{escape(options[start])}</b>'
            f'<input type="range" max="{len(options) - 1}" value="{start}" {shared} '
            f'data-options="{escape(json.dumps(options))}"></label>'
        )
    items = "".join(
        f'<option value="{number}"{" selected" * (number == start)}>{escape(text)}</option>'
        for number, text in enumerate(options)
    )
    menu = f"<span>{name}</span> <select {shared}>{items}</select>"
    if control["kind"] == "typed":
        return f'<label class="examples">{menu}<small aria-hidden="true"></small></label>'
    return f'<label class="choice">{menu}</label>'


def _options(control: Described) -> list[str]:
    return [text or _("(empty)") for text in control["options"]]


def _shortfall(controls: Sequence[Described]) -> str:
    """The line that says what is only in the notebook. The page gives its link an address."""
    if any(control["kind"] == "typed" for control in controls):
        line = _("These are examples. Type your own in <a>the notebook</a>.")
    else:
        line = _("More settings are in <a>the notebook</a>.")
    return f"<span>{line}</span>"
