"""What grading tells a student. It is stored as codes and values, and is worded when it is shown."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self

from course_utils.exercises.expecting import STANDARD_MISTAKES
from course_utils.formatting import joined
from course_utils.language import ENGLISH, N_, _, current_language

# Stored grades hold these codes. So a sentence may be reworded, but its code and values must stay.
_REASONS = {
    "not-attempted": N_("Not attempted."),
    "no-notebook": N_("There was no notebook to grade."),
    "partly-right": N_("Partly right."),
    "last-line-counts": N_("The test's last line gives the points earned."),
    "main-case-right": N_("The main case is right."),
    "free-check-fails": N_("A check that carries no points fails."),
    "parts-differ": N_("The test's parts are worth {total:g} points, and not {points:g}."),
    "visible:wrong": N_("A visible check fails."),
    "visible:error": N_("A visible check stops with {error}."),
    "other:wrong": N_("It passes the visible checks, but gives a wrong result on other inputs."),
    "other:error": N_("It passes the visible checks, but stops with {error} on other inputs."),
    "some:wrong": N_("On some inputs, the code gives a wrong result."),
    "some:error": N_("On some inputs, the code stops with {error}."),
    "special:wrong": N_("In a special case, the code gives a wrong result."),
    "special:error": N_("In a special case, the code stops with {error}."),
}
# Each code is where the code was stopped, and then the cause of a `Stop`.
_STOPS = {
    "visible:time": N_(
        "On a visible check, the code ran for over {limit:g} seconds, and was stopped."
    ),
    "visible:memory": N_(
        "On a visible check, the code took over {limit:,} MB of memory, and was stopped."
    ),
    "visible:processes": N_(
        "On a visible check, the code started over {limit} processes, and was stopped."
    ),
    "visible:crash": N_("On a visible check, the code made Python crash or quit."),
    "visible:not-run": N_(
        "On a visible check, the code was not run, after {limit} other cells had to be stopped."
    ),
    "other:time": N_("On other inputs, the code ran for over {limit:g} seconds, and was stopped."),
    "other:memory": N_(
        "On other inputs, the code took over {limit:,} MB of memory, and was stopped."
    ),
    "other:processes": N_(
        "On other inputs, the code started over {limit} processes, and was stopped."
    ),
    "other:crash": N_("On other inputs, the code made Python crash or quit."),
    "other:not-run": N_(
        "On other inputs, the code was not run, after {limit} other cells had to be stopped."
    ),
    "some:time": N_("On some inputs, the code ran for over {limit:g} seconds, and was stopped."),
    "some:memory": N_(
        "On some inputs, the code took over {limit:,} MB of memory, and was stopped."
    ),
    "some:processes": N_(
        "On some inputs, the code started over {limit} processes, and was stopped."
    ),
    "some:crash": N_("On some inputs, the code made Python crash or quit."),
    "some:not-run": N_(
        "On some inputs, the code was not run, after {limit} other cells had to be stopped."
    ),
    "special:time": N_(
        "In a special case, the code ran for over {limit:g} seconds, and was stopped."
    ),
    "special:memory": N_(
        "In a special case, the code took over {limit:,} MB of memory, and was stopped."
    ),
    "special:processes": N_(
        "In a special case, the code started over {limit} processes, and was stopped."
    ),
    "special:crash": N_("In a special case, the code made Python crash or quit."),
    "special:not-run": N_(
        "In a special case, the code was not run, after {limit} other cells had to be stopped."
    ),
    "cell:time": N_("Cell {cell} ran for over {limit:g} seconds, and was stopped."),
    "cell:memory": N_("Cell {cell} took over {limit:,} MB of memory, and was stopped."),
    "cell:processes": N_("Cell {cell} started over {limit} processes, and was stopped."),
    "cell:crash": N_("Cell {cell} made Python crash or quit."),
    "cell:not-run": N_("Cell {cell} was not run, after {limit} other cells had to be stopped."),
    "locked:time": N_("The locked cell {cell} ran for over {limit:g} seconds, and was stopped."),
    "locked:memory": N_(
        "The locked cell {cell} took over {limit:,} MB of memory, and was stopped."
    ),
    "locked:processes": N_(
        "The locked cell {cell} started over {limit} processes, and was stopped."
    ),
    "locked:crash": N_("The locked cell {cell} made Python crash or quit."),
    "locked:not-run": N_(
        "The locked cell {cell} was not run, after {limit} other cells had to be stopped."
    ),
}
# Python's own report of an error, with whatever is known of its place.
_ERRORS = {
    "error": N_("{error}."),
    "error-at-line": N_("{error} at line {line}."),
    "error-in-cell": N_("{error} at cell {cell}, line {line}."),
    "error:said": N_("{error}: {said}."),
    "error-at-line:said": N_("{error} at line {line}: {said}."),
    "error-in-cell:said": N_("{error} at cell {cell}, line {line}: {said}."),
}
_CELLS = {
    "cell:statement-failed": N_(
        "Cell {cell} has a statement that failed. The rest was run. {report:.300}"
    ),
    "cell:failed": N_("Cell {cell} stopped with an error. {report:.300}"),
    "locked:failed": N_("The locked cell {cell} stopped with an error. {report:.300}"),
    "cell:shadows": N_(
        "Cell {cell} gives a new value to a name that Python or the assignment already uses: "
        "{names:.200}. That costs no marks."
    ),
    "locked:shadows": N_(
        "The locked cell {cell} gives a new value to a name that Python or the assignment already "
        "uses: {names:.200}. That costs no marks."
    ),
    "cell:printed": N_("Cell {cell} printed over {limit:,} characters. That costs no marks."),
    "locked:printed": N_(
        "The locked cell {cell} printed over {limit:,} characters. That costs no marks."
    ),
    "locked:deleted": N_("The locked cell {cell} was deleted, and has been put back."),
    "locked:edited": N_("The locked cell {cell} was edited, and has been put back."),
    "locked:repeated": N_("The locked cell {cell} is there {count} times. The original ran once."),
    "answer:deleted": N_("The answer cell {cell} was not found. The other cells were used."),
    "answer:repeated": N_(
        "The answer cell {cell} is there {count} times. Each filled one was used."
    ),
    "answer:as-text": N_("The answer cell {cell} had been turned into text. It was run as code."),
    "answered-again": N_(
        "Cell {cell} answers {question} again, below its test. The better counts."
    ),
    "follow-through": N_(
        "{question} uses an earlier answer that lost points. It was tested with a right version of "
        "that answer, so the mistake counts only once."
    ),
}
_FILES = {
    "file:empty": N_("The file {name} is empty."),
    "file:not-a-notebook": N_("The file {name} is not a notebook."),
    "file:damaged": N_("The file {name} is a damaged notebook, perhaps cut short."),
    "file:other-notebook": N_("The file {name} is a notebook, but not this assignment."),
    "file:too-large": N_("The file {name} is over the limit of {detail} MB."),
    "file:too-many-cells": N_("The file {name} is over the limit of {detail} cells."),
    "file:link": N_("The file {name} cannot be read (it is a link to another file)."),
    "file:empty-folder": N_("The file {name} cannot be read (the folder is empty)."),
    "file:unreadable": N_("The file {name} cannot be read ({detail})."),
    "read-as-notebook": N_("The file {name} was read as a notebook."),
    "not-run-yet": N_("The notebook {name} has not been run."),
    "late": N_("Canvas marks it as late."),
    "several-notebooks": N_(
        "There are {count} notebooks. In the order of arrival, {scores}. The best counts."
    ),
    "score": N_("{name} earns {points:g}"),
    "more-notes": N_("And {count} more notes."),
}
_IN_ANSWERS = {
    "found-elsewhere": N_("Found elsewhere, in cell {cell}:"),
    "empty-task": N_(
        "Nothing was added below this task. The work may be elsewhere in the notebook."
    ),
    "blank-answer": N_(
        "The answer cell is blank or missing. What follows may not be meant as the answer."
    ),
    "saved-output": N_("Output, as saved in the notebook:"),
    "unseen-output": N_("One output can be seen only in the notebook."),
    "other-notebook": N_("In another of the notebooks:"),
}
_AROUND_SENTENCES = {
    "two-sentences": N_("{first} {second}"),
    "in-notebook": N_("{notebook}: {note}"),
    "lecturers-words": "{text}",
}
_SENTENCES = _REASONS | _STOPS | _ERRORS | _CELLS | _FILES | _IN_ANSWERS | _AROUND_SENTENCES

_EDGE = "\ufdd3"  # Unicode keeps it out of real text.
_REMARK = re.compile(rf"{_EDGE}({'|'.join(_IN_ANSWERS)}) (\d*){_EDGE}")


class Message(str):
    """A code with its values. As a string it is the English sentence, which the lecturer reads."""

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, **values: Any) -> Self:
        filled = {k: ", ".join(v) if isinstance(v, list) else v for k, v in values.items()}
        message = super().__new__(cls, _sentence(code).format(**filled))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.values


def _sentence(code: str) -> str:
    return STANDARD_MISTAKES.get(code) or _SENTENCES[code]


def lecturers_words(text: str, by_language: Mapping[str, str]) -> Message:
    """A text from the assignment, with what each edition has in its place."""
    return Message("lecturers-words", text=by_language.get(ENGLISH, text), **by_language)


def worded(value: Any) -> Any:
    """A message in the current language. Anything else is a quotation or a number, and stays as it is."""
    if isinstance(value, list):
        return joined(map(worded, value))
    if not isinstance(value, Message):
        return value
    if value.code == "lecturers-words":
        return value.values.get(current_language(), str(value))
    return _(_sentence(value.code)).format(**{k: worded(v) for k, v in value.values.items()})


def remark(code: str, cell: int | None = None) -> str:
    """Stands for the grader's own words among the words of a written answer."""
    return f"{_EDGE}{code} {cell or ''}{_EDGE}"


def with_remarks(answer: str, word: Callable[[Message], str] = worded) -> str:
    return _REMARK.sub(lambda found: word(Message(found[1], cell=found[2])), answer)
