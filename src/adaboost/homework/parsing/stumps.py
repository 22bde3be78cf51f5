"""Parsing of a submitted stump. C is a condition, L is a label, and the forms are:

    stump  = C | clause | branch [","] (branch | else) | "always" L
           | C "?" L ":" L | ["-"] "sign(" a "-" b ")"
    clause = ["if"] C "->" L | L "if" C
    branch = clause | L "," C
    else   = "else" L | L "otherwise"

Names can contain any text, so there is no tokeniser. Each `iter_*` method tries every way to
divide its text, and a stump is accepted only if all of them give exactly one reading.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from operator import eq
from typing import NamedTuple

from ..._rendering.formulas import make_phrase
from ..._table import Table
from .conditions import Condition, ConditionParser, iter_partitions
from .names import LabelParser
from .normalization import ParseError, check_answer_length, normalize_notation

LEARNER_NAME = r"[fghy]_?[\dmt]*(?: ?\(x\))? ?[=:]"  # as in "G1(x) =" or "h1:"
# The text that may surround a stump, a label, and the condition of a clause.
STUMP_AFFIXES = rf"^(?:{LEARNER_NAME})? ?\{{?|[}};. ]+$"
LABEL_AFFIXES = rf"^(?:predict |(?:class|label)\b ?=?|{LEARNER_NAME})"
CONDITION_AFFIXES = r"^(?:else )?(?:if|when|for)\b"

THEN_SEPARATOR = r",? then |-+>|=>|[:,]| is "
IF_SEPARATOR = r"(?<![,& ])[,& ]+(?:if|when|for)\b"
CASES_SEPARATOR = r"(?<![,& ]) ?[,&][,& ]*"
BRANCH_SEPARATOR = r"(?<![,; ])[,; ]+(?:and )?"
ELSE_BRANCH_PATTERN = re.compile(
    r"(?:else|otherwise)\b[:,]?(.+)|(.*[^,& ])[,& ]+otherwise", re.I
)
SIGN_CALL_PATTERN = re.compile(r"([-+]?)(?:sign|sgn) ?\((.+)\)", re.I)

StumpReading = tuple[tuple[Condition, ...], tuple[int, ...]]  # conditions and class codes


class StumpSyntax(NamedTuple):
    """The parts of one reading of a text. The first label belongs to the first condition."""

    conditions: tuple[Condition, ...]
    labels: tuple[str, ...]


class ParsedStump(NamedTuple):
    """A stump that a text denotes."""

    description: str  # in the library's notation, with the submitted comparison and threshold
    predictions: list[int]


class StumpParser:
    """A parser for stumps on the features of `table`.

    `table` holds `n_training_rows` training rows, followed by any new rows. `codes_by_label`
    maps each class's name to its code, and `format_label` formats a code for a description.

    >>> from adaboost._validation.tables import validate_table
    >>> table = validate_table([[6], [9]])
    >>> parser = StumpParser(table, 2, {"no": -1, "yes": +1}, "{:+d}".format)
    >>> parser.parse("If 7,5 < x, then class = no.")
    [ParsedStump(description='-1 if x > 7.5 else +1', predictions=[1, -1])]
    """

    def __init__(
        self,
        table: Table,
        n_training_rows: int,
        codes_by_label: dict[str, int],
        format_label: Callable[[int], str],
    ) -> None:
        self.table = table
        self.n_training_rows = n_training_rows
        self.format_label = format_label
        self.condition_parser = ConditionParser(table)
        self.label_parser = LabelParser(codes_by_label)

        label = build_alternation(self.label_parser.names)
        feature = build_alternation(self.condition_parser.feature_names)
        value = r"\S+|['\"].*['\"]"  # a threshold, or the repr of a category
        self.printed_pattern = re.compile(
            f"always ({label})|({label}) if ({feature}) (<=|==) ({value}) else ({label})"
        )

    def parse(self, text: str) -> list[ParsedStump]:
        """Return the stump that `text` denotes, or both polarities if it has no label."""
        conditions, codes = self.find_printed_reading(text) or self.find_unique_reading(text)
        if not conditions:
            description = make_phrase("always ", self.format_label(codes[0]))
            return [ParsedStump(description, [codes[0]] * len(self.table))]

        mask, *other_masks = map(self.condition_parser.evaluate, conditions)
        if other_masks and any(map(eq, mask[: self.n_training_rows], other_masks[0])):
            raise ParseError("does not put each row on exactly one side")

        if len(codes) == 2:
            code_pairs = [(codes[0], codes[1])]
        elif not self.label_parser.has_two_classes:
            raise ParseError("does not say which label each side gets")
        elif codes:
            code_pairs = [(codes[0], -codes[0])]
        else:
            code_pairs = [(+1, -1), (-1, +1)]
        return [self.build_stump(conditions[0], mask, *pair) for pair in code_pairs]

    def build_stump(
        self, condition: Condition, mask: list[bool], true_code: int, false_code: int
    ) -> ParsedStump:
        """Return the stump that predicts `true_code` in `mask`, where `condition` holds."""
        description = make_phrase(
            self.format_label(true_code),
            " if ",
            self.condition_parser.format(condition),
            " else ",
            self.format_label(false_code),
        )
        predictions = [true_code if is_true else false_code for is_true in mask]
        return ParsedStump(description, predictions)

    def find_printed_reading(self, text: str) -> StumpReading | None:
        """Return the reading of `text` if it is exactly as `format_stump` prints a stump.

        It is not normalised and has no length limit, so that this works for any names.
        """
        match = self.printed_pattern.fullmatch(text)
        if not match:
            return None
        constant_label, true_label, name, operator, value, false_label = match.groups()
        if constant_label is not None:
            return (), self.label_parser.find_readings([constant_label])[0]
        condition = self.condition_parser.find_printed_reading(name, operator, value)
        readings = self.label_parser.find_readings([true_label, false_label])
        if condition and readings:
            return (condition,), readings[0]
        return None

    def find_unique_reading(self, text: str) -> StumpReading:
        """Return the only reading of `text`, or raise ParseError."""
        check_answer_length(text)
        readings = set()
        for stump_text in strip_affixes(normalize_notation(text), STUMP_AFFIXES):
            for conditions, labels in self.iter_stumps(stump_text):
                for codes in self.label_parser.find_readings(labels):
                    readings.add((conditions, codes))
        if not readings:
            raise ParseError("is not a stump with this exercise's features and labels")
        if len(readings) > 1:
            raise ParseError("could mean more than one stump")
        return readings.pop()

    # The grammar

    def iter_stumps(self, text: str) -> Iterator[StumpSyntax]:
        for condition in self.condition_parser.iter_readings(text):
            yield StumpSyntax((condition,), ())
        if text.lower().startswith("always "):
            for label in self.iter_labels(text[len("always ") :]):
                yield StumpSyntax((), (label,))
        yield from self.iter_clauses(text)
        yield from self.iter_branch_pairs(text)
        yield from self.iter_ternaries(text)
        yield from self.iter_sign_calls(text)

    def iter_clauses(self, text: str) -> Iterator[StumpSyntax]:
        for condition_text, label_text in iter_partitions(text, THEN_SEPARATOR):
            yield from self.iter_labeled_conditions(label_text, condition_text)
        for label_text, condition_text in iter_partitions(text, IF_SEPARATOR):
            yield from self.iter_labeled_conditions(label_text, condition_text)

    def iter_branches(self, text: str) -> Iterator[StumpSyntax]:
        """Yield the clauses, and the books' "1, x < 2.5". Alone, that 1 could be numbering."""
        yield from self.iter_clauses(text)
        for label_text, condition_text in iter_partitions(text, CASES_SEPARATOR):
            yield from self.iter_labeled_conditions(label_text, condition_text)

    def iter_else_branches(self, text: str) -> Iterator[StumpSyntax]:
        match = ELSE_BRANCH_PATTERN.fullmatch(text)
        if match:
            for label in self.iter_labels(match[1] or match[2]):
                yield StumpSyntax((), (label,))

    def iter_branch_pairs(self, text: str) -> Iterator[StumpSyntax]:
        for first_text, second_text in iter_partitions(text, BRANCH_SEPARATOR):
            for first in self.iter_branches(first_text):
                seconds = [
                    *self.iter_branches(second_text),
                    *self.iter_else_branches(second_text),
                ]
                for second in seconds:
                    conditions = first.conditions + second.conditions
                    yield StumpSyntax(conditions, first.labels + second.labels)

    def iter_ternaries(self, text: str) -> Iterator[StumpSyntax]:
        for condition_text, label_texts in iter_partitions(text, r"\?"):
            for condition in self.condition_parser.iter_readings(condition_text):
                for label_pair in iter_partitions(label_texts, ":"):
                    for labels in product(*map(self.iter_labels, label_pair)):
                        yield StumpSyntax((condition,), labels)

    def iter_sign_calls(self, text: str) -> Iterator[StumpSyntax]:
        """Yield sign(a - b) as two strict conditions, since books disagree on sign(0)."""
        match = SIGN_CALL_PATTERN.fullmatch(text)
        if not match:
            return
        labels = ("-1", "+1") if match[1] == "-" else ("+1", "-1")
        for left, right in iter_partitions(match[2], "-"):
            positive = self.condition_parser.iter_comparisons(left, ">", right)
            negative = self.condition_parser.iter_comparisons(left, "<", right)
            for conditions in zip(positive, negative):
                yield StumpSyntax(conditions, labels)

    def iter_labeled_conditions(
        self, label_text: str, condition_text: str
    ) -> Iterator[StumpSyntax]:
        for label in self.iter_labels(label_text):
            for comparison in strip_affixes(condition_text, CONDITION_AFFIXES):
                for condition in self.condition_parser.iter_readings(comparison):
                    yield StumpSyntax((condition,), (label,))

    def iter_labels(self, text: str) -> Iterator[str]:
        return filter(self.label_parser.is_label, strip_affixes(text, LABEL_AFFIXES))


def strip_affixes(text: str, affix_pattern: str) -> set[str]:
    """Return `text` with and without its affixes, which can also be part of a name."""
    return {text.strip(), re.sub(affix_pattern, "", text.strip(), flags=re.I).strip()}


def build_alternation(names: Iterable[str]) -> str:
    """Return a regex that matches any of `names` exactly."""
    return "|".join(map(re.escape, names))
