"""Figures that the prose of the theory page states, and that no example prints."""

import pytest

from adaboost import AdaBoost, RealAdaBoost, datasets


@pytest.mark.slow
def test_training_error_of_esl_figure_10_3_matches_page():
    train = datasets.hastie_10_2(2000, seed=0)
    assert RealAdaBoost(400).fit(*train).error_curve(*train).index(0) + 1 == 248
    assert round(AdaBoost(n_weak_learner=400).fit(*train).training_error_rate_, 2) == 0.07
