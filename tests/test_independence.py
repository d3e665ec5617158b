import random
from itertools import combinations, pairwise, permutations, product

import networkx
import pytest
from examples import binary, random_network

from course_utils import BayesNet, graph_differences, load_alarm, load_asia, reversible_arrows
from course_utils.networks import textbook


def digraph(graph):
    return networkx.from_dict_of_lists(graph, networkx.DiGraph).reverse()


def questions(net, seed, count, most=3):
    rng = random.Random(seed)
    for _ in range(count):
        first, second, *given = rng.sample(net.variables, 2 + rng.randint(0, most))
        yield first, second, given


def generic(net, seed):
    """The same graph with random floats, so that no independence is a coincidence."""
    rng = random.Random(seed)
    rates = {v: [rng.uniform(0.05, 0.95) for _ in range(2 ** len(p))] for v, p in net.graph.items()}
    return BayesNet([binary(v, rates[v] if p else rates[v][0], p) for v, p in net.graph.items()])


@pytest.mark.parametrize("seed", range(20))
def test_d_separation_is_numerical_independence(seed):
    with_zeros = random_network(seed, exact=True)
    net = generic(with_zeros, seed)
    joint, exact_joint = net.joint(), with_zeros.joint()
    for first, second, given in questions(net, seed, 15):
        separated = net.d_separated(first, second, given)
        assert separated == joint.independent(first, second, given)
        assert not separated or exact_joint.independent(first, second, given)


@pytest.mark.parametrize("seed", range(10))
def test_every_verdict_has_a_true_reason(seed):
    net = random_network(seed, size=8)
    arrows = digraph(net.graph)

    def blockers(path, given):
        triples = zip(path, path[1:], path[2:], strict=False)
        return tuple(three[1] for three in triples if textbook.blocked(net.graph, three, given))

    for first, second, given in questions(net, seed, 20):
        verdict = net.separation(first, second, given)
        assert bool(verdict) == networkx.is_d_separator(arrows, first, second, set(given))
        assert bool(verdict) == textbook.d_separated(net.graph, first, second, given)
        every_path = set(
            map(tuple, networkx.all_simple_paths(arrows.to_undirected(), first, second))
        )
        for path in verdict.paths:
            assert path.nodes in every_path
            assert path.blocked_at == blockers(path.nodes, given)
            assert bool(path.blocked_at) == bool(verdict)
        if verdict:
            assert verdict.complete == (len(verdict.paths) == len(every_path))


def test_alarm_agrees_with_networkx():
    net = load_alarm()
    arrows = digraph(net.graph)
    for first, second, given in questions(net, 0, 300, most=8):
        assert net.d_separated(first, second, given) == networkx.is_d_separator(
            arrows, first, second, set(given)
        )


def test_a_colliders_descendant_connects_its_parents():
    causes = [binary("A", "0.5"), binary("B", "0.5")]
    net = BayesNet([*causes, binary("C", [1, 1, 1, 0], ["A", "B"]), binary("D", [1, 0], ["C"])])
    assert net.d_separated("A", "B")
    assert not net.d_separated("A", "B", given=["D"])
    assert not net.d_separated("A", "B", given={"D": True})
    assert "Open: A → C ← B\n  the collider C has an observed descendant, D" in repr(
        net.separation("A", "B", "D")
    )


def test_a_long_ladder_with_astronomically_many_paths():
    rungs = [binary("a0", 0.5), binary("b0", 0.5)]
    for before, now in pairwise(range(40)):
        rungs += [
            binary(f"{side}{now}", [0.9, 0.6, 0.3, 0.1], [f"a{before}", f"b{before}"])
            for side in "ab"
        ]
    verdict = BayesNet(rungs).separation("a0", "a39", given=["a20", "b20"])
    assert verdict.separated
    assert not verdict.complete


@pytest.mark.parametrize("seed", range(10))
def test_the_blanket_is_the_smallest_set_that_screens_off_the_rest(seed):
    net = random_network(seed, size=8)
    for variable in net.variables:
        blanket = net.markov_blanket(variable)
        assert net.d_separated(variable, set(net.variables) - {variable, *blanket}, blanket)
        for member in blanket:
            assert not net.d_separated(variable, member, set(net.variables) - {variable, member})


@pytest.mark.parametrize("seed", range(30))
def test_reversible_arrows_agree_with_trying_every_direction(seed):
    arrows = digraph(random_network(seed, size=6).graph)

    def colliders(graph):
        return {
            (a, c, b)
            for c in graph
            for a, b in permutations(graph.predecessors(c), 2)
            if not graph.has_edge(a, b) and not graph.has_edge(b, a)
        }

    def as_parents(graph):
        return {name: list(graph.predecessors(name)) for name in graph}

    turned = set()
    for choice in product(*([edge, edge[::-1]] for edge in arrows.edges)):
        other = networkx.DiGraph(choice)
        other.add_nodes_from(arrows)
        if colliders(other) == colliders(arrows) and networkx.is_directed_acyclic_graph(other):
            turned |= set(arrows.edges) - set(choice)
            assert graph_differences(as_parents(other), as_parents(arrows)) == {}
    assert set(reversible_arrows(as_parents(arrows))) == turned


def test_each_kind_of_difference():
    true = {"a": [], "b": [], "c": ["a", "b"], "d": ["c"], "e": []}
    learned = {"a": [], "b": ["c"], "c": ["a"], "d": [], "e": ["d"]}
    assert graph_differences(learned, true) == {
        ("a", "c"): "misdirected",
        ("c", "b"): "misdirected",
        ("d", "e"): "extra",
        ("c", "d"): "missing",
    }


def test_asias_roots_are_separated_and_names_are_checked():
    asia = load_asia()
    assert [pair for pair in combinations(asia.variables[:3], 2) if asia.d_separated(*pair)] == [
        ("travel", "smoker"),
        ("smoker", "TB"),
    ]
    with pytest.raises(ValueError, match="no variable 'xray'"):
        asia.d_separated("TB", "cancer", given=["xray"])
