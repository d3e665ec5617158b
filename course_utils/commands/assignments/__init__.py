"""Releasing and grading assignments that are written for nbgrader."""

from course_utils.commands.assignments.grading import grade
from course_utils.commands.assignments.limits import Limits
from course_utils.commands.assignments.release import assign

__all__ = ["Limits", "assign", "grade"]
