"""The rules that give an answer its status, with all of their constants.

Each answer is compared with two values. The *exact* value is AdaBoost's. The *carried-forward*
value (`carried` in the code) is computed from the student's earlier answers. An answer is
*incorrect* if its status is "wrong" or "unsure".

marking.py computes both values, and decides which answers can follow. hypotheses.py follows
tied learners, conventions.py selects the student's convention, and revisions.py has the rules
that depend on later rounds.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from math import inf, isclose, isfinite
from statistics import median

from ..boosting import learner_weight
from .enums import AnswerStep, Status
from .parsing.lists import ParsedWeights
from .parsing.numbers import ParsedNumber

# Rounding by hand
CLOSE_TOLERANCE = 0.01  # the relative change that earlier rounding may cause in a right answer
DOUBTFUL_TOLERANCE = 0.1  # Up to this, or two units in the last digit, the answer is unsure.
WEIGHT_ROUNDING_UNITS = 1.5  # the error bound of a rounded weight, in units of its last digit
MAX_HAND_ROUNDED_ROWS = 100  # The weights of a larger table are not rounded by hand.
MAX_HAND_ROUNDED_DECIMALS = 6  # Numbers with more decimal places are not rounded by hand.

# Floating-point arithmetic in a student's program
FLOAT64_TOLERANCE = 1e-8  # the relative error bound in double precision
FLOAT32_TOLERANCE = 1e-5  # the relative error bound in single precision
MAX_LOG_EPSILON = 1e-6  # A program may add this to the error inside the logarithm.

# Ties and conventions
ABSOLUTE_TOLERANCE = 1e-11  # Errors that differ by less are tied. A smaller weight is ignored.
MAX_TIED_LEARNERS = 40  # the number of tied learners that are followed at once
MAX_TRIAL_TIES = 8  # the same, while another convention is tried
MARKINGS_PER_HYPOTHESIS = 3  # Times either of those, this limits the markings of one round.
MAX_INCORRECT_WITH_TIES = 10  # After more incorrect answers, only one learner is followed.
LOOKAHEAD_ROUNDS = 2  # the rounds after the first incorrect answer that select the convention
MIN_UNNORMALIZED_MATCHES = 2  # the extra matches that show weights are unnormalised on purpose

# Extreme values
MIN_CHANCE_ERROR = 0.495  # An error within 1% of 1/2 leaves almost no work.
MAX_CHANCE_ALPHA = learner_weight(MIN_CHANCE_ERROR)
MIN_PERFECT_ALPHA = 1  # the smallest alpha that is right for a perfect learner
MAX_USABLE_ALPHA = 100  # Above this limit or the next, the next step could overflow a float.
MAX_USABLE_SUM = 1e100


class Match(IntEnum):
    """The degree to which an answer agrees with an expected value."""

    NONE = 0
    DOUBTFUL = 1  # Rounding could explain the difference, but the answer is not close.
    CLOSE = 2


def determine_status(exact: Match, carried: Match, has_diverged: bool) -> Status:
    """Return an answer's status, from its match with the `exact` and `carried` values.

    `has_diverged` is true if an earlier incorrect answer was carried forward.
    """
    if exact == Match.CLOSE:
        return Status.RIGHT
    if carried == Match.CLOSE:
        return Status.FOLLOWS if has_diverged else Status.RIGHT
    if Match.DOUBTFUL in (exact, carried):
        return Status.UNSURE
    return Status.WRONG


# Comparison


def compare_number(
    submitted: ParsedNumber, expected: float, tolerance: float, is_weight: bool = False
) -> Match:
    """Return the match of `submitted` with `expected`. All numbers are compared here.

    `tolerance` is the absolute error that the rounding of earlier steps can cause.

    >>> submitted = ParsedNumber(0.65, "0.65", 2)
    >>> [compare_number(submitted, expected, 0.03).name for expected in (0.654, 0.63, 0.6)]
    ['CLOSE', 'DOUBTFUL', 'NONE']
    """
    if is_rounding_of(submitted, expected):
        return Match.CLOSE
    difference = abs(submitted.value - expected)
    magnitude = abs(expected)
    unit = compute_last_digit_unit(submitted) * (1 + FLOAT64_TOLERANCE)
    if (
        not isfinite(difference)
        or difference > tolerance + unit + FLOAT32_TOLERANCE * magnitude
    ):
        return Match.NONE
    if difference <= CLOSE_TOLERANCE * magnitude or (is_weight and difference <= unit):
        return Match.CLOSE
    if difference <= max(DOUBTFUL_TOLERANCE * magnitude, 2 * unit):
        return Match.DOUBTFUL
    return Match.NONE


def is_rounding_of(submitted: ParsedNumber, expected: float) -> bool:
    """Return whether `expected` rounds or truncates to `submitted`.

    >>> submitted = ParsedNumber(0.21, "0.21", 2)
    >>> [is_rounding_of(submitted, expected) for expected in (0.204, 0.206, 0.219, 0.22)]
    [False, True, True, False]
    """
    if expected == submitted.value:
        return True
    if not isfinite(expected):
        return False
    difference = expected - submitted.value
    float_error = FLOAT64_TOLERANCE * abs(expected) + ABSOLUTE_TOLERANCE
    if submitted.is_exact:
        return abs(difference) <= float_error
    # Trailing zeros are often omitted, so 0.2 is read as 0.20, and 2 as 2.0.
    min_decimal_places = 1 if abs(submitted.value) > 1 else 2
    unit = 10.0 ** -max(submitted.decimal_places, min_decimal_places)
    if abs(difference) <= unit / 2 + float_error:
        return True
    truncation_error = difference if submitted.value >= 0 else -difference
    return 0 <= truncation_error < unit - float_error


def compute_last_digit_unit(number: ParsedNumber) -> float:
    """Return one unit in the last digit of `number`; 0 for a fraction or a number like 0.2."""
    return 10.0**-number.decimal_places if number.decimal_places >= 2 else 0.0


def compare_weights(
    submitted: ParsedWeights,
    expected: Sequence[float],
    absolute_tolerance: float,
    relative_tolerance: float,
) -> Match:
    """Return the worst match of any row of `submitted` with `expected`. Blanks are skipped."""
    worst_match = Match.CLOSE
    for row, (value, weight) in enumerate(zip(submitted.values, expected)):
        if row in submitted.blank_rows:
            continue
        if abs(value - weight) > ABSOLUTE_TOLERANCE + FLOAT64_TOLERANCE * weight:
            tolerance = absolute_tolerance + relative_tolerance * weight
            match = compare_number(submitted.get_number(row), weight, tolerance, is_weight=True)
            worst_match = min(worst_match, match)
            if worst_match == Match.NONE:
                break
    return worst_match


def compute_weight_scale(submitted: ParsedWeights, expected: Sequence[float]) -> float:
    """Return the median ratio of `submitted` to `expected`, or 1 if it is close to 1.

    Submitted values as short as 0.01 would match almost any weights, so their scale is 1 too.
    """
    pairs = [
        (value, weight)
        for row, (value, weight) in enumerate(zip(submitted.values, expected))
        if weight and row not in submitted.blank_rows
    ]
    if not pairs:
        return 1.0
    unit = 10.0 ** -max(submitted.decimal_places, 2) if submitted.decimal_places else 0.0
    if median(value for value, _ in pairs) <= unit / DOUBTFUL_TOLERANCE * (
        1 + FLOAT64_TOLERANCE
    ):
        return 1.0
    scale = median(value / weight for value, weight in pairs)
    if abs(scale - 1) <= CLOSE_TOLERANCE or not is_usable_sum(scale):
        return 1.0
    return scale


# Propagation of rounding errors, from each step to the next


def compute_error_tolerance(n_misclassified: int, rounding_unit: float) -> float:
    """Return the error bound of a sum of `n_misclassified` rounded weights.

    >>> round(compute_error_tolerance(3, rounding_unit=0.001), 6)
    0.0045
    """
    return WEIGHT_ROUNDING_UNITS * rounding_unit * n_misclassified


def compute_tie_tolerance(error: float, error_tolerance: float) -> float:
    """Return the largest difference from `error` that can be a tie hidden by rounding."""
    return min(error_tolerance, CLOSE_TOLERANCE * error)


def compute_alpha_tolerance(
    error: float, error_tolerance: float, learning_rate: float
) -> float:
    """Return the error bound of alpha, with the factor 1/2: its slope times that of `error`.

    >>> round(compute_alpha_tolerance(0.2, error_tolerance=0.01, learning_rate=1), 3)
    0.031
    """
    if not 0 < error < 1:
        return 0.0
    slope = learning_rate / (2 * error * (1 - error))
    return slope * (error_tolerance + MAX_LOG_EPSILON)


def compute_normalizer_tolerance(
    n_rows: int, rounding_unit: float, alpha_tolerance: float
) -> float:
    """Return the error bound of Z, a sum of `n_rows` rounded products that depend on alpha."""
    return n_rows * rounding_unit + alpha_tolerance


def compute_absolute_weight_tolerance(
    rounding_unit: float, max_update_factor: float, z: float
) -> float:
    """Return the error bound of a rounded weight, scaled by `max_update_factor` / `z`."""
    return WEIGHT_ROUNDING_UNITS * rounding_unit * max_update_factor / z


def compute_relative_weight_tolerance(
    alpha_tolerance: float, alpha_factor: int, z: float, z_tolerance: float
) -> float:
    """Return the relative error bound that alpha and `z` add to an updated weight.

    The exponent of the update is alpha times the convention's `alpha_factor`.
    """
    return alpha_factor * alpha_tolerance + z_tolerance / z


# Values that can be carried forward


def is_usable(step: AnswerStep, value: float) -> bool:
    """Return whether `value` is possible for `step`, and leaves the next step nontrivial."""
    if step == AnswerStep.ERROR:
        return 0 < value < 1 and abs(value - 0.5) > ABSOLUTE_TOLERANCE
    if step == AnswerStep.ALPHA:
        return ABSOLUTE_TOLERANCE < abs(value) < MAX_USABLE_ALPHA
    return is_usable_sum(value)


def is_near_chance(step: AnswerStep, value: float, alpha_scale: float) -> bool:
    """Return whether `value` is an error within 1% of 1/2, or the alpha of such an error.

    `alpha_scale` is the product of the learning rate and the convention's `alpha_factor`.
    """
    if step == AnswerStep.ERROR:
        return MIN_CHANCE_ERROR <= value <= 1 - MIN_CHANCE_ERROR
    return step == AnswerStep.ALPHA and abs(value) <= alpha_scale * MAX_CHANCE_ALPHA


def is_usable_sum(total: float) -> bool:
    """Return whether `total` is positive, and safe from overflow as a factor or a divisor."""
    return 1 / MAX_USABLE_SUM < total < MAX_USABLE_SUM


def has_usable_weights(submitted: ParsedWeights) -> bool:
    """Return whether the `submitted` weights are positive, with no blank and a usable sum."""
    return is_usable_sum(sum(submitted.values)) and min(submitted.values) > 0


def is_nearly_unchanged(submitted: ParsedWeights, old_weights: Sequence[float]) -> bool:
    """Return whether each `submitted` weight is so near its old one that it shows no update."""
    rows = zip(submitted.values, old_weights)
    return all(isclose(new, old, rel_tol=DOUBTFUL_TOLERANCE) for new, old in rows)


def resolve_infinite_alpha(submitted: ParsedNumber | None, sign: int) -> float:
    """Return the expected value of an infinite alpha: `submitted`, if that is large enough.

    `sign` is +1 for a perfect learner, and -1 for one that misclassifies every row.
    """
    if submitted and sign * submitted.value >= MIN_PERFECT_ALPHA:
        return submitted.value
    return sign * inf


def clip_alpha(alpha: float) -> float:
    """Return `alpha`, clipped so that the weight update cannot overflow."""
    return max(-MAX_USABLE_ALPHA, min(MAX_USABLE_ALPHA, alpha))


def infer_decimal_places(
    first_error_decimals: int, decimals_by_step: Iterable[list[int]]
) -> int:
    """Return the decimal places to assume for steps that are not submitted; 0 for no rounding.

    `decimals_by_step` has the decimal places of each step's answers. A step that is not
    submitted may be rounded like the least precise step. `first_error_decimals` is only a
    default, because the first error is often exact.
    """
    precisions = [max(decimals, default=0) for decimals in decimals_by_step]
    if not first_error_decimals and not any(precisions):
        return 0
    rounded_precisions = [precision for precision in precisions if precision >= 2]
    decimal_places = min(rounded_precisions, default=max(2, first_error_decimals))
    return decimal_places if decimal_places <= MAX_HAND_ROUNDED_DECIMALS else 0
