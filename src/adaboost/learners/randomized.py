"""Randomised learners. In an ensemble, each round's copy gets its own seed."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from itertools import product
from math import fsum
from random import Random
from typing import Any

from .._rendering.blocks import format_learner
from .._splits import Split, make_constant_stump
from .._table import Table
from .._validation.values import create_rng
from ..boosting import find_minima, midpoint
from .base import Learner
from .factory import LearnerSource, clone_learner
from .stumps import StumpLearner
from .training import TrainingSet
from .tree import find_majority_class


@dataclass(repr=False, eq=False)
class RandomStump(StumpLearner):
    """A stump with a random split, and the leaf labels of minimum error for that split.

    The feature is drawn uniformly from the non-constant features, and then the split from that
    feature's thresholds or categories. It has `DecisionStump`'s fitted attributes.

    >>> from adaboost import AdaBoost, datasets
    >>> model = AdaBoost(RandomStump(seed=0), 300).fit(*datasets.disc())
    >>> len(model.rounds_), model.score(*datasets.disc(seed=1)) > 0.85
    (300, True)

    Attributes:
        seed: The random seed for the split.
    """

    seed: int = 0

    def __post_init__(self) -> None:
        create_rng(self.seed)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        data, weights = data.drop_zero_weights(weights)
        classes = data.classes
        split = draw_random_split(data, create_rng(self.seed))
        if split is None or len(classes) == 1:
            class_weights = data.sum_class_weights(range(len(data)), weights)
            self._predictor = make_constant_stump(classes[find_majority_class(class_weights)])
            return
        left, right = data.compute_side_weights(weights, split)

        def compute_error(class_pair: tuple[int, int]) -> float:
            """Return the total weight minus that of the class that each side predicts."""
            left_class, right_class = class_pair
            return fsum([*left, *right, -left[left_class], -right[right_class]])

        # The two sides must predict different classes, so one may need its second-best class.
        top_pairs = product(find_top_two_classes(left), find_top_two_classes(right))
        class_pairs = sorted((a, b) for a, b in top_pairs if a != b)
        left_class, right_class = find_minima(class_pairs, compute_error)[0]
        self._predictor = split.make_stump(classes[left_class], classes[right_class])


def find_top_two_classes(class_weights: list[float]) -> list[int]:
    """Return the indices of the two largest `class_weights`."""
    return nlargest(2, range(len(class_weights)), key=class_weights.__getitem__)


def draw_random_split(data: TrainingSet, rng: Random) -> Split | None:
    """Return a random split on a non-constant feature, or None if all features are constant."""
    features = list(data.features)
    while features:
        feature = features.pop(rng.randrange(len(features)))
        values = data.get_distinct_values(feature)
        if len(values) == 1:
            continue
        if feature in data.table.schema.categories:
            return Split(feature, rng.choice(values))
        i = rng.randrange(1, len(values))
        return Split(feature, midpoint(values[i - 1], values[i]))
    return None


@dataclass(repr=False, eq=False)
class Resampled(Learner):
    """A wrapper that fits `learner` to N rows, drawn by weight and with replacement.

    The drawn rows have equal weights, so this can boost a learner that does not support
    weights. The boosting loop still measures the error on all the rows.

    >>> from adaboost import AdaBoost, DecisionStump, datasets
    >>> model = AdaBoost(Resampled(DecisionStump), 100).fit(*datasets.disc())
    >>> model.score(*datasets.disc(seed=1)) > 0.9
    True

    Attributes:
        learner: A learner, as for `AdaBoost`'s `weak_learner`. Under the scikit-learn adapter
            it may also be a scikit-learn classifier.
        seed: The random seed for the sample.
        learner_ (BaseWeakLearner): The fitted learner.
    """

    learner: LearnerSource
    seed: int = 0

    def __post_init__(self) -> None:
        create_rng(self.seed)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        n_rows = sum(map(bool, weights))  # Rows of weight 0 are not counted.
        draw_rows = partial(create_rng(self.seed).choices, range(len(data)), weights, k=n_rows)
        self._inner_learner = clone_learner(self.learner, self._round_number, draw=self.seed)
        rows = self._inner_learner._fit_random_sample(data, draw_rows)
        self._drawn_rows = array("i", [data.source_indices[row] for row in rows])
        self._predictor = self._inner_learner._predictor
        self.learner_ = self._inner_learner._unwrap()

    @property
    def rows_(self) -> list[int]:
        """The indices of the drawn rows, counted from 0, in the order of drawing.

        >>> from adaboost import DecisionStump
        >>> Resampled(DecisionStump).fit([[0], [1], [2]], [1, 1, 2], [-1, +1, +1]).rows_
        [2, 2, 1]
        """
        self._check_fitted()
        return list(self._drawn_rows)

    def _predict_table(self, table: Table) -> Sequence[Any]:
        return self._inner_learner._predict_table(table)

    def _format_predictor(self) -> str:
        return format_learner(self.learner_)

    def _get_feature_importances(self) -> dict[int, float] | None:
        return self._inner_learner._get_feature_importances()
