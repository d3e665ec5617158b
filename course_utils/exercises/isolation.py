"""Keeping an answer from changing the values that the rest of its chapter uses.

An answer is a cell that calls `check`. It works on copies of what other cells have made, and the
originals return when it ends. The new names that it makes stay.
"""

import builtins
import re
import warnings
from contextlib import suppress
from copy import deepcopy
from symtable import symtable
from typing import Any

from IPython.core.interactiveshell import ExecutionInfo, InteractiveShell

from course_utils.exercises.keyboard import CALLS_CHECK
from course_utils.exercises.messages import Message
from course_utils.formatting import joined
from course_utils.language import _

_MISSING = object()


class Isolation:
    def __init__(self, shell: InteractiveShell, check: object) -> None:
        self.names: dict[str, Any] = shell.user_ns
        self.check, self.to_python = check, shell.transform_cell
        self.from_answers: dict[str, Any] = {}
        self.originals: dict[str, Any] = {}
        self.at_start: dict[str, Any] | None = None
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)

    def before_cell(self, info: ExecutionInfo) -> None:
        source, self.at_start = info.raw_cell or "", None
        if self.names.get("check") is not self.check or not CALLS_CHECK.search(source):
            for name in _assigned_in(self.to_python(source)):
                self.from_answers.pop(name, None)
            return
        self.originals = {
            name: value
            for name, value in self.names.items()
            # IPython keeps its own history under names that begin with an underscore.
            if not name.startswith("_") and self.from_answers.get(name, _MISSING) is not value
        }
        copied: dict[int, Any] = {}
        for name in (self.originals.keys() - {"In", "Out"}) & set(re.findall(r"\w+", source)):
            with suppress(Exception):  # A module or an open file cannot be copied.
                self.names[name] = deepcopy(self.originals[name], copied)
        self.at_start = dict(self.names)

    def after_cell(self, result: object) -> None:
        if self.at_start is None:
            return
        at_start, self.at_start = self.at_start, None
        assigned = {
            name: value
            for name, value in self.names.items()
            if not name.startswith("_") and at_start.get(name, _MISSING) is not value
        }
        taken = sorted(
            name for name in assigned if name in self.originals or name in vars(builtins)
        )
        for name in taken:
            del self.names[name], assigned[name]
        self.names.update(self.originals)
        self.from_answers |= assigned
        if taken:
            text = _(
                "This cell gives new values to {names}. Outside this cell they keep their earlier "
                "values, so that the chapter still works."
            ).format(names=joined(f"`{name}`" for name in taken))
            Message(_("Names already in use."), text, "#8a94a0").show()


def _assigned_in(code: str) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Running the cell will give them.
            symbols = symtable(code, "cell", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return []
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()]
