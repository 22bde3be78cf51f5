"""The text of a submitted answer, and its interpretation, which feedback shows beside it."""

from .calculations import format_operand
from .enums import LIST_STEPS, AnswerStep
from .marks import Answer, MarkedRound
from .parsing.numbers import ParsedNumber
from .submission import Submission

MIN_INTERPRETATION_DECIMALS = 4


def get_submitted_text(submission: Submission, answer: Answer, row: int | None) -> str:
    """Return the text of `answer`, or of its entry at index `row`."""
    if answer.step == AnswerStep.LEARNER:
        return str(answer.given)
    if answer.step == AnswerStep.VOTE:
        return str(answer.given[row])
    return get_number(submission, answer, row).text


def get_number(submission: Submission, answer: Answer, row: int | None) -> ParsedNumber:
    """Return the number that `answer` has, or the weight at index `row`."""
    if row is None:
        return submission.numbers[answer.round, answer.step]
    return submission.weights[answer.round].get_number(row)


def find_interpretation(
    submission: Submission, marked: MarkedRound, answer: Answer, row: int | None
) -> str | None:
    """Return the meaning of `answer`, or of its entry at index `row`, if its text differs."""
    if answer.step in LIST_STEPS and row is None:
        return None
    text = get_submitted_text(submission, answer, row)
    if answer.step == AnswerStep.LEARNER:
        description = marked.chosen_learner.description
        return None if is_literal(text, description) else description
    if answer.step == AnswerStep.VOTE and row is not None:
        code = submission.predictions[row] or 0
        label = submission.exercise.labels_by_code.get(code, "a tied vote")
        return None if is_literal(text, label) else str(label)
    number = get_number(submission, answer, row)
    decimals = max(MIN_INTERPRETATION_DECIMALS, number.decimal_places)
    return None if is_literal(text, number.value) else format_operand(number.value, decimals)


def is_literal(text: str, value: object) -> bool:
    """Return whether `text` is `value` itself: the same string, or a plain decimal equal to it.

    >>> [is_literal(text, 0.3) for text in ("0.30", ".3", "0,3", "30%", "3/10")]
    [True, True, False, False, False]
    """
    try:
        return float(text) == value or text == str(value)
    except ValueError:
        return text.strip() == str(value)
