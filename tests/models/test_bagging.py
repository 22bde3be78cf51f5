"""`Bagging` uses bootstrap samples and equal votes, and has the textbook properties."""

from collections import Counter

import pytest

from adaboost import AdaBoost, Bagging, DecisionStump, DecisionTree
from adaboost.datasets import disc, flip_labels, moons


def test_bagging_fits_each_learner_to_bootstrap_sample():
    samples = []

    class SpyStump(DecisionStump):
        def fit(self, dataset, weights, labels):
            samples.append({tuple(x) for x in dataset})
            return super().fit(dataset, weights, labels)

    Bagging(SpyStump, 20).fit(*moons(500))
    assert sum(map(len, samples)) / 20 / 500 == pytest.approx(0.632, abs=0.015)


def test_bagging_predicts_majority_and_is_reproducible_by_seed():
    dataset, labels = disc(80)
    model = Bagging(DecisionTree(2), 6, seed=4).fit(dataset, labels)
    sums = [sum(tree.predict(x) for tree in model.learners_) for x in dataset]
    assert 0 in sums
    assert model.predict(dataset) == [1 if f >= 0 else -1 for f in sums]
    assert model.error_curve(dataset, labels)[-1] == pytest.approx(
        1 - model.score(dataset, labels)
    )
    assert model.learners_[:3] == Bagging(DecisionTree(2), 3, 4).fit(dataset, labels).learners_
    assert model.learners_ != Bagging(DecisionTree(2), 6, 5).fit(dataset, labels).learners_


@pytest.mark.parametrize("n_rows", [20, 90])
@pytest.mark.parametrize("learner", [DecisionStump(), DecisionTree(3)])
@pytest.mark.parametrize("codes", [[-1, 1], [0, 1, 2, 3]])
def test_bagging_margins_match_vote_counts(codes, learner, n_rows):
    dataset, _ = disc(n_rows)
    labels = [codes[i % len(codes)] for i in range(n_rows)]
    model = Bagging(learner, 7).fit(dataset, labels)
    expected = []
    for x, label in zip(dataset, labels):
        vote_counts = Counter(fitted.predict(x) for fitted in model.learners_)
        max_other_count = max(vote_counts[code] for code in codes if code != label)
        expected.append((vote_counts[label] - max_other_count) / 7)
    assert min(expected) < 0 < max(expected)
    assert model.margins(dataset, labels) == pytest.approx(expected)


def test_bagging_accepts_sample_with_missing_class():
    assert Bagging(n_weak_learner=25).fit([[0], [1], [2]], list("abc")).predict([0]) == "a"


def test_bagging_reduces_variance_and_tolerates_noise_better_than_boosting():
    dataset, labels = moons(300)
    noisy_labels = flip_labels(labels, 0.2)
    test_set = moons(1000, seed=1)
    curve = Bagging(DecisionTree(), 25).fit(dataset, noisy_labels).error_curve(*test_set)
    assert curve[-1] < 0.75 * curve[0]
    bagging = Bagging(DecisionTree(3), 60).fit(dataset, noisy_labels)
    boosting = AdaBoost(DecisionTree(3), 60).fit(dataset, noisy_labels)
    assert bagging.score(*test_set) > boosting.score(*test_set)
