"""Estimates, and learned graphs, getting better with more data."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from course_utils.display.canvas import BLUE, INK, MUTED, ORANGE, Canvas
from course_utils.display.graphs import draw_differences
from course_utils.display.picture import Picture
from course_utils.display.scales import Scale, draw_axes
from course_utils.display.widget import Control, Widget
from course_utils.formatting import decimal, event_text
from course_utils.labels import Event, as_event
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.sampling import Estimate, SamplingError
from course_utils.networks.structure_learning import learn_structure

DRAWS = [10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000]
ROWS = [30, 100, 300, 1_000, 3_000, 10_000, 30_000]


def explore_sampling(net: BayesNet, event: Event, evidence: Mapping[str, Event]) -> Widget:
    """Estimates of one state's probability from more and more draws, under any of the named evidence."""
    require_network(net)
    event = as_event(event)
    if len(event) != 1 or not evidence:
        raise ValueError(
            "Give one {variable: state} to estimate, and {name: evidence} to choose from."
        )
    (variable,) = event
    exact = {name: float(net.prob(event, given)) for name, given in evidence.items()}

    @cache
    def estimate(name: str, method: str, draws: int) -> Estimate | None:
        try:
            return net.estimate(variable, evidence[name], method, draws, seed=draws)
        except SamplingError:
            return None

    def draw(values: Mapping[str, Any]) -> Picture:
        name, method = values["evidence"], values["method"]
        results = {n: estimate(name, method, n) for n in DRAWS if n <= values["draws"]}
        return _draw_estimates(results, exact[name], event)

    controls = {
        "method": Control(
            "method", [("rejection", "rejection"), ("likelihood weighting", "weighting")]
        ),
        "evidence": Control("evidence", [(name, name) for name in evidence]),
        "draws": Control("draws", [(decimal(n), n) for n in DRAWS], DRAWS.index(1_000), "slider"),
    }
    return Widget(draw, controls)


def explore_learning(net: BayesNet) -> Widget:
    """The graph learned from the network's own samples, with a slider for how many there are."""
    require_network(net)
    cases = net.sample(ROWS[-1], seed=0)

    @cache
    def draw(rows: int) -> Picture:
        return draw_differences(learn_structure(cases.head(rows), progress=False), net.graph)

    control = Control("rows of data", [(decimal(n), n) for n in ROWS], 1, "slider")
    return Widget(lambda values: draw(values["rows"]), {"rows": control})


def _draw_estimates(results: Mapping[int, Estimate | None], exact: float, event: Event) -> Picture:
    (state,) = event.values()
    x, y = Scale(0.7, 5.3, 0, 480), Scale(0, 1, 220, 0)
    canvas = Canvas()
    ticks = [(math.log10(n), decimal(n)) for n in DRAWS[::2]]
    draw_axes(canvas, (x, y), ("draws", f"estimate for {event_text(event)}"), ticks)
    canvas.line([(x.start, y(exact)), (x.end, y(exact))], INK, dashed=True)
    canvas.text(x.end + 6, y(exact), f"exact: {decimal(exact)}", size=13)
    said = []
    for draws, result in results.items():
        across = x(math.log10(draws))
        if result is None:
            canvas.marks([(across, y.start - 10)], ORANGE, 10, "saltire")
            said.append(f"{draws:,} draws: none fitted the evidence")
            continue
        canvas.line([(across, y(end)) for end in result.interval(state)], BLUE, 2)
        canvas.marks([(across, y(result[state]))], BLUE, 9)
        margin = decimal(2 * result.errors[state])
        said.append(
            f"{draws:,} draws, worth about {result.effective:,.0f}: {decimal(result[state])} ± {margin}"
        )
    canvas.text(-30, y.start + 62, said[-1], size=15, bold=True)
    canvas.text(
        -30,
        y.start + 84,
        "A line is two standard errors each way. × means that no draw fitted.",
        size=12,
        fill=MUTED,
    )
    return canvas.picture(f"Estimates against the exact {decimal(exact)}. {'; '.join(said)}.")
