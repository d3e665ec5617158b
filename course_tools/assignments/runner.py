"""Running a script twice: as the student saw it, and then with the hidden tests.

Feedback quotes only the first run. No hidden test and no model answer has entered the process by then,
so nothing that a submission prints, raises or remembers can reveal one.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from course_tools.assignments.kernel import Kernel, Outcome
from course_tools.assignments.limits import KilledError, Limits, Stop
from course_tools.assignments.sandbox import Bubblewrap, NoSandbox
from course_tools.assignments.script import Role, Step

MAX_STOPS = 12
MAX_ACCIDENTS = 3


class StepRun(NamedTuple):
    step: Step
    visible: Outcome
    full: Outcome


@dataclass(frozen=True)
class Runner:
    sandbox: Bubblewrap | NoSandbox
    files: Path  # The assignment's data.
    limits: Limits
    cancelled: threading.Event = field(default_factory=threading.Event)

    @contextmanager
    def session(self, names_asked_for: set[str]) -> Iterator["Session"]:
        with ExitStack() as kernels:
            yield Session(self, names_asked_for, kernels)

    @contextmanager
    def kernel(self) -> Iterator[Kernel]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            launch = self.sandbox.launch(self.files, Path(scratch))
            kernel = Kernel(launch, self.limits, self.cancelled)
            try:
                yield kernel
            finally:
                kernel.close()


class Session:
    """All the runs of one notebook. They share a worker while it lives, since imports are slow."""

    def __init__(self, runner: Runner, names_asked_for: set[str], kernels: ExitStack) -> None:
        self.runner, self.names_asked_for, self.kernels = runner, names_asked_for, kernels
        self.kernel: Kernel | None = None
        self.stops: dict[Step, list[Outcome]] = {}
        self.single_crashes: set[tuple[Step, int | None]] = set()
        self.stop_count = self.kill_count = 0

    def run_twice(self, steps: list[Step]) -> list[StepRun]:
        visible = self._run(steps, hidden=False)
        # What follows the last hidden test cannot change a mark, so it runs only once.
        ends = [n + 1 for n, s in enumerate(steps) if s.full != s.visible or s.has_parts]
        end = max(ends, default=0)
        # A test with parts can earn points even if a visible check never ends.
        self.stop_count -= sum(len(self.stops.pop(step, [])) for step in steps if step.has_parts)
        full = self._run(steps[:end], hidden=True) if end else []
        return list(map(StepRun, steps, visible, full + visible[end:]))

    def run_again(self, steps: list[Step], restore_names: bool = False) -> Outcome:
        """How the last of these steps ends. With `restore_names`, no variable hides a builtin."""
        # The assignment's cells may have been stopped only because of an answer that is now replaced.
        self.stops = {s: stops for s, stops in self.stops.items() if s.role is Role.STUDENT}
        return self._run(steps, hidden=True, restore_names=restore_names)[-1]

    def _run(self, steps: list[Step], hidden: bool, restore_names: bool = False) -> list[Outcome]:
        """Whenever the worker ends, start again, and leave out the statement that is to blame."""
        skipped = Outcome(stopped=Stop("not-run", MAX_STOPS))
        outcomes = [skipped] * len(steps)
        while True:
            try:
                kernel = self._clean_kernel(restore_names)
                for number, step in enumerate(steps):
                    outcomes[number] = self._run_step(kernel, step, hidden)
                    if not kernel.is_alive:
                        break
                if kernel.is_alive or self.stop_count > MAX_STOPS:
                    return outcomes
            except KilledError:
                self.kill_count += 1
                if self.kill_count == MAX_ACCIDENTS:
                    raise RuntimeError(
                        f"Another program ended Python {MAX_ACCIDENTS} times. If the machine "
                        "is short of memory, close other programs, or lower --megabytes."
                    ) from None

    def _clean_kernel(self, restore_names: bool) -> Kernel:
        settings = sorted(self.names_asked_for), restore_names
        if not (self.kernel and self.kernel.is_alive and self.kernel.start_afresh(*settings)):
            self.kernel = self.kernels.enter_context(self.runner.kernel())
            if not self.kernel.start_afresh(*settings):
                raise RuntimeError("The assignment's files could not be copied. Is the disk full?")
        return self.kernel

    def _run_step(self, kernel: Kernel, step: Step, hidden: bool) -> Outcome:
        stops = self.stops.setdefault(step, [])
        if stops and not _can_skip_the_cause(step, stops):
            return _with_reasons(step, stops[-1], stops)
        outcome = kernel.run(
            step.full if hidden else step.visible,
            student=step.name if step.role is Role.STUDENT else None,
            is_test=step.role is Role.TEST,
            count_parts=hidden and step.has_parts,
            skipped=[stop.started for stop in stops if stop.started is not None],
        )
        if outcome.stopped and not self._may_be_an_accident(step, outcome):
            stops.append(outcome)
            self.stop_count += 1
        return _with_reasons(step, outcome, stops)

    def _may_be_an_accident(self, step: Step, outcome: Outcome) -> bool:
        """A crash is the student's once it has happened twice in one place, or in many places."""
        place = (step, outcome.started)
        if outcome.stopped != Stop("crash") or len(self.single_crashes) == MAX_ACCIDENTS:
            return False
        self.single_crashes ^= {place}
        return place in self.single_crashes


def _can_skip_the_cause(step: Step, stops: list[Outcome]) -> bool:
    *earlier, last = stops
    if last.started in [None, *(stop.started for stop in earlier)]:
        return False
    # Of a test, only a part other than the main case can be left out.
    return step.role is not Role.TEST or last.started == len(last.parts) > 0


def _with_reasons(step: Step, outcome: Outcome, stops: list[Outcome]) -> Outcome:
    """The outcome, with the reason why each statement or part was left out."""
    if step.role is not Role.TEST:
        return replace(outcome, stopped=stops[0].stopped) if stops else outcome
    reasons = {stop.started: stop.stopped for stop in stops if stop.started == len(stop.parts)}
    parts = [part._replace(stopped=reasons.get(n)) for n, part in enumerate(outcome.parts)]
    return replace(outcome, parts=tuple(parts))
