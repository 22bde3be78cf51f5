"""A model's state before, during and after `fit`, and its isolation from the inputs."""

import copy
import pickle

import pytest
from example_fit import EXPECTED_ERRORS, X, Y, fit_model, get_round_errors

from adaboost import AdaBoost, Bagging
from adaboost.datasets import toy_example


@pytest.mark.parametrize(
    "operation",
    [lambda model: model.predict([0]), lambda model: model.rounds_, AdaBoost.explain],
)
def test_unfitted_model_raises_not_fitted_error(operation):
    with pytest.raises(ValueError, match="not fitted yet"):
        operation(AdaBoost())


def test_failed_fit_leaves_model_unchanged():
    model = fit_model(*toy_example()).fit(X, Y)
    state_before = model.decision_function(X), model.explain()
    assert get_round_errors(model) == EXPECTED_ERRORS
    with pytest.raises(ValueError):
        model.fit([[0], [0]], ["a", "b"])
    learners = iter([model.weak_learner()])

    def make_learner_or_interrupt():
        for learner in learners:
            return learner
        raise KeyboardInterrupt

    model.weak_learner = make_learner_or_interrupt
    model.learning_rate = 0.5
    model.n_weak_learner = 2
    with pytest.raises(KeyboardInterrupt):
        model.fit(*toy_example())
    assert (model.decision_function(X), model.explain()) == state_before


def test_model_does_not_alias_caller_lists():
    dataset = copy.deepcopy(X)
    labels = list(Y)
    weights = [2] * 10
    model = fit_model(dataset, labels, sample_weight=weights)
    assert (dataset, labels, weights) == (X, Y, [2] * 10)
    stages = model.staged_predict(dataset)
    for row in dataset:
        row[0] = 0
    for mutable_list in (
        labels,
        weights,
        model.classes_,
        model.rounds_,
        model.rounds_[0].weights,
    ):
        mutable_list.clear()
    assert model.explain() == fit_model().explain()
    assert model.predict_labels_ == list(stages)[-1] == Y


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))]
)
def test_model_copies_and_pickles_without_large_training_table(clone):
    model = fit_model([[x, 0.123456789] for (x,) in X] * 4, Y * 4)
    assert model.predict([4, 0]) == -1
    assert clone(model).rounds_ == model.rounds_ and clone(model).predict([4, 0]) == -1
    assert clone(model.explain())._repr_html_() == model.explain()._repr_html_()
    assert pickle.dumps(0.123456789, 2)[3:-1] not in pickle.dumps(model)


@pytest.mark.parametrize("model_class", [AdaBoost, Bagging])
def test_model_equality_compares_fitted_state(model_class):
    assert (
        model_class().fit(X, Y)
        == model_class().fit(X, Y)
        != model_class().fit(X, [-y for y in Y])
        != model_class()
    )
    assert model_class() == model_class()
