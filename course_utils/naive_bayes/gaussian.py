"""The likelihood of a column of measurements: a bell curve for each class."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.labels import plain
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.quantities import Array, Number

# Beyond this many standard deviations, not even the logarithm of a density can be trusted.
FURTHEST = 1e100


@dataclass(frozen=True)
class Gaussian:
    """Each value is a number, with the mean and standard deviation of the class's rows."""

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "FittedGaussian":
        values, codes = _numbers(column), labels.codes
        if (missing := np.isnan(values)).any():
            values, codes = values[~missing], codes[~missing]
        low, span = (values.min(), np.ptp(values)) if values.size else (0, 0)
        if span == 0:
            return FittedGaussian(str(column.name), labels, np.empty(0), np.empty(0))
        # Working between 0 and 1 makes the result the same in any unit.
        scaled = (values - low) / span
        means, variances = _moments(scaled, codes, len(labels.classes))
        sds = np.sqrt(_floored(variances, scaled))
        return FittedGaussian(str(column.name), labels, low + span * means, span * sds)


class FittedGaussian:
    """Has no means if the column was constant in training, since it then tells us nothing."""

    def __init__(self, name: str, labels: Labels, means: Array, sds: Array) -> None:
        self.name, self.means, self.sds = name, means, sds
        self.classes = pd.Index(labels.classes, name=labels.name)

    def log_likelihood(self, column: pd.Series) -> Array:
        values = _numbers(column)
        if not self.means.size:
            return np.zeros((len(self.classes), len(values)))
        with np.errstate(over="ignore"):
            for extreme in (np.fmin.reduce(values), np.fmax.reduce(values)):
                if (abs(extreme - self.means) / self.sds > FURTHEST).any():
                    raise ValueError(
                        f"{self.name!r} is {extreme:g}, too far from the training data to judge."
                    )
        # -(x - mean)² / (2 sd²) - log(sd √(2π)), in place because the array can be large.
        logs = values - self.means[:, None]
        logs /= self.sds[:, None] * math.sqrt(2)
        logs *= logs
        np.subtract(-np.log(self.sds[:, None] * math.sqrt(2 * math.pi)), logs, out=logs)
        logs[:, np.isnan(values)] = 0
        return np.asarray(logs)

    def terms(self, value: object) -> list[Term]:
        cell = pd.Series([value], name=self.name, dtype=object)
        (number,) = _numbers(cell)
        if math.isnan(number):
            return [Term(self.name, left_out="missing")]
        label = f"{self.name} = {number:.10g}"
        if not self.means.size:
            return [Term(label, left_out="constant in training")]
        return [Term(label, self.log_likelihood(cell)[:, 0].tolist(), kind="density")]

    def table(self) -> pd.DataFrame:
        learned = {"mean": self.means, "sd": self.sds}
        return pd.DataFrame(learned, self.classes[: self.means.size])

    def summary(self) -> str:
        return "Gaussian" if self.means.size else "left out: constant in training"


def _moments(values: Array, codes: Array, classes: int) -> tuple[Array, Array]:
    """Each class's mean and variance, borrowed from the others where it has too few values."""
    counts = np.bincount(codes, minlength=classes)
    means = np.bincount(codes, values, classes) / np.maximum(counts, 1)
    squares = np.bincount(codes, (values - means[codes]) ** 2, classes)
    variances = squares / np.maximum(counts, 1)
    variances[counts == 1] = squares.sum() / max(counts[counts > 1].sum(), 1)
    if not counts.all():
        means[counts == 0], variances[counts == 0] = values.mean(), values.var()
    return means, variances


def _floored(variances: Array, values: Array) -> Array:
    """Values are rounded to some step, so a class is never known to be narrower than one step."""

    def rounding(some: Array) -> float:
        return float(np.diff(np.unique(some)).min(initial=1) ** 2 / 12)

    # More values can only make the step smaller, so a few often show that no floor is reached.
    if variances.min() >= max(rounding(values[:1000]), 1e-9):
        return variances
    return np.asarray(np.maximum(variances, max(rounding(values), 1e-9 * values.var())))


def _numbers(column: pd.Series) -> Array:
    """The cells as floats, with NaN for those that are missing."""
    if column.dtype == float and not np.isinf(values := column.to_numpy()).any():
        return values
    values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    if (unusable := ~np.isfinite(values) & column.notna().to_numpy()).any():
        raise ValueError(
            f"{column.name!r} is a column of measurements, but holds "
            f"{plain(column[unusable].iloc[0])!r}, which is not a finite number."
        )
    return values
