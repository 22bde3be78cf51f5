"""Computes the exact and the carried-forward value of each step, and marks one round.

The rules that it applies are in tolerances.py. It does not depend on the error patterns.
"""

from array import array
from collections.abc import Sequence
from math import exp, fsum
from typing import Any, NamedTuple

from ..boosting import learner_weight, weighted_error
from . import tolerances
from .candidates import CandidateLearner
from .enums import INCORRECT_STATUSES, AnswerStep, Status
from .marks import Answer, Mark, MarkedRound, RoundState, StudentConvention
from .submission import Submission
from .tolerances import (
    Match,
    clip_alpha,
    compare_number,
    compare_weights,
    is_usable,
    is_usable_sum,
)
from .vote import find_accepted_classes, find_mismatched_rows


def get_next_round_inputs(
    submission: Submission, previous: MarkedRound | None
) -> tuple[int, Sequence[float], Sequence[float]]:
    """Return the number of the round after `previous`, and its exact and carried weights."""
    if previous is None:
        return 1, submission.exercise.weights, submission.exercise.weights
    return previous.m + 1, previous.exact.next_weights, previous.carried.next_weights


class StepValues(NamedTuple):
    """One step's exact and carried-forward values, and the error bound of earlier rounding."""

    exact: float
    carried: float
    tolerance: float


class RoundMarker:
    """The marker of one round, under the hypothesis that the student chose `learner`."""

    def __init__(
        self,
        submission: Submission,
        convention: StudentConvention,
        previous: MarkedRound | None,
        learner: CandidateLearner,
    ) -> None:
        self.submission = submission
        self.convention = convention
        self.m, exact_weights, carried_weights = get_next_round_inputs(submission, previous)
        best = submission.search.find_best(self.m, exact_weights)[0]
        self.is_best = learner is best or submission.search.is_best(
            learner, self.m, exact_weights
        )
        self.exact = RoundState(exact_weights, learner if self.is_best else best)
        self.carried = RoundState(self.round_weights(carried_weights), learner)
        self.marked = MarkedRound(
            self.m, convention, previous, self.exact, self.carried, best, learner
        )
        if (self.m, AnswerStep.LEARNER) in convention.miscopied:
            self.marked.chosen_learner = submission.learners[self.m][0]

    def mark(self) -> MarkedRound:
        """Compute and mark each step in the book's order, and return the marked round."""
        self.mark_learner()
        error = self.mark_error()
        alpha = self.mark_alpha(error)
        exact_products = self.compute_products(self.exact, alpha.exact)
        carried_products = self.round_weights(self.compute_carried_products(alpha.carried))
        z = self.mark_normalizer(exact_products, carried_products, error, alpha)
        exact, carried = self.mark_weights(exact_products, carried_products, alpha, z)

        # An array takes a quarter of the memory of a list.
        marked = self.marked
        marked.exact = self.exact._replace(
            alpha=alpha.exact,
            next_weights=array("d", exact),
            error=error.exact,
            divisor=self.choose_weight_divisor(z.exact),
        )
        marked.carried = self.carried._replace(
            alpha=alpha.carried,
            next_weights=array("d", carried),
            error=error.carried,
            divisor=self.choose_weight_divisor(z.carried),
        )
        self.mark_vote()
        return marked

    # The formulas, under the student's convention

    def compute_error(self, state: RoundState) -> float:
        """Return the weighted error: 1 if every row is misclassified, despite any rounding."""
        if all(state.learner.is_misclassified):
            return 1.0
        error = weighted_error(state.weights, state.learner.is_misclassified)
        return error / self.compute_error_divisor(state)

    def compute_error_divisor(self, state: RoundState) -> float:
        """Return the sum of the weights of `state`, or 1 if the convention normalises them."""
        return 1.0 if self.convention.normalizes else fsum(state.weights)

    def compute_alpha(self, error: float) -> float:
        """Return the alpha for `error` on the student's scale, which may omit the 1/2."""
        submitted = self.submission.numbers.get((self.m, AnswerStep.ALPHA))
        if not 0 < error < 1:
            return tolerances.resolve_infinite_alpha(submitted, sign=+1 if error <= 0 else -1)
        # Some courses give no vote to a prescribed learner that is worse than chance.
        is_prescribed = self.m in self.submission.search.prescribed
        if is_prescribed and error > 0.5 and submitted and submitted.value == 0:
            return 0.0
        exercise = self.submission.exercise
        alpha = exercise.learning_rate * learner_weight(error, exercise.n_classes)
        return self.convention.alpha_factor * alpha

    def compute_products(self, state: RoundState, alpha: float) -> Sequence[float]:
        """Return the updated weights of `state`, before they are divided by Z."""
        return self.convention.compute_products(
            state.weights, state.learner.is_misclassified, alpha
        )

    def choose_weight_divisor(self, z: float) -> float:
        """Return `z`, or 1 if the weights are not normalised and are not about to overflow."""
        return z if self.convention.normalizes or not is_usable_sum(z) else 1.0

    def compute_error_tolerance(self) -> float:
        """Return the error bound of the sum of the misclassified rows' rounded weights."""
        n_misclassified = sum(self.carried.learner.is_misclassified)
        return tolerances.compute_error_tolerance(
            n_misclassified, self.submission.rounding_unit
        )

    def round_weights(self, weights: Sequence[float]) -> Sequence[float]:
        """Round or truncate `weights` as the student does, except where the result is 0."""
        round_weight = self.convention.round_weight
        if not round_weight or not self.submission.rounding_unit:
            return weights
        decimal_places = self.submission.decimal_places
        rounded = {w: round_weight(w, decimal_places) or w for w in set(weights)}
        return [rounded[w] for w in weights]

    # The carried-forward steps. diagnosis/causes.py overrides them to apply an error pattern.

    def compute_carried_error(self) -> float:
        return self.compute_error(self.carried)

    def compute_carried_alpha(self, error: float) -> float:
        return self.compute_alpha(error)

    def compute_carried_products(self, alpha: float) -> Sequence[float]:
        return self.compute_products(self.carried, alpha)

    def compute_carried_weights(
        self, products: Sequence[float], alpha: float, z: float
    ) -> Sequence[float]:
        return [product / z for product in products]

    # The marks

    def mark_learner(self) -> None:
        """Mark the learner. It matches a list of weights if it is optimal under them."""
        if (self.m, AnswerStep.LEARNER) not in self.submission.entries:
            return
        search = self.submission.search
        weights = self.carried.weights
        learner = self.marked.chosen_learner
        is_exact_best = search.is_best(learner, self.m, self.exact.weights)
        tolerance = 0.0
        if self.marked.has_diverged:  # The carried weights can have a tie that rounding hides.
            error = weighted_error(weights, learner.is_misclassified)
            tolerance = tolerances.compute_tie_tolerance(error, self.compute_error_tolerance())
        is_carried_best = search.is_best(learner, self.m, weights, tolerance)
        previous = self.marked.previous
        self.record_mark(
            AnswerStep.LEARNER,
            exact_match=Match.CLOSE if is_exact_best else Match.NONE,
            carried_match=Match.CLOSE if is_carried_best else Match.NONE,
            exact=self.marked.best_learner.description,
            carried=search.find_best(self.m, weights)[0].description,
            # After a trivial update, repeating the previous learner would take no work.
            can_follow=not (previous and previous.has_trivial_update),
        )

    def mark_error(self) -> StepValues:
        """Mark the weighted error, and return its values for the next step."""
        tolerance = self.compute_error_tolerance() / self.compute_error_divisor(self.carried)
        error = StepValues(
            self.compute_error(self.exact), self.compute_carried_error(), tolerance
        )
        return self.mark_number(AnswerStep.ERROR, error)

    def mark_alpha(self, error: StepValues) -> StepValues:
        """Mark alpha, and return its values with the factor 1/2, whatever the convention."""
        factor = self.convention.alpha_factor
        tolerance = factor * tolerances.compute_alpha_tolerance(
            error.carried, error.tolerance, self.submission.exercise.learning_rate
        )
        exact = self.compute_alpha(error.exact)
        carried = self.compute_carried_alpha(error.carried)
        alpha = self.mark_number(AnswerStep.ALPHA, StepValues(exact, carried, tolerance))
        return StepValues(*(clip_alpha(value / factor) for value in alpha))

    def mark_normalizer(
        self,
        exact_products: Sequence[float],
        carried_products: Sequence[float],
        error: StepValues,
        alpha: StepValues,
    ) -> StepValues:
        """Mark Z: the sum of the products, or (8.5) for `error`, with or without `alpha`."""
        implied_alpha = clip_alpha(
            self.compute_alpha(error.carried) / self.convention.alpha_factor
        )
        total = self.compute_error_divisor(self.carried)
        alternatives = [
            total * self.convention.compute_normalizer(error.carried, alpha.carried),
            self.convention.compute_normalizer(error.carried, implied_alpha),
        ]
        tolerance = tolerances.compute_normalizer_tolerance(
            len(carried_products), self.submission.rounding_unit, alpha.tolerance
        )
        z = StepValues(fsum(exact_products), sum(carried_products), tolerance)
        return self.mark_number(AnswerStep.NORMALIZER, z, alternatives)

    def mark_weights(
        self,
        exact_products: Sequence[float],
        carried_products: Sequence[float],
        alpha: StepValues,
        z: StepValues,
    ) -> tuple[Sequence[float], Sequence[float]]:
        """Mark the weights, and return the exact and carried weights of the next round."""
        exact_z = self.choose_weight_divisor(z.exact)
        carried_z = self.choose_weight_divisor(z.carried)
        exact = [product / exact_z for product in exact_products]
        carried = self.compute_carried_weights(carried_products, alpha.carried, carried_z)
        carried = self.round_weights(carried)
        if not is_usable_sum(sum(carried)):
            carried = exact

        submitted = self.submission.weights.get(self.m)
        if not submitted:
            self.record_mark(AnswerStep.WEIGHTS, Match.NONE, Match.NONE, exact, carried)
            return exact, carried
        max_update_factor = exp(abs(alpha.carried)) / self.convention.compute_divisor(
            alpha.carried
        )
        absolute_tolerance = tolerances.compute_absolute_weight_tolerance(
            self.submission.rounding_unit, max_update_factor, carried_z
        )
        relative_tolerance = tolerances.compute_relative_weight_tolerance(
            alpha.tolerance, self.convention.alpha_factor, z.carried, z.tolerance
        )

        def compare_with(weights: Sequence[float]) -> tuple[Match, float]:
            """Return the match with `weights`, and the scale on which they match best."""
            match = compare_weights(submitted, weights, absolute_tolerance, relative_tolerance)
            if self.convention.normalizes or match == Match.CLOSE:
                return match, 1.0
            # Unnormalised weights may have any sum.
            scale = tolerances.compute_weight_scale(submitted, weights)
            scaled_match = compare_weights(
                submitted, scale_weights(weights, scale), absolute_tolerance, relative_tolerance
            )
            return (scaled_match, scale) if scaled_match > match else (match, 1.0)

        if self.marked.has_trivial_value:
            is_unchanged = tolerances.is_nearly_unchanged(submitted, self.carried.weights)
            self.marked.has_trivial_update = is_unchanged
        exact_match, exact_scale = compare_with(exact)
        carried_match, carried_scale = compare_with(carried)
        self.exact = self.exact._replace(scale=exact_scale)
        self.carried = self.carried._replace(scale=carried_scale)
        self.record_mark(
            AnswerStep.WEIGHTS,
            exact_match,
            carried_match,
            scale_weights(exact, exact_scale),
            scale_weights(carried, carried_scale),
            can_follow=len(set(submitted.values)) > 1,
            has_blanks=submitted.has_blanks,
        )
        is_miscopied = (self.m, AnswerStep.WEIGHTS) in self.convention.miscopied
        if is_miscopied or not tolerances.has_usable_weights(submitted):
            return exact, carried
        return exact, submitted.values

    def mark_vote(self) -> None:
        """Mark the final labels against the votes of the exact and the carried alphas."""
        if (self.m, AnswerStep.VOTE) not in self.submission.entries:
            return
        rounds = self.marked.list_rounds()
        exact_match, exact = self.compare_vote([marked.exact for marked in rounds])
        carried_match, carried = self.compare_vote([marked.carried for marked in rounds])
        alpha_marks = [marked.marks.get(AnswerStep.ALPHA) for marked in rounds]
        self.record_mark(
            AnswerStep.VOTE,
            exact_match,
            carried_match,
            exact,
            carried,
            can_follow=all(mark.can_follow for mark in alpha_marks if mark),
            has_blanks=None in self.submission.predictions,
        )

    def compare_vote(self, states: list[RoundState]) -> tuple[Match, list[Any]]:
        """Return the match of the final labels with the vote of `states`, and its labels."""
        exercise = self.submission.exercise
        accepted = find_accepted_classes(states, exercise.n_classes)
        mismatched_rows = find_mismatched_rows(self.submission.predictions, accepted)
        match = Match.NONE if mismatched_rows else Match.CLOSE
        return match, [exercise.labels_by_code[codes[0]] for codes in accepted]

    def mark_number(
        self, step: AnswerStep, values: StepValues, alternatives: Sequence[float] = ()
    ) -> StepValues:
        """Mark the number submitted for `step`, and return the values for the next step.

        `alternatives` has other carried-forward values that the answer may match. The first is
        the sheet's formula, so it is reported as the expected value.
        """
        exact, carried, tolerance = values
        exact_values = StepValues(exact, exact, tolerance)
        if not self.can_carry(step, carried, Match.NONE, Match.CLOSE):
            values = exact_values
            self.marked.has_trivial_value = True
        submitted = self.submission.numbers.get((self.m, step))
        if not submitted:
            self.record_mark(step, Match.NONE, Match.NONE, exact, carried)
            return values

        exact_match = compare_number(submitted, exact, tolerance)
        carried_match = max(
            compare_number(submitted, value, tolerance) for value in (carried, *alternatives)
        )
        can_carry = self.can_carry(step, submitted.value, exact_match, carried_match)
        expected = alternatives[0] if alternatives else carried
        self.record_mark(step, exact_match, carried_match, exact, expected, can_carry)

        if not can_carry:  # Nor is a carried value that is close to it carried forward.
            return exact_values if carried_match == Match.CLOSE else values
        if (self.m, step) in self.convention.miscopied:
            return values
        unit = tolerances.compute_last_digit_unit(submitted)
        if Match.CLOSE in (exact_match, carried_match):
            return StepValues(exact, submitted.value, unit)
        # The answer may only be miscopied, so the next step keeps the earlier tolerance too.
        return StepValues(exact, submitted.value, tolerance + unit)

    def can_carry(
        self, step: AnswerStep, value: float, exact_match: Match, carried_match: Match
    ) -> bool:
        """Return whether `value` may follow, and later answers may follow from it.

        A value near chance leaves no work, since Z is then 1 and no weight changes. So it must
        be correct: close to the exact value, or to the carried value of a best learner.
        """
        alpha_scale = self.convention.alpha_factor * self.submission.exercise.learning_rate
        is_near_chance = tolerances.is_near_chance(step, value, alpha_scale)
        if self.convention.allows_trivial and (is_near_chance or step == AnswerStep.ALPHA):
            return True
        if not is_usable(step, value):
            return False
        if not is_near_chance or exact_match == Match.CLOSE:
            return True
        if carried_match != Match.CLOSE:
            return False
        weights, learner, *_ = self.carried
        return self.is_best or self.submission.search.is_best(learner, self.m, weights)

    def record_mark(
        self,
        step: AnswerStep,
        exact_match: Match,
        carried_match: Match,
        exact: Any,
        carried: Any,
        can_follow: bool = True,
        has_blanks: bool = False,
    ) -> None:
        """Store the status of the answer to `step`, if the submission has an entry for it."""
        entry = self.submission.entries.get((self.m, step))
        if not entry:
            return
        has_diverged = self.marked.has_diverged
        can_follow = can_follow or self.convention.allows_trivial
        if not can_follow:
            self.marked.has_trivial_value = True
        status = tolerances.determine_status(
            exact_match, carried_match if can_follow else Match.NONE, has_diverged
        )
        if entry.parse_error:
            status = Status.UNREADABLE
        elif entry.value is None:
            status = Status.BLANK
        elif has_blanks and status not in INCORRECT_STATUSES:
            status = Status.BLANK  # A list with blanks earns no credit, but is not a mistake.

        is_carried = has_diverged and can_follow and status not in (Status.RIGHT, Status.BLANK)
        answer = Answer(self.m, step, entry.value, carried if is_carried else exact, status)
        self.marked.add_mark(Mark(answer, carried_match, is_carried, can_follow))


def scale_weights(weights: Sequence[float], scale: float) -> Sequence[float]:
    """Return each of `weights` multiplied by `scale`."""
    return weights if scale == 1 else [weight * scale for weight in weights]
