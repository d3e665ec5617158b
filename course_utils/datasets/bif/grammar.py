"""The grammar of BIF: how names are spelled, and a parser from text to blocks with their lines."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from course_utils.formatting import sentences
from course_utils.language import N_, _
from course_utils.names import require_distinct
from course_utils.tables.conditional import ROUNDING

# BIF has no escapes, so even a quoted name cannot hold these.
_FORBIDDEN = r'"\x00-\x1f\x7f-\x9f\ud800-\udfff'
_QUOTED = rf'"[^{_FORBIDDEN}]+"'


def _word(without: str) -> str:
    """The pattern of an unquoted word. A slash may be part of one, unless it opens a comment."""
    return rf"(?>(?:[^{_FORBIDDEN}\s,;{{}}/{re.escape(without)}]++|/(?![/*]))+)"


def _name(without: str) -> re.Pattern[str]:
    """The pattern of a name. pgmpy writes `very high` unquoted, so a name may have several words."""
    return re.compile(rf"{_QUOTED}|{_word(without)}(?>(?:[^\S\n]++{_word(without)})*)")


# `(?>` never gives back what it has matched, so damaged text cannot cause long backtracking.
# `*+` would do the same, but before Python 3.11.5 it matches wrongly after a bracket.
_SPACE_AND_COMMENTS = re.compile(r"(?>(?:\s+|//[^\n]*|/\*.*?\*/)*)", re.DOTALL)
_VARIABLE, _STATE, _STATE_IN_LABEL = _name(without="()|"), _name(without=""), _name(without=")")
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?(?![^\s,;/}])")
_ROW_START = re.compile(r"(?:table|default)\b|\(")
# Kept to one line, so that a property without its semicolon cannot hide the row below.
_PROPERTY = re.compile(r'property\b(?>(?:"[^"\n]*+"|[^;\n"]++|")*)')


class BifError(ValueError):
    """A BIF file cannot be read. `line` counts from 1.

    >>> print(BifError(13, "'rain' has no table."))
    Line 13: 'rain' has no table.
    """

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return _("Line {line}: {cause}").format(line=self.line, cause=self.cause)


class Variable(NamedTuple):
    """A `variable` block."""

    line: int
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


def spell(name: str) -> str:
    """The name as a file must have it: in quotes only if it would be misread without them."""
    if re.fullmatch(_word(without="()[]|"), name):
        return name
    if re.fullmatch(_QUOTED, f'"{name}"'):
        return f'"{name}"'
    raise ValueError(
        _(
            "{name!r} cannot be written. In BIF, a name cannot be empty, or hold a double "
            "quote, a line break or another control character."
        ).format(name=name)
    )


def split_names(spelled: list[str], is_one_name: bool) -> list[str]:
    """The names in a list. Older files have no commas, so `a b` may be one name or two."""
    if len(spelled) == 1 and not is_one_name and not spelled[0].startswith('"'):
        return spelled[0].split()
    return [name.strip('"') for name in spelled]


class Parser:
    """Recursive descent. Its place in the text is always past any spaces and comments."""

    def __init__(self, text: str) -> None:
        self.text, self.place, self.line = text.rstrip(), 0, 1
        self.move_to(0)

    def blocks(self) -> tuple[dict[str, Variable], list[Probability]]:
        variables: dict[str, Variable] = {}
        probabilities = []
        while self.place < len(self.text):
            line = self.line
            keyword = self.require(
                re.compile(r"(?:network|variable|probability)\b"),
                N_("Expected 'network', 'variable' or 'probability'."),
            )
            if keyword == "variable":
                name = self.name(_VARIABLE).strip('"')
                if first := variables.get(name):
                    raise BifError(
                        line,
                        _("{name!r} was already declared on line {line}.").format(
                            name=name, line=first.line
                        ),
                    )
                variables[name] = Variable(line, self.states(name))
            elif keyword == "probability":
                probabilities.append(self.probability(line))
            else:
                self.take(re.compile(r'"[^"\n]*+"|[^{}\n]++'))  # The network's name.
                self.require_marks("{")
                self.skip_properties()
                self.require_marks("}")
        if not variables:
            raise BifError(self.line, _("The file declares no variables."))
        return variables, probabilities

    def states(self, name: str) -> list[str]:
        self.require_marks("{")
        self.skip_properties()
        line = self.line
        self.require(re.compile(r"type\b"), N_("Expected 'type'."))
        self.require(re.compile(r"discrete\b"), N_("Expected 'discrete'."))
        self.require_marks("[")
        count = int(self.require(re.compile(r"[0-9]{1,30}"), N_("Expected the number of states.")))
        self.require_marks("]{")
        states = split_names(self.names(_STATE), is_one_name=count == 1)
        self.require_marks("};")
        if len(states) != count:
            raise BifError(
                line,
                _("{name!r} declares {count:,} states, but lists {listed:,}.").format(
                    name=name, count=count, listed=len(states)
                ),
            )
        try:
            require_distinct(states, "state", name)
        except ValueError as error:
            raise BifError(line, str(error)) from None
        self.skip_properties()
        self.require_marks("}")
        return states

    def probability(self, line: int) -> Probability:
        self.require_marks("(")
        before_bar = self.names(_VARIABLE)
        after_bar = self.names(_VARIABLE) if self.take("|") else []
        if after_bar and len(before_bar) > 1:
            raise BifError(line, _("Only one variable may stand before the bar."))
        self.require_marks("){")
        rows = []
        self.skip_properties()
        while not self.take("}"):
            rows.append(self.row())
            self.skip_properties()
        return Probability(line, before_bar, after_bar, rows)

    def row(self) -> Row:
        line, label = self.line, []
        start = self.require(_ROW_START, N_("Expected '(', 'table', 'default' or '}'."))
        if start == "(":
            label = self.names(_STATE_IN_LABEL)
            self.require_marks(")")
        return Row(line, start, label, array("d", self.numbers()))

    def numbers(self) -> Iterator[float]:
        wanted = number_next = N_("Expected a probability.")
        while True:
            line, typed = self.line, self.require(_NUMBER, wanted)
            if not 0 <= (number := float(typed)) <= 1 + ROUNDING:
                raise BifError(
                    line,
                    _("A probability lies between 0 and 1, but this is {typed:.30}.").format(
                        typed=typed
                    ),
                )
            yield number
            if self.take(";"):
                return
            wanted = number_next if self.take(",") else N_("Expected a probability or ';'.")

    def name(self, pattern: re.Pattern[str]) -> str:
        return self.require(pattern, N_("Expected a name."))

    def names(self, pattern: re.Pattern[str]) -> list[str]:
        names = [self.name(pattern)]
        while name := self.name(pattern) if self.take(",") else self.take(pattern):
            names.append(name)
        return names

    def skip_properties(self) -> None:
        line = self.line
        while self.take(_PROPERTY):
            if not self.take(";"):
                raise BifError(line, _("A property must end with ';' on the line where it starts."))
            line = self.line

    def take(self, wanted: str | re.Pattern[str]) -> str:
        """Step over this mark or pattern if it comes next, and return its text. If not, return ''."""
        if isinstance(wanted, str):
            found = wanted if self.text.startswith(wanted, self.place) else ""
        else:
            found = match[0] if (match := wanted.match(self.text, self.place)) else ""
        if found:
            self.move_to(self.place + len(found))
        return found

    def require(self, wanted: str | re.Pattern[str], expected: str = "") -> str:
        """Like `take`, for something that must come next. A pattern needs a message that says what."""
        if found := self.take(wanted):
            return found
        expected = _(expected) if expected else _("Expected {mark!r}.").format(mark=wanted)
        word = re.compile(r"[^\s,;]{1,30}|.").match(self.text, self.place)
        found = _("Found {word!r}.").format(word=word[0]) if word else _("The file ends here.")
        raise BifError(self.line, sentences(expected, found))

    def require_marks(self, marks: str) -> None:
        for mark in marks:
            self.require(mark)

    def move_to(self, place: int) -> None:
        if skipped := _SPACE_AND_COMMENTS.match(self.text, place):
            place = skipped.end()
        self.line += self.text.count("\n", self.place, place)
        self.place = place
        if self.text.startswith("/*", place):
            raise BifError(self.line, _("This comment is never closed with '*/'."))
