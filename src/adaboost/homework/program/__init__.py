"""`check_program`: a black-box test of a student's AdaBoost, by its predictions alone.

`cases` generates the test cases, and `runner` runs the program on them. `simulator` and
`stump_search` simulate a student's program, and `bugs` configures a simulator for each known
bug. `causes` finds the bugs that reproduce the predictions, and `report` builds the feedback.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from ..._validation.learners import accepts_arguments
from ...working.report import Printable, Report
from .cases import PERFECT_STUMP_CASE, ProgramInput, generate_test_cases
from .causes import find_failure_causes
from .report import build_failure_report, build_success_report
from .runner import Program, run_test_case

__all__ = ["ProgramVerdict", "check_program"]


@dataclass(frozen=True, repr=False)
class ProgramVerdict(Printable):
    """The result of `check_program`. It prints as a report, and is true if the program passed.

    >>> check_program(lambda dataset, labels, n_rounds, new_rows: labels).cause
    'it returned one prediction for each training row; it must predict new_rows'

    Attributes:
        ok: Whether the program passed all four checks.
        checks: The name of each check, and whether it passed, in order.
        first_wrong_round: The number of rounds in `question`; or None.
        cause: The known bug that reproduces the program's predictions, or the reason that it
            returned no labels; or None. If several bugs reproduce them, all are named.
        question: The input of the smallest failed test case in the first failed check; or
            None. Its fields are `dataset`, `labels`, `n_rounds` and `new_rows`, so
            `program(*question)` runs the test case again.
        report: The printed feedback, which also has `latex()` and `markdown()`.
    """

    ok: bool
    checks: dict[str, bool] = field(hash=False)
    first_wrong_round: int | None
    cause: str | None
    question: ProgramInput | None
    report: Report = field(compare=False)

    def __bool__(self) -> bool:
        return self.ok


def check_program(program: Program) -> ProgramVerdict:
    """Test `program`, and return a verdict that names its bug if that is a known one.

    Every correct AdaBoost makes the same predictions on the test cases.

    >>> from adaboost import AdaBoost
    >>> def mine(dataset, labels, n_rounds, new_rows):
    ...     return AdaBoost(n_weak_learner=n_rounds).fit(dataset, labels).predict(new_rows)
    >>> verdict = check_program(mine)
    >>> verdict.ok, verdict.checks["five features"]
    (True, True)

    Args:
        program: A function of `(dataset, labels, n_rounds, new_rows)`. It receives Python
            lists, with labels -1 and +1, and returns a label for each row of `new_rows`.
    """
    if not accepts_arguments(program, 4):
        raise TypeError("program must be a function of (dataset, labels, n_rounds, new_rows)")
    results = [run_test_case(program, case) for case in generate_test_cases()]
    failures = [result for result in results if not result.passed]
    checks = {result.case.check_name: True for result in results}
    for result in failures:
        checks[result.case.check_name] = False
    if not failures:
        perfect_stump_result = run_test_case(program, PERFECT_STUMP_CASE)
        report = build_success_report(results, checks, perfect_stump_result)
        return ProgramVerdict(True, checks, None, None, None, report)

    first_failure = failures[0]
    causes = find_failure_causes(program, results)
    report = build_failure_report(program, results, checks, first_failure, causes)
    cause = ". Or: ".join(causes) or first_failure.error_message
    test_input = deepcopy(first_failure.case.test_input)
    return ProgramVerdict(False, checks, test_input.n_rounds, cause, test_input, report)
