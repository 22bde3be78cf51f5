"""A student's answers, parsed. An answer that cannot be parsed never raises an exception."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .._validation.values import unwrap_scalar, validate_list
from .candidates import CandidateLearner, CandidateSearch
from .enums import ROUND_STEPS, AnswerStep
from .exercise import check_size
from .parsing.lists import (
    ParsedWeights,
    is_blank,
    parse_entries,
    parse_labels,
    reject_invalid_object,
)
from .parsing.normalization import ParseError
from .parsing.numbers import ParsedNumber, parse_number
from .tolerances import MAX_HAND_ROUNDED_ROWS, infer_decimal_places, is_usable

MAX_SUBMITTED_ROUNDS = 10_000

AnswerLocation = tuple[int, AnswerStep]  # a round number and a step


@dataclass(frozen=True)
class UnreadableAnswer:
    """An answer that the caller has rejected. It can replace a stump, a number or a whole list.

    Attributes:
        text: What the student submitted.
        reason: The parse error, which completes a sentence that starts "it", as "is a date".
    """

    text: str
    reason: str


class Entry(NamedTuple):
    """One submitted answer, before it is marked."""

    value: Any = None  # None if the answer is blank
    parse_error: str | None = None  # the reason that the answer is unreadable


def validate_rounds(values: Any, parameter_name: str) -> list[Any]:
    """Return `values` as a list with one item for each round. None gives an empty list."""
    if values is None:
        return []
    if getattr(values, "ndim", 0) > 1 and not hasattr(values, "columns"):
        values = iter(values)  # The array's rows are converted after their size is checked.
    expected = "a list of answers, one for each round"
    rounds = validate_list(values, parameter_name, expected, MAX_SUBMITTED_ROUNDS + 1)
    check_size(len(rounds), MAX_SUBMITTED_ROUNDS, parameter_name, "rounds")
    return rounds


class Submission:
    """The answers to one exercise.

    Attributes:
        entries: Every answer, including the blank and the unreadable ones.
        learners: For each round, the candidates that the submitted text can denote.
        numbers: The parsed errors, alphas and normalisers.
        weights: For each round, the parsed weights.
        predictions: The class code of each final label, with None for a blank.
        decimal_places: The number of decimal places that the student rounds to; 0 for none.
        rounding_unit: One unit in the last decimal place of a weight that is rounded by hand;
            0 if the weights are not rounded by hand.
    """

    def __init__(
        self,
        search: CandidateSearch,
        values_by_step: dict[AnswerStep, list[Any]],
        predictions: Any,
    ) -> None:
        self.search = search
        self.exercise = search.exercise
        self.n_rounds = max(map(len, values_by_step.values()))
        if not self.n_rounds:
            raise ValueError("there is no work to check; give errors, with None for a blank")
        self.exercise.check_round_count(self.n_rounds)

        self.entries: dict[AnswerLocation, Entry] = {}
        self.learners: dict[int, list[CandidateLearner]] = {}
        self.numbers: dict[AnswerLocation, ParsedNumber] = {}
        self.weights: dict[int, ParsedWeights] = {}
        self.predictions: list[int | None] = []
        for step, values in values_by_step.items():
            for m, value in enumerate(values, 1):
                self.add_entry(m, step, value)
        if predictions is not None:
            self.add_entry(self.n_rounds, AnswerStep.VOTE, predictions)

        self.decimal_places = self.count_decimal_places()
        self.rounding_unit = 0.0
        if self.decimal_places and self.exercise.n_rows <= MAX_HAND_ROUNDED_ROWS:
            self.rounding_unit = 10.0**-self.decimal_places

    def add_entry(self, m: int, step: AnswerStep, value: Any) -> None:
        """Store `value` as round `m`'s answer to `step`, with its parse error if it has one."""
        if isinstance(value, UnreadableAnswer):
            self.entries[m, step] = Entry(value.text, value.reason)
            return
        try:
            self.entries[m, step] = Entry(self.parse_answer(m, step, value))
        except ParseError as error:
            self.entries[m, step] = Entry(value, str(error))

    def parse_answer(self, m: int, step: AnswerStep, value: Any) -> Any:
        """Parse and store `value`. Return it as a float, a string or a list; None if blank."""
        if step == AnswerStep.WEIGHTS:
            return self.parse_weights(m, value)
        if step == AnswerStep.VOTE:
            entries = parse_entries(value, len(self.exercise.new_rows))
            self.predictions = parse_labels(entries, self.exercise.codes_by_label)
            return entries or None
        with reject_invalid_object():
            value = unwrap_scalar(value)
            if is_blank(value):
                return None
            text = str(value)
        if step == AnswerStep.LEARNER:
            self.learners[m] = self.search.parse_learner(text)
            return text
        self.numbers[m, step] = parse_number(value)
        return self.numbers[m, step].value

    def parse_weights(self, m: int, value: Any) -> list[float | None] | None:
        """Parse and store round `m`'s weights. Return them, or None if all are blank."""
        entries = parse_entries(value, self.exercise.n_rows)
        if not entries:
            return None
        weights = ParsedWeights(entries)
        self.weights[m] = weights
        rows = enumerate(weights.values)
        return [None if row in weights.blank_rows else value for row, value in rows]

    def count_decimal_places(self) -> int:
        """Return the number of decimal places that the student rounds to; 0 for no rounding."""
        first_error_decimals = 0
        decimals: dict[AnswerStep, list[int]] = {step: [] for step in ROUND_STEPS}
        for (m, step), number in self.numbers.items():
            if not is_usable(step, number.value):
                continue
            if (m, step) == (1, AnswerStep.ERROR):
                first_error_decimals = number.decimal_places
            else:
                decimals[step].append(number.decimal_places)
        for weights in self.weights.values():
            decimals[AnswerStep.WEIGHTS].append(weights.decimal_places)
        return infer_decimal_places(first_error_decimals, decimals.values())
