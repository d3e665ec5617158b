"""The likelihood of a column of measurements: a bell curve for each class."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_utils.labels import plain
from course_utils.language import _, pgettext
from course_utils.naive_bayes.likelihood import Labels, Term
from course_utils.quantities import Array, Number

# Beyond this many standard deviations, not even the logarithm of a density can be trusted.
FURTHEST = 1e100


@dataclass(frozen=True)
class Gaussian:
    """Each value is a number, with the mean and standard deviation of the class's rows.

    The variance divides by n − `ddof`. So `ddof=1` gives the sample variance that many books use.

    >>> birds, features = load_penguins(), {"mass": Gaussian()}
    >>> model = NaiveBayes(features=features).fit(birds[["mass"]], birds["species"])
    >>> model.likelihood("mass")["mean"].round().tolist()
    [3701.0, 3733.0, 5076.0]
    """

    ddof: int = 0

    def __post_init__(self) -> None:
        if self.ddof not in (0, 1):
            raise ValueError(
                _("ddof is 0 to divide by n, or 1 to divide by n − 1, not {ddof!r}.").format(
                    ddof=self.ddof
                )
            )

    def fit(self, column: pd.Series, labels: Labels, smoothing: Number) -> "FittedGaussian":
        values, classes = _numbers(column), pd.Index(labels.classes, name=labels.name)
        low, span = (values.min(), np.ptp(values)) if values.size else (0, 0)
        if span == 0:
            return FittedGaussian(classes, np.empty(0), np.empty(0))
        # Working between 0 and 1 makes the result the same in any unit.
        scaled = (values - low) / span
        means, variances = _moments(scaled, labels.codes, len(classes), self.ddof)
        sds = np.sqrt(np.maximum(variances, _least_variance(scaled)))
        return FittedGaussian(classes, low + span * means, span * sds)


@dataclass
class FittedGaussian:
    """Has no means if the column was constant in training, since it then tells us nothing."""

    classes: pd.Index
    means: Array
    sds: Array

    def log_likelihood(self, column: pd.Series) -> Array:
        """The logarithm of the density, exp(-z² / 2) / (sd √(2π)), where z = (x - mean) / sd."""
        x, mean, sd = _numbers(column), self.means[:, None], self.sds[:, None]
        if not self.means.size:
            return np.zeros((len(self.classes), len(x)))
        with np.errstate(over="ignore"):
            z = (x - mean) / sd
        if (too_far := x[(abs(z) > FURTHEST).any(axis=0)]).size:
            raise ValueError(
                _("{name!r} is {value:g}, too far from the training data to judge.").format(
                    name=column.name, value=too_far[0]
                )
            )
        return np.asarray(-(z**2) / 2 - np.log(sd * math.sqrt(2 * math.pi)))

    def terms(self, cell: pd.Series) -> list[Term]:
        label = f"{cell.name} = {_numbers(cell)[0]:.10g}"
        if not self.means.size:
            return [Term(label, left_out=_("constant in training"))]
        return [Term(label, self.log_likelihood(cell)[:, 0].tolist(), kind="density")]

    def table(self) -> pd.DataFrame:
        learned = {pgettext("result", "mean"): self.means, pgettext("result", "sd"): self.sds}
        return pd.DataFrame(learned, self.classes[: self.means.size])

    def summary(self) -> str:
        return (
            pgettext("result", "Gaussian")
            if self.means.size
            else _("left out: constant in training")
        )


def _moments(values: Array, codes: Array, classes: int, ddof: int) -> tuple[Array, Array]:
    """Each class's mean and variance, borrowed from the others where it has too few values."""
    counts = np.bincount(codes, minlength=classes)
    means = np.bincount(codes, values, classes) / np.maximum(counts, 1)
    squares = np.bincount(codes, (values - means[codes]) ** 2, classes)
    variances = squares / np.maximum(counts - ddof, 1)
    variances[counts == 1] = squares.sum() / max((counts[counts > 1] - ddof).sum(), 1)
    if not counts.all():
        means[counts == 0], variances[counts == 0] = values.mean(), values.var(ddof=ddof)
    return means, variances


def _least_variance(values: Array) -> float:
    """The variance of rounding, step² / 12. No class is known to be narrower than one step."""
    step = np.diff(np.unique(values)).min()
    return float(max(step**2 / 12, 1e-9 * values.var()))


def _numbers(column: pd.Series) -> Array:
    values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    if (unusable := ~np.isfinite(values)).any():
        raise ValueError(
            _(
                "{name!r} is a column of measurements, but holds {value!r}, which is not a finite "
                "number."
            ).format(name=column.name, value=plain(column[unusable].iloc[0]))
        )
    return values
