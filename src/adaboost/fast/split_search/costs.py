"""The costs that the search minimises: a stump's weighted error, or a split's impurity.

Each cost has two methods. `sweep` computes the cost at every position of one block, by moving
its rows to the left side one at a time. `compute_lower_bounds` bounds the cost of all the
splits in each block, using only the class weights at the block's two boundaries.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from operator import add
from typing import NamedTuple

from .columns import ColumnBlock, GatherFunction

Floats = Sequence[float]


class BoundarySums(NamedTuple):
    """Class weights on both sides of the boundaries: `left[k][i]` for class k, boundary i."""

    left: Sequence[Floats]
    right: Sequence[Floats]


class SplitCost(ABC):
    """A function of the class weights on the two sides of a split. Lower is better."""

    @abstractmethod
    def compute_lower_bounds(
        self, sums: BoundarySums, at_starts: GatherFunction, at_ends: GatherFunction
    ) -> list[float]:
        """Return a lower bound on the cost in each block.

        `at_starts` gathers the sums at the blocks' start boundaries, and `at_ends` at their
        end boundaries.
        """

    @abstractmethod
    def sweep(
        self, left: list[float], right: list[float], classes: Sequence[int], weights: Floats
    ) -> list[float]:
        """Return the cost of a split before each row of a block, and after the last row.

        `classes` and `weights` have the class index and the weight of each row. `left` has the
        class weights before the block, and `right` those after it. Both may be modified.
        """

    def estimate_min_cost(
        self, sums: BoundarySums, block: ColumnBlock, weights: list[float]
    ) -> float:
        """Return a tighter lower bound for `block`, or 0. Its rounding error may be large."""
        return 0.0


class ErrorCost(SplitCost):
    """The weighted error of a split's best stump, whose two sides predict different classes."""

    def compute_lower_bounds(
        self, sums: BoundarySums, at_starts: GatherFunction, at_ends: GatherFunction
    ) -> list[float]:
        """Bound the correctly classified weight by counting a block's rows on both sides."""
        left_sums = list(sums.left)
        right_sums = list(sums.right)
        class_weights = [left[0] + right[0] for left, right in zip(left_sums, right_sums)]
        total = sum(class_weights)
        # The majority class is handled separately, so that both sides cannot predict it.
        majority_class = class_weights.index(max(class_weights))
        majority_lefts = at_ends(left_sums.pop(majority_class))
        majority_rights = at_starts(right_sums.pop(majority_class))
        other_lefts = at_ends(list(map(max, *left_sums)))  # the maximum over the other classes
        other_rights = at_starts(list(map(max, *right_sums)))
        bounds = [
            total - max(majority_left + right, left + majority_right, left + right)
            for majority_left, majority_right, left, right in zip(
                majority_lefts, majority_rights, other_lefts, other_rights
            )
        ]
        # A small difference has lost precision by cancellation, so that block is always swept.
        return [bound if bound > total / 100 else 0.0 for bound in bounds]

    def sweep(
        self, left: list[float], right: list[float], classes: Sequence[int], weights: Floats
    ) -> list[float]:
        """Predict each side's majority class. If they are equal, one side uses its second."""
        lefts = accumulate_side_errors(left, zip(classes, weights))
        rights = accumulate_side_errors(right, zip(reversed(classes), reversed(weights)))
        return [
            left_1 + right_1 if a != b else min(left_1 + right_2, left_2 + right_1)
            for (a, left_1, left_2), (b, right_1, right_2) in zip(lefts, reversed(rights))
        ]


def accumulate_side_errors(
    class_weights: list[float], weighted_labels: Iterable[tuple[int, float]]
) -> list[tuple[int, float, float]]:
    """Return a side's (majority class, error of predicting it, error of the second-best class).

    There is one tuple for the initial `class_weights`, and one after each (class index, weight)
    of `weighted_labels` is added to them in place. Each addition takes constant time.
    """
    *other_weights, max_weight = sorted(class_weights)
    second_weight = other_weights[-1]
    majority_class = class_weights.index(max_weight)
    error = sum(other_weights)
    side_errors = [(majority_class, error, error - second_weight + max_weight)]
    for k, weight in weighted_labels:
        old_weight = class_weights[k]
        class_weights[k] = new_weight = old_weight + weight
        if k == majority_class:
            max_weight = new_weight
        elif new_weight > max_weight:
            error = error - old_weight + max_weight
            second_weight = max_weight
            max_weight = new_weight
            majority_class = k
        else:
            error += weight
            if new_weight > second_weight:
                second_weight = new_weight
        side_errors.append((majority_class, error, error - second_weight + max_weight))
    return side_errors


class BinaryErrorCost(ErrorCost):
    """`ErrorCost` for two classes, a and b. A split has two stumps, of opposite polarity."""

    def compute_lower_bounds(
        self, sums: BoundarySums, at_starts: GatherFunction, at_ends: GatherFunction
    ) -> list[float]:
        """Bound a stump's error by its error on the rows outside the block."""
        left_a, left_b = map(at_starts, sums.left)
        right_a, right_b = map(at_ends, sums.right)
        errors = zip(map(add, left_a, right_b), map(add, left_b, right_a))
        return [x if x < y else y for x, y in errors]  # faster than min

    def estimate_min_cost(
        self, sums: BoundarySums, block: ColumnBlock, weights: list[float]
    ) -> float:
        """Track both errors with one sum: a row that moves left changes each by its weight."""
        left_a, left_b = sums.left
        right_a, right_b = sums.right
        boundary = block.start_boundary
        error = left_b[boundary] + right_a[boundary]
        opposite_error = left_a[boundary] + right_b[boundary]
        change = min_change = max_change = 0.0
        for is_b, weight in zip(block.class_indices, block.gather(weights)):
            if is_b:
                change += weight
                if change > max_change:
                    max_change = change
            else:
                change -= weight
                if change < min_change:
                    min_change = change
        return min(error + min_change, opposite_error - max_change)


class BinaryImpurityCost(SplitCost):
    """The sum of `compute_side_cost(a, b)` over both sides, for class weights a and b."""

    def __init__(self, compute_side_cost: Callable[[float, float], float]) -> None:
        self.compute_side_cost = compute_side_cost

    def compute_lower_bounds(
        self, sums: BoundarySums, at_starts: GatherFunction, at_ends: GatherFunction
    ) -> list[float]:
        """Bound the impurity by the best case: a block's rows are perfectly sorted by class."""
        left_a, left_b = sums.left
        right_a, right_b = sums.right
        a_first_costs = self.compute_costs(
            at_ends(left_a), at_starts(left_b), at_ends(right_a), at_starts(right_b)
        )
        b_first_costs = self.compute_costs(
            at_starts(left_a), at_ends(left_b), at_starts(right_a), at_ends(right_b)
        )
        costs = zip(a_first_costs, b_first_costs)
        return [x if x < y else y for x, y in costs]  # faster than min

    def sweep(
        self, left: list[float], right: list[float], classes: Sequence[int], weights: Floats
    ) -> list[float]:
        left_sums, right_sums = [], []
        for k in (0, 1):
            masked_weights = [w if label == k else 0.0 for label, w in zip(classes, weights)]
            left_sums.append(list(accumulate(masked_weights, initial=left[k])))
            right_sums.append(
                list(accumulate(reversed(masked_weights), initial=right[k]))[::-1]
            )
        return self.compute_costs(*left_sums, *right_sums)

    def compute_costs(self, *class_weights: Floats) -> list[float]:
        """Return each split's cost. `class_weights` is left a, left b, right a and right b."""
        compute_side_cost = self.compute_side_cost
        return [
            compute_side_cost(left_a, left_b) + compute_side_cost(right_a, right_b)
            for left_a, left_b, right_a, right_b in zip(*class_weights)
        ]
