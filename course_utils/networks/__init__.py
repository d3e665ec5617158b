"""Belief networks."""

from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.bif import BifError, read_bif, write_bif
from course_utils.networks.equivalence import graph_differences, reversible_arrows
from course_utils.networks.learning import bic, chow_liu, fit_network, learn_structure
from course_utils.networks.planning import TooLargeError
from course_utils.networks.sampling import SamplingError

__all__ = [
    "BayesNet",
    "BifError",
    "SamplingError",
    "TooLargeError",
    "bic",
    "chow_liu",
    "fit_network",
    "graph_differences",
    "learn_structure",
    "read_bif",
    "reversible_arrows",
    "write_bif",
]
