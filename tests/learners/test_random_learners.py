"""RandomStump and Resampled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import convert_to_stump, list_all_stumps, problems
from pytest import approx

from adaboost import AdaBoost, Bagging, DecisionStump, RandomStump, Resampled
from adaboost.datasets import toy_example

X, Y = toy_example()


@given(problems(), st.integers(0, 99))
def test_random_stump_has_best_labels_for_its_split(problem, seed):
    stump = convert_to_stump(RandomStump(seed).fit(problem[0], None, problem[1]))
    same_split_stumps = [other for other in list_all_stumps(*problem) if other[:2] == stump[:2]]
    assert stump in same_split_stumps
    assert len(stump.find_misclassified(*problem)) == min(
        len(other.find_misclassified(*problem)) for other in same_split_stumps
    )


@pytest.mark.parametrize(
    "learner", [RandomStump, Resampled(DecisionStump), Resampled(RandomStump)]
)
def test_random_learner_completes_all_rounds_with_distinct_seeds(learner):
    model = AdaBoost(learner, 200).fit(X, Y)
    assert (
        len({round_.learner.seed for round_ in model.rounds_}) == 200 and model.predict(X) == Y
    )
    assert model == AdaBoost(learner, 200).fit(X, Y)
    assert model.rounds_ != AdaBoost(RandomStump(1), 200).fit(X, Y).rounds_


def test_resampled_draws_by_weight_and_fits_with_equal_weights():
    fit_calls = []

    class Spy:
        def fit(self, dataset, weights, labels):
            fit_calls.append((dataset, weights))

        def predict(self, x):
            return 1 if x[0] < 1500 else -1

    dataset, labels = [[i] for i in range(2000)], [1] * 1000 + [-1] * 1000
    model = AdaBoost(Resampled(Spy), 1).fit(dataset, labels, [3] * 1000 + [1] * 1000)
    [(rows, weights)] = fit_calls
    assert rows == [dataset[i] for i in model.rounds_[0].learner.rows_]
    assert weights == [1 / 2000] * 2000
    assert sum(i < 1000 for [i] in rows) == approx(1500, abs=60)
    assert model.rounds_[0].error == approx(1 / 8)


def test_resampled_rows_index_source_table():
    model = AdaBoost(Resampled(DecisionStump)).fit(X, Y, [0, 0] + [1] * 8)
    assert {i for round_ in model.rounds_ for i in round_.learner.rows_} == set(range(2, 10))


@pytest.mark.parametrize("seed", range(10))
def test_resampled_and_bagging_redraw_identical_rows(seed):
    dataset = [[0]] * 19 + [[1]]
    labels = [0, 1] * 10
    stump = DecisionStump(constant=False)
    assert 19 in Resampled(stump, seed).fit(dataset, None, labels).rows_
    model = Bagging(stump, 9, seed).fit(dataset, labels)
    assert {learner.threshold_ for learner in model.learners_} == {0.5}
