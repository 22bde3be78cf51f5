"""The random datasets and exercises of `adaboost.datasets`."""

import re
from fractions import Fraction
from hashlib import sha256
from math import prod

import pytest
from oracle import find_best_stumps, iter_exact_rounds

from adaboost import datasets


@pytest.mark.parametrize("name", ["hastie_10_2", "disc", "moons", "xor"])
def test_generator_is_reproducible_by_seed(name):
    generate = getattr(datasets, name)
    dataset, labels = generate(400, seed=1)
    assert (dataset, labels) == generate(400, seed=1) != generate(400, seed=2)
    assert len(dataset) == 400 and 160 < labels.count(1) == 400 - labels.count(-1) < 240


@pytest.mark.parametrize("name", ["hastie_10_2", "disc", "moons", "xor"])
def test_generator_rejects_more_than_a_million_rows(name):
    with pytest.raises(ValueError, match=r"n is 1000001.*1,000,000 at most"):
        getattr(datasets, name)(1_000_001)


def test_flip_labels_changes_each_selected_label():
    labels = list("abc" * 20)
    noisy_labels = datasets.flip_labels(labels, 0.25, seed=3)
    assert labels == list("abc" * 20) and set(noisy_labels) == set("abc")
    assert sum(label != noisy_label for label, noisy_label in zip(labels, noisy_labels)) == 15


@pytest.mark.parametrize("size", [(8, 1, 3), (6, 2, 2), (10, 2, 4)])
def test_exercise_has_unique_solution_in_short_fractions(size):
    exercises = [datasets.exercise(*size, seed=seed) for seed in range(15)]
    n_rows, n_features, n_rounds = size
    assert exercises[3] == datasets.exercise(*size, seed=3)
    assert len(set(map(str, exercises))) == 15
    for dataset, labels in exercises:
        assert (len(dataset), len(dataset[0])) == (n_rows, n_features)
        assert all(type(value) is int and 0 < value < 20 for x in dataset for value in x)
        weights = [Fraction(1, n_rows)] * n_rows
        rounds = list(iter_exact_rounds(dataset, labels, n_rounds))
        assert len(rounds) == n_rounds
        for stump, error, next_weights in rounds:
            assert find_best_stumps(dataset, weights, labels) == [stump]
            assert stump.left != stump.right
            assert error > 0 and all(w.denominator < 10_000 for w in next_weights)
            weights = next_weights


@pytest.mark.parametrize(
    "size, message", [((4, 1, 1), "cannot be met"), ((500, 1, 3), "30 at most")]
)
def test_exercise_rejects_infeasible_size(size, message):
    with pytest.raises(ValueError, match=message):
        datasets.exercise(*size)


def test_exercise_output_is_unchanged_since_0_2_1():
    sizes = [(8, 1, 3), (6, 2, 2), (12, 2, 3), (10, 2, 5), (16, 3, 6)]
    exercises = [datasets.exercise(*size, seed) for size in sizes for seed in range(3)]
    assert sha256(repr(exercises).encode()).hexdigest()[:16] == "a92c234aa1b1f075"


def test_exercise_has_no_tied_vote():
    for seed in range(12):
        dataset, labels = datasets.exercise(8, 1, 2, seed)
        stumps, errors, _ = zip(*iter_exact_rounds(dataset, labels, 2))
        odds = [(1 - e) / e for e in errors]
        assert 1 not in [
            prod(ratio ** stump(x) for ratio, stump in zip(odds, stumps)) for x in dataset
        ]


def test_class_set_output_is_unchanged_since_0_3_0():
    class_sets = [
        datasets.class_set(8, n_rows, seed=seed) for n_rows, seed in [(12, 0), (10, 1)]
    ]
    assert sha256(repr(class_sets).encode()).hexdigest()[:16] == "e0573c8047607650"


def test_class_set_has_distinct_errors_and_benefits_from_boosting():
    exercises = datasets.class_set(40)
    error_sequences = set()
    for dataset, labels in exercises:
        stumps, errors, _ = zip(*iter_exact_rounds(dataset, labels, 3))
        error_sequences.add(errors)
        odds = [(1 - e) / e for e in errors]
        votes = [prod(ratio ** stump(x) for ratio, stump in zip(odds, stumps)) for x in dataset]
        assert sum((vote > 1) != (y > 0) for vote, y in zip(votes, labels)) < 12 * errors[0]
    assert len(error_sequences) == 40 and datasets.class_set(3) == exercises[:3]
    assert datasets.class_set(1, seed=1) != exercises[:1]


@pytest.mark.slow
@pytest.mark.parametrize("n_students, n_rows", [(30, 8), (80, 12), (300, 10)])
def test_class_set_error_suggests_sufficient_row_count(n_students, n_rows):
    with pytest.raises(ValueError, match="would do") as error:
        datasets.class_set(n_students, n_rows)
    suggested_n_rows = int(re.search(r"n_rows=(\d+)", str(error.value))[1])
    assert len(datasets.class_set(n_students, suggested_n_rows)) == n_students
