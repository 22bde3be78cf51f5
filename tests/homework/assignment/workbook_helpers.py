"""A simulated student who solves a workbook with the oracle, and functions that edit files."""

import csv
import tempfile
from fractions import Fraction
from functools import cache
from io import BytesIO
from math import log, sqrt
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import load_workbook
from openpyxl.utils import range_to_tuple
from oracle import iter_exact_rounds

from adaboost import Assignment

BOOKS = ["Li Hang", "Zhou", "ESL", "Bishop"]
FIRST_TAB_MEMBER = "xl/worksheets/sheet1.xml"


@cache
def create_assignment(book="Li Hang", names=("age", "dose"), seed=2027):
    """Return an assignment of three sheets, with rows A to L."""
    return Assignment(3, seed=seed, names=names, row_names=list("ABCDEFGHIJKL"), book=book)


@cache
def read_blank_files(assignment):
    """Return the content of each workbook of `assignment`, in name order."""
    with tempfile.TemporaryDirectory() as directory:
        assignment.write_files(directory)
        return [path.read_bytes() for path in sorted(Path(directory, "workbooks").iterdir())]


def open_blank_workbook(assignment, number=1):
    return load_workbook(BytesIO(read_blank_files(assignment)[number - 1]))


def get_rows(workbook, name):
    """Return the rows of cells of the defined name `name`."""
    title, (left, top, right, bottom) = range_to_tuple(workbook.defined_names[name].attr_text)
    return list(workbook[title].iter_rows(top, bottom, left, right))


def get_cells(workbook, name):
    return [cell for row in get_rows(workbook, name) for cell in row]


def get_values(workbook, name):
    return [cell.value for cell in get_cells(workbook, name)]


def fill_cells(workbook, **values_by_name):
    """Set the cells of each defined name to a value, or to a list of values."""
    for name, values in values_by_name.items():
        if not isinstance(values, list):
            values = [values]
        for cell, value in zip(get_cells(workbook, name), values, strict=True):
            cell.value = value


def format_four_decimals(value):
    return f"{float(value):.4f}"


def solve_workbook(workbook, format_number=format_four_decimals, format_label="{:+d}".format):
    """Fill in `workbook` correctly, from nothing but its own contents."""
    rows = [[cell.value for cell in row] for row in get_rows(workbook, "data_table")]
    dataset = [list(map(int, row[1:-1])) for row in rows]
    labels = [int(row[-1]) for row in rows]
    n_rounds = sum(name.startswith("alpha_") for name in workbook.defined_names)
    is_normalized = "normalizer_1" in workbook.defined_names

    weight_sum = Fraction(1)
    scores = [0] * len(rows)
    for m, (stump, error, weights) in enumerate(
        iter_exact_rounds(dataset, labels, n_rounds), 1
    ):
        alpha = log((1 - error) / error)
        answers = {}
        if is_normalized:
            alpha /= 2
            answers["normalizer"] = format_number(2 * sqrt(error * (1 - error)))
        else:
            weight_sum *= 2 * (1 - error)
        answers |= {
            "feature": get_values(workbook, "feature_names")[stump.feature],
            "threshold": format_number(stump.threshold),
            "left_label": format_label(stump.left),
            "right_label": format_label(stump.right),
            "error": format_number(error),
            "alpha": format_number(alpha),
            "weights": [format_number(weight * weight_sum) for weight in weights],
        }
        fill_cells(workbook, **{f"{name}_{m}": value for name, value in answers.items()})
        get_cells(workbook, f"feature_{m}")[0].data_type = "s"
        scores = [score + alpha * stump(x) for score, x in zip(scores, dataset)]
    fill_cells(workbook, predictions=[format_label(1 if score > 0 else -1) for score in scores])
    return workbook


def open_solved_workbook(number=1):
    return solve_workbook(open_blank_workbook(create_assignment(), number))


def serialize_workbook(workbook):
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def replace_in_member(content, member, old, new):
    """Return the zip file `content`, with the bytes `old` replaced by `new` in `member`."""
    output = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(output, "w", ZIP_DEFLATED) as target:
        assert old in source.read(member)
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old, new) if name == member else data)
    return output.getvalue()


def grade_files(directory, files, assignment=None, points=None):
    """Save `files`, which maps names to workbooks or bytes, and grade them in `directory`."""
    (directory / "returned").mkdir(exist_ok=True)
    for name, file in files.items():
        content = file if isinstance(file, bytes) else serialize_workbook(file)
        (directory / "returned" / name).write_bytes(content)
    assignment = assignment or create_assignment()
    return assignment.grade_submissions(directory / "returned", directory / "grades", points)


def grade_workbook(directory, workbook, assignment=None, points=None):
    [grade] = grade_files(directory, {"work.xlsx": workbook}, assignment, points)
    return grade


def read_gradebook(directory):
    with open(directory / "grades/gradebook.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
