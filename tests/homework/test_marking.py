"""Tests of each marking rule, on a submission whose status would change without it."""

import ast
from math import exp
from pathlib import Path

import pytest

from adaboost import AdaBoost, check_work, datasets, homework
from adaboost.homework.candidates import CandidateLearner
from adaboost.homework.marking import RoundMarker
from adaboost.homework.marks import RoundState
from adaboost.homework.vote import find_accepted_classes

X, Y = datasets.li_hang_example()
ERRORS = ["3/10", "3/14", "2/11"]


def mark_answers(*exercise, **submission):
    """Return the statuses, joined by spaces. The default `exercise` is Example 8.1."""
    verdict = check_work(*(exercise or (X, Y)), **submission)
    return " ".join(answer.status for answer in verdict.answers)


def mark_with_wrong_rows(n_rows, *wrong_rows, **submission):
    """Return the statuses for `n_rows` rows and the prescribed `wrong_rows` of each round."""
    return mark_answers(None, n_rows=n_rows, wrong_rows=wrong_rows, **submission)


def make_d2(correct_weight, misclassified_weight):
    """Return weights after round 1 of Example 8.1, which misclassifies rows 6 to 8."""
    return [correct_weight] * 6 + [misclassified_weight] * 3 + [correct_weight]


# The four statuses


def test_carried_match_is_right_without_earlier_incorrect_answer():
    assert (
        mark_with_wrong_rows(7, [0, 1], errors=["0.2857"], alphas=["0.4582"]) == "right right"
    )
    assert (
        mark_with_wrong_rows(14, [0, 1, 2], errors=["0.21"], alphas=["0.6625"]) == "right right"
    )  # 0.6496


def test_carried_match_follows_after_incorrect_answer():
    assert mark_answers(errors=["0.3500"], alphas=["0.3095"]) == "wrong follows"
    submission = {"errors": ["0.30", "0.23"], "alphas": ["0.42", "0.60"]}
    assert mark_answers(**submission) == "right right unsure follows"


def test_exact_match_is_right_after_incorrect_answer():
    assert mark_answers(errors=["0.3500"], alphas=["0.4236"]) == "wrong right"


# Tolerances


@pytest.mark.parametrize(
    "error, status", [("0.27", "right"), ("0.26", "right"), ("0.25", "wrong")]
)
def test_number_is_right_if_rounded_or_truncated(error, status):
    assert (
        mark_with_wrong_rows(150, range(40), errors=[error]) == status
    )  # 0.2667, with no tolerance


def test_short_number_is_read_to_two_decimals():
    assert mark_with_wrong_rows(150, range(40), errors=["0.3"]) == "wrong"
    assert (
        mark_with_wrong_rows(59, [0], alphas=["2"]) == "right"
    )  # Above 1, one decimal: alpha is 2.03.


@pytest.mark.parametrize(
    "error, status",
    [("0.216", "right"), ("0.217", "unsure"), ("0.219", "unsure"), ("0.220", "wrong")],
)
def test_error_tolerance_is_bounded_by_weight_rounding(error, status):
    # The exact error is 0.2143. The tolerance is 0.0015 per weight, plus 0.001 for the answer.
    assert mark_answers(errors=["3/10", error]) == f"right {status}"


@pytest.mark.parametrize("error, status", [("0.43", "unsure"), ("0.45", "wrong")])
def test_difference_above_ten_percent_is_wrong(error, status):
    assert (
        mark_with_wrong_rows(20, range(8), errors=[error]) == status
    )  # 0.4, with a tolerance of 0.12


def test_difference_of_two_last_digits_is_unsure_for_small_number():
    assert mark_with_wrong_rows(20, [0], errors=["0.07"]) == "unsure"


@pytest.mark.parametrize("weight, status", [("0.072", "right"), ("0.073", "unsure")])
def test_weight_may_differ_by_one_in_last_digit(weight, status):
    assert (
        mark_with_wrong_rows(16, [0, 1, 2, 3], weights=[["0.125"] * 4 + ["0.042"] * 12])
        == "right"
    )
    assert mark_answers(weights=[make_d2(weight, "0.167")], book="ESL") == status
    assert (
        mark_with_wrong_rows(200, range(50), weights=[["0.0100"] * 50 + ["0.0034"] * 150])
        == "right"
    )


def test_large_table_gets_no_hand_rounding_tolerance():
    assert mark_with_wrong_rows(100, range(30), errors=["0.3010"]) == "right"
    assert mark_with_wrong_rows(110, range(33), errors=["0.3010"]) == "wrong"


def test_seven_decimals_get_no_hand_rounding_tolerance():
    assert mark_with_wrong_rows(100, range(30), errors=["0.300040"]) == "right"
    assert mark_with_wrong_rows(100, range(30), errors=["0.3000040"]) == "wrong"


def test_omitted_steps_get_tolerance_of_coarsest_step():
    errors = ["0.3000", "0.2160"]
    assert mark_answers(errors=errors) == "right wrong"
    assert mark_answers(errors=errors, alphas=["0.424"]) == "right right right"


def test_first_error_does_not_set_decimal_places():
    assert mark_answers(errors=["0.30"], alphas=[None, "0.6530"]) == "right blank wrong"


def test_tolerance_allows_single_precision_and_epsilon():
    assert mark_answers(errors=["0.300002000"]) == "right"
    assert mark_answers(errors=["0.300004000"]) == "wrong"
    assert (
        mark_with_wrong_rows(1000, [0], alphas=["3.45290000"]) == "right"
    )  # 3.45338, with e + 1e-6
    assert mark_with_wrong_rows(1000, [0], alphas=["3.45200000"]) == "wrong"


def test_weight_tolerance_includes_normalizer_tolerance():
    submission = {"alphas": ["0.100"], "sample_weight": [180, 162] + [1] * 18}
    weights = ["0.459", "0.500"] + ["0.003"] * 18  # The first is 0.4545.
    assert mark_with_wrong_rows(20, [1], weights=[weights], **submission) == "right right"


def test_normalizer_tolerance_includes_alpha_tolerance():
    # The student shows alpha as 0.85 but computes Z from 0.847. The exact Z is 1.4.
    submission = {"alphas": ["0.85"], "normalizers": ["1.3998"], "book": "ESL"}
    assert mark_with_wrong_rows(200, range(60), **submission) == "right right"


@pytest.mark.parametrize("weight, status", [("0.011582", "right"), ("0.011500", "wrong")])
def test_weight_tolerance_uses_the_scale_of_the_submitted_alpha(weight, status):
    # Without the 1/2, a change of 0.01 in alpha changes a misclassified row's weight by 1%.
    # The exact weight is 0.011667, and these two are 0.7% and 1.4% below it.
    submission = {"alphas": ["0.85"], "normalizers": ["7/5"], "book": "ESL"}
    weights = [weight] * 60 + ["0.005000"] * 140
    assert (
        mark_with_wrong_rows(200, range(60), weights=[weights], **submission)
        == f"right right {status}"
    )


def test_normalizer_may_be_computed_from_error():
    submission = {"errors": ["0.3500"], "alphas": ["0.3095"]}  # The products add up to 0.9225.
    assert mark_answers(normalizers=["0.9539"], **submission) == "wrong follows follows"
    assert mark_answers(normalizers=["0.9225"], **submission) == "wrong follows follows"


def test_normalizer_may_be_computed_from_error_and_incorrect_alpha():
    submission = {"errors": ["0.2"], "alphas": ["0.3010"]}
    assert mark_answers(normalizers=["0.8623"], **submission) == "wrong wrong follows"
    assert mark_answers(normalizers=["0.5000"], **submission) == "wrong wrong wrong"


def test_miscopied_number_keeps_tolerance_for_next_step():
    submission = {"errors": ["0.3000", "0.2413"], "alphas": ["0.4236", "0.6490"]}
    assert mark_answers(**submission) == "right right wrong right"


# Trivial and impossible answers


def test_formula_is_marked_by_its_value():
    answers = ["1000*(0.50-0.50)"] * 3
    submission = {
        "errors": answers,
        "alphas": answers,
        "normalizers": answers,
        "weights": [answers[:1] * 10] * 3,
    }
    for book in "Li Hang", "ESL":
        assert set(mark_answers(**submission, book=book).split()) == {"wrong"}
    assert mark_answers(errors=["0.02*20"]) == "wrong"


@pytest.mark.parametrize("book", ["Li Hang", "ESL"])
@pytest.mark.parametrize("error, alpha", [("1/2", "0"), (0.5, 0), ("0", "inf"), ("1", "-inf")])
def test_trivial_number_is_not_carried_forward(error, alpha, book):
    submission = {"errors": [error] * 3, "alphas": [alpha] * 3, "normalizers": ["1"] * 3}
    assert set(mark_answers(**submission, weights=[["1/10"] * 10] * 3, book=book).split()) == {
        "wrong"
    }


def test_zero_alpha_is_not_carried_forward():
    assert mark_answers(alphas=["0"], normalizers=["1"]) == "wrong wrong"
    submission = {"learners": ["always +1"], "predictions": [+1] * 10}
    assert mark_answers(alphas=["0"], **submission) == "wrong wrong wrong"


@pytest.mark.parametrize("book", ["Li Hang", "ESL"])
@pytest.mark.parametrize("number", ["0.1", "0.01", "0.001"])
def test_repeated_short_number_earns_no_credit(number, book):
    answers = [number] * 3
    submission = {
        "errors": answers,
        "alphas": answers,
        "weights": [answers[:1] * 12] * 3,
        "book": book,
    }
    assert set(mark_answers(*datasets.exercise(12, 2), **submission).split()) <= {
        "wrong",
        "unsure",
    }


@pytest.mark.parametrize("errors", [["1/2"], [None]])
def test_true_error_of_one_half_is_not_carried_forward(errors):
    statuses = mark_answers(
        learners=["x < 0.5 -> +1"], errors=errors, alphas=["0"], normalizers=["1"]
    )
    assert statuses.startswith("wrong") and statuses.endswith("wrong wrong")


def test_rounded_error_of_one_half_is_not_carried_forward():
    submission = {
        "errors": ["3/10", "1/2"],
        "alphas": ["0.4236", "0"],
        "learners": ["x < 2.5, +1"] * 2,
    }
    statuses = mark_answers(weights=[make_d2("0.0714", "0.1666")], **submission)
    assert statuses == "right right right right wrong wrong wrong"


@pytest.mark.parametrize("weight", [0, 0.0, 1e-320, -0.1, 1e300])
def test_impossible_weights_are_not_carried_forward(weight):
    assert mark_answers(errors=ERRORS[:2], weights=[[weight] * 10]) == "right wrong right"


def test_error_of_one_does_not_follow_from_weights_of_one():
    assert (
        mark_with_wrong_rows(4, [0], [1], errors=["1", "1"], weights=[["1"] * 4])
        == "wrong wrong wrong"
    )


def test_weights_with_zero_are_not_carried_forward():
    assert mark_answers(errors=["0.3", "0"], weights=[make_d2(0, "1/3")]) == "right wrong wrong"


def test_scalar_instead_of_list_is_unreadable():
    assert mark_answers(weights=[0.1], predictions=1) == "unreadable unreadable"


@pytest.mark.parametrize("error, alpha", [("0.4999", "0.0002"), ("0.5040", "-0.0080")])
def test_invented_error_near_one_half_earns_no_credit(error, alpha):
    factor = exp(2 * float(alpha))
    weights = [
        make_d2(f"{1 / (7 + 3 * factor**m):.5f}", f"{factor**m / (7 + 3 * factor**m):.5f}")
        for m in (1, 2, 3)
    ]
    submission = {
        "errors": [error] * 3,
        "alphas": [alpha] * 3,
        "normalizers": ["1"] * 3,
        "weights": weights,
        "predictions": [1] * 3 + [-1] * 7,
    }
    assert set(mark_answers(**submission).split()) == {"wrong"}
    verdict = check_work(X, Y, learners=["x < 2.5"] * 3, **submission)
    assert [answer.status for answer in verdict.answers] == ["right"] + ["wrong"] * 15


def test_error_further_from_one_half_is_carried_forward():
    assert mark_answers(errors=["0.4900"], alphas=["0.0200"]) == "wrong follows"


def test_correct_error_near_one_half_is_carried_forward():
    submission = {"errors": ["0.497"], "alphas": ["0.0060"], "normalizers": ["1.0000"]}
    assert mark_with_wrong_rows(1000, range(497), **submission) == "right right right"


def test_error_near_one_half_follows_for_best_learner_under_carried_weights():
    submission = {"weights": [["0.1", "0.2", "0.2980", "0.4020"]], "alphas": [None, "0.0040"]}
    statuses = mark_with_wrong_rows(4, [0], [1, 2], errors=["1/4", "0.4980"], **submission)
    assert statuses == "right blank wrong follows follows"


def test_small_alpha_of_small_learning_rate_is_carried_forward():
    submission = {"errors": ["0.35"], "alphas": ["0.003095"], "learning_rate": 0.01}
    assert mark_answers(**submission) == "wrong follows"


@pytest.mark.parametrize(
    "submission, denied_steps",
    [
        ({"errors": ["0.35"], "alphas": ["0.3095"], "normalizers": ["0.1"]}, []),
        ({"errors": ["1/2"], "alphas": ["0"], "normalizers": ["1"]}, ["alpha", "normalizer"]),
        ({"errors": ["0.4999"], "alphas": ["0.0002"], "normalizers": ["0.5"]}, ["alpha"]),
        ({"errors": ["1/2"], "learners": ["x < 0.5 -> +1"]}, ["error"]),
        ({"alphas": ["0"], "weights": [["1/10"] * 10]}, ["weights"]),
        ({"alphas": [0, 0, "0.7520"], "predictions": [-1] * 6 + [1] * 4}, ["vote"]),
        ({"alphas": [0, 0, "0.7520"], "predictions": [1, -1] * 5}, []),
    ],
)
def test_verdict_lists_answers_denied_only_as_trivial(submission, denied_steps):
    verdict = check_work(X, Y, **submission)
    assert [answer.step for answer in verdict._denied_answers] == denied_steps
    assert all(answer in verdict.answers for answer in verdict._denied_answers)


# Miscopied answers


def test_miscopied_answer_demotes_no_later_answer():
    errors = ["0.3000", "0.2145"]
    assert mark_answers(errors=errors, alphas=[None, "0.6490"]) == "right blank right right"
    assert mark_answers(errors=errors, alphas=["0.4326", "0.6490"]) == "right wrong right right"


def test_miscopied_learner_does_not_decide_tie():
    weights = [["1/14"] * 3 + ["1/6"] * 3 + ["1/14"] * 4]  # for +1 if x <= 8.5 else -1
    statuses = mark_answers(learners=["x < 8.5 -> -1"], errors=["3/10"], weights=weights)
    assert statuses == "wrong right right"


def test_miscopied_answer_keeps_its_cause():
    verdict = check_work(
        X, Y, ["0.3000", "0.2145"], ["0.1840", "0.6490"], normalizers=["0.9165"]
    )
    assert verdict.answers[-1].status == "right" and "base 10" in verdict.cause


def test_answer_that_was_carried_forward_is_not_miscopied():
    # Without the wrong weight of row 0, alpha2 would be right, but e3 would not follow.
    weights = [["0.0214", *make_d2("0.0714", "0.1667")[1:]]]
    submission = {"errors": ["0.3000", "0.2145", "0.1550"], "alphas": [None, "0.6490"]}
    statuses = mark_answers(weights=weights, **submission)
    assert statuses == "right blank wrong right follows follows"


# Ties and learners


def test_answers_after_unreadable_learner_are_right_or_unsure():
    verdict = check_work(
        X, Y, ["0.4", "3/14", None], ["0.2027", "0.9"], learners=["the second one"]
    )
    statuses = [answer.status for answer in verdict.answers]
    assert statuses == ["unreadable", "unsure", "unsure", "right", "unsure", "blank"]
    assert [(mistake.step, mistake.cause) for mistake in verdict.mistakes] == [
        ("learner", None)
    ]
    assert "you took" not in str(verdict) and "e1, alpha1, alpha2" in str(verdict)


def test_answers_before_unreadable_learner_keep_their_statuses():
    statuses = mark_answers(errors=["0.35"], alphas=["0.3095"], learners=[None, "?"])
    assert statuses == "blank wrong follows unreadable"


def test_ties_in_blank_rounds_do_not_multiply_markings(monkeypatch):
    marked_rounds = []
    mark = RoundMarker.mark

    def record_round(marker):
        marked_rounds.append(marker.m)
        return mark(marker)

    monkeypatch.setattr(RoundMarker, "mark", record_round)
    dataset = [[x] for x in range(100)]
    statuses = mark_answers(dataset, [1, -1] * 50, errors=[None] * 4 + ["0.31"])
    assert statuses == "blank blank blank blank wrong"
    assert len(marked_rounds) < 4000  # Every combination of the ties would be over 40,000.


def test_tie_is_followed_until_answers_resolve_it():
    d3_of_second_tie = ["1/22"] * 3 + ["7/66"] * 3 + ["1/6"] * 3 + ["1/22"]
    assert (
        mark_answers(errors=ERRORS, weights=[None, d3_of_second_tie])
        == "right blank" + " right" * 3
    )
    assert (
        mark_answers(errors=["0.35"], weights=[None, d3_of_second_tie]) == "wrong blank right"
    )


def test_learner_is_right_if_best_under_rounded_weights():
    dataset = [[0], [1], [2], [3], [4]]
    labels = [1, -1, -1, 1, -1]
    initial_weights = [0.1151, 0.1249, 0.1349, 0.05, 0.1251]
    second_round = AdaBoost(n_weak_learner=2).fit(dataset, labels, initial_weights).rounds_[1]
    assert (
        str(second_round.learner) == "-1 if x <= 2.5 else +1"
    )  # Its error is 0.24, against 0.26.
    submission = {"learners": ["x < 0.5", "x < 3.5"], "sample_weight": initial_weights}
    assert mark_answers(dataset, labels, **submission) == "right wrong"
    weights = ["0.12 0.12 0.13 0.50 0.13"]
    assert mark_answers(dataset, labels, weights=weights, **submission) == "right right right"


def test_near_tie_is_followed_while_exact_stump_also_matches():
    dataset = [list(map(int, row)) for row in zip(*["6771603076023611", "0440746807348147"])]
    labels = [int(sign + "1") for sign in "-+---++-++---+--"]
    errors = (
        "0.3125 0.3724 0.3546 0.3866 0.3732 0.3918 0.4111 0.3938 0.3976 0.4238 0.4237 "
        "0.4290 0.4290 0.4232 "
    )
    alphas = (
        "0.3942 0.2610 0.2994 0.2308 0.2593 0.2199 0.1797 0.2157 0.2077 0.1536 0.1538 "
        "0.1430 0.1430 0.1548 "
    )
    assert check_work(dataset, labels, errors.split(), alphas.split())


def test_learner_follows_from_wrong_weights():
    submission = {"learners": ["x < 2.5", "x < 2.5"], "weights": [["1/10"] * 10]}
    assert mark_answers(**submission) == "right wrong follows"
    assert mark_answers(errors=["3/10", "3/10"], weights=[make_d2("0.12", "0.05")]).endswith(
        "wrong"
    )
    assert mark_answers(errors=["3/10", "0.15"], weights=[make_d2("0.12", "0.05")]).endswith(
        "follows"
    )


def test_tie_hidden_by_rounding_follows_after_mistake():
    exercise = datasets.class_set(27, seed=7)[26]
    weights = ["0.1667" if i in (3, 6, 11) else "0.0556" for i in range(12)]
    # The second learner's error is 0.2224, and the minimum is 0.2223.
    learners = ["x2 < 4.5 -> +1", "x2 < 2.5 -> -1"]
    assert mark_answers(*exercise, learners=learners, weights=[weights]).endswith("follows")


def test_submitted_stump_may_be_any_of_many_ties():
    dataset = [[x] for x in range(200)]
    labels = [1, -1] * 100
    assert mark_answers(dataset, labels, learners=["x < 196.5 -> +1"]) == "right"


def test_best_nonconstant_stump_is_accepted():
    assert mark_answers([[0], [1], [2], [3], [4]], [1, 1, -1, 1, 1], errors=["2/5"]) == "right"


@pytest.mark.parametrize("alpha, status", [("inf", "right"), ("1", "right"), ("0.99", "wrong")])
def test_perfect_stump_accepts_any_large_alpha(alpha, status):
    verdict = check_work([[0], [1]], [-1, 1], [0], [alpha])
    assert verdict.answers[1].status == status
    assert ("infinite alpha" in str(verdict)) == (status == "right")


def test_zero_alpha_is_right_only_for_prescribed_learner_worse_than_chance():
    assert (
        mark_with_wrong_rows(4, [0, 1, 2], alphas=["0"], weights=[["1/4"] * 4]) == "right right"
    )
    assert mark_with_wrong_rows(4, [0], alphas=["0"]) == "wrong"
    assert mark_answers(learners=["x < 2.5 -> -1"], alphas=["0"]) == "wrong wrong"


# Conventions


def test_other_convention_requires_fewer_incorrect_answers():
    assert mark_answers(alphas=["0.8473", "1.2993", "1.5041"]) == "right right right"
    assert mark_answers(alphas=["0.8473"], normalizers=["1.0000"]) == "wrong follows"


def test_other_convention_must_keep_right_answers_right():
    assert mark_answers(alphas=["0.4236", "1.2993", "1.5041"]) == "right wrong wrong"


def test_convention_is_selected_near_first_incorrect_answer():
    rounds = AdaBoost(n_weak_learner=4).fit(X, Y).rounds_
    doubled_alphas = [2 * round_.alpha for round_ in rounds]
    assert (
        mark_answers(alphas=[*doubled_alphas[:3], rounds[3].alpha]) == "right right right wrong"
    )
    assert mark_answers(alphas=[*doubled_alphas[:2], rounds[2].alpha]) == "wrong wrong right"


def test_normalizer_without_half_is_sum_of_products():
    submission = {
        "alphas": ["0.8473"],
        "normalizers": ["1.4"],
        "weights": [make_d2("1/14", "1/6")],
    }
    assert mark_answers(**submission) == "right right right"


def test_unnormalized_convention_requires_two_matches():
    assert mark_answers(weights=[make_d2("0.1000", "0.2333")]) == "wrong"
    assert (
        mark_answers(alphas=["0.8473"], weights=[make_d2("0.1000", "0.2333")]) == "right right"
    )


def test_unnormalized_weights_may_have_any_sum():
    assert mark_answers(weights=[make_d2("3", "7")], book="ESL") == "right"


def test_unnormalized_weights_do_not_overflow():
    errors = [round_.error for round_ in AdaBoost(n_weak_learner=1600).fit(X, Y).rounds_]
    assert check_work(X, Y, errors, book="ESL")


def test_convention_may_round_or_truncate_each_weight():
    wrong_rows = [0, 1, 2], [3, 4, 5, 6]
    assert (
        mark_with_wrong_rows(14, *wrong_rows, errors=["0.21", "0.20"]) == "right right"
    )  # 4 * 0.05, for 0.1818
    assert (
        mark_with_wrong_rows(14, *wrong_rows, errors=["0.21", "0.16"]) == "right right"
    )  # 4 * 0.04


# The vote


def test_vote_is_right_by_exact_alphas_and_follows_by_carried_alphas():
    submission = {"errors": ERRORS, "alphas": [0.4236, 0.6496, 7.52]}
    assert mark_answers(predictions=Y, **submission).endswith("wrong right")
    assert mark_answers(predictions=[-1] * 6 + [1] * 4, **submission).endswith("wrong follows")
    assert mark_answers(predictions=[1] * 10, **submission).endswith("wrong wrong")


@pytest.mark.parametrize("label", [+1, -1, 0])
def test_tied_vote_accepts_any_label(label):
    submission = {
        "wrong_rows": [[0], [1, 2]],
        "errors": ["1/4", "1/4"],
        "sample_weight": [4, 3, 3, 6],
    }
    assert mark_answers(
        None, [1, 1, -1, -1], predictions=[label] * 3 + [-1], **submission
    ).endswith("right")


def test_find_accepted_classes_returns_all_tied_classes():
    states = [
        RoundState([], CandidateLearner("", [], [k]), alpha)
        for k, alpha in enumerate([0.3, 0.1, 0.3])
    ]
    assert find_accepted_classes(states, n_classes=3) == [[0, 2]]


def test_two_condition_stump_need_only_partition_training_rows():
    submission = {"learners": ["+1, x < 2.5; -1, x > 2.5"], "new_rows": [[0], [2.5]]}
    assert mark_answers(predictions=[1, None], **submission) == "right blank"


# Independence of marking and diagnosis


def test_pattern_that_changes_nothing_is_not_reported():
    # The first alpha is only miscopied. The second is wrong, and is used for the weights.
    d3 = [0.0434] * 3 + [0.1743] * 3 + [0.1013] * 3 + [0.0434]
    verdict = check_work(X, Y, alphas=[0.6432, 0.6946], weights=[None, d3])
    assert (verdict.mistakes[-1].step, verdict.mistakes[-1].cause) == ("weights", None)


def test_marking_does_not_import_diagnosis():
    directory = Path(homework.__file__).parent
    visited = set()
    pending = ["conventions", "revisions"]
    while pending:
        module = pending.pop()
        path = directory / f"{module.replace('.', '/')}.py"
        if module in visited or not path.exists():
            continue
        visited.add(module)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == 1:
                pending += (
                    [node.module] if node.module else [alias.name for alias in node.names]
                )
    assert {"marking", "tolerances", "vote"} <= visited
    assert not any("diagnosis" in module for module in visited)
