"""AdaBoost that reproduces the textbook's numbers and prints worked solutions.

The algorithm is in boosting.py: read that first.
"""

from . import datasets
from ._ensemble.rounds import Round
from ._validation.values import Dataset, Label, Sample
from .boosting import BaseWeakLearner
from .homework import check_work
from .homework.assignment import Assignment
from .homework.program import check_program
from .homework.worksheet import worksheet
from .learners.one_dimension import OneDimensionClassifier
from .learners.randomized import RandomStump, Resampled
from .learners.rules import BestRule
from .learners.stumps import DecisionStump
from .learners.tree import DecisionTree
from .models.adaboost import AdaBoost
from .models.bagging import Bagging
from .models.real import RealAdaBoost
from .selection import cross_val_score, grid_search, train_test_split

__all__ = [
    "AdaBoost",
    "Assignment",
    "Bagging",
    "BaseWeakLearner",
    "BestRule",
    "Dataset",
    "DecisionStump",
    "DecisionTree",
    "Label",
    "OneDimensionClassifier",
    "RandomStump",
    "RealAdaBoost",
    "Resampled",
    "Round",
    "Sample",
    "check_program",
    "check_work",
    "cross_val_score",
    "datasets",
    "grid_search",
    "train_test_split",
    "worksheet",
]
