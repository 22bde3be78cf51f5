"""The book's weak learner: a threshold on one specified feature."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import inf

from .._validation.learners import check_binary_labels
from .._validation.values import Dataset, Labels, Weights, validate_count
from ..boosting import Stump, mistakes, weighted_error
from .stumps import DecisionStump
from .training import TrainingSet


@dataclass(repr=False, eq=False)
class OneDimensionClassifier(DecisionStump):
    """A stump on a single feature, for the labels -1 and +1, with ToyML's interface.

    >>> from adaboost.datasets import li_hang_example
    >>> dataset, labels = li_hang_example()
    >>> stump = OneDimensionClassifier().fit(dataset, [0.1] * 10, labels)
    >>> print(stump, round(stump.error_rate_, 4))
    +1 if x <= 2.5 else -1 0.3

    Attributes:
        feature: The index of the feature to split on, counted from 0.
        constant (bool): Whether to allow a constant stump. ToyML does not.
        error_rate_ (float): The weighted error on the training rows.
    """

    class SignMode(StrEnum):
        """The polarity: at or below the threshold, `POS_NEG` predicts +1 and `NEG_POS` -1.

        >>> OneDimensionClassifier.SignMode.POS_NEG == "POS_NEG"
        True
        """

        POS_NEG = "POS_NEG"
        NEG_POS = "NEG_POS"

    feature: int = 0
    error_rate_: float = field(default=inf, init=False)
    _is_positive: bytes = field(default=b"", init=False)

    def _select_features(self, data: TrainingSet) -> range:
        feature = validate_count(self.feature, "feature", minimum=0)
        if feature not in data.features:
            raise ValueError(
                f"feature is {feature} but dataset has {len(data.features)} column(s); "
                f"choose one from 0 to {data.features[-1]}"
            )
        return range(feature, feature + 1)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        check_binary_labels(self, data.classes, data.label_names)
        if type(self).get_best_cut is OneDimensionClassifier.get_best_cut:
            super()._fit_training_set(data, weights)
        else:  # As in ToyML, a subclass may override the search.
            rows = data.table.to_lists()
            mode, threshold, _error = self.get_best_cut(rows, list(weights), list(data.labels))
            left = +1 if mode == self.SignMode.POS_NEG else -1
            self._predictor = Stump(self._select_features(data)[0], threshold, left, -left)
        predictions = self._predict_table(data.table)
        self._is_positive = bytes([prediction == 1 for prediction in predictions])
        self.error_rate_ = weighted_error(weights, mistakes(predictions, data.labels))

    @property
    def predict_labels_(self) -> list[int] | None:
        """The prediction for each training row; None before `fit`.

        >>> OneDimensionClassifier().fit([[0], [1]], [1, 1], [1, -1]).predict_labels_
        [1, -1]
        """
        return self.get_predict_labels() if self._is_fitted() else None

    def get_predict_labels(self) -> list[int]:
        """Return `predict_labels_`, the prediction for each training row.

        >>> stump = OneDimensionClassifier().fit([[0], [1], [2]], [1, 1, 2], [1, -1, 1])
        >>> stump.get_predict_labels()
        [-1, -1, 1]
        """
        self._check_fitted()
        return [+1 if is_positive else -1 for is_positive in self._is_positive]

    def get_error_rate(self) -> float:
        """Return `error_rate_`, which is a fraction of the total weight, not of the rows.

        >>> stump = OneDimensionClassifier().fit([[0], [1], [2]], [1, 1, 2], [1, -1, 1])
        >>> stump.get_error_rate()
        0.25
        """
        self._check_fitted()
        return self.error_rate_

    def get_best_cut(
        self, dataset: Dataset, weights: Weights, labels: Labels
    ) -> tuple[SignMode, float, float]:
        """Return the best stump's (sign mode, threshold, error).

        The threshold of a constant stump is infinite.

        >>> OneDimensionClassifier().get_best_cut([[0], [1], [2]], [1, 1, 2], [1, -1, 1])
        (<SignMode.NEG_POS: 'NEG_POS'>, 1.5, 0.25)

        Args:
            dataset: Rows of numbers.
            weights: One for each row, on any scale.
            labels: -1 or +1 for each row.
        """
        stump = OneDimensionClassifier(self.feature, constant=self.constant)
        stump.fit(dataset, weights, labels)
        mode = self.SignMode.POS_NEG if stump.left_ == 1 else self.SignMode.NEG_POS
        return mode, stump.threshold_, stump.error_rate_
