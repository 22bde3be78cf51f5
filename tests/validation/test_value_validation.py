"""Validation of parameters and weights, and the handling of extreme numbers."""

import math
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
from example_fit import EXPECTED_ERRORS, X, Y, fit_model, get_round_errors

from adaboost import AdaBoost, Bagging, datasets


@pytest.mark.parametrize(
    "transform", [lambda x: x / 10, lambda x: x * 1e9, lambda x: x + 1.7e9]
)
def test_fit_is_invariant_to_feature_scale_and_offset(transform):
    assert get_round_errors(fit_model([[transform(x)] for (x,) in X])) == EXPECTED_ERRORS


@pytest.mark.parametrize(
    "low, high",
    [
        (1.0, math.nextafter(1.0, 2)),
        (math.nextafter(1.0, 0), 1.0),
        (0.0, 5e-324),
        (1e-9, 2e-9),
        (1.7e308, sys.float_info.max),
        (-sys.float_info.max, sys.float_info.max),
        (2**53, 2**53 + 1),
        (10**400, 10**400 + 1),
        (0.5, 10**400),
        (Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**40)),
        (Decimal("0.1"), Decimal("0.10000000000000000000001")),
    ],
)
def test_stump_splits_close_and_huge_values(low, high):
    model = fit_model([[low], [high]], [-1, 1])
    assert low <= model.rounds_[0].learner.threshold_ < high
    assert model.predict([[low], [high]]) == [-1, 1]
    assert "-1 if x <= " in model.explain()


def test_printed_threshold_keeps_significant_digits():
    stump = fit_model([[x + 1.7e9] for (x,) in X]).rounds_[0].learner
    assert str(stump) == "+1 if x <= 1700000002.5 else -1"


@pytest.mark.parametrize(
    "name, value",
    [("n_weak_learner", value) for value in (0, -1, 2.5, True, "5")]
    + [("learning_rate", value) for value in (0, -1, math.nan, math.inf, "1", None)],
)
def test_constructor_and_fit_reject_invalid_parameters(name, value):
    with pytest.raises((ValueError, TypeError), match=name):
        AdaBoost(**{name: value})
    model = AdaBoost()
    setattr(model, name, value)
    with pytest.raises((ValueError, TypeError), match=name):
        model.fit(X, Y)


def test_fit_ignores_zero_weight_row_but_keeps_its_index():
    model = fit_model([[0], [1], [10]], [-1, -1, 1], sample_weight=[1, 0, 1])
    assert model.rounds_[0].learner.threshold_ == 5
    assert model.rounds_[0].weights == [0.5, 0, 0.5]
    model = fit_model([[4], *X], [99, *Y], sample_weight=[0] + [1] * 10)
    assert get_round_errors(model) == EXPECTED_ERRORS and model.classes_ == [-1, 1]
    assert model.rounds_[0].misclassified == [7, 8, 9]
    assert model.rounds_[0].next_weights == [0, *fit_model().rounds_[0].next_weights]
    assert model.predict_labels_ == [-1, *Y] and model.training_error_rate_ == 0


@pytest.mark.parametrize("scale", [5e-324, 1e-9, 7, 1e308, 10**400, Fraction(1, 3)])
def test_fit_accepts_weights_of_any_scale(scale):
    assert get_round_errors(fit_model(sample_weight=[scale] * 10)) == EXPECTED_ERRORS


@pytest.mark.parametrize(
    "weights, message",
    [
        ([1] * 9 + [-1], r"sample_weight\[9\] is -1"),
        ([math.nan] + [1] * 9, r"sample_weight\[0\] is nan"),
        ([0] * 10, "all zero"),
        ([1] * 3, "3 entries; give 10"),
        ([1] + [0] * 9, "only one class"),
    ],
)
def test_fit_rejects_invalid_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        fit_model(sample_weight=weights)


@pytest.mark.parametrize(
    "low, high, printed, boundary",
    [
        (0.1, 0.7, "0.4", 0.4),
        (1234561, 1234572, "1234566.5", 1234566.5),
        (Decimal("0.2"), Decimal("0.4"), "0.3", Decimal("0.3")),
        (0.1234561, 0.9, "0.511728", 0.511728),
    ],
)
def test_predict_uses_the_printed_threshold(low, high, printed, boundary):
    model = fit_model([[low], [high]], [-1, 1])
    assert str(model.rounds_[0].learner) == f"-1 if x <= {printed} else +1"
    assert model.predict([[boundary], [math.nextafter(boundary, math.inf)]]) == [-1, 1]
    assert model.predict([boundary]) == -1


def test_fit_finds_perfect_stump_despite_tiny_weights():
    model = fit_model(X[:4], [-1, -1, 1, 1], sample_weight=[1e13, 1, 1, 1e13])
    assert model.rounds_[0].learner.threshold_ == 1.5


@pytest.mark.parametrize("model_class", [AdaBoost, Bagging])
def test_integer_weak_learner_error_suggests_n_weak_learner(model_class):
    with pytest.raises(TypeError, match="pass n_weak_learner=50"):
        model_class(50).fit(X, Y)


def test_moons_rejects_negative_noise_but_accepts_zero():
    with pytest.raises(ValueError, match="noise is -1"):
        datasets.moons(noise=-1)
    [[x1, x2]], _ = datasets.moons(1, noise=0)
    assert math.hypot(x1 + 0.5, x2 + 0.25) == pytest.approx(1)
