"""Drawing from Alarm, and fitting it again."""

from functools import partial
from typing import Any

import numpy as np
import pyagrum

from course_utils import BayesNet, fit_network
from course_utils.networks.graph import with_ancestors
from maintenance.benchmark.inference import cases
from maintenance.benchmark.measuring import Measured, heading, race, row
from maintenance.benchmark.peers import in_pyagrum, standard

DRAWS = 100_000
COLUMNS = ("Work", "Our ms", "× pyAgrum", "Our MB", "pyAgrum MB")


def drawing() -> None:
    net = standard("alarm")
    model = in_pyagrum(net)
    asked, given = next(cases(net, 1))

    # Only these bear on the question. We leave the others out, so pyAgrum is spared them too.
    needed = with_ancestors(net.graph, [asked, *given])
    part = in_pyagrum(BayesNet([net.table(name) for name in net.variables if name in needed]))

    def forward() -> Any:
        # The draws stay inside pyAgrum. Turning them into a DataFrame would take it longer still.
        generator = pyagrum.BNDatabaseGenerator(model)
        generator.drawSamples(DRAWS)
        return generator

    def weighting() -> Any:
        sampler = pyagrum.WeightedSampling(part)
        sampler.setEvidence(given)
        sampler.setMaxIter(DRAWS)
        for loosen in (sampler.setEpsilon, sampler.setMinEpsilonRate):
            loosen(0.0)
        sampler.setMaxTime(10**6)
        sampler.makeInference()
        assert sampler.nbrIterations() >= DRAWS
        return sampler.posterior(asked).toarray()

    heading(*COLUMNS)
    results = race({"ours": partial(net.sample, DRAWS), "pyAgrum": forward})
    for frame in (results["ours"].answer, results["pyAgrum"].answer.to_pandas(with_labels=True)):
        for name, exact in net.marginals().items():
            shares = frame[name].value_counts(normalize=True)
            np.testing.assert_allclose([shares.get(s, 0) for s in exact], exact.array, atol=0.01)
    _row("100,000 forward samples", results)

    results = race(
        {"ours": lambda: net.estimate(asked, given, draws=DRAWS).table.array, "pyAgrum": weighting}
    )
    margin = 5 * net.estimate(asked, given, draws=DRAWS).errors.array.max()
    for result in results.values():
        np.testing.assert_allclose(result.answer, net.query(asked, given).array, atol=margin)
    _row("Likelihood weighting, 100,000 draws", results)


def fitting() -> None:
    net = standard("alarm")
    model, frame = in_pyagrum(net), net.sample(DRAWS, seed=0).astype(str)

    def theirs() -> Any:
        learner = pyagrum.BNLearner(frame, model)
        learner.setNumberOfThreads(1)
        learner.useSmoothingPrior(1)
        return learner.learnParameters(model.dag(), False)

    results = race({"ours": partial(fit_network, frame, net.graph), "pyAgrum": theirs})
    for name in net.variables:
        ours = results["ours"].answer.table(name).reorder(net.table(name).axes)
        their = results["pyAgrum"].answer.cpt(name).reorganize(list(reversed(ours.variables)))
        np.testing.assert_allclose(their.toarray(), ours.array, rtol=0, atol=1e-9)
    heading(*COLUMNS)
    _row("Fitting 100,000 rows of strings", results)


def _row(work: str, results: dict[str, Measured]) -> None:
    ours, theirs = results.values()
    row(
        work,
        1000 * ours.seconds,
        theirs.seconds / ours.seconds,
        round(ours.megabytes),
        round(theirs.megabytes),
    )
