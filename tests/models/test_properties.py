"""Property-based tests of `AdaBoost` and its stump on small datasets."""

from math import exp, fsum

from hypothesis import given
from hypothesis import strategies as st
from oracle import (
    convert_to_stump,
    filter_boostable_problems,
    find_best_stumps,
    iter_exact_rounds,
    list_all_stumps,
    problems,
)
from pytest import approx

from adaboost import AdaBoost, DecisionStump


def summarize_rounds(model):
    return [
        (convert_to_stump(round_.learner), approx(round_.alpha)) for round_ in model.rounds_
    ]


def draw_integer_weights(data, n_rows, min_weight):
    return data.draw(st.lists(st.integers(min_weight, 4), min_size=n_rows, max_size=n_rows))


@given(problems(classes=(2, 3, 4)), st.data())
def test_stump_and_ties_match_brute_force(problem, data):
    dataset, labels = problem
    weights = draw_integer_weights(data, len(labels), 1)
    stump = DecisionStump().fit(dataset, weights, labels)
    actual = [convert_to_stump(tied) for tied in [stump, *stump.ties_]]
    assert actual == find_best_stumps(dataset, weights, labels)[:11]


@given(problems(), st.data())
def test_candidates_lists_every_stump_with_its_error(problem, data):
    dataset, labels = problem
    weights = draw_integer_weights(data, len(labels), 1)
    expected_stumps = list_all_stumps(dataset, labels)
    candidates = DecisionStump.candidates(dataset, weights, labels)
    assert [convert_to_stump(candidate) for candidate in candidates] == expected_stumps
    expected_errors = [
        sum(weights[i] for i in stump.find_misclassified(dataset, labels)) / sum(weights)
        for stump in expected_stumps
    ]
    assert [candidate.error for candidate in candidates] == approx(expected_errors)


@given(filter_boostable_problems())
def test_rounds_match_exact_arithmetic(problem):
    rounds = AdaBoost(n_weak_learner=6).fit(*problem).rounds_
    for round_, (stump, error, weights) in zip(
        rounds, iter_exact_rounds(*problem, 6), strict=True
    ):
        assert convert_to_stump(round_.learner) == stump
        assert round_.error == approx(float(error), abs=1e-14)
        assert round_.next_weights == approx([float(w) for w in weights], abs=1e-14)


@given(filter_boostable_problems(), st.sampled_from([0.1, 1, 2]))
def test_next_weights_sum_to_one(problem, learning_rate):
    rounds = AdaBoost(n_weak_learner=10, learning_rate=learning_rate).fit(*problem).rounds_
    assert all(fsum(round_.next_weights) == approx(1, abs=1e-14) for round_ in rounds)


@given(filter_boostable_problems())
def test_weight_update_puts_latest_learner_at_chance(problem):
    model = AdaBoost(n_weak_learner=8).fit(*problem)
    for round_ in model.rounds_:
        expected_error = 1 - 1 / len(model.classes_) if round_.error else 0
        error = fsum(round_.next_weights[i] for i in round_.misclassified)
        assert error == approx(expected_error)


@given(filter_boostable_problems(classes=(2,)))
def test_bound_equals_exponential_loss_and_limits_training_error(problem):
    dataset, labels = problem
    model = AdaBoost(n_weak_learner=8).fit(dataset, labels)
    rounds = model.rounds_
    loss = fsum(exp(-y * f) for y, f in zip(labels, model.decision_function(dataset)))
    assert rounds[-1].bound == approx(loss / len(labels))
    squared_edge_sum = fsum((0.5 - round_.error) ** 2 for round_ in rounds)
    assert model.training_error_rate_ <= rounds[-1].bound <= exp(-2 * squared_edge_sum) + 1e-12


@given(filter_boostable_problems(), st.randoms())
def test_fit_is_invariant_to_row_order_and_label_names(problem, rng):
    rows = list(zip(*problem))
    rng.shuffle(rows)
    permuted_model = AdaBoost().fit([x for x, _ in rows], [f"class {y + 1}" for _, y in rows])
    assert summarize_rounds(permuted_model) == summarize_rounds(AdaBoost().fit(*problem))


@given(problems(), st.data())
def test_integer_sample_weight_equals_repeated_row(problem, data):
    dataset, labels = problem
    counts = draw_integer_weights(data, len(labels), 0)
    rows = [i for i, count in enumerate(counts) for _ in range(count)]
    repeated = [dataset[i] for i in rows], [labels[i] for i in rows]
    if len(set(repeated[1])) > 1 and any(iter_exact_rounds(*repeated, 1)):
        weighted = AdaBoost().fit(dataset, labels, counts)
        unweighted = AdaBoost().fit(*repeated)
        assert summarize_rounds(weighted) == summarize_rounds(unweighted)
        assert weighted.training_error_rate_ == approx(unweighted.training_error_rate_)
        assert weighted.predict_labels_ == unweighted.predict(dataset)


class CustomStump(DecisionStump):
    """A stump that overrides `predict`, so that the ensemble calls each learner separately."""

    def predict(self, x):
        return super().predict(x)


@given(filter_boostable_problems())
def test_prediction_paths_agree(problem):
    dataset, labels = problem
    model = AdaBoost(n_weak_learner=6).fit(dataset, labels)
    custom_model = AdaBoost(CustomStump, n_weak_learner=6).fit(dataset, labels)
    for m, staged_labels in enumerate(model.staged_predict(dataset), 1):
        truncated = model.truncated(m)
        assert staged_labels == truncated.predict(dataset) == truncated.predict_labels_
        assert staged_labels == [truncated.predict(x) for x in dataset]
        assert staged_labels == custom_model.truncated(m).predict(dataset)
        assert truncated.rounds_ == AdaBoost(n_weak_learner=m).fit(dataset, labels).rounds_
        assert truncated == AdaBoost(n_weak_learner=m).fit(dataset, labels)
        margins = truncated.margins(dataset, labels)
        rows = zip(staged_labels, truncated.predict_proba(dataset), labels, margins)
        for prediction, probabilities, y, margin in rows:
            assert probabilities[model.classes_.index(prediction)] == max(probabilities)
            assert fsum(probabilities) == approx(1)
            assert 0 <= (margin if prediction == y else -margin) <= 1
