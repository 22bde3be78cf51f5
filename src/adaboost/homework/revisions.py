"""The rules that revise a complete marking: miscopied, denied and unverifiable answers."""

from dataclasses import replace

from .enums import INCORRECT_STATUSES, AnswerStep, Status
from .hypotheses import mark_rounds, mark_submission
from .marks import MarkedRound
from .submission import Submission

MAX_MISCOPY_TRIALS = 6  # Only the first incorrect answers are tested for miscopying.
MIN_MISCOPY_CREDIT = 2  # the later credit that shows a miscopy; one answer can follow by chance


def revise_marking(submission: Submission, marking: MarkedRound) -> MarkedRound:
    """Return `marking` after all the rules of this module."""
    answers = marking.list_answers()
    indices = [i for i, answer in enumerate(answers) if answer.status in INCORRECT_STATUSES]
    for index in indices[:MAX_MISCOPY_TRIALS]:
        marking = try_miscopy(submission, marking, index)
    flag_denied_answers(submission, marking)
    downgrade_unverifiable_answers(marking)
    return marking


def try_miscopy(submission: Submission, marking: MarkedRound, index: int) -> MarkedRound:
    """Return a marking in which the answer at `index` is miscopied, or else `marking`.

    The later answers are then marked as if that one were blank. That marking is returned if
    some answer earns more credit, none earns less, and one is right or two follow.
    """
    answer, *later_answers = marking.list_answers()[index:]
    if all(later.status in (Status.RIGHT, Status.BLANK) for later in later_answers):
        return marking
    rounds = marking.list_rounds()[answer.round - 1 :]
    if rounds[0].has_trivial_update:
        return marking  # The weights show that the trivial value was meant.
    miscopied = marking.convention.miscopied | {(answer.round, answer.step)}
    convention = replace(marking.convention, miscopied=miscopied)
    for baseline, trial in zip(rounds, mark_rounds(submission, convention, rounds[0].previous)):
        for step in baseline.marks:
            if rank_status(trial.get_status(step)) < rank_status(baseline.get_status(step)):
                return marking
    old_credit = sum(rank_status(later.status) for later in later_answers)
    new_credit = sum(rank_status(later.status) for later in trial.list_answers()[index + 1 :])
    return trial if new_credit > old_credit and new_credit >= MIN_MISCOPY_CREDIT else marking


def rank_status(status: Status | None) -> int:
    """Return the credit of `status`: 2 if it is right, 1 if it follows, and otherwise 0."""
    return {Status.RIGHT: 2, Status.FOLLOWS: 1}.get(status, 0) if status else 0


def flag_denied_answers(submission: Submission, marking: MarkedRound) -> None:
    """Set `is_denied` for each incorrect answer that earns credit if trivial answers can."""
    rounds = [marked for marked in marking.list_rounds() if marked.n_incorrect]
    if not any(marked.has_trivial_value for marked in rounds):
        return
    convention = replace(marking.convention, allows_trivial=True)
    lenient_marking = mark_submission(submission, convention, rounds[0].previous)
    for marked, lenient in zip(rounds, lenient_marking.list_rounds()[rounds[0].m - 1 :]):
        for step, mark in marked.marks.items():
            is_incorrect = mark.answer.status in INCORRECT_STATUSES
            if is_incorrect and rank_status(lenient.get_status(step)):
                marked.marks[step] = mark._replace(is_denied=True)


def find_unreadable_learner(marking: MarkedRound) -> int | None:
    """Return the number of the first round whose learner is unreadable, or None."""
    for marked in marking.list_rounds():
        if marked.get_status(AnswerStep.LEARNER) == Status.UNREADABLE:
            return marked.m
    return None


def downgrade_unverifiable_answers(marking: MarkedRound) -> None:
    """Make each answer after an unreadable learner unsure, unless it is right or unmarked.

    Such an answer may follow from that learner, which is not known.
    """
    first_round = find_unreadable_learner(marking)
    if not first_round:
        return
    for marked in marking.list_rounds()[first_round - 1 :]:
        for step, mark in marked.marks.items():
            if mark.answer.status in (Status.WRONG, Status.FOLLOWS, Status.UNSURE):
                answer = replace(mark.answer, status=Status.UNSURE)
                marked.marks[step] = mark._replace(answer=answer, is_denied=False)
