"""The command line: each command's arguments, and the function that runs it.

A command imports its module only when it runs. So a student needs none of the `teach` extra.
"""

import argparse
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from course_tools.course_files import FIRST_CHAPTER, copy_course, default_language, language_in
from course_tools.quiz import request
from course_utils import CONTENT
from course_utils.language import ENGLISH, LANGUAGES, _, set_language, speaking

DEFAULT_FOLDER = Path("my-workbook")
DEFAULT_SECONDS, DEFAULT_MEGABYTES = 20, 2000
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may be in a script that the console cannot print.
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split], argparse.Namespace(extra=arguments[split + 1 :]))
    with speaking(options.language or ENGLISH):
        try:
            options.run(options)
        except ValueError as error:
            parser.exit(1, f"{error}\n")
        except OSError as error:
            path = error.filename2 or error.filename
            text = _("Cannot use {path}: {reason}.").format(path=path, reason=error.strerror)
            parser.exit(1, f"{text if path else error}\n")
        except KeyboardInterrupt:
            text = _("Interrupted. Run the same command to go on.")
            parser.exit(INTERRUPTED, f"\n{text}\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bayes-workbook", description="The Bayes workbook.")
    parser.add_argument("--version", action="version", version=version("bayes-workbook"))
    commands = parser.add_subparsers(dest="command", required=True)

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary)
        added.set_defaults(run=run, language=None)
        return added

    init = command("init", _init, "copy the course to a folder; never overwrites a file")
    init.add_argument("folder", metavar="DIR", type=_full_path)

    lab = command("lab", _lab, "do the same, and open the folder in JupyterLab")
    lab.epilog = "Anything after -- goes to JupyterLab, as in: lab -- --port=8890 --no-browser"
    _add_students_folder(lab)

    update = command("update", _update, "bring in new text, and keep your own work")
    _add_students_folder(update)

    share = command("share", _share, "write a zip of the course, without the answers")
    share.add_argument("out", metavar="OUT.zip", type=_full_path)

    notes = command("notes", _notes, "build lecture notes: a site, slides and a PDF")
    notes.add_argument("out", metavar="OUT", type=_full_path)
    _add_notes_options(notes)

    quiz = command("quiz", _quiz, "write papers, a key, and a quiz for Moodle or Canvas")
    quiz.usage = "%(prog)s OUT --chapters 1-4 [options]"
    quiz.add_argument("out", metavar="OUT", type=_full_path, help="a new or an empty folder")
    _add_quiz_options(quiz)

    assign = command("assign", _assign, "write the students' copy of an assignment")
    _add_assignment(assign)
    assign.add_argument("out", metavar="OUT", type=_full_path)

    grade = command("grade", _grade, "grade a folder or zip of submissions")
    _add_assignment(grade)
    grade.add_argument("submissions", metavar="SUBMISSIONS", type=_full_path)
    grade.add_argument("out", metavar="OUT", type=_full_path)
    _add_grading_options(grade)

    progress = command("progress", _progress, "show a class's progress, from the students' records")
    progress.add_argument("submissions", metavar="SUBMISSIONS", type=_full_path)
    progress.add_argument("out", metavar="OUT", type=_full_path)
    _add_roster(progress)
    progress.add_argument(
        "--course", metavar="DIR", type=_full_path, help="the folder that holds your own exercises/"
    )
    for each in (init, lab, update, share, notes, quiz, assign):
        # Its value is None unless it is given.
        each.add_argument("--language", choices=LANGUAGES, help="en for English, zh for Chinese")
    return parser


def _add_students_folder(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "folder",
        metavar="DIR",
        type=_full_path,
        nargs="?",
        default=(Path() if Path(FIRST_CHAPTER).exists() else DEFAULT_FOLDER).resolve(),
        help=f"default: this folder if it holds the course, and otherwise {DEFAULT_FOLDER}",
    )


def _add_notes_options(notes: argparse.ArgumentParser) -> None:
    notes.usage = "%(prog)s OUT [--course DIR] [--chapters LIST] [--copy-slides] [--language zh]"
    notes.add_argument(
        "--course",
        metavar="DIR",
        type=_full_path,
        help="the folder of your own copy of the chapters (default: the book's chapters)",
    )
    notes.add_argument(
        "--chapters",
        metavar="LIST",
        nargs="+",
        action="extend",
        default=[],
        help="build only these, as in 3 or 1-4,A or a notebook's name",
    )
    notes.add_argument(
        "--copy-slides",
        action="store_true",
        help="first copy the book's decks to DIR/slides, for you to edit; never overwrites a file",
    )


def _add_quiz_options(quiz: argparse.ArgumentParser) -> None:
    for name, meaning in [
        ("chapters", "to pick questions from, as in 1-4 or 1,3,5-7 or extra"),
        ("exercises", "to be set for certain, as in 3.2,4.5"),
    ]:
        quiz.add_argument(
            f"--{name}", metavar="LIST", nargs="+", action="extend", default=[], help=meaning
        )
    for name, meaning in [
        ("questions", f"on each paper (default: {request.USUAL_QUESTIONS}, or one a chapter"),
        ("versions", f"of the paper (default: {request.Request.versions}"),
        (
            "variants",
            f"of each question, for Moodle and Canvas (default: {request.Request.variants}",
        ),
    ]:
        limit = request.MOST[name]
        quiz.add_argument(
            f"--{name}", metavar="N", type=_positive, help=f"{meaning}; limit: {limit})"
        )
    quiz.add_argument("--title", help="default: Quiz, in the chosen language")
    quiz.add_argument("--paper", type=str.lower, choices=request.PAPER_SIZES, help="default: a4")
    quiz.add_argument("--seed", help="from an earlier key, to repeat that quiz (default: random)")
    quiz.add_argument(
        "--course",
        metavar="DIR",
        type=_full_path,
        help="the folder that holds your own exercises/ (default: this folder if it holds the course "
        f"or exercises/, and otherwise {DEFAULT_FOLDER})",
    )


def _add_assignment(command: argparse.ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME", help="a folder in the course's source/")
    command.add_argument(
        "--course",
        metavar="DIR",
        type=_full_path,
        help="an nbgrader course folder (default: the repository's notebooks/assignments)",
    )


def _add_roster(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--roster",
        metavar="FILE",
        type=_full_path,
        help="Moodle's grading worksheet, Canvas's gradebook export, or a sheet of ids and names",
    )


def _add_grading_options(grade: argparse.ArgumentParser) -> None:
    _add_roster(grade)
    grade.add_argument(
        "--language",
        choices=LANGUAGES,
        help="of the feedback for students whose notebooks state no language; later runs remember it",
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
        help=f"for each cell (default: the course's c.Execute.timeout, or else {DEFAULT_SECONDS})",
    )
    grade.add_argument(
        "--megabytes",
        type=_positive,
        default=DEFAULT_MEGABYTES,
        help=f"of memory (default: {DEFAULT_MEGABYTES})",
    )
    grade.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let students' code use the network, and read and change your files",
    )


def _speak_as_folder(options: argparse.Namespace) -> None:
    """A folder keeps its language, since the chapters of both editions have the same names."""
    own = language_in(options.folder)
    if own and options.language not in (None, own):
        raise ValueError(
            _(
                "{folder} already holds the course in another language, so nothing was changed. "
                "To open it, leave out --language. To change language, rename that folder, and run "
                "this command again. Then copy bayes-progress.jsonl from the old folder to the new "
                "one, to keep the record of your progress."
            ).format(folder=options.folder)
        )
    set_language(own or options.language or default_language())


def _init(options: argparse.Namespace) -> None:
    _speak_as_folder(options)
    print(copy_course(options.folder).describe(), flush=True)


def _lab(options: argparse.Namespace) -> None:
    from course_tools.lab import holds_assignments, open_lab
    from course_tools.updating import outdated
    from course_utils.formatting import joined

    if not holds_assignments(options.folder):
        _init(options)
        if newer := outdated(options.folder)[0]:
            print(
                _(
                    "The course has newer text for {chapters}. "
                    "To bring it in and keep your answers, stop JupyterLab and run "
                    '`python start.py update`, or `bayes-workbook update "{folder}"`.'
                ).format(
                    chapters=joined(name.split("_")[0] for name in newer), folder=options.folder
                ),
                flush=True,
            )
    open_lab(options.folder, options.extra)


def _update(options: argparse.Namespace) -> None:
    from course_tools.updating import update_course

    _speak_as_folder(options)
    if not options.folder.exists():
        raise ValueError(
            _(
                "There is no chapter of the course in {folder}, so nothing was updated. If your "
                "work is in an older copy of the course, copy its {name} folder here first."
            ).format(folder=options.folder, name=DEFAULT_FOLDER)
        )
    update_course(options.folder)


def _share(options: argparse.Namespace) -> None:
    from course_tools.sharing import share

    share(options.out, language=options.language or ENGLISH)


def _notes(options: argparse.Namespace) -> None:
    if options.copy_slides and not options.course:
        raise ValueError("Add --course DIR, to say which folder --copy-slides copies the decks to.")
    with _teach_extra():
        from course_tools.notes import build_site
    build_site(options.out, options.course, options.chapters, options.copy_slides, options.language)


def _quiz(options: argparse.Namespace) -> None:
    plain = ("questions", "versions", "variants", "title", "paper", "seed")
    asked = request.Request(
        request.read_chapters(" ".join(options.chapters)),
        request.read_exercises(" ".join(options.exercises)),
        course=options.course or _own_course(),
        **{name: vars(options)[name] for name in plain if vars(options)[name] is not None},
    )
    with _teach_extra():
        from course_tools.quiz.making import make_quiz
    make_quiz(options.out, asked)


def _own_course() -> Path | None:
    is_here = Path(FIRST_CHAPTER).exists() or Path("exercises").is_dir()
    folder = Path() if is_here else DEFAULT_FOLDER
    return folder.resolve() if (folder / "exercises").is_dir() else None


def _assign(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.assignments import assign
    assign(options.name, options.out, options.course or _bundled_course(), options.language)


def _grade(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.assignments import Limits, grade
    grade(
        options.name,
        options.submissions,
        options.out,
        options.course or _bundled_course(),
        limits=Limits(options.seconds or DEFAULT_SECONDS, options.megabytes),
        course_sets_time=options.seconds is None,
        roster=options.roster,
        regrade=options.regrade,
        sandboxed=not options.no_sandbox,
        language=options.language,
    )


def _progress(options: argparse.Namespace) -> None:
    with _teach_extra():
        from course_tools.class_progress import report_progress
    report_progress(options.submissions, options.out, options.roster, options.course)


def _bundled_course() -> Path:
    course = CONTENT / "assignments"
    if not course.is_dir():
        raise ValueError(
            "The installed package has no assignments, since they hold their answers. "
            "Add --course DIR, where DIR is the repository's notebooks/assignments or your own course."
        )
    return course


def _full_path(text: str) -> Path:
    return Path(text).expanduser().resolve()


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
