"""Splits on one feature, and the predictors built from them: stumps and trees."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple, Self, final

from ._table import Table
from .boosting import Row, Stump, midpoint


class Split(NamedTuple):
    """The test `x[feature] <= threshold`, or `x[feature] == threshold` for a category."""

    feature: int
    threshold: Any

    @property
    def is_categorical(self) -> bool:
        """Whether the test is equality with a category, and not a numeric comparison."""
        return isinstance(self.threshold, str)

    def make_stump(self, left: Any, right: Any) -> Stump:
        """Return the stump that predicts `left` if the test is true, and `right` otherwise."""
        if left == right:
            return ConstantStump(self.feature, self.threshold, left, right)
        if self.is_categorical:
            return CategoryStump(self.feature, self.threshold, left, right)
        return Stump(self.feature, self.threshold, left, right)


class CategoryStump(Stump):
    """A stump that tests whether a feature equals the category in `threshold`.

    >>> CategoryStump(0, "Sunny", -1, +1).predict(["Rain"])
    1
    """

    def predict(self, x: Row) -> Any:
        return self.left if x[self.feature] == self.threshold else self.right


class ConstantStump(Stump):
    """A stump with equal leaf values. It reads no feature, so it accepts any column type.

    >>> ConstantStump(left=-1, right=-1).predict(["Rain"])
    -1
    """

    def predict(self, x: Row) -> Any:
        return self.left


def make_constant_stump(label: Any, feature: int = 0) -> Stump:
    """Return a stump that predicts `label` for every row."""
    return ConstantStump(feature, inf, label, label)


def list_splits(table: Table, features: Iterable[int]) -> list[Split]:
    """Return every split of `table` on `features`, in tie-breaking order."""
    splits = []
    for feature in features:
        values = sorted(set(table.get_column(feature)))
        if feature not in table.schema.categories:
            splits += [Split(feature, midpoint(low, high)) for low, high in pairwise(values)]
        elif len(values) > 1:
            splits += [Split(feature, category) for category in values]
    return splits


@final
@dataclass(frozen=True, slots=True)
class SplitNode:
    """An internal tree node. Its children have the indices `first_child` and the next."""

    feature: int
    threshold: Any
    is_categorical: bool
    first_child: int
    gain: float = 0.0  # the decrease in impurity

    @classmethod
    def from_split(cls, split: Split, first_child: int, gain: float = 0.0) -> Self:
        """Return a node with a copy of the fields of `split`, which makes `predict` faster."""
        return cls(split.feature, split.threshold, split.is_categorical, first_child, gain)


@dataclass(frozen=True, slots=True)
class LeafNode:
    """A tree's leaf, which predicts `label`."""

    label: Any


@dataclass(frozen=True)
class Tree:
    """A decision tree. Its nodes are in a flat list, since it can be too deep for recursion."""

    nodes: list[SplitNode | LeafNode]

    def predict(self, x: Row) -> Any:
        """Return the label of the leaf that sample `x` reaches."""
        nodes = self.nodes
        node = nodes[0]
        while type(node) is SplitNode:
            value = x[node.feature]
            if node.is_categorical:
                goes_left = value == node.threshold
            else:
                goes_left = value <= node.threshold
            node = nodes[node.first_child if goes_left else node.first_child + 1]
        return node.label
