"""DecisionTree, compared with an exact exhaustive search and with scikit-learn."""

import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given
from oracle import find_best_split, problems
from pytest import approx
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier
from tables import COLUMN_GENERATORS, NUMERIC_GENERATORS, drop_zero_weights, generate_problem
from tree_checks import WEIGHT_GENERATORS, assert_tree_matches_oracle

from adaboost import AdaBoost, DecisionTree
from adaboost._validation.tables import validate_table
from adaboost.learners.training import TrainingSet


@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 70), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("weight_kind", WEIGHT_GENERATORS)
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tree_matches_brute_force(criterion, weight_kind, seeds):
    for seed in seeds:
        rng = Random(f"{criterion} {weight_kind} {seed}")
        kinds = rng.choices(list(COLUMN_GENERATORS), k=3)
        n_rows = rng.randint(8, 55)
        dataset = [[COLUMN_GENERATORS[kind](rng, i) for kind in kinds] for i in range(n_rows)]
        # Append a column whose splits tie with those of column 0.
        dataset = [[*x, x[0] if kinds[0] == "categorical" else -x[0]] for x in dataset]
        labels = rng.choices(range(rng.choice([2, 3, 7])), k=n_rows)
        weights = [WEIGHT_GENERATORS[weight_kind](rng) for _ in labels]
        assert_tree_matches_oracle(dataset, weights, labels, criterion, depth=3)


@pytest.mark.parametrize("small_weight", [1e-9, 1e-17, 1e-200])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tree_splits_by_small_weights_if_large_weights_have_one_class(criterion, small_weight):
    rng = Random(0)
    dataset = [[rng.random() for _ in range(3)] for _ in range(45)]
    labels = [2, 2, 2, *rng.choices(range(3), k=42)]
    weights = [1, 0.7, 0.3, *(small_weight * rng.random() for _ in range(42))]
    assert_tree_matches_oracle(dataset, weights, labels, criterion, depth=3)


@pytest.mark.parametrize("small_weight", [1e-150, 1e-161, 1e-162, 1e-250])
def test_tree_splits_node_whose_squared_weights_underflow(small_weight):
    rng = Random(1)
    dataset = [[9, 9, 9]] + [[rng.random() for _ in range(3)] for _ in range(45)]
    labels = [3, *rng.choices(range(3), k=45)]
    weights = [1, *(small_weight * rng.random() for _ in range(45))]
    assert_tree_matches_oracle(dataset, weights, labels, "gini", depth=2)


@pytest.mark.parametrize("last_weight", [0.1, 0.0])
def test_predict_rows_is_independent_of_other_trees_on_training_set(last_weight):
    data = TrainingSet(validate_table([[0], [1], [2], [3]]), list("abba"))
    first_tree = DecisionTree(1).fit(data, [0.1, 0.2, 0.3, 0.4], data.labels)
    second_tree = DecisionTree(1).fit(data, [0.4, 0.3, 0.2, last_weight], data.labels)
    assert first_tree.predict_rows(data) == list("bbba")
    assert second_tree.predict_rows(data) == list("abbb")


def test_leaf_predicts_first_class_on_tie_within_rounding():
    tree = DecisionTree().fit([[0]] * 4, [0.3, 0.1, 0.2 + 1e-15, 0.1], list("abbc"))
    assert str(tree) == "always a"


@pytest.mark.parametrize("learning_rate", [1, 0.5])
@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_tree_of_depth_one_reproduces_scikit_learn_rounds(n_classes, learning_rate):
    x, y = make_classification(400, 6, n_informative=4, n_classes=n_classes, random_state=1)
    x = x.astype(np.float32)
    model = AdaBoost(DecisionTree(1), 25, learning_rate).fit(x[:300], y[:300])
    reference = AdaBoostClassifier(n_estimators=25, learning_rate=learning_rate)
    reference.fit(x[:300], y[:300])
    assert [round_.error for round_ in model.rounds_] == approx(reference.estimator_errors_)
    assert [round_.alpha for round_ in model.rounds_] == approx(
        reference.estimator_weights_ / 2
    )
    assert model.predict(x) == reference.predict(x).tolist()
    assert model.feature_importances_ == approx(reference.feature_importances_)


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tree_predictions_match_scikit_learn(criterion, n_classes):
    x, y = make_classification(900, 6, n_informative=4, n_classes=n_classes, random_state=2)
    x = x.astype(np.float32)
    weights = np.random.default_rng(0).random(900)
    reference = DecisionTreeClassifier(criterion=criterion, max_depth=4, random_state=0)
    expected = reference.fit(x, y, weights).predict(x).tolist()
    assert DecisionTree(4, criterion).fit(x, weights, y).predict(x) == expected


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("kind", NUMERIC_GENERATORS)
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tree_root_split_matches_brute_force(criterion, kind, n_classes):
    for seed in range(3):
        problem = generate_problem(kind, n_classes, seed, n_rows=90)
        root = DecisionTree(1, criterion).fit(*problem)._predictor.nodes[0]
        split = (root.feature, root.threshold) if hasattr(root, "feature") else None
        assert split == find_best_split(*drop_zero_weights(*problem), criterion)


@given(problems())
def test_tree_without_depth_limit_predicts_majority_of_duplicate_rows(problem):
    dataset, labels = problem
    predictions = DecisionTree().fit(dataset, [1] * len(labels), labels).predict(dataset)
    for x, prediction in zip(dataset, predictions):
        duplicate_labels = [y for other, y in zip(dataset, labels) if other == x]
        assert prediction == max(sorted(duplicate_labels), key=duplicate_labels.count)


def test_tree_of_depth_two_learns_xor():
    corners, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    assert AdaBoost(DecisionTree(max_depth=2)).fit(corners, labels).predict(corners) == labels


def test_tree_supports_depth_beyond_recursion_limit():
    dataset, labels = [[x] for x in range(1200)], [0, 1] * 600
    model = pickle.loads(pickle.dumps(AdaBoost(DecisionTree()).fit(dataset, labels)))
    assert " " * 4 * 1100 in str(model.rounds_[0].learner)
    assert model.predict(dataset) == labels and len(model.explain()) < 1000


@pytest.mark.parametrize("max_depth", [0, -1, 1.5])
def test_tree_rejects_invalid_max_depth(max_depth):
    with pytest.raises(ValueError, match="max_depth"):
        DecisionTree(max_depth)


def test_tree_rejects_invalid_criterion():
    with pytest.raises(ValueError, match='choose "gini" or "entropy"'):
        DecisionTree(criterion="gain")
