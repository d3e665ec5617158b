"""The student's own record of checked answers: one line of JSON for each, beside the notebooks."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from IPython.core.getipython import get_ipython

from course_utils.exercises.catalogue import split_id
from course_utils.exercises.problem import Status

FORMAT = 1
FILE_NAME = "bayes-progress.jsonl"
SAW_SOLUTION = "solution"
WRONG_ON_PURPOSE = "0.1"  # Its question asks for mistakes, to show what the checker does.


class Standing(StrEnum):
    RIGHT = "right"
    RIGHT_AFTER_SOLUTION = "right after solution"
    NOT_YET_RIGHT = "not yet right"


class Attempt(NamedTuple):
    time: datetime
    problem: str
    status: str  # "right", "mistake", "wrong" or SAW_SOLUTION
    misconception: str

    @property
    def exercise(self) -> str:
        return split_id(self.problem)[0]


def record_file() -> Path | None:
    """The variable BAYES_WORKBOOK_PROGRESS may name another file, or be `off`."""
    if named := os.environ.get("BAYES_WORKBOOK_PROGRESS"):
        return None if named == "off" else Path(named).expanduser()
    # A kernel starts in its notebook's folder, though a cell may later move to another.
    shell = get_ipython()
    return Path(shell.starting_dir if shell and hasattr(shell, "kernel") else "", FILE_NAME)


def remember(problem: str, status: str, misconception: str = "") -> None:
    """Append one line. Nothing is read or rewritten, so two kernels cannot undo each other's work."""
    time = datetime.now(UTC).isoformat(timespec="seconds")
    entry = {"format": FORMAT, "time": time, "problem": problem, "status": status}
    # The line break comes first, so that a line cut short does not spoil the next one.
    line = "\n" + json.dumps(entry | {"misconception": misconception})
    if path := record_file():
        with suppress(OSError), path.open("ab") as file:
            file.write(line.encode())


def parse_record(content: bytes) -> tuple[list[Attempt], int]:
    """The attempts in order of time, and how many lines are damaged or of a later format.

    Running a cell again is not a new attempt, so only the first of equal entries is kept.
    """
    attempts, unread = [], 0
    for line in filter(bytes.strip, content.splitlines()):
        try:
            entry = json.loads(line)
            time, *words = (entry[name] for name in Attempt._fields)
            if entry["format"] != FORMAT or not all(isinstance(word, str) for word in words):
                raise ValueError
            # Windows has no local time for a damaged year, and `progress` shows local dates.
            local_time = datetime.fromisoformat(time).astimezone()
            attempts.append(Attempt(local_time.astimezone(UTC), *words))
        except (ValueError, LookupError, TypeError, ArithmeticError, OSError, RecursionError):
            unread += 1
    first: dict[tuple[object, ...], Attempt] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.time):
        first.setdefault(attempt[1:], attempt)
    return list(first.values()), unread


def own_record() -> tuple[list[Attempt], int]:
    """As `parse_record`, for this student. A file that cannot be opened counts as empty."""
    with suppress(OSError):
        if path := record_file():
            return parse_record(path.read_bytes())
    return [], 0


def standings(attempts: Iterable[Attempt]) -> dict[str, Standing]:
    """How each exercise that was tried stands. A drawn problem counts for its exercise."""
    found: dict[str, Standing] = {}
    solutions_seen = set()
    for attempt in attempts:
        if attempt.status == SAW_SOLUTION:
            solutions_seen.add(attempt.problem)
        elif attempt.status != Status.RIGHT:
            found.setdefault(attempt.exercise, Standing.NOT_YET_RIGHT)
        elif attempt.problem not in solutions_seen:
            found[attempt.exercise] = Standing.RIGHT
        elif found.get(attempt.exercise) is not Standing.RIGHT:
            found[attempt.exercise] = Standing.RIGHT_AFTER_SOLUTION
    return found


def mistakes_made(attempts: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    """The attempts that showed each misconception, with the commonest misconception first."""
    made: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        if attempt.misconception and attempt.problem != WRONG_ON_PURPOSE:
            made.setdefault(attempt.misconception, []).append(attempt)
    return dict(sorted(made.items(), key=lambda item: -len(item[1])))
