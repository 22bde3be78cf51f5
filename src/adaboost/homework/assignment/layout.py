"""The cells of a workbook, and the defined names by which they are found again.

The instructions, the table and the headers are those of worksheet.py.
"""

from enum import Enum
from typing import NamedTuple

from ..._rendering.blocks import Grid
from ..enums import ROUND_STEPS, AnswerStep
from ..submission import AnswerLocation
from ..worksheet import (
    WORKSHEET_TITLE,
    build_rounds_form,
    build_rows_form,
    format_instructions,
    make_empty_fields,
)
from .sheets import Sheet

SHEET_ID_RANGE = "sheet_id"
STUDENT_NAME_RANGE = "student_name"
DATA_TABLE_RANGE = "data_table"  # the row names, the features and the labels, with no header
FEATURE_NAMES_RANGE = "feature_names"

# The entries of a drop-down list, as a spreadsheet formula.
FEATURE_CHOICES = FEATURE_NAMES_RANGE
LABEL_CHOICES = '"+1,-1"'


class CellStyle(Enum):
    """The role of a cell, which determines its appearance. The value names the style."""

    TITLE = "AdaBoost title"
    TEXT = "AdaBoost text"
    HEADER = "AdaBoost header"
    DATA = "AdaBoost data"
    INPUT = "AdaBoost input"


class FormCell(NamedTuple):
    """One cell. All the cells that have the same `range_name` form one named range."""

    style: CellStyle
    text: str = ""
    range_name: str = ""
    choices: str = ""
    column_span: int = 1


class StumpPart(NamedTuple):
    """One of the four cells of a stump. `name` is the prefix of its defined name."""

    name: str
    header: str
    choices: str = ""


FormRow = list[FormCell]

STUMP_PARTS = [
    StumpPart("feature", "feature", FEATURE_CHOICES),
    StumpPart("threshold", "threshold"),
    StumpPart("left_label", "label if <=", LABEL_CHOICES),
    StumpPart("right_label", "label if >", LABEL_CHOICES),
]
WORKBOOK_INSTRUCTION = "Fill in the yellow cells, and return this file in the .xlsx format."
STUMP_CELLS_INSTRUCTION = "Give its feature, its threshold, and the labels for <= and for >."


# The defined names


def list_answer_locations(sheet: Sheet) -> list[AnswerLocation]:
    """Return the round and the step of each answer of `sheet`, in the order of calculation."""
    steps = list(ROUND_STEPS)
    if not sheet.book.convention.normalizes:
        steps.remove(AnswerStep.NORMALIZER)
    locations = [(m, step) for m in range(1, sheet.n_rounds + 1) for step in steps]
    return [*locations, (sheet.n_rounds, AnswerStep.VOTE)]


def format_answer_name(m: int, step: AnswerStep) -> str:
    """Return the name of round `m`'s answer to `step`, as the gradebook shows it.

    >>> format_answer_name(2, AnswerStep.ALPHA), format_answer_name(2, AnswerStep.LEARNER)
    ('alpha_2', 'stump_2')
    """
    if step == AnswerStep.VOTE:
        return "predictions"
    return f"stump_{m}" if step == AnswerStep.LEARNER else f"{step}_{m}"


def list_range_names(m: int, step: AnswerStep) -> list[str]:
    """Return the defined names of an answer: four for a stump, and otherwise its own name."""
    if step == AnswerStep.LEARNER:
        return [f"{part.name}_{m}" for part in STUMP_PARTS]
    return [format_answer_name(m, step)]


# The cells


def build_workbook_form(sheet: Sheet) -> list[FormRow]:
    """Return the rows of cells of the workbook of `sheet`."""
    instructions = format_instructions(
        sheet.training_set, sheet.book, sheet.n_rounds, STUMP_CELLS_INSTRUCTION
    )
    return [
        [FormCell(CellStyle.TITLE, f"{WORKSHEET_TITLE}: sheet {sheet.number}")],
        [FormCell(CellStyle.TEXT, WORKBOOK_INSTRUCTION)],
        [],
        [
            FormCell(CellStyle.HEADER, "Name"),
            FormCell(CellStyle.INPUT, range_name=STUDENT_NAME_RANGE, column_span=3),
            FormCell(CellStyle.HEADER, "Sheet ID"),
            FormCell(CellStyle.DATA, sheet.sheet_id, SHEET_ID_RANGE, column_span=2),
        ],
        [],
        *([FormCell(CellStyle.TEXT, line)] for line in instructions),
        [],
        *build_data_cells(sheet),
        [],
        *build_round_cells(sheet),
    ]


def build_data_grid(sheet: Sheet) -> Grid:
    """Return the worksheet's table of rows, in which the answer fields are empty."""
    fields = make_empty_fields(len(sheet.labels), sheet.n_rounds)
    return build_rows_form(sheet.training_set, sheet.printed_row_names, sheet.book, fields)


def build_data_cells(sheet: Sheet) -> list[FormRow]:
    """Return the table of rows, with input cells for the weights and the final labels."""
    grid = build_data_grid(sheet)
    header = [FormCell(CellStyle.HEADER, text) for text in grid.header]
    for column in range(1, sheet.training_set.table.schema.feature_count + 1):
        header[column] = header[column]._replace(range_name=FEATURE_NAMES_RANGE)

    input_cells = []
    for m, step in list_answer_locations(sheet):
        if step in (AnswerStep.WEIGHTS, AnswerStep.VOTE):
            input_cells += build_input_cells(m, step)
    rows = [header]
    for texts in grid.rows:
        data_cells = [
            FormCell(CellStyle.DATA, text, DATA_TABLE_RANGE) for text in texts if text
        ]
        rows.append(data_cells + input_cells)
    return rows


def build_round_cells(sheet: Sheet) -> list[FormRow]:
    """Return the table of rounds, in which the worksheet's stump field is four cells."""
    grid = build_rounds_form(sheet.book, make_empty_fields(len(sheet.labels), sheet.n_rounds))
    round_header, stump_header, *number_headers = grid.header
    stump_caption = [
        FormCell(CellStyle.TEXT),
        FormCell(CellStyle.HEADER, stump_header, column_span=len(STUMP_PARTS)),
    ]
    headers = [round_header, *(part.header for part in STUMP_PARTS), *number_headers]
    header = [FormCell(CellStyle.HEADER, text) for text in headers]

    rows = [[FormCell(CellStyle.DATA, round_number)] for round_number, *_ in grid.rows]
    for m, step in list_answer_locations(sheet):
        if step not in (AnswerStep.WEIGHTS, AnswerStep.VOTE):
            rows[m - 1] += build_input_cells(m, step)
    return [stump_caption, header, *rows]


def build_input_cells(m: int, step: AnswerStep) -> FormRow:
    """Return the cells that round `m`'s answer to `step` has in one row of its table."""
    if step == AnswerStep.LEARNER:
        cell_choices = [part.choices for part in STUMP_PARTS]
    else:
        cell_choices = [LABEL_CHOICES if step == AnswerStep.VOTE else ""]
    return [
        FormCell(CellStyle.INPUT, range_name=range_name, choices=choices)
        for range_name, choices in zip(list_range_names(m, step), cell_choices)
    ]
