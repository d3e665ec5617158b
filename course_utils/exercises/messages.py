"""How questions, feedback, hints and solutions appear."""

import re
from html import escape
from typing import Self

from IPython.core.getipython import get_ipython
from IPython.display import display

from course_utils.display.canvas import Picture
from course_utils.exercises.problem import Problem, Status, Verdict
from course_utils.formatting import sentences
from course_utils.language import N_, _
from course_utils.showing import as_plain_text

_HEADINGS = {
    Status.NOT_ATTEMPTED: ("○", N_("Exercise {id}: not attempted yet."), "#8a94a0"),
    Status.RIGHT: ("✓", N_("Exercise {id}: right."), "#2e9e5b"),
    Status.MISTAKE: ("✗", N_("Exercise {id}: a common mistake."), "#e07b1a"),
    Status.WRONG: ("✗", N_("Exercise {id}: not right yet."), "#d64545"),
}


class Message:
    """Text in a box. It appears when `show` is called, wherever in a cell that is."""

    def __init__(self, heading: str, text: str, colour: str = "#3d8bd4") -> None:
        self.heading, self.text, self._colour = heading, text, colour
        self._metadata: dict[str, object] = {}
        self._shown_in: int | None = None

    def show(self) -> Self:
        if shell := get_ipython():
            self._display()
            self._shown_in = shell.execution_count
        return self

    def _display(self) -> None:
        body = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.text, quote=False))
        box = (
            f'<div style="border-left:5px solid {self._colour};padding:6px 12px;line-height:1.5">'
            f"{sentences(f'<b>{escape(self.heading)}</b>', body)}</div>"
        )
        bundle = {"text/html": as_plain_text(box), "text/plain": repr(self)}
        display(bundle, raw=True, metadata=self._metadata)

    def _ipython_display_(self) -> None:
        # As a cell's last line it has just been shown, and must not appear a second time.
        if (shell := get_ipython()) and shell.execution_count != self._shown_in:
            self.show()

    def __repr__(self) -> str:
        return sentences(self.heading, self.text)


class Feedback(Message):
    """The verdict on an answer. It is true if the answer is right."""

    def __init__(self, exercise_id: str, verdict: Verdict) -> None:
        sign, heading, colour = _HEADINGS[verdict.status]
        text = sentences(verdict.text, verdict.advice)
        super().__init__(f"{sign} {_(heading).format(id=exercise_id)}", text, colour)
        self.status, self.misconception = verdict.status, verdict.misconception
        if self.status is not Status.NOT_ATTEMPTED:
            # A saved notebook then holds its verdicts as codes, for `bayes-workbook progress`.
            codes = {"status": self.status.value, "misconception": self.misconception}
            self._metadata = {"bayes_workbook": {"problem": exercise_id, **codes}}

    def __bool__(self) -> bool:
        return self.status is Status.RIGHT


class Typeset(Message):
    """Markdown, which may hold formulas and code. A picture and an afterword may follow it."""

    picture: Picture | None = None
    afterword = ""

    def _display(self) -> None:
        # Markdown needs this space in any language, to close the bold.
        markdown = f"**{self.heading}** {self.text}"
        display({"text/markdown": markdown, "text/plain": f"{self.heading} {self.text}"}, raw=True)
        if self.picture:
            display(self.picture)
        if self.afterword:
            display(dict.fromkeys(["text/markdown", "text/plain"], self.afterword), raw=True)

    def __repr__(self) -> str:
        parts = [f"{self.heading} {self.text}", self.picture, self.afterword]
        return "\n\n".join(map(str, filter(None, parts)))


class Question(Typeset):
    """A problem as the student is set it. Its `id` goes to `check`, `hint` and `solution`."""

    def __init__(self, problem: Problem, afterword: str = "") -> None:
        self.id, self.question, self.afterword = problem.id, problem.statement(), afterword
        self.picture = problem.picture() if problem.picture else None
        super().__init__(_("Exercise {id}.").format(id=self.id), self.question)
