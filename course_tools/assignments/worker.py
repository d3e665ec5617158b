"""The program that runs a submission's cells, inside the sandbox.

It reads one JSON request a line, and answers with JSON lines. Cells arrive one at a time, so no
test is ever a file that a submission could open.
"""

import ast
import builtins
import importlib
import inspect
import io
import json
import numbers
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copytree, rmtree
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class DiscardedOutput(io.TextIOBase):
    """Counts what is printed, and keeps none of it."""

    encoding = "utf-8"

    def __init__(self, shell: "Shell", is_stderr: bool) -> None:
        self.shell, self.is_stderr = shell, is_stderr

    def write(self, text: str) -> int:
        self.shell.printed += len(text)
        # To nbgrader, a test that writes to stderr has failed. A student's own messages are no test.
        if self.is_stderr and not self.shell.is_in_students_code():
            self.shell.wrote_to_stderr = True
        return len(text)


class ProtectedNames:
    """The builtins, and what the locked cells have imported or defined. A student may shadow them."""

    def __init__(self, variables: dict[str, Any], asked: list[str]) -> None:
        self.variables, self.asked = variables, set(asked)
        self.given: dict[str, Any] = {}
        self.keep_changes({})

    def keep_changes(self, before: dict[str, Any]) -> None:
        for name, value in self.variables.items():
            if name not in before or before[name] is not value:
                self.given.pop(name, None)
                # An answer may rightly change the data that it is given.
                if callable(value) or inspect.ismodule(value) or hasattr(builtins, name):
                    self.given[name] = value

    def original(self, name: str) -> Any:
        return self.given[name] if name in self.given else getattr(builtins, name)

    def shadowed(self) -> set[str]:
        names = self.variables.keys() & (self.given.keys() | vars(builtins).keys()) - self.asked
        return {
            name
            for name in names
            if not name.startswith("_")
            and self.variables[name] is not self.original(name)
            # After the model's `import *`, any function may be one that the tests expect.
            and not ("*" in self.asked and callable(self.variables[name]))
        }

    def restore(self) -> None:
        self.variables.update({name: self.original(name) for name in self.shadowed()})


class Rewriter(ast.NodeTransformer):
    """Prepares each cell. The code that it inserts finds the shell under the name `__grader__`."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.protected = set() if self.shell.student else self.shell.names.shadowed()
        for inner in ast.walk(node):
            match inner:
                case (
                    ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.FunctionDef(name)
                ):
                    self.protected.discard(name)
                case ast.alias(name, other):
                    self.protected.discard(other or name)
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> list[ast.AST]:
        """One statement for each module, so that a missing one does not take the others with it."""
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self.protected:
            return node
        return _expression(f"__grader__.names.original({node.id!r})")

    def visit_With(self, node: ast.With) -> ast.AST:
        for item in node.items if self.shell.count_parts else []:
            match item.context_expr:
                case ast.Call(ast.Name("worth") | ast.Attribute(_, "worth")) as call:
                    call.func = _expression("__grader__.part")
                    node.body.insert(0, ast.Expr(_expression("__grader__.start_part()")))
        return self.generic_visit(node)


def _expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


class Shell(InteractiveShell):
    """IPython, as in a notebook, but it reports its progress, and goes on past a student's error."""

    def serve(self) -> None:
        requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        self.students_cells: dict[str, str] = {}
        self.folder, self.first_path, self.first_builtins = "", sys.path[:], dict(vars(builtins))
        self.ast_transformers.append(Rewriter(self))
        self.reply(ready=True)
        for line in requests:
            request = json.loads(line)
            self.reply(
                **(self.start_afresh(**request) if "files" in request else self.run(**request))
            )

    def reply(self, **fields: object) -> None:
        print(json.dumps(fields), file=self.replies)

    def start_afresh(
        self, folder: str, files: str, asked: list[str], restore: bool
    ) -> dict[str, Any]:
        vars(builtins).update(self.first_builtins, __grader__=self)
        self.reset()
        # The language decides the labels of the data, so it must not be left over from the last run.
        if language := sys.modules.get("course_utils.language"):
            language.set_language(language.ENGLISH)
        os.chdir(copytree(files, folder))
        if self.folder:
            _forget_modules_in(self.folder)
            rmtree(self.folder, ignore_errors=True)
        sys.path[:] = self.first_path
        self.folder = self.locked_cells_folder = str(Path.cwd())
        self.names, self.restore_names = ProtectedNames(self.user_ns, asked), restore
        return {"ready": True}

    def run(
        self, source: str, student: str | None, is_test: bool, count_parts: bool, skipped: list[int]
    ) -> dict[str, Any]:
        """Run a cell. `student` names it, if it is the student's.

        The statements or parts with the numbers in `skipped` are left out.
        """
        self.student, self.is_test, self.count_parts = student, is_test, count_parts
        self.skipped, self.started, self.printed, self.wrote_to_stderr = skipped, 0, 0, False
        self.first_error: BaseException | None = None
        sys.stdout, sys.stderr = DiscardedOutput(self, False), DiscardedOutput(self, True)
        warnings.simplefilter("ignore")
        already_shadowed = self.names.shadowed()
        with self.as_students_cell() if student else self.as_locked_cell():
            # IPython looks in its history for a last line that ends in a semicolon.
            result = self.run_cell(source, store_history=True)
        report: dict[str, Any] = {"printed": self.printed, "wrote_to_stderr": self.wrote_to_stderr}
        report["shadows"] = " ".join(sorted(self.names.shadowed() - already_shadowed))[:1200]
        for error in (result.error_before_exec, self.first_error, result.error_in_exec):
            if error is not None:
                return report | self.describe(error)
        is_number = isinstance(result.result, numbers.Real) and not isinstance(result.result, bool)
        return report | ({"value": float(result.result)} if is_number and is_test else {})

    @contextmanager
    def as_students_cell(self) -> Iterator[None]:
        yield
        if self.restore_names:
            self.names.restore()

    @contextmanager
    def as_locked_cell(self) -> Iterator[None]:
        """It finds its data even if the student has moved to another folder."""
        variables, students_folder = dict(self.user_ns), _move_to(self.locked_cells_folder)
        is_shared = students_folder == self.locked_cells_folder
        yield
        self.names.keep_changes(variables)
        self.locked_cells_folder = _move_to("." if is_shared else students_folder)

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> Any:
        """Run one statement, and say whether the cell must end there."""
        if self.student:
            self.students_cells[code_obj.co_filename] = self.student
        if not self.is_test and not self.start_next():
            return False
        failed = await super().run_code(code_obj, result, async_=async_)
        if failed and result and self.first_error is None and self.student:
            self.first_error = result.error_in_exec
        return failed and not self.student

    def start_next(self) -> bool:
        """Report the next statement or part, and say whether it is to run."""
        self.reply(started=self.started)
        self.started += 1
        return self.started - 1 not in self.skipped

    def start_part(self) -> None:
        if not self.start_next():
            raise TimeoutError

    @contextmanager
    def part(self, points: float) -> Iterator[None]:
        """Stands in for `worth`. The test goes on after a failure, unless it is in the first part."""
        is_main_case = self.started == 0
        try:
            yield
        except BaseException as error:
            self.reply(points=float(points), **self.describe(error))
            if is_main_case:
                raise
        else:
            self.reply(points=float(points))

    def describe(self, error: BaseException) -> dict[str, object]:
        cell, line, message = "", 0, str(error)
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self.students_cells:
                cell, line = self.students_cells[frame.f_code.co_filename], number
        if isinstance(error, SyntaxError):
            cell, line, message = "", error.lineno or 0, str(error.msg)
        return {
            "error": type(error).__name__,
            "message": message[:1200],
            "mistake_code": str(vars(error).get("mistake_code", ""))[:100],
            "cell": cell,
            "line": line,
        }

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


def _move_to(folder: str) -> str:
    """Change the working folder, and return the old one. A student may have deleted either."""
    old = folder
    with suppress(OSError):
        old = str(Path.cwd())
    with suppress(OSError):
        os.chdir(folder)
    return old


def _forget_modules_in(folder: str) -> None:
    """A module that came with the assignment may hold state from the last run."""
    packages = {
        name.partition(".")[0]
        for name, module in list(sys.modules.items())
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(folder + os.sep)
    }
    for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
        del sys.modules[name]
    importlib.invalidate_caches()


def _kill(process: int, number: int, /, send: Any = os.kill) -> None:
    """As `os.kill`, but a submission that kills itself does not seem to be killed from outside."""
    if process == os.getpid() and number and not callable(signal.getsignal(number)):
        os._exit(1)
    send(process, number)


if __name__ == "__main__":
    os.kill = _kill
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or it would pass for an error in the cell.
    sys.path.insert(0, "")
    # For this course_utils, even if it is not installed.
    sys.path.append(str(Path(__file__).parents[2]))
    Shell.instance(config=Config({"HistoryManager": {"enabled": False}})).serve()
