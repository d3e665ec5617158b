"""Networks to test on, and answers found by brute force."""

import math
import random
from fractions import Fraction
from itertools import product

from course_utils import BayesNet, cpt


def binary(variable, p_true, parents=()):
    """A True/False table from P(true): one number, or one for each row in the order tt, tf, ft, ff."""

    def row(p):
        return {True: p, False: 1 - (Fraction(p) if isinstance(p, str) else p)}

    if not parents:
        return cpt(variable, row(p_true))
    keys = product([True, False], repeat=len(parents))
    return cpt(variable, {key: row(p) for key, p in zip(keys, p_true, strict=True)}, parents)


def random_network(seed, exact=False, size=6, zeros=True):
    """Two or three states a variable, up to three parents, tables listed in a random order."""
    rng = random.Random(seed)
    states, tables = {}, []
    for name in (f"v{n}" for n in range(size)):
        parents = rng.sample(list(states), rng.randint(0, min(3, len(states))))
        states[name] = rng.sample("abc", rng.randint(2, 3))
        keys = list(product(*map(states.get, parents)))
        rng.shuffle(keys)
        rows = {}
        for key in keys:
            weights = [rng.randint(0 if zeros else 1, 4) for _ in states[name]]
            weights[rng.randrange(len(weights))] += 1
            shares = [Fraction(weight, sum(weights)) for weight in weights]
            rows[key] = dict(
                zip(states[name], shares if exact else map(float, shares), strict=True)
            )
        tables.append(cpt(name, rows if parents else rows[()], parents))
    rng.shuffle(tables)
    return BayesNet(tables)


def random_event(net, rng, most):
    names = rng.sample(net.variables, rng.randint(0, most))
    return {name: rng.choice(net.states(name)) for name in names}


def all_cases(net):
    """Every complete case, with the product of its entries."""
    cases = []
    for states in product(*map(net.states, net.variables)):
        case = dict(zip(net.variables, states, strict=True))
        tables = map(net.table, net.variables)
        cases.append((case, math.prod(t[tuple(case[v] for v in t.variables)] for t in tables)))
    return cases


def weight(cases, *events):
    return sum(p for case, p in cases if all(event.items() <= case.items() for event in events))
