"""Reading a student's own file. `reader.py` shows the steps in order."""

from course_utils.datasets.reading.reader import read_table

__all__ = ["read_table"]
