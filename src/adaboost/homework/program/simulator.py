"""A simulator of a student's program: an AdaBoost in which any one part can be replaced."""

from collections.abc import Callable, Iterator
from itertools import compress, islice
from math import exp
from typing import Any, NamedTuple

from ...boosting import Row, learner_weight, mistakes, normalize_weights, sign, vote
from ..diagnosis.error_patterns import ErrorPattern, RoundInputs
from .stump_search import (
    NEAR_TIE_TOLERANCE,
    SearchVariant,
    SimulatedStump,
    StumpCosts,
    StumpCriterion,
    StumpMasks,
    compute_stump_impurities,
    find_near_minima,
    make_constant_predictor,
)

MIN_SIMULATED_ERROR = 1e-12  # Nearer to 0 or 1 than this, alpha depends on a program's epsilon.
MAX_SIMULATED_RUNS = 30  # With more possible runs than this, a match is too weak as evidence.


class SimulatedRun(NamedTuple):
    """One possible state of a program after a number of rounds."""

    stumps: list[SimulatedStump]
    alphas: list[float]
    next_inputs: RoundInputs  # the inputs of the next round


class SearchOutcome(NamedTuple):
    """One possible result of a stump search. A correct search stores its best stump."""

    stored_stump: SimulatedStump
    is_misclassified: list[bool]  # the search's mask for its best stump, not the stored one


def store_best_stump(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    """Return `[best]`: a correct search stores its best stump unchanged."""
    return [best]


class Simulator(NamedTuple):
    """A configurable AdaBoost. The defaults are correct, and a bug overrides one or two.

    Attributes:
        criterion: The cost that the search minimises.
        variant: How the search enumerates its candidate stumps.
        transform_dataset: Maps the training rows to the rows that the search uses.
        filter_candidates: Maps all the candidates to those that the search tries.
        store_stump: Maps the best stump and each candidate's error to the stumps that the
            program might store.
        recomputed_steps: The steps that use the stored stump's predictions, instead of the
            mask from the search.
        error_pattern: An incorrect formula that replaces one step.
        extra_rounds: The number of rounds that are run, minus the number requested.
        tie_prediction: The prediction for a vote of exactly 0, or None if it is unknown.
    """

    criterion: StumpCriterion = None
    variant: SearchVariant = SearchVariant()
    transform_dataset: Callable[[list[Row]], list[Row]] = list
    filter_candidates: Callable[[list[SimulatedStump]], list[SimulatedStump]] = list
    store_stump: Callable[[SimulatedStump, StumpCosts], list[SimulatedStump]] = store_best_stump
    recomputed_steps: tuple[str, ...] = ()
    error_pattern: ErrorPattern | None = None
    extra_rounds: int = 0
    tie_prediction: int | None = None

    def iter_runs(self, dataset: list[Row], labels: list[int]) -> Iterator[list[SimulatedRun]]:
        """Yield the possible runs of a program that is called with `n_rounds` = 1, 2, 3, ..."""
        return islice(self.simulate_rounds(dataset, labels), 1 + self.extra_rounds, None)

    def simulate_rounds(
        self, dataset: list[Row], labels: list[int]
    ) -> Iterator[list[SimulatedRun]]:
        """Yield the possible runs after 0, 1, 2, ... rounds, while they can be determined.

        Programs break ties in different ways, so a run branches wherever stumps tie.
        """
        search_rows = self.transform_dataset(dataset)
        candidates = self.filter_candidates(self.variant.list_candidates(search_rows))
        masks = {
            stump: mistakes(stump.predict_rows(search_rows), labels) for stump in candidates
        }
        uniform_weights = [1 / len(labels)] * len(labels)
        runs = [SimulatedRun([], [], RoundInputs(uniform_weights, [], signs=labels))]
        while len(runs) <= MAX_SIMULATED_RUNS:
            yield runs
            extended_runs = []
            for run in runs:
                for outcome in self.search_stumps(masks, run.next_inputs):
                    extended_run = self.extend_run(run, outcome, dataset)
                    if extended_run is None:
                        return
                    extended_runs.append(extended_run)
            runs = extended_runs

    def search_stumps(self, masks: StumpMasks, inputs: RoundInputs) -> Iterator[SearchOutcome]:
        """Yield each possible outcome of a search over the candidates in `masks`."""
        weights = self.compute_step("search", inputs, default=inputs.weights)
        errors = {stump: sum(compress(weights, mask)) for stump, mask in masks.items()}
        costs = errors
        if self.criterion:
            costs = compute_stump_impurities(self.criterion, masks, weights, inputs.signs)
        best_stumps = find_near_minima(costs)
        for best in best_stumps:
            for stored_stump in self.store_stump(best, errors):
                yield SearchOutcome(stored_stump, masks[best])

        # Some programs also try the constant predictors, and others do not.
        max_error = max(errors[best] for best in best_stumps) * (1 + NEAR_TIE_TOLERANCE)
        for label in (-1, +1):
            is_misclassified = [y != label for y in inputs.signs]
            if sum(compress(weights, is_misclassified)) <= max_error:
                yield SearchOutcome(make_constant_predictor(label), is_misclassified)

    def extend_run(
        self, run: SimulatedRun, outcome: SearchOutcome, dataset: list[Row]
    ) -> SimulatedRun | None:
        """Return `run` with one more round, whose search ended in `outcome`.

        Return None if the error is so near 0 or 1 that a program's alpha is unknown.
        """
        labels = run.next_inputs.signs
        predictions = outcome.stored_stump.predict_rows(dataset)
        inputs = run.next_inputs._replace(is_misclassified=outcome.is_misclassified)
        if "error" in self.recomputed_steps:
            inputs = inputs._replace(is_misclassified=mistakes(predictions, labels))
        error = self.compute_step("error", inputs, default=inputs.error)
        if not MIN_SIMULATED_ERROR < error < 1 - MIN_SIMULATED_ERROR:
            return None

        inputs = inputs._replace(alpha=learner_weight(error))
        alpha = self.compute_step("alpha", inputs, default=inputs.alpha)
        inputs = inputs._replace(alpha=alpha)

        products = inputs.compute_products()
        if "products" in self.recomputed_steps:
            rows = zip(inputs.weights, labels, predictions)
            products = [w * exp(-alpha * y * prediction) for w, y, prediction in rows]
        products = self.compute_step("products", inputs, default=products)
        weights = self.compute_step("weights", inputs, default=normalize_weights(products))
        next_inputs = inputs._replace(
            weights=weights,
            earlier_rounds=[*inputs.earlier_rounds, (alpha, inputs.is_misclassified)],
        )
        stumps = [*run.stumps, outcome.stored_stump]
        return SimulatedRun(stumps, [*run.alphas, alpha], next_inputs)

    def compute_step(self, step: str, inputs: RoundInputs, default: Any) -> Any:
        """Return the error pattern's result if it replaces `step`, and otherwise `default`."""
        if self.error_pattern and self.error_pattern.step == step:
            return self.error_pattern.formula(inputs)
        return default

    def predict(self, run: SimulatedRun, x: Row) -> int | None:
        """Return the prediction of `run` for `x`, or None if rounding could change it."""
        predictions = [stump.predict(x) for stump in run.stumps]
        if self.error_pattern and self.error_pattern.step == "vote":
            f = self.error_pattern.formula(run.alphas, predictions)
        else:
            f = vote(run.alphas, predictions)
        if f == 0:
            return self.tie_prediction
        if abs(f) <= NEAR_TIE_TOLERANCE * sum(map(abs, run.alphas)):
            return None
        return sign(f)
