"""The weak learner of Real AdaBoost: a stump with real-valued leaves."""

from dataclasses import dataclass
from math import log, sqrt
from typing import Any

from .._rendering.blocks import format_decimal
from .._splits import make_constant_stump
from .search import find_binary_split
from .stumps import StumpLearner
from .training import TrainingSet

# The last printed digit of a smaller leaf value could be rounding error from earlier rounds.
MIN_PRINTED_LEAF_VALUE = 1e-9


def compute_side_loss(negative: float, positive: float) -> float:
    """Return sqrt(W+ W-), half of a side's contribution to Z. It is 0 for a pure side.

    >>> compute_side_loss(0.0, 0.3), compute_side_loss(0.25, 0.25)
    (0.0, 0.25)
    """
    return sqrt(positive * negative)


def compute_leaf_value(class_weights: list[float], s: float) -> float:
    """Return ½ ln((W+ + s) / (W- + s)), where `class_weights` is [W-, W+].

    The smoothing `s` keeps the value of a pure leaf finite.

    >>> round(compute_leaf_value([0.0, 0.3], s=1 / 10), 4)
    0.6931
    """
    negative, positive = class_weights
    return log((positive + s) / (negative + s)) / 2


@dataclass(repr=False, eq=False)
class RealStump(StumpLearner):
    """A stump whose split minimises the sum of `compute_side_loss` over its two sides.

    Each side predicts its `compute_leaf_value`.

    Attributes:
        smoothing: The `s` of `compute_leaf_value`. None means 1/N.
    """

    smoothing: float | None = None

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        s = 1 / len(data) if self.smoothing is None else self.smoothing
        best = find_binary_split(data, weights, compute_side_loss)
        if best:
            split, (left, right) = best
            self._predictor = split.make_stump(
                compute_leaf_value(left, s), compute_leaf_value(right, s)
            )
            self._leaf_class_weights = [left, right]  # [W-, W+], for the worked solution
        else:  # All rows are identical.
            class_weights = data.sum_class_weights(range(len(data)), weights)
            self._predictor = make_constant_stump(compute_leaf_value(class_weights, s))
            self._leaf_class_weights = [class_weights]
        self._max_abs_prediction = max(abs(self.left_), abs(self.right_))

    def _format_prediction(self, label: Any) -> str:
        """Return leaf value `label` with its sign. A negligible value is +0.0000."""
        if abs(label) < MIN_PRINTED_LEAF_VALUE:
            label = 0.0
        sign = "-" if label < 0 else "+"
        return sign + format_decimal(abs(round(label, 12)))
