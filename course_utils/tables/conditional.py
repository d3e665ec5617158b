"""Tables that start from conditional probabilities: `cpt`, `noisy_or` and `bayes_table`."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import decimal, event_text, listing, probability_text, sentences
from course_utils.labels import ImpossibleEvidenceError, State
from course_utils.language import _, pgettext
from course_utils.names import name_list, require_distinct, require_name, require_ordered
from course_utils.quantities import Number, divide, is_exact, to_array, to_number
from course_utils.tables.table import Table, table_shape

# How far one entry may be from its true value, if it was written to six decimal places.
ROUNDING = 1e-6
# A noisy-OR of this many exact causes takes a few seconds, and each further cause doubles the time.
MOST_EXACT_CAUSES = 16


def cpt(variable: str, rows: Mapping[Any, Any], parents: str | Iterable[str] = ()) -> Table:
    """P(variable | parents), as `{parent state: {state: probability}}`.

    With several parents a row's key is a tuple of their states. With none, `rows` is the one row.

    >>> rows = {"yes": {"wet": "0.9", "dry": "0.1"}, "no": {"wet": "0.3", "dry": "0.7"}}
    >>> cpt("grass", rows, parents="rain")[{"rain": "no", "grass": "wet"}]
    Fraction(3, 10)
    """
    require_name(variable)
    require_ordered(parents)
    parents = name_list(parents)
    if variable in parents:
        raise ValueError(
            _("{variable!r} is its own parent, a cycle: {variable} → {variable}.").format(
                variable=variable
            )
        )
    require_distinct(parents, "parent", variable)
    keyed = _key_by_tuple(variable, rows, parents)
    used = (tuple(dict.fromkeys(states)) for states in zip(*keyed, strict=True))
    parent_states = dict(zip(parents, used, strict=True))
    read: list[dict[State, Number]] = []
    for key in product(*parent_states.values()):
        what = row_name(variable, parents, key)
        if key not in keyed:
            raise _incomplete(variable, parents, keyed, what)
        read.append(read_probabilities(keyed[key], what))
        if read[-1].keys() != read[0].keys():
            raise ValueError(
                _("The row {what} has the states {states}, but the first row has {first}.").format(
                    what=what, states=listing(read[-1]), first=listing(read[0])
                )
            )
    states = parent_states | {variable: tuple(read[0])}
    values = to_array([[row[state] for state in read[0]] for row in read])
    return conditional_table(Table(states, values.reshape(table_shape(states))))


def noisy_or(
    variable: str,
    strengths: Mapping[str, Any],
    leak: Number | str = 0,
    states: Sequence[State] = ("yes", "no"),
) -> Table:
    """P(variable | causes), where each cause that is on turns the variable on with its own strength.

    `leak` is the chance that the variable is on when no cause is on. `states` are the names of
    on and off, for the variable and for every cause.

    >>> fever = noisy_or("fever", {"cold": "0.4", "flu": "0.8"})
    >>> fever.prob({"fever": "yes"}, given={"cold": "yes", "flu": "yes"})
    Fraction(22, 25)
    """
    require_name(variable)
    if len(states) != 2:
        raise ValueError(
            _("A noisy-OR has two states, on and off, not {states!r}.").format(states=states)
        )
    causes = read_probabilities(strengths, f"noisy_or({variable!r}, strengths=…)", most=1)
    require_distinct([*name_list(strengths.keys()), variable], "cause", variable)
    axes = dict.fromkeys([*strengths.keys(), variable], states)
    table_shape(axes)
    (chance,) = read_probabilities({"leak": leak}, f"noisy_or({variable!r}, …)", most=1).values()
    fails = 1 - to_array([chance, *causes.values()])
    if is_exact(fails) and len(causes) > MOST_EXACT_CAUSES:
        raise ValueError(
            _(
                "An exact noisy-OR can have up to {most} causes, but {variable!r} has {count}. "
                "Write the strengths as floats, such as 0.8 in place of '0.8'."
            ).format(most=MOST_EXACT_CAUSES, variable=variable, count=len(causes))
        )
    # The variable stays off only if the leak fails and every cause that is on fails too.
    off = fails[:1].reshape(())
    for fail in fails[1:]:
        off = np.multiply.outer(off, np.array([fail, 1], fails.dtype))
    return conditional_table(Table(axes, np.stack([1 - off, off], axis=-1)))


def bayes_table(prior: Any, likelihood: Any, density: bool = False) -> pd.DataFrame:
    """A row for each hypothesis, with its prior, likelihood, joint and posterior.

    Each argument maps hypotheses to probabilities: a dictionary, a Series or a Table.
    With `density`, the likelihoods are densities, which may be above 1.

    >>> table = bayes_table({"metal": "0.3", "none": "0.7"}, {"metal": "0.97", "none": "0.05"})
    >>> table.loc["metal", "posterior"]
    Fraction(291, 326)
    """
    priors = read_probabilities(prior, "prior=")
    likelihoods = read_probabilities(likelihood, "likelihood=", math.inf if density else 1)
    if priors.keys() != likelihoods.keys():
        raise ValueError(
            _(
                "The prior has the hypotheses {priors}, but the likelihood has {likelihoods}."
            ).format(priors=listing(priors), likelihoods=listing(likelihoods))
        )
    if is_not_one(sum(priors.values()), len(priors)):
        raise ValueError(
            _(
                "The prior adds up to {total}, not 1. The hypotheses must cover every possibility "
                "without overlapping."
            ).format(total=decimal(sum(priors.values()), 7))
        )
    before, fit = to_array([list(priors.values()), [likelihoods[h] for h in priors]])
    # Fractions cannot underflow, so the posterior is right however small the floats are.
    joint = np.array([Fraction(p) * Fraction(q) for p, q in zip(before, fit, strict=True)])
    if joint.sum() == 0:
        raise ImpossibleEvidenceError(
            _("The evidence is impossible: every hypothesis has a prior or a likelihood of 0.")
        )
    posterior = (joint / joint.sum()).astype(before.dtype)
    columns = {
        pgettext("result", "prior"): before,
        pgettext("result", "likelihood"): fit,
        pgettext("result", "joint"): before * fit,
        pgettext("result", "posterior"): posterior,
    }
    hypotheses = pd.Index(list(priors), name=pgettext("result", "hypothesis"), tupleize_cols=False)
    return pd.DataFrame(columns, hypotheses)


def conditional_table(table: Table) -> Table:
    """Check that the table is P(last variable | the others), and mend rounding in its rows."""
    *parents, variable = table.variables
    totals = np.ascontiguousarray(table.array).sum(axis=-1, keepdims=True)
    negative = (table.array < 0).any(axis=-1, keepdims=True)
    faulty = negative | is_not_one(totals, table.array.shape[-1])
    if faulty.any():
        index = tuple(np.argwhere(faulty)[0][:-1])
        key = [table.states(parent)[at] for parent, at in zip(parents, index, strict=True)]
        what = row_name(variable, parents, key)
        if (table.array[index] < 0).any():
            raise ValueError(_("The row {what} has a negative entry.").format(what=what))
        raise ValueError(
            _(
                "The row {what} adds up to {total}, not 1. If you rounded, write fractions such "
                "as '1/3'."
            ).format(what=what, total=decimal(table.array[index].sum(), 7))
        )
    # Dividing by a sum that is off by float noise alone would turn a typed 0.1 into 0.10000000000000002.
    if table.array.dtype == float:
        totals = np.where(abs(totals - 1) < 1e-15, 1, totals)
    name = probability_text(variable, ", ".join(parents))
    return Table(table.axes, divide(table.array, totals), name, parents)


def is_not_one(total: Any, entries: int) -> Any:
    """Whether a sum of this many probabilities is further from 1 than their rounding explains."""
    return abs(total - 1) > entries * ROUNDING


def read_probabilities(row: Any, what: str, most: float = 1 + ROUNDING) -> dict[State, Number]:
    """Read `{state: number}`, where every number lies between 0 and `most`.

    `what` is a formula or an argument, such as 'prior=', which is the same in every language.
    """
    if not hasattr(row, "items") or len(row) == 0:
        raise ValueError(
            _("{what} must be a dictionary, {{state: probability}}, not {row!r}.").format(
                what=what, row=row
            )
        )
    require_distinct(row.keys(), "label", what)
    read = {}
    for state, value in row.items():
        if hasattr(value, "items"):
            raise ValueError(
                _("{what} holds rows, not numbers. Name the parents they are for.").format(
                    what=what
                )
            )
        advice = _("In {what}, check the entry for {state!r}.").format(what=what, state=state)
        read[state] = to_number(value, advice)
        if not 0 <= read[state] <= most:
            fault = _("In {what}, the entry for {state!r} is {value}.")
            rule = _("A probability lies between 0 and 1.")
            raise ValueError(sentences(fault.format(what=what, state=state, value=value), rule))
    return read


def require_rows(rows: object, what: str) -> None:
    """Raise unless this is a dictionary that could hold rows of probabilities."""
    if not isinstance(rows, Mapping) or isinstance(rows, Table) or not rows:
        raise ValueError(
            _(
                "{what} must be a dictionary, {{state: {{state: probability}}}}. For a DataFrame, "
                "use .to_dict('index')."
            ).format(what=what)
        )


def row_name(variable: str, parents: Iterable[str], key: Iterable[State]) -> str:
    """A row as the course writes it: 'P(wet | rain = yes)'."""
    return probability_text(variable, event_text(dict(zip(parents, key, strict=True))))


def _incomplete(
    variable: str, parents: tuple[str, ...], keys: Collection[tuple[State, ...]], missing: str
) -> ValueError:
    """The error for a missing row. A mistyped key brings a new state, whose other rows are missing."""
    uses = [Counter(states) for states in zip(*keys, strict=True)]
    shared = {key: [own[state] for own, state in zip(uses, key, strict=True)] for key in keys}
    lonely = {key: math.prod(counts) for key, counts in shared.items() if 1 in counts}
    if not lonely or math.prod(map(len, uses)) == len(keys) + 1:
        return ValueError(_("The row {missing} is missing.").format(missing=missing))
    fewest = min(lonely.values())
    suspects = [key for key, count in lonely.items() if count == fewest]
    return ValueError(
        _(
            "In the rows of {variable!r}, these keys have a state that no other key has: "
            "{suspects}. Check the spelling, and that the states are in the order {parents}. "
            "If every key is right, add the missing row {missing}."
        ).format(
            variable=variable,
            suspects=listing(suspects, 4),
            parents=listing(parents),
            missing=missing,
        )
    )


def _key_by_tuple(variable: str, rows: Any, parents: tuple[str, ...]) -> dict[tuple[Any, ...], Any]:
    """The rows, each under a tuple that has one state for each parent."""
    if not parents:
        return {(): rows}
    require_rows(rows, f"cpt({variable!r}, rows=…)")
    keys = [key if isinstance(key, tuple) else (key,) for key in rows]
    if len(parents) == 1 and any(len(key) != 1 for key in keys):
        keys = [(key,) for key in rows]  # The one parent's states are themselves tuples.
    for typed, key in zip(rows, keys, strict=True):
        if len(key) != len(parents):
            raise ValueError(
                _(
                    "The row {typed!r} of {variable!r} needs one state for each of {parents}."
                ).format(typed=typed, variable=variable, parents=listing(parents))
            )
    require_distinct(keys, "row", variable)
    return dict(zip(keys, rows.values(), strict=True))
