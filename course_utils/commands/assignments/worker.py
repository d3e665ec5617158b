"""The program that runs a submission's cells, inside the sandbox.

It reads one JSON request a line, and answers with JSON lines. Cells arrive one at a time, so no
test is ever a file that a submission could open.
"""

import inspect
import io
import json
import numbers
import os
import sys
import traceback
import warnings
from shutil import copytree
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Sink(io.TextIOBase):
    """Counts what is printed, and keeps none of it."""

    encoding = "utf-8"

    def __init__(self, shell: "Shell", is_stderr: bool) -> None:
        self.shell, self.is_stderr = shell, is_stderr

    def write(self, text: str) -> int:
        self.shell.printed += len(text)
        # To nbgrader, a test that writes to stderr has failed. A student's own messages are no test.
        if self.is_stderr and not self.shell.is_in_students_code():
            self.shell.complained = True
        return len(text)


class Shell(InteractiveShell):
    """IPython, as in a notebook, but it reports each statement that it starts."""

    def serve(self) -> None:
        requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        self.students_cells: dict[str, str] = {}
        self.reply(ready=True)
        for line in requests:
            request = json.loads(line)
            self.reply(
                **(self.start_afresh(**request) if "files" in request else self.run(**request))
            )

    def reply(self, **fields: object) -> None:
        print(json.dumps(fields), file=self.replies)

    def start_afresh(self, folder: str, files: str) -> dict[str, Any]:
        self.reset()
        os.chdir(copytree(files, folder))
        return {"ready": True}

    def run(self, source: str, student: str | None, statements: int | None) -> dict[str, Any]:
        """Run a cell, or its first few statements. `student` names it, if it is the student's."""
        self.cell_name, self.most_statements = student, statements
        self.statements = self.printed = 0
        self.complained = False
        sys.stdout, sys.stderr = Sink(self, False), Sink(self, True)
        warnings.simplefilter("ignore")
        result = self.run_cell(source)
        report: dict[str, Any] = {"printed": self.printed, "complained": self.complained}
        if not result.success:
            return report | self.describe(result.error_before_exec or result.error_in_exec)
        is_number = isinstance(result.result, numbers.Real) and not isinstance(result.result, bool)
        return report | ({"value": float(result.result)} if is_number else {})

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> Any:
        if self.cell_name:
            self.students_cells[code_obj.co_filename] = self.cell_name
        if self.statements == self.most_statements:
            return False
        self.reply(started=self.statements)
        self.statements += 1
        return await super().run_code(code_obj, result, async_=async_)

    def describe(self, error: BaseException | None) -> dict[str, str]:
        assert error is not None
        places = [
            f"{self.students_cells[frame.f_code.co_filename].lower()}, line {line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self.students_cells
        ]
        if isinstance(error, SyntaxError):
            places, message = [f"line {error.lineno}"], error.msg
        else:
            message = str(error)
        kind = type(error).__name__
        return {"error": kind, "message": message[:1200], "place": "".join(places[-1:])}

    def is_in_students_code(self) -> bool:
        frames = traceback.walk_stack(inspect.currentframe())
        return any(frame.f_code.co_filename in self.students_cells for frame, _ in frames)

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        """Nobody reads it, and it is slow to draw."""

    showsyntaxerror = showtraceback

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` calls this."""

    def ask_exit(self) -> None:
        raise SystemExit("exit() was called")


if __name__ == "__main__":
    sys.path.insert(0, "")
    Shell.instance(config=Config({"HistoryManager": {"enabled": False}})).serve()
