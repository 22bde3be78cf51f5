"""The warning for a column whose categories are all new. Any other warning fails a test."""

import pandas as pd
import pytest

from adaboost import AdaBoost, Bagging, DecisionStump, DecisionTree, RealAdaBoost, Resampled
from adaboost.sklearn import AdaBoostClassifier

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
YEAR = pd.DataFrame({"dose": [1, 9] * 24, "month": sorted(MONTHS * 4, key=MONTHS.index)})
TRAIN = YEAR[:40]
TEST = YEAR[40:]
IS_WINTER = TRAIN["month"].isin(["Jan", "Feb"])


class DelegatingStump(DecisionStump):
    def predict(self, x):
        return super().predict(x)


def check_one_warning(record):
    [warning] = record
    assert warning.category is UserWarning and warning.filename == __file__
    assert "['month']" in str(warning.message)


@pytest.mark.parametrize("dtype", [str, "category"])
@pytest.mark.parametrize(
    "model",
    [
        AdaBoost(),
        AdaBoost(DecisionTree(2)),
        AdaBoost(Resampled(DecisionStump())),
        AdaBoost(DelegatingStump),
        RealAdaBoost(),
        Bagging(DecisionTree(2)),
        AdaBoostClassifier(),
    ],
)
def test_predict_warns_once_and_takes_else_side(model, dtype):
    year = YEAR.astype({"month": dtype})
    model.fit(year[:40], IS_WINTER)
    with pytest.warns() as record:
        predictions = model.predict(year[40:])
    check_one_warning(record)
    assert list(predictions) == [False] * 8


@pytest.mark.parametrize("model", [AdaBoost(), AdaBoostClassifier()])
def test_every_prediction_method_warns_once_at_the_caller(model):
    model.fit(TRAIN, IS_WINTER)
    methods = [
        "predict_proba",
        "decision_function",
        "staged_predict",
        "staged_decision_function",
    ]
    for method in methods:
        with pytest.warns() as record:
            list(getattr(model, method)(TEST))
        check_one_warning(record)
    for method in {"score", "error_curve", "margins", "staged_score"}.intersection(dir(model)):
        with pytest.warns() as record:
            getattr(model, method)(TEST, [False] * 8)
        check_one_warning(record)


@pytest.mark.parametrize("model", [AdaBoost(), AdaBoost(DecisionTree(2)), AdaBoostClassifier()])
def test_predict_does_not_warn_for_column_without_split(model):
    model.fit(TRAIN, TRAIN["dose"] > 5)
    assert model.score(TEST, TEST["dose"] > 5) == 1


def test_predict_does_not_warn_for_constant_stump():
    model = AdaBoost(n_weak_learner=1).fit([["a"], ["b"]] * 4, [1] * 7 + [0])
    assert str(model.rounds_[0].learner) == "always +1"
    assert model.predict([["c"], ["d"]]) == [1, 1]


def test_predict_does_not_warn_for_one_new_category_or_with_a_known_one():
    model = AdaBoost().fit(TRAIN, IS_WINTER)
    assert model.predict(YEAR[44:]) == [False] * 4
    assert model.predict(YEAR[39:]) == [False] * 9


def test_predict_warns_once_for_two_columns_including_split_without_gain():
    xor_rows = [["a", "c"], ["a", "d"], ["b", "c"], ["b", "d"]]
    model = AdaBoost(DecisionTree(2)).fit(xor_rows, [0, 1, 1, 0], names=["u", "v"])
    with pytest.warns(UserWarning, match=r"\['u', 'v'\]") as record:
        model.predict([["p", "q"], ["r", "s"]])
    assert len(record) == 1
