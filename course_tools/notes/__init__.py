"""Lecture notes from the notebooks: a site, a slide deck for each chapter, and a PDF."""

import sys

# nbformat imports jsonschema, which spends two seconds on this optional grammar. No notebook needs it.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from course_tools.notes.build import build_notes  # noqa: E402
from course_tools.notes.languages import build_site  # noqa: E402

__all__ = ["build_notes", "build_site"]
