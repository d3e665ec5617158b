"""Making blocks from the elements of a text cell, and from the stored outputs of a code cell."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import Any

from bs4 import Comment, Tag

from course_tools.notes.figures import figure_html, with_chinese_font
from course_tools.notes.markup import frame_tables, markdown, parse
from course_tools.notes.model import Block, Kind
from course_tools.notes.widget_blocks import still_caption, widget_block
from course_tools.widget_frames import FRAMES
from course_utils.display.widget import is_widget

_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_KINDS = {
    "p": Kind.PARAGRAPH,
    "ul": Kind.LIST,
    "ol": Kind.LIST,
    "blockquote": Kind.QUOTE,
    "pre": Kind.CODE,
}


def text_blocks(page: Tag, tags: frozenset[str]) -> list[Block]:
    """A block for each element of some text, whose cell has these tags."""
    frame_tables(page)
    blocks = []
    for element in page.children:
        if isinstance(element, Tag):
            blocks.append(_text_block(element, tags))
        elif element.get_text(strip=True) and not isinstance(element, Comment):
            blocks.append(Block(Kind.PARAGRAPH, f"<p>{escape(element.text)}</p>", tags))
    return blocks


def _text_block(element: Tag, tags: frozenset[str]) -> Block:
    classes = element.get_attribute_list("class")
    images = [element] if element.name == "img" else element.select("img")
    if len(images) == 1 and not element.get_text(strip=True):
        return Block(Kind.PICTURE, figure_html(images[0]), tags)
    if "display" in classes:
        kind = Kind.FORMULA
    elif "table" in classes:
        kind = Kind.TABLE
    elif element.name == "p" and "predict" in tags:
        kind, element["class"] = Kind.PREDICT, "predict"
    else:
        kind = _KINDS.get(element.name, Kind.OTHER)
    return Block(kind, str(element), tags)


def output_block(output: Mapping[str, Any]) -> Block | None:
    if output["output_type"] == "stream":
        # Warnings and progress bars name the folders of whoever ran the cell.
        if output["name"] != "stdout":
            return None
        is_labelled = any(map(str.isalpha, output["text"]))
        return _text(Kind.PRINTED if is_labelled else Kind.VALUE, output["text"])
    if output["output_type"] == "error":
        return _text(Kind.PRINTED, f"{output['ename']}: {output['evalue']}")
    data = output["data"]
    if FRAMES in data:
        return widget_block(data[FRAMES])
    plain = data.get("text/plain", "")
    if "text/html" in data:
        return _rich(parse(data["text/html"]), is_widget(output))
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return _rich(markdown(data[kind]))
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            encoded = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            source = f"data:{kind};base64,{''.join(encoded.split())}"
            return _rich(parse(f'<img alt="{escape(plain)}" src="{source}">'))
    return _text(Kind.VALUE, plain)


def _text(kind: Kind, text: str) -> Block | None:
    text = _TERMINAL_COLOURS.sub("", text).rstrip()
    return Block(kind, f'<pre class="output">{escape(text)}</pre>') if text else None


def _rich(page: Tag, from_widget: bool = False) -> Block:
    for unwanted in page.select("style, script"):
        unwanted.decompose()
    frame_tables(page)
    images = page.select("img")
    for image in images:
        image["src"] = with_chinese_font(str(image.get("src", "")))
    if from_widget:
        note = page.select("p > i")[0]
        caption = still_caption(str(note.get("data-settings", "")))
        if len(images) == 1:
            return Block(Kind.WIDGET, figure_html(images[0], caption))
        note.string = caption
    if len(images) == 1 and not page.get_text(strip=True):
        return Block(Kind.PICTURE, figure_html(images[0]))
    kind = Kind.TABLE if page.select("table") else Kind.OTHER
    return Block(kind, f'<div class="result">{page}</div>')
