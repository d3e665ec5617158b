"""A network drawn three ways: the graph alone, with its tables, and with bars."""

from itertools import product

from course_utils.display.canvas import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PALE_BLUE,
    PAPER,
    RULE,
    Canvas,
    Point,
    text_width,
    widest,
)
from course_utils.display.layout import draw_arrows
from course_utils.display.picture import Picture
from course_utils.formatting import decimal, event_text, percent
from course_utils.labels import Event
from course_utils.networks import BayesNet
from course_utils.networks.graph import Graph
from course_utils.tables import Table

HEADING, ROW, PAD, BAR = 26, 19, 9, 70
MOST_ROWS = 32


def draw_graph(graph: Graph | BayesNet, sideways: bool = False) -> Picture:
    """The variables and arrows of a network, or of a dictionary `{variable: its parents}`."""
    graph = graph.graph if isinstance(graph, BayesNet) else graph
    sizes = {name: (text_width(name, bold=True) + 24, 32.0) for name in graph}
    canvas = Canvas()
    for name, (x, y) in draw_arrows(canvas, graph, sizes, sideways).items():
        canvas.box(x, y, *sizes[name], PALE_BLUE, BLUE, 1.5, 6)
        canvas.text(x + sizes[name][0] / 2, y + 16, name, "middle", bold=True)
    return canvas.picture(_describe_arrows(graph))


def draw_tables(net: BayesNet) -> Picture:
    """The graph with each variable's table inside its box."""
    tables = {name: net.table(name) for name in net.variables}
    grids = {name: _grid(table) for name, table in tables.items()}
    widths = {
        name: [widest(column, 13, bold=True) + 14 for column in zip(*grid, strict=True)]
        for name, grid in grids.items()
    }
    sizes = {
        name: _size(tables[name].name, sum(widths[name]) - 14, len(grid))
        for name, grid in grids.items()
    }
    canvas = Canvas()
    for name, (x, y) in draw_arrows(canvas, net.graph, sizes).items():
        _draw_frame(canvas, (x, y), sizes[name], tables[name].name)
        for row, cells in enumerate(grids[name]):
            for column, cell in enumerate(cells):
                is_parent = column < len(tables[name].parents)
                canvas.text(
                    x + PAD + sum(widths[name][:column]),
                    y + HEADING + 14 + ROW * row,
                    cell,
                    size=13,
                    fill=MUTED if is_parent else INK,
                    bold=row == 0,
                )
    contents = (
        f"{tables[name].name}, with columns " + "; ".join(map(", ".join, grid))
        for name, grid in grids.items()
    )
    return canvas.picture(f"{_describe_arrows(net.graph)} Tables: {'. '.join(contents)}.")


def draw_network(net: BayesNet, given: Event | None = None) -> Picture:
    """The graph with bars for P(variable | given) inside each box."""
    given = given or {}
    after = net.marginals(given)
    before = net.marginals() if given else {}
    # A box keeps its size when it is observed, so that the layout stays still.
    sizes = {
        name: _size(f"{name} ●", widest(shares, 13) + BAR + 62, len(shares))
        for name, shares in after.items()
    }
    canvas = Canvas()
    corners = draw_arrows(canvas, net.graph, sizes)
    for name, (x, y) in corners.items():
        observed = name in given
        _draw_frame(canvas, (x, y), sizes[name], f"{name} ●" if observed else name, observed)
        right = x + sizes[name][0] - PAD
        for row, (state, share) in enumerate(after[name].items()):
            height, start = y + HEADING + 14 + ROW * row, right - 54 - BAR
            canvas.text(x + PAD, height, state, size=13)
            canvas.bar(start, height, BAR, float(share), ORANGE if observed else BLUE)
            canvas.text(right, height, percent(share), "end", 13)
            if given and not observed:
                tick = start + BAR * float(before[name][state])
                canvas.box(tick - 1.25, height - 8, 2.5, 16, INK, PAPER, 0.8)
    if given:
        bottom = max(y + sizes[name][1] for name, (_, y) in corners.items())
        key = "● marks what is observed. A tick marks where the bar ended before any evidence."
        canvas.text(min(x for x, _ in corners.values()), bottom + 22, key, size=13, fill=MUTED)
    bars = (
        f"{name}: " + ", ".join(f"{state} {percent(share)}" for state, share in shares.items())
        for name, shares in after.items()
    )
    evidence = f"Given {event_text(given)}" if given else "With no evidence"
    return canvas.picture(f"{_describe_arrows(net.graph)} {evidence}, {'; '.join(bars)}.")


def _size(title: str, inner_width: float, rows: int) -> Point:
    return max(inner_width, text_width(title, bold=True)) + 2 * PAD, HEADING + ROW * rows + 9


def _draw_frame(canvas: Canvas, corner: Point, size: Point, title: str, dark: bool = False) -> None:
    (x, y), (width, height) = corner, size
    canvas.box(x, y, width, height, PAPER)
    canvas.box(x, y, width, HEADING, INK if dark else PALE_BLUE)
    canvas.box(x, y, width, height, "none", INK if dark else RULE, 2 if dark else 1.5, 2)
    canvas.text(x + PAD, y + HEADING / 2, title, fill=PAPER if dark else INK, bold=True)


def _grid(table: Table) -> list[list[str]]:
    """A conditional table as lines of text: the parents' states, then the probabilities."""
    states = table.states(table.variables[-1])
    if len(table) > MOST_ROWS * len(states):
        raise ValueError(f"{table.name} has too many rows to draw. The limit is {MOST_ROWS}.")
    keys = product(*map(table.states, table.parents))
    rows = table.array.reshape(-1, len(states)).tolist()
    body = [[*map(str, key), *map(decimal, row)] for key, row in zip(keys, rows, strict=True)]
    return [[*table.parents, *map(str, states)], *body]


def _describe_arrows(graph: Graph) -> str:
    parts = [
        f"to {name} from {' and '.join(parents)}" for name, parents in graph.items() if parents
    ]
    arrows = f"Arrows run {'; '.join(parts)}." if parts else "There are no arrows."
    return f"A graph of {', '.join(graph)}. {arrows}"
