"""Set up the Bayes workbook in its own environment, and run it.

    python start.py            open your copy of the course, my-workbook/, in JupyterLab
    python start.py test       run the tests
    python start.py edit [DIR] open the course's own notebooks/, or a folder of assignments
    python start.py refresh    run the course's notebooks, and store their outputs
    python start.py lint       run ruff and mypy
    python start.py benchmark  measure speed and memory, against other libraries

    python start.py notes OUT                     build lecture notes, slides and a PDF
    python start.py assign NAME OUT               write the students' copy of an assignment
    python start.py grade NAME SUBMISSIONS OUT    grade it

Further arguments go to JupyterLab, to pytest or to the command itself.
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENVIRONMENT / "installed.txt"
OLDEST, NEWEST_PINNED = (3, 11), (3, 14)

WORKBOOK = ["-P", "-m", "course_utils.commands"]
LAB = [*WORKBOOK, "lab"]
TEACHING = ("notes", "assign", "grade")
# What each command needs installed, and what it then gives to the environment's Python.
COMMANDS = {
    "lab": ("", [[*LAB, "my-workbook", "--"]]),
    "edit": ("teach", [LAB]),
    "test": ("test", [["-m", "pytest"]]),
    "refresh": ("test", [["tools/refresh_outputs.py"]]),
    "benchmark": ("test", [["-m", "tools.benchmark"]]),
    "lint": ("dev", [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]]),
    **{name: ("teach", [[*WORKBOOK, name]]) for name in TEACHING},
}


def prepare(extra: str) -> None:
    """Install what is missing. When nothing is, this needs no network."""
    # An environment records absolute paths, so a moved checkout needs a new installation.
    recipe = [os.fsencode(ROOT)]
    recipe += [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    stamp = f"{hashlib.sha256(b''.join(recipe)).hexdigest()} [{extra}]"
    usable = PYTHON.exists() and run(["-m", "pip", "--version"], quiet=True) == 0
    done = INSTALLED.read_text().splitlines() if usable and INSTALLED.exists() else []
    done = [line for line in done if line.split()[0] == stamp.split()[0]]
    if stamp in done or (done and not extra):
        return
    print("Setting up. This takes a few minutes, and happens once.", flush=True)
    if not usable:
        make_environment()
    # The pinned versions may have no wheels for a newer Python, and some have none for an Intel Mac.
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    is_pinned = sys.version_info[:2] <= NEWEST_PINNED and not is_intel_mac
    pins = ["-c", "constraints.txt"] if is_pinned else ["--prefer-binary"]
    if run(["-m", "pip", "install", *pins, "-e", f".[{extra}]" if extra else "."]) != 0:
        sys.exit(
            "The installation failed, as pip says above. Check the network and run this again."
        )
    # Before 3.13, Python reads this file in the system's encoding, which may lack the folder's letters.
    for link in ENVIRONMENT.glob("[Ll]ib/**/site-packages/*bayes_workbook.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))
    INSTALLED.write_text("\n".join([*done, stamp]))


def make_environment() -> None:
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]) != 0:
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")


def run(arguments: "list[str]", quiet: bool = False, folder: Path = ROOT) -> int:
    """Run the environment's Python to its end."""
    output = subprocess.DEVNULL if quiet else None
    child = subprocess.Popen([str(PYTHON), *arguments], cwd=folder, stdout=output, stderr=output)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            # The child got the Ctrl+C too, and JupyterLab asks before it stops.
            continue


def main(arguments: "list[str]") -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info[:2] < OLDEST:
        sys.exit(f"The workbook needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    named = bool(arguments) and not arguments[0].startswith("-")
    command, rest = (arguments[0], arguments[1:]) if named else ("lab", arguments)
    if command not in COMMANDS:
        sys.exit(f"There is no command {command!r}.\n\n{__doc__}")
    extra, steps = COMMANDS[command]
    prepare(extra)
    if command == "edit":
        has_folder = bool(rest) and not rest[0].startswith("-")
        rest = (
            [str(Path(rest[0]).resolve()), "--", *rest[1:]]
            if has_folder
            else ["notebooks", "--", *rest]
        )
    # A lecturer's paths are relative to where the command was typed.
    folder = Path.cwd() if command in TEACHING else ROOT
    return next(filter(None, (run([*step, *rest], folder=folder) for step in steps)), 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
