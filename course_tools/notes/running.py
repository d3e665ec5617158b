"""Running a chapter, for what its notebook does not store: a widget's other pictures, and a deck's own."""

import json
import os
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from platformdirs import user_cache_path

from course_tools import widget_frames
from course_tools.course_files import digest_of
from course_tools.notes.deck_source import Place
from course_utils.display.widget import is_widget

FOR_SLIDES = "for-slides"
"""The tag of a cell that is added for a deck, and is no part of the chapter's page."""


@dataclass(frozen=True)
class Extra:
    """Code to run at the end of the chapter, or else a widget's cell and the settings to start from."""

    code: str = ""
    widget: str = ""
    settings: str = ""
    place: Place = field(kw_only=True)

    @property
    def id(self) -> str:
        return digest_of(json.dumps([self.code, self.widget, self.settings]).encode())


def with_results(notebook: NotebookNode, folder: Path, extras: Sequence[Extra]) -> NotebookNode:
    """A copy in which each widget's output holds its frames, and which ends in a cell for each extra."""
    notebook = deepcopy(notebook)
    widgets = {c.id: c for c in notebook.cells if any(map(is_widget, c.get("outputs", [])))}
    for extra in extras:
        if extra.widget and extra.widget not in widgets:
            raise extra.place.fault(
                f"The chapter has no widget in a cell with the id {extra.widget}."
            )
    starts = {key: ["", *(e.settings for e in extras if e.widget == key)] for key in widgets}
    cells = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cells.append((cell.id, cell.source))
        if cell.id in widgets:
            export = f"export(_, {dict(cell.metadata)!r}, {starts[cell.id]!r})"
            source = "from course_tools.widget_frames import export\n"
            source += f"display({{{widget_frames.FRAMES!r}: {export}}}, raw=True)"
            cells.append((f"{cell.id}-frames", source))
    cells += [(extra.id, extra.code) for extra in extras if extra.code]
    outputs = _outputs(cells, folder) if widgets or extras else {}
    for key, cell in widgets.items():
        (output,) = outputs[f"{key}-frames"]
        if output.output_type == "error":
            raise ValueError(f"The widget in cell {key} cannot be drawn. {output.evalue}")
        for start, exported in zip(starts[key], output.data[widget_frames.FRAMES], strict=True):
            shown = [nbformat.from_dict({**output, "data": {widget_frames.FRAMES: exported}})]
            outputs |= {e.id: shown for e in extras if (e.widget, e.settings) == (key, start)}
            cell.outputs = cell.outputs if start else shown
    for extra in extras:
        for output in outputs[extra.id]:
            if output.output_type == "error":
                raise extra.place.fault(f"{output.ename}: {output.evalue}")
        cell = new_code_cell(extra.code, id=extra.id, metadata={"tags": [FOR_SLIDES]})
        cell.outputs = outputs[extra.id]
        notebook.cells.append(cell)
    return notebook


def _outputs(cells: Sequence[tuple[str, str]], folder: Path) -> dict[str, list[NotebookNode]]:
    key = digest_of(json.dumps(cells).encode() + Path(widget_frames.__file__).read_bytes())
    kept = user_cache_path("bayes-workbook", ensure_exists=True) / f"{key}.json"
    if not kept.exists():
        notebook = nbformat.v4.new_notebook(cells=[new_code_cell(s, id=i) for i, s in cells])
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        NotebookClient(
            notebook,
            manager,
            allow_errors=True,
            coalesce_streams=True,
            store_widget_state=False,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": str(folder)}},
        ).execute(cleanup_kc=True, env=os.environ | {"BAYES_WORKBOOK_PROGRESS": "off"})
        kept.write_text(json.dumps({cell.id: cell.outputs for cell in notebook.cells}))
    return dict(nbformat.from_dict(json.loads(kept.read_bytes())))
