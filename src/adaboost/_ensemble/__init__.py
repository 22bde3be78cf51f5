"""The result of a fit, and the predictions that are computed from it.

- `rounds.py`: `Round`, the record of one boosting round.
- `fitted.py`: `FittedEnsemble`, the learners, alphas and rounds of a fitted model.
- `dispatch.py`: predictions for a table, by a loop over its rows or by `fast/`.
- `voting.py`: the arithmetic of the vote, including ties.
- `recorder.py`: builds a `FittedEnsemble` from the steps of the boosting loop.
"""
