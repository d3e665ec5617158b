"""A thousand passengers at a metal detector."""

import math
from collections.abc import Sequence
from fractions import Fraction

from course_utils.display.canvas import Canvas, Picture
from course_utils.display.style import BLUE, MUTED, ORANGE
from course_utils.display.widget import Widget, slider
from course_utils.formatting import decimal, equals, joined, percent
from course_utils.language import _
from course_utils.quantities import Number, divide
from course_utils.tables.conditional import read_probabilities

CROWD, ROWS, PITCH = 1000, 20, 12


def draw_crowd(metal: Number | str, hit: Number | str, false_alarm: Number | str) -> Picture:
    """The crowd sorted by alarm, from P(metal), P(alarm | metal) and P(alarm | no metal).

    >>> draw_crowd("0.3", "0.97", "0.05")
    [Picture: 1,000 passengers, one mark each: metal, alarm, 291; no metal, ...]
    """
    rates = {"metal": metal, "hit": hit, "false_alarm": false_alarm}
    prior, caught, mistaken = read_probabilities(rates, "draw_crowd(…)").values()
    carrying, clear = CROWD * prior, CROWD * (1 - prior)
    groups = {
        _("metal, alarm"): carrying * caught,
        _("no metal, alarm"): clear * mistaken,
        _("metal, no alarm"): carrying * (1 - caught),
        _("no metal, no alarm"): clear * (1 - mistaken),
    }
    expected = list(groups.values())
    drawn = whole_people(expected)
    silent_left = (math.ceil(sum(drawn[:2]) / ROWS) + 2) * PITCH
    canvas = Canvas()
    for index, (name, count) in enumerate(groups.items()):
        silent, has_metal = index >= 2, index % 2 == 0
        first = 0 if has_metal else drawn[index - 1]
        centres = [
            (silent * silent_left + n // ROWS * PITCH, n % ROWS * PITCH)
            for n in range(first, first + drawn[index])
        ]
        key = (silent * 340, ROWS * PITCH + (14 if has_metal else 36))
        colour = ORANGE if has_metal else BLUE
        canvas.marks([*centres, key], colour, 9, "square" if has_metal else "dot", hollow=silent)
        canvas.text(
            key[0] + 14,
            key[1],
            _("{passengers}: {group}").format(passengers=decimal(count), group=name),
        )
    alarms = sum(expected[:2])
    canvas.text(-4, -20, _("Alarm: {passengers}").format(passengers=decimal(alarms)), bold=True)
    canvas.text(
        52 * PITCH,
        -20,
        _("No alarm: {passengers}").format(passengers=decimal(CROWD - alarms)),
        "end",
        bold=True,
    )
    result = _("The alarm never sounds, so P(metal | alarm) is not defined")
    if alarms:
        share = f"{decimal(expected[0])}/{decimal(alarms)}"
        result = _("P(metal | alarm) = {share} {equals}").format(
            share=share, equals=equals(divide(expected[0], alarms))
        )
    canvas.text(-4, ROWS * PITCH + 68, result, size=16, bold=True)
    if any(abs(whole - count) > 1e-9 for whole, count in zip(drawn, expected, strict=True)):
        note = _("The counts are averages. The marks are rounded to whole passengers.")
        canvas.text(-4, ROWS * PITCH + 92, note, size=12, fill=MUTED)
    counts = (
        _("{group}, {passengers}").format(group=name, passengers=decimal(count))
        for name, count in groups.items()
    )
    return canvas.picture(
        _("{total:,} passengers, one mark each: {groups}. {result}.").format(
            total=CROWD, groups=joined(counts, "; "), result=result
        )
    )


def whole_people(expected: Sequence[Number]) -> list[int]:
    """Round the counts so that their total is kept: the largest remainders go up."""
    counts = [math.floor(count) for count in expected]
    by_remainder = sorted(range(len(counts)), key=lambda index: counts[index] - expected[index])
    for index in by_remainder[: round(sum(expected)) - sum(counts)]:
        counts[index] += 1
    return counts


def explore_crowd() -> Widget:
    """A thousand passengers, with sliders for the prior and the detector's two rates.

    >>> explore_crowd()
    [Widget: P(metal); P(alarm | metal); P(alarm | no metal)]
    """
    shares = [Fraction(n, 100) for n in range(101)]
    controls = {
        "metal": slider(_("P(metal)"), shares, shares[30], percent),
        "hit": slider(_("P(alarm | metal)"), shares, shares[97], percent),
        "false_alarm": slider(_("P(alarm | no metal)"), shares, shares[5], percent),
    }
    return Widget(draw_crowd, controls)
