"""A two-way table in which one row or column is picked out and rescaled."""

from fractions import Fraction
from functools import partial

from course_utils.display.canvas import Canvas, Picture, widest
from course_utils.display.style import BLUE, INK, MUTED, PALE_BLUE, RULE
from course_utils.display.widget import Control, Widget
from course_utils.formatting import decimal, equals, event_text, joined, probability_text
from course_utils.labels import Event
from course_utils.language import _, pgettext
from course_utils.tables.table import Table

ROW = 30


def _draw_two_way(counts: Table, given: Event) -> Picture:
    """The counts with their totals, and below them the probabilities inside the given group."""
    canvas = Canvas()
    bottom = _draw_grid(canvas, counts, given)
    group = counts.restrict(given)
    shares = counts.query(group.variables, given)
    total = decimal(group.total())
    heading = _("Divide by {total}, the total of all")
    if given:
        heading = _("Divide by {total}, the total for {group}")
    heading = heading.format(total=total, group=event_text(given))
    canvas.text(0, bottom + 30, heading, bold=True)
    lines = {}
    for key, share in shares.items():
        event = dict(zip(group.variables, [key] if given else key, strict=True))
        name = probability_text(event_text(event), event_text(given))
        lines[name] = share, f"{decimal(group[key])}/{total} {equals(share)}"
    left = widest(lines) + 10
    for index, (name, (share, working)) in enumerate(lines.items()):
        y = bottom + 58 + 24 * index
        canvas.text(0, y, name)
        canvas.bar(left, y, 200, float(share))
        canvas.text(left + 210, y, working)
    results = (f"{name} = {working}" for name, (share, working) in lines.items())
    return canvas.picture(
        _("Counts by {variables}. {heading}: {results}.").format(
            variables=joined(counts.variables, " and "),
            heading=heading,
            results=joined(results, "; "),
        )
    )


def _draw_grid(canvas: Canvas, counts: Table, given: Event) -> float:
    """Draw the counts with a frame round the given group, and return where they end."""
    down, across = counts.variables
    rows, columns = counts.states(down), counts.states(across)
    total = pgettext("table", "total")
    left = widest([*rows, down, total], bold=True) + 20
    width = max(widest([*columns, decimal(counts.total())], bold=True) + 28, 84)
    x, y, wide, tall = left, ROW, width * (len(columns) + 1), ROW * (len(rows) + 1)
    if down in given:
        y, tall = ROW * (rows.index(given[down]) + 1), ROW
    if across in given:
        x, wide = left + width * columns.index(given[across]), width
    canvas.box(x, y, wide, tall, PALE_BLUE, BLUE, 2.5, 4)
    canvas.text(0, ROW / 2, down, fill=MUTED)
    canvas.text(left + width * len(columns) / 2, -6, across, "middle", fill=MUTED)
    ends = [left + width * (column + 1) - 14 for column in range(len(columns) + 1)]
    for end, name in zip(ends, [*columns, total], strict=True):
        canvas.text(end, ROW / 2, name, "end", bold=True)
    for row, name in enumerate([*rows, total]):
        canvas.text(0, ROW * (row + 1.5), name, bold=True)
        for column, end in enumerate(ends):
            cell = {down: rows[row]} if row < len(rows) else {}
            cell |= {across: columns[column]} if column < len(columns) else {}
            count = decimal(counts.restrict(cell).total())
            ink = INK if given.items() <= cell.items() else MUTED
            canvas.text(end, ROW * (row + 1.5), count, "end", fill=ink, bold=cell == given)
    right, bottom = left + width * (len(columns) + 1), ROW * (len(rows) + 2)
    canvas.line([(0, bottom - ROW), (right, bottom - ROW)], RULE)
    canvas.line([(right - width, 0), (right - width, bottom)], RULE)
    return bottom


def explore_table(counts: Table) -> Widget:
    """A table of two variables, with a menu for the row or column to condition on.

    >>> explore_table(Table.from_data(load_survey(), count="people"))
    [Widget: given]
    """
    require_two_way(counts)
    events = [{name: state} for name in counts.variables for state in counts.states(name)]
    options = [
        (pgettext("condition", "nothing"), {}),
        *((event_text(event), event) for event in events),
    ]
    return Widget(
        partial(_draw_two_way, counts),
        {"given": Control(pgettext("condition", "given"), options, 1)},
    )


def require_two_way(counts: object) -> None:
    """Raise unless this is a Table of two variables."""
    if not isinstance(counts, Table):
        raise ValueError(
            _("This needs a Table, not a {kind}. Use Table.from_data.").format(
                kind=type(counts).__name__
            )
        )
    if len(counts.variables) != 2:
        raise ValueError(
            _("This needs two variables, not {count}. Use sum_out.").format(
                count=len(counts.variables)
            )
        )
