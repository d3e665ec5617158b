"""Decision networks and decision trees, with each kind of node in its usual shape."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

from course_utils.display.canvas import Canvas, Picture, Point, text_width
from course_utils.display.graphs import describe_arrows
from course_utils.display.layout import Pen, draw_arrow
from course_utils.display.style import (
    BLUE,
    GREEN,
    MUTED,
    ORANGE,
    PALE_BLUE,
    PALE_GREEN,
    PALE_ORANGE,
)
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, joined, listing, sentences
from course_utils.language import _
from course_utils.names import variable_list
from course_utils.networks.graph import Graph, read_graph
from course_utils.quantities import Number, to_number

# An oval, a rectangle and a diamond are the points at distance 1 under three norms.
NORMS = {"chance": 2, "decision": math.inf, "utility": 1}
COLOURS = {
    "chance": (BLUE, PALE_BLUE),
    "decision": (ORANGE, PALE_ORANGE),
    "utility": (GREEN, PALE_GREEN),
}
COLUMN, ROW = 172, 40


def draw_decision_network(
    graph: Graph, decisions: Iterable[str], utilities: Iterable[str], places: Mapping[str, Point]
) -> Picture:
    """Draw `{node: its parents}`, with each node at its (column, row). Information arcs are dashed.

    >>> places = {"act": (0, 0), "U": (1, 0)}
    >>> draw_decision_network({"act": [], "U": ["act"]}, ["act"], ["U"], places)
    [Picture: A graph of act, U. An arrow runs to U from act. Decision nodes: act. Utility nodes: U.]
    """
    graph = read_graph(graph)
    decisions, utilities = variable_list(decisions, graph), variable_list(utilities, graph)
    if set(places) != set(graph) or len(set(map(tuple, places.values()))) < len(graph):
        raise ValueError(
            _("Give each of {names} a (column, row) of its own.").format(names=listing(graph))
        )
    kinds = dict.fromkeys(graph, "chance") | dict.fromkeys(decisions, "decision")
    kinds |= dict.fromkeys(utilities, "utility")
    half = np.array([round(max(text_width(name, bold=True) for name in graph) / 2) + 20, 24])
    centres = {name: (2 * half + 50) * np.add(places[name], 1) for name in graph}
    canvas = Canvas()
    for child, kind in kinds.items():
        for parent in graph[child]:
            way = centres[child] - centres[parent]
            start = centres[parent] + way / np.linalg.norm(way / half, NORMS[kinds[parent]])
            tip = centres[child] - way / np.linalg.norm(way / half, NORMS[kind])
            line = np.linspace(start, tip - 10 * way / np.hypot(*way), 4)
            draw_arrow(canvas, list(map(tuple, line)), tuple(tip), Pen(dashed=kind == "decision"))
        _draw_node(canvas, kind, tuple(centres[child]), tuple(half), child)
    named = _("Decision nodes: {decisions}. Utility nodes: {utilities}.").format(
        decisions=joined(decisions), utilities=joined(utilities)
    )
    return canvas.picture(sentences(describe_arrows(graph), named))


def draw_decision_tree(tree: Any, solved: bool = False) -> Picture:
    """Draw a tree. A decision is `{action: tree}`, and chance is `[(state, probability, tree), …]`.

    An end is a utility. With `solved`, each node shows its value, and the best actions are thick.

    >>> draw_decision_tree({"bet": [("win", 0.5, 8), ("lose", 0.5, -2)], "pass": 0}, solved=True)
    [Picture: A decision tree: (bet: (win 0.5: 8; lose 0.5: -2) = 3; pass: 0) = 3 by bet.]
    """
    canvas, rows = Canvas(), count(1)

    def draw(node: Any, x: int) -> tuple[Number, float, str]:
        """The node's value, its height in the picture, and the same in words."""
        if not isinstance(node, dict | list):
            value, y = to_number(node, _("Check the ends of the tree.")), ROW * float(next(rows))
            canvas.text(x - 18, y, decimal(value), bold=True)
            return value, y, decimal(value)
        kind, branches = "decision" if isinstance(node, dict) else "chance", _branches(node)
        labels, chances, subtrees = zip(*branches, strict=True)
        values, heights, words = zip(*(draw(rest, x + COLUMN) for rest in subtrees), strict=True)
        weighted = sum(p * v for p, v in zip(chances, values, strict=True))
        value, y = max(values) if kind == "decision" else weighted, (heights[0] + heights[-1]) / 2
        best, said = [], []
        for label, worth, height, rest in zip(labels, values, heights, words, strict=True):
            is_best = solved and kind == "decision" and math.isclose(worth, value)
            points = [(x + 24, y), (x + 44, height), (x + COLUMN - 24, height)]
            canvas.line(points, ORANGE if is_best else MUTED, 4 if is_best else 1.2)
            canvas.text(x + 50, height - 11, label, size=13, bold=is_best)
            best += [label] * is_best
            said.append(f"{label}: {rest}")
        _draw_node(canvas, kind, (x, y), (24, 16), decimal(value, 1) if solved else "")
        text = f"({joined(said, '; ')})" + f" = {decimal(value, 1)}" * solved
        if best:
            text = _("{working} by {actions}").format(working=text, actions=joined(best, " or "))
        return value, y, text

    words = draw(tree, COLUMN)[2]
    return canvas.picture(_("A decision tree: {tree}.").format(tree=words))


def explore_decision_tree(make_tree: Callable[[Fraction, int], Any]) -> Widget:
    """Solve the tree that `make_tree(prior, price)` returns, with a slider for each argument.

    >>> explore_decision_tree(lambda p, price: {"bet": [("win", p, 8), ("lose", 1 - p, -price)]})
    [Widget: prior probability; price of the information]
    """
    controls = {
        "prior": slider(
            _("prior probability"), [Fraction(n, 20) for n in range(1, 20)], Fraction(1, 2)
        ),
        "price": slider(_("price of the information"), range(21), 5),
    }
    return Widget(lambda *settings: draw_decision_tree(make_tree(*settings), solved=True), controls)


def _branches(node: dict[Any, Any] | list[Any]) -> list[tuple[str, Number, Any]]:
    """The label, the probability and the rest of the tree, for each branch. An action counts as 1."""
    if isinstance(node, dict) and node:
        return [(str(action), 1, rest) for action, rest in node.items()]
    if not node or not all(isinstance(each, tuple | list) and len(each) == 3 for each in node):
        raise ValueError(
            _("Write a node as {action: tree, …} or as [(state, probability, tree), …].")
        )
    states, written, subtrees = zip(*node, strict=True)
    chances = [to_number(p, _("Check the probabilities.")) for p in written]
    if min(chances) < 0 or not math.isclose(sum(chances), 1):
        raise ValueError(
            _("The probabilities of {states} must be 0 or more, and add up to 1.").format(
                states=listing(states)
            )
        )
    labels = [f"{state} {decimal(p)}" for state, p in zip(states, chances, strict=True)]
    return list(zip(labels, chances, subtrees, strict=True))


def _draw_node(canvas: Canvas, kind: str, centre: Point, half: Point, text: str) -> None:
    angles = np.linspace(0, 2 * np.pi, 41 if kind == "chance" else 9)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = centre + half * ways / np.linalg.norm(ways, NORMS[kind], axis=1, keepdims=True)
    canvas.line(list(map(tuple, outline)), COLOURS[kind][0], 1.5, fill=COLOURS[kind][1])
    canvas.text(*centre, text, "middle", bold=True)
