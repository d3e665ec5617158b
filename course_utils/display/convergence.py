"""Three things that converge: an estimate, a learned graph and a Markov chain."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from course_utils.display.canvas import Canvas, Picture, Scale, Shape, draw_axes
from course_utils.display.graphs import draw_differences
from course_utils.display.style import BLUE, INK, MUTED, ORANGE
from course_utils.display.widget import Control, Widget, slider
from course_utils.formatting import both_ways, decimal, event_text, joined, sentences
from course_utils.labels import Event, as_event
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.markov import stationary
from course_utils.networks.sampling import Estimate, SamplingError
from course_utils.networks.structure_learning import learn_structure

DRAWS = [10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000]
ROWS = [30, 100, 300, 1_000, 3_000, 10_000, 30_000]
DAYS = 15


def explore_sampling(net: BayesNet, event: Event, evidence: Mapping[str, Event]) -> Widget:
    """Estimates of P(event) from more and more draws. `evidence` maps a menu's names to events.

    >>> explore_sampling(load_asia(), {"cancer": "yes"}, {"a smoker": {"smoker": "yes"}})
    [Widget: method; evidence; draws]
    """
    require_network(net)
    event = as_event(event)
    if len(event) != 1 or isinstance(next(iter(event.values())), list) or not evidence:
        raise ValueError(_("Give one {variable: state} to estimate, and a menu, {name: evidence}."))
    (variable,) = event
    exact = {name: float(net.prob(event, given)) for name, given in evidence.items()}

    @cache
    def estimate(name: str, method: str, draws: int) -> Estimate | None:
        try:
            return net.estimate(variable, evidence[name], method, draws, seed=draws)
        except SamplingError:
            return None

    def draw(method: str, name: str, draws: int) -> Picture:
        results = {n: estimate(name, method, n) for n in DRAWS if n <= draws}
        return _draw_estimates(results, exact[name], event)

    methods = [
        (pgettext("sampling", "rejection"), "rejection"),
        (pgettext("sampling", "likelihood weighting"), "weighting"),
    ]
    controls = {
        "method": Control(_("method"), methods),
        "evidence": Control(pgettext("sampling", "evidence"), [(name, name) for name in evidence]),
        "draws": slider(_("draws"), DRAWS, 1_000),
    }
    return Widget(draw, controls)


def explore_learning(net: BayesNet) -> Widget:
    """The graph learned from the network's own samples, with a slider for how many there are.

    >>> explore_learning(load_asia())
    [Widget: rows of data]
    """
    require_network(net)
    cases = net.sample(ROWS[-1], seed=0)

    @cache
    def draw(rows: int) -> Picture:
        return draw_differences(learn_structure(cases.head(rows), progress=False), net.graph)

    return Widget(draw, {"rows": slider(_("rows of data"), ROWS, 100)})


def _draw_estimates(results: Mapping[int, Estimate | None], exact: float, event: Event) -> Picture:
    (state,) = event.values()
    x, y = Scale(0.7, 5.3, 0, 480), Scale(0, 1, 220, 0)
    canvas = Canvas()
    ticks = [(math.log10(n), decimal(n)) for n in DRAWS[::2]]
    draw_axes(
        canvas,
        (x, y),
        (_("draws"), _("estimate for {event}").format(event=event_text(event))),
        ticks,
    )
    canvas.line([(x.start, y(exact)), (x.end, y(exact))], INK, dashed=True)
    canvas.text(
        x.end + 6, y(exact), _("exact: {probability}").format(probability=decimal(exact)), size=13
    )
    said = []
    for draws, result in results.items():
        across = x(math.log10(draws))
        if result is None:
            canvas.marks([(across, y.start - 10)], ORANGE, 10, "saltire")
            said.append(_("{draws:,} draws: none fitted the evidence").format(draws=draws))
            continue
        canvas.line([(across, y(end)) for end in result.interval(state)], BLUE, 2)
        canvas.marks([(across, y(result[state]))], BLUE, 9)
        found = f"{decimal(result[state])} ± {decimal(2 * result.errors[state])}"
        said.append(
            _("{draws:,} draws, worth about {worth:,.0f}: {estimate}").format(
                draws=draws, worth=result.effective, estimate=found
            )
        )
    canvas.text(-30, y.start + 62, said[-1], size=15, bold=True)
    key = _("A line is two standard errors each way. × means that no draw fitted.")
    canvas.text(-30, y.start + 84, key, size=12, fill=MUTED)
    return canvas.picture(
        _("Estimates against the exact {exact}. {estimates}.").format(
            exact=decimal(exact), estimates=joined(said, "; ")
        )
    )


def explore_weather() -> Widget:
    """The chance of sun on each day, from a sunny and from a rainy start, with sliders for the weather.

    >>> explore_weather()
    [Widget: P(sun | sun the day before); P(rain | rain the day before)]
    """
    chances = [Fraction(n, 20) for n in range(21)]
    controls = {
        "sun": slider(_("P(sun | sun the day before)"), chances, Fraction(9, 10)),
        "rain": slider(_("P(rain | rain the day before)"), chances, Fraction(1, 2)),
    }
    return Widget(_draw_weather, controls)


def _draw_weather(sun: Fraction, rain: Fraction) -> Picture:
    transition = {"sun": {"sun": sun, "rain": 1 - sun}, "rain": {"sun": 1 - rain, "rain": rain}}
    x, y = Scale(0.5, DAYS + 0.5, 0, 500), Scale(-0.04, 1.04, 210, 0)
    canvas = Canvas()
    draw_axes(
        canvas,
        (x, y),
        (pgettext("axis", "day"), _("P(sun)")),
        [(day, str(day)) for day in range(1, DAYS + 1, 2)],
    )
    said = []
    starts = [
        (1, ORANGE, _("starting from sun"), _("From sun, the first days have {chances}.")),
        (0, BLUE, _("starting from rain"), _("From rain, the first days have {chances}.")),
    ]
    for row, (start, colour, name, first_days) in enumerate(starts):
        shares = [Fraction(start)]
        while len(shares) < DAYS:
            shares.append(shares[-1] * sun + (1 - shares[-1]) * (1 - rain))
        points = [(x(day), y(float(share))) for day, share in enumerate(shares, 1)]
        key = (150 + 180 * row, -16)
        canvas.line(points, colour, 1.5)
        shape: Shape = "square" if row else "dot"
        canvas.marks([*points, key], colour, 7 if row else 11, shape, hollow=not row)
        canvas.text(key[0] + 12, key[1], name, size=13)
        said.append(first_days.format(chances=joined(map(decimal, shares[:4]))))
    result = _("Every distribution is stationary")
    if min(sun, rain) < 1:
        level = stationary(transition)["sun"]
        canvas.line([(x.start, y(float(level))), (x.end, y(float(level)))], INK, dashed=True)
        result = _("The dashed line is the stationary P(sun): {probability}").format(
            probability=both_ways(level)
        )
    canvas.text(-30, y.start + 62, result, bold=True)
    return canvas.picture(
        _("The probability of sun over {days} days. {starts} {result}.").format(
            days=DAYS, starts=sentences(*said), result=result
        )
    )
