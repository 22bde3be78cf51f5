"""Evaluation of a formula in written notation, such as 1/2 ln 7/3. No text is executed.

The grammar omits each construct that people read in more than one way:

    sum      = product {("+" | "-") product}    "-" only inside brackets
    product  = quotient {["*"] quotient}        no "*" only before a function
    quotient = factor ["/" factor]
    factor   = [sign] (function operand | "e^" operand | atom ["^" operand])
    operand  = "(" sum ")" | factor             a factor only at the end of a product
    atom     = decimal | "(" sum ")" | "frac(" sum ")(" sum ")"
"""

import math
import re
from collections import deque
from collections.abc import Callable
from reprlib import repr as short_repr

from .normalization import DECIMAL_PATTERN, ParseError

MAX_FORMULA_DEPTH = 20  # the nesting of brackets, functions and exponents

LOGARITHMS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
}
FORMULA_FUNCTIONS = LOGARITHMS | {"sqrt": math.sqrt, "exp": math.exp, "e^": math.exp}
TOKEN_ALIASES = {"[": "(", "{": "(", "]": ")", "}": ")", "x": "*", "·": "*"}
FORMULA_TOKEN_PATTERN = re.compile(rf"{DECIMAL_PATTERN}|log(?:10|2)(?![\d./])|e\^|[a-z]+|\S")


def split_formula(formula: str) -> list[str]:
    """Return the canonical tokens of the lower-case `formula`.

    >>> split_formula("0.5 x np.log2[3]")
    ['0.5', '*', 'log2', '(', '3', ')']
    """
    formula = re.sub(r"\b(?:np|numpy|math)\.", "", formula)
    formula = re.sub(r" ?(?:\*\*|\^) ?", "^", formula)
    formula = formula.replace("log_", "log")
    # After ln, a fraction with no spaces is one argument.
    numerator = rf"(?: ?{DECIMAL_PATTERN}| \(1-{DECIMAL_PATTERN}\))"
    formula = re.sub(rf"(ln|log)({numerator}/{DECIMAL_PATTERN})", r"\1(\2)", formula)
    return [TOKEN_ALIASES.get(token, token) for token in FORMULA_TOKEN_PATTERN.findall(formula)]


def evaluate_formula(formula: str) -> float:
    """Return the value of `formula`. Floats are used, so that no power is slow to compute.

    >>> evaluate_formula("3 x 0.5"), round(evaluate_formula("1/2 ln 7/3"), 4)
    (1.5, 0.4236)
    """
    if re.search(r"(?<![\d.])\d+·\d+(?![\d.])", formula):
        raise ParseError("has a raised dot that could be a decimal point or a product")
    parser = FormulaParser(split_formula(formula))
    # Outside brackets, a dash can also be part of a date, a range, numbering or a remark.
    value = parser.parse_sum(operators=("+",))
    if parser.peek_token() == "-":
        raise ParseError("has a dash that could be punctuation; put a subtraction in brackets")
    if parser.tokens:
        raise parser.make_error()
    return value


class FormulaParser:
    """A recursive-descent parser. Each `parse_*` method returns the value of what it parses."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = deque(tokens)
        self.depth = 0

    def peek_token(self) -> str:
        """Return the next token without consuming it, or "" at the end."""
        return self.tokens[0] if self.tokens else ""

    def accept_token(self, token: str) -> bool:
        """Consume `token` if it is next, and return whether it was."""
        if self.peek_token() != token:
            return False
        self.tokens.popleft()
        return True

    def expect_token(self, token: str) -> None:
        """Consume `token`, or raise ParseError if it is not next."""
        if not self.accept_token(token):
            raise self.make_error()

    def make_error(self) -> ParseError:
        """Return the error for an unexpected next token, or an unexpected end."""
        if not self.tokens:
            return ParseError("is not complete")
        return ParseError(f"is not a single formula, because of {short_repr(self.tokens[0])}")

    def parse_sum(self, operators: tuple[str, ...] = ("+", "-")) -> float:
        value = self.parse_product()
        while self.peek_token() in operators:
            value += self.parse_product()  # The operator is parsed as the next term's sign.
        return value

    def parse_product(self) -> float:
        value = self.parse_quotient()
        while self.accept_token("*") or self.peek_token() in FORMULA_FUNCTIONS:
            value *= self.parse_quotient()
        return value

    def parse_quotient(self) -> float:
        """Parse a factor and its divisor, if there is only one way to group them."""
        is_logarithm = self.peek_token() in LOGARITHMS
        numerator = self.parse_factor()
        if not self.accept_token("/"):
            return numerator
        denominator = self.parse_factor()
        # Alpha is half a logarithm. In other quotients, such as ln (1 - 0.3)/0.3 and
        # 0.1/2 sqrt(0.21), the function can be meant to include or to join the denominator.
        is_other_function_next = self.peek_token() in FORMULA_FUNCTIONS.keys() - LOGARITHMS
        if is_other_function_next or (is_logarithm and denominator != 2):
            raise ParseError("has a division that needs brackets")
        return numerator / denominator

    def parse_factor(self) -> float:
        self.depth += 1
        if self.depth > MAX_FORMULA_DEPTH:
            raise ParseError(f"is nested more than {MAX_FORMULA_DEPTH} levels deep")
        sign = self.tokens.popleft() if self.peek_token() in ("+", "-") else "+"
        if self.peek_token() in FORMULA_FUNCTIONS:
            function = FORMULA_FUNCTIONS[self.tokens.popleft()]
            value = function(self.parse_operand())
        else:
            value = self.parse_atom()
            if self.accept_token("^"):
                value = math.pow(value, self.parse_operand())
        self.depth -= 1
        return -value if sign == "-" else value

    def parse_operand(self) -> float:
        """Parse a function's argument or an exponent. Without brackets, it ends the product."""
        if self.peek_token() == "(":
            return self.parse_parentheses()
        value = self.parse_factor()
        if self.peek_token() not in ("", "+", "-", ")"):
            raise ParseError("has an argument or an exponent that needs brackets")
        return value

    def parse_atom(self) -> float:
        if self.peek_token() == "(":
            return self.parse_parentheses()
        if self.accept_token("frac"):
            numerator = self.parse_parentheses()
            return numerator / self.parse_parentheses()
        if re.fullmatch(DECIMAL_PATTERN, self.peek_token()):
            return float(self.tokens.popleft())
        raise self.make_error()

    def parse_parentheses(self) -> float:
        self.expect_token("(")
        value = self.parse_sum()
        self.expect_token(")")
        return value
