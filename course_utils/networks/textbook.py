"""The algorithms of chapters 09 to 11, as the chapters build them: short, slow, and made to be read.

A graph is a dictionary that gives each variable's parents. A case is a dictionary that gives each
variable's state, and `case | {variable: state}` is a copy of a case with one state changed.

The methods of `BayesNet` answer the same questions much faster, and are tested against these.
"""

from collections.abc import Collection, Iterable, Sequence
from math import prod
from random import Random
from typing import TypeAlias

from course_utils import language
from course_utils.labels import Event, State, agrees, positions
from course_utils.names import require_variable, variable_list
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.graph import Graph, read_graph
from course_utils.networks.sampling import nothing_fits, require_size
from course_utils.tables.table import Table

Case: TypeAlias = dict[str, State]


def d_separated(graph: Graph, first: str, second: str, observed: Collection[str] = ()) -> bool:
    """Chapter 09. Whether the observed variables block every path between the two variables.

    >>> from course_utils.networks import textbook
    >>> textbook.d_separated(load_asia().graph, "travel", "smoker", observed=["x-ray"])
    False
    """
    graph = read_graph(graph)
    observed = variable_list(observed, graph)
    variable_list([first, second, *observed], graph)  # Refuses an unknown or repeated name.
    return all(blocked(graph, path, observed) for path in paths(graph, [first], second))


def paths(graph: Graph, so_far: list[str], end: str) -> list[list[str]]:
    """Every way to extend a path to `end`, along arrows in either direction, with no node twice."""
    last = so_far[-1]
    if last == end:
        return [so_far]
    found = []
    for node in graph:
        if (node in graph[last] or last in graph[node]) and node not in so_far:
            found += paths(graph, [*so_far, node], end)
    return found


def blocked(graph: Graph, path: Sequence[str], observed: Collection[str]) -> bool:
    """Whether the path has a collider that is not opened, or an observed chain or fork."""
    for before, node, after in zip(path, path[1:], path[2:], strict=False):
        is_collider = before in graph[node] and after in graph[node]
        if is_collider and not opened(graph, node, observed):
            return True
        if not is_collider and node in observed:
            return True
    return False


def opened(graph: Graph, node: str, observed: Collection[str]) -> bool:
    """Whether the node, or any of its descendants, is observed."""
    children = [other for other in graph if node in graph[other]]
    return node in observed or any(opened(graph, child, observed) for child in children)


def enumeration(net: BayesNet, asked: str, evidence: Event) -> Table:
    """Chapter 10. P(asked | evidence), from the whole joint table.

    >>> from course_utils.networks import textbook
    >>> textbook.enumeration(load_asia(), "cancer", {"smoker": "yes"})["yes"]
    Fraction(1, 10)
    """
    hidden = hidden_variables(net, asked, evidence)
    joint = multiply(net.table(variable) for variable in net.variables)
    return joint.restrict(evidence).sum_out(hidden).normalise()


def variable_elimination(net: BayesNet, asked: str, evidence: Event) -> Table:
    """Chapter 10. P(asked | evidence), by summing out one hidden variable at a time.

    >>> from course_utils.networks import textbook
    >>> textbook.variable_elimination(load_asia(), "smoker", {"cancer": "yes"})["yes"]
    Fraction(10, 11)
    """
    hidden = hidden_variables(net, asked, evidence)
    factors = with_evidence(net, evidence)
    for variable in hidden:
        mention = [factor for factor in factors if variable in factor.variables]
        others = [factor for factor in factors if variable not in factor.variables]
        factors = [*others, multiply(mention).sum_out(variable)]
    return multiply(factors).normalise()


def hidden_variables(net: BayesNet, asked: str, evidence: Event) -> list[str]:
    """The variables that are neither asked about nor observed, in the network's own order."""
    _check_question(net, asked, evidence)
    return [variable for variable in net.variables if variable not in (asked, *evidence)]


def with_evidence(net: BayesNet, evidence: Event) -> list[Table]:
    """The network's tables, each with only the entries that fit the evidence."""
    return [
        table.restrict({v: evidence[v] for v in evidence if v in table.variables})
        for table in map(net.table, net.variables)
    ]


def multiply(tables: Iterable[Table]) -> Table:
    """The product of the tables."""
    result, *others = tables
    for table in others:
        result = result * table
    return result


def forward_sampling(net: BayesNet, asked: str, draws: int, seed: int | None = None) -> Table:
    """Chapter 11. An estimate of P(asked): each state's share of some random cases.

    >>> from course_utils.networks import textbook
    >>> textbook.forward_sampling(load_asia(), "smoker", draws=500, seed=0)["yes"]
    0.498
    """
    _check_question(net, asked, {}, draws)
    generator = Random(seed)
    cases = [forward(net, generator) for _ in range(draws)]
    return shares(net, asked, [(case, 1) for case in cases])


def rejection_sampling(
    net: BayesNet, asked: str, evidence: Event, draws: int, seed: int | None = None
) -> Table:
    """Chapter 11. An estimate of P(asked | evidence), from the random cases that fit the evidence.

    >>> from course_utils.networks import textbook
    >>> estimate = textbook.rejection_sampling(load_asia(), "cancer", {"smoker": "yes"}, 500, seed=0)
    >>> round(estimate["yes"], 1)
    0.1
    """
    _check_question(net, asked, evidence, draws)
    generator = Random(seed)
    cases = [forward(net, generator) for _ in range(draws)]
    states = {variable: net.states(variable) for variable in net.variables}
    kept = [case for case in cases if agrees(case, evidence, states)]
    if not kept:
        raise nothing_fits(draws)
    return shares(net, asked, [(case, 1) for case in kept])


def likelihood_weighting(
    net: BayesNet, asked: str, evidence: Event, draws: int, seed: int | None = None
) -> Table:
    """Chapter 11. An estimate of P(asked | evidence), from weighted cases that all have the evidence.

    >>> from course_utils.networks import textbook
    >>> estimate = textbook.likelihood_weighting(load_asia(), "smoker", {"cancer": "yes"}, 500, seed=0)
    >>> round(estimate["yes"], 1)
    0.9
    """
    _check_question(net, asked, evidence, draws)
    generator = Random(seed)
    return shares(net, asked, [weighted(net, evidence, generator) for _ in range(draws)])


def gibbs_sampling(
    net: BayesNet, asked: str, evidence: Event, sweeps: int, seed: int | None = None
) -> Table:
    """Chapter 11. An estimate of P(asked | evidence), from one chain with no burn-in.

    The chain can stick if a table has a 0, and the estimate is then wrong with no warning.

    >>> from course_utils.networks import textbook
    >>> estimate = textbook.gibbs_sampling(load_asia(), "smoker", {"cancer": "yes"}, 200, seed=0)
    >>> round(estimate["yes"], 1)
    0.9
    """
    _check_question(net, asked, evidence, sweeps)
    generator = Random(seed)
    case, chain = possible_case(net, evidence, generator), []
    for _ in range(sweeps):
        for variable in net.variables:
            if variable not in evidence:
                case = case | {variable: draw(given_the_rest(net, variable, case), generator)}
        chain.append(case)
    return shares(net, asked, [(case, 1) for case in chain])


def row(net: BayesNet, variable: str, case: Case) -> Table:
    """P(variable | the states of its parents in this case)."""
    return net.table(variable).restrict({parent: case[parent] for parent in net.parents(variable)})


def draw(distribution: Table, generator: Random) -> State:
    """One state at random, each with its own probability."""
    states: list[State] = list(distribution)
    return generator.choices(states, weights=distribution.array.tolist())[0]


def forward(net: BayesNet, generator: Random) -> Case:
    """A random case. Each variable is drawn after its parents."""
    case: Case = {}
    for variable in net.parents_first:
        case[variable] = draw(row(net, variable, case), generator)
    return case


def weighted(net: BayesNet, evidence: Event, generator: Random) -> tuple[Case, float]:
    """A random case in which the observed variables are set, not drawn, and the case's weight."""
    case: Case = {}
    weight = 1.0
    for variable in net.parents_first:
        distribution = row(net, variable, case)
        if variable in evidence:
            case[variable] = evidence[variable]
            weight *= distribution[evidence[variable]]
        else:
            case[variable] = draw(distribution, generator)
    return case, weight


def possible_case(net: BayesNet, evidence: Event, generator: Random, tries: int = 1000) -> Case:
    """A random case that has the evidence and a probability above 0."""
    for _ in range(tries):
        case, weight = weighted(net, evidence, generator)
        if weight > 0:
            return case
    raise nothing_fits(tries)


def given_the_rest(net: BayesNet, variable: str, case: Case) -> Table:
    """P(variable | the rest of the case). Only its own table and its children's tables matter."""
    family = [v for v in net.variables if v == variable or variable in net.parents(v)]
    scores = []
    for state in net.states(variable):
        trial = case | {variable: state}
        entries = [row(net, member, trial)[trial[member]] for member in family]
        scores.append(prod(entries))
    return Table({variable: net.states(variable)}, scores).normalise()


def shares(net: BayesNet, asked: str, draws: Sequence[tuple[Case, float]]) -> Table:
    """Each state's share of the total weight. A draw is a case and its weight."""
    totals = dict.fromkeys(net.states(asked), 0.0)
    for case, weight in draws:
        totals[case[asked]] += weight
    if not any(totals.values()):
        raise nothing_fits(len(draws))
    return Table({asked: net.states(asked)}, totals).normalise()


def _check_question(net: BayesNet, asked: str, evidence: Event, draws: int = 1) -> None:
    require_network(net)
    require_variable(asked, net.variables)
    if not isinstance(evidence, dict):
        raise ValueError(
            language._("Write the evidence as a dictionary, {variable: state}, or {} for none.")
        )
    if asked in positions(evidence, {variable: net.states(variable) for variable in net.variables}):
        raise ValueError(
            language._("{asked!r} is in the evidence, so its state is already known.").format(
                asked=asked
            )
        )
    require_size(draws, len(net.variables), least=1)
