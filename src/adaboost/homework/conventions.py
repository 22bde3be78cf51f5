"""Infers the student's convention: alpha's 1/2, normalisation, and the rounding of weights."""

from collections.abc import Callable
from itertools import product
from math import floor

from ..working.books import Book
from .enums import Status
from .hypotheses import mark_rounds, mark_submission
from .marks import MarkedRound, StudentConvention
from .submission import Submission
from .tolerances import (
    FLOAT64_TOLERANCE,
    LOOKAHEAD_ROUNDS,
    MAX_TRIAL_TIES,
    MIN_UNNORMALIZED_MATCHES,
)


def find_best_marking(submission: Submission, book: Book) -> MarkedRound:
    """Return the marking of `submission` under the convention that fits it best.

    That is the convention of `book`, unless another has fewer incorrect answers up to
    `LOOKAHEAD_ROUNDS` rounds after the first one.
    """
    book_convention = StudentConvention(book.convention.has_half, book.convention.normalizes)
    for marking in mark_rounds(submission, book_convention, max_ties=1):
        if marking.n_incorrect:
            break
    else:
        return marking  # Most correct submissions are confirmed without following every tie.

    book_marking = mark_submission(submission, book_convention)
    if not book_marking.n_incorrect:
        return book_marking
    rounds = book_marking.list_rounds()
    first_incorrect_round = next(marked.m for marked in rounds if marked.n_incorrect)
    compared_rounds = rounds[: first_incorrect_round + LOOKAHEAD_ROUNDS]

    best = compared_rounds[-1]
    for convention in list_other_conventions(submission, book_convention):
        trial = try_convention(convention, submission, compared_rounds)
        if trial and trial.n_incorrect < best.n_incorrect:
            best = trial
    if best.convention == book_convention:
        return book_marking
    return mark_submission(submission, best.convention)


def try_convention(
    convention: StudentConvention, submission: Submission, book_rounds: list[MarkedRound]
) -> MarkedRound | None:
    """Mark `book_rounds` again under `convention`. Return None if the answers rule it out."""
    trial_rounds = mark_rounds(
        submission, convention, max_ties=MAX_TRIAL_TIES, is_exhaustive=False
    )
    for baseline, trial in zip(book_rounds, trial_rounds):
        for step in baseline.marks:
            was_right = baseline.get_status(step) == Status.RIGHT
            if was_right and trial.get_status(step) != Status.RIGHT:
                return None  # An answer that is right under the book's convention stays right.
    skips_normalization = baseline.convention.normalizes and not convention.normalizes
    n_extra_matches = trial.n_carried_matches - baseline.n_carried_matches
    if skips_normalization and n_extra_matches < MIN_UNNORMALIZED_MATCHES:
        return None  # A single list of unnormalised weights is a mistake.
    return trial


def list_other_conventions(
    submission: Submission, book_convention: StudentConvention
) -> list[StudentConvention]:
    """Return every convention except `book_convention`, the most similar first."""
    half_options = [book_convention.has_half, not book_convention.has_half]
    normalization_options = [book_convention.normalizes, not book_convention.normalizes]
    rounding_options: list[Callable[[float, int], float] | None] = [None]
    if submission.rounding_unit:
        rounding_options += [round, truncate_decimals]
    combinations = product(half_options, normalization_options, rounding_options)
    return [StudentConvention(*options) for options in combinations][1:]


def truncate_decimals(value: float, decimal_places: int) -> float:
    """Return `value`, truncated to `decimal_places`.

    >>> truncate_decimals(0.1669, 3), truncate_decimals(0.29, 2)
    (0.166, 0.29)
    """
    scale = 10.0**decimal_places
    return floor(value * scale + FLOAT64_TOLERANCE) / scale
