"""The LaTeX renderer. Its output loads no package, and changes nothing outside itself."""

import re
from collections.abc import Sequence

from .blocks import Block, Grid, Heading, get_block_lines, measure_indent
from .formulas import render_dollar_math
from .latex_characters import escape_latex
from .latex_layout import TableFont, Tabular, get_cell_padding, lay_out_table
from .latex_widths import split_word

MAX_WORD_WIDTH = 17  # in em. A word this wide still fits in a heading, or after a deep indent.


def render_latex(block: Block) -> str:
    """Render `block` as LaTeX."""
    if isinstance(block, Heading):
        return rf"\subsection*{{\raggedright {render_latex_inline(block.text)}}}"
    if isinstance(block, Grid):
        return "\n\n".join(render_tabular(part, block.is_form) for part in lay_out_table(block))
    lines = "\\\\[3pt]\n".join(map(render_latex_line, get_block_lines(block)))
    return "\\begin{flushleft}\n" + lines + "\n\\end{flushleft}"


def render_latex_line(line: str) -> str:
    """Render `line` with its indent. LaTeX cannot end an empty line, so it is indented by 0."""
    text = render_latex_inline(line)
    indent = measure_indent(line)
    if indent or not text.strip():
        return rf"\hspace*{{{indent / 2}em}}" + text
    return text


def render_latex_inline(text: str, max_word_width: float = MAX_WORD_WIDTH) -> str:
    r"""Render the formulas in `text` in math mode, and escape the rest.

    A line can break inside a word that is wider than `max_word_width`, in em.

    >>> print(render_latex_inline("100% of $5 \u2264 \u03b1"))
    100\% of \$5 $\le$ $\alpha$
    """

    def escape_word(match: re.Match[str]) -> str:
        pieces = split_word(match[0], max_word_width)
        return r"\allowbreak{}".join(map(escape_latex, pieces))

    return render_dollar_math(text, lambda segment: re.sub("[^ ]+", escape_word, segment))


def render_tabular(tabular: Tabular, is_form: bool) -> str:
    """Render `tabular`. If `is_form` is true, each cell has a border."""
    vline, hline, stretch = ("|", r" \hline", 1.35) if is_form else ("", "", 1.3)
    column_types = vline.join(
        format_column_type(width, tabular.font) for width in tabular.widths
    )
    lines = [
        rf"\begin{{flushleft}}{tabular.font.command}\frenchspacing",
        rf"\renewcommand{{\arraystretch}}{{{stretch}}}\tabcolsep={get_cell_padding(is_form)}em",
        rf"\begin{{tabular}}{{{vline}{column_types}{vline}}}{hline}",
        render_latex_row(tabular.header, tabular.widths) + r" \hline",
        *(render_latex_row(row, tabular.widths) + hline for row in tabular.rows),
        r"\end{tabular}\end{flushleft}",
    ]
    return "\n".join(lines)


def format_column_type(width: float | None, font: TableFont) -> str:
    """Return the column type for `width`, in em of `font`. It scales with the line width."""
    if width is None:
        return "l"
    return rf"p{{{width / font.text_width:.4f}\linewidth}}"


def render_latex_row(cells: Sequence[str], widths: Sequence[float | None]) -> str:
    r"""Render `cells` as a row of a tabular. After `\raggedright`, `\\` does not end a row."""
    return " & ".join(map(render_latex_cell, cells, widths)) + r" \tabularnewline"


def render_latex_cell(cell: str, width: float | None) -> str:
    """Render `cell`, which wraps at `width` unless that is None."""
    if width is None or not cell:
        return render_latex_inline(cell)
    return r"\raggedright " + render_latex_inline(cell, width)
