"""Tests of grading, for whole files and directories, and of the gradebook and the feedback."""

import os
import re

import pytest
from openpyxl import Workbook
from paths import DATA_DIRECTORY
from workbook_helpers import (
    FIRST_TAB_MEMBER,
    create_assignment,
    fill_cells,
    get_cells,
    get_values,
    grade_files,
    grade_workbook,
    open_blank_workbook,
    open_solved_workbook,
    read_gradebook,
    replace_in_member,
    serialize_workbook,
)

from adaboost import Assignment
from adaboost.homework.assignment import xlsx


def assert_only_file_is_rejected(directory, name, file, reason):
    """Assert that `file` gets no points and `reason`, and that a later file is graded."""
    rejected, graded = grade_files(directory, {name: file, "z.xlsx": open_solved_workbook(2)})
    assert (rejected.points, rejected.sheet_number, rejected.verdict) == (None, None, None)
    [review_reason] = rejected.review_reasons
    assert reason in review_reason
    assert (graded.points, rejected.max_points) == (16, 16)
    last_row = read_gradebook(directory)[-1]
    assert (last_row["file"], last_row["review_reasons"]) == (name, review_reason)
    assert os.listdir(directory / "grades/feedback") == ["sheet-002.txt"]


def test_workbook_of_format_version_1_is_graded(tmp_path):
    """Every later release must pass this test. Never write the fixture again."""
    assignment = Assignment(
        2, seed=2027, names=["age", "dose \u03b2"], row_names=list("ABCDEFGHIJKL"), book="Zhou"
    )
    content = (DATA_DIRECTORY / "workbook-version-1.xlsx").read_bytes()
    grade = grade_workbook(tmp_path, content, assignment)
    assert (grade.sheet_number, grade.student_name) == (2, "Ada Lovelace")
    assert (grade.points, grade.review_reasons) == (16, [])


@pytest.mark.parametrize("name", ["a.xls", "a.ods", "a.csv", "a.pdf", "a.xlsx.zip", "a"])
def test_other_file_type_is_rejected(tmp_path, name):
    assert_only_file_is_rejected(tmp_path, name, b"1,2,3", "not an .xlsx workbook")


@pytest.mark.parametrize("corruption", ["empty", "truncated", "manifest", "cell", "end of tab"])
def test_corrupt_file_is_rejected(tmp_path, corruption):
    content = serialize_workbook(open_solved_workbook())
    corrupt_files = {
        "empty": b"",
        "truncated": content[:2000],
        "manifest": replace_in_member(content, "[Content_Types].xml", b"sheet.main", b"x"),
        "cell": replace_in_member(content, FIRST_TAB_MEMBER, b'r="A1"', b'r="?"'),
        "end of tab": replace_in_member(content, FIRST_TAB_MEMBER, b"</sheetData>", b""),
    }
    assert_only_file_is_rejected(
        tmp_path, "a.xlsx", corrupt_files[corruption], "cannot be opened"
    )


def test_large_file_is_rejected(tmp_path):
    assert_only_file_is_rejected(tmp_path, "a.xlsx", bytes(5_000_001), "file is over 5 MB")


def test_file_that_is_large_when_unzipped_is_rejected(tmp_path):
    content = serialize_workbook(open_solved_workbook())
    padding = b" " * 5_000_000
    content = replace_in_member(content, FIRST_TAB_MEMBER, b"<sheetD", padding + b"<sheetD")
    assert len(content) < 50_000
    assert_only_file_is_rejected(tmp_path, "a.xlsx", content, "unzipped file is over 5 MB")


def test_unrelated_workbook_is_rejected(tmp_path):
    assert_only_file_is_rejected(tmp_path, "a.xlsx", Workbook(), "sheet_id is missing")


@pytest.mark.parametrize("change", [{"seed": 1}, {"book": "ESL"}])
def test_workbook_of_another_assignment_is_rejected(tmp_path, change):
    workbook = open_blank_workbook(create_assignment(**change))
    fill_cells(workbook, student_name="Ada")
    assert_only_file_is_rejected(tmp_path, "a.xlsx", workbook, "another assignment")
    rows = read_gradebook(tmp_path)
    assert rows[0]["review_reasons"].startswith("not returned, unless")
    assert rows[-1]["student_name"] == "Ada"


@pytest.mark.parametrize(
    "pattern, replacement, reason",
    [
        ("-1-", "-2-", "was edited"),
        (".$", "", "was edited"),
        (".+", "Ada", "is not valid"),
        (".+", "", "is not valid"),
        ("v1", "v2", "later format version 2; upgrade adaboost"),
    ],
)
def test_edited_sheet_id_is_rejected(tmp_path, pattern, replacement, reason):
    workbook = open_solved_workbook()
    [sheet_id] = get_values(workbook, "sheet_id")
    fill_cells(workbook, sheet_id=re.sub(pattern, replacement, sheet_id))
    assert_only_file_is_rejected(tmp_path, "a.xlsx", workbook, reason)


def test_subdirectory_and_broken_link_are_reported(tmp_path):
    (tmp_path / "returned/a.xlsx").mkdir(parents=True)
    (tmp_path / "returned/b.xlsx").symlink_to(tmp_path / "missing")
    directory, link = grade_files(tmp_path, {})
    assert "is a directory" in directory.review_reasons[0]
    assert directory.points is link.points is None


@pytest.mark.parametrize("function", ["extract_cell", "extract_range", "parse_reference"])
def test_library_bug_propagates(tmp_path, monkeypatch, function):
    def raise_key_error(*_):
        raise KeyError("a bug")

    monkeypatch.setattr(xlsx, function, raise_key_error)
    with pytest.raises(KeyError, match="a bug"):
        grade_workbook(tmp_path, open_solved_workbook())


def test_grades_are_in_name_order_without_hidden_and_lock_files(tmp_path):
    files = dict.fromkeys([".DS_Store", ".~lock.b.xlsx#", "~$b.xlsx", "Thumbs.db"], b"")
    files |= {"b.xlsx": open_solved_workbook(1), "a.XLSX": open_solved_workbook(3)}
    grades = grade_files(tmp_path, files)
    summary = [(grade.path.name, grade.sheet_number, grade.points) for grade in grades]
    assert summary == [("a.XLSX", 3, 16), ("b.xlsx", 1, 16)]
    rows = read_gradebook(tmp_path)
    assert [(row["sheet_number"], row["file"], row["review_reasons"]) for row in rows] == [
        ("1", "b.xlsx", ""),
        ("2", "", "not returned"),
        ("3", "a.XLSX", ""),
    ]
    assert [row["points"] for row in rows] == ["16.0", "", "16.0"]


def test_two_files_for_one_sheet_get_review_and_separate_feedback(tmp_path):
    files = {"a.1.xlsx": open_solved_workbook(), "a.2.xlsx": open_solved_workbook()}
    fill_cells(files["a.2.xlsx"], alpha_3="9", student_name="Ada")
    first, second = grade_files(tmp_path, files)
    assert first.review_reasons == ["sheet 1 is also in a.2.xlsx"]
    assert second.review_reasons == ["sheet 1 is also in a.1.xlsx"]
    for grade, row in zip([first, second], read_gradebook(tmp_path)):
        feedback = (tmp_path / "grades" / row["feedback_file"]).read_text("utf-8-sig")
        assert f"Name: {grade.student_name}\nPoints: {grade.points:g} of 16\n" in feedback
        assert str(grade.verdict) in feedback
    assert first.points > second.points


@pytest.mark.parametrize(
    "name, expected",
    [
        ("=1+1", "'=1+1"),
        ("\t+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Li; =1+1", "Li;' =1+1"),
        ('Li\n=1,"2"', 'Li =1,"2"'),
        ("../../name", "../../name"),
        ("\u674e\u822a M\xfcller-Ng", "\u674e\u822a M\xfcller-Ng"),
    ],
)
def test_student_text_is_never_formula_or_path(tmp_path, name, expected):
    workbook = open_solved_workbook()
    fill_cells(workbook, student_name=name)
    get_cells(workbook, "student_name")[0].data_type = "s"
    grade_files(tmp_path, {"=2+2.xlsx": workbook})
    row = read_gradebook(tmp_path)[0]
    assert (row["student_name"], row["file"]) == (expected, "'=2+2.xlsx")
    assert (tmp_path / "grades/gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    names = sorted(path.name for path in tmp_path.rglob("*") if path.is_file())
    assert names == ["=2+2.xlsx", "gradebook.csv", "sheet-001.txt"]


@pytest.mark.parametrize(
    "points, message",
    [
        ([1, 0.5], "it must be a dict"),
        ({"correct": 1}, "has the key 'correct'"),
        ({"right": "1"}, "not a number"),
        ({"right": float("nan")}, "not a finite number"),
        ({"follows": 0.25}, "nothing for 'right'"),
        ({}, "nothing for 'right'"),
        ({"right": 1, "follows": 2}, r"points\['follows'\] is 2"),
        ({"right": 1, "wrong": -1}, r"points\['wrong'\] is -1"),
    ],
)
def test_grade_submissions_rejects_invalid_points(tmp_path, points, message):
    with pytest.raises((TypeError, ValueError), match=message):
        grade_workbook(tmp_path, b"", points=points)
    assert not (tmp_path / "grades").exists()


def test_grade_submissions_rejects_missing_or_empty_input_directory(tmp_path):
    with pytest.raises(FileNotFoundError, match="input_directory"):
        create_assignment().grade_submissions(tmp_path / "returned", tmp_path / "grades")
    with pytest.raises(ValueError, match="is empty"):
        grade_files(tmp_path, {".DS_Store": b""})
    assert not (tmp_path / "grades").exists()


def test_grade_submissions_overwrites_nothing(tmp_path):
    (tmp_path / "grades").mkdir()
    (tmp_path / "grades/gradebook.csv").write_text("corrected")
    with pytest.raises(FileExistsError, match="output_directory"):
        grade_workbook(tmp_path, open_solved_workbook())
    assert os.listdir(tmp_path / "grades") == ["gradebook.csv"]
    assert (tmp_path / "grades/gradebook.csv").read_text() == "corrected"
