"""Which of a paragraph's sentences go on a slide."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from course_tools.notes.model import Kind
from course_tools.notes.sentences import Sentence

EXHIBITS = {
    Kind.FORMULA,
    Kind.LIST,
    Kind.QUOTE,
    Kind.TABLE,
    Kind.PICTURE,
    Kind.WIDGET,
    Kind.PRINTED,
}
SCENE_WORDS, DEFINITION_WORDS, REMARK_WORDS = 60, 45, 30

# Such a sentence makes no sense without the one before it.
_LEANS_BACK = re.compile(
    r"^(This|That|These|Those|It|Its|They|Their|He|She|So|Then|But|And|Or|Such|Both|Each|Yet)\b"
    r"|\b(without|with) (it|them)\b"
)
_COMMENTS_ON_LAST = re.compile(r"(This is|That|These are|Those|It|They|So|The same|[a-z])")
_LOOKS_AHEAD = re.compile(r"(Now|Here|Next|First|Start|Suppose|Take|Let|Imagine|To|Why|What|How)\b")
_POINTS_BACK = re.compile(
    r"^(This|That|These|Those|They|It|So|Then|And|All|Both|Every|The (same|two|result))\b"
    r"|\bthe (first|second)\b(?! \w{4})",
    re.IGNORECASE,
)
_PRESENTS = re.compile(r"(And h|So h|H)ere\b")
_ABOUT_CONTROLS = re.compile(r"^(Drag|Click|Tick|Untick)\b|\b(menus|Ctrl)\b")
_ABOUT_PYTHON = re.compile(r"<code>[^<]*[.(\[_]|</code> method|\b(DataFrame|This function)\b")
_LETTER = re.compile(r"\\\(\\?[A-Za-z]+(_\w)?\\\)")
_OBJECTION = re.compile(r"You \w+ object\b")


class Setting(NamedTuple):
    """What stands before a paragraph, and what the reader meets after it, code aside."""

    before: Kind | None
    after: Kind | None
    opens_section: bool
    introduces_code: bool


class Excerpt(NamedTuple):
    """The places of the sentences chosen, by what they are to stay with."""

    reading: set[int]
    """They say what the exhibit above shows."""
    points: set[int]
    lead: set[int]
    """They introduce the exhibit below."""


def excerpt(said: Sequence[Sentence], setting: Setting) -> Excerpt:
    places = range(len(said))
    reading, lead = _reading(said, setting.before), set()
    points = _points(said, setting.opens_section)
    if setting.after is Kind.PREDICT:
        lead = set() if reading else _fitting(said, places, DEFINITION_WORDS)
    elif setting.after in EXHIBITS:
        reading, lead = _between_exhibits(said, reading)
        # A formula means nothing without the sentences that name its letters.
        if setting.after is Kind.FORMULA:
            points |= _with_context(said, {n for n in places if _LETTER.search(said[n].text)})
    elif setting.introduces_code and _needs_its_code(said[-1]):
        reading, points = reading - {places[-1]}, points - {places[-1]}

    # A gap of a sentence or two would save little, and break the argument.
    chosen = sorted(reading | points | lead)
    points |= {n for low, high in pairwise(chosen) if high - low <= 3 for n in range(low + 1, high)}
    # Whatever is chosen keeps its order.
    reading |= {n for n in points if n < max(reading, default=-1)}
    lead |= {n for n in points if n > min(lead, default=len(said))}
    usable = {n for n in places if not _is_stage_direction(said, n)}
    return Excerpt(reading & usable, (points - reading - lead) & usable, lead & usable)


def points_ahead(said: Sequence[Sentence]) -> bool:
    return said[-1].text.endswith(":") or any(_PRESENTS.match(each.text) for each in said[-2:])


def points_back(said: Sequence[Sentence]) -> bool:
    return bool(_POINTS_BACK.search(said[0].text))


def _reading(said: Sequence[Sentence], before: Kind | None) -> set[int]:
    is_short = sum(sentence.words for sentence in said) <= DEFINITION_WORDS
    words = SCENE_WORDS if before is Kind.WIDGET or is_short else REMARK_WORDS
    first = _fitting(said, range(len(said)), words)
    if before in (Kind.TABLE, Kind.PICTURE, Kind.WIDGET, Kind.PRINTED, Kind.FORMULA):
        return set() if _ABOUT_PYTHON.search(said[0].html) else first
    if before is Kind.VALUE and any(_stands_alone(said[place]) for place in first):
        return first
    return set()


def _between_exhibits(said: Sequence[Sentence], reading: set[int]) -> tuple[set[int], set[int]]:
    """Find where a paragraph turns from what is above it to what is below."""
    last = len(said) - 1
    if not last and reading and _COMMENTS_ON_LAST.match(said[0].text) and not points_ahead(said):
        return reading, set()
    turns = (
        place
        for place, sentence in enumerate(said)
        if _LOOKS_AHEAD.match(sentence.text) and (reading or sentence.text.startswith("Now"))
    )
    turn = next(turns, min(len(_fitting(said, range(len(said)), REMARK_WORDS)), len(reading), last))
    while 0 < turn < last and leans_back(said[turn]):
        turn += 1
    if turn == last and leans_back(said[turn]):
        turn = min(_with_context(said, {turn}))
        turn += turn == 0 and last > 0 and bool(_COMMENTS_ON_LAST.match(said[0].text))
    rest = range(turn, len(said))
    if sum(said[place].words for place in rest) > SCENE_WORDS:
        rest = range(min(_with_context(said, _fitting(said, rest[::-1], REMARK_WORDS))), len(said))
    return set(range(turn)) - set(rest), set(rest)


def _points(said: Sequence[Sentence], opens_section: bool) -> set[int]:
    """A section's first words, any question with its paragraph, and whatever is in bold."""
    places = range(len(said))
    bold = {place for place in places if said[place].has_bold}
    is_short = sum(sentence.words for sentence in said) <= DEFINITION_WORDS
    asks = _OBJECTION.match(said[0].text) or any(sentence.is_question for sentence in said)
    if asks or (bold and is_short):
        return set(places)
    if bold:
        # A term is usually named just after the thing has been described.
        bold |= {min(bold) - 1} if min(bold) else _fitting(said, places, REMARK_WORDS)
    scene = _fitting(said, places, SCENE_WORDS) if opens_section else set()
    return _with_context(said, bold) | scene


def _stands_alone(sentence: Sentence) -> bool:
    """Whether it says something even without the code beside it."""
    has_figure = re.search(r"\d|\\\(", sentence.text) and not _ABOUT_PYTHON.search(sentence.html)
    return not points_ahead([sentence]) and bool(
        has_figure or sentence.has_bold or sentence.is_question
    )


def _needs_its_code(sentence: Sentence) -> bool:
    return points_ahead([sentence]) or ("<code>" in sentence.html and not _stands_alone(sentence))


def _is_stage_direction(said: Sequence[Sentence], place: int) -> bool:
    """An instruction for someone who has the notebook open, or a remark on one."""
    return any(_ABOUT_CONTROLS.search(said[n].text) for n in _with_context(said, {place}))


def _fitting(said: Sequence[Sentence], order: range, words: int) -> set[int]:
    """As many sentences as come to this many words, and always one."""
    chosen: set[int] = set()
    for place in order:
        words -= said[place].words
        if chosen and words < 0:
            break
        chosen.add(place)
    return chosen


def leans_back(sentence: Sentence) -> bool:
    return bool(_LEANS_BACK.search(sentence.text))


def _with_context(said: Sequence[Sentence], chosen: set[int]) -> set[int]:
    chosen = set(chosen)
    for place in range(len(said) - 1, 0, -1):
        if place in chosen and leans_back(said[place]):
            chosen.add(place - 1)
    return chosen
