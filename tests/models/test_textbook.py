"""`AdaBoost` reproduces the numbers in the textbooks."""

from fractions import Fraction

import pytest
from pytest import approx

from adaboost import AdaBoost, OneDimensionClassifier, datasets

TEXTBOOK_DATASET_NAMES = ["li_hang_example", "li_hang_exercise", "watermelon", "toy_example"]


@pytest.mark.parametrize("name", TEXTBOOK_DATASET_NAMES)
def test_rounds_match_textbook(textbook, name):
    book = textbook[name]
    dataset, labels = getattr(datasets, name)()
    assert (dataset, labels) == (book["dataset"], book["labels"])
    model = AdaBoost(n_weak_learner=len(book["rounds"])).fit(dataset, labels)
    curve = model.error_curve(dataset, labels)
    for round_, error_rate, expected in zip(model.rounds_, curve, book["rounds"], strict=True):
        learner = round_.learner
        if learner.left_ == learner.right_:
            stump = {"constant": learner.left_}
        else:
            stump = {"feature": learner.feature_, "threshold": learner.threshold_}
            stump |= {"left": learner.left_, "right": learner.right_}
        assert stump == approx(expected["stump"])
        assert round_.error == approx(float(Fraction(expected["error"])), abs=1e-10)
        assert round_.alpha == approx(expected["alpha"], abs=1e-10)
        assert round_.normalizer == approx(expected["normalizer"], abs=1e-10)
        assert round_.misclassified == expected["misclassified"]
        assert error_rate == expected["rows_wrong_after"] / len(labels)
        if "next_weights" in expected:
            weights = [float(Fraction(w)) for w in expected["next_weights"]]
            assert round_.next_weights == approx(weights, abs=1e-15)


def test_score_probability_and_bound_match_textbook(textbook):
    book = textbook["li_hang_example"]
    model = AdaBoost(OneDimensionClassifier, 3).fit(*datasets.li_hang_example())
    assert model.decision_function([0]) == approx(book["at_x_0"]["decision_function"])
    assert model.predict_proba([0])[1] == approx(book["at_x_0"]["probability_of_plus"])
    assert model.rounds_[-1].bound == approx(book["bound_after_3"])
    assert model.predict_labels_ == book["labels"]
    assert model.stop_reason_ is None
