"""What the files for Moodle and Canvas share: a problem as HTML, and the answers that may be typed."""

from fractions import Fraction
from functools import lru_cache
from html import escape
from itertools import permutations
from typing import NamedTuple

from course_tools.notes.markup import markdown, sentence_html
from course_utils.display.canvas import Picture
from course_utils.display.style import RULE
from course_utils.exercises.numeric import Count, Probability, Quantity
from course_utils.exercises.problem import Choice, Names, Problem
from course_utils.formatting import joined
from course_utils.language import N_, _, pgettext

# Neither site can compare two sets of names. So each way to type the set is listed as an answer.
SEPARATORS = (", ", ",", "，")
MOST_NAMES_IN_ANY_ORDER = 4

# The first kind that fits is used.
_HOW_TO_ANSWER = {
    Probability: N_(
        "Type a decimal number between 0 and 1, with at least three significant digits. "
        "Do not type a fraction or a percentage."
    ),
    Count: N_("Type a whole number, without commas."),
    Quantity: N_(
        "Type a decimal number, with at least three significant digits. "
        "Do not type a fraction or a unit."
    ),
    Choice: N_("Choose one answer."),
    Names: N_(
        "Type the names in alphabetical order, with a comma between each name and the next. "
        'Spell them as the question does. If there are no such names, type the word "none".'
    ),
}


class Band(NamedTuple):
    """The numbers that are at most `tolerance` from `centre`."""

    centre: Fraction
    tolerance: Fraction = Fraction(0)


def bands(problem: Quantity, value: Fraction) -> list[Band]:
    """The decimals that `check` takes for `value`: an interval, and any roundings outside it."""
    slack = problem.slack(value)
    outside = {short for short in problem.roundings(value) if abs(short - value) > slack}
    shorts = [Band(short) for short in sorted(outside) if problem.is_rounding(short, value)]
    return [Band(value, slack), *shorts]


def spellings(names: list[str], any_order: bool = False) -> list[str]:
    """The ways to type these names. The first is the one that the question asks for."""
    # This encoding keeps the order of Latin letters, and has the common characters in pinyin order.
    ordered = sorted(set(names), key=lambda name: name.casefold().encode("gb18030"))
    ordered = ordered or [pgettext("typed for no names", "none")]
    is_short = len(ordered) <= MOST_NAMES_IN_ANY_ORDER
    orders = permutations(ordered) if any_order and is_short else [tuple(ordered)]
    joins = [joined, *(separator.join for separator in SEPARATORS)]
    typed = (join(order) for order in orders for join in joins)
    return list(dict.fromkeys(typed))


def how_to_answer(problem: Problem) -> str:
    for kind, instruction in _HOW_TO_ANSWER.items():
        if isinstance(problem, kind):
            return _(instruction)
    raise ValueError(
        f"Moodle and Canvas cannot mark problem {problem.id}, whose answer is of the kind "
        f"{type(problem).__name__}. They can mark a number, a choice or a list of names."
    )


def question_html(problem: Problem, image: str, instruction: str) -> str:
    return _html(problem.question) + image + f"<p><em>{sentence_html(instruction)}</em></p>"


def image_html(picture: Picture, address: str) -> str:
    description = escape(picture.description)
    return f'<p><img src="{address}" alt="{description}" style="max-width: 100%"></p>'


def options_html(problem: Choice) -> dict[str, str]:
    """Each option by its letter. The letter is part of the text, since the working refers to it."""
    pairs = zip(problem.letters(), problem.options, strict=True)
    return {letter: _html(f"**({letter})** {option}") for letter, option in pairs}


def solution_html(problem: Problem) -> str:
    steps = "".join(f"<li>{_html(step)}</li>" for step in problem.working)
    working = f"<ol>{steps}</ol>" if steps else ""
    return "\n".join([paragraph(problem.reasoning), working, paragraph(problem.result())]).strip()


def paragraph(text: str) -> str:
    return f"<p>{sentence_html(text)}</p>" if text else ""


def one_line(title: str) -> str:
    """The title without line breaks, and without the characters that XML cannot hold."""
    return " ".join("".join(c if c.isprintable() else " " for c in title).split()) or _("Quiz")


@lru_cache(10_000)  # The second site needs the same pieces as the first.
def _html(source: str) -> str:
    """Both sites drop a style sheet, so each element carries its own style."""
    page = markdown(source)
    for table in page.select("table"):
        table["style"] = "border-collapse: collapse; margin-bottom: 1em"
    for cell in page.select("th, td"):
        cell["style"] = f"border: 1px solid {RULE}; padding: 4px 10px; {cell.get('style', '')}"
    # Canvas loads MathJax for a page that has \( in it, but not for one that has only \[.
    for formula in page.select(".math.display"):
        formula.string = rf"\(\displaystyle {formula.get_text()[2:-2]}\)"
        formula["style"] = "display: block; text-align: center"
    return str(page).strip()
