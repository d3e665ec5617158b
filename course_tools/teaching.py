"""The lecturer's commands. Their libraries are the `teach` extra, and load only when one is run."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from course_tools.course_files import chapters

SECONDS, MEGABYTES = 20, 2000


def full_path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def add_commands(commands: Any) -> None:
    notes = commands.add_parser("notes", help="build lecture notes: a site, slides and a PDF")
    notes.add_argument("out", metavar="OUT", type=full_path)
    notes.set_defaults(run=_notes)

    assign = commands.add_parser("assign", help="write the students' copy of an assignment")
    grade = commands.add_parser("grade", help="grade a folder or zip of submissions")
    for command, run in ((assign, _assign), (grade, _grade)):
        command.set_defaults(run=run)
        command.add_argument("name", metavar="NAME", help="a folder in the course's source/")
        if command is grade:
            command.add_argument("submissions", metavar="SUBMISSIONS", type=full_path)
        command.add_argument("out", metavar="OUT", type=full_path)
        command.add_argument(
            "--course",
            metavar="DIR",
            type=full_path,
            help="an nbgrader course folder (default: the repository's notebooks/assignments)",
        )
    grade.add_argument(
        "--roster",
        metavar="FILE",
        type=full_path,
        help="Moodle's grading worksheet, Canvas's gradebook export, or a sheet of ids and names",
    )
    grade.add_argument(
        "--regrade",
        metavar="STUDENT",
        action="append",
        default=[],
        help="run this student's notebooks again; give an id or a name",
    )
    grade.add_argument(
        "--seconds",
        type=_positive,
        help=f"for each cell (default: the course's c.Execute.timeout, or else {SECONDS})",
    )
    grade.add_argument(
        "--megabytes", type=_positive, default=MEGABYTES, help=f"of memory (default: {MEGABYTES})"
    )
    grade.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let students' code use the network, and read and change your files",
    )


def _notes(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.notes import build_notes
    build_notes(options.out)


def _assign(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.assignments import assign
    assign(options.name, options.out, options.course or _bundled_course())


def _grade(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.assignments import Limits, grade
    grade(
        options.name,
        options.submissions,
        options.out,
        options.course or _bundled_course(),
        limits=Limits(options.seconds or SECONDS, options.megabytes),
        course_sets_time=options.seconds is None,
        roster=options.roster,
        regrade=options.regrade,
        sandboxed=not options.no_sandbox,
    )


def _bundled_course() -> Path:
    course = chapters()[0].with_name("assignments")
    if not course.is_dir():
        raise ValueError(
            "The installed package has no assignments, since they hold their answers. "
            "Add --course DIR, where DIR is the repository's notebooks/assignments or your own course."
        )
    return course


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


@contextmanager
def _teach_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ValueError(
            f"This command needs {error.name}, from the teach extra. In the repository, run it "
            'through start.py, or first run: pip install ".[teach]"'
        ) from None
