"""The time, memory and processes that a cell may use, measured from outside it."""

import time
from contextlib import suppress
from typing import Literal, NamedTuple

import psutil

MAX_PROCESSES = 32
POLL_SECONDS = 0.1  # Between measurements of a worker.


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class Stop(NamedTuple):
    """Why a cell did not run to its end."""

    cause: Literal["time", "memory", "processes", "crash", "not-run"]
    limit: float = 0


class StoppedError(Exception):
    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.cause)
        self.stop = stop


class KilledError(Exception):
    """Another program ended or paused a worker. The student is not to blame."""


class _Usage(NamedTuple):
    memory: int = 0
    worked: float = 0
    status: str = ""


class ResourceMonitor:
    """Time spent waiting for a busy processor hardly counts, so a greedy neighbour costs no marks."""

    def __init__(self, process: psutil.Process, limits: Limits) -> None:
        self.began = time.monotonic()
        self.process, self.limits, self.spent = process, limits, 0.0
        # Most cells end before the first measurement, which takes longer than they do.
        self.uses: dict[int, _Usage] = {}
        self.last_poll = time.monotonic()

    def enforce(self) -> None:
        if time.monotonic() - self.last_poll < POLL_SECONDS:
            return
        now = {process.pid: _usage(process) for process in process_tree(self.process)}
        before, self.uses = self.uses or now, now
        self.last_poll = time.monotonic()
        work = sum(
            max(0, use.worked - before.get(n, _Usage()).worked) for n, use in self.uses.items()
        )
        statuses = {use.status for use in self.uses.values()}
        if psutil.STATUS_STOPPED in statuses:
            raise KilledError
        is_asleep = statuses.isdisjoint([psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP])
        # Windows calls every process running, so a little of the time must always count.
        self.spent += max(work, POLL_SECONDS if is_asleep else POLL_SECONDS / 10)
        # Never more than the clock shows. Wine gives the grader's processor time as every process's.
        self.spent = min(self.spent, time.monotonic() - self.began)
        if len(self.uses) > MAX_PROCESSES:
            raise StoppedError(Stop("processes", MAX_PROCESSES))
        if sum(use.memory for use in self.uses.values()) > self.limits.megabytes * 10**6:
            raise StoppedError(Stop("memory", self.limits.megabytes))
        if self.spent > self.limits.seconds:
            raise StoppedError(Stop("time", self.limits.seconds))


def process_tree(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _usage(process: psutil.Process) -> _Usage:
    with suppress(psutil.Error), process.oneshot():
        return _Usage(process.memory_info().rss, sum(process.cpu_times()[:2]), process.status())
    return _Usage()
