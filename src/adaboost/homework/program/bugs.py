"""The known bugs. Each has a cause, and a simulator for each way of implementing it."""

from collections.abc import Iterator
from itertools import product
from math import log

from ...boosting import Row
from ..diagnosis.error_patterns import (
    BINARY_PATTERNS,
    ERROR_PATTERNS,
    ROW_OMITTED,
    VOTE_PATTERNS,
    ErrorPattern,
)
from .simulator import Simulator
from .stump_search import (
    STUMP_CRITERIA,
    SearchVariant,
    SimulatedStump,
    StumpCosts,
    make_constant_predictor,
)

SEARCH_VARIANTS = [
    SearchVariant(*options) for options in product([False, True], [False, True], [-1, +1])
]
# After the search, a program either reuses the search's mask of misclassified rows, or
# recomputes it from the stored stump: for the update only, or for the error too.
RECOMPUTED_STEP_OPTIONS = [(), ("products",), ("error", "products")]
# A search flips a stump whose error exceeds 1/2. An error of exactly 1/2 can round either way.
FLIP_ERROR_LIMITS = [0.4999, 0.5001]

SMALL_ALPHA_CAUSE = "alpha is too small, as with a learning rate below 1; use a rate of 1"

# fmt: off
PROGRAM_ONLY_PATTERNS = [  # These error patterns do not occur in a calculation on paper.
    ErrorPattern("search", lambda inputs: [1.0] * len(inputs.weights),
                 "the search ignores the weights, so it finds the same stump in every round"),
    ErrorPattern("alpha", lambda inputs: log(inputs.error) / 2,
                 "alpha is negative for some other reason, although the error is below 1/2"),
    ErrorPattern("alpha", lambda inputs: inputs.alpha * 0.5, SMALL_ALPHA_CAUSE),
    ErrorPattern("alpha", lambda inputs: inputs.alpha * 0.1, SMALL_ALPHA_CAUSE),
    ErrorPattern("vote", lambda alphas, predictions: alphas[0] * predictions[0],
                 "only the first round counts, as when a return is inside the loop"),
    ErrorPattern("vote", lambda alphas, predictions: sum(alphas) * predictions[-1],
                 "every round stores the same stump object, so the last fit replaces all the "
                 "others"),
]
# fmt: on


def iter_known_bugs() -> Iterator[tuple[str, Simulator]]:
    """Yield `(cause, simulator)` pairs, in the order in which the report lists the causes."""
    for pattern in [
        *ERROR_PATTERNS,
        *BINARY_PATTERNS,
        *VOTE_PATTERNS,
        *PROGRAM_ONLY_PATTERNS,
        ROW_OMITTED,
    ]:
        # An incorrect vote can produce exact ties. A program has one prediction for all ties.
        tie_predictions = [-1, 0, +1] if pattern.step == "vote" else [None]
        for criterion, prediction in product(STUMP_CRITERIA, tie_predictions):
            simulator = Simulator(criterion, error_pattern=pattern, tie_prediction=prediction)
            yield pattern.cause, simulator

    for criterion in STUMP_CRITERIA:
        yield "it runs one round more than n_rounds", Simulator(criterion, extra_rounds=+1)
        yield "it runs one round fewer than n_rounds", Simulator(criterion, extra_rounds=-1)
        for cause, filter_candidates in SKIPPED_FEATURE_BUGS:
            yield cause, Simulator(criterion, filter_candidates=filter_candidates)

    for variant in SEARCH_VARIANTS:
        simulator = Simulator(variant=variant, filter_candidates=select_first_polarity)
        yield ONE_POLARITY_CAUSE, simulator
        for steps in RECOMPUTED_STEP_OPTIONS:
            simulator = Simulator(variant=variant, recomputed_steps=steps)
            for cause, store_stump in STORED_STUMP_BUGS:
                yield cause, simulator._replace(store_stump=store_stump)
            yield SIGN_FUNCTION_CAUSE, simulator._replace(filter_candidates=use_sign_function)
            sweep_simulator = simulator._replace(
                transform_dataset=perturb_equal_values, store_stump=store_unperturbed_threshold
            )
            yield EQUAL_VALUES_CAUSE, sweep_simulator


# Bugs in the candidates: values for `Simulator.filter_candidates`.


def select_first_polarity(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    return candidates[::2]


def skip_first_feature(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    return [stump for stump in candidates if stump.feature > 0]


def skip_last_feature(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    return [stump for stump in candidates if stump.feature < candidates[-1].feature]


def select_first_feature(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    return [stump for stump in candidates if stump.feature == 0]


def select_first_two_features(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    return [stump for stump in candidates if stump.feature < 2]


def use_sign_function(candidates: list[SimulatedStump]) -> list[SimulatedStump]:
    """Return `candidates` with a prediction of 0 at the threshold, as sign(x - t) has."""
    return [stump._replace(prediction_at=0) for stump in candidates]


# A sweep that splits after every sorted row, even between equal values.


def perturb_equal_values(dataset: list[Row]) -> list[Row]:
    """Return `dataset` as such a sweep treats it, with equal values made slightly different."""
    return [[value + i * 1e-6 for value in x] for i, x in enumerate(dataset)]


def store_unperturbed_threshold(
    best: SimulatedStump, errors: StumpCosts
) -> list[SimulatedStump]:
    """Remove the perturbation: the stored stump cannot separate the equal values."""
    return [best._replace(threshold=round(best.threshold, 4))]


# Bugs that find the best stump but store another: values for `Simulator.store_stump`.


def store_incomplete_flip(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    """Use the first polarity's prediction at the threshold, whichever polarity `best` has."""
    first, *_ = errors
    return [best._replace(prediction_at=first.prediction_at)]


def store_sign_function(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    return use_sign_function([best])


def store_one_label(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    return [make_constant_predictor(best.prediction_at)]


def store_last_feature(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    *_, last = errors
    return [best._replace(feature=last.feature)]


def store_last_threshold(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    *_, last = errors
    return [best._replace(threshold=last.threshold)]


def store_last_threshold_of_feature(
    best: SimulatedStump, errors: StumpCosts
) -> list[SimulatedStump]:
    thresholds = [stump.threshold for stump in errors if stump.feature == best.feature]
    return [best._replace(threshold=thresholds[-1])]


def store_last_polarity(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    """Use the last polarity of a search that loops over both polarities."""
    *_, last = errors
    return [copy_polarity(last, best)]


def store_last_flip(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    """Use the last polarity of a search that flips a stump whose error exceeds 1/2."""
    *_, last, flipped = errors
    sources = {flipped if errors[last] > limit else last for limit in FLIP_ERROR_LIMITS}
    return [copy_polarity(source, best) for source in sources]


def store_earlier_flip(best: SimulatedStump, errors: StumpCosts) -> list[SimulatedStump]:
    """Use the polarity of a search that flips at an error above 1/2, and never resets it."""
    candidates = list(errors)
    first, flipped, *_ = candidates
    candidates_up_to_best = select_first_polarity(candidates[: candidates.index(best) + 1])
    max_error = max(errors[stump] for stump in candidates_up_to_best)
    sources = {flipped if max_error > limit else first for limit in FLIP_ERROR_LIMITS}
    return [copy_polarity(source, best) for source in sources]


def copy_polarity(source: SimulatedStump, target: SimulatedStump) -> SimulatedStump:
    """Return `target` with the polarity of `source`."""
    if target.prediction_below == source.prediction_below:
        return target
    return target.flip_polarity()


ONE_POLARITY_CAUSE = "the search tries only one polarity; try both labels on each side"
EQUAL_VALUES_CAUSE = "the search tries a split between two equal values; skip those"
SIGN_FUNCTION_CAUSE = (
    "a stump predicts 0 for a row on its threshold, as sign(x - t) does; compare with < or <="
)
INCOMPLETE_FLIP_CAUSE = (
    "a flipped stump misplaces its threshold; the opposite of x < t is x >= t"
)
LAST_TRIED_CAUSE = "the search stores the last {} that it tried, and not the best stump's"

SKIPPED_FEATURE_BUGS = [
    ("the search skips the first feature", skip_first_feature),
    ("the search skips the last feature", skip_last_feature),
    ("the search tries only the first feature", select_first_feature),
    ("the search tries only the first two features", select_first_two_features),
]
STORED_STUMP_BUGS = [
    (INCOMPLETE_FLIP_CAUSE, store_incomplete_flip),
    (SIGN_FUNCTION_CAUSE, store_sign_function),
    (LAST_TRIED_CAUSE.format("feature"), store_last_feature),
    (LAST_TRIED_CAUSE.format("threshold"), store_last_threshold),
    (LAST_TRIED_CAUSE.format("threshold"), store_last_threshold_of_feature),
    ("the stored stump predicts one label on both sides of its threshold", store_one_label),
    (LAST_TRIED_CAUSE.format("polarity"), store_last_polarity),
    ("the stump's polarity is not stored, or predict does not use it", store_last_polarity),
    (LAST_TRIED_CAUSE.format("polarity"), store_last_flip),
    ("the polarity stays flipped; reset it for each threshold", store_earlier_flip),
]
