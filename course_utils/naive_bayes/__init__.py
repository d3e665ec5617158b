"""The naive Bayes classifier."""
