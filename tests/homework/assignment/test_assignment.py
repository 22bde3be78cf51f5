"""Tests of `Assignment`'s parameters, and of the files that it writes."""

import dataclasses
import os
import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from workbook_helpers import (
    BOOKS,
    create_assignment,
    get_cells,
    get_rows,
    get_values,
    grade_files,
    open_blank_workbook,
    read_blank_files,
)

from adaboost import Assignment, datasets, worksheet
from adaboost.homework.assignment import progress


def get_sheet_id(assignment, number=1):
    return get_values(open_blank_workbook(assignment, number), "sheet_id")[0]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"n_students": 0}, "n_students is 0"),
        ({"n_students": 301}, "300 at most"),
        ({"n_rows": 4, "n_features": 1}, "different exercises"),
        ({"n_rounds": 2}, "n_rounds is 2"),
        ({"seed": -1}, "seed is -1"),
        ({"book": "Murphy"}, "book is 'Murphy'"),
        ({"names": ["age"]}, "names has 1 entries"),
        ({"names": "ab"}, "it must be a list"),
        ({"names": ["age", "age "]}, "names has 'age ' twice"),
        ({"names": ["age", " "]}, r"names\[1\] is ' '"),
        ({"names": ["a\x00", "b"]}, r"names\[0\]"),
        ({"row_names": ["A"] * 12}, "row_names has 'A' twice"),
    ],
)
def test_assignment_rejects_invalid_arguments(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Assignment(**arguments)


def test_assignment_is_frozen_and_compares_by_value():
    assignment = Assignment(1, names=iter(["a", "b"]), book="esl")
    assert {assignment} == {Assignment(1, names=["a", "b"], book="ESL")}
    with pytest.raises(dataclasses.FrozenInstanceError):
        assignment.seed = 1


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"n_rounds": 4},
        {"names": ["dose", "age"]},
        {"row_names": None},
        {"book": "Zhou"},
    ],
)
def test_sheet_id_depends_on_exercise_and_notation(change):
    changed = dataclasses.replace(create_assignment(), n_students=1, **change)
    assert get_sheet_id(changed) != get_sheet_id(create_assignment())


def test_sheet_id_is_independent_of_class_size():
    smaller = dataclasses.replace(create_assignment(), n_students=2)
    assert get_sheet_id(smaller, 2) == get_sheet_id(create_assignment(), 2)


def test_write_files_writes_each_exercise_in_order(tmp_path):
    assignment = create_assignment()
    assignment.write_files(tmp_path / "course" / "week5")
    sheets = (tmp_path / "course/week5/sheets.tex").read_text().split(r"\newpage")
    keys = (tmp_path / "course/week5/keys.tex").read_text().split(r"\newpage")
    style = {"names": assignment.names, "row_names": assignment.row_names}
    for i, (dataset, labels) in enumerate(datasets.class_set(3, seed=2027)):
        assert worksheet(dataset, labels, **style).latex() in sheets[i]
        assert worksheet(dataset, labels, **style, answers=True).latex() in keys[i]
        assert get_sheet_id(assignment, i + 1) in sheets[i]
        rows = get_rows(open_blank_workbook(assignment, i + 1), "data_table")
        table = [[int(cell.value) for cell in row[1:]] for row in rows]
        assert table == [[*x, y] for x, y in zip(dataset, labels)]


@pytest.mark.parametrize("book", BOOKS)
def test_workbook_has_worksheet_instructions_and_headers(book):
    [tab] = open_blank_workbook(create_assignment(book)).worksheets
    texts = {value for row in tab.values for value in row}
    [exercise] = datasets.class_set(1, seed=2027)
    _, instructions, *tables = worksheet(*exercise, names=["age", "dose"], book=book).split(
        "\n\n"
    )
    expected_texts = set(instructions.splitlines()[1:])
    for table in tables:
        expected_texts.update(re.split(" {2,}", table.splitlines()[0]))
    [missing_text] = expected_texts - texts
    assert missing_text.startswith("Write it in this form")


@pytest.mark.parametrize("book, has_normalizer", [("Zhou", True), ("Bishop", False)])
def test_workbook_input_cells_are_named_blank_colored_text(book, has_normalizer):
    workbook = open_blank_workbook(create_assignment(book))
    prefixes = ["feature", "threshold", "left_label", "right_label", "error", "alpha"]
    prefixes += ["weights", "normalizer"] if has_normalizer else ["weights"]
    input_names = {f"{prefix}_{m}" for prefix in prefixes for m in (1, 2, 3)}
    input_names |= {"student_name", "predictions"}
    other_names = {"sheet_id", "data_table", "feature_names"}
    assert set(workbook.defined_names) == input_names | other_names

    input_cells = [cell for name in input_names for cell in get_cells(workbook, name)]
    assert {(cell.value, cell.number_format) for cell in input_cells} == {(None, "@")}
    color = input_cells[0].fill.fgColor
    cells = [cell for row in workbook.active for cell in row]
    assert {cell for cell in cells if cell.fill.fgColor == color} == set(input_cells)


def test_workbook_has_drop_down_lists():
    workbook = open_blank_workbook(create_assignment())

    def list_choices(name):
        coordinate = get_cells(workbook, name)[-1].coordinate
        validations = workbook.active.data_validations.dataValidation
        return [validation.formula1 for validation in validations if coordinate in validation]

    assert list_choices("feature_3") == ["feature_names"]
    assert get_values(workbook, "feature_names") == ["age", "dose"]
    assert list_choices("left_label_1") == list_choices("predictions") == ['"+1,-1"']
    assert list_choices("threshold_1") == []


def test_workbook_has_no_seed():
    content = read_blank_files(create_assignment(seed=987654321))[0]
    with ZipFile(BytesIO(content)) as archive:
        assert not any(b"987654321" in archive.read(name) for name in archive.namelist())


def test_write_files_keeps_names_as_text(tmp_path):
    names = ["=1+1", r"\input{x}%"]
    assignment = Assignment(1, names=names, row_names=["#N/A", *range(11)])
    workbook = open_blank_workbook(assignment)
    assert get_values(workbook, "feature_names") == names
    cells = get_cells(workbook, "feature_names") + get_cells(workbook, "data_table")
    assert {cell.data_type for cell in cells} == {"s"}
    assignment.write_files(tmp_path)
    assert r"\input" not in (tmp_path / "keys.tex").read_text()


@pytest.mark.parametrize("output_name", ["", "notes.txt"])
def test_write_files_overwrites_nothing(tmp_path, output_name):
    (tmp_path / "notes.txt").write_text("notes")
    with pytest.raises(FileExistsError, match="output_directory"):
        create_assignment().write_files(tmp_path / output_name)
    assert os.listdir(tmp_path) == ["notes.txt"]
    assert (tmp_path / "notes.txt").read_text() == "notes"


def test_assignment_needs_openpyxl_only_for_files(tmp_path):
    script = """
import sys
sys.modules["openpyxl"] = None
from adaboost import Assignment
assignment = Assignment(1)
print("constructed")
assignment.write_files(sys.argv[1])
"""
    command = [sys.executable, "-c", script, tmp_path / "week5"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout == "constructed\n"
    assert "pip install openpyxl" in result.stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    "limit, expected",
    [
        (3, ""),
        (
            2,
            "Generating 3 exercises, which can take minutes.\n"
            "Writing workbooks: 3 of 3\nGrading files: 3 of 3\n",
        ),
    ],
)
def test_assignment_prints_progress_only_for_large_class(
    tmp_path, monkeypatch, capsys, limit, expected
):
    monkeypatch.setattr(progress, "MAX_SMALL_CLASS_SIZE", limit)
    assignment = Assignment(3)
    assignment.write_files(tmp_path / "week5")
    grade_files(tmp_path, dict.fromkeys("abc", b""), assignment)
    assert capsys.readouterr() == ("", expected)
