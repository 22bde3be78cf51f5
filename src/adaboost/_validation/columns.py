"""Validation of a table's cells, by column. A column is either numeric or categorical.

In this module, `declared_columns` holds the indices of the columns with a categorical dtype,
and `location_template` is `TABLE_CELL_TEMPLATE` or `SAMPLE_CELL_TEMPLATE`.
"""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from functools import partial
from operator import itemgetter
from reprlib import repr as brief
from typing import Any

from .._table import Category, ColumnNames, TableSchema
from .categories import match_category, to_category
from .new_categories import check_new_categories
from .text import LocationFormatter, check_categorical_cells, is_category_text
from .values import has_only_finite_numbers, to_python_scalar, validate_number

NUMBER_TYPES = {float, int, bool, Fraction, Decimal}
# The location of a cell in an error message, from its row index and its column index j.
TABLE_CELL_TEMPLATE = "dataset[{0}][{j}]"
SAMPLE_CELL_TEMPLATE = "x[{j}]"


def extract_columns(rows: list[Any]) -> list[list[Any]]:
    """Return the columns of `rows`, with third-party scalars converted to Python scalars."""
    columns = []
    for j in range(len(rows[0])):
        cells = list(map(itemgetter(j), rows))
        if not set(map(type, cells)) <= {str, Category, float, int, bool}:
            cells = list(map(convert_cell, cells))
        columns.append(cells)
    return columns


def convert_cell(cell: Any) -> Any:
    """Return `cell` as a Python scalar. Return a `Category` unchanged."""
    if isinstance(cell, Category):
        return cell
    if isinstance(cell, str):
        return str.__str__(cell)  # For an Enum member, str() would return the name instead.
    return to_python_scalar(cell)


def validate_columns(
    rows: list[Any],
    names: ColumnNames,
    declared_columns: Collection[int],
    location_template: str,
    fitted_schema: TableSchema | None,
) -> list[list[Any]]:
    """Return the validated columns of `rows`, whose own column names are `names`.

    The column types are those in `fitted_schema`. If that is None, they are inferred.
    """
    columns = []
    for j, cells in enumerate(extract_columns(rows)):
        format_location = partial(location_template.format, j=j)
        is_declared = j in declared_columns
        if not fitted_schema:
            column = validate_fit_column(cells, is_declared, format_location)
        elif j in fitted_schema.levels:
            column = match_column(cells, fitted_schema.levels[j], is_declared, format_location)
        else:
            column = validate_numeric_column(cells, format_location)
        columns.append(column)
    if fitted_schema:
        check_new_categories(columns, names, fitted_schema)
    return columns


def validate_fit_column(
    cells: list[Any], is_declared: bool, format_location: LocationFormatter
) -> list[Any]:
    """Return `cells` as categories if `is_declared` or most are strings, or else as numbers."""
    if is_declared:
        cells = list(map(to_category, cells))
    if not has_string_majority(cells):
        return validate_numeric_column(cells, format_location)
    check_categorical_cells(cells, format_location)
    return list(map(str, cells))


def match_column(
    cells: list[Any],
    levels: frozenset[str],
    is_declared: bool,
    format_location: LocationFormatter,
) -> list[str]:
    """Return `cells` as categories, calling `match_category` once for each unknown value."""
    categories = list(map(str, cells))
    matches = {}
    for i, cell in enumerate(cells):
        if isinstance(cell, str) and cell in levels:  # The number 1.1 could also be "1.10".
            continue
        key = type(cell), categories[i]  # not `cell`: True equals 1, and a list is unhashable
        if key not in matches:
            matches[key] = match_category(cell, levels, is_declared, format_location(i))
        categories[i] = matches[key]
    return categories


def validate_numeric_column(cells: list[Any], format_location: LocationFormatter) -> list[Any]:
    """Return `cells` as finite Python numbers, or raise TypeError or ValueError."""
    if has_only_finite_numbers([cells]):
        return cells
    numbers = []
    for i, cell in enumerate(cells):
        if is_category_text(cell):
            raise TypeError(
                f"{format_location(i)} is the text {brief(cell)}, in a numeric column; put a "
                "number there, leave the row out (if it is a header, say), or check the order "
                "of the columns"
            )
        numbers.append(validate_number(cell, format_location(i)))
    return numbers


def has_string_majority(cells: list[Any]) -> bool:
    """Return whether `cells` has more strings than numbers. NaN is missing, not a number.

    In a column of mixed types, the error message then names a cell of the minority type.
    """
    n_strings = sum(isinstance(cell, str) for cell in cells)
    n_numbers = sum(type(cell) in NUMBER_TYPES and cell == cell for cell in cells)
    return n_strings > n_numbers
