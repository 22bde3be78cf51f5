"""Tests of the arithmetic, the interpretations and the notes in `check_work`'s report."""

import re
from decimal import Decimal
from itertools import pairwise
from math import exp, log
from random import Random

import pytest
from student import ERROR_PATTERNS, generate_submissions

from adaboost import check_work, datasets

X, Y = datasets.li_hang_example()
ERRORS = ["3/10", "3/14", "2/11"]
D2 = ["1/14"] * 6 + ["1/6"] * 3 + ["1/14"]
BOOKS = ["Li Hang", "Zhou", "ESL", "Bishop"]
HEADING_PATTERN = re.compile(r"Round \d+: (.+?) should be (.+?), not ")
ARITHMETIC_PATTERN = re.compile(r"([-+*/(). \d]|e[-+]|ln|exp)+")


def make_report(**submission):
    """Return the report on Example 8.1, with its line breaks replaced by spaces."""
    return " ".join(str(check_work(X, Y, **submission)).split())


def evaluate_arithmetic(text):
    """Return the value of a printed expression, as Python computes it."""
    assert ARITHMETIC_PATTERN.fullmatch(text), text
    source = re.sub(r"ln (\d+)", r"ln(\1)", text)
    source = re.sub(r"^(.*?1/2) (?=ln|\()", r"\1 * ", source)
    return eval(source, {"ln": log, "exp": exp})


def check_equation(line):
    """Assert that each expression in `line` rounds to its result, and return the result."""
    _name, *expressions, result = line.split(" = ")
    assert expressions, line
    half_unit = 10.0 ** Decimal(result).as_tuple().exponent / 2
    for expression in expressions:
        assert abs(evaluate_arithmetic(expression) - float(result)) <= half_unit * 1.000001, (
            line
        )
    return result


def check_arithmetic(verdict):
    """Assert that each expected value has arithmetic that gives it. Return their names."""
    names = []
    paragraphs = str(verdict).split("\n\n")
    for heading, solution in pairwise(paragraphs):
        match = HEADING_PATTERN.match(heading)
        if not match:
            continue
        name, expected = match.groups()
        lines = solution.splitlines()
        equations = [line for line in lines if re.search(r" = [-\d.e+]*\d$", line)]
        results = {
            line.split(" = ")[0]: check_equation(line)
            for line in equations
            if not re.match(r"sign|\w+\d\(x\)", line)
        }
        if "final labels" in name:
            check_final_label(results, expected)
        elif lines[-1].startswith("With your rounding"):
            assert name in results and lines[-1].endswith(f" {expected}.")
        elif "(x)" not in name:
            assert results[name] == expected.split(" = ")[-1], verdict
        names.append(name)
    return names


def check_final_label(scores, expected):
    """Assert that `scores`, the printed sums of votes by name, select the label `expected`."""
    top_name = max(scores, key=lambda name: float(scores[name]))
    if " for " in top_name:
        assert float(scores[top_name]) == float(scores[f"{top_name[:4]} for {expected}"])
    else:
        assert (float(scores[top_name]) > 0) == (expected == "1")


def add_random_mistakes(labels, submission, rng):
    """Return `submission` with random final labels and Z, and one changed alpha and weight."""
    m = rng.randrange(len(submission["alphas"]))
    submission["alphas"][m] = f"{rng.uniform(-0.5, 2):.4f}"
    rng.choice(submission["weights"])[0] = f"{rng.uniform(0.01, 0.6):.4f}"
    normalizers = [f"{rng.uniform(0.4, 1.5):.4f}"] * (m + 1)
    return submission | {
        "normalizers": normalizers,
        "predictions": rng.sample(labels, len(labels)),
    }


# Arithmetic


@pytest.mark.parametrize("book", BOOKS)
def test_arithmetic_gives_expected_value_for_error_patterns(book):
    names = []
    has_half = book in BOOKS[:2]
    for pattern in ERROR_PATTERNS:
        [(dataset, labels, submission)] = generate_submissions(
            1, book, 4, pattern, half=has_half
        )
        names += check_arithmetic(check_work(dataset, labels, **submission, book=book))
    assert len(names) >= len(ERROR_PATTERNS)


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("decimal_places, n_classes", [(4, 2), (2, 2), (None, 3)])
def test_arithmetic_gives_expected_value_after_earlier_mistakes(
    book, decimal_places, n_classes
):
    rng = Random(0)
    names = []
    sheets = generate_submissions(
        5, book, decimal_places, n_classes=n_classes, half=book in BOOKS[:2], carries=True
    )
    for dataset, labels, submission in sheets:
        submission = add_random_mistakes(labels, submission, rng)
        names += check_arithmetic(check_work(dataset, labels, **submission, book=book))
    assert {"alpha", "Z", "row"} <= {re.match(r"[a-zA-Z]+", name)[0] for name in names}


@pytest.mark.parametrize(
    "submission, line",
    [
        ({"errors": ["0.35"]}, "e1 = 3 * 1/10 = 3/10 = 0.3000"),
        ({"errors": ["0.2"], "alphas": ["0.9"]}, "alpha1 = 1/2 ln((1 - 0.2) / 0.2) = 0.6931"),
        (
            {"errors": ["0.2"], "alphas": ["0.6931"], "normalizers": ["0.5"]},
            "Z1 = 0.2 * exp(0.6931) + (1 - 0.2) * exp(-0.6931) = 0.8000",
        ),
        (
            {"alphas": ["0.5"], "normalizers": ["0.9"], "weights": [["0.9", *D2[1:]]]},
            "row 0 of D2 = (0.1 * exp(-0.5)) / 0.9 = 0.0674",
        ),
        (
            {"alphas": ["0.9"], "predictions": [-1] * 10},
            "f(x) = 0.9 * (+1) = 0.9000 sign(f(x)) = +1",
        ),
        (
            {"alphas": ["0.5"], "learning_rate": 0.1},
            "alpha1 = 1/10 * 1/2 ln((1 - 3/10) / (3/10)) = 0.0424",
        ),
    ],
)
def test_arithmetic_uses_submitted_numbers(submission, line):
    assert line in make_report(**submission)


@pytest.mark.parametrize(
    "book, line",
    [
        ("Li Hang", "f(x) = 0.4236 * (+1) = 0.4236"),
        ("Zhou", "H(x) = 0.4236 * (+1) = 0.4236"),
        ("ESL", "F(x) = 0.8473 * (+1) = 0.8473"),
        ("Bishop", "F(x) = 0.8473 * (+1) = 0.8473"),
    ],
)
def test_sum_of_votes_has_symbol_and_scale_of_book(book, line):
    assert line in make_report(errors=["3/10"], predictions=[-1] * 10, book=book)


def test_arithmetic_shows_scale_of_unnormalized_weights():
    verdict = check_work(
        X, Y, weights=[["3.00"] * 6 + ["7.00", "7.00", "7.12", "3.00"]], book="ESL"
    )
    assert check_arithmetic(verdict) == ["row 8 of w(2)"] and "* 30 =" in str(verdict)


def test_arithmetic_shows_rounding_of_each_weight():
    verdict = check_work(
        n_rows=14,
        wrong_rows=[[0, 1, 2], [3, 4, 5, 6]],
        errors=["0.21", "0.16"],
        alphas=[None, "0.50"],
        weights=[None, ["0.90"] + ["0.05"] * 13],
    )
    assert "With your rounding of the weights" in str(verdict)


@pytest.mark.parametrize(
    "submission, line, blank_value",
    [
        (
            {"errors": ["0.3", None], "alphas": ["0.4236", "0.9"]},
            "alpha2 = 1/2 ln((1 - e2) / e2) = 0.6496",
            "3/14",
        ),
        (
            {"alphas": [""], "normalizers": ["0.5"]},
            "Z1 = 3/10 * exp(alpha1) + (1 - 3/10) * exp(-alpha1) = 0.9165",
            "0.4236",
        ),
        (
            {"normalizers": [""], "weights": [["0.9", *D2[1:]]]},
            "row 0 of D2 = (1/10 * exp(-0.4236)) / Z1",
            "0.9165",
        ),
        (
            {"errors": ["0.3", "0.9"], "weights": [None]},
            "e2 = the sum of the wrong rows' weights = 3/14",
            "1/14",
        ),
        ({"alphas": [""], "predictions": [-1] * 10}, "f(x) = alpha1 * (+1)", "alpha1 ="),
        ({"learners": [""], "errors": ["0.9"]}, "e1 = 3 * 1/10", "2.5"),
    ],
)
def test_arithmetic_does_not_reveal_blank_answer(submission, line, blank_value):
    report = make_report(**submission)
    assert line in report and blank_value not in report


# Causes


@pytest.mark.parametrize("alphas", [[0, 0, "0.7520"], ["0.4236", "0.6496", "752"]])
def test_vote_from_submitted_alphas_has_no_cause(alphas):
    verdict = check_work(X, Y, ERRORS, alphas, predictions=[-1] * 6 + [1] * 4)
    assert (verdict.mistakes[-1].step, verdict.mistakes[-1].cause) == ("vote", None)
    assert "Your own earlier answers do give this." in str(verdict)


def test_vote_from_carried_learner_has_no_cause():
    submission = {"learners": ["always +1"], "alphas": ["0"], "predictions": [+1] * 10}
    assert check_work(X, Y, **submission).mistakes[-1].cause is None


# Interpretations


@pytest.mark.parametrize(
    "submission, text",
    [
        ({"errors": ["35%"]}, "not 35%, which is read as 0.35."),
        ({"errors": ["0,35"]}, "not 0,35, which is read as 0.35."),
        ({"errors": ["1/11"]}, "not 1/11, which is read as 0.0909."),
        ({"errors": ["3/10 = 0.35"]}, "not 3/10 = 0.35, which is read as 0.35."),
        ({"errors": ["3/10", "21.7%"]}, "not 21.7%, which is read as 0.217."),  # unsure
        ({"alphas": ["ln 5/2"]}, "not ln 5/2, which is read as 0.9163."),
        ({"weights": [["1/5", *D2[1:]]]}, "not 1/5, which is read as 0.2."),
        ({"errors": ERRORS, "predictions": "-" * 10}, "not -, which is read as -1."),
        ({"errors": ERRORS, "predictions": [0] * 10}, "not 0, which is read as a tied vote."),
        ({"learners": ["x > 1.5 -> -1"]}, "not x > 1.5 -> -1, which is read as -1 if x > 1.5"),
        ({"alphas": ["0.1840", "0,2821"]}, "For alpha2, 0,2821 is read as 0.2821."),
    ],
)
def test_report_shows_interpretation_of_incorrect_answer(submission, text):
    report = make_report(**submission)
    assert text in report and report.count("read as") == 1


@pytest.mark.parametrize(
    "submission",
    [
        {"errors": ["0.3500"]},
        {"errors": [0.35]},
        {"errors": ["30%"]},  # right
        {"errors": ERRORS, "predictions": ["+1"] * 10},
        {"learners": ["+1 if x <= 1.5 else -1"]},
    ],
)
def test_report_omits_interpretation_that_adds_nothing(submission):
    assert "read as" not in make_report(**submission)


# Lists with blanks


def test_report_names_blank_rows_of_weights():
    verdict = check_work(X, Y, weights=[["", *D2[1:9], None]], row_names=list("ABCDEFGHIJ"))
    assert verdict.answers[0].status == "blank" and "Nothing is answered" not in str(verdict)
    assert "Left blank in D2: row A, row J." in str(verdict)


def test_report_names_blank_rows_of_final_labels():
    report = make_report(errors=ERRORS, predictions=[*Y[:9], ""])
    assert "Left blank in the final labels: row 9." in report
    report = make_report(errors=ERRORS, predictions=[None, -1], new_rows=[[1], [4]])
    assert "Left blank in the final labels: new row 0." in report


def test_report_does_not_list_rows_of_blank_list():
    report = make_report(weights=[[""] * 10])
    assert report.startswith("Nothing is answered so far.") and "Left blank" not in report


def test_weights_with_blank_are_diagnosed_without_nan():
    verdict = check_work(
        X, Y, ["0.3", "0.2143"], ["", "-0.2"], [[""] + ["0.05"] * 9], normalizers=["", "1"]
    )
    assert [mistake.step for mistake in verdict.mistakes] == ["weights", "alpha"]
    assert "nan" not in str(verdict)
