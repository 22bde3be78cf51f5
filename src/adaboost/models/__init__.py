"""The models and their base classes. Read adaboost.py first.

`fit` validates its input, runs the boosting loop, and stores the rounds in a `FittedEnsemble`
(see _ensemble/). The methods in ensemble.py and booster.py read that object. `explain` passes
it to a worked solution in working/.
"""
