"""The pictures of the chapter on words and images: a search query, and rows of small images."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from course_utils.display.canvas import Box, Canvas, Picture, widest
from course_utils.display.style import BLUE, MUTED, ORANGE, PALE_ORANGE, RULE
from course_utils.display.widget import Widget, text_box
from course_utils.formatting import joined, listing, percent, sentences
from course_utils.language import _, pgettext
from course_utils.naive_bayes.tokens import tokenize
from course_utils.names import variable_list
from course_utils.networks.bayes_net import BayesNet, require_network

SHOWN, ROW, BAR = 10, 22, 110
PIXEL, GAP, GREYS, MOST_PIXELS = 7, 8, 10, 20_000


def explore_query(net: BayesNet, words: Iterable[str], examples: Sequence[str]) -> Widget:
    """A search box. `words` are the network's yes-or-no word variables, and the rest are concepts.

    >>> words = [noisy_or(word, {"SPORT": 0.5}, leak=0.01) for word in ["goal", "team"]]
    >>> net = BayesNet([cpt("SPORT", {"yes": 0.2, "no": 0.8}), *words])
    >>> explore_query(net, ["goal", "team"], examples=["goal"])
    [Widget: query]
    """
    require_network(net)
    vocabulary = variable_list(words, net.variables)
    concepts = [name for name in net.variables if name not in vocabulary]

    # A network that was built in another language has that language's word for "yes".
    yes = {name: "yes" if "yes" in net.states(name) else _("yes") for name in net.variables}

    def chances(query: Iterable[str]) -> dict[str, float]:
        marginals = net.marginals({word: yes[word] for word in query})
        return {name: float(table[yes[name]]) for name, table in marginals.items()}

    before = chances([])

    def draw(query: str) -> Picture:
        # tokenize would cut a Chinese word into its characters, so a known word is taken whole.
        pieces = ([p] if p in vocabulary else tokenize(p) for p in re.split("[ ，、]", query))
        typed = list(dict.fromkeys(word for piece in pieces for word in piece))
        known = [word for word in typed if word in vocabulary]
        after = chances(known)
        others = [word for word in vocabulary if word not in known]
        rises = Counter({word: round(after[word] - before[word], 9) for word in others})
        risen = [word for word, rise in rises.most_common(SHOWN) if rise > 0]
        canvas, x, said = Canvas(), 0.0, []
        lists = [
            (_("concepts"), concepts[:SHOWN], ORANGE),
            (_("words that rise most"), risen, BLUE),
        ]
        for title, names, colour in lists:
            start = x + max(widest(names), 70) + 10
            canvas.text(x, -ROW - 2, title if names else "", bold=True)
            for row, name in enumerate(names):
                canvas.text(x, ROW * row, name)
                canvas.bar(start, ROW * row, BAR, after[name], colour)
                canvas.tick(start + BAR * before[name], ROW * row)
                canvas.text(start + BAR + 54, ROW * row, percent(after[name]), "end")
            shares = joined(f"{name} {percent(after[name])}" for name in names)
            said.append(_("{title}: {shares}.").format(title=title, shares=shares))
            x = start + BAR + 96 if names else x
        key = _("A tick marks where the bar ended before the query.")
        canvas.text(0, ROW * SHOWN + 4, key, size=13, fill=MUTED)
        if unknown := [word[:20] for word in typed if word not in known]:
            said.append(
                _("Not among the network's {count:,} words, and so left out: {words}.").format(
                    count=len(vocabulary), words=listing(unknown, 4)
                )
            )
            canvas.text(0, -2 * ROW - 8, said[-1], bold=True)
        asked = _("Bars for the query {words}.").format(words=listing(known))
        asked = asked if known else _("Bars for the query with no known word.")
        return canvas.picture(sentences(asked, *said))

    return Widget(draw, {"query": text_box(pgettext("search", "query"), examples)})


def draw_images(description: str, rows: Mapping[str, Any]) -> Picture:
    """A labelled row of square images for each entry. 1 is ink, 0 is paper, and NaN is hidden.

    >>> draw_images("A diagonal line.", {"line": [[1, 0, 0, 1]]})
    [Picture: A diagonal line.]
    """
    arrays = {label: np.asarray(images, dtype=float) for label, images in rows.items()}
    if sum(images.size for images in arrays.values()) > MOST_PIXELS:
        raise ValueError(
            _("A picture has room for {most:,} pixels. Show fewer images.").format(most=MOST_PIXELS)
        )
    canvas, y = Canvas(), 0.0
    for label, images in arrays.items():
        side = math.isqrt(images.shape[-1])
        if images.ndim != 2 or side**2 != images.shape[1] or ((images < 0) | (images > 1)).any():
            raise ValueError(
                _("{label!r} needs a row of numbers from 0 to 1 for each square image.").format(
                    label=label
                )
            )
        size = side * PIXEL
        canvas.text(-12, y + size / 2, label, "end")
        shades: dict[int, list[Box]] = {}
        for (image, pixel), value in np.ndenumerate(images):
            shade = -1 if math.isnan(value) else round(round(value, 9) * GREYS)
            corner = (image * (size + GAP) + pixel % side * PIXEL, y + pixel // side * PIXEL)
            shades.setdefault(shade, []).append((*corner, PIXEL, PIXEL))
        for shade, boxes in sorted(shades.items()):
            if shade:
                grey = "#" + f"{255 - round(235 * shade / GREYS):02x}" * 3
                canvas.boxes(boxes, grey if shade > 0 else PALE_ORANGE)
        hidden = [(x + PIXEL / 2, top + PIXEL / 2) for x, top, *sides in shades.get(-1, [])]
        canvas.marks(hidden, ORANGE, 2)
        for image in range(len(images)):
            canvas.box(image * (size + GAP), y, size, size, stroke=RULE)
        y += size + GAP
    return canvas.picture(description)
