"""A joint distribution as a tree that branches on one variable at a time."""

from collections.abc import Sequence

from course_utils.display.canvas import Canvas, Picture, widest
from course_utils.display.style import BLUE, INK, MUTED, PALE_BLUE, PAPER, RULE
from course_utils.formatting import decimal, event_text, is_short_decimal, joined
from course_utils.labels import Event, agrees, as_event
from course_utils.language import _, pgettext
from course_utils.names import require_ordered
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.quantities import Number
from course_utils.tables.table import Table

MOST_LEAVES = 32
PITCH, TALL, BRANCH = 56, 42, 130


def draw_tree(
    source: Table | BayesNet, order: Sequence[str], out_of: int = 1, mark: Event | None = None
) -> Picture:
    """A tree that branches on each variable of `order` in turn, with a probability on each branch.

    A box holds the product of the probabilities that lead to it, times `out_of`. The ends that
    agree with the event `mark` are highlighted. Branches of probability 0 are not drawn.

    >>> draw_tree(load_asia(), ["smoker", "cancer"], out_of=1000)
    [Picture: A tree that splits 1,000 by smoker, then cancer. Its ends: smoker ...]
    """
    if not isinstance(source, Table):
        require_network(source)
    require_ordered(order)
    joint, mark = source.query(order), as_event(mark)
    if len(joint) > MOST_LEAVES:
        raise ValueError(
            _("A tree has room for {most} ends, not {ends:,}.").format(
                most=MOST_LEAVES, ends=len(joint)
            )
        )
    levels = joint.variables
    names = [f"{variable} = {state}" for variable in levels for state in joint.states(variable)]
    width = widest(names, 13) + 20
    canvas = Canvas()
    ends: list[str] = []

    def draw(path: Event) -> float:
        """Draw what follows from this point, then the point itself, and return its height."""
        x = len(path) * (width + BRANCH)
        amount = _short(joint.prob(path) * out_of)
        marked = len(path) == len(levels) and bool(mark and agrees(path, mark, joint.axes))
        if len(path) == len(levels):
            y = float(PITCH * len(ends))
            leaf = f"{event_text(path)}: {amount}"
            ends.append(_("{end} (marked)").format(end=leaf) if marked else leaf)
        else:
            variable = levels[len(path)]
            shares = joint.query(variable, path).items()
            branches = [(draw({**path, variable: s}), share) for s, share in shares if share > 0]
            y = (branches[0][0] + branches[-1][0]) / 2
            for end, share in branches:
                bend, stop = x + width + 45, x + width + BRANCH
                canvas.line([(x + width, y), (bend, end), (stop, end)], MUTED, 1.5)
                canvas.text((bend + stop) / 2, end - 11, f"× {_short(share)}", "middle", 13)
        fill, stroke, thickness = (PALE_BLUE, BLUE, 3) if marked else (PAPER, RULE, 1.5)
        canvas.box(x, y - TALL / 2, width, TALL, fill, stroke, thickness, 6)
        name = event_text(dict(list(path.items())[-1:])) or pgettext("tree", "all")
        canvas.text(x + width / 2, y - 9, name, "middle", 13, INK)
        canvas.text(x + width / 2, y + 9, amount, "middle", bold=True)
        return y

    draw({})
    return canvas.picture(
        _("A tree that splits {total:,} by {variables}. Its ends: {ends}.").format(
            total=out_of, variables=joined(levels, ", then "), ends=joined(ends, "; ")
        )
    )


def _short(number: Number) -> str:
    """A decimal, unless a small fraction says it exactly and a decimal cannot."""
    if isinstance(number, float) or is_short_decimal(number) or number.denominator > 100:
        return decimal(number)
    return str(number)
