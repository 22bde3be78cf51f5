"""A row's prediction, and whether it is rejected, does not depend on the other rows."""

from datetime import date
from random import Random

import pandas as pd
import pytest

from adaboost import AdaBoost, DecisionTree
from adaboost.sklearn import AdaBoostClassifier

pytestmark = pytest.mark.filterwarnings("ignore:every category in the column")

# For each column: its values at fit, and other values to predict.
COLUMNS = {
    "color": (["red", "blue", "green"], ["Red", "pink", "gray", "S", "", None, 3]),
    "size": (["S", "M", "L"], ["XL", "XS", "red", "blue", "2", "S "]),
    "version": (["1.1", "2", "03"], ["1.10", 1.1, 3, "3", 7, "7.0", True, "beta"]),
    "doors": (["2", "4", "5more"], ["3", 2, 4.0, "none", "M"]),
    "age": (["(0, 40]", "(40, 80]"], ["(0.0, 40.0]", "(80, 90]", "(85, 99]", "(30, 50]", 25]),
    "day": (["2024-01-31", "2024-02-01"], [date(2024, 1, 31), date(2025, 1, 1), "1/2/2024"]),
    "weight": ([1, 2.5, 4], [0, 9.5, "7", "red", None]),
}
REJECTED = "rejected"


def predict_or_reject(model, table):
    try:
        return [list(probabilities) for probabilities in model.predict_proba(table)]
    except (ValueError, TypeError):
        return REJECTED


def fit_random_model(rng, model, names):
    frame = pd.DataFrame({name: rng.choices(COLUMNS[name][0], k=40) for name in names})
    frame = frame.astype({name: "category" for name in names if name != "weight"})
    return model.fit(frame, rng.choices([0, 1, 2], k=40))


def generate_rows(rng, names):
    rows = [list(names)]  # a header
    for _ in range(25):
        row = [rng.choice(rng.choice(COLUMNS[name])) for name in names]
        rows.append(row)
    rows.append([COLUMNS[name][0][0] for name in reversed(names)])
    return rows


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    "model, as_frame",
    [
        (AdaBoost(DecisionTree(2), 4), False),
        (AdaBoost(n_weak_learner=6), True),
        (AdaBoostClassifier(n_estimators=6), True),
    ],
    ids=["lists", "frame", "adapter"],
)
def test_predict_on_batch_equals_predict_on_each_row(model, as_frame, seed):
    rng = Random(seed)
    names = rng.sample(list(COLUMNS), rng.randint(1, 3))
    if names == ["weight"]:  # scikit-learn converts the cells of a numeric table.
        names.append("color")
    fit_random_model(rng, model, names)
    rows = generate_rows(rng, names)

    def predict(indices):
        table = [rows[i] for i in indices]
        if as_frame:
            table = pd.DataFrame(table, columns=names, dtype=object)
        return predict_or_reject(model, table)

    results = [predict([i]) for i in range(len(rows))]
    accepted = [i for i, result in enumerate(results) if result != REJECTED]
    assert len(accepted) > 1
    if not as_frame:
        samples = [model.predict_proba(rows[i]) for i in accepted]
        assert samples == predict(accepted)
    for i in range(len(rows)):
        batch = [i, *rng.choices(accepted, k=rng.randint(1, 3))]
        rng.shuffle(batch)
        if i in accepted:
            assert predict(batch) == [results[k][0] for k in batch]
        else:
            assert predict(batch) == REJECTED


def test_predict_rejects_header_and_reordered_row_at_any_index():
    rows = [["red", "S"], ["blue", "M"]]
    model = AdaBoost().fit(rows, [0, 1], names=["color", "size"])
    for row, message in [(["Color", "Size"], "a header"), (["S", "red"], "same order")]:
        for i in range(3):
            with pytest.raises(ValueError, match=f"row {i} is .*{message}"):
                model.predict([*rows[:i], row, *rows[i:]])


def test_predict_accepts_named_level_before_integer_levels():
    model = AdaBoost().fit([["2"], ["4"], ["5more"]] * 2, [0, 0, 1] * 2)
    assert model.predict([["5more"], ["2"], ["4"]]) == [1, 0, 0]


def test_predict_does_not_guess_order_of_columns_with_one_domain_or_with_names():
    matches = [["Ajax", "Bari"], ["Celta", "Derby"], ["Derby", "Celta"]]
    assert AdaBoost().fit(matches, [1, 0, 0]).predict(["Bari", "Ajax"]) == 0
    frame = pd.DataFrame(matches[:2], columns=["home", "away"])
    return_match = pd.DataFrame([["Bari", "Ajax"]], columns=["home", "away"])
    assert AdaBoost().fit(frame, [1, 0]).predict(return_match) == [0]
