"""The simulator's stump search, in the variants that students implement."""

from collections.abc import Sequence
from itertools import compress, pairwise
from math import inf
from typing import NamedTuple

from ...boosting import Row
from ...learners.impurity import ImpurityTerm, entropy, gini, impurity

# The relative tolerance within which two stumps' costs tie, or a vote is tied. It is larger
# than the effect of a program's rounding or epsilon.
NEAR_TIE_TOLERANCE = 0.005

StumpCriterion = ImpurityTerm | None  # None selects the stump with the minimum weighted error.
STUMP_CRITERIA: list[StumpCriterion] = [None, gini, entropy]


class SimulatedStump(NamedTuple):
    """A stump with a separate prediction at the threshold, where implementations differ."""

    feature: int
    threshold: float
    prediction_below: int
    prediction_at: int
    prediction_above: int

    def predict(self, x: Row) -> int:
        if x[self.feature] == self.threshold:
            return self.prediction_at
        if x[self.feature] < self.threshold:
            return self.prediction_below
        return self.prediction_above

    def predict_rows(self, rows: list[Row]) -> list[int]:
        return [self.predict(x) for x in rows]

    def flip_polarity(self) -> "SimulatedStump":
        """Return the stump with every prediction negated."""
        return SimulatedStump(
            self.feature,
            self.threshold,
            -self.prediction_below,
            -self.prediction_at,
            -self.prediction_above,
        )


StumpCosts = dict[SimulatedStump, float]  # each candidate's error or impurity, in search order
StumpMasks = dict[SimulatedStump, list[bool]]  # each candidate's mask of misclassified rows


def make_constant_predictor(label: int) -> SimulatedStump:
    """Return a stump that predicts `label` for every row."""
    return SimulatedStump(0, inf, label, label, label)


class SearchVariant(NamedTuple):
    """A correct way to enumerate stumps. The effect of a bug in the search depends on it."""

    uses_midpoints: bool = True  # If False, the thresholds are the feature's values.
    is_strict: bool = False  # If True, the comparison is x < t; otherwise it is x <= t.
    prediction_below: int = -1  # in the polarity that is tried first

    def list_candidates(self, dataset: list[Row]) -> list[SimulatedStump]:
        """Return the stumps for `dataset`: by feature, then threshold, then polarity."""
        below = self.prediction_below
        at_threshold = -below if self.is_strict else below
        candidates = []
        for feature, column in enumerate(zip(*dataset)):
            thresholds = sorted(set(column))
            if self.uses_midpoints:
                thresholds = [(low + high) / 2 for low, high in pairwise(thresholds)]
            for threshold in thresholds:
                stump = SimulatedStump(feature, threshold, below, at_threshold, -below)
                candidates += [stump, stump.flip_polarity()]
        return candidates


def compute_stump_impurities(
    criterion: ImpurityTerm, masks: StumpMasks, weights: list[float], labels: Sequence[int]
) -> StumpCosts:
    """Return the impurity under `criterion` of each stump in `masks`.

    Both polarities of a split have the same impurity, so the one with the larger error is
    omitted.
    """
    negative_weights = [w if y < 0 else 0.0 for w, y in zip(weights, labels)]
    positive_weights = [w if y > 0 else 0.0 for w, y in zip(weights, labels)]
    negative_total = sum(negative_weights)
    positive_total = sum(positive_weights)
    impurities = {}
    for stump, is_misclassified in masks.items():
        false_positives = sum(compress(negative_weights, is_misclassified))
        false_negatives = sum(compress(positive_weights, is_misclassified))
        if false_positives + false_negatives <= (negative_total + positive_total) / 2:
            negative_side = [negative_total - false_positives, false_negatives]
            positive_side = [false_positives, positive_total - false_negatives]
            impurities[stump] = impurity(criterion, negative_side, positive_side)
    return impurities


def find_near_minima(costs: StumpCosts) -> list[SimulatedStump]:
    """Return the stumps whose cost is so near the minimum that a program might select them."""
    max_cost = min(costs.values()) * (1 + NEAR_TIE_TOLERANCE)
    return [stump for stump, cost in costs.items() if cost <= max_cost]
