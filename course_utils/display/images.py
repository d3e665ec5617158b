"""Rows of small grey pictures."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from course_utils.display.canvas import ORANGE, PALE_ORANGE, RULE, Canvas
from course_utils.display.picture import Picture

PIXEL, GAP, GREYS, MOST_PIXELS = 7, 8, 10, 20_000


def draw_images(description: str, rows: Mapping[str, Any]) -> Picture:
    """A labelled row of square images for each entry. 1 is ink, 0 is paper, and NaN is hidden."""
    arrays = {label: np.asarray(images, dtype=float) for label, images in rows.items()}
    if sum(images.size for images in arrays.values()) > MOST_PIXELS:
        raise ValueError(f"A picture has room for {MOST_PIXELS:,} pixels. Show fewer images.")
    canvas, y = Canvas(), 0.0
    for label, images in arrays.items():
        side = math.isqrt(images.shape[-1])
        if images.ndim != 2 or side**2 != images.shape[1] or ((images < 0) | (images > 1)).any():
            raise ValueError(f"{label!r} needs a row of numbers from 0 to 1 for each square image.")
        size = side * PIXEL
        canvas.text(-12, y + size / 2, label, "end")
        shades: dict[int, list[tuple[float, float, float, float]]] = {}
        for (image, pixel), value in np.ndenumerate(images):
            shade = -1 if math.isnan(value) else round(round(value, 9) * GREYS)
            corner = (image * (size + GAP) + pixel % side * PIXEL, y + pixel // side * PIXEL)
            shades.setdefault(shade, []).append((*corner, PIXEL, PIXEL))
        for shade, boxes in sorted(shades.items()):
            if shade:
                grey = "#" + f"{255 - round(235 * shade / GREYS):02x}" * 3
                canvas.boxes(boxes, grey if shade > 0 else PALE_ORANGE)
        canvas.marks(
            [(x + PIXEL / 2, top + PIXEL / 2) for x, top, _, _ in shades.get(-1, [])], ORANGE, 2
        )
        for image in range(len(images)):
            canvas.box(image * (size + GAP), y, size, size, stroke=RULE)
        y += size + GAP
    return canvas.picture(description)
