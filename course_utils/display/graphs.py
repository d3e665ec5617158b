"""Graphs drawn as named boxes and arrows."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from course_utils.display.canvas import Canvas, Picture, Point, text_width
from course_utils.display.layout import Pen, draw_arrow, draw_arrows, draw_straight_arrows
from course_utils.display.style import BLUE, INK, MUTED, ORANGE, PALE_BLUE, PAPER, PURPLE
from course_utils.formatting import joined, sentences
from course_utils.language import N_, _, ngettext, pgettext
from course_utils.names import variable_list
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.graph import (
    Arrow,
    Graph,
    graph_differences,
    read_graph,
    reversible_arrows,
)
from course_utils.tables.table import Table

TALL = 32.0


class Look(NamedTuple):
    """How a box is drawn."""

    fill: str = PALE_BLUE
    stroke: str = BLUE
    thickness: float = 1.5
    ink: str = INK
    badge: str = ""


OBSERVED = Look(INK, INK, ink=PAPER)
DIFFERENCES = {
    "missing": Pen(BLUE, 2, dashed=True, sign="−"),
    "extra": Pen(ORANGE, 2.5, sign="+"),
    "misdirected": Pen(PURPLE, 2.5, sign="?"),
}


# For each kind of difference: its count in the key, and one such link in words.
_COUNTED = {
    "missing": N_("{count} missing"),
    "extra": N_("{count} extra"),
    "misdirected": N_("{count} misdirected"),
}
_DESCRIBED = {
    "missing": N_("The link of {a} and {b} is missing."),
    "extra": N_("The link of {a} and {b} is extra."),
    "misdirected": N_("The link of {a} and {b} is misdirected."),
}


def draw_boxes(
    canvas: Canvas,
    graph: Graph,
    looks: Mapping[str, Look] | None = None,
    pens: Mapping[Arrow, Pen] | None = None,
    sideways: bool = False,
    places: Mapping[str, Point] | None = None,
) -> None:
    """The graph, with some boxes and arrows picked out."""
    size = 14 if len(graph) < 20 else 11
    height = TALL * size / 14
    sizes = {name: (text_width(name, size, bold=True) + 1.6 * size, height) for name in graph}
    if places is None:
        corners = draw_arrows(canvas, graph, sizes, sideways, pens)
    else:
        corners = draw_straight_arrows(canvas, graph, sizes, places, pens or {})
    for name, (x, y) in corners.items():
        look, width = (looks or {}).get(name, Look()), sizes[name][0]
        canvas.box(x, y, width, height, look.fill, look.stroke, look.thickness, 6)
        canvas.text(x + width / 2, y + height / 2, name, "middle", size, look.ink, bold=True)
        if look.badge:
            canvas.marks([(x + width - 2, y + 2)], ORANGE, 18)
            canvas.text(x + width - 2, y + 2, look.badge, "middle", 15, PAPER, bold=True)


def draw_graph(
    graph: Graph | BayesNet,
    sideways: bool = False,
    given: Iterable[str] = (),
    undecided: bool = False,
    places: Mapping[str, Point] | None = None,
) -> Picture:
    """Draw a network's graph, or a dictionary `{variable: its parents}`. Given variables are dark.

    With `undecided`, an arrow whose direction data cannot reveal is drawn as a plain line.
    `places` gives each variable its (column, row), in place of the automatic layout.

    >>> draw_graph({"rain": [], "wet": ["rain"]})
    [Picture: A graph of rain, wet. An arrow runs to wet from rain.]
    """
    if isinstance(graph, Table | list | tuple):
        require_network(graph)
    graph = read_graph(graph.graph if isinstance(graph, BayesNet) else graph)
    observed, lines = variable_list(given, graph), reversible_arrows(graph) if undecided else []
    looks, pens = dict.fromkeys(observed, OBSERVED), dict.fromkeys(lines, Pen(head=False))
    canvas = Canvas()
    draw_boxes(canvas, graph, looks, pens, sideways, places)
    seen = _("Observed: {names}.").format(names=joined(observed))
    plain = _("Drawn with no direction: {links}.").format(links=joined(map(describe_link, lines)))
    return canvas.picture(
        sentences(describe_arrows(graph), seen * bool(observed), plain * bool(lines))
    )


def draw_differences(learned: Graph, true: Graph) -> Picture:
    """The true graph, marked with what a learned one has missed, added or misdirected.

    >>> draw_differences(learned={"a": [], "b": []}, true={"a": [], "b": ["a"]})
    [Picture: The true graph of 2 variables. The learned one differs. The link of a ...]
    """
    differences, true = graph_differences(learned, true), read_graph(true)
    pens = {
        (a, b) if a in true[b] or kind == "extra" else (b, a): DIFFERENCES[kind]
        for (a, b), kind in differences.items()
    }
    canvas = Canvas()
    draw_boxes(canvas, true, pens=pens)
    left, top = canvas.bounds()[:2]
    kinds: list[str] = list(differences.values())
    for index, (kind, pen) in enumerate(DIFFERENCES.items()):
        x, y = left + 150 * index, top - 24
        draw_arrow(canvas, [(x, y), (x + 10, y), (x + 24, y), (x + 34, y)], (x + 43, y), pen)
        canvas.text(
            x + 50, y, _(_COUNTED[kind]).format(count=kinds.count(kind)), size=13, fill=MUTED
        )
    faults = [_(_DESCRIBED[kind]).format(a=a, b=b) for (a, b), kind in differences.items()]
    text = _("The true graph of {count} variables. In the learned one, nothing differs.")
    if faults:
        text = _("The true graph of {count} variables. The learned one differs.")
    return canvas.picture(sentences(text.format(count=len(true)), *faults))


def describe_link(link: Arrow) -> str:
    return pgettext("link", "{a} to {b}").format(a=link[0], b=link[1])


def describe_arrows(graph: Graph) -> str:
    arrows = [
        ngettext(
            "An arrow runs to {child} from {parents}.",
            "Arrows run to {child} from {parents}.",
            len(parents),
        ).format(child=name, parents=joined(parents, " and "))
        for name, parents in graph.items()
        if parents
    ]
    nodes = _("A graph of {names}.").format(names=joined(graph))
    return sentences(nodes, *arrows or [_("There are no arrows.")])
