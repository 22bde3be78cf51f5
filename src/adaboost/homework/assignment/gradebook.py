"""The output of grading: gradebook.csv, and a feedback file for each graded workbook."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from .files import write_new_file
from .grading import Grade
from .layout import format_answer_name, list_answer_locations
from .sheets import Sheet

GradebookRow = dict[str, Any]  # by column name; a missing column is blank

GRADEBOOK_COLUMNS = [
    "sheet_number",
    "student_name",
    "points",
    "max_points",
    "review_reasons",
    "file",
    "feedback_file",
]
# The positions at which a spreadsheet could start a formula. In some locales, Excel starts a
# new cell after each semicolon, even within quotes.
FORMULA_START_PATTERN = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@])')


def write_feedback_and_gradebook(
    directory: Path, grades: list[Grade], sheets: Sequence[Sheet]
) -> None:
    """Write the files for `grades` in `directory`, with rows in the order of `sheets`."""
    ungraded_rows = [build_gradebook_row(grade) for grade in grades if not grade.sheet_number]
    missing_reason = "not returned"
    if ungraded_rows:
        missing_reason += ", unless it is one of the ungraded files in the last rows"

    rows: list[GradebookRow] = []
    for sheet in sheets:
        sheet_grades = [grade for grade in grades if grade.sheet_number == sheet.number]
        if not sheet_grades:
            rows.append({"sheet_number": sheet.number, "review_reasons": missing_reason})
        for copy_number, grade in enumerate(sheet_grades, 1):
            # The name depends on no student's text, so it is safe and unique.
            suffix = f"-{copy_number}.txt" if copy_number > 1 else ".txt"
            feedback_file = f"feedback/{sheet.file_stem}{suffix}"
            write_new_file(directory / feedback_file, encode_output(format_feedback(grade)))
            rows.append(build_gradebook_row(grade) | {"feedback_file": feedback_file})

    answer_names = [format_answer_name(m, step) for m, step in list_answer_locations(sheets[0])]
    gradebook = render_gradebook(GRADEBOOK_COLUMNS + answer_names, rows + ungraded_rows)
    write_new_file(directory / "gradebook.csv", encode_output(gradebook))


def format_feedback(grade: Grade) -> str:
    """Return the student's feedback: the points, and the report of `check_work`."""
    return (
        f"Sheet {grade.sheet_number}\n"
        f"Name: {grade.student_name}\n"
        f"Points: {grade.points:g} of {grade.max_points:g}\n\n"
        f"{grade.verdict}\n"
    )


def build_gradebook_row(grade: Grade) -> GradebookRow:
    """Return the row of `grade`, with the status of each answer under the answer's name."""
    row = {
        "sheet_number": grade.sheet_number,
        "student_name": grade.student_name,
        "points": grade.points,
        "max_points": grade.max_points,
        "review_reasons": " | ".join(grade.review_reasons),
        "file": grade.path.name,
    }
    if grade.verdict is not None:
        for answer in grade.verdict.answers:
            row[format_answer_name(answer.round, answer.step)] = answer.status
    return row


def render_gradebook(columns: list[str], rows: list[GradebookRow]) -> str:
    """Return `rows` as CSV, under a header of `columns`."""
    output = StringIO()
    writer = csv.DictWriter(output, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        writer.writerow({column: escape_formulas(value) for column, value in row.items()})
    return output.getvalue()


def escape_formulas(value: object) -> object:
    """Return `value`. If it is text, put it on one line, with ' before any possible formula.

    >>> print(escape_formulas("=1+1"), escape_formulas("Li;=1+1"), escape_formulas("Jo-Ann"))
    '=1+1 Li;'=1+1 Jo-Ann
    """
    if not isinstance(value, str):
        return value
    return FORMULA_START_PATTERN.sub("'", " ".join(value.splitlines()))


def encode_output(text: str) -> bytes:
    """Return `text` as UTF-8, with the byte order mark by which Excel recognises it.

    The bytes of a file name that is not valid Unicode are written as escapes.
    """
    return text.encode("utf-8-sig", errors="backslashreplace")
