"""How each kind of result looks as a cell's output.

The views are found by class name, and import what they need when they are called. So showing a
table loads neither scikit-learn nor networkx.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pandas as pd

from course_utils.formatting import both_ways, decimal, is_short_decimal, joined, sentences
from course_utils.language import _, pgettext
from course_utils.showing import Shown, View, grid_html, grid_view

if TYPE_CHECKING:
    from course_utils.naive_bayes.classifier import NaiveBayes
    from course_utils.naive_bayes.explanation import Explanation
    from course_utils.networks.bayes_net import BayesNet
    from course_utils.networks.elimination import Elimination
    from course_utils.networks.independence import Separation
    from course_utils.networks.sampling import Estimate
    from course_utils.tables.table import Table

ROWS_SHOWN, FEATURES_SHOWN = 64, 20
FEW_DRAWS = 100


def view(result: Shown) -> View:
    """The view for the result's class, or for the nearest class that it inherits from."""
    kind = next(kind.__name__ for kind in type(result).__mro__ if kind.__name__ in _VIEWS)
    return _VIEWS[kind](result)


def _table(table: Table) -> View:
    numbers = table.to_frame().head(ROWS_SHOWN).astype(object)
    are_short = all(map(is_short_decimal, numbers.to_numpy().flat))
    return grid_view(
        numbers.map(decimal if are_short else both_ways),
        heading=table.name if len(table.variables) > 1 else "",
        footnote=_("… {count:,} entries in all").format(count=len(table))
        if numbers.size < len(table)
        else "",
    )


def _classifier(model: NaiveBayes) -> View:
    call = super(Shown, model).__repr__()
    if not hasattr(model, "classes_"):
        return View(call)
    lines = [f"  {name}: {kind}" for name, kind in model.kinds_.items()]
    if len(lines) > FEATURES_SHOWN:
        lines[FEATURES_SHOWN:] = [
            "  " + _("and {count:,} more columns").format(count=len(lines) - FEATURES_SHOWN)
        ]
    kinds = (
        pd.Series(model.kinds_)
        .rename_axis(pgettext("model", "feature"))
        .to_frame(pgettext("model", "likelihood"))
    )
    counts = zip(model.classes_, model.class_count_, strict=True)
    classes = joined(f"{label} ({count:,})" for label, count in counts)
    heading = _("Naive Bayes with smoothing {smoothing}").format(smoothing=model.smoothing)
    footnote = _("Classes, with their training rows: {classes}").format(classes=classes)
    return View("\n".join([call, *lines]), lambda: grid_html(kinds, heading, footnote))


def _explanation(explanation: Explanation) -> View:
    from course_utils.display.working import working

    return grid_view(working(explanation))


def _network(net: BayesNet) -> View:
    from course_utils.display.graphs import draw_graph
    from course_utils.display.layout import MOST_ARROWS, MOST_NODES

    text = "BayesNet: " + " ".join(net.table(name).name for name in net.variables)
    if len(net.variables) > MOST_NODES or sum(map(len, net.graph.values())) > MOST_ARROWS:
        return View(text)
    return View(text, lambda: draw_graph(net)._repr_html_())


def _separation(verdict: Separation) -> View:
    from course_utils.display.paths import verdict_lines

    return View("\n".join(verdict_lines(verdict)))


def _elimination(elimination: Elimination) -> View:
    columns = {
        pgettext("elimination", "sum out"): elimination.order,
        pgettext("elimination", "from a table of"): [joined(scope) for scope in elimination.scopes],
        pgettext("elimination", "entries"): list(map(decimal, elimination.sizes)),
    }
    steps = pd.RangeIndex(1, len(elimination.order) + 1, name=pgettext("elimination", "step"))
    return grid_view(pd.DataFrame(columns, steps))


def _estimate(estimate: Estimate) -> View:
    table, errors, worth = estimate.table, estimate.errors, estimate.effective
    cells = [f"{decimal(table[state])} ± {decimal(2 * errors[state])}" for state in table]
    methods = {
        "forward": pgettext("sampling", "forward"),
        "rejection": pgettext("sampling", "rejection"),
        "weighting": pgettext("sampling", "weighting"),
        "gibbs": pgettext("sampling", "gibbs"),
    }
    how = _("Method: {method}. {draws:,} draws, worth about {worth:,.0f}.").format(
        method=methods[estimate.method], draws=estimate.draws, worth=worth
    )
    doubt = _("That is too few to trust, even for the margin.") if worth < FEW_DRAWS else ""
    return grid_view(
        pd.DataFrame({table.name: cells}, table.to_frame().index),
        footnote=sentences(how, doubt, _("± is two standard errors.")),
    )


_VIEWS: dict[str, Callable[[Any], View]] = {
    "Table": _table,
    "NaiveBayes": _classifier,
    "Explanation": _explanation,
    "BayesNet": _network,
    "Separation": _separation,
    "Elimination": _elimination,
    "Estimate": _estimate,
}
