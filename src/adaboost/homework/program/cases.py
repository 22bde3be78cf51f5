"""Small, fixed test cases on which every correct AdaBoost makes the same predictions.

In each round, one stump is clearly the best by error, by Gini and by entropy, and is better
than a constant predictor. A feature has at most seven equally spaced values, so a grid of ten
steps finds every split. The new rows use only training values, so the position of a threshold
between two values has no effect. No vote is near a tie.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from random import Random
from typing import NamedTuple

from ...boosting import Row
from .simulator import SimulatedRun, Simulator
from .stump_search import STUMP_CRITERIA

ONE_ROUND_CHECK = "one round"
SEVERAL_ROUNDS_CHECK = "several rounds"
DECIMAL_VALUES_CHECK = "decimal and negative values"
FIVE_FEATURES_CHECK = "five features"
MAX_TEST_CASE_ROUNDS = 6
REFERENCE_SIMULATOR = Simulator()


class ProgramInput(NamedTuple):
    """The arguments of one call to a student's program."""

    dataset: list[Row]
    labels: list[int]
    n_rounds: int
    new_rows: list[Row]


class ProgramTestCase(NamedTuple):
    """A test input that belongs to one check, with the expected label of each new row."""

    check_name: str
    test_input: ProgramInput
    expected: list[int]


# One stump has an error of 0 on this dataset. The textbooks do not define that case.
PERFECT_STUMP_CASE = ProgramTestCase(
    "a perfect stump",
    ProgramInput(
        dataset=[[1, 2], [2, 4], [3, 1], [4, 3]],
        labels=[-1, -1, +1, +1],
        n_rounds=3,
        new_rows=[[1, 1], [2, 3], [4, 4]],
    ),
    expected=[-1, -1, +1],
)


@cache
def generate_test_cases() -> list[ProgramTestCase]:
    """Return all the test cases, grouped by check, with the smallest of each check first."""
    rng = Random(0)
    cases = generate_two_feature_cases(rng, n_datasets=4, n_rows=6, min_rounds=2)
    cases += generate_two_feature_cases(rng, n_datasets=14, n_rows=11, min_rounds=4)
    cases.sort(key=lambda case: case.test_input.n_rounds)
    cases += [make_decimal_case(case) for case in cases]
    cases += [generate_five_feature_case(rng, best_feature) for best_feature in range(5)]
    return cases


def generate_two_feature_cases(
    rng: Random, n_datasets: int, n_rows: int, min_rounds: int
) -> list[ProgramTestCase]:
    """Return test cases of 1, 2, 3, ... rounds on each of `n_datasets` random datasets.

    A dataset is accepted only if it has at least `min_rounds` unambiguous rounds.
    """
    points = [list(point) for point in product(range(1, min(n_rows, 8)), repeat=2)]
    cases = []
    n_accepted = 0
    while n_accepted < n_datasets:
        dataset = rng.sample(points, n_rows)
        labels = draw_binary_labels(rng, n_rows)
        runs = list(islice(iter_unambiguous_runs(dataset, labels), MAX_TEST_CASE_ROUNDS))
        if len(runs) >= min_rounds:
            n_accepted += 1
            feature_values = [sorted(set(column)) for column in zip(*dataset)]
            grid = [list(point) for point in product(*feature_values)]
            for run in runs:
                check_name = ONE_ROUND_CHECK if len(run.stumps) == 1 else SEVERAL_ROUNDS_CHECK
                cases.append(make_test_case(check_name, run, dataset, grid))
    return cases


def generate_five_feature_case(rng: Random, best_feature: int) -> ProgramTestCase:
    """Return a test case of one round, whose best stump splits on `best_feature`."""
    while True:
        dataset = [rng.choices(range(1, 8), k=5) for _ in range(11)]
        labels = draw_binary_labels(rng, len(dataset))
        run = next(iter_unambiguous_runs(dataset, labels), None)
        if run and run.stumps[0].feature == best_feature:
            random_rows = [[rng.choice(column) for column in zip(*dataset)] for _ in range(10)]
            return make_test_case(FIVE_FEATURES_CHECK, run, dataset, dataset + random_rows)


def make_decimal_case(case: ProgramTestCase) -> ProgramTestCase:
    """Return `case` with its values rescaled to [-0.875, 0.625]. They are exact as floats."""

    def rescale_rows(rows: list[Row]) -> list[Row]:
        return [[(value - 4.5) / 4 for value in x] for x in rows]

    dataset, labels, n_rounds, new_rows = case.test_input
    test_input = ProgramInput(rescale_rows(dataset), labels, n_rounds, rescale_rows(new_rows))
    return ProgramTestCase(DECIMAL_VALUES_CHECK, test_input, case.expected)


def draw_binary_labels(rng: Random, n_rows: int) -> list[int]:
    """Return `n_rows` random labels that include both -1 and +1."""
    return [-1, +1, *rng.choices([-1, +1], k=n_rows - 2)]


def iter_unambiguous_runs(dataset: list[Row], labels: list[int]) -> Iterator[SimulatedRun]:
    """Yield the run after each round, until two correct programs could differ."""
    runs_by_error, *runs_by_impurity = [
        Simulator(criterion).iter_runs(dataset, labels) for criterion in STUMP_CRITERIA
    ]
    for run, *tied_runs in runs_by_error:
        if tied_runs or any(next(runs, None) != [run] for runs in runs_by_impurity):
            return
        yield run
        if all(REFERENCE_SIMULATOR.predict(run, x) != -y for x, y in zip(dataset, labels)):
            return  # A program may stop when its training error is 0.


def make_test_case(
    check_name: str, run: SimulatedRun, dataset: list[Row], candidate_rows: list[Row]
) -> ProgramTestCase:
    """Return a test case for `run`, on those `candidate_rows` whose vote is not near a tie."""
    new_rows = []
    expected = []
    for x in candidate_rows:
        prediction = REFERENCE_SIMULATOR.predict(run, x)
        if prediction is not None:
            new_rows.append(x)
            expected.append(prediction)
    labels = list(run.next_inputs.signs)
    test_input = ProgramInput(dataset, labels, len(run.stumps), new_rows)
    return ProgramTestCase(check_name, test_input, expected)
