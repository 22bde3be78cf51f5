"""DecisionStump: constant stumps, candidates and edited attributes."""

import pytest

from adaboost import AdaBoost, DecisionStump, OneDimensionClassifier
from adaboost.datasets import toy_example

X, Y = toy_example()


def test_stump_without_constant_matches_toyml():
    dataset, labels = [[x] for x in range(5)], [1, 1, -1, 1, 1]
    for learner in (DecisionStump(constant=False), OneDimensionClassifier(constant=False)):
        assert AdaBoost(learner, 3).fit(dataset, labels).predict(dataset) == [-1, 1, -1, 1, 1]
    assert AdaBoost(n_weak_learner=3).fit(dataset, labels).predict(dataset) == labels
    with pytest.raises(ValueError, match="only a constant stump"):
        DecisionStump(constant=False).fit([[0], [0]], None, [1, -1])


def test_stump_that_is_constant_accepts_categorical_feature():
    stump = DecisionStump().fit([["a"], ["a"], ["b"], ["b"]], [3, 1, 3, 1], [1, -1, 1, -1])
    assert str(stump) == "always +1" and stump.predict([["a"], ["c"]] * 20) == [1] * 40


def test_stump_candidates_keep_class_order_of_sign_labels():
    stumps = DecisionStump.candidates([[0], [1]], None, ["+", "-"])
    assert [stump.left_ for stump in stumps] == ["-", "+", "-", "+"]


def test_stump_edit_affects_every_prediction_method():
    model = AdaBoost(n_weak_learner=3).fit(X, Y)
    original_predictions = model.predict(X)
    model.rounds_[2].learner.threshold_ = 0.5
    assert original_predictions != model.predict(X) == list(model.staged_predict(X))[-1]
    assert model.predict(X) == [model.predict(x) for x in X]
