"""A number in the prose or on a slide must come from a cell, so that it cannot go stale unnoticed."""

import html
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import NotebookNode

_NUMBER = r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(?:/(\d+))?(%?)"
# Code, years and the numbers of chapters are not results.
_NOT_RESULTS = (
    r"`[^`]*`|^# .*|\]\(.*?\)|\[\d\d · |\| \d\d \|$|\[\dex\]"
    r"|[Ee]xercise \d+\.\d+|[Cc]hapters? (?:\d\d(?:, | and | to )?)+|\b(?:1[79]|20)\d\d\b(?![/%])"
)
ABOVE, BELOW = 2, 1  # How many code cells count as near.


class Typed(NamedTuple):
    text: str
    value: Fraction
    leeway: Fraction
    """How far a result may be from the value, and still round to it."""

    def is_among(self, results: set[Fraction]) -> bool:
        return any(abs(self.value - result) <= self.leeway for result in results)

    def is_small_count(self) -> bool:
        return self.text.isdigit() and self.value <= 12


def numbers(text: str) -> Iterator[Typed]:
    for match in re.finditer(_NUMBER, re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)):
        digits, denominator, percent = match.groups()
        scale = Fraction(1, 100 if percent else int(denominator or 1) or 1)
        leeway = Fraction(0) if denominator else scale / 2 / 10 ** len(digits.partition(".")[2])
        yield Typed(match[0], Fraction(digits.replace(",", "")) * scale, leeway)


def claims(text: str) -> list[Typed]:
    """The numbers of this Markdown that may be results."""
    return list(numbers(re.sub(_NOT_RESULTS, "", text, flags=re.MULTILINE)))


def values_in(cell: NotebookNode) -> set[Fraction]:
    """The numbers in a cell, in what it prints, and in the words of its pictures."""
    texts = [re.sub(r"(?<=\d)_(?=\d)", "", cell.source)]
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        page = data.get("text/html", "")
        texts += [output.get("text") or data.get("text/plain", "")]
        texts += re.findall(">([^<]*)</text>", unquote(page))
        texts += map(html.unescape, re.findall('alt="([^"]*)"', page))
    text = "\n".join(texts)
    parts_of_fractions = re.findall(r"(?<![\d.,])\d+(?![\d.,%])", text)
    return {typed.value for typed in numbers(text)} | set(map(Fraction, parts_of_fractions))


def unsupported(cells: Sequence[NotebookNode]) -> list[str]:
    """The numbers that no cell near them shows, and that the prose has not stated before.

    A text cell's metadata may name another cell for a number, or say that the text makes it up.
    """
    code = {cell.id: values_in(cell) for cell in cells if is_worked_code(cell)}
    stated, faults = set(), []
    for place, cell in enumerate(cells):
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type != "markdown" or tags & {"question", "sources"}:
            continue
        above = [code[other.id] for other in cells[:place] if other.id in code][-ABOVE:]
        below = [code[other.id] for other in cells[place:] if other.id in code][:BELOW]
        near, named = set().union(*above, *below), cell.metadata.get("numbers", {})
        found = claims(cell.source)
        faults += [
            f"{text} is only in the metadata" for text in named.keys() - {n.text for n in found}
        ]
        for typed in found:
            if typed.is_among(code.get(named[typed.text], set()) if typed.text in named else near):
                stated.add(typed.value)
            elif typed.text in named:
                faults += [] if named[typed.text] == "text" else [typed.text]
            elif typed.value not in stated and not typed.is_small_count():
                faults.append(typed.text)
    return faults


def is_worked_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", [])
