"""Marks the rounds in order, with one hypothesis for each sequence of tied learners."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from .enums import AnswerStep
from .marking import RoundMarker, get_next_round_inputs
from .marks import MarkedRound, StudentConvention
from .submission import Submission
from .tolerances import MARKINGS_PER_HYPOTHESIS, MAX_INCORRECT_WITH_TIES, MAX_TIED_LEARNERS


def mark_submission(
    submission: Submission, convention: StudentConvention, start: MarkedRound | None = None
) -> MarkedRound:
    """Return the best marking of `submission` under `convention` that continues `start`."""
    return deque(mark_rounds(submission, convention, start), maxlen=1).pop()


def mark_rounds(
    submission: Submission,
    convention: StudentConvention,
    start: MarkedRound | None = None,
    max_ties: int = MAX_TIED_LEARNERS,
    is_exhaustive: bool = True,
) -> Iterator[MarkedRound]:
    """Yield the best marking after each round that comes after `start`.

    Each of several tied learners gives a hypothesis. Up to `max_ties` hypotheses are kept until
    later answers distinguish them.

    A round can have `max_ties` squared markings, so only the first few are computed. If
    `is_exhaustive`, that limit applies only after an incorrect answer, so that it cannot fail
    a correct submission.
    """
    mark_after = partial(mark_next_round, submission, convention)
    max_markings = MARKINGS_PER_HYPOTHESIS * max_ties
    hypotheses: Sequence[MarkedRound | None] = [start]
    for _round in range(start.m if start else 0, submission.n_rounds):
        markings = []
        n_correct = 0
        for marking in chain.from_iterable(map(mark_after, hypotheses)):
            markings.append(marking)
            if not marking.n_incorrect:
                n_correct += 1
            if n_correct == max_ties:
                break  # No further marking would be kept.
            if len(markings) == max_markings and not is_exhaustive:
                break
        markings = prune_hypotheses(markings)
        best = markings[0]
        yield best
        if best.n_incorrect:
            is_exhaustive = False
        hypotheses = (
            [best] if best.n_incorrect > MAX_INCORRECT_WITH_TIES else markings[:max_ties]
        )


def mark_next_round(
    submission: Submission,
    convention: StudentConvention,
    previous: MarkedRound | None,
    marker_class: Callable[..., RoundMarker] = RoundMarker,
) -> Iterator[MarkedRound]:
    """Mark the round after `previous`, for the submitted learner or else for each best one."""
    make_marker = partial(marker_class, submission, convention, previous)
    m, exact_weights, carried_weights = get_next_round_inputs(submission, previous)
    if m in submission.learners and (m, AnswerStep.LEARNER) not in convention.miscopied:
        for learner in submission.learners[m]:
            yield make_marker(learner).mark()
        return

    best_learners = submission.search.find_best(m, exact_weights)
    has_right_marking = False
    for learner in best_learners:
        marking = make_marker(learner).mark()
        has_right_marking |= marking.is_all_right()
        yield marking
    if has_right_marking and not submission.rounding_unit:
        return  # No weight was rounded by hand, so no other learner is needed.
    for learner in submission.search.find_best(m, carried_weights):
        if learner not in best_learners:
            yield make_marker(learner).mark()


def prune_hypotheses(hypotheses: list[MarkedRound]) -> list[MarkedRound]:
    """Return the `hypotheses` with the most right answers, and then the fewest incorrect."""
    if len(hypotheses) == 1:
        return hypotheses
    max_score = max(hypothesis.score for hypothesis in hypotheses)
    best = [hypothesis for hypothesis in hypotheses if hypothesis.score == max_score]

    # Of those with equal exact weights, keep the ones with the most carried-forward matches.
    best.sort(
        key=lambda marking: (-marking.n_carried_matches, marking.compute_weight_distance())
    )
    max_matches: dict[tuple[float, ...], int] = {}
    kept = []
    for hypothesis in best:
        weights = tuple(hypothesis.exact.next_weights)
        n_matches = hypothesis.n_carried_matches
        if n_matches == max_matches.setdefault(weights, n_matches):
            kept.append(hypothesis)
    return kept
