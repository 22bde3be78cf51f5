"""Votes computed for a whole table equal those computed for each row."""

from random import Random

import pytest
from pytest import approx
from tables import COLUMN_GENERATORS

from adaboost import AdaBoost, Bagging, DecisionStump, DecisionTree, RandomStump


@pytest.mark.parametrize("n_classes", [2, 4, pytest.param(130, marks=pytest.mark.slow)])
@pytest.mark.parametrize("learner", [DecisionStump, DecisionTree(3), DecisionTree()])
@pytest.mark.parametrize("kind", ["distinct", "categorical"])
def test_batch_vote_matches_single_sample_vote(kind, learner, n_classes):
    rng = Random(0)
    dataset = [[COLUMN_GENERATORS[kind](rng, i), rng.randrange(9)] for i in range(160)]
    labels = [i % n_classes for i in rng.sample(range(160), 160)]
    rows = dataset[:50]
    model = Bagging(learner, 4).fit(dataset, labels)
    assert model.predict(rows) == [model.predict(x) for x in rows]
    model = AdaBoost(learner, 5).fit(dataset, labels)
    stages = zip(model.staged_decision_function(rows), model.staged_predict(rows))
    for m, (scores, predictions) in enumerate(stages, 1):
        truncated_model = model.truncated(m)
        assert (
            predictions
            == truncated_model.predict(rows)
            == [truncated_model.predict(x) for x in rows]
        )
        for x, score, batch_score in zip(
            rows[:10], scores, truncated_model.decision_function(rows)
        ):
            assert score == approx(truncated_model.decision_function(x), abs=1e-12)
            assert batch_score == approx(score, abs=1e-12)


def test_batch_vote_supports_more_than_255_thresholds():
    rng = Random(1)
    dataset, labels = [[rng.random()] for _ in range(600)], rng.choices([-1, 1], k=600)
    model = AdaBoost(RandomStump, 500).fit(dataset, labels)
    assert len({round_.learner.threshold_ for round_ in model.rounds_}) > 255
    *_, final_scores = model.staged_decision_function(dataset)
    assert final_scores == approx([model.decision_function(x) for x in dataset], abs=1e-12)
