"""Placing a graph's boxes and arrows, with Graphviz."""

import math
from collections.abc import Mapping

from course_utils.display.canvas import MUTED, Canvas, Point
from course_utils.networks.graph import Graph, parents_first

POINTS_PER_INCH = 72
MOST_NODES = 150


def draw_arrows(
    canvas: Canvas, graph: Graph, sizes: Mapping[str, Point], sideways: bool = False
) -> dict[str, Point]:
    """Draw the arrows between boxes of these sizes, and return each box's top left corner."""
    import pygraphviz

    parents_first(graph)
    if len(graph) > MOST_NODES:
        raise ValueError(f"A picture has room for {MOST_NODES} variables, not {len(graph):,}.")
    # Graphviz sees numbers and sizes only. No label can confuse it, and no font can move a box.
    number = {name: str(index) for index, name in enumerate(graph)}
    layout = pygraphviz.AGraph(directed=True, rankdir="LR" if sideways else "TB", ranksep=0.5)
    layout.node_attr.update(shape="box", fixedsize=True, label="")
    for name in graph:
        width, height = (math.ceil(side) / POINTS_PER_INCH for side in sizes[name])
        layout.add_node(number[name], width=width, height=height)
    arrows = [(number[parent], number[name]) for name in graph for parent in graph[name]]
    layout.add_edges_from(arrows)
    layout.layout("dot")
    for arrow in arrows:
        tip, *curve = map(_point, layout.get_edge(*arrow).attr["pos"].removeprefix("e,").split())
        canvas.line(curve, MUTED, 1.8, curved=True)
        (x, y), (across, down) = curve[-1], (tip[0] - curve[-1][0], tip[1] - curve[-1][1])
        wings = (x - down * 0.4, y + across * 0.4), (x + down * 0.4, y - across * 0.4)
        canvas.line([wings[0], tip, wings[1]], MUTED, fill=MUTED)
    centres = {name: _point(layout.get_node(number[name]).attr["pos"]) for name in graph}
    return {
        name: (x - sizes[name][0] / 2, y - sizes[name][1] / 2) for name, (x, y) in centres.items()
    }


def _point(text: str) -> Point:
    """Graphviz's 'x,y', to the nearest pixel and with y turned to grow downwards."""
    x, y = (round(float(part)) for part in text.split(","))
    return x, -y
