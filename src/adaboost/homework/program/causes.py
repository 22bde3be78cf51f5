"""Diagnosis of a failing program. A bug is named only if it reproduces the predictions."""

from collections import defaultdict

from .bugs import iter_known_bugs
from .cases import ONE_ROUND_CHECK
from .runner import Program, ProgramResult, run_test_case
from .simulator import SimulatedRun, Simulator

MIN_EXPLAINED_FRACTION = 0.75  # of the failed test cases, which a simulator must reproduce
MAX_RERUN_CASES = 10  # the number of failed test cases that are rerun to detect nondeterminism

DEEP_TREE_CAUSE = (
    "with one round, its predictions are not one stump's: it gets every training row right, "
    "as a tree with no max_depth does"
)
NONDETERMINISM_CAUSE = (
    "its predictions for the same input change between calls; either it keeps something from "
    "an earlier call, such as a list that all instances share, or it is random"
)
N_ROUNDS_IGNORED_CAUSE = (
    "it gives the same predictions for every n_rounds; either it ignores n_rounds, or its "
    "later rounds have no effect"
)
ZERO_ONE_OUTPUT_CAUSE = "its predictions are all 0 and 1; they must be -1 and +1"


def find_failure_causes(program: Program, results: list[ProgramResult]) -> list[str]:
    """Return each known cause of the failures in `results`. The list can be empty."""
    result_groups = group_by_dataset(results)
    round_count_causes = [N_ROUNDS_IGNORED_CAUSE] if ignores_n_rounds(result_groups) else []
    one_round_results = [r for r in results if r.case.check_name == ONE_ROUND_CHECK]
    if all(map(has_zero_training_error, one_round_results)):
        return [*round_count_causes, DEEP_TREE_CAUSE]

    failures = [result for result in results if not result.passed]
    for result in failures[:MAX_RERUN_CASES]:
        if run_test_case(program, result.case).predictions != result.predictions:
            return [NONDETERMINISM_CAUSE]

    predicted_labels = {label for result in results for label in result.predictions or []}
    if len(predicted_labels) == 1:  # Too many bugs have this effect to name any one of them.
        return [f"it makes the same prediction, {predicted_labels.pop()}, for every row"]

    causes = find_matching_bugs(result_groups)
    if predicted_labels == {0, 1} and not causes:
        return [ZERO_ONE_OUTPUT_CAUSE]
    return causes + round_count_causes


def group_by_dataset(results: list[ProgramResult]) -> list[list[ProgramResult]]:
    """Return one list for each dataset, with its `results` for 1, 2, 3, ... rounds."""
    results_by_dataset = defaultdict(list)
    for result in results:
        results_by_dataset[str(result.case.test_input.dataset)].append(result)
    return list(results_by_dataset.values())


def ignores_n_rounds(result_groups: list[list[ProgramResult]]) -> bool:
    """Return whether each new row of each dataset gets one prediction for every `n_rounds`."""
    for results in result_groups:
        first_predictions: dict[str, int] = {}
        for result in results:
            if result.predictions is None:
                return False
            for x, prediction in zip(result.case.test_input.new_rows, result.predictions):
                if first_predictions.setdefault(str(x), prediction) != prediction:
                    return False
    return True


def has_zero_training_error(result: ProgramResult) -> bool:
    """Return whether `result`, of a one-round test case, is correct on every training row.

    The new rows of such a case include the training rows, and every stump misclassifies some.
    """
    dataset, labels, _, new_rows = result.case.test_input
    if result.predictions is None:
        return False
    return [result.predictions[new_rows.index(x)] for x in dataset] == labels


def find_matching_bugs(result_groups: list[list[ProgramResult]]) -> list[str]:
    """Return the cause of each known bug whose simulator reproduces `result_groups`."""
    # A dataset with many failures rejects most simulators immediately, so those come first.
    result_groups = sorted(result_groups, key=count_failures, reverse=True)
    causes = []
    for cause, simulator in iter_known_bugs():
        if cause not in causes and matches_all_results(simulator, result_groups):
            causes.append(cause)
    return causes


def count_failures(results: list[ProgramResult]) -> int:
    return sum(not result.passed for result in results)


def matches_all_results(simulator: Simulator, result_groups: list[list[ProgramResult]]) -> bool:
    """Return whether `simulator` reproduces every result that it can simulate.

    Those results must include at least `MIN_EXPLAINED_FRACTION` of the failures. Each of
    `result_groups` holds one dataset's results for 1, 2, 3, ... rounds.
    """
    explained_results = []
    for results in result_groups:
        dataset, labels, _, _ = results[0].case.test_input
        for result, runs in zip(results, simulator.iter_runs(dataset, labels)):
            if not any(matches_result(simulator, run, result) for run in runs):
                return False
            explained_results.append(result)
    n_failures = sum(map(count_failures, result_groups))
    return count_failures(explained_results) >= MIN_EXPLAINED_FRACTION * n_failures


def matches_result(simulator: Simulator, run: SimulatedRun, result: ProgramResult) -> bool:
    """Return whether `run` makes the predictions in `result`, ignoring nearly tied votes."""
    if not run.stumps:
        return True  # The behaviour of a program with no stumps is undefined.
    if result.predictions is None:
        return False
    rows = zip(result.case.test_input.new_rows, result.predictions)
    return all(simulator.predict(run, x) in (prediction, None) for x, prediction in rows)
