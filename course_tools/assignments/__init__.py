"""Releasing and grading assignments that are written for nbgrader."""

from course_tools.assignments.assignment import assign
from course_tools.assignments.grading import grade
from course_tools.assignments.limits import Limits

__all__ = ["Limits", "assign", "grade"]
