"""The worked solution of one mistake: the lines that lead to its expected value."""

from collections.abc import Iterator
from functools import partial
from itertools import compress
from math import isclose

from .._rendering.blocks import format_list
from .._rendering.formulas import (
    format_number,
    make_call,
    make_formula,
    make_phrase,
    make_symbol,
)
from ..boosting import sign
from ..working.books import Book, make_function_symbol
from .calculations import (
    MAX_OPERAND_DECIMALS,
    ExpressionBuilder,
    RoundCalculation,
    build_score,
    format_calculation,
    format_expected,
)
from .diagnosis.mistakes import Mistake
from .enums import ROUND_STEPS, AnswerStep, Status
from .marks import Answer, MarkedRound
from .submission import Submission


class MistakeSolution:
    """The solution for one incorrect `answer`. It omits the steps that are blank.

    After an earlier mistake, it is worked from the carried-forward values.
    """

    def __init__(
        self, submission: Submission, book: Book, marked: MarkedRound, answer: Answer
    ) -> None:
        self.submission = submission
        self.exercise = submission.exercise
        self.book = book
        self.marked = marked
        self.answer = answer
        self.is_carried = marked.marks[answer.step].is_carried
        self.state = marked.get_state(self.is_carried)
        if answer.step == AnswerStep.LEARNER:
            best = submission.search.find_best(marked.m, self.state.weights)[0]
            self.state = self.state._replace(learner=best)

    def iter_lines(self, mistake: Mistake, step: AnswerStep, name: str) -> Iterator[str]:
        """Yield the lines up to `step`, whose expected value is called `name`."""
        if self.is_carried:
            yield "This is worked from your own earlier numbers."
        if step == AnswerStep.VOTE:
            yield from self.iter_vote_lines(mistake.row or 0)
            return
        calculation = RoundCalculation(
            self.submission, self.book, self.marked, self.state, self.is_carried
        )
        if self.marked.get_status(AnswerStep.LEARNER) != Status.BLANK:
            yield from self.iter_learner_lines()
        if step != AnswerStep.LEARNER:
            yield from self.iter_earlier_lines(calculation, step)
            yield from self.iter_result_lines(calculation, mistake.row, name)
        elif self.marked.get_status(AnswerStep.ERROR) != Status.BLANK:
            symbol = self.book.make_error_symbol(self.marked.m)
            yield format_calculation(symbol, calculation.build_error, AnswerStep.ERROR)

    def iter_learner_lines(self) -> Iterator[str]:
        """Yield the learner, and the rows that it misclassifies."""
        learner = self.state.learner
        symbol = make_formula(self.book.make_learner_symbol(self.marked.m), "=")
        yield make_phrase(symbol, " ", learner.description)
        row_names = list(compress(self.exercise.row_names, learner.is_misclassified))
        yield f"wrong rows: {format_list(row_names)}"

    def iter_earlier_lines(
        self, calculation: RoundCalculation, step: AnswerStep
    ) -> Iterator[str]:
        """Yield the calculation of each value before `step` that is not the student's own."""
        m = self.marked.m
        state = self.state
        alpha = self.book.convention.alpha_factor * state.alpha
        steps = [
            (AnswerStep.ERROR, self.book.make_error_symbol(m), state.error),
            (AnswerStep.ALPHA, make_symbol("alpha", m), alpha),
            (AnswerStep.NORMALIZER, make_symbol("Z", m), state.divisor),
        ]
        for earlier_step, symbol, value in steps[: ROUND_STEPS.index(step) - 1]:
            build = self.get_builder(calculation, earlier_step)
            is_blank = self.marked.get_status(earlier_step) == Status.BLANK
            if build and not is_blank and isclose(build(MAX_OPERAND_DECIMALS).value, value):
                yield format_calculation(symbol, build, earlier_step)

    def iter_result_lines(
        self, calculation: RoundCalculation, row: int | None, name: str
    ) -> Iterator[str]:
        """Yield the calculation of the expected value, or of its entry at index `row`."""
        step = self.answer.step
        expected = self.answer.expected
        submitted = self.answer.given
        build = self.get_builder(calculation, step)
        if row is not None:
            expected = expected[row]
            submitted = submitted[row]
            build = partial(calculation.build_weight, row)
        if not build:
            return
        yield format_calculation(name, build, step, submitted)
        if row is not None and self.state.scale != 1:
            yield "The last factor converts it to the scale of your weights."
        if not isclose(build(MAX_OPERAND_DECIMALS).value, expected, abs_tol=1e-14):
            value = format_expected(expected, step, submitted)
            yield make_phrase("With your rounding of the weights, that is ", value, ".")

    def get_builder(
        self, calculation: RoundCalculation, step: AnswerStep
    ) -> ExpressionBuilder | None:
        """Return the method that builds the number `step`; None if it has no finite value."""
        builders: dict[AnswerStep, ExpressionBuilder] = {
            AnswerStep.ERROR: calculation.build_error,
            AnswerStep.NORMALIZER: calculation.build_normalizer,
        }
        if 0 < self.state.error < 1:
            builders[AnswerStep.ALPHA] = calculation.build_alpha
        return builders.get(step)

    def iter_vote_lines(self, row: int) -> Iterator[str]:
        """Yield the sum of the votes for the row at index `row`, or one sum for each class."""
        rounds = []
        for marked in self.marked.list_rounds():
            state = marked.get_state(self.is_carried)
            rounds.append(
                RoundCalculation(self.submission, self.book, marked, state, self.is_carried)
            )
        predictions = [calculation.state.learner.predictions[row] for calculation in rounds]
        symbol = make_function_symbol(self.book.score_letter)
        if self.exercise.n_classes > 2:
            for code in sorted(set(predictions)):
                votes = [int(prediction == code) for prediction in predictions]
                name = make_phrase(symbol, f" for {self.exercise.labels_by_code[code]}")
                build = partial(build_score, rounds, votes)
                yield format_calculation(name, build, AnswerStep.VOTE)
            yield "The class with the largest sum is the final label."
            return
        build = partial(build_score, rounds, predictions)
        yield format_calculation(symbol, build, AnswerStep.VOTE)
        code = sign(build(MAX_OPERAND_DECIMALS).value)
        label = self.exercise.labels_by_code[code]
        final = make_formula(
            make_call(make_symbol("sign"), symbol), "=", format_number(f"{code:+d}")
        )
        yield final if label == code else make_phrase(final, f", which is the class {label}")
