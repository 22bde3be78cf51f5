"""The grade of one returned file: its points, and the reasons for a person to review it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from pathlib import Path
from reprlib import repr as short_repr
from typing import Any

from ..._rendering.blocks import format_list, format_one_line
from ..._validation.values import validate_number
from ..checker import Verdict, check_work
from ..enums import AnswerStep, Status
from ..submission import UnreadableAnswer
from .answers import WorkbookAnswers, extract_answers, has_original_table
from .cells import ReturnedWorkbook
from .files import SubmissionError
from .layout import (
    DATA_TABLE_RANGE,
    SHEET_ID_RANGE,
    STUDENT_NAME_RANGE,
    format_answer_name,
    list_answer_locations,
    list_range_names,
)
from .sheets import Sheet, find_sheet

DEFAULT_STATUS_POINTS: Mapping[str, float] = {Status.RIGHT: 1, Status.FOLLOWS: 0.5}
MAX_STUDENT_NAME_LENGTH = 200  # in characters
POINTS_DECIMAL_PLACES = 9  # Totals are rounded, so that three times 0.1 is 0.3.


@dataclass(frozen=True)
class Grade:
    """The result of `Assignment.grade_submissions` for one returned file.

    >>> from adaboost import Assignment
    >>> assignment = Assignment(n_students=1, book="ESL")
    >>> assignment.write_files("week5")  # doctest: +SKIP
    >>> [grade] = assignment.grade_submissions("week5/workbooks", "grades")  # doctest: +SKIP
    >>> grade.path.name, grade.sheet_number, grade.points, grade.max_points  # doctest: +SKIP
    ('sheet-001.xlsx', 1, 0.0, 13.0)

    Attributes:
        path: The file, in `input_directory`.
        sheet_number: The number of the sheet, from 1; None if the file cannot be graded.
        student_name: The name in the workbook, on one line; empty if there is none.
        points: The sum of the answers' points; None if the file cannot be graded.
        max_points: The points of a sheet on which every answer is right.
        review_reasons: The reasons for a person to look at the file; empty if there are none.
        verdict: The result of `check_work`; None if the file cannot be graded.
    """

    path: Path
    sheet_number: int | None
    student_name: str
    points: float | None
    max_points: float
    review_reasons: list[str]
    verdict: Verdict | None = field(repr=False)


def validate_points(points: Any) -> dict[Status, float]:
    """Return the points for every status. A status that is not in `points` has 0."""
    if points is None:
        points = DEFAULT_STATUS_POINTS
    example = f"such as {DEFAULT_STATUS_POINTS}"
    if not isinstance(points, Mapping):
        raise TypeError(f"points is {short_repr(points)}; it must be a dict, {example}")
    points_by_status = dict.fromkeys(Status, 0.0)
    for status, value in points.items():
        if status not in points_by_status:
            raise ValueError(f"points has the key {status!r}; choose from {list(Status)}")
        points_by_status[status] = float(validate_number(value, f"points[{status!r}]"))

    right_points = points_by_status[Status.RIGHT]
    if right_points <= 0:
        raise ValueError(f"points gives nothing for 'right'; give it points, {example}")
    for status, value in points_by_status.items():
        if not 0 <= value <= right_points:
            raise ValueError(
                f"points[{status!r}] is {value:g}; it must be from 0 to points['right']"
            )
    return points_by_status


def grade_file(
    path: Path, sheets: Sequence[Sheet], points_by_status: Mapping[Status, float]
) -> Grade:
    """Return the grade of the file at `path`, the workbook of one of `sheets`."""
    from .xlsx import read_workbook

    def sum_points(statuses: list[Status]) -> float:
        total = fsum(points_by_status[status] for status in statuses)
        return round(total, POINTS_DECIMAL_PLACES)

    locations = list_answer_locations(sheets[0])  # Every sheet has the same answers.
    max_points = sum_points([Status.RIGHT] * len(locations))
    range_names = [SHEET_ID_RANGE, STUDENT_NAME_RANGE, DATA_TABLE_RANGE]
    for location in locations:
        range_names += list_range_names(*location)

    student_name = ""
    try:
        workbook = read_workbook(path, range_names)
        name_text = workbook.get_text(STUDENT_NAME_RANGE)
        student_name = format_one_line(name_text, MAX_STUDENT_NAME_LENGTH)
        sheet = identify_sheet(workbook, sheets)
    except SubmissionError as error:
        return Grade(path, None, student_name, None, max_points, [str(error)], None)

    answers = extract_answers(workbook, sheet)
    verdict = mark_answers(answers, sheet)
    points = sum_points([answer.status for answer in verdict.answers])
    reasons = [
        *iter_workbook_reasons(workbook, sheet, answers),
        *iter_answer_reasons(answers, verdict),
    ]
    return Grade(path, sheet.number, student_name, points, max_points, reasons, verdict)


def identify_sheet(workbook: ReturnedWorkbook, sheets: Sequence[Sheet]) -> Sheet:
    """Return the one of `sheets` that `workbook` answers, or raise SubmissionError."""
    if SHEET_ID_RANGE not in workbook.ranges:
        raise SubmissionError(
            f"the defined name {SHEET_ID_RANGE} is missing or broken; copy the answers into "
            "the original workbook"
        )
    return find_sheet(workbook.get_text(SHEET_ID_RANGE), sheets)


def mark_answers(answers: WorkbookAnswers, sheet: Sheet) -> Verdict:
    """Return the verdict of `check_work` on `answers`, for the table of `sheet`."""
    values_by_step: dict[AnswerStep, list[Any]] = {step: [] for step in AnswerStep}
    for (_, step), value in answers.items():
        values_by_step[step].append(value)
    [predictions] = values_by_step[AnswerStep.VOTE]
    return check_work(
        sheet.dataset,
        sheet.labels,
        learners=values_by_step[AnswerStep.LEARNER],
        errors=values_by_step[AnswerStep.ERROR],
        alphas=values_by_step[AnswerStep.ALPHA],
        normalizers=values_by_step[AnswerStep.NORMALIZER],
        weights=values_by_step[AnswerStep.WEIGHTS],
        predictions=predictions or [None] * len(sheet.labels),  # None would omit the answer.
        names=sheet.names,
        row_names=sheet.row_names,
        book=sheet.book.name,
    )


def iter_workbook_reasons(
    workbook: ReturnedWorkbook, sheet: Sheet, answers: WorkbookAnswers
) -> Iterator[str]:
    """Yield the review reasons that concern `workbook` as a whole."""
    if not any(answers.values()):
        yield "no answer is filled in"
    if workbook.tab_count > 1 and not all(answers.values()):
        yield "some answers are blank, and there are extra tabs, which are not read"
    if not has_original_table(workbook, sheet):
        yield "the table was changed; the answers are graded against the original table"


def iter_answer_reasons(answers: WorkbookAnswers, verdict: Verdict) -> Iterator[str]:
    """Yield a review reason for each of `answers` whose status a person should confirm."""
    for answer in verdict.answers:
        name = format_answer_name(answer.round, answer.step)
        value = answers[answer.round, answer.step]
        if isinstance(value, UnreadableAnswer):
            yield f"{name} is unreadable: it {value.reason}"
        elif answer.status in (Status.UNREADABLE, Status.UNSURE):
            yield f"{name} is {answer.status}"
        if isinstance(value, list) and None in value:
            yield f"{name} is partly blank"
        if answer in verdict._denied_answers:
            yield f"{name} follows, but from a number that is impossible or leaves no work"


def flag_duplicate_sheets(grades: list[Grade]) -> list[Grade]:
    """Return `grades`, with a review reason added to those that have the same sheet."""
    flagged_grades = []
    for grade in grades:
        other_files = [
            other.path.name
            for other in grades
            if other.sheet_number == grade.sheet_number and other is not grade
        ]
        reasons = grade.review_reasons
        if grade.sheet_number and other_files:
            reason = f"sheet {grade.sheet_number} is also in {format_list(other_files)}"
            reasons = [reason, *reasons]
        flagged_grades.append(replace(grade, review_reasons=reasons))
    return flagged_grades
