"""Any submitted object gets a status, and a bug in the library is not hidden."""

import pytest

from adaboost import check_work
from adaboost.datasets import li_hang_example, play_tennis
from adaboost.homework import candidates, submission
from adaboost.homework.exercise import Exercise
from adaboost.homework.submission import UnreadableAnswer

ARGUMENTS = ["learners", "errors", "alphas", "normalizers", "weights", "predictions"]


def submit_answer(argument, answer):
    """Return the verdict on Example 8.1 for one `answer` to `argument`."""
    if argument == "predictions":
        return check_work(*li_hang_example(), [None], predictions=answer)
    return check_work(*li_hang_example(), **{argument: [answer]})


@pytest.mark.parametrize("argument", ARGUMENTS)
def test_unreadable_answer_keeps_text_and_reason(argument):
    verdict = submit_answer(argument, UnreadableAnswer("0.3", "is a date"))
    assert verdict.answers[-1].status == "unreadable"
    assert verdict.answers[-1].given == "0.3"
    assert "it is a date" in " ".join(str(verdict).split())


class ObjectWithoutItem:
    size = 1


class ObjectWithoutText:
    def __str__(self):
        raise RuntimeError


class BrokenIterable:
    def __iter__(self):
        raise KeyError


@pytest.mark.parametrize("argument", ARGUMENTS)
@pytest.mark.parametrize(
    "answer",
    [
        object(),
        ObjectWithoutItem(),
        ObjectWithoutText(),
        BrokenIterable(),
        [ObjectWithoutText()] * 10,
        [10**5000] * 10,
        {1: 2},
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_check_work_marks_invalid_object_unreadable(argument, answer):
    assert submit_answer(argument, answer).answers[-1].status == "unreadable"


@pytest.mark.parametrize("error_type", [AttributeError, TypeError, ValueError])
@pytest.mark.parametrize(
    "owner, name, argument, answer",
    [
        (submission, "parse_number", "errors", "0.3"),
        (submission, "ParsedWeights", "weights", [0.1] * 10),
        (submission, "parse_labels", "predictions", [1] * 10),
        (candidates.StumpParser, "parse", "learners", "x < 2.5"),
    ],
)
def test_check_work_propagates_parser_bug(
    monkeypatch, owner, name, argument, answer, error_type
):
    def raise_error(*arguments):
        raise error_type("a bug")

    monkeypatch.setattr(owner, name, raise_error)
    with pytest.raises(error_type, match="a bug"):
        submit_answer(argument, answer)


def test_check_work_refuses_too_many_wrong_rows_before_building_masks(monkeypatch):
    monkeypatch.delattr(candidates.CandidateSearch, "parse_wrong_rows")
    with pytest.raises(ValueError, match="over 50,000,000 rows times rounds"):
        check_work(n_rows=100_000, wrong_rows=[[1]] * 10_000, alphas=[1] * 10_000)


@pytest.mark.parametrize(
    "example, rules, text, expected",
    [
        (li_hang_example(), None, "G(x): 2,5 > x -> 1", ["+1 if x < 2.5 else -1"]),
        (li_hang_example(), None, "x at least 3 is negative", ["-1 if x >= 3 else +1"]),
        (li_hang_example(), None, "sign(x - 2.5)", ["+1 if x > 2.5 else -1"]),
        (li_hang_example(), None, "x>2", ["+1 if x > 2 else -1", "-1 if x > 2 else +1"]),
        (li_hang_example(), None, "Always 1.", ["always +1"]),
        (li_hang_example(), ["x<3"], "x <= 2.5 -> +1", ["x<3"]),
        (play_tennis(), None, "x1 is not sunny: +", ["+1 if Outlook != 'Sunny' else -1"]),
    ],
)
def test_parse_learner_describes_interpretation(example, rules, text, expected):
    exercise = Exercise(*example, None, None, None, 1.0, None)
    search = candidates.CandidateSearch(exercise, None, rules, [])
    assert [learner.description for learner in search.parse_learner(text)] == expected
    assert check_work(*example, learners=[text], rules=rules).answers[0].given == text


@pytest.mark.parametrize("first_weight", ["", "inf", "-inf", 1e308])
def test_check_work_marks_weights_with_blank_or_extreme_entry(first_weight):
    verdict = check_work(
        *li_hang_example(),
        errors=["0.3", "0.2143"],
        alphas=["", "-0.2"],
        normalizers=["", "1"],
        weights=[[first_weight] + ["0.05"] * 9],
    )
    assert (verdict.answers[3].step, verdict.answers[3].status) == ("weights", "wrong")
