"""The sums of `boosting.vote`, for all the rows of a large table at once.

These are plain sums. The caller resolves ties.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import accumulate
from math import frexp, fsum, ulp
from struct import unpack

from ..._table import Table
from ...boosting import Stump, T
from .row_sets import MAX_BYTE_VALUE, BinnedColumn, BinnedTable, Voter

ACCUMULATOR_BIAS = 2**63  # Added to each row's total, so that the stored value is unsigned.
SIGN_BY_HIGH_BYTE = b"\xff" * 128 + b"\1" * 128  # A biased total's high byte gives -1 or +1.


class VoteAccumulator:
    """A fixed-point total for each row, packed into one large integer with 8 bytes a row.

    To add a value to all the rows of a row set at once, the set is widened to 8 bytes a row,
    multiplied by the value, and added. Values are rounded to multiples of `resolution`, which
    is so small that `max_total`, the largest possible absolute total, just fits.
    """

    def __init__(self, n_rows: int, max_total: float) -> None:
        self.n_rows = n_rows
        _, exponent = frexp(max_total)  # max_total < 2 ** exponent
        self.resolution = max(2.0 ** (exponent - 62), ulp(0.0))  # The power may underflow.
        self.packed_ones = int.from_bytes((bytes(7) + b"\1") * n_rows)
        self.packed_totals = 0
        self.offset = ACCUMULATOR_BIAS  # the term that all the totals have in common

    def add_vote(self, rows_by_prediction: dict[float, int], alpha: float) -> None:
        """Add `alpha` times each row's prediction to its total.

        One prediction is added to all rows, and then the difference to the other row sets.
        """
        baseline, *other_predictions = rows_by_prediction
        self.offset += round(alpha * baseline / self.resolution)
        for prediction in other_predictions:
            widened_rows = bytearray(8 * self.n_rows)
            widened_rows[7::8] = rows_by_prediction[prediction].to_bytes(self.n_rows)
            difference = round(alpha * (prediction - baseline) / self.resolution)
            self.packed_totals += int.from_bytes(widened_rows) * difference

    def to_bytes(self, origin: float = 0.0) -> bytes:
        """Return each row's biased total minus `origin`, as 8 big-endian bytes."""
        offset = self.offset - round(origin / self.resolution)
        return (self.packed_totals + self.packed_ones * offset).to_bytes(8 * self.n_rows)

    def to_floats(self) -> list[float]:
        """Return each row's total."""
        biased_totals = unpack(f">{self.n_rows}Q", self.to_bytes())
        return [(total - ACCUMULATOR_BIAS) * self.resolution for total in biased_totals]

    def compare_totals(self, threshold: float) -> Sequence[int]:
        """Return -1 for each row whose total is below `threshold`, and +1 for the others."""
        high_bytes = self.to_bytes(origin=threshold)[::8]
        return memoryview(high_bytes.translate(SIGN_BY_HIGH_BYTE)).cast("b")


class BatchVoter:
    """The vote of `voters`, weighted by `alphas`, on all the rows of `table`.

    `max_total` is an upper bound on the absolute value of any row's total.
    """

    def __init__(
        self, table: Table, voters: list[Voter], alphas: list[float], max_total: float
    ) -> None:
        self.binned_table = BinnedTable(table, voters)
        self.n_rows = len(table)
        self.voters = voters
        self.alphas = alphas
        self.max_total = max_total
        self.stumps = [voter for voter in voters if isinstance(voter, Stump)]

    def sum_votes(self) -> list[float]:
        """Return f(x) for each row. There must be two classes."""
        if len(self.stumps) == len(self.voters):
            return self.sum_leaf_values([(stump.left, stump.right) for stump in self.stumps])
        accumulator = VoteAccumulator(self.n_rows, self.max_total)
        for voter, alpha in zip(self.voters, self.alphas):
            accumulator.add_vote(self.binned_table.group_rows_by_prediction(voter), alpha)
        return accumulator.to_floats()

    def iter_staged_signs(self, thresholds: Iterable[float]) -> Iterator[Sequence[int]]:
        """Yield the sign of f(x) - threshold for each row, for each round's threshold."""
        accumulator = VoteAccumulator(self.n_rows, self.max_total)
        for voter, alpha, threshold in zip(self.voters, self.alphas, thresholds):
            accumulator.add_vote(self.binned_table.group_rows_by_prediction(voter), alpha)
            yield accumulator.compare_totals(threshold)

    def iter_predictions(self) -> Iterator[Sequence[int]]:
        """Yield each voter's predictions. They cost less than an accumulator for each class."""
        return map(self.binned_table.predict_rows, self.voters)

    def map_row_predictions(
        self, function: Callable[[Sequence[int]], T], n_classes: int
    ) -> list[T]:
        """Return `function` of the voters' predictions for each row.

        Many rows have equal predictions. If a class fits in a byte, `function` is called only
        for the first of them, and the others get a copy of its result.
        """
        if n_classes > MAX_BYTE_VALUE + 1:
            return list(map(function, zip(*self.iter_predictions())))
        packed = b"".join(map(bytes, self.iter_predictions()))
        cache: dict[bytes, T] = {}
        results = []
        for row in range(self.n_rows):
            predictions = packed[row :: self.n_rows]
            if predictions in cache:
                result = copy(cache[predictions])
            else:
                result = function(predictions)
                cache[predictions] = result
            results.append(result)
        return results

    def sum_stump_votes(self, k: int) -> list[float]:
        """Return each row's total vote for class `k`. All the voters must be stumps."""
        indicators = [(stump.left == k, stump.right == k) for stump in self.stumps]
        return self.sum_leaf_values(indicators)

    def sum_leaf_values(self, leaf_values: Sequence[tuple[float, float]]) -> list[float]:
        """Return each row's sum of alpha times its leaf value, over all the stumps.

        `leaf_values` has a pair (left, right) for each stump. The stumps on one binned column
        add the same value to all the rows in a bin. So a row needs one lookup for each feature,
        regardless of the number of rounds.
        """
        # By column and bin index: the left vote minus the right vote of the stumps there.
        differences: dict[BinnedColumn, list[float]]
        differences = defaultdict(lambda: [0.0] * (MAX_BYTE_VALUE + 1))
        right_votes = []
        for stump, (left, right), alpha in zip(self.stumps, leaf_values, self.alphas):
            right_votes.append(alpha * right)
            if left != right:
                column = self.binned_table.column_by_split[stump.feature, stump.threshold]
                bin_index = column.bin_by_threshold[stump.threshold]
                differences[column][bin_index] += alpha * (left - right)
        totals = [fsum(right_votes)] * self.n_rows
        for column, bin_values in differences.items():
            # A category goes left only at its own split, but a number also goes left at every
            # higher threshold.
            if not column.is_categorical:
                bin_values = list(accumulate(reversed(bin_values)))[::-1]
            totals = [total + bin_values[i] for total, i in zip(totals, column.bin_indices)]
        return totals
