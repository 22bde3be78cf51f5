"""Optimisations for large tables. They change no result, and small tables do not use them.

The two subpackages are independent:

- `split_search/` finds the best splits, for `learners/search.py` and `learners/tree.py`.
  Its `__init__.py` gives the reading order.
- `prediction/` computes the predictions and votes of all rows at once, for `_ensemble/`.
  Read `row_sets.py`, and then `votes.py`.
"""
