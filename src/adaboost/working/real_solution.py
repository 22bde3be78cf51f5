"""The worked solution of Real AdaBoost, which has real-valued predictions and no alpha."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from .._ensemble.fitted import FittedEnsemble
from .._ensemble.rounds import Round
from .._rendering.formulas import (
    Math,
    RealNumber,
    format_number,
    make_call,
    make_formula,
    make_fraction,
    make_phrase,
    make_symbol,
)
from ..learners.real_stump import RealStump
from .books import Book
from .solution import WorkedSolution
from .steps import WorkedRound


class RealWorkedSolution(WorkedSolution):
    """The worked solution of one Real AdaBoost fit."""

    title = "Real AdaBoost"

    def __init__(self, ensemble: FittedEnsemble, row_names: Sequence[str], book: Book) -> None:
        super().__init__(ensemble, row_names, book.convert_to_real_adaboost())

    def format_footnotes(self) -> list[str]:
        """Return no footnotes, because there is no alpha to explain."""
        return []

    def format_prediction(self, prediction: float) -> Math:
        """Format `prediction`, a value of h(x). Adding 0 converts a rounded -0.0 to 0.0."""
        return format_number(f"{round(prediction, 12) + 0:+.4f}")

    def compute_worked_round(
        self, m: int, weights: Sequence[RealNumber], is_misclassified: list[bool]
    ) -> WorkedRound:
        """Compute the error of round `m` as in AdaBoost, and use the fit's updated weights."""
        worked_round = WorkedRound(self.book, m, weights, is_misclassified, learning_rate=0.0)
        worked_round.next_weights = self.ensemble.rounds[m - 1].next_weights
        return worked_round

    def format_update_lines(self, round_: Round, worked_round: WorkedRound) -> Iterator[str]:
        """Yield the derivation of each leaf value from the leaf's class weights, and then Z."""
        stump = cast(RealStump, round_.learner)
        smoothing = self.format_smoothing(stump)
        w_minus = make_symbol("W", "-")
        w_plus = make_symbol("W", "+")
        odds = make_fraction(
            make_formula(w_plus, "+", smoothing), make_formula(w_minus, "+", smoothing)
        )
        half_log_odds = make_formula(Fraction(1, 2), make_call(make_symbol("ln"), odds))
        leaves = zip(["left", "right"], stump._leaf_class_weights, [stump.left_, stump.right_])
        for side, (negative_weight, positive_weight), leaf_value in leaves:
            yield make_phrase(
                f"{side}: ",
                make_formula(w_plus, "=", positive_weight),
                ", ",
                make_formula(w_minus, "=", negative_weight),
                ", ",
                make_formula(half_log_odds, "=", self.format_prediction(leaf_value)),
            )
        yield make_formula(make_symbol("Z", worked_round.m), "=", round_.normalizer)

    def format_smoothing(self, stump: RealStump) -> Math:
        """Format `stump.smoothing`, or its default of 1/N if it is None."""
        if stump.smoothing is None:
            n_rows = sum(code is not None for code in self.ensemble.codes)
            return make_fraction(1, n_rows)
        return format_number(f"{stump.smoothing:g}")

    def get_summary_values(self, m: int) -> dict[str, float]:
        """Return the summary values of round `m`, without alpha."""
        values = super().get_summary_values(m)
        del values[make_symbol("alpha")]
        return values

    def format_score_term(self, m: int, alpha: float) -> Math:
        """Format round `m`'s term of f(x). `alpha` is the learning rate, omitted if it is 1."""
        if alpha == 1:
            return self.book.make_learner_symbol(m)
        return super().format_score_term(m, alpha)
