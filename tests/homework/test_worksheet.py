"""Tests of `worksheet`: its instructions, its answers and its page layout."""

import re
import subprocess

import pytest
from external_programs import require_program

from adaboost import check_work, datasets, worksheet

X, Y = datasets.li_hang_example()
BOOKS = ["Li Hang", "Zhou", "ESL", "Bishop"]


def parse_tables(sheet):
    """Return the cells of the rows table and of the rounds table, without their headers."""
    tables = [block for block in sheet.split("\n\n") if "---" in block]
    return [[re.split(" {2,}", line) for line in table.splitlines()[2:]] for table in tables]


def test_worksheet_has_exercise_and_no_answers():
    sheet = worksheet(X, Y, 2, names=["age"], row_names=list("ABCDEFGHIJ"), book="ESL")
    assert "Work 2 rounds" in sheet and "Name: ___" in sheet
    assert parse_tables(sheet)[0][3] == ["D", "3", "-1", *["_" * 10] * 3]
    for rendering in (sheet, sheet.latex(), sheet.markdown(), sheet._repr_html_()):
        assert "age" in rendering and "2.5" not in rendering and "Z" not in rendering
    with pytest.raises(ValueError, match="60 at most"):
        worksheet(*datasets.hastie_10_2(61))


def test_worksheet_example_stump_is_no_split_of_the_table():
    assert "in this form: +1 if x <= -1 else -1\n" in worksheet(X, Y)
    sheet = worksheet(*datasets.play_tennis())
    assert "in this form: +1 if Outlook == '...' else -1\n" in sheet


@pytest.mark.parametrize(
    "book, formulas",
    [
        (
            "Li Hang",
            [
                "e_m = the sum of the wrong rows' weights.",
                "alpha_m = 1/2 ln((1 - e_m) / e_m)",
                "Z_m = e_m exp(alpha_m) + (1 - e_m) exp(-alpha_m)",
                "wrong rows by exp(alpha_m) / Z_m, right rows by exp(-alpha_m) / Z_m",
                "G(x) = sign(alpha1 G1(x) + ... + alpha3 G3(x))",
            ],
        ),
        (
            "Bishop",
            [
                "eps_m = the sum of the wrong rows' weights / the sum of all weights.",
                "alpha_m = ln((1 - eps_m) / eps_m)",
                "only the wrong rows' weights by exp(alpha_m)",
                "Y(x) = sign(alpha1 y1(x) + ... + alpha3 y3(x))",
            ],
        ),
    ],
)
def test_worksheet_has_book_formulas(book, formulas):
    sheet = worksheet(X, Y, book=book)
    assert [formula for formula in formulas if formula not in sheet] == []


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    "exercise", [datasets.exercise(14, 2), datasets.play_tennis(), (X[:7], list("aabbbcc"))]
)
def test_worksheet_answers_pass_check_work(exercise, book):
    rows, rounds = parse_tables(worksheet(*exercise, book=book, answers=True))
    *weights, predictions = list(zip(*rows))[-4:]
    submission = dict(
        zip(["learners", "errors", "alphas", "normalizers"], list(zip(*rounds))[1:])
    )
    verdict = check_work(
        *exercise, weights=weights, predictions=predictions, book=book, **submission
    )
    n_answers = 3 * len(submission) + 4
    assert [answer.status for answer in verdict.answers] == ["right"] * n_answers
    assert verdict.remarks == []


def test_worksheet_answers_match_example_8_1():
    solution = worksheet(X, Y, answers=True)
    rows, rounds = parse_tables(solution)
    assert rounds[1] == ["2", "+1 if x <= 8.5 else -1", "3/14 = 0.2143", "0.6496", "0.8207"]
    assert rows[6][3:5] == ["1/6 = 0.1667", "7/66 = 0.1061"] and "Round 1 has a tie" in solution


def test_worksheet_answers_omit_fractions_beside_long_names():
    rows, _ = parse_tables(worksheet(X, Y, names=["systolic blood pressure"], answers=True))
    assert rows[6][3:5] == ["0.1667", "0.1061"]


def test_worksheet_answers_report_early_stop():
    solution = worksheet([[0], [1]], [-1, 1], answers=True)
    assert parse_tables(solution)[1][0][3] == "infinite" and "makes no mistakes" in solution


@pytest.mark.slow
def test_worksheet_of_fourteen_rows_fits_on_one_page(tmp_path):
    require_program("pdflatex")
    cases = [(datasets.exercise(14, 2, 4), 4), (datasets.play_tennis(), 3)]
    cases += [(exercise, 3) for exercise in datasets.class_set(5, n_rows=14)]
    sheets = [
        r"\section*{Sheet 1}"
        + worksheet(*exercise, n_rounds, book=book, answers=answers).latex()
        for exercise, n_rounds in cases
        for book in BOOKS
        for answers in (False, True)
    ]
    body = "\\newpage\n".join(sheets)
    document = rf"\documentclass{{article}} \begin{{document}} {body} \end{{document}}"
    (tmp_path / "sheets.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "sheets"]
    log = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert f"({len(sheets)} pages" in log
