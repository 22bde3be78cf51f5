"""Prefix and suffix sums of one class's weights at the block boundaries.

This is the only part of the search that visits every row of every column in each round. Suffix
sums are accumulated from the right, not computed by subtraction, so each sum keeps nearly full
precision however uneven the weights are. The detection of ties depends on that precision.
"""

from collections.abc import Iterable, Sequence
from math import fsum, inf
from operator import truediv

from .columns import GatherFunction, SortedColumn, make_gather_function

# A class's total weight, its prefix sum at each boundary, and its suffix sum at each boundary.
ClassSums = tuple[float, list[float], list[float]]
MAX_RATIO_SPREAD = 1 + 1e-14  # Ratios that differ only by rounding are within this factor.
NO_BLOCK = -1  # the boundary of a row that its column omits


class ClassAccumulator:
    """The rows of one class, and the functions that gather their weights in every block.

    `columns` maps each column's first boundary to that column. `is_column_start` is True at
    those boundaries.
    """

    def __init__(
        self, rows: list[int], columns: dict[int, SortedColumn], is_column_start: list[bool]
    ) -> None:
        self.rows = rows
        self.gather = make_gather_function(rows)
        self.columns = columns
        self.is_column_start = is_column_start
        self.block_gathers: list[GatherFunction] = []  # from each boundary to the next
        # For each column that is summed in row order: the start boundary of each row's block.
        self.row_blocks: list[Sequence[int]] = []
        self.omitted_gathers: dict[int, GatherFunction] = {}  # for the rows that a column omits
        self.cached_weights: Sequence[float] = [0.0]
        self.cached_sums: ClassSums = 0.0, [], []

    def sum_blocks(self, weights: list[float]) -> list[float]:
        """Return the class's total of `weights` from each boundary to the next.

        A gather function reads `weights` in a column's sorted order, which is random in memory.
        On a large table most of those reads miss the processor's cache. So for a column in
        `row_blocks`, a loop reads the rows in order, and adds each weight to its block's sum.
        """
        block_sums = [sum(gather(weights), 0.0) for gather in self.block_gathers]
        if not self.row_blocks:
            return block_sums
        block_sums.append(0.0)  # at the index NO_BLOCK
        row_weights = self.gather(weights)
        for boundaries in self.row_blocks:
            for boundary, weight in zip(boundaries, row_weights):
                block_sums[boundary] += weight
        return block_sums[:NO_BLOCK]

    def compute_sums(self, weights: list[float]) -> ClassSums:
        """Return the class's total, prefix sums and suffix sums under `weights`."""
        block_sums = self.sum_blocks(weights)
        suffix_sums = accumulate_segments(reversed(block_sums), reversed(self.is_column_start))
        suffix_sums.reverse()
        increments = [0.0, *block_sums]  # the weight between each boundary and the previous one
        total = 0.0
        for boundary, column in self.columns.items():  # Add the rows that each column omits.
            increments[boundary] = total - suffix_sums[boundary]
            if increments[boundary] <= total / 8:  # `total` is unknown, or precision was lost.
                if boundary not in self.omitted_gathers:
                    omitted_rows = [i for i in self.rows if column.is_omitted[i]]
                    self.omitted_gathers[boundary] = make_gather_function(omitted_rows)
                increments[boundary] = fsum(self.omitted_gathers[boundary](weights))
                total = increments[boundary] + suffix_sums[boundary]
        prefix_sums = accumulate_segments(increments[:-1], self.is_column_start)
        return total or fsum(self.gather(weights)), prefix_sums, suffix_sums

    def rescale_or_compute_sums(self, weights: list[float]) -> ClassSums:
        """Return `compute_sums(weights)`, by rescaling the cached sums if that is possible.

        A stump predicts only two classes, so it misclassifies every row of any other class.
        The update multiplies the weights of those rows by one factor, and so their sums too.
        """
        row_weights = self.gather(weights)
        if all(self.cached_weights):
            ratios = list(map(truediv, row_weights, self.cached_weights))
            ratio = min(ratios)
            if max(ratios) <= ratio * MAX_RATIO_SPREAD < inf:
                total, prefix_sums, suffix_sums = self.cached_sums
                return (
                    total * ratio,
                    [weight * ratio for weight in prefix_sums],
                    [weight * ratio for weight in suffix_sums],
                )
        self.cached_weights = row_weights
        self.cached_sums = self.compute_sums(weights)
        return self.cached_sums


def accumulate_segments(values: Iterable[float], is_start: Iterable[bool]) -> list[float]:
    """Return the cumulative sums of `values`, restarting wherever `is_start` is True."""
    total = 0.0
    totals = []
    for value, should_restart in zip(values, is_start):
        total = value if should_restart else total + value
        totals.append(total)
    return totals
