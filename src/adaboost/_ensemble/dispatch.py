"""An ensemble's predictions for a table: by a loop if it is small, and by `fast/` if not."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import fsum
from typing import Any

from .._table import MAX_SMALL_TABLE_ROWS, Table
from ..boosting import Stump
from ..fast.prediction.votes import BatchVoter
from ..learners.base import Learner
from .voting import (
    Score,
    classify_scores,
    compute_decision_thresholds,
    compute_probabilities,
    compute_tie_tolerances,
    equalize_tied_totals,
    find_predicted_class,
    iter_staged_codes,
    iter_staged_sums,
    iter_staged_totals,
    zero_tied_sums,
)

MAX_MULTICLASS_LOOP_ROWS = 300  # With more rows, fast/ gets a learner's predictions faster.


@dataclass(frozen=True)
class PredictionDispatcher(ABC):
    """The base class of `FittedEnsemble`, which extends its vote from one row to a table.

    Each method takes a validated table, and selects the fastest implementation for its size.
    """

    classes: list[Any]
    learners: list[Learner]
    alphas: list[float]

    @abstractmethod
    def compute_score(self, predictions: Sequence[Any]) -> Score:
        """Return one row's score, from the learners' `predictions` for that row."""

    @cached_property
    def tie_tolerances(self) -> list[float]:
        """The absolute tie tolerance after each round."""
        return compute_tie_tolerances(self.alphas)

    @cached_property
    def has_only_stumps(self) -> bool:
        """Whether every learner's predictor is a `Stump`."""
        return all(isinstance(learner._predictor, Stump) for learner in self.learners)

    def is_multiclass_batch(self, table: Table) -> bool:
        """Return whether there are more than two classes, and `table` is not small."""
        return len(self.classes) > 2 and len(table) > MAX_SMALL_TABLE_ROWS

    def compute_max_votes(self) -> list[float]:
        """Return each learner's largest absolute vote. A real stump's can exceed its alpha."""
        return [
            abs(alpha) * learner._max_abs_prediction
            for learner, alpha in zip(self.learners, self.alphas)
        ]

    def predict_by_learner(self, table: Table) -> Iterator[Sequence[Any]]:
        """Yield each learner's predictions for `table`."""
        return (learner._predict_table(table) for learner in self.learners)

    def create_batch_voter(self, table: Table) -> BatchVoter:
        """Return the `fast/` implementation of the vote on `table`."""
        voters = [
            learner._predictor or learner._predict_table(table) for learner in self.learners
        ]
        return BatchVoter(table, voters, self.alphas, max_total=fsum(self.compute_max_votes()))

    # The vote after the last round

    def compute_scores(self, table: Table) -> list[Score]:
        """Return the score of each row of `table`."""
        if len(table) > MAX_SMALL_TABLE_ROWS:
            return self.compute_batch_scores(table)
        predictors = [learner._predictor for learner in self.learners if learner._predictor]
        if len(predictors) == len(self.learners):  # For one sample, this saves a call a round.
            return [
                self.compute_score([predictor.predict(x) for predictor in predictors])
                for x in table.rows
            ]
        return list(map(self.compute_score, zip(*self.predict_by_learner(table))))

    def compute_batch_scores(self, table: Table) -> list[Score]:
        """Return the score of each row of a large `table`, using `fast/`."""
        batch_voter = self.create_batch_voter(table)
        tolerance = self.tie_tolerances[-1]
        if len(self.classes) == 2:
            return zero_tied_sums(batch_voter.sum_votes(), tolerance)
        if self.has_only_stumps:
            totals_by_class = map(batch_voter.sum_stump_votes, range(len(self.classes)))
            return [equalize_tied_totals(totals, tolerance) for totals in zip(*totals_by_class)]
        return batch_voter.map_row_predictions(self.compute_score, len(self.classes))

    def predict_table_codes(self, table: Table) -> list[int]:
        """Return the predicted code of each row of `table`.

        A score has a total for every class, so a large multiclass table avoids the scores. Many
        stumps are the exception, because their scores take no longer with more rounds.
        """
        n_classes = len(self.classes)
        has_many_stumps = self.has_only_stumps and len(self.learners) > 2 * n_classes
        if has_many_stumps or not self.is_multiclass_batch(table):
            return classify_scores(self.compute_scores(table), n_classes)
        tolerance = self.tie_tolerances[-1]
        find_class = partial(find_predicted_class, self.alphas, n_classes, tolerance)
        return self.create_batch_voter(table).map_row_predictions(find_class, n_classes)

    def predict_probabilities(self, table: Table) -> list[list[float]]:
        """Return the class probabilities of each row of `table`."""
        if self.has_only_stumps or not self.is_multiclass_batch(table):
            return list(map(compute_probabilities, self.compute_scores(table)))
        return self.create_batch_voter(table).map_row_predictions(
            lambda predictions: compute_probabilities(self.compute_score(predictions)),
            len(self.classes),
        )

    # The vote after each round

    def iter_learner_predictions(self, table: Table) -> Iterator[Sequence[Any]]:
        """Yield each learner's predictions for `table`. `fast/` is used only for multiclass."""
        if len(self.classes) > 2 and len(table) > MAX_MULTICLASS_LOOP_ROWS:
            return self.create_batch_voter(table).iter_predictions()
        return self.predict_by_learner(table)

    def iter_staged_scores(self, table: Table) -> Iterator[list[Score]]:
        """Yield the score of each row of `table` after each round."""
        predictions = self.iter_learner_predictions(table)
        if len(self.classes) == 2:
            staged_sums = iter_staged_sums(predictions, self.alphas, len(table))
            return map(zero_tied_sums, staged_sums, self.tie_tolerances)
        stages = iter_staged_totals(predictions, self.alphas, len(self.classes), len(table))
        return (list(map(list.copy, scores)) for scores, _ in stages)

    def predict_staged_codes(self, table: Table) -> Iterator[Sequence[int]]:
        """Yield the predicted code of each row of `table` after each round."""
        if len(self.classes) == 2 and len(table) > MAX_SMALL_TABLE_ROWS:
            thresholds = compute_decision_thresholds(self.alphas)
            return self.create_batch_voter(table).iter_staged_signs(thresholds)
        predictions = self.iter_learner_predictions(table)
        return iter_staged_codes(predictions, self.alphas, len(self.classes), len(table))
