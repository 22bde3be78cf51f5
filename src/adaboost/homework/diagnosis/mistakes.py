"""Groups incorrect and unreadable answers into separate mistakes, each with its causes."""

from collections.abc import Set
from dataclasses import dataclass, field
from operator import not_
from typing import Any, NamedTuple

from ..candidates import CandidateLearner
from ..enums import INCORRECT_STATUSES, AnswerStep, Status
from ..marks import Answer, MarkedRound
from ..revisions import find_unreadable_learner
from ..submission import AnswerLocation, Submission
from ..tolerances import Match, compare_weights
from ..vote import find_accepted_classes, find_mismatched_rows
from .causes import CauseFinder
from .error_patterns import VOTE_PATTERNS, WEIGHTS_NOT_UPDATED, ZERO_ONE_VOTE, ErrorPattern

MAX_EXPLAINED_MISTAKES = 6  # Causes are searched for in the first mistakes only.

SUBOPTIMAL_LEARNER_CAUSE = (
    "you took {}, which is not the best learner under this round's weights"
)
SWAPPED_SIDES_CAUSE = (
    "the stump's two sides are swapped; the same split with the other labels is the best"
)
ROUNDING_CAUSE = "only rounding, but there are too few digits to tell, so give more digits"
INITIAL_WEIGHTS_CAUSE = "your first weights are the starting weights; begin the list with D2"


@dataclass(frozen=True)
class Mistake:
    """One separate mistake. An error pattern that is repeated in later rounds counts once.

    >>> from adaboost import check_work, datasets
    >>> [mistake] = check_work(*datasets.li_hang_example(), errors=[0.3, 0.24]).mistakes
    >>> mistake.round, mistake.step, mistake.given, round(mistake.expected, 4)
    (2, 'error', 0.24, 0.2143)

    Attributes:
        round: The round number, from 1.
        step: The step of the answer, as in `Answer`; or "learner" for a suboptimal learner.
        given: The submitted number or label, or the description of the student's learner.
        expected: The value that follows from the student's earlier answers.
        cause: The error pattern that reproduces the answer, as text; None if none is known.
        row: For a list, the index of the row with the largest difference. `given` and
            `expected` are that row's values.
        is_certain: False if the answer is unsure or unreadable.
    """

    round: int
    step: AnswerStep
    given: Any
    expected: Any
    cause: str | None
    row: int | None = None
    is_certain: bool = True


class Cause(NamedTuple):
    """One explanation of an incorrect answer."""

    text: str
    locations: Set[AnswerLocation] = frozenset()  # the answers that it reproduces
    pattern: ErrorPattern | None = None
    learner: CandidateLearner | None = None  # a suboptimal learner that was not submitted


@dataclass
class Finding:
    """The first answer that shows a mistake, and its causes, the likeliest first."""

    answer: Answer
    causes: list[Cause]
    repeats: list[Answer] = field(default_factory=list)  # later answers with the same cause
    unverifiable: list[Answer] = field(
        default_factory=list
    )  # those after an unreadable learner

    def is_caused_by(self, pattern: ErrorPattern) -> bool:
        """Return whether the answer is wrong, and `pattern` is its likeliest cause."""
        if self.answer.status != Status.WRONG or not self.causes:
            return False
        return self.causes[0].pattern is pattern


class MistakeFinder:
    """The grouping of one marking's answers by their causes. It changes no status."""

    def __init__(self, submission: Submission, marking: MarkedRound) -> None:
        self.submission = submission
        self.exercise = submission.exercise
        self.cause_finder = CauseFinder(submission, marking)
        self.rounds = self.cause_finder.rounds
        self.unreadable_round = find_unreadable_learner(marking)
        self.reported_answers = {
            (answer.round, answer.step): answer
            for answer in marking.list_answers()
            if answer.status in (*INCORRECT_STATUSES, Status.UNREADABLE)
        }

    def collect_findings(self) -> list[Finding]:
        """Return the separate mistakes. Answers with the same likeliest cause count once."""
        findings: list[Finding] = []
        by_cause: dict[str, Finding] = {}
        by_location: dict[AnswerLocation, Finding] = {}
        unverifiable = None  # the list for the answers after the first unreadable learner
        for location, answer in self.reported_answers.items():
            if unverifiable is not None and answer.status == Status.UNSURE:
                unverifiable.append(answer)
                continue
            if location in by_location and answer.status in INCORRECT_STATUSES:
                by_location[location].repeats.append(answer)
                continue
            causes = self.find_causes(answer) if len(findings) < MAX_EXPLAINED_MISTAKES else []
            if causes and causes[0].text in by_cause:
                finding = by_cause[causes[0].text]
                finding.repeats.append(answer)
            else:
                finding = Finding(answer, causes)
                findings.append(finding)
            if location == (self.unreadable_round, AnswerStep.LEARNER):
                unverifiable = finding.unverifiable
            if causes:
                by_cause[causes[0].text] = finding
                by_location |= dict.fromkeys(causes[0].locations, finding)
        return findings

    def find_causes(self, answer: Answer) -> list[Cause]:
        """Return the causes of `answer`. Those that explain more answers come first."""
        mark = self.rounds[answer.round - 1].marks[answer.step]
        if answer.status == Status.UNREADABLE:
            return []
        if mark.is_denied or mark.carried_match == Match.CLOSE:
            return []  # The student's own numbers give the answer, with no error pattern.
        if answer.step == AnswerStep.VOTE:
            return self.find_vote_causes()
        reported = set(self.reported_answers)
        patterns = self.cause_finder.find_patterns(answer.round, answer.step)
        if answer.round == 1 and WEIGHTS_NOT_UPDATED in patterns and self.has_shifted_weights():
            locations = {(m, step) for m, step in reported if step == AnswerStep.WEIGHTS}
            return [Cause(INITIAL_WEIGHTS_CAUSE, locations)]
        causes = [Cause(pattern.cause, patterns[pattern], pattern) for pattern in patterns]
        causes += self.find_learner_causes(answer)
        return sorted(causes, key=lambda cause: len(cause.locations & reported), reverse=True)

    def find_learner_causes(self, answer: Answer) -> list[Cause]:
        """Return a cause if a suboptimal learner, submitted or inferred, gives `answer`."""
        m = answer.round
        if answer.step == AnswerStep.LEARNER:
            weights = self.rounds[m - 1].carried.weights
            learner = self.rounds[m - 1].chosen_learner
            opposite = learner._replace(
                is_misclassified=tuple(map(not_, learner.is_misclassified))
            )
            if self.exercise.signs and self.submission.search.is_best(opposite, m, weights):
                return [Cause(SWAPPED_SIDES_CAUSE)]
            return [Cause(SUBOPTIMAL_LEARNER_CAUSE.format(learner.description))]
        match = self.cause_finder.find_suboptimal_learner(m, answer.step)
        if not match:
            return []
        learner, locations = match
        text = SUBOPTIMAL_LEARNER_CAUSE.format(learner.description)
        return [Cause(text, locations, learner=learner)]

    def find_vote_causes(self) -> list[Cause]:
        """Return the causes that reproduce the final labels from the carried rounds."""
        submitted = self.submission.predictions
        n_classes = self.exercise.n_classes
        states = [marked.carried for marked in self.rounds]
        if n_classes == 2:
            signs = [-1 if code == 0 else code for code in submitted]
            if not find_mismatched_rows(signs, find_accepted_classes(states, n_classes)):
                return [Cause(ZERO_ONE_VOTE.cause, pattern=ZERO_ONE_VOTE)]
        causes = []
        for pattern in VOTE_PATTERNS:
            accepted = find_accepted_classes(states, n_classes, pattern.formula)
            if not find_mismatched_rows(submitted, accepted):
                causes.append(Cause(pattern.cause, pattern=pattern))
        return causes

    def has_shifted_weights(self) -> bool:
        """Return whether the weights submitted for round 2 are those expected for round 1."""
        submitted = self.submission.weights.get(2)
        if submitted is None:
            return False
        expected = self.rounds[0].exact.next_weights
        match = compare_weights(
            submitted, expected, absolute_tolerance=1.0, relative_tolerance=0.0
        )
        return match == Match.CLOSE

    def build_mistake(self, finding: Finding) -> Mistake:
        """Return the public record of `finding`."""
        answer = finding.answer
        cause = finding.causes[0] if finding.causes else None
        text = cause.text if cause else None
        if answer.status == Status.UNSURE:
            text = (
                f"{text}; or else it is {ROUNDING_CAUSE}"
                if text
                else f"it may be {ROUNDING_CAUSE}"
            )
        elif cause and cause.learner:
            chosen = str(cause.learner.description)
            best = str(self.rounds[answer.round - 1].carried.learner.description)
            return Mistake(answer.round, AnswerStep.LEARNER, chosen, best, text)

        submitted = answer.given
        expected = answer.expected
        row = self.find_worst_row(answer)
        if row is not None:
            submitted = submitted[row]
            expected = expected[row]
        is_certain = answer.status == Status.WRONG
        return Mistake(answer.round, answer.step, submitted, expected, text, row, is_certain)

    def find_worst_row(self, answer: Answer) -> int | None:
        """Return the index of the row to report, or None if `answer` has no such row."""
        if answer.status == Status.UNREADABLE:
            return None
        if answer.step == AnswerStep.WEIGHTS:
            rows = [i for i, weight in enumerate(answer.given) if weight is not None]
            return max(rows, key=lambda i: abs(answer.given[i] - answer.expected[i]))
        if answer.step == AnswerStep.VOTE:
            is_carried = self.rounds[-1].marks[AnswerStep.VOTE].is_carried
            states = [marked.get_state(is_carried) for marked in self.rounds]
            accepted = find_accepted_classes(states, self.exercise.n_classes)
            rows = find_mismatched_rows(self.submission.predictions, accepted)
            return min(rows, default=None)
        return None
