"""Finds causes by marking a round again with an error pattern. No status is changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ...boosting import normalize_weights, weighted_error
from ..candidates import CandidateLearner
from ..enums import INCORRECT_STATUSES, ROUND_STEPS, AnswerStep
from ..hypotheses import mark_next_round
from ..marking import RoundMarker
from ..marks import MarkedRound, StudentConvention
from ..submission import AnswerLocation, Submission
from ..tolerances import Match, has_usable_weights
from .error_patterns import (
    BINARY_PATTERNS,
    ERROR_NOT_DIVIDED,
    ERROR_PATTERNS,
    HALF_ADDED,
    HALF_OMITTED,
    NONSPECIFIC_PATTERNS,
    PRODUCTS_STEP,
    ErrorPattern,
    RoundInputs,
)

# In a larger table nearly any error is that of some stump, so a match is not evidence.
MAX_SUBOPTIMAL_SEARCH_CELLS = 200
MAX_SUBOPTIMAL_LEARNERS = 2 * MAX_SUBOPTIMAL_SEARCH_CELLS
NULL_PATTERN = ErrorPattern("no step", lambda inputs: None, "no cause")  # replaces no formula


class PatternMarker(RoundMarker):
    """A marker that uses the formula of `pattern` for one of the carried-forward steps."""

    def __init__(
        self,
        pattern: ErrorPattern,
        submission: Submission,
        convention: StudentConvention,
        previous: MarkedRound | None,
        learner: CandidateLearner,
    ) -> None:
        super().__init__(submission, convention, previous, learner)
        self.pattern = pattern

    def build_inputs(self, alpha: float = 0.0, submitted: object = None) -> RoundInputs:
        """Return the argument of the pattern's formula."""
        exercise = self.submission.exercise
        earlier_rounds = islice(self.marked.iter_rounds_reversed(), 1, None)
        earlier = (
            (marked.carried.alpha, marked.carried.learner.is_misclassified)
            for marked in earlier_rounds
        )
        return RoundInputs(
            self.carried.weights,
            self.carried.learner.is_misclassified,
            alpha,
            exercise.signs,
            earlier,
            exercise.n_classes,
            submitted,
        )

    def compute_carried_error(self) -> float:
        if self.pattern.step != AnswerStep.ERROR:
            return super().compute_carried_error()
        number = self.submission.numbers.get((self.m, AnswerStep.ERROR))
        inputs = self.build_inputs(submitted=number and number.value)
        if not self.convention.normalizes and self.pattern is not ERROR_NOT_DIVIDED:
            inputs = inputs._replace(weights=normalize_weights(inputs.weights))
        return float(self.pattern.formula(inputs))

    def compute_carried_alpha(self, error: float) -> float:
        alpha = super().compute_carried_alpha(error)
        if self.pattern.step != AnswerStep.ALPHA or not 0 < error < 1:
            return alpha
        factor = self.convention.alpha_factor
        return factor * float(self.pattern.formula(self.build_inputs(alpha / factor)))

    def compute_carried_products(self, alpha: float) -> Sequence[float]:
        if self.pattern.step != PRODUCTS_STEP:
            return super().compute_carried_products(alpha)
        return list(self.pattern.formula(self.build_inputs(alpha)))

    def compute_carried_weights(
        self, products: Sequence[float], alpha: float, z: float
    ) -> Sequence[float]:
        if self.pattern.step != AnswerStep.WEIGHTS:
            return super().compute_carried_weights(products, alpha, z)
        weights = self.submission.weights.get(self.m)
        submitted = weights.values if weights and has_usable_weights(weights) else None
        inputs = self.build_inputs(alpha, submitted)
        return list(self.pattern.formula(inputs))

    def mark_vote(self) -> None:
        """Skip the vote, whose error patterns mistakes.py tests separately."""


class CauseFinder:
    """The search for error patterns and learners that reproduce the answers of one marking."""

    def __init__(self, submission: Submission, marking: MarkedRound) -> None:
        self.submission = submission
        self.rounds = marking.list_rounds()
        self.convention = marking.convention
        self.patterns = [
            *ERROR_PATTERNS,
            HALF_OMITTED if self.convention.has_half else HALF_ADDED,
        ]
        if submission.exercise.signs:
            self.patterns += BINARY_PATTERNS
        self.patterns += NONSPECIFIC_PATTERNS

    def find_patterns(
        self, m: int, step: AnswerStep
    ) -> dict[ErrorPattern, set[AnswerLocation]]:
        """Return the patterns that reproduce round `m`'s answer to `step`.

        Each maps to all the answers that it reproduces from round `m` on.
        """
        if (m, step) in self.find_reproduced_answers(NULL_PATTERN, m):
            return {}  # A pattern that changes nothing is never a cause.
        matches = {}
        for pattern in self.patterns:
            locations = self.find_reproduced_answers(pattern, m)
            if (m, step) in locations:
                matches[pattern] = locations
        return matches

    def find_reproduced_answers(
        self, pattern: ErrorPattern, first_round: int
    ) -> set[AnswerLocation]:
        """Return the answers that `pattern` reproduces, from `first_round` until it fails."""
        make_marker = partial(PatternMarker, pattern, self.submission, self.convention)
        mark_after = partial(
            mark_next_round,
            self.submission,
            self.convention,
            marker_class=partial(PatternMarker, pattern),
        )
        previous = self.rounds[first_round - 1].previous
        if previous and previous.m not in self.submission.weights:
            # The pattern may be in the previous round's update, which was not submitted.
            previous = make_marker(previous.previous, previous.carried.learner).mark()
        locations: set[AnswerLocation] = set()
        for marked in self.rounds[first_round - 1 :]:
            trials = list(mark_after(previous))
            if marked.previous:  # The student may have continued from the exact values.
                exact_previous = replace(marked.previous, carried=marked.previous.exact)
                trials += mark_after(exact_previous)
            previous = max(trials, key=lambda trial: len(find_matched_steps(trial)))
            matched_steps = find_matched_steps(previous)
            has_miscopy = any(m == marked.m for m, _step in self.convention.miscopied)
            if not has_miscopy and not matched_steps >= find_matched_steps(marked):
                break  # The pattern contradicts an answer that matches without it.
            locations |= {(marked.m, step) for step in matched_steps}
            unmatched_steps = set(ROUND_STEPS) - matched_steps
            if any(marked.get_status(step) in INCORRECT_STATUSES for step in unmatched_steps):
                break
        return locations

    def find_suboptimal_learner(
        self, m: int, step: AnswerStep
    ) -> tuple[CandidateLearner, set[AnswerLocation]] | None:
        """Return a suboptimal learner that reproduces round `m` up to `step`, or None.

        The second item of the result has all the answers that the learner reproduces.
        """
        submission = self.submission
        search = submission.search
        if m in submission.learners or not search.is_chosen_by_error(m):
            return None
        n_cells = submission.exercise.n_rows * len(search.training_set.features)
        if n_cells > MAX_SUBOPTIMAL_SEARCH_CELLS:
            return None
        marked = self.rounds[m - 1]
        weights = normalize_weights(marked.carried.weights)
        learners = sorted(
            islice(search.iter_candidates(weights, tolerance=1.0), MAX_SUBOPTIMAL_LEARNERS),
            key=lambda learner: weighted_error(weights, learner.is_misclassified),
        )

        earlier_steps = ROUND_STEPS[: ROUND_STEPS.index(step)]
        required_steps = {
            earlier for earlier in earlier_steps if (m, earlier) in submission.numbers
        }
        required_steps.add(step)
        matches = []
        for learner in learners:
            marker = PatternMarker(
                NULL_PATTERN, submission, self.convention, marked.previous, learner
            )
            steps = find_matched_steps(marker.mark())
            if steps >= required_steps and not search.is_best(
                learner, m, marked.carried.weights
            ):
                matches.append((learner, {(m, matched_step) for matched_step in steps}))
        return max(matches, key=lambda match: len(match[1]), default=None)


def find_matched_steps(marked: MarkedRound) -> set[AnswerStep]:
    """Return the steps, except the vote, whose answers are close to their carried values."""
    steps = {step for step, mark in marked.marks.items() if mark.carried_match == Match.CLOSE}
    return steps - {AnswerStep.VOTE}
