"""The final labels that are accepted for the learners and alphas of some rounds.

`boosting.vote` decides what is a tie: it returns exactly 0 for one. An error pattern of the
vote can replace it, as `formula`.
"""

from collections.abc import Callable, Sequence

from ..boosting import sign, vote
from .marks import RoundState

VoteFormula = Callable[[Sequence[float], Sequence[float]], float]


def find_accepted_classes(
    states: list[RoundState], n_classes: int, formula: VoteFormula = vote
) -> list[list[int]]:
    """Return the accepted class codes of each row, beginning with AdaBoost's prediction.

    A tied vote has several, because courses break ties differently.
    """
    alphas = [state.alpha for state in states]
    accepted = []
    for predictions in zip(*(state.learner.predictions for state in states)):
        if n_classes == 2:
            f = formula(alphas, predictions)
            accepted.append([sign(f)] if f else [+1, -1, 0])
        else:
            accepted.append(find_top_classes(alphas, predictions, formula))
    return accepted


def find_top_classes(
    alphas: list[float], predictions: Sequence[int], formula: VoteFormula
) -> list[int]:
    """Return the class with the most votes in `predictions`, and each class tied with it."""
    votes = {
        k: [prediction == k for prediction in predictions] for k in sorted(set(predictions))
    }
    top_class = max(votes, key=lambda k: formula(alphas, votes[k]))

    def compute_margin(k: int) -> float:
        return formula(alphas, [a - b for a, b in zip(votes[top_class], votes[k])])

    return [k for k in votes if k == top_class or compute_margin(k) == 0]


def find_mismatched_rows(
    submitted: Sequence[int | None], accepted: list[list[int]]
) -> list[int]:
    """Return the indices of the rows whose `submitted` class is not blank or `accepted`."""
    rows = enumerate(zip(submitted, accepted))
    return [i for i, (code, codes) in rows if code is not None and code not in codes]
