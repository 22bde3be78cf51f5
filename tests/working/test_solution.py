"""Tests of the worked solution that `explain` returns."""

import os
import re
import subprocess
import sys
from math import exp, log

import pytest

from adaboost import AdaBoost, RealAdaBoost, check_work
from adaboost.datasets import exercise, hastie_10_2, li_hang_example, watermelon

X, Y = li_hang_example()


def test_main_prints_worked_example_in_ascii():
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    stdout = subprocess.check_output([sys.executable, "-m", "adaboost"], env=env).decode(
        "ascii"
    )
    for line in [
        "G1(x) = +1 if x <= 2.5 else -1",
        "tied with: +1 if x <= 8.5 else -1",
        "wrong rows: 0, 1, 2, 9",
        "alpha3 = 1/2 ln((1 - e3) / e3) = 0.7520",
        "Z2 = 3/14 exp(0.6496) + 11/14 exp(-0.6496) = 0.8207",
        "wrong rows are multiplied by exp(alpha2) / Z2 = 7/3 = 2.3333",
        "x <= 5.5  0.4000   0.2857   0.1818",
        "training error = 0.0000, bound = 0.5802",
        "6    6  +1  +1        1/6 = 0.1667   7/66 = 0.1061",
        "f(x) = 0.4236 G1(x) + 0.6496 G2(x) + 0.7520 G3(x)",
    ]:
        assert line in stdout.splitlines()
    assert stdout.count("tied with") == 1 and "Labels" not in stdout


def test_explain_uses_fractions_while_they_are_short():
    solution = AdaBoost(n_weak_learner=40).fit(*watermelon()).explain()
    assert "= 130893/441698 = 0.2963" in solution and re.search(
        r"e9 = [^/]*0\.2684\n", solution
    )
    assert max(map(len, solution.splitlines())) < 96


def test_explain_uses_fractions_with_sample_weights_but_not_learning_rate():
    solution = AdaBoost(n_weak_learner=2).fit(X[:4], list("abcc"), [1, 2, 2, 2]).explain()
    assert "e1 = 1/7 =" in solution and "1/9 =" in solution and "+ ln 2)" in solution
    assert "G1(x) = b if x <= 1.5 else c" in solution and "f(x) for c" in solution
    solution = AdaBoost(learning_rate=0.5).fit(X, Y).explain()
    assert (
        "e1 = 3/10 =" in solution and "e2 = 3 * 0." in solution and "= 0.5 * 1/2 ln" in solution
    )


def test_explain_reports_label_encoding_and_stop_reason():
    model = AdaBoost().fit([[0], [1]], ["yes", "no"])
    assert "-1 is 'no', +1 is 'yes'" in model.explain()
    assert model.stop_reason_ in " ".join(model.explain().split())


def test_explain_prints_one_line_per_round_for_large_table():
    dataset, labels = hastie_10_2(100)
    model = AdaBoost(n_weak_learner=40).fit(dataset, labels)
    rows = [line.split() for line in model.explain().splitlines() if line[:1].isdigit()]
    assert [float(row[4]) for row in rows] == pytest.approx(model.error_curve(dataset, labels))
    assert len(model.explain().splitlines()) < 60


def test_verbose_fit_prints_each_round_to_stderr(capsys):
    AdaBoost(n_weak_learner=2, verbose=True).fit(X, Y)
    AdaBoost().fit(X, Y)
    stdout, stderr = capsys.readouterr()
    assert stdout == ""
    assert stderr.splitlines()[1:] == [
        "round 2/2: e 0.2143, alpha 0.6496, +1 if x <= 8.5 else -1"
    ]


def test_explain_uses_row_names_and_prints_final_predictions():
    model = AdaBoost(n_weak_learner=2).fit(X, ["yes" if y > 0 else "no" for y in Y])
    lines = model.explain(row_names=list("ABCDEFGHIJ")).splitlines()
    assert "wrong rows: G, H, I" in lines
    assert lines[-11].split() == ["D", "-1", "0.2260", "+1", "(yes)", "wrong"]
    with pytest.raises(ValueError, match="row_names has 3 entries; give 10"):
        model.explain(["A", "B", "C"])


def test_explain_latex_typesets_fractions_and_symbols():
    latex = AdaBoost(n_weak_learner=3).fit(X, Y).explain().latex()
    assert r"$\alpha_{3} = \frac{1}{2} \ln \frac{1 - e_{3}}{e_{3}} = 0.7520$" in latex
    assert r"$\frac{7}{66} = 0.1061$" in latex and r"$+1$ if x $\le 2.5$ else $-1$" in latex
    assert r"\frac{W_{+} + \frac{1}{10}}" in RealAdaBoost().fit(X, Y).explain().latex()


@pytest.mark.parametrize(
    "book, expected_lines",
    [
        ("zhou", ["eps1 = 3/10 = 0.3000", "prediction = sign(H(x))"]),
        ("zhou", ["H(x) = 0.4236 h1(x) + 0.6496 h2(x) + 0.7520 h3(x)"]),
        (
            "ESL",
            [
                "alpha1 = ln((1 - err1) / err1) = 0.8473",
                "wrong rows are multiplied by exp(alpha1) = 7/3 = 2.3333",
                "right rows keep their weights",
                "6    6  +1  -1 wrong  1/10 = 0.1000  7/30 = 0.2333",
                "err2 = (3 * 1/10) / (7/5) = 3/14 = 0.2143",
                "F(x) = 0.8473 G1(x) + 1.2993 G2(x) + 1.5041 G3(x)",
            ],
        ),
        ("BISHOP", ["y1(x) = +1 if x <= 2.5 else -1", "Y(x) = sign(F(x))"]),
    ],
)
def test_explain_uses_book_symbols_alpha_and_weights(book, expected_lines):
    solution = AdaBoost(n_weak_learner=3).fit(X, Y).explain(book=book)
    assert set(expected_lines) <= set(solution.splitlines()) and ("Z1 =" in solution) == (
        book == "zhou"
    )


@pytest.mark.parametrize("book", ["Li Hang", "Zhou", "ESL", "Bishop"])
def test_explain_values_pass_check_work(book):
    dataset, labels = exercise(10, 2, 3, seed=5)
    solution = AdaBoost(n_weak_learner=3).fit(dataset, labels).explain(book=book)
    errors = re.findall(r"(?m)^e\w*\d = .* (\S+)$", solution)
    alphas = re.findall(r"(?m)^alpha\d = .* (\S+)$", solution)
    weights = re.findall(r"(?m)^\d .*/.* = (\S+)$", solution)
    weights = [weights[i : i + 10] for i in (0, 10, 20)]
    verdict = check_work(dataset, labels, errors, alphas, weights, book=book)
    assert verdict.n_checked == 9 and verdict and verdict.remarks == []


def test_threshold_table_has_min_error_of_each_split():
    dataset, labels = exercise(8, 2, 3, 1)
    model = AdaBoost(n_weak_learner=3).fit(dataset, labels)
    table = re.findall(r"(?m)^(x\[\d\] <= \S+) +(.*)$", model.explain())
    for m, round_ in enumerate(model.rounds_):
        stumps = round_.learner.candidates(dataset, round_.weights, labels)
        for condition, errors in table:
            min_error = min(
                stump.error for stump in stumps if f"if {condition} else" in str(stump)
            )
            assert errors.split()[m] == f"{min_error:.4f}"
    assert len(table) == (len(stumps) - 2) / 2


def test_threshold_table_supports_categories_multiclass_and_zero_weights():
    dataset = [["a"], ["a"], ["b"], ["c"], ["d"]]
    solution = (
        AdaBoost(n_weak_learner=1).fit(dataset, [0, 0, 1, 2, 1], [2, 2, 3, 1, 0]).explain()
    )
    assert re.findall(r"(?m)^(x == '.'|constant) +(\S+)$", solution) == [
        ("x == 'a'", "0.1250"),
        ("x == 'b'", "0.1250"),
        ("x == 'c'", "0.3750"),
        ("constant", "0.5000"),
    ]


def test_explain_never_marks_zero_weight_row_wrong():
    solution = AdaBoost().fit(X[:3], [-1, 1, -1], [1, 1, 0]).explain()
    zero_weight_lines = [line for line in solution.splitlines() if "zero weight" in line]
    assert len(zero_weight_lines) == 2 and not any(
        "wrong" in line for line in zero_weight_lines
    )


@pytest.mark.parametrize("book, factor", [("Li Hang", 0.5), ("ESL", 1), ("Bishop", 1)])
def test_explain_scales_final_scores_by_book_alpha(book, factor):
    # Example 8.1 has the errors 3/10, 3/14 and 2/11. Its stumps predict +1, +1, -1 for row 0.
    expected = factor * (log(7 / 3) + log(11 / 3) - log(9 / 2))
    solution = AdaBoost(n_weak_learner=3).fit(X, Y).explain(book=book)
    final_table = solution.split("\n\n")[-2]
    first_row = final_table.splitlines()[2]
    assert first_row.split() == ["0", "+1", f"{expected:.4f}", "+1"]


@pytest.mark.parametrize(
    "book, note",
    [
        ("ESL", "In ESL, the f(x) of the exponential loss and the probability link is F(x)/2."),
        ("Bishop", "In Bishop, the f(x) of the exponential loss is F(x)/2."),
    ],
)
def test_explain_distinguishes_doubled_sum_from_book_score(book, note):
    solution = AdaBoost(n_weak_learner=3).fit(X, Y).explain(book=book)
    assert [line for line in solution.splitlines() if "f(x)" in line] == [note]
    header, _, first_row, *_ = solution.split("\n\n")[-2].splitlines()
    assert header.split()[2] == "F(x)"
    book_score = float(first_row.split()[2]) / 2
    assert 1 / (1 + exp(-2 * book_score)) == pytest.approx(0.655, abs=5e-4)


@pytest.mark.parametrize("book", ["Li Hang", "ESL", "Bishop"])
def test_explain_names_real_adaboost_score_f(book):
    solution = RealAdaBoost(2).fit(X, Y).explain(book=book)
    assert "f(x) = h1(x) + h2(x)" in solution and "F(x)" not in solution


def test_explain_omits_binary_score_note_for_multiclass():
    solution = AdaBoost(n_weak_learner=2).fit(X[:4], list("abcc")).explain(book="ESL")
    assert "F_k(x) = " in solution and "f(x)" not in solution
