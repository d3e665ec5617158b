"""A quiz for Canvas in the QTI format, through text2qti. Each question is a group of variants."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from xml.dom import minidom

from text2qti.config import Config
from text2qti.markdown import Image
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from course_tools.quiz import online
from course_tools.quiz.answers import answer_text
from course_tools.quiz.selection import Pool
from course_utils.display.canvas import digest_of
from course_utils.exercises.numeric import Count, Quantity
from course_utils.exercises.problem import Choice, Names, Problem, Status
from course_utils.language import _

# Canvas rounds a typed number to four decimal places. Below 0.01, that leaves under three digits.
STEP, SMALLEST = Fraction(1, 10**4), Fraction(1, 100)
# text2qti would take these characters for its own syntax, even inside HTML.
_AS_ENTITIES = {ord(character): f"&#{ord(character)};" for character in "$`\\\n\r\t"}


def canvas_zip(title: str, pools: Sequence[Pool]) -> bytes:
    images: list[Image] = []
    title = online.one_line(title)
    # Otherwise a student who finishes early would see the solutions while others still work.
    lines = [f"Quiz title: {title}", "Show correct answers: false"]
    for pool in pools:
        lines += ["GROUP", "Pick: 1", f"Points per question: {pool.marks}"]
        for index, problem in enumerate(pool.variants, 1):
            lines += [f"Title: {_name(pool)}", f"Points: {pool.marks}"]
            lines += _question(problem, f"{title} {pool.number} {index}", images)
        lines.append("END_GROUP")
    # A Config that is never loaded reads no file, writes no file, and lets no code run.
    quiz = Quiz("\n".join(lines), config=Config())
    quiz.images.update({image.id: image for image in images})
    # text2qti's total counts every variant, as well as the one that is picked.
    quiz.points_possible = sum(pool.marks for pool in pools)
    package = QTI(quiz)
    package.assessment = _completed(package.assessment, pools)
    return bytes(package.zip_bytes())


def _name(pool: Pool) -> str:
    return _("Question {number}").format(number=pool.number)


def _question(problem: Problem, place: str, images: list[Image]) -> Iterator[str]:
    """One variant in text2qti's syntax. Its picture is added to `images`."""
    instruction, image = online.how_to_answer(problem), ""
    if isinstance(problem, Quantity) and (scale := _scale(problem)) > 1:
        instruction = _(
            "Canvas keeps only four decimal places. So multiply your answer by {scale:,}, and "
            "type the result as a decimal number, with at least three significant digits."
        ).format(scale=scale)
    if problem.picture:
        picture = problem.picture()
        images.append(Image(f"picture-{digest_of(picture.svg)}.svg", picture.svg.encode()))
        image = online.image_html(picture, images[-1].src_path)
    # text2qti names a question by its text, and Canvas overwrites an earlier one of the same name.
    key = digest_of(place + problem.statement())
    yield f"1. {_block(online.question_html(problem, image, instruction), key)}"
    yield f"... {_block(online.solution_html(problem))}"
    if isinstance(problem, Choice):
        for letter, option in online.options_html(problem).items():
            verdict = problem.judge(letter)
            yield f"{'*' if verdict.status is Status.RIGHT else ''}{letter}) {_block(option)}"
            if verdict.status is Status.MISTAKE:
                yield f"... {_block(online.paragraph(verdict.text))}"
        return
    if mistakes := _mistakes_html(problem):
        yield f"- {_block(mistakes)}"
    if isinstance(problem, Names):
        yield from (f"* {typed}" for typed in online.spellings(problem.answer, any_order=True))
    else:
        # These say only whether the number is exact. `_completed` writes the real numbers.
        yield "= 1" if isinstance(problem, Count) else "= [1, 2]"


def _block(html: str, key: str = "") -> str:
    """HTML on one line, in a form that text2qti's Markdown leaves as it is."""
    start = f'<div data-key="{key}">' if key else "<div>"
    return f"{start}{html.translate(_AS_ENTITIES)}</div>"


def _mistakes_html(problem: Problem) -> str:
    """Canvas marks every listed number or text as right. So the mistakes go in one comment."""
    items = [
        f"<li><strong>{escape(answer_text(problem, mistake.answer))}</strong>"
        f"{online.paragraph(mistake.feedback)}</li>"
        for mistake in problem.mistakes
    ]
    heading = online.paragraph(_("See whether your answer is one of these common mistakes."))
    return f"{heading}<ul>{''.join(items)}</ul>" if items else ""


def _scale(problem: Quantity) -> int:
    scale = 1
    while 0 < abs(problem.expected()) * scale < SMALLEST:
        scale *= 1000
    return scale


def _ranges(problem: Quantity) -> list[tuple[str, str]]:
    """What the right answers become when Canvas has rounded them. A half may go either way."""
    steps, half = _scale(problem) / STEP, Fraction(1, 2)
    ends = [
        (math.ceil((centre - slack) * steps - half), math.floor((centre + slack) * steps + half))
        for centre, slack in online.bands(problem, problem.expected())
    ]
    return [(f"{float(low * STEP):.4f}", f"{float(high * STEP):.4f}") for low, high in ends]


def _completed(assessment: str, pools: Sequence[Pool]) -> bytes:
    """Add what text2qti has no syntax for: a group's name, several ranges, and an answer of 0."""
    document = minidom.parseString(assessment)
    groups = document.getElementsByTagName("section")[1:]
    for group, pool in zip(groups, pools, strict=True):
        group.setAttribute("title", _name(pool))
        for item, problem in zip(group.getElementsByTagName("item"), pool.variants, strict=True):
            if isinstance(problem, Quantity):
                _set_ranges(item, _ranges(problem))
    return document.toxml(encoding="UTF-8")


def _set_ranges(item: minidom.Element, ranges: list[tuple[str, str]]) -> None:
    (rules,) = item.getElementsByTagName("resprocessing")
    conditions = rules.getElementsByTagName("respcondition")
    (model,) = (rule for rule in conditions if rule.getElementsByTagName("setvar"))
    for low, high in ranges:
        rule = model.cloneNode(deep=True)
        assert rule is not None
        for tag, number in {"varequal": low, "vargte": low, "varlte": high}.items():
            for element in rule.getElementsByTagName(tag):
                element.childNodes[0].nodeValue = number
        rules.insertBefore(rule, model)
    rules.removeChild(model)
