"""A validated dataset and its schema."""

from collections.abc import Hashable, Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from .boosting import Row

# A table of up to this many rows is processed without `fast/`, and is printed in full.
MAX_SMALL_TABLE_ROWS = 30

ColumnNames = tuple[Hashable, ...] | None


class TableSchema(NamedTuple):
    """The column metadata that a fitted model keeps from its training table."""

    feature_count: int
    names: ColumnNames = None  # the columns required at predict time
    display_names: ColumnNames = None  # used in reports and plots
    categories: Mapping[int, frozenset[str]] = {}  # by index of categorical column
    # `categories` with those that a dtype declared, or that the parent of a fold or sample had
    levels: Mapping[int, frozenset[str]] = {}

    def get_feature_name(self, feature: int) -> str:
        """Return the name of column `feature` for a printed split or an axis label."""
        name = self.display_names[feature] if self.display_names else None
        if isinstance(name, str):
            return name
        return "x" if self.feature_count == 1 else f"x[{feature}]"


class Category(str):
    """A string that is known to be a category, so the validation heuristics skip it."""

    __slots__ = ("levels",)
    levels: frozenset[str]  # the levels of its column, set only by `Table.to_lists`


class NamedRows(list[Row]):
    """A list of rows that keeps the column names of its source frame, as `columns`."""

    def __init__(self, rows: Iterable[Row], columns: Iterable[Hashable]) -> None:
        super().__init__(rows)
        self.columns = tuple(columns)


class Table:
    """Equal-length rows of finite numbers or categories. They may alias the caller's rows."""

    def __init__(self, rows: list[Row], schema: TableSchema) -> None:
        self.rows = rows
        self.schema = schema

    def __len__(self) -> int:
        return len(self.rows)

    def get_column(self, feature: int) -> list[Any]:
        """Return the value of `feature` in each row."""
        return list(map(itemgetter(feature), self.rows))

    def take(self, indices: Iterable[int]) -> "Table":
        """Return a table of the rows at `indices`."""
        return Table([self.rows[i] for i in indices], self.schema)

    def copy(self) -> "Table":
        """Return a table with copies of the rows, since the caller may mutate the originals."""
        return Table(list(map(list, self.rows)), self.schema)

    def to_lists(self) -> list[Row]:
        """Return a copy of the rows for user code.

        Each category is a `Category`. If the rows are validated again, the heuristics skip it,
        and a fit to any subset of them has all the levels of this table.
        """
        rows = self.copy().rows
        for feature, levels in self.schema.levels.items():
            for row in rows:
                category = Category(row[feature])
                category.levels = levels
                row[feature] = category
        return NamedRows(rows, self.schema.names) if self.schema.names else rows
