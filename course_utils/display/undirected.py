"""Graphs whose links have no direction: moral graphs, induced graphs and junction trees."""

from collections.abc import Iterable, Mapping

from course_utils.display.canvas import Canvas, Picture, Point
from course_utils.display.graphs import describe_link, draw_boxes
from course_utils.display.layout import Pen
from course_utils.display.style import ORANGE
from course_utils.formatting import joined, sentences
from course_utils.language import _, pgettext
from course_utils.names import name_list
from course_utils.networks.graph import Arrow

PLAIN, ADDED = Pen(head=False), Pen(ORANGE, 2.5, dashed=True, head=False)


def draw_links(
    links: Iterable[Arrow], added: Iterable[Arrow] = (), places: Mapping[str, Point] | None = None
) -> Picture:
    """Draw an undirected graph. A link is a pair of names, and the `added` links are dashed.

    `places` gives each node its (column, row), in place of the automatic layout.

    >>> draw_links([("rain", "wet"), ("hose", "wet")], added=[("rain", "hose")])
    [Picture: An undirected graph. Links: rain to wet; hose to wet. Added links, dashed: rain to hose.]
    """
    plain, dashed = list(map(_read_link, links)), list(map(_read_link, added))
    if not plain + dashed:
        raise ValueError(_("Give at least one link."))
    names = list(dict.fromkeys(name for link in plain + dashed for name in link))
    # The layout wants arrows with no cycle, so each link runs from its earlier name to its later one.
    pens = {}
    for pen, group in [(PLAIN, plain), (ADDED, dashed)]:
        for link in group:
            first, second = sorted(link, key=names.index)
            pens[first, second] = pen
    graph = {name: [first for first, second in pens if second == name] for name in names}
    canvas = Canvas()
    draw_boxes(canvas, graph, pens=pens, places=places)
    solid = joined(map(describe_link, plain), "; ") or pgettext("link", "none")
    extra = _("Added links, dashed: {links}.").format(
        links=joined(map(describe_link, dashed), "; ")
    )
    return canvas.picture(
        sentences(
            _("An undirected graph. Links: {links}.").format(links=solid), extra * bool(dashed)
        )
    )


def _read_link(link: Arrow) -> Arrow:
    ends = name_list(link)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ValueError(
            _('A link is a pair of different names, such as ("a", "b"), not {link!r}.').format(
                link=link
            )
        )
    return ends[0], ends[1]
