"""Builds a `FittedEnsemble` from the steps of the boosting loop, with its stop reason."""

from array import array
from collections.abc import Sequence
from math import exp, fsum, isinf
from struct import Struct
from typing import cast

from .._table import MAX_SMALL_TABLE_ROWS
from ..boosting import MAX_DRAWS, Step, sign
from ..learners.base import Learner
from ..learners.factory import LearnerFactory
from ..learners.training import TrainingSet
from .fitted import FittedEnsemble
from .rounds import Round, RowData

EARLY_STOP_MESSAGES = {
    "perfect": "Round {m}'s learner makes no mistakes, so it decides the vote alone.",
    "opposite": "Round {m}'s learner is wrong on every row, so its opposite decides the vote.",
    "chance": "Round {m}'s learner was no better than chance, so it was dropped.",
    "range": "In round {m} the weights grew too uneven for floating point, so its learner "
    "was dropped; a smaller learning_rate avoids this.",
}
FIRST_ROUND_ERROR_MESSAGES = {
    "chance": "in round 1 no {learner} does better than chance on dataset, so there is "
    "nothing to boost; try a stronger learner, such as AdaBoost(DecisionTree(max_depth=2)).",
    "range": "in round 1 exp(alpha) is too large for floating point; use a smaller "
    "learning_rate, or less uneven sample weights.",
}
IDENTICAL_DRAWS_HINT = (
    f" All {MAX_DRAWS} draws were identical copies; if the learner is meant to be random, give "
    "it a `seed` attribute and draw from that in its fit, so that each copy gets its own."
)


class Recorder:
    """The rounds of a fit that is in progress.

    `prediction_typecode` is the `array` type code in which the predictions are stored.
    """

    def __init__(
        self, training_set: TrainingSet, factory: LearnerFactory, prediction_typecode: str
    ) -> None:
        self.training_set = training_set
        self.codes: list[int | None] = training_set.expand_to_source(training_set.labels, None)
        self.factory = factory
        self.prediction_typecode = prediction_typecode
        self.learners: list[Learner] = []
        self.rounds: list[Round] = []
        initial_weights = training_set.expand_to_source(training_set.initial_weights, 0.0)
        self.weights = pack_array(initial_weights, "d")  # the weights of the next round
        self.stop_reason: str | None = None

    def record_step(self, step: Step) -> Round | None:
        """Store `step` and return its round, or return None if its learner has no vote."""
        learner = cast(Learner, step.learner)  # The factory creates only this type.
        if step.stop:
            self.record_stop_reason(learner, step.stop)
            if not isinf(step.alpha):
                return None
            step = self.replace_infinite_alpha(step)
        previous_bound = self.rounds[-1].bound if self.rounds else 1.0
        bound = step.z * previous_bound
        row_data = self.build_row_data(learner, step)
        round_ = Round(learner._unwrap(), step.error, step.alpha, step.z, bound, row_data)
        self.rounds.append(round_)
        self.learners.append(learner)
        self.weights = row_data.next_weights
        self.factory.finish_round(learner, step.predictions)
        return round_

    def replace_infinite_alpha(self, step: Step) -> Step:
        """Return `step` with a finite alpha that outweighs all the previous alphas together."""
        magnitude = 1 + fsum(abs(round_.alpha) for round_ in self.rounds)
        error = float(round(step.error))  # exactly 0 or 1
        return step._replace(error=error, alpha=sign(step.alpha) * magnitude, z=exp(-magnitude))

    def build_row_data(self, learner: Learner, step: Step) -> RowData:
        """Return the predictions and weights of `step`, including the rows of zero weight."""
        training_set = self.training_set
        predictions = step.predictions
        next_weights = training_set.expand_to_source(step.next_weights, 0.0)
        if len(training_set) < len(training_set.source_table):
            predictions = learner._predict_table(training_set.source_table)
        return RowData(
            n_classes=len(training_set.classes),
            labels=self.codes,
            predictions=pack_array(predictions, self.prediction_typecode),
            weights=self.weights,
            next_weights=pack_array(next_weights, "d"),
        )

    def record_stop_reason(self, learner: Learner, reason: str) -> None:
        """Store the message for `reason`. Raise ValueError if the ensemble would be empty."""
        hint = ""
        if reason == "chance" and self.factory.has_identical_draws():
            hint = IDENTICAL_DRAWS_HINT
        if reason in FIRST_ROUND_ERROR_MESSAGES and not self.rounds:
            message = FIRST_ROUND_ERROR_MESSAGES[reason]
            raise ValueError(message.format(learner=learner._get_type_name()) + hint)
        self.stop_reason = EARLY_STOP_MESSAGES[reason].format(m=len(self.rounds) + 1) + hint

    def build_ensemble(self, n_requested_rounds: int, learning_rate: float) -> FittedEnsemble:
        """Return the fitted ensemble. Call this after the last step."""
        table = self.training_set.source_table
        ensemble = FittedEnsemble(
            classes=self.training_set.source_classes,
            learners=self.learners,
            alphas=[round_.alpha for round_ in self.rounds],
            schema=table.schema,
            n_requested_rounds=n_requested_rounds,
            rounds=self.rounds,
            learning_rate=learning_rate,
            stop_reason=self.stop_reason,
            table=table.copy() if len(table) <= MAX_SMALL_TABLE_ROWS else None,
        )
        return ensemble.truncate(n_requested_rounds)  # A stop in the last round is not early.


def pack_array(values: Sequence[float], typecode: str) -> Sequence[float]:
    """Return `values` as an `array`. `Struct.pack` fills it three times as fast as `array`."""
    return array(typecode, Struct(f"{len(values)}{typecode}").pack(*values))
