"""The base class of all the models, with the methods that need only the vote."""

from collections.abc import Callable, Iterator
from copy import copy
from math import fsum
from operator import ne
from typing import Any, Self, overload

from .._ensemble.fitted import FittedEnsemble
from .._ensemble.voting import compute_vote_margin
from .._table import Table
from .._validation.labels import encode_known_labels, encode_labels
from .._validation.tables import validate_samples, validate_table
from .._validation.values import Dataset, Label, Labels, NotFittedError, Sample, validate_count


class Ensemble:
    """A model that predicts by a vote of weak learners.

    A subclass defines `n_weak_learner`, and a `fit` that sets `_fit_result` only on success.
    """

    n_weak_learner: int
    _fit_result: FittedEnsemble | None = None

    @property
    def _fitted(self) -> FittedEnsemble:
        """The fitted ensemble. Access before `fit` raises NotFittedError.

        This is internal to the package: plots and the scikit-learn adapter read it. It is not
        public, because `FittedEnsemble` does not validate its input.
        """
        if self._fit_result is None:
            raise NotFittedError(type(self).__name__)
        return self._fit_result

    def _apply_to_samples(
        self, x: Sample | Dataset, compute: Callable[[Table], list[Any]]
    ) -> Any:
        """Apply `compute` to `x` as a table. Return one result if `x` is one sample."""
        ensemble = self._fitted
        table, is_single_sample = validate_samples(x, ensemble.schema, ensemble.learners)
        results = compute(table)
        return results[0] if is_single_sample else results

    def _validate_and_copy(self, dataset: Dataset) -> Table:
        """Return a validated copy of `dataset`, which later changes to it cannot affect."""
        ensemble = self._fitted
        return validate_table(dataset, ensemble.schema, learners=ensemble.learners).copy()

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    @property
    def classes_(self) -> list[Label]:
        """The class labels at `fit`, in ascending order. Of two, the first is the book's -1.

        >>> from adaboost import AdaBoost
        >>> AdaBoost().fit([[0], [1]], ["yes", "no"]).classes_
        ['no', 'yes']
        """
        return list(self._fitted.classes)

    @overload
    def predict(self, x: Sample) -> Label: ...  # type: ignore[overload-overlap]
    @overload
    def predict(self, x: Dataset) -> list[Label]: ...
    def predict(self, x: Sample | Dataset) -> object:
        """Return the predicted label of one sample, or a list of labels for a table.

        A tied vote gives +1 with two classes, and the lowest label with more.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> model.predict([1.5]), model.predict([[1.5], [4]])
        (1, [1, -1])

        Args:
            x: One sample, or a table of samples.
        """
        ensemble = self._fitted
        return self._apply_to_samples(
            x, lambda table: ensemble.decode_labels(ensemble.predict_table_codes(table))
        )

    def score(self, dataset: Dataset, labels: Labels) -> float:
        """Return the accuracy: the fraction of `dataset` that is classified correctly.

        >>> from adaboost import AdaBoost, datasets
        >>> dataset, labels = datasets.li_hang_example()
        >>> AdaBoost(n_weak_learner=1).fit(dataset, labels).score(dataset, labels)
        0.7

        Args:
            dataset: Rows with the same columns as at `fit`.
            labels: The true label of each row, in the same encoding as at `fit`.
        """
        table, true_labels = self._fitted.validate_test_data(dataset, labels)
        n_misclassified: int = sum(map(ne, self.predict(table.to_lists()), true_labels))
        return (len(true_labels) - n_misclassified) / len(true_labels)

    def margins(self, dataset: Dataset, labels: Labels) -> list[float]:
        """Return the normalised margin of each row of `dataset`, from -1 to 1.

        The margin is the vote for the true label minus the largest vote for another label, as a
        fraction of the total vote. It is 1 if every learner is correct, and a negative margin
        means that the model misclassifies the row. In `Bagging`, the votes are equal.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> [round(m, 3) for m in model.margins([[0], [0]], [+1, -1])]
        [0.176, -0.176]

        Args:
            dataset: Rows with the same columns as at `fit`.
            labels: The true label of each row, in the same encoding as at `fit`.
        """
        ensemble = self._fitted
        table, true_labels = ensemble.validate_test_data(dataset, labels)
        codes = encode_known_labels(true_labels, ensemble.classes)
        scores = ensemble.compute_scores(table)
        max_total = fsum(ensemble.compute_max_votes())
        margins = map(compute_vote_margin, scores, codes)
        # Rounding error can put a fraction just outside [-1, 1].
        return [max(-1.0, min(1.0, margin / max_total)) for margin in margins]

    def staged_predict(self, dataset: Dataset) -> Iterator[list[Label]]:
        """Yield the predicted labels for `dataset` after each round, in one pass.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> list(model.staged_predict([[4], [7]]))
        [[-1, -1], [1, 1], [-1, 1]]

        Args:
            dataset: Rows with the same columns as at `fit`.
        """
        table = self._validate_and_copy(dataset)
        return map(self._fitted.decode_labels, self._fitted.predict_staged_codes(table))

    def error_curve(self, dataset: Dataset, labels: Labels) -> list[float]:
        """Return the error rate on `dataset` after each round, computed in one pass.

        >>> from adaboost import AdaBoost, datasets
        >>> dataset, labels = datasets.li_hang_example()
        >>> AdaBoost(n_weak_learner=3).fit(dataset, labels).error_curve(dataset, labels)
        [0.3, 0.3, 0.0]

        Args:
            dataset: Rows with the same columns as at `fit`.
            labels: The true label of each row, in the same encoding as at `fit`.
        """
        ensemble = self._fitted
        table, true_labels = ensemble.validate_test_data(dataset, labels)
        true_codes = encode_labels(true_labels, ensemble.classes)
        return [
            sum(map(ne, predicted_codes, true_codes)) / len(table)
            for predicted_codes in ensemble.predict_staged_codes(table)
        ]

    def truncated(self, m: int) -> Self:
        """Return a model of the first `m` rounds, without refitting.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> model.predict([7]), model.truncated(1).predict([7])
        (1, -1)

        Args:
            m: The number of rounds to keep.
        """
        m = validate_count(m, "m")
        ensemble = self._fitted
        if m > ensemble.n_requested_rounds:
            raise ValueError(
                f"m is {m} but the model was fitted with "
                f"n_weak_learner={ensemble.n_requested_rounds}; "
                "pass an m of at most that value, or fit again with more rounds"
            )
        model = copy(self)
        model.n_weak_learner = m
        model._fit_result = ensemble.truncate(m)
        return model
