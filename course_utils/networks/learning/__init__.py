"""Learning a network's tables, and its graph, from data."""

from course_utils.networks.learning.climbing import learn_structure
from course_utils.networks.learning.parameters import fit_network
from course_utils.networks.learning.scores import bic
from course_utils.networks.learning.trees import chow_liu

__all__ = ["bic", "chow_liu", "fit_network", "learn_structure"]
