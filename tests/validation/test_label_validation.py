"""Validation of labels at fit and at evaluation."""

import enum
import itertools
import math

import numpy as np
import pandas as pd
import pytest
from example_fit import EXPECTED_ERRORS, X, Y, fit_model, get_round_errors
from pytest import approx

from adaboost import AdaBoost, BestRule, train_test_split

Vote = enum.Enum("Vote", "NO YES")


@pytest.mark.parametrize(
    "negative, positive",
    [(0, 1), (1, 2), (False, True), ("no", "yes"), (0.0, 1.0), tuple(Vote)],
)
def test_predict_returns_original_labels(negative, positive):
    labels = [positive if y == 1 else negative for y in Y]
    model = fit_model(labels=labels)
    assert get_round_errors(model) == EXPECTED_ERRORS and model.classes_ == [negative, positive]
    assert model.predict(X) == model.predict_labels_ == labels
    assert type(model.predict([0])) is type(positive)


@pytest.mark.parametrize(
    "labels, message",
    [
        ([1] * 10, "only one class, 1"),
        ([*Y[:9], math.nan], r"labels\[9\] is nan"),
        ([*Y[:9], math.inf], r"labels\[9\] is inf"),
        ([None, *Y[1:]], r"labels\[0\] is None"),
        (pd.Series([*Y[:9], None], dtype="Int64"), r"labels\[9\] is <NA>"),
        ([*Y[:9], "a"], r"labels\[9\] is 'a' but labels\[0\] is 1"),
        (Y[:9], "9 entries; give 10, one for each row"),
        ([0.37 + i for i in range(10)], "this is a classifier"),
        (np.array(Y)[:, None], r"labels\[0\] is \[1\]; give one flat list"),
        (pd.DataFrame({"y": Y}), "labels is a frame"),
        ("+++---+++-", "must be a list"),
        (itertools.cycle([1, -1]), "more than 10 entries"),
        (["apple", "pear"] * 4 + ["Apple", "pear"], r"labels\[8\] is 'Apple' but labels\[0\]"),
        (["apple", "pear"] * 4 + ["apple ", "pear"], "'apple ' but"),
        (["apple", "pear"] * 4 + ["apple.", "pear"], "'apple.' but"),
        (["apple", "pear"] * 4 + ["apple\0", "pear"], r"labels\[8\].*spell them alike"),
        (["apple", "pear"] * 4 + ["\ufeffapple", "pear"], r"labels\[8\].*spell them alike"),
        (["caf\xe9", "tea"] * 4 + ["cafe\u0301", "tea"], r"u0301.*xe9"),
    ],
)
def test_fit_rejects_invalid_labels(labels, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit_model(labels=labels)


def test_evaluation_handles_unseen_labels_and_label_types():
    with pytest.raises(TypeError, match=r"labels\[0\] is '1' but the classes at fit"):
        fit_model().score(X, map(str, Y))
    with pytest.raises(ValueError, match=r"labels\[0\] is 7, which was not a class at fit"):
        fit_model().margins([[0]], [7])
    assert fit_model().score([[0], [0]], [1, 7]) == 0.5


@pytest.mark.parametrize("names", [("a", "A"), ("A+", "A")])
def test_fit_accepts_similar_but_distinct_labels(names):
    assert get_round_errors(fit_model(labels=[names[y > 0] for y in Y])) == EXPECTED_ERRORS


def test_evaluation_rejects_recoded_labels():
    income = [">50K" if y > 0 else "<=50K" for y in Y]
    for labels, recoded in [
        (Y, [max(y, 0) for y in Y]),
        (income, [y + "." for y in income]),
        (income, ["<=50K"] * 9 + [">50k"]),
        ([0, 1, 2, 0, 1] * 2, [1, 2, 3, 1, 2] * 2),
    ]:
        model = fit_model(labels=labels)
        for evaluate in (model.score, model.error_curve):
            with pytest.raises(ValueError, match="encoded differently than at fit"):
                evaluate(X, recoded)
    assert fit_model().score(X, [7, 7, *Y[2:]]) == 0.8


def test_score_rejects_renamed_class_but_accepts_rare_new_class():
    dataset = [[0], [1], [2]] * 10
    model = fit_model(dataset, ["cat", "dog", "hen"] * 10)
    with pytest.raises(ValueError, match="'chicken', which was not a class at fit"):
        model.score(dataset, ["cat", "dog", "chicken"] * 10)
    assert model.score([[0], [1]] * 10, ["cat", "dog"] * 9 + ["fox"] * 2) == 0.9


def test_score_rejects_renamed_class_from_half_the_mean_class_size():
    model = fit_model([[0], [1], [2]] * 10, ["cat", "dog", "hen"] * 10)
    # 30 rows of 3 classes have a mean class size of 10, so the limit is 5 rows.
    dataset = [[0]] * 13 + [[1]] * 12 + [[2]] * 5
    with pytest.raises(ValueError, match=r"labels\[25\] is 'chicken'"):
        model.score(dataset, ["cat"] * 13 + ["dog"] * 12 + ["chicken"] * 5)
    dataset = [[0]] * 13 + [[1]] * 13 + [[2]] * 4
    accuracy = model.score(dataset, ["cat"] * 13 + ["dog"] * 13 + ["chicken"] * 4)
    assert accuracy == approx(26 / 30)


def test_fit_rejects_ids_as_labels():
    with pytest.raises(ValueError, match="not classes"):
        fit_model([[i] for i in range(500)], [0, *range(499)])


def test_index_check_rejects_series_in_different_order_than_frame():
    frame = pd.DataFrame(X)
    series = pd.Series(Y)
    for operation in [
        lambda: fit_model(frame, series[::-1]),
        lambda: fit_model(frame, Y, sample_weight=series.abs()[::-1]),
        lambda: fit_model().score(frame, series[::-1]),
        lambda: train_test_split(frame[::-1], series),
    ]:
        with pytest.raises(ValueError, match=r"another order.*\.loc.*by position"):
            operation()
    assert get_round_errors(fit_model(frame[::-1], series[::-1])) == EXPECTED_ERRORS


@pytest.mark.parametrize(
    "negative, positive",
    [
        ("-", "+"),
        ("\u2212", "+"),
        ("-1", "+1"),
        ("\u22121", "+1"),
        ("\u22121", "1"),
        ("Rh-", "Rh+"),
    ],
)
def test_fit_encodes_signed_labels_by_their_sign(negative, positive):
    labels = [positive if y == 1 else negative for y in Y]
    model = fit_model(labels=labels)
    assert model.classes_ == [negative, positive] and model.predict(X) == labels
    assert str(model.rounds_[0].learner) == "+1 if x <= 2.5 else -1"
    assert model.decision_function(X) == fit_model().decision_function(X)
    rule_pool = BestRule({"low": lambda x: x[0] < 3})
    assert AdaBoost(rule_pool, 1).fit(X, labels).rounds_[0].error == approx(0.3)


@pytest.mark.parametrize(
    "invalid_label, message", [("", "missing"), ("NaN", "missing"), ("1.0", "alike")]
)
def test_fit_rejects_missing_or_misspelled_text_labels(invalid_label, message):
    with pytest.raises(ValueError, match=rf"labels\[9\].*{message}"):
        fit_model(labels=["0", "1", "1"] * 3 + [invalid_label])


@pytest.mark.parametrize("shift", [-1, 1])
@pytest.mark.parametrize("labels", [[0, 1] * 20 + [2], [0] + [1, 2] * 20])
def test_score_rejects_labels_offset_by_one(labels, shift):
    dataset = [[y] for y in labels]
    with pytest.raises(ValueError, match="encoded differently"):
        fit_model(dataset, labels).score(dataset, [y + shift for y in labels])


def test_index_error_suggests_valid_fixes():
    shuffled = pd.Series(Y).sample(frac=1, random_state=0)
    frame = pd.DataFrame(X)
    reindexed_frame = pd.DataFrame([X[i] for i in shuffled.index])
    for table, fixed_labels in [
        (frame, shuffled.loc[frame.index]),
        (reindexed_frame, shuffled.to_numpy()),
    ]:
        with pytest.raises(ValueError, match=r"iloc\[0\].*\.loc\[dataset.*to_numpy"):
            fit_model(table, shuffled)
        assert get_round_errors(fit_model(table, fixed_labels)) == EXPECTED_ERRORS


@pytest.mark.parametrize("classes", [["AA", "Aa"], ["Yes", "yes"], ["a", "a "], ["A+", "a+"]])
def test_classes_without_minus_sign_are_sorted(classes):
    labels = pd.Series([classes[y > 0] for y in Y], dtype="category")
    assert fit_model(labels=labels).classes_ == classes
