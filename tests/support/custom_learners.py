"""A user-defined weak learner for tests."""

from oracle import find_best_stumps

from adaboost import BaseWeakLearner


class BruteForce(BaseWeakLearner):
    """The oracle's best stump. `fit` asserts that its arguments are plain lists."""

    def fit(self, dataset, weights, labels):
        assert {type(argument) for argument in (dataset, dataset[0], weights, labels)} == {list}
        self.stump = find_best_stumps(dataset, [round(w * 10**9) for w in weights], labels)[0]

    def predict(self, x):
        return self.stump(x)
