"""Every prediction path returns the weighted vote of the learners' predictions."""

from math import fsum
from random import Random

import pytest
from pytest import approx
from scripted import make_scripted_learner

from adaboost import AdaBoost, Bagging, DecisionStump, DecisionTree


def make_noise_dataset(n_rows, n_classes, seed=0):
    """Return a numeric and a categorical feature, with labels that depend on neither."""
    rng = Random(seed)
    dataset = [[rng.random(), rng.choice("abc")] for _ in range(n_rows)]
    return dataset, [i % n_classes for i in range(n_rows)]


def compute_class_totals(learners, alphas, x, n_classes):
    """Return the total vote for each class on the sample `x`."""
    predictions = [learner.predict(x) for learner in learners]
    return [
        fsum(alpha for alpha, prediction in zip(alphas, predictions) if prediction == k)
        for k in range(n_classes)
    ]


def find_predicted_class(totals):
    """Return the lowest class whose total ties with the maximum of `totals`."""
    return next(k for k, total in enumerate(totals) if total > max(totals) - 1e-9)


@pytest.mark.parametrize("n_classes", [3, 26])
@pytest.mark.parametrize("learner", [DecisionStump(), DecisionTree(3)])
@pytest.mark.parametrize("n_rows", [30, 50, 310])
def test_staged_methods_match_reference_class_totals(n_rows, learner, n_classes):
    model = AdaBoost(learner, 6).fit(*make_noise_dataset(60, n_classes))
    dataset, _ = make_noise_dataset(n_rows, n_classes, seed=1)
    learners = [round_.learner for round_ in model.rounds_]
    alphas = [round_.alpha for round_ in model.rounds_]
    scores = list(model.staged_decision_function(dataset))
    labels = list(model.staged_predict(dataset))
    assert len(scores) == len(labels) == 6
    for m in range(1, 7):
        expected = [compute_class_totals(learners[:m], alphas, x, n_classes) for x in dataset]
        assert scores[m - 1] == [approx(totals) for totals in expected]
        assert labels[m - 1] == list(map(find_predicted_class, expected))
    assert model.decision_function(dataset) == [approx(totals) for totals in expected]
    assert model.predict(dataset) == labels[-1]


def test_predict_supports_more_classes_than_byte_values():
    labels = list(range(260)) * 3
    dataset = [[label] for label in labels]
    model = AdaBoost(DecisionTree(criterion="entropy"), 1).fit(dataset, labels)
    assert model.predict(dataset) == model.predict_labels_ == labels


def test_tables_of_equal_rows_get_independent_result_lists():
    model = AdaBoost(DecisionTree(2), 4).fit(*make_noise_dataset(40, 5))
    x = [0.5, "a"]
    for method in (model.decision_function, model.predict_proba):
        first, *others = method([x] * 40)
        first.clear()
        assert others == [method(x)] * 39


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("learner", [DecisionStump(), DecisionTree(2)])
def test_subnormal_learning_rate_predicts_like_first_learner(learner, n_classes):
    """The weights never change, so every round fits the same learner."""
    dataset, labels = make_noise_dataset(99, n_classes)
    model = AdaBoost(learner, 3, learning_rate=1e-310).fit(dataset, labels)
    error = model.rounds_[0].error
    assert model.error_curve(dataset, labels) == approx([error] * 3)
    assert model.score(dataset, labels) == approx(1 - error)


@pytest.mark.parametrize("learner", [DecisionStump(), DecisionTree(3)])
@pytest.mark.parametrize("n_classes", [5, 100, 300])
def test_predict_resolves_ties_among_many_classes(n_classes, learner):
    model = Bagging(learner, 8).fit(*make_noise_dataset(600, n_classes))
    dataset, _ = make_noise_dataset(40, n_classes, seed=1)
    totals = [compute_class_totals(model.learners_, [1] * 8, x, n_classes) for x in dataset]
    assert any(row.count(max(row)) > 1 for row in totals)
    assert model.predict(dataset) == list(map(find_predicted_class, totals))


def test_multiclass_tie_predicts_lowest_class():
    model = Bagging(DecisionTree(2), 4).fit(*make_noise_dataset(40, 5))
    dataset, _ = make_noise_dataset(60, 5, seed=1)
    totals = [compute_class_totals(model.learners_, [1] * 4, x, 5) for x in dataset]
    assert any(row.count(max(row)) > 1 for row in totals)
    *_, final_labels = model.staged_predict(dataset)
    assert model.predict(dataset) == final_labels == list(map(find_predicted_class, totals))


def fit_nearly_tied_models(labels, first_predictions, second_predictions, make_weights):
    """Return two models whose two alphas differ only by rounding, once in each direction."""
    dataset = [[i] for i in range(len(labels))]
    models = []
    for perturbation in (-1e-14, 1e-14):
        learner_class = make_scripted_learner(first_predictions, second_predictions)
        weights = make_weights(1 + perturbation)
        models.append(AdaBoost(learner_class, 2).fit(dataset, labels, weights))
    differences = [model.rounds_[0].alpha - model.rounds_[1].alpha for model in models]
    assert min(differences) < 0 < max(differences) < 1e-13
    return models


@pytest.mark.parametrize("n_rows", [2, 40])
def test_binary_tie_within_tolerance_predicts_plus_one(n_rows):
    # Both errors are 1/4, and the learners disagree on rows 0 and 1.
    models = fit_nearly_tied_models(
        [1, 1, -1], [-1, 1, -1], [1, -1, -1], lambda scale: [2, 3 * scale, 3]
    )
    dataset = [[0], [1]] * (n_rows // 2)
    for model in models:
        assert model.decision_function(dataset) == [0] * n_rows
        assert list(model.staged_decision_function(dataset))[-1] == [0] * n_rows
        assert list(model.staged_predict(dataset))[-1] == model.predict(dataset) == [1] * n_rows
        assert model.predict_labels_ == [1, 1, -1]


@pytest.mark.parametrize("n_rows", [2, 40])
def test_multiclass_tie_within_tolerance_predicts_lowest_class(n_rows):
    # Both errors are 1/6, and the learners disagree on rows 0 and 1.
    models = fit_nearly_tied_models(
        [0, 1, 2], [1, 1, 2], [0, 0, 2], lambda scale: [2, 5 * scale, 5]
    )
    dataset = [[0], [1]] * (n_rows // 2)
    for model in models:
        *_, final_scores = model.staged_decision_function(dataset)
        assert all(a == b > c for a, b, c in final_scores + model.decision_function(dataset))
        assert list(model.staged_predict(dataset))[-1] == model.predict(dataset) == [0] * n_rows
