"""The predictions of stumps and trees on a large table, as sets of rows.

The thresholds that a model uses on one feature divide its values into a few bins. One binary
search finds a row's bin index, which then determines the row's side of every split on that
feature.

A row set is stored as one large integer with a byte for each row: 1 if the row is in the set.
So `a & b` is the intersection of two row sets, and needs no Python loop.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from ..._splits import LeafNode, Split, SplitNode, Tree
from ..._table import Table
from ...boosting import Stump

Voter = Stump | Tree | Sequence[int]  # Any other learner is represented by its predictions.
MAX_BYTE_VALUE = 255


class BinnedColumn:
    """The bin index of each value of `column`, for a sorted list of `thresholds`.

    A bin index is stored in one byte, so there can be at most `MAX_BYTE_VALUE` thresholds.
    """

    def __init__(self, thresholds: list[Any], column: list[Any], is_categorical: bool) -> None:
        self.bin_by_threshold = {threshold: i for i, threshold in enumerate(thresholds)}
        self.is_categorical = is_categorical
        if is_categorical:  # Each threshold is a category. The last bin holds all the others.
            last_bin = len(thresholds)
            self.bin_indices = bytes(map(self.bin_by_threshold.get, column, repeat(last_bin)))
        else:
            self.bin_indices = bytes(map(bisect_left, repeat(thresholds), column))

    def find_left_rows(self, threshold: Any) -> int:
        """Return the row set on the left side of the split at `threshold`."""
        bin_index = self.bin_by_threshold[threshold]
        lower_bins = b"\0" * bin_index if self.is_categorical else b"\1" * bin_index
        is_left_by_bin = lower_bins + b"\1" + b"\0" * (MAX_BYTE_VALUE - bin_index)
        return int.from_bytes(self.bin_indices.translate(is_left_by_bin))


class BinnedTable:
    """A `table` whose columns are binned at the thresholds of all the splits in `voters`."""

    def __init__(self, table: Table, voters: Iterable[Voter]) -> None:
        self.table = table
        self.all_rows = int.from_bytes(b"\1" * len(table))
        self.column_by_split: dict[tuple[int, Any], BinnedColumn] = {}  # (feature, threshold)
        for feature, thresholds in collect_thresholds(voters).items():
            column = table.get_column(feature)
            is_categorical = Split(feature, thresholds[0]).is_categorical
            for start in range(0, len(thresholds), MAX_BYTE_VALUE):
                chunk = thresholds[start : start + MAX_BYTE_VALUE]
                binned_column = BinnedColumn(chunk, column, is_categorical)
                for threshold in chunk:
                    self.column_by_split[feature, threshold] = binned_column

    def group_rows_by_prediction(self, voter: Voter) -> dict[Any, int]:
        """Return the row set of each prediction of `voter`. A tree is traversed only once."""
        if not isinstance(voter, Stump | Tree):
            return {
                prediction: int.from_bytes(bytes(map(prediction.__eq__, voter)))
                for prediction in set(voter)
            }
        nodes = list_voter_nodes(voter)
        rows_by_prediction: dict[Any, int] = defaultdict(int)
        stack = [(nodes[0], self.all_rows)]
        while stack:
            node, rows = stack.pop()
            if isinstance(node, LeafNode):
                rows_by_prediction[node.label] |= rows
            elif rows:
                column = self.column_by_split[node.feature, node.threshold]
                left_rows = rows & column.find_left_rows(node.threshold)
                right_rows = rows ^ left_rows
                stack.append((nodes[node.first_child], left_rows))
                stack.append((nodes[node.first_child + 1], right_rows))
        return rows_by_prediction

    def predict_rows(self, voter: Voter) -> Sequence[int]:
        """Return the prediction of `voter` for each row. The classes must be 0 to K - 1.

        Each row set is multiplied by its prediction. The sets are disjoint, so each byte of
        the sum is the prediction for one row.
        """
        if not isinstance(voter, Stump | Tree):
            return voter
        rows_by_prediction = self.group_rows_by_prediction(voter)
        if max(rows_by_prediction) > MAX_BYTE_VALUE:
            return [voter.predict(x) for x in self.table.rows]
        packed = sum(prediction * rows for prediction, rows in rows_by_prediction.items())
        return packed.to_bytes(len(self.table))


def collect_thresholds(voters: Iterable[Voter]) -> dict[int, list[Any]]:
    """Return the sorted, distinct thresholds of the splits in `voters`, by feature."""
    by_feature = defaultdict(set)
    for voter in voters:
        if isinstance(voter, Tree):
            for node in voter.nodes:
                if isinstance(node, SplitNode):
                    by_feature[node.feature].add(node.threshold)
        elif isinstance(voter, Stump) and voter.left != voter.right:
            by_feature[voter.feature].add(voter.threshold)
    return {feature: sorted(thresholds) for feature, thresholds in by_feature.items()}


def list_voter_nodes(voter: Stump | Tree) -> list[SplitNode | LeafNode]:
    """Return the tree nodes of `voter`. A stump is a tree with at most one split."""
    if isinstance(voter, Tree):
        return voter.nodes
    if voter.left == voter.right:
        return [LeafNode(voter.left)]
    root = SplitNode.from_split(Split(voter.feature, voter.threshold), first_child=1)
    return [root, LeafNode(voter.left), LeafNode(voter.right)]
