"""The search for the best split of a stump, or of a real-valued stump, on a large table.

Scoring every split is slow, but a lower bound for a whole block is cheap. So the search sweeps
the blocks in ascending order of lower bound, and stops when no remaining block can improve on
the best split so far. Most blocks are never swept. This is the method of branch and bound.

Tied splits are then generated lazily, in tie-breaking order, so the search takes no longer
when thousands of splits tie.
"""

from collections.abc import Iterator
from itertools import compress
from math import inf, sqrt
from typing import NamedTuple

from ..._splits import Split
from ..._table import Table
from ...boosting import TIE_TOLERANCE, midpoint
from .columns import (
    GATHER_NOTHING,
    ColumnBlock,
    SortedColumn,
    build_sorted_columns,
    make_gather_function,
)
from .costs import BoundarySums, SplitCost
from .prefix_sums import NO_BLOCK, ClassAccumulator

# A block whose bound exceeds the limit by less than this is swept. Rounding errors are smaller.
PRUNING_TOLERANCE = 1e-9
# The limits of `should_sum_in_row_order`, which were tuned by timing.
MAX_GATHERED_CLASS_ROWS = 25_000
MAX_GATHERED_SPLITS = 8


class CandidateSplit(NamedTuple):
    """A split, and the class weights below and above it. A split's category counts as above."""

    split: Split
    low_weights: list[float]
    high_weights: list[float]


def choose_block_size(n_rows: int, n_classes: int) -> int:
    """Return the number of rows per block. The constants were tuned by timing.

    Small blocks make the prefix sums slower, and large blocks make each sweep slower.
    """
    if n_classes == 2:
        return int(max(32, 0.6 * sqrt(n_rows)))
    return int(sqrt(n_rows * n_classes) / 3 + n_classes / 3 + 8)


def should_sum_in_row_order(column: SortedColumn, n_classes: int) -> bool:
    """Return whether a loop over all the rows sums `column` faster than gather functions do.

    Gather functions are faster if one class's weights fit in the processor's cache, if most
    rows are omitted, or if there are few values, since rows of equal value are in row order.
    """
    is_large = len(column.rows) / n_classes > MAX_GATHERED_CLASS_ROWS
    is_dense = len(column.rows) > column.n_table_rows / 2
    return is_large and is_dense and column.is_split_position.count(1) > MAX_GATHERED_SPLITS


class SortedTable:
    """The sorted columns, blocks and accumulators of a table, which are built once per fit.

    `can_reorder_sums` is whether a block may be summed in row order, which rounds differently.
    """

    def __init__(
        self,
        table: Table,
        class_indices: list[int],
        n_classes: int,
        features: range,
        can_reorder_sums: bool,
    ) -> None:
        self.table = table
        self.can_reorder_sums = can_reorder_sums
        self.class_indices = class_indices
        self.n_classes = n_classes
        rows = list(range(len(table)))
        block_size = choose_block_size(len(table), n_classes)
        # Every ClassAccumulator shares these two objects. See its docstring.
        self.columns: dict[int, SortedColumn] = {}
        self.is_column_start = [True]
        self.accumulators = [
            ClassAccumulator(class_rows, self.columns, self.is_column_start)
            for class_rows in self.group_by_class(rows)
        ]
        self.blocks: list[ColumnBlock] = []
        for feature in features:
            for column in build_sorted_columns(table, feature, rows):
                self.add_column(column, block_size)
        self.at_starts = make_gather_function([block.start_boundary for block in self.blocks])
        self.at_ends = make_gather_function([block.end_boundary for block in self.blocks])

    def add_column(self, column: SortedColumn, block_size: int) -> None:
        """Divide `column` into blocks, and tell each accumulator which rows they have."""
        first_boundary = len(self.is_column_start) - 1
        self.columns[first_boundary] = column
        # The final range is empty, because no rows follow the column's last boundary.
        ranges = [*column.iter_block_ranges(block_size), (0, 0)]
        rows_by_boundary = {}
        for boundary, (start, stop) in enumerate(ranges, first_boundary):
            if 1 in column.is_split_position[start:stop]:
                self.blocks.append(
                    ColumnBlock(column, start, stop, boundary, self.class_indices)
                )
            rows_by_boundary[boundary] = column.rows[start:stop]
            self.is_column_start.append(start == stop)
        if self.can_reorder_sums and should_sum_in_row_order(column, self.n_classes):
            self.add_row_blocks(rows_by_boundary)
        else:
            self.add_block_gathers(rows_by_boundary)

    def add_block_gathers(self, rows_by_boundary: dict[int, list[int]]) -> None:
        """Give each accumulator a gather function for each block in `rows_by_boundary`."""
        for block_rows in rows_by_boundary.values():
            for accumulator, rows in zip(self.accumulators, self.group_by_class(block_rows)):
                accumulator.block_gathers.append(make_gather_function(rows))

    def add_row_blocks(self, rows_by_boundary: dict[int, list[int]]) -> None:
        """Give each accumulator the block in `rows_by_boundary` of each of its rows."""
        boundary_by_row = [NO_BLOCK] * len(self.table)
        for boundary, rows in rows_by_boundary.items():
            for row in rows:
                boundary_by_row[row] = boundary
        for accumulator in self.accumulators:
            accumulator.row_blocks.append(accumulator.gather(boundary_by_row))
            accumulator.block_gathers += [GATHER_NOTHING] * len(rows_by_boundary)

    def group_by_class(self, rows: list[int]) -> list[list[int]]:
        """Return `rows` partitioned into one list per class."""
        rows_by_class: list[list[int]] = [[] for _ in range(self.n_classes)]
        class_indices = self.class_indices
        for row in rows:
            rows_by_class[class_indices[row]].append(row)
        return rows_by_class


class SplitSearch:
    """The search under one round's `weights`. `class_weights` has each class's total."""

    def __init__(
        self, sorted_table: SortedTable, weights: list[float], cost: SplitCost
    ) -> None:
        self.table = sorted_table.table
        self.blocks = sorted_table.blocks
        self.weights = weights
        self.cost = cost
        if sorted_table.n_classes == 2:
            compute_sums = ClassAccumulator.compute_sums
        else:
            compute_sums = ClassAccumulator.rescale_or_compute_sums
        sums = [compute_sums(accumulator, weights) for accumulator in sorted_table.accumulators]
        self.class_weights, prefix_sums, suffix_sums = zip(*sums)
        self.boundary_sums = BoundarySums(prefix_sums, suffix_sums)
        self.lower_bounds: list[float] = []  # one per block
        if self.blocks:
            self.lower_bounds = cost.compute_lower_bounds(
                self.boundary_sums, sorted_table.at_starts, sorted_table.at_ends
            )
        self.swept_costs: dict[int, list[float]] = {}  # each sweep's result, by block index

    def find_min_cost(self, min_cost: float = inf) -> float:
        """Return the minimum cost of any split, or `min_cost` if that is lower."""
        lower_bounds = self.lower_bounds
        for i in sorted(range(len(lower_bounds)), key=lower_bounds.__getitem__):
            if lower_bounds[i] >= min_cost * (1 - TIE_TOLERANCE / 100):
                break  # The remaining blocks can at best tie.
            if self.has_split_within(i, min_cost):
                min_cost = lower_bounds[i]
        return min_cost

    def has_split_within(self, block_index: int, max_cost: float) -> bool:
        """Return whether a split in the block costs at most `max_cost`, and tighten its bound.

        The block is swept only if its estimate does not rule it out. After a sweep, its lower
        bound is its minimum cost.
        """
        if block_index not in self.swept_costs:
            block = self.blocks[block_index]
            estimate = self.cost.estimate_min_cost(self.boundary_sums, block, self.weights)
            if estimate > max_cost + PRUNING_TOLERANCE:
                self.lower_bounds[block_index] = estimate - PRUNING_TOLERANCE / 2
                return False
            left, right = self.get_outside_weights(block)
            costs = self.cost.sweep(
                left, right, block.class_indices, block.gather(self.weights)
            )
            self.swept_costs[block_index] = costs
            self.lower_bounds[block_index] = min(compress(costs, block.is_split_position))
        return self.lower_bounds[block_index] <= max_cost

    def get_outside_weights(self, block: ColumnBlock) -> tuple[list[float], list[float]]:
        """Return the class weights before the rows of `block`, and those after them."""
        left = [sums[block.start_boundary] for sums in self.boundary_sums.left]
        right = [sums[block.end_boundary] for sums in self.boundary_sums.right]
        return left, right

    def iter_splits(self, max_cost: float) -> Iterator[CandidateSplit]:
        """Yield the splits that cost at most `max_cost`, in tie-breaking order.

        Zero-weight rows are ignored, so all the split positions between two consecutive rows
        of nonzero weight count as one split.
        """
        column = None
        high_position = -1  # of the first row of nonzero weight after the previous split
        max_bound = max_cost * (1 + PRUNING_TOLERANCE)
        for i in [i for i, bound in enumerate(self.lower_bounds) if bound <= max_bound]:
            if not self.has_split_within(i, max_cost):
                continue
            block = self.blocks[i]
            if block.column is not column:
                column = block.column
                high_position = -1
            costs = enumerate(self.swept_costs[i], block.start)
            for position, cost in compress(costs, block.is_split_position):
                if cost <= max_cost and position > high_position:
                    later_positions = range(position, len(column.rows))
                    high_position = self.find_nonzero_weight(column, later_positions)
                    low_weights, high_weights = self.compute_side_weights(block, position)
                    if any(low_weights) and any(high_weights):
                        split = self.make_split(column, position, high_position)
                        yield CandidateSplit(split, low_weights, high_weights)

    def compute_side_weights(
        self, block: ColumnBlock, split_position: int
    ) -> tuple[list[float], list[float]]:
        """Return the class weights on the two sides of `split_position` in `block`."""
        left, right = self.get_outside_weights(block)
        weighted_labels = zip(block.class_indices, block.gather(self.weights))
        for position, (k, weight) in enumerate(weighted_labels, block.start):
            if position < split_position:
                left[k] += weight
            else:
                right[k] += weight
        return left, right

    def find_nonzero_weight(self, column: SortedColumn, positions: range) -> int:
        """Return the first of `positions` whose row has nonzero weight, or `positions.stop`."""
        return next((i for i in positions if self.weights[column.rows[i]]), positions.stop)

    def make_split(self, column: SortedColumn, position: int, high_position: int) -> Split:
        """Return the split at `position`, midway between the nearest rows of nonzero weight.

        `high_position` is the position of the nearest such row above the split.
        """
        feature = column.feature
        if feature in self.table.schema.categories:
            return Split(feature, column.min_value)
        low_position = self.find_nonzero_weight(column, range(position - 1, -1, -1))
        rows = self.table.rows
        low = (
            rows[column.rows[low_position]][feature] if low_position >= 0 else column.min_value
        )
        high = rows[column.rows[high_position]][feature]
        return Split(feature, midpoint(low, high))
