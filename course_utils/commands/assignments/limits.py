"""The time, memory and processes that a cell may use, measured from outside it."""

import time
from contextlib import suppress
from typing import NamedTuple

import psutil

MOST_PROCESSES = 32
GLANCE = 0.1  # Seconds between looks at a worker.


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class StoppedError(Exception):
    """Its message finishes the sentence 'The cell ...'."""


class _Use(NamedTuple):
    memory: int = 0
    worked: float = 0
    is_running: bool = False


class Watch:
    """Time spent waiting for a busy processor hardly counts, so a greedy neighbour costs no marks."""

    def __init__(self, process: psutil.Process, limits: Limits) -> None:
        self.began = time.monotonic()
        self.process, self.limits, self.spent = process, limits, 0.0
        self._look()

    def enforce(self) -> None:
        if time.monotonic() - self.last_look < GLANCE:
            return
        before = self.uses
        self._look()
        work = sum(
            max(0, use.worked - before.get(n, _Use()).worked) for n, use in self.uses.items()
        )
        is_asleep = not any(use.is_running for use in self.uses.values())
        # Windows calls every process running, so a little of the time must always count.
        self.spent += max(work, GLANCE if is_asleep else GLANCE / 10)
        # Never more than the clock shows. Wine gives the grader's processor time as every process's.
        self.spent = min(self.spent, time.monotonic() - self.began)
        if len(self.uses) > MOST_PROCESSES:
            raise StoppedError(f"started over {MOST_PROCESSES} processes, and was stopped")
        if sum(use.memory for use in self.uses.values()) > self.limits.megabytes * 10**6:
            raise StoppedError(f"took over {self.limits.megabytes:,} MB of memory, and was stopped")
        if self.spent > self.limits.seconds:
            raise StoppedError(f"ran for over {self.limits.seconds:g} seconds, and was stopped")

    def _look(self) -> None:
        self.uses = {process.pid: _use(process) for process in family(self.process)}
        self.last_look = time.monotonic()


def family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _use(process: psutil.Process) -> _Use:
    with suppress(psutil.Error), process.oneshot():
        is_running = process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return _Use(process.memory_info().rss, sum(process.cpu_times()[:2]), is_running)
    return _Use()
