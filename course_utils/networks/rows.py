"""Inference for many cases at once, each with its own evidence: the cases are one more axis."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_utils.columns import encode, match_names, require_frame
from course_utils.labels import ImpossibleEvidenceError, States, plain, position
from course_utils.language import _
from course_utils.networks.elimination import Run, beliefs, eliminate
from course_utils.networks.factors import Factor, Logarithms
from course_utils.networks.ordering import MOST_ENTRIES, plan
from course_utils.quantities import Array

ROW = "\0row"
ENTRIES_AT_ONCE = 4_000_000


def state_numbers(frame: pd.DataFrame, states: States) -> dict[str, Array]:
    """Each cell's position among its variable's states, or -1 if the cell or its column is missing."""
    observed = match_names(require_frame(frame).columns, states)
    numbers = {name: np.full(len(frame), -1) for name in states}
    for name in observed:
        codes, found = encode(frame[name])
        used = set(np.unique(codes).tolist())
        places = [position(name, s, states[name]) if n in used else -1 for n, s in enumerate(found)]
        numbers[name] = np.array([*places, -1])[codes]
    return numbers


class Rows:
    """Cases, some of whose cells are missing, and a network's tables as logarithms."""

    def __init__(self, tables: Sequence[Factor], numbers: Mapping[str, Array]) -> None:
        self.tables, self.numbers = tables, numbers
        self.size = len(next(iter(numbers.values())))
        self.sizes = {table.variables[-1]: table.array.shape[-1] for table in tables}
        # Only the variables that are missing somewhere need to be summed over.
        self.incomplete = [name for name in self.sizes if (numbers[name] < 0).any()]
        self.plan = plan(self._factors(slice(1)), (ROW,), MOST_ENTRIES).within(MOST_ENTRIES)

    def log_likelihoods(self) -> Array:
        """log P(the cells that are there), for each case."""
        return np.concatenate([run.result.array for _, _, run in self._batches()])

    def posteriors(self, index: pd.Index) -> dict[str, Array]:
        """For each variable, P(state | the case's cells), a row for each case."""
        found = {name: np.eye(size)[self.numbers[name]] for name, size in self.sizes.items()}
        for rows, _factors, run in self._batches():
            if (impossible := np.isneginf(run.result.array)).any():
                label = plain(index[rows][int(impossible.argmax())])
                raise ImpossibleEvidenceError(
                    _("The row {label!r} is impossible in this network.").format(label=label)
                )
            for step, belief in beliefs(run, whole=True):
                found[step.variable][rows] = _shares(belief, (ROW, step.variable))
        return found

    def expected_counts(self, weights: Array) -> tuple[list[Array], float]:
        """Each table's counts, with a case shared out over its completions, and the log likelihood.

        `weights` says how many times each case occurs.
        """
        counts, log_likelihood = [np.zeros(table.array.shape) for table in self.tables], 0.0
        for rows, factors, run in self._batches():
            log_likelihood += float(weights[rows] @ run.result.array)
            originals = set(factors[: len(counts)])
            shares = {
                factor: _shares(belief, factor.variables)
                for step, belief in beliefs(run, whole=True)
                for factor in step.inputs
                if factor in originals
            }
            for table, factor, count in zip(self.tables, factors, counts, strict=False):
                view, cells = self._by_row(table.variables, count, rows)
                # A factor that no step used has only complete columns, so each case counts once.
                weighted = (np.transpose(shares.get(factor, 1)) * weights[rows]).T
                if cells:
                    np.add.at(view, cells, weighted)
                else:
                    view += weighted.sum(axis=0)
        return counts, log_likelihood

    def completions(
        self, copies: Array, generator: Generator
    ) -> tuple[Array, dict[str, Array], Array]:
        """Fill the gaps in some copies of each case, by drawing from the case's posterior.

        The result has each different completion once: its case, its cells, and its number of copies.
        """
        parts = []
        for rows, _factors, run in self._batches():
            left = copies[rows]
            drawn = {ROW: np.arange(len(left))}
            # Going back through the steps, all the other variables of a step are already drawn.
            for step in reversed(run.steps):
                others = step.result.variables
                joint = Logarithms().combine(step.inputs, (*others, step.variable)).array
                scores = joint[tuple(drawn[name] for name in others)]
                chances = np.exp(scores - scores.max(axis=1, keepdims=True))
                split = generator.multinomial(left, chances / chances.sum(axis=1, keepdims=True))
                kept, states = np.nonzero(split)
                drawn = {name: own[kept] for name, own in drawn.items()} | {step.variable: states}
                left = split[kept, states]
            parts.append((drawn | {ROW: drawn[ROW] + rows.start}, left))
        drawn = {name: np.concatenate([own[name] for own, _ in parts]) for name in drawn}
        cases = drawn.pop(ROW)
        cells = {name: own[cases] for name, own in self.numbers.items()} | drawn
        return cases, cells, np.concatenate([left for _, left in parts])

    def _batches(self) -> Iterator[tuple[slice, list[Factor], Run]]:
        """As many cases at a time as fit in memory, with their factors and their elimination."""
        batch = max(ENTRIES_AT_ONCE // self.plan.entries, 1)
        for start in range(0, self.size, batch):
            factors = self._factors(rows := slice(start, start + batch))
            yield rows, factors, eliminate(factors, self.plan, Logarithms(), keep_steps=True)

    def _factors(self, rows: slice) -> list[Factor]:
        """One factor for each table, and then one with the evidence of each incomplete column."""
        factors, size = [], len(range(self.size)[rows])
        for table in self.tables:
            view, cells = self._by_row(table.variables, table.array, rows)
            array = view[cells] if cells else np.broadcast_to(view, (size, *view.shape))
            free = [name for name in table.variables if name in self.incomplete]
            factors.append(Factor((ROW, *free), array))
        for name in self.incomplete:
            seen = self.numbers[name][rows, None]
            allowed = (seen < 0) | (seen == np.arange(self.sizes[name]))
            factors.append(Factor((ROW, name), np.where(allowed, 0, -np.inf)))
        return factors

    def _by_row(
        self, variables: Sequence[str], array: Array, rows: slice
    ) -> tuple[Array, tuple[Array, ...]]:
        """A view of the array with the complete columns' axes first, and the cases' places on them."""
        complete = [name for name in variables if name not in self.incomplete]
        view = np.moveaxis(array, list(map(variables.index, complete)), range(len(complete)))
        return view, tuple(self.numbers[name][rows] for name in complete)


def _shares(belief: Factor, variables: tuple[str, ...]) -> Array:
    """For each case, the posterior of these variables, of which the first is the row."""
    joint = Logarithms().combine([belief], variables).array
    totals = Logarithms().add_up(joint, tuple(range(1, joint.ndim)))
    return Logarithms().probabilities((joint.T - totals).T)
