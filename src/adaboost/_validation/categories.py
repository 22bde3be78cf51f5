"""Columns with a categorical dtype, and the matching of a value to the levels at fit.

A category of any type is stored as a string. A column's levels are its categories at fit,
including those that its dtype declared but no row had. Three rules apply at predict time:

1. A value is matched on its own, so a row's prediction does not depend on the other rows.
2. A value that is equivalent to a level, such as 1234 for "01234", is that level. A value that
   only nearly matches one (in case or spaces, or as an overlapping bin) is rejected.
3. Any other value is a new category.
"""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from numbers import Number
from typing import Any, NamedTuple

from .._table import Category
from .text import (
    MISSING_TEXTS,
    Bin,
    canonicalize_text,
    make_missing_error,
    make_non_category_error,
    make_spelling_error,
)
from .values import is_missing

LOCAL_DATE_PATTERN = re.compile(r"\d+[-/. ]\w+[-/. ]\d")  # such as 01/02/2024 or 1-Feb-24


class LevelIndex(NamedTuple):
    """A column's levels, arranged for lookup by their canonical values."""

    levels_by_key: dict[object, list[str]]  # The key is from `make_match_key`.
    value_types: set[type]
    bins: list[Bin]  # in ascending order


def get_declared_levels(column: Any) -> Any:
    """Return the levels that the dtype of `column` declares, or None if it is not categorical.

    An ordered column of numbers, such as ratings from 1 to 10, counts as numeric, so that a
    threshold can use the order.
    """
    dtype: Any = getattr(column, "dtype", None)
    dtype = getattr(dtype, "pyarrow_dtype", dtype)
    match type(dtype).__name__:  # This module must not import the libraries.
        case "CategoricalDtype" | "Enum":  # pandas, polars
            levels = dtype.categories
        case "DictionaryType":  # Arrow
            levels = column.array.__arrow_array__().combine_chunks().dictionary.to_pylist()
        case "Categorical":  # polars, which shares one list of levels between all columns
            return ()
        case _:
            return None
    if getattr(dtype, "ordered", False) and all(isinstance(level, Number) for level in levels):
        return None
    return levels


def find_categorical_columns(dataset: Any) -> dict[int, Any]:
    """Return the declared levels of each categorical column, if `dataset` is a frame."""
    if hasattr(dataset, "iloc") and dataset.ndim == 2:  # pandas
        columns = [column for _, column in dataset.items()]
    elif hasattr(dataset, "get_columns"):  # polars
        columns = dataset.get_columns()
    else:
        return {}
    declared_levels = map(get_declared_levels, columns)
    return {j: levels for j, levels in enumerate(declared_levels) if levels is not None}


def to_category(cell: Any) -> Any:
    """Convert a `cell` of any type to a `Category`. Return a missing value unchanged.

    >>> to_category(90210), to_category(2.0), to_category(None)
    ('90210', '2', None)
    """
    if is_missing(cell):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return Category(int(cell))
    return Category(cell)


def make_match_key(value: object) -> object:
    """Return `value` in single precision if it is a non-integer number, or else unchanged.

    >>> make_match_key(Decimal("0.1")) == make_match_key(Decimal("0.10000000149011612"))
    True
    """
    if isinstance(value, Decimal) and value != value.to_integral_value():
        return Decimal(array("f", [float(value)])[0])
    return value


@lru_cache(maxsize=256)  # predict may be called once for each row.
def build_level_index(levels: frozenset[str]) -> LevelIndex:
    """Return the `LevelIndex` of `levels`."""
    levels_by_key = defaultdict(list)
    for level in sorted(levels):
        levels_by_key[make_match_key(canonicalize_text(level))].append(level)
    value_types = set(map(type, levels_by_key))
    bins = sorted(key for key in levels_by_key if isinstance(key, Bin))
    return LevelIndex(levels_by_key, value_types, bins)


def match_category(cell: Any, levels: frozenset[str], is_declared: bool, location: str) -> str:
    """Return the one of `levels` that is equivalent to `cell`, or else a new category.

    `cell` is not itself one of `levels`. `is_declared` is whether its column has a categorical
    dtype. Raise TypeError or ValueError if it is missing, ambiguous or a near match.

    >>> levels = frozenset(["01234", "1.50"])
    >>> [match_category(cell, levels, False, "x[0]") for cell in [1234, "1.5", 7]]
    ['01234', '1.50', '7']
    """
    if is_missing(cell):
        raise make_non_category_error(cell, location)
    text = str(to_category(cell))
    value = canonicalize_text(text)
    index = build_level_index(levels)
    matches = index.levels_by_key.get(make_match_key(value))
    if not matches:
        has_level_type = type(value) in index.value_types - {str}
        if not (isinstance(cell, str) or is_declared or has_level_type):
            raise make_non_category_error(cell, location)
        check_new_category(text, value, index, location)
        return text
    if isinstance(cell, str) and isinstance(value, str):
        raise make_spelling_error(text, location, matches[0], "the category at fit")
    matches = [level for level in matches if canonicalize_text(level) == value] or matches
    if len(matches) > 1:
        raise ValueError(
            f"{location} is {cell!r}, which could be any of the categories {matches}; keep the "
            "column as text, spelled as at fit (read_csv takes dtype={'name': str})"
        )
    return matches[0]


def check_new_category(text: str, value: object, index: LevelIndex, location: str) -> None:
    """Raise ValueError if `text`, parsed as `value`, is missing or conflicts with `index`."""
    if value in MISSING_TEXTS:
        raise make_missing_error(text, location)
    if isinstance(value, Bin):
        i = bisect_left(index.bins, (value.high,)) - 1  # the last to start below value.high
        if i >= 0 and index.bins[i].high > value.low:
            raise ValueError(
                f"{location} is the bin {text}, which overlaps a bin at fit, so the values "
                "were binned in two ways; pass the edges that retbins=True returns for the "
                "training rows to pd.cut, with include_lowest=True if they come from pd.qcut"
            )
    if (
        isinstance(value, str)
        and datetime in index.value_types
        and LOCAL_DATE_PATTERN.match(value)
    ):
        raise ValueError(
            f"{location} is {text!r}, but the dates at fit were in ISO format; write it as "
            "YYYY-MM-DD, or convert the column with pd.to_datetime(column, format=...)"
        )
