"""The networks that ship with the course."""

from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from course_utils.datasets.bif import read_bif
from course_utils.datasets.loaders import DATA
from course_utils.language import pgettext
from course_utils.networks.bayes_net import BayesNet
from course_utils.tables.table import Table

YES_NO = ("yes", "no")


def load_cardiovascular() -> BayesNet:
    """Seven variables about heart disease. The numbers are invented for teaching.

    >>> load_cardiovascular().parents("disease")
    ('history', 'lipids')
    """
    return _two_state_network(
        "cardiovascular",
        ("history", YES_NO, [], "0.2"),
        ("diet", ("poor", "healthy"), [], "0.4"),
        ("exercise", ("rare", "regular"), [], "0.6"),
        ("lipids", ("high", "normal"), ["diet", "exercise"], "0.7 0.4 0.3 0.1"),
        ("disease", YES_NO, ["history", "lipids"], "0.4 0.15 0.15 0.02"),
        ("pain", YES_NO, ["disease"], "0.6 0.1"),
        ("test", ("positive", "negative"), ["disease"], "0.9 0.15"),
    )


def load_asia() -> BayesNet:
    """Lauritzen and Spiegelhalter's invented chest clinic: eight yes-or-no variables, exact.

    >>> load_asia().prob({"cancer": "yes"})
    Fraction(11, 200)
    """
    return _two_state_network(
        "asia",
        ("travel", YES_NO, [], "0.01"),
        ("smoker", YES_NO, [], "0.5"),
        ("TB", YES_NO, ["travel"], "0.05 0.01"),
        ("cancer", YES_NO, ["smoker"], "0.1 0.01"),
        ("bronchitis", YES_NO, ["smoker"], "0.6 0.3"),
        ("TB or cancer", YES_NO, ["TB", "cancer"], "1 1 1 0"),
        ("x-ray", YES_NO, ["TB or cancer"], "0.98 0.05"),
        ("breathless", YES_NO, ["TB or cancer", "bronchitis"], "0.9 0.7 0.8 0.1"),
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


def _two_state_network(
    network: str, *variables: tuple[str, tuple[str, str], list[str], str]
) -> BayesNet:
    """From each variable's name, states, parents, and the chance of its first state in each row."""
    states, tables = {name: own for name, own, _, _ in variables}, []
    label = partial(pgettext, network)
    for name, _, parents, chances in variables:
        rows = np.array([[p, 1 - p] for p in map(Fraction, chances.split())])
        axes = {label(each): tuple(map(label, states[each])) for each in (*parents, name)}
        tables.append(Table(axes, rows.reshape([2] * len(axes))))
    return BayesNet(tables)
