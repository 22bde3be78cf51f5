"""`check_work`: mark an AdaBoost calculation, done by hand or by a program, and diagnose it."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field

from .._validation.values import Cell, Dataset, Labels, Weights
from ..learners.factory import LearnerSource
from ..learners.rules import Rules
from ..working.books import Book, validate_book
from ..working.report import Printable, Report
from . import remarks
from .candidates import CandidateSearch
from .conventions import find_best_marking
from .diagnosis.mistakes import Mistake
from .enums import AnswerStep
from .exercise import MAX_EXERCISE_ROWS, Exercise, check_size
from .feedback import Feedback
from .marks import Answer
from .revisions import revise_marking
from .submission import Submission, validate_rounds

SubmittedNumbers = Iterable[Cell | None]


@dataclass(frozen=True, repr=False)
class Verdict(Printable):
    """The result of `check_work`. It prints as a report, and is true if `ok` is.

    >>> from adaboost.datasets import li_hang_example
    >>> verdict = check_work(*li_hang_example(), errors=[0.3, 0.3])
    >>> verdict.ok, verdict.first_wrong_round
    (False, 2)
    >>> verdict.cause
    "the error was counted without weights; add up the wrong rows' weights"

    Attributes:
        ok: Whether at least one answer is right, and all the others are right or blank.
        first_wrong_round: The round of the first mistake, counted from 1; or None.
        cause: The cause of the first mistake; None if there is no mistake or no known cause.
        answers: Each answer with its status, in the order of the calculation.
        mistakes: Each separate mistake. A repeated error pattern is listed once.
        remarks: What was accepted although it differs from the book, and advice for the caller.
        n_checked: The number of answers that are not blank.
        report: The feedback that it prints as, which also has `latex()` and `markdown()`.
    """

    ok: bool
    first_wrong_round: int | None
    cause: str | None
    remarks: list[str]
    mistakes: list[Mistake]
    n_checked: int
    answers: list[Answer]
    report: Report = field(compare=False)
    # The answers that follow from the student's own numbers, but are denied as leaving no work
    _denied_answers: list[Answer] = field(default_factory=list, compare=False)

    def __bool__(self) -> bool:
        return self.ok


def check_work(
    dataset: Dataset | None = None,
    labels: Labels | None = None,
    errors: SubmittedNumbers | None = None,
    alphas: SubmittedNumbers | None = None,
    weights: Iterable[SubmittedNumbers | str | None] | None = None,
    *,
    sample_weight: Weights | None = None,
    learning_rate: float = 1.0,
    rules: Rules | Iterable[str] | None = None,
    wrong_rows: Iterable[Iterable[int] | None] | None = None,
    n_rows: int | None = None,
    learners: Iterable[object] | None = None,
    normalizers: SubmittedNumbers | None = None,
    predictions: Labels | None = None,
    new_rows: Dataset | None = None,
    weak_learner: LearnerSource | None = None,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    book: str = "Li Hang",
) -> Verdict:
    """Give each answer a status, and explain the mistakes.

    Numbers may be rounded, or fractions, or text such as "3/14" and ".5*ln(4)". None is a
    blank. The limits are 100,000 rows, 10,000 rounds, and 50 million for their product.

    >>> from adaboost.datasets import li_hang_example
    >>> verdict = check_work(*li_hang_example(), [0.3, 0.2413], [0.4236, 0.5728])
    >>> [answer.status for answer in verdict.answers]
    ['right', 'right', 'wrong', 'follows']

    Args:
        dataset: The exercise's rows. With `wrong_rows` it may be left out.
        labels: Their labels.
        errors: Your weighted error in each round.
        alphas: Your alpha in each round.
        weights: Your weights after each round: `weights[0]` is D2.
        sample_weight: D1, if the exercise does not start from equal weights.
        learning_rate: The factor that multiplies each alpha, if the exercise has one.
        rules: The exercise's pool of rules: stumps as text, such as `["x < 2", "x > 4 -> -1"]`,
            or named functions, as for `BestRule`.
        wrong_rows: For each round, the indices of the misclassified rows, from 0. Only the
            arithmetic is then checked, so the learners may be chosen in any way.
        n_rows: The number of rows, if no other argument shows it.
        learners: Your stump in each round, as text such as "+1 if x < 2.5 else -1".
        normalizers: Your Z in each round.
        predictions: Your final label for each of `new_rows`, or for each training row.
        new_rows: The rows that `predictions` is about.
        weak_learner: The learner that the course prescribes, as for `AdaBoost`, such as a
            Gini stump.
        names: The columns' names, as on the worksheet.
        row_names: The rows' names, as on the worksheet.
        book: Whose notation the feedback uses: "Li Hang", "Zhou", "ESL" or "Bishop".
    """
    values_by_step = {
        AnswerStep.LEARNER: validate_rounds(learners, "learners"),
        AnswerStep.ERROR: validate_rounds(errors, "errors"),
        AnswerStep.ALPHA: validate_rounds(alphas, "alphas"),
        AnswerStep.NORMALIZER: validate_rounds(normalizers, "normalizers"),
        AnswerStep.WEIGHTS: validate_rounds(weights, "weights"),
    }
    wrong_rows = validate_rounds(wrong_rows, "wrong_rows")
    size = infer_n_rows([dataset, labels, sample_weight, *values_by_step[AnswerStep.WEIGHTS]])
    if size is not None:
        check_size(size, MAX_EXERCISE_ROWS, "the exercise", "rows")  # before any row is read
    if dataset is None:
        if not wrong_rows or values_by_step[AnswerStep.LEARNER] or rules or weak_learner:
            raise TypeError("dataset is missing; give dataset and labels, or wrong_rows alone")
        if n_rows is None:
            n_rows = size

    exercise = Exercise(dataset, labels, sample_weight, n_rows, names, learning_rate, row_names)
    if predictions is not None:
        if wrong_rows and (new_rows is not None or not exercise.signs):
            raise ValueError("predictions with wrong_rows needs two classes, and no new_rows")
        exercise.set_new_rows(new_rows)
    search = CandidateSearch(exercise, weak_learner, rules, wrong_rows)
    submission = Submission(search, values_by_step, predictions)
    for m in range(1, submission.n_rounds + 1):
        if dataset is None and m not in search.prescribed:
            raise ValueError(f"wrong_rows has no entry for round {m}; give it or dataset")
    return build_verdict(submission, validate_book(book), has_labels=labels is not None)


def infer_n_rows(arguments: list[object]) -> int | None:
    """Return the length of the first of `arguments` that is sized and is not a string."""
    for argument in arguments:
        if isinstance(argument, Sized) and not isinstance(argument, str):
            return len(argument)
    return None


def build_verdict(submission: Submission, book: Book, has_labels: bool) -> Verdict:
    """Mark `submission`, diagnose its mistakes, and return the verdict."""
    marking = revise_marking(submission, find_best_marking(submission, book))
    feedback = Feedback(submission, marking, book)
    mistakes = feedback.mistakes
    student_remarks = list(remarks.iter_student_remarks(submission, marking, book))
    caller_remarks = remarks.iter_caller_remarks(feedback.findings, mistakes, has_labels)
    return Verdict(
        ok=marking.n_right > 0 and not mistakes,
        first_wrong_round=mistakes[0].round if mistakes else None,
        cause=mistakes[0].cause if mistakes else None,
        remarks=[*student_remarks, *caller_remarks],
        mistakes=mistakes,
        n_checked=sum(entry.value is not None for entry in submission.entries.values()),
        answers=feedback.answers,
        report=Report.from_blocks([*feedback.iter_blocks(), *student_remarks]),
        _denied_answers=[mark.answer for mark in marking.list_marks() if mark.is_denied],
    )
