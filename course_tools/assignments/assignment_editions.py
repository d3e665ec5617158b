"""An assignment in several languages, and which of them a submitted notebook belongs to."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from course_tools.assignments.assignment import Assignment, Paper, load_assignment
from course_tools.assignments.cells import Cell, read_cells, similarity
from course_tools.classroom.submitted_files import DAMAGE
from course_tools.editions import LANGUAGE_KEY
from course_utils.language import LANGUAGES

_SETS_LANGUAGE = re.compile(rf"""^set_language\(["']({"|".join(LANGUAGES)})["']\)""", re.MULTILINE)


def load_editions(name: str, course: Path) -> dict[str, Assignment]:
    """Each edition by its language. The first is the original, whose questions are the gradebook's."""
    original = load_assignment(name, course)
    editions = {original.language: original}
    for language in LANGUAGES:
        if language not in editions and original.has_translation(language):
            editions[language] = original.translated(language)
    papers = [(key, paper) for key, edition in editions.items() for paper in edition.papers]
    for _, paper in papers:
        paper.editions.update({key: other for key, other in papers if other.name == paper.name})
    return editions


def stated_language(content: bytes, cells: list[Cell]) -> str:
    """Empty if the notebook states none. Its call of `set_language` outlasts the loss of its metadata."""
    called = _SETS_LANGUAGE.search("\n".join(cell.source for cell in cells if cell.kind == "code"))
    return _in_metadata(content) or (called[1] if called else "")


def edition_for(content: bytes, editions: Mapping[str, Assignment]) -> str:
    """The edition to grade a notebook against. Without metadata, that is the one whose cells it holds."""
    if (language := _in_metadata(content)) in editions:
        return language
    cells = read_cells(content)
    stated = stated_language(content, cells)
    return max(
        editions,
        key=lambda key: (similarity(cells, nearest_paper(cells, editions[key])), key == stated),
    )


def nearest_paper(cells: list[Cell], *editions: Assignment) -> Paper:
    papers = (paper for edition in editions for paper in edition.papers)
    return max(papers, key=lambda paper: similarity(cells, paper))


def _in_metadata(content: bytes) -> str:
    with suppress(*DAMAGE):
        if (language := json.loads(content)["metadata"][LANGUAGE_KEY]) in LANGUAGES:
            return str(language)
    return ""
