"""Accuracy compared with scikit-learn's, on its bundled datasets."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import StratifiedKFold

from adaboost import AdaBoost


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "iris", "digits"])
@pytest.mark.slow
def test_accuracy_is_close_to_scikit_learns(name):
    x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(x, y))

    def compute_mean_accuracy(model):
        return np.mean(
            [model.fit(x[train], y[train]).score(x[test], y[test]) for train, test in folds]
        )

    accuracy = compute_mean_accuracy(AdaBoost(n_weak_learner=50))
    assert (
        accuracy
        > compute_mean_accuracy(AdaBoostClassifier(n_estimators=50, random_state=0)) - 0.04
    )
