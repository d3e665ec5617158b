"""A table of counts with one dot for each case."""

from fractions import Fraction

from course_utils.display.canvas import Canvas, Picture, Point, text_width, widest
from course_utils.display.style import BLUE, MUTED, RULE
from course_utils.display.two_way import require_two_way
from course_utils.display.widget import Widget, slider
from course_utils.formatting import equals, event_text, joined, probability_text
from course_utils.labels import Event, agrees, as_event
from course_utils.language import _
from course_utils.tables.table import Table

MOST_DOTS = 1000
PER_ROW, PITCH = 20, 13

_STYLES = {
    "counted": (BLUE, 10, False),
    "other": (BLUE, 10, True),
    "set aside": (RULE, 4, False),
}


def draw_dots(counts: Table, event: Event | None = None, given: Event | None = None) -> Picture:
    """Two variables' counts as blocks of dots, marking which ones make up P(event | given).

    >>> survey = Table.from_data(load_survey(), count="people")
    >>> draw_dots(survey, {"opinion": "for"}, given={"gender": "male"})
    [Picture: One dot for each of 200 cases, in blocks: male and for, 40; male ...]
    """
    require_two_way(counts)
    whole = all(isinstance(count, int) and count >= 0 for count in counts.values())
    if not whole or counts.total() > MOST_DOTS:
        raise ValueError(
            _("Dots need whole counts that add up to at most {most:,}.").format(most=MOST_DOTS)
        )
    event, given = as_event(event), as_event(given)
    probability = counts.prob(event, given)
    down, across = counts.variables
    pitch = max(PER_ROW * PITCH, widest(counts.states(across), bold=True)) + 26
    canvas = Canvas()
    for column, state in enumerate(counts.states(across)):
        canvas.text(column * pitch - 5, -24, state, bold=True)
    dots: dict[str, list[Point]] = {style: [] for style in _STYLES}
    top = 0.0
    for row in counts.states(down):
        lines = -(-max(counts.restrict({down: row}).values()) // PER_ROW)
        canvas.text(-22, top + (lines - 1) * PITCH / 2, row, "end", bold=True)
        for column, state in enumerate(counts.states(across)):
            cell = {down: row, across: state}
            style = "counted" if event and agrees(cell, event, counts.axes) else "other"
            dots[style if agrees(cell, given, counts.axes) else "set aside"] += [
                (column * pitch + n % PER_ROW * PITCH, top + n // PER_ROW * PITCH)
                for n in range(counts[cell])
            ]
        top += lines * PITCH + 20
    for style, (colour, size, hollow) in _STYLES.items():
        canvas.marks(dots[style], colour, size, hollow=hollow)
    cells = (
        _("{row} and {column}, {count}").format(row=row, column=state, count=count)
        for (row, state), count in counts.items()
    )
    description = _("One dot for each of {total} cases, in blocks: {blocks}.").format(
        total=counts.total(), blocks=joined(cells, "; ")
    )
    if not event:
        return canvas.picture(description)
    counted, group = len(dots["counted"]), counts.total() - len(dots["set aside"])
    name = probability_text(event_text(event), event_text(given))
    result = f"{name} = {counted}/{group} {equals(probability)}"
    canvas.text(-5, top + 28, result, size=16, bold=True)
    keys = [
        _("{count} counted").format(count=counted),
        _("{count} others in the group").format(count=group - counted),
    ]
    keys += [_("{count} set aside").format(count=len(dots["set aside"]))] if given else []
    x = 0.0
    for key, (colour, size, hollow) in zip(keys, _STYLES.values(), strict=False):
        canvas.marks([(x, top)], colour, size, hollow=hollow)
        canvas.text(x + 11, top, key, size=13, fill=MUTED)
        x += text_width(key, 13) + 34
    return canvas.picture(
        _("{description} {key}. {result}.").format(
            description=description, key=joined(keys), result=result
        )
    )


def explore_share() -> Widget:
    """A bag of twenty marbles, with a slider for how many are solid.

    >>> explore_share()
    [Widget: solid marbles]
    """
    total = 20

    def draw(solid: int) -> Picture:
        centres = [(30 * (n % 10), 30 * (n // 10)) for n in range(total)]
        canvas = Canvas()
        canvas.marks(centres[:solid], BLUE, 22)
        canvas.marks(centres[solid:], BLUE, 22, hollow=True)
        result = _("P(solid) = {solid}/{total} {equals}").format(
            solid=solid, total=total, equals=equals(Fraction(solid, total))
        )
        canvas.text(-11, 68, result, size=16, bold=True)
        return canvas.picture(
            _("{total} marbles, of which {solid} are solid. {result}.").format(
                total=total, solid=solid, result=result
            )
        )

    return Widget(draw, {"solid": slider(_("solid marbles"), range(total + 1), 5)})
