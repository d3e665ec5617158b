"""A cell's stored outputs as blocks."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import Any

from bs4 import Tag

from course_tools.notes.font import with_chinese_font
from course_tools.notes.markup import frame_tables, markdown, parse
from course_tools.notes.model import Block, Kind
from course_tools.notes.pictures import figure_html

_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WIDGET_NOTE = re.compile(r"\[Widget\][^(]*(?:\((.*)\))?", re.DOTALL)


def read_output(output: Mapping[str, Any]) -> Block | None:
    if output["output_type"] == "stream":
        # Warnings and progress bars name the folders of whoever ran the cell.
        if output["name"] != "stdout":
            return None
        is_labelled = any(map(str.isalpha, output["text"]))
        return _text(Kind.PRINTED if is_labelled else Kind.VALUE, output["text"])
    if output["output_type"] == "error":
        return _text(Kind.PRINTED, f"{output['ename']}: {output['evalue']}")
    data = output["data"]
    plain = data.get("text/plain", "")
    if "text/html" in data:
        return _rich(parse(data["text/html"]), plain)
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return _rich(markdown(data[kind]), plain)
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            encoded = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            source = f"data:{kind};base64,{''.join(encoded.split())}"
            return _rich(parse(f'<img alt="{escape(plain)}" src="{source}">'), plain)
    return _text(Kind.VALUE, plain)


def _text(kind: Kind, text: str) -> Block | None:
    text = _TERMINAL_COLOURS.sub("", text).rstrip()
    return Block(kind, f'<pre class="output">{escape(text)}</pre>') if text else None


def _rich(page: Tag, plain: str) -> Block:
    for unwanted in page.select("style, script"):
        unwanted.decompose()
    frame_tables(page)
    images = page.select("img")
    for image in images:
        image["src"] = with_chinese_font(str(image.get("src", "")))
    if widget := _WIDGET_NOTE.match(plain):
        settings = f" ({widget[1]})" if widget[1] else ""
        caption = f"The widget as it starts{settings}. Its controls are in the notebook."
        if len(images) == 1:
            return Block(Kind.WIDGET, figure_html(images[0], caption))
        for note in page.select("p > i")[:1]:
            note.string = caption
    if len(images) == 1 and not page.get_text(strip=True):
        return Block(Kind.PICTURE, figure_html(images[0]))
    kind = Kind.TABLE if page.select("table") else Kind.OTHER
    return Block(kind, f'<div class="result">{page}</div>')
