"""Class histograms: the class weights of a tree node, summed by bins of each feature.

Each sorted column is divided into *bins* once per fit. A node adds each row's weight to the
row's bins, in the histogram of the row's class, so it sorts nothing. The bins of a column are
numbered from the highest values down. So the cumulative sum at bin i is the weight above
*edge* i, the split just below that bin. Rows with a column's minimum value are below every
edge, so they have no bin and cost no time.

A node's histograms are the sum of its children's. So only the child with fewer rows is summed,
and its sibling's histograms are the difference. That loses precision, so histograms carry a
bound on their rounding error, and give only estimates.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from operator import sub
from sys import float_info
from typing import Any, NamedTuple

from ..._table import Table
from .columns import SortedColumn, build_sorted_columns

WeightedLabel = tuple[int, float]  # a row's class index and its weight
BinEdges = tuple[int, int]  # a bin's lower edge, which has the bin's index, and its upper edge


class Bin(NamedTuple):
    """The rows between two consecutive edges of a column, in ascending order of value."""

    feature: int
    rows: list[int]
    # The rows on both sides of the bin's own edge have values from `low` to `high`.
    low: Any  # the minimum value of the bin below
    high: Any  # the maximum value of this bin


class Histograms(NamedTuple):
    """A node's cumulative histograms: `by_class[k][i]` is class k's weight above edge i."""

    by_class: dict[int, list[float]]
    error_bound: float  # on the sum of the classes' rounding errors, at any edge

    def subtract(self, child: "Histograms", classes: list[int]) -> "Histograms":
        """Return the histograms of the sibling of `child`. The sibling has these `classes`."""
        by_class = {k: self.by_class[k] for k in classes}
        for k in by_class.keys() & child.by_class.keys():
            by_class[k] = list(map(sub, by_class[k], child.by_class[k]))
        return Histograms(by_class, self.error_bound + child.error_bound)


class BinnedFeatures:
    """The bins of all the columns of `table`, about `max_bins` for each, in one sequence.

    Bin 0 is empty. No row is above its edge, so that is the upper edge of every column.
    """

    def __init__(self, table: Table, max_bins: int) -> None:
        self.bins = [Bin(0, [], None, None)]
        self.bins_by_row: list[list[int]] = [[] for _ in table.rows]
        self.inner_split_bins: list[BinEdges] = []  # the bins that have several values
        self.column_slices = [slice(1)]  # of `bins`
        rows = list(range(len(table)))
        for feature in range(table.schema.feature_count):
            for column in build_sorted_columns(table, feature, rows):
                first_bin = len(self.bins)
                self.add_column(table, column, max_bins)
                self.column_slices.append(slice(first_bin, len(self.bins)))
        # Lists that grew are scattered in memory. Copies are in row order, and faster to read.
        self.bins_by_row = list(map(list.copy, self.bins_by_row))

    def add_column(self, table: Table, column: SortedColumn, max_bins: int) -> None:
        """Append the bins of `column`. Each value has its own bin if `max_bins` allows that."""
        feature = column.feature
        can_stop = column.is_split_position + b"\1"
        bin_size = 1 if can_stop.count(1) <= max_bins else len(table) // max_bins
        # A block can stop between equal values, but a bin cannot.
        stops = {can_stop.find(1, stop) for _, stop in column.iter_block_ranges(bin_size)}
        bins = []
        low = column.min_value
        for start, stop in pairwise([0, *sorted(stops)]):
            rows = column.rows[start:stop]
            bins.append(Bin(feature, rows, low, table.rows[rows[-1]][feature]))
            low = table.rows[rows[0]][feature]
        bins_by_row = self.bins_by_row
        upper_edge = 0
        for edge, bin_ in enumerate(reversed(bins), len(self.bins)):
            self.bins.append(bin_)
            for row in bin_.rows:
                bins_by_row[row].append(edge)
            if table.rows[bin_.rows[0]][feature] != bin_.high:
                self.inner_split_bins.append((edge, upper_edge))
            upper_edge = edge

    def build_histograms(
        self,
        rows: list[int],
        weighted_labels: Sequence[WeightedLabel],
        classes: list[int],
        total_weight: float,
    ) -> Histograms:
        """Return the histograms of `rows`, which have these `classes` and `total_weight`."""
        bins_by_row = self.bins_by_row
        by_class = {k: [0.0] * len(self.bins) for k in classes}
        for row in rows:
            k, weight = weighted_labels[row]
            histogram = by_class[k]
            for i in bins_by_row[row]:
                histogram[i] += weight
        for k, histogram in by_class.items():
            columns = map(histogram.__getitem__, self.column_slices)
            by_class[k] = list(chain.from_iterable(map(accumulate, columns)))
        return Histograms(by_class, len(rows) * float_info.epsilon * total_weight)
