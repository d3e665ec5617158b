"""Opening a folder in JupyterLab."""

import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from course_utils.commands.course_files import FIRST_CHAPTER


def holds_assignments(folder: Path) -> bool:
    return (folder / "nbgrader_config.py").exists()


def open_lab(folder: Path, extra: Sequence[str] = ()) -> None:
    """Serve the folder to this machine alone, until Ctrl+C."""
    # A "python3" kernel left by another installation would not have course_utils.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # The environment may not be activated, yet `!pip` and nbgrader look for its programs by name.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if holds_assignments(folder):
        os.chdir(folder)  # nbgrader's formgrader takes the working directory for the course.
    from jupyterlab.labapp import LabApp

    start = f"/lab/tree/{FIRST_CHAPTER}" if (folder / FIRST_CHAPTER).exists() else "/lab"
    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={start}",
        "--LabApp.extension_manager=readonly",
        "--MappingKernelManager.transport_encryption=auto",
        "--allow-root",
    ]
    server = LabApp.initialize_server([*options, *extra])
    server.web_app.settings["page_config_hook"] = _without_announcements
    server.start()


def _without_announcements(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab would otherwise greet a student by offering to go online for news and updates."""
    disabled = [*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]
    return page | {"disabledExtensions": disabled}
