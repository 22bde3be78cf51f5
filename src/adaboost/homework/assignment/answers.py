"""Conversion of the cells of a returned workbook to the answers that `check_work` takes."""

from functools import partial
from math import isfinite
from reprlib import repr as short_repr

from ..._rendering.blocks import format_list
from ..._rendering.predictors import format_stump
from ...boosting import Stump
from ...working.tables import format_class_code
from ..enums import AnswerStep
from ..parsing.names import SIGNS_BY_NAME, lookup_name
from ..parsing.normalization import ParseError
from ..parsing.numbers import parse_number
from ..submission import AnswerLocation, UnreadableAnswer
from .cells import ReturnedCell, ReturnedWorkbook
from .layout import (
    DATA_TABLE_RANGE,
    STUMP_PARTS,
    build_data_grid,
    list_answer_locations,
    list_range_names,
)
from .sheets import Sheet

# A stump or a number, a list with an entry for each row, or a blank, which is None.
WorkbookAnswer = str | list[str | None] | UnreadableAnswer | None
WorkbookAnswers = dict[AnswerLocation, WorkbookAnswer]


def extract_answers(workbook: ReturnedWorkbook, sheet: Sheet) -> WorkbookAnswers:
    """Return every answer of `sheet` from `workbook`, in the order of the calculation."""
    answers: WorkbookAnswers = {}
    for m, step in list_answer_locations(sheet):
        range_names = list_range_names(m, step)
        try:
            answers[m, step] = extract_answer(workbook, sheet, step, range_names)
        except ParseError as error:
            text = ", ".join(map(workbook.get_text, range_names))
            answers[m, step] = UnreadableAnswer(text, str(error))
    return answers


def extract_answer(
    workbook: ReturnedWorkbook, sheet: Sheet, step: AnswerStep, range_names: list[str]
) -> WorkbookAnswer:
    """Return the answer to `step` that is in the ranges `range_names`, or raise ParseError."""
    is_list = step in (AnswerStep.WEIGHTS, AnswerStep.VOTE)
    cells = []
    for range_name in range_names:
        cells += select_cells(workbook, range_name, len(sheet.labels) if is_list else 1)
    if not any(cell.text for cell in cells):
        return None
    if step == AnswerStep.LEARNER:
        return convert_stump_cells(cells, sheet)
    if is_list:
        for row_name, cell in zip(sheet.printed_row_names, cells):
            if cell.invalid_type:
                raise ParseError(f"has {cell.invalid_type} in row {row_name}")
        return [cell.text or None for cell in cells]
    [cell] = cells
    if cell.invalid_type:
        raise ParseError(f"is {cell.invalid_type}")
    return cell.text


def select_cells(
    workbook: ReturnedWorkbook, range_name: str, cell_count: int
) -> list[ReturnedCell]:
    """Return the `cell_count` cells of the range `range_name`, or raise ParseError.

    A row that is inserted in the table extends its ranges. It has no data, and is left out.
    """
    if range_name not in workbook.ranges:
        raise ParseError(f"has a missing or broken defined name, {range_name}")
    table_rows = workbook.ranges.get(DATA_TABLE_RANGE, {})
    cells = workbook.list_cells(range_name)
    if table_rows and len(cells) > cell_count:
        cells = []
        for row_number, row in workbook.ranges[range_name].items():
            if any(cell.text for cell in table_rows.get(row_number, [])):
                cells += row
    if len(cells) != cell_count:
        raise ParseError(f"has a range of the wrong size for the defined name {range_name}")
    return cells


def convert_stump_cells(cells: list[ReturnedCell], sheet: Sheet) -> str:
    """Return the stump in `cells` as the library prints it, or raise ParseError.

    Each cell is parsed alone, so the student's text never enters the grammar of stumps.
    """
    blank_parts = [part.header for part, cell in zip(STUMP_PARTS, cells) if not cell.text]
    if blank_parts:
        raise ParseError(f"is partly blank ({format_list(blank_parts)})")
    for part, cell in zip(STUMP_PARTS, cells):
        if cell.invalid_type:
            raise ParseError(f"has {cell.invalid_type} as its {part.header}")

    feature, threshold, left_label, right_label = (cell.text for cell in cells)
    schema = sheet.training_set.table.schema
    features_by_name = {schema.get_feature_name(j): j for j in range(schema.feature_count)}
    stump = Stump(
        resolve_choice(feature, features_by_name, "feature"),
        parse_threshold_cell(threshold),
        resolve_choice(left_label, SIGNS_BY_NAME, "label"),
        resolve_choice(right_label, SIGNS_BY_NAME, "label"),
    )
    format_leaf = partial(format_class_code, classes=sheet.training_set.source_classes)
    return format_stump(stump, schema, format_leaf)


def resolve_choice(text: str, values_by_name: dict[str, int], kind: str) -> int:
    """Return the value for `text`, or raise ParseError to say that it is not a `kind`."""
    value = lookup_name(text, values_by_name)
    if value is None:
        raise ParseError(f"has {short_repr(text)}, which is not a {kind} of this exercise")
    return value


def parse_threshold_cell(text: str) -> float:
    """Return the value of the threshold `text`. Raise ParseError unless it is finite."""
    message = f"has the threshold {short_repr(text)}, which is not one finite number"
    try:
        threshold = parse_number(text).value
    except ParseError:
        raise ParseError(message) from None
    if not isfinite(threshold):
        raise ParseError(message)
    return threshold


def has_original_table(workbook: ReturnedWorkbook, sheet: Sheet) -> bool:
    """Return whether `workbook` has the table of `sheet`, apart from inserted blank cells."""
    original_texts = [text for row in build_data_grid(sheet).rows for text in row if text]
    return workbook.get_text(DATA_TABLE_RANGE).split() == " ".join(original_texts).split()
