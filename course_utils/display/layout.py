"""Placing a graph's boxes and arrows."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from course_utils.display.canvas import Canvas, Point
from course_utils.display.style import MUTED, PAPER
from course_utils.formatting import listing
from course_utils.language import _
from course_utils.names import name_list
from course_utils.networks.graph import Arrow, Graph
from course_utils.quantities import Array

POINTS_PER_INCH = 72
MOST_NODES, MOST_ARROWS = 150, 400


class Pen(NamedTuple):
    """How an arrow is drawn."""

    colour: str = MUTED
    thickness: float = 1.8
    dashed: bool = False
    head: bool = True
    sign: str = ""
    """Written halfway along."""


def draw_arrows(
    canvas: Canvas,
    graph: Graph,
    sizes: Mapping[str, Point],
    sideways: bool = False,
    pens: Mapping[Arrow, Pen] | None = None,
) -> dict[str, Point]:
    """Draw the arrows between boxes of these sizes, and return each box's top left corner.

    An arrow that has a pen but is not in the graph is drawn too, without changing the boxes' levels.
    """
    pens = pens or {}
    own = dict.fromkeys(((parent, name) for name in graph for parent in graph[name]), True)
    arrows = own | {arrow: False for arrow in pens if arrow not in own}
    if len(graph) > MOST_NODES or len(arrows) > MOST_ARROWS:
        raise ValueError(
            _(
                "A picture has room for {most_variables} variables and {most_arrows} arrows, not "
                "{variables:,} and {arrows:,}."
            ).format(
                most_variables=MOST_NODES,
                most_arrows=MOST_ARROWS,
                variables=len(graph),
                arrows=len(arrows),
            )
        )
    number = {name: index for index, name in enumerate(graph)}
    edges = tuple((number[a], number[b], is_own) for (a, b), is_own in arrows.items())
    centres, curves = _place(tuple(sizes[name] for name in graph), edges, sideways)
    canvas.laid_out_by_graphviz = True
    for arrow, (tip, *curve) in zip(arrows, curves, strict=True):
        draw_arrow(canvas, curve, tip, pens.get(arrow, Pen()))
    return {
        name: (x - sizes[name][0] / 2, y - sizes[name][1] / 2)
        for name, (x, y) in zip(graph, centres, strict=True)
    }


def draw_straight_arrows(
    canvas: Canvas,
    graph: Graph,
    sizes: Mapping[str, Point],
    places: Mapping[str, Point],
    pens: Mapping[Arrow, Pen],
) -> dict[str, Point]:
    """The same, for boxes that the author has put in columns and rows."""
    if set(name_list(places)) != set(graph) or len(set(map(tuple, places.values()))) < len(graph):
        raise ValueError(
            _("Give each of {names} a (column, row) of its own.").format(names=listing(graph))
        )
    step = np.max(list(sizes.values()), axis=0) + np.array([36, 44])
    centres = {name: step * place for name, place in places.items()}

    def edge(name: str, towards: Array) -> Array:
        """Where a line from the centre of a box leaves it."""
        return np.asarray(centres[name] + towards / max(2 * abs(towards) / sizes[name]))

    for child, parents in graph.items():
        for parent in parents:
            way = centres[child] - centres[parent]
            start, tip = edge(parent, way), edge(child, -way)
            line = np.linspace(start, tip - 10 * way / np.hypot(*way), 4)
            draw_arrow(canvas, list(map(tuple, line)), tuple(tip), pens.get((parent, child), Pen()))
    return {name: tuple(centre - np.divide(sizes[name], 2)) for name, centre in centres.items()}


def draw_arrow(canvas: Canvas, curve: list[Point], tip: Point, pen: Pen) -> None:
    """A Bézier curve, continued to the tip by an arrowhead."""
    canvas.line(curve, pen.colour, pen.thickness, pen.dashed, curved=True)
    x, y = curve[-1]
    if pen.head:
        spread = 0.25 + pen.thickness / 12
        across, down = (tip[0] - x) * spread, (tip[1] - y) * spread
        head = [(x - down, y + across), tip, (x + down, y - across)]
        canvas.line(head, pen.colour, fill=pen.colour)
    else:
        canvas.line([(x, y), tip], pen.colour, pen.thickness)
    if pen.sign:
        # The curve is a chain of pieces, each with four control points. Find the middle of the chain.
        half, is_odd = divmod(len(curve) // 3, 2)
        a, b, c, d = np.array(curve[3 * half : 3 * half + 4])
        x, y = (a + 3 * (b + c) + d) / 8 if is_odd else a
        canvas.marks([(x, y)], pen.colour, 16)
        canvas.text(x, y, pen.sign, "middle", 13, PAPER, bold=True)


@lru_cache(64)
def _place(
    sizes: tuple[Point, ...], edges: tuple[tuple[int, int, bool], ...], sideways: bool
) -> tuple[list[Point], list[list[Point]]]:
    """Each box's centre, and each arrow's tip followed by its curve."""
    import pygraphviz

    # Graphviz sees numbers and sizes only. No label can confuse it, and no font can move a box.
    layout = pygraphviz.AGraph(directed=True, rankdir="LR" if sideways else "TB")
    layout.graph_attr.update(ranksep=0.5, nodesep=0.12 if len(sizes) >= 20 else 0.25)
    layout.node_attr.update(shape="box", fixedsize=True, label="")
    for node, size in enumerate(sizes):
        width, height = (math.ceil(side) / POINTS_PER_INCH for side in size)
        layout.add_node(node, width=width, height=height)
    for tail, head, sets_level in edges:
        # An extra arrow may join two boxes side by side, and needs room between them.
        layout.add_edge(
            tail, head, constraint=str(sets_level).lower(), minlen=1 if sets_level else 4
        )
    layout.layout("dot")
    routes = (layout.get_edge(tail, head).attr["pos"] for tail, head, _ in edges)
    return (
        [_point(layout.get_node(node).attr["pos"]) for node in range(len(sizes))],
        [[_point(text) for text in route.removeprefix("e,").split()] for route in routes],
    )


def _point(text: str) -> Point:
    """Graphviz's 'x,y', to the nearest pixel and with y turned to grow downwards."""
    x, y = (round(float(part)) for part in text.split(","))
    return x, -y
