"""Bagging, for comparison: the same learners, but fitted independently and voting equally."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from .._ensemble.fitted import FittedEnsemble
from .._validation.labels import validate_training_data
from .._validation.values import Dataset, Labels, create_rng, validate_count
from ..boosting import BaseWeakLearner
from ..learners.factory import LearnerFactory, LearnerSource
from ..learners.stumps import DecisionStump
from ..learners.training import TrainingSet
from .ensemble import Ensemble


@dataclass(eq=False)
class Bagging(Ensemble):
    """An equal vote of learners that are fitted to bootstrap samples (Zhou, Figure 8.5).

    Averaging reduces variance, not bias. Stumps misclassify similar rows, so bagging them has
    little effect, while boosting makes each stump correct the previous ones.

    >>> from adaboost import AdaBoost, datasets
    >>> train, test = datasets.disc(seed=0), datasets.disc(seed=1)
    >>> Bagging(n_weak_learner=50).fit(*train).score(*test) < 0.8
    True
    >>> AdaBoost(n_weak_learner=50).fit(*train).score(*test) > 0.9
    True

    Attributes:
        weak_learner: As for `AdaBoost`.
        n_weak_learner: The number of learners.
        seed: The random seed of the bootstrap samples.
    """

    weak_learner: LearnerSource = DecisionStump
    n_weak_learner: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        validate_count(self.n_weak_learner, "n_weak_learner")

    def fit(
        self, dataset: Dataset, labels: Labels, *, names: Iterable[str] | None = None
    ) -> Self:
        """Fit each learner to n rows drawn with replacement, and return the model.

        >>> Bagging().fit([[0], [1], [2], [7], [8], [9]], list("aaabbb")).predict([[0], [9]])
        ['a', 'b']

        Args:
            dataset: Rows of numbers or categories: lists, an array or a data frame.
            labels: One label for each row.
            names: The feature names, for printing and plots. A data frame supplies its own.
        """
        n_learners = validate_count(self.n_weak_learner, "n_weak_learner")
        validated = validate_training_data(dataset, labels, names=names)
        training_set = TrainingSet.from_validated(*validated)
        factory = LearnerFactory(self.weak_learner, training_set)
        rng = create_rng(self.seed)

        def draw_bootstrap_sample() -> list[int]:
            return rng.choices(range(len(training_set)), k=len(training_set))

        learners = []
        for _round in range(n_learners):
            learner = factory.create_learner()
            learner._fit_random_sample(training_set, draw_bootstrap_sample)
            learners.append(learner)
            factory.finish_round(learner)
        self._fit_result = FittedEnsemble(
            classes=training_set.source_classes,
            learners=learners,
            alphas=[1.0] * n_learners,
            schema=training_set.table.schema,
            n_requested_rounds=n_learners,
        )
        return self

    @property
    def learners_(self) -> list[BaseWeakLearner]:
        """The fitted learners. They differ only because their bootstrap samples differ.

        >>> from adaboost.datasets import watermelon
        >>> len({str(stump) for stump in Bagging().fit(*watermelon()).learners_}) > 1
        True
        """
        return [learner._unwrap() for learner in self._fitted.learners]
