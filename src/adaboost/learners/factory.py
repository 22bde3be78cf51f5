"""Creation of a new learner for each round."""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from numbers import Integral
from random import Random
from typing import Any

from .._validation.learners import (
    check_needs_no_arguments,
    check_prediction_unchanged,
    make_reused_learner_error,
)
from ..boosting import MAX_DRAWS, BaseWeakLearner, mistakes
from .base import Learner, is_custom
from .custom import CustomLearner
from .training import TrainingSet

# A learner class, a factory function, or a configured learner to clone.
LearnerSource = Callable[[], BaseWeakLearner] | BaseWeakLearner


def clone_learner(source: Any, m: int, draw: object) -> Learner:
    """Return a new learner for round `m` from `source`, wrapped if it is user-defined.

    If the learner has an integer `seed`, it gets a new one, derived from that and `draw`.
    """
    if isinstance(source, type) or (callable(source) and not hasattr(source, "fit")):
        try:
            learner = source()
        except TypeError:
            check_needs_no_arguments(source)
            raise
    elif is_custom(source):
        learner = deepcopy(source)
    else:
        learner = copy(source)  # Built-in learners never mutate the objects that they hold.
    seed = getattr(learner, "seed", None)
    if isinstance(seed, Integral):
        # Unlike an assignment, this also works on a frozen dataclass.
        object.__setattr__(learner, "seed", Random(f"{seed} {draw}").getrandbits(31))
    clone: Learner = CustomLearner(learner, m) if is_custom(learner) else learner
    clone._round_number = m
    return clone


class LearnerFactory:
    """The factory for one fit's learners, which checks that they share no state."""

    def __init__(self, source: LearnerSource, data: TrainingSet) -> None:
        self.source = source
        self.data = data
        self.round_number = 1
        self.learners_by_id: dict[int, Learner] = {}  # The key is id(learner._unwrap()).
        # The first learner that `check_no_shared_state` received, with its predictions.
        self.baseline: tuple[Learner, Sequence[Any]] | None = None

    def create_learner(self) -> Learner:
        """Return a new learner. A round requests another if the previous one is at chance."""
        learner = clone_learner(self.source, self.round_number, draw=len(self.learners_by_id))
        if id(learner._unwrap()) in self.learners_by_id:
            raise make_reused_learner_error(learner._get_type_name(), self.round_number)
        self.learners_by_id[id(learner._unwrap())] = learner
        return learner

    def finish_round(self, learner: Learner, predictions: Sequence[Any] | None = None) -> None:
        """Accept `learner` for this round. Pass its training `predictions` if available."""
        if learner._predictor is None:  # Built-in stumps and trees share no state.
            predictions = predictions or learner._predict_table(self.data.table)
            self.check_no_shared_state(learner, predictions)
        self.round_number += 1

    def check_no_shared_state(self, learner: Learner, predictions: Sequence[Any]) -> None:
        """Raise ValueError if fitting `learner` changed the first learner through shared state.

        In that case the first learner reproduces `predictions`, so it is enough to test one row
        on which the two learners differed.
        """
        if self.baseline is None:
            self.baseline = learner, predictions
            return
        first_learner, first_predictions = self.baseline
        is_different = mistakes(predictions, first_predictions)
        if any(is_different):
            row = is_different.index(True)
            [new_prediction] = first_learner._predict_table(self.data.table.take([row]))
            check_prediction_unchanged(
                first_learner._get_type_name(),
                first_predictions[row],
                new_prediction,
                self.round_number,
            )

    def has_identical_draws(self) -> bool:
        """Return whether the last `MAX_DRAWS` learners are custom and predict identically."""
        draws = list(self.learners_by_id.values())[-MAX_DRAWS:]
        if not all(isinstance(learner, CustomLearner) for learner in draws):
            return False
        predictions = [learner._predict_table(self.data.table) for learner in draws]
        return predictions.count(predictions[0]) == MAX_DRAWS
