"""Networks in BIF, the text format that pgmpy, pyAgrum and bnlearn share."""

from course_utils.datasets.bif.errors import BifError
from course_utils.datasets.bif.reading import read_bif
from course_utils.datasets.bif.writing import write_bif

__all__ = ["BifError", "read_bif", "write_bif"]
