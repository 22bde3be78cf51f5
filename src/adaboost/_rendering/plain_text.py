"""The plain-text renderer, for consoles."""

from collections.abc import Sequence
from textwrap import fill
from unicodedata import east_asian_width

from .blocks import Block, Grid, Heading, Lines

PARAGRAPH_WIDTH = 80  # in characters
TEXT_EMPTY_FIELD = "_" * 10


def render_text(block: Block) -> str:
    """Render `block` as plain text."""
    if isinstance(block, Heading):
        return block.text
    if isinstance(block, Lines):
        return "\n".join(block.lines)
    if isinstance(block, Grid):
        return render_text_table(block)
    return fill(block, PARAGRAPH_WIDTH, break_long_words=False, break_on_hyphens=False)


def render_text_table(grid: Grid) -> str:
    """Render `grid` with each column as wide as its widest cell."""
    placeholder = TEXT_EMPTY_FIELD if grid.is_form else ""
    rows = [[cell or placeholder for cell in row] for row in grid.rows]
    widths = [max(map(measure_display_width, column)) for column in zip(grid.header, *rows)]
    underline = ["-" * width for width in widths]
    return "\n".join(render_text_row(row, widths) for row in [grid.header, underline, *rows])


def render_text_row(cells: Sequence[str], widths: list[int]) -> str:
    """Pad `cells` to `widths`, and join them into one line."""
    padded_cells = [
        cell + " " * (width - measure_display_width(cell)) for cell, width in zip(cells, widths)
    ]
    return "  ".join(padded_cells).rstrip()


def measure_display_width(text: str) -> int:
    """Return the width of `text` in terminal columns. A Chinese character has width 2."""
    if text.isascii():
        return len(text)
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)
