"""`read_table` against `pandas.read_csv`, on files at its limits."""

import csv
import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from course_utils import read_table
from maintenance.benchmark.measuring import Work, heading, race, row

MIXED = ["labels", "counts", "measurements"]


class File(NamedTuple):
    kinds: list[str]
    width: int = 20
    cells: int = 2_000_000
    separator: str = ","
    decimal: str = "."
    quoting: Literal[0, 2] = csv.QUOTE_MINIMAL


FILES = {
    "Labels and numbers": File(MIXED),
    "With decimal commas": File(MIXED, separator=";", decimal=","),
    "With quoted labels": File(MIXED, quoting=csv.QUOTE_NONNUMERIC),
    "In 4 columns": File(MIXED, width=4),
    "In 2,000 columns": File(MIXED, width=2000),
    "Labels only": File(["labels"]),
    "Measurements only": File(["measurements"]),
    "A million different labels": File(["names", "counts"], width=2),
    "A million numbers of 17 digits": File(["unrounded"], cells=1_000_000),
}


def _table(file: File) -> pd.DataFrame:
    rng, rows = np.random.default_rng(0), file.cells // file.width - 1
    draw: dict[str, Work] = {
        "labels": lambda: rng.choice(["low", "medium", "high", "unknown"], rows),
        "names": lambda: [f"case {n}" for n in range(rows)],
        "counts": lambda: rng.integers(0, 1000, rows),
        "measurements": lambda: rng.normal(100, 30, rows).round(4),
        "unrounded": lambda: rng.normal(100, 30, rows),
    }
    kinds = islice(cycle(file.kinds), file.width)
    return pd.DataFrame({f"x{n}": draw[kind]() for n, kind in enumerate(kinds)})


def two_million_cells() -> None:
    heading("File", "Seconds", "pandas", "Ratio", "MB", "pandas", "Ratio")
    for name, file in FILES.items():
        with tempfile.TemporaryDirectory() as scratch, redirect_stdout(io.StringIO()):
            path = Path(scratch, "table.csv")
            separator, mark = file.separator, file.decimal
            _table(file).to_csv(
                path, index=False, sep=separator, decimal=mark, quoting=file.quoting
            )
            rivals: dict[str, Work] = {
                "ours": partial(read_table, path),
                "pandas": partial(pd.read_csv, path, sep=separator, decimal=mark),
            }
            ours, theirs = race(rivals).values()
        pd.testing.assert_frame_equal(ours.answer, theirs.answer)
        times = (ours.seconds, theirs.seconds, ours.seconds / theirs.seconds)
        row(name, *times, ours.megabytes, theirs.megabytes, ours.megabytes / theirs.megabytes)
