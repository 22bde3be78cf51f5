"""The steps of one round in a book's notation, for worked solutions. Feedback shares some."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

from .._rendering.formulas import (
    MAX_DENOMINATOR,
    FormulaPart,
    Math,
    RealNumber,
    format_fraction_and_decimal,
    format_number,
    make_call,
    make_formula,
    make_fraction,
    make_logarithm,
    make_phrase,
    make_symbol,
)
from ..boosting import MAX_ALPHA, learner_weight
from .books import Book

EXP_SYMBOL = make_symbol("exp")
MAX_ERROR_TERMS = 6  # An error that sums more distinct weights is printed without the sum.


@dataclass
class WorkedRound:
    """The values of round `m` on the scale of `book`. `Fraction` weights give exact values.

    >>> from adaboost.working.books import validate_book
    >>> weights = convert_to_fractions([0.25] * 4)
    >>> first = WorkedRound(validate_book("ESL"), 1, weights, [True, False, False, False])
    >>> print(first.format_alpha_line(), first.next_weights[0], sep="; ")
    alpha1 = ln((1 - err1) / err1) = 1.0986; 3/4
    """

    book: Book
    m: int
    weights: Sequence[RealNumber]
    is_misclassified: Sequence[bool]
    n_classes: int = 2
    learning_rate: float = 1.0

    def __post_init__(self) -> None:
        convention = self.book.convention
        self.total_weight = 1 if convention.normalizes else sum(self.weights)
        misclassified_weight = sum(compress(self.weights, self.is_misclassified), Fraction(0))
        self.error = misclassified_weight / self.total_weight
        # This alpha has the 1/2, as in boosting.py. An infinite alpha changes no weight.
        alpha = 0.0
        if 0 < self.error < 1:
            alpha = self.learning_rate * learner_weight(float(self.error), self.n_classes)
        self.alpha = round(convention.alpha_factor * alpha, 14) + 0.0  # never -0.0
        self.z, self.misclassified_factor, self.correct_factor = self.compute_update(alpha)
        self.next_weights: Sequence[RealNumber] = [
            weight * self.get_factor(row) for row, weight in enumerate(self.weights)
        ]

    def compute_update(self, alpha: float) -> tuple[float, RealNumber, RealNumber]:
        """Return the book's Z, and the weight factors of misclassified and of correct rows."""
        limit = MAX_ALPHA / 2  # The learning rate can be huge, and ESL doubles alpha.
        alpha = max(-limit, min(limit, alpha))
        convention = self.book.convention
        z = convention.compute_normalizer(float(self.error), alpha)
        divisor = z if convention.normalizes and z else 1.0
        products = convention.compute_products([1, 1], [True, False], alpha)
        factors: Sequence[RealNumber] = [product / divisor for product in products]
        if isinstance(self.error, Fraction):
            factors = convert_to_fractions(factors)
        misclassified_factor, correct_factor = factors
        return z, misclassified_factor, correct_factor

    def get_factor(self, row: int) -> RealNumber:
        """Return the factor that multiplies the weight at index `row`."""
        return self.misclassified_factor if self.is_misclassified[row] else self.correct_factor

    def format_error_line(self) -> Math:
        """Format the error, with its sum of weights unless that sum is trivial or too long."""
        symbol = self.book.make_error_symbol(self.m)
        value = format_fraction_and_decimal(self.error)
        counts = Counter(map(format_number, compress(self.weights, self.is_misclassified)))
        is_single_weight = counts.total() == 1 and self.book.convention.normalizes
        is_trivial = not counts or is_single_weight or len(set(self.weights)) == 1
        if is_trivial or len(counts) > MAX_ERROR_TERMS:
            return make_formula(symbol, "=", value)
        expression = format_weight_sum(counts)
        if not self.book.convention.normalizes:
            expression = make_fraction(expression, self.total_weight)
        return make_formula(symbol, "=", expression, "=", value)

    def format_alpha_line(self) -> Math:
        """Format the formula for alpha, and its value."""
        equation = make_alpha_formula(self.book, self.m, self.n_classes, self.learning_rate)
        return make_formula(equation, "=", self.alpha)

    def format_normalizer_line(self) -> Math:
        """Format Z as the updated weight of misclassified rows plus that of correct rows."""
        misclassified_term = make_formula(self.error, make_call(EXP_SYMBOL, self.alpha))
        correct_term = format_number(1 - self.error)
        if self.book.convention.has_half:
            correct_term = make_formula(correct_term, make_call(EXP_SYMBOL, -self.alpha))
        symbol = make_symbol("Z", self.m)
        return make_formula(symbol, "=", misclassified_term, "+", correct_term, "=", self.z)

    def format_factor_lines(self) -> Iterator[str]:
        """Yield a line for the factor of misclassified rows, and one for correct rows."""
        exp_alpha, exp_minus_alpha = make_exponentials(self.m)
        yield self.format_factor_line("wrong", exp_alpha, self.misclassified_factor)
        if self.book.convention.has_half:
            yield self.format_factor_line("right", exp_minus_alpha, self.correct_factor)
        elif self.book.convention.normalizes:
            yield self.format_factor_line("right", format_number(1), self.correct_factor)
        else:
            yield "right rows keep their weights"

    def format_factor_line(self, group: str, factor: Math, value: RealNumber) -> str:
        """Format the `factor` and its `value` for the rows of `group`, "wrong" or "right"."""
        if self.book.convention.normalizes:
            factor = make_fraction(factor, make_symbol("Z", self.m))
        return make_phrase(
            f"{group} rows are multiplied by ",
            make_formula(factor, "=", format_fraction_and_decimal(value)),
        )


def format_weight_sum(counts: Counter[Math]) -> Math:
    """Format the sum of the weights in `counts`, such as 3 * 1/14 + 1/6."""
    return make_sum(
        weight if count == 1 else make_formula(count, "*", weight)
        for weight, count in counts.items()
    )


def make_sum(terms: Iterable[Math]) -> Math:
    """Return `terms` with plus signs between them."""
    parts: list[FormulaPart] = []
    for term in terms:
        parts += ["+", term]
    return make_formula(*parts[1:])


def make_exponentials(m: object) -> tuple[Math, Math]:
    """Return the formulas exp(alpha_m) and exp(-alpha_m)."""
    alpha = make_symbol("alpha", m)
    minus_alpha = make_formula("-", alpha, separator="")
    return make_call(EXP_SYMBOL, alpha), make_call(EXP_SYMBOL, minus_alpha)


def make_alpha_formula(
    book: Book, m: object, n_classes: int, learning_rate: float = 1.0
) -> Math:
    """Return equation (8.2) for round `m`."""
    rate = format_number(f"{learning_rate:g}")
    expression = make_alpha_expression(book, book.make_error_symbol(m), n_classes, rate)
    return make_formula(make_symbol("alpha", m), "=", expression)


def make_alpha_expression(book: Book, error: Math, n_classes: int, learning_rate: Math) -> Math:
    """Return the right side of (8.2) for `error`, omitting factors of 1 and terms of 0."""
    factors: list[FormulaPart] = []
    if learning_rate != "1":
        factors += [learning_rate, "*"]
    if book.convention.has_half:
        factors.append(make_fraction(1, 2))
    log_odds = make_logarithm(make_fraction(make_formula(1, "-", error), error))
    if n_classes > 2:
        log_odds = make_formula(log_odds, "+", make_formula(make_symbol("ln"), n_classes - 1))
        if factors:
            log_odds = make_formula("(", log_odds, ")", separator="")
    return make_formula(*factors, log_odds)


def convert_to_fractions(values: Sequence[RealNumber]) -> Sequence[RealNumber]:
    """Return `values` as short fractions, or unchanged if any of them is not close to one."""
    fractions = {
        value: Fraction(value).limit_denominator(MAX_DENOMINATOR) for value in set(values)
    }
    for value, fraction in fractions.items():
        # Every number is within about 1 / q^2 of some fraction p / q, so require far less.
        distance = abs(float(fraction - value))
        tolerance = min(1e-13 * abs(float(value)), 0.01 / fraction.denominator**2)
        if fraction > MAX_DENOMINATOR or distance > tolerance:
            return values
    return [fractions[value] for value in values]
