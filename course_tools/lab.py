"""Opening a folder in JupyterLab, and how JupyterLab then reads and saves its notebooks."""

import json
import os
import shutil
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from course_tools.course_files import FIRST_CHAPTER
from course_utils.display.widget import drop_live_views
from course_utils.language import ENGLISH, current_language

# These leave Ctrl+F to the browser, since JupyterLab's own search turns text into its Markdown source.
# They also stop JupyterLab from greeting a student with an offer to go online for news.
SETTINGS = Path(__file__).with_name("lab_settings")
_LOCALES = {ENGLISH: "en", "zh": "zh_CN"}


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
    from jupyterlab.commands import get_workspaces_dir
    from jupyterlab.labapp import LabApp

    front = last_in_front(folder, Path(get_workspaces_dir())) or FIRST_CHAPTER
    start = f"/lab/tree/{quote(front)}" if (folder / front).exists() else "/lab"
    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={start}",
        "--ServerApp.contents_manager_class=course_tools.lab.ContentsManager",
        "--LabApp.extension_manager=readonly",
        "--MappingKernelManager.transport_encryption=auto",
        "--allow-root",
    ]
    with TemporaryDirectory(prefix="bayes-workbook-") as scratch:
        options.append(f"--LabApp.app_settings_dir={_settings_in(Path(scratch))}")
        LabApp.initialize_server([*options, *extra]).start()


def _settings_in(scratch: Path) -> Path:
    """The course's settings and the menus' language, as defaults. The user's own are not touched."""
    settings = scratch / "settings"
    (settings / "overrides.d").mkdir(parents=True)
    for path in SETTINGS.glob("*.json"):
        shutil.copyfile(path, settings / path.name)
    menus = {"@jupyterlab/translation-extension:plugin": {"locale": _LOCALES[current_language()]}}
    (settings / "overrides.d" / "language.json").write_text(json.dumps(menus))
    return settings


def last_in_front(folder: Path, workspaces: Path) -> str | None:
    """The notebook of this folder that JupyterLab last had in front, by its own record."""
    records = workspaces.glob("*.jupyterlab-workspace")
    for record in sorted(records, key=lambda path: path.stat().st_mtime, reverse=True):
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            layout = json.loads(record.read_bytes())["data"]["layout-restorer:data"]
            name: str = layout["main"]["current"].removeprefix("notebook:")
            if name.endswith(".ipynb") and (folder / name).is_file():
                return name
    return None


class ContentsManager(AsyncLargeFileManager):
    """A widget is saved as its first picture, and opens so whichever program saved it."""

    async def get(self, *arguments: Any, **named: Any) -> Any:
        return _with_first_pictures(await super().get(*arguments, **named))

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        return await super().save(_with_first_pictures(model), path)


def _with_first_pictures(model: dict[str, Any]) -> dict[str, Any]:
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_views(model["content"])
    return model
