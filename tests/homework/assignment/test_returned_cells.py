"""Tests of grading, for what students and spreadsheets put in a workbook's cells."""

import datetime
import tempfile
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter, range_to_tuple
from workbook_helpers import (
    BOOKS,
    FIRST_TAB_MEMBER,
    create_assignment,
    fill_cells,
    format_four_decimals,
    get_cells,
    get_values,
    grade_workbook,
    open_blank_workbook,
    open_solved_workbook,
    read_gradebook,
    replace_in_member,
    serialize_workbook,
    solve_workbook,
)

from adaboost import Assignment

NUMBER_FORMATTERS = {
    "decimal text": format_four_decimals,
    "decimal comma": lambda value: format_four_decimals(value).replace(".", ","),
    "fraction": lambda value: str(value) if type(value) is Fraction else f"{value:.4f}",
    "rounded number": lambda value: round(float(value), 4),
    "exact number": float,
}


def assert_full_points(grade):
    assert (grade.points, grade.review_reasons) == (grade.max_points, [])


def set_formatted_value(cell, value, number_format="General"):
    """Set `cell` as pasting does, which replaces the text format."""
    cell.number_format = number_format
    cell.value = value


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("number_type", NUMBER_FORMATTERS)
def test_correct_work_gets_full_points(tmp_path, book, number_type):
    assignment = create_assignment(book)
    workbook = open_blank_workbook(assignment, 2)
    solve_workbook(workbook, NUMBER_FORMATTERS[number_type], format_label=int)
    grade = grade_workbook(tmp_path, workbook, assignment)
    assert_full_points(grade)
    assert grade.sheet_number == 2
    assert grade.points == len(grade.verdict.answers) == (16 if book in BOOKS[:2] else 13)


@pytest.mark.parametrize(
    "names",
    [
        None,
        ("x2", "x1"),
        ("X", "x"),
        ("1", "-1"),
        ("=A1", 'a, "b"'),
        ("a <= 3 else +1", "+1 if a"),
        (" a ", "$"),
        ("\u5e74\u9f84", "\u03b2" * 300),
    ],
)
def test_correct_work_gets_full_points_with_any_feature_names(tmp_path, names):
    assignment = create_assignment(names=names)
    workbook = solve_workbook(open_blank_workbook(assignment))
    assert_full_points(grade_workbook(tmp_path, workbook, assignment))


@pytest.mark.parametrize("n_features, n_rounds", [(1, 3), (5, 6)])
def test_correct_work_gets_full_points_at_other_sizes(tmp_path, n_features, n_rounds):
    assignment = Assignment(1, 14, n_features, n_rounds)
    grade = grade_workbook(
        tmp_path, solve_workbook(open_blank_workbook(assignment)), assignment
    )
    assert_full_points(grade)
    assert grade.points == 5 * n_rounds + 1


def test_untouched_workbook_gets_zero_and_review(tmp_path):
    grade = grade_workbook(tmp_path, open_blank_workbook(create_assignment()))
    assert (grade.points, grade.max_points) == (0, 16)
    assert grade.review_reasons == ["no answer is filled in"]
    assert [answer.status for answer in grade.verdict.answers] == ["blank"] * 16


def test_percentage_cell_is_read_as_its_value(tmp_path):
    workbook = open_solved_workbook()
    [cell] = get_cells(workbook, "error_2")
    set_formatted_value(cell, float(cell.value), "0.00%")
    assert_full_points(grade_workbook(tmp_path, workbook))


@pytest.mark.parametrize("is_text", [True, False])
def test_formula_is_read_as_text_or_by_saved_value(tmp_path, is_text):
    workbook = solve_workbook(open_blank_workbook(create_assignment()), str)
    [cell] = get_cells(workbook, "error_2")
    error = Fraction(cell.value)
    cell.value = f"={error}"
    if is_text:
        cell.data_type = "s"
    content = serialize_workbook(workbook)
    if not is_text:
        saved_value = f"<v>{float(error)}</v>".encode()
        content = replace_in_member(content, FIRST_TAB_MEMBER, b"<v />", saved_value)
    assert_full_points(grade_workbook(tmp_path, content))


@pytest.mark.parametrize(
    "value, description",
    [
        (datetime.date(2027, 3, 14), "a date or a time"),
        (datetime.time(3, 14), "a date or a time"),
        (datetime.timedelta(hours=30), "a date or a time"),
        (True, "a TRUE or FALSE value"),
        (False, "a TRUE or FALSE value"),
        ("#DIV/0!", "an error value"),
        ("=3/14", "a formula with no saved value"),
    ],
)
@pytest.mark.parametrize(
    "name, reason",
    [
        ("error_2", "error_2 is unreadable: it is {}"),
        ("weights_1", "weights_1 is unreadable: it has {} in row L"),
        ("predictions", "predictions is unreadable: it has {} in row L"),
        ("threshold_3", "stump_3 is unreadable: it has {} as its threshold"),
    ],
)
def test_invalid_cell_type_is_unreadable(tmp_path, name, reason, value, description):
    workbook = open_solved_workbook()
    set_formatted_value(get_cells(workbook, name)[-1], value)
    grade = grade_workbook(tmp_path, workbook)
    assert (grade.points, grade.review_reasons) == (15, [reason.format(description)])
    assert description in " ".join(str(grade.verdict).split())


@pytest.mark.parametrize(
    "cells, reason",
    [
        ({"threshold_1": " "}, "is partly blank (threshold)"),
        ({"feature_1": None, "right_label_1": None}, "is partly blank (feature, label if >)"),
        ({"feature_1": "height"}, "has 'height', which is not a feature"),
        ({"feature_1": "age <= 1 else"}, "which is not a feature"),
        ({"left_label_1": 0}, "has '0', which is not a label"),
        ({"threshold_1": "2 or 3"}, "has the threshold '2 or 3'"),
        ({"threshold_1": "> 2.5"}, "has the threshold '> 2.5'"),
        ({"threshold_1": "inf"}, "has the threshold 'inf'"),
    ],
)
def test_invalid_stump_is_unreadable(tmp_path, cells, reason):
    workbook = open_solved_workbook()
    fill_cells(workbook, **cells)
    grade = grade_workbook(tmp_path, workbook)
    [review_reason] = grade.review_reasons
    assert review_reason.startswith("stump_1 is unreadable") and reason in review_reason
    assert grade.points == 15


def test_stump_cells_ignore_case_spaces_and_minus_sign(tmp_path):
    workbook = open_blank_workbook(create_assignment())
    solve_workbook(workbook, format_label={1: " 1 ", -1: "\N{MINUS SIGN}1"}.get)
    fill_cells(workbook, feature_1=get_values(workbook, "feature_1")[0].upper() + " ")
    assert_full_points(grade_workbook(tmp_path, workbook))


@pytest.mark.parametrize("change", ["swapped labels", "equal labels", "1e-9", "1e300"])
def test_incorrect_stump_is_wrong(tmp_path, change):
    workbook = open_solved_workbook()
    left_label = get_values(workbook, "left_label_1")
    right_label = get_values(workbook, "right_label_1")
    if change == "swapped labels":
        fill_cells(workbook, left_label_1=right_label, right_label_1=left_label)
    elif change == "equal labels":
        fill_cells(workbook, left_label_1=right_label)
    else:
        fill_cells(workbook, threshold_1=change)
    assert grade_workbook(tmp_path, workbook).verdict.answers[0].status == "wrong"


@pytest.mark.parametrize("name", ["weights_2", "predictions"])
def test_partly_blank_list_needs_review(tmp_path, name):
    workbook = open_solved_workbook()
    get_cells(workbook, name)[4].value = None
    grade = grade_workbook(tmp_path, workbook)
    assert (grade.points, grade.review_reasons) == (15, [f"{name} is partly blank"])


def test_unreadable_and_unsure_answers_need_review(tmp_path):
    workbook = open_blank_workbook(create_assignment())
    fill_cells(workbook, feature_1="age", error_1="5/12", alpha_3="about a half")
    reasons = grade_workbook(tmp_path, workbook).review_reasons
    assert reasons[1:] == ["error_1 is unsure", "alpha_3 is unreadable"]


def test_answer_that_leaves_no_work_needs_review(tmp_path):
    workbook = open_blank_workbook(create_assignment())
    fill_cells(workbook, error_1="0.4999", alpha_1="0.0002")
    grade = grade_workbook(tmp_path, workbook)
    assert grade.points == 0
    [reason] = grade.review_reasons
    assert reason.startswith("alpha_1 follows") and "leaves no work" in reason


@pytest.mark.parametrize(
    "points, expected",
    [
        (None, (0.5, 16)),
        ({"right": 2}, (0, 32)),
        ({"right": 0.3, "follows": 0.2, "wrong": 0.1}, (0.3, 4.8)),
        ({"right": Fraction(1), "blank": 0.25}, (3.5, 16)),
    ],
)
def test_points_are_summed_by_status(tmp_path, points, expected):
    workbook = open_blank_workbook(create_assignment())
    fill_cells(workbook, error_1="0.4", alpha_1="0.2027")
    grade = grade_workbook(tmp_path, workbook, points=points)
    assert (grade.points, grade.max_points) == expected
    row = read_gradebook(tmp_path)[0]
    assert (row["stump_1"], row["error_1"], row["alpha_1"]) == ("blank", "wrong", "follows")


def test_inserted_rows_and_columns_change_nothing(tmp_path):
    workbook = open_solved_workbook()
    inserted_row = get_cells(workbook, "weights_1")[5].row
    inserted_column = 3
    workbook.active.insert_rows(inserted_row, 2)
    workbook.active.insert_cols(inserted_column)
    # A spreadsheet also moves and extends the named ranges, but openpyxl does not.
    for defined_name in workbook.defined_names.values():
        title, (left, top, right, bottom) = range_to_tuple(defined_name.attr_text)
        corners = []
        for column, row in (left, top), (right, bottom):
            letter = get_column_letter(column + (column >= inserted_column))
            corners.append(f"${letter}${row + 2 * (row >= inserted_row)}")
        defined_name.attr_text = f"{title}!{':'.join(corners)}"
    assert len(get_cells(workbook, "weights_1")) == 14
    assert_full_points(grade_workbook(tmp_path, workbook))


def test_renamed_and_extra_tabs_change_nothing(tmp_path):
    workbook = open_solved_workbook()
    workbook.active.title = "Li's work!"
    for defined_name in workbook.defined_names.values():
        defined_name.attr_text = defined_name.attr_text.replace("AdaBoost", "'Li''s work!'")
    workbook.create_sheet("AdaBoost", 0)["B5"] = "notes"
    assert_full_points(grade_workbook(tmp_path, workbook))


def test_blank_answer_with_extra_tab_needs_review(tmp_path):
    workbook = open_solved_workbook()
    workbook.copy_worksheet(workbook.active)
    fill_cells(workbook, alpha_3=None)
    [reason] = grade_workbook(tmp_path, workbook).review_reasons
    assert "extra tabs" in reason


@pytest.mark.parametrize(
    "reference",
    [
        None,
        "#REF!",
        "AdaBoost!#REF!",
        "AdaBoost!",
        "Deleted!$A$1",
        "0.25",
        "AdaBoost!$A$1,AdaBoost!$B$2",
        "AdaBoost!$A:$A",
        "AdaBoost!$1:$1",
        "AdaBoost!$A$1:$XFD$1048576",
        "AdaBoost!$A$0",
        "AdaBoost!$A$1:$B$2",
        "AdaBoost!$B$9:$A$1",
    ],
)
@pytest.mark.parametrize("name", ["alpha_2", "weights_2"])
def test_broken_defined_name_is_unreadable(tmp_path, name, reference):
    workbook = open_solved_workbook()
    if reference:
        workbook.defined_names[name].attr_text = reference
    else:
        del workbook.defined_names[name]
    grade = grade_workbook(tmp_path, workbook)
    [reason] = grade.review_reasons
    assert reason.startswith(f"{name} is unreadable") and "defined name" in reason
    assert grade.points == 15


def test_defined_name_below_last_row_is_blank(tmp_path):
    workbook = open_solved_workbook()
    workbook.defined_names["alpha_2"].attr_text = "AdaBoost!$A$400"
    grade = grade_workbook(tmp_path, workbook)
    assert (grade.points, read_gradebook(tmp_path)[0]["alpha_2"]) == (15, "blank")


def test_huge_dimension_and_merged_range_are_not_read(tmp_path):
    workbook = open_solved_workbook()
    workbook.active["XFD1048576"] = "far"
    workbook.active.merged_cells.add("A100:XFC1048575")
    assert_full_points(grade_workbook(tmp_path, workbook))


def test_changed_table_is_ignored_and_needs_review(tmp_path):
    workbook = open_solved_workbook()
    label_cell = get_cells(workbook, "data_table")[3]
    label_cell.value = f"{-int(label_cell.value):+d}"
    grade = grade_workbook(tmp_path, workbook)
    [reason] = grade.review_reasons
    assert grade.points == 16 and reason.startswith("the table was changed")


CELL_VALUES = st.one_of(
    st.none(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.sampled_from(["0", "1", "-1", "1/2", "inf", "-inf", "nan", "1e999", "age", "9" * 5000]),
    st.text("0123456789+-*/()=.,%^ eln", max_size=8),
)
EDITED_NAMES = ["feature", "threshold", "left_label", "error", "alpha", "normalizer", "weights"]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(EDITED_NAMES), st.integers(1, 3), CELL_VALUES)))
def test_any_cell_values_give_grade_with_reasons(edits):
    workbook = open_solved_workbook()
    for prefix, m, value in edits:
        get_cells(workbook, f"{prefix}_{m}")[0].value = value
    with tempfile.TemporaryDirectory() as directory:
        grade = grade_workbook(Path(directory), workbook)
    statuses = [answer.status for answer in grade.verdict.answers]
    assert len(statuses) == 16
    assert grade.points == statuses.count("right") + statuses.count("follows") / 2
    assert len(grade.review_reasons) >= statuses.count("unreadable") + statuses.count("unsure")
