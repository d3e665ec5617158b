"""Networks in BIF, the text format that pgmpy, pyAgrum and bnlearn share."""

from course_utils.networks.bif.errors import BifError
from course_utils.networks.bif.reading import read_bif
from course_utils.networks.bif.writing import write_bif

__all__ = ["BifError", "read_bif", "write_bif"]
