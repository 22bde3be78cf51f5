"""The contract that every built-in learner must satisfy."""

import copy
import pickle

import pandas as pd
import pytest

from adaboost import (
    AdaBoost,
    Bagging,
    BaseWeakLearner,
    BestRule,
    DecisionStump,
    DecisionTree,
    OneDimensionClassifier,
    RandomStump,
    Resampled,
)
from adaboost.datasets import toy_example

X, Y = toy_example()
WEIGHTS = [1, 2, 3, 1, 2, 3, 1, 2, 3, 1]


def is_left(x):
    return x[0] < 3


def predict_by_height(x):
    return 1 if x[1] > 6 else -1


POOL = {"a < 3": is_left, "b > 6": predict_by_height}
LEARNERS = [
    DecisionStump(),
    OneDimensionClassifier(1),
    DecisionTree(2),
    BestRule(POOL),
    DecisionStump(constant=False),
    RandomStump(seed=3),
    Resampled(DecisionStump, seed=1),
]


@pytest.fixture(params=LEARNERS, ids=lambda learner: type(learner).__name__)
def learner(request):
    return copy.deepcopy(request.param)


class TestLearnerContract:
    def test_learner_works_without_ensemble(self, learner):
        assert isinstance(learner, BaseWeakLearner) and learner.fit(X, WEIGHTS, Y) is learner
        predictions = learner.predict(X)
        assert predictions == [learner.predict(x) for x in X] and set(predictions) == {-1, 1}
        assert (
            sum(w for w, prediction, y in zip(WEIGHTS, predictions, Y) if prediction != y)
            < sum(WEIGHTS) / 2
        )

    def test_fit_treats_weight_as_row_count(self, learner):
        counts = [0, 2, 1, 3, 1, 0, 2, 1, 1, 4]
        if isinstance(learner, Resampled):  # It draws as many rows as have nonzero weight.
            counts = [min(count, 1) for count in counts]
        rows = [i for i, count in enumerate(counts) for _ in range(count)]
        expected = str(learner.fit([X[i] for i in rows], None, [Y[i] for i in rows]))
        assert str(learner.fit(X, counts, Y)) == expected

    def test_str_uses_column_names(self, learner):
        text = str(learner.fit(pd.DataFrame(X, columns=["a", "b"]), WEIGHTS, Y))
        assert "x[" not in text and ("a <" in text or "b <" in text or "b >" in text)

    def test_learner_rejects_invalid_input(self, learner):
        with pytest.raises(ValueError, match="not fitted"):
            learner.predict(X[0])
        with pytest.raises(ValueError, match="weights has 9 entries"):
            learner.fit(X, WEIGHTS[1:], Y)
        with pytest.raises(ValueError, match="dataset at fit had 2"):
            learner.fit(X, WEIGHTS, Y).predict([1])

    def test_fit_detects_scikit_learn_argument_order(self, learner):
        for labels, weights in [
            ([0, 1, 2, 1, 1] * 2, [1] * 10),
            (Y, [0.1] * 10),
            (list("ab" * 5), WEIGHTS),
        ]:
            with pytest.raises(
                (ValueError, TypeError), match=r"order is fit\(dataset, weights, labels"
            ):
                learner.fit(X, labels, weights)

    def test_learner_predicts_identically_after_pickling(self, learner):
        learner.fit(X, WEIGHTS, Y)
        assert pickle.loads(pickle.dumps(learner)).predict(X) == learner.predict(X)

    def test_boosting_fits_clones_like_standalone_learner(self, learner):
        original_repr = repr(learner)
        rounds = AdaBoost(learner, 3).fit(X, Y).rounds_
        assert repr(learner) == original_repr
        for round_ in rounds:
            standalone = copy.copy(learner).set_params(**round_.learner.get_params())
            assert str(round_.learner) == str(standalone.fit(X, round_.weights, Y))

    @pytest.mark.parametrize("ensemble", [AdaBoost, Bagging])
    def test_ensemble_calls_overridden_fit(self, learner, ensemble):
        calls = []

        class Spy(type(learner)):
            def fit(self, dataset, weights, labels):
                calls.append(len(dataset))
                return super().fit(dataset, weights, labels)

        model = ensemble(Spy(**learner.get_params(deep=False)), 2).fit(X, Y)
        assert calls == [10, 10]
        if not (
            ensemble is Bagging and isinstance(learner, Resampled)
        ):  # That resamples twice.
            assert model.predict(X) == ensemble(learner, 2).fit(X, Y).predict(X)

    @pytest.mark.parametrize("ensemble", [AdaBoost, Bagging])
    def test_ensemble_calls_overridden_predict(self, learner, ensemble):
        class AlwaysPositive(type(learner)):
            def predict(self, x):
                return 1

        model = ensemble(AlwaysPositive(**learner.get_params(deep=False)), 1).fit(
            X, [1, *Y[1:-1], 1]
        )
        assert model.predict(X) == [1] * 10


def test_round_learner_equals_standalone_learner():
    first_round, second_round = AdaBoost(DecisionTree(1), 2).fit(X, Y).rounds_
    standalone = DecisionTree(1).fit(X, list(first_round.weights), Y)
    assert first_round.learner == standalone != second_round.learner
