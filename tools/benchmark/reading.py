"""`read_table` against `pandas.read_csv`, on files of two million cells."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from course_utils import read_table
from tools.benchmark.measuring import Work, heading, race, row

CELLS = 2_000_000
# Each file's kinds of column, its width, and its separator and decimal mark.
FILES = {
    "Labels and numbers": (["labels", "counts", "measurements"], 20, ",", "."),
    "The same, with decimal commas": (["labels", "counts", "measurements"], 20, ";", ","),
    "Labels": (["labels"], 20, ",", "."),
    "Measurements, nearly all different": (["measurements"], 20, ",", "."),
    "Labels and numbers in 4 columns": (["labels", "counts", "measurements"], 4, ",", "."),
    "Labels and numbers in 2,000 columns": (["labels", "counts", "measurements"], 2000, ",", "."),
}


def _table(kinds: list[str], width: int) -> pd.DataFrame:
    rng, rows = np.random.default_rng(0), CELLS // width - 1
    draw = {
        "labels": lambda: rng.choice(["low", "medium", "high", "unknown"], rows),
        "counts": lambda: rng.integers(0, 1000, rows),
        "measurements": lambda: rng.normal(100, 30, rows).round(4),
    }
    return pd.DataFrame({f"x{n}": draw[kinds[n % len(kinds)]]() for n in range(width)})


def two_million_cells() -> None:
    heading("File", "Seconds", "pandas", "Ratio", "MB", "pandas", "Ratio")
    for name, (kinds, width, separator, mark) in FILES.items():
        with tempfile.TemporaryDirectory() as scratch, redirect_stdout(io.StringIO()):
            path = Path(scratch, "table.csv")
            _table(kinds, width).to_csv(path, index=False, sep=separator, decimal=mark)
            rivals: dict[str, Work] = {
                "ours": partial(read_table, path),
                "pandas": partial(pd.read_csv, path, sep=separator, decimal=mark),
            }
            ours, theirs = race(rivals).values()
        pd.testing.assert_frame_equal(ours.answer, theirs.answer)
        times = (ours.seconds, theirs.seconds, ours.seconds / theirs.seconds)
        row(name, *times, ours.megabytes, theirs.megabytes, ours.megabytes / theirs.megabytes)
