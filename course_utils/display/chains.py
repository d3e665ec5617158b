"""The state diagram of a Markov chain, and the trellis of a hidden one."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from course_utils.display.canvas import Canvas, Picture, Point, text_width, widest
from course_utils.display.layout import Pen, draw_arrow
from course_utils.display.style import BLUE, INK, MUTED, ORANGE, PALE_BLUE, PALE_ORANGE, PAPER, RULE
from course_utils.display.widget import Control, Widget
from course_utils.formatting import decimal, joined, listing
from course_utils.language import N_, _, pgettext
from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.markov import RowsByState, hidden_markov, markov_chain
from course_utils.quantities import Array

MOST_STATES, MOST_STEPS = 4, 8
# For each view of a trellis: the sign of the number in a box, and the line underneath.
VIEWS = {
    "model": ("", N_("A path's probability is the product of its arrows and its boxes.")),
    "forward": ("α", N_("The last column adds up to P(O) = {likelihood}.")),
    "backward": ("β", N_("In the first column, π × b × β adds up to P(O) = {likelihood}.")),
    "smoothing": ("γ", N_("The most probable state at each step: {marked}.")),
    "viterbi": ("δ", N_("The best path: {marked}. A solid arrow is the best way into its box.")),
}


def draw_states(transition: RowsByState) -> Picture:
    """A state diagram: a circle for each state, and an arrow for each possible move.

    >>> draw_states({"on": {"on": 0.9, "off": 0.1}, "off": {"on": 1}})
    [Picture: A state diagram. Its arrows: on → on: 0.9; on → off: 0.1; off → on: 1.]
    """
    if not isinstance(transition, Mapping) or not 2 <= len(transition) <= MOST_STATES:
        raise ValueError(
            _("A state diagram needs a dictionary of 2 to {most} rows.").format(most=MOST_STATES)
        )
    states, canvas, said = list(transition), Canvas(), []
    chain = markov_chain({states[0]: 1}, transition, 2)
    moves = chain.table(chain.variables[1]).array
    radius, order = max(28, widest(states, bold=True) / 2 + 8), np.arange(len(states))
    # Points are complex numbers here, so that multiplying by 1j turns a direction.
    outwards = -np.exp(2j * np.pi * (order + 0.25 * (len(states) == 3)) / len(states))
    centres = (radius + 75) * outwards
    if np.ptp(np.argwhere(moves > 0), axis=1).max() <= 1:  # Only neighbours are joined.
        centres, outwards = (2 * radius + 100) * (order + 0j), np.full(len(states), -1j)
    for i, j in np.argwhere(moves > 0).tolist():
        if i == j:
            turns = outwards[i] * np.exp([-0.45j, -0.55j, 0.55j, 0.45j])
            curve = centres[i] + turns * (radius + np.array([0, 55, 55, 0]))
        else:
            way = (centres[j] - centres[i]) / abs(centres[j] - centres[i])
            first, last = centres[[i, j]] + radius * way * np.array([1, -1]) * np.exp([-0.4j, 0.4j])
            curve = np.linspace(first, last, 4) - 14j * way * np.array([0, 1, 1, 0])
        _labelled_arrow(canvas, curve, decimal(moves[i, j]), Pen(INK, 1.5), 0.5)
        said.append(f"{states[i]} → {states[j]}: {decimal(moves[i, j])}")
    for state, centre in zip(states, centres, strict=True):
        left, top = centre.real - radius, centre.imag - radius
        canvas.box(left, top, 2 * radius, 2 * radius, PALE_BLUE, BLUE, 1.5, radius)
        canvas.text(centre.real, centre.imag, state, "middle", bold=True)
    return canvas.picture(
        _("A state diagram. Its arrows: {arrows}.").format(arrows=joined(said, "; "))
    )


def draw_trellis(
    start: Any, transition: RowsByState, emission: RowsByState, seen: Sequence[Any], show: str
) -> Picture:
    """A trellis for the observations `seen`. `show` is model, forward, backward, smoothing or viterbi.

    >>> stay = {"a": {"a": 1}, "b": {"b": 1}}
    >>> coin = {"a": {"H": 0.5, "T": 0.5}, "b": {"H": 1, "T": 0}}
    >>> draw_trellis({"a": 0.5, "b": 0.5}, stay, coin, ["H"], "forward").description[-39:]
    'The last column adds up to P(O) = 0.75.'
    """
    if show not in VIEWS:
        raise ValueError(
            _("`show` must be one of {views}, not {show!r}.").format(
                views=listing(VIEWS), show=show
            )
        )
    if len(transition) > MOST_STATES or not 1 <= len(seen) <= MOST_STEPS:
        raise ValueError(
            _("A trellis has room for {states} states and 1 to {steps} steps.").format(
                states=MOST_STATES, steps=MOST_STEPS
            )
        )
    net = hidden_markov(start, transition, emission, max(2, len(seen)))
    hidden, clues = _layers(net)
    # This refuses an unknown observation, and a sequence that is impossible.
    net.query(hidden[0], dict(zip(clues, seen, strict=False)))
    states, (sign, result) = net.states(hidden[0]), VIEWS[show]
    first, moves = net.table(hidden[0]).array, net.table(hidden[1]).array
    fits = np.array([[net.table(clues[0])[state, symbol] for state in states] for symbol in seen])
    numbers, pointers, marked, likelihood = _fill(first, moves, fits, show)

    canvas, wide, across, down = Canvas(), 124, 230, 105
    for i, state in enumerate(states):
        canvas.text(-75, down * i, state, "end", bold=True)
        entry = np.linspace(-68, 0, 4) + 1j * down * i
        _labelled_arrow(canvas, entry, decimal(first[i]), Pen(MUTED, 1.3), 0.42)
    for t, i, j in product(range(1, len(seen)), range(len(states)), range(len(states))):
        pen = Pen(MUTED, 1.3)
        if show == "viterbi":
            pen = Pen(INK, 1.6) if pointers[t][j] == i else Pen(RULE, 1.2, dashed=True)
            pen = Pen(ORANGE, 3.5) if marked[t - 1 : t + 1] == [i, j] else pen
        leaves = across * (t - 1) + wide + 1j * (down * i + 9 * (j - i))
        line = np.linspace(leaves, across * t + 1j * (down * j - 9 * (j - i)), 4)
        if moves[i, j]:
            _labelled_arrow(canvas, line, decimal(moves[i, j]), pen, 0.28)
    said = []
    for t, symbol in enumerate(seen):
        middle = across * t + wide / 2
        canvas.text(middle, -64, f"t = {t + 1}", "middle", 13, MUTED)
        canvas.text(middle, -44, symbol, "middle", bold=True)
        for i, state in enumerate(states):
            look = (
                (PALE_ORANGE, ORANGE, 3.5) if marked[t : t + 1] == [i] else (PALE_BLUE, BLUE, 1.2)
            )
            canvas.box(across * t, down * i - 25, wide, 50, *look, 6)
            text = f"b = {decimal(fits[t, i])}"
            canvas.text(middle, down * i - 11 * bool(sign), text, "middle", 13)
            if sign:
                text = f"{sign} = {decimal(numbers[t, i], 3 if show == 'smoothing' else 6)}"
                canvas.text(middle, down * i + 10, text, "middle", bold=True)
            said.append(f"t = {t + 1}, {state}: {text}")
    path = joined(states[i] for i in marked)
    result = _(result).format(likelihood=decimal(likelihood, 6), marked=path)
    canvas.text(0, down * len(states) - 52, result)
    return canvas.picture(
        _("A trellis for {seen}. Its boxes: {boxes}. {result}").format(
            seen=listing(seen), boxes=joined(said, "; "), result=result
        )
    )


def explore_trellis(
    start: Any, transition: RowsByState, emission: RowsByState, seen: Sequence[Any]
) -> Widget:
    """A trellis, with a menu for the algorithm and a menu for each observation.

    >>> explore_trellis({"a": 1}, {"a": {"a": 1}}, {"a": {"H": 0.5, "T": 0.5}}, ["H", "T"])
    [Widget: show; observation 1; observation 2]
    """
    draw_trellis(start, transition, emission, seen, "model")  # Bad input is refused at once.
    net = hidden_markov(start, transition, emission, 1)
    symbols = list(net.states(net.variables[-1]))
    views = [
        (pgettext("trellis", "forward"), "forward"),
        (pgettext("trellis", "backward"), "backward"),
        (pgettext("trellis", "smoothing"), "smoothing"),
        (pgettext("trellis", "viterbi"), "viterbi"),
    ]
    controls = {0: Control(pgettext("trellis", "show"), views)}
    for t, symbol in enumerate(seen, 1):
        options = [(str(each), each) for each in symbols]
        controls[t] = Control(_("observation {t}").format(t=t), options, symbols.index(symbol))
    return Widget(lambda show, *new: draw_trellis(start, transition, emission, new, show), controls)


def _layers(net: BayesNet) -> tuple[list[str], list[str]]:
    """The hidden variables and the observed ones, whose names depend on the language."""
    hidden = [name for name in net.variables if any(name in each for each in net.graph.values())]
    return hidden, [name for name in net.variables if name not in hidden]


def _fill(
    first: Array, moves: Array, fits: Array, show: str
) -> tuple[Array, Array, list[int], Any]:
    """The numbers in the boxes, the back pointers, the marked state of each step, and P(O)."""
    alpha, beta, delta = first * fits, np.ones_like(first * fits), first * fits
    pointers = np.zeros(fits.shape, int)
    for t in range(1, len(fits)):
        alpha[t] = alpha[t - 1] @ moves * fits[t]
        beta[-t - 1] = moves @ (fits[-t] * beta[-t])
        ways = delta[t - 1][:, None] * moves
        delta[t], pointers[t] = ways.max(axis=0) * fits[t], ways.argmax(axis=0)
    best, likelihood = [int(delta[-1].argmax())], alpha[-1].sum()
    for column in pointers[:0:-1]:
        best.insert(0, int(column[best[0]]))
    gamma = alpha * beta / likelihood
    numbers = {"backward": beta, "smoothing": gamma, "viterbi": delta}.get(show, alpha)
    marked = {"smoothing": gamma.argmax(axis=1).tolist(), "viterbi": best}.get(show, [])
    return numbers, pointers, marked, likelihood


def _labelled_arrow(canvas: Canvas, curve: Array, label: str, pen: Pen, along: float) -> None:
    """An arrow along four Bézier points, given as complex numbers, with a label on it."""
    a, b, c, tip = curve
    end = tip - 10 * (tip - c) / abs(tip - c)
    points: list[Point] = [(z.real, z.imag) for z in (a, b, c, end, tip)]
    draw_arrow(canvas, points[:4], points[4], pen)
    rest, width = 1 - along, text_width(label, 13) + 4
    place = rest**3 * a + 3 * rest * along * (rest * b + along * c) + along**3 * end
    canvas.box(place.real - width / 2, place.imag - 8, width, 16, PAPER)
    canvas.text(place.real, place.imag, label, "middle", 13)
