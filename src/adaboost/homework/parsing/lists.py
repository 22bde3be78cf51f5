"""Parsing of a list with one entry for each row: a round's weights, or the final labels."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from reprlib import repr as short_repr
from typing import Any

from ..._validation.values import is_sequence, unwrap_scalar, validate_list
from .chains import collapse_brackets, is_chain_step, is_quantity_name
from .names import LabelParser
from .normalization import ParseError, normalize_notation
from .numbers import ParsedNumber, parse_number

# A text is split at the first of these that it contains, so it has only one division. A comma
# with no space has low priority, because it can be a decimal point.
LIST_SEPARATORS = [r"[;&|]", r", ", r" ", r",", r"(?<=[-+])(?=[-+])"]  # The last splits "++-".
PRECISION_SAMPLE_SIZE = 50  # the number of weights from which a list's precision is inferred


@contextmanager
def reject_invalid_object() -> Iterator[None]:
    """Raise ParseError for any exception, in a block that only converts a submitted object.

    The object's own methods can raise anything. Keep the parsers outside the block, so that
    their bugs propagate.
    """
    try:
        yield
    except Exception as error:
        raise ParseError("is not a number, a list or text") from error


def is_blank(value: object) -> bool:
    """Return whether `value` is None, pandas's NA, or text that has only whitespace."""
    if isinstance(value, str):
        return not value.strip()
    return type(value).__name__ in ("NoneType", "NAType")


def parse_entries(value: Any, n_rows: int) -> list[Any]:
    """Return the `n_rows` entries of `value`, a sequence or text, or [] if all are blank."""
    if isinstance(value, str):
        entries: list[Any] = split_entries(value)
    else:
        with reject_invalid_object():
            entries = convert_to_scalars(value, max_length=n_rows + 1)
    if all(map(is_blank, entries)):
        return []
    if len(entries) != n_rows:
        raise ParseError(f"does not have one entry for each of the {n_rows:,} rows")
    return entries


def convert_to_scalars(value: Any, max_length: int) -> list[Any]:
    """Return the sequence or scalar `value` as a list of Python scalars."""
    if not is_sequence(value):
        return [unwrap_scalar(value)]
    entries = validate_list(value, "the answer", "a list", max_length)
    if set(map(type, entries)) == {float}:
        return entries
    return list(map(unwrap_scalar, entries))


def split_entries(text: str) -> list[str]:
    """Split `text` into its entries. Of a chain of lists, split the last.

    >>> split_entries("D2 = (1/4, 3/4) = (0.25,0.75)"), split_entries("0,25 0,75")
    (['0.25', '0.75'], ['0,25', '0,75'])
    """
    parts = normalize_notation(text).split("=")
    n_steps = 0
    while n_steps < len(parts) - 1 and is_chain_step(parts[n_steps]):
        n_steps += 1
    body = "=".join(parts[n_steps:]).strip()
    body = re.sub(r"(?<=[\d)\]}])\.$", "", body)  # a full stop
    if collapse_brackets(body) == "()":
        body = body[1:-1]
    body = body.strip(",;&| ")

    entries = [body]
    for separator in LIST_SEPARATORS:
        if re.search(separator, body):
            entries = [entry.strip() for entry in re.split(separator, body)]
            break
    if any("=" in entry and is_quantity_name(entry.split("=")[0]) for entry in entries):
        raise ParseError("names its entries; write only the values, in the order of the rows")
    return entries


class ParsedWeights:
    """One round's submitted weights. `values` has 0 for each row in `blank_rows`."""

    def __init__(self, entries: list[Any]) -> None:
        self.entries = entries
        self.blank_rows: set[int] = set()
        if set(map(type, entries)) == {float} and isfinite(sum(entries)):
            self.values: list[float] = entries  # A program's list is too long to parse as text.
        else:
            self.blank_rows = {row for row, entry in enumerate(entries) if is_blank(entry)}
            self.values = [
                0.0 if is_blank(entry) else parse_number(entry).value for entry in entries
            ]
        self.has_blanks = bool(self.blank_rows)
        sample = [entry for entry in entries[:PRECISION_SAMPLE_SIZE] if not is_blank(entry)]
        self.decimal_places = max(
            (parse_number(entry).decimal_places for entry in sample), default=0
        )

    def get_number(self, row: int) -> ParsedNumber:
        """Return the weight at index `row`, with its text and precision."""
        return parse_number(self.entries[row])


def parse_labels(entries: list[Any], codes_by_label: dict[str, int]) -> list[int | None]:
    """Return the class code of each of `entries`, with None for a blank entry."""
    with reject_invalid_object():
        texts = [None if is_blank(entry) else str(entry) for entry in entries]
    labels = [text for text in dict.fromkeys(texts) if text is not None]
    parser = LabelParser(codes_by_label, allow_tie=True)
    for label in labels:
        if not parser.find_readings([label]):
            raise ParseError(f"has {short_repr(label)}, which is not a label of this exercise")
    readings = parser.find_readings(labels)
    if not readings:
        raise ParseError("mixes signs with the names of classes")
    codes_by_text = dict(zip(labels, readings[0]))
    return [None if text is None else codes_by_text[text] for text in texts]
