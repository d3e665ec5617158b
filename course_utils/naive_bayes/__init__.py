"""The naive Bayes classifier."""

from course_utils.naive_bayes.categorical import Categorical, UnseenValueWarning
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.naive_bayes.explanation import Explanation
from course_utils.naive_bayes.gaussian import Gaussian
from course_utils.naive_bayes.own_data import features_and_classes
from course_utils.naive_bayes.tokens import tokenize
from course_utils.naive_bayes.words import Words

__all__ = [
    "Categorical",
    "Explanation",
    "Gaussian",
    "NaiveBayes",
    "UnseenValueWarning",
    "Words",
    "features_and_classes",
    "tokenize",
]
