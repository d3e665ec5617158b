"""The index that the search page reads."""

import json
from collections.abc import Sequence

from course_tools.notes.markup import parse, text_of
from course_tools.notes.model import Block, Chapter, Kind
from course_tools.notes.sentences import sentences


def search_files(chapter: Chapter) -> dict[str, bytes]:
    """This chapter's part of the index."""
    return {f"search/{chapter.name}.js": _search_index([chapter]).encode()}


def _search_index(course: Sequence[Chapter]) -> str:
    """A script, since a page opened from disk is not allowed to read a JSON file."""
    entries = []
    for chapter in course:
        for section in chapter.sections:
            blocks = [*section.blocks, *section.afterwards]
            prose = [block for block in blocks if block.kind is Kind.PARAGRAPH]
            entries.append(
                {
                    "address": f"{chapter.page}#{section.anchor}".rstrip("#"),
                    "chapter": chapter.title,
                    "heading": section.title,
                    "isSummary": "summary" in section.tags,
                    "terms": [b.text for p in prose for b in parse(p.html).select("strong")],
                    "passages": [passage for block in blocks for passage in _passages(block)],
                }
            )
    return f"SEARCH_INDEX.push(...{json.dumps(entries, ensure_ascii=False)});\n"


def _passages(block: Block) -> list[str]:
    """Pieces short enough to quote in a result, and with no formula cut in two."""
    if block.kind in (Kind.PARAGRAPH, Kind.PREDICT):
        return [sentence.text for sentence in sentences(block.html)]
    page = parse(block.html)
    if block.kind is Kind.CODE:
        return [line.strip() for line in page.text.splitlines() if line.strip()]
    if block.kind is Kind.TABLE:
        rows = ([cell.text for cell in row.select("th, td")] for row in page.select("tr"))
        return [" · ".join(filter(None, row)) for row in rows]
    if block.kind is Kind.LIST:
        return [item.text for item in page.select("li")]
    if block.kind in (Kind.PICTURE, Kind.WIDGET):
        return [str(image["alt"]) for image in page.select("img")]
    return [] if block.kind is Kind.FORMULA else [text_of(block.html)]
