"""The tables that ship with the course, each as a new DataFrame."""

from importlib.resources import files

import pandas as pd

from course_utils.formatting import listing


def load_survey() -> pd.DataFrame:
    """200 people by `gender` and `opinion`, counted in `people`."""
    return _read("survey.csv")


def load_titanic() -> pd.DataFrame:
    """The 2,201 people on the Titanic by `class`, `sex`, `age` and `fate`, counted in `people`."""
    return _read("titanic.csv")


def load_berkeley() -> pd.DataFrame:
    """4,526 applications by `gender`, `department` and `decision`, counted in `applicants`."""
    return _read("berkeley.csv")


def load_credit_card(language: str = "en") -> pd.DataFrame:
    """Ten customers, and whether each took a credit card. Labels in English, or 'zh' for Chinese."""
    languages = ("en", "zh")
    if language not in languages:
        raise ValueError(f"There is no language {language!r}. Choose from {listing(languages)}.")
    return _read(f"credit_card_{language}.csv")


def load_votes() -> pd.DataFrame:
    """435 members of the US House of Representatives in 1984: 16 votes, and `party`."""
    return _read("votes.csv")


def _read(name: str) -> pd.DataFrame:
    with (files("course_utils.datasets") / "data" / name).open("rb") as file:
        return pd.read_csv(file)
