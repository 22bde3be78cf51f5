"""A submitted stump is either parsed completely or marked as unreadable."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import problems

from adaboost import DecisionStump, check_work
from adaboost._rendering.predictors import format_stump
from adaboost._splits import list_splits
from adaboost._table import Table, TableSchema
from adaboost._validation.tables import validate_table
from adaboost.datasets import li_hang_example, play_tennis
from adaboost.homework.parsing.normalization import ParseError
from adaboost.homework.parsing.stumps import StumpParser

ROWS = [[1, "Sunny"], [2, "Rain"], [3, "Sunny"], [4, "Fog"]]
TABLE = validate_table(ROWS, names=["dose <mg>", "Outlook"])
LABEL_CODES = {"Yes": 1, "No": -1}


def parse_stump(text, table, label_codes):
    """Return the predictions of the first stump that `text` denotes."""
    return StumpParser(table, len(table), label_codes, str).parse(text)[0].predictions


@pytest.mark.parametrize(
    "text, expected_signs",
    [
        ("dose <mg> < 2", "+---"),
        ("G2(x) = +1 if dose <mg> <= 2 else -1", "++--"),
        ("x1 \u2265 3 \u2192 no", "++--"),
        ("if x[0] > 2,5 then Yes, otherwise No", "--++"),
        ("h1: 2 > x_1 => \u22121", "-+++"),
        ("Yes if Outlook == 'Rain', No otherwise", "-+--"),
        ("outlook = sunny -> No", "-+-+"),
        ("Outlook != Fog: 1", "+++-"),
        ("always no", "----"),
        ("x_{1} < 2", "+---"),
        ("x(1) < 2", "+---"),
        ("x^(1) < 2", "+---"),
        ("x^{(1)} < 2", "+---"),
        ("x\u2081 < 2", "+---"),
        ("x2 is not Sunny -> Yes", "-+-+"),
        ('Outlook = "Sunny": No; Outlook != "Sunny": Yes', "-+-+"),
    ],
)
def test_stump_parser_returns_predictions(text, expected_signs):
    assert parse_stump(text, TABLE, LABEL_CODES) == [int(sign + "1") for sign in expected_signs]


@pytest.mark.parametrize(
    "text",
    ["2.5", "x < 2", "Outlook < Rain", "Outlook = Snow", "x1 < 2 -> 7", "x3 < 2", "x0 < 2"],
)
def test_stump_parser_rejects_invalid_text(text):
    with pytest.raises(ParseError):
        parse_stump(text, TABLE, LABEL_CODES)


STUMP_TOKENS = [
    "x1",
    "x[0]",
    "Outlook",
    "Sunny",
    "<",
    "<=",
    "=",
    "!=",
    ">",
    "->",
    ":",
    ",",
    "(",
    "'",
]
STUMP_TOKENS += ["if", "then", "else", "otherwise", "always", "2.5", "+1", "No"]


@settings(max_examples=600)
@given(st.text(max_size=30) | st.lists(st.sampled_from(STUMP_TOKENS), max_size=9).map(" ".join))
def test_stump_parser_returns_predictions_or_raises_parse_error(text):
    try:
        assert [abs(prediction) for prediction in parse_stump(text, TABLE, LABEL_CODES)] == [
            1
        ] * 4
    except ParseError as error:
        assert str(error).startswith(("is ", "has ", "does ", "compares ", "could "))


@given(problems())
def test_stump_parser_round_trips_printed_stumps(problem):
    dataset, labels = problem
    label_codes = {str(y): y for y in labels}
    for stump in DecisionStump.candidates(dataset, None, labels):
        assert parse_stump(str(stump), validate_table(dataset), label_codes) == stump.predict(
            dataset
        )


NAMES = st.text(max_size=6) | st.sampled_from(
    ["if", "else", "a if b", "always", "x1", "x[1]", "$", "a", "A", "1", "-1", "<=", "w" * 300]
)
CELLS = st.floats(-1e20, 1e20) | st.integers(-(10**20), 10**20) | st.fractions(-9, 9)


@settings(max_examples=200)
@given(
    st.lists(NAMES, min_size=2, max_size=2, unique=True),
    st.lists(NAMES, min_size=2, max_size=3, unique=True),
    st.lists(st.tuples(CELLS, NAMES), min_size=2, max_size=4),
)
def test_stump_parser_round_trips_any_names(feature_names, class_names, rows):
    categories = {1: frozenset(category for _, category in rows)}
    table = Table(rows, TableSchema(2, None, tuple(feature_names), categories))
    codes = [-1, 1] if len(class_names) == 2 else [0, 1, 2]
    names_by_code = dict(zip(codes, class_names))
    for split in list_splits(table, [0, 1]):
        for right in codes:
            stump = split.make_stump(codes[0], right)
            text = format_stump(stump, table.schema, names_by_code.get)
            predictions = parse_stump(text, table, dict(zip(class_names, codes)))
            assert predictions == list(map(stump.predict, rows))


@pytest.mark.parametrize("cell", [0.1, Fraction(1, 3), 2**60 + 1])
def test_stump_parser_includes_cell_that_equals_threshold(cell):
    table = validate_table([[cell], [2**61]])
    assert parse_stump(f"x <= {cell}", table, LABEL_CODES) == [1, -1]


@pytest.mark.parametrize(
    "names, labels, text, expected",
    [
        (None, ["-1", "0", "+1"], "x[0] < 0.5 -> -1", "unreadable"),
        (None, ["-1", "0", "+1"], "x[0] < 0.5 -> -1, else 0", "right"),
        (None, ["a", "A", "A"], "x[0] < 0.5 -> a", "right"),
        (None, ["a", "A", "A"], "x[0] < 0.5 -> 'a'", "unreadable"),
        (None, [1, 2, 2], "x[0] < 0.5 -> 1", "unreadable"),
        (None, [1, 2, 2], "x[0] < 0.5 -> 1, else 2", "right"),
        (None, [1, 2, 2], "x[0] > 0.5 -> 1, else -1", "right"),
        (None, [1, 2, 2], "x2 = 7 -> 2", "right"),
        (["x0", "x1"], [1, -1, -1], "x1 < 6 -> +1", "right"),
        (["x0", "x1"], [1, -1, -1], "x_1 < 6 -> +1", "unreadable"),
        (["Age", "AGE"], [1, -1, -1], "age < 6 -> +1", "unreadable"),
        (["price", "price $"], [1, -1, -1], "price $ < 6 -> +1", "unreadable"),
    ],
)
def test_check_work_accepts_only_unambiguous_names(names, labels, text, expected):
    verdict = check_work([[0, 5], [1, 7], [2, 7]], labels, learners=[text], names=names)
    assert verdict.answers[0].status == expected


# On Example 8.1, the best first stump predicts +1 below 2.5.
BEST_STUMP_NOTATIONS = [
    "G1(x) = 1, x<2.5; -1, x>2.5",
    "+1 for x≤2.5, -1 for x>2.5",
    "x<2.5 -> +1, x>=2.5 -> -1",
    "x<2.5, +1",
    "x<2.5,1",
    "if (x < 2.5) then +1 else -1",
    r"x > 2.5 \to \mathbf{-1}",
    "x > 2.5 -> \u20141",
    "x<2.5 -> y=+1",
    "If x > 2.5, then class = -1.",
    "x < 2.5 ? 1 : -1",
    "x below 2.5 is positive",
    "negative when x is above 2.5",
    "x is less than 2.5: predict +1, otherwise predict -1",
    "if x < 2.5 then G(x) = 1 else G(x) = -1",
    "if x < 2.5 then +1 else if x > 2.5 then -1",
    "h_1(x) = {+1 if x < 2.5, -1 otherwise}",
    "x < 2.5: +, x > 2.5: -",
    "x>2.5->-1",
    "1 when x<2.5 and -1 when x>2.5",
    "x < 2.5: +1\nx > 2.5: -1",
    "x ⩾ 2.5 ⇒ \u22121",
    "2.5 > x => +1",
    "sign(2.5 - x)",
    "G1(x) = -sgn(x-2.5)",
    r"$G_{1}(x) = \begin{cases} 1, & x \le 2.5 \\ -1, & x > 2.5 \end{cases}$",
]


def get_stump_status(text):
    return check_work(*li_hang_example(), learners=[text]).answers[0].status


@pytest.mark.parametrize("text", BEST_STUMP_NOTATIONS)
def test_check_work_parses_stump_threshold_and_labels(text):
    assert get_stump_status(text) == "right"
    assert get_stump_status(text.replace("2.5", "3.5")) == "wrong"
    dataset, labels = li_hang_example()
    flipped_verdict = check_work(dataset, [-y for y in labels], learners=[text])
    assert "sides are swapped" in flipped_verdict.cause


@pytest.mark.parametrize("text", ["x > 2.5", "[x<2.5]", "x >= 3", "x < 5/2", "X < 2,5"])
def test_check_work_allows_either_polarity_for_unlabeled_split(text):
    verdict = check_work(*li_hang_example(), ["0.3"], learners=[text])
    assert [answer.status for answer in verdict.answers] == ["right", "right"]


@pytest.mark.parametrize(
    "text",
    [
        "-1 if x > 7.5; +1 if x <= 2.5",
        "+1 if x < 2.5; -1 if x < 8.5",
        "+1 if x < 2.5 and x > 0",
        "0 < x < 2.5",
        "x < 2.5 or x < 8.5",
        "not x < 2.5 -> +1",
        "-1 otherwise, +1 if x < 2.5",
        "x < 2.5 else +1",
        "x < 2.5 - +1",
        "x < 2.5 -> +1 -> -1 -> +1",
        "x < 2.5 + 1.5",
        "x = 2.5",
        "-x < -2.5",
        "sign(2.5 + x)",
        "the first one",
        "x < 2.5 - predict +1",
        "1. x < 2.5 -> +1",
        "1: x < 2.5 -> -1",
        "1, x > 2.5",
        "=IF(x<=2,1,-1)",
        "x<3,1",
        "x < 50,000",
        "x < 2½",
        "x² < 2.5",
        "x = 2",
        "sign(2 - x)",
        "- sign(x - 2.5)",
        "-",
        "1",
    ],
)
def test_check_work_marks_partly_parsed_stump_unreadable(text):
    assert get_stump_status(text) == "unreadable"


@pytest.mark.parametrize(
    "example", [li_hang_example(), play_tennis(), ([[0], [1], [2]], "abc")]
)
def test_check_work_parses_formats_suggested_by_feedback(example):
    dataset = example[0]
    labels = list(example[1])
    feedback = " ".join(str(check_work(dataset, labels, ["?"], learners=["?"])).split())
    stump = re.search(r"in this form: (.*?) Round", feedback)[1]
    numbers = re.search(r"these forms: (.*?) round", feedback)[1].split(", or ")
    verdict = check_work(dataset, labels, numbers, learners=[stump])
    assert len(verdict.answers) == 4
    assert "cannot be read" not in str(verdict)
