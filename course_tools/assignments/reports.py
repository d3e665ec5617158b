"""The pages that grading writes: feedback, the written answers, and a summary of the class."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import filterfalse
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.assignments.answer_html import answer_html
from course_tools.assignments.assignment import Assignment, Question
from course_tools.assignments.gradebook import Grade
from course_tools.assignments.wording import worded
from course_tools.assignments.written_answers import model_answers
from course_tools.classroom.students import Student
from course_tools.course_files import write_whole
from course_utils.language import _, current_language, ngettext, pgettext, speaking

_PAGES = Environment(
    loader=PackageLoader(__package__, "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
)
_PAGES.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
_PAGES.globals["language"] = current_language
_PAGES.filters["worded"] = worded
_PAGES.filters["points"] = lambda points: f"{round(points, 2):g}"
_PAGES.filters["markdown"] = answer_html


class Difficulty(NamedTuple):
    question: Question
    share: float  # Of its points, averaged over the answers that have a mark.
    marked: int
    reasons: list[tuple[str, int]]


def write_pages(
    out: Path,
    assignment: Assignment,
    grades: list[Grade],
    editions: Mapping[str, Assignment] | None = None,
) -> None:
    def write(path: Path, template: str, **values: object) -> None:
        page = _PAGES.get_template(template).render(assignment=assignment, **values)
        write_whole(path, page.encode(errors="replace"))

    (out / "feedback").mkdir(exist_ok=True)
    for grade in grades:
        edition = (editions or {}).get(grade.language, assignment)
        titles = {question.name: question.title for question in edition.questions}
        with speaking(grade.language):
            write(
                out / feedback_page(grade.student),
                "feedback.html",
                grade=grade,
                has_work=_has_work(grade),
                questions=[q._replace(title=titles.get(q.name, "")) for q in assignment.questions],
            )
    present, absent = list(filter(_has_work, grades)), list(filterfalse(_has_work, grades))
    # A notebook that could not be run yet has no marks at all.
    totals = [grade.total for grade in present if grade.unmarked < len(grade.points)]
    models = {name: text for p in assignment.papers for name, text in model_answers(p).items()}
    write(out / "written.html", "written.html", grades=present, absent=absent, models=models)
    write(
        out / "summary.html",
        "summary.html",
        grades=present,
        absent=absent,
        median=median(totals) if totals else None,
        hardest=hardest_first(assignment, grades),
        feedback_page=feedback_page,
    )


def _has_work(grade: Grade) -> bool:
    """Work that came in no notebook, such as a PDF, counts once it is marked by hand."""
    missing = {name for name, mark in grade.result.marks.items() if not mark.has_notebook}
    return bool(grade.by_hand or grade.points.keys() - missing)


def feedback_page(student: Student) -> str:
    """A name that every file system accepts. The digest keeps apart names that look alike there."""
    readable = re.sub(r"[^\w-]+", "_", str(student)).strip("_-")[:50] or "student"
    return f"feedback/{readable}-{student.digest[:6]}.html"


def hardest_first(assignment: Assignment, everyone: list[Grade]) -> list[Difficulty]:
    """Among the students who handed in a notebook."""
    found = []
    for question in assignment.questions:
        graded = [(grade, grade.result.marks.get(question.name)) for grade in everyone]
        grades = [grade for grade, mark in graded if mark and mark.has_notebook]
        points = [p for grade in grades if (p := grade.points[question.name]) is not None]
        marks = [g.result.marks[question.name] for g in grades if question.name not in g.by_hand]
        # A reason is counted in its English form, whatever the student's language.
        reasons = Counter(mark.reason for mark in marks if mark.reason)
        # Until some are read, the only written answers with a mark are the blank ones.
        is_begun = not question.is_written or any(question.name in g.by_hand for g in grades)
        if points and question.points and is_begun:
            share = mean(points) / question.points
            found.append(Difficulty(question, share, len(points), reasons.most_common()))
    return sorted(found, key=lambda difficulty: difficulty.share)
