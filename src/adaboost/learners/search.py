"""The search for the stump of minimum error, and for the two-class split of minimum impurity.

A small table is searched exhaustively. For a large one, `fast/split_search` finds the same
result in less time.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, permutations
from math import inf

from .._splits import Split, list_splits, make_constant_stump
from ..boosting import (
    TIE_TOLERANCE,
    Stump,
    T,
    all_stumps,
    best_stump,
    find_minima,
    mistakes,
    predict_rows,
    weighted_error,
)
from ..fast.split_search.costs import BinaryErrorCost, BinaryImpurityCost, ErrorCost, SplitCost
from ..fast.split_search.search import CandidateSplit, SortedTable, SplitSearch
from .impurity import ImpurityTerm, impurity, sum_other_weights
from .training import SideWeights, TrainingSet

MAX_EXHAUSTIVE_PREDICTIONS = 2000  # the limit on stumps times rows in an exhaustive search
MAX_STORED_TIES = 10  # the number of tied stumps that a fitted stump keeps


def should_search_exhaustively(data: TrainingSet, features: range) -> bool:
    """Return whether trying every stump is cheap, as for 2 classes, 20 rows and 2 features."""
    n_classes = len(data.classes)
    n_stumps = len(data) * len(features) * n_classes * (n_classes - 1)
    return n_stumps * len(data) <= MAX_EXHAUSTIVE_PREDICTIONS


def choose_stump(
    data: TrainingSet, weights: list[float], features: range, constant: bool
) -> Stump | None:
    """Return the stump of minimum error on `features`, with its ties, or None if there is none.

    `constant` is whether constant stumps are candidates.
    """
    if should_search_exhaustively(data, features):
        data, weights = data.drop_zero_weights(weights)
        candidates = list_stumps(data, features, constant)
        return best_stump(candidates, data, weights, data.labels) if candidates else None
    stump_errors = iter_large_table_stumps(data, weights, features, constant, tolerance=0.0)
    stumps = [stump for stump, _error in islice(stump_errors, 1 + MAX_STORED_TIES)]
    return replace(stumps[0], ties=stumps[1:]) if stumps else None


def list_stumps(data: TrainingSet, features: range, constant: bool) -> list[Stump]:
    """Return the stumps on `features`, and then any constant stumps, in tie-breaking order.

    Constant stumps are included if `constant` is True or `data` has only one class.
    """
    stumps = []
    if len(data.classes) > 1:
        for feature in features:
            compute = partial(list_feature_stumps, data, feature)
            stumps += data.get_or_compute(("stumps", feature), compute)
    if constant or len(data.classes) == 1:
        stumps += [make_constant_stump(label, features[0]) for label in data.classes]
    return stumps


def list_feature_stumps(data: TrainingSet, feature: int) -> list[Stump]:
    """Return the non-constant stumps on `feature`. `all_stumps` lists numeric ones."""
    classes = data.classes
    stumps = []
    if feature in data.table.schema.categories:
        for split in list_splits(data.table, [feature]):
            for low, high in permutations(classes, 2):
                stumps.append(split.make_stump(*to_left_right(split, low, high)))
        return stumps
    # `all_stumps` receives class indices, since the caller's labels may not be sortable.
    rows = [[value] for value in data.get_column(feature)]
    for stump in all_stumps(rows, data.class_indices):
        if stump.left != stump.right:
            left, right = classes[stump.left], classes[stump.right]
            stumps.append(Stump(feature, stump.threshold, left, right))
    return stumps


def to_left_right(split: Split, low: T, high: T) -> tuple[T, T]:
    """Return `low` and `high` as the (left, right) of `split`.

    A split's category goes left, but counts as high, like the 1 of a one-hot column.
    """
    return (high, low) if split.is_categorical else (low, high)


def iter_stump_errors(
    data: TrainingSet, weights: list[float], constant: bool, tolerance: float
) -> Iterator[tuple[Stump, float]]:
    """Yield each (stump, error) within `tolerance` of the minimum, in tie-breaking order."""
    if not should_search_exhaustively(data, data.features):
        return iter_large_table_stumps(data, weights, data.features, constant, tolerance)
    data, weights = data.drop_zero_weights(weights)
    stumps = list_stumps(data, data.features, constant)
    errors = []
    for stump in stumps:
        is_misclassified = mistakes(predict_rows(stump, data), data.labels)
        errors.append(weighted_error(weights, is_misclassified))
    max_error = min(errors, default=0.0) * (1 + TIE_TOLERANCE) + tolerance
    return ((stump, error) for stump, error in zip(stumps, errors) if error <= max_error)


def iter_large_table_stumps(
    data: TrainingSet, weights: list[float], features: range, constant: bool, tolerance: float
) -> Iterator[tuple[Stump, float]]:
    """Yield each (stump, error) within `tolerance` of the minimum, using branch and bound.

    A stump's error is computed from the class weights on the two sides of its split.
    """
    if not constant:  # A split with only zero-weight rows on one side would act as a constant.
        data, weights = data.drop_zero_weights(weights)
    classes = data.classes
    if len(classes) == 1:
        yield make_constant_stump(classes[0], features[0]), 0.0
        return
    cost = BinaryErrorCost() if len(classes) == 2 else ErrorCost()
    search = create_split_search(data, weights, features, cost)
    nonzero_classes = [k for k, weight in enumerate(search.class_weights) if weight]
    constant_errors = {}  # the error of always predicting each class
    if constant:
        errors = sum_other_weights(search.class_weights)
        constant_errors = {k: errors[k] for k in nonzero_classes}
    min_error = search.find_min_cost(min(constant_errors.values(), default=inf))
    max_error = min_error * (1 + TIE_TOLERANCE) + tolerance
    for candidate in search.iter_splits(max_error):
        for low, high, error in iter_class_pairs(candidate, nonzero_classes, max_error):
            left, right = to_left_right(candidate.split, classes[low], classes[high])
            yield candidate.split.make_stump(left, right), error
    for k, error in constant_errors.items():
        if error <= max_error:
            yield make_constant_stump(classes[k], features[0]), error


def iter_class_pairs(
    candidate: CandidateSplit, class_indices: list[int], max_error: float
) -> Iterator[tuple[int, int, float]]:
    """Yield each (class below, class above, error) of `candidate` with at most `max_error`."""
    low_errors = sum_other_weights(candidate.low_weights)
    high_errors = sum_other_weights(candidate.high_weights)
    min_high_error = min(high_errors)
    for low in class_indices:
        if low_errors[low] + min_high_error > max_error:
            continue  # This avoids trying every pair when there are many classes.
        for high in class_indices:
            error = low_errors[low] + high_errors[high]
            if error <= max_error and low != high:
                yield low, high, error


def find_binary_split(
    data: TrainingSet, weights: list[float], term: ImpurityTerm
) -> tuple[Split, SideWeights] | None:
    """Return the split of minimum impurity, and the class weights on its two sides.

    `data` must have two classes, and `term` must be symmetric in its two arguments.
    Return None if all rows of nonzero weight are identical.
    """
    if should_search_exhaustively(data, data.features):
        nonzero_data, _weights = data.drop_zero_weights(weights)
        splits = list_splits(nonzero_data.table, data.features)
        if not splits:
            return None
        side_weights = {split: data.compute_side_weights(weights, split) for split in splits}
        best_split = find_minima(splits, lambda split: impurity(term, *side_weights[split]))[0]
        return best_split, side_weights[best_split]
    search = create_split_search(data, weights, data.features, BinaryImpurityCost(term))
    max_cost = search.find_min_cost() * (1 + TIE_TOLERANCE)
    best = next(search.iter_splits(max_cost), None)
    if best is None:
        return None
    return best.split, to_left_right(*best)


def create_split_search(
    data: TrainingSet, weights: list[float], features: range, cost: SplitCost
) -> SplitSearch:
    """Return a branch-and-bound search of `features`. They are sorted only once per fit."""
    # A real-valued leaf is computed from the sums, so their order would change its last digit.
    can_reorder_sums = isinstance(cost, ErrorCost)
    sort_table = partial(
        SortedTable,
        data.table,
        data.class_indices,
        len(data.classes),
        features,
        can_reorder_sums,
    )
    return SplitSearch(data.get_or_compute((SortedTable, features), sort_table), weights, cost)
