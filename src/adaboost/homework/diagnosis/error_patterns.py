"""The known error patterns. Each replaces one formula, and has a message with the fix."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress
from math import exp, fsum, log
from typing import Any, NamedTuple

from ...boosting import normalize_weights, sign, updated_weights, vote, weighted_error
from ..enums import AnswerStep
from ..tolerances import clip_alpha

PRODUCTS_STEP = "products"  # the update before the division by Z, which is never submitted


class ErrorPattern(NamedTuple):
    """An incorrect formula for one step, and the message that describes it.

    Attributes:
        step: An `AnswerStep`, `PRODUCTS_STEP`, or a step that only `check_program` simulates.
        formula: A function of `RoundInputs`; for the vote, of the arguments of `boosting.vote`.
        cause: The message for the student.
    """

    step: str
    formula: Callable[..., Any]
    cause: str


class RoundInputs(NamedTuple):
    """The values that a pattern's formula can use. `alpha` has the factor 1/2."""

    weights: Sequence[float]
    is_misclassified: Sequence[bool]
    alpha: float = 0.0
    signs: Sequence[int] = ()  # the labels, if they are known and there are two classes
    earlier_rounds: Iterable[tuple[float, Sequence[bool]]] = ()  # (alpha, mask) of each
    n_classes: int = 2
    submitted: Any = None  # the student's answer to the pattern's step

    @property
    def error(self) -> float:
        return weighted_error(self.weights, self.is_misclassified)

    @property
    def odds(self) -> float:
        """(1 - e) / e, for the error from which `alpha` was computed."""
        return exp(2 * clip_alpha(self.alpha)) / (self.n_classes - 1)

    def compute_products(self, alpha_multiplier: float = 1.0) -> list[float]:
        """Return w exp(-alpha y G(x)), with alpha multiplied by `alpha_multiplier`."""
        alpha = clip_alpha(self.alpha * alpha_multiplier)
        return updated_weights(self.weights, self.is_misclassified, alpha, z=1)

    def apply_exponents(self, exponents: Sequence[float]) -> list[float]:
        """Return the products, with `exponents` instead of alpha y G(x)."""
        return [w * exp(-clip_alpha(exponent)) for w, exponent in zip(self.weights, exponents)]

    def apply_margin_formula(self, formula: Callable[[int, int], int]) -> list[float]:
        """Return the products, with `formula(y, G(x))` instead of y G(x)."""
        rows = zip(self.signs, self.is_misclassified)
        margins = (formula(y, -y if is_misclassified else y) for y, is_misclassified in rows)
        return self.apply_exponents([self.alpha * margin for margin in margins])

    def compute_margins(self) -> list[float]:
        """Return y f(x) for each row, with this round's learner in the vote."""
        alphas, masks = zip(*self.earlier_rounds, (self.alpha, self.is_misclassified))
        return [
            vote(alphas, [-1 if is_misclassified else +1 for is_misclassified in row])
            for row in zip(*masks)
        ]


# The formulas that take more than one line


def compute_error_omitting_row(inputs: RoundInputs) -> float:
    """Return the error without one misclassified row, chosen to be nearest to the answer."""
    error = inputs.error
    if sum(inputs.is_misclassified) < 2:
        return error
    errors = [error - weight for weight in compress(inputs.weights, inputs.is_misclassified)]
    if inputs.submitted is None:
        return errors[-1]
    return min(errors, key=lambda partial_error: abs(partial_error - inputs.submitted))


def update_misclassified_only(inputs: RoundInputs, alpha: float) -> list[float]:
    """Return the weights, with those of the misclassified rows multiplied by exp(`alpha`)."""
    return inputs.apply_exponents(
        [-alpha * is_misclassified for is_misclassified in inputs.is_misclassified]
    )


def update_uniform_weights(inputs: RoundInputs) -> list[float]:
    """Return the products, computed as if the old weights were all equal."""
    weights = [max(inputs.weights)] * len(inputs.weights)
    return inputs._replace(weights=weights).compute_products()


def update_by_ensemble(inputs: RoundInputs) -> list[float]:
    """Return the products, computed from the rows that the whole ensemble misclassifies."""
    rows = zip(inputs.signs, inputs.compute_margins())
    is_misclassified = [sign(y * margin) != y for y, margin in rows]
    return inputs._replace(is_misclassified=is_misclassified).compute_products()


def normalize_inside_loop(inputs: RoundInputs, includes_current_product: bool) -> list[float]:
    """Return each product divided by the sum of a list of weights that is partly updated."""
    total = fsum(inputs.weights)
    new_weights = []
    for weight, product in zip(inputs.weights, inputs.compute_products()):
        z = total - weight + product if includes_current_product else total
        new_weights.append(product / (z or 1))
        total += new_weights[-1] - weight
    return new_weights


def normalize_by_running_sum(inputs: RoundInputs) -> list[float]:
    """Return each product divided by the sum of the products up to and including it."""
    products = inputs.compute_products()
    return [product / (z or 1) for product, z in zip(products, accumulate(products))]


def normalize_by_old_sum(inputs: RoundInputs) -> list[float]:
    """Return the products divided by the sum of the weights before the update."""
    total = sum(inputs.weights)
    return [product / total for product in inputs.compute_products()]


def scale_to_submitted_sum(inputs: RoundInputs) -> list[float]:
    """Return the updated weights, scaled to have the sum of the submitted weights."""
    total = sum(inputs.submitted or [1])
    return [weight * total for weight in normalize_weights(inputs.compute_products())]


# The messages that several patterns share

NOT_NORMALIZED_CAUSE = "the weights were not normalised; divide them by their sum, Z"
INSIDE_LOOP_CAUSE = (
    "the weights were normalised inside the loop over rows; update them all, then divide"
)
ZERO_ONE_UPDATE_CAUSE = (
    "the update used labels 0 and 1; the labels and predictions must be -1 or +1"
)

# The patterns that other modules refer to by name

ERROR_NOT_DIVIDED = ErrorPattern(
    AnswerStep.ERROR,
    lambda inputs: inputs.error,
    "the error was not divided by the sum of the weights, which is not 1",
)
ERROR_AVERAGED = ErrorPattern(
    AnswerStep.ERROR,
    lambda inputs: inputs.error / len(inputs.weights),
    "the error was averaged, or divided by N again; the weights sum to 1 already",
)
ROW_OMITTED = ErrorPattern(
    AnswerStep.ERROR,
    compute_error_omitting_row,
    "one wrong row was left out of the error; add up all of them",
)
WEIGHTS_NOT_UPDATED = ErrorPattern(
    AnswerStep.WEIGHTS, lambda inputs: inputs.weights, "the weights were not updated"
)
ZERO_ONE_VOTE = ErrorPattern(
    AnswerStep.VOTE,
    lambda alphas, predictions: vote(alphas, [prediction > 0 for prediction in predictions]),
    "the vote used predictions of 0 and 1; they must be -1 or +1",
)
# These two are mistakes only if the rest of the submission uses the other convention.
HALF_OMITTED = ErrorPattern(
    AnswerStep.ALPHA, lambda inputs: inputs.alpha * 2, "the 1/2 was left out of alpha"
)
HALF_ADDED = ErrorPattern(
    AnswerStep.ALPHA,
    lambda inputs: inputs.alpha / 2,
    "alpha has a 1/2, which this book leaves out",
)

# The lists of patterns. Of two patterns that match equally well, the first is reported.

ERROR_PATTERNS = [
    ERROR_NOT_DIVIDED,
    ErrorPattern(
        AnswerStep.ERROR,
        lambda inputs: sum(inputs.is_misclassified) / len(inputs.weights),
        "the error was counted without weights; add up the wrong rows' weights",
    ),
    ERROR_AVERAGED,
    ErrorPattern(
        AnswerStep.ERROR,
        lambda inputs: fsum(inputs.weights) - inputs.error,
        "the right rows were added up; add up the wrong rows' weights",
    ),
    ErrorPattern(
        AnswerStep.ALPHA,
        lambda inputs: inputs.alpha / log(2),
        "alpha was computed with a logarithm to base 2; use the natural logarithm, ln",
    ),
    ErrorPattern(
        AnswerStep.ALPHA,
        lambda inputs: inputs.alpha / log(10),
        "alpha was computed with a logarithm to base 10; use the natural logarithm, ln",
    ),
    ErrorPattern(
        AnswerStep.ALPHA,
        lambda inputs: inputs.alpha - log(inputs.n_classes - 1) / 2,
        "alpha lacks the term ln(K - 1), which K classes need",
    ),
    ErrorPattern(
        AnswerStep.ALPHA,
        lambda inputs: log(1 + inputs.odds) / 2,
        "alpha has 1 / error in its logarithm; use (1 - error) / error",
    ),
    ErrorPattern(
        AnswerStep.ALPHA, lambda inputs: inputs.odds / 2, "the logarithm was left out of alpha"
    ),
    ErrorPattern(AnswerStep.WEIGHTS, RoundInputs.compute_products, NOT_NORMALIZED_CAUSE),
    ErrorPattern(
        AnswerStep.WEIGHTS,
        lambda inputs: update_misclassified_only(inputs, 2 * inputs.alpha),
        NOT_NORMALIZED_CAUSE,
    ),
    WEIGHTS_NOT_UPDATED,
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.compute_products(alpha_multiplier=-1),
        "the sign in the update is reversed; wrong rows gain weight, right rows lose it",
    ),
    ErrorPattern(
        AnswerStep.ALPHA,
        lambda inputs: -inputs.alpha,
        "alpha's ratio is upside down; use (1 - error) / error",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.compute_products(alpha_multiplier=2),
        "alpha without the 1/2 was used for every row, or alpha was applied twice, which "
        "moves the weights twice as far; without the 1/2, change only the wrong rows",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.compute_products(alpha_multiplier=inputs.alpha),
        "alpha was applied twice in the exponent; a learner's prediction is just -1 or +1",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: update_misclassified_only(inputs, inputs.alpha),
        "only the wrong rows were raised, by the alpha that has the 1/2; with that alpha, "
        "lower the right rows too",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs._replace(alpha=1).compute_products(),
        "alpha was left out of the exponent in the update",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        update_uniform_weights,
        "the old weight was left out of the update; multiply it by the exponential",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.apply_exponents(inputs.compute_margins()),
        "the exponent has the whole sum of the votes; use only the newest learner's vote",
    ),
    ErrorPattern(
        AnswerStep.WEIGHTS,
        normalize_by_old_sum,
        "the weights were divided by the sum of the old weights; divide by the new sum, Z",
    ),
    ErrorPattern(
        AnswerStep.WEIGHTS,
        lambda inputs: normalize_inside_loop(inputs, includes_current_product=False),
        INSIDE_LOOP_CAUSE,
    ),
    ErrorPattern(
        AnswerStep.WEIGHTS,
        lambda inputs: normalize_inside_loop(inputs, includes_current_product=True),
        INSIDE_LOOP_CAUSE,
    ),
    ErrorPattern(AnswerStep.WEIGHTS, normalize_by_running_sum, INSIDE_LOOP_CAUSE),
]
BINARY_PATTERNS = [  # These need `RoundInputs.signs`. `h` is the prediction G(x).
    ErrorPattern(
        PRODUCTS_STEP,
        update_by_ensemble,
        "the rows were reweighted by the sign of the ensemble; reweight them by the newest "
        "learner's mistakes",
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.apply_margin_formula(lambda y, h: (y > 0) * (h > 0)),
        ZERO_ONE_UPDATE_CAUSE,
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.apply_margin_formula(lambda y, h: (y > 0) * h),
        ZERO_ONE_UPDATE_CAUSE,
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.apply_margin_formula(lambda y, h: y * (h > 0)),
        ZERO_ONE_UPDATE_CAUSE,
    ),
    ErrorPattern(
        PRODUCTS_STEP,
        lambda inputs: inputs.apply_margin_formula(lambda y, h: h),
        "y was left out of the update; the exponent has the label times the prediction",
    ),
]
NONSPECIFIC_PATTERNS = [  # These can reproduce many values, so a match is weaker evidence.
    ROW_OMITTED,
    ErrorPattern(
        AnswerStep.WEIGHTS,
        scale_to_submitted_sum,
        "the weights do not sum to 1, so they are not normalised: Z was added up wrongly",
    ),
]
VOTE_PATTERNS = [
    ErrorPattern(
        AnswerStep.VOTE,
        lambda alphas, predictions: sum(predictions),
        "the alphas were left out of the vote",
    ),
    ErrorPattern(
        AnswerStep.VOTE,
        lambda alphas, predictions: alphas[-1] * predictions[-1],
        "only the last learner voted; add up the votes of all of them",
    ),
    ZERO_ONE_VOTE,
]
