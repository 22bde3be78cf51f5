"""The training data and its labels, as a worked solution or a worksheet displays them."""

from collections.abc import Sequence
from typing import Any

from .._rendering.formulas import format_number, make_symbol
from .._table import Table
from .books import Book

MAX_PRINTED_FEATURES = 6  # More features than this do not fit on a page beside the weights.


def build_data_table(
    table: Table | None, row_names: Sequence[str], book: Book, labels: Sequence[str]
) -> tuple[list[str], list[list[str]]]:
    """Return the header and the rows of a grid of row names, feature values and labels.

    The features are omitted if `table` is None or has more than `MAX_PRINTED_FEATURES`.
    """
    header = ["row"]
    rows = [[name] for name in row_names]
    if table and table.schema.feature_count <= MAX_PRINTED_FEATURES:
        header += map(table.schema.get_feature_name, range(table.schema.feature_count))
        for row, x in zip(rows, table.rows):
            row += (str(value).removesuffix(".0") for value in x)
    header.append(make_symbol(book.label_letter))
    for row, label in zip(rows, labels):
        row.append(label)
    return header, rows


def format_class_code(code: int, classes: list[Any]) -> str:
    """Format `code` as -1 or +1 if there are two `classes`, and otherwise as its label."""
    if len(classes) == 2:
        return format_number(f"{code:+d}")
    return str(classes[code])


def describe_label_encoding(classes: list[Any]) -> list[str]:
    """Return a line that maps -1 and +1 to `classes`, or no line if none is needed."""
    if len(classes) != 2 or classes == [-1, 1]:
        return []
    negative, positive = classes
    return [f"Labels: -1 is {negative!r}, +1 is {positive!r}."]
