"""Tests that `check_work` accepts correct answers in any format, and diagnoses mistakes."""

import json
from fractions import Fraction
from itertools import cycle
from math import log
from random import Random

import numpy as np
import pandas as pd
import pytest
from paths import DATA_DIRECTORY, DOCS_DIRECTORY
from pytest import approx
from student import (
    ERROR_PATTERNS,
    EXTRA_ERROR_PATTERNS,
    METHODS,
    classify_verdict,
    generate_submissions,
    solve,
)

from adaboost import AdaBoost, DecisionStump, DecisionTree, check_work, datasets
from adaboost.datasets import hastie_10_2, li_hang_example, li_hang_exercise, watermelon

X, Y = li_hang_example()
EXERCISE = datasets.exercise(8, 2, 3, 1)  # Its errors are 1/8, 1/7 and 1/6.
ERRORS = ["3/10", "3/14", "2/11"]
D2 = [0.0714] * 6 + [0.1667] * 3 + [0.0714]
D3 = [0.0455] * 3 + [0.1667] * 3 + [0.1061] * 3 + [0.0455]
PUBLISHED_CASES = {
    case["name"]: case
    for case in json.loads((DATA_DIRECTORY / "homework.json").read_text())["cases"]
}
CLASS_SUBMISSIONS = json.loads((DATA_DIRECTORY / "class.json").read_text())["sheets"]


def check_published(name):
    return check_work(**PUBLISHED_CASES[name]["arguments"])


def locate_mistakes(verdict):
    return [(mistake.round, mistake.step) for mistake in verdict.mistakes]


def join_statuses(verdict):
    return " ".join(answer.status for answer in verdict.answers)


def flatten_report(verdict):
    return " ".join(str(verdict).split())


# Published examples


@pytest.mark.parametrize("name", PUBLISHED_CASES)
def test_published_example_has_expected_first_wrong_round(name):
    verdict = check_published(name)
    assert verdict.first_wrong_round == PUBLISHED_CASES[name]["first_wrong_round"], verdict
    assert verdict.ok == (not verdict.mistakes)


@pytest.mark.parametrize(
    "name, cause",
    [
        ("lmu-update-a", "not normalised"),
        ("notes-7", "not normalised"),
        ("tan-round1", "divided by N"),
        ("book-doubled", "1/2 was left out"),
        ("notes-bad-z", "Z was added up wrongly"),
        ("lihang-ex-manual", "applied twice"),
    ],
)
def test_published_example_has_expected_cause(name, cause):
    assert cause in check_published(name).cause


def test_homework_page_counts_published_examples():
    page = (DOCS_DIRECTORY / "homework.md").read_text("utf-8")
    assert f"the {len(PUBLISHED_CASES)} published worked examples" in " ".join(page.split())


def test_repeated_pattern_and_later_typo_are_separate_mistakes():
    convention, typo, *_ = check_published("tan-slides").mistakes
    assert "divided by N" in convention.cause
    assert (typo.round, typo.step, typo.row, typo.given) == (2, "weights", 7, 0.009)
    assert typo.expected == approx(0.0009, abs=5e-5) and typo.cause is None


def test_textbook_values_are_right_with_rounding_remark(textbook):
    page = textbook["li_hang_example"]["printed_in_book"]
    d2 = [0.0715] * 6 + [0.1666] * 3 + [0.0715]
    d3 = [0.0455] * 3 + [0.1667] * 3 + ["0.1060"] * 3 + [0.0455]
    d4 = [0.125] * 3 + [0.102] * 3 + [0.065] * 3 + [0.125]
    for submission in (page, {"alphas": page["alphas"]}, page | {"weights": [d2, d3, d4]}):
        verdict = check_work(X, Y, **submission)
        assert verdict and len(verdict.remarks) == 1 and "carried rounding" in str(verdict)
        assert "right: 0.7514" in str(verdict) and "0.7520" not in str(verdict)


def test_circulated_wrong_solution_is_diagnosed(textbook):
    solution = textbook["li_hang_exercise"]["wrong_answer_in_circulation"]
    verdict = check_work(*li_hang_exercise(), alphas=solution["alphas"])
    assert locate_mistakes(verdict) == [(4, "alpha")] and "ensemble" in verdict.cause
    assert "alpha4 should be 0.5816, not 0.6236" in str(verdict) and "= 5/21 =" in str(verdict)


# Simulated students


@pytest.mark.parametrize(
    "case", CLASS_SUBMISSIONS, ids=[case["student"] for case in CLASS_SUBMISSIONS]
)
def test_class_submission_gets_expected_statuses(case):
    for answer in check_work(**case["arguments"]).answers:
        expected = case["fair"][answer.step]
        assert answer.status == (
            expected if answer.step == "vote" else expected[answer.round - 1]
        )


@pytest.mark.parametrize("decimal_places", [4, None])
@pytest.mark.parametrize("options", [*METHODS, {"n_classes": 3}], ids=str)
def test_simulated_correct_submission_is_right(options, decimal_places):
    subsets = [["errors", "alphas", "weights"], ["errors"], ["alphas"], ["weights"]]
    for (dataset, labels, submission), subset in zip(
        generate_submissions(4, 0, decimal_places, **options), subsets
    ):
        verdict = check_work(dataset, labels, **{name: submission[name] for name in subset})
        assert verdict, verdict


@pytest.mark.parametrize("decimal_places", [4, None])
@pytest.mark.parametrize("pattern", ERROR_PATTERNS | EXTRA_ERROR_PATTERNS)
def test_simulated_error_pattern_is_diagnosed(pattern, decimal_places):
    for dataset, labels, submission in generate_submissions(2, 0, decimal_places, pattern):
        verdict = check_work(dataset, labels, **submission)
        assert not verdict and (ERROR_PATTERNS | EXTRA_ERROR_PATTERNS)[
            pattern
        ] in flatten_report(verdict), verdict


@pytest.mark.parametrize("pattern", ["base 2", "not normalised", "reversed", "only raised"])
def test_error_pattern_is_diagnosed_from_later_errors(pattern):
    verdict = check_work(X, Y, solve(X, Y, Random(0), 4, pattern)["errors"])
    assert verdict.first_wrong_round == 2 and ERROR_PATTERNS[pattern] in verdict.cause


# Tolerances from decimal places


def test_weights_must_sum_to_one():
    d2 = AdaBoost().fit(*watermelon()).rounds_[0].next_weights
    for exercise, weights in [
        (watermelon(), [0.85 * w for w in d2]),
        ((X, Y), [0.0693] * 6 + [0.1617] * 3 + [0.0693]),
    ]:
        verdict = check_work(*exercise, weights=[weights])
        assert locate_mistakes(verdict) == [(1, "weights")] and "sum to 1" in verdict.cause


def test_unnormalized_weights_are_right_only_if_next_error_is_divided():
    unnormalized = ["0.1000"] * 6 + ["0.2333"] * 3 + ["0.1000"]
    verdict = check_work(X, Y, ["0.3", "0.2143"], weights=[unnormalized])
    assert verdict and "divide each error" in verdict.remarks[0]
    for errors in (["0.3"], ["0.3", "0.3000"], ["0.3", "0.2500"]):
        verdict = check_work(X, Y, errors, weights=[unnormalized])
        assert verdict.first_wrong_round == 1 and "not normalised" in verdict.cause


def test_coincidentally_near_error_is_wrong():
    labels = [1 if sign == "+" else -1 for sign in "++---+--+++-+--"]
    dataset = [[x] for x in range(15)]
    assert "without weights" in check_work(dataset, labels, [0.3333, 0.4, 0.4]).cause
    verdict = check_work(dataset, labels, ["0.3333", "0.4000", "0.4000"])
    assert locate_mistakes(verdict) == [(2, "error")] and "without weights" in verdict.cause
    assert classify_verdict(verdict) == "wrong"


@pytest.mark.parametrize(
    "submission, first_wrong_round",
    [
        ({"alphas": ["0.4236", "0.6931"]}, 2),
        ({"errors": ["0.30", "0.21", "0.18"], "alphas": ["0.42", "0.65", "0.60"]}, 3),
        ({"errors": ["0.30", "0.21", "0.18"], "alphas": ["0.42", "0.65", "0.80"]}, 3),
        ({"errors": ["0.30", "0.21", "0.18"], "alphas": ["0.42", "0.66", "0.76"]}, None),
        ({"alphas": ["0.4237"]}, None),
        ({"alphas": ["0.4260"]}, 1),
        ({"errors": ["0.3", "0.2142"]}, None),
        ({"errors": ["0.3", "0.2100"]}, 2),
        ({"errors": [0.3, 0.21]}, None),
        ({"errors": [0]}, 1),
        ({"alphas": np.array([0.42364893, 0.64964149, 0.7520387], np.float32)}, None),
        ({"alphas": [0.4236489301936018 + 1e-5]}, 1),
        ({"errors": [0.3, 0.2], "alphas": [0.4236, 0.6931]}, 2),
        ({"alphas": [0.4236489301936018 + 1e-10]}, None),
    ],
)
def test_number_is_accepted_only_within_rounding_tolerance(submission, first_wrong_round):
    assert check_work(X, Y, **submission).first_wrong_round == first_wrong_round


def test_float_has_decimal_places_of_its_repr():
    assert check_work(n_rows=15, wrong_rows=[[0, 1], [5]], alphas=[0.93, 1.6])
    assert join_statuses(check_work(X, Y, [0.3, 0.2])) == "right unsure"


def test_weights_nearer_to_error_pattern_are_not_accepted_as_rounding():
    dataset = [[x] for x in (3, 7, 6, 0, 4, 2, 4, 0, 0, 0, 2)]
    labels = [-1, 1, 1, 1, 1, 1, -1, -1, -1, -1, 1]
    d2 = [0.166 if i in (0, 3, 6) else 0.062 for i in range(11)]
    d3 = [0.132, 0.048, 0.048, 0.231, 0.086, 0.086, 0.132, 0.048, 0.048, 0.048, 0.086]
    assert not check_work(dataset, labels, weights=[d2, d3])


def test_omitted_weights_give_bounded_error_tolerance():
    dataset = [[x] for x in (8, 8, 0, 0, 8, 6, 6, 8, 2, 1, 3, 0, 6, 0)]
    labels = [-1, 1, 1, 1, 1, 1, 1, -1, 1, 1, 1, 1, -1, -1]
    assert check_work(dataset, labels, ["0.2857", "0.3250", "0.3889"])
    assert (
        classify_verdict(check_work(dataset, labels, ["0.2857", "0.3250", "0.3914"])) == "wrong"
    )


# Carried-forward values


def test_typo_is_one_mistake_whether_or_not_carried_forward():
    copied = check_work(X, Y, [0.3, 0.2143, 0.1818], [0.4236, 0.6946, 0.752], [D2, D3])
    assert locate_mistakes(copied) == [(2, "alpha")] and copied.n_checked == 8
    used = check_work(X, Y, [0.3, 0.2413], [0.4236, 0.5728])
    assert locate_mistakes(used) == [(2, "error")]
    assert (used.mistakes[0].given, used.mistakes[0].expected) == approx((0.2413, 3 / 14))
    assert join_statuses(used) == "right right wrong follows" and "2 right, 1 wrong" in str(
        used
    )


def test_exact_number_is_right_after_mistake():
    assert locate_mistakes(check_work(X, Y, [0.3, 0.2413, "2/11"], [0.4236, 0.5728])) == [
        (2, "error")
    ]


def test_wrong_weight_is_carried_into_next_error():
    d2 = [0.0714] * 3 + [0.0514] + [0.0714] * 2 + [0.1667] * 3 + [0.0714]
    assert locate_mistakes(check_work(X, Y, [0.3, 0.1942], weights=[d2])) == [(1, "weights")]


def test_separate_mistakes_are_all_listed():
    verdict = check_work(X, Y, [0.3, 0.2143, 0.1717], [0.4326, 0.6496, 0.9999])
    assert locate_mistakes(verdict) == [(1, "alpha"), (3, "error"), (3, "alpha")]
    assert str(verdict).count("should be") == 3


def test_error_pattern_in_one_round_is_not_required_in_next():
    verdict = check_work(n_rows=10, wrong_rows=[[6, 7, 8], [6, 7, 8]], alphas=[0.184, 0.2396])
    assert locate_mistakes(verdict) == [(1, "alpha")] and "base 10" in verdict.cause


# The choice of learner


def test_remarks_describe_accepted_differences():
    assert check_work(X, Y, ["3/10", Fraction(3, 14), 2 / 11]).remarks == []
    assert "leaves out the 1/2" in check_work(X, Y, alphas=[0.8473, 1.2993]).remarks[0]
    assert "constant" in check_work(*li_hang_exercise(), ["3/10"]).remarks[0]
    tied_weights = [["1/14"] * 3 + ["1/6"] * 3 + ["1/14"] * 4]
    assert "you took +1 if x <= 8.5" in check_work(X, Y, weights=tied_weights).remarks[0]


def test_suboptimal_learner_remark_suggests_wrong_rows():
    verdict = check_work(X, Y, ["0.4000"], ["0.2027"])
    assert locate_mistakes(verdict) == [(1, "learner")] and "wrong_rows" in verdict.remarks[0]
    assert "wrong_rows" not in str(verdict)
    assert verdict.mistakes[0].expected == "+1 if x <= 2.5 else -1"
    assert check_work(X, Y, ["0.4000"], ["0.2027"], wrong_rows=[{2, 6, 7, 8}])


def test_suboptimal_learner_is_inferred_from_weights():
    verdict = check_work(
        X, Y, weights=[["1/12"] * 2 + ["1/8"] + ["1/12"] * 3 + ["1/8"] * 3 + ["1/12"]]
    )
    assert "G1(x) should be +1 if x <= 2.5 else -1, not +1 if x <= 1.5" in str(verdict)


def test_row_omitted_from_error_and_update_is_diagnosed():
    d2 = ["0.0625"] * 6 + ["0.2500"] * 2 + ["0.0625"] * 2
    assert "left out" in check_work(X, Y, ["0.2000"], ["0.6931"], [d2]).cause


def test_report_lists_alternative_cause():
    text = " ".join(str(check_work(X, Y, errors=[0.7])).split())
    assert "right rows were added up" in text and "not the best" in text


@pytest.mark.parametrize("alpha", [float("inf"), "inf", 1.0, 11.51])
def test_perfect_stump_accepts_large_or_infinite_alpha(alpha):
    assert check_work([[0], [1]], ["a", "b"], [0], [alpha])


def test_impossible_values_after_perfect_stump_are_mistakes():
    verdict = check_work(X[:4], [-1, -1, 1, 1], [0], [-5], [[9, 9, 9, -9]])
    assert locate_mistakes(verdict) == [(1, "alpha"), (1, "weights")]


def test_check_work_applies_sample_weight_learning_rate_and_rules():
    initial_weights = list(range(1, 11))
    alphas = [
        round_.alpha
        for round_ in AdaBoost(learning_rate=0.5).fit(X, Y, initial_weights).rounds_
    ]
    assert check_work(X, Y, alphas=alphas, sample_weight=initial_weights, learning_rate=0.5)
    assert not check_work(X, Y, alphas=alphas, sample_weight=initial_weights)
    pool = {"<b>": lambda x: x[0] < 2, "odd": lambda x: x[0] % 2 == 1}
    verdict = check_work(X, Y, [0.4], rules=pool)
    assert verdict and "<td" in verdict._repr_html_() and "<b>" not in verdict._repr_html_()


def test_report_uses_feature_names_and_labels():
    assert "age <= 2.5" in str(check_work(pd.DataFrame(X, columns=["age"]), Y, [0.3]))
    assert "1 if x <= 1.5 else 2" in str(check_work(X[:5], [1, 1, 2, 2, 3], [0.2]))


@pytest.mark.slow
def test_ties_in_every_round_stay_tractable():
    dataset = [[int(i == j) for j in range(16)] for i in range(32)]
    labels = [1] * 16 + [-1] * 16
    errors = [
        round_.error for round_ in AdaBoost(n_weak_learner=14).fit(dataset, labels).rounds_
    ]
    assert check_work(dataset, labels, errors)
    assert check_work(dataset, labels, [*errors[:-1], 0.0123]).first_wrong_round == 14


# Programs


def run_numpy_adaboost(x, y, n_rounds, pattern=None, dtype=float):
    """Return the errors, alphas and weights of a student's NumPy program with `pattern`."""
    predictions = np.concatenate([np.where(column <= column[:, None], 1, -1) for column in x.T])
    masks = np.concatenate([predictions, -predictions]) != y
    weights = np.full(len(y), 1 / len(y), dtype)
    logarithm = np.log2 if pattern == "base 2" else np.log
    rounds = []
    for _ in range(n_rounds):
        is_misclassified = masks[np.argmin(masks @ weights)]
        error = weights[is_misclassified].sum() / (weights.sum() if pattern == "esl" else 1)
        alpha = logarithm((1 - error) / error) / 2
        weights = weights * np.exp(np.where(is_misclassified, alpha, -alpha))
        if pattern not in ("esl", "not normalised"):
            weights = weights / weights.sum()
        rounds.append((error, alpha, weights))
    return [np.array(values) for values in zip(*rounds)]


@pytest.fixture(scope="module")
def large_exercise():
    dataset, labels = hastie_10_2(300)
    return np.array(dataset)[:, :3], np.array(labels)


@pytest.mark.parametrize("dtype", [float, np.float32])
@pytest.mark.slow
def test_program_output_is_right_until_modified(large_exercise, dtype):
    errors, alphas, weights = run_numpy_adaboost(*large_exercise, 60, dtype=dtype)
    assert check_work(*large_exercise, errors, alphas, weights)
    assert check_work(*large_exercise, errors.tolist(), alphas.tolist())
    assert check_work(*large_exercise, errors.round(4), alphas.round(4), weights.round(5))
    alphas[50] += 0.001
    weights[55, 7] *= 1.01
    assert locate_mistakes(check_work(*large_exercise, errors, alphas, weights)) == [
        (51, "alpha"),
        (56, "weights"),
    ]
    assert locate_mistakes(check_work(*large_exercise, alphas=alphas.round(4))) == [
        (51, "alpha")
    ]


def test_program_weights_in_wrong_order_are_wrong(large_exercise):
    errors, alphas, weights = run_numpy_adaboost(*large_exercise, 1)
    assert not check_work(*large_exercise, errors, alphas, weights[:, ::-1])


@pytest.mark.slow
def test_long_run_with_ties_from_tiny_weights_is_right():
    x = np.random.default_rng(0).random((200, 2))
    y = np.where(abs(x - 0.5).max(axis=1) < 0.35, 1, -1)
    errors, alphas, weights = run_numpy_adaboost(x, y, 300)
    assert check_work(x, y, errors, alphas, weights) and check_work(x, y, errors, alphas)


def test_program_may_choose_any_of_many_tied_stumps():
    x = np.arange(1500.0)[:, None]
    y = np.array([1] * 1000 + [-1] * 499 + [1])
    initial_weights = np.where(abs(x[:, 0] - 1000) < 200, 1e-15, 1)
    is_misclassified = np.where(x[:, 0] <= 1100, 1, -1) != y
    error = initial_weights[is_misclassified].sum() / initial_weights.sum()
    next_weights = (
        initial_weights
        / initial_weights.sum()
        / np.where(is_misclassified, 2 * error, 2 - 2 * error)
    )
    verdict = check_work(x, y, [error], weights=[next_weights], sample_weight=initial_weights)
    assert verdict


@pytest.mark.parametrize("pattern", ["base 2", "not normalised"])
def test_program_error_pattern_is_one_mistake(large_exercise, pattern):
    (mistake,) = check_work(
        *large_exercise, *run_numpy_adaboost(*large_exercise, 12, pattern)
    ).mistakes
    assert mistake.round == 1 and pattern in mistake.cause


def test_program_with_unnormalized_weights_is_right(large_exercise):
    assert check_work(*large_exercise, *run_numpy_adaboost(*large_exercise, 12, "esl"))


def test_long_run_on_small_table_is_marked_in_every_round():
    alphas = [
        round(round_.alpha, 4)
        for round_ in AdaBoost(n_weak_learner=100).fit(*watermelon()).rounds_
    ]
    assert check_work(*watermelon(), alphas=alphas)
    alphas[80] += 0.05
    assert locate_mistakes(check_work(*watermelon(), alphas=alphas)) == [(81, "alpha")]


def test_report_limits_explanations_but_not_statuses(large_exercise):
    verdict = check_work(*large_exercise, alphas=np.linspace(1, 2, 20))
    assert join_statuses(verdict).count("wrong") == 20 and str(verdict).count("should be") == 6
    assert "14 more mistakes" in flatten_report(verdict)


def test_epsilon_and_single_precision_are_right_with_remark():
    for alpha in (0.5 * log(0.7 / (0.3 + 1e-8)), 0.5 * log(0.7 / (0.3 + 1e-6))):
        verdict = check_work(X, Y, alphas=[alpha])
        assert verdict and "epsilon" in verdict.remarks[0]
    errors, alphas, _ = run_numpy_adaboost(np.array(X), np.array(Y), 3, dtype=np.float32)
    assert check_work(
        X, Y, *([f"{value:.6f}" for value in values] for values in (errors, alphas))
    )


def test_check_work_accepts_numpy_shapes():
    indices = np.where(np.isin(np.arange(10), [6, 7, 8]))
    column = np.array(D2)[:, None]
    error = np.array([[0.3]])
    verdict = check_work(n_rows=10, errors=[error], weights=[column], wrong_rows=[indices])
    assert join_statuses(verdict) == "right right"


# Statuses


@pytest.mark.parametrize(
    "exercise, submission, expected",
    [
        (EXERCISE, (["0"] * 3, ["1"] * 3), "wrong " * 6),
        (EXERCISE, (["1/8"] * 3, ["0.9730"] * 3), "right right wrong follows wrong follows"),
        ((X, Y), (ERRORS, ["0.1840", "0.2821", "0.3266"]), "right wrong " * 3),
        (EXERCISE, (["1/8", "", ""], ["0.9730", "", None]), "right right" + " blank" * 4),
        (
            EXERCISE,
            (["0.125 (1/8)", "0.1428...", "?"], ["n/a"]),
            "right unreadable right unreadable",
        ),
        ((X, Y), ([float("nan")], None, [D2[1:]]), "unreadable unreadable"),
        ((X, Y), (None, None, [[None, *D2[1:]], [None, 0.2, *D3[2:]]]), "blank wrong"),
        ((X, Y), (None, None, ["; ".join(map(str, D2)), "?"]), "right unreadable"),
    ],
)
def test_answers_get_expected_statuses(exercise, submission, expected):
    verdict = check_work(*exercise, *submission)
    assert join_statuses(verdict) == expected.strip()
    assert verdict.ok == ("right" in expected and set(expected.split()) <= {"right", "blank"})


def test_steps_and_statuses_behave_as_plain_strings():
    verdict = check_work(X, Y, errors=[0.3, 0.24])
    members = [verdict.mistakes[0].step, verdict.answers[1].step, verdict.answers[1].status]
    strings = ["error", "error", "wrong"]
    assert members == strings
    for convert in (hash, str, repr, format, json.dumps):
        assert list(map(convert, members)) == list(map(convert, strings))


@pytest.mark.parametrize("error, has_remark", [("0.03", True), ("0.7", False)])
def test_averaged_error_gets_remark_on_its_source(error, has_remark):
    remarks = check_work(X, Y, [error]).remarks
    assert any("Tan, Steinbach and Kumar" in remark for remark in remarks) == has_remark


def test_repeated_error_pattern_is_one_mistake():
    [mistake] = check_work(X, Y, ERRORS, ["0.1840", "0.2821", "0.3266"]).mistakes
    assert "base 10" in mistake.cause


def test_two_swapped_weights_are_one_mistake():
    rounds = AdaBoost(n_weak_learner=3).fit(*EXERCISE).rounds_
    errors, alphas, weights = zip(
        *[(round_.error, round_.alpha, round_.next_weights) for round_ in rounds]
    )
    weights[0][-2:] = weights[0][:-3:-1]
    verdict = check_work(*EXERCISE, errors, alphas, weights)
    assert (
        join_statuses(verdict) == "right right wrong" + " right" * 6
        and len(verdict.mistakes) == 1
    )


@pytest.mark.parametrize("n_rounds", [10, 11])
def test_marking_is_independent_of_round_count(n_rounds):
    submission = solve(*watermelon(), Random(0), 4, n_rounds=n_rounds, carries=True)
    assert check_work(*watermelon(), **submission)
    rounds = AdaBoost(n_weak_learner=n_rounds).fit(*watermelon()).rounds_
    alphas = [f"{round_.alpha:.4f}".replace("0.6070", "0.6270") for round_ in rounds]
    [mistake] = check_work(*watermelon(), alphas=alphas).mistakes
    assert mistake.round == 10 and mistake.is_certain


def test_rounded_answer_is_right_even_if_error_pattern_matches():
    case = PUBLISHED_CASES["statquest"]["arguments"]
    assert check_work(case["dataset"], case["labels"], ["1/8"], ["0.97"], case["weights"])


def test_feedback_uses_student_convention():
    verdict = check_work(*EXERCISE, ["1/8"], ["1.9459"], [["1/8"] * 7 + ["6/8"]])
    assert "row 7 of D2 should be 1/2" in str(verdict) and "1/2 ln" not in str(verdict)
    assert "ESL" not in str(verdict) and check_work(
        *EXERCISE, ["1/8"], ["1.9459"], [["1/8"] * 7 + ["7/8"]]
    )


def test_feedback_does_not_reveal_blank_answers():
    verdict = check_work(*EXERCISE, ["1/8", "", ""], ["0.9730", "", ""])
    assert verdict and "4 blank" in str(verdict) and "1/7" not in str(verdict)
    assert "3/14" not in str(check_work(X, Y, [0.3, None], [0.4236, 0.9]))
    assert not check_work(X, Y, [None]) and check_work(X, Y, [None]).n_checked == 0


def test_missing_multiclass_term_is_diagnosed():
    labels = [0, 0, 1, 1, 2]
    alpha = "0.5 ln(4)"
    assert "ln(K - 1)" in check_work(X[:5], labels, ["1/5"], [alpha]).cause
    verdict = check_work(n_rows=5, wrong_rows=[[4]], alphas=["0.5 ln(8)"])
    assert "Two classes were assumed" in verdict.remarks[0]


# Learners, normalisers and predictions


def test_learner_is_right_if_it_partitions_rows_equally():
    assert check_work(X, Y, learners=["x < 3", "x > 8.5 -> -1", "-1 if x <= 5.5 else +1"])
    assert "tie" in check_work(X, Y, ["3/10", "3/14"], learners=["x < 9", "x <= 2"]).remarks[0]
    dataset, labels = datasets.play_tennis()
    assert check_work(dataset, labels, learners=["Outlook = Sunny -> No", "humidity is normal"])


def test_round_follows_from_suboptimal_stump():
    verdict = check_work(
        X, Y, ["0.4"], ["0.2027"], learners=["x < 1.5"], normalizers=["0.9798"]
    )
    assert join_statuses(verdict) == "wrong follows follows follows"
    [mistake] = verdict.mistakes
    assert (mistake.given, mistake.expected) == ("x < 1.5", "+1 if x <= 2.5 else -1")


def test_weights_follow_from_wrong_normalizer():
    assert check_work(X, Y, normalizers=["0.9165", "0.8207", "2 sqrt(2/11 * 9/11)"])
    verdict = check_work(
        X, Y, weights=[["0.0727"] * 6 + ["0.1697"] * 3 + ["0.0727"]], normalizers=["0.9000"]
    )
    assert join_statuses(verdict) == "wrong follows"


@pytest.mark.parametrize(
    "predictions, cause",
    [
        ([1, 1, 1, -1, -1, -1, -1, -1, -1, -1], None),
        ([-1] * 6 + [1] * 4, "only the last learner"),
        ([1] * 10, "predictions of 0 and 1"),
        ([max(y, 0) for y in Y], "predictions of 0 and 1"),
    ],
)
def test_wrong_predictions_are_diagnosed(predictions, cause):
    [mistake] = check_work(X, Y, ERRORS, predictions=predictions).mistakes
    assert mistake.step == "vote" and mistake.given != mistake.expected == Y[mistake.row]
    assert cause in mistake.cause if cause else mistake.cause is None


def test_predictions_are_marked_against_vote():
    assert check_work(X, Y, ERRORS, predictions=Y)
    assert check_work(X, Y, ERRORS, predictions="+ -", new_rows=[[1.5], [4]])
    verdict = check_work(X, Y, ERRORS, [0.4236, 0.6496, 7.52], predictions=[-1] * 6 + [1] * 4)
    assert verdict.answers[-1].status == "follows"
    exercise = datasets.disc(60)
    predictions = [
        round_.learner.predict(exercise[0])
        for round_ in AdaBoost(n_weak_learner=7).fit(*exercise).rounds_
    ]
    verdict = check_work(
        *exercise, [None] * 7, predictions=np.sign(np.sum(predictions, axis=0))
    )
    assert "alphas were left out" in verdict.cause


def test_weak_learner_defines_best_learner():
    exercise = li_hang_exercise()
    tree = DecisionTree(1)
    gini_rounds = AdaBoost(tree, 5).fit(*exercise).rounds_
    stump_rounds = AdaBoost(DecisionStump, 5).fit(*exercise).rounds_
    submission = {
        "errors": [round_.error for round_ in gini_rounds],
        "learners": [round_.learner for round_ in gini_rounds],
    }
    assert check_work(*exercise, **submission, weak_learner=tree) and not check_work(
        *exercise, **submission
    )
    assert not check_work(
        *exercise, [round_.error for round_ in stump_rounds], weak_learner=tree
    )
    mirrored = [[0], [1], [2], [3], [4], [5]], [1, 1, -1, -1, 1, 1]
    for threshold in ("x < 1.5", "x > 3.5"):  # tied under weak_learner
        assert check_work(
            *mirrored, learners=[threshold], weak_learner=DecisionStump(constant=False)
        )


def test_feedback_uses_worksheet_names_and_book_symbols():
    options = {"names": ["age", "dose"], "row_names": list("ABCDEFGH"), "book": "esl"}
    verdict = check_work(*EXERCISE, ["1/8", "1/8"], learners=["dose > 7.5"], **options)
    for phrase in ("err2 should be 1/7", "dose <= 6.5", "wrong rows: "):
        assert phrase in str(verdict)
    assert r"\mathrm{err_{2}}" in verdict.report.latex() and "wrong rows: D, E" in str(verdict)


# Reports and invalid arguments


@pytest.mark.parametrize(
    "submission, verdict_line",
    [
        ({"alphas": [0.4236, 0.6496, 0.762]}, "Round 3: alpha3 should be 0.7520, not 0.762."),
        (
            {"weights": [[0.0715] * 6 + [0.1666, 0.1777, 0.1666, 0.0715]]},
            "Round 1: row 7 of D2 should be 1/6 = 0.1667, not 0.1777.",
        ),
        ({"alphas": [4000], "learning_rate": 10**4}, "Round 1: alpha1 should be 4236.4893"),
        ({"errors": [0.3, "1/11"]}, "Round 2: e2 should be 3/14 = 0.2143, not 1/11,"),
        ({"errors": ["3/10 = 0.35"]}, "Round 1: e1 should be 3/10 = 0.3000, not 3/10 = 0.35,"),
        (
            {"weights": [["1/14"] * 3 + ["1/6", "1/7", "1/6"] + ["1/14"] * 4]},
            "Round 1: row 4 of D2 should be 1/6 = 0.1667, not 1/7,",
        ),
    ],
)
def test_report_states_that_cause_is_unknown(submission, verdict_line):
    verdict = check_work(X, Y, **submission)
    assert str(verdict).startswith(verdict_line)
    assert verdict.cause is None and "cause is not known" in str(verdict)


def test_weights_starting_at_d1_are_diagnosed():
    verdict = check_work(X, Y, weights=[[0.1] * 10, D2, D3])
    assert (
        locate_mistakes(verdict) == [(1, "weights")]
        and "begin the list with D2" in verdict.cause
    )
    assert check_work(X, Y, weights=[[0.1] * 10] * 3).cause == "the weights were not updated"


def test_blanks_are_skipped():
    verdict = check_work(X, Y, [None, "", 0.1818], weights=[None, [None, *D3[1:]]])
    assert verdict and verdict.n_checked == 2


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"dataset": [[0]] * 100_001, "labels": [], "errors": [0.3]}, "over 100,000 rows"),
        ({"errors": cycle([0.3])}, "over 10,000 rounds"),
        (
            {
                "dataset": None,
                "labels": None,
                "n_rows": 10**5,
                "wrong_rows": [[0]],
                "errors": [1] * 501,
            },
            "over 50,000,000 rows times rounds",
        ),
        ({}, "no work to check"),
        ({"errors": [0.3], "book": "Murphy"}, "choose one of"),
        ({"alphas": 0.42}, "one for each round"),
        (
            {"errors": [0.3], "rules": ["x < 2", "x"]},
            r"rules\[1\] is 'x', which is not a stump",
        ),
        ({"errors": [0.3], "rules": "x < 2"}, "it must be a list of stumps"),
        ({"errors": [0.3], "rules": []}, "rules is empty"),
        ({"errors": [0.3], "wrong_rows": [[7, 8, 10]]}, r"wrong_rows\[0\]\[2\] is 10.*from 0"),
        ({"errors": [0.3], "wrong_rows": [[7, 7]]}, "names a row twice"),
        ({"errors": [0.3], "wrong_rows": [6, 7, 8]}, r"wrong_rows\[0\] is 6"),
        ({"errors": [0.3], "n_rows": 9}, "n_rows is 9 but dataset has 10"),
        ({"dataset": None, "errors": [0.3]}, "dataset is missing"),
        (
            {"dataset": None, "labels": None, "errors": [0.3], "wrong_rows": [[0]]},
            "give n_rows",
        ),
        ({"dataset": None, "errors": [0.1, 0.2], "wrong_rows": [[0]]}, "no entry for round 2"),
    ],
)
def test_check_work_rejects_invalid_arguments(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        check_work(**{"dataset": X, "labels": Y} | arguments)


def test_alpha_without_decimal_point_is_one_mistake():
    verdict = check_work(X, Y, [0.3, 0.2143, 0.1818], [0.4236, 650, 0.752])
    assert locate_mistakes(verdict) == [(2, "alpha")]


# Causes


@pytest.mark.parametrize(
    "submission, cause",
    [
        ({"alphas": ["0.5*ln(7/3) = 0.1840"]}, "base 10"),
        ({"alphas": [0.4236, 1.2993, 1.5041]}, "the 1/2 was left out"),
        ({"alphas": [0.8473, 0.6496], "book": "ESL"}, "alpha has a 1/2"),
        ({"alphas": [0.6020]}, "1 / error"),
        ({"alphas": [1.1667]}, "logarithm was left out"),
        ({"alphas": [2.3333], "book": "ESL"}, "logarithm was left out"),
        ({"learners": ["x < 2.5 -> -1"]}, "sides are swapped"),
        ({"weights": [[0.1] * 6 + [0.0429] * 3 + [0.1]], "book": "ESL"}, "sign in the update"),
    ],
)
def test_error_pattern_gives_one_mistake_with_its_cause(submission, cause):
    [mistake] = check_work(X, Y, ERRORS[:1], **submission).mistakes
    assert cause in mistake.cause


def test_pattern_contradicted_by_later_steps_is_not_reported():
    case = next(case for case in CLASS_SUBMISSIONS if case["student"] == "swap_Z1")
    [mistake] = check_work(**case["arguments"]).mistakes
    assert mistake.step == "normalizer" and mistake.cause is None


def test_feedback_lists_repeats_of_mistake():
    text = flatten_report(check_work(X, Y, ERRORS, ["0.1840", "0.2821", "0.3266"]))
    assert (
        "The same mistake also gives your alpha2, alpha3." in text and "wrong: 0.2821" in text
    )


def test_rules_accepts_stumps_as_text():
    pool = ["x < 2", "x > 8 -> -1", "x > 5"]  # They misclassify 4, 3 and 4 rows.
    assert check_work(X, Y, [0.3], learners=["x > 8 -> -1"], rules=pool)
    assert check_work(X, Y, [0.3], learners=["x <= 8.5"], rules=pool)
    assert (
        join_statuses(check_work(X, Y, [0.4], learners=["x > 5"], rules=pool))
        == "wrong follows"
    )
    assert check_work(X, Y, [0.6], rules=["x > 1.5"])  # In a pool, true is +1.
    verdict = check_work(X, Y, learners=["x < 2.5"], rules=pool)
    assert join_statuses(verdict) == "unreadable" and "x < 2, x > 8 -> -1, x > 5" in str(
        verdict
    )


def test_expected_weights_use_scale_of_worked_solution():
    weights = ["0.0429"] * 6 + ["0.2333"] * 3 + ["0.0429"]
    verdict = check_work(X, Y, ["3/10"], ["0.8473"], [weights], book="ESL")
    assert "row 0 of w(2) should be 1/10 = 0.1000, not 0.0429" in flatten_report(verdict)


@pytest.mark.parametrize("error, cause", [("1/7", "left out"), ("3/10", "not divided")])
def test_error_patterns_are_diagnosed_with_unnormalized_weights(error, cause):
    assert cause in check_work(X, Y, ["3/10", error], book="ESL").cause


def test_worked_solution_keeps_submitted_decimals():
    verdict = check_work(X, Y, [0.3, 0.9], weights=[[0.0614] * 6 + [0.19] * 3 + [0.0614]])
    assert "e2 = 3 * 0.0614 = 0.1842" in str(verdict)
