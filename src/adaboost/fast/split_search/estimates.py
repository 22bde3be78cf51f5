"""Quick estimates of the *purity* of a tree node's splits: a constant minus the impurity.

An estimate uses the class weights on one side of a split. Those on the other side are the
node's totals minus them. That subtraction loses precision, so an estimate can be wrong by a few
times `error_bound`. It serves only to rule out the splits that are far from the best.

Each criterion has two methods. One estimates the purity at each edge of the histograms, and
bounds it inside each bin. The other sweeps sorted rows, in one pass where the exact sweep of
`learners/sweep.py` needs two.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import repeat, starmap
from math import dist, hypot, inf, log, sqrt
from operator import sub

from .histograms import BinEdges, WeightedLabel

RELATIVE_STEP_ERROR = 1e-15  # the maximum rounding error of one update, relative to the sum
MIN_SQUARABLE_WEIGHT = 1e-140  # The square of a much smaller weight would underflow.
SQRT_TWO = sqrt(2)

EdgeSides = Sequence[tuple[float, ...]]  # the weight of each of the node's classes, by edge


class PurityEstimator(ABC):
    """The estimates for a node whose `classes` have `class_weights`.

    `max_steps` is the maximum number of rows in one sweep.
    """

    def __init__(self, classes: list[int], class_weights: list[float], max_steps: int) -> None:
        self.class_weights = tuple(class_weights)
        self.weight_by_class = [0.0] * (classes[-1] + 1)  # 0 for a class that the node lacks
        for k, weight in zip(classes, class_weights):
            self.weight_by_class[k] = weight
        self.total = sum(class_weights)
        # A Gini sweep's sums of squares are wrong by at most error_bound^2. They are divided by
        # at least error_bound, so the quotients are wrong by at most that.
        self.error_bound = self.total * sqrt(max_steps * RELATIVE_STEP_ERROR)
        self.error_bound += MIN_SQUARABLE_WEIGHT
        # Changing the class weights by a fraction f of the total changes a purity by at most
        # about 2 f ln(1 / f) of it. So this error in a histogram is far below `error_bound`.
        self.max_histogram_error = self.error_bound / 1000

    @abstractmethod
    def estimate_edges_and_bins(
        self, sides: EdgeSides, side_weights: list[float], bins: list[BinEdges]
    ) -> tuple[list[float], list[float]]:
        """Return the purity at each edge, and an upper bound on it inside each of `bins`.

        `sides` has the class weights above each edge, and `side_weights` has their sums.
        """

    @abstractmethod
    def sweep(self, left: list[float], weighted_labels: Iterable[WeightedLabel]) -> list[float]:
        """Return the purity after each of `weighted_labels` moves to the left side.

        `left` has that side's weights, indexed like `weight_by_class`. It is modified.
        """


class GiniEstimator(PurityEstimator):
    """A side with class weights w_k and total W has the Gini impurity W - sum(w_k^2) / W.

    So the purity is sum(w_k^2) / W, summed over both sides. Each divisor is increased by
    `error_bound`, which keeps it away from 0.
    """

    def estimate_edges_and_bins(
        self, sides: EdgeSides, side_weights: list[float], bins: list[BinEdges]
    ) -> tuple[list[float], list[float]]:
        """Bound a bin by its better edge, plus the most that the order of its rows can add.

        A split's gain in purity is |d|^2 / V. The vector d is one side's class weights minus
        those that it would have with the node's class fractions. V is W_left W_right / W.
        If a bin's classes were evenly mixed, no split in it would beat both edges, since the
        gain is convex. Any other order moves d by an *offset*, and so adds at most
        offset / sqrt(V) to sqrt(gain).

        Let a split have the fraction f of the bin's weight H, and f_k of its class weight h_k.
        Then d_k moves by h_k (f_k - f), which gives two limits on the offset. The moves add up
        to 0, and each is at most the class's Gini term, so the offset is at most the bin's
        impurity over sqrt(2). The variance of the f_k is at most 1/4, and h_k <= |h|, so the
        offset is also at most sqrt(H |h|) / 2.
        """
        total = self.total
        error_bound = self.error_bound
        norms = starmap(hypot, sides)  # hypot(*w) is sqrt(sum(w_k^2)), with no Python loop.
        other_norms = map(dist, sides, repeat(self.class_weights))
        purities = [
            norm * norm / (weight + error_bound)
            + other_norm * other_norm / (total - weight + error_bound)
            for weight, norm, other_norm in zip(side_weights, norms, other_norms)
        ]
        # The node's own purity is reduced, so that no estimated gain is too low or negative.
        node_purity = hypot(*self.class_weights) ** 2 / total - 4 * error_bound
        bounds = []
        for lower, upper in bins:
            above = side_weights[upper]
            below = total - side_weights[lower]
            min_side = above if above < below else below  # faster than min
            min_v = min_side * (total - min_side) / total - error_bound
            if min_v <= 0.0:
                bounds.append(inf)
                continue
            bin_weight = total - above - below
            bin_norm = dist(sides[lower], sides[upper])
            impurity_limit = (bin_weight - bin_norm * bin_norm / bin_weight) / SQRT_TWO
            variance_limit = sqrt(bin_weight * bin_norm) / 2.0
            offset = impurity_limit if impurity_limit < variance_limit else variance_limit
            purity = purities[lower] if purities[lower] > purities[upper] else purities[upper]
            root = sqrt(purity - node_purity) + (offset + error_bound) / sqrt(min_v)
            bounds.append(node_purity + root * root)
        return purities, bounds

    def sweep(self, left: list[float], weighted_labels: Iterable[WeightedLabel]) -> list[float]:
        """Maintain both sums of squares. A row changes only one w_k on each side."""
        totals = self.weight_by_class
        left_weight = sum(left) + self.error_bound
        right_weight = self.total - sum(left) + self.error_bound
        left_squares = hypot(*left) ** 2
        right_squares = dist(left, totals) ** 2
        purities = []
        for k, weight in weighted_labels:
            before = left[k]
            left[k] = after = before + weight
            increase = weight * (before + after)  # after^2 - before^2
            left_squares += increase
            # The right side's change is (total - after)^2 - (total - before)^2.
            right_squares += increase - 2.0 * weight * totals[k]
            left_weight += weight
            right_weight -= weight
            purities.append(left_squares / left_weight + right_squares / right_weight)
        return purities


def compute_log_term(part: float, total: float) -> float:
    """Return the sum of w ln(w) for w = `part` and w = `total` - `part`. 0 ln(0) counts as 0.

    >>> round(compute_log_term(0.5, 1.0), 4), compute_log_term(0.0, 1.0)
    (-0.6931, 0.0)
    """
    if 0.0 < part < total:
        rest = total - part
        return part * log(part) + rest * log(rest)
    return total * log(total) if total else 0.0


class EntropyEstimator(PurityEstimator):
    """A side with class weights w_k and total W has the entropy W ln(W) - sum(w_k ln(w_k)).

    So the purity is the sum of each class's `compute_log_term`, minus that of the side weight.
    """

    def estimate_edges_and_bins(
        self, sides: EdgeSides, side_weights: list[float], bins: list[BinEdges]
    ) -> tuple[list[float], list[float]]:
        """Bound a bin by replacing the side weight's term with its tangent at the bin's middle.

        The term is convex, so its tangent is below it, and the purity can only increase. The
        tangent is linear, so the result is a sum of one function for each class. Each of those
        is convex, and so has its maximum at one of the bin's two edges.
        """
        total = self.total
        terms_by_class = [
            map(compute_log_term, weights, repeat(class_weight))
            for weights, class_weight in zip(zip(*sides), self.class_weights)
        ]
        class_terms = list(zip(*terms_by_class))  # by edge
        side_terms = map(compute_log_term, side_weights, repeat(total))
        purities = list(map(sub, map(sum, class_terms), side_terms))
        bounds = []
        for lower, upper in bins:
            middle = (side_weights[lower] + side_weights[upper]) / 2
            log_rest = log(total - middle)
            slope = log(middle) - log_rest
            bound = -total * log_rest  # minus the tangent's intercept
            by_class = zip(class_terms[lower], sides[lower], class_terms[upper], sides[upper])
            for lower_term, lower_weight, upper_term, upper_weight in by_class:
                at_lower = lower_term - slope * lower_weight
                at_upper = upper_term - slope * upper_weight
                bound += at_lower if at_lower > at_upper else at_upper  # faster than max
            bounds.append(bound)
        return purities, bounds

    def sweep(self, left: list[float], weighted_labels: Iterable[WeightedLabel]) -> list[float]:
        """Maintain the sum of the classes' terms. A row changes only one of them."""
        totals = self.weight_by_class
        terms = list(map(compute_log_term, left, totals))
        term_sum = sum(terms)
        left_weight = sum(left)
        purities = []
        for k, weight in weighted_labels:
            left[k] += weight
            term = compute_log_term(left[k], totals[k])
            term_sum += term - terms[k]
            terms[k] = term
            left_weight += weight
            purities.append(term_sum - compute_log_term(left_weight, self.total))
        return purities
