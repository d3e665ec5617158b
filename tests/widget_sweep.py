"""Moving a widget's controls through all their settings."""

import random
import re
from itertools import islice, product
from xml.etree import ElementTree

from course_utils import ImpossibleEvidenceError
from course_utils.display.widget import Widget

shown = []


def record():
    """Remember every widget that a notebook shows from now on."""
    show = Widget._ipython_display_

    def remember(widget):
        shown.append(widget)
        show(widget)

    Widget._ipython_display_ = remember


def sweep_recorded():
    for widget in shown:
        sweep(widget)
    return len(shown)


def sweep(widget):
    """Each control through every option, the corners where all are at an end, and random mixes."""
    sizes = {key: len(control.options) for key, control in widget.controls.items()}
    for key, size in sizes.items():
        pictures = {drawn(widget, {key: index}) for index in range(size)}
        assert len(pictures) > 1, f"The control {key!r} changes nothing."
    for corner in islice(product(*([0, size - 1] for size in sizes.values())), 32):
        drawn(widget, dict(zip(sizes, corner, strict=True)))
    rng = random.Random(0)
    for _ in range(20):
        drawn(widget, {key: rng.randrange(size) for key, size in sizes.items()})


def drawn(widget, moved):
    """The picture's SVG, checked to be sound. Impossible evidence must be said to be so."""
    try:
        picture = widget.picture(moved)
    except ImpossibleEvidenceError:
        assert "impossible" in widget.html(moved)
        return None
    ElementTree.fromstring(picture.svg)
    assert picture.description
    assert not re.search(r"\b(nan|inf)\b|(width|height)='-", picture.svg + picture.description), (
        moved
    )
    return picture.svg
