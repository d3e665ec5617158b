"""The course's data sets, and readers for files of your own. `data/SOURCES.md` says where each came from."""

from course_utils.datasets.bif import BifError, read_bif, write_bif
from course_utils.datasets.cardiovascular import load_cardiovascular
from course_utils.datasets.loaders import (
    load_berkeley,
    load_cleveland,
    load_credit_card,
    load_headlines,
    load_newsgroups,
    load_penguins,
    load_questions,
    load_sms,
    load_survey,
    load_titanic,
    load_votes,
    sample_file,
)
from course_utils.datasets.reading import read_table
from course_utils.datasets.standard_networks import alarm_file, load_alarm, load_asia

__all__ = [
    "BifError",
    "alarm_file",
    "load_alarm",
    "load_asia",
    "load_berkeley",
    "load_cardiovascular",
    "load_cleveland",
    "load_credit_card",
    "load_headlines",
    "load_newsgroups",
    "load_penguins",
    "load_questions",
    "load_sms",
    "load_survey",
    "load_titanic",
    "load_votes",
    "read_bif",
    "read_table",
    "sample_file",
    "write_bif",
]
