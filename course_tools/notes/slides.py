"""Choosing what goes on a chapter's slides.

How much fits on one depends on the lecturer's fonts, so the browser does the splitting (`paging.js`).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from course_tools.notes.excerpts import (
    EXHIBITS,
    Setting,
    excerpt,
    leans_back,
    points_ahead,
    points_back,
)
from course_tools.notes.markup import code_html, parse
from course_tools.notes.model import Answer, Block, Chapter, Kind, Section
from course_tools.notes.sentences import Sentence, sentences

POINT_WORDS, CALL_LINES, LISTING_LINES = 26, 4, 8
_RESULTS = {Kind.VALUE, Kind.PRINTED, Kind.TABLE, Kind.PICTURE, Kind.WIDGET}
_ABOVE = re.compile(r"\b(graph|network|picture|tree|chart) above\b")
_ABOUT_A_CELL = re.compile(r"<p>(This|The next) (cell|function)\b")
_SPEAKER_ONLY_TAGS = {"sources", "next"}


@dataclass
class Group:
    """Things that belong on one slide: an exhibit, say, with the words on each side of it."""

    shown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Topic:
    """A run of slides under one heading."""

    title_html: str
    groups: list[Group]
    style: str = ""
    anchor: str = ""
    answer: Answer | None = None


def _opening_question(chapter: Chapter) -> list[list[Sentence]]:
    """The first paragraphs, as far as the question that they lead to. Its answer is held back."""
    blocks = chapter.sections[0].blocks
    paragraphs = [sentences(block.html) for block in blocks if block.kind is Kind.PARAGRAPH]
    for index, paragraph in enumerate(paragraphs):
        if asked := [place for place, sentence in enumerate(paragraph) if sentence.is_question]:
            return [*paragraphs[:index], paragraph[: asked[-1] + 1]]
    return []


def opening(chapter: Chapter) -> Topic:
    blocks = chapter.sections[0].blocks
    paragraphs = _opening_question(chapter)
    if not paragraphs:
        return Topic("Introduction", _groups(blocks))
    shown = []
    for paragraph in paragraphs:
        first = next((n for n, s in enumerate(paragraph) if s.is_question), len(paragraph))
        for style, part in [("scene", paragraph[:first]), ("question", paragraph[first:])]:
            shown += [_paragraph(part, style)] if part else []
    notes = [block.html for block in blocks if block.kind is Kind.PARAGRAPH]
    exhibits = [Group([block.html]) for block in blocks if block.kind in EXHIBITS - {Kind.PRINTED}]
    return Topic("A question to begin with", [Group(shown, notes), *exhibits], "opening")


def topics(chapter: Chapter) -> Iterator[Topic]:
    """The slides of everything after the opening."""
    heading, pictures = chapter.sections[0], list[Block]()
    for section in chapter.sections[1:]:
        if section.is_exercise:
            yield _exercise(section, pictures)
            if groups := _groups(section.afterwards, opens_section=False):
                yield Topic(heading.title_html, groups)
        else:
            heading = section
            yield Topic(section.title_html, _groups(section.blocks), anchor=section.anchor)
        pictures += [b for b in [*section.blocks, *section.afterwards] if b.kind is Kind.PICTURE]


def _exercise(section: Section, pictures: Sequence[Block]) -> Topic:
    group = Group([block.html for block in section.blocks])
    if pictures and _ABOVE.search("".join(group.shown)):
        # On a slide there is no "above".
        group.shown.insert(0, pictures[-1].html)
    if section.answer and section.answer.mistakes:
        items = "".join(f"<li>{mistake}</li>" for mistake in section.answer.mistakes)
        group.notes.append(f"<p>Mistakes to expect:</p><ul>{items}</ul>")
    answer = section.answer
    if answer and answer.optional_code:
        # A slide has no room for both the working and the code.
        group.notes.append(answer.optional_code)
        answer = replace(answer, solution=answer.solution.replace(answer.optional_code, ""))
    return Topic(section.title_html, [group], "exercise", section.anchor, answer)


def _groups(blocks: Sequence[Block], opens_section: bool = True) -> list[Group]:
    kinds = [_role(blocks, index) for index in range(len(blocks))]
    groups = [Group()]
    # What introduces the next exhibit waits here for it.
    ahead = Group()
    for index, block in enumerate(blocks):
        before, coming = kinds[index - 1] if index else None, kinds[index + 1 :]
        if before is Kind.PARAGRAPH and kinds[: index - 1][-1:] == [Kind.WIDGET]:
            # The answer to a prediction often comes in the second paragraph.
            before = Kind.WIDGET
        after = next((kind for kind in coming if kind is not Kind.CODE), None)
        if block.kind is Kind.PREDICT or kinds[index] in EXHIBITS:
            call = _call(blocks[index - 1], block, ahead.shown) if before is Kind.CODE else []
            shown = [*ahead.shown, *call, block.html]
            # The results of one cell share the words around them.
            if not (block.kind in _RESULTS and before in _RESULTS and kinds[index - 1] in EXHIBITS):
                groups.append(Group())
            groups[-1].shown += shown
            groups[-1].notes += ahead.notes
            ahead = Group()
        elif said := _main_text(block):
            setting = Setting(before, after, opens_section and not index, coming[:1] == [Kind.CODE])
            chosen = excerpt(said, setting)
            # What answers a prediction appears only when the lecturer moves on.
            style = "point fragment" if before is Kind.WIDGET else "point"
            if chosen.reading and kinds[index - 1] not in EXHIBITS:
                groups.append(Group())
            groups[-1].shown += _points(said, chosen.reading, style)
            if chosen.points:
                groups.append(Group(_points(said, chosen.points, style)))
            ahead.shown = _points(said, chosen.lead, "point")
            if sum(map(len, chosen)) < len(sentences(block.html)):
                (ahead if chosen.lead else groups[-1]).notes.append(block.html)
        elif block.kind is not Kind.CODE or not coming or coming[0] not in EXHIBITS:
            groups[-1].notes.append(block.html)
        elif coming[0] not in (Kind.PICTURE, Kind.WIDGET):
            ahead.notes.append(block.html)
    return [group for group in [*groups, ahead] if group.shown or group.notes]


def _main_text(block: Block) -> list[Sentence]:
    if block.kind is not Kind.PARAGRAPH or block.tags & _SPEAKER_ONLY_TAGS:
        return []
    if _ABOUT_A_CELL.match(block.html):
        return []
    return [sentence for sentence in sentences(block.html) if not sentence.is_aside]


def _role(blocks: Sequence[Block], index: int) -> Kind:
    """A bare value, or short code with no result, is shown as if printed if the text points at it."""
    block = blocks[index]
    following = next((later.kind for later in blocks[index:] if later.kind is not Kind.CODE), None)
    has_result = following in _RESULTS
    if block.kind is Kind.VALUE:
        pointers = [(index - 2, points_ahead), (index + 1, points_back)]
    elif block.kind is Kind.CODE and not has_result and block.html.count("\n") < LISTING_LINES:
        pointers = [(index - 1, points_ahead)]
    else:
        return block.kind
    for neighbour, points_here in pointers:
        said = _main_text(blocks[neighbour]) if 0 <= neighbour < len(blocks) else []
        if said and points_here(said):
            return Kind.PRINTED
    return block.kind


def _call(code: Block, result: Block, lead: Sequence[str]) -> list[str]:
    """The code above a result, where that is short and the result needs it to make sense."""
    lines = parse(code.html).text.splitlines()
    if result.kind is Kind.VALUE:
        if len(lines) <= CALL_LINES:
            return [code.html]
        return [code_html(lines[-1])] if lines[-1][:1] not in " )]}" else []
    is_unexplained = result.kind is Kind.PRINTED or (result.kind is Kind.TABLE and not lead)
    return [code.html] if is_unexplained and len(lines) == 1 else []


def _points(said: Sequence[Sentence], chosen: set[int], style: str) -> list[str]:
    """A line for each sentence, except that short neighbours share one."""
    runs: list[list[Sentence]] = []
    for place in sorted(chosen):
        if place - 1 in chosen and _share_a_line(runs[-1], said[place]):
            runs[-1].append(said[place])
        else:
            runs.append([said[place]])
    return [_paragraph(run, f"{style} leans" if leans_back(run[0]) else style) for run in runs]


def _share_a_line(run: Sequence[Sentence], following: Sentence) -> bool:
    words = sum(sentence.words for sentence in run)
    return words + following.words <= POINT_WORDS or min(words, following.words) <= 3


def _paragraph(said: Sequence[Sentence], style: str) -> str:
    return f'<p class="{style}">{" ".join(sentence.html for sentence in said)}</p>'
