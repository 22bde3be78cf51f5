"""Generation of exercises for hand calculation, by local search over random tables.

A seed must give the same exercise in every release, so the order of the random draws is fixed.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, log2
from random import Random
from typing import NamedTuple, cast

from ._validation.values import validate_count
from .learners.stumps import DecisionStump
from .models.adaboost import AdaBoost
from .working.books import BOOKS
from .working.steps import WorkedRound

LabeledDataset = tuple[list[list[float]], list[int]]
LabelsByRow = dict[tuple[float, ...], int]  # The rows are keys, so they are distinct.

MAX_EXERCISE_ATTEMPTS = 1500  # the number of tables to try for one exercise
MAX_CLASS_SET_ATTEMPTS = 2999  # larger, because a class set rejects some valid exercises
ATTEMPTS_PER_RESTART = 100  # After this many, the search restarts from a new random table.
WEIGHT_DENOMINATOR_LIMIT = 1000  # Up to round 3, every weight has a smaller denominator.


class ExerciseSize(NamedTuple):
    """The dimensions of an exercise."""

    n_rows: int
    n_features: int
    n_rounds: int


def validate_exercise_size(
    n_rows: int, n_features: int, n_rounds: int, min_rounds: int = 1
) -> ExerciseSize:
    """Return the size. Raise ValueError if it is out of range for hand calculation."""
    return ExerciseSize(
        validate_count(n_rows, "n_rows", minimum=4, maximum=30),
        validate_count(n_features, "n_features", maximum=5),
        validate_count(n_rounds, "n_rounds", minimum=min_rounds, maximum=8),
    )


def generate_exercise(size: ExerciseSize, rng: Random) -> LabeledDataset:
    """Return the first valid exercise of `size` that the search finds, or raise ValueError."""
    for candidate, model in islice(iter_candidate_exercises(size, rng), MAX_EXERCISE_ATTEMPTS):
        if model:
            return candidate
    raise ValueError(
        f"the request cannot be met: no exercise was found with n_rows={size.n_rows}, "
        f"n_features={size.n_features} and n_rounds={size.n_rounds}, in short fractions and "
        "without a tie; 8 to 14 rows with two features have exercises of up to four rounds"
    )


def generate_distinct_exercises(
    n_students: int, size: ExerciseSize, rng: Random
) -> list[LabeledDataset]:
    """Return `n_students` exercises of `size`, each with a different sequence of errors.

    In each one, the ensemble has a lower training error than its first stump.
    """
    exercises_by_errors: dict[tuple[float, ...], LabeledDataset] = {}
    while len(exercises_by_errors) < n_students:
        candidates = iter_candidate_exercises(size, rng)
        for candidate, model in islice(candidates, MAX_CLASS_SET_ATTEMPTS):
            if model is None:
                continue
            errors = tuple(round(round_.error, 9) for round_ in model.rounds_)
            improves_on_first_stump = 1 - model.score(*candidate) < errors[0] - 1e-6
            if improves_on_first_stump and errors not in exercises_by_errors:
                exercises_by_errors[errors] = candidate
                break
        else:
            # 12 rows are enough for 40 students, and each 2 more rows double that number.
            suggested_rows = max(size.n_rows + 2, 12 + 2 * ceil(log2(n_students / 40)))
            raise ValueError(
                f"n_students is {n_students}, but only {len(exercises_by_errors)} different "
                f"exercises were found at this size; n_rows={suggested_rows}, n_features=2 and "
                "n_rounds=3 would do"
            )
    return list(exercises_by_errors.values())


def iter_candidate_exercises(
    size: ExerciseSize, rng: Random
) -> Iterator[tuple[LabeledDataset, AdaBoost | None]]:
    """Yield each candidate table, with its fitted model if it is a valid exercise, or None.

    Each step replaces one row, and is accepted unless it reduces the number of valid rounds.
    """
    while True:
        current: LabelsByRow = {}
        max_valid_rounds = 0
        for _attempt in range(ATTEMPTS_PER_RESTART):
            proposal = replace_random_row(current, size, rng)
            rows = sorted(proposal)
            candidate = [list(x) for x in rows], [proposal[x] for x in rows]
            model = AdaBoost(n_weak_learner=size.n_rounds)
            n_valid_rounds = count_valid_rounds(model, candidate)
            yield candidate, (model if n_valid_rounds == size.n_rounds else None)
            if n_valid_rounds >= max_valid_rounds:
                current = proposal
                max_valid_rounds = n_valid_rounds


def replace_random_row(current: LabelsByRow, size: ExerciseSize, rng: Random) -> LabelsByRow:
    """Return a copy of `current` with one row redrawn, or a random table if it is empty."""
    max_value = size.n_rows + 4 if size.n_features == 1 else 9
    proposal = dict(current)
    if proposal:
        del proposal[rng.choice(list(proposal))]
    while len(proposal) < size.n_rows:
        x = tuple(rng.randint(1, max_value) for _ in range(size.n_features))
        proposal.setdefault(x, rng.choice([-1, 1]))
    return proposal


def count_valid_rounds(model: AdaBoost, candidate: LabeledDataset) -> int:
    """Fit `model` to `candidate`, and return the number of rounds before the first invalid one.

    A round is valid if it has a unique solution and its weights have small denominators.
    """
    dataset, labels = candidate
    try:
        model.fit(dataset, labels)
    except ValueError:  # There is only one class, or no stump is better than chance.
        return 0
    weights: Sequence[float | Fraction] = [Fraction(1, len(labels))] * len(labels)
    for m, round_ in enumerate(model.rounds_):
        stump = cast(DecisionStump, round_.learner)
        if round_.error == 0 or stump.left_ == stump.right_ or stump.ties_:
            return m
        misclassified = round_.misclassified
        is_misclassified = [i in misclassified for i in range(len(labels))]
        weights = WorkedRound(BOOKS[0], m, weights, is_misclassified).next_weights
        limit = WEIGHT_DENOMINATOR_LIMIT * 10 ** max(0, m - 2)  # one more digit per later round
        if max(Fraction(w).denominator for w in weights) >= limit:
            return m
    if 0 in model.decision_function(dataset):  # A tied vote invalidates the last round.
        return len(model.rounds_) - 1
    return len(model.rounds_)
