"""Belief networks."""

from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.decisions import best_action, expected_utility, value_of_information
from course_utils.networks.graph import graph_differences, reversible_arrows
from course_utils.networks.markov import hidden_markov, markov_chain, stationary
from course_utils.networks.ordering import TooLargeError
from course_utils.networks.parameter_learning import fit_network
from course_utils.networks.sampling import SamplingError
from course_utils.networks.structure_learning import bic, chow_liu, learn_structure

__all__ = [
    "BayesNet",
    "SamplingError",
    "TooLargeError",
    "best_action",
    "bic",
    "chow_liu",
    "expected_utility",
    "fit_network",
    "graph_differences",
    "hidden_markov",
    "learn_structure",
    "markov_chain",
    "reversible_arrows",
    "stationary",
    "value_of_information",
]
