"""What the answer boxes need besides their keys: pools of drawn problems, and Python's settings."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import Any
from urllib.parse import unquote

from course_tools.notes.blocks import output_block, text_blocks
from course_tools.notes.exercise_help import Answer
from course_tools.notes.markup import markdown
from course_tools.notes.model import Chapter
from course_utils.display.canvas import digest_of
from course_utils.exercises import history
from course_utils.exercises.catalogue import find, misconceptions, section_link
from course_utils.exercises.drawing import fair_problems
from course_utils.exercises.keyboard import NARROW
from course_utils.exercises.overview import MOST_MISTAKES
from course_utils.exercises.practising import GAPS
from course_utils.exercises.problem import BETWEEN_NAMES, Problem
from course_utils.exercises.record import Exercise

POOL = 12
DRAWS_FOR_EACH = 3  # Some exercises have only a few different problems.


def answer_files(chapter: Chapter) -> dict[str, bytes]:
    """A script for each exercise that varies. A page on disk can load a script, but no other file."""
    files = {}
    for exercise in _varying(chapter):
        pool = [_as_data(exercise, problem) for problem in pool_of(exercise)]
        arguments = json.dumps([exercise.id, pool], separators=(",", ":"))
        files[_pool_file(chapter, exercise)] = f"Practice.receive(...{arguments});\n".encode()
    return files


def pool_of(exercise: Exercise, size: int = POOL) -> list[Problem]:
    """Different problems, which are the same in every build."""
    problems: dict[str, Problem] = {}
    for problem in islice(fair_problems(exercise, ""), DRAWS_FOR_EACH * size):
        if problem.statement() != exercise.problem.statement():
            problems.setdefault(problem.statement(), problem)
        if len(problems) == size:
            break
    return list(problems.values()) or [problem]


def answering_settings(chapter: Chapter | None) -> dict[str, Any]:
    """The constants of `check` and `practice`, and where a chapter's pools are."""
    return {
        "narrow": {chr(wide): chr(plain) for wide, plain in NARROW.items()},
        "betweenNames": BETWEEN_NAMES,
        "format": history.FORMAT,
        "fileName": history.FILE_NAME,
        "wrongOnPurpose": history.WRONG_ON_PURPOSE,
        "mostMistakes": MOST_MISTAKES,
        "gaps": [1000 * gap.total_seconds() for gap in GAPS],
        "pools": {e.id: _pool_summary(chapter, e) for e in _varying(chapter)} if chapter else {},
    }


def misconception_links(course: Sequence[Chapter]) -> dict[str, tuple[str, str]]:
    """Each misconception's title, and the address of its section if that is in these notes."""
    places = {}
    for chapter in course:
        places[chapter.path.name] = chapter.page
        for place, anchor in chapter.anchors.items():
            places[f"{chapter.path.name}#{place}"] = f"{chapter.page}#{anchor}"
    links = {}
    for code, entry in misconceptions(course[0].path.parent).items():
        place = section_link(unquote(entry.get("section", "")))
        address = places.get(place) or places.get(place.partition("#")[0], "")
        links[code] = (entry.get("title", code), address)
    return links


def _varying(chapter: Chapter) -> list[Exercise]:
    answers = [section.answer for section in chapter.sections if section.answer]
    own = [answer.exercise.id for answer in answers if answer.varies and answer.key]
    practised = [key for section in chapter.sections for key in section.practised]
    return [find(key, chapter.path.parent) for key in dict.fromkeys(own + practised)]


def _pool_file(chapter: Chapter, exercise: Exercise) -> str:
    # An id may hold any sign, and a file's name may not.
    return f"problems/{digest_of(chapter.name)}-{digest_of(exercise.id)}.js"


def _pool_summary(chapter: Chapter, exercise: Exercise) -> dict[str, Any]:
    mistakes = next(fair_problems(exercise, "")).mistakes
    return {"file": _pool_file(chapter, exercise), "allows": [m.misconception for m in mistakes]}


def _as_data(exercise: Exercise, problem: Problem) -> dict[str, Any]:
    blocks = text_blocks(markdown(problem.statement()), frozenset())
    if problem.picture:
        data = {"text/html": problem.picture()._repr_html_()}
        blocks += filter(None, [output_block({"output_type": "display_data", "data": data})])
    answer = Answer(exercise, problem)
    return {
        "id": problem.id,
        "question": "".join(block.html for block in blocks),
        "hint": answer.hint,
        "solution": answer.solution,
        "key": answer.key,
    }
