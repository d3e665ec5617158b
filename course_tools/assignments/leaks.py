"""Keeping out of the students' copy what nbgrader would let through."""

import re
from collections.abc import Mapping

from nbformat import NotebookNode

_STRAY_MARKER = re.compile(
    r"^[ \t]*[#=]+ *(BEGIN|END)[ _-]+(SOL|HID|MARK S).*", re.MULTILINE | re.IGNORECASE
)


def without_leftovers(notebook: NotebookNode) -> NotebookNode:
    """Saved widgets and pasted pictures can outlast the model answer that they belong to."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return notebook


def require_no_markers(texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        if marker := _STRAY_MARKER.search(text):
            raise ValueError(
                f"The students' copy of {name} would still hold {marker[0].strip()!r}, and so perhaps an "
                "answer. In a notebook, check the marker's spelling. Move any other file out of the folder."
            )
