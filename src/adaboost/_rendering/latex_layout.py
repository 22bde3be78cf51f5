"""The layout of a table in LaTeX: its division into parts that fit a page, and its widths.

The page is that of a default `article`. Widths are in em of the font size of a table, and
heights are in lines.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from .blocks import Grid
from .formulas import Math, get_segments
from .latex_widths import estimate_width, group_by_capacity


class TableFont(NamedTuple):
    """A font size, and the text width of 345 pt in em of that size."""

    command: str
    text_width: float


DEFAULT_TABLE_FONT = TableFont(r"\small", 345 / 9.25)
COMPACT_TABLE_FONT = TableFont(r"\footnotesize", 345 / 8.5)  # only if that avoids a division

LATEX_CELL_PADDING = 0.45  # on each side of a cell
LATEX_FORM_PADDING = 0.3  # A form needs less, because borders separate its cells.
LATEX_BORDER_WIDTH = 0.06
MIN_WRAPPED_WIDTH = 8  # A column of wrapped text is at least this wide.
MIN_FIELD_WIDTH = 2.8  # An answer field holds "0.1234": five digits of 0.5 em, and a point.
HANDWRITING_WIDTH = 5  # Given the space, an answer field is this much wider than its header.

MAX_TABULAR_HEIGHT = 46  # A page has 50 lines of 11 pt, and a heading needs the other four.
LATEX_ROW_GAP = 0.4  # the padding and the border of a row


class ColumnLayout(NamedTuple):
    """A column's cells, header first, and the range of widths that it can have."""

    cells: Sequence[str]
    min_width: float
    max_width: float
    gap: float  # the width that padding and borders add
    is_field: bool


class Tabular(NamedTuple):
    """A part of a table that fits a page. A column whose width is None does not wrap."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[float | None]
    font: TableFont


def lay_out_table(grid: Grid) -> Iterator[Tabular]:
    """Yield the parts of `grid`, divided first by columns and then by rows."""
    columns = [measure_column(cells, grid.is_form) for cells in zip(grid.header, *grid.rows)]
    font = DEFAULT_TABLE_FONT
    if font.text_width < compute_min_width(columns) <= COMPACT_TABLE_FONT.text_width:
        font = COMPACT_TABLE_FONT
    for part in divide_columns(columns, font.text_width):
        widths = allocate_widths(part, font.text_width)
        header, *rows = zip(*(column.cells for column in part))
        heights = [estimate_row_height(row, widths) for row in rows]
        capacity = MAX_TABULAR_HEIGHT - estimate_row_height(header, widths)
        for group in group_evenly(heights, capacity):
            yield Tabular(header, rows[group], widths, font)


def measure_column(cells: Sequence[str], is_form: bool) -> ColumnLayout:
    """Return the layout of the column `cells`. Its text can wrap, but a formula stays whole."""
    max_width = max(map(estimate_width, cells))
    min_width = min(max_width, MIN_WRAPPED_WIDTH)
    for cell in cells:
        for segment in get_segments(cell):
            if isinstance(segment, Math):
                min_width = max(min_width, estimate_width(segment))
    is_field = is_form and not any(cells[1:])
    if is_field:
        min_width = max(min_width, MIN_FIELD_WIDTH)
        max_width += HANDWRITING_WIDTH
    gap = 2 * get_cell_padding(is_form) + LATEX_BORDER_WIDTH
    return ColumnLayout(cells, min_width, max_width, gap, is_field)


def get_cell_padding(is_form: bool) -> float:
    """Return the padding on each side of a cell."""
    return LATEX_FORM_PADDING if is_form else LATEX_CELL_PADDING


def divide_columns(columns: list[ColumnLayout], text_width: float) -> list[list[ColumnLayout]]:
    """Divide `columns` into parts that fit `text_width`.

    Each part starts with the first column, or if that has duplicate cells, with row numbers.
    """
    if compute_min_width(columns) <= text_width:
        return [columns]
    key_column, *other_columns = columns
    if len(set(key_column.cells)) < len(key_column.cells):
        numbers = map(str, range(1, len(key_column.cells)))
        key_column = measure_column(["#", *numbers], is_form=False)
        other_columns = columns
    widths = [compute_min_width([column]) for column in other_columns]
    groups = group_evenly(widths, text_width - compute_min_width([key_column]))
    return [[key_column, *other_columns[group]] for group in groups]


def compute_min_width(columns: list[ColumnLayout]) -> float:
    """Return the minimum width of a table of `columns`."""
    return sum(column.min_width + column.gap for column in columns)


def group_evenly(sizes: list[float], capacity: float) -> list[slice]:
    """Return as few slices as `group_by_capacity`, but with sums that are nearly equal.

    >>> group_evenly([1, 1, 1, 1], capacity=3)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    capacities = [*range(ceil(capacity)), capacity]
    return min((group_by_capacity(sizes, limit) for limit in capacities), key=len)


def allocate_widths(columns: list[ColumnLayout], text_width: float) -> list[float | None]:
    """Return the width of each of `columns`, or None if it is as wide as its widest cell.

    As in an HTML table, each column gets the same fraction of its range of widths. That is
    the largest fraction for which the table fits `text_width`.
    """
    spare_width = text_width - compute_min_width(columns)
    total_range = sum(column.max_width - column.min_width for column in columns)
    fraction = spare_width / total_range if total_range > max(0, spare_width) else 1
    widths = []
    for column in columns:
        width = column.min_width + fraction * (column.max_width - column.min_width)
        is_wrapped = fraction < 1 and column.min_width < column.max_width
        widths.append(width if is_wrapped or column.is_field else None)
    return widths


def estimate_row_height(cells: Sequence[str], widths: list[float | None]) -> float:
    """Return an upper bound on the height of the row `cells`, in columns of `widths`.

    Any two consecutive lines of wrapped text are together wider than their column.
    """
    line_count = 1
    for cell, width in zip(cells, widths):
        if width:
            line_count = max(line_count, 2 * ceil(estimate_width(cell) / width) - 1)
    return line_count + LATEX_ROW_GAP
