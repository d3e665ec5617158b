"""Stepping through BIF text, past spaces and comments, while counting lines."""

import re

from course_utils.datasets.bif.errors import BifError

# `(?>` never gives back what it has matched, so damaged text cannot cause long backtracking.
# `*+` would do the same, but before Python 3.11.5 it matches wrongly after a bracket.
_SPACE_AND_COMMENTS = re.compile(r"(?>(?:\s+|//[^\n]*|/\*.*?\*/)*)", re.DOTALL)
_NEXT_WORD = re.compile(r"[^\s,;]{1,30}|.")


class Scanner:
    """A place in the text. It always rests on something that matters, or at the end."""

    def __init__(self, text: str) -> None:
        self.line = 1
        self._text = text.rstrip()
        self._place = 0
        self._move_to(0)

    def at_end(self) -> bool:
        """Whether all the text has been read."""
        return self._place == len(self._text)

    def take_mark(self, mark: str) -> bool:
        """Step over this punctuation mark if it comes next."""
        found = self._text.startswith(mark, self._place)
        if found:
            self._move_to(self._place + len(mark))
        return found

    def take(self, pattern: re.Pattern[str]) -> str:
        """Step over the pattern if it comes next, and give the text it matched, or ''."""
        match = pattern.match(self._text, self._place)
        if match is None:
            return ""
        self._move_to(match.end())
        return match[0]

    def require_marks(self, marks: str) -> None:
        """Step over each of these marks, which must come next."""
        for mark in marks:
            if not self.take_mark(mark):
                raise self.expected(repr(mark))

    def require(self, pattern: re.Pattern[str], what: str) -> str:
        """Like `take`, for something that must come next."""
        if found := self.take(pattern):
            return found
        raise self.expected(what)

    def expected(self, what: str) -> BifError:
        """The error for finding something else here."""
        word = _NEXT_WORD.match(self._text, self._place)
        found = repr(word[0]) if word else "the end of the file"
        return BifError(self.line, f"Expected {what}, but found {found}.")

    def _move_to(self, place: int) -> None:
        if skipped := _SPACE_AND_COMMENTS.match(self._text, place):
            place = skipped.end()
        self.line += self._text.count("\n", self._place, place)
        self._place = place
        if self._text.startswith("/*", place):
            raise BifError(self.line, "This comment is never closed with '*/'.")
