"""A submitted number is either parsed or marked as unreadable."""

from decimal import Decimal
from math import e, inf, log, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from adaboost import check_work
from adaboost.datasets import li_hang_example
from adaboost.homework.parsing.normalization import ParseError
from adaboost.homework.parsing.numbers import parse_number


@pytest.mark.parametrize(
    "text, expected",
    [
        (".5*ln(4)", log(2)),
        ("1/2 ln 4", log(2)),
        ("0.5ln(0.8/0.2)", log(2)),
        ("½ ln(7/3)", log(7 / 3) / 2),
        ("log(sqrt(99))", log(99) / 2),
        ("√(2)/2", sqrt(2) / 2),
        ("log2(8) + log10(10)", 4),
        ("0.1*e^0.5", 0.1 * e**0.5),
        ("3 \xd7 1/14", 3 / 14),
        ("1/8 = 0.1250", 0.125),
        ("alpha1 = 1/2 ln((1 - e1) / e1) = 0.4236", 0.4236),
        ("3/14 ≈ 0.21", 0.21),
        ("0.125 (1/8)", 0.125),
        ("0.3 (30%)", 0.3),
        ("3/14 = 0.24", 0.24),
        ("0.4236 ≈ 0.42", 0.42),
        ("1 - 0.7 = 0.3", 0.3),
        ("Z = 2√(0.3(1 - 0.3)) = 0.9165", 0.9165),
        ("3\xd710⁻¹", 0.3),
        ("0,4236", 0.4236),
        ("3·0.1", 0.3),
        ("log₂(8)", 3),
        ("infinite", inf),
        (r"\boxed{\frac{3}{10}}", 0.3),
        (r"-\mathbf{0.3}", -0.3),
        ("0.1428\u2026", 0.1428),
        ("30%", 0.3),
        ("0,3", 0.3),
        ("\u22120.42", -0.42),
        ("1.5e-3", 0.0015),
        ("∞", inf),
        (Decimal("0.30"), 0.3),
        ("1/2 ln 7/3", log(7 / 3) / 2),
        ("1/2 ln 0.7/0.3", log(7 / 3) / 2),
        ("1/2 ln (1-0.3)/0.3", log(7 / 3) / 2),
        ("1/2ln7/3", log(7 / 3) / 2),
        ("ln(4)/2", log(2)),
        ("(ln 7 - ln 3) / 2", log(7 / 3) / 2),
        ("3 x 0.1", 0.3),
        ("ln √(7/3)", log(7 / 3) / 2),
        ("0.5*np.log(7/3)", log(7 / 3) / 2),
        ("math.exp(-1)", 1 / e),
        (r"\frac{3}{10}", 0.3),
        (r"$\frac{1}{2}\ln\left(\dfrac{1 - 0.3}{0.3}\right)$", log(7 / 3) / 2),
        (r"2\sqrt{0.3 \cdot 0.7}", 2 * sqrt(0.21)),
        ("0.1e^{-0.5}", 0.1 * e**-0.5),
        ("-2^2 + 2**3**2", 508),
        ("(1 - 2 - 3 * 2)", -7),
        ("(8 / 4) / 2", 1),
    ],
)
def test_parse_number_evaluates_notation(text, expected):
    assert parse_number(text).value == approx(expected)


@pytest.mark.parametrize("dash", "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d")
def test_parse_number_reads_dash_as_minus(dash):
    assert parse_number(dash + "0.42").value == -0.42


def test_parse_number_keeps_precision_of_power_of_ten():
    assert parse_number("7.14 x 10^-2").decimal_places == 4


@pytest.mark.parametrize(
    "text",
    [
        *["300/1,000", "50,000", "0·3", r"0\cdot3", "LOG(7/3)", "=log(7/3)", "0.18 log10"],
        *["0.5(1/8)", "1/2 ln(7/3) (0.4236)", "1/14 (1/13)", "3 e-1"],
        *["2½", "0.5 ln(2⅓)", "0.5 ln(2½)", r"2\frac{1}{3}", "2 1/3", "①0.3"],
        *["3/10/2026", "2026-03-10", "03/10", "3.10.2026", "0.3-0.4"],
        *["- 0.3", "1 - 0.3", "1. ln(2)", "(2) ln(2)", "0.3 - 3/10"],
        *["0.5 ln (1 - 0.3)/0.3", "ln 7 / 3", "√2/2", "0.1/2 sqrt(0.21)", "1/2(3)", "0.21^1/2"],
        *["0.3 ≤ 0.5", "0.9 != 0.3", "e >= 0.3", r"e \not= 0.3", "0.3 = e1", "0.3 = e"],
        *["0.3, so alpha = 0.42", "e = 0.3 alpha = 0.42", "0.3 1 - 0.3 = 0.7", "0.2 ~ 0.3"],
    ],
)
def test_parse_number_rejects_ambiguous_text(text):
    with pytest.raises(ParseError):
        parse_number(text)


def test_parse_number_keeps_precision_of_percentages_and_formulas():
    example = li_hang_example()
    assert check_work(*example, ["30%", "21.4%"])
    assert not check_work(*example, ["30%", "21.00%"])
    assert check_work(*example, ["3/10", "3/14"], [".5*ln(7/3)", "0.5*ln(3.67)"])
    assert not check_work(*example, ["3/10", "3/14"], [".5*ln(7/3)", "0.5*ln(4)"])


@pytest.mark.parametrize(
    "entry",
    [
        "about a third",
        "__import__('os')",
        "().__class__",
        "9**9**9",
        "1" * 400,
        10**400,
        "(" * 99 + "1" + ")" * 98,
        "(" * 199,
        "(" * 5000,
        "√" * 199 + "1",
        "ln(-1)",
        "(-8)**.5",
        "log(8,2)",
        "1 2",
        "ln",
        "0.3 or 0.4",
        "0.3)",
        "3/10 =",
        "1e999",
        [0.3, 0.7],
        True,
        1j,
    ],
    ids=lambda entry: str(entry)[:20],
)
def test_check_work_marks_invalid_number_unreadable(entry):
    verdict = check_work(*li_hang_example(), [entry])
    assert verdict.answers[0].status == "unreadable"
    assert "cannot be read" in str(verdict)


NUMBER_TOKENS = [
    *"0123456789.,+-*/^()= %e½√",
    "**",
    "ln",
    "log2",
    "sqrt",
    "exp",
    "inf",
    "nan",
    "e-999",
]


@settings(max_examples=600)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(NUMBER_TOKENS), max_size=25).map("".join)
)
def test_parse_number_returns_float_or_raises_parse_error(text):
    try:
        assert isinstance(parse_number(text).value, float)
    except ParseError as error:
        assert str(error).startswith(("is ", "has ", "starts "))
