"""Variable elimination, one step at a time."""

import re
from collections.abc import Sequence

from course_utils.display.canvas import Canvas, Picture, widest
from course_utils.display.graphs import OBSERVED, Look, draw_boxes
from course_utils.display.style import BLUE, MUTED, ORANGE, PALE_ORANGE, PAPER, RULE
from course_utils.display.widget import Widget, slider, text_box
from course_utils.formatting import decimal, joined, listing
from course_utils.labels import Event
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.elimination import Elimination

ROW, MOST_NAMED = 24, 8
SEPARATORS = ",;，；、"


def explore_elimination(
    net: BayesNet, variable: str, given: Event | None, order: Sequence[str]
) -> Widget:
    """A box in which to type an order of elimination, and a slider that steps through it.

    >>> explore_elimination(load_asia(), "x-ray", {"smoker": "yes"}, ["travel", "TB"])
    [Widget: order; step]
    """
    require_network(net)
    order = net.eliminate(variable, given, order).order
    if not order:
        raise ValueError(_("There is nothing to sum out: every other variable is given."))
    controls = {
        "order": text_box(
            pgettext("elimination", "order"), [", ".join(order), ", ".join(order[::-1]), *order[1:]]
        ),
        "step": slider(pgettext("elimination", "step"), range(1, len(order) + 1), 1),
    }
    # A known name is taken whole, whatever signs it holds. Other text runs to the next separator.
    names = "|".join(map(re.escape, sorted(net.variables, key=len, reverse=True)))
    one_name = re.compile(rf"(?:{names})(?![^\s{SEPARATORS}])|[^\s{SEPARATORS}][^\n{SEPARATORS}]*")

    def draw(text: str, step: int) -> Picture:
        typed = [name.strip() for name in one_name.findall(text)]
        return _draw_step(net, net.eliminate(variable, given, typed), step)

    return Widget(draw, controls)


def _draw_step(net: BayesNet, elimination: Elimination, step: int) -> Picture:
    order, sizes, scope = elimination.order, elimination.sizes, elimination.scopes[step - 1]
    looks = dict.fromkeys(scope, Look(PALE_ORANGE, ORANGE, 3))
    looks |= dict.fromkeys(elimination.given, OBSERVED)
    looks |= dict.fromkeys(order[: step - 1], Look(PAPER, RULE, 1, RULE))
    looks[order[step - 1]] = Look(PALE_ORANGE, ORANGE, 3, badge="Σ")
    canvas = Canvas()
    draw_boxes(canvas, net.graph, looks)
    left, top, right, bottom = canvas.bounds()
    x = right + 64 + widest(order, bold=True)
    canvas.text(x + 8, top, _("entries in the table"), size=13, fill=MUTED)
    for number, (name, size) in enumerate(zip(order, sizes, strict=True), 1):
        y, is_now, length = top + ROW * number, number == step, 120 * size / max(*sizes, 32)
        canvas.text(x, y, f"{'▸ ' * is_now}{name}", "end", bold=is_now)
        canvas.box(x + 8, y - 7, length, 14, ORANGE if is_now else BLUE)
        canvas.text(x + 14 + length, y, decimal(size), bold=is_now)
    total = _("{entries} in all").format(entries=decimal(sum(sizes)))
    canvas.text(x + 8, y + ROW, total, bold=True)
    named = listing(scope, MOST_NAMED, str)
    caption = _("Step {step} sums {variable} out of a table of {scope}.").format(
        step=step, variable=order[step - 1], scope=named
    )
    y = max(bottom, y + ROW) + 24
    canvas.text(left, y, caption, bold=True)
    key = _("Thick boxes are in that table. Faint ones are gone. Dark ones are observed.")
    canvas.text(left, y + 20, key, size=12, fill=MUTED)
    each = joined(f"{name} {size}" for name, size in zip(order, sizes, strict=True))
    return canvas.picture(
        _("{caption} The entries at each step: {entries}; {total}.").format(
            caption=caption, entries=each, total=total
        )
    )
