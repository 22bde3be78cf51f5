"""A decision tree on weighted rows."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import fsum, inf
from typing import Any

from .._rendering.predictors import format_tree
from .._splits import LeafNode, Split, SplitNode, Tree
from .._table import MAX_SMALL_TABLE_ROWS
from .._validation.values import Dataset, validate_count
from ..boosting import find_minima, midpoint
from ..fast.split_search.candidates import CandidateSelector
from ..fast.split_search.estimates import EntropyEstimator, GiniEstimator, PurityEstimator
from .base import Learner
from .impurity import ImpurityTerm, entropy, gini, impurity
from .sweep import NodeData, find_split_by_sweep
from .training import TrainingSet

IMPURITY_TERMS = {"gini": gini, "entropy": entropy}
PURITY_ESTIMATORS: dict[ImpurityTerm, type[PurityEstimator]] = {
    gini: GiniEstimator,
    entropy: EntropyEstimator,
}
MAX_FULL_SWEEP_ROWS = 5  # In a node of so few rows, selecting candidates saves no time.
LATEST_TREE_KEY = "latest tree"  # A training set caches that tree, and its predictions.


@dataclass(repr=False, eq=False)
class DecisionTree(Learner):
    """A decision tree. Each split minimises the weighted impurity.

    A node is split until it is pure or at `max_depth`, even when the split gains nothing:
    XOR needs such a first step. Of tied splits the lowest feature wins, then the lowest
    threshold. At depth 1 this is scikit-learn's stump.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> print(DecisionTree(max_depth=2).fit(corners, [1, 1, 1, 1], [-1, +1, +1, -1]))
    if x[0] <= 0.5:
        -1 if x[1] <= 0.5 else +1
    else:
        +1 if x[1] <= 0.5 else -1

    Attributes:
        max_depth: The maximum number of splits from the root to a leaf; None for no limit.
        criterion: "gini", or "entropy" to split by information gain.
    """

    max_depth: int | None = None
    criterion: str = "gini"

    def __post_init__(self) -> None:
        self._validate_params()

    def _validate_params(self) -> tuple[float, ImpurityTerm]:
        """Return the depth limit and impurity term. `set_params` may change them."""
        if self.criterion not in list(IMPURITY_TERMS):
            raise ValueError(f'criterion is {self.criterion!r}; choose "gini" or "entropy"')
        depth = inf if self.max_depth is None else validate_count(self.max_depth, "max_depth")
        return depth, IMPURITY_TERMS[self.criterion]

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        """Grow the tree breadth-first. The queue holds each pending node and its depth."""
        max_depth, term = self._validate_params()
        weighted_labels = list(zip(data.class_indices, weights))
        root_rows = list(compress(range(len(data)), weights))
        queue = deque([(NodeData(data, weighted_labels, root_rows), 0)])
        nodes: list[SplitNode | LeafNode] = []
        predictions: list[Any] = [None] * len(data)
        selector = get_candidate_selector(data)
        while queue:
            node, depth = queue.popleft()
            split = find_node_split(node, term, selector) if depth < max_depth else None
            if split is None:
                k = node.classes[find_majority_class(node.class_weights)]
                label = data.classes[k]
                nodes.append(LeafNode(label))
                for row in node.rows:
                    predictions[row] = label
                continue
            left_rows, right_rows = data.partition_rows(node.rows, split)
            left = NodeData(data, weighted_labels, left_rows)
            right = NodeData(data, weighted_labels, right_rows)
            if selector and depth + 1 < max_depth:
                selector.set_child_histograms(node, left, right)
            child_impurity = impurity(term, left.class_weights, right.class_weights)
            gain = impurity(term, node.class_weights) - child_impurity
            first_child = len(nodes) + 1 + len(queue)  # after this node and the queued nodes
            nodes.append(SplitNode.from_split(split, first_child, gain))
            queue.append((left, depth + 1))
            queue.append((right, depth + 1))
        self._predictor: Tree = Tree(nodes)
        if len(root_rows) == len(data):  # A row of zero weight has no prediction yet.
            data.cache[LATEST_TREE_KEY] = self._predictor, predictions

    def predict_rows(self, dataset: Dataset) -> Sequence[Any]:
        """Return the predicted label of each row of `dataset`. The boosting loop calls this.

        Args:
            dataset: Rows with the same columns as at fit.
        """
        if isinstance(dataset, TrainingSet) and LATEST_TREE_KEY in dataset.cache:
            tree, predictions = dataset.cache[LATEST_TREE_KEY]
            if tree is self._predictor:  # The fit has already sent each row to its leaf.
                return list(predictions)
        return super().predict_rows(dataset)

    def _format_predictor(self) -> str:
        return format_tree(self._predictor, self._schema, self._format_prediction)

    def _get_feature_importances(self) -> dict[int, float]:
        """Return each feature's fraction of the total decrease in impurity."""
        gains: dict[int, float] = defaultdict(float)
        for node in self._predictor.nodes:
            if isinstance(node, SplitNode) and node.gain > 0:
                gains[node.feature] += node.gain
        total = fsum(gains.values())
        return {feature: gain / total for feature, gain in gains.items()}


def get_candidate_selector(data: TrainingSet) -> CandidateSelector | None:
    """Return the selector that all the trees on `data` share, or None for a small table."""
    if len(data) <= MAX_SMALL_TABLE_ROWS:
        return None

    def create_selector() -> CandidateSelector:
        return CandidateSelector(data.table, list(map(data.get_column, data.features)))

    return data.get_or_compute(CandidateSelector, create_selector)


def find_node_split(
    node: NodeData, term: ImpurityTerm, selector: CandidateSelector | None
) -> Split | None:
    """Return the best split of `node`, or None if it is pure or its rows are identical.

    `selector` saves time: it rules out most splits, so that the sweep need not score them.
    """
    if len(node.classes) == 1:
        return None
    if selector is None or len(node.rows) <= MAX_FULL_SWEEP_ROWS:
        return find_split_by_sweep(node, term)
    ranges = selector.select_ranges(node, PURITY_ESTIMATORS[term])
    if len(ranges) == 1 and ranges[0].is_single_split:
        return Split(ranges[0].feature, midpoint(ranges[0].low, ranges[0].high))
    range_by_feature = {feature: (low, high) for feature, low, high, _ in ranges}
    return find_split_by_sweep(node, term, range_by_feature)


def find_majority_class(class_weights: list[float]) -> int:
    """Return the index of the largest of `class_weights`, the first on a tie.

    >>> find_majority_class([0.1, 0.3, 0.1 + 0.2])
    1
    """
    max_weight = max(class_weights)
    class_indices = list(range(len(class_weights)))
    # `find_minima` has a relative tolerance, so the minimum key is `max_weight`, not 0.
    return find_minima(class_indices, lambda k: 2 * max_weight - class_weights[k])[0]
