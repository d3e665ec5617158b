"""A joint distribution as a square cut into pieces, each with an area equal to its probability."""

from fractions import Fraction

from course_utils.display.canvas import Canvas, Picture, spread, text_width
from course_utils.display.style import BLUE, INK, MUTED, PALE_BLUE, PAPER, RULE, WASH
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, equals, event_text, joined, probability_text
from course_utils.labels import Event, as_event
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.tables.table import Table

WIDTH, HEIGHT, GAP = 320, 200, 4


def draw_mosaic(
    source: Table | BayesNet, rows: str, columns: str, given: Event | None = None
) -> Picture:
    """A strip for each state of `rows`, as tall as it is likely, cut up by P(columns | row).

    >>> draw_mosaic(load_asia(), "smoker", "bronchitis")
    [Picture: A square cut into strips by smoker, each split by bronchitis: yes ...]
    """
    if not isinstance(source, Table):
        require_network(source)
    given = as_event(given)
    joint = source.query([rows, columns], given)
    states = joint.states(columns)
    first = {columns: states[0]}
    heights = {row: share for row, share in joint.query(rows).items() if share > 0}
    fills = {state: (WASH, PALE_BLUE)[n % 2] if n else BLUE for n, state in enumerate(states)}
    dashed = WIDTH * float(joint.prob(first))
    canvas = Canvas()
    top, centres = 0.0, []
    for row, share in heights.items():
        height, x = HEIGHT * float(share), 0.0
        for state, part in joint.query(columns, {rows: row}).items():
            width = WIDTH * float(part)
            canvas.box(x, top, width, height, fills[state], RULE)
            # A bare "yes" could be a state of either variable.
            name = event_text({columns: state}) if state in heights else state
            room = text_width(name, 13) + 10
            left = x + width - room if state == states[-1] else x
            if height >= 16 and width >= room and not left < dashed < left + room:
                ink = PAPER if fills[state] == BLUE else INK
                canvas.text(left + 5, top + height / 2, name, size=13, fill=ink)
            x += width
        # A bracket shows that the number on the right is the strip's height.
        near, far, bottom = WIDTH + 5, WIDTH + 10, top + height
        canvas.line([(near, top), (far, top), (far, bottom), (near, bottom)], MUTED, 1)
        centres.append(top + height / 2)
        top += height + GAP
    strips = []
    for (row, share), y in zip(heights.items(), spread(centres, 18), strict=True):
        cut = decimal(joint.prob(first, {rows: row}))
        canvas.text(-66, y, event_text({rows: row}), "end", bold=True)
        canvas.text(-8, y, cut, "end", fill=BLUE)
        canvas.text(WIDTH + 16, y, decimal(share), fill=MUTED)
        strips.append(
            _("{row} has height {height} and is {share} {state}").format(
                row=row, height=decimal(share), share=cut, state=states[0]
            )
        )
    known = [event_text(given)] if given else []
    within = probability_text(event_text(first), ", ".join([rows, *known]))
    canvas.text(-8, -20, within, "end", 13, BLUE)
    canvas.text(WIDTH + 16, -20, probability_text(rows, *known), size=13, fill=MUTED)
    for colour, thickness in [(PAPER, 3), (INK, 1.5)]:
        canvas.line([(dashed, -8), (dashed, top + 8)], colour, thickness, dashed=True)
    overall = f"{probability_text(event_text(first), *known)} {equals(joint.prob(first))}"
    canvas.text(dashed, top + 22, overall, "middle", 13)
    return canvas.picture(
        _(
            "A square cut into strips by {rows}, each split by {columns}: {strips}. A dashed "
            "line marks {overall}."
        ).format(rows=rows, columns=columns, strips=joined(strips, "; "), overall=overall)
    )


def explore_overlap() -> Widget:
    """Two events of fixed probability, with a slider for how much they overlap.

    >>> explore_overlap()
    [Widget: people who drink both]
    """
    total, tea, coffee = 100, 40, 30

    def draw(both: int) -> Picture:
        counts = [[both, tea - both], [coffee - both, total - tea - coffee + both]]
        names = pgettext("drinks", "tea"), pgettext("drinks", "coffee")
        states = [pgettext("drinks", "yes"), pgettext("drinks", "no")]
        return draw_mosaic(Table(dict.fromkeys(names, states), counts), *names)

    return Widget(draw, {"both": slider(_("people who drink both"), range(coffee + 1), 24)})
