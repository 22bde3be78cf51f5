"""The wrapper that copies a user-defined learner's input and validates its predictions."""

import reprlib
from typing import Any

from .._rendering.blocks import format_learner
from .._table import Table
from .._validation.learners import check_methods, validate_predictions
from ..boosting import predict_rows
from .base import Learner, is_custom
from .training import TrainingSet


class CustomLearner(Learner):
    """A wrapper for a user-defined learner, or a subclass that overrides `fit` or `predict`."""

    def __init__(self, learner: Any, round_number: int) -> None:
        self.learner = learner
        self.location = f"weak_learner {type(learner).__name__}, in round {round_number},"
        check_methods(learner, self.location)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        self.fit_subset(data, data, weights)

    def _fit_drawn_rows(self, data: TrainingSet, rows: list[int]) -> None:
        """Fit to the drawn `rows` with equal weights, since the learner may ignore weights."""
        self.fit_subset(data, data.take(rows), [1 / len(rows)] * len(rows))

    def fit_subset(self, data: TrainingSet, subset: TrainingSet, weights: list[float]) -> None:
        """Fit the learner to a copy of `subset`. It may still predict any class of `data`."""
        self.classes = [-1, 1] if set(data.classes) <= {-1, 1} else data.classes
        try:
            self.learner.fit(subset.table.to_lists(), list(weights), list(subset.labels))
        except Exception as error:
            error.add_note(
                f"{self.location} is given plain lists: fit(dataset, weights, labels)"
            )
            raise
        if isinstance(self.learner, Learner) and self.learner._schema:
            self.learner._label_names = data.label_names

    def _predict_table(self, table: Table) -> list[Any]:
        learner = self.learner
        rows = table.to_lists()
        try:
            if isinstance(learner, Learner) and is_custom(learner, ["predict"]):
                # `Learner.predict_rows` would bypass the overridden `predict`.
                predictions = list(map(learner.predict, rows))
            else:
                predictions = list(predict_rows(learner, rows))
        except Exception as error:
            error.add_note(
                f"{self.location} is given one sample at a time, as a plain list such as "
                f"{reprlib.repr(list(table.rows[0]))}; "
                "its predict must return that sample's label"
            )
            raise
        return validate_predictions(predictions, len(table), self.classes, self.location)

    def _format_predictor(self) -> str:
        return format_learner(self.learner)

    def _get_feature_importances(self) -> dict[int, float] | None:
        if hasattr(self.learner, "feature_importances_"):
            return dict(enumerate(map(float, self.learner.feature_importances_)))
        if isinstance(self.learner, Learner):
            return self.learner._get_feature_importances()
        return None

    def _unwrap(self) -> Any:
        return self.learner

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CustomLearner) and bool(self.learner == other.learner)
