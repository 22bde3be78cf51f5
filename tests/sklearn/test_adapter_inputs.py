"""The adapter with categorical features, unusual labels and unusual dtypes."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import ensemble
from sklearn.datasets import load_iris
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
)

from adaboost import DecisionTree
from adaboost.sklearn import AdaBoostClassifier

SITES = np.repeat([f"site {i}" for i in range(10)], 12)
DOSES = np.tile([1, 2, 3, 7, 8, 9], 20)
LABELS = DOSES > 5


@pytest.mark.parametrize("dtype", [str, "category", "array"])
@pytest.mark.parametrize("cv", [KFold(), StratifiedKFold(), GroupKFold(), TimeSeriesSplit()])
def test_cross_val_score_scores_rows_sorted_by_category(cv, dtype):
    x = pd.DataFrame({"site": SITES, "dose": DOSES})
    x = x.to_numpy() if dtype == "array" else x.astype({"site": dtype})
    groups = SITES if isinstance(cv, GroupKFold) else None
    scores = cross_val_score(AdaBoostClassifier(), x, LABELS, groups=groups, cv=cv)
    assert scores.tolist() == [1] * 5


@pytest.mark.filterwarnings("ignore:every category in the column")
def test_grid_search_cv_ranks_candidates_on_rows_sorted_by_category():
    x = pd.DataFrame({"site": SITES, "dose": DOSES})
    search = GridSearchCV(AdaBoostClassifier(), {"n_estimators": [1, 10]})
    search.fit(x, np.isin(DOSES, [3, 7]))
    assert search.best_params_ == {"n_estimators": 10} and search.best_score_ == 1


GENOTYPES = ["AA", "Aa"] * 6 + ["aa", "AA"] * 2


@pytest.mark.parametrize(
    "x",
    [
        pd.DataFrame({"c": pd.Categorical(GENOTYPES)}),
        pd.DataFrame(
            {"c": pd.arrays.ArrowExtensionArray(pa.array(GENOTYPES).dictionary_encode())}
        ),
        pl.DataFrame({"c": GENOTYPES}, {"c": pl.Enum(["AA", "Aa", "aa"])}),
        pd.DataFrame(
            {"c": pd.Categorical([1, 2] * 6 + ["3+", 1] * 2, [1, 2, "3+"], ordered=True)}
        ),
    ],
    ids=["pandas", "Arrow", "polars", "ordered"],
)
def test_cross_val_score_accepts_declared_level_absent_from_training_fold(x):
    labels = [genotype == "AA" for genotype in GENOTYPES]
    scores = cross_val_score(AdaBoostClassifier(), x, labels, cv=KFold(4), error_score="raise")
    assert scores[-1] == 1


def test_single_class_model_does_not_check_new_rows_for_ids():
    classifier = AdaBoostClassifier().fit([["a"], ["b"]], [1, 1])
    assert classifier.predict([[f"town {i}"] for i in range(20)]).tolist() == [1] * 20


@pytest.mark.parametrize("classes", [["AA", "Aa", "aa"], ["Aa", "AA"], ["", "a"], ["1", "1.0"]])
def test_adapter_matches_sklearn_on_similar_or_blank_labels(classes):
    x = np.arange(4 * len(classes))[:, None]
    y = np.repeat(classes, 4)
    adapter = AdaBoostClassifier().fit(x, y)
    reference = ensemble.AdaBoostClassifier().fit(x, y)
    assert adapter.classes_.tolist() == reference.classes_.tolist()
    assert adapter.predict(x).tolist() == reference.predict(x).tolist() == y.tolist()


@pytest.mark.parametrize("estimator", [None, DecisionTree(2)])
def test_adapter_treats_long_double_as_float(estimator):
    x, y = load_iris(return_X_y=True)
    expected = AdaBoostClassifier(estimator, 10).fit(x, y).predict_proba(x)
    x = x.astype(np.longdouble)
    assert np.array_equal(
        AdaBoostClassifier(estimator, 10).fit(x, y).predict_proba(x), expected
    )


DAYS = pd.date_range("2024-01-01", periods=2)


@pytest.mark.parametrize(
    "x",
    [
        pd.DataFrame({"day": DAYS}),
        pd.DataFrame({"day": DAYS, "dose": 1.5}),
        pd.DataFrame({"day": DAYS.tz_localize("UTC"), "site": "a"}),
        pd.DataFrame({"delay": DAYS - DAYS[0]}),
        pl.DataFrame({"day": DAYS.to_numpy()}),
        DAYS.as_unit("ns").to_numpy()[:, None],
    ],
)
def test_fit_rejects_dates_and_durations(x):
    with pytest.raises(TypeError, match=r"column 0 of X has the dtype .*count of days"):
        AdaBoostClassifier().fit(x, [0, 1])


def test_integer_estimator_error_suggests_n_estimators():
    with pytest.raises(TypeError, match="pass n_estimators=50"):
        AdaBoostClassifier(50).fit([[0], [1]], [0, 1])
