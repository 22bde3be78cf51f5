"""One student's exercise, and the `sheet_id` that identifies it in a returned workbook."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from reprlib import repr as short_repr
from typing import Any

from ..._validation.labels import validate_training_data
from ..._validation.tables import validate_row_names
from ..._validation.values import validate_names
from ...learners.training import TrainingSet
from ...working.books import Book
from .files import SubmissionError

# The version of the checksum and of the defined names in layout.py. Students return workbooks
# weeks after they are written, so every later release must still grade version 1.
WORKBOOK_FORMAT_VERSION = 1
CHECKSUM_LENGTH = 8  # in hexadecimal digits
SHEET_ID_PATTERN = re.compile(r"v(?P<version>[1-9]\d{0,3})-.+")
# Control characters, and the code points that XML, and so a workbook, cannot contain.
INVALID_NAME_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Sheet:
    """An exercise with its notation. `number` is counted from 1."""

    number: int
    dataset: list[list[float]]
    labels: list[int]
    n_rounds: int
    names: tuple[str, ...] | None
    row_names: tuple[str, ...] | None
    book: Book

    @cached_property
    def sheet_id(self) -> str:
        """The format version, `number`, and a checksum of the exercise and its notation."""
        exercise = [self.dataset, self.labels, self.n_rounds]
        notation = [self.names, self.row_names, self.book.name]
        checksum = sha256(json.dumps(exercise + notation).encode()).hexdigest()
        return f"v{WORKBOOK_FORMAT_VERSION}-{self.number}-{checksum[:CHECKSUM_LENGTH]}"

    @property
    def file_stem(self) -> str:
        """The name of the sheet's files without a suffix, padded so that they sort in order."""
        return f"sheet-{self.number:03}"

    @cached_property
    def training_set(self) -> TrainingSet:
        """The validated table and labels."""
        validated = validate_training_data(self.dataset, self.labels, names=self.names)
        return TrainingSet.from_validated(*validated)

    @property
    def printed_row_names(self) -> tuple[str, ...]:
        """`row_names`, or the default names."""
        return validate_row_names(self.row_names, len(self.labels))


def validate_sheet_names(
    names: Any, count: int, location: str, axis_name: str
) -> tuple[str, ...] | None:
    """Return `names` as `count` distinct strings that a cell can hold, or None for None."""
    if names is None:
        return None
    texts = validate_names(names, count, location, axis_name)
    stripped_texts = [text.strip() for text in texts]
    for i, text in enumerate(texts):
        if not text.strip() or INVALID_NAME_CHARACTER.search(text):
            raise ValueError(f"{location}[{i}] is {text!r}; use one line of printable text")
        if text.strip() in stripped_texts[:i]:
            raise ValueError(
                f"{location} has {text!r} twice; give each {axis_name} a different name"
            )
    return texts


def find_sheet(sheet_id: str, sheets: Sequence[Sheet]) -> Sheet:
    """Return the one of `sheets` that has `sheet_id`, or raise SubmissionError."""
    for sheet in sheets:
        if sheet.sheet_id == sheet_id:
            return sheet
    description = f"sheet_id is {short_repr(sheet_id)}"
    match = SHEET_ID_PATTERN.fullmatch(sheet_id)
    if not match:
        raise SubmissionError(
            f"{description}, which is not valid; copy it from the original workbook"
        )
    if int(match["version"]) > WORKBOOK_FORMAT_VERSION:
        raise SubmissionError(
            f"{description}, which has the later format version {match['version']}; "
            "upgrade adaboost"
        )
    raise SubmissionError(
        f"{description}, which is from another assignment, or was edited; check that "
        "Assignment has the same arguments as when the workbook was written"
    )
