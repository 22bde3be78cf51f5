"""Early stopping on perfect or chance-level learners, long fits, and tied votes."""

from math import fsum, isfinite, log

import pytest
from pytest import approx
from scripted import make_scripted_learner

from adaboost import AdaBoost
from adaboost.datasets import li_hang_example

X, Y = li_hang_example()


def test_fit_stops_after_one_round_on_separable_data():
    model = AdaBoost().fit(X[:4], [-1, -1, 1, 1])
    (only_round,) = model.rounds_
    assert isfinite(only_round.alpha) and only_round.next_weights == only_round.weights
    assert model.training_error_rate_ == 0 and "no mistakes" in model.stop_reason_
    assert model.truncated(1).stop_reason_ is None
    assert model.truncated(4).stop_reason_ == model.stop_reason_


@pytest.mark.parametrize("sign", [1, -1])
def test_perfect_or_opposite_learner_outweighs_previous_rounds(sign):
    nearly_perfect = [[-1, *Y[1:]], [-1, -1, *Y[2:]], [-1, 1, -1, *Y[3:]]]
    learner_class = make_scripted_learner(*nearly_perfect, [sign * y for y in Y])
    model = AdaBoost(learner_class, 10, learning_rate=0.1).fit(X, Y)
    *previous_rounds, last_round = model.rounds_
    assert len(previous_rounds) == 3 and sign * last_round.alpha > sum(
        abs(round_.alpha) for round_ in previous_rounds
    )
    assert model.predict(X) == Y != model.truncated(3).predict(X)
    assert "Round 4" in model.stop_reason_


def test_fit_rejects_xor_with_stumps():
    with pytest.raises(ValueError, match=r"chance.*DecisionTree\(max_depth=2\)"):
        AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])


def test_fit_stops_at_chance():
    model = AdaBoost().fit([[0]] * 5 + [[1]] * 5, [1, -1, -1, -1, -1, -1, 1, 1, 1, 1])
    assert [(round_.error, round_.alpha) for round_ in model.rounds_] == [
        approx((1 / 5, log(2)))
    ]
    assert "Round 2" in model.stop_reason_ and "chance" in model.stop_reason_


def test_multiclass_fit_stops_when_worse_than_chance():
    model = AdaBoost(make_scripted_learner([0, 1, 1], [1, 2, 0])).fit(X[:3], [0, 1, 2])
    assert len(model.rounds_) == 1 and "chance" in model.stop_reason_


def test_fit_uses_constant_stump_on_three_alternating_labels():
    model = AdaBoost(n_weak_learner=3).fit(X[:3], [-1, 1, -1])
    assert [round_.error for round_ in model.rounds_] == approx([1 / 3, 1 / 4, 1 / 6])
    assert model.training_error_rate_ == 0


def test_learner_worse_than_chance_gets_negative_alpha():
    model = AdaBoost(make_scripted_learner([-1] * 10, [-1] * 10)).fit(X, Y)
    assert [(round_.error, round_.alpha) for round_ in model.rounds_] == [
        approx((0.6, -0.2027), abs=1e-4)
    ]
    assert "chance" in model.stop_reason_ and model.predict([0]) == 1
    assert "f(x) = -0.2027 G1(x)" in model.explain()


def test_explain_subtracts_later_negative_alpha():
    model = AdaBoost(make_scripted_learner([1] * 10, [-1, -1, -1] + [1] * 7), 2).fit(X, Y)
    assert "f(x) = 0.2027 G1(x) - 0.5493 G2(x)" in model.explain()


@pytest.mark.parametrize("learning_rate", [1, 3, 10, 1000])
@pytest.mark.parametrize("labels", [Y, [0, 0, 1, 1, 2, 2, 0, 1, 2, 0]])
@pytest.mark.slow
def test_long_fit_stays_finite_at_large_learning_rates(learning_rate, labels):
    model = AdaBoost(n_weak_learner=5000, learning_rate=learning_rate).fit(X, labels)
    assert (len(model.rounds_) == 5000) == (model.stop_reason_ is None)
    assert "no mistakes" not in (model.stop_reason_ or "")
    for round_ in model.rounds_:
        assert (
            round_.error > 0
            and isfinite(round_.alpha)
            and fsum(round_.next_weights) == approx(1)
        )
    assert [fsum(probabilities) for probabilities in model.predict_proba(X)] == approx([1] * 10)
    assert len(model.explain().splitlines()) < 700


def test_fit_rejects_learning_rate_that_overflows_in_first_round():
    with pytest.raises(ValueError, match="smaller learning_rate"):
        AdaBoost(learning_rate=1e6).fit(X, Y)


def test_zero_vote_predicts_plus_one_despite_rounding():
    # Both errors are 1/4, so the alphas cancel wherever the learners disagree.
    first_predictions = [-1, -1] + [1] * 5 + [-1]
    second_predictions = [1, 1, -1, -1, -1, 1, 1, -1]
    model = AdaBoost(make_scripted_learner(first_predictions, second_predictions), 2).fit(
        X[:8], [1] * 7 + [-1]
    )
    assert model.decision_function(X[:5]) == [0] * 5
    assert model.predict(X[:5]) == list(model.staged_predict(X[:5]))[-1] == [1] * 5


def test_truncated_rejects_invalid_round_count():
    for m in (0, 6, 1.5):
        with pytest.raises(ValueError, match=f"m is {m}"):
            AdaBoost().fit(X, Y).truncated(m)


def test_fit_draws_up_to_ten_learners_at_chance():
    at_chance = [-y for y in Y[:5]] + Y[5:]
    above_chance = [-1, *Y[1:]]
    model = AdaBoost(make_scripted_learner(*[at_chance] * 9, above_chance), 1).fit(X, Y)
    assert model.rounds_[0].error == approx(0.1)
    with pytest.raises(ValueError, match="chance"):
        AdaBoost(make_scripted_learner(*[at_chance] * 10, above_chance), 1).fit(X, Y)


def test_stop_reason_reports_identical_custom_learners():
    assert (
        "identical copies"
        in AdaBoost(make_scripted_learner([-1, *Y[1:]])).fit(X, Y).stop_reason_
    )
    assert "identical" not in AdaBoost().fit([[0], [0], [0]], [1, 1, -1]).stop_reason_
