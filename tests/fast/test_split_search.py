"""The branch-and-bound search finds the same splits and ties as an exhaustive search."""

from copy import deepcopy
from itertools import cycle
from math import inf
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from oracle import (
    convert_to_stump,
    find_best_stumps,
    find_best_stumps_by_prefix_sums,
    list_all_stumps,
)
from tables import COLUMN_GENERATORS, NUMERIC_GENERATORS, drop_zero_weights, generate_problem

from adaboost import (
    AdaBoost,
    Bagging,
    DecisionStump,
    DecisionTree,
    RandomStump,
    RealAdaBoost,
    Resampled,
)
from adaboost.boosting import midpoint
from adaboost.datasets import hastie_10_2


def mark_slow(*cases):
    return [pytest.param(*case, marks=pytest.mark.slow) for case in cases]


def patch_exhaustive_limit(limit):
    """Patch the exhaustive search's `limit`: 0 disables that search, and inf forces it."""
    return patch("adaboost.learners.search.MAX_EXHAUSTIVE_PREDICTIONS", limit)


def list_stump_and_ties(learner):
    return [convert_to_stump(stump) for stump in [learner, *learner.ties_]]


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("kind", NUMERIC_GENERATORS)
def test_stump_and_ties_match_brute_force(kind, n_classes):
    for seed in range(6):
        problem = generate_problem(kind, n_classes, seed, n_rows=90)
        stump = DecisionStump().fit(*problem)
        assert list_stump_and_ties(stump) == find_best_stumps(*drop_zero_weights(*problem))[:11]


def test_candidates_exclude_zero_weight_classes():
    dataset, labels = [[i] for i in range(40)], [i % 3 for i in range(40)]
    problem = dataset, [0 if y == 1 else 1 for y in labels], labels
    candidates = DecisionStump.candidates(*problem)
    nonzero_rows, _, nonzero_labels = drop_zero_weights(*problem)
    assert list(map(convert_to_stump, candidates)) == list_all_stumps(
        nonzero_rows, nonzero_labels
    )


def fit_and_describe(model, *data):
    """Fit `model`, and return each learner and its ties as text, or the error message."""
    try:
        model.fit(*data)
    except ValueError as error:
        return str(error)
    if isinstance(model, Bagging):
        learners = model.learners_
    else:
        learners = [round_.learner for round_ in model.rounds_]
    return [
        (str(learner), list(map(str, getattr(learner, "ties_", [])))) for learner in learners
    ]


MODELS = [
    AdaBoost(n_weak_learner=6),
    AdaBoost(n_weak_learner=6, learning_rate=4),
    AdaBoost(DecisionStump(constant=False), 4),
    RealAdaBoost(6),
    RealAdaBoost(6, learning_rate=5),
]
# No ratio of these weights equals the tie tolerance, 1e-12, where rounding would decide a tie.
WEIGHT_GENERATORS = {
    "equal": lambda rng: 1,
    "some zero": lambda rng: rng.randrange(3),
    "uneven": lambda rng: 9.0 ** -rng.randrange(32),
    "near the tolerance": lambda rng: rng.choice([1, 1.0137e-12, 0.9871e-12, 3.0173e-13]),
}


@settings(max_examples=150)
# A leaf value near 1e-10, whose third digit is rounding error.
@example(RealAdaBoost(6, learning_rate=5), ["mostly zero"], "near the tolerance", 2, 541)
@given(
    st.sampled_from(MODELS),
    st.lists(st.sampled_from(list(COLUMN_GENERATORS)), min_size=1, max_size=2),
    st.sampled_from(list(WEIGHT_GENERATORS)),
    st.sampled_from([2, 2, 3, 5]),
    st.integers(0, 999),
)
def test_fast_search_matches_exhaustive_search(model, kinds, weight_kind, n_classes, seed):
    rng = Random(seed)
    n_rows = rng.randint(5, 130 if n_classes == 2 else 40)
    dataset = [[COLUMN_GENERATORS[kind](rng, i) for kind in kinds] for i in range(n_rows)]
    labels = rng.choices(range(2 if isinstance(model, RealAdaBoost) else n_classes), k=n_rows)
    data = dataset, labels, [WEIGHT_GENERATORS[weight_kind](rng) for _ in labels]
    with patch_exhaustive_limit(0):
        fast_result = fit_and_describe(model, *data)
    with patch_exhaustive_limit(inf):
        assert fast_result == fit_and_describe(model, *data)


@pytest.mark.parametrize(
    "model, n_classes, n_rows",
    [
        (AdaBoost(n_weak_learner=10), 2, 400),
        *mark_slow((AdaBoost(n_weak_learner=40), 2, 1000)),
        (AdaBoost(n_weak_learner=12), 3, 400),
        (AdaBoost(n_weak_learner=12), 6, 150),
        (AdaBoost(DecisionTree(3), 6), 2, 1000),
        (AdaBoost(DecisionTree(3, "entropy"), 3), 2, 1000),
        (RealAdaBoost(25), 2, 1000),
        (Bagging(n_weak_learner=5), 4, 200),
        (Bagging(DecisionTree(), 2), 2, 700),
    ],
)
def test_fast_search_matches_exhaustive_search_on_large_tables(model, n_classes, n_rows):
    rng = Random(n_rows)
    dataset = [[round(value, 1) for value in x[:2]] for x in hastie_10_2(n_rows)[0]]
    labels = [int(abs(a) + abs(b) + 3 * rng.random()) % n_classes for a, b in dataset]
    fast_result = fit_and_describe(model, dataset, labels)
    with patch_exhaustive_limit(inf):
        assert fast_result == fit_and_describe(model, dataset, labels)


def draw_noise_row(rng, n_classes):
    return [rng.random(), rng.random()], rng.randrange(n_classes)


def draw_nested_box_row(rng, n_classes):
    x = [rng.random(), rng.random()]
    return x, int(n_classes * (2 * max(abs(value - 0.5) for value in x)) ** 2)


def draw_cluster_row(rng, n_classes):
    y = rng.randrange(n_classes)
    return [y + rng.random(), y * 2 % n_classes + rng.gauss(0, 0.3)], y


def draw_discrete_row(rng, n_classes):
    x = [int(rng.random() < p) for p in (0.9, 0.9, 0.5, 0.8)] + rng.choices(range(4), k=3)
    return x, int(sum(x[2:6]) + 2 * rng.random()) // 3 % n_classes


def assert_stumps_match_oracle(model, dataset, labels):
    """Assert that each DecisionStump of `model`, and its ties, equal the oracle's."""
    encoded_labels = [2 * y - 1 for y in labels] if max(labels) == 1 else labels
    for round_ in model.rounds_:
        if type(round_.learner) is DecisionStump:
            expected = find_best_stumps_by_prefix_sums(dataset, round_.weights, encoded_labels)
            assert list_stump_and_ties(round_.learner) == expected


@pytest.mark.parametrize(
    "draw_row", [draw_noise_row, draw_nested_box_row, draw_cluster_row, draw_discrete_row]
)
@pytest.mark.parametrize(
    "n_classes, n_rows, learning_rate",
    [(2, 257, 1.8), (3, 240, 1), *mark_slow((2, 1500, 1), (3, 600, 0.3), (5, 300, 1))],
)
def test_cached_sums_stay_correct_across_rounds(draw_row, n_classes, n_rows, learning_rate):
    rng = Random(n_rows)
    dataset, labels = map(list, zip(*[draw_row(rng, n_classes) for _ in range(n_rows)]))
    model = AdaBoost(n_weak_learner=70, learning_rate=learning_rate).fit(dataset, labels)
    assert_stumps_match_oracle(model, dataset, labels)


@pytest.mark.parametrize("n_classes", [2, 5])
def test_cached_sums_stay_correct_between_other_learner_types(n_classes):
    rng = Random(0)
    dataset, labels = map(list, zip(*[draw_nested_box_row(rng, n_classes) for _ in range(200)]))
    other_learners = [RandomStump(), DecisionTree(2), Resampled(DecisionStump)]
    learner_cycle = cycle(
        learner for other in other_learners for learner in [*[DecisionStump()] * 3, other]
    )
    model = AdaBoost(lambda: deepcopy(next(learner_cycle)), 36)
    assert len(model.fit(dataset, labels).rounds_) == 36
    assert_stumps_match_oracle(model, dataset, labels)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("draw_row", [draw_noise_row, draw_nested_box_row, draw_cluster_row])
def test_sums_in_row_order_match_oracle(draw_row, n_classes):
    """Only some columns are summed in row order, and one of those omits a third of its rows."""
    rng = Random(n_classes)
    rows, labels = map(list, zip(*[draw_row(rng, n_classes) for _ in range(240)]))
    dataset = [[a, rng.randrange(2), b * (i % 3), i % 3] for i, (a, b) in enumerate(rows)]
    with patch("adaboost.fast.split_search.search.MAX_GATHERED_CLASS_ROWS", 0):
        model = AdaBoost(n_weak_learner=25).fit(dataset, labels)
    assert_stumps_match_oracle(model, dataset, labels)


def test_stump_can_exclude_majority_class():
    dataset, weights = [[0, 0], [0, 0], [1, 0], [0, 1]], [100, 10, 50, 51]
    assert str(DecisionStump().fit(dataset, weights, list("abbc"))) == "a if x[1] <= 0.5 else c"


@pytest.mark.parametrize("n_rows", [200, 400, *mark_slow([2000])])
@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_stump_search_resolves_tiny_weight_differences(n_classes, n_rows):
    """Alternate splits nearly tie, with differences as small as the tie tolerance."""
    rng = Random(n_rows)
    dataset = [[i, -i] for i in range(n_rows)]
    labels = [i % n_classes for i in range(n_rows)]
    for perturbation in [1e-4, 1e-6, 1e-9, 1e-10, 1e-11, 1e-12]:
        weights = [1 + perturbation * rng.random() for _ in labels]
        model = AdaBoost(n_weak_learner=1).fit(dataset, labels, weights)
        assert_stumps_match_oracle(model, dataset, labels)


@pytest.mark.parametrize("n_classes", [2, 60])
def test_stump_search_generates_ties_lazily(n_classes):
    n_rows = 1200
    weights = [1e20 if i in (0, n_rows - 1) else 1 for i in range(n_rows)]
    dataset, labels = [[i] for i in range(n_rows)], [i % n_classes for i in range(n_rows)]
    with patch("adaboost.fast.split_search.search.midpoint", wraps=midpoint) as midpoint_spy:
        stump = DecisionStump().fit(dataset, weights, labels)
    assert 1 <= midpoint_spy.call_count <= 11
    if n_classes == 2:
        assert list_stump_and_ties(stump) == find_best_stumps_by_prefix_sums(
            dataset, weights, labels
        )
