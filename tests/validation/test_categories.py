"""A category in another representation at predict time is matched or rejected."""

import pickle
from io import StringIO
from itertools import combinations
from math import inf, nan

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import ensemble

from adaboost import (
    AdaBoost,
    Bagging,
    DecisionStump,
    DecisionTree,
    RealAdaBoost,
    cross_val_score,
    train_test_split,
)
from adaboost.sklearn import AdaBoostClassifier

FIT_FUNCTIONS = {
    "AdaBoost": lambda x, y: AdaBoost(n_weak_learner=3).fit(x, y),
    "RealAdaBoost": lambda x, y: RealAdaBoost(3).fit(x, y),
    "Bagging": lambda x, y: Bagging(DecisionTree(2), 5).fit(x, y),
    "DecisionStump": lambda x, y: DecisionStump().fit(x, None, y),
    "AdaBoostClassifier": lambda x, y: AdaBoostClassifier(n_estimators=3).fit(x, y),
    "AdaBoostClassifier[0]": lambda x, y: AdaBoostClassifier(n_estimators=3).fit(x, y)[0],
}
parametrize_fit = pytest.mark.parametrize("fit", FIT_FUNCTIONS.values(), ids=FIT_FUNCTIONS)


def make_categorical_frame(values, **options):
    return pd.DataFrame({"c": pd.Categorical(values, **options)})


def apply_csv_round_trip(frame, **options):
    return pd.read_csv(StringIO(frame.to_csv(index=False)), **options)


@parametrize_fit
@pytest.mark.parametrize(
    "values",
    [
        ["01234", "02139", "90210"],
        ["1.0", "1.50", "2"],
        ["+1", ".5", "1e3"],
        ["TRUE", "FALSE"],
        [1.0, 1.5, 2.0],
        [0.1, 0.2, 0.3],
        [1e-05, 0.5, 3],
        list(np.float32([0.1, 0.2, 0.3])),
    ],
    ids=str,
)
def test_predict_matches_number_to_category_of_equal_value(fit, values):
    frame = make_categorical_frame(values * 8)
    labels = [value == values[0] for value in values * 8]
    model = fit(frame, labels)
    parsed_frame = apply_csv_round_trip(frame)
    for table in [
        parsed_frame,
        parsed_frame.astype("category"),
        parsed_frame.astype("float32") if values[0] != "TRUE" else parsed_frame,
        apply_csv_round_trip(frame, dtype=str).astype("category"),
        apply_csv_round_trip(frame, dtype=str),
    ]:
        assert list(model.predict(table)) == labels


def test_category_matching_applies_to_samples_curves_and_splits():
    frame = make_categorical_frame(["01234", "02139"] * 8)
    labels = [1, 0] * 8
    model = AdaBoost().fit(frame, labels)
    parsed_frame = apply_csv_round_trip(frame)
    assert [model.predict([x]) for x in (1234, 1234.0, np.int16(1234), 2139)] == [1, 1, 1, 0]
    assert model.score(parsed_frame, labels) == 1 and model.error_curve(
        parsed_frame, labels
    ) == [0]
    assert model.predict(pl.from_pandas(parsed_frame)) == labels
    x_train, _, y_train, _ = train_test_split(frame, labels)
    assert AdaBoost().fit(x_train, y_train).predict(parsed_frame) == labels


def test_predict_matches_float_to_float32_category():
    model = AdaBoost().fit(make_categorical_frame(np.float32([0.1, 0.2, 0.3])), [1, 0, 0])
    assert model.predict([[0.1], [0.2]]) == [1, 0]


@pytest.mark.parametrize(
    "known, unseen", [(2**24 + 1, 2**24), (2**53 + 1, 2**53), (0.1, 0.1001)]
)
def test_predict_treats_nearby_number_as_unseen_category(known, unseen):
    model = AdaBoost().fit(make_categorical_frame([known, 7, 8]), [1, 0, 0])
    assert model.predict([[known], [unseen]]) == [1, 0]


def test_fit_distinguishes_categories_equal_in_float32():
    frame = make_categorical_frame([0.1, 0.100000001, 7])
    assert AdaBoost().fit(frame, [0, 1, 0]).predict(frame) == [0, 1, 0]


def test_predict_rejects_ambiguous_number_and_accepts_suggested_fix():
    frame = make_categorical_frame(["2", "1.1", "1.10"])
    labels = [0, 0, 1]
    model = AdaBoost().fit(frame, labels)
    with pytest.raises(ValueError, match=r"dataset\[1\]\[0\] is 1.1, .*'1.1', '1.10'"):
        model.predict(apply_csv_round_trip(frame))
    assert model.predict(apply_csv_round_trip(frame, dtype={"c": str})) == labels


def test_predict_matches_numeric_text_unless_declared_as_level_at_fit():
    values = ["1.1", "2", "3"]
    new_rows = make_categorical_frame(["1.1", "1.10"])
    model = AdaBoost().fit(make_categorical_frame(values), [1, 0, 0])
    assert model.predict(new_rows) == [1, 1]
    model.fit(make_categorical_frame(values, categories=[*values, "1.10"]), [1, 0, 0])
    assert model.predict(new_rows) == [1, 0]


@pytest.mark.parametrize("cell", [nan, None, True])
def test_predict_rejects_missing_value_or_bool_as_category(cell):
    model = AdaBoost().fit(make_categorical_frame(["0", "1", "nan"]), [1, 0, 0])
    with pytest.raises(
        TypeError, match=rf"dataset\[1\]\[0\] is {cell}, in a categorical column"
    ):
        model.predict([["0"], [cell]])


@parametrize_fit
def test_predict_rejects_recomputed_bins_and_accepts_suggested_fix(fit):
    ages = np.arange(20, 60)
    new_ages = np.array([22, 25, 50, 58])
    bins, edges = pd.cut(ages, 2, retbins=True)
    model = fit(make_categorical_frame(bins), ages >= 40)
    with pytest.raises(ValueError, match=r"dataset\[0\]\[0\] is the bin .*retbins=True"):
        model.predict(make_categorical_frame(pd.cut(new_ages, 2)))
    same_bins = make_categorical_frame(pd.cut(new_ages, edges))
    for table in (same_bins, apply_csv_round_trip(same_bins)):
        assert list(model.predict(table)) == [False, False, True, True]


@pytest.mark.parametrize(
    "make_bins",
    [
        lambda edges: make_categorical_frame(pd.cut([5, 15, 25], edges)),
        lambda edges: make_categorical_frame(pd.cut([5, 15, 25], edges, right=False)),
        lambda edges: apply_csv_round_trip(
            make_categorical_frame(pd.cut([5, 15, 25], [*edges[:-1], inf]))
        ),
    ],
)
def test_predict_rejects_changed_bins_despite_one_common_bin(make_bins):
    model = AdaBoost().fit(make_bins([0, 10, 20, 30]), [0, 1, 0])
    with pytest.raises(ValueError, match="binned in two ways"):
        model.predict(make_bins([0, 10, 21, 30]))


def test_predict_treats_bin_without_training_rows_as_unseen():
    bins = pd.cut([5, 25, 26, 15, 35], [0, 10, 20, 30, 40])
    model = AdaBoost().fit(make_categorical_frame(bins[:3]), [1, 0, 0])
    assert model.predict(make_categorical_frame(bins)) == [1, 0, 0, 0, 0]


@parametrize_fit
def test_predict_sends_new_categories_to_else_side(fit):
    model = fit([["female"], ["male"]] * 8, [1, 0] * 8)
    assert list(model.predict([["other"], ["other"]])) == [0, 0]
    assert list(model.predict([["other"], ["7"], ["female"]])) == [0, 0, 1]


@parametrize_fit
@pytest.mark.parametrize("variant", ["Red", "red "])
def test_predict_rejects_near_match_in_categorical_column(fit, variant):
    model = fit(make_categorical_frame(["red", "blue", "green"] * 4), [1, 0, 0] * 4)
    new_rows = make_categorical_frame(["blue", variant] * 2)
    _, x_test, _, _ = train_test_split(new_rows, [0, 1] * 2, 0.5)
    for table in (new_rows, pd.DataFrame(x_test, columns=["c"], dtype=object)):
        with pytest.raises(
            ValueError, match=f"is '{variant}' but the category at fit is 'red'"
        ):
            model.predict(table)


DATES = pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-01"])


@parametrize_fit
@pytest.mark.parametrize(
    "dates",
    [
        DATES,
        DATES.date,
        DATES.strftime("%Y-%m-%dT%H:%M"),
        DATES.tz_localize("UTC"),
        DATES + pd.to_timedelta([0, 0, 90], unit="min"),
        DATES.to_period("D"),
    ],
    ids=["timestamp", "date", "text", "time zone", "time of day", "period"],
)
def test_predict_matches_dates_after_csv_round_trip(fit, dates):
    frame = make_categorical_frame(list(dates) * 8)
    model = fit(frame, [1, 0, 0] * 8)
    for i, expected in enumerate([1, 0, 0]):
        for options in ({}, {"parse_dates": ["c"]}):
            row = apply_csv_round_trip(frame[i : i + 1], **options)
            assert list(model.predict(row)) == [expected]


@pytest.mark.parametrize("text", ["31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24"])
def test_predict_rejects_date_in_local_format(text):
    model = AdaBoost().fit(make_categorical_frame(DATES), [1, 0, 0])
    with pytest.raises(ValueError, match=r"x\[0\] is .*YYYY-MM-DD"):
        model.predict([text])
    assert model.predict([["2024-01-31"], ["2025-01-31"], ["unknown"]]) == [1, 0, 0]


def test_predict_does_not_parse_lot_code_as_date():
    model = AdaBoost().fit([["20240101A01"], ["x"], ["y"]], [1, 0, 0])
    assert model.predict([["20240101A01"], ["20240101B01"]]) == [1, 0]


@parametrize_fit
def test_predict_matches_bin_with_equal_edges(fit):
    ages = [20, 60] * 8
    model = fit(make_categorical_frame(pd.cut(ages, [0, 40, 80])), [1, 0] * 8)
    float_bins = make_categorical_frame(pd.cut(ages, [0.0, 40.0, 80.0]))
    for table in (float_bins, apply_csv_round_trip(float_bins)):
        assert list(model.predict(table)) == [1, 0] * 8


def test_predict_rejects_exactly_the_bins_that_overlap():
    known_edges = [(0, 2), (2, 3), (6, 8)]
    model = AdaBoost().fit([[f"({low}, {high}]"] for low, high in known_edges], [1, 0, 0])
    known_units = {0, 1, 2, 6, 7}
    for low, high in combinations(range(-2, 11), 2):
        sample = [f"({low}, {high}]"]
        if (low, high) in known_edges or known_units.isdisjoint(range(low, high)):
            assert model.predict(sample) == int((low, high) == (0, 2))
        else:
            with pytest.raises(ValueError, match="overlaps a bin at fit"):
                model.predict(sample)


@pytest.mark.parametrize("new_ages", [[25, 55], [20, 55]], ids=["other bin", "nan"])
def test_qcut_error_suggests_include_lowest(new_ages):
    ages = np.arange(20, 60)
    bins, edges = pd.qcut(ages, 2, retbins=True)
    model = AdaBoost().fit(make_categorical_frame(bins), ages >= 40)
    with pytest.raises((ValueError, TypeError), match="include_lowest=True"):
        model.predict(make_categorical_frame(pd.cut(new_ages, edges)))
    same_bins = pd.cut(new_ages, edges, include_lowest=True)
    assert model.predict(make_categorical_frame(same_bins)) == [False, True]


@pytest.mark.parametrize("cell", [25, ["(0, 40]"], b"(0, 40]"])
def test_predict_rejects_cell_of_another_type_than_the_levels(cell):
    model = AdaBoost().fit([[0, "(0, 40]"], [0, "(40, 80]"]], [1, 0])
    with pytest.raises(TypeError, match=r"x\[1\] is .*in a categorical column"):
        model.predict([0, cell])


class DelegatingLearner:
    def fit(self, dataset, weights, labels):
        self.stump = DecisionStump().fit(dataset, weights, labels)

    def predict(self, x):
        return self.stump.predict(x)


@pytest.mark.parametrize("learner", [DecisionStump, DecisionTree(2), DelegatingLearner])
def test_cross_val_score_accepts_fold_of_unseen_categories(learner):
    dataset = [[category, i % 2] for i, category in enumerate("abcdefghijkl")]
    labels = [0, 1] * 6
    model = AdaBoost(learner, 3)
    assert cross_val_score(model, dataset, labels, cv=3) == [1, 1, 1]
    x_train, x_test, y_train, y_test = train_test_split(dataset, labels)
    assert model.fit(x_train, y_train).predict(x_test) == y_test


@pytest.mark.parametrize("learner", [DecisionStump, DelegatingLearner])
def test_folds_and_samples_keep_level_that_they_lack(learner):
    frame = make_categorical_frame(["AA"] * 6 + ["Aa"] * 5 + ["aa"])
    labels = [1] * 6 + [0] * 6
    assert cross_val_score(AdaBoost(learner), frame, labels, cv=12) == [1] * 12
    assert Bagging(learner, 15).fit(frame, labels).predict(frame) == labels
    x_train, _, y_train, _ = train_test_split(frame, labels)
    rows, row_labels = zip(*[pair for pair in zip(x_train, y_train) if pair[0] != ["aa"]])
    unpickled_rows = pickle.loads(pickle.dumps(rows))
    assert AdaBoost(learner).fit(unpickled_rows, row_labels).predict(frame) == labels


def make_arrow_frame(values, ordered=False):
    encoded = pa.array(values).dictionary_encode()
    array = pa.DictionaryArray.from_arrays(encoded.indices, encoded.dictionary, ordered=ordered)
    return pd.DataFrame({"c": pd.arrays.ArrowExtensionArray(array)})


@parametrize_fit
@pytest.mark.parametrize("make_frame", [make_categorical_frame, make_arrow_frame])
def test_fit_treats_ordered_numeric_categorical_as_numeric(fit, make_frame):
    ratings = list(range(1, 11)) * 4
    frame = make_frame(ratings, ordered=True)
    labels = [int(rating > 5) for rating in ratings]
    for table in (frame, frame.assign(category="same"), frame.assign(number=0.5)):
        assert list(fit(table, labels).predict(table)) == labels
    intermediate_values = pd.DataFrame({"c": [2.5, 7.5]})
    reference = ensemble.AdaBoostClassifier(n_estimators=1).fit(
        pd.DataFrame({"c": ratings}), labels
    )
    assert list(fit(frame, labels).predict(intermediate_values)) == list(
        reference.predict(intermediate_values)
    )


def test_fit_rejects_missing_value_in_ordered_numeric_categorical():
    with pytest.raises(ValueError, match=r"dataset\[1\]\[0\] is nan"):
        AdaBoost().fit(make_categorical_frame([1, None, 3], ordered=True), [0, 1, 0])


@pytest.mark.parametrize(
    "frame, split",
    [
        (make_arrow_frame(["10", "20", "30"]), "c == '20'"),
        (make_arrow_frame([10, 20, 30]), "c == '20'"),
        (make_arrow_frame(["10", "20", "30"], ordered=True), "c == '20'"),
        (make_categorical_frame(["low", "mid", "top"], ordered=True), "c == 'mid'"),
    ],
)
def test_fit_treats_arrow_dictionary_and_ordered_text_as_categorical(frame, split):
    for model in (AdaBoost().fit(frame, [0, 1, 0]), AdaBoostClassifier().fit(frame, [0, 1, 0])):
        booster = getattr(model, "model_", model)
        assert str(booster.rounds_[0].learner) == f"+1 if {split} else -1"
        assert (
            list(model.predict(frame))
            == list(model.predict(apply_csv_round_trip(frame)))
            == [0, 1, 0]
        )
