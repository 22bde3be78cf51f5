"""Parsing of a stump's condition, such as "x < 2.5", "2.5 > x1" or "Outlook is Sunny"."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple

from ..._rendering.formulas import format_number, make_formula, make_phrase
from ..._table import Table
from .names import NameIndex
from .normalization import ParseError, normalize_notation, replace_decimal_commas

COMPARISON_FUNCTIONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": lt,
    "<=": le,
    ">": gt,
    ">=": ge,
    "==": eq,
    "!=": ne,
}
COMPARISON_PATTERNS = {
    "<": r"<|(?: is)? (?:below|less than) ",
    "<=": r"<=|(?: is)? at most ",
    ">": r">|(?: is)? (?:above|greater than|more than) ",
    ">=": r">=|(?: is)? at least ",
    "==": r"==?| is ",
    "!=": r"!=| is not ",
}
EQUALITY_OPERATORS = ("==", "!=")
THRESHOLD_PATTERN = re.compile(
    r"[-+]?(?:\d+/\d+|(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?)"
)
# The textbooks number features from 1, as x1, x_1, x(1) or x^(1). The power x^2 is not one.
SUBSCRIPTED_FEATURE_PATTERN = re.compile(r"[xX](?:_?|\^?\(|\^\{\()(\d{1,9})(?:\)\}?)?")
# The library numbers them from 0.
INDEXED_FEATURE_PATTERN = re.compile(r"[xX]\[(\d{1,9})\]")


class Condition(NamedTuple):
    """A comparison of a feature, on the left, with a threshold or a category."""

    feature: int
    operator: str  # a key of COMPARISON_FUNCTIONS
    value: str  # the category, or the text of the threshold


def iter_partitions(text: str, separator_pattern: str) -> Iterator[tuple[str, str]]:
    """Yield the text before and after each match of `separator_pattern`, even if they overlap.

    >>> list(iter_partitions("1, 2, 3", ","))
    [('1', '2, 3'), ('1, 2', '3')]
    """
    for match in re.finditer(f"(?=({separator_pattern}))", text, re.IGNORECASE):
        yield text[: match.start()].strip(), text[match.end(1) :].strip()


class ConditionParser:
    """A parser for conditions on the features of `table`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        schema = table.schema
        self.feature_names = list(map(schema.get_feature_name, range(schema.feature_count)))
        self.features = NameIndex((name, j) for j, name in enumerate(self.feature_names))
        self.categories = {
            feature: NameIndex(zip(categories, categories))
            for feature, categories in schema.categories.items()
        }

    def iter_readings(self, text: str) -> Iterator[Condition]:
        """Yield each condition that the normalised `text` can denote, in optional brackets."""
        for comparison in {text, re.sub(r"^[(\[](.*)[)\]]$", r"\1", text)}:
            for operator, pattern in COMPARISON_PATTERNS.items():
                for left, right in iter_partitions(comparison, pattern):
                    yield from self.iter_comparisons(left, operator, right)

    def iter_comparisons(self, left: str, operator: str, right: str) -> Iterator[Condition]:
        """Yield the conditions in which one of `left` and `right` names the feature."""
        mirrored_operator = operator.translate(str.maketrans("<>", "><"))
        for name, symbol, value in (left, operator, right), (right, mirrored_operator, left):
            feature = self.lookup_feature(name)
            if feature in self.categories:
                category = self.categories[feature].lookup_normalized(value)
                if category is not None and symbol in EQUALITY_OPERATORS:
                    yield Condition(feature, symbol, category)
            elif feature is not None and THRESHOLD_PATTERN.fullmatch(value):
                yield Condition(feature, symbol, value)

    def find_printed_reading(self, name: str, operator: str, value: str) -> Condition | None:
        """Return the condition that `format_split` prints with these parts, or None."""
        feature = self.features.lookup(name)
        if feature in self.categories and operator == "==":
            for category in self.table.schema.categories[feature]:
                if repr(category) == value:
                    return Condition(feature, operator, category)
        is_numeric = feature not in self.categories and THRESHOLD_PATTERN.fullmatch(value)
        if feature is not None and is_numeric:
            return Condition(feature, operator, value)
        return None

    def lookup_feature(self, name: str) -> int | None:
        """Return the index of the feature that `name` denotes, by name or by position."""
        feature = self.features.lookup_normalized(name)
        if feature is not None:
            return feature
        indexed_match = INDEXED_FEATURE_PATTERN.fullmatch(name)
        subscripted_match = SUBSCRIPTED_FEATURE_PATTERN.fullmatch(name)
        if indexed_match:
            feature = int(indexed_match[1])
        elif subscripted_match and not self.has_misleading_name(int(subscripted_match[1])):
            feature = int(subscripted_match[1]) - 1
        return feature if feature in range(len(self.feature_names)) else None

    def has_misleading_name(self, subscript: int) -> bool:
        """Return whether a feature is named like x`subscript`, but has another position."""
        for position, name in enumerate(self.feature_names, 1):
            match = SUBSCRIPTED_FEATURE_PATTERN.fullmatch(normalize_notation(name))
            if match and int(match[1]) == subscript != position:
                return True
        return False

    def evaluate(self, condition: Condition) -> list[bool]:
        """Return whether each row satisfies `condition`."""
        column = self.table.get_column(condition.feature)
        compare = COMPARISON_FUNCTIONS[condition.operator]
        if condition.feature in self.categories:
            return [compare(cell, condition.value) for cell in column]

        cells = set(column)
        threshold = parse_threshold(condition.value, cells)
        # For a feature with more values, "x = 2" usually means a split at 2.
        is_binary_test = len(cells) <= 2 and threshold in cells
        if condition.operator in EQUALITY_OPERATORS and not is_binary_test:
            raise ParseError("compares a number with =; use < or >")
        return [compare(cell, threshold) for cell in column]

    def format(self, condition: Condition) -> str:
        """Return `condition` in the library's notation."""
        name = self.feature_names[condition.feature]
        if condition.feature in self.categories:
            return f"{name} {condition.operator} {condition.value!r}"
        threshold = format_number(replace_decimal_commas(condition.value).lower())
        return make_phrase(name, " ", make_formula(condition.operator, threshold))


def parse_threshold(text: str, cells: set[Any]) -> Any:
    """Return `text` as the nearest float, or as the one of `cells` that equals it exactly.

    A cell can be a fraction or a large integer that no float equals.
    """
    decimal_text = replace_decimal_commas(text)
    try:
        value = Fraction(decimal_text)
        if value in cells:
            return next(cell for cell in cells if cell == value)
        return float(value)
    except (ArithmeticError, ValueError):
        raise ParseError("has a threshold with no value") from None
