"""Columns that are sorted once per fit, and divided into blocks.

In a sorted column, a threshold corresponds to a *split position*: the rows before that position
go left. Rows with the minimum value go left of every split, so the column omits them. In many
tables those are the zeros, which are the majority of the rows.

A categorical feature has one column per category, as in one-hot encoding.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter, lt
from typing import Any

from ..._table import Table

GatherFunction = Callable[[Sequence[Any]], Sequence[Any]]
GATHER_NOTHING: GatherFunction = itemgetter(slice(0))
MAX_SUM_LENGTH = 500  # Rows of equal value are summed in chunks: a long sum loses precision.


def make_gather_function(indices: Sequence[int]) -> GatherFunction:
    """Return a function that selects the elements at `indices`, without a Python loop.

    >>> make_gather_function([2, 0])([0.5, 0.3, 0.2])
    (0.2, 0.5)
    """
    if len(indices) > 1:
        return itemgetter(*indices)
    if indices:  # With one index, itemgetter would return the element and not a sequence.
        return itemgetter(slice(indices[0], indices[0] + 1))
    return GATHER_NOTHING


@dataclass(eq=False)
class SortedColumn:
    """Row indices in ascending order of one feature, omitting rows with the minimum value."""

    feature: int
    min_value: Any  # In a one-hot column, this field holds the category.
    rows: list[int]
    is_split_position: bytes  # Element p is 1 if a threshold can lie just before rows[p].
    n_table_rows: int

    @cached_property
    def is_omitted(self) -> bytearray:
        """The mask of the table's rows that are not in `rows`."""
        mask = bytearray(b"\1") * self.n_table_rows
        for row in self.rows:
            mask[row] = False
        return mask

    def iter_block_ranges(self, block_size: int) -> Iterator[tuple[int, int]]:
        """Yield (start, stop) of each block: at most `block_size` rows, or equal values."""
        can_stop = self.is_split_position + b"\1"  # The last block stops at the end.
        start = 0
        while start < len(self.rows):
            stop = can_stop.rfind(1, start + 1, start + block_size + 1)
            if stop < 0:  # More than `block_size` rows have this value.
                stop = min(can_stop.find(1, start + 1), start + MAX_SUM_LENGTH)
            yield start, stop
            start = stop


def build_sorted_columns(table: Table, feature: int, rows: list[int]) -> list[SortedColumn]:
    """Return the columns of `feature`: one if numeric, one per category, or none if constant.

    `rows` lists every row index of `table`. The columns share its integers, to save memory.
    """
    values = table.get_column(feature)
    if feature in table.schema.categories:
        rows_by_category = defaultdict(list)
        for row, category in zip(rows, values):
            rows_by_category[category].append(row)
        columns = []
        for category, category_rows in sorted(rows_by_category.items()):
            # The only split position is before the category's first row.
            mask = b"\1" + bytes(len(category_rows) - 1)
            columns.append(SortedColumn(feature, category, category_rows, mask, len(table)))
        return columns if len(columns) > 1 else []
    min_value = min(values)
    rows = [row for row, value in zip(rows, values) if value > min_value]
    rows.sort(key=values.__getitem__)
    sorted_values = make_gather_function(rows)(values)
    mask = bytes([True, *map(lt, sorted_values, sorted_values[1:])])
    return [SortedColumn(feature, min_value, rows, mask, len(table))] if rows else []


class ColumnBlock:
    """Consecutive split positions of a column, and the rows that a sweep over them moves.

    A *boundary* is the start or the end of a block. The boundaries of all columns are numbered
    in one sequence.
    """

    def __init__(
        self,
        column: SortedColumn,
        start: int,
        stop: int,
        boundary: int,
        table_class_indices: list[int],
    ) -> None:
        self.column = column
        self.table_class_indices = table_class_indices
        self.is_split_position = column.is_split_position[start:stop]
        self.start = start
        self.start_boundary = boundary
        if self.is_split_position.rfind(1) == 0:  # The only split is at `start`: no row moves.
            self.stop = start
            self.end_boundary = boundary
        else:
            self.stop = stop
            self.end_boundary = boundary + 1

    @cached_property
    def gather(self) -> GatherFunction:
        """The function that selects the block's elements from a list with one per table row."""
        return make_gather_function(self.column.rows[self.start : self.stop])

    @cached_property
    def class_indices(self) -> Sequence[int]:
        """The class index of each of the block's rows."""
        return self.gather(self.table_class_indices)
