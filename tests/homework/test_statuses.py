"""Invariants of the statuses, and the rates of incorrect statuses on simulated work."""

from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from student import ERROR_PATTERNS, generate_problem, measure_rates, solve

from adaboost import check_work

SEEDS, DECIMAL_PLACES = st.integers(0, 10**6), st.sampled_from([3, 4, 6, None])
ARGUMENT_BY_STEP = {"error": "errors", "alpha": "alphas", "weights": "weights"}
SHOWN = st.sets(st.sampled_from(list(ARGUMENT_BY_STEP.values())), min_size=1)


def generate_sheet(seed, decimal_places, shown, pattern=None, **method):
    """Return a random problem, and the `shown` kinds of a student's answers to it."""
    rng = Random(seed)
    data = generate_problem(rng, rng.choice([2, 2, 3]) if not pattern else 2)
    submission = solve(*data, rng, decimal_places, pattern, n_rounds=4, **method)
    assume(submission)
    return data, {kind: submission[kind] for kind in shown}


def collect_statuses(data, submission):
    return {(a.round, a.step): a.status for a in check_work(*data, **submission).answers}


def perturb_answer(submission, m, step, factor):
    answers = list(submission[ARGUMENT_BY_STEP[step]])
    if step == "weights":
        answers[m - 1] = [str(float(answers[m - 1][0]) * factor + 0.01), *answers[m - 1][1:]]
    else:
        answers[m - 1] = f"{float(answers[m - 1]) * factor:.5f}"
    return submission | {ARGUMENT_BY_STEP[step]: answers}


@given(SEEDS, DECIMAL_PLACES | st.just(2), SHOWN, st.booleans(), st.booleans())
def test_check_work_marks_exact_answers_right(seed, decimal_places, shown, half, constants):
    data, submission = generate_sheet(
        seed, decimal_places, shown, half=half, constants=constants
    )
    assert set(collect_statuses(data, submission).values()) == {"right"}


@settings(max_examples=60)
@given(SEEDS, st.sampled_from([4, 6, None]), SHOWN, st.data())
def test_perturbed_answer_changes_only_its_own_status(seed, decimal_places, shown, choices):
    data, submission = generate_sheet(seed, decimal_places, shown)
    before = collect_statuses(data, submission)
    answer_key = choices.draw(st.sampled_from(sorted(before)))
    after = collect_statuses(
        data,
        perturb_answer(submission, *answer_key, choices.draw(st.sampled_from([1.137, 1.291]))),
    )
    assert after == before | {answer_key: "wrong"}


@settings(max_examples=30)
@given(SEEDS, DECIMAL_PLACES, SHOWN, st.sampled_from([None, *ERROR_PATTERNS]), st.booleans())
def test_later_round_changes_no_earlier_status_under_one_convention(
    seed, decimal_places, shown, pattern, carries
):
    data, submission = generate_sheet(seed, decimal_places, shown, pattern, carries=carries)
    start = {kind: answers[:2] for kind, answers in submission.items()}
    conventions = [
        [
            remark
            for remark in check_work(*data, **w).remarks
            if remark.startswith(("Your", "A "))
        ]
        for w in (start, submission)
    ]
    assume(conventions[0] == conventions[1])
    assert collect_statuses(data, start).items() <= collect_statuses(data, submission).items()


ARBITRARY_NUMBERS = st.one_of(
    st.floats(),
    st.floats(-1, 2),
    st.integers(-2, 3),
    st.none(),
    st.text(max_size=8),
    st.sampled_from([0.5, 0.25, 1e-320, 1e-99, 1e99, 1e308, 99.9, -99.9, True, 1j]),
    st.sampled_from(["1/2=3", "inf", "-inf", "1e-300", "0.00", "0." + "0" * 150 + "1", "1/0"]),
    st.sampled_from([[], {}, [0.1, 0.2], b"1", object(), Fraction(1, 4), Decimal("sNaN")]),
)
ARBITRARY_LISTS = st.one_of(
    ARBITRARY_NUMBERS,
    ARBITRARY_NUMBERS.map(lambda value: [value] * 4),
    st.lists(ARBITRARY_NUMBERS, min_size=4, max_size=4),
    st.lists(st.floats(0, 1) | st.sampled_from([0, 1e-320, 1e99]), min_size=4, max_size=4),
)
ARBITRARY_STUMPS = ARBITRARY_NUMBERS | st.sampled_from(
    ["x < 0.5", "x > 1.5 -> 1", "always 1", "x < 9"]
)
ARBITRARY_LABELS = ARBITRARY_LISTS | st.lists(
    st.sampled_from([1, -1, 0, 2, None]), min_size=4, max_size=4
)
ARBITRARY_SUBMISSIONS = st.fixed_dictionaries(
    {"errors": st.lists(ARBITRARY_NUMBERS, min_size=1, max_size=4)},
    optional={
        "learners": st.lists(ARBITRARY_STUMPS, max_size=4),
        "alphas": st.lists(ARBITRARY_NUMBERS, max_size=4),
        "normalizers": st.lists(ARBITRARY_NUMBERS, max_size=4),
        "weights": st.lists(ARBITRARY_LISTS, max_size=4),
        "predictions": ARBITRARY_LABELS,
        "book": st.just("ESL"),
        "learning_rate": st.sampled_from([0.01, 500]),
    },
)
LABELS = st.sampled_from([[1, -1, 1, 1], [1, 1, -1, -1], [1, -1, -1, 1], [1, 2, 0, 1]])


@settings(max_examples=100)
@given(LABELS, ARBITRARY_SUBMISSIONS)
def test_check_work_gives_every_arbitrary_answer_a_status(labels, submission):
    verdict = check_work([[0], [1], [2], [3]], labels, **submission)
    lists = ["learners", "errors", "alphas", "normalizers", "weights"]
    n_answers = sum(len(submission.get(name, [])) for name in lists)
    assert len(verdict.answers) == n_answers + (submission.get("predictions") is not None)
    assert verdict.report.latex() and verdict.report.markdown()


@pytest.mark.slow
@pytest.mark.parametrize("hide", [None, "weights"])
def test_marking_rates_are_low_at_four_decimals(hide):
    right_called_wrong, unsure, *called_right = measure_rates(False, 4, hide, seeds=[11, 12])
    assert right_called_wrong == unsure == 0 and max(called_right) <= 0.01
