"""How JupyterLab opens and saves the course's notebooks."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from course_utils.display.widget import drop_live_views


class Contents(AsyncLargeFileManager):
    """A widget is saved as its first picture, and opens so whichever program saved it."""

    async def get(self, *arguments: Any, **named: Any) -> Any:
        return _with_first_pictures(await super().get(*arguments, **named))

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        return await super().save(_with_first_pictures(model), path)


def _with_first_pictures(model: dict[str, Any]) -> dict[str, Any]:
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_views(model["content"])
    return model
