"""Run start.py and the tests with Windows Python, under Wine.

It needs git, micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32. It clones the
tracked files as they are now, waits until start.py serves the course, and then runs the tests.
Other arguments go to pytest. Wine, Python and pip's downloads are kept for the next run.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
PREFIX = Path.home() / ".cache" / "bayes-workbook-wine"
PYTHON = PREFIX / "drive_c" / "Python"
# A space, and letters that the system's code page lacks, as in many students' folders.
CLONE = PREFIX / "drive_c" / "我的 course"
START = ["wine", r"C:\Python\python.exe", "start.py"]
SECONDS_TO_SERVE = 1800

SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offer to download .NET or a browser, and Microsoft's own C library in place of Wine's.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    "LC_ALL": "C.UTF-8",
}
# Libraries written in Rust get their random numbers from this function, which Wine 8 lacks.
PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
"""


def run(*command: str | Path, **options: Any) -> None:
    subprocess.run(command, check=True, **options)


def set_up_wine() -> None:
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    finished = PREFIX / "finished"
    if finished.exists():
        return
    shutil.rmtree(PREFIX, ignore_errors=True)
    PREFIX.mkdir(parents=True)
    run("wine", "winecfg", "-v", "win10")
    if not library.exists():
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-"]
        run(*compiler, "-o", library, input=PROCESS_PRNG, text=True)
    # Python 3.12 crashes in Wine 8.
    packages = ["--platform", "win-64", "--channel", "conda-forge", "python=3.11"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON, *packages)
    # micromamba puts pip in lib/, as on Linux, and Windows cannot tell that folder from Lib/.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    finished.touch()


def clone(keep_environment: bool) -> None:
    """Check the files out as Git for Windows does by default."""
    changes = subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip()
    run("git", "init", "--quiet", CLONE)
    git = ["git", "-C", str(CLONE), "-c", "core.autocrlf=true"]
    run(*git, "fetch", "--quiet", ROOT, changes or "HEAD")
    run(*git, "checkout", "--quiet", "--force", "FETCH_HEAD")
    run(*git, "clean", "--quiet", "-xdf", *(["--exclude=.venv"] if keep_environment else []))


def start_windows(*arguments: str) -> subprocess.Popen[bytes]:
    # Under Wine, Python does not start if its output goes straight to a file. A pipe works.
    relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
    options: dict[str, Any] = {"stdout": relay.stdin, "stderr": relay.stdin, "cwd": CLONE}
    return subprocess.Popen([*START, *arguments], stdin=subprocess.DEVNULL, **options)


def check_that_the_course_is_served() -> None:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    token = os.environ["JUPYTER_TOKEN"] = secrets.token_hex(16)

    def ask(path: str, method: str = "GET") -> bytes:
        headers = {"Authorization": f"token {token}"}
        request = Request(f"http://127.0.0.1:{port}/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return bytes(reply.read())

    server = start_windows("--no-browser", f"--port={port}")
    deadline = time.monotonic() + SECONDS_TO_SERVE
    while True:
        try:
            page = ask("lab")
            break
        except OSError:
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit("start.py did not serve the course.")
            time.sleep(2)
    served = {entry["name"] for entry in json.loads(ask("api/contents"))["content"]}
    chapters = {path.name for path in CLONE.glob("notebooks/*.ipynb")}
    if b"JupyterLab" not in page or not chapters <= served:
        sys.exit(f"The server runs, but it lacks JupyterLab or a chapter. It has {sorted(served)}.")
    ask("api/shutdown", "POST")
    server.wait(120)
    print(f"start.py served JupyterLab with {len(chapters)} notebooks.", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--tests-only", action="store_true", help="run just the tests, in the last run's .venv"
    )
    options, for_pytest = parser.parse_known_args()
    for program in ("git", "micromamba", "wine", "x86_64-w64-mingw32-gcc"):
        if not shutil.which(program):
            parser.error(f"{program} is not installed. --help lists what this script needs.")
    os.environ.update(SETTINGS)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Bytecode halves each kernel's time to start.
    try:
        set_up_wine()
        clone(keep_environment=options.tests_only)
        if not options.tests_only:
            check_that_the_course_is_served()
        return start_windows("test", *for_pytest).wait()
    finally:
        subprocess.run(["wineserver", "--kill"])  # It ends the programs of this prefix alone.


if __name__ == "__main__":
    sys.exit(main())
