"""The index that the search page reads. It has no rule about any one language."""

import json
import re
from collections.abc import Iterator
from typing import Any

from course_tools.notes.markup import parse
from course_tools.notes.model import Block, Chapter, Kind, Section

_IN_BRACKETS = re.compile(r"[(（](.*?)[)）]")


def search_files(chapter: Chapter) -> dict[str, bytes]:
    """This chapter's part of the index. It is a script, since a page on disk may not read JSON."""
    part = {
        "sections": [_entry(section, chapter) for section in chapter.sections],
        "glossary": [
            term for block in chapter.blocks() if "glossary" in block.tags for term in _terms(block)
        ],
    }
    script = f"SEARCH_INDEX.push({json.dumps(part, ensure_ascii=False)});\n"
    return {f"search/{chapter.name}.js": script.encode()}


def _entry(section: Section, chapter: Chapter) -> dict[str, Any]:
    bold: list[str] = []
    passages: list[str] = []
    unquoted: list[str] = []
    for block in [*section.blocks, *section.afterwards]:
        # A result must not give away the outcome of a prediction.
        (unquoted if "outcome" in block.tags else passages).extend(_passages(block))
        if block.kind is Kind.PARAGRAPH and "<strong>" in block.html:
            bold += [each.text for each in parse(block.html).select("strong")]
    return {
        "address": f"{chapter.page}#{section.anchor}".rstrip("#"),
        "chapter": chapter.title,
        "heading": section.title,
        "isListOfTerms": any(block.tags & {"glossary", "key-terms"} for block in section.blocks),
        "bold": [] if "summary" in section.tags else bold,
        "passages": passages,
        "unquoted": " ".join(unquoted),
    }


def _passages(block: Block) -> list[str]:
    """Paragraphs, lines and rows. The browser cuts a paragraph into sentences."""
    if block.kind is Kind.FORMULA:
        return []
    page = parse(block.html)
    for formula in page.select(".math.display"):
        formula.replace_with(" ")
    if block.kind is Kind.CODE:
        texts = [line for code in page.select("pre") for line in code.text.splitlines()]
    elif block.kind is Kind.TABLE:
        rows = ([cell.text for cell in row.select("th, td")] for row in page.select("tr"))
        texts = [" · ".join(filter(None, row)) for row in rows]
    elif block.kind is Kind.LIST:
        texts = [item.text for item in page.select("li")]
    elif block.kind in (Kind.PICTURE, Kind.WIDGET):
        texts = [str(image.get("alt", "")) for image in page.select("img")]
    else:
        texts = [page.text]
    return [" ".join(text.split()) for text in texts if text.strip()]


def _terms(block: Block) -> Iterator[dict[str, Any]]:
    """A glossary's row has the term in each language, its other names, its meaning and a link."""
    for row in parse(block.html).select("tbody tr"):
        cells, link = [cell.text for cell in row.select("td")], row.select_one("td:last-child a")
        if len(cells) < 4 or link is None:
            continue
        *terms, others, meaning, _ = cells
        other_names = [*_IN_BRACKETS.findall(" ".join(terms)), *re.split("[;；]", others)]
        yield {
            "names": [_IN_BRACKETS.sub("", term).strip() for term in terms],
            "otherNames": [name.strip() for name in other_names if name.strip()],
            "meaning": meaning,
            "address": str(link["href"]).removeprefix("../"),
        }
