"""Bayes' theorem laid out as a table."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import decimal, listing
from course_utils.labels import ImpossibleEvidenceError
from course_utils.quantities import to_array
from course_utils.tables.conditional import is_not_one, read_probabilities


def bayes_table(prior: Any, likelihood: Any, density: bool = False) -> pd.DataFrame:
    """A row for each hypothesis, with its prior, likelihood, joint and posterior.

    Each argument maps hypotheses to probabilities: a dictionary, a Series or a Table.
    With `density`, the likelihoods are densities, which may be above 1.
    """
    priors = read_probabilities(prior, "the prior")
    likelihoods = read_probabilities(likelihood, "the likelihood", math.inf if density else 1)
    if priors.keys() != likelihoods.keys():
        raise ValueError(
            f"The prior has the hypotheses {listing(priors)}, "
            f"but the likelihood has {listing(likelihoods)}."
        )
    if is_not_one(sum(priors.values()), len(priors)):
        raise ValueError(
            f"The prior adds up to {decimal(sum(priors.values()), 7)}, not 1. "
            "The hypotheses must cover every possibility without overlapping."
        )
    before, fit = to_array([list(priors.values()), [likelihoods[h] for h in priors]], "An entry")
    # Fractions cannot underflow, so the posterior is right however small the floats are.
    joint = np.array([Fraction(p) * Fraction(q) for p, q in zip(before, fit, strict=True)])
    if joint.sum() == 0:
        raise ImpossibleEvidenceError(
            "The evidence is impossible: every hypothesis has a prior or a likelihood of 0."
        )
    return pd.DataFrame(
        {
            "prior": before,
            "likelihood": fit,
            "joint": before * fit,
            "posterior": (joint / joint.sum()).astype(before.dtype),
        },
        index=pd.Index(list(priors), name="hypothesis", tupleize_cols=False),
    )
