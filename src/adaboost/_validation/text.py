"""Heuristics that distinguish categories from numeric text, IDs, misspellings and headers.

Two rules apply to all of them. A dtype that the caller declares overrides a heuristic, and a
heuristic runs only once, on the caller's original table. `Category` marks the strings that are
exempt under either rule.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from reprlib import repr as brief
from typing import Any, NamedTuple

from .._table import Category, ColumnNames

LocationFormatter = Callable[[int], str]  # maps an index to its location in an error message

# A number formatted for display, such as "$1,200" or "5,1 %".
FORMATTED_NUMBER_PATTERN = re.compile(
    r"[-+]?[$€£¥]?[-+]?(\d+([.,'_ ]\d+)*[.,]?|[.,]\d+)(e[-+]?\d+)? ?[%$€£¥]?"
)
DECIMAL_LITERAL_PATTERN = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?")
ISO_DATE_PATTERN = re.compile(r"\d{4}-\d\d-\d\d([ t]\d\d:.+)?")
# A half-open interval, such as (18.0, 45.5] or [0, 10). The lookahead pairs the brackets.
BIN_PATTERN = re.compile(r"(?=\(.*\]$|\[.*\)$).(.+),(.+)(.)")
MISSING_TEXTS = ("", "nan")
NA_VALUES = {"", "nan", "?", "-", "--", ".", "na", "n/a", "#n/a", "null", "none", "missing"}
DEFAULT_COLUMN_NAME_PATTERN = re.compile(r"(column_|f)?\d+")  # of pandas, polars and NumPy
INVISIBLE_UNICODE_CATEGORIES = ("Cc", "Cf")  # control and format characters
MAX_INTEGER_LEVELS = 12  # A column with more distinct numbers than this is numeric.
MAX_ROWS_FOR_SINGLETON_LEVEL = 30  # Up to this size, a category with one row is plausible.


class Bin(NamedTuple):
    """A half-open interval."""

    low: float
    high: float
    closing_bracket: str


def normalize_category(text: str) -> str:
    """Return `text` with case, whitespace, Unicode form and a final full stop normalised.

    A single character keeps its case.

    >>> normalize_category(" Apple."), normalize_category("A"), normalize_category("A+")
    ('apple', 'A', 'a+')
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub("[\u2212\u2013]", "-", text))  # minus signs
    if not text.isprintable():
        text = re.sub(r"\s", " ", text)  # A tab is a control character, but also a separator.
        text = "".join(
            c for c in text if unicodedata.category(c) not in INVISIBLE_UNICODE_CATEGORIES
        )
    text = " ".join(text.split())
    text = text.rstrip(". ") or text
    return text if len(text) == 1 else text.casefold()


def is_numeric_text(text: str) -> bool:
    """Return whether `text` is a formatted number, and is not marked as a `Category`.

    >>> [is_numeric_text(text) for text in ["5,1", "1,200", "<=30", "31...40"]]
    [True, True, False, False]
    """
    if isinstance(text, Category):
        return False
    return bool(FORMATTED_NUMBER_PATTERN.fullmatch(normalize_category(text)))


def is_category_text(cell: Any) -> bool:
    """Return whether `cell` is a string other than numeric text."""
    return isinstance(cell, str) and not is_numeric_text(cell)


def has_only_strings(cells: list[Any]) -> bool:
    """Return whether all `cells` are of type `str` or `Category`."""
    return set(map(type, cells)) <= {str, Category}


def canonicalize_text(text: str) -> Decimal | Bin | datetime | str:
    """Return the number, bin or date that `text` represents, or else its normalised form.

    >>> canonicalize_text("01.50") == canonicalize_text("1.5"), canonicalize_text("Apple ")
    (True, 'apple')
    >>> canonicalize_text("(0, 40]") == canonicalize_text("(0.0, 40.0]")
    True
    """
    normalized = normalize_category(text)
    if DECIMAL_LITERAL_PATTERN.fullmatch(normalized):
        return Decimal(normalized)
    bin_match = BIN_PATTERN.fullmatch(normalized)
    with suppress(ValueError):  # The edges or the date can be invalid.
        if bin_match:
            return Bin(float(bin_match[1]), float(bin_match[2]), bin_match[3])
        if ISO_DATE_PATTERN.fullmatch(normalized):
            return datetime.fromisoformat(normalized.upper())
    return normalized


def check_spellings(values: Sequence[str], format_location: LocationFormatter) -> None:
    """Raise ValueError if one of `values` is missing, or is a variant spelling of another.

    `Category` instances are exempt.
    """
    first_spellings: dict[object, str] = {}
    for value in dict.fromkeys(values):
        if isinstance(value, Category):
            continue
        canonical_value = canonicalize_text(value)
        if canonical_value in MISSING_TEXTS:
            raise make_missing_error(value, format_location(values.index(value)))
        first_spelling = first_spellings.setdefault(canonical_value, value)
        if first_spelling != value:
            location = format_location(values.index(value))
            source = format_location(values.index(first_spelling))
            raise make_spelling_error(value, location, first_spelling, source)


def make_missing_error(text: str, location: str) -> ValueError:
    """Return the error for `text`, which represents a missing value."""
    return ValueError(
        f"{location} is {text!r}, which is a missing value; put a category there, such as "
        "'unknown', or leave the row out"
    )


def make_non_category_error(cell: Any, location: str) -> TypeError:
    """Return the error for a `cell` that is missing, or of a type that its column lacks."""
    return TypeError(
        f"{location} is {brief(cell)}, in a categorical column; put a category there, or check "
        "the order of the columns. For a missing value, write a category such as 'unknown' "
        "(pd.cut gives nan at the lowest edge, unless include_lowest=True)"
    )


def make_spelling_error(text: str, location: str, other: str, source: str) -> ValueError:
    """Return the error for `text`, a variant spelling of `other` at location `source`."""
    # Two Unicode spellings look the same unless their code points are shown.
    quote = repr if (text + other).isascii() else ascii
    return ValueError(
        f"{location} is {quote(text)} but {source} is {quote(other)}; spell them alike, or if "
        "they do differ, give them clearly different names, or declare both in a categorical "
        "dtype at fit"
    )


def check_categorical_cells(cells: list[Any], format_location: LocationFormatter) -> None:
    """Raise TypeError or ValueError unless all `cells` are valid categories for a fit."""
    for i, cell in enumerate(cells):
        if not isinstance(cell, str):
            raise make_non_category_error(cell, format_location(i))
    numeric_texts = list(filter(is_numeric_text, dict.fromkeys(cells)))
    if numeric_texts and not is_ordinal_column(numeric_texts, cells):
        raise make_numeric_text_error(numeric_texts[0], cells, format_location)
    check_spellings(cells, format_location)


def make_numeric_text_error(
    numeric_text: str, cells: list[str], format_location: LocationFormatter
) -> TypeError:
    """Return the error for `numeric_text`, an unconverted number in `cells`.

    One non-numeric cell makes pandas read a whole column as text, so the message names it too.
    """
    message = (
        f"{format_location(cells.index(numeric_text))} is the text {brief(numeric_text)}, not "
        "a number; convert it with float(), or if it names a category, add a prefix, as in "
        "'class 2', or make it a categorical column of a frame"
    )
    non_numeric = next(filter(is_category_text, cells), None)
    if non_numeric is not None:
        message += (
            f". To convert the column, first put a number for {brief(non_numeric)} at "
            f"{format_location(cells.index(non_numeric))}"
        )
    return TypeError(message)


def is_ordinal_column(numeric_texts: list[str], cells: list[str]) -> bool:
    """Return whether `cells` has a few integer levels and a named one, as in "2", "3", "5more".

    `numeric_texts` holds the distinct numeric cells. A single non-numeric cell counts as a
    typing error, unless the column is short and its numbers are single digits.
    """
    if len(numeric_texts) > MAX_INTEGER_LEVELS:
        return False
    if not all(re.fullmatch(r"-?\d+", text) for text in numeric_texts):
        return False
    n_named_cells = 0
    for cell, count in Counter(cells).items():
        if cell not in numeric_texts and normalize_category(cell) not in NA_VALUES:
            n_named_cells += count
    is_short = len(cells) <= MAX_ROWS_FOR_SINGLETON_LEVEL
    if is_short and all(len(text) == 1 for text in numeric_texts):
        return n_named_cells > 0
    return n_named_cells > 1


def has_custom_names(names: ColumnNames) -> bool:
    """Return whether `names` has a column name other than a library's default."""
    return not all(DEFAULT_COLUMN_NAME_PATTERN.fullmatch(str(name)) for name in names or ())


def matches_names(row: Sequence[str], names: ColumnNames) -> bool:
    """Return whether the cells of `row` are the column `names`, in any spelling."""
    return names is not None and all(
        normalize_category(cell) == normalize_category(str(name))
        for cell, name in zip(row, names)
    )


def is_first_row_outlier(columns: list[list[Any]]) -> bool:
    """Return whether row 0 is unique in all `columns`, and that has a probability below 0.01.

    The probability that a data row is unique in a column is estimated as the fraction of that
    column's cells that occur once.
    """
    probability = 1.0
    for column in columns:
        counts = Counter(column)
        if counts[column[0]] > 1:
            return False
        n_singletons = list(counts.values()).count(1)
        probability *= n_singletons / len(column)
    return probability < 0.01


def has_id_cardinality(n_distinct: int, n_rows: int) -> bool:
    """Return whether `n_distinct` values are over 90% of `n_rows`, as in a column of IDs."""
    return n_distinct > 0.9 * n_rows
