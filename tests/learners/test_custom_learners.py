"""User-defined learners, valid and invalid, and subclasses of the built-in learners."""

import pytest
from custom_learners import BruteForce
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

from adaboost import (
    AdaBoost,
    Bagging,
    BaseWeakLearner,
    DecisionStump,
    OneDimensionClassifier,
    Resampled,
    cross_val_score,
)
from adaboost.datasets import li_hang_example

X, Y = li_hang_example()


class MutatesInput(BruteForce):
    def fit(self, dataset, weights, labels):
        super().fit(dataset, weights, labels)
        dataset[0][0] = 99
        for argument in (dataset, weights, labels):
            argument.sort()

    def predict(self, x):
        prediction = super().predict(x)
        x.clear()
        return float(prediction)


@pytest.mark.parametrize(
    "learner", [BruteForce, BruteForce(), lambda: BruteForce(), MutatesInput]
)
def test_custom_learner_reproduces_textbook_rounds(learner):
    model = AdaBoost(learner, 3).fit(X, Y)
    assert [round_.error for round_ in model.rounds_] == approx([3 / 10, 3 / 14, 2 / 11])
    assert model.predict(X) == Y and li_hang_example() == (X, Y)
    assert model.feature_importances_ == [0]
    assert " object at " not in model.explain()


class ZeroOne(BruteForce):
    def predict(self, x):
        return int(super().predict(x) > 0)


class PredictsList(BruteForce):
    def predict(self, x):
        return [1]


class NoPredict(BaseWeakLearner):
    def fit(self, dataset, weights, labels):
        return self


class NoWeights(BruteForce):
    def fit(self, dataset, labels):
        return self


class SklearnOrder(BruteForce):
    def fit(self, X, y, sample_weight):
        return self


class NeedsDepth(BruteForce):
    def __init__(self, depth):
        self.depth = depth


@pytest.mark.parametrize(
    "learner, message",
    [
        (ZeroOne, r"ZeroOne, in round 1, predicted 0 for dataset\[3\].*-1 or \+1"),
        (PredictsList, r"PredictsList, in round 1, predicted \[1\]"),
        (NoPredict, r"NoPredict, in round 1, has no method predict\(x\)"),
        (NoWeights, r"no method fit\(dataset, weights, labels\)"),
        (SklearnOrder, r"fit\(X, y, sample_weight\).*order is fit\(dataset, weights, labels"),
        ("stump", "has no method fit"),
        (NeedsDepth, "configured instance"),
        (DecisionTreeClassifier(), "adaboost.sklearn"),
        (lambda instance=BruteForce(): instance, "same BruteForce again in round 2"),  # noqa: B008
    ],
)
def test_fit_error_names_invalid_learner(learner, message):
    with pytest.raises((ValueError, TypeError), match=message):
        AdaBoost(learner).fit(X, Y)


@pytest.mark.parametrize("wrap", [lambda learner: learner, Resampled])
def test_fit_error_names_failing_round(wrap):
    learners = iter([DecisionStump(), DecisionStump(), wrap(PredictsList())])
    with pytest.raises(ValueError, match="PredictsList, in round 3,"):
        AdaBoost(lambda: next(learners)).fit(X, Y)


def test_stump_subclass_can_set_fitted_attributes():
    class FixedStump(DecisionStump):
        def fit(self, dataset, weights, labels):
            self.feature_, self.threshold_, self.left_, self.right_ = 0, 8.5, 1, -1

    model = AdaBoost(FixedStump).fit(X, Y)
    assert model.predict([[8], [9]]) == [1, -1]
    assert str(model.rounds_[0].learner) == "+1 if x[0] <= 8.5 else -1"


def test_one_dimension_supports_toyml_interface():
    stump = OneDimensionClassifier()
    mode = OneDimensionClassifier.SignMode
    assert stump.get_best_cut(X, [0.1] * 10, Y) == (mode.POS_NEG, 2.5, approx(0.3))
    assert mode.POS_NEG == "POS_NEG" and mode.NEG_POS == "NEG_POS"
    assert (
        stump.predict_labels_
        is AdaBoost().predict_labels_
        is AdaBoost().training_error_rate_
        is None
    )
    assert stump.fit(X, [0.1] * 10, Y).get_predict_labels() == [1] * 3 + [-1] * 7
    assert stump.get_error_rate() == approx(0.3)


def test_one_dimension_uses_overridden_get_best_cut():
    class FixedStump(OneDimensionClassifier):
        def get_best_cut(self, dataset, weights, labels):
            return self.SignMode.NEG_POS, 5.5, 0.0

    (first_round,) = AdaBoost(FixedStump).fit(X, Y).rounds_
    assert str(first_round.learner) == "-1 if x <= 5.5 else +1" and first_round.error == approx(
        0.4
    )


def test_one_dimension_uses_only_its_feature():
    dataset = [[y, x] for (x,), y in zip(X, Y)]
    model = AdaBoost(OneDimensionClassifier(feature=1), 3).fit(dataset, Y)
    assert [round_.learner.threshold_ for round_ in model.rounds_] == [2.5, 8.5, 5.5]
    with pytest.raises(ValueError, match="feature is 2 but dataset has 2"):
        AdaBoost(OneDimensionClassifier(feature=2)).fit(dataset, Y)
    with pytest.raises(ValueError, match="use DecisionStump"):
        AdaBoost(OneDimensionClassifier).fit(X[:3], [0, 1, 2])


def test_custom_learner_exception_gets_note():
    class ExpectsArray(BruteForce):
        def predict(self, X):
            return X[:, 0]

    with pytest.raises(TypeError, match="list indices") as exc_info:
        AdaBoost(ExpectsArray).fit(X, Y)
    assert "ExpectsArray, in round 1, is given one sample" in exc_info.value.__notes__[0]


def test_model_subclass_receives_plain_lists():
    class PerRowAdaBoost(AdaBoost):
        def fit(self, dataset, labels):
            assert type(dataset) is list
            return super().fit(dataset, labels)

        def predict(self, dataset):
            assert type(dataset) is list
            return [AdaBoost.predict(self, x) for x in dataset]

    assert PerRowAdaBoost().fit(X, Y).score(X, Y) == 1
    assert cross_val_score(PerRowAdaBoost(), X, Y, cv=2) == cross_val_score(
        AdaBoost(), X, Y, cv=2
    )


def test_one_dimension_accepts_threshold_below_all_rows_after_default_round():
    class LowThreshold(OneDimensionClassifier):
        def get_best_cut(self, dataset, weights, labels):
            return self.SignMode.NEG_POS, -5, 0.0

    learners = iter([OneDimensionClassifier(), LowThreshold()])
    second_round = AdaBoost(lambda: next(learners), 2).fit(X, Y).rounds_[1]
    assert second_round.learner.predict(X) == [1] * 10 and second_round.misclassified == [
        3,
        4,
        5,
        9,
    ]


def test_fit_rejects_learners_with_shared_state():
    class SharesState:
        def __init__(self, inner=DecisionStump()):  # noqa: B008
            self.inner = inner

        def fit(self, dataset, weights, labels):
            self.inner.fit(dataset, weights, labels)

        def predict(self, x):
            return self.inner.predict(x)

    with pytest.raises(ValueError, match="after round 2, round 1's SharesState"):
        AdaBoost(SharesState, 2).fit(X, Y)  # The two stumps agree on the first row.
    for model in (AdaBoost(SharesState), Bagging(SharesState)):
        with pytest.raises(
            ValueError, match="round 1's SharesState gives a different prediction"
        ):
            model.fit(X, Y)
