"""Running a chapter: for fresh outputs, for a widget's other pictures, and for a deck's own pictures."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from multiprocessing import parent_process
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.course_files import digest_of
from course_tools.notes.cache import keep, key_of, library_key, recall
from course_tools.notes.clean_copy import is_personal, without_folders
from course_tools.notes.course_folder import data_files, key_of_inputs
from course_tools.notes.deck_source import Place
from course_tools.widget_frames import FRAMES
from course_utils.display.widget import drop_live_views, is_widget
from course_utils.language import current_language

FOR_SLIDES = "for-slides"
"""The tag of a cell that is added for a deck, and is no part of the chapter's page."""
SECONDS_FOR_A_CELL = 120

Outputs = list[NotebookNode]

# These lines run through `exec`, so that they change none of the chapter's names.
_START = """
from course_utils.language import set_language
set_language(*arguments)
"""
_EXPORT = """
from IPython import display, get_ipython
from course_tools.widget_frames import FRAMES, export
widget = get_ipython().last_execution_result.result
display.display({FRAMES: export(widget, *arguments)}, raw=True)
"""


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


class ChapterFault(ValueError):
    """The fault is in the chapter, and not in its deck."""


def with_results(
    notebook: NotebookNode,
    folder: Path,
    extras: Sequence[Extra],
    warn: Callable[[str], None] | None = None,
) -> NotebookNode:
    """A copy in which each widget's output holds its frames, and which ends in a cell for each extra.

    With `warn`, a cell may fail, and a widget that cannot be drawn keeps its still picture.
    """
    notebook = deepcopy(notebook)
    run = _Run(notebook, folder, extras, is_strict=warn is None)
    widgets = {cell.id: cell for cell in run.cells if any(map(is_widget, cell.outputs))}
    for extra in extras:
        if extra.widget and extra.widget not in widgets:
            raise extra.place.fault(
                f"The chapter has no widget in a cell with the id {extra.widget}."
            )
    run.complete(set(widgets), to_the_end=bool(run.lines) and run.outputs is None)
    outputs = dict(run.outputs or {})
    for key, cell in widgets.items():
        if fault := _error_in(frames := run.frames[key]):
            sentence = f"The widget in cell {key} cannot be drawn. {fault}"
            if moved := [extra for extra in extras if extra.widget == key]:
                raise moved[0].place.fault(f"{sentence} Check each `@show {key} with`.")
            if warn is None:
                raise ChapterFault(sentence)
            warn(f"keeps a still picture. {sentence}")
            continue
        for start, exported in zip(run.starts(key), frames[-1].data[FRAMES], strict=True):
            shown = from_dict({"output_type": "display_data", "data": {FRAMES: exported}})
            outputs |= {e.id: [shown] for e in extras if (e.widget, e.settings) == (key, start)}
            if not start:
                cell.outputs = [shown if is_widget(output) else output for output in cell.outputs]
    for extra in extras:
        if fault := _error_in(outputs[extra.id]):
            raise extra.place.fault(fault)
        cell = new_code_cell(extra.code, id=extra.id, metadata={"tags": [FOR_SLIDES]})
        cell.outputs = outputs[extra.id]
        notebook.cells.append(cell)
    return notebook


def refresh(notebook: NotebookNode, folder: Path, extras: Sequence[Extra]) -> None:
    """Replace the outputs by fresh ones. The same run caches what `with_results` will need."""
    run = _Run(notebook, folder, extras, is_strict=True)
    if run.outputs is None:
        # A widget takes about as long as the rest, so a second kernel draws every other one.
        # In a pool of workers, no core is free for that.
        widgets = [cell.id for cell in run.cells if any(map(is_widget, cell.outputs))]
        others = set(widgets[::2] if parent_process() is None else [])
        with ThreadPoolExecutor(1) as thread:
            second = thread.submit(run.complete, others, to_the_end=False)
            run.complete(
                {cell.id for cell in run.cells} - others, to_the_end=True, may_be_plain=True
            )
            second.result()
    assert run.outputs is not None
    for count, cell in enumerate(run.cells, 1):
        cell.outputs, cell.execution_count = run.outputs[cell.id], count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
    drop_live_views(notebook)


class _Run:
    """A chapter's results. Those that are not in the cache come from one kernel."""

    def __init__(
        self, notebook: NotebookNode, folder: Path, extras: Sequence[Extra], is_strict: bool
    ) -> None:
        self.folder, self.extras, self.is_strict = folder, extras, is_strict
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        # The book's chapters never use what an answer defines.
        self.cells = [cell for cell in code if not (is_strict and is_personal(cell))]
        self.lines = {extra.id: extra.code for extra in extras if extra.code}
        sources = [*(cell.source for cell in self.cells), *self.lines.values()]
        self.files = data_files(folder, "\n".join(sources))
        self._setting = [library_key(), key_of_inputs(self.files, folder), is_strict]
        self._setting += [digest_of(Path(__file__).read_bytes())]
        self._key = key_of(self._setting, [cell.id for cell in self.cells], sources)
        self.outputs: dict[str, Outputs] | None = recall(self._key)
        self.frames: dict[str, Outputs] = {}

    def starts(self, widget: str) -> list[str]:
        return ["", *(extra.settings for extra in self.extras if extra.widget == widget)]

    def complete(self, widgets: set[str], to_the_end: bool, may_be_plain: bool = False) -> None:
        """Run as far as is needed to draw these cells' widgets. With `may_be_plain`, not all have one."""
        missing = [n for n, cell in enumerate(self.cells) if cell.id in widgets and self._lacks(n)]
        if not missing and not to_the_end:
            return
        outputs = {}
        with _kernel(self.folder, self.files) as execute:
            for place, cell in enumerate(self.cells[: None if to_the_end else missing[-1] + 1]):
                outputs[cell.id] = execute(cell.source)
                if (fault := _error_in(outputs[cell.id])) and self.is_strict:
                    first_line = cell.source.strip().partition("\n")[0]
                    raise ChapterFault(
                        f"The cell {cell.id}, which starts `{first_line}`, fails. {fault}"
                    )
                if place in missing and (not may_be_plain or any(map(is_widget, outputs[cell.id]))):
                    drawing = _isolated(_EXPORT, *self._arguments(cell))
                    self.frames[cell.id] = outputs[cell.id] if fault else execute(drawing)
                    if not _error_in(self.frames[cell.id]):
                        keep(self._key_of_frames(place), self.frames[cell.id])
            if to_the_end:
                self.outputs = outputs | {key: execute(code) for key, code in self.lines.items()}
                if not any(map(_error_in, self.outputs.values())):
                    keep(self._key, self.outputs)

    def _lacks(self, place: int) -> bool:
        """Whether this cell's frames must be drawn. Otherwise they are fetched from the cache."""
        if frames := recall(self._key_of_frames(place)):
            self.frames[self.cells[place].id] = frames
        return not frames

    def _key_of_frames(self, place: int) -> str:
        above = [cell.source for cell in self.cells[: place + 1]]
        return key_of(self._setting, above, self._arguments(self.cells[place]))

    def _arguments(self, widget: NotebookNode) -> list[object]:
        grid = {key: value for key, value in widget.metadata.items() if key == "frames"}
        return [grid, self.starts(widget.id)]


@contextmanager
def _kernel(folder: Path, files: Sequence[str]) -> Iterator[Callable[[str], Outputs]]:
    """A function that runs code in a copy of the folder, with this very Python."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    with TemporaryDirectory(prefix="bayes-notes-", ignore_cleanup_errors=True) as scratch:
        copy = _copy(folder, files, Path(scratch).resolve())
        client = NotebookClient(
            new_notebook(cells=[new_code_cell()]),
            AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
            timeout=SECONDS_FOR_A_CELL,
            allow_errors=True,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
            resources={"metadata": {"path": str(copy)}},
        )
        client.log.disabled = True  # Each fault gets a sentence of our own.
        end: Outputs = []

        def execute(source: str) -> Outputs:
            cell = new_code_cell(source)
            try:
                if not end:
                    client.execute_cell(cell, 0)
            except CellTimeoutError:
                end.append(_error(f"The code ran for more than {SECONDS_FOR_A_CELL} seconds."))
            except DeadKernelError:
                end.append(_error("Python stopped, perhaps for lack of memory."))
            return end or list(without_folders(cell.outputs, {copy: ".", Path(scratch): ".."}))

        environment = os.environ | {"BAYES_WORKBOOK_PROGRESS": "off"}
        with client.setup_kernel(cleanup_kc=True, env=environment):
            execute(_isolated(_START, current_language()))
            yield execute


def _copy(folder: Path, files: Sequence[str], scratch: Path) -> Path:
    relative = [name for name in files if not Path(name).anchor]
    # A path such as ../data/x.csv must stay inside the scratch folder.
    depth = 1 + max((Path(name).parts.count("..") for name in relative), default=0)
    copy = scratch.joinpath(*["course"] * depth)
    copy.mkdir(parents=True)
    for name in relative:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, copy / name)
    return copy


def _isolated(source: str, *arguments: object) -> str:
    return f"__import__('builtins').exec({source!r}, {{'arguments': {arguments!r}}})"


def _error(sentence: str) -> NotebookNode:
    return NotebookNode(output_type="error", ename="", evalue=sentence)


def _error_in(outputs: Outputs) -> str:
    errors = (output for output in outputs if output.output_type == "error")
    return next((f"{error.ename}: {error.evalue}".removeprefix(": ") for error in errors), "")
