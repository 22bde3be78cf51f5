"""Selection of a tree node's candidate splits: those that may be the best, or tie with it.

A large node estimates the purity at every edge of its histograms. For a feature with few
values, those are all of its splits. A bin of several values also has inner splits, and it is
swept only if its upper bound comes close to the best purity so far. Most bins are never swept.
A small node has too few rows to repay the cost of the bins, so it sweeps all its rows.

Every split whose estimate is within a generous tolerance of the best is a candidate. Usually
there is only one. Otherwise `learners/sweep.py` scores the candidates exactly.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from math import inf, sqrt
from operator import itemgetter, lt
from typing import Any, NamedTuple, Protocol

from ..._table import Table
from .estimates import PurityEstimator
from .histograms import Bin, BinnedFeatures, Histograms, WeightedLabel

# The tolerance, in error bounds. An estimate is at most 4 too low, and at most 2 too high.
CANDIDATE_TOLERANCE = 10

# These constants affect only the speed, and were tuned by timing.
MIN_BINS_PER_FEATURE = 16
BINS_PER_SQRT_ROW = 1.3  # Smaller bins have tighter bounds, but there are more to bound.
# The time for one bin, in rows swept: a fixed part, and a part for each class.
SINGLE_VALUE_BIN_COST = 3.0, 0.25
INNER_SPLIT_BIN_COST = 3.0, 0.75


class TreeNode(Protocol):
    """The parts of `learners.sweep.NodeData` that the selection uses."""

    rows: list[int]
    weighted_labels: list[WeightedLabel]
    classes: list[int]
    class_weights: list[float]
    histograms: Histograms | None

    def sort_rows(self, feature: int) -> list[int]:
        """Return `rows` in ascending order of `feature`."""


class SplitRange(NamedTuple):
    """The splits of `feature` between the values `low` and `high`, or all its categories."""

    feature: int
    low: Any
    high: Any
    is_single_split: bool = False  # If True, `low` and `high` are the node's adjacent values.


class CandidateSelector:
    """The selection for all the trees of one fit. `columns` are those of `table`."""

    def __init__(self, table: Table, columns: list[list[Any]]) -> None:
        self.table = table
        self.columns = columns
        self.max_bins = max(MIN_BINS_PER_FEATURE, int(BINS_PER_SQRT_ROW * sqrt(len(table))))
        # The costs come from approximate bin counts, so a table is binned only when necessary.
        self.fixed_cost = self.class_cost = 0.0
        for feature, column in enumerate(columns):
            bin_count = len(set(column))
            fixed_cost, class_cost = SINGLE_VALUE_BIN_COST
            if bin_count > self.max_bins and feature not in table.schema.categories:
                bin_count = self.max_bins
                fixed_cost, class_cost = INNER_SPLIT_BIN_COST
            self.fixed_cost += bin_count * fixed_cost
            self.class_cost += bin_count * class_cost

    @cached_property
    def binned_features(self) -> BinnedFeatures:
        """The table's bins."""
        return BinnedFeatures(self.table, self.max_bins)

    def should_use_histograms(self, node: TreeNode) -> bool:
        """Return whether `node` needs a search, and histograms are faster than a full sweep."""
        histogram_cost = self.fixed_cost + self.class_cost * len(node.classes)
        return len(node.classes) > 1 and histogram_cost < len(node.rows) * len(self.columns)

    def build_histograms(self, node: TreeNode) -> Histograms:
        """Return the histograms of `node`, summed from its rows."""
        return self.binned_features.build_histograms(
            node.rows, node.weighted_labels, node.classes, sum(node.class_weights)
        )

    def set_child_histograms(self, parent: TreeNode, left: TreeNode, right: TreeNode) -> None:
        """Give `left` and `right` their histograms, if subtraction from `parent` saves time."""
        smaller, larger = sorted([left, right], key=lambda child: len(child.rows))
        if parent.histograms and self.should_use_histograms(larger):
            histograms = self.build_histograms(smaller)
            larger.histograms = parent.histograms.subtract(histograms, larger.classes)
            if self.should_use_histograms(smaller):
                smaller.histograms = histograms

    def select_ranges(
        self, node: TreeNode, estimator_type: type[PurityEstimator]
    ) -> list[SplitRange]:
        """Return the range of the candidates of each feature that has any, in feature order."""
        uses_histograms = self.should_use_histograms(node)
        # With histograms, a sweep covers one bin, so its rounding errors are smaller.
        max_steps = len(self.table) // self.max_bins + 1 if uses_histograms else len(node.rows)
        estimator = estimator_type(node.classes, node.class_weights, max_steps)
        search = NodeSearch(node, estimator, self.columns)
        if uses_histograms:
            # The inherited error is too large if `node` has little of its ancestors' weight.
            max_error = estimator.max_histogram_error
            if not node.histograms or node.histograms.error_bound > max_error:
                node.histograms = self.build_histograms(node)
            search.search_histograms(self.binned_features, node.histograms)
            return search.merge_candidates()
        for feature in range(len(self.columns)):
            if feature in self.table.schema.categories:  # It has no estimate, so it is kept.
                search.candidates.append((inf, SplitRange(feature, None, None)))
            else:
                left = [0.0] * len(estimator.weight_by_class)
                search.sweep_rows(feature, node.sort_rows(feature), left)
        return search.merge_candidates()


class NodeSearch:
    """The candidates of `node` so far, each with its estimated purity."""

    def __init__(
        self, node: TreeNode, estimator: PurityEstimator, columns: list[list[Any]]
    ) -> None:
        self.node = node
        self.estimator = estimator
        self.columns = columns
        self.candidates: list[tuple[float, SplitRange]] = []
        self.min_purity = -inf  # the best estimate so far, minus the tolerance

    @cached_property
    def row_set(self) -> set[int]:
        """The node's rows."""
        return set(self.node.rows)

    def update_min_purity(self, purity: float) -> float:
        """Raise `min_purity` if `purity` is the best estimate so far, and return it."""
        tolerance = CANDIDATE_TOLERANCE * self.estimator.error_bound
        self.min_purity = max(self.min_purity, purity - tolerance)
        return self.min_purity

    def search_histograms(self, features: BinnedFeatures, histograms: Histograms) -> None:
        """Add the candidates at the edges, and then those in the bins that could have any."""
        sides = list(zip(*histograms.by_class.values()))
        side_weights: list[float] = list(map(sum, sides))
        # The splits in a nearly empty bin have the purity of its edge, whose range covers them.
        min_weight = 4 * self.estimator.max_histogram_error
        bins = [
            (lower, upper)
            for lower, upper in features.inner_split_bins
            if side_weights[lower] - side_weights[upper] > min_weight
        ]
        purities, bounds = self.estimator.estimate_edges_and_bins(sides, side_weights, bins)
        min_purity = self.update_min_purity(max(purities))
        for purity, bin_ in zip(purities, features.bins):
            if purity >= min_purity and bin_.rows:
                self.candidates.append((purity, SplitRange(bin_.feature, bin_.low, bin_.high)))

        queue = [(bound, edges) for bound, edges in zip(bounds, bins) if bound >= min_purity]
        for bound, (lower, _upper) in sorted(queue, reverse=True):
            if bound < self.min_purity:
                break
            self.sweep_bin(features.bins[lower], sides[lower])

    def sweep_bin(self, bin_: Bin, weights_above: Sequence[float]) -> None:
        """Add the candidates in `bin_`. `weights_above` has the class weights at its edge."""
        rows = bin_.rows
        if len(self.node.rows) < len(self.node.weighted_labels):  # The node lacks some rows.
            row_set = self.row_set
            rows = [row for row in rows if row in row_set]
        if len(rows) > 1:
            left = self.estimator.weight_by_class.copy()
            for k, weight in zip(self.node.classes, weights_above):
                left[k] -= weight
            self.sweep_rows(bin_.feature, rows, left)

    def sweep_rows(self, feature: int, rows: list[int], left: list[float]) -> None:
        """Add the candidates between two or more `rows`, which are sorted by `feature`.

        `left` has the class weights of the node's rows that precede them.
        """
        gather = itemgetter(*rows)
        purities = self.estimator.sweep(left, gather(self.node.weighted_labels)[:-1])
        if max(purities) < self.min_purity:
            return
        values = gather(self.columns[feature])
        is_split = list(map(lt, values, values[1:]))  # No split separates equal values.
        max_purity = max(compress(purities, is_split), default=-inf)
        min_purity = self.update_min_purity(max_purity)
        indices = [i for i in compress(range(len(rows)), is_split) if purities[i] >= min_purity]
        if indices:
            low = values[indices[0]]
            high = values[indices[-1] + 1]
            split_range = SplitRange(feature, low, high, is_single_split=len(indices) == 1)
            self.candidates.append((max_purity, split_range))

    def merge_candidates(self) -> list[SplitRange]:
        """Return a range for each feature, which covers its candidates near the best purity."""
        ranges: dict[int, SplitRange] = {}
        for purity, split_range in self.candidates:
            if purity < self.min_purity:
                continue
            feature = split_range.feature
            if feature in ranges:
                low = min(split_range.low, ranges[feature].low)
                high = max(split_range.high, ranges[feature].high)
                split_range = SplitRange(feature, low, high)
            ranges[feature] = split_range
        return sorted(ranges.values())
