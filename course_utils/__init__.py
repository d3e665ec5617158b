"""Everything that the Bayes workbook's notebooks import."""

from course_utils.datasets import (
    load_berkeley,
    load_cardiovascular,
    load_credit_card,
    load_survey,
    load_titanic,
    load_votes,
)
from course_utils.display import (
    chart,
    draw_crowd,
    draw_dots,
    draw_factors,
    draw_graph,
    draw_mosaic,
    draw_network,
    draw_tables,
    draw_tree,
    explore_classifier,
    explore_crowd,
    explore_network,
    explore_overlap,
    explore_share,
    explore_table,
)
from course_utils.exercises import check, hint, solution
from course_utils.labels import ImpossibleEvidenceError
from course_utils.naive_bayes import Categorical, NaiveBayes, UnseenValueWarning
from course_utils.networks import BayesNet, TooLargeError
from course_utils.tables import Table, bayes_table, cpt

__all__ = [
    "BayesNet",
    "Categorical",
    "ImpossibleEvidenceError",
    "NaiveBayes",
    "Table",
    "TooLargeError",
    "UnseenValueWarning",
    "bayes_table",
    "chart",
    "check",
    "cpt",
    "draw_crowd",
    "draw_dots",
    "draw_factors",
    "draw_graph",
    "draw_mosaic",
    "draw_network",
    "draw_tables",
    "draw_tree",
    "explore_classifier",
    "explore_crowd",
    "explore_network",
    "explore_overlap",
    "explore_share",
    "explore_table",
    "hint",
    "load_berkeley",
    "load_cardiovascular",
    "load_credit_card",
    "load_survey",
    "load_titanic",
    "load_votes",
    "solution",
]
