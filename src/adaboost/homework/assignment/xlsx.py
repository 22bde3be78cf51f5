"""Writing and reading of .xlsx files. This is the only module that imports openpyxl."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

try:
    from openpyxl import Workbook, load_workbook
except ImportError as error:
    raise ImportError(
        "Assignment needs openpyxl for workbooks: pip install openpyxl"
    ) from error
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import absolute_coordinate, get_column_letter, range_to_tuple
from openpyxl.utils.cell import SHEETRANGE_RE
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from ..._rendering.plain_text import measure_display_width
from .cells import NamedRange, ReturnedCell, ReturnedWorkbook
from .files import SubmissionError
from .layout import CellStyle, FormCell, FormRow

WORKSHEET_TAB_NAME = "AdaBoost"
WORKBOOK_FONT_NAME = "Arial"
MIN_WORKBOOK_COLUMN_WIDTH = 13  # in characters
WORKBOOK_ROW_HEIGHT = 18  # in points
TABLE_CELL_COLORS = {
    CellStyle.HEADER: "DDE5F0",
    CellStyle.DATA: "FFFFFF",
    CellStyle.INPUT: "FFF8D0",
}

MAX_WORKBOOK_MEGABYTES = 5  # for the file, and for its unzipped contents
MAX_WORKBOOK_BYTES = MAX_WORKBOOK_MEGABYTES * 10**6
# No cell is read beyond these, whatever a defined name or a worksheet's dimension covers.
MAX_WORKBOOK_ROWS = 500
MAX_WORKBOOK_COLUMNS = 100
INVALID_CELL_TYPES = {  # by openpyxl's `data_type`
    "d": "a date or a time",
    "b": "a TRUE or FALSE value",
    "e": "an error value",
    "f": "a formula with no saved value",
}


# Writing


def render_workbook(form: Sequence[FormRow]) -> bytes:
    """Return an .xlsx file with the cells of `form`, their defined names and their lists."""
    workbook = Workbook()
    worksheet = workbook.worksheets[0]
    worksheet.title = WORKSHEET_TAB_NAME
    for style in CellStyle:
        workbook.add_named_style(build_named_style(style))

    coordinates_by_name = defaultdict(list)
    coordinates_by_choices = defaultdict(list)
    for row, form_cells in enumerate(form, 1):
        column = 1
        for form_cell in form_cells:
            coordinate = write_cell(worksheet, row, column, form_cell)
            if form_cell.range_name:
                coordinates_by_name[form_cell.range_name].append(coordinate)
            if form_cell.choices:
                coordinates_by_choices[form_cell.choices].append(coordinate)
            column += form_cell.column_span

    for name, coordinates in coordinates_by_name.items():
        workbook.defined_names.add(DefinedName(name, attr_text=format_reference(coordinates)))
    for choices, coordinates in coordinates_by_choices.items():
        worksheet.add_data_validation(
            DataValidation("list", choices, allow_blank=True, sqref=" ".join(coordinates))
        )
    configure_page(worksheet)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def build_named_style(style: CellStyle) -> NamedStyle:
    """Return the appearance of `style`. The text format keeps 3/14 from becoming a date."""
    font = Font(
        name=WORKBOOK_FONT_NAME,
        size=15 if style == CellStyle.TITLE else 11,
        bold=style in (CellStyle.TITLE, CellStyle.HEADER),
    )
    named_style = NamedStyle(style.value, font, number_format=FORMAT_TEXT)
    if style in TABLE_CELL_COLORS:
        side = Side("thin", color="808080")
        named_style.border = Border(left=side, right=side, top=side, bottom=side)
        named_style.fill = PatternFill("solid", fgColor=TABLE_CELL_COLORS[style])
        named_style.alignment = Alignment("center", "center", shrink_to_fit=True)
    return named_style


def write_cell(worksheet: Worksheet, row: int, column: int, form_cell: FormCell) -> str:
    """Write `form_cell`, make its row and column large enough, and return its coordinate."""
    cell = worksheet.cell(row, column)
    cell.style = form_cell.style.value
    if form_cell.text:
        cell.value = form_cell.text
        cell.data_type = "s"  # openpyxl takes text that starts with = for a formula.
    if form_cell.style not in TABLE_CELL_COLORS:
        return cell.coordinate

    worksheet.row_dimensions[row].height = WORKBOOK_ROW_HEIGHT
    dimension = worksheet.column_dimensions[get_column_letter(column)]
    text_width = measure_display_width(form_cell.text) / form_cell.column_span
    dimension.width = max(dimension.width, text_width, MIN_WORKBOOK_COLUMN_WIDTH)
    if form_cell.column_span > 1:
        for offset in range(1, form_cell.column_span):  # Each merged cell draws its own border.
            last_cell = worksheet.cell(row, column + offset)
            last_cell.style = form_cell.style.value
        worksheet.merged_cells.add(f"{cell.coordinate}:{last_cell.coordinate}")
    return cell.coordinate


def format_reference(coordinates: list[str]) -> str:
    """Return an absolute reference from the first to the last of `coordinates`."""
    cell_range = coordinates[0]
    if len(coordinates) > 1:
        cell_range += f":{coordinates[-1]}"
    return f"{WORKSHEET_TAB_NAME}!{absolute_coordinate(cell_range)}"


def configure_page(worksheet: Worksheet) -> None:
    """Hide the gridlines of `worksheet`, and scale it to one printed page."""
    worksheet.sheet_view.showGridLines = False
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    worksheet.page_margins = PageMargins(left=0.6, right=0.6, top=0.7, bottom=0.7)


# Reading


@contextmanager
def reject_corrupt_file() -> Iterator[None]:
    """Raise SubmissionError for any exception, in a block that only calls other libraries.

    openpyxl can raise any exception for a corrupt file. Keep this library's functions outside
    the block, so that their bugs propagate. openpyxl's warnings, about features that it does
    not load, are ignored.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise SubmissionError(
            f"the file cannot be opened as a workbook ({type(error).__name__}); "
            "it may be corrupt, or have a password"
        ) from error


def read_workbook(path: Path, range_names: list[str]) -> ReturnedWorkbook:
    """Return the ranges `range_names` of the file at `path`, or raise SubmissionError."""
    content = read_workbook_bytes(path)
    workbook = load_ranges(content, range_names, data_only=False)
    cells = [cell for name in range_names for cell in workbook.list_cells(name)]
    if not any(cell.invalid_type == INVALID_CELL_TYPES["f"] for cell in cells):
        return workbook

    # openpyxl loads either the formulas or their saved values.
    saved_ranges = load_ranges(content, range_names, data_only=True).ranges
    for name, named_range in workbook.ranges.items():
        for row_number, row in named_range.items():
            for i, saved_cell in enumerate(saved_ranges[name][row_number]):
                if saved_cell.text:
                    row[i] = saved_cell
    return workbook


def read_workbook_bytes(path: Path) -> bytes:
    """Return the content of `path`. Raise SubmissionError unless it is a small .xlsx file."""
    if path.is_dir():
        raise SubmissionError("this is a directory; move its workbook to input_directory")
    if path.suffix.lower() != ".xlsx" or not path.is_file():
        raise SubmissionError(
            "the file is not an .xlsx workbook; save it as one, or copy its answers into "
            "the original workbook"
        )
    size_hint = f"over {MAX_WORKBOOK_MEGABYTES} MB; remove its pictures and extra tabs"
    if path.stat().st_size > MAX_WORKBOOK_BYTES:
        raise SubmissionError(f"the file is {size_hint}")
    with reject_corrupt_file():
        content = path.read_bytes()
        members = ZipFile(BytesIO(content)).infolist()
    if sum(member.file_size for member in members) > MAX_WORKBOOK_BYTES:
        raise SubmissionError(f"the unzipped file is {size_hint}")
    return content


def load_ranges(content: bytes, range_names: list[str], data_only: bool) -> ReturnedWorkbook:
    """Return the ranges `range_names`. With `data_only`, a formula gives its saved value."""
    with reject_corrupt_file():
        workbook = load_workbook(BytesIO(content), read_only=True, data_only=data_only)
    titles = [worksheet.title for worksheet in workbook.worksheets]

    rows_by_title = {}
    ranges = {}
    for name in range_names:
        reference = parse_reference(workbook.defined_names.get(name), titles)
        if not reference:
            continue
        title, bounds = reference
        if title not in rows_by_title:
            with reject_corrupt_file():
                rows = workbook[title].iter_rows(1, MAX_WORKBOOK_ROWS, 1, MAX_WORKBOOK_COLUMNS)
                rows_by_title[title] = list(rows)
        ranges[name] = extract_range(rows_by_title[title], bounds)
    return ReturnedWorkbook(ranges, len(titles))


def parse_reference(
    defined_name: DefinedName | None, titles: list[str]
) -> tuple[str, Sequence[int]] | None:
    """Return the worksheet title and the bounds of `defined_name`, or None if it is broken."""
    reference = str(defined_name.attr_text) if defined_name else ""
    if not SHEETRANGE_RE.fullmatch(reference):  # It can also be a formula, or several ranges.
        return None
    try:
        quoted_title, optional_bounds = range_to_tuple(reference)
    except ValueError:
        return None
    title = quoted_title.replace("''", "'")
    bounds = [bound for bound in optional_bounds if bound]  # A whole column has no row bounds.
    if title not in titles or len(bounds) != len(optional_bounds):
        return None
    _, _, max_column, max_row = bounds
    if max_row > MAX_WORKBOOK_ROWS or max_column > MAX_WORKBOOK_COLUMNS:
        return None
    return title, bounds


def extract_range(rows: Sequence[Sequence[Any]], bounds: Sequence[int]) -> NamedRange:
    """Return the cells of `rows` within `bounds`. A file may omit its last, blank rows."""
    min_column, min_row, max_column, max_row = bounds
    blank_row = [EMPTY_CELL] * MAX_WORKBOOK_COLUMNS
    named_range = {}
    for row_number in range(min_row, max_row + 1):
        row = rows[row_number - 1] if row_number <= len(rows) else blank_row
        named_range[row_number] = list(map(extract_cell, row[min_column - 1 : max_column]))
    return named_range


def extract_cell(cell: Any) -> ReturnedCell:
    """Return the text of openpyxl's `cell`, and its type unless it is text or a number."""
    if cell.value is None:
        return ReturnedCell("")
    if isinstance(cell.value, float):
        return ReturnedCell(f"{cell.value:.15g}")  # A spreadsheet shows 15 digits at most.
    text = getattr(cell.value, "text", cell.value)  # An array formula is an object.
    return ReturnedCell(str(text).strip(), INVALID_CELL_TYPES.get(cell.data_type, ""))
