"""A chapter as a class may see it: without its lecturer's answers, verdicts and folders."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_notebook

from course_tools.editions import KEY, LANGUAGE_KEY, Edition, fingerprint
from course_tools.merging import MOVED, REPLACED, note_in
from course_utils.display.widget import drop_live_views

LEFT_OUT = "remove-cell"
"""The tag of a cell that is for the lecturer alone. Jupyter Book uses the same tag."""
# Other metadata can name a person or a computer, as Colab's does.
_CELL_METADATA = ("frames", "jupyter", "numbers", "tags")
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_CHECK = re.compile(
    r"""^[^#\n]*?(?<![\w.])check\(\s*(?:(["'])(?P<id>\w+\.[^"']+)\1|(?P<drawn>[\w.]+\.id\b))""",
    re.MULTILINE,
)
_SETS_A_PROBLEM = re.compile(r"^(?:question|\w+ *= *practice)\(.*", re.MULTILINE)
_SHOWS_PROGRESS = re.compile(r"^[^#\n]*?(?<![\w.])(?:progress\(\)|practice\()", re.MULTILINE)


def clean_copy(
    notebook: NotebookNode, edition: Edition, book: Mapping[str, NotebookNode]
) -> tuple[NotebookNode, list[str]]:
    """The copy, and a warning for each own exercise that lost its code. `book` holds cells by id."""
    starts = {_exercise_in(c): c for c in book.values() if "exercise" in c.metadata.get("tags", [])}
    starts.pop("", None)
    cells, warnings, present = [], [], {cell.id for cell in notebook.cells}
    for cell in _public_cells(deepcopy(notebook.cells)):
        cell.metadata = from_dict({k: v for k, v in cell.metadata.items() if k in _CELL_METADATA})
        original, exercise = book.get(cell.id), _exercise_in(cell)
        is_published = fingerprint(cell) == edition.cells.get(cell.id)
        if is_published:
            pass
        elif original and (exercise in starts or _is_still_for(original, exercise)):
            cell = deepcopy(original)
        elif exercise in starts:
            if starts[exercise].id in present:
                continue  # A second attempt.
            cell = deepcopy(starts[exercise])
            present.add(cell.id)
        elif _is_answer(cell) and not _is_unanswered(cell.source):
            cell.source = _blanked(cell.source)
            warnings.append(
                f"has an answer in cell {cell.id}, so the notes show that exercise with an empty "
                "cell. To show the code that a student starts from, put ... in place of the answer."
            )
        if cell.cell_type == "code" and (is_personal(cell) or not cell.source.strip()):
            cell.outputs, cell.execution_count = [], None
        cells.append(cell)
    kept = {key: notebook.metadata[key] for key in (KEY, LANGUAGE_KEY) if key in notebook.metadata}
    clean = new_notebook(metadata=from_dict({"kernelspec": _KERNEL, **kept}))
    clean.cells = cells
    drop_live_views(clean)
    return clean, warnings


def is_personal(cell: NotebookNode) -> bool:
    """Whether this code cell's output depends on who runs it."""
    is_practice = "practice" in cell.metadata.get("tags", [])
    return is_practice or _is_answer(cell) or bool(_SHOWS_PROGRESS.search(cell.source))


def without_folders(value: Any, folders: Mapping[Path, str]) -> Any:
    """Cells or outputs with each of these folders replaced by its short name, and with no warnings."""
    patterns = [
        (re.compile(_however_written(folder)), short)
        for folder, short in folders.items()
        if len(folder.parts) > 1
    ]

    def cleaned(part: Any) -> Any:
        if isinstance(part, list):
            return [cleaned(each) for each in part if not _is_warning(each)]
        if isinstance(part, dict):
            # A traceback names the folder of every library that it passes through.
            return from_dict({k: [] if k == "traceback" else cleaned(v) for k, v in part.items()})
        for pattern, short in patterns if isinstance(part, str) else []:
            part = pattern.sub(short, part)
        return part

    return cleaned(value)


def as_file(notebook: NotebookNode) -> bytes:
    return (json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def _however_written(folder: Path) -> str:
    parts = re.split(r"[\\/]", str(folder))
    return r"(?<![\w+.-])" + r"[\\/]{1,2}".join(map(re.escape, parts)) + r"(?![\w+-])"


def _is_warning(output: object) -> bool:
    is_stream = isinstance(output, dict) and output.get("output_type") == "stream"
    return is_stream and output["name"] != "stdout"  # type: ignore[index]


def _public_cells(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    """Without what is tagged as private, or what `update` has kept of an older version."""
    is_old_version = False
    for cell in cells:
        note = note_in(cell)
        if not (note or is_old_version or LEFT_OUT in cell.metadata.get("tags", [])):
            yield cell
        is_old_version = note in (REPLACED, MOVED)


def _exercise_in(cell: NotebookNode) -> str:
    call = _CHECK.search(cell.source) if cell.cell_type != "markdown" else None
    return (call["id"] or call["drawn"]) if call else ""


def _is_answer(cell: NotebookNode) -> bool:
    is_tagged = cell.cell_type == "code" and "exercise" in cell.metadata.get("tags", [])
    return is_tagged or bool(_exercise_in(cell))


def _is_still_for(original: NotebookNode, exercise: str) -> bool:
    """A lecturer may have put an exercise of their own in the cell of one of the book's."""
    return _is_answer(original) and exercise in ("", _exercise_in(original))


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def _checked(source: str) -> list[ast.AST]:
    """For each call of `check`, the last statement that defines the answer, or else the answer itself."""
    statements = _statements(source)
    defined: dict[str, ast.AST] = {}
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            defined[statement.name] = statement
        else:
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            defined |= {name.id: statement for name in names if isinstance(name.ctx, ast.Store)}
    calls = (node for each in statements for node in ast.walk(each) if isinstance(node, ast.Call))
    answers = [c.args[-1] for c in calls if ast.unparse(c.func) == "check" and c.args]
    return [defined.get(ast.unparse(answer), answer) for answer in answers]


def _is_unanswered(source: str) -> bool:
    return all(
        any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(part))
        for part in _checked(source) or [ast.Module(_statements(source), [])]
    )


def _blanked(source: str) -> str:
    lines = _SETS_A_PROBLEM.findall(source)
    functions = [part for part in _checked(source) if isinstance(part, ast.FunctionDef)]
    name = functions[0].name if functions else "answer"
    if functions:
        lines.append(f"def {name}({ast.unparse(functions[0].args)}):\n    return ...\n\n")
    else:
        lines.append("answer = ...")
    if call := _CHECK.search(source):
        lines.append(
            f"check({call['drawn'] or json.dumps(call['id'], ensure_ascii=False)}, {name})"
        )
    return "\n".join(lines)
