"""Reading the command line."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from course_tools import teaching
from course_tools.course_files import FIRST_CHAPTER, copy_course
from course_tools.lab import holds_assignments, open_lab
from course_tools.sharing import share
from course_tools.updating import outdated, update_course

DEFAULT_FOLDER = Path("my-workbook")
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may be in a script that the console cannot print.
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split], argparse.Namespace(extra=arguments[split + 1 :]))
    try:
        options.run(options)
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    except OSError as error:
        path = error.filename2 or error.filename
        parser.exit(1, f"Cannot use {path}: {error.strerror}.\n" if path else f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "\nInterrupted. Run the same command to go on.\n")
    return 0


def _init(options: argparse.Namespace) -> None:
    print(copy_course(options.folder).describe(), flush=True)


def _lab(options: argparse.Namespace) -> None:
    if not holds_assignments(options.folder):
        _init(options)
        if newer := outdated(options.folder)[0]:
            print(
                f"The course has newer text for {', '.join(name.split('_')[0] for name in newer)}. "
                "To bring it in and keep your answers, stop JupyterLab and run "
                f'`python start.py update`, or `bayes-workbook update "{options.folder}"`.',
                flush=True,
            )
    open_lab(options.folder, options.extra)


def _update(options: argparse.Namespace) -> None:
    if not options.folder.exists():
        raise ValueError(
            f"There is no chapter of the course in {options.folder}, so nothing was updated. If your "
            f"work is in an older copy of the course, copy its {DEFAULT_FOLDER} folder here first."
        )
    update_course(options.folder)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bayes-workbook", description="The Bayes workbook.")
    parser.add_argument("--version", action="version", version=version("bayes-workbook"))
    commands = parser.add_subparsers(dest="command", required=True)
    init = commands.add_parser("init", help="copy the course to a folder; never overwrites a file")
    init.add_argument("folder", metavar="DIR", type=teaching.full_path)
    init.set_defaults(run=_init)
    lab = commands.add_parser(
        "lab",
        help="do the same, and open the folder in JupyterLab",
        epilog="Anything after -- goes to JupyterLab, as in: lab -- --port=8890 --no-browser",
    )
    lab.set_defaults(run=_lab)
    update = commands.add_parser("update", help="bring in new text, and keep your own work")
    update.set_defaults(run=_update)
    for command in (lab, update):
        command.add_argument(
            "folder",
            metavar="DIR",
            type=teaching.full_path,
            nargs="?",
            default=(Path() if Path(FIRST_CHAPTER).exists() else DEFAULT_FOLDER).resolve(),
            help=f"default: this folder if it holds the course, and otherwise {DEFAULT_FOLDER}",
        )
    zipped = commands.add_parser("share", help="write a zip of the course, without the answers")
    zipped.add_argument("out", metavar="OUT.zip", type=teaching.full_path)
    zipped.set_defaults(run=lambda options: share(options.out))
    teaching.add_commands(commands)
    return parser
