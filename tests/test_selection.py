"""Train/test splits, cross-validation and grid search."""

from collections import Counter

import pandas as pd
import pytest

from adaboost import (
    AdaBoost,
    Bagging,
    DecisionStump,
    DecisionTree,
    cross_val_score,
    grid_search,
    train_test_split,
)
from adaboost.datasets import moons, watermelon, xor

SORTED_DATA = [[i] for i in range(100)], ["a"] * 60 + ["b"] * 30 + ["c"] * 10


def test_train_test_split_is_stratified_seeded_and_complete():
    x_train, x_test, y_train, y_test = split = train_test_split(*SORTED_DATA, test_size=0.2)
    assert Counter(y_test) == {"a": 12, "b": 6, "c": 2}
    assert sorted(zip(x_train + x_test, y_train + y_test)) == list(zip(*SORTED_DATA))
    assert (
        split
        == train_test_split(*SORTED_DATA, 0.2)
        != train_test_split(*SORTED_DATA, 0.2, seed=1)
    )


def test_train_test_split_keeps_singleton_class_in_training_and_column_names():
    frame = pd.DataFrame({"size": range(7)})
    x_train, _, y_train, _ = train_test_split(frame, list("abbbbbb"), 0.6)
    assert "a if size <=" in str(DecisionStump().fit(x_train, None, y_train))


def test_train_test_split_keeps_training_row_of_every_class():
    _, _, y_train, _ = train_test_split([[i] for i in range(6)], list("aabbcc"), 0.9)
    assert y_train == ["a", "b", "c"]


@pytest.mark.parametrize("test_size", [0, 1, 0.001, 25, -0.1])
def test_train_test_split_rejects_invalid_test_size(test_size):
    with pytest.raises(ValueError, match="test_size"):
        train_test_split(*SORTED_DATA, test_size)


def test_cross_val_score_holds_out_each_row_once_in_stratified_folds():
    held_out = []

    class RecordingStump(DecisionStump):
        def fit(self, dataset, weights, labels):
            assert Counter(labels) == {0: 48, 1: 24, 2: 8}
            held_out.extend(x for x in SORTED_DATA[0] if x not in dataset)
            return super().fit(dataset, weights, labels)

    model = AdaBoost(RecordingStump, 1)
    assert cross_val_score(model, *SORTED_DATA) == pytest.approx([0.9] * 5, abs=0.051)
    assert sorted(held_out) == SORTED_DATA[0] and not hasattr(model, "rounds_")


@pytest.mark.parametrize(
    "model, extra_grid, labeled_dataset",
    [
        (AdaBoost(), {"learning_rate": [0.1, 1]}, moons(60)),
        (AdaBoost(), {"weak_learner": [DecisionStump, DecisionTree(3)]}, xor(60)),
        (Bagging(), {"seed": [1, 2]}, moons(60)),
    ],
)
def test_grid_search_scores_equal_those_of_separate_fits(model, extra_grid, labeled_dataset):
    result = grid_search(
        model, {"n_weak_learner": [8, 2, 15], **extra_grid}, *labeled_dataset, cv=3
    )
    assert len(result.results_) == 6
    for setting, scores in result.results_:
        assert scores == cross_val_score(type(model)(**setting), *labeled_dataset, cv=3)
    assert result.best_score_ == pytest.approx(
        max(sum(scores) / 3 for _, scores in result.results_)
    )
    refit = type(model)(**result.best_params_).fit(*labeled_dataset)
    assert result.best_model_ == refit
    assert result.best_model_.error_curve(*labeled_dataset) == refit.error_curve(
        *labeled_dataset
    )


@pytest.mark.parametrize(
    "first_scores, second_scores, expected_size",
    [([0.7, 0.6], [0.5, 0.8], 1), ([0.9, 0.9], [0.9, 0.9001], 2)],
    ids=["equal but for rounding", "one row in ten thousand better"],
)
def test_grid_search_selects_first_setting_only_on_rounding_tie(
    first_scores, second_scores, expected_size
):
    accuracies = {1: iter(first_scores), 2: iter(second_scores)}

    class ScriptedScoreModel(AdaBoost):
        def score(self, dataset, labels):
            return next(accuracies[self.n_weak_learner])

    assert sum(first_scores) < sum(second_scores)
    result = grid_search(ScriptedScoreModel(), {"n_weak_learner": [1, 2]}, *moons(20), cv=2)
    assert result.best_params_ == {"n_weak_learner": expected_size}


def test_grid_search_reports_one_fit_per_fold_and_prints_table(capsys):
    grid = {"n_weak_learner": [2, 9], "weak_learner": [DecisionStump, DecisionTree(2)]}
    result = grid_search(AdaBoost(), grid, *moons(40), cv=2, verbose=True)
    progress = capsys.readouterr().err.splitlines()
    assert len(progress) == 4 and all("n_weak_learner=9" in line for line in progress)
    assert len(str(result).splitlines()) == 6 and "DecisionTree(max_depth=2)" in str(result)
    assert result._repr_html_().count("<tr>") == 5


@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"param_grid": {"n_estimators": [5]}}, "'n_estimators'.*choose from weak_learner"),
        ({"param_grid": {"n_weak_learner": 5}}, "a list of values"),
        ({"param_grid": {"n_weak_learner": []}}, "is empty"),
        ({"param_grid": {"n_weak_learner": [5, 0]}}, "n_weak_learner is 0"),
        ({"cv": 101}, "cv is 101.*100 at most"),
        ({"labels": [*SORTED_DATA[1][:99], "d"]}, r"labels\[99\] is the only row of class 'd'"),
        ({"cv": 1}, "cv is 1"),
        ({"model": AdaBoost}, "pass an instance"),
    ],
)
def test_grid_search_rejects_invalid_arguments(overrides, message):
    arguments = {
        "model": AdaBoost(),
        "param_grid": {},
        "dataset": SORTED_DATA[0],
        "labels": SORTED_DATA[1],
    }
    with pytest.raises((ValueError, TypeError), match=message):
        grid_search(**arguments | overrides)


def test_grid_search_error_names_failing_setting():
    with pytest.raises(ValueError, match=r"at fold 1/5: learning_rate=1000000.0"):
        grid_search(AdaBoost(), {"learning_rate": [1, 1e6]}, *moons(40))


def test_grid_search_note_does_not_blame_param_grid_for_data_error():
    with pytest.raises(ValueError, match="does better") as caught:
        grid_search(AdaBoost(), {"n_weak_learner": [3]}, [[0]] * 20, [0, 1] * 10)
    assert caught.value.__notes__ == ["grid_search was at fold 1/5: n_weak_learner=3"]


def test_cross_val_score_with_one_fold_per_row_is_leave_one_out():
    dataset, labels = watermelon()
    expected = []
    for i in range(17):
        model = AdaBoost().fit(dataset[:i] + dataset[i + 1 :], labels[:i] + labels[i + 1 :])
        expected.append(float(model.predict(dataset[i]) == labels[i]))
    assert cross_val_score(AdaBoost(), dataset, labels, cv=17) == expected


@pytest.mark.parametrize("cv", [3, 11, 45, 99])
def test_cross_val_score_trains_on_every_class_when_cv_exceeds_class_size(cv):
    dataset = SORTED_DATA[0]
    labels = ["a"] * 68 + ["b"] * 30 + ["c"] * 2
    test_sets = []

    class RecordingModel(AdaBoost):
        def score(self, dataset, labels):
            assert self.classes_ == ["a", "b", "c"]
            test_sets.append(dataset)
            return super().score(dataset, labels)

    assert len(cross_val_score(RecordingModel(n_weak_learner=1), dataset, labels, cv)) == cv
    assert sorted(row for rows in test_sets for row in rows) == dataset
    assert {len(rows) for rows in test_sets} == {100 // cv, 100 // cv + 1}


def test_train_test_split_excludes_singleton_classes_from_test_fraction():
    labels = [f"c{i}" for i in range(30)] + ["z"] * 12
    _, _, y_train, y_test = train_test_split([[i] for i in range(42)], labels)
    assert (y_train.count("z"), y_test) == (9, ["z"] * 3)
