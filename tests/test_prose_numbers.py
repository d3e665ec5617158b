"""A number in the prose must come from a cell near it, so that nbval guards the prose too."""

import ast
import html
import inspect
import re
from fractions import Fraction
from urllib.parse import unquote

from nbformat.v4 import new_code_cell, new_markdown_cell
from notebook_files import each_chapter, exercise_id, is_exercise, read

from course_utils.exercises.catalogue import find

NUMBER = r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(?:/(\d+))?(%?)"
# Code, years and the numbers of chapters are not results.
NOT_RESULTS = (
    r"`[^`]*`|^# .*|\]\(.*?\)|\[\d\d · |\| \d\d \|$|\[\dex\]"
    r"|[Ee]xercise \d+\.\d+|[Cc]hapters? (?:\d\d(?:, | and | to )?)+|\b(?:1[79]|20)\d\d\b(?![/%])"
)
ABOVE, BELOW = 2, 1  # How many code cells count as near.


def numbers(text):
    """Each number's text, its value, and how far a value may be from it and still round to it."""
    for match in re.finditer(NUMBER, re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)):
        digits, denominator, percent = match.groups()
        scale = Fraction(1, 100 if percent else int(denominator or 1) or 1)
        leeway = 0 if denominator else scale / 2 / 10 ** len(digits.partition(".")[2])
        yield match[0], Fraction(digits.replace(",", "")) * scale, leeway


def values_in(cell):
    """The numbers in a code cell, in what it prints, and in the words of its pictures."""
    texts = [re.sub(r"(?<=\d)_(?=\d)", "", cell.source)]
    for output in cell.outputs:
        page = output.get("data", {}).get("text/html", "")
        texts += [output.get("text") or output.data["text/plain"]]
        texts += re.findall(">([^<]*)</text>", unquote(page))
        texts += map(html.unescape, re.findall('alt="([^"]*)"', page))
    text = "\n".join(texts)
    parts_of_fractions = re.findall(r"(?<![\d.,])\d+(?![\d.,%])", text)
    return {value for _, value, _ in numbers(text)} | set(map(Fraction, parts_of_fractions))


def unsupported(cells):
    """The numbers that no cell near them shows, and that the prose has not stated before.

    A text cell's metadata may name another cell for a number, or say that the text makes it up.
    """
    code = {cell.id: values_in(cell) for cell in cells if is_worked_code(cell)}
    stated, faults = set(), []
    for place, cell in enumerate(cells):
        if cell.cell_type != "markdown" or {"question", "sources"} & {
            *cell.metadata.get("tags", [])
        }:
            continue
        above = [code[other.id] for other in cells[:place] if other.id in code][-ABOVE:]
        below = [code[other.id] for other in cells[place:] if other.id in code][:BELOW]
        near, named = set().union(*above, *below), cell.metadata.get("numbers", {})
        found = list(numbers(re.sub(NOT_RESULTS, "", cell.source, flags=re.MULTILINE)))
        faults += [
            f"{text} is only in the metadata" for text in named.keys() - {n[0] for n in found}
        ]
        for text, value, leeway in found:
            source = code.get(named[text], ()) if text in named else near
            if any(abs(value - shown) <= leeway for shown in source):
                stated.add(value)
            elif text in named:
                faults += [] if named[text] == "text" else [text]
            elif value not in stated and not (text.isdigit() and value <= 12):
                faults.append(text)
    return faults


def is_worked_code(cell):
    return cell.cell_type == "code" and not is_exercise(cell)


@each_chapter
def test_every_number_in_the_prose_comes_from_a_cell_near_it(path):
    assert unsupported(read(path).cells) == []


@each_chapter
def test_a_given_that_is_typed_in_a_record_is_also_in_its_chapter(path):
    """Some questions use the chapter's numbers and do not repeat them."""
    cells = read(path).cells
    known = {value for cell in cells for _, value, _ in numbers(cell.source)}
    known = known.union(range(13), *map(values_in, filter(is_worked_code, cells)))
    for key in map(exercise_id, filter(is_exercise, cells)):
        (record,) = ast.parse(inspect.getsource(find(key).record)).body
        typed = numbers(ast.unparse(record.args))
        assert [text for text, n, _ in typed if known.isdisjoint([n, 1 - n])] == [], key


def test_a_stale_number_is_noticed():
    shown = new_code_cell("291/326, 0.893, 1_000")
    right = new_markdown_cell("About 0.89, or 89%, is 291/326 of 1,000 in chapter 03.")
    stale = new_markdown_cell("About 0.88, or 91%, is 290/326 of 2,000.")
    assert unsupported([shown, right, stale]) == ["0.88", "91%", "290/326", "2,000"]


def test_a_distant_cell_supports_only_a_number_that_was_stated_beside_it():
    shown, others = new_code_cell("0.893, 0.421"), [new_code_cell("0")] * ABOVE
    first, later = new_markdown_cell("It is 89%."), new_markdown_cell("It was 0.89, and 42%.")
    assert unsupported([shown, first, *others, later]) == ["42%"]
    later.metadata["numbers"] = {"42%": shown.id}
    assert unsupported([shown, first, *others, later]) == []
    shown.source = "0.893, 0.431"
    assert unsupported([shown, first, *others, later]) == ["42%"]
