"""A chapter's slides: from the deck that its author wrote, or else one plain slide for each paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from course_tools.notes import references
from course_tools.notes.blocks import text_blocks
from course_tools.notes.deck_source import Directive, SlideSource
from course_tools.notes.figures import embed_images
from course_tools.notes.markup import markdown
from course_tools.notes.model import Block, Chapter, Kind, Section
from course_utils.exercises import Choice
from course_utils.language import _

_PAUSE = Block(Kind.OTHER, '<hr class="pause">')
# What each of these directives must stand directly above.
_MARKED = {
    "steps": (Kind.LIST, Kind.TABLE),
    "vote": (Kind.LIST,),
    "overview": (Kind.PICTURE, Kind.WIDGET),
}


@dataclass
class Slide:
    headline_html: str
    is_title: bool = False
    columns: list[list[Block]] = field(default_factory=lambda: [[]])
    left_share: int = 50
    """Of the slide's width, in per cent, if the slide has two columns."""
    notes_html: str = ""
    minutes: float | None = None
    exercise: Section | None = None
    """The exercise that the slide sets. Its answer box and its hint follow the first column."""
    solved: Section | None = None
    line: int | None = None

    def blocks(self) -> Iterator[Block]:
        return (block for column in self.columns for block in column)


def authored_deck(sources: Sequence[SlideSource], chapter: Chapter) -> list[Slide]:
    return [_slide(source, chapter) for source in sources]


def plain_deck(chapter: Chapter) -> list[Slide]:
    """A slide for each paragraph or cell of code, with the formulas and outputs that follow it."""
    slides = [Slide(escape(chapter.short_title), is_title=True)]
    for section in chapter.sections:
        if section.is_exercise:
            slides.append(Slide(section.title_html, columns=[section.blocks]))
        if section.answer:
            slides[-1].exercise = section
            slides.append(Slide(section.title_html, columns=[[_solution(section)]], solved=section))
        for place, block in enumerate(
            section.afterwards if section.is_exercise else section.blocks
        ):
            if place == 0 or block.kind in (Kind.PARAGRAPH, Kind.PREDICT, Kind.CODE):
                slides.append(Slide(section.title_html))
            slides[-1].columns[0].append(block)
    return slides


def _slide(source: SlideSource, chapter: Chapter) -> Slide:
    headline = markdown(f"## {source.headline}").select("h2")[0].decode_contents()
    slide = Slide(headline, source.is_title, minutes=source.minutes, line=source.place.line)
    slide.notes_html = str(markdown(source.notes))
    mark: Directive | None = None
    for item in source.items:
        if isinstance(item, Directive) and item.name in _MARKED and not mark:
            mark = item
            continue
        blocks = _typed(item, source) if isinstance(item, str) else _follow(item, slide, chapter)
        if mark:
            blocks[:1], mark = [_marked(blocks[:1], mark)], None
        slide.columns[-1] += blocks
    if mark:
        _marked([], mark)
    return slide


def _typed(text: str, source: SlideSource) -> list[Block]:
    page = markdown(text)
    if missing := embed_images(page, source.place.path.parent, {}):
        raise source.place.fault(f"The picture {missing[0]} is not on this computer.")
    return text_blocks(page, frozenset())


def _follow(directive: Directive, slide: Slide, chapter: Chapter) -> list[Block]:
    """Do what the directive says, and return the blocks that it adds."""
    match directive.name:
        case "show" | "run":
            return references.shown(directive, chapter)
        case "code":
            return [references.code(directive, chapter)]
        case "pause":
            return [_PAUSE]
        case "exercise":
            if slide.exercise or len(slide.columns) > 1:
                raise directive.place.fault("A slide sets one exercise, in its first column.")
            slide.exercise = references.exercise(directive, chapter)
            return list(slide.exercise.blocks)
        case "solution":
            slide.solved = references.exercise(directive, chapter)
            return [_solution(slide.solved)]
        case "beside":
            share = re.fullmatch(r"([1-9]\d) *%", directive.argument or "50%")
            if not share or len(slide.columns) > 1:
                raise directive.place.fault("A slide has one `@beside`, or one `@beside 40%`.")
            slide.left_share = int(share[1])
            slide.columns.append([])
    return []


def _marked(blocks: Sequence[Block], mark: Directive) -> Block:
    kinds = _MARKED[mark.name]
    if not blocks or blocks[0].kind not in kinds:
        raise mark.place.fault(f"Put @{mark.name} directly above a {' or a '.join(kinds)}.")
    label = f' data-label="{escape(_("Vote"))}"' if mark.name == "vote" else ""
    html = f'<div class="{mark.name}"{label}>{blocks[0].html}</div>'
    return Block(blocks[0].kind, html, files=blocks[0].files)


def _solution(section: Section) -> Block:
    """The steps by hand, if the exercise has them. Its code is then for the speaker."""
    assert section.answer
    answer = section.answer
    steps = f'<div class="steps">{answer.working}</div>' if answer.working else ""
    parts = [answer.reasoning, _PAUSE.html, steps or answer.code, _PAUSE.html, answer.result]
    if isinstance(problem := answer.exercise.problem, Choice):
        # The options are on the slide before, so a letter alone would say nothing.
        parts.append(str(markdown(problem.options[problem.letters().index(problem.answer)])))
    return Block(Kind.OTHER, "".join(parts))
