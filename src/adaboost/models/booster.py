"""The base class of `AdaBoost` and `RealAdaBoost`, with the methods that read the rounds."""

import sys
from collections.abc import Iterable, Iterator
from typing import overload

from .._ensemble.recorder import Recorder
from .._ensemble.rounds import Round
from .._ensemble.voting import Score
from .._rendering.blocks import format_decimal, format_one_line
from .._validation.tables import validate_row_names
from .._validation.values import Dataset, Label, Sample, validate_count, validate_learning_rate
from ..boosting import Step, normalize_weights
from ..working.books import validate_book
from ..working.report import Report
from ..working.solution import WorkedSolution
from .ensemble import Ensemble


class Booster(Ensemble):
    """A model that is fitted round by round.

    A subclass defines the parameters below, and a `fit` that calls `_record_steps`.
    """

    learning_rate: float
    verbose: bool
    _solution_class = WorkedSolution  # the class that formats the result of `explain`

    def __post_init__(self) -> None:
        self._validate_params()

    def _validate_params(self) -> tuple[int, float]:
        """Return the validated round count and learning rate, which can change between fits."""
        n_rounds = validate_count(self.n_weak_learner, "n_weak_learner")
        return n_rounds, validate_learning_rate(self.learning_rate)

    def _record_steps(self, steps: Iterable[Step], recorder: Recorder) -> None:
        """Consume `steps` and store the fitted ensemble. If `verbose`, print each round."""
        n_rounds, learning_rate = self._validate_params()
        for m, step in enumerate(steps, 1):
            round_ = recorder.record_step(step)
            if self.verbose and round_:
                print(
                    f"round {m}/{n_rounds}: e {format_decimal(round_.error)}, "
                    f"alpha {format_decimal(round_.alpha)}, {format_one_line(round_.learner)}",
                    file=sys.stderr,
                )
        self._fit_result = recorder.build_ensemble(n_rounds, learning_rate)
        stop_reason = self._fit_result.stop_reason
        if self.verbose and stop_reason:
            print(stop_reason, file=sys.stderr)

    @overload
    def decision_function(self, x: Sample) -> float | list[float]: ...  # type: ignore[overload-overlap]
    @overload
    def decision_function(self, x: Dataset) -> list[float] | list[list[float]]: ...
    def decision_function(self, x: Sample | Dataset) -> object:
        """Return the book's f(x), not normalised; for multiclass, each class's total vote.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> round(model.decision_function([0]), 4)  # 0.4236 + 0.6496 - 0.7520
        0.3213

        Args:
            x: One sample, which gives one result, or a table, which gives a list of results.
        """
        return self._apply_to_samples(x, self._fitted.compute_scores)

    def staged_decision_function(self, dataset: Dataset) -> Iterator[list[Score]]:
        """Yield `decision_function` for `dataset` after each round, in one pass.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> [round(f, 4) for [f] in model.staged_decision_function([[0]])]
        [0.4236, 1.0733, 0.3213]

        Args:
            dataset: Rows with the same columns as at `fit`.
        """
        return self._fitted.iter_staged_scores(self._validate_and_copy(dataset))

    @overload
    def predict_proba(self, x: Sample) -> list[float]: ...  # type: ignore[overload-overlap]
    @overload
    def predict_proba(self, x: Dataset) -> list[list[float]]: ...
    def predict_proba(self, x: Sample | Dataset) -> object:
        """Return the probability of each class, in the order of `classes_`.

        With two classes, the probability of +1 is 1 / (1 + exp(-2 f)). With more, the
        probabilities are the softmax of twice the total votes.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> [round(p, 3) for p in model.predict_proba([0])]
        [0.345, 0.655]

        Args:
            x: One sample, which gives one list, or a table, which gives a list for each row.
        """
        return self._apply_to_samples(x, self._fitted.predict_probabilities)

    def explain(
        self, row_names: Iterable[object] | None = None, book: str = "Li Hang"
    ) -> Report:
        """Return the worked solution in the notation of `book`. A notebook typesets it.

        The result's `latex()` and `markdown()` return the source for a handout. For up to 30
        rows, the first 20 rounds are shown in full, with exact fractions while those are short,
        and each row's f(x) and label come last. Otherwise each round is shown on one line.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.li_hang_example())
        >>> print(*model.explain(row_names=range(1, 11)).splitlines()[4:8], sep="\\n")
        G1(x) = +1 if x <= 2.5 else -1
        tied with: +1 if x <= 8.5 else -1
        wrong rows: 7, 8, 9
        e1 = 3/10 = 0.3000

        Args:
            row_names: The name of each row in the exercise. By default, its index from 0.
            book: The book whose symbols, alpha and weights to use: "Li Hang", "Zhou", "ESL" or
                "Bishop".
        """
        names = validate_row_names(row_names, len(self._fitted.codes))
        return self._solution_class(self._fitted, names, validate_book(book)).build_report()

    @property
    def rounds_(self) -> list[Round]:
        """The `Round` of each learner in the model. There are fewer after an early stop.

        >>> from adaboost import AdaBoost
        >>> len(AdaBoost(n_weak_learner=50).fit([[0], [1]], [-1, +1]).rounds_)
        1
        """
        return list(self._fitted.rounds)

    @property
    def stop_reason_(self) -> str | None:
        """The reason why boosting stopped early, or None if every round ran.

        >>> from adaboost import AdaBoost
        >>> AdaBoost().fit([[0], [1]], [-1, +1]).stop_reason_
        "Round 1's learner makes no mistakes, so it decides the vote alone."
        """
        return self._fitted.stop_reason

    @property
    def predict_labels_(self) -> list[Label] | None:
        """The predicted label of each training row, or None before `fit`.

        >>> from adaboost import AdaBoost
        >>> AdaBoost(n_weak_learner=1).fit([[0], [1], [2]], ["a", "b", "a"]).predict_labels_
        ['a', 'b', 'b']
        """
        ensemble = self._fit_result
        return ensemble.decode_labels(ensemble.predict_training_codes()) if ensemble else None

    @property
    def training_error_rate_(self) -> float | None:
        """The training error rate, weighted by sample weight, or None before `fit`.

        >>> from adaboost import AdaBoost, datasets
        >>> AdaBoost(n_weak_learner=2).fit(*datasets.li_hang_example()).training_error_rate_
        0.3
        """
        ensemble = self._fit_result
        if ensemble is None:
            return None
        [error_rate] = ensemble.compute_error_rates([ensemble.predict_training_codes()])
        return error_rate

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's fraction of the total vote.

        A stump's alpha is assigned to its feature. A tree's alpha is divided in proportion to
        the impurity decrease. Learners that report no feature are excluded: constants, rules,
        and custom learners without `feature_importances_`. If all the learners are excluded,
        every importance is 0.

        >>> from adaboost import AdaBoost, datasets
        >>> model = AdaBoost(n_weak_learner=3).fit(*datasets.toy_example())
        >>> [round(importance, 2) for importance in model.feature_importances_]
        [0.54, 0.46]
        """
        ensemble = self._fitted
        totals = [0.0] * ensemble.schema.feature_count
        for learner, max_vote in zip(ensemble.learners, ensemble.compute_max_votes()):
            importances = learner._get_feature_importances() or {}
            for feature, importance in importances.items():
                totals[feature] += max_vote * importance
        return normalize_weights(totals) if any(totals) else totals
