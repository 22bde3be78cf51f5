"""check_program passes every correct AdaBoost, and names a bug only when it is known."""

import builtins
import sys
from hashlib import sha256
from random import Random

import numpy as np
import pandas as pd
import pytest
from programs import (
    CLASS_PROGRAM_SOURCE,
    MARGIN_PROGRAM_SOURCE,
    load_program,
    make_list_program,
    make_numpy_program,
    make_tree_program,
)
from sklearn.ensemble import AdaBoostClassifier
from student import ERROR_PATTERNS, EXTRA_ERROR_PATTERNS

from adaboost import AdaBoost, DecisionTree, check_program

CHECK_NAMES = ["one round", "several rounds", "decimal and negative values", "five features"]


def wrap_estimator(make_estimator, convert_output=list):
    """Return a program that fits `make_estimator(n_rounds)` and converts its predictions."""

    def run_program(dataset, labels, n_rounds, new_rows):
        return convert_output(make_estimator(n_rounds).fit(dataset, labels).predict(new_rows))

    return run_program


def make_class_program(*replacements):
    return load_program(CLASS_PROGRAM_SOURCE, *replacements)


def format_report(verdict):
    """Return the printed report of `verdict` on one line."""
    return " ".join(str(verdict).split())


def list_passed_checks(verdict):
    return [check_name for check_name, passed in verdict.checks.items() if passed]


def make_params(values_by_id, slow_ids=()):
    """Return a pytest parameter for each of `values_by_id`, with `slow_ids` marked as slow."""
    return [
        pytest.param(value, id=name, marks=[pytest.mark.slow] if name in slow_ids else [])
        for name, value in values_by_id.items()
    ]


CORRECT_PROGRAMS = {
    "values with <": make_numpy_program(),
    "values with <=": make_numpy_program(strict=False),
    "midpoints, no 1/2": make_numpy_program(thresholds="midpoints", half_alpha=False),
    "grid": make_numpy_program(thresholds="grid", strict=False),
    "single precision, epsilon": make_numpy_program(dtype=np.float32, epsilon=1e-5),
    "not normalised": make_list_program(),
    "no constants, stops early": make_list_program(tries_constants=False, stops_early=True),
    "a class": make_class_program(),
    "margins": load_program(MARGIN_PROGRAM_SOURCE),
    "gini": make_tree_program(),
    "entropy": make_tree_program(criterion="entropy"),
    "scikit-learn": wrap_estimator(lambda n: AdaBoostClassifier(n_estimators=n), pd.Series),
    "adaboost": wrap_estimator(lambda n: AdaBoost(n_weak_learner=n), iter),
    "adaboost with trees": wrap_estimator(
        lambda n: AdaBoost(DecisionTree(1, "entropy"), n), pd.DataFrame
    ),
}


@pytest.mark.parametrize(
    "program", make_params(CORRECT_PROGRAMS, slow_ids=["scikit-learn", "gini"])
)
def test_check_program_passes_correct_program(program, capsys):
    verdict = check_program(program)
    assert verdict
    assert verdict.first_wrong_round is verdict.cause is verdict.question is None
    assert list_passed_checks(verdict) == CHECK_NAMES
    assert "Not tested: ties" in format_report(verdict)
    assert capsys.readouterr() == ("", "")


def test_check_program_uses_fixed_test_inputs():
    test_inputs = []

    def record_input(*test_input):
        test_inputs.append(test_input)
        return CORRECT_PROGRAMS["adaboost"](*test_input)

    check_program(record_input)
    assert sha256(str(test_inputs).encode()).hexdigest()[:12] == "b7069e9b95e6"


# Each bug of `make_numpy_program`, and a substring of its expected cause.
CALCULATION_BUGS = ERROR_PATTERNS | EXTRA_ERROR_PATTERNS
del CALCULATION_BUGS["not the best"], CALCULATION_BUGS["bad Z"]
NUMPY_PROGRAM_BUGS = CALCULATION_BUGS | {
    "flip": "x >= t",
    "polarity not reset": "reset it for each threshold",
    "last polarity": "last polarity",
    "one polarity": "only one polarity",
    "last feature": "skips the last feature",
    "no weights": "ignores the weights",
    "no update": "not updated",
    "no alphas": "alphas were left out",
    "last learner": "only the last learner",
    "0/1 vote": "predictions of 0 and 1",
}

# Fragments of `CLASS_PROGRAM_SOURCE`, and (old, new) replacements for it.
MIDPOINTS = "(values[:-1] + values[1:]) / 2"
USE_VALUE_THRESHOLDS = (MIDPOINTS, "values")
USE_SIGN_FUNCTION = ("np.where(x[:, j] <= t, -1, 1)", "np.sign(x[:, j] - t)")
STORED_STUMP = "(best_j, best_t, best_s)"
ROUND_RANGE = "range(self.n_rounds)"
FEATURE_RANGE = "range(x.shape[1])"
USE_SHARED_LIST = [
    ("        self.stumps = []\n", ""),
    ("Booster:\n", "Booster:\n    stumps = []\n"),
]
KNOWN_BUGS = {
    bug: (make_numpy_program(bug), expected_text)
    for bug, expected_text in NUMPY_PROGRAM_BUGS.items()
}
KNOWN_BUGS |= {
    "flip with <=": (make_numpy_program("flip", strict=False), "x >= t"),
    "equal values": (make_list_program("equal values"), "equal values"),
    "gini doubled": (make_tree_program("doubled"), "twice as far"),
    "gini no weights": (make_tree_program("no weights"), "ignores the weights"),
    "feature stored": (
        make_class_program((STORED_STUMP, "(j, best_t, best_s)")),
        "stores the last feature",
    ),
    "threshold stored": (
        make_class_program((STORED_STUMP, "(best_j, t, best_s)")),
        "stores the last threshold",
    ),
    "polarity stored": (
        make_class_program((STORED_STUMP, "(best_j, best_t, s)")),
        "stores the last polarity",
    ),
    "sign of no alphas": (make_class_program(("sum(alpha * ", "sum(")), "alphas were left out"),
    "sign on threshold": (
        make_class_program(USE_VALUE_THRESHOLDS, USE_SIGN_FUNCTION),
        "predicts 0 for a row on its threshold",
    ),
    "one too many": (
        make_class_program((ROUND_RANGE, "range(self.n_rounds + 1)")),
        "one round more",
    ),
    "one too few": (
        make_class_program((ROUND_RANGE, "range(1, self.n_rounds)")),
        "one round fewer",
    ),
    "return in loop": (
        make_class_program(("  return self\n", "      return self\n")),
        "only the first round",
    ),
    "two features": (
        make_class_program((FEATURE_RANGE, "range(2)")),
        "only the first two features",
    ),
    "one feature": (make_class_program((FEATURE_RANGE, "[0]")), "only the first feature"),
    "from feature 1": (
        make_class_program((FEATURE_RANGE, "range(1, x.shape[1])")),
        "skips the first feature",
    ),
    "no polarity": (
        load_program(MARGIN_PROGRAM_SOURCE, ("scores += alpha * s", "scores += alpha")),
        "not use it",
    ),
    "1 / error": (make_class_program(("(1 - error) / error", "1 / error")), "has 1 / error"),
    "rate 0.5": (make_class_program(("/ error) / 2", "/ error) / 4")), "learning rate"),
    "rate 0.1": (make_class_program(("/ error) / 2", "/ error) / 20")), "learning rate"),
    "0 and 1": (make_class_program(("np.sign(f)", "f > 0")), "all 0 and 1"),
    "constant prediction": (
        make_class_program(("np.sign(f)", "np.sign(abs(f))")),
        "same prediction, 1, for every row",
    ),
    "shared list": (make_class_program(*USE_SHARED_LIST), "change between calls"),
    "deep tree": (make_tree_program(max_depth=None), "not one stump's"),
}
# The default test run includes every sixth bug.
SLOW_BUGS = [name for i, name in enumerate(KNOWN_BUGS) if i % 6]
# Each of these makes the same predictions as another bug.
AMBIGUOUS_BUGS = {"right rows", "upside down", "last learner", "polarity stored", "no polarity"}
AMBIGUOUS_BUGS |= {"reversed", "no weights", "gini no weights", "no update", "return in loop"}
AMBIGUOUS_BUGS |= {"only raised", "rate 0.5", "rate 0.1"}


@pytest.mark.parametrize("name", make_params({name: name for name in KNOWN_BUGS}, SLOW_BUGS))
def test_check_program_names_known_bug(name):
    program, expected_text = KNOWN_BUGS[name]
    verdict = check_program(program)
    assert not verdict and expected_text in verdict.cause, format_report(verdict)[:900]
    assert expected_text.lower() in format_report(verdict).lower()
    assert (". Or: " in verdict.cause) == (name in AMBIGUOUS_BUGS)
    assert ("Each of these bugs" in format_report(verdict)) == (name in AMBIGUOUS_BUGS)


UNKNOWN_BUGS = {
    "first threshold skipped": make_class_program((MIDPOINTS, "values[1:]")),
    "last threshold skipped": make_class_program((MIDPOINTS, "values[:-2]")),
    "row skipped": make_class_program(("w @ (", "w[1:] @ ("), ("!= y)", "!= y)[1:]")),
    "vote threshold of 0.5": make_class_program(("np.sign(f)", "np.where(f > 0.5, 1, -1)")),
    "bad Z": make_numpy_program("bad Z"),
    "two bugs": make_class_program(("np.log(", "np.log2("), ("sum(alpha * ", "sum(")),
    # Each of these makes a known bug's predictions on most of the test cases.
    "small alpha": load_program(MARGIN_PROGRAM_SOURCE, ("(1 + r) / (1 - r)", "1 + r")),
    "nearly equal votes": make_class_program(("sum(alpha * ", "sum((alpha + 9) * ")),
    "weights of 1": make_class_program(("np.ones(len(y)) / len(y)", "np.ones(len(y))")),
}


@pytest.mark.parametrize("program", make_params(UNKNOWN_BUGS))
def test_check_program_names_no_cause_for_unknown_bug(program):
    verdict = check_program(program)
    assert not verdict
    assert "Likely cause" not in format_report(verdict)
    assert "Each of these" not in format_report(verdict)
    assert verdict.cause is None or verdict.cause.startswith("it predicted nan")


def test_check_program_ignores_simulator_that_explains_too_few_failures(monkeypatch):
    program = make_numpy_program("doubled")
    assert "twice as far" in check_program(program).cause
    monkeypatch.setattr("adaboost.homework.program.simulator.MIN_SIMULATED_ERROR", 0.05)
    assert check_program(program).cause is None


def test_report_gives_debugging_hint_for_unknown_bug():
    verdict = check_program(UNKNOWN_BUGS["bad Z"])
    assert verdict.first_wrong_round == 2
    assert list_passed_checks(verdict) == [
        "one round",
        "five features",
    ]
    assert "One round is right, so look at" in format_report(verdict)
    assert "passes 2 of the 4 checks" in format_report(verdict)


def test_report_compares_inferred_stump_with_best_stump():
    def predict_from_feature_1(dataset, labels, n_rounds, new_rows):
        return [+1 if x[1] == 1 else -1 for x in new_rows]

    verdict = check_program(predict_from_feature_1)
    dataset, labels, _, _ = verdict.question
    predictions = predict_from_feature_1(dataset, labels, 1, dataset)
    n_misclassified = sum(prediction != y for prediction, y in zip(predictions, labels))
    assert f"your predictions +1 if x[1] <= 1.5 else -1 {n_misclassified}/6" in format_report(
        verdict
    )
    assert "the best -1 if x[0] <= 4.5 else +1 1/6" in format_report(verdict)


def test_report_says_when_predictions_match_no_stump():
    verdict = check_program(lambda *args: [1 if min(x) > 1 + args[2] else -1 for x in args[3]])
    assert "not those of one stump" in format_report(verdict)
    assert verdict.cause is None


@pytest.mark.parametrize(
    "thresholds",
    [
        "(values[:-1] + values[1:]) // 2",
        "range(int(values[0]), int(values[-1]) + 1)",
        "np.arange(0, values[-1], 0.125)",
        "values[:-1] + 0.5",
    ],
)
def test_check_program_fails_only_decimal_check_if_positive_integers_are_assumed(thresholds):
    verdict = check_program(make_class_program((MIDPOINTS, thresholds)))
    assert list_passed_checks(verdict) == ["one round", "several rounds", "five features"]
    assert not verdict
    assert verdict.cause is None
    assert "whole numbers" in format_report(verdict)


@pytest.mark.parametrize("skipped", [2, 3, 4])
def test_check_program_detects_any_skipped_feature(skipped):
    features = f"set(range(x.shape[1])) - {{{skipped}}}"
    verdict = check_program(make_class_program((FEATURE_RANGE, features)))
    assert not verdict
    assert list_passed_checks(verdict) == CHECK_NAMES[:3]
    assert "4 of 5" in format_report(verdict)


def test_check_program_only_remarks_on_perfect_stump_failure():
    verdict = check_program(make_list_program())
    assert verdict
    assert "Remark" in format_report(verdict)
    assert "ZeroDivisionError" in format_report(verdict)
    assert "Remark" not in format_report(check_program(CORRECT_PROGRAMS["adaboost"]))


def test_report_includes_failing_call_and_worked_solution():
    program = make_numpy_program("last learner")
    verdict = check_program(program)
    dataset, labels, n_rounds, new_rows = verdict.question
    model = AdaBoost(n_weak_learner=n_rounds).fit(dataset, labels)
    [call] = [line for line in str(verdict).splitlines() if line.startswith("run_program(")]
    assert eval(call, {"run_program": program}).ravel().tolist() != model.predict(new_rows)
    assert model.explain() in str(verdict)
    dataset.clear()  # The verdict has its own copy.
    assert str(verdict) == str(check_program(program))


def clear_dataset_and_raise(dataset, labels, n_rounds, new_rows):
    dataset.clear()
    return 1 / len(dataset)


@pytest.mark.parametrize(
    "program, expected_text",
    [
        (clear_dataset_and_raise, "ZeroDivisionError in clear_dataset_and_raise"),
        (lambda x, *_: x[:, 0], "plain lists"),
        (lambda *_: None, "it returned None; it must return"),
        (lambda *_: [1], "1 prediction for"),
        (lambda *_: iter(lambda: 1, 0), "1,000 predictions for"),
        (make_list_program("training rows"), "each training row"),
        (lambda *args: [0.3] * len(args[3]), "predicted 0.3"),
        (lambda *args: [[1, -1]] * len(args[3]), "not a label"),
        (lambda *args: (1 / 0 for x in args[3]), "ZeroDivisionError in <genexpr>"),
        (lambda *args, rng=Random(0): rng.choices([-1, 1], k=len(args[3])), "random"),  # noqa: B008
    ],
)
def test_check_program_describes_invalid_output(program, expected_text):
    verdict = check_program(program)
    assert not verdict
    assert expected_text in verdict.cause
    assert verdict.question.dataset
    assert list_passed_checks(verdict) == []


@pytest.mark.parametrize(
    "statement, expected_text",
    [
        ("input('How many rounds?')", "it called input() in fit, line 25;"),
        ("sys.exit()", "it called sys.exit() in fit, line 25;"),
        ("exit()", "it called sys.exit() in fit, line 25;"),
        ("np.linalg.inv([[0]])", "it raised LinAlgError in fit, line 25: Singular matrix"),
        ("__import__('statistics').mean([])", "it raised StatisticsError in fit, line 25"),
        ("None + 1", "it raised TypeError in fit, line 25"),
    ],
)
def test_check_program_locates_exception_in_student_code(statement, expected_text):
    original_console = sys.stdin, builtins.input
    verdict = check_program(make_class_program(("w = np.ones(len(y)) / len(y)", statement)))
    assert verdict.cause.startswith(expected_text)
    assert "plain lists" not in format_report(verdict)
    assert expected_text[1:] in format_report(verdict)
    assert (sys.stdin, builtins.input) == original_console


def test_check_program_rejects_wrong_signature():
    with pytest.raises(TypeError, match=r"\(dataset, labels, n_rounds, new_rows\)"):
        check_program(lambda x, y: y)


@pytest.mark.parametrize("fixed_n_rounds", [1, 5, 200])
def test_check_program_reports_ignored_n_rounds(fixed_n_rounds):
    verdict = check_program(wrap_estimator(lambda _: AdaBoost(n_weak_learner=fixed_n_rounds)))
    assert "the same predictions for every n_rounds" in verdict.cause
    assert "look there" not in format_report(verdict)


def test_check_program_does_not_report_ignored_n_rounds_for_extra_round():
    verdict = check_program(wrap_estimator(lambda n: AdaBoost(n_weak_learner=n + 1)))
    assert verdict.cause == "it runs one round more than n_rounds"
