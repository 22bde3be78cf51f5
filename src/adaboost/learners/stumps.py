"""The stump of boosting.py, with input validation, categorical features and formatting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, Self

from .._rendering.predictors import format_stump
from .._splits import Split
from .._table import MAX_SMALL_TABLE_ROWS, Table, TableSchema
from .._validation.labels import validate_learner_input
from .._validation.learners import IdenticalRowsError
from .._validation.values import Dataset, Labels, Weights, validate_flag
from ..boosting import Stump
from .base import Learner
from .search import MAX_STORED_TIES, choose_stump, iter_stump_errors
from .training import TrainingSet


def make_stump_property(name: str) -> Any:
    """Return a property that gets and sets the field `name` of the learner's `Stump`."""

    def get_field(learner: "StumpLearner") -> Any:
        learner._check_fitted()
        return getattr(learner._predictor, name)

    def set_field(learner: "StumpLearner", value: Any) -> None:
        stump = replace(learner._predictor or Stump(), **{name: value})
        # The new value may change the stump's class, to or from constant or categorical.
        split = Split(stump.feature, stump.threshold)
        learner._predictor = split.make_stump(stump.left, stump.right)

    return property(get_field, set_field)


class StumpLearner(Learner):
    """A learner whose predictor is a `Stump`."""

    _predictor: Stump
    feature_ = make_stump_property("feature")
    threshold_ = make_stump_property("threshold")
    left_ = make_stump_property("left")
    right_ = make_stump_property("right")

    def _predict_table(self, table: Table) -> Sequence[Any]:
        if len(table) <= MAX_SMALL_TABLE_ROWS or type(self._predictor) is not Stump:
            return super()._predict_table(table)
        # This is Stump.predict, inlined to save a call for each row of a large table.
        feature, threshold = self._predictor.feature, self._predictor.threshold
        left, right = self._predictor.left, self._predictor.right
        return [left if x[feature] <= threshold else right for x in table.rows]

    def _format_predictor(self) -> str:
        return str(format_stump(self._predictor, self._schema, self._format_prediction))

    def _get_feature_importances(self) -> dict[int, float]:
        return {} if self.left_ == self.right_ else {self.feature_: 1.0}


@dataclass(repr=False, eq=False)
class DecisionStump(StumpLearner):
    """The single split on one feature that has the minimum weighted error.

    Of tied stumps the winner has the lowest feature, then the lowest threshold, then the
    lowest labels. A constant stump wins only when it is strictly better.

    >>> dataset, labels = [[0], [1], [2], [3]], [+1, +1, -1, +1]
    >>> print(DecisionStump().fit(dataset, [1, 1, 1, 3], labels))
    always +1
    >>> print(DecisionStump(constant=False).fit(dataset, [1, 1, 1, 3], labels))
    -1 if x <= 0.5 else +1

    Attributes:
        constant: Whether to allow a stump that predicts the same label for every row. ToyML
            and many courses do not.
        feature_ (int): The index of the feature that it splits on.
        threshold_ (float | str): The midpoint of two consecutive values, or the category that
            it tests for. It is infinite for a constant stump.
        left_ (Label): The prediction when `x[feature_]` is at most the threshold, or equals
            the category.
        right_ (Label): The prediction otherwise. A constant stump has `left_ == right_`.
    """

    constant: bool = field(default=True, kw_only=True)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        constant = validate_flag(self.constant, "constant")
        stump = choose_stump(data, weights, self._select_features(data), constant)
        if stump is None:
            raise IdenticalRowsError
        self._predictor = stump

    def _select_features(self, data: TrainingSet) -> range:
        """Return the indices of the features that the stump may split on."""
        return data.features

    def _set_fitted_state(
        self, stump: Stump, schema: TableSchema | None, label_names: Mapping[Any, str] | None
    ) -> Self:
        """Set the attributes that `fit` would set, and return the learner."""
        self._predictor = stump
        self._schema = schema
        self._label_names = label_names
        return self

    @property
    def ties_(self) -> list["DecisionStump"]:
        """The first ten other stumps with the same error.

        >>> DecisionStump().fit([[0], [1], [2]], [1, 1, 1], [-1, +1, -1]).ties_
        [<DecisionStump: +1 if x <= 1.5 else -1>, <DecisionStump: always -1>]
        """
        self._check_fitted()
        return [
            DecisionStump()._set_fitted_state(stump, self._schema, self._label_names)
            for stump in self._predictor.ties[:MAX_STORED_TIES]
        ]

    @staticmethod
    def candidates(
        dataset: Dataset, weights: Weights | None, labels: Labels
    ) -> list["Candidate"]:
        """Return every stump, each with its weighted `error`, in tie-breaking order.

        >>> for stump in DecisionStump.candidates([[0], [1]], [0.25, 0.75], [-1, +1]):
        ...     print(stump.error, stump)
        0.0 -1 if x <= 0.5 else +1
        1.0 +1 if x <= 0.5 else -1
        0.75 always -1
        0.25 always +1

        Args:
            dataset: Rows of numeric or categorical features.
            weights: One for each row, on any scale.
            labels: One for each row.
        """
        table, weights, labels = validate_learner_input(dataset, weights, labels)
        data = TrainingSet(table, labels)
        return [
            Candidate(error)._set_fitted_state(stump, table.schema, data.label_names)
            for stump, error in iter_stump_errors(data, weights, constant=True, tolerance=inf)
        ]


@dataclass(repr=False, eq=False)
class Candidate(DecisionStump):
    """A stump together with its weighted error."""

    error: float

    def __repr__(self) -> str:
        return f"<{self}, error {self.error:.4f}>"
