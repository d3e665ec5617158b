"""The `bayes-workbook` command."""

from course_tools.cli import main

__all__ = ["main"]
