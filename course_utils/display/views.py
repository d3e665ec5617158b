"""How tables, models and fractions look as a cell's result."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape

import pandas as pd
from IPython.core.getipython import get_ipython
from sklearn.base import BaseEstimator

from course_utils.display.graphs import draw_graph
from course_utils.display.layout import MOST_ARROWS, MOST_NODES
from course_utils.display.paths import verdict_lines
from course_utils.display.picture import as_plain_text
from course_utils.display.sheets import sheet
from course_utils.formatting import both_ways
from course_utils.naive_bayes import Explanation, NaiveBayes
from course_utils.networks import BayesNet
from course_utils.networks.estimation import Estimate
from course_utils.networks.independence import Separation
from course_utils.networks.stepping import Elimination
from course_utils.showing import to_html, to_text
from course_utils.tables import Table


def show_fractions_as_decimals() -> None:
    """In a notebook, show Fraction(1, 4) as '1/4 = 0.25'."""
    if (shell := get_ipython()) and shell.display_formatter:
        shell.display_formatter.formatters["text/plain"].for_type(
            Fraction, lambda fraction, printer, cycle: printer.text(both_ways(fraction))
        )


def _table_html(text: pd.DataFrame, heading: str = "", footnote: str = "") -> str:
    """A frame of text, with the name of what runs across set above the columns that it names."""

    def cells(tag: str, labels: Iterable[object]) -> str:
        return "".join(f"<{tag}>{escape(str(label))}</{tag}>" for label in labels)

    side, across = [name or "" for name in text.index.names], text.columns
    head = [cells("th", [*side, *across])]
    if across.name:
        name = (
            f'<th colspan="{len(across)}" style="text-align:center">{escape(str(across.name))}</th>'
        )
        head.insert(0, cells("td", [""] * len(side)) + name)
    body = [
        cells("th", key if len(side) > 1 else [key]) + cells("td", row)
        for key, *row in text.itertuples(name=None)
    ]
    top, rest = ("".join(f"<tr>{row}</tr>\n" for row in part) for part in (head, body))
    above = f"<p><b>{escape(heading)}</b></p>" if heading else ""
    below = f"<p>{escape(footnote)}</p>" if footnote else ""
    return as_plain_text(f"{above}<table><thead>{top}</thead><tbody>{rest}</tbody></table>{below}")


for _kind in (Table, Explanation, Elimination, Estimate):
    to_text.register(_kind, lambda result: sheet(result).text())
    to_html.register(_kind, lambda result: _table_html(*sheet(result)))


@to_text.register
def _separation_text(verdict: Separation) -> str:
    return "\n".join(verdict_lines(verdict))


@to_text.register
def _classifier_text(model: NaiveBayes) -> str:
    kinds = model.kinds_ if hasattr(model, "classes_") else {}
    lines = [f"  {name}: {kind}" for name, kind in kinds.items()]
    lines[20:] = [f"  and {len(lines) - 20:,} more columns"] * (len(lines) > 20)
    return "\n".join([BaseEstimator.__repr__(model), *lines])


@to_html.register
def _classifier(model: NaiveBayes) -> str | None:
    if not hasattr(model, "classes_"):
        return None
    counts = zip(model.classes_, model.class_count_, strict=True)
    classes = ", ".join(f"{label} ({count:,})" for label, count in counts)
    return _table_html(
        pd.Series(model.kinds_).rename_axis("feature").to_frame("likelihood"),
        f"Naive Bayes with smoothing {model.smoothing}",
        f"Classes, with their training rows: {classes}",
    )


@to_text.register
def _network_text(net: BayesNet) -> str:
    return "BayesNet: " + " ".join(net.table(name).name for name in net.variables)


@to_html.register
def _network(net: BayesNet) -> str | None:
    fits = len(net.variables) <= MOST_NODES and sum(map(len, net.graph.values())) <= MOST_ARROWS
    return draw_graph(net)._repr_html_() if fits else None
