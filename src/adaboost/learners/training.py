"""The training set of one fit: validated rows, their labels, and cached computations."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from math import fsum
from typing import Any, Self

from .._splits import Split
from .._table import Table
from .._validation.labels import encode_labels, sort_classes, validate_classes
from ..boosting import Row, T

SideWeights = tuple[list[float], list[float]]  # the class weights left and right of a split


class TrainingSet(list[Row]):
    """A list of validated rows with their labels, so that no round validates them again."""

    def __init__(
        self, table: Table, labels: list[Any], label_names: Mapping[Any, str] | None = None
    ) -> None:
        super().__init__(table.rows)
        self.table = table
        self.labels = list(labels)
        self.classes = sort_classes(labels)
        self.features = range(table.schema.feature_count)
        self.label_names = label_names or {}  # for printing predictors
        if not label_names and self.classes in ([-1, 1], [1]):
            self.label_names = {1: "+1"}
        self.cache: dict[Hashable, Any] = {}  # for `get_or_compute`

        # `from_validated` replaces these four with a description of the caller's input.
        self.source_table = table  # every row, including those of zero weight
        self.source_indices: Sequence[int] = range(len(table))  # each row's index in that table
        self.source_classes = self.classes  # the caller's label for each class
        self.initial_weights: list[float] = []  # D_1

    @classmethod
    def from_validated(cls, table: Table, labels: list[Any], weights: list[float]) -> Self:
        """Return a model's training set: the rows of nonzero weight, with encoded labels.

        The arguments are the result of `validate_training_data`. Predictors print the labels
        of two classes as -1 and +1, and those of more classes as the caller's own.
        """
        indices = list(compress(range(len(table)), weights))
        labels = list(compress(labels, weights))
        classes = validate_classes(labels)
        label_names = dict(enumerate(map(str, classes))) if len(classes) > 2 else None
        nonzero_table = table if all(weights) else table.take(indices)
        data = cls(nonzero_table, encode_labels(labels, classes), label_names)
        data.source_table = table
        data.source_indices = indices
        data.source_classes = classes
        data.initial_weights = list(compress(weights, weights))
        return data

    def expand_to_source(self, values: list[T], fill_value: T) -> list[T]:
        """Return the per-row `values`, with `fill_value` inserted for each zero-weight row."""
        if len(self) == len(self.source_table):
            return values
        expanded = [fill_value] * len(self.source_table)
        for index, value in zip(self.source_indices, values):
            expanded[index] = value
        return expanded

    @cached_property
    def class_indices(self) -> list[int]:
        """The index of each row's label in `classes`."""
        index_by_label = {label: k for k, label in enumerate(self.classes)}
        return [index_by_label[label] for label in self.labels]

    def get_or_compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return `compute()`, cached under `key`. It must be the same in every round."""
        if key not in self.cache:
            self.cache[key] = compute()
        result: T = self.cache[key]
        return result

    def get_column(self, feature: int) -> list[Any]:
        """Return the value of `feature` in each row."""
        return self.get_or_compute(("column", feature), lambda: self.table.get_column(feature))

    def get_distinct_values(self, feature: int) -> list[Any]:
        """Return the distinct values of `feature`, in ascending order."""
        return self.get_or_compute(
            ("values", feature), lambda: sorted(set(self.table.get_column(feature)))
        )

    def take(self, rows: Sequence[int]) -> "TrainingSet":
        """Return a training set of the rows with the indices `rows`."""
        labels = [self.labels[i] for i in rows]
        return TrainingSet(self.table.take(rows), labels, self.label_names)

    def drop_zero_weights(self, weights: list[float]) -> tuple["TrainingSet", list[float]]:
        """Return the training set and `weights` without the rows of zero weight."""
        if all(weights):
            return self, weights
        rows = list(compress(range(len(weights)), weights))
        return self.take(rows), [weights[i] for i in rows]

    def partition_rows(self, rows: Sequence[int], split: Split) -> tuple[list[int], list[int]]:
        """Return the indices in `rows` that `split` sends left, and those it sends right."""
        feature, threshold = split
        values = self.get_column(feature)
        if split.is_categorical:
            left = [row for row in rows if values[row] == threshold]
            right = [row for row in rows if values[row] != threshold]
        else:
            left = [row for row in rows if values[row] <= threshold]
            right = [row for row in rows if values[row] > threshold]
        return left, right

    def sum_class_weights(self, rows: Sequence[int], weights: list[float]) -> list[float]:
        """Return the total weight of each class in `rows`."""
        weights_by_class: dict[Any, list[float]] = {label: [] for label in self.classes}
        labels = self.labels
        for i in rows:
            weights_by_class[labels[i]].append(weights[i])
        return list(map(fsum, weights_by_class.values()))

    def compute_side_weights(self, weights: list[float], split: Split) -> SideWeights:
        """Return the class weights on the left of `split`, and those on its right."""
        left, right = self.partition_rows(range(len(weights)), split)
        return self.sum_class_weights(left, weights), self.sum_class_weights(right, weights)
