"""A quiz in Moodle's XML format: a category for each question, which holds its variants."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from course_tools.quiz import online
from course_tools.quiz.online import Band
from course_tools.quiz.selection import Pool
from course_utils.exercises.numeric import (
    Count,
    Probability,
    Quantity,
    as_percentage,
    opposite_outcome,
    read_number,
)
from course_utils.exercises.problem import NO_HINT, Choice, Names, Problem, Status, Verdict
from course_utils.language import _

LONGEST_NAME = 255
_PICTURE = "picture.svg"


def moodle_xml(title: str, pools: Sequence[Pool]) -> bytes:
    quiz = Element("quiz")
    for pool in pools:
        # Moodle may sort categories and questions by name, hence the leading zeros.
        number = f"{pool.number:02}"
        name = _("Question {number}: {title}").format(number=number, title=pool.exercise.title)
        path = ["top", _category(title), _category(name)]
        _text(SubElement(quiz, "question", type="category"), "category", " / ".join(path))
        for index, problem in enumerate(pool.variants, 1):
            name = _("Question {number}, variant {index:03}").format(number=number, index=index)
            quiz.append(_question(problem, name, pool.marks))
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def _category(title: str) -> str:
    """Moodle removes HTML tags from a name, and reads a single slash as the end of the name."""
    name = online.one_line(title)[:LONGEST_NAME]
    while len(escape(name, quote=False)) > LONGEST_NAME:
        name = name[:-1]
    return escape(name, quote=False).replace("/", "//")


def _question(problem: Problem, name: str, marks: int) -> Element:
    question, instruction = Element("question"), online.how_to_answer(problem)
    _text(question, "name", name)
    picture = problem.picture() if problem.picture else None
    image = online.image_html(picture, f"@@PLUGINFILE@@/{_PICTURE}") if picture else ""
    text = _html(question, "questiontext", online.question_html(problem, image, instruction))
    if picture:
        file = SubElement(text, "file", name=_PICTURE, path="/", encoding="base64")
        file.text = b64encode(picture.svg.encode()).decode()
    _html(question, "generalfeedback", online.solution_html(problem))
    # Only the question bank shows the ID number, so a student does not see it.
    _settings(question, defaultgrade=str(marks), idnumber=problem.id)
    if isinstance(problem, Quantity):
        _numerical(question, problem)
    elif isinstance(problem, Choice):
        _multiple_choice(question, problem)
    elif isinstance(problem, Names):
        _short_answer(question, problem)
    if problem.hint != _(NO_HINT):
        _html(question, "hint", online.paragraph(problem.hint))
    return question


def _numerical(question: Element, problem: Quantity) -> None:
    question.set("type", "numerical")
    for band, verdict in _known_numbers(problem):
        answer = _answer(question, _number(band.centre), verdict)
        _settings(answer, tolerance=_number(band.tolerance))


def _known_numbers(problem: Quantity) -> Iterator[tuple[Band, Verdict]]:
    """Moodle takes the first answer that matches. So these are in the order that `judge` tries."""
    expected = problem.expected()
    if not isinstance(problem, Count):
        # Moodle prints its first right answer in full. This spares the student 14 digits.
        short = Fraction(f"{float(expected):.4g}")
        if short != expected and problem.is_rounding(short, expected):
            yield Band(short), problem.judge(short)
    values = [expected, *(read_number(mistake.answer) for mistake in problem.mistakes)]
    if not problem.is_fair():
        # An exercise that does not vary may have a mistake within another number's tolerance.
        yield from ((Band(value), problem.judge(value)) for value in values)
    for value in values:
        for band in online.bands(problem, value):
            yield band, problem.judge(value)
    if isinstance(problem, Probability):
        for value in values:
            for centre, tolerance in online.bands(problem, value):
                yield Band(100 * centre, 100 * tolerance), as_percentage(problem.judge(value))
        for band in online.bands(problem, 1 - expected):
            yield band, opposite_outcome()


def _multiple_choice(question: Element, problem: Choice) -> None:
    question.set("type", "multichoice")
    _settings(
        question,
        single="true",
        shuffleanswers="false",
        answernumbering="none",
        showstandardinstruction="0",
    )
    for letter, option in online.options_html(problem).items():
        _answer(question, option, problem.judge(letter)).set("format", "html")


def _short_answer(question: Element, problem: Names) -> None:
    question.set("type", "shortanswer")
    _settings(question, usecase="0")
    for names in [problem.answer, *(mistake.answer for mistake in problem.mistakes)]:
        verdict = problem.judge(names)
        for typed in online.spellings(names, any_order=verdict.status is Status.RIGHT):
            # To Moodle, a bare star stands for any text.
            _answer(question, typed.replace("*", r"\*"), verdict)


def _answer(question: Element, text: str, verdict: Verdict) -> Element:
    answer = _text(question, "answer", text)
    answer.set("fraction", "100" if verdict.status is Status.RIGHT else "0")
    feedback = verdict.text if verdict.status is Status.MISTAKE else ""
    _html(answer, "feedback", online.paragraph(feedback))
    return answer


def _number(number: Fraction) -> str:
    """PHP keeps 14 digits when Moodle stores a number."""
    return str(number) if number.denominator == 1 else f"{float(number):.14g}"


def _settings(parent: Element, **settings: str) -> None:
    for name, value in settings.items():
        SubElement(parent, name).text = value


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    _settings(element, text=text)
    return element


def _html(parent: Element, tag: str, html: str) -> Element:
    element = _text(parent, tag, html)
    element.set("format", "html")
    return element
