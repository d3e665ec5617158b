"""Two networks from the literature."""

from fractions import Fraction
from itertools import product
from pathlib import Path

from course_utils.datasets.bif import read_bif
from course_utils.datasets.loaders import DATA
from course_utils.networks import BayesNet
from course_utils.tables import Table, cpt


def load_asia() -> BayesNet:
    """Lauritzen and Spiegelhalter's invented chest clinic: eight yes-or-no variables, exact."""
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
    """The Alarm network's BIF file."""
    return DATA / "alarm.bif"


def load_alarm() -> BayesNet:
    """A network of 37 variables for monitoring a patient on a ventilator."""
    return read_bif(alarm_file())


def _yes_or_no(variable: str, parents: list[str], *chances: str) -> Table:
    """A table from P(yes) in each row, with the parents' yes before their no."""
    keys = product(["yes", "no"], repeat=len(parents))
    rows = {key: {"yes": p, "no": 1 - Fraction(p)} for key, p in zip(keys, chances, strict=True)}
    return cpt(variable, rows if parents else rows[()], parents)
