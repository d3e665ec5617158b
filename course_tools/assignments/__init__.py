"""Releasing and grading assignments that are written for nbgrader."""

from course_tools.assignments.grading import grade
from course_tools.assignments.limits import Limits
from course_tools.assignments.release import assign

__all__ = ["Limits", "assign", "grade"]
