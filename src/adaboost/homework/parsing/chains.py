"""The steps before the result in a chain, such as "alpha1 = 1/2 ln((1 - e1) / e1) = 0.42".

A step is not evaluated. But it must be one name or one formula: in any other text, such as
"0.3, so alpha = 0.42", the last part may be a remark and not the answer.
"""

import re

from .arithmetic import FORMULA_FUNCTIONS, split_formula
from .normalization import DECIMAL_PATTERN

# These patterns match an outline, in which "()" stands for any bracketed text.
QUANTITY_NAME_PATTERN = re.compile(r"[^\W\d_]+(?:[ _^][^\W\d_]+)*(?:[ _^]?(?:\d++|\(\)))*")
OUTLINE_OPERAND = rf"(?:(?>{DECIMAL_PATTERN})(?: %)?|\( \))"
OUTLINE_OPERATOR = "|".join(map(re.escape, [*"+-*/^", "frac", *FORMULA_FUNCTIONS]))
# A number directly after an operand would begin a second formula.
FORMULA_OUTLINE_PATTERN = re.compile(
    rf"(?:{OUTLINE_OPERAND} (?![\d.])|(?:{OUTLINE_OPERATOR}) )*{OUTLINE_OPERAND}"
)


def is_quantity_name(text: str) -> bool:
    """Return whether `text` is words with optional indices, such as "e1" or "w^(2)"."""
    return bool(QUANTITY_NAME_PATTERN.fullmatch(collapse_brackets(text.strip())))


def is_chain_step(text: str) -> bool:
    """Return whether `text` may precede an = sign: a name, a formula or nothing.

    >>> is_chain_step("1/2 ln((1 - e1) / e1)"), is_chain_step("0.3, so alpha")
    (True, False)
    """
    if not text.strip() or is_quantity_name(text):
        return True
    tokens = split_formula(collapse_brackets(text.lower()))
    return bool(FORMULA_OUTLINE_PATTERN.fullmatch(" ".join(tokens)))


def collapse_brackets(text: str) -> str:
    """Return `text` with "()" for each outermost pair of brackets and its contents.

    >>> collapse_brackets("2 sqrt{e (1 - e)} + [1")
    '2 sqrt() + ('
    """
    outline = []
    depth = 0
    for character in text:
        if character in "([{":
            depth += 1
            if depth == 1:
                outline.append("(")
        elif character in ")]}" and depth:
            depth -= 1
            if depth == 0:
                outline.append(")")
        elif depth == 0:
            outline.append(character)
    return "".join(outline)
