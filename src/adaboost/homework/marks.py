"""The results of marking: a mark for each answer, and a record of each round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..working.convention import Convention
from .candidates import CandidateLearner
from .enums import INCORRECT_STATUSES, ROUND_STEPS, AnswerStep, Status
from .submission import AnswerLocation
from .tolerances import Match


@dataclass(frozen=True)
class Answer:
    """One submitted answer, and its status.

    >>> from adaboost import check_work, datasets
    >>> check_work(*datasets.li_hang_example(), errors=["3/10", "?"]).answers[1].status
    'unreadable'

    Attributes:
        round: The round number, from 1. The vote has the number of the last round.
        step: "learner", "error", "alpha", "normalizer", "weights" or "vote".
        given: The submitted number, list or learner; None if it is blank.
        expected: The exact answer. After a mistake, the value that is carried forward from the
            student's earlier answers.
        status: "right", "follows", "unsure", "wrong", "blank" or "unreadable".
    """

    round: int
    step: AnswerStep
    given: Any
    expected: Any
    status: Status


class Mark(NamedTuple):
    """An answer, with the details of its status that diagnosis and feedback need."""

    answer: Answer
    carried_match: Match  # the match with the carried-forward value
    is_carried: bool  # whether `answer.expected` is the carried-forward value or the exact one
    can_follow: bool  # False if the answer is impossible or leaves no work
    is_denied: bool = False  # whether only the rule for such answers denies it credit


@dataclass(frozen=True)
class StudentConvention(Convention):
    """A scale for alpha and the weights, and the other assumptions of one marking.

    Attributes:
        round_weight: The function that rounds each weight, with the signature of `round`.
        miscopied: The incorrect answers that the student did not carry forward.
        allows_trivial: Whether answers that leave no work can follow. It is true only in the
            marking that finds the answers to which that rule denies credit.
    """

    round_weight: Callable[[float, int], float] | None = None
    miscopied: frozenset[AnswerLocation] = frozenset()
    allows_trivial: bool = False


class RoundState(NamedTuple):
    """One round's values, as the later steps use them. `alpha` has the factor 1/2."""

    weights: Sequence[float]
    learner: CandidateLearner
    alpha: float = 0.0
    next_weights: Sequence[float] = ()
    error: float = 0.0
    divisor: float = 1.0  # Z, or 1 if the weights are not normalised
    scale: float = 1.0  # the factor by which submitted unnormalised weights differ from these


@dataclass(eq=False, repr=False)
class MarkedRound:
    """One round's marks. Through `previous`, it is also the marking of all rounds up to `m`.

    The counts include the earlier rounds. `n_carried_matches` counts the answers that are close
    to their carried-forward values. `has_diverged` is true after an incorrect answer that is
    not miscopied.
    """

    m: int
    convention: StudentConvention
    previous: "MarkedRound | None"
    exact: RoundState
    carried: RoundState
    best_learner: CandidateLearner  # the one that AdaBoost chooses under the exact weights
    chosen_learner: CandidateLearner  # the submitted one, or else the hypothesis
    marks: dict[AnswerStep, Mark] = field(default_factory=dict)
    has_trivial_value: bool = False  # whether a value is impossible or leaves no work
    has_trivial_update: bool = False  # whether such a value left the weights nearly unchanged

    def __post_init__(self) -> None:
        self.n_right: int = self.previous.n_right if self.previous else 0
        self.n_incorrect: int = self.previous.n_incorrect if self.previous else 0
        self.n_carried_matches: int = self.previous.n_carried_matches if self.previous else 0
        self.has_diverged: bool = self.previous.has_diverged if self.previous else False

    @property
    def score(self) -> tuple[int, int]:
        """A sort key that increases with more right answers, then with fewer incorrect ones."""
        return self.n_right, -self.n_incorrect

    def add_mark(self, mark: Mark) -> None:
        """Store `mark`, and update the counts."""
        self.marks[mark.answer.step] = mark
        if mark.answer.status == Status.RIGHT:
            self.n_right += 1
        if mark.answer.status in INCORRECT_STATUSES:
            self.n_incorrect += 1
            if (self.m, mark.answer.step) not in self.convention.miscopied:
                self.has_diverged = True
        if mark.carried_match == Match.CLOSE:
            self.n_carried_matches += 1

    def get_state(self, is_carried: bool) -> RoundState:
        """Return the carried-forward state if `is_carried`, and otherwise the exact one."""
        return self.carried if is_carried else self.exact

    def get_status(self, step: AnswerStep) -> Status | None:
        """Return the status of the answer to `step`, or None if there is no entry for it."""
        return self.marks[step].answer.status if step in self.marks else None

    def is_all_right(self) -> bool:
        """Return whether this round has answers, and all of them are right."""
        return set(map(self.get_status, self.marks)) == {Status.RIGHT}

    def is_learner_identified(self) -> bool:
        """Return whether the answers show which of the best learners the student chose."""
        if AnswerStep.LEARNER in self.marks:
            return self.get_status(AnswerStep.LEARNER) == Status.RIGHT
        return Status.RIGHT in map(self.get_status, ROUND_STEPS)

    def compute_weight_distance(self) -> float:
        """Return the L1 distance of incorrect weights from the expected weights.

        It shows which tied learner they belong to, so it is 0 if a learner is submitted.
        """
        has_learner = self.get_status(AnswerStep.LEARNER) not in (None, Status.BLANK)
        if has_learner or self.get_status(AnswerStep.WEIGHTS) not in INCORRECT_STATUSES:
            return 0.0
        answer = self.marks[AnswerStep.WEIGHTS].answer
        rows = zip(answer.given, answer.expected)
        return float(sum(abs(value - weight) for value, weight in rows if value is not None))

    def iter_rounds_reversed(self) -> Iterator["MarkedRound"]:
        """Yield this round, and then each earlier one."""
        marked: MarkedRound | None = self
        while marked:
            yield marked
            marked = marked.previous

    def list_rounds(self) -> list["MarkedRound"]:
        """Return rounds 1 to `m`."""
        return list(self.iter_rounds_reversed())[::-1]

    def list_marks(self) -> list[Mark]:
        """Return the marks of rounds 1 to `m`, in the order of the calculation."""
        return [mark for marked in self.list_rounds() for mark in marked.marks.values()]

    def list_answers(self) -> list[Answer]:
        """Return the answers of rounds 1 to `m`, in the order of the calculation."""
        return [mark.answer for mark in self.list_marks()]
