"""Checks of the categories that a table has at predict time, but did not have at fit."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from inspect import currentframe
from itertools import permutations
from reprlib import repr as brief
from traceback import walk_stack
from typing import Any

from .._splits import SplitNode
from .._table import ColumnNames, TableSchema
from .text import has_custom_names, matches_names

# Columns that share more categories have one domain, as a home team and an away team do.
MAX_SHARED_CATEGORIES = 1
# A warning is attributed to the innermost caller that is outside these packages.
LIBRARY_PACKAGES = ("adaboost.", "sklearn.", "joblib.")


def check_new_categories(
    columns: list[list[Any]], names: ColumnNames, fitted_schema: TableSchema
) -> None:
    """Raise ValueError if a row of `columns` is a header, or has its cells in another order.

    `names` holds the table's own column names. A row is judged only by its own new categories.
    """
    new_columns_by_row = defaultdict(list)
    for j, levels in fitted_schema.levels.items():
        if levels.issuperset(columns[j]):  # the common case
            continue
        for i, cell in enumerate(columns[j]):
            if cell not in levels:
                new_columns_by_row[i].append(j)
    for i, new_columns in new_columns_by_row.items():
        if len(new_columns) == 1:
            continue
        row = [column[i] for column in columns]
        if len(new_columns) == len(row) and matches_names(row, names or fitted_schema.names):
            raise ValueError(f"row {i} is {brief(row)}, which is a header; leave it out")
        if fitted_schema.names and has_custom_names(names):
            continue  # The names have shown the order.
        if is_reordered(row, new_columns, fitted_schema.levels):
            raise ValueError(
                f"row {i} is {brief(row)}, which has categories that were in other columns at "
                "fit; pass the same columns in the same order"
            )


def is_reordered(
    row: Any, new_columns: list[int], levels: Mapping[int, frozenset[str]]
) -> bool:
    """Return whether two of the `new_columns` of `row` have a level of another of them."""
    moved_columns = {
        j
        for j, k in permutations(new_columns, 2)
        if row[j] in levels[k] and len(levels[j] & levels[k]) <= MAX_SHARED_CATEGORIES
    }
    return len(moved_columns) > 1


def warn_about_new_columns(
    schema: TableSchema, fitted_schema: TableSchema, learners: Sequence[Any]
) -> None:
    """Warn once if `learners` split on columns with several categories, all of them new."""
    names = []
    for j, categories in schema.categories.items():
        is_all_new = len(categories) > 1 and categories.isdisjoint(fitted_schema.categories[j])
        if is_all_new and any(has_split_on(learner, j) for learner in learners):
            names.append(fitted_schema.get_feature_name(j))
    if names:
        warnings.warn(
            f"every category in the column(s) {names} was absent at fit, so every row takes "
            'the "else" side of the splits on them; check that they are encoded as at fit',
            stacklevel=count_library_frames(),
        )


def has_split_on(learner: Any, feature: int) -> bool:
    """Return whether the fitted `learner` is known to split on `feature`."""
    # A tree's split with no gain has no importance, so its nodes are searched first.
    for node in getattr(learner._predictor, "nodes", ()):
        if isinstance(node, SplitNode) and node.feature == feature:
            return True
    importances = learner._get_feature_importances() or {}
    return bool(importances.get(feature))


def count_library_frames() -> int:
    """Return the number of consecutive stack frames, from this one, in `LIBRARY_PACKAGES`."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe())]
    return [module.startswith(LIBRARY_PACKAGES) for module in modules].index(False)
