"""Histograms and estimates never rule out a tree's best split, and do rule out most others."""

from fractions import Fraction
from itertools import product
from math import log
from random import Random
from unittest.mock import patch

import oracle
import pytest
from pytest import approx
from tables import COLUMN_GENERATORS
from tree_checks import WEIGHT_GENERATORS, assert_tree_matches_oracle, to_nested_tuples

from adaboost import AdaBoost, DecisionTree
from adaboost.datasets import hastie_10_2
from adaboost.fast.split_search import candidates
from adaboost.fast.split_search.candidates import CandidateSelector, NodeSearch
from adaboost.fast.split_search.estimates import EntropyEstimator, GiniEstimator
from adaboost.fast.split_search.histograms import Histograms
from adaboost.learners import tree

CRITERIA = ["gini", "entropy"]


def patch_with_spy(owner, name):
    """Patch the method `name` of the class `owner` with a mock that records its calls."""
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


@pytest.fixture
def forced_histograms(monkeypatch):
    """Use histograms, with about four bins for each feature, in every node of every table."""
    monkeypatch.setattr(tree, "MAX_SMALL_TABLE_ROWS", 0)
    monkeypatch.setattr(tree, "MAX_FULL_SWEEP_ROWS", 0)
    monkeypatch.setattr(candidates, "MIN_BINS_PER_FEATURE", 4)
    monkeypatch.setattr(candidates, "BINS_PER_SQRT_ROW", 0)
    monkeypatch.setattr(candidates, "SINGLE_VALUE_BIN_COST", (0, 0))
    monkeypatch.setattr(candidates, "INNER_SPLIT_BIN_COST", (0, 0))
    with patch_with_spy(Histograms, "subtract") as subtract_spy:
        yield
    assert subtract_spy.called


def generate_tied_dataset(rng, kinds, row_count):
    """Return columns of `kinds`, and then two whose splits tie with those of column 0."""
    dataset = [[COLUMN_GENERATORS[kind](rng, i) for kind in kinds] for i in range(row_count)]
    return [[*x, x[0] if kinds[0] == "categorical" else -x[0], x[0]] for x in dataset]


@pytest.mark.usefixtures("forced_histograms")
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 70), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("weight_kind", WEIGHT_GENERATORS)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_forced_histograms_match_brute_force(criterion, weight_kind, seeds):
    for seed in seeds:
        rng = Random(f"histograms {criterion} {weight_kind} {seed}")
        kinds = rng.choices(list(COLUMN_GENERATORS), k=3)
        dataset = generate_tied_dataset(rng, kinds, row_count=rng.randint(12, 45))
        labels = rng.choices(range(rng.choice([2, 3, 12])), k=len(dataset))
        weights = [WEIGHT_GENERATORS[weight_kind](rng) for _ in labels]
        assert_tree_matches_oracle(dataset, weights, labels, criterion, depth=3)


@pytest.mark.usefixtures("forced_histograms")
@pytest.mark.parametrize("small_weight", [1e-6, 1e-12, 1e-16, 1e-30, 1e-162])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_histograms_resolve_small_weights_after_large_weights_leave(criterion, small_weight):
    """The first split removes four rows. Subtracting them would leave only rounding errors."""
    rng = Random(0)
    dataset = [[int(i < 4), rng.randrange(4), rng.random(), rng.random()] for i in range(40)]
    dataset[:4] = [[1, 3, 0.9, 0.9]] * 4
    labels = [0, 0, 1, 2, *rng.choices(range(3), k=36)]
    weights = [0.7, 0.3, 0.2, 0.1, *(small_weight * rng.random() for _ in range(36))]
    assert_tree_matches_oracle(dataset, weights, labels, criterion, depth=3)


@pytest.mark.parametrize(
    "kinds, class_count, row_count",
    [
        (["distinct"], 2, 170),
        (["few values", "categorical", "binary"], 20, 170),
        pytest.param(
            ["mostly maximum", "distinct", "categorical"], 5, 400, marks=pytest.mark.slow
        ),
    ],
)
@pytest.mark.parametrize("weight_kind", ["equal", "some zero", "uneven"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_default_histograms_match_brute_force(
    criterion, weight_kind, kinds, class_count, row_count
):
    rng = Random(f"{criterion} {weight_kind} {class_count}")
    weights = []
    while sum(map(bool, weights)) < row_count:
        weights.append(WEIGHT_GENERATORS[weight_kind](rng))
    dataset = generate_tied_dataset(rng, kinds, len(weights))
    labels = rng.choices(range(class_count), k=len(weights))
    with patch_with_spy(NodeSearch, "search_histograms") as search_spy:
        assert_tree_matches_oracle(dataset, weights, labels, criterion, depth=2)
    assert search_spy.called


@pytest.mark.parametrize("class_count", [2, 5])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_boosted_trees_match_full_sweep_on_large_table(criterion, class_count):
    rng = Random(class_count)
    kinds = ["distinct", "distinct", "mostly maximum", "categorical"]
    dataset = generate_tied_dataset(rng, kinds, row_count=1500)
    labels = [int(4 * x[0] * x[1] + 3 * rng.random()) % class_count for x in dataset]

    def fit_trees():
        model = AdaBoost(DecisionTree(4, criterion), 5, learning_rate=1.5).fit(dataset, labels)
        return [to_nested_tuples(round_.learner._predictor.nodes) for round_ in model.rounds_]

    with patch_with_spy(Histograms, "subtract") as subtract_spy:
        trees = fit_trees()
    assert subtract_spy.called
    with patch.object(tree, "MAX_SMALL_TABLE_ROWS", len(dataset)):
        assert trees == fit_trees()


def compute_gini_purity(side):
    return sum(side) - oracle.gini(side)


def compute_entropy_purity(side):
    return sum(w * log(Fraction(w, sum(side))) for w in side if w)


@pytest.mark.parametrize("class_count", [2, 3, 5])
@pytest.mark.parametrize(
    "estimator_type, compute_purity",
    [(GiniEstimator, compute_gini_purity), (EntropyEstimator, compute_entropy_purity)],
)
def test_bin_bound_covers_every_row_order(estimator_type, compute_purity, class_count):
    """Purity is convex, so it is greatest with each class of the bin wholly on one side."""
    rng = Random(class_count)
    classes = list(range(class_count))
    for _ in range(150):
        above = [rng.choice([1, 30, 100, 101]) for _ in classes]
        below = [rng.choice([weight, weight, 5]) for weight in above]
        inside = [rng.choice([1, 10, 10, 40]) for _ in classes]
        totals = list(map(sum, zip(above, inside, below)))
        purities = []
        for moved in product(*[(0, weight) for weight in inside]):
            side = list(map(sum, zip(above, moved)))
            other_side = [total - weight for total, weight in zip(totals, side)]
            purities.append(compute_purity(side) + compute_purity(other_side))
        sides = [tuple(above), tuple(map(sum, zip(above, inside)))]
        estimator = estimator_type(classes, totals, max_steps=100)
        edge_purities, bounds = estimator.estimate_edges_and_bins(
            sides, list(map(sum, sides)), [(1, 0)]
        )
        tolerance = 4 * estimator.error_bound
        assert edge_purities == approx([purities[0], purities[-1]], abs=tolerance)
        assert bounds[0] >= max(purities) - tolerance


@pytest.mark.parametrize("criterion", CRITERIA)
def test_selection_sweeps_few_bins_and_needs_no_exact_sweep_without_ties(criterion):
    dataset, _ = hastie_10_2(1000)
    labels = [int(x[6] > 0.25) for x in dataset]
    with (
        patch_with_spy(NodeSearch, "sweep_rows") as sweep_spy,
        patch.object(tree, "find_split_by_sweep") as exact_sweep_mock,
    ):
        root = DecisionTree(1, criterion).fit(dataset, None, labels)._predictor.nodes[0]
    assert (root.feature, root.threshold) == (6, approx(0.25, abs=0.01))
    assert sum(len(call.args[2]) for call in sweep_spy.call_args_list) < 600  # of 10,000 values
    assert not exact_sweep_mock.called


@pytest.mark.parametrize("row_count, is_selector_used", [(30, False), (31, True)])
def test_small_table_creates_no_selector(row_count, is_selector_used):
    with patch_with_spy(CandidateSelector, "__init__") as init_spy:
        AdaBoost(DecisionTree(2)).fit(*hastie_10_2(row_count))
    assert init_spy.called == is_selector_used
