"""Running a script twice: as the student saw it, and then with the hidden tests.

Feedback quotes only the first run. No hidden test has entered the process by then, so nothing that a
submission prints, raises or remembers can reveal one.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from course_utils.commands.assignments.kernel import Kernel, Outcome
from course_utils.commands.assignments.limits import Limits
from course_utils.commands.assignments.sandbox import Bubblewrap, NoSandbox
from course_utils.commands.assignments.script import Role, Step

MOST_STOPS = 12


class Ran(NamedTuple):
    step: Step
    visible: Outcome
    full: Outcome


@dataclass(frozen=True)
class Runner:
    sandbox: Bubblewrap | NoSandbox
    files: Path  # The assignment's data.
    limits: Limits
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(self, steps: list[Step]) -> list[Ran]:
        with ExitStack() as kernels:
            run = _Run(self, steps, kernels)
            visible = run.through(len(steps), hidden=False)
            # What follows the last hidden test cannot change a mark, so it runs only once.
            end = max(
                (n + 1 for n, step in enumerate(steps) if step.full != step.visible), default=0
            )
            full = run.through(end, hidden=True) if end else []
        return list(map(Ran, steps, visible, full + visible[end:]))

    @contextmanager
    def kernel(self) -> Iterator[Kernel]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            launch = self.sandbox.launch(self.files, Path(scratch))
            kernel = Kernel(launch, self.limits, self.cancelled)
            try:
                yield kernel
            finally:
                kernel.close()


class _Run:
    def __init__(self, runner: Runner, steps: list[Step], kernels: ExitStack) -> None:
        self.runner, self.steps, self.kernels = runner, steps, kernels
        self.kernel = kernels.enter_context(runner.kernel())
        self.stops: dict[int, Outcome] = {}
        self.restarts = 0

    def through(self, end: int, hidden: bool) -> list[Outcome]:
        """Run the first steps. After a stop, start again, and go round the statement that caused it."""
        outcomes: dict[int, Outcome] = {}
        while not self._attempt(end, hidden, outcomes) and self.restarts < MOST_STOPS:
            self.restarts += 1
        skipped = Outcome(stopped=f"was not run, after {MOST_STOPS} other cells had to be stopped")
        return [self.stops.get(n) or outcomes.get(n, skipped) for n in range(end)]

    def _attempt(self, end: int, hidden: bool, outcomes: dict[int, Outcome]) -> bool:
        if not self.kernel.is_alive:
            self.kernel = self.kernels.enter_context(self.runner.kernel())
        if not self.kernel.start_afresh("second" if hidden else "first"):
            return False
        for number, step in enumerate(self.steps[:end]):
            stop = self.stops.get(number)
            if stop and step.role is Role.TEST:
                continue
            outcome = self.kernel.run(
                step.full if hidden else step.visible,
                student=step.name if step.role is Role.STUDENT else None,
                statements=stop.statements_done if stop else None,
            )
            if outcome.stopped:
                self.stops[number] = outcome
                return False
            outcomes[number] = outcome
        return True
