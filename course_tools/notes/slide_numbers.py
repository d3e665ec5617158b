"""A number that is typed on a slide must come from the chapter."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import unescape
from urllib.parse import unquote

from course_tools.notes import references
from course_tools.notes.deck_source import Place, SlideSource
from course_tools.notes.model import Chapter
from course_tools.notes.stale_numbers import claims, numbers, values_in


def unsupported_on_slides(
    slides: Sequence[SlideSource], chapter: Chapter
) -> Iterator[tuple[Place, str]]:
    """The numbers that are not in the prose, in what their slide refers to, or on an earlier slide."""
    prose = (cell.source for cell in chapter.cells.values() if cell.cell_type == "markdown")
    stated = {typed.value for text in prose for typed in claims(_without_tex(text))}
    for slide in slides:
        results = _results(slide, chapter)
        invented = {n.value for d in slide.directives("invented") for n in numbers(d.argument)}
        for typed in claims(_without_tex(re.sub(r"<[a-z]+ [^<>]*=[^<>]*>", "", slide.text()))):
            if typed.is_among(results):
                stated.add(typed.value)
            elif typed.value not in stated | invented and not typed.is_small_count():
                yield slide.place, typed.text


def _results(slide: SlideSource, chapter: Chapter) -> set[Fraction]:
    """The numbers in everything that the slide refers to."""
    texts = [
        block.html
        for directive in slide.directives("show", "run")
        for block in references.shown(directive, chapter)
    ]
    for directive in slide.directives("exercise", "solution"):
        section = references.exercise(directive, chapter)
        assert section.answer
        texts += [section.answer.solution, *section.answer.mistakes]
    results = {typed.value for text in texts for typed in numbers(_without_tex(_words(text)))}
    cells = [(d, d.argument.split()[0]) for d in slide.directives("code")]
    cells += [
        (d, key) for d in slide.directives("from") for key in re.findall(r"[\w-]+", d.argument)
    ]
    for directive, key in cells:
        results |= values_in(references.cell(key, directive, chapter))
    return results


def _words(page: str) -> str:
    """The text of some HTML, with the words and the descriptions of its pictures."""
    page = unquote(unescape(page))
    return " ".join([*re.findall(">([^<]+)<", page), *re.findall('alt="([^"]*)"', page)])


def _without_tex(text: str) -> str:
    return text.replace("{,}", ",").replace(r"\%", "%")
