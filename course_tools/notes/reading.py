"""Reading a notebook into a chapter. Nothing in it is run."""

import re
from collections.abc import Mapping
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import nbformat
from bs4 import Comment, Tag

from course_tools.notes.answers import answer_to
from course_tools.notes.markup import code_html, frame_tables, markdown
from course_tools.notes.model import Block, Chapter, Kind, Section
from course_tools.notes.outputs import read_output
from course_tools.notes.pictures import embed_images, figure_html
from course_utils.exercises.catalogue import catalogue

_CHECK = re.compile(r"""^check\(\s*["']([^"']+)["'].*""", re.MULTILINE)
_BLANK_ANSWER = re.compile(r"^answer = \.\.\.$", re.MULTILINE)
_KINDS = {"ul": Kind.LIST, "ol": Kind.LIST, "blockquote": Kind.QUOTE, "pre": Kind.CODE}


def read_chapter(path: Path) -> Chapter:
    try:
        cells = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4).cells
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"Cannot read the notebook {path}: {error}") from error
    chapter = Chapter(path.stem)
    # The file's name serves as the title unless the notebook opens with one.
    title = path.stem.removeprefix(f"{chapter.number}_").replace("_", " ")
    chapter.sections.append(Section(1, title, escape(title), ""))
    for cell in cells:
        if cell.cell_type == "markdown":
            _read_text(cell, chapter, path.parent)
        elif cell.cell_type == "code" and "exercise" in cell.metadata.get("tags", []):
            _read_exercise(cell.source, chapter, path.parent)
        elif cell.cell_type == "code" and cell.source.strip():
            code = code_html(cell.source)
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                code = f'<details class="folded"><summary>Code</summary>{code}</details>'
            blocks = [Block(Kind.CODE, code), *map(read_output, cell.outputs)]
            for block in filter(None, blocks):
                chapter.sections[-1].add(block)
    return chapter


def _read_text(cell: Mapping[str, Any], chapter: Chapter, folder: Path) -> None:
    page = markdown(cell["source"])
    for address in embed_images(page, folder, cell.get("attachments", {})):
        chapter.warnings.append(f"shows {address}, which is not on this computer and is left out.")
    frame_tables(page)
    for element in list(page.children):
        if not isinstance(element, Tag):
            if element.get_text(strip=True) and not isinstance(element, Comment):
                chapter.sections[-1].add(Block(Kind.PARAGRAPH, f"<p>{escape(element.text)}</p>"))
        elif re.fullmatch("h[1-6]", element.name):
            _start_section(element, chapter)
        else:
            chapter.sections[-1].add(_block(element))


def _start_section(heading: Tag, chapter: Chapter) -> None:
    level, title, html = int(heading.name[1]), heading.get_text(), heading.decode_contents()
    if level == 1 and len(chapter.sections) == 1:
        chapter.sections[0].title, chapter.sections[0].title_html = title, html
    else:
        chapter.sections.append(Section(max(level, 2), title, html, _new_anchor(title, chapter)))


def _new_anchor(title: str, chapter: Chapter) -> str:
    slug = "-".join(re.findall(r"\w+", title.lower().replace("'", ""))) or "section"
    taken = {section.anchor for section in chapter.sections}
    candidates = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
    return next(anchor for anchor in candidates if anchor not in taken)


def _block(element: Tag) -> Block:
    text, classes = element.get_text(strip=True), element.get_attribute_list("class")
    images = [element] if element.name == "img" else element.select("img")
    if len(images) == 1 and not text:
        return Block(Kind.PICTURE, figure_html(images[0]))
    if "display" in classes:
        return Block(Kind.FORMULA, str(element))
    if "table" in classes:
        return Block(Kind.TABLE, str(element))
    if element.name == "p" and text.startswith("Predict:"):
        element["class"] = "predict"
        return Block(Kind.PREDICT, str(element))
    if element.name == "p":
        return Block(Kind.PARAGRAPH, str(element))
    return Block(_KINDS.get(element.name, Kind.OTHER), str(element))


def _read_exercise(source: str, chapter: Chapter, folder: Path) -> None:
    check = _CHECK.search(source)
    exercise_id = check[1] if check else ""
    section = chapter.sections[-1]
    if section.is_exercise or not section.title.startswith("Exercise"):
        title = f"Exercise {exercise_id}".strip()
        section = Section(3, title, escape(title), _new_anchor(title, chapter))
        chapter.sections.append(section)
    if starter := _BLANK_ANSWER.sub("", _CHECK.sub("", source)).strip():
        section.add(Block(Kind.CODE, code_html(starter)))
    section.is_exercise = True
    if exercise := (catalogue() | catalogue(folder)).get(exercise_id):
        section.answer = answer_to(exercise)
    else:
        chapter.warnings.append(f"has no hint or solution in the catalogue for {section.title}.")
