"""Validation of datasets and single samples: shape, column names and header rows.

In this module, `fitted_schema` is the schema of the training table, or None at fit.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from .._table import Category, ColumnNames, Table, TableSchema
from .categories import find_categorical_columns, to_category
from .columns import (
    SAMPLE_CELL_TEMPLATE,
    TABLE_CELL_TEMPLATE,
    extract_columns,
    validate_columns,
)
from .new_categories import warn_about_new_columns
from .text import (
    has_custom_names,
    has_id_cardinality,
    has_only_strings,
    is_category_text,
    is_first_row_outlier,
    matches_names,
)
from .values import has_only_finite_numbers, is_sequence, validate_list, validate_names

LabelGetter = Callable[[int], list[Any]]  # takes the number of rows, and returns the labels

DATASET_DESCRIPTION = "a list of rows, such as [[0], [1], ...]"
MAX_ROWS_WITHOUT_ID_CHECK = 12  # Up to this size, each row may have its own category.
COLUMN_ORDER_HINT = "pass the same columns in the same order"


def validate_table(
    dataset: Any,
    fitted_schema: TableSchema | None = None,
    names: Any = None,
    get_labels: LabelGetter | None = None,
    learners: Sequence[Any] = (),
) -> Table:
    """Return `dataset` as a `Table`, which must match `fitted_schema` if that is given.

    `names` overrides the displayed column names. `get_labels` is only used to detect a header,
    and the fitted `learners` only for `warn_about_new_columns`.
    """
    if isinstance(dataset, Table):
        return dataset
    rows, column_names = extract_rows(dataset, fitted_schema)
    n_features = len(rows[0])
    display_names = column_names
    if names is not None:
        display_names = validate_names(names, n_features, "names", "column")
    schema = TableSchema(n_features, column_names or display_names, display_names)
    declared_columns = find_categorical_columns(dataset)
    if fitted_schema:
        check_same_columns(schema, fitted_schema, "each row of dataset")
    else:
        check_unique_names(schema.names)
        if has_header_row(rows, display_names, get_labels, declared_columns):
            raise TypeError(
                f"dataset[0][0] is {rows[0][0]!r}, and that row looks like a header; leave it "
                "out of dataset and labels. If it is a row of data, move it lower down, or "
                "give the columns names of their own, in a frame or with names=['a', 'b', ...]"
            )
    if not declared_columns and is_valid_numeric_table(rows, fitted_schema):
        return Table(rows, schema)
    columns = validate_columns(
        rows, column_names, declared_columns, TABLE_CELL_TEMPLATE, fitted_schema
    )
    categories = {
        j: frozenset(cells) for j, cells in enumerate(columns) if type(cells[0]) is str
    }
    schema = schema._replace(categories=categories, levels=categories)
    if not fitted_schema:
        schema = schema._replace(levels=validate_levels(rows, schema, declared_columns))
    elif Category not in map(type, rows[0]):  # Rows from `Table.to_lists` are not the user's.
        warn_about_new_columns(schema, fitted_schema, learners)
    return Table(list(map(list, zip(*columns))), schema)


def validate_samples(
    x: Any, fitted_schema: TableSchema | None, learners: Sequence[Any] = ()
) -> tuple[Table, bool]:
    """Return `x`, one sample or a dataset, as a `Table`, and whether it is one sample."""
    if hasattr(x, "columns") or get_field_names(x, fitted_schema, ndim=1):
        return validate_table(x, fitted_schema, learners=learners), False
    entries = validate_list(x, "x", "one sample, such as [1.5], or a list of samples")
    if not entries or is_sequence(entries[0]):
        return validate_table(entries, fitted_schema, learners=learners), False
    names = get_row_keys(x, fitted_schema)
    schema = TableSchema(len(entries), names)
    if fitted_schema:
        check_same_columns(schema, fitted_schema, "x")
    if not is_valid_numeric_table([entries], fitted_schema):
        columns = validate_columns([entries], names, (), SAMPLE_CELL_TEMPLATE, fitted_schema)
        entries = [cell for (cell,) in columns]
    return Table([entries], fitted_schema or schema), True


def validate_row_names(names: Any, n_rows: int) -> tuple[str, ...]:
    """Return `names` as `n_rows` strings, or the row indices if `names` is None."""
    return validate_names(range(n_rows) if names is None else names, n_rows, "row_names", "row")


def is_valid_numeric_table(rows: list[Any], fitted_schema: TableSchema | None) -> bool:
    """Return whether `rows` has only finite numbers, and no column was categorical at fit."""
    if fitted_schema and fitted_schema.categories:
        return False
    return has_only_finite_numbers(rows)


def extract_rows(
    dataset: Any, fitted_schema: TableSchema | None
) -> tuple[list[Any], ColumnNames]:
    """Return the rows of `dataset` and its column names, without validating the cells.

    Raise ValueError if `dataset` is empty or its rows differ in length.
    """
    rows = validate_list(dataset, "dataset", DATASET_DESCRIPTION)
    if not rows:
        raise ValueError(f"dataset is empty; it must be {DATASET_DESCRIPTION}")
    names = tuple(getattr(dataset, "columns", ())) or get_field_names(
        dataset, fitted_schema, ndim=1
    )
    if not set(map(type, rows)) <= {list, tuple}:
        expected = f"a row of numbers or categories, as dataset is {DATASET_DESCRIPTION}"
        row_lists = [
            validate_list(row, f"dataset[{i}]", expected) for i, row in enumerate(rows)
        ]
        names = resolve_column_names(rows, names, fitted_schema)
        rows = row_lists
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(
            f"dataset[{i}] has {len(rows[i])} columns but dataset[0] has {len(rows[0])}; "
            "give every row the same columns"
        )
    if not rows[0]:
        raise ValueError(
            "dataset[0] is empty; give every row at least one column (if it comes from a CSV "
            "file, check the delimiter)"
        )
    return rows, names


def resolve_column_names(
    rows: list[Any], names: ColumnNames, fitted_schema: TableSchema | None
) -> ColumnNames:
    """Return `names`, or else the keys of `rows`. Raise ValueError if any of them disagree."""
    for i, row in enumerate(rows):
        keys = get_row_keys(row, fitted_schema)
        if not names:
            names = keys
        elif keys and keys != names:
            raise ValueError(
                f"dataset[{i}] has the columns {list(keys)} but an earlier row has "
                f"{list(names)}; {COLUMN_ORDER_HINT}"
            )
    return names


def get_row_keys(row: Any, fitted_schema: TableSchema | None) -> ColumnNames:
    """Return the column names of `row`, or None if it has none or they are 0, 1, 2, ..."""
    if hasattr(row, "keys"):  # a pandas series
        keys = tuple(row.keys())
        if keys != tuple(range(len(keys))):
            return keys
    return get_field_names(row, fitted_schema, ndim=0)


def get_field_names(value: Any, fitted_schema: TableSchema | None, ndim: int) -> ColumnNames:
    """Return the field names of a record or named tuple, or of a record array if `ndim` is 1.

    A field name often differs from its column name. So at predict time, the result is None
    unless the fields are a permutation of the names at fit, and only their order is checked.
    """
    dtype = getattr(value, "dtype", None)
    fields = getattr(dtype, "names", None) or getattr(value, "_fields", None)
    if not fields or getattr(value, "ndim", 0) != ndim:
        return None
    if fitted_schema and set(fields) != set(fitted_schema.names or ()):
        return None
    return tuple(fields)


def has_header_row(
    rows: list[Any],
    names: ColumnNames,
    get_labels: LabelGetter | None,
    declared_columns: Collection[int],
) -> bool:
    """Return whether `rows[0]` appears to be a header, at fit.

    If the columns have `names` other than a library's defaults, a header must repeat them.
    """
    first_row = rows[0]
    if not all(map(is_category_text, first_row)):
        return False
    if has_custom_names(names):
        return matches_names(first_row, names)
    if len(rows) == 1 or declared_columns or Category in map(type, first_row):
        return False
    columns = extract_columns(rows)
    for cells in columns:
        if not any(map(is_category_text, cells[1:])):
            return True  # Row 0 has text in an otherwise numeric column.
    if get_labels is None or not all(map(has_only_strings, columns)):
        return False
    return is_first_row_outlier(columns) or is_first_row_outlier(
        [*columns, get_labels(len(rows))]
    )


def check_unique_names(names: ColumnNames) -> None:
    """Raise ValueError if two `names` are equal, so that they cannot show the column order."""
    if names and len(set(names)) < len(names):
        raise ValueError(f"the column names {names} have a duplicate; give each its own name")


def validate_levels(
    rows: list[Any], schema: TableSchema, declared_columns: dict[int, Any]
) -> dict[int, frozenset[str]]:
    """Return the categories in `schema`, with those that a dtype or a `Category` declares.

    Raise ValueError if any other column has a distinct category in nearly all `rows`, since a
    split on such a column cannot generalise.
    """
    n_rows = len(rows)
    levels = {}
    for j, categories in schema.categories.items():
        declared_levels = declared_columns.get(j, getattr(rows[0][j], "levels", None))
        levels[j] = categories
        if declared_levels is not None:
            levels[j] |= {str(to_category(level)) for level in declared_levels}
        elif n_rows > MAX_ROWS_WITHOUT_ID_CHECK and has_id_cardinality(len(categories), n_rows):
            raise ValueError(
                f"dataset's column {schema.get_feature_name(j)} has {len(categories)} "
                f"different values in {n_rows} rows, so these are names or IDs, not "
                "categories; leave the column out, or pass it to explain() as row_names"
            )
    return levels


def check_same_columns(schema: TableSchema, fitted_schema: TableSchema, location: str) -> None:
    """Raise ValueError if `schema` differs from `fitted_schema` in column names or count."""
    accepted_names = (fitted_schema.names, fitted_schema.display_names)
    if schema.names and fitted_schema.names and schema.names not in accepted_names:
        raise ValueError(
            f"{location} has the columns {list(schema.names)} but the columns at fit were "
            f"{list(fitted_schema.names)}; {COLUMN_ORDER_HINT}"
        )
    if schema.feature_count != fitted_schema.feature_count:
        raise ValueError(
            f"{location} has {schema.feature_count} feature(s) but the dataset at fit had "
            f"{fitted_schema.feature_count}; pass the same columns (several samples go in a "
            "list of rows, such as [[0], [1], ...])"
        )
