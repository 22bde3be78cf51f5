"""The arithmetic behind each expected value, as lines of feedback.

An expression is built together with its value, from the operands as they are printed. So a line
can give its operands as many decimal places as it takes to reproduce its result. An operand
that the student left blank is printed as its symbol.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import compress
from math import exp, fsum, isinf, nan
from typing import NamedTuple

from .._rendering.blocks import format_decimal
from .._rendering.formulas import (
    Math,
    RealNumber,
    format_fraction_and_decimal,
    format_number,
    make_call,
    make_formula,
    make_fraction,
    make_phrase,
    make_symbol,
)
from ..boosting import learner_weight, vote
from ..working.books import Book
from ..working.steps import (
    EXP_SYMBOL,
    convert_to_fractions,
    format_weight_sum,
    make_alpha_expression,
    make_sum,
)
from .enums import AnswerStep, Status
from .marks import MarkedRound, RoundState
from .submission import Submission

MIN_OPERAND_DECIMALS = 4
MAX_OPERAND_DECIMALS = 15
MAX_FRACTION_LENGTH = 7  # in characters
MAX_PRINTED_TERMS = 16  # A longer sum is described in words.


class Expression(NamedTuple):
    """A formula, and the value that it has as it is printed."""

    formula: Math
    value: float


class Description(NamedTuple):
    """A sum in words, for one that is too long or has terms that the student left blank."""

    formula: str
    value: float


ExpressionBuilder = Callable[[int], Expression | Description]  # takes the decimal places


class RoundCalculation:
    """The expressions of one round, from its exact or its carried-forward `state`.

    The `decimals` parameter of each method is the number of decimal places of the operands.
    """

    def __init__(
        self,
        submission: Submission,
        book: Book,
        marked: MarkedRound,
        state: RoundState,
        is_carried: bool,
    ) -> None:
        self.exercise = submission.exercise
        self.book = book
        self.convention = book.convention
        self.marked = marked
        self.state = state
        self.is_carried = is_carried
        self.m = marked.m
        self.blank_rows = list_blank_rows(submission, self.m - 1, AnswerStep.WEIGHTS)

    # Operands

    def make_operand(self, value: float, decimals: int) -> Expression:
        """Return `value` as a short fraction, or rounded. A student's decimal is kept."""
        rounded = round_operand(value, decimals)
        is_submitted_decimal = self.is_carried and rounded == value
        fraction = convert_to_short_fraction(value)
        if is_submitted_decimal or isinstance(fraction, float):
            return Expression(format_number(format_operand(value, decimals)), rounded)
        return Expression(format_number(fraction), value)

    def make_answer_operand(
        self, step: AnswerStep, symbol: Math, value: float, decimals: int
    ) -> Expression:
        """Return the `value` of `step` as an operand: its `symbol`, if the answer is blank."""
        if self.marked.get_status(step) == Status.BLANK:
            return Expression(symbol, value)
        return self.make_operand(value, decimals)

    def make_error_operand(self, decimals: int) -> Expression:
        symbol = self.book.make_error_symbol(self.m)
        return self.make_answer_operand(AnswerStep.ERROR, symbol, self.state.error, decimals)

    def make_alpha_operand(self, decimals: int, sign: int = +1) -> Expression:
        """Return alpha on the student's scale, multiplied by `sign`."""
        symbol = make_symbol("alpha", self.m)
        if sign < 0:
            symbol = make_formula("-", symbol, separator="")
        alpha = sign * self.convention.alpha_factor * self.state.alpha
        return self.make_answer_operand(AnswerStep.ALPHA, symbol, alpha, decimals)

    def make_update_factor(self, is_misclassified: bool, decimals: int) -> Expression:
        """Return the exponential that multiplies the weight of a row."""
        if is_misclassified:
            exponent = self.make_alpha_operand(decimals)
        elif self.convention.has_half:
            exponent = self.make_alpha_operand(decimals, sign=-1)
        else:
            exponent = self.make_operand(0.0, decimals)
        return Expression(make_call(EXP_SYMBOL, exponent.formula), exp(exponent.value))

    # The steps

    def build_error(self, decimals: int) -> Expression | Description:
        """Return the sum of the misclassified rows' weights: (8.1)."""
        weights, learner, *_ = self.state
        misclassified_weights = list(compress(weights, learner.is_misclassified))
        total = 1.0 if self.convention.normalizes else fsum(weights)
        has_blanks = any(learner.is_misclassified[row] for row in self.blank_rows)
        n_terms = len({round_operand(w, MIN_OPERAND_DECIMALS) for w in misclassified_weights})
        if has_blanks or not 0 < n_terms <= MAX_PRINTED_TERMS:
            text = "the sum of the wrong rows' weights"
            if not self.convention.normalizes:
                text += " / the sum of all weights"
            return Description(text, fsum(misclassified_weights) / total)

        operands = {w: self.make_operand(w, decimals) for w in set(misclassified_weights)}
        terms = [operands[w] for w in misclassified_weights]
        formula = format_weight_sum(Counter(term.formula for term in terms))
        error = Expression(formula, fsum(term.value for term in terms))
        if self.convention.normalizes:
            return error
        return divide_expressions(error, self.make_operand(total, decimals))

    def build_alpha(self, decimals: int) -> Expression:
        """Return (8.2), for an error between 0 and 1."""
        n_classes = self.exercise.n_classes
        error = self.make_error_operand(decimals)
        if error.value == 1:  # It is rounded to 1, which has no logarithm of its odds.
            return self.build_alpha(decimals + 1)
        rate = self.make_operand(self.exercise.learning_rate, decimals)
        formula = make_alpha_expression(self.book, error.formula, n_classes, rate.formula)
        alpha = rate.value * learner_weight(error.value, n_classes)
        return Expression(formula, self.convention.alpha_factor * alpha)

    def build_normalizer(self, decimals: int) -> Expression:
        """Return (8.5), multiplied by the sum of the weights if they are not normalised."""
        error = self.make_error_operand(decimals)
        accuracy = Expression(
            parenthesize(make_formula(1, "-", error.formula)), 1 - error.value
        )
        z = add_expressions(
            [
                multiply_expressions(error, self.make_update_factor(True, decimals)),
                multiply_expressions(accuracy, self.make_update_factor(False, decimals)),
            ]
        )
        if self.convention.normalizes:
            return z
        total = self.make_operand(fsum(self.state.weights), decimals)
        return multiply_expressions(total, Expression(parenthesize(z.formula), z.value))

    def build_weight(self, row: int, decimals: int) -> Expression:
        """Return the updated weight at index `row`: (8.4)."""
        state = self.state
        weight = self.make_operand(state.weights[row], decimals)
        if row in self.blank_rows:
            weight = Expression(make_symbol("w", "old"), state.weights[row])
        factor = self.make_update_factor(state.learner.is_misclassified[row], decimals)
        weight = multiply_expressions(weight, factor)
        if state.scale != 1:
            weight = multiply_expressions(weight, self.make_operand(state.scale, decimals))
        if not self.convention.normalizes and state.divisor == 1:
            return weight
        symbol = make_symbol("Z", self.m)
        z = self.make_answer_operand(AnswerStep.NORMALIZER, symbol, state.divisor, decimals)
        return divide_expressions(weight, z)


def build_score(
    rounds: list[RoundCalculation], votes: list[int], decimals: int
) -> Expression | Description:
    """Return f(x), the sum of the alphas of `rounds` times their `votes` of +1, -1 or 0."""
    alphas = [calculation.make_alpha_operand(decimals) for calculation in rounds]
    score = vote([alpha.value for alpha in alphas], votes)
    if len(rounds) > MAX_PRINTED_TERMS:
        return Description(f"the sum of the {len(rounds):,} rounds' votes", score)
    terms = []
    for alpha, prediction in zip(alphas, votes):
        formula = parenthesize(alpha.formula) if alpha.value < 0 else alpha.formula
        if rounds[0].exercise.n_classes == 2:
            factor = parenthesize(format_number(f"{prediction:+d}"))
        else:
            factor = format_number(prediction)
        terms.append(make_formula(formula, "*", factor))
    return Expression(make_sum(terms), score)


def list_blank_rows(submission: Submission, m: int, step: AnswerStep) -> list[int]:
    """Return the indices of the blanks in round `m`'s weights or final labels."""
    entry = submission.entries.get((m, step))
    if not entry or entry.parse_error:
        return []
    if entry.value is None:
        return list(range(submission.exercise.n_rows))
    values = submission.predictions if step == AnswerStep.VOTE else entry.value
    return [row for row, value in enumerate(values) if value is None]


# Operations on expressions


def parenthesize(formula: Math) -> Math:
    return make_formula("(", formula, ")", separator="")


def add_expressions(terms: Iterable[Expression]) -> Expression:
    formulas, values = zip(*terms)
    return Expression(make_sum(formulas), fsum(values))


def multiply_expressions(left: Expression, right: Expression) -> Expression:
    return Expression(make_formula(left.formula, "*", right.formula), left.value * right.value)


def divide_expressions(numerator: Expression, denominator: Expression) -> Expression:
    formula = make_fraction(numerator.formula, denominator.formula)
    return Expression(formula, numerator.value / denominator.value)


# Formatting


def format_calculation(
    name: str, build: ExpressionBuilder, step: AnswerStep, submitted: float = nan
) -> str:
    """Return the line `name` = expression = result, with the shortest operands that give it.

    `step` and `submitted` are as for `format_expected`.
    """
    result = build(MAX_OPERAND_DECIMALS).value
    for decimals in range(MIN_OPERAND_DECIMALS, MAX_OPERAND_DECIMALS + 1):
        formula, value = build(decimals)
        if format_digits(value, submitted) == format_digits(result, submitted):
            break
    result_text = format_expected(result, step, submitted)
    if result_text.startswith(f"{formula} ="):  # The expression is a single fraction.
        return make_phrase(name, " = ", result_text)
    return make_phrase(name, " = ", formula, " = ", result_text)


def format_expected(expected: float, step: AnswerStep, submitted: float = nan) -> str:
    """Return the `expected` value of `step`, with enough digits to differ from `submitted`."""
    if isinf(expected):
        return str(expected).replace("inf", "infinite")
    digits = format_digits(expected, submitted)
    if digits != format_decimal(expected) or step in (AnswerStep.ALPHA, AnswerStep.VOTE):
        return format_number(digits)
    return format_fraction_and_decimal(convert_to_short_fraction(expected))


def format_digits(value: float, submitted: float) -> str:
    """Return `value` with four decimals, or ten digits if it would look like `submitted`."""
    if format_decimal(value) == format_decimal(submitted):
        return f"{value:.10g}"
    return format_decimal(value)


def convert_to_short_fraction(value: float) -> RealNumber:
    """Return the fraction that `value` stands for, or `value` if there is no short one."""
    [fraction] = convert_to_fractions([value])
    return fraction if len(str(fraction)) <= MAX_FRACTION_LENGTH else value


def format_operand(value: float, decimals: int) -> str:
    """Return `value` rounded by `round_operand`, with no trailing zeros."""
    return str(round_operand(value, decimals) + 0.0).removesuffix(".0")  # never -0.0


def round_operand(value: float, decimals: int) -> float:
    """Return `value` rounded to `decimals` places, or to that many digits if it is small."""
    return round(value, decimals) if abs(value) >= 0.01 else float(f"{value:.{decimals}g}")
