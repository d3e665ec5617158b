"""Belief networks."""

from course_utils.networks.bayes_net import BayesNet
from course_utils.networks.planning import TooLargeError

__all__ = ["BayesNet", "TooLargeError"]
