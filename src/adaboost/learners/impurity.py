"""The impurity criteria, Gini and entropy. A tree chooses the split of minimum impurity."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import fsum, log1p
from operator import add

# One class's term of an impurity, from its weight and the total weight of the other classes.
ImpurityTerm = Callable[[float, float], float]

MAX_WEIGHT_RATIO = 1e300  # A ratio of two weights is clamped to this, since it could overflow.


def gini(class_weight: float, other_weight: float) -> float:
    """Return one class's term of the Gini impurity, p (1 - p), times the node's total weight.

    >>> gini(0.5, 0.0), gini(0.25, 0.25)
    (0.0, 0.125)
    """
    return class_weight / (class_weight + other_weight) * other_weight if class_weight else 0.0


def entropy(class_weight: float, other_weight: float) -> float:
    """Return one class's term of the entropy, p ln(1 / p), times the node's total weight.

    >>> entropy(0.5, 0.0), round(entropy(0.5, 0.5), 4)
    (0.0, 0.3466)
    """
    if not class_weight:
        return 0.0
    ratio = other_weight / class_weight
    # log1p(ratio) is ln(1 + ratio).
    return class_weight * log1p(ratio if ratio < MAX_WEIGHT_RATIO else MAX_WEIGHT_RATIO)


def impurity(term: ImpurityTerm, *nodes: Sequence[float]) -> float:
    """Return the total impurity of `nodes`, each of which is a sequence of class weights.

    >>> impurity(gini, [0.25, 0.25], [0.5, 0.0])
    0.25
    """
    return sum(fsum(map(term, weights, sum_other_weights(weights))) for weights in nodes)


def sum_other_weights(weights: Sequence[float]) -> list[float]:
    """Return, for each element of `weights`, the sum of all the others.

    For class weights, that is the error of predicting each class. It uses only additions, since
    `sum(weights) - weight` loses precision when one weight dominates.

    >>> sum_other_weights([0.5, 0.25, 0.25])
    [0.5, 0.75, 0.75]
    """
    prefix_sums = accumulate(weights, initial=0.0)
    suffix_sums = list(accumulate(reversed(weights[1:]), initial=0.0))
    return list(map(add, prefix_sums, reversed(suffix_sums)))


def accumulate_impurity(
    term: ImpurityTerm,
    weighted_labels: Iterable[tuple[int, float]],
    n_classes: int,
    limit: float,
) -> list[float]:
    """Return a node's impurity after each (class index, weight) of `weighted_labels` is added.

    `term` must be `gini` or `entropy`. A row changes only one class's weight, so a step takes
    constant time. The impurity never decreases, so the list ends before it reaches `limit`.

    >>> accumulate_impurity(gini, [(0, 1.0), (0, 2.0), (1, 1.0), (2, 4.0)], 3, limit=2.0)
    [0.0, 0.0, 1.5]
    """
    class_weights = [0.0] * n_classes
    node_weight = node_impurity = 0.0
    # `node_weight - old_weight` would lose precision for a class with nearly all the weight. So
    # the classes other than the latest to have had over half of it are summed separately.
    majority_class, minority_weight = 0, 0.0
    is_gini = term is gini
    impurities = []
    for k, weight in weighted_labels:
        old_weight = class_weights[k]
        class_weights[k] = new_weight = old_weight + weight
        if k == majority_class:
            other_weight = minority_weight
        else:
            other_weight = node_weight - old_weight
            if new_weight > other_weight:
                majority_class, minority_weight = k, other_weight
            else:
                minority_weight += weight
        node_weight += weight
        if is_gini:
            # node_impurity * node_weight is the sum of class_weight * other_weight over the
            # classes. That sum increases by 2 * weight * other_weight.
            node_impurity += (2.0 * other_weight - node_impurity) * (weight / node_weight)
        elif other_weight:
            # The term of class k is replaced, and ln(1 / p) increases for every other class.
            node_impurity += entropy(new_weight, other_weight) - entropy(
                old_weight, other_weight
            )
            ratio = weight / (old_weight + other_weight)
            node_impurity += other_weight * log1p(min(ratio, MAX_WEIGHT_RATIO))
        if node_impurity >= limit:
            break
        impurities.append(node_impurity)
    return impurities
