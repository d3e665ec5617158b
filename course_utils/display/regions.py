"""Where, in the plane of two measurements, a classifier names each class."""

from itertools import groupby

import numpy as np
import pandas as pd

from course_utils.columns import require_frame
from course_utils.display import style
from course_utils.display.canvas import Box, Canvas, Picture, Scale, Shape, draw_axes, widest
from course_utils.display.style import INK, MUTED, PAPER
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, event_text, joined, listing, percent
from course_utils.language import _, pgettext
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.naive_bayes.gaussian import FittedGaussian
from course_utils.names import require_variable

WIDTH, HEIGHT, TILE = 420, 300, 2
STYLES: list[tuple[str, str, Shape]] = [
    (style.BLUE, style.PALE_BLUE, "dot"),
    (style.ORANGE, style.PALE_ORANGE, "square"),
    (style.GREEN, style.PALE_GREEN, "cross"),
    (style.PURPLE, style.PALE_PURPLE, "saltire"),
]


class Regions:
    """The regions of a model of two measurements, with the cases of `frame` on top."""

    def __init__(self, model: NaiveBayes, frame: pd.DataFrame, label: str) -> None:
        names = list(model.kinds_) if isinstance(model, NaiveBayes) else []
        fits = [model.likelihoods_[name] for name in names]
        self.means = [
            fit.means for fit in fits if isinstance(fit, FittedGaussian) and fit.means.size
        ]
        if not len(self.means) == len(fits) == 2 or len(model.classes_) > len(STYLES):
            raise ValueError(
                _(
                    "Regions need two Gaussian features and up to {most} classes. If the model took a "
                    "column of numbers for labels, name Gaussian() for that column in features."
                ).format(most=len(STYLES))
            )
        self.model, self.names = model, names
        across, up = self.names
        for name in (across, up, label):
            require_variable(name, require_frame(frame).columns, "column")
        classes = model.classes_.tolist()
        if strays := [c for c in frame[label].dropna().unique().tolist() if c not in classes]:
            raise ValueError(
                _("{column!r} holds {strays}, but the model's classes are {classes}.").format(
                    column=label, strays=listing(strays, 5), classes=listing(classes)
                )
            )
        cases = frame.dropna(subset=self.names)
        self.x, self.y = _scale(cases[across], 0, WIDTH), _scale(cases[up], HEIGHT, 0)
        self.canvas = Canvas()
        self._paint_regions()
        for name, (colour, _pale, shape) in zip(model.classes_, STYLES, strict=False):
            own = cases.loc[cases[label] == name, self.names].to_numpy()
            self.canvas.marks([(self.x(a), self.y(b)) for a, b in own], colour, 6, shape)
        draw_axes(self.canvas, (self.x, self.y), (str(across), str(up)))
        self.centres = joined(
            (
                _("{name} is centred on {means}").format(name=name, means=self._centre(name))
                for name in classes
            ),
            "; ",
        )

    def picture(self, *measurements: float) -> Picture:
        """The regions and their key, and the posteriors of one more case if its measurements are given."""
        canvas, left = self.canvas.copy(), WIDTH + 24
        classes = self.model.classes_
        for row, (name, (colour, pale, shape)) in enumerate(zip(classes, STYLES, strict=False)):
            canvas.box(left, 28 * row + 24, 20, 20, pale)
            canvas.marks([(left + 10, 28 * row + 34)], colour, 8, shape)
            canvas.text(left + 28, 28 * row + 34, name)
        features = joined(self.names, " and ")
        text = _("Cases by {features}, on the regions where each class wins. {centres}.").format(
            features=features, centres=self.centres
        )
        if not measurements:
            return canvas.picture(text)
        case = dict(zip(self.names, measurements, strict=True))
        centre = (self.x(measurements[0]), self.y(measurements[1]))
        canvas.marks([centre], PAPER, 24)
        canvas.marks([centre], INK, 20, hollow=True)
        canvas.marks([centre], INK, 8)
        posterior = self.model.explain(case).posterior
        bars = left + 36 + widest(classes)
        canvas.text(bars, 8, pgettext("result", "posterior"), size=13, fill=MUTED)
        for row, share in enumerate(posterior.values()):
            canvas.bar(bars, 28 * row + 34, 60, share, STYLES[row][0])
            canvas.text(bars + 116, 28 * row + 34, percent(min(max(share, 1e-9), 1 - 1e-9)), "end")
        verdict = _("Prediction: {name}").format(name=self.model.predict(case)[0])
        canvas.text(left, 28 * len(classes) + 44, verdict, bold=True)
        shares = joined(f"{name} {decimal(round(p, 3))}" for name, p in posterior.items())
        return canvas.picture(
            _("{regions} A ring marks {case}, with posteriors {posteriors}.").format(
                regions=text, case=event_text(case), posteriors=shares
            )
        )

    def _centre(self, name: object) -> str:
        means = (each[self.model.classes_.tolist().index(name)] for each in self.means)
        return joined((decimal(mean, 1) for mean in means), " and ")

    def _paint_regions(self) -> None:
        """Classify a grid of tiles, paint each run of one class, and outline where it changes."""
        columns, rows = WIDTH // TILE, HEIGHT // TILE
        xs = np.linspace(self.x.low, self.x.high, 2 * columns + 1)[1::2]
        ys = np.linspace(self.y.high, self.y.low, 2 * rows + 1)[1::2]
        grid = dict(zip(self.names, (axis.ravel() for axis in np.meshgrid(xs, ys)), strict=True))
        winners = self.model.predict_log_proba(pd.DataFrame(grid)).argmax(axis=1).reshape(rows, -1)
        runs: dict[int, list[Box]] = {}
        for row, line in enumerate(winners.tolist()):
            start = 0
            for winner, tiles in groupby(line):
                width = TILE * len(list(tiles))
                runs.setdefault(winner, []).append((start, row * TILE, width, TILE))
                start += width
        for winner, boxes in runs.items():
            self.canvas.boxes(boxes, STYLES[winner][1])
        edge = np.diff(winners, axis=0, append=winners[-1:]) != 0
        edge |= np.diff(winners, axis=1, append=winners[:, -1:]) != 0
        self.canvas.marks([(c, r) for r, c in TILE * (np.argwhere(edge) + 1)], MUTED, 2)


def draw_regions(model: NaiveBayes, frame: pd.DataFrame, label: str) -> Picture:
    """The decision regions of a model of two measurements, with the cases of `frame` on top.

    >>> birds = load_penguins()
    >>> model = NaiveBayes().fit(birds[["flipper length", "mass"]], birds["species"])
    >>> draw_regions(model, birds, "species")
    [Picture: Cases by flipper length and mass, on the regions where each class ...]
    """
    return Regions(model, frame, label).picture()


def explore_regions(model: NaiveBayes, frame: pd.DataFrame, label: str) -> Widget:
    """The decision regions, with a slider for each measurement of one new case.

    >>> birds = load_penguins()
    >>> model = NaiveBayes().fit(birds[["flipper length", "mass"]], birds["species"])
    >>> explore_regions(model, birds, "species")
    [Widget: flipper length; mass]
    """
    regions = Regions(model, frame, label)
    controls = {}
    for name, scale in zip(regions.names, (regions.x, regions.y), strict=True):
        values = [float(value) for value in scale.round_values(70)]
        controls[name] = slider(str(name), values, values[len(values) // 2])
    return Widget(regions.picture, controls)


def _scale(values: pd.Series, start: float, end: float) -> Scale:
    low, high = float(values.min()), float(values.max())
    margin = (high - low) / 20 or 1
    return Scale(low - margin, high + margin, start, end)
