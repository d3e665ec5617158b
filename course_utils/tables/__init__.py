"""Tables of counts and probabilities."""

from course_utils.tables.bayes import bayes_table
from course_utils.tables.conditional import cpt
from course_utils.tables.noisy_or import noisy_or
from course_utils.tables.table import Table

__all__ = ["Table", "bayes_table", "cpt", "noisy_or"]
