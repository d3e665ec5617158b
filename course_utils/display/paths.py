"""Why two variables are d-separated, or are not, drawn on the graph."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, pairwise
from textwrap import wrap
from typing import Any

from course_utils.display.canvas import Canvas, Picture, is_wide, text_width
from course_utils.display.graphs import OBSERVED, Look, describe_arrows, draw_boxes
from course_utils.display.layout import Pen
from course_utils.display.style import BLUE, GREEN, INK, MUTED, ORANGE, RULE
from course_utils.display.widget import Control, Widget
from course_utils.formatting import joined, sentences
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.independence import Separation

LINE_WIDTH = 560
# A Latin word or one other character, with the punctuation that must stay beside it.
_UNBROKEN = re.compile(r"[“‘（《]*(?:[!-~]+|\S)[，。、；：？！”’）》]*\s*")


def draw_separation(net: BayesNet, first: str, second: str, given: Iterable[str] = ()) -> Picture:
    """An open path as a thick line, or else every path dashed, with a cross where it is blocked.

    >>> draw_separation(load_asia(), "TB", "smoker", given=["x-ray"])
    [Picture: A graph of travel, smoker, TB, cancer, bronchitis, TB or cancer, ...]
    """
    require_network(net)
    verdict, graph = net.separation(first, second, given), net.graph
    looks = dict.fromkeys(graph, Look(stroke=RULE))
    looks |= dict.fromkeys([first, second], Look(stroke=BLUE, thickness=4))
    looks |= dict.fromkeys(verdict.given, OBSERVED)
    pens = {(parent, name): Pen(RULE) for name in graph for parent in graph[name]}
    path_pen = Pen(ORANGE, 2.5, dashed=True) if verdict else Pen(GREEN, 4.5)
    for path in verdict.paths:
        for a, b in pairwise(path.nodes):
            pens[(a, b) if a in graph[b] else (b, a)] = path_pen
        looks |= {name: looks[name]._replace(badge="×") for name in path.blocked_at}
    canvas = Canvas()
    draw_boxes(canvas, graph, looks, pens)
    left, y = canvas.bottom_left()
    canvas.text(left, y + 20, _("Dark boxes are observed. × marks a block."), size=12, fill=MUTED)
    y += 28
    for number, line in enumerate(verdict_lines(verdict)):
        indent, ink = (14, MUTED) if line.startswith(" ") else (0, INK)
        for part in _wrapped(line.strip()):
            y += 19
            canvas.text(left + indent, y, part, fill=ink, bold=not number)
    return canvas.picture(sentences(describe_arrows(graph), " ".join(verdict_lines(verdict))))


def explore_separation(net: BayesNet, first: str, second: str, given: Iterable[str] = ()) -> Widget:
    """Menus for the two variables, and a tick box for each variable that may be observed.

    >>> explore_separation(load_cardiovascular(), "diet", "history")
    [Widget: from; to; history; diet; exercise; lipids; disease; pain; test]
    """
    require_network(net)
    observed, names = net.separation(first, second, given).given, net.variables
    options = [(name, name) for name in names]
    controls: dict[Any, Control] = {
        0: Control(pgettext("path", "from"), options, names.index(first)),
        1: Control(pgettext("path", "to"), options, names.index(second)),
    }
    ticks = [(pgettext("tick box", "hidden"), False), (pgettext("tick box", "observed"), True)]
    controls |= {name: Control(name, ticks, name in observed, "tick") for name in names}

    def draw(start: str, end: str, *ticked: bool) -> Picture:
        return draw_separation(net, start, end, list(compress(names, ticked)))

    return Widget(draw, controls)


def verdict_lines(verdict: Separation) -> list[str]:
    """The verdict, and then the reasons."""
    if verdict.first == verdict.second:
        return [
            _("{name} is at both ends of the path. Choose two different variables.").format(
                name=verdict.first
            )
        ]
    relation = {
        (True, True): _("{first} and {second} are d-separated given {given}."),
        (True, False): _("{first} and {second} are d-separated."),
        (False, True): _("{first} and {second} are not d-separated given {given}."),
        (False, False): _("{first} and {second} are not d-separated."),
    }[bool(verdict), bool(verdict.given)]
    lines = [
        relation.format(first=verdict.first, second=verdict.second, given=joined(verdict.given))
    ]
    for path in verdict.paths:
        heading = _("Blocked: {path}") if path.blocked_at else _("Open: {path}")
        lines += [heading.format(path=path.text), f"  {path.reason}"]
    if observed := [name for name in (verdict.first, verdict.second) if name in verdict.given]:
        lines.append(
            _("{name} is observed, so there is nothing more to learn about it.").format(
                name=observed[0]
            )
        )
    elif not verdict.paths:
        lines.append(_("No path joins them."))
    return lines + [_("There are longer paths too, and all are blocked.")] * (not verdict.complete)


@lru_cache(1024)
def _wrapped(line: str) -> list[str]:
    """Chinese has no spaces, so its lines may also break between characters."""
    if not any(map(is_wide, line)):
        return wrap(line, 84)
    parts = [""]
    for piece in _UNBROKEN.findall(line):
        if parts[-1] and text_width(parts[-1] + piece) > LINE_WIDTH:
            parts.append("")
        parts[-1] += piece
    return [part.strip() for part in parts]
