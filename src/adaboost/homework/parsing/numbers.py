"""Parsing of one submitted number into its value and its number of decimal places."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import inf, isclose, isfinite
from reprlib import repr as short_repr
from struct import pack, unpack
from typing import NamedTuple

from .arithmetic import evaluate_formula
from .chains import is_chain_step
from .normalization import (
    DECIMAL_PATTERN,
    ParseError,
    check_answer_length,
    normalize_notation,
    replace_decimal_commas,
)

PLAIN_NUMBER_PATTERN = re.compile(rf"([-+]?{DECIMAL_PATTERN}) ?(%?)")
POWER_OF_TEN_PATTERN = re.compile(
    r"([-+]?[\d.]+) ?[x*·] ?10\^(?:[({]([-+]?\d+)[)}]|([-+]?\d+))"
)
RESTATED_NUMBER_PATTERN = re.compile(r"([\d./ ]*\d ?%?) ?\(([\d./% ]+)\)")  # as in 0.125 (1/8)
# A bullet or an item number, as in "- 0.3" or "(2) ln 4".
LIST_MARKER_PATTERN = re.compile(r"[-+] |[(\[]\d+[)\]](?! ?[/*])")
# The base is 10 in a spreadsheet's formula, and a comma can separate a base from the argument.
AMBIGUOUS_LOGARITHM_PATTERN = re.compile(r"LOG\b|^=.*\blog\b|(?i:log) ?\([^()]*,")


class ParsedNumber(NamedTuple):
    """A submitted number, with its text and its precision."""

    value: float
    text: str
    decimal_places: int = 0
    is_exact: bool = False  # True if the text is not rounded, like 3/14 or 0.5 ln 4


def parse_number(entry: object) -> ParsedNumber:
    """Parse `entry`, which is a number or text. Raise ParseError if it has no numeric value.

    >>> parse_number("e2 = 3/14 = 21.4%")
    ParsedNumber(value=0.214, text='e2 = 3/14 = 21.4%', decimal_places=3, is_exact=False)
    """
    if type(entry) not in (int, float, Fraction, Decimal) and not isinstance(entry, str):
        raise ParseError("is not a number")
    try:
        if isinstance(entry, Fraction):
            return ParsedNumber(float(entry), str(entry), is_exact=True)
        if isinstance(entry, float):
            return parse_number_text(format_shortest_float(entry))
        return parse_number_text(str(entry).strip())
    except ParseError:
        raise
    except (ArithmeticError, ValueError):
        raise ParseError("has no value") from None


def format_shortest_float(value: float) -> str:
    """Return the shortest text for `value`, in single precision if that holds it exactly."""
    if abs(value) < 1e38 and round_to_float32(value) == value:
        for n_digits in range(1, 10):
            text = f"{value:.{n_digits}g}"
            if round_to_float32(float(text)) == value:
                return text
    return str(value)


def round_to_float32(value: float) -> float:
    return float(unpack("f", pack("f", value))[0])


@lru_cache(maxsize=4096)
def parse_number_text(text: str) -> ParsedNumber:
    """Parse `text`: a value, or a chain of steps and = signs that ends with a value."""
    check_answer_length(text)
    chain = normalize_notation(text)
    if AMBIGUOUS_LOGARITHM_PATTERN.search(chain):
        raise ParseError("has a logarithm with an unclear base; write ln, log2 or log10")
    chain = replace_decimal_commas(chain.lower())
    chain = chain.rstrip(". ")  # as in 0.1428...
    *steps, last_part = map(str.strip, chain.split("="))

    for step in steps:
        if not is_chain_step(step):
            raise ParseError(f"has {short_repr(step)}, which is not a name or a formula")
    result = parse_value(last_part)
    for step in steps:
        # A decimal is not working, so what follows it can only be the same value again.
        if PLAIN_NUMBER_PATTERN.fullmatch(step):
            check_same_value(parse_value(step), result)
    return result._replace(text=text)


def parse_value(text: str) -> ParsedNumber:
    """Parse the normalised `text`: an infinity, an expression, or one value in two forms."""
    if re.fullmatch(r"[-+]?(inf|infinity|infinite)", text):
        return ParsedNumber(-inf if text.startswith("-") else inf, text, is_exact=True)
    if LIST_MARKER_PATTERN.match(text):
        raise ParseError("starts with what could be a bullet or an item number")

    restated_match = RESTATED_NUMBER_PATTERN.fullmatch(text)
    if restated_match:
        number = parse_expression(restated_match[1].strip())
        check_same_value(number, parse_expression(restated_match[2].strip()))
    else:
        number = parse_expression(text)
    if not isfinite(number.value):
        raise OverflowError
    return number


def parse_expression(expression: str) -> ParsedNumber:
    """Parse a normalised `expression`: a decimal, a percentage or a formula.

    The precision of a formula is the maximum number of decimal places in its literals.
    """
    power_match = POWER_OF_TEN_PATTERN.fullmatch(expression)
    if power_match:
        expression = power_match.expand(r"\1e\2\3")
    plain_match = PLAIN_NUMBER_PATTERN.fullmatch(expression)
    if plain_match:
        digits, percent_sign = plain_match.groups()
        number = Decimal(digits)
        if percent_sign:
            number = number.scaleb(-2)
        return ParsedNumber(float(number), expression, count_decimal_places(number))

    value = evaluate_formula(expression)
    literals = map(Decimal, re.findall(DECIMAL_PATTERN, expression))
    decimal_places = max(map(count_decimal_places, literals), default=0)
    if decimal_places <= 1:  # In a formula, a literal as short as 0.5 is taken to be exact.
        return ParsedNumber(value, expression, is_exact=True)
    return ParsedNumber(value, expression, decimal_places)


def check_same_value(first: ParsedNumber, second: ParsedNumber) -> None:
    """Raise ParseError unless `first` and `second` agree, to the lower of their precisions."""
    units = [
        10.0 ** -max(number.decimal_places, 2)  # 0.2 is read as 0.20.
        for number in (first, second)
        if not number.is_exact
    ]
    tolerance = 0.999 * max(units, default=0.0)  # A whole unit is too much.
    if not isclose(first.value, second.value, abs_tol=tolerance):
        raise ParseError(f"has two different values, {first.text} and {second.text}")


def count_decimal_places(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))
