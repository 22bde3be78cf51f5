"""The feedback that `check_program` prints for the student."""

from ..._rendering.blocks import Block, Grid, Heading, Lines, format_count
from ..._rendering.predictors import format_stump
from ..._table import TableSchema
from ...boosting import Stump, all_stumps, mistakes, predict_rows
from ...models.adaboost import AdaBoost
from ...working.report import Report
from .cases import (
    DECIMAL_VALUES_CHECK,
    FIVE_FEATURES_CHECK,
    ONE_ROUND_CHECK,
    SEVERAL_ROUNDS_CHECK,
    ProgramInput,
)
from .runner import Program, ProgramResult

MAX_LISTED_MISMATCHES = 10
NOT_TESTED_NOTE = (
    "Not tested: ties, an error of 1/2, more than two classes or six rounds, and speed."
)
# A hint for the first check that fails. Each one holds for any bug.
DEBUGGING_HINTS = {
    ONE_ROUND_CHECK: "One round uses only the search, its alpha and predict, so look there.",
    SEVERAL_ROUNDS_CHECK: (
        "One round is right, so look at what more rounds add: the size of alpha, the update, "
        "the search and the error with unequal weights, and the vote."
    ),
    DECIMAL_VALUES_CHECK: (
        "The same tables are right with whole numbers, so look for code that needs values to "
        "be whole, or positive, or far apart."
    ),
    FIVE_FEATURES_CHECK: "Two features are right, so look for code that needs there to be two.",
}


def build_success_report(
    results: list[ProgramResult], checks: dict[str, bool], perfect_stump_result: ProgramResult
) -> Report:
    """Return the report for a passing program, with a remark if it fails on a perfect stump."""
    blocks = [*build_check_summary(results, checks), NOT_TESTED_NOTE]
    if not perfect_stump_result.passed:
        symptom = perfect_stump_result.error_message or "it gave wrong labels"
        blocks.append(
            "Remark: a stump that makes no mistake has an error of 0, so its alpha is "
            "infinite. The books do not cover that, and it is not one of the checks. When your "
            f"program met such a stump, {symptom}. One remedy is to stop there, and let "
            "that stump decide alone."
        )
    return Report.from_blocks(blocks)


def build_failure_report(
    program: Program,
    results: list[ProgramResult],
    checks: dict[str, bool],
    first_failure: ProgramResult,
    causes: list[str],
) -> Report:
    """Return a report of `causes`, the details of `first_failure`, and its worked solution."""
    case, predictions, error_message = first_failure
    check_name, test_input, expected = case
    blocks = build_check_summary(results, checks)
    is_basic_check = check_name in (ONE_ROUND_CHECK, SEVERAL_ROUNDS_CHECK)
    if is_basic_check and not checks[DECIMAL_VALUES_CHECK]:
        blocks.append(
            "The third check repeats the first two with other values. Fix those first."
        )
    if len(causes) > 1:
        blocks.append("Each of these bugs gives your program's predictions, so look for each:")
        blocks += [f"{i}. {format_sentence(cause)}" for i, cause in enumerate(causes, 1)]
    elif causes:
        blocks.append(f"Likely cause: {causes[0]}.")
    elif predictions:
        blocks.append(
            f"No known bug gives your program's predictions. {DEBUGGING_HINTS[check_name]}"
        )

    dataset, labels, n_rounds, _ = test_input
    case_size = f"{format_count(n_rounds, 'round')} on {len(labels)} rows"
    blocks.append(Heading(f"The first test case that it fails: {case_size}"))
    if error_message:
        blocks.append(format_sentence(error_message))
    if predictions:
        if n_rounds == 1:
            blocks += build_stump_comparison(test_input, expected, predictions)
        blocks.append(build_mismatch_table(test_input, expected, predictions))
    call = format_program_call(program, test_input)
    blocks += ["This line runs that test case again:", Lines([call])]

    model = AdaBoost(n_weak_learner=n_rounds).fit(dataset, labels)
    blocks += [Heading("The worked solution"), *model.explain()._blocks]
    return Report.from_blocks(blocks)


def build_check_summary(results: list[ProgramResult], checks: dict[str, bool]) -> list[Block]:
    """Return a heading, and a table with one row for each of `checks`."""
    rows = []
    for check_name, passed in checks.items():
        outcomes = [result.passed for result in results if result.case.check_name == check_name]
        score = f"{sum(outcomes)} of {len(outcomes)}"
        rows.append([check_name, "passed" if passed else "failed", score])
    title = f"Your program passes {sum(checks.values())} of the {len(checks)} checks."
    return [Heading(title), Grid(["check", "result", "test cases passed"], rows)]


def build_stump_comparison(
    test_input: ProgramInput, expected: list[int], predictions: list[int]
) -> list[Block]:
    """Return a table of the best stump and the program's, for a test case of one round.

    The program's stump is inferred from `predictions`.
    """
    dataset, labels, _, new_rows = test_input
    stump_by_predictions = {
        tuple(predict_rows(stump, new_rows)): stump for stump in all_stumps(dataset, labels)
    }

    def format_row(name: str, stump: Stump) -> list[str]:
        description = format_stump(stump, TableSchema(len(dataset[0])), format_signed_label)
        n_misclassified = sum(mistakes(predict_rows(stump, dataset), labels))
        return [name, description, f"{n_misclassified}/{len(labels)}"]

    header = ["stump", "rule", "error"]
    best_row = format_row("the best", stump_by_predictions[tuple(expected)])
    program_stump = stump_by_predictions.get(tuple(predictions))
    if program_stump is None:
        return ["Your predictions are not those of one stump.", Grid(header, [best_row])]
    return [Grid(header, [best_row, format_row("your predictions", program_stump)])]


def build_mismatch_table(
    test_input: ProgramInput, expected: list[int], predictions: list[int]
) -> Grid:
    """Return a table of the new rows on which `predictions` differs from `expected`."""
    rows = []
    for x, label, prediction in zip(test_input.new_rows, expected, predictions):
        if prediction != label:
            rows.append([str(x), format_signed_label(label), format_signed_label(prediction)])
    n_omitted = len(rows) - MAX_LISTED_MISMATCHES
    if n_omitted > 0:
        rows[MAX_LISTED_MISMATCHES:] = [[f"{n_omitted} more", "...", "..."]]
    return Grid(["new row", "right label", "your label"], rows)


def format_program_call(program: Program, test_input: ProgramInput) -> str:
    """Return a line of Python that calls `program` with `test_input`."""
    name = getattr(program, "__name__", "")
    if not name.isidentifier():  # a lambda or a callable object
        name = "program"
    return f"{name}{tuple(test_input)}"


def format_signed_label(label: int) -> str:
    return f"{label:+d}" if label else "0"


def format_sentence(text: str) -> str:
    """Return `text` with an initial capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."
