"""The contents of a returned workbook, independent of the library that reads the file."""

from typing import NamedTuple


class ReturnedCell(NamedTuple):
    """A cell's text, which is empty for a blank.

    `invalid_type`, such as "a date or a time", is set if the value is not text or a number.
    """

    text: str
    invalid_type: str = ""


NamedRange = dict[int, list[ReturnedCell]]  # the cells of each row, by row number


class ReturnedWorkbook(NamedTuple):
    """A workbook's named ranges. A defined name that is missing or broken has no entry."""

    ranges: dict[str, NamedRange]
    tab_count: int

    def list_cells(self, range_name: str) -> list[ReturnedCell]:
        """Return the cells of the range `range_name`, row by row; none if it has no entry."""
        return [cell for row in self.ranges.get(range_name, {}).values() for cell in row]

    def get_text(self, range_name: str) -> str:
        """Return the text of the range `range_name`, with single spaces."""
        text = " ".join(cell.text for cell in self.list_cells(range_name))
        return " ".join(text.split())
