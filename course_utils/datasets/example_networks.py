"""The networks that ship with the course."""

from fractions import Fraction
from itertools import product
from pathlib import Path

from course_utils.datasets.bif import read_bif
from course_utils.datasets.loaders import DATA
from course_utils.networks.bayes_net import BayesNet
from course_utils.tables.conditional import cpt
from course_utils.tables.table import Table


def load_cardiovascular() -> BayesNet:
    """Seven variables about heart disease. The numbers are invented for teaching.

    >>> load_cardiovascular().parents("disease")
    ('history', 'lipids')
    """
    lipids = {
        ("poor", "rare"): {"high": "0.7", "normal": "0.3"},
        ("poor", "regular"): {"high": "0.4", "normal": "0.6"},
        ("healthy", "rare"): {"high": "0.3", "normal": "0.7"},
        ("healthy", "regular"): {"high": "0.1", "normal": "0.9"},
    }
    disease = {
        ("yes", "high"): {"yes": "0.4", "no": "0.6"},
        ("yes", "normal"): {"yes": "0.15", "no": "0.85"},
        ("no", "high"): {"yes": "0.15", "no": "0.85"},
        ("no", "normal"): {"yes": "0.02", "no": "0.98"},
    }
    pain = {"yes": {"yes": "0.6", "no": "0.4"}, "no": {"yes": "0.1", "no": "0.9"}}
    test = {
        "yes": {"positive": "0.9", "negative": "0.1"},
        "no": {"positive": "0.15", "negative": "0.85"},
    }
    return BayesNet(
        [
            cpt("history", {"yes": "0.2", "no": "0.8"}),
            cpt("diet", {"poor": "0.4", "healthy": "0.6"}),
            cpt("exercise", {"rare": "0.6", "regular": "0.4"}),
            cpt("lipids", lipids, parents=["diet", "exercise"]),
            cpt("disease", disease, parents=["history", "lipids"]),
            cpt("pain", pain, parents=["disease"]),
            cpt("test", test, parents=["disease"]),
        ]
    )


def load_asia() -> BayesNet:
    """Lauritzen and Spiegelhalter's invented chest clinic: eight yes-or-no variables, exact.

    >>> load_asia().prob({"cancer": "yes"})
    Fraction(11, 200)
    """
    return BayesNet(
        [
            _yes_or_no("travel", [], "0.01"),
            _yes_or_no("smoker", [], "0.5"),
            _yes_or_no("TB", ["travel"], "0.05", "0.01"),
            _yes_or_no("cancer", ["smoker"], "0.1", "0.01"),
            _yes_or_no("bronchitis", ["smoker"], "0.6", "0.3"),
            _yes_or_no("TB or cancer", ["TB", "cancer"], "1", "1", "1", "0"),
            _yes_or_no("x-ray", ["TB or cancer"], "0.98", "0.05"),
            _yes_or_no("breathless", ["TB or cancer", "bronchitis"], "0.9", "0.7", "0.8", "0.1"),
        ]
    )


def alarm_file() -> Path:
    """The Alarm network's BIF file.

    >>> len(read_bif(alarm_file()).variables)
    37
    """
    return DATA / "alarm.bif"


def load_alarm() -> BayesNet:
    """A network of 37 variables for monitoring a patient on a ventilator.

    >>> len(load_alarm().variables)
    37
    """
    return read_bif(alarm_file())


def _yes_or_no(variable: str, parents: list[str], *chances: str) -> Table:
    """A table from P(yes) in each row, with the parents' yes before their no."""
    keys = product(["yes", "no"], repeat=len(parents))
    rows = {key: {"yes": p, "no": 1 - Fraction(p)} for key, p in zip(keys, chances, strict=True)}
    return cpt(variable, rows if parents else rows[()], parents)
