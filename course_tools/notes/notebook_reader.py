"""Reading a notebook into a chapter. Nothing in the notebook is run.

The parts of a chapter are known by the tags of their cells and by the ids of exercises, and never by
their wording. So a chapter may be in any language.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from itertools import count, groupby, zip_longest
from pathlib import Path
from typing import cast

import nbformat
from bs4 import Tag
from nbformat import NotebookNode

from course_tools.notes.blocks import output_block, text_blocks
from course_tools.notes.exercise_help import Answer
from course_tools.notes.figures import embed_images
from course_tools.notes.markup import code_html, markdown, parse
from course_tools.notes.model import Block, Chapter, Kind, Section
from course_tools.notes.running import FOR_SLIDES
from course_utils.exercises.catalogue import file_for, in_chapter, variation
from course_utils.exercises.record import Exercise
from course_utils.language import _

_CHECK = re.compile(r"""^check\(\s*["']([^"']+)["'].*""", re.MULTILINE)
_QUESTION = re.compile(r"""^question\(\s*["']([^"']+)["'].*""", re.MULTILINE)
_PRACTICE = re.compile(r"""\bpractice\(\s*(?:["']([^"']+)["']|chapter\s*=\s*["']?(\w+))""")
_BLANK_ANSWER = re.compile(r"^answer = \.\.\.$", re.MULTILINE)
_HEADING = re.compile("h[1-6]")


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"Cannot read the notebook {path}: {error}") from error
    for place, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{place}")  # Notebooks before format 4.5 have none.
    return notebook


def read_chapter(path: Path, notebook: NotebookNode) -> Chapter:
    reader = _Reader(path)
    for cell, following in zip_longest(notebook.cells, notebook.cells[1:]):
        reader.chapter.cells[cell.id] = cell
        sections = len(reader.chapter.sections)
        reader.made = reader.chapter.blocks_by_cell[cell.id] = []
        if FOR_SLIDES in _tags(cell):
            reader.made += filter(None, map(output_block, cell.outputs))
        elif "practice" in _tags(cell):
            reader.read_practice(cell)
        elif cell.cell_type == "markdown":
            reader.read_text(cell, following)
        elif cell.cell_type == "code" and cell.source.strip():
            reader.read_code(cell)
        # A cell belongs to its own first heading, or else to the last heading above it.
        reader.chapter.anchors[f"cell-id={cell.id}"] = reader.chapter.sections[: sections + 1][
            -1
        ].anchor
    reader.finish_practice()
    # JupyterLab's name for a heading is its text, with dashes for the spaces.
    for section in reversed(reader.chapter.sections):
        reader.chapter.anchors[section.title.replace(" ", "-")] = section.anchor
    return reader.chapter


class _Reader:
    """Adds cells, in their order, to the end of a chapter."""

    def __init__(self, path: Path) -> None:
        self.chapter, self.folder = Chapter(path), path.parent
        self.made: list[Block] = []  # From the cell that is being read.
        self.practice: Section | None = None
        self.asked_for: set[str] = set()  # The exercises and chapters that `practice` is given.
        # The file's name serves as the title unless the notebook opens with one.
        title = path.stem.removeprefix(f"{self.chapter.number}_").replace("_", " ")
        self.chapter.sections.append(Section(1, title, escape(title), ""))

    @property
    def section(self) -> Section:
        return self.chapter.sections[-1]

    def read_text(self, cell: NotebookNode, following: NotebookNode | None) -> None:
        tags, page = _tags(cell), markdown(cell.source)
        if "question" not in tags:
            self._add_page(page, tags, cell.get("attachments", {}))
            return
        exercise_id = _checked_id(following) if following else ""
        if not _is_heading(page.find()):
            self._start_question(exercise_id)
        self._add_page(page, tags, cell.get("attachments", {}))
        self._make_exercise(exercise_id)

    def read_code(self, cell: NotebookNode) -> None:
        asked = list(filter(None, map(self._record, _QUESTION.findall(cell.source))))
        for exercise in asked:
            self._start_question(exercise.id)
            self._add_page(markdown(exercise.problem.statement()), frozenset(), {})
            self._make_exercise(exercise.id)
        source = _QUESTION.sub("", cell.source) if asked else cell.source
        checked = _checked_id(cell)
        if "exercise" in _tags(cell) or (checked and checked == self.section.exercise_id):
            self._add_answer_cell(checked, source)
            return
        code = code_html(source)
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            summary = _("Code")
            code = f'<details class="folded"><summary>{escape(summary)}</summary>{code}</details>'
        # The Markdown that `question` showed is the question, which has been added already.
        outputs = [o for o in cell.outputs if not (asked and "text/markdown" in o.get("data", {}))]
        blocks = [Block(Kind.CODE, code) if source.strip() else None, *map(output_block, outputs)]
        for block in filter(None, blocks):
            self._add(replace(block, tags=_tags(cell)))

    def read_practice(self, cell: NotebookNode) -> None:
        """These cells are about Python. The page keeps only their first heading, for its own box."""
        if cell.cell_type == "code":
            self.asked_for.update(map("".join, _PRACTICE.findall(cell.source)))
        if self.practice is None:
            text = cell.source if cell.cell_type == "markdown" else ""
            heading = markdown(f"{text}\n\n## {_('Practice')}").select("h2, h3, h4, h5, h6")[0]
            self._add_heading(heading, _tags(cell))
            self.practice = self.section

    def finish_practice(self) -> None:
        """Unless its cells name other exercises, a practice section sets the chapter's own."""
        if self.practice is None:
            return
        asked_for = self.asked_for or set(self.chapter.exercise_ids)
        records: dict[str, Exercise] = {}
        for name in sorted(asked_for, key=file_for):
            records |= in_chapter(name, self.folder)
        self.practice.practised = [
            key
            for key, exercise in records.items()
            if {key, exercise.chapter} & asked_for and variation(exercise)
        ]
        if not self.practice.practised and not self.practice.blocks:
            self.chapter.sections.remove(self.practice)

    def _add(self, block: Block) -> None:
        self.section.add(block)
        self.made.append(block)

    def _add_page(
        self, page: Tag, tags: frozenset[str], attachments: Mapping[str, Mapping[str, str]]
    ) -> None:
        for address in embed_images(page, self.folder, attachments):
            self._warn(f"shows {address}, which is not on this computer and is left out.")
        for is_heading, elements in groupby(list(page.children), _is_heading):
            if is_heading:
                for heading in elements:
                    self._add_heading(cast(Tag, heading), tags)
            else:
                run = parse("")
                run.extend(list(elements))
                for block in text_blocks(run, tags):
                    self._add(block)

    def _add_heading(self, heading: Tag, tags: frozenset[str]) -> None:
        level, title, html = int(heading.name[1]), heading.get_text(), heading.decode_contents()
        if level == 1 and len(self.chapter.sections) == 1 and "question" not in tags:
            self.section.title, self.section.title_html = title, html
        else:
            anchor = self._new_anchor(title)
            self.chapter.sections.append(Section(max(level, 2), title, html, anchor, tags))

    def _new_anchor(self, title: str) -> str:
        slug = "-".join(re.findall(r"\w+", title.lower().replace("'", ""))) or "section"
        taken = {section.anchor for section in self.chapter.sections}
        candidates = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
        return next(anchor for anchor in candidates if anchor not in taken)

    def _start_question(self, exercise_id: str) -> None:
        """A question gets a heading, unless the author has put one with its id directly above it."""
        if self.section.blocks or not self._heading_holds(exercise_id):
            self._add_exercise_heading(exercise_id)

    def _add_answer_cell(self, exercise_id: str, source: str) -> None:
        if self.section.exercise_id == exercise_id and (exercise_id or not self.section.afterwards):
            # Whatever lies between a question and its answer's cell is part of the exercise.
            self.section.blocks += self.section.afterwards
            self.section.afterwards = []
        else:
            if not self._heading_holds(exercise_id):
                self._add_exercise_heading(exercise_id)
            self._make_exercise(exercise_id)
        if starter := _BLANK_ANSWER.sub("", _CHECK.sub("", source)).strip():
            self.section.blocks.append(Block(Kind.CODE, code_html(starter)))

    def _heading_holds(self, exercise_id: str) -> bool:
        """Whether the last heading can be this exercise's. 'Exercise 3.12' does not hold 3.1."""
        if not exercise_id or self.section.is_exercise or len(self.chapter.sections) == 1:
            return False
        whole_id = rf"(?<!\w)(?<!\w\.){re.escape(exercise_id)}(?!\.?\w)"
        return bool(re.search(whole_id, self.section.title, re.ASCII))

    def _add_exercise_heading(self, exercise_id: str) -> None:
        title = _("Exercise {id}").format(id=exercise_id).strip()
        self.chapter.sections.append(Section(3, title, escape(title), self._new_anchor(title)))

    def _make_exercise(self, exercise_id: str) -> None:
        """Turn the last section into this exercise, with the help that its record gives."""
        self.section.exercise_id = exercise_id
        if exercise := self._record(exercise_id):
            self.section.answer = Answer(exercise)
        else:
            self._warn(f"has no hint or solution in the catalogue for {self.section.title}.")

    def _record(self, exercise_id: str) -> Exercise | None:
        return in_chapter(exercise_id, self.folder).get(exercise_id)

    def _warn(self, text: str) -> None:
        self.chapter.warnings.append(text)


def _tags(cell: NotebookNode) -> frozenset[str]:
    return frozenset(cell.metadata.get("tags", []))


def _checked_id(cell: NotebookNode) -> str:
    call = _CHECK.search(cell.source)
    return call[1] if call else ""


def _is_heading(element: object) -> bool:
    return isinstance(element, Tag) and bool(_HEADING.fullmatch(element.name))
