"""`RealAdaBoost` matches brute force and satisfies its training error bound."""

from math import exp, fsum, inf, log, nan, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import convert_to_stump, filter_boostable_problems, iter_real_rounds
from pytest import approx

from adaboost import RealAdaBoost, grid_search
from adaboost.datasets import disc, hastie_10_2, li_hang_example

X, Y = li_hang_example()
SPLITTABLE_PROBLEMS = filter_boostable_problems(classes=(2,)).filter(
    lambda problem: len(set(map(tuple, problem[0]))) > 1
)


@given(SPLITTABLE_PROBLEMS, st.sampled_from([1, 0.5]))
def test_real_rounds_match_brute_force(problem, learning_rate):
    rounds = RealAdaBoost(4, learning_rate).fit(*problem).rounds_
    for round_, (stump, z, weights) in zip(
        rounds, iter_real_rounds(*problem, 4, learning_rate)
    ):
        assert convert_to_stump(round_.learner) == approx(stump, abs=1e-12)
        assert [round_.normalizer, *round_.next_weights] == approx([z, *weights])
        assert round_.misclassified == [
            i
            for i, (x, y) in enumerate(zip(*problem))
            if (round_.learner.predict(x) >= 0) != (y > 0)
        ]


@given(filter_boostable_problems(classes=(2,)), st.data())
def test_real_bound_equals_exponential_loss_and_limits_training_error(problem, data):
    dataset, labels = problem
    model = RealAdaBoost(6).fit(dataset, labels)
    scores = model.decision_function(dataset)
    loss = fsum(exp(-y * score) for y, score in zip(labels, scores)) / len(labels)
    assert model.training_error_rate_ <= model.rounds_[-1].bound == approx(loss)
    assert model.predict_labels_ == model.predict(dataset)
    for margin, y, score in zip(model.margins(*problem), labels, scores):
        assert -1 <= margin <= 1
        assert margin * y * score >= 0


def test_real_fit_reproduces_example_8_1():
    model = RealAdaBoost(1).fit(X, Y)
    assert model.decision_function([[2], [3]]) == approx([0.6931, -0.1116], abs=1e-4)
    assert model.predict_proba([0]) == approx([0.2, 0.8])
    assert model.margins([[0]], [1]) == [1]
    assert "right: W+ = 0.3000, W- = 0.4000" in model.explain()
    assert "Z1 = 0.8432" in model.explain()


def test_real_fit_uses_sample_weight_in_first_round():
    model = RealAdaBoost(3).fit([[4], *X], [1, *Y], [0] + [2] * 10)
    assert model.decision_function(X) == RealAdaBoost(3).fit(X, Y).decision_function(X)
    assert RealAdaBoost(1).fit(X, Y, [1] * 9 + [50]).rounds_[0].learner.threshold_ == 8.5


def iter_reference_predictions(dataset, labels, n_rounds, smoothing):
    """Yield each round's h(x) for every row, computed by Schapire and Singer's formulas."""
    weights = [1 / len(labels)] * len(labels)

    def sum_class_weights(rows, label):
        return fsum(weights[i] for i in rows if labels[i] == label)

    def compute_side_loss(rows):
        return sqrt(sum_class_weights(rows, 1) * sum_class_weights(rows, -1))

    splits = []
    for column in zip(*dataset):
        for threshold in sorted(set(column))[:-1]:
            left = {i for i, value in enumerate(column) if value <= threshold}
            splits.append((left, set(range(len(labels))) - left))
    for _ in range(n_rounds):
        losses = [sum(map(compute_side_loss, split)) for split in splits]
        find_best_split = next(
            split for split, loss in zip(splits, losses) if loss <= min(losses) * (1 + 1e-12)
        )
        h = [0] * len(labels)
        for side in find_best_split:
            positive_weight = sum_class_weights(side, 1) + smoothing
            negative_weight = sum_class_weights(side, -1) + smoothing
            for i in side:
                h[i] = (log(positive_weight) - log(negative_weight)) / 2
        weights = [w * exp(-y * prediction) for w, y, prediction in zip(weights, labels, h)]
        total = fsum(weights)
        weights = [w / total for w in weights]
        yield h


@pytest.mark.parametrize("smoothing", [1, 0.01, 1e-10, 1e-300])
@pytest.mark.parametrize("problem", [(X, Y), disc(90)])
def test_smoothing_matches_schapire_singer_epsilon(problem, smoothing):
    model = RealAdaBoost(4, smoothing=smoothing).fit(*problem)
    predictions = [round_.learner.predict(problem[0]) for round_ in model.rounds_]
    assert predictions == [
        approx(h) for h in iter_reference_predictions(*problem, 4, smoothing)
    ]


def test_smoothing_defaults_to_one_over_n():
    default_scores = RealAdaBoost(3, 0.5, False).fit(X, Y).decision_function(X)
    assert default_scores == RealAdaBoost(3, 0.5, smoothing=0.1).fit(X, Y).decision_function(X)


def test_real_explain_shows_smoothing_at_fit():
    model = RealAdaBoost(1, smoothing=1e-5).fit(X, Y)
    model.smoothing = 0.5
    assert "1/2 ln((W+ + 1e-05) / (W- + 1e-05)) = +5.1545" in model.explain()
    assert r"W_{+} + 1 \times 10^{-5}" in model.explain().latex()
    assert "(W+ + 1/10)" in RealAdaBoost(1).fit([[4], *X], [1, *Y], [0] + [1] * 10).explain()


def test_real_explain_omits_alpha_and_shows_fitted_weights():
    model = RealAdaBoost(2).fit(X, Y)
    solution = model.explain(book="ESL")
    assert "alpha" not in solution and "f(x) = h1(x) + h2(x)" in solution
    printed_weights = [
        line.split()[-1] for line in solution.splitlines() if line.startswith("9    9")
    ]
    assert printed_weights == [f"{round_.next_weights[9]:.4f}" for round_ in model.rounds_]
    assert "f(x) = 0.5000 h1(x)" in RealAdaBoost(1, 0.5).fit(X, Y).explain()


@pytest.mark.parametrize("smoothing", [0, -0.1, 1.5, 1e-320, True, nan, inf, "0.1", [0.1]])
def test_real_adaboost_rejects_invalid_smoothing(smoothing):
    with pytest.raises((ValueError, TypeError), match="smoothing is"):
        RealAdaBoost(smoothing=smoothing)
    model = RealAdaBoost()
    model.smoothing = smoothing
    with pytest.raises((ValueError, TypeError), match="smoothing is"):
        model.fit(X, Y)


def test_grid_search_varies_smoothing():
    result = grid_search(RealAdaBoost(8), {"smoothing": [None, 1]}, *disc(90), cv=3)
    (_, default_score), (_, smoothed_score) = result.results_
    assert default_score != smoothed_score


@pytest.mark.slow
def test_real_test_error_approaches_esl_figure():
    model = RealAdaBoost(400).fit(*hastie_10_2(2000))
    assert 1 - model.score(*hastie_10_2(5000, seed=100)) < 0.065


def test_grid_search_selects_real_round_count():
    result = grid_search(RealAdaBoost(), {"n_weak_learner": [1, 30]}, *disc(), cv=3)
    assert result.best_params_ == {"n_weak_learner": 30} and result.best_score_ > 0.9


def test_real_fit_rejects_multiclass_chance_and_overflow():
    with pytest.raises(ValueError, match="3 classes, but RealAdaBoost takes two"):
        RealAdaBoost().fit(X[:3], [0, 1, 2])
    with pytest.raises(ValueError, match="chance"):
        RealAdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])
    with pytest.raises(ValueError, match="smaller learning_rate"):
        RealAdaBoost(learning_rate=1e6).fit(X, Y)
