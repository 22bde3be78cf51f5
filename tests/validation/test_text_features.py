"""Text columns are categorical. Numeric text, IDs and headers are rejected."""

from math import nan
from random import Random

import pandas as pd
import polars as pl
import pytest
from pytest import approx

from adaboost import (
    AdaBoost,
    Bagging,
    BestRule,
    DecisionStump,
    DecisionTree,
    OneDimensionClassifier,
    RandomStump,
    RealAdaBoost,
    Resampled,
    check_work,
    cross_val_score,
    train_test_split,
)
from adaboost.datasets import play_tennis
from adaboost.sklearn import AdaBoostClassifier

NAMED_ROWS, LABELS = play_tennis()
ROWS = [list(row) for row in NAMED_ROWS]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "model", [AdaBoost(n_weak_learner=8), AdaBoost(DecisionTree(2), 4), RealAdaBoost(8)]
)
def test_fit_on_categories_equals_fit_on_dummy_columns(model, seed):
    rng = Random(seed)
    frame = pd.DataFrame({"n": rng.choices(range(4), k=20)})
    frame = frame.assign(
        **{name: rng.choices(["x", "y", "z"][: 2 + i], k=20) for i, name in enumerate("ab")}
    )
    labels = rng.choices(range(2 if isinstance(model, RealAdaBoost) else 2 + seed % 3), k=20)
    dummies = pd.get_dummies(frame)

    def fit_and_summarize(table):
        model.fit(table, labels)
        return (
            [r.misclassified for r in model.rounds_],
            model.predict(table),
            model.feature_importances_,
        )

    *rounds, importances = fit_and_summarize(frame)
    *dummy_rounds, dummy_importances = fit_and_summarize(dummies)
    assert rounds == dummy_rounds
    assert importances == approx(
        [dummy_importances[0], sum(dummy_importances[1:3]), sum(dummy_importances[3:])]
    )


@pytest.mark.parametrize(
    "table",
    [
        NAMED_ROWS,
        pd.DataFrame(ROWS, columns=NAMED_ROWS.columns),
        pd.DataFrame(ROWS, columns=NAMED_ROWS.columns).astype("category"),
        pl.DataFrame(ROWS, schema=list(NAMED_ROWS.columns), orient="row"),
    ],
    ids=["lists", "pandas", "categorical", "polars"],
)
def test_explain_uses_column_names_of_every_container(table):
    model = AdaBoost().fit(table, LABELS)
    assert model.explain() == AdaBoost().fit(ROWS, LABELS, names=NAMED_ROWS.columns).explain()
    assert "G1(x) = -1 if Outlook == 'Sunny' else +1" in model.explain()
    assert AdaBoostClassifier(n_estimators=5).fit(table, LABELS).predict(
        table
    ).tolist() == model.predict(ROWS)


@pytest.mark.parametrize(
    "learner",
    [
        OneDimensionClassifier(2),
        RandomStump,
        Resampled(DecisionTree(2)),
        BestRule({"dry": lambda x: x[2] == "Normal", "calm": lambda x: x[3] == "Weak"}),
    ],
)
@pytest.mark.parametrize("model_class", [AdaBoost, Bagging])
def test_every_learner_accepts_categorical_features(model_class, learner):
    model = model_class(learner, 9).fit(NAMED_ROWS, LABELS)
    assert model.predict(NAMED_ROWS) == [model.predict(row) for row in NAMED_ROWS]
    assert model.score(NAMED_ROWS, LABELS) >= 0.5


def test_selection_candidates_and_check_work_accept_categorical_features():
    x_train, x_test, y_train, _ = train_test_split(NAMED_ROWS, LABELS)
    assert sorted(x_train + x_test) == sorted(ROWS)
    assert " == '" in AdaBoost().fit(x_train, y_train).explain()
    assert len(cross_val_score(AdaBoost(), NAMED_ROWS, LABELS)) == 5
    assert "Outlook == 'Sunny'" in str(check_work(NAMED_ROWS, LABELS, ["4/14"]))
    for stump in DecisionStump.candidates(NAMED_ROWS, None, LABELS):
        assert stump.error == approx(
            sum(prediction != y for prediction, y in zip(stump.predict(NAMED_ROWS), LABELS))
            / 14
        )


def test_predict_accepts_ranges_and_sends_unseen_category_to_else_branch():
    model = AdaBoost().fit([["<=30", 1], ["31...40", 1], [">40", 1]], ["no", "yes", "no"])
    assert model.predict([["31...40", 1], ["unknown", 1]]) == ["yes", "no"]
    assert model.predict(["unknown", 1]) == "no"


def test_constant_stump_accepts_categorical_features():
    model = AdaBoost().fit(
        [["a"], ["a"], ["b"], ["b"], ["b"]], [1, 1, 1, 1, -1], [3, 3, 3, 3, 1]
    )
    assert str(model.rounds_[0].learner) == "always +1" and model.predict(["a"]) == 1


@pytest.mark.parametrize(
    "column, message",
    [
        (["5.1", "4.9", "4.7"], r"dataset\[0\]\[0\] is the text '5.1'"),
        (["?", "5,1", "?"], r"dataset\[1\]\[0\] is the text '5,1'"),
        (["low", "high", "1,200"], r"dataset\[2\]\[0\] is the text '1,200'"),
        (["150", "#DIV/0!", "60"], r"'#DIV/0!' at dataset\[1\]\[0\]"),
        (["low", "high", 3], r"dataset\[2\]\[0\] is 3, in a categorical column"),
        ([1, "?", 3], r"dataset\[1\]\[0\] is the text '\?', in a numeric column"),
        (["low", " ", "high"], r"dataset\[1\]\[0\] is ' ', which is a missing"),
        (["low", None, None], r"dataset\[1\]\[0\] is None"),
        (["low", nan, "high"], r"dataset\[1\]\[0\] is nan"),
        (["sunny", "rain", "Sunny "], r"dataset\[2\]\[0\] is 'Sunny ' but dataset\[0\]\[0\]"),
        ([f"id{i}" for i in range(40)], "names or IDs.*row_names"),
    ],
)
def test_fit_rejects_invalid_categories(column, message):
    labels = [i % 2 for i in range(len(column))]
    with pytest.raises((ValueError, TypeError), match=message):
        AdaBoost().fit([[cell, 0] for cell in column], labels)


def test_fit_rejects_ids_only_above_90_percent_distinct():
    labels = [0, 1] * 10
    towns = [[f"town {i % 18}"] for i in range(20)]
    assert AdaBoost().fit(towns, labels).predict(["town 0"]) == 0
    with pytest.raises(ValueError, match="19 different values in 20 rows"):
        AdaBoost().fit([[f"town {i % 19}"] for i in range(20)], labels)


@pytest.mark.parametrize("label", ["PlayTennis", "Yes"])
def test_fit_rejects_header_in_categorical_table(label):
    for names in (None, NAMED_ROWS.columns):
        with pytest.raises(TypeError, match="looks like a header"):
            AdaBoost().fit([list(NAMED_ROWS.columns), *ROWS], [label, *LABELS], names=names)


@pytest.mark.parametrize(
    "x, message",
    [
        (["sunny ", 1], "is 'sunny ' but the category at fit is 'Sunny'"),
        ([1, 1], r"\[0\] is 1, in a categorical column.*order of the columns"),
        (
            ["Rain", "hot"],
            r"\[1\] is the text 'hot', in a numeric column.*order of the columns",
        ),
    ],
)
def test_predict_rejects_changed_column_type_or_spelling(x, message):
    model = AdaBoost().fit([["Sunny", 1], ["Rain", 2]], [0, 1], names=["sky", "heat"])
    for samples in (x, [x, x]):
        with pytest.raises((ValueError, TypeError), match=message):
            model.predict(samples)


def test_predict_rejects_reordered_categorical_columns():
    model = AdaBoost().fit(ROWS, LABELS)
    reversed_rows = [x[::-1] for x in ROWS]
    for samples in (reversed_rows, reversed_rows[0], [x[1:] + x[:1] for x in ROWS]):
        with pytest.raises(ValueError, match="same columns in the same order"):
            model.predict(samples)
    # Unseen categories alone are not evidence of reordered columns.
    assert model.predict(["Overcast", "High", "Damp", "Weak"]) in LABELS


def test_fit_rejects_header_with_default_or_uppercase_column_names():
    rows = [list(NAMED_ROWS.columns), *ROWS]
    labels = ["Play", *LABELS]
    for table, names in [
        (rows, [name.upper() for name in NAMED_ROWS.columns]),
        (pd.DataFrame(rows, columns=[1, 2, 3, 4]), None),
        (pl.DataFrame(rows, orient="row"), None),
    ]:
        with pytest.raises(TypeError, match="looks like a header"):
            AdaBoost().fit(table, labels, names=names)


DATA_WITH_UNIQUE_FIRST_ROW = [["Fog", "Icy", "Dry", "Gale"], *ROWS], ["No", *LABELS]


def test_header_error_suggests_valid_fixes_for_data_row():
    rows, labels = DATA_WITH_UNIQUE_FIRST_ROW
    with pytest.raises(TypeError, match=r"row of data, move it lower.*names=\["):
        AdaBoost().fit(rows, labels)
    named_model = AdaBoost().fit(rows, labels, names=["a", "b", "c", "d"])
    assert named_model.predict(rows) == AdaBoost().fit(rows[::-1], labels[::-1]).predict(rows)


class DelegatingLearner:
    def fit(self, dataset, weights, labels):
        self.stump = DecisionStump().fit([x[:] for x in dataset], weights, labels)

    def predict(self, x):
        return self.stump.predict(x)


def test_heuristics_skip_bootstrap_samples_and_folds():
    rows, labels = (part[::-1] for part in DATA_WITH_UNIQUE_FIRST_ROW)
    for seed in range(30):
        builtin_model, delegating_model = (
            Bagging(learner, 5, seed).fit(rows, labels)
            for learner in (DecisionStump, DelegatingLearner)
        )
        assert delegating_model.predict(rows) == builtin_model.predict(rows)
    doors = [["2"], ["3"], ["4"]] * 4 + [["5more"]]
    labels = [0, 1, 1] * 4 + [1]
    assert cross_val_score(AdaBoost(DelegatingLearner), doors, labels, cv=3) == [1, 1, 1]


@pytest.mark.parametrize(
    "levels", [["2", "3", "4", "5more"], ["0", "1", "3+"], ["10", "20", "30 or more"]]
)
def test_fit_treats_integer_levels_with_named_level_as_categorical(levels):
    dataset = [[level] for level in levels * 3]
    labels = [level == levels[1] for level in levels * 3]
    for model in (AdaBoost(), AdaBoostClassifier()):
        assert list(model.fit(dataset, labels).predict(dataset)) == labels
        assert list(model.predict([[levels[1]], [levels[0]]])) == [True, False]
    assert AdaBoost().fit(dataset, labels).predict([int(levels[1])]) is True


@pytest.mark.parametrize(
    "column",
    [
        ["1", "2", "?"] * 5,
        ["1", "2", "N/A"] * 5,
        ["5.1", "4.9", "4.7cm"] * 5,
        ["23", "45", "31", "2O"],
        ["1", "2", "3"] * 20 + ["3x"],
        [*map(str, range(20, 60)), "old", "old"],
    ],
)
def test_fit_rejects_numeric_text_with_invalid_cells(column):
    with pytest.raises(TypeError, match=r"convert it with float"):
        AdaBoost().fit([[cell] for cell in column], [i % 2 for i in range(len(column))])


@pytest.mark.parametrize(
    "values",
    [
        ["02139", "10001", "90210"],
        [1, 2, 3],
        ["AA", "Aa", "aa"],
        list(pd.cut([1, 15, 25], [0, 10, 20, 30])),
        [f"id{i}" for i in range(20)],
    ],
)
def test_categorical_dtype_overrides_heuristics(values):
    column = values * (3 if len(values) == 3 else 1)
    labels = [value == values[1] for value in column]
    frames = [pd.DataFrame({"c": pd.Categorical(column)})]
    if isinstance(values[0], str):
        frames += [
            pl.DataFrame({"c": column}, {"c": dtype})
            for dtype in (pl.Categorical, pl.Enum(values))
        ]
    for frame in frames:
        model = AdaBoost().fit(frame, labels)
        assert str(model.rounds_[0].learner) == f"+1 if c == {str(values[1])!r} else -1"
        assert model.predict(frame) == model.predict([[value] for value in column]) == labels
        assert AdaBoostClassifier().fit(frame, labels).predict(frame).tolist() == labels
        x_train, x_test, y_train, y_test = train_test_split(frame, labels)
        assert AdaBoost(DelegatingLearner).fit(x_train, y_train).predict(x_test) == y_test


def test_fit_accepts_categorical_labels_differing_in_case():
    labels = pd.Series(["AA", "Aa", "aa"] * 3, dtype="category")
    for model in (AdaBoost(DecisionTree()), AdaBoostClassifier(DecisionTree())):
        assert model.fit([[0], [1], [2]] * 3, labels).score([[0], [1], [2]] * 3, labels) == 1
