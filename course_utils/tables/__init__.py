"""Tables of counts and probabilities."""
