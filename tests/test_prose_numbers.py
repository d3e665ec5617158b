"""A number in the prose must be one that a cell shows, so that nbval guards the prose too."""

import html
import re
from fractions import Fraction
from urllib.parse import unquote

from notebook_files import cells, each_chapter, outputs

NUMBER = r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(?:/(\d+))?(%?)"
# Exercises bring their own figures. Years, chapter numbers and credits are not results.
NOT_RESULTS = (
    r"(?s:### Exercise.*)|(?s:\*Sources\.\*.*)|^# .*|\]\(.*?\)|\[\d\d · |\| \d\d \|$|\[\dex\]"
    r"|[Ee]xercise \d+\.\d+|[Cc]hapters? (?:\d\d(?:, | and | to )?)+|\b(?:1[79]|20)\d\d\b(?![/%])"
)


def numbers(text):
    """Each number's text, its value, and how far a value may be from it and still round to it."""
    for match in re.finditer(NUMBER, re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)):
        digits, denominator, percent = match.groups()
        scale = Fraction(1, 100 if percent else int(denominator or 1) or 1)
        leeway = 0 if denominator else scale / 2 / 10 ** len(digits.partition(".")[2])
        yield match[0], Fraction(digits.replace(",", "")) * scale, leeway


def unsupported(prose, shown_text):
    shown = {value for _, value, _ in numbers(shown_text)}
    shown |= {Fraction(part) for part in re.findall(r"(?<![\d.])\d+(?![\d.])", shown_text)}
    return [
        text
        for text, value, leeway in numbers(re.sub(NOT_RESULTS, "", prose, flags=re.MULTILINE))
        if not (text.isdigit() and value <= 12)
        and not any(abs(value - each) <= leeway for each in shown)
    ]


@each_chapter
def test_every_number_in_the_prose_is_shown_by_a_cell(path):
    code = cells(path, "code")
    shown = [re.sub(r"(?<=\d)_(?=\d)", "", cell.source) for cell in code]
    shown += outputs(path, "text/plain")
    # The words inside the pictures.
    drawn = unquote("".join(outputs(path, "text/html")))
    shown += re.findall(">([^<]*)</text>", drawn)
    shown += [output.text for cell in code for output in cell.outputs if "text" in output]
    pages = "".join(outputs(path, "text/html"))
    shown += map(html.unescape, re.findall('alt="([^"]*)"', pages))
    text = "\n".join(shown)
    assert [n for cell in cells(path, "markdown") for n in unsupported(cell.source, text)] == []


def test_a_stale_number_is_noticed():
    shown = "291/326 ≈ 0.893 of 1,000"
    assert unsupported("About 0.89, or 89%, is 291/326 of 1,000 in chapter 03.", shown) == []
    assert unsupported("About 0.88, or 91%, is 290/326 of 2,000.", shown) == [
        "0.88",
        "91%",
        "290/326",
        "2,000",
    ]
