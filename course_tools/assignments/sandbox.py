"""The sandbox for a submission: bubblewrap, which shows it Python and nothing else of this machine."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import course_utils
from course_utils.language import LANGUAGES, edition_folder

WORKER = Path(__file__).resolve().with_name("worker.py")
SCRATCH_BYTES = 256 * 2**20

_HOW_TO_GO_ON = """\
Nothing was graded. Without a sandbox, students' code could read the answers and change your files.
  - On Linux, install bubblewrap 0.7 or later: sudo apt install bubblewrap
    Ubuntu 24.04 and later also need an AppArmor profile that lets bwrap make user namespaces.
  - On Windows, grade in WSL 2. On macOS, grade in a Linux virtual machine.
  - To run the submissions with all your own rights even so, add --no-sandbox."""


@dataclass(frozen=True)
class Launch:
    """How to start a worker, and where it finds its folders."""

    command: list[str]
    environment: dict[str, str]
    files: Path
    scratch: Path


class NoSandbox:
    def launch(self, files: Path, scratch: Path) -> Launch:
        environment = os.environ | _settings(scratch)
        return Launch([sys.executable, "-P", str(WORKER)], environment, files, scratch)


class Bubblewrap:
    def __init__(self, private: Sequence[Path]) -> None:
        """`private` folders stay hidden even if they lie inside Python's own."""
        program = shutil.which("bwrap")
        if program is None:
            raise ValueError(f"There is no sandbox: bubblewrap is not installed.\n{_HOW_TO_GO_ON}")
        self.command = [program, *_bubblewrap_options([path.resolve() for path in private])]
        trial = subprocess.run(
            [*self.command, sys.executable, "-c", ""], capture_output=True, text=True
        )
        if trial.returncode:
            raise ValueError(f"The sandbox does not start: {trial.stderr.strip()}\n{_HOW_TO_GO_ON}")

    def launch(self, files: Path, scratch: Path) -> Launch:
        inside = Path("/tmp")
        environment = _settings(inside) | {
            "HOME": str(inside),
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "PYTHONUSERBASE": site.getuserbase(),
        }
        mounts = ["--ro-bind", str(files), "/assignment", "--remount-ro", "/"]
        command = [*self.command, *mounts, sys.executable, "-P", str(WORKER)]
        return Launch(command, environment, Path("/assignment"), inside)


def _settings(scratch: Path) -> dict[str, str]:
    return {
        "NBGRADER_EXECUTION": "autograde",
        "BAYES_WORKBOOK_PROGRESS": "off",
        "IPYTHONDIR": str(scratch),
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "PIP_NO_INDEX": "1",  # A stray `!pip install` then ends at once.
        "PYTHONHASHSEED": "0",  # The order of a set must not change a mark between runs.
    }


def _bubblewrap_options(private: list[Path]) -> list[str]:
    options = ["--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534"]
    options += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--chdir", "/"]
    options += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"]
    for folder in ("/dev/shm", "/tmp"):
        options += ["--size", str(SCRATCH_BYTES), "--tmpfs", folder]
    options += ["--remount-ro", "/dev"]
    for shown in _visible_paths():
        options += ["--ro-bind", str(shown), str(shown)]
        for secret in private:
            if secret.is_relative_to(shown.resolve()) and secret.exists():
                hidden = str(shown / secret.relative_to(shown.resolve()))
                cover = (
                    ["--tmpfs", hidden, "--remount-ro"]
                    if secret.is_dir()
                    else ["--ro-bind", "/dev/null"]
                )
                options += [*cover, hidden]
    return options


def _visible_paths() -> list[Path]:
    """Programs and libraries. Of a checkout: `course_utils`, the exercises, the catalogues, the worker."""
    roots = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix]
    roots.append(str(Path(sys.executable).resolve().parent.parent))
    parts = ["bin", "lib", "lib64", "libexec", "share/fonts", "share/zoneinfo", "pyvenv.cfg"]
    paths = [Path(root, part) for root in roots for part in parts]
    paths += [Path("/etc", part) for part in ("ld.so.cache", "alternatives", "fonts")]
    paths += [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []
    paths += [Path(course_utils.__file__).resolve().parent, WORKER]
    paths += [
        edition_folder(each) / part for each in LANGUAGES for part in ("exercises", "messages")
    ]
    # Outer folders come first, so that they do not cover what is hidden inside them.
    present = sorted({path for path in paths if path.exists()})
    return [path for path in present if not any(other in path.parents for other in present)]
