"""A network drawn with its tables, or with bars for its probabilities, inside its boxes."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from course_utils.display.canvas import Box, Canvas, Picture, Point, text_width, widest
from course_utils.display.graphs import describe_arrows
from course_utils.display.layout import draw_arrows
from course_utils.display.style import BLUE, INK, MUTED, ORANGE, PALE_BLUE, PAPER, RULE, WASH
from course_utils.display.widget import MANY_CONTROLS, Widget, evidence_from, evidence_menus
from course_utils.formatting import decimal, event_text, joined, percent, sentences
from course_utils.labels import Event, as_event
from course_utils.language import _
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.quantities import Number
from course_utils.tables.table import Table

HEADING, ROW, PAD, BAR = 26, 19, 9, 70
MOST_ROWS = 32


def draw_tables(net: BayesNet) -> Picture:
    """The graph with each variable's table inside its box.

    >>> draw_tables(load_asia())
    [Picture: A graph of travel, smoker, TB, cancer, bronchitis, TB or cancer, ...]
    """
    require_network(net)
    grids, widths, sizes, contents = {}, {}, {}, []
    for name in net.variables:
        title, grid = net.table(name).name, _grid(net.table(name))
        grids[name] = grid
        widths[name] = [widest(column, 13, bold=True) + 14 for column in zip(*grid, strict=True)]
        sizes[name] = _size(title, sum(widths[name]) - 14, len(grid))
        contents.append(
            _("{table}, with columns {rows}").format(
                table=title, rows=joined(map(joined, grid), "; ")
            )
        )
    canvas = Canvas()
    for name, (x, y) in draw_arrows(canvas, net.graph, sizes).items():
        _draw_frame(canvas, (x, y), sizes[name], net.table(name).name)
        for row, cells in enumerate(grids[name]):
            for column, cell in enumerate(cells):
                ink = MUTED if column < len(net.parents(name)) else INK
                left, middle = x + PAD + sum(widths[name][:column]), y + HEADING + 14 + ROW * row
                canvas.text(left, middle, cell, size=13, fill=ink, bold=row == 0)
    return canvas.picture(
        _("{graph} Tables: {tables}.").format(
            graph=describe_arrows(net.graph), tables=joined(contents, ". ")
        )
    )


def draw_network(net: BayesNet, given: Event | None = None) -> Picture:
    """The graph with bars for P(variable | given) inside each box.

    >>> draw_network(load_asia(), given={"x-ray": "yes"})
    [Picture: A graph of travel, smoker, TB, cancer, bronchitis, TB or cancer, ...]
    """
    require_network(net)
    return _draw_network(net, as_event(given), net.marginals)


def _draw_network(net: BayesNet, given: Event, priors: Callable[[], dict[str, Table]]) -> Picture:
    after = {name: dict(table) for name, table in net.marginals(given).items()}
    is_large = len(after) >= 20
    before = priors() if given and not is_large else {}
    scale, room = (0.85, 62) if is_large else (1, BAR + 62)
    # A box keeps its size when it is observed, so that the layout stays still.
    sizes = {
        name: _size(f"{name} ●", widest(shares, 13) + room, len(shares), scale)
        for name, shares in after.items()
    }
    canvas, rows = Canvas(), []
    for name, (x, y) in draw_arrows(canvas, net.graph, sizes).items():
        observed = name in given
        _draw_frame(canvas, (x, y), sizes[name], name + " ●" * observed, observed, scale)
        ends = (x + PAD * scale, x + sizes[name][0] - PAD * scale)
        for row, (state, share) in enumerate(after[name].items()):
            was = float(before[name][state]) if before and not observed else None
            height = y + (HEADING + 14 + ROW * row) * scale
            rows.append(_Row(*ends, height, str(state), share, was, observed))
    draw_rows = _draw_compact_rows if is_large else _draw_rows
    draw_rows(canvas, rows)
    if given:
        left, bottom = canvas.bottom_left()
        ticks = _("A tick marks where the bar ended before any evidence.")
        key = sentences(_("● marks what is observed."), ticks * bool(before))
        canvas.text(left, bottom + 22, key, size=13, fill=MUTED)
    bars = (
        f"{name}: " + joined(f"{state} {percent(share)}" for state, share in shares.items())
        for name, shares in after.items()
    )
    text = _("Given {evidence}, {bars}.") if given else _("With no evidence, {bars}.")
    text = text.format(evidence=event_text(given), bars=joined(bars, "; "))
    return canvas.picture(sentences(describe_arrows(net.graph), text))


class _Row(NamedTuple):
    left: float
    right: float
    y: float
    state: str
    share: Number
    was: float | None
    observed: bool


def _draw_rows(canvas: Canvas, rows: list[_Row]) -> None:
    for left, right, y, state, share, was, observed in rows:
        start = right - 54 - BAR
        canvas.text(left, y, state, size=13)
        canvas.bar(start, y, BAR, float(share), ORANGE if observed else BLUE)
        canvas.text(right, y, percent(share), "end", 13)
        if was is not None:
            canvas.tick(start + BAR * was, y)


def _draw_compact_rows(canvas: Canvas, rows: list[_Row]) -> None:
    """The bar runs behind the words, which leaves a large network room for long bars."""

    def bar(row: _Row, share: Number = 1) -> Box:
        return row.left - 3, row.y - 7, round((row.right - row.left + 6) * float(share), 1), 14

    # A browser draws three shapes far sooner than hundreds.
    canvas.boxes([bar(row) for row in rows], WASH)
    for observed, colour in [(False, "#9cc7ee"), (True, "#f6bd85")]:
        canvas.boxes([bar(row, row.share) for row in rows if row.observed == observed], colour)
    for row in rows:
        canvas.text(row.left, row.y, row.state, size=11)
        canvas.text(row.right, row.y, percent(row.share), "end", 11)


def _size(title: str, inner_width: float, rows: int, scale: float = 1) -> Point:
    width = max(inner_width, text_width(title, bold=True)) + 2 * PAD
    return width * scale, (HEADING + ROW * rows + 9) * scale


def _draw_frame(
    canvas: Canvas, corner: Point, size: Point, title: str, dark: bool = False, scale: float = 1
) -> None:
    (x, y), (width, height) = corner, size
    canvas.box(x, y, width, HEADING * scale, INK if dark else PALE_BLUE)
    canvas.box(x, y, width, height, "none", INK if dark else RULE, 2 if dark else 1.5, 2)
    middle, ink = y + HEADING * scale / 2, PAPER if dark else INK
    canvas.text(x + PAD * scale, middle, title, "start", 14 * scale, ink, bold=True)


def _grid(table: Table) -> list[list[str]]:
    """A conditional table as lines of text: the parents' states, then the probabilities."""
    states = table.states(table.variables[-1])
    if len(table) > MOST_ROWS * len(states):
        raise ValueError(
            _("{table} has too many rows to draw. The limit is {most}.").format(
                table=table.name, most=MOST_ROWS
            )
        )
    keys = product(*map(table.states, table.parents))
    rows = table.array.reshape(-1, len(states)).tolist()
    body = [[*map(str, key), *map(decimal, row)] for key, row in zip(keys, rows, strict=True)]
    return [[*table.parents, *map(str, states)], *body]


def explore_network(net: BayesNet, given: Event | None = None) -> Widget:
    """A network with bars in its boxes, and a menu of evidence for each variable.

    >>> explore_network(load_cardiovascular(), given={"pain": "yes"})
    [Widget: history; diet; exercise; lipids; disease; pain; test]
    """
    require_network(net)
    names = sorted(net.variables) if len(net.variables) > MANY_CONTROLS else net.variables
    controls = evidence_menus({name: net.states(name) for name in names}, given)
    priors = cache(net.marginals)
    return Widget(lambda *events: _draw_network(net, evidence_from(events), priors), controls)
