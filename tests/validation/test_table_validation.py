"""Validation of datasets and samples: containers, cells and column names."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from example_fit import EXPECTED_ERRORS, X, Y, fit_model, get_round_errors

from adaboost.datasets import toy_example


@pytest.mark.parametrize(
    "dataset, message",
    [
        ([], "dataset is empty"),
        ([[], []], r"dataset\[0\] is empty"),
        ([[0, 1], [2]], r"dataset\[1\] has 1 columns but dataset\[0\] has 2"),
        ([[0, 1], [2, math.nan]], r"dataset\[1\]\[1\] is nan"),
        ([[0, math.inf], [2, -math.inf]], r"dataset\[0\]\[1\] is inf"),
        ([[0, 1], [Decimal("NaN"), 1]], r"dataset\[1\]\[0\] is nan"),
        ([[0, 1], [None, 1]], r"dataset\[1\]\[0\] is None"),
        ([[0, 1], [2, 1j]], r"dataset\[1\]\[1\] is 1j"),
        ([[0, 1], [2, "5.1"]], r"dataset\[1\]\[1\] is the text '5.1'.*float\(\)"),
        ([["a", "b"], [2, 1]], r"dataset\[0\]\[0\].*header"),
        ([[0, 1], {"a": 1, "b": 2}], r"dataset\[1\] is .*a row of numbers"),
        (np.ma.masked_equal([[0, 1], [2, 3]], 3), r"dataset\[1\]\[1\] is None"),
        ([[0, 1], [2, np.ma.masked]], r"dataset\[1\]\[1\] is None"),
        (np.array([[0, 1], [2, math.nan]]), r"dataset\[1\]\[1\] is nan"),
        (pl.DataFrame({"a": [0, 1], "b": [1, None]}), r"dataset\[1\]\[1\] is None"),
    ],
)
def test_fit_and_predict_reject_invalid_tables(dataset, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit_model(dataset, [-1, 1])
    with pytest.raises((ValueError, TypeError), match=message):
        fit_model(*toy_example()).predict(dataset)


def test_fit_rejects_flat_list():
    with pytest.raises(TypeError, match=r"\[\[0\], \[1\], \.\.\.\]"):
        fit_model(list(range(10)))


@pytest.mark.parametrize(
    "x, message",
    [
        ([1, 2, 3], r"3 feature\(s\) but the dataset at fit had 1"),
        ([[1, 2, 3]], r"3 feature\(s\) but the dataset at fit had 1"),
        ([math.nan], r"x\[0\] is nan"),
        (1.5, r"one sample, such as \[1.5\]"),
    ],
)
def test_predict_rejects_invalid_samples(x, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit_model().predict(x)


@pytest.mark.parametrize(
    "make_table, make_column",
    [
        (lambda: tuple(map(tuple, X)), tuple),
        (lambda: (iter(x) for x in X), iter),
        (lambda: [range(i, i + 1) for i in range(10)], list),
        (lambda: [[Fraction(x)] for (x,) in X], list),
        (lambda: [[Decimal(x)] for (x,) in X], list),
        (lambda: np.array(X, dtype=np.float32), np.array),
        (lambda: np.array(X, dtype=np.longdouble), pa.array),
        (lambda: list(np.array(X)), lambda y: list(np.array(y))),
        (lambda: [[np.uint8(x)] for (x,) in X], list),
        (lambda: pd.DataFrame(X, index=range(9, -1, -1)), lambda y: pd.Series(y, [5] * 10)),
        (lambda: pd.DataFrame(X, dtype="Int64"), list),
        (lambda: pl.DataFrame(X, orient="row"), pl.Series),
    ],
)
def test_fit_treats_other_containers_like_lists(make_table, make_column):
    model = fit_model(make_table(), make_column(Y), sample_weight=make_column([1] * 10))
    assert get_round_errors(model) == EXPECTED_ERRORS and model.predict(make_table()) == Y
    assert {type(y) for y in model.predict(make_table())} == {int}
    assert type(model.rounds_[0].learner.threshold_) is float


def test_fit_accepts_bool_features():
    assert fit_model([[False], [np.True_]], ["a", "b"]).predict(np.array([True])) == "b"


@pytest.mark.parametrize("frame_class", [pd.DataFrame, pl.DataFrame])
def test_model_uses_frame_column_names_and_checks_their_order(frame_class):
    dataset, labels = toy_example()
    table = frame_class(dict(zip("ab", zip(*dataset))))
    model = fit_model(table, labels)
    assert str(model.rounds_[0].learner) == "+1 if a <= 2.5 else -1"
    assert model.predict(dataset) == labels
    with pytest.raises(
        ValueError, match=r"\['b', 'a'\] but the columns at fit were \['a', 'b'\]"
    ):
        model.predict(table[["b", "a"]])
    with pytest.raises(ValueError, match=r"\['b', 'a'\] but the columns at fit"):
        model.predict(pd.Series({"b": 1, "a": 2}))


def test_fit_preserves_large_integers_in_mixed_frame():
    table = pd.DataFrame({"id": [2**60, 2**60 + 1], "same": [0.5, 0.5]})
    assert fit_model(table, [0, 1]).predict(table) == [0, 1]


def test_predict_checks_column_names_of_pandas_rows():
    dataset, labels = toy_example()
    frame = pd.DataFrame(dataset, columns=["a", "b"])
    model = fit_model(frame, labels)
    assert model.predict([row for _, row in frame.iterrows()]) == labels
    for rows in ([frame[["b", "a"]].iloc[0]], pd.Series({"a": 1, "c": 2})):
        with pytest.raises(ValueError, match=r"but the columns at fit were \['a', 'b'\]"):
            model.predict(rows)
    with pytest.raises(ValueError, match=r"dataset\[1\] has the columns \['b', 'a'\]"):
        model.predict([frame.iloc[0], frame[["b", "a"]].iloc[1]])


def test_predict_checks_field_order_of_records_and_named_tuples():
    dataset, labels = toy_example()
    frame = pd.DataFrame(dataset, columns=["a", "b"])
    for convert in (
        pd.DataFrame.to_records,
        lambda frame, index: list(frame.itertuples(index)),
    ):
        in_order = convert(frame, index=False)
        swapped = convert(frame[["b", "a"]], index=False)
        for model in (fit_model(frame, labels), fit_model(in_order, labels)):
            assert model.predict(in_order) == [model.predict(x) for x in in_order] == labels
            for samples in (swapped, swapped[0]):
                with pytest.raises(ValueError, match=r"\['b', 'a'\] but the columns at fit"):
                    model.predict(samples)
    frame_with_spaces = frame.set_axis(["an a", "a b"], axis=1)
    assert (
        fit_model(frame_with_spaces, labels).predict(
            list(frame_with_spaces.itertuples(index=False))
        )
        == labels
    )


def test_fit_rejects_duplicate_column_names():
    dataset, labels = toy_example()
    for table, names in [
        (pd.DataFrame(dataset, columns=["a", "a"]), None),
        (dataset, ["a", "a"]),
    ]:
        with pytest.raises(ValueError, match=r"names \('a', 'a'\) have a duplicate"):
            fit_model(table, labels, names=names)


@pytest.mark.parametrize("make_names, count", [(list, "5"), (iter, "more than 1")])
def test_names_error_does_not_report_truncated_length(make_names, count):
    with pytest.raises(ValueError, match=f"names has {count} entries; give 1"):
        fit_model(names=make_names("abcde"))
