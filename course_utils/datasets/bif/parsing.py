"""The grammar of BIF: from text to declarations, each with its line."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from course_utils.datasets.bif.errors import BifError
from course_utils.datasets.bif.names import (
    STATE_IN_LABEL,
    STATE_NAME,
    VARIABLE_NAME,
    split_names,
    unquote,
)
from course_utils.datasets.bif.scanner import Scanner
from course_utils.labels import require_distinct
from course_utils.tables.conditional import ROUNDING

_BLOCK = re.compile(r"(?:network|variable|probability)\b")
_ROW_START = re.compile(r"(?:table|default)\b|\(")
_TYPE = re.compile(r"type\b")
_DISCRETE = re.compile(r"discrete\b")
_COUNT = re.compile(r"[0-9]{1,30}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?(?![^\s,;/}])")
# Kept to one line, so that a property without its semicolon cannot swallow the row below.
_PROPERTY = re.compile(r'property\b(?>(?:"[^"\n]*+"|[^;\n"]++|")*)')
_NETWORK_NAME = re.compile(r'"[^"\n]*+"|[^{}\n]++')


class Variable(NamedTuple):
    """A `variable` block."""

    line: int
    name: str
    states: list[str]


class Row(NamedTuple):
    """Numbers that follow `table`, `default`, or the parents' states (still as spelled) in '('."""

    line: int
    start: str
    label: list[str]
    numbers: Sequence[float]


class Probability(NamedTuple):
    """A `probability` block. The names on each side of its bar are still as spelled."""

    line: int
    before_bar: list[str]
    after_bar: list[str]
    rows: list[Row]


def parse(text: str) -> tuple[list[Variable], list[Probability]]:
    """The blocks of a file, in the order they come."""
    scanner = Scanner(text)
    variables, probabilities = [], []
    while not scanner.at_end():
        line = scanner.line
        keyword = scanner.require(_BLOCK, "'network', 'variable' or 'probability'")
        if keyword == "variable":
            variables.append(_variable(scanner, line))
        elif keyword == "probability":
            probabilities.append(_probability(scanner, line))
        else:
            scanner.take(_NETWORK_NAME)
            scanner.require_marks("{")
            _skip_properties(scanner)
            scanner.require_marks("}")
    if not variables:
        raise BifError(scanner.line, "The file declares no variables.")
    return variables, probabilities


def _variable(scanner: Scanner, line: int) -> Variable:
    name = unquote(scanner.require(VARIABLE_NAME, "a name"))
    scanner.require_marks("{")
    _skip_properties(scanner)
    type_line = scanner.line
    scanner.require(_TYPE, "'type'")
    scanner.require(_DISCRETE, "'discrete'")
    scanner.require_marks("[")
    count = int(scanner.require(_COUNT, "the number of states"))
    scanner.require_marks("]{")
    states = split_names(_names(scanner, STATE_NAME), is_one_name=count == 1)
    scanner.require_marks("};")
    if len(states) != count:
        raise BifError(type_line, f"{name!r} declares {count:,} states, but lists {len(states):,}.")
    try:
        require_distinct(states, f"the states of {name!r}")
    except ValueError as error:
        raise BifError(type_line, str(error)) from None
    _skip_properties(scanner)
    scanner.require_marks("}")
    return Variable(line, name, states)


def _probability(scanner: Scanner, line: int) -> Probability:
    scanner.require_marks("(")
    before_bar = _names(scanner, VARIABLE_NAME)
    after_bar = _names(scanner, VARIABLE_NAME) if scanner.take_mark("|") else []
    if after_bar and len(before_bar) > 1:
        raise BifError(line, "Only one variable may stand before the bar.")
    scanner.require_marks("){")
    rows = []
    _skip_properties(scanner)
    while not scanner.take_mark("}"):
        rows.append(_row(scanner))
        _skip_properties(scanner)
    return Probability(line, before_bar, after_bar, rows)


def _row(scanner: Scanner) -> Row:
    line, label = scanner.line, []
    start = scanner.require(_ROW_START, "'(', 'table', 'default' or '}'")
    if start == "(":
        label = _names(scanner, STATE_IN_LABEL)
        scanner.require_marks(")")
    return Row(line, start, label, array("d", _numbers(scanner)))


def _numbers(scanner: Scanner) -> Iterator[float]:
    wanted = "a probability"
    while True:
        line, typed = scanner.line, scanner.require(_NUMBER, wanted)
        if not 0 <= (number := float(typed)) <= 1 + ROUNDING:
            raise BifError(line, f"A probability lies between 0 and 1, but this is {typed:.30}.")
        yield number
        if scanner.take_mark(","):
            wanted = "a probability"
        elif scanner.take_mark(";"):
            return
        else:
            wanted = "a probability or ';'"


def _names(scanner: Scanner, pattern: re.Pattern[str]) -> list[str]:
    names = [scanner.require(pattern, "a name")]
    while name := (
        scanner.require(pattern, "a name") if scanner.take_mark(",") else scanner.take(pattern)
    ):
        names.append(name)
    return names


def _skip_properties(scanner: Scanner) -> None:
    line = scanner.line
    while scanner.take(_PROPERTY):
        if not scanner.take_mark(";"):
            raise BifError(line, "A property must end with ';' on the line where it starts.")
        line = scanner.line
