"""Set up the Bayes workbook in its own environment, and run it. It needs only Python itself."""

import ast
import hashlib
import importlib.util
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENVIRONMENT / "installed.txt"
OLDEST = (3, 11)
LANGUAGES = ("en", "zh")
translations: "dict[str, str]" = {}


def N_(message: str) -> str:
    """Mark a message that is given to `_` when it is shown."""
    return message


def _(message: str) -> str:
    return translations.get(message, message)


USAGE = N_("""Set up the Bayes workbook in its own environment, and run it.

    python start.py            open your copy of the course, my-workbook/, in JupyterLab
    python start.py --language zh   the same, in Chinese (中文版)
    python start.py update     bring the newest text into your copy, and keep your answers
    python start.py test       run the tests
    python start.py edit [DIR] open the course's own notebooks/, or a folder of assignments
    python start.py refresh    run the course's notebooks, and store their outputs
    python start.py translations   list what is due in the Chinese edition
    python start.py lint       run ruff and mypy
    python start.py benchmark  measure speed and memory, against other libraries

    python start.py notes OUT                     build lecture notes, slides and a PDF
    python start.py notes OUT --course DIR --chapters 3   rebuild one chapter, from your own copy
    python start.py quiz OUT --chapters 1-4       write exam papers and a key, also for Moodle or Canvas
    python start.py share OUT.zip                 pack the course for a class, without the answers
    python start.py assign NAME OUT               write the students' copy of an assignment
    python start.py grade NAME SUBMISSIONS OUT    grade it
    python start.py progress SUBMISSIONS OUT      show a class's progress, from their records

Further arguments go to JupyterLab, to pytest or to the command itself.
""")

WORKBOOK = ["-P", "-m", "course_tools"]
LAB = [*WORKBOOK, "lab"]
TEACHING = ("notes", "quiz", "share", "assign", "grade", "progress")
AUTHORING = ("test", "refresh", "translations", "benchmark", "lint")
# What each command needs installed, and what it then gives to the environment's Python.
COMMANDS = {
    "lab": ("", [[*LAB, "my-workbook", "--"]]),
    "update": ("", [[*WORKBOOK, "update", "my-workbook"]]),
    "edit": ("teach", [LAB]),
    "test": ("test", [["-m", "pytest"]]),
    "refresh": ("test", [["maintenance/refresh_outputs.py"]]),
    "translations": ("test", [["-m", "maintenance.translations"]]),
    "benchmark": ("test", [["-m", "maintenance.benchmark"]]),
    "lint": ("dev", [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]]),
    **{name: ("" if name == "share" else "teach", [[*WORKBOOK, name]]) for name in TEACHING},
}

NO_WHEEL = N_(
    "No release of the library that pip names above suits this Python ({python}).\n"
    "Run this again with a 64-bit Python from 3.11 to 3.14. On Windows, take the x64 installer,\n"
    "even for an Arm processor. docs/installing.md also has routes through conda and Colab."
)
# What pip writes for each cause. The first match counts, since pip reports a lost connection as a
# missing release too. Systems translate their messages, so their errors are matched by number.
CAUSES = {
    r"Errno (28|122)\]|WinError 112\]": N_("The disk is full. Free 2 GB, and run this again."),
    r"Long Path support|WinError 206\]": N_(
        "A file's path became too long for Windows.\n"
        "Move this folder to a short path, such as C:\\bayes, and run this again."
    ),
    r"OSError: \[(Errno 13|WinError (5|32))\]": N_(
        "The file that pip names above is in use, or you may not change it.\n"
        "Stop JupyterLab, check that this folder is yours, and run this again."
    ),
    r"CERTIFICATE_VERIFY_FAILED|SSL verification failed": N_(
        "pip does not trust the certificate of the server that it downloads from.\n"
        "Sign in to this network or use another one, and run this again."
    ),
    # hatchling is the first download, and it suits every system.
    r"Retry\(total=0|ReadTimeoutError|incomplete-download|distribution found for hatchling": N_(
        "pip could not download the libraries.\n"
        "Check the network, and any proxy or mirror that pip is set to use. Then run this again."
    ),
    r"No matching distribution|ResolutionImpossible|requires a different Python": NO_WHEEL,
}


def prepare(extra: str) -> None:
    """Install what is missing. When nothing is, this needs no network."""
    # An environment records absolute paths, so a moved checkout needs a new installation.
    recipe = [os.fsencode(ROOT)]
    recipe += [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    stamp = f"{hashlib.sha256(b''.join(recipe)).hexdigest()} [{extra}]"
    # This check prints nothing, since Windows may be unable to print the folder's name.
    usable = PYTHON.exists() and run(["-c", "import pip"], errors=subprocess.DEVNULL) == 0
    done = INSTALLED.read_text().splitlines() if usable and INSTALLED.exists() else []
    done = [line for line in done if line.split()[0] == stamp.split()[0]]
    if stamp in done or (done and not extra):
        return
    print(_("Setting up. This takes a few minutes, and happens once."), flush=True)
    if not usable:
        make_environment()
    failure = install(f".[{extra}]" if extra else ".")
    if failure:
        if not usable:  # The next try may be with another Python.
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit(failure)
    # Before 3.13, Python reads this file in the system's encoding, which may lack the folder's letters.
    for link in ENVIRONMENT.glob("[Ll]ib/**/site-packages/*bayes_workbook.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))
    INSTALLED.write_text("\n".join([*done, stamp]))


def make_environment() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit(
            _(
                "This Python lacks the part that makes environments. On Debian or Ubuntu, run\n\n"
                "    sudo apt install {package}\n\n"
                "and then run this again."
            ).format(package=f"python3.{sys.version_info[1]}-venv")
        )
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]) != 0:
        text = _("Python could not make an environment in {folder}. Its reason is above.")
        sys.exit(text.format(folder=ENVIRONMENT))


def install(project: str) -> "str | None":
    """Install the pinned versions, or else the newest that suit this system. Return any failure."""
    errors = pip_errors(["-c", "constraints.txt", "-e", project])
    if errors is not None and cause_of(errors) == NO_WHEEL:
        print(_("Some tested versions are not built for this system. Trying others."), flush=True)
        errors = pip_errors(["-e", project])
    if errors is None:
        return None
    python = f"{sys.version.split()[0]}, {sysconfig.get_platform()}"
    cause = _(cause_of(errors)).format(python=python)
    return f"{errors}\n" + _("The installation failed. {cause}").format(cause=cause)


def pip_errors(arguments: "list[str]") -> "str | None":
    """Run `pip install`. If it fails, return what it wrote about that."""
    # Compiling a library takes tools that a student does not have, so only wheels will do.
    command = ["-m", "pip", "install", "--only-binary=:all:", *arguments]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        if run(command, errors=errors) == 0:
            return None
        errors.seek(0)
        return errors.read()


def cause_of(errors: str) -> str:
    known = (cause for sign, cause in CAUSES.items() if re.search(sign, errors))
    return next(known, N_("pip gives its reason above."))


def run(arguments: "list[str]", folder: Path = ROOT, errors: "IO[str] | int | None" = None) -> int:
    """Run the environment's Python to its end."""
    child = subprocess.Popen([str(PYTHON), *arguments], cwd=folder, stderr=errors)
    signal.signal(signal.SIGTERM, lambda *signalled: child.terminate())
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            # The child got the Ctrl+C too, and JupyterLab asks before it stops.
            continue


def take_language(arguments: "list[str]") -> "tuple[str | None, list[str]]":
    """The value of --language, wherever that option stands, and the other arguments."""
    language, others, words = None, [], iter(arguments)
    for word in words:
        name, equals, value = word.partition("=")
        if name == "--language":
            language = value if equals else next(words, "")
        else:
            others.append(word)
    if language not in (None, *LANGUAGES):
        sys.exit("Write --language en for English, or --language zh for Chinese (中文).")
    return language, others


def usual_language() -> str:
    """That of the student's copy. If there is none yet, that of the lecturer's zip."""
    for chapter in sorted(ROOT.glob("my-workbook/[0-9][0-9]_*.ipynb"))[:1]:
        stated = re.search(rb'"bayes_workbook_language": *"(\w+)"', chapter.read_bytes())
        return stated[1].decode() if stated else "en"
    default = ROOT / "notebooks" / "language.txt"
    return default.read_text(encoding="utf-8").strip() if default.exists() else "en"


def read_translations(language: str) -> "dict[str, str]":
    """The library that reads PO files may not be installed yet."""
    path = ROOT / "notebooks" / language / "messages" / "start.po"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    entries = re.findall(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', text, re.MULTILINE)
    pairs = (ast.literal_eval(f"({english}, {other})") for english, other in entries)
    return {english: other for english, other in pairs if other}


def main(arguments: "list[str]") -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # The console may be unable to print Chinese.
    language, arguments = take_language(arguments)
    translations.clear()
    translations.update(read_translations(language or usual_language()))
    if arguments[:1] in (["-h"], ["--help"]):
        print(_(USAGE))
        return 0
    if sys.version_info[:2] < OLDEST:
        text = _("The workbook needs Python 3.11 or later, and this is {version}.")
        sys.exit(text.format(version=sys.version.split()[0]))
    named = bool(arguments) and not arguments[0].startswith("-")
    command, rest = (arguments[0], arguments[1:]) if named else ("lab", arguments)
    if command not in COMMANDS:
        sys.exit(_("There is no command {command!r}.").format(command=command) + f"\n\n{_(USAGE)}")
    if command in AUTHORING and not (ROOT / "maintenance").is_dir():
        sys.exit(
            _(
                "The command {command!r} needs the whole repository. This copy was made for a class.\n"
                "It has no tests or tools, since those hold the assignments' answers."
            ).format(command=command)
        )
    if language and command in (*AUTHORING, "progress"):
        sys.exit(f"The command {command!r} works on both languages. Leave out --language.")
    extra, steps = COMMANDS[command]
    prepare(extra)
    if language:
        place = len(WORKBOOK) + 1
        steps = [[*step[:place], "--language", language, *step[place:]] for step in steps]
    if command == "edit":
        own = "notebooks" if language in (None, "en") else f"notebooks/{language}"
        has_folder = bool(rest) and not rest[0].startswith("-")
        rest = [str(Path(rest[0]).resolve()), "--", *rest[1:]] if has_folder else [own, "--", *rest]
    # A lecturer's paths are relative to where the command was typed.
    folder = Path.cwd() if command in TEACHING else ROOT
    return next(filter(None, (run([*step, *rest], folder=folder) for step in steps)), 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
