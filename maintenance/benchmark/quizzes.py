"""Time one practice problem, and a quiz in many versions."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from IPython.core.formatters import DisplayFormatter

from course_utils.exercises.catalogue import catalogue, variation
from course_utils.exercises.practising import practice
from maintenance.benchmark.measuring import heading, row, timed_command

DRAWS = 9
VERSIONS, QUESTIONS = 120, 10
# A chapter's first cell has imported `check` before a student asks for a problem.
_FIRST_CALL = """
import sys, time
from course_utils import check, practice
clock, processor = time.perf_counter(), time.process_time()
practice(sys.argv[1], seed=0)
print(time.perf_counter() - clock, time.process_time() - processor)
"""


def one_problem() -> None:
    os.environ["BAYES_WORKBOOK_PROGRESS"] = "off"
    keys = [key for key, exercise in catalogue().items() if variation(exercise)]
    formatter = DisplayFormatter()
    # This first call is not timed. It loads what the exercise needs.
    with_picture = [key for key in keys if practice(key, seed=0).picture]

    def timed(key: str, seed: int) -> tuple[float, float]:
        clock, processor = time.perf_counter(), time.process_time()
        formatter.format(practice(key, seed=seed).picture)
        return time.perf_counter() - clock, time.process_time() - processor

    later = {key: [timed(key, seed) for seed in range(1, DRAWS + 1)] for key in keys}
    medians = {
        key: (median(clock for clock, _ in times), median(used for _, used in times))
        for key, times in later.items()
    }
    slowest = max(keys, key=lambda key: medians[key][1])
    heading("One practice problem", "ms by the clock", "ms of processor time")
    lines = {
        f"The median of {len(keys)} exercises": tuple(
            map(median, zip(*medians.values(), strict=True))
        ),
        f"The slowest exercise, {slowest}": medians[slowest],
        "The slowest single problem": max(each for times in later.values() for each in times),
    }
    for key in dict.fromkeys([keys[0], *with_picture[:1], slowest]):
        printed = subprocess.check_output([sys.executable, "-c", _FIRST_CALL, key], text=True)
        lines[f"The first call in a new Python, {key}"] = tuple(map(float, printed.split()))
    for name, seconds in lines.items():
        row(name, *(1000 * each for each in seconds))


def many_versions() -> None:
    heading("Chapters", "Seconds by the clock", "Seconds of processor time", "MB of files")
    for chapters in ("1-4", "8-13"):
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", "course_tools", "quiz", scratch, "--seed=benchmark"]
            command += [
                f"--chapters={chapters}",
                f"--versions={VERSIONS}",
                f"--questions={QUESTIONS}",
            ]
            waited, used = timed_command(command)
            if len(list(Path(scratch).glob("papers/version-*.pdf"))) != VERSIONS:
                raise SystemExit("The PDFs are part of this measurement, so it needs Chromium.")
            size = sum(path.stat().st_size for path in Path(scratch).rglob("*.*"))
            row(chapters, waited, used, size / 2**20)
