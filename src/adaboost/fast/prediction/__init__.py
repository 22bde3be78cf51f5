"""Predictions and votes for all the rows of a large table at once."""
