"""The fitted state of a model: its learners, their alphas, and its rounds."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any, Self

from .._table import Table, TableSchema
from .._validation.labels import get_class_codes, validate_test_data
from .._validation.values import Dataset, Labels
from ..boosting import mistakes, vote, weighted_error
from .dispatch import PredictionDispatcher
from .rounds import Round
from .voting import (
    Score,
    classify_scores,
    equalize_tied_totals,
    iter_staged_codes,
    sum_class_votes,
)


@dataclass(frozen=True)
class FittedEnsemble(PredictionDispatcher):
    """The result of a model's `fit`. For `Bagging`, `rounds` is empty and every alpha is 1.

    `classes`, `learners`, `alphas` and the methods that predict for a table are inherited. The
    methods identify a class by its code: -1 or +1 for two classes, and 0 to K - 1 for more.
    `decode_labels` converts codes to the user's labels.
    """

    schema: TableSchema
    n_requested_rounds: int  # n_weak_learner at fit
    rounds: list[Round] = field(default_factory=list)
    learning_rate: float = 1.0
    stop_reason: str | None = field(default=None, compare=False)
    table: Table | None = field(default=None, compare=False)  # kept if small, for `explain`

    def truncate(self, m: int) -> Self:
        """Return the ensemble that a fit of `m` rounds would have produced."""
        return replace(
            self,
            n_requested_rounds=m,
            learners=self.learners[:m],
            alphas=self.alphas[:m],
            rounds=self.rounds[:m],
            stop_reason=self.stop_reason if len(self.rounds) < m else None,
        )

    def validate_test_data(self, dataset: Dataset, labels: Labels) -> tuple[Table, list[Any]]:
        """Return `dataset` and `labels`, validated against the columns and classes at fit."""
        return validate_test_data(dataset, labels, self.schema, self.classes, self.learners)

    # From the learners' predictions to a label

    def compute_score(self, predictions: Sequence[Any]) -> Score:
        """Return one row's score, from the learners' `predictions` for that row."""
        if len(self.classes) == 2:
            return vote(self.alphas, predictions)
        totals = sum_class_votes(predictions, self.alphas, len(self.classes))
        return equalize_tied_totals(totals, self.tie_tolerances[-1])

    def predict_codes(self, scores: list[Score]) -> list[int]:
        """Return the predicted code for each of `scores`."""
        return classify_scores(scores, len(self.classes))

    def decode_labels(self, codes: Iterable[int]) -> list[Any]:
        """Return the user's label for each of `codes`."""
        label_by_code = dict(zip(get_class_codes(len(self.classes)), self.classes))
        return [label_by_code[code] for code in codes]

    # The training rows, whose predictions are stored in the rounds

    @property
    def codes(self) -> list[int | None]:
        """The code of each training row's label, or None if its sample weight is 0."""
        return self.rounds[0]._row_data.labels

    def iter_staged_training_codes(self) -> Iterator[list[int]]:
        """Yield the predicted code of each training row after each round."""
        predictions = (round_._row_data.predictions for round_ in self.rounds)
        return iter_staged_codes(predictions, self.alphas, len(self.classes), len(self.codes))

    def predict_training_codes(self) -> list[int]:
        """Return the predicted code of each training row after the last round."""
        return deque(self.iter_staged_training_codes(), maxlen=1).pop()

    def compute_training_errors(self) -> list[float]:
        """Return the training error rate after each round, weighted by sample weight."""
        return self.compute_error_rates(self.iter_staged_training_codes())

    def compute_error_rates(self, stages: Iterable[list[int]]) -> list[float]:
        """Return the weighted error rate of each list of training predictions in `stages`."""
        initial_weights = self.rounds[0].weights
        max_weight = max(initial_weights)
        # Equal weights become 1, so that 3 rows in 10 give exactly 0.3.
        weights = [weight / max_weight for weight in initial_weights]
        total_weight = fsum(weights)
        return [
            weighted_error(weights, mistakes(predicted_codes, self.codes)) / total_weight
            for predicted_codes in stages
        ]
