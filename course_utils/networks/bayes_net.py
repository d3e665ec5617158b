"""A belief network: one conditional table for each variable."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from course_utils.formatting import event_text, listing
from course_utils.labels import (
    Event,
    Places,
    State,
    event_at,
    places,
    positions,
    same_states,
    settled,
)
from course_utils.language import _
from course_utils.names import name_list, require_distinct, require_variable, variable_list
from course_utils.networks.elimination import Elimination, Run, beliefs, max_product, sum_product
from course_utils.networks.factors import Factor, Logarithms
from course_utils.networks.graph import children_of, parents_first, with_ancestors
from course_utils.networks.independence import Separation, markov_blanket, open_path, separation
from course_utils.networks.ordering import MOST_ENTRIES, MOST_EXACT_ENTRIES, Plan, plan
from course_utils.networks.rows import Rows, state_numbers
from course_utils.networks.sampling import Estimate, Sampler, require_size
from course_utils.quantities import Array, is_exact, log
from course_utils.showing import Shown
from course_utils.tables.conditional import conditional_table, cpt
from course_utils.tables.counts import Count, split_counts
from course_utils.tables.table import Table, answer_table, table_shape


class BayesNet(Shown):
    """A joint distribution written as a product of tables, each made by `cpt`.

    Answers are Fractions if every table is exact, and floats otherwise.

    >>> rain = cpt("rain", {"yes": "0.2", "no": "0.8"})
    >>> wet = cpt("wet", {"yes": {"yes": 1, "no": 0}, "no": {"yes": "1/4", "no": "3/4"}}, "rain")
    >>> BayesNet([rain, wet]).prob({"rain": "yes"}, given={"wet": "yes"})
    Fraction(1, 2)
    """

    def __init__(self, tables: Iterable[Table] | Table, *more: Table) -> None:
        listed: list[Any] = [tables, *more] if isinstance(tables, Mapping) else [*tables, *more]
        if not listed or not all(isinstance(each, Table) and each.variables for each in listed):
            raise ValueError(
                _("A BayesNet needs tables made by cpt(), not {listed!r:.80}.").format(
                    listed=listed
                )
            )
        checked = [conditional_table(table) for table in listed]
        require_distinct((table.variables[-1] for table in checked), "table")
        self._graph = {table.variables[-1]: table.parents for table in checked}
        self._order = parents_first(self._graph)
        children = children_of(self._graph)
        self._leaves = [name for name in self._order if not children[name]]
        self._states = {t.variables[-1]: t.states(t.variables[-1]) for t in checked}
        self._tables = {table.variables[-1]: self._match_parents(table) for table in checked}
        self._exact = all(is_exact(table.array) for table in checked)
        self._most = MOST_EXACT_ENTRIES if self._exact else MOST_ENTRIES
        self._dtype = object if self._exact else float
        self._all_factors = {
            name: Factor(table.variables, np.asarray(table.array, self._dtype))
            for name, table in self._tables.items()
        }

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, in the order their tables were given.

        >>> load_asia().variables[:3]
        ('travel', 'smoker', 'TB')
        """
        return tuple(self._tables)

    @property
    def parents_first(self) -> tuple[str, ...]:
        """The variables, in an order that puts each after its parents.

        >>> load_asia().parents_first[:2]
        ('travel', 'smoker')
        """
        return self._order

    @property
    def graph(self) -> dict[str, tuple[str, ...]]:
        """The parents of every variable.

        >>> load_asia().graph["TB or cancer"]
        ('TB', 'cancer')
        """
        return dict(self._graph)

    def table(self, variable: str) -> Table:
        """P(variable | its parents).

        >>> load_asia().table("cancer")[{"smoker": "yes", "cancer": "no"}]
        Fraction(9, 10)
        """
        require_variable(variable, self._tables)
        return self._tables[variable]

    def states(self, variable: str) -> tuple[State, ...]:
        """The states of a variable, in their declared order.

        >>> load_asia().states("smoker")
        ('yes', 'no')
        """
        return self.table(variable).states(variable)

    def parents(self, variable: str) -> tuple[str, ...]:
        """The variables with an arrow into this one.

        >>> load_asia().parents("cancer")
        ('smoker',)
        """
        return self.table(variable).parents

    def prob(self, event: Event, given: Event | None = None) -> Any:
        """P(event | given).

        >>> load_asia().prob({"smoker": "yes"}, given={"cancer": "yes"})
        Fraction(10, 11)
        """
        ratio = self._ratio(event, given)
        return ratio if self._exact else float(ratio)

    def log_prob(self, event: Event, given: Event | None = None) -> float:
        """The natural logarithm of P(event | given), for events too unlikely for a float.

        >>> round(load_asia().log_prob({"smoker": "yes"}), 3)
        -0.693
        """
        return log(self._ratio(event, given))

    def query(self, variables: str | Iterable[str], given: Event | None = None) -> Table:
        """P(variables | given): a probability for every state, or combination of states.

        >>> dict(load_asia().query("smoker", given={"cancer": "yes"}))
        {'yes': Fraction(10, 11), 'no': Fraction(1, 11)}
        """
        names = variable_list(variables, self._states)
        given, allowed, known = self._evidence(given)
        factors, unknown = self._factors(allowed, names), tuple(n for n in names if n not in known)
        shares = sum_product(factors, self._plan(factors, unknown), self._exact).posterior(given)
        states = {name: self._states[name] for name in names}
        return answer_table(states, shares, known, event_text(given))

    def eliminate(
        self, variables: str | Iterable[str], given: Event | None = None, order: Iterable[str] = ()
    ) -> Elimination:
        """`query`, step by step and with no table left out. Variables not in `order` come last.

        >>> working = load_asia().eliminate("cancer", given={"x-ray": "yes"}, order=["travel"])
        >>> working.step(1).result["yes"]
        Fraction(13, 1250)
        """
        names, first = variable_list(variables, self._states), variable_list(order, self._states)
        given, allowed, known = self._evidence(given)
        for name in first:
            if name in names or name in known:
                raise ValueError(
                    _("{name!r} is asked about or given, so it is not summed out.").format(
                        name=name
                    )
                )
        factors = self._factors(allowed, self.variables)
        chosen = plan(factors, tuple(n for n in names if n not in known), math.inf, first)

        def run() -> Run:
            return sum_product(factors, chosen.within(self._most), self._exact, keep_steps=True)

        return Elimination(names, given, self._states, chosen, cache(run))

    def joint(self) -> Table:
        """The product of all the tables. Its own `prob` and `query` work by enumeration.

        >>> len(load_asia().joint())
        256
        """
        table_shape(self._states)
        return self.query(self.variables)

    def marginals(self, given: Event | None = None) -> dict[str, Table]:
        """P(variable | given) for every variable, at little more than the cost of one query.

        >>> load_asia().marginals(given={"smoker": "yes"})["bronchitis"]["yes"]
        Fraction(3, 5)
        """
        given, allowed, known = self._evidence(given)
        found = self._marginals(self._leaves, allowed, given)
        certain, condition = np.array(1, self._dtype), event_text(given)
        return {
            name: answer_table({name: own}, found.get(name, certain), known, condition)
            for name, own in self._states.items()
        }

    def most_likely(self, given: Event | None = None) -> dict[str, State]:
        """The most probable whole case that agrees with the evidence.

        >>> load_asia().most_likely(given={"x-ray": "yes"})["cancer"]
        'yes'
        """
        given, allowed, known = self._evidence(given)
        factors = self._factors(allowed, self.variables)
        best = known | max_product(factors, self._plan(factors), self._exact, given)
        return {name: own[best[name]] for name, own in self._states.items()}

    def do(self, event: Event) -> "BayesNet":
        """The network after these variables are set by force: their own causes no longer act.

        >>> load_asia().do({"cancer": "yes"}).prob({"smoker": "yes"})
        Fraction(1, 2)
        """
        forced = {
            name: cpt(name, {state: int(n == index) for n, state in enumerate(self._states[name])})
            for name, index in positions(event, self._states).items()
        }
        return BayesNet((self._tables | forced).values())

    def d_separated(
        self, first: str | Iterable[str], second: str | Iterable[str], given: Iterable[str] = ()
    ) -> bool:
        """Whether the graph alone makes `first` and `second` independent, once `given` is known.

        >>> load_asia().d_separated("cancer", "bronchitis", given=["smoker"])
        True
        """
        pairs = product(variable_list(first, self._states), variable_list(second, self._states))
        observed = self._observed(given)
        return not any(open_path(self._graph, a, b, observed) for a, b in pairs)

    def separation(self, first: str, second: str, given: Iterable[str] = ()) -> Separation:
        """The verdict of `d_separated` with its reason: an open path, or what blocks each path.

        >>> load_asia().separation("cancer", "bronchitis").paths[0].text
        'cancer ← smoker → bronchitis'
        """
        for name in (first, second):
            require_variable(name, self._states)
        return separation(self._graph, first, second, self._observed(given))

    def markov_blanket(self, variable: str) -> list[str]:
        """The variable's parents, its children, and its children's other parents.

        >>> load_asia().markov_blanket("cancer")
        ['smoker', 'TB', 'TB or cancer']
        """
        require_variable(variable, self._states)
        return markov_blanket(self._graph, variable)

    def sample(self, size: int, seed: int | None = None) -> pd.DataFrame:
        """Random cases, one in each row. The same seed gives the same cases.

        >>> load_asia().sample(100, seed=0).shape
        (100, 8)
        """
        require_size(size, len(self._order), least=0)
        drawn, _ = Sampler(list(map(self.table, self._order)), {}, seed).forward(size)
        states = {name: pd.Index(own, tupleize_cols=False) for name, own in self._states.items()}
        return pd.DataFrame({v: pd.Categorical.from_codes(drawn[v], states[v]) for v in states})

    def estimate(
        self,
        variable: str,
        given: Event | None = None,
        method: str = "weighting",
        draws: int = 10_000,
        seed: int | None = None,
    ) -> Estimate:
        """P(variable | given) by 'forward', 'rejection', 'weighting' or 'gibbs' sampling.

        >>> round(load_asia().estimate("smoker", given={"cancer": "yes"}, seed=0)["yes"], 1)
        0.9
        """
        require_variable(variable, self._states)
        given, allowed, known = self._evidence(given)
        needed = with_ancestors(self._graph, [variable, *allowed])
        require_size(draws, len(needed), least=1)
        tables = [self._tables[name] for name in self._order if name in needed]
        for name in (name for name in allowed if name not in known):
            # A list of states is the same evidence as an observed child that says "it is one of these".
            child, fits = f"\0{name}", self._indicator(name, allowed[name]).array
            axes = {name: self._states[name], child: (False, True)}
            tables.append(Table(axes, np.column_stack([1 - fits, fits]), parents=[name]))
            known[child] = 1
        sampler = Sampler(tables, known, seed)
        return sampler.estimate(variable, method, draws, event_text(given))

    def posteriors(self, frame: pd.DataFrame) -> dict[str, pd.DataFrame]:
        """For each variable, P(state | the row's cells), for each row of the DataFrame.

        >>> import pandas as pd
        >>> patients = pd.DataFrame({"smoker": ["yes", "no"]})
        >>> load_asia().posteriors(patients)["cancer"]["yes"].round(2).tolist()
        [0.1, 0.01]
        """
        found = self._rows(frame).posteriors(frame.index)
        return {v: pd.DataFrame(found[v], frame.index, list(s)) for v, s in self._states.items()}

    def log_likelihoods(self, frame: pd.DataFrame, count: Count = None) -> pd.Series:
        """`log_prob` of each row, with its missing cells summed out, times the row's `count`.

        >>> patients = load_asia().sample(2, seed=0)[["smoker"]]
        >>> load_asia().log_likelihoods(patients).round(3).tolist()
        [-0.693, -0.693]
        """
        frame, counts = split_counts(frame, count, self._states)
        each = self._rows(frame).log_likelihoods()
        if counts is not None:
            # An impossible row costs nothing if it has no cases.
            each = np.where(counts > 0, each, 0) * counts.astype(float)
        return pd.Series(each, frame.index)

    def _match_parents(self, table: Table) -> Table:
        """The table with a row for each of its parents' states, in the parents' own order."""
        for parent in table.parents:
            if not same_states(table.states(parent), self._states[parent]):
                raise ValueError(
                    _(
                        "{name} has rows for {rows}, but the states of {parent!r} are {states}. A row's "
                        "key gives the states of {parents}, in that order."
                    ).format(
                        name=table.name,
                        rows=listing(table.states(parent)),
                        parent=parent,
                        states=listing(self._states[parent]),
                        parents=listing(table.parents),
                    )
                )
        return table.reorder({name: self._states[name] for name in table.variables})

    def _observed(self, given: Iterable[str]) -> tuple[str, ...]:
        return variable_list(name_list(given), self._states)

    def _evidence(self, given: Event | None) -> tuple[Event, Places, dict[str, int]]:
        """What is given, the positions that it allows, and the positions that it settles."""
        allowed = places(self._states, given)
        return event_at(allowed, self._states), allowed, settled(allowed)

    def _rows(self, frame: pd.DataFrame) -> Rows:
        return Rows(Logarithms.of(self._all_factors.values()), state_numbers(frame, self._states))

    def _factors(self, allowed: Places, asked: Iterable[str] = ()) -> list[Factor]:
        """The tables that the question needs, with the evidence put in."""
        # Any other variable's table adds up to 1 when it is summed out, and can be left out.
        needed, known = with_ancestors(self._graph, [*asked, *allowed]), settled(allowed)
        tables = [own.restrict(known) for name, own in self._all_factors.items() if name in needed]
        return tables + [self._indicator(v, own) for v, own in allowed.items() if v not in known]

    def _indicator(self, variable: str, allowed: list[int]) -> Factor:
        """1 for each allowed state, and 0 for the others."""
        fits = [int(at in allowed) for at in range(len(self._states[variable]))]
        return Factor((variable,), np.array(fits, self._dtype))

    def _plan(self, factors: list[Factor], kept: tuple[str, ...] = ()) -> Plan:
        return plan(factors, kept, self._most).within(self._most)

    def _marginals(self, ends: list[str], allowed: Places, given: Event) -> dict[str, Array]:
        """The marginals of `ends` and their ancestors, in two halves if the whole is too large."""
        factors = self._factors(allowed, ends)
        chosen, half = plan(factors, (), self._most), len(ends) // 2
        if chosen.entries > self._most and half:
            first = self._marginals(ends[:half], allowed, given)
            return first | self._marginals(ends[half:], allowed, given)
        run = sum_product(factors, chosen.within(self._most), self._exact, keep_steps=True)
        combine, normalise = run.arithmetic.combine, run.arithmetic.normalise
        return {
            step.variable: normalise(combine([belief], (step.variable,)).array)
            for step, belief in beliefs(run.possible(given))
        }

    def _ratio(self, event: Event, given: Event | None) -> Fraction:
        """P(event and given) / P(given), as a Fraction, which cannot underflow."""

        def total(allowed: Places) -> Run:
            factors = self._factors(allowed)
            return sum_product(factors, self._plan(factors), self._exact)

        both, (given, allowed, _) = places(self._states, given, event), self._evidence(given)
        whole = total(allowed).possible(given).probability()
        return min(total(both).probability() / whole, Fraction(1))


def require_network(net: object) -> None:
    """Raise unless this is a BayesNet."""
    if not isinstance(net, BayesNet):
        kind = type(net).__name__
        raise ValueError(
            _("This needs a network made by BayesNet([table, …]), not a {kind}.").format(kind=kind)
        )
