"""A number in the prose or on a slide must come from a cell, so that it cannot go stale unnoticed."""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import NotebookNode

_NUMBER = r"(?<![A-Za-z0-9_.])(\d+(?:,\d{3})*(?:\.\d+)?)(?:/(\d+))?(%?)"
# Code, years and the numbers of chapters are not results.
_NOT_RESULTS = (
    r"`[^`]*`|^# .*|\]\(.*?\)|\[\d\d · |\| \d\d \|$|\[\dex\]"
    r"|[Ee]xercises? (?:\d+\.\d+(?:, | and | to )?)+|[Cc]hapters? (?:\d\d(?:, | and | to )?)+"
    r"|练习 ?(?:\d+\.\d+[ 、和至到]*)+|第 ?(?:\d\d[ 、和至到第]*)+章|\b(?:1[79]|20)\d\d\b(?![/%])"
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
    """The stale numbers, and those that the metadata names but the text no longer holds."""
    faults = [text for _, text in stale(cells)]
    for cell in cells:
        unused = cell.metadata.get("numbers", {}).keys() - {n.text for n in claims(cell.source)}
        faults += [f"{text} is only in the metadata" for text in unused]
    return faults


def stale(
    cells: Sequence[NotebookNode], added: Collection[str] = ()
) -> Iterator[tuple[NotebookNode, str]]:
    """The numbers that no cell near them shows, and that the prose has not stated before.

    A text cell's metadata may name another cell for a number, or say that the text makes it up.
    A cell that a lecturer has `added` does not push the book's cells further away.
    """
    code = {cell.id: values_in(cell) for cell in cells if is_worked_code(cell)}
    stated = set()
    for place, cell in enumerate(cells):
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type != "markdown" or tags & {"question", "sources"}:
            continue
        above = _nearest([c.id for c in reversed(cells[:place]) if c.id in code], ABOVE, added)
        below = _nearest([c.id for c in cells[place:] if c.id in code], BELOW, added)
        near, named = set().union(*(code[key] for key in above + below)), named_numbers(cell)
        for typed in claims(cell.source):
            if typed.is_among(code.get(named[typed.text], set()) if typed.text in named else near):
                stated.add(typed.value)
            elif typed.text in named:
                if named[typed.text] != "text":
                    yield cell, typed.text
            elif typed.value not in stated and not typed.is_small_count():
                yield cell, typed.text


def sentence_with(number: str, text: str) -> str:
    """The first sentence or line of this Markdown that holds the number."""
    pieces = (piece.strip() for piece in re.split(r"\n|(?<=[.?!]) (?=[^a-z])|(?<=[。？！])", text))
    return next((p for p in pieces if number in {typed.text for typed in claims(p)}), text)


def _nearest(keys: Sequence[str], count: int, added: Collection[str]) -> list[str]:
    counted = [place for place, key in enumerate(keys) if key not in added]
    return list(keys[: counted[count - 1] + 1] if len(counted) >= count else keys)


def named_numbers(cell: NotebookNode) -> dict[str, str]:
    """Where the cell's metadata says that its numbers come from."""
    named = cell.metadata.get("numbers", {})
    is_usable = isinstance(named, dict) and all(isinstance(key, str) for key in named.values())
    return dict(named) if is_usable else {}


def is_worked_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", [])
