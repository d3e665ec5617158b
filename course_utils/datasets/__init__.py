"""The course's data sets. `data/SOURCES.md` says where each came from."""

from course_utils.datasets.cardiovascular import load_cardiovascular
from course_utils.datasets.loaders import (
    load_berkeley,
    load_credit_card,
    load_survey,
    load_titanic,
    load_votes,
)

__all__ = [
    "load_berkeley",
    "load_cardiovascular",
    "load_credit_card",
    "load_survey",
    "load_titanic",
    "load_votes",
]
