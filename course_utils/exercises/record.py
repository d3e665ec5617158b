"""An exercise's record: a function that takes the givens, solves the problem and describes it."""

import ast
import inspect
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any

from course_utils.exercises.problem import NO_HINT, Choice, Mistake, Problem
from course_utils.exercises.translating import translated_code
from course_utils.formatting import decimal, listing, places_for_three_digits
from course_utils.language import N_, _
from course_utils.quantities import Number

_GAP = re.compile(r"<<(\w+)(?::(.+?))?>>")
_WORDS = N_("zero one two three four five six seven eight nine ten eleven twelve")
_FORMS: dict[str, Callable[[Any], str]] = {
    "%": lambda share: f"{decimal(100 * share)}%",
    "/": lambda number: str(Fraction(number)),
    "=": lambda number: _end_of_calculation(number),
    "word": lambda number: dict(enumerate(_(_WORDS).split())).get(number, decimal(number)),
    "Word": lambda number: _FORMS["word"](number).capitalize(),
}


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    record: Callable[..., Problem]
    misconceptions: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)

    @property
    def chapter(self) -> str:
        return self.id.partition(".")[0]

    @property
    def file(self) -> Path:
        return Path(self.record.__code__.co_filename)

    @property
    def givens(self) -> dict[str, Any]:
        """The values that the book uses, which are the record's defaults."""
        parameters = inspect.signature(self.record).parameters
        for name, parameter in parameters.items():
            if parameter.default is parameter.empty:
                raise self._fault(f"needs a value for its given, as in `{name}=0.2`.")
        return {name: parameter.default for name, parameter in parameters.items()}

    @cached_property
    def problem(self) -> Problem:
        """The problem as the book sets it."""
        return self.with_givens()

    def with_givens(self, **changed: Any) -> Problem:
        """The problem with other givens. Its answer, its mistakes and all its text follow them."""
        return self.finished(self(**changed), self.id)

    def __call__(self, **changed: Any) -> Problem:
        """The problem with other givens, but with its gaps still open, for a variation to retell."""
        givens = self.givens | changed
        draft = self._checked(self.record(**givens))
        return replace(draft, values={**givens, **draft.values})

    def finished(self, draft: Problem, problem_id: str) -> Problem:
        """The problem with its gaps filled."""
        values = self._checked(draft).values
        parts: dict[str, Any] = {"mistakes": [self._worded(m, values) for m in draft.mistakes]}
        for part in ("question", "hint", "reasoning"):
            parts[part] = self._filled(getattr(draft, part), values)
        if draft.hint == NO_HINT:
            parts["hint"] = _(NO_HINT)
        for part in ("working", "options") if isinstance(draft, Choice) else ("working",):
            if isinstance(getattr(draft, part), str):
                raise self._fault(
                    f"needs a list of strings for `{part}`. Put it in square brackets."
                )
            parts[part] = [self._filled(text, values) for text in getattr(draft, part)]
        return replace(draft, id=problem_id, **parts)

    def code(self) -> str:
        """The solution as a student would type it: the givens, and the record as far as the answer."""
        source = dedent(inspect.getsource(self.record))
        (record,) = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
        name = getattr(self.problem.answer, "__name__", "answer")
        steps = [step for step in record.body if name in _names_set_by(step)]
        if not steps:
            return f'answer = "{self.problem.answer}"' if isinstance(self.problem, Choice) else ""
        lines, first = source.splitlines(), record.body[0].lineno - 1
        while lines[first - 1].lstrip().startswith("#"):
            first -= 1
        body = dedent("\n".join(lines[first : steps[-1].end_lineno]))
        used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
        givens = [
            f"{given} = {ast.get_source_segment(source, default)}".replace("\n    ", "\n")
            for given, default in zip(self.givens, record.args.defaults, strict=True)
            if given in used
        ]
        return translated_code("\n".join([*givens, body]), self.file, record.name)

    def _checked(self, draft: object) -> Problem:
        if not isinstance(draft, Problem):
            raise self._fault("must end in a line such as `return Probability(answer, ...)`.")
        return draft

    def _worded(self, mistake: Mistake, values: Mapping[str, Any]) -> Mistake:
        code = mistake.misconception
        if code not in self.misconceptions and (code or not mistake.feedback):
            nearest = get_close_matches(code, self.misconceptions, cutoff=0)
            raise self._fault(
                f"names the unknown misconception {code!r}. The nearest codes are "
                f"{listing(nearest)}. For a sentence of your own, write `feedback=` before it."
            )
        found = {"found": self._filled(mistake.found, values)} if mistake.found else {}
        feedback = mistake.feedback or self.misconceptions[code]["feedback"]
        return replace(mistake, feedback=self._filled(feedback, {**values, **found}))

    def _filled(self, text: str, values: Mapping[str, Any]) -> str:
        def written(gap: re.Match[str]) -> str:
            name, form = gap.groups()
            if name not in values:
                raise self._fault(
                    "has a mistake that needs `found=`, to say what the student has found."
                    if name == "found"
                    else f"has {gap[0]} in its text, but no given of that name. To use a "
                    "variable of the record, add `values=locals()`."
                )
            typed = _written(values[name], form)
            is_in_formula = len(re.findall(r"(?<!\\)\$", text[: gap.start()])) % 2
            return _as_tex(typed) if is_in_formula else typed

        return _GAP.sub(written, text)

    def _fault(self, sentence: str) -> ValueError:
        return ValueError(f"The record of exercise {self.id} {sentence}")


def exercise(exercise_id: str, title: str) -> Callable[[Callable[..., Problem]], Exercise]:
    """Mark a function as the record of an exercise. Its parameters are the givens.

    >>> from course_utils.exercises import Probability
    >>> @exercise("20.1", "A red marble")
    ... def red_marble(red=3, blue=9):
    ...     answer = red / (red + blue)
    ...     return Probability(answer, question="There are <<red>> red and <<blue>> blue. P(red)?")
    >>> red_marble.with_givens(blue=1).question
    'There are 3 red and 1 blue. P(red)?'
    """
    return lambda record: Exercise(exercise_id, title, record)


def _written(value: Any, form: str | None) -> str:
    if form:
        return _FORMS[form](value) if form in _FORMS else format(float(value), form)
    if isinstance(value, Fraction):
        return decimal(value, 9) if 10**9 % value.denominator == 0 else str(value)
    return value if isinstance(value, str) else decimal(value)


def _end_of_calculation(number: Number) -> str:
    """The number in full if it has up to five significant digits, and otherwise rounded to three."""
    if math.isclose(number, float(f"{float(number):.5g}"), rel_tol=1e-12) or number % 1 == 0:
        return f"= {decimal(number, 9)}"
    places = places_for_three_digits(number)
    return rf"\approx {decimal(number, places).lstrip('>')}"


def _as_tex(typed: str) -> str:
    typed = re.sub(r"(?<=\d),(?=\d{3})", "{,}", typed).replace("%", r"\%")
    return re.sub(r"(?<=\d)e\+?(-?\d+)", r" \\times 10^{\1}", typed)


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}
