"""What a deck takes from its chapter: outputs, tables, formulas, code and exercises."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from nbformat import NotebookNode

from course_tools.notes.deck_source import Directive, SlideSource
from course_tools.notes.markup import code_html
from course_tools.notes.model import Block, Chapter, Kind, Section
from course_tools.notes.running import Extra

_SHOW = re.compile(r"(?P<cell>\S+)(?: +(?P<part>[1-9]\d*)| +with +(?P<settings>.+))?")
_SHOWN_FROM_TEXT = (Kind.TABLE, Kind.FORMULA, Kind.PICTURE)


class Reference(NamedTuple):
    cell: str
    part: int | None = None
    extra: Extra | None = None
    """What has to be worked out for the slide, if the notebook has not stored it."""


def reference(directive: Directive) -> Reference:
    """The cell that a `@show` or a `@run` names."""
    if directive.name == "run":
        extra = Extra(code=directive.argument, place=directive.place)
        return Reference(extra.id, extra=extra)
    if not (show := _SHOW.fullmatch(directive.argument)):
        raise directive.place.fault(
            "Write `@show CELL`, `@show CELL 2` or `@show CELL with control: value; control: value`."
        )
    if show["settings"]:
        extra = Extra(widget=show["cell"], settings=show["settings"], place=directive.place)
        return Reference(extra.id, extra=extra)
    return Reference(show["cell"], int(show["part"]) if show["part"] else None)


def extras(slides: Sequence[SlideSource]) -> list[Extra]:
    references = (reference(d) for slide in slides for d in slide.directives("show", "run"))
    return list({each.cell: each.extra for each in references if each.extra}.values())


def shown(directive: Directive, chapter: Chapter) -> list[Block]:
    key, part, _ = reference(directive)
    blocks = chapter.blocks_by_cell.get(key, [])
    if cell(key, directive, chapter).cell_type == "markdown":
        blocks = [block for block in blocks if block.kind in _SHOWN_FROM_TEXT]
    else:
        blocks = [block for block in blocks if block.kind is not Kind.CODE]
    if not blocks:
        raise directive.place.fault("That shows no output, table, formula or picture.")
    if part and part > len(blocks):
        raise directive.place.fault(f"The last part of cell {key} is number {len(blocks)}.")
    return [blocks[part - 1]] if part else blocks


def code(directive: Directive, chapter: Chapter) -> Block:
    """A cell's code, or one function of it."""
    key, _, name = directive.argument.partition(" ")
    if cell(key, directive, chapter).cell_type != "code":
        raise directive.place.fault(f"Cell {key} holds text, and no code.")
    source = chapter.cells[key].source
    if name := name.strip():
        functions = {n.name: n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}
        if name not in functions:
            raise directive.place.fault(f"Cell {key} has no function called {name}.")
        source = ast.get_source_segment(source, functions[name])
    return Block(Kind.CODE, code_html(source))


def exercise(directive: Directive, chapter: Chapter) -> Section:
    for section in chapter.sections:
        if section.exercise_id == directive.argument and section.answer:
            return section
    raise directive.place.fault(f"{chapter.name}.ipynb has no exercise {directive.argument}.")


def cell(key: str, directive: Directive, chapter: Chapter) -> NotebookNode:
    if key not in chapter.cells:
        raise directive.place.fault(
            f"{chapter.name}.ipynb has no cell with the id {key}. JupyterLab shows a cell's id "
            "in the Property Inspector."
        )
    return chapter.cells[key]
