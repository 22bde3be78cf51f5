"""Real AdaBoost (Schapire and Singer, 1999): each leaf of a stump predicts a real number.

Read boosting.py first. There, a stump's vote has the same magnitude, alpha, for every row. Here
each leaf has its own magnitude: large for a pure leaf, and near 0 for a mixed leaf. The stump
is in learners/real_stump.py. On Example 8.1:

>>> from adaboost import RealAdaBoost, datasets
>>> first = RealAdaBoost().fit(*datasets.li_hang_example()).rounds_[0]
>>> print(first.learner, round(first.normalizer, 4))
+0.6931 if x <= 2.5 else -0.1116 0.8432
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import fsum
from typing import Self

from .._ensemble.recorder import Recorder
from .._validation.labels import validate_training_data
from .._validation.values import Dataset, Labels, Weights, validate_number
from ..boosting import (
    MAX_ALPHA,
    TIE_TOLERANCE,
    Step,
    make_last_step,
    mistakes,
    sign,
    updated_weights,
    weighted_error,
)
from ..learners.base import Learner
from ..learners.factory import LearnerFactory
from ..learners.real_stump import RealStump
from ..learners.training import TrainingSet
from ..working.real_solution import RealWorkedSolution
from .booster import Booster

MIN_SMOOTHING = 1e-300  # Much below this, 1 / s overflows.


def real_boost(
    dataset: TrainingSet,
    labels: list[int],
    new_learner: Callable[[], Learner],
    n_rounds: int,
    learning_rate: float,
    weights: list[float],
) -> Iterator[Step]:
    """Yield a `Step` for each round, like `boost` without (8.2): h(x) has its own magnitude."""
    is_negative = [y == -1 for y in labels]
    for _round in range(n_rounds):
        learner = new_learner()
        learner.fit(dataset, weights, labels)
        predictions = learner.predict_rows(dataset)  # h(x)
        error = weighted_error(weights, mistakes(list(map(sign, predictions)), labels))
        leaf_values = set(predictions)
        max_magnitude = max(map(abs, leaf_values))
        if max_magnitude <= TIE_TOLERANCE or learning_rate * max_magnitude > MAX_ALPHA:
            stop_reason = "chance" if max_magnitude <= TIE_TOLERANCE else "range"
            yield make_last_step(learner, predictions, error, weights, stop_reason)
            return
        # w exp(-y h(x)) is (8.4) for each leaf, with the constant learner +1 and alpha = h.
        products_by_leaf = {
            h: updated_weights(weights, is_negative, learning_rate * h, 1) for h in leaf_values
        }
        products = [products_by_leaf[h][i] for i, h in enumerate(predictions)]
        z = fsum(products)  # (8.5)
        weights = [product / z for product in products]
        yield Step(learner, predictions, error, learning_rate, z, weights)


def validate_smoothing(value: object) -> float | None:
    """Return `value` as a float, or None. Raise ValueError if it is out of range.

    The smoothing is added to a leaf's class weights. All weights sum to 1, so it is at most 1.
    """
    if value is None:
        return None
    smoothing = validate_number(value, "smoothing")
    if isinstance(smoothing, bool) or not MIN_SMOOTHING <= smoothing <= 1:
        raise ValueError(
            f"smoothing is {value}; it must be from {MIN_SMOOTHING} to 1, such as 0.01, or "
            "None for 1/N (with 0, a leaf with one class would predict infinity)"
        )
    return float(smoothing)


@dataclass(eq=False)
class RealAdaBoost(Booster):
    """Boosted stumps with real leaf values, for two classes. It has `AdaBoost`'s methods.

    >>> from adaboost import datasets
    >>> model = RealAdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
    >>> print(model.rounds_[0].learner)
    +0.6931 if x <= 2.5 else -0.1116
    >>> model.training_error_rate_, model.predict([1.5])
    (0.1, 1)

    Attributes:
        n_weak_learner: The number of rounds.
        learning_rate: The factor by which every leaf value is multiplied.
        verbose: Whether to print each round to standard error as it ends.
        smoothing: The s in a leaf value, ½ ln((W+ + s) / (W- + s)): Schapire and Singer's
            epsilon. It is above 0 and at most 1. None means 1/N, for N rows.
    """

    n_weak_learner: int = 5
    learning_rate: float = 1.0
    verbose: bool = False
    smoothing: float | None = None

    _solution_class = RealWorkedSolution

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_smoothing(self.smoothing)

    def fit(
        self,
        dataset: Dataset,
        labels: Labels,
        sample_weight: Weights | None = None,
        *,
        names: Iterable[str] | None = None,
    ) -> Self:
        """Fit the model from scratch, and return it. A failed fit leaves it unchanged.

        >>> RealAdaBoost().fit([[0], [1]], ["no", "yes"]).predict([0.9])
        'yes'

        Args:
            dataset: Rows of numbers or categories: lists, an array or a data frame.
            labels: One label for each row, of two classes.
            sample_weight: The first round's weights, on any scale. The N of s = 1/N counts
                the rows of nonzero weight, so a weight of 2 differs from a repeated row.
            names: The feature names, for printing and plots. A data frame supplies its own.
        """
        n_rounds, learning_rate = self._validate_params()
        create_stump = partial(RealStump, validate_smoothing(self.smoothing))
        validated = validate_training_data(dataset, labels, sample_weight, names)
        training_set = TrainingSet.from_validated(*validated)
        if len(training_set.classes) > 2:
            raise ValueError(
                f"labels has {len(training_set.classes)} classes, but RealAdaBoost takes two; "
                "use AdaBoost, which takes any number"
            )
        factory = LearnerFactory(create_stump, training_set)
        steps = real_boost(
            training_set,
            training_set.labels,
            factory.create_learner,
            n_rounds,
            learning_rate,
            training_set.initial_weights,
        )
        self._record_steps(steps, Recorder(training_set, factory, prediction_typecode="d"))
        return self
