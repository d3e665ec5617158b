"""A chapter as sections that hold blocks, from which the site, the slides and the book are all made."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from course_tools.notes.exercise_help import Answer
from course_utils.language import _


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    PREDICT = "predict"
    FORMULA = "formula"
    LIST = "list"
    QUOTE = "quote"
    TABLE = "table"
    PICTURE = "picture"
    WIDGET = "widget"
    CODE = "code"
    PRINTED = "printed"
    VALUE = "value"
    OTHER = "other"


@dataclass
class Block:
    """A paragraph, a picture, a cell's code or the like. `tags` are those of its cell."""

    kind: Kind
    html: str
    tags: frozenset[str] = frozenset()
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What the block loads when it is used, by path in the notes' folder."""


@dataclass
class Section:
    """A heading, and what lies between it and the next one. `tags` are those of the heading's cell."""

    level: int
    title: str
    title_html: str
    anchor: str
    tags: frozenset[str] = frozenset()
    blocks: list[Block] = field(default_factory=list)
    exercise_id: str | None = None
    """None if the section is not an exercise. Empty for an exercise that does not call `check`."""
    answer: Answer | None = None
    afterwards: list[Block] = field(default_factory=list)
    """In an exercise, the chapter's own text between the exercise and the next heading."""
    practised: list[str] = field(default_factory=list)
    """In a practice section, the ids of the exercises from which it sets problems."""

    @property
    def is_exercise(self) -> bool:
        return self.exercise_id is not None

    def add(self, block: Block) -> None:
        (self.afterwards if self.is_exercise else self.blocks).append(block)


@dataclass
class Chapter:
    """`path` is the notebook's. The first section is under the title."""

    path: Path
    sections: list[Section] = field(default_factory=list)
    cells: dict[str, NotebookNode] = field(default_factory=dict)
    blocks_by_cell: dict[str, list[Block]] = field(default_factory=dict)
    """What each cell became, by the cell's id. A deck refers to these."""
    anchors: dict[str, str] = field(default_factory=dict)
    """The page's anchor for each place that a link to the notebook can name after its `#`."""
    warnings: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def number(self) -> str:
        """The 03 of 03_bayes_theorem, or the A of A_formula_sheet."""
        found = re.match(r"(\d+[a-z]?|[A-Z])_", self.name)
        return found[1] if found else ""

    @property
    def short_title(self) -> str:
        return self.title.removeprefix(f"{self.number} · ")

    @property
    def is_appendix(self) -> bool:
        return self.number.isalpha()

    @property
    def label(self) -> str:
        label = _("Appendix {number}") if self.is_appendix else _("Chapter {number}")
        return self.number and label.format(number=self.number)

    @property
    def page(self) -> str:
        return f"chapters/{quote(self.name)}.html"

    @property
    def deck(self) -> str:
        return f"slides/{quote(self.name)}.html"

    @property
    def deck_pdf(self) -> str:
        return f"slides/{quote(self.name)}.pdf"

    @property
    def notebook(self) -> str:
        return f"notebooks/{quote(self.path.name)}"

    @property
    def outline(self) -> list[Section]:
        return [s for s in self.sections[1:] if s.level <= 2 and not s.is_exercise]

    @property
    def exercise_ids(self) -> list[str]:
        return [section.exercise_id for section in self.sections if section.exercise_id]

    @property
    def on_paper(self) -> "Chapter":
        """Without the practice section, which needs a browser or a kernel."""
        return replace(self, sections=[s for s in self.sections if s.blocks or not s.practised])

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.blocks
            yield from section.afterwards
