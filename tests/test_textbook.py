"""The textbook algorithms are the engine's oracle, so here they are checked without the engine."""

import ast
import random
from statistics import fmean

import pytest
from examples import all_cases, binary, random_event, random_network, weight
from notebook_files import CHAPTERS, cells

from course_utils import BayesNet, SamplingError, load_asia, load_cardiovascular
from course_utils.networks import textbook

EXACT = [textbook.enumeration, textbook.variable_elimination]
SAMPLERS = [textbook.rejection_sampling, textbook.likelihood_weighting, textbook.gibbs_sampling]


def possible_question(net, seed):
    rng = random.Random(seed)
    case = rng.choice([case for case, p in all_cases(net) if p > 0])
    evidence = {name: case[name] for name in random_event(net, rng, 2)}
    return rng.choice([name for name in net.variables if name not in evidence]), evidence


def posterior(net, asked, evidence):
    cases = all_cases(net)
    whole = weight(cases, evidence)
    return {state: weight(cases, evidence, {asked: state}) / whole for state in net.states(asked)}


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize("seed", range(10))
def test_an_exact_method_agrees_with_adding_up_cases(method, seed):
    net = random_network(seed, exact=True, size=5)
    question = possible_question(net, seed)
    assert dict(method(net, *question)) == posterior(net, *question)


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize("seed", range(3))
def test_a_sampler_comes_near_the_posterior(sampler, seed):
    net = random_network(seed, size=3, zeros=False)
    question = possible_question(net, seed)
    estimate = sampler(net, *question, 1000, seed)
    assert dict(estimate) == pytest.approx(posterior(net, *question), abs=0.08)


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_evidence_on_an_effect_moves_the_estimate_of_its_cause(sampler):
    net = BayesNet([binary("A", 0.2), binary("B", [0.9, 0.3], ["A"])])
    assert sampler(net, "A", {"B": True}, 1500, seed=0)[True] == pytest.approx(3 / 7, abs=0.06)


def test_the_samplers_make_the_same_draws_as_chapter_11():
    code = ast.parse("\n".join(cell.source for cell in cells(CHAPTERS[11], "code")))
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef
    code.body = [statement for statement in code.body if isinstance(statement, kinds)]
    chapter = {"generator": random.Random(0)}
    exec(compile(code, "chapter 11", "exec"), chapter)
    heart, evidence = load_cardiovascular(), {"pain": "yes", "test": "positive"}

    def ill(cases, weights=None):
        share = fmean([case["disease"] == "yes" for case in cases], weights)
        chapter["generator"].seed(0)
        return pytest.approx(share)

    cases = [chapter["forward"](heart) for _ in range(200)]
    kept = [case for case in cases if evidence.items() <= case.items()]
    assert textbook.forward_sampling(heart, "disease", 200, 0)["yes"] == ill(cases)
    assert textbook.rejection_sampling(heart, "disease", evidence, 200, 0)["yes"] == ill(kept)
    draws = zip(*[chapter["weighted"](heart, evidence) for _ in range(100)], strict=True)
    assert textbook.likelihood_weighting(heart, "disease", evidence, 100, 0)["yes"] == ill(*draws)
    chain = chapter["gibbs"](heart, evidence, 50)
    assert textbook.gibbs_sampling(heart, "disease", evidence, 50, 0)["yes"] == ill(chain)


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_a_sampler_reports_impossible_evidence(sampler):
    net = BayesNet([binary("A", 0.5), binary("B", [1, 1], ["A"])])
    with pytest.raises(SamplingError, match="impossible"):
        sampler(net, "A", {"B": False}, 20, seed=0)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda net: textbook.variable_elimination(net, "TB", {"xray": "yes"}), "no variable"),
        (lambda net: textbook.variable_elimination(net, "tb", {}), "no variable 'tb'"),
        (lambda net: textbook.enumeration(net, "TB", {"TB": "yes"}), "already known"),
        (lambda net: textbook.enumeration(net, "TB", None), "dictionary"),
        (lambda net: textbook.enumeration(net.graph, "TB", {}), "needs a network"),
        (lambda net: textbook.rejection_sampling(net, "TB", {"x-ray": "Yes"}, 9), "no state"),
        (lambda net: textbook.forward_sampling(net, "TB", 0), "from 1 up"),
        (lambda net: textbook.d_separated(net.graph, "TB", "cancer", ["xray"]), "no variable"),
        (lambda net: textbook.d_separated(net.graph, "TB", "cancer", ["TB"]), "twice"),
        (lambda net: textbook.d_separated(net, "TB", "cancer"), "dictionary"),
    ],
)
def test_a_bad_question_names_its_fault(ask, message):
    with pytest.raises(ValueError, match=message):
        ask(load_asia())
