"""Everything that the Bayes workbook's notebooks import.

A name is imported when it is first used, so a chapter about tables does not wait for scikit-learn.
The imports below are the only list of the public names. Editors and mypy read them as they are,
and `__getattr__` looks a name up in them.
"""

import ast
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

_PACKAGE = Path(__file__).resolve().parent
# The notebooks and their exercises: inside the installed package, or beside it in a checkout.
CONTENT = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"

if TYPE_CHECKING:
    from course_utils.datasets.bif import BifError as BifError
    from course_utils.datasets.bif import read_bif as read_bif
    from course_utils.datasets.bif import write_bif as write_bif
    from course_utils.datasets.example_networks import alarm_file as alarm_file
    from course_utils.datasets.example_networks import load_alarm as load_alarm
    from course_utils.datasets.example_networks import load_asia as load_asia
    from course_utils.datasets.example_networks import load_cardiovascular as load_cardiovascular
    from course_utils.datasets.loaders import load_berkeley as load_berkeley
    from course_utils.datasets.loaders import load_cleveland as load_cleveland
    from course_utils.datasets.loaders import load_credit_card as load_credit_card
    from course_utils.datasets.loaders import load_explosions as load_explosions
    from course_utils.datasets.loaders import load_headlines as load_headlines
    from course_utils.datasets.loaders import load_light as load_light
    from course_utils.datasets.loaders import load_newsgroups as load_newsgroups
    from course_utils.datasets.loaders import load_nile as load_nile
    from course_utils.datasets.loaders import load_penguins as load_penguins
    from course_utils.datasets.loaders import load_questions as load_questions
    from course_utils.datasets.loaders import load_sms as load_sms
    from course_utils.datasets.loaders import load_survey as load_survey
    from course_utils.datasets.loaders import load_titanic as load_titanic
    from course_utils.datasets.loaders import load_votes as load_votes
    from course_utils.datasets.loaders import sample_file as sample_file
    from course_utils.datasets.reading import read_table as read_table
    from course_utils.display.beta import explore_beta as explore_beta
    from course_utils.display.chains import draw_states as draw_states
    from course_utils.display.chains import draw_trellis as draw_trellis
    from course_utils.display.chains import explore_trellis as explore_trellis
    from course_utils.display.charts import chart as chart
    from course_utils.display.convergence import explore_learning as explore_learning
    from course_utils.display.convergence import explore_sampling as explore_sampling
    from course_utils.display.convergence import explore_weather as explore_weather
    from course_utils.display.costs import explore_decision as explore_decision
    from course_utils.display.crowd import draw_crowd as draw_crowd
    from course_utils.display.crowd import explore_crowd as explore_crowd
    from course_utils.display.decision_diagrams import (
        draw_decision_network as draw_decision_network,
    )
    from course_utils.display.decision_diagrams import draw_decision_tree as draw_decision_tree
    from course_utils.display.decision_diagrams import (
        explore_decision_tree as explore_decision_tree,
    )
    from course_utils.display.dots import draw_dots as draw_dots
    from course_utils.display.dots import explore_share as explore_share
    from course_utils.display.ellipses import explore_covariance as explore_covariance
    from course_utils.display.graphs import draw_differences as draw_differences
    from course_utils.display.graphs import draw_graph as draw_graph
    from course_utils.display.measurements import explore_measurements as explore_measurements
    from course_utils.display.measurements import explore_nile as explore_nile
    from course_utils.display.mosaic import draw_mosaic as draw_mosaic
    from course_utils.display.mosaic import explore_overlap as explore_overlap
    from course_utils.display.network import draw_network as draw_network
    from course_utils.display.network import draw_tables as draw_tables
    from course_utils.display.network import explore_network as explore_network
    from course_utils.display.paths import draw_separation as draw_separation
    from course_utils.display.paths import explore_separation as explore_separation
    from course_utils.display.regions import draw_regions as draw_regions
    from course_utils.display.regions import explore_regions as explore_regions
    from course_utils.display.steps import explore_elimination as explore_elimination
    from course_utils.display.threshold import explore_threshold as explore_threshold
    from course_utils.display.tree import draw_tree as draw_tree
    from course_utils.display.two_way import explore_table as explore_table
    from course_utils.display.undirected import draw_links as draw_links
    from course_utils.display.words_and_images import draw_images as draw_images
    from course_utils.display.words_and_images import explore_query as explore_query
    from course_utils.display.working import draw_balance as draw_balance
    from course_utils.display.working import draw_factors as draw_factors
    from course_utils.display.working import explore_classifier as explore_classifier
    from course_utils.display.working import explore_message as explore_message
    from course_utils.exercises import advice as advice
    from course_utils.exercises import check as check
    from course_utils.exercises import expect as expect
    from course_utils.exercises import expect_step as expect_step
    from course_utils.exercises import from_scratch as from_scratch
    from course_utils.exercises import hint as hint
    from course_utils.exercises import question as question
    from course_utils.exercises import solution as solution
    from course_utils.exercises import worth as worth
    from course_utils.exercises.overview import progress as progress
    from course_utils.exercises.practising import practice as practice
    from course_utils.labels import ImpossibleEvidenceError as ImpossibleEvidenceError
    from course_utils.language import set_language as set_language
    from course_utils.naive_bayes.categorical import Categorical as Categorical
    from course_utils.naive_bayes.categorical import UnseenValueWarning as UnseenValueWarning
    from course_utils.naive_bayes.classifier import NaiveBayes as NaiveBayes
    from course_utils.naive_bayes.gaussian import Gaussian as Gaussian
    from course_utils.naive_bayes.network_classifier import NetworkClassifier as NetworkClassifier
    from course_utils.naive_bayes.own_data import features_and_classes as features_and_classes
    from course_utils.naive_bayes.tokens import tokenize as tokenize
    from course_utils.naive_bayes.words import Words as Words
    from course_utils.networks.bayes_net import BayesNet as BayesNet
    from course_utils.networks.decisions import best_action as best_action
    from course_utils.networks.decisions import expected_utility as expected_utility
    from course_utils.networks.decisions import value_of_information as value_of_information
    from course_utils.networks.graph import graph_differences as graph_differences
    from course_utils.networks.graph import reversible_arrows as reversible_arrows
    from course_utils.networks.markov import hidden_markov as hidden_markov
    from course_utils.networks.markov import markov_chain as markov_chain
    from course_utils.networks.markov import stationary as stationary
    from course_utils.networks.ordering import TooLargeError as TooLargeError
    from course_utils.networks.parameter_learning import fit_network as fit_network
    from course_utils.networks.resampling import bootstrap as bootstrap
    from course_utils.networks.sampling import SamplingError as SamplingError
    from course_utils.networks.structure_learning import bic as bic
    from course_utils.networks.structure_learning import chow_liu as chow_liu
    from course_utils.networks.structure_learning import learn_structure as learn_structure
    from course_utils.tables.conditional import bayes_table as bayes_table
    from course_utils.tables.conditional import cpt as cpt
    from course_utils.tables.conditional import noisy_or as noisy_or
    from course_utils.tables.table import Table as Table
else:
    _MODULE_OF = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(__file__).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("course_utils.")
        for alias in node.names
    }
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'course_utils' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


if "IPython" in sys.modules:
    import_module("course_utils.showing")  # From now on, a notebook shows 1/4 as "1/4 = 0.25".
