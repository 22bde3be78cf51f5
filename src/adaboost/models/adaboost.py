"""The `AdaBoost` class, which validates the input, calls `boost` and stores the rounds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from .._ensemble.recorder import Recorder
from .._validation.labels import validate_training_data
from .._validation.values import Dataset, Labels, Weights
from ..boosting import boost
from ..learners.factory import LearnerFactory, LearnerSource
from ..learners.stumps import DecisionStump
from ..learners.training import TrainingSet
from .booster import Booster


@dataclass(eq=False)
class AdaBoost(Booster):
    """AdaBoost as the textbooks state it, for two classes or more (multiclass, by SAMME).

    >>> dataset = [[0], [1], [2], [3], [4], [5], [6], [7], [8], [9]]
    >>> labels = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    >>> model = AdaBoost(n_weak_learner=3).fit(dataset, labels)
    >>> [round(r.alpha, 4) for r in model.rounds_]
    [0.4236, 0.6496, 0.752]
    >>> model.training_error_rate_, model.predict([1.5])
    (0.0, 1)

    Attributes:
        weak_learner: A learner class, a function without arguments that returns a learner,
            or a configured learner such as `DecisionTree(max_depth=2)`. Each round gets a
            new learner. If the learner has a `seed`, each round's seed is derived from it.
        n_weak_learner: The number of rounds.
        learning_rate: The factor by which every alpha is multiplied. The books use 1.
        verbose: Whether to print each round to standard error as it ends.
    """

    weak_learner: LearnerSource = DecisionStump
    n_weak_learner: int = 5
    learning_rate: float = 1.0
    verbose: bool = False

    def fit(
        self,
        dataset: Dataset,
        labels: Labels,
        sample_weight: Weights | None = None,
        *,
        names: Iterable[str] | None = None,
    ) -> Self:
        """Fit the model from scratch, and return it. A failed fit leaves it unchanged.

        >>> model = AdaBoost().fit([[0], [1], [10]], [-1, -1, 1], [1, 0, 1], names=["age"])
        >>> print(model.rounds_[0].learner)
        -1 if age <= 5 else +1

        Args:
            dataset: Rows of numbers or categories: lists, an array or a data frame.
            labels: One label for each row.
            sample_weight: The first round's weights, on any scale. A weight of 2 is
                equivalent to repeating the row, and a weight of 0 to omitting it.
            names: The feature names, for printing and plots. A data frame supplies its own.
        """
        n_rounds, learning_rate = self._validate_params()
        validated = validate_training_data(dataset, labels, sample_weight, names)
        training_set = TrainingSet.from_validated(*validated)
        factory = LearnerFactory(self.weak_learner, training_set)
        steps = boost(
            training_set,
            training_set.labels,
            factory.create_learner,
            n_rounds,
            learning_rate,
            training_set.initial_weights,
        )
        typecode = "b" if len(training_set.classes) < 128 else "i"  # one byte, if the codes fit
        self._record_steps(steps, Recorder(training_set, factory, typecode))
        return self
