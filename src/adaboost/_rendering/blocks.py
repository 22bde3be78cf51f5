"""The blocks of a report, and formatters for the values in them.

The library's own text is ASCII, so that any console can display it.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    """The title of a section of a report."""

    text: str


class Lines(NamedTuple):
    """Lines of text whose line breaks and indentation are preserved."""

    lines: Sequence[str]


class Grid(NamedTuple):
    """A table. If `is_form` is true, cells have borders, and empty cells are answer fields."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_form: bool = False


Block = Heading | Lines | Grid | str  # A string is a paragraph.


def get_block_lines(block: Lines | str) -> Sequence[str]:
    """Return the lines of `block`. A paragraph is a single line."""
    return block.lines if isinstance(block, Lines) else [block]


def measure_indent(line: str) -> int:
    """Return the number of leading whitespace characters in `line`."""
    return len(line) - len(line.lstrip())


def format_decimal(value: float) -> str:
    """Format `value` to four decimal places, or in scientific notation if it is extreme.

    >>> format_decimal(3 / 14), format_decimal(1e-9)
    ('0.2143', '1.00e-09')
    """
    return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e6 else f"{value:.2e}"


def format_learner(learner: object) -> str:
    """Return `str(learner)`, or its class name if it has neither `__str__` nor `__repr__`."""
    cls = type(learner)
    if cls.__str__ is object.__str__ and cls.__repr__ is object.__repr__:
        return cls.__name__
    return str(learner)


def format_one_line(learner: object, limit: int = 80) -> str:
    """Format `learner` on one line, truncated to `limit` characters."""
    # The text of a deep tree is long and mostly indentation, so only a prefix is split.
    prefix = format_learner(learner)[: 20 * limit]
    text = " ".join(prefix.split())
    return text if len(text) <= limit else text[: limit - 3] + "..."


def format_list(names: Sequence[str], max_items: int = 30) -> str:
    """Join the first `max_items` of `names` with commas, and count the rest."""
    text = ", ".join(names[:max_items])
    if len(names) > max_items:
        text += f", and {len(names) - max_items:,} more"
    return text or "none"


def format_count(count: int, noun: str) -> str:
    """Return `count` with the singular or plural of `noun`, such as "1 row" or "2 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
