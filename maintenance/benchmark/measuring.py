"""Timing rivals in turn, and printing the results as a Markdown table."""

import ctypes
import gc
import math
import multiprocessing
import os
import re
import resource
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

Work = Callable[[], Any]

FEWEST_ROUNDS, MOST_ROUNDS, ENOUGH_SECONDS = 5, 25, 0.5
PATIENCE, MOST_MEGABYTES = 30, 4096
_SET_CHILD_SUBREAPER = 36


class Measured(NamedTuple):
    answer: Any
    seconds: float
    megabytes: float


def race(rivals: Mapping[str, Work], fewest: int = FEWEST_ROUNDS) -> dict[str, Measured]:
    """Run each once for its answer and its memory, and then in turns for its median time."""
    first = {name: _with_peak_memory(work) for name, work in rivals.items()}
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for number in range(MOST_ROUNDS):
        if number >= fewest and sum(map(sum, times.values())) > ENOUGH_SECONDS:
            break
        for name, work in rivals.items():
            times[name].append(seconds(work))
    return {name: Measured(first[name][0], median(times[name]), first[name][1]) for name in rivals}


def quickest(ways: Sequence[Work]) -> Work | None:
    """Each is tried in a child process, because one may need more time or memory than there is."""

    def trial(work: Work, result: Any) -> None:
        most_bytes = round(_megabytes("VmSize") + MOST_MEGABYTES) * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
        with suppress(Exception):  # pyAgrum raises a bare Exception when memory runs out.
            once = seconds(work)
            result.value = once if once > 0.05 else min(seconds(work) for _ in range(5))

    fork = multiprocessing.get_context("fork")
    best: tuple[float, Work | None] = (PATIENCE, None)
    for work in ways:
        result = fork.Value("d", math.inf)
        child = fork.Process(target=trial, args=(work, result))
        child.start()
        child.join(min(PATIENCE, 1 + 2 * best[0]))
        child.kill()
        child.join()  # Its memory must be free before the next one starts.
        best = min(best, (result.value, work), key=lambda pair: pair[0])
    return best[1]


def seconds(work: Work) -> float:
    """Processor time, which other programs disturb less than the clock's."""
    began = time.process_time()
    work()
    return time.process_time() - began


def timed_command(command: Sequence[str]) -> tuple[float, float]:
    """Its seconds by the clock, and its seconds of processor time."""
    # Chromium's processes outlive their parent. This makes them ours, so that their time is counted.
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1)
    clock, processor = time.perf_counter(), _childrens_seconds()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - clock, _childrens_seconds() - processor


def _childrens_seconds() -> float:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _with_peak_memory(work: Work) -> tuple[Any, float]:
    """The rise in resident memory, which sees into C++ as Python's own tracing cannot."""
    gc.collect(1)
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
    before = _megabytes("VmRSS")
    return work(), max(_megabytes("VmHWM") - before, 0)


def _megabytes(field: str) -> float:
    found = re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(found[0]) / 1024


def heading(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(_text, cells)) + " |", flush=True)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.{0 if cell >= 20 else 1 if cell >= 2 else 2}f}"
    return str(cell)
