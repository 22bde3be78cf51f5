"""The best split of one tree node, by the sweep of CART.

Sort the node's rows by a feature, and add them to the left side one at a time. That gives the
left side's impurity at every split position. A sweep from the other end gives the right side's.
Rows are only ever added to a side: boosting makes the weights very uneven, and subtracting a
large weight from a sum with small ones would leave only rounding errors.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from math import fsum, inf
from operator import itemgetter
from typing import Any

from .._splits import Split
from ..boosting import find_minima, midpoint
from ..fast.split_search.histograms import Histograms, WeightedLabel
from .impurity import ImpurityTerm, accumulate_impurity, impurity, sum_other_weights
from .training import TrainingSet

# One feature's values at a node, in ascending order, and the weighted label for each value.
NodeColumn = tuple[Sequence[Any], Sequence[WeightedLabel]]
ValueRange = tuple[Any, Any]  # a minimum and a maximum
# A split's impurity, and the values below and above it. For a category, both are that category.
ScoredSplit = tuple[float, Any, Any]


class NodeData:
    """The rows that reach one node. `weighted_labels` has an entry for every row of `data`."""

    def __init__(
        self, data: TrainingSet, weighted_labels: list[WeightedLabel], rows: list[int]
    ) -> None:
        self.data = data
        self.weighted_labels = weighted_labels
        self.rows = rows
        weights_by_class = defaultdict(list)
        for row in rows:
            k, weight = weighted_labels[row]
            weights_by_class[k].append(weight)
        self.classes = sorted(weights_by_class)  # the indices of the classes in this node
        self.class_weights = [fsum(weights_by_class[k]) for k in self.classes]
        self.histograms: Histograms | None = None  # `fast/` keeps those of a large node here.

    def sum_weights_by_value(self, feature: int) -> dict[Any, list[float]]:
        """Return the class weights for each value of `feature`, in ascending order of value."""
        values = self.data.get_column(feature)
        weighted_labels = self.weighted_labels
        n_classes = len(self.data.classes)
        class_weights: dict[Any, list[float]] = defaultdict(lambda: [0.0] * n_classes)
        for row in self.rows:
            k, weight = weighted_labels[row]
            class_weights[values[row]][k] += weight
        return {value: class_weights[value] for value in sorted(class_weights)}

    def sort_rows(self, feature: int) -> list[int]:
        """Return the node's rows in ascending order of `feature`."""
        data = self.data
        sort_rows = partial(sorted, self.rows, key=data.get_column(feature).__getitem__)
        if len(self.rows) == len(data):  # The order of all rows is the same in every round.
            return data.get_or_compute(("sorted rows", feature), sort_rows)
        return sort_rows()

    def sort_column(self, feature: int) -> NodeColumn:
        """Return the node's sorted values of `feature`, with their weighted labels."""
        gather = itemgetter(*self.sort_rows(feature))
        return gather(self.data.get_column(feature)), gather(self.weighted_labels)

    def clip_column(self, feature: int, low: Any, high: Any) -> NodeColumn:
        """Return the sorted column of `feature`, with its values clipped to `low` and `high`.

        The rows at each limit are merged into one entry per class, so few entries remain. The
        splits between the node's values from `low` to `high` do not change.
        """
        values = self.data.get_column(feature)
        weighted_labels = self.weighted_labels
        low_weights = defaultdict(list)
        high_weights = defaultdict(list)
        entries = []
        for row in self.rows:
            k, weight = weighted_labels[row]
            value = values[row]
            if value <= low:
                low_weights[k].append(weight)
            elif value >= high:
                high_weights[k].append(weight)
            else:
                entries.append((value, (k, weight)))
        entries += [(low, (k, fsum(weights))) for k, weights in low_weights.items()]
        entries += [(high, (k, fsum(weights))) for k, weights in high_weights.items()]
        entries.sort(key=itemgetter(0))
        sorted_values, sorted_labels = zip(*entries)
        return sorted_values, sorted_labels


def find_split_by_sweep(
    node: NodeData, term: ImpurityTerm, ranges: Mapping[int, ValueRange] | None = None
) -> Split | None:
    """Return the split of minimum impurity, or None if the rows of `node` are all identical.

    `ranges` limits the search to some features, in ascending order, and to a range of each.
    The first split wins a tie, so only a split that improves on all earlier ones is kept.
    """
    data = node.data
    categorical_features = data.table.schema.categories
    features = data.features if ranges is None else ranges.keys()
    min_cost = inf
    candidates = []
    for feature in features:
        if feature in categorical_features:
            splits = find_category_splits(node, feature, term, min_cost)
        else:
            if ranges is None:
                column = node.sort_column(feature)
            else:
                column = node.clip_column(feature, *ranges[feature])
            splits = find_threshold_splits(column, len(data.classes), term, min_cost)
        for cost, low, high in splits:
            candidates.append((cost, feature, low, high))
            min_cost = cost
    if not candidates:
        return None
    _cost, feature, low, high = find_minima(candidates, itemgetter(0))[0]
    return Split(feature, low if feature in categorical_features else midpoint(low, high))


def find_threshold_splits(
    column: NodeColumn, n_classes: int, term: ImpurityTerm, min_cost: float
) -> list[ScoredSplit]:
    """Return each split of numeric `column` that improves on `min_cost` and earlier splits."""
    values, weighted_labels = column
    left_costs = accumulate_impurity(term, weighted_labels, n_classes, min_cost)
    right_costs = accumulate_impurity(term, reversed(weighted_labels), n_classes, min_cost)
    right_costs += [inf] * (len(values) - len(right_costs))
    right_costs.reverse()
    # left_costs[i] covers the entries 0 to i, and right_costs[i] those from i on.
    splits = []
    for i, left_cost, right_cost in zip(count(), left_costs, right_costs[1:]):
        if left_cost + right_cost < min_cost and values[i] < values[i + 1]:
            min_cost = left_cost + right_cost
            splits.append((min_cost, values[i], values[i + 1]))
    return splits


def find_category_splits(
    node: NodeData, feature: int, term: ImpurityTerm, min_cost: float
) -> list[ScoredSplit]:
    """Return each split of `feature` that improves on `min_cost` and earlier splits.

    `feature` is categorical. Each split sends one category left, and all the others right.
    """
    weights_by_category = node.sum_weights_by_value(feature)
    if len(weights_by_category) == 1:
        return []
    left_weights = [
        [weights[k] for k in node.classes] for weights in weights_by_category.values()
    ]
    weights_by_class = zip(*left_weights)  # zip(*matrix) transposes the matrix.
    right_weights = zip(*map(sum_other_weights, weights_by_class))
    splits = []
    for category, left, right in zip(weights_by_category, left_weights, right_weights):
        cost = impurity(term, left, right)
        if cost < min_cost:
            min_cost = cost
            splits.append((cost, category, category))
    return splits
