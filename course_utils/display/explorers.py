"""The widgets of the chapters."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import pandas as pd

from course_utils.columns import encode, require_frame
from course_utils.display.canvas import BLUE, Canvas
from course_utils.display.crowd import draw_crowd
from course_utils.display.factors import draw_factors
from course_utils.display.mosaic import draw_mosaic
from course_utils.display.network import draw_network
from course_utils.display.picture import Picture
from course_utils.display.two_way import draw_two_way
from course_utils.display.widget import MANY_CONTROLS, Control, Widget
from course_utils.formatting import decimal, equals, event_text, percent
from course_utils.labels import Event, State, positions, require_variable
from course_utils.naive_bayes.categorical import Categorical
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.tables import Table
from course_utils.tables.table import require_table

_UNKNOWN = object()


def explore_share() -> Widget:
    """A bag of twenty marbles, with a slider for how many are solid."""

    def draw(values: Mapping[str, int]) -> Picture:
        solid, total = values["solid"], 20
        centres = [(30 * (n % 10), 30 * (n // 10)) for n in range(total)]
        canvas = Canvas()
        canvas.marks(centres[:solid], BLUE, 22)
        canvas.marks(centres[solid:], BLUE, 22, hollow=True)
        result = f"P(solid) = {solid}/{total} {equals(Fraction(solid, total))}"
        canvas.text(-11, 68, result, size=16, bold=True)
        return canvas.picture(f"{total} marbles, of which {solid} are solid. {result}.")

    options = [(str(count), count) for count in range(21)]
    return Widget(draw, {"solid": Control("solid marbles", options, 5, kind="slider")})


def explore_table(counts: Table) -> Widget:
    """A table of two variables, with a menu for the row or column to condition on."""
    require_table(counts)
    if len(counts.variables) != 2:
        raise ValueError(
            f"This needs two variables, not {len(counts.variables)}. Sum out the rest."
        )
    events = [{name: state} for name in counts.variables for state in counts.states(name)]
    options = [("nothing", {}), *((event_text(event), event) for event in events)]
    return Widget(
        lambda values: draw_two_way(counts, values["given"]),
        {"given": Control("given", options, 1)},
    )


def explore_overlap() -> Widget:
    """Two events of fixed probability, with a slider for how much they overlap."""
    total, tea, coffee = 100, 40, 30

    def draw(values: Mapping[str, int]) -> Picture:
        both = values["both"]
        counts = [[both, tea - both], [coffee - both, total - tea - coffee + both]]
        drinks = Table({"tea": ["yes", "no"], "coffee": ["yes", "no"]}, counts)
        return draw_mosaic(drinks, "tea", "coffee")

    options = [(str(count), count) for count in range(coffee + 1)]
    return Widget(draw, {"both": Control("people who drink both", options, 24, kind="slider")})


def explore_crowd() -> Widget:
    """A thousand passengers, with sliders for the prior and the detector's two rates."""
    shares = [Fraction(n, 100) for n in range(101)]
    options = [(percent(share), share) for share in shares]
    controls = {
        "metal": Control("P(metal)", options, 30, kind="slider"),
        "hit": Control("P(alarm | metal)", options, 97, kind="slider"),
        "false_alarm": Control("P(alarm | no metal)", options, 5, kind="slider"),
    }
    return Widget(lambda values: draw_crowd(**values), controls)


def explore_classifier(frame: pd.DataFrame, label: str, start: Event | None = None) -> Widget:
    """Naive Bayes on columns of labels, with a menu for each and a slider for the smoothing."""
    require_variable(label, list(require_frame(frame).columns))
    features = frame.drop(columns=label).rename(columns=str)
    controls: dict[Any, Control] = {
        **_menus({str(name): encode(column)[1] for name, column in features.items()}, start)
    }
    amounts = [Fraction(text) for text in ("0", "0.1", "0.5", "1", "2", "5", "10", "100")]
    # The slider's key is None, which no column's name can clash with.
    controls[None] = Control("smoothing", [(decimal(a), a) for a in amounts], kind="slider")

    def draw(values: Mapping[Any, Any]) -> Picture:
        model = NaiveBayes(values[None], dict.fromkeys(features, Categorical())).fit(
            features, frame[label]
        )
        return draw_factors(
            model.explain(_known({name: values[name] for name in features.columns}))
        )

    return Widget(draw, controls)


def explore_network(net: BayesNet, given: Event | None = None) -> Widget:
    """A network with bars in its boxes, and a menu of evidence for each variable."""
    require_network(net)
    names = sorted(net.variables) if len(net.variables) > MANY_CONTROLS else net.variables
    controls = _menus({name: net.states(name) for name in names}, given)
    return Widget(lambda values: draw_network(net, _known(values)), controls)


def _menus(states: Mapping[str, Iterable[State]], start: Event | None) -> dict[str, Control]:
    """A menu for each variable: 'unknown', and then its states."""
    listed = {name: tuple(own) for name, own in states.items()}
    chosen = positions(start, listed)
    return {
        name: Control(
            name, [("(unknown)", _UNKNOWN), *((str(s), s) for s in own)], chosen.get(name, -1) + 1
        )
        for name, own in listed.items()
    }


def _known(values: Mapping[str, Any]) -> dict[str, State]:
    return {name: value for name, value in values.items() if value is not _UNKNOWN}
