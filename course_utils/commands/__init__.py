"""The `bayes-workbook` command."""

from course_utils.commands.cli import main

__all__ = ["main"]
