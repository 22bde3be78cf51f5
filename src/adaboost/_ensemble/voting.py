"""The arithmetic of `boosting.vote` for many rows, for many classes, and after each round.

A class is identified by its *code*: -1 or +1 for two classes, and 0 to K - 1 for more. A row's
*score* is f(x) for two classes. For more, it is a list of the total vote for each class.

Ties follow `boosting.vote` and `boosting.sign`: totals that differ by less than the tie
tolerance are equal. A tie gives +1 for two classes, and the lowest code for more.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import exp
from typing import Any

from ..boosting import TIE_TOLERANCE, normalize_weights, sign

Score = Any  # a float for two classes, and a list of floats for more


def compute_tie_tolerances(alphas: Sequence[float]) -> list[float]:
    """Return the absolute tie tolerance after each round, for the rounds' `alphas`.

    >>> compute_tie_tolerances([0.5, -1.5])
    [5e-13, 2e-12]
    """
    return [TIE_TOLERANCE * total for total in accumulate(map(abs, alphas))]


# Two classes


def iter_staged_sums(
    predictions_by_round: Iterable[Iterable[float]], alphas: Sequence[float], n_rows: int
) -> Iterator[list[float]]:
    """Yield each row's f(x) after each round. Ties are not resolved."""
    sums = [0.0] * n_rows
    for predictions, alpha in zip(predictions_by_round, alphas):
        sums = [f + alpha * prediction for f, prediction in zip(sums, predictions)]
        yield sums


def zero_tied_sums(sums: Iterable[float], tolerance: float) -> list[float]:
    """Return `sums`, with 0 for each f(x) that is within `tolerance` of 0."""
    return [0.0 if -tolerance < f < tolerance else f for f in sums]


def compute_decision_thresholds(alphas: Sequence[float]) -> list[float]:
    """Return the value that f(x) must exceed to predict +1, after each round.

    It is just below 0, because a tie gives +1. One comparison with it replaces
    `zero_tied_sums` followed by `sign`.
    """
    return [-tolerance for tolerance in compute_tie_tolerances(alphas)]


def classify_sums(sums: Iterable[float], threshold: float) -> list[int]:
    """Return +1 for each f(x) in `sums` that exceeds `threshold`, and -1 for the others."""
    return [+1 if f > threshold else -1 for f in sums]


# More than two classes


def sum_class_votes(
    predictions: Iterable[int], alphas: Sequence[float], n_classes: int
) -> list[float]:
    """Return each class's total, from the `predictions` for one row. Ties are not resolved.

    >>> sum_class_votes([2, 0, 2], [0.5, 0.75, 1.0], n_classes=3)
    [0.75, 0.0, 1.5]
    """
    totals = [0.0] * n_classes
    for k, alpha in zip(predictions, alphas):
        totals[k] += alpha
    return totals


def equalize_tied_totals(totals: Sequence[float], tolerance: float) -> list[float]:
    """Return one row's `totals`, with those within `tolerance` of the maximum set to it."""
    max_total = max(totals)
    min_tied_total = max_total - tolerance
    return [max_total if total >= min_tied_total else total for total in totals]


def find_predicted_class(
    alphas: Sequence[float], n_classes: int, tolerance: float, predictions: Sequence[int]
) -> int:
    """Return the predicted code of one row. The time is that of one pass over `predictions`.

    A total only grows. So a class can win only if it leads, or ties, just after its last vote.

    >>> find_predicted_class([0.5, 0.25, 0.25], 100, tolerance=1e-12, predictions=[70, 9, 9])
    9
    """
    totals = [0.0] * n_classes
    min_tied_total = 0.0
    candidates = []
    for k, alpha in zip(predictions, alphas):
        total = totals[k] + alpha
        totals[k] = total
        if total >= min_tied_total:
            candidates.append(k)
            if total - tolerance > min_tied_total:
                min_tied_total = total - tolerance
    return min([k for k in set(candidates) if totals[k] >= min_tied_total])


def iter_staged_totals(
    predictions_by_round: Iterable[Iterable[int]],
    alphas: Sequence[float],
    n_classes: int,
    n_rows: int,
) -> Iterator[tuple[list[list[float]], list[int]]]:
    """Yield each row's score and predicted code after each round, with ties resolved.

    The next round modifies both lists in place. A round increases one total of each row, so
    only that total is compared with the maximum, and the cost is independent of `n_classes`.
    """
    scores = [[0.0] * n_classes for _ in range(n_rows)]
    codes = [0] * n_rows
    tolerances = compute_tie_tolerances(alphas)
    for predictions, alpha, tolerance in zip(predictions_by_round, alphas, tolerances):
        for i, (totals, k) in enumerate(zip(scores, predictions)):
            totals[k] += alpha
            best_code = codes[i]
            margin = totals[k] - totals[best_code]
            if margin > tolerance:
                codes[i] = k
            elif margin >= -tolerance and k != best_code:
                totals[k] = totals[best_code]
                codes[i] = min(k, best_code)
        yield scores, codes


# Any number of classes


def iter_staged_codes(
    predictions_by_round: Iterable[Iterable[Any]],
    alphas: Sequence[float],
    n_classes: int,
    n_rows: int,
) -> Iterator[list[int]]:
    """Yield each row's predicted code after each round."""
    if n_classes == 2:
        staged_sums = iter_staged_sums(predictions_by_round, alphas, n_rows)
        return map(classify_sums, staged_sums, compute_decision_thresholds(alphas))
    stages = iter_staged_totals(predictions_by_round, alphas, n_classes, n_rows)
    return (list(codes) for _, codes in stages)


def classify_scores(scores: list[Score], n_classes: int) -> list[int]:
    """Return the predicted code for each of `scores`, whose ties must already be resolved."""
    if n_classes == 2:
        return list(map(sign, scores))
    return [totals.index(max(totals)) for totals in scores]


def compute_probabilities(score: Score) -> list[float]:
    """Return the softmax of twice `score`. For two classes, P(+1) is 1 / (1 + exp(-2 f))."""
    totals = score if isinstance(score, list) else [0.0, score]
    max_total = max(totals)  # It is subtracted so that exp cannot overflow.
    return normalize_weights([exp(2 * (total - max_total)) for total in totals])


def compute_vote_margin(score: Score, code: int) -> float:
    """Return the total for the class `code` minus the largest other total in `score`."""
    if isinstance(score, list):
        other_totals = score[:code] + score[code + 1 :]
        return float(score[code] - max(other_totals))
    return float(code * score)
