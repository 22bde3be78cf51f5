"""The candidate learners of a round, and the search for the best of them.

They are all the stumps, a pool of rules, fits of `weak_learner`, or one that `wrong_rows`
prescribes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from .._rendering.blocks import format_one_line
from .._rendering.predictors import format_stump
from .._table import Table
from .._validation.values import unwrap_scalar, validate_list
from ..boosting import Stump, mistakes, normalize_weights, predict_rows, weighted_error
from ..learners.factory import LearnerSource, clone_learner
from ..learners.rules import BestRule, Rules
from ..learners.search import iter_stump_errors
from .exercise import Exercise
from .parsing.names import lookup_name
from .parsing.normalization import ParseError
from .parsing.stumps import StumpParser
from .tolerances import ABSOLUTE_TOLERANCE, MAX_TIED_LEARNERS

N_PERTURBATIONS = 12  # the number of extra fits of `weak_learner` that look for its ties
MAX_PERTURBED_ROWS = 200  # A larger table gets no extra fits.


class CandidateLearner(NamedTuple):
    """The properties of a fitted learner that marking needs."""

    description: str
    is_misclassified: Sequence[bool]  # for each training row
    predictions: Sequence[int]  # for each of `Exercise.new_rows`
    is_constant: bool = False


class CandidateSearch:
    """The source of one exercise's candidate learners."""

    def __init__(
        self,
        exercise: Exercise,
        weak_learner: LearnerSource | None,
        rules: Rules | Iterable[str] | None,
        wrong_rows: list[Any],
    ) -> None:
        exercise.check_round_count(len(wrong_rows))  # before any mask is built
        self.exercise = exercise
        self.training_set = exercise.training_set
        self.weak_learner = weak_learner
        rows = self.training_set + exercise.new_rows.rows
        self.table = Table(rows, self.training_set.table.schema)
        self.pool = {} if rules is None else self.build_pool(rules)
        self.prescribed: dict[int, CandidateLearner] = {}  # by round number
        for m, indices in enumerate(wrong_rows, 1):
            if indices is not None:
                self.prescribed[m] = self.parse_wrong_rows(indices, f"wrong_rows[{m - 1}]")
        # Marking under each convention repeats the same searches.
        self.cached_search = lru_cache(maxsize=64)(self.search_best)

    # Construction of candidates

    def make_candidate(self, description: str, predictions: Sequence[int]) -> CandidateLearner:
        """Return a candidate from `predictions` for the training rows, then the new rows."""
        is_misclassified = tuple(mistakes(predictions, self.training_set.labels))
        n_rows = len(is_misclassified)
        is_constant = predictions[:n_rows].count(predictions[0]) == n_rows
        new_predictions = tuple(predictions[n_rows:])
        return CandidateLearner(description, is_misclassified, new_predictions, is_constant)

    def fit_candidate(
        self, source: LearnerSource, weights: list[float], m: int = 1
    ) -> CandidateLearner:
        """Return a clone of `source` for round `m`, fitted to `weights`, as a candidate."""
        learner = clone_learner(source, m, draw=m - 1)
        learner = learner.fit(self.training_set, weights, self.training_set.labels)
        description = format_one_line(learner._unwrap())
        return self.make_candidate(description, learner._predict_table(self.table))

    def convert_stump(self, stump: Stump) -> CandidateLearner:
        """Return `stump` as a candidate."""
        description = format_stump(stump, self.table.schema, self.format_label)
        return self.make_candidate(description, predict_rows(stump, self.table.rows))

    def format_label(self, code: int) -> str:
        """Return the name of the class `code`, for a description."""
        return self.training_set.label_names.get(code, str(code))

    @cached_property
    def parser(self) -> StumpParser:
        return StumpParser(
            self.table, len(self.training_set), self.exercise.codes_by_label, self.format_label
        )

    def parse_learner(self, text: str) -> list[CandidateLearner]:
        """Return the candidates that `text` can denote: one, or two if it has no label."""
        named_rule = lookup_name(text, self.pool)
        if named_rule:
            return [named_rule]
        candidates = [self.make_candidate(*stump) for stump in self.parser.parse(text)]
        if not self.pool:
            return candidates
        for rule in self.pool.values():
            # In a pool, a true condition predicts +1, as in the first candidate.
            if rule.is_misclassified == candidates[0].is_misclassified:
                return [rule]
        raise ParseError("is not one of the rules of this exercise")

    def build_pool(self, rules: Rules | Iterable[str]) -> dict[str, CandidateLearner]:
        """Return the candidates by name. `rules` has named functions, or stumps as text."""
        pool = {}
        if isinstance(rules, Mapping):
            for name, rule in BestRule(rules).rules.items():
                pool[str(name)] = self.fit_candidate(
                    BestRule({name: rule}), self.exercise.weights
                )
            return pool
        expected = 'a list of stumps, such as ["x < 2", "x > 4 -> -1"]'
        for i, text in enumerate(validate_list(rules, "rules", expected)):
            try:
                stump = self.parser.parse(str(text))[0]
            except ParseError as error:
                message = f"rules[{i}] is {text!r}, which {error}; give {expected}"
                raise ValueError(message) from None
            pool[str(text)] = self.make_candidate(str(text), stump.predictions)
        if not pool:
            raise ValueError(f"rules is empty; give {expected}")
        return pool

    def parse_wrong_rows(self, rows: Any, location: str) -> CandidateLearner:
        """Return the candidate that misclassifies `rows`: indices or a boolean mask."""
        n_rows = len(self.training_set)
        if type(rows) is tuple and rows and hasattr(rows[0], "__len__"):
            rows = rows[0]  # np.where returns a tuple of arrays.
        if isinstance(rows, set | frozenset):
            rows = list(rows)
        rows = validate_list(rows, location, "a list such as [6, 7]", n_rows + 1)
        rows = list(map(unwrap_scalar, rows))
        if len(rows) == n_rows and all(isinstance(row, bool) for row in rows):
            rows = [i for i in range(n_rows) if rows[i]]
        for i, row in enumerate(rows):
            if type(row) is not int or not 0 <= row < n_rows:
                raise ValueError(
                    f"{location}[{i}] is {row!r}; give a row from 0 to {n_rows - 1}"
                )
        indices = set(rows)
        if len(indices) < len(rows):
            raise ValueError(f"{location} names a row twice; list each wrong row's index once")
        is_misclassified = tuple(i in indices for i in range(n_rows))
        predictions = tuple(
            -y if i in indices else y for i, y in enumerate(self.exercise.signs)
        )
        return CandidateLearner("the given learner", is_misclassified, predictions)

    # The search

    def is_chosen_by_error(self, m: int) -> bool:
        """Return whether the learner of round `m` is chosen by minimum weighted error."""
        return self.weak_learner is None and m not in self.prescribed

    def find_best(self, m: int, weights: Sequence[float]) -> list[CandidateLearner]:
        """Return the learner that round `m` chooses under `weights`, followed by its ties."""
        if m in self.prescribed:
            return [self.prescribed[m]]
        return self.cached_search(m, tuple(weights))

    def is_best(
        self,
        candidate: CandidateLearner,
        m: int,
        weights: Sequence[float],
        tolerance: float = 0.0,
    ) -> bool:
        """Return whether `candidate` is one of the best learners of round `m` under `weights`.

        An error within `tolerance` of the best is a tie, even if `find_best` does not list it.
        """
        best = self.find_best(m, weights)
        if any(candidate.is_misclassified == other.is_misclassified for other in best):
            return True
        error = weighted_error(weights, candidate.is_misclassified)
        difference = min(
            abs(error - weighted_error(weights, other.is_misclassified)) for other in best
        )
        max_difference = ABSOLUTE_TOLERANCE * sum(weights) + tolerance
        return self.is_chosen_by_error(m) and difference <= max_difference

    def search_best(self, m: int, unnormalized: Sequence[float]) -> list[CandidateLearner]:
        """Compute the result of `find_best` for the weights `unnormalized`, with no cache."""
        weights = normalize_weights(unnormalized)
        if self.weak_learner is not None:
            return deduplicate_candidates(
                self.fit_candidate(self.weak_learner, perturbed, m)
                for perturbed in iter_perturbed_weights(weights)
            )
        best = deduplicate_candidates(islice(self.iter_candidates(weights), MAX_TIED_LEARNERS))
        if all(candidate.is_constant for candidate in best):
            # Some courses do not allow a constant stump.
            best += islice(
                self.iter_candidates(weights, allow_constant=False), MAX_TIED_LEARNERS
            )
        return deduplicate_candidates(best)

    def iter_candidates(
        self,
        weights: list[float],
        tolerance: float = ABSOLUTE_TOLERANCE,
        allow_constant: bool = True,
    ) -> Iterator[CandidateLearner]:
        """Yield the candidates whose weighted error is within `tolerance` of the minimum."""
        if not self.pool:
            for stump, _ in iter_stump_errors(
                self.training_set, weights, allow_constant, tolerance
            ):
                yield self.convert_stump(stump)
            return
        errors = [weighted_error(weights, rule.is_misclassified) for rule in self.pool.values()]
        max_error = min(errors) + tolerance
        for rule, error in zip(self.pool.values(), errors):
            if error <= max_error:
                yield rule


def iter_perturbed_weights(weights: list[float]) -> Iterator[list[float]]:
    """Yield `weights`, then copies with random changes so small that they only break ties."""
    yield weights
    if len(weights) <= MAX_PERTURBED_ROWS:
        rng = Random(0)
        for _ in range(N_PERTURBATIONS):
            yield [w + w * rng.random() / 1e7 for w in weights]


def deduplicate_candidates(candidates: Iterable[CandidateLearner]) -> list[CandidateLearner]:
    """Return the first of each group of `candidates` with equal mistakes and predictions."""
    unique: dict[object, CandidateLearner] = {}
    for candidate in candidates:
        unique.setdefault((bytes(candidate.is_misclassified), candidate.predictions), candidate)
    return list(unique.values())
