"""The naive Bayes classifier."""

from course_utils.naive_bayes.categorical import Categorical, UnseenValueWarning
from course_utils.naive_bayes.classifier import NaiveBayes
from course_utils.naive_bayes.explanation import Explanation

__all__ = ["Categorical", "Explanation", "NaiveBayes", "UnseenValueWarning"]
