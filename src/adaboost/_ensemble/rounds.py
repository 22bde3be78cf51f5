"""The record of one boosting round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..boosting import BaseWeakLearner, sign


class RowData(NamedTuple):
    """A round's values for each training row. It uses arrays, since lists take more memory.

    `Round._row_data` is internal to the package: worked solutions and plots read it. Users get
    copies through the properties of `Round`.
    """

    n_classes: int
    labels: list[int | None]  # class codes; None for a row whose sample weight is 0
    predictions: Sequence[Any]  # G(x), or h(x) in Real AdaBoost
    weights: Sequence[float]
    next_weights: Sequence[float]


@dataclass(frozen=True)
class Round:
    """The result of one round of boosting.

    >>> from adaboost import AdaBoost, datasets
    >>> first = AdaBoost().fit(*datasets.li_hang_example()).rounds_[0]
    >>> print(first.learner)
    +1 if x <= 2.5 else -1
    >>> round(first.error, 4), round(first.alpha, 4), round(first.normalizer, 4)
    (0.3, 0.4236, 0.9165)

    Attributes:
        learner: The fitted weak learner, G_m. It predicts -1 or +1, or 0 to K - 1 for K > 2
            classes. In `RealAdaBoost` it predicts a real number.
        error: The learner's weighted error, e_m. In `RealAdaBoost`, the error of its sign.
        alpha: The coefficient of the learner's prediction in the vote. In `RealAdaBoost` the
            prediction has its own magnitude, and `alpha` is the learning rate.
        normalizer: Z_m, the sum by which the updated weights were divided.
        bound: The product of Z_1 to Z_m, which is an upper bound on the training error.
    """

    learner: BaseWeakLearner
    error: float
    alpha: float
    normalizer: float
    bound: float
    _row_data: RowData = field(repr=False)

    @property
    def misclassified(self) -> list[int]:
        """The indices of the rows that this round's learner misclassifies, counted from 0.

        >>> from adaboost import AdaBoost, datasets
        >>> AdaBoost().fit(*datasets.li_hang_example()).rounds_[0].misclassified
        [6, 7, 8]
        """
        row_data = self._row_data
        labels = row_data.labels
        predictions = row_data.predictions
        if row_data.n_classes == 2:  # The class of a real-valued prediction is its sign.
            predictions = list(map(sign, predictions))
        return [i for i, y in enumerate(labels) if y is not None and y != predictions[i]]

    @property
    def weights(self) -> list[float]:
        """D_m: the row weights that this round's learner was fitted to.

        >>> from adaboost import AdaBoost
        >>> AdaBoost().fit([[0], [1], [2], [3]], [1, 1, -1, 1]).rounds_[0].weights
        [0.25, 0.25, 0.25, 0.25]
        """
        return list(self._row_data.weights)

    @property
    def next_weights(self) -> list[float]:
        """D_m+1: the row weights after the update.

        In `AdaBoost` with two classes and a learning rate of 1, the weights of the
        misclassified rows sum to 1/2.

        >>> from adaboost import AdaBoost
        >>> first = AdaBoost().fit([[0], [1], [2], [3]], [1, 1, -1, 1]).rounds_[0]
        >>> first.misclassified, [round(w, 3) for w in first.next_weights]
        ([3], [0.167, 0.167, 0.167, 0.5])
        """
        return list(self._row_data.next_weights)
