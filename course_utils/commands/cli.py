"""Reading the command line."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from course_utils.commands.course_files import FIRST_CHAPTER, copy_course
from course_utils.commands.lab import open_lab

DEFAULT_FOLDER = Path("my-workbook")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may be in a script that the console cannot print.
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    folder = options.folder.expanduser().resolve()
    try:
        print(copy_course(folder).describe(), flush=True)
    except OSError as error:
        parser.exit(1, f"Cannot put the course in {folder}: {error.strerror or error}.\n")
    if options.command == "lab":
        open_lab(folder, arguments[split + 1 :])
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bayes-workbook", description="The Bayes workbook.")
    parser.add_argument("--version", action="version", version=version("bayes-workbook"))
    commands = parser.add_subparsers(dest="command", required=True)
    init = commands.add_parser("init", help="copy the course to a folder; never overwrites a file")
    init.add_argument("folder", metavar="DIR", type=Path)
    lab = commands.add_parser(
        "lab",
        help="do the same, and open the folder in JupyterLab",
        epilog="Anything after -- goes to JupyterLab, as in: lab -- --port=8890 --no-browser",
    )
    lab.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path() if Path(FIRST_CHAPTER).exists() else DEFAULT_FOLDER,
        help=f"default: this folder if it holds the course, and otherwise {DEFAULT_FOLDER}",
    )
    return parser
