"""The `bayes-workbook` command."""

import sys

# nbformat's validator would import this optional package, which takes a second. It only checks a
# kind of address that no schema of Jupyter uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from course_tools.cli import main  # noqa: E402

__all__ = ["main"]
