"""Lists of weights and of labels are parsed in the notations that students use."""

import pytest

from adaboost import check_work
from adaboost.datasets import li_hang_example


@pytest.mark.parametrize(
    "template",
    [
        "D2 = ({a}, {a}, {a}, {b})",
        "[{a},{a},{a},{b}]",
        "w^(2) = {{{a}; {a}; {a}; {b}}}",
        "{a} & {a} & {a} & {b} \\\\",
        "| {a} | {a} | {a} | {b} |",
        "[{a} {a}\n {a} {b}]",
        "{a}\t{a}\t{a}\t{b}",
        "({a}) ({a}) ({a}) ({b})",
        "{a}, {a}, {a}, {b},",
        "(1/6, 1/6, 1/6, 3/6) = ({a}, {a}, {a}, {b}).",
        r"D_2 = \boxed{{({a}, {a}, {a}, {b})}}",
    ],
)
@pytest.mark.parametrize("a, b", [("0.1667", "0.5"), ("1/6", r"\frac{1}{2}")])
def test_check_work_parses_weight_list(template, a, b):
    assert check_work(n_rows=4, wrong_rows=[[3]], weights=[template.format(a=a, b=b)])
    verdict = check_work(n_rows=4, wrong_rows=[[3]], weights=[template.format(a=b, b=a)])
    assert verdict.answers[0].status == "wrong"


@pytest.mark.parametrize("text", ["0,17 0,17 0,17 0,5", "1 / 6, 1 / 6, 1 / 6, 3/6 = 0.5"])
def test_check_work_allows_commas_and_spaces_inside_list_entries(text):
    assert check_work(n_rows=4, wrong_rows=[[3]], weights=[text])


@pytest.mark.parametrize("text", ["+++---+++-", "(1,1,1,-1,-1,-1,1,1,1,-1)"])
def test_check_work_parses_final_labels(text):
    verdict = check_work(*li_hang_example(), [None] * 3, predictions=text)
    assert verdict.answers[-1].status == "right"


@pytest.mark.parametrize(
    "text",
    [
        "w4 = 1/2, w1 = 1/6, w2 = 1/6, w3 = 1/6",
        "1/6, 1/6,1/6, 1/2",
        "0,17,0,17,0,17,0,5",
        "1/6; 1/6; 1/6;",
        "1/6 1/6 1/6 1/2 (sum = 1)",
        "1/6 (1, 1, 1, 3)",
        "(1/6, 1/6, 1/6, 1/2), so D3 = (1/4, 1/4, 1/4, 1/4)",
    ],
)
def test_check_work_marks_ambiguous_list_unreadable(text):
    verdict = check_work(n_rows=4, wrong_rows=[[3]], weights=[text])
    assert verdict.answers[0].status == "unreadable"


@pytest.mark.parametrize(
    "labels, predictions, expected",
    [
        ([1, 2, 2], "1 2 2", "right"),
        ([1, 2, 2], "-1 1 1", "right"),
        ([1, 2, 2], "-1 2 2", "unreadable"),
        ([0.0, 1.0, 1.0], [0.0, 1.0, 1.0], "right"),
        ([0.0, 1.0, 1.0], "0 1 1", "right"),
        ([-1, 1, 1], [-1.0, 1.0, 1.0], "right"),
        (["a", "A", "A"], "a A A", "right"),
        (["a", "A", "A"], "'a' A A", "unreadable"),
        (["a", "b", "c"], "0 b b", "unreadable"),
    ],
)
def test_check_work_parses_labels_as_names_or_signs(labels, predictions, expected):
    verdict = check_work([[0], [1], [2]], labels, [None], predictions=predictions)
    assert verdict.answers[-1].status == expected
