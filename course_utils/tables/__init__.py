"""Tables of counts and probabilities. The other parts of the package build on these two names."""

from course_utils.tables.conditional import cpt
from course_utils.tables.table import Table

__all__ = ["Table", "cpt"]
