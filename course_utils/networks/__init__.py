"""Belief networks. Start with `textbook`, which has the algorithms as the chapters teach them."""
