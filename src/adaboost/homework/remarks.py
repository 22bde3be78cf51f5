"""Remarks on a marking: accepted differences from the book, and advice for the caller."""

from collections.abc import Iterator

from ..working.books import Book
from .diagnosis.error_patterns import ERROR_AVERAGED
from .diagnosis.mistakes import Finding, Mistake
from .enums import AnswerStep, Status
from .marks import MarkedRound
from .submission import Submission
from .tolerances import MIN_PERFECT_ALPHA, is_rounding_of

MAX_HANDWRITTEN_DECIMALS = 4  # Numbers with more decimal places are probably a program's.


def iter_student_remarks(
    submission: Submission, marking: MarkedRound, book: Book
) -> Iterator[str]:
    """Yield a remark on each accepted difference from `book` or from AdaBoost's own results."""
    convention = marking.convention
    has_alphas = any(step == AnswerStep.ALPHA for _, step in submission.numbers)
    if has_alphas and convention.has_half != book.convention.has_half:
        difference = "has the factor 1/2" if convention.has_half else "leaves out the 1/2"
        yield f"Your alpha {difference}. All the votes change alike, so no prediction does."
    if book.convention.normalizes and not convention.normalizes:
        yield "Your weights are not normalised, so you must divide each error by their sum."

    if has_inexact_answer(submission, marking):
        if 0 < submission.decimal_places <= MAX_HANDWRITTEN_DECIMALS:
            yield "You carried rounding forward, which moves the last digits."
        else:
            yield "The last digits differ, as with rounding, an epsilon or single precision."

    rounds = marking.list_rounds()
    perfect_rounds = (
        marked for marked in rounds if not any(marked.exact.learner.is_misclassified)
    )
    if any(marked.get_status(AnswerStep.ALPHA) == Status.RIGHT for marked in perfect_rounds):
        yield (
            "A learner with no mistakes has an infinite alpha, and decides the vote alone. "
            f"Any alpha of {MIN_PERFECT_ALPHA} or more is accepted for it."
        )
    yield from iter_learner_remarks(rounds)


def has_inexact_answer(submission: Submission, marking: MarkedRound) -> bool:
    """Return whether some number is right although the exact value does not round to it."""
    for answer in marking.list_answers():
        number = submission.numbers.get((answer.round, answer.step))
        if (
            number
            and answer.status == Status.RIGHT
            and not is_rounding_of(number, answer.expected)
        ):
            return True
    return False


def iter_learner_remarks(rounds: list[MarkedRound]) -> Iterator[str]:
    """Yield a remark on the first of `rounds` whose accepted learner is not AdaBoost's."""
    for marked in rounds:
        chosen = marked.exact.learner
        best = marked.best_learner
        if (
            chosen.is_misclassified == best.is_misclassified
            or not marked.is_learner_identified()
        ):
            continue
        if best.is_constant and not chosen.is_constant:
            yield "A constant stump would have done better; your course may not allow one."
        else:
            yield (
                f"Round {marked.m} is a tie: you took {chosen.description}, "
                f"and {best.description} is as good."
            )
        return


def iter_caller_remarks(
    findings: list[Finding], mistakes: list[Mistake], has_labels: bool
) -> Iterator[str]:
    """Yield the advice for the caller, which is not part of the student's report."""
    if any(mistake.step == AnswerStep.LEARNER and mistake.is_certain for mistake in mistakes):
        yield "If the course has other learners, pass wrong_rows, rules or weak_learner."
    if any(finding.is_caused_by(ERROR_AVERAGED) for finding in findings):
        yield "The slides of Tan, Steinbach and Kumar divide the weighted error by N again."
    if mistakes and not has_labels:
        yield "Two classes were assumed. If there are more, pass labels."
