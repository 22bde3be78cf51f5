"""The HTML renderer, for notebooks."""

from collections.abc import Sequence
from html import escape

from .blocks import Block, Grid, Heading, get_block_lines
from .formulas import Math, get_segments

# Inside these CSS classes, no version of MathJax treats a $ in user text as a delimiter.
MATHJAX_IGNORE_CLASSES = "tex2jax_ignore mathjax_ignore"
MATHML_TEMPLATE = '<math displaystyle="true" style="padding: 0.2em 0">{}</math>'
HTML_EMPTY_FIELD = '<div style="width: 7em; height: 1.8em"></div>'


def render_html(block: Block) -> str:
    """Render `block` as HTML."""
    if isinstance(block, Heading):
        return f"<p><strong>{render_html_inline(block.text)}</strong></p>"
    if isinstance(block, Grid):
        return render_html_table(block)
    lines = "\n".join(map(render_html_inline, get_block_lines(block)))
    return f'<p style="white-space: pre-wrap; line-height: 1.8">{lines}</p>'


def render_html_table(grid: Grid) -> str:
    """Render `grid` as a `<table>` element."""
    style = "text-align: left; padding: 0.3em 0.6em"
    placeholder = ""
    if grid.is_form:
        style += "; border: 1px solid"
        placeholder = HTML_EMPTY_FIELD

    def render_row(cells: Sequence[str], tag: str) -> str:
        content = "".join(
            f'<{tag} style="{style}">{render_html_inline(cell) or placeholder}</{tag}>'
            for cell in cells
        )
        return f"<tr>{content}</tr>"

    head = render_row(grid.header, "th")
    body = "".join(render_row(cells, "td") for cells in grid.rows)
    table = f"<thead>{head}</thead><tbody>{body}</tbody>"
    return f'<table style="border-collapse: collapse; margin: 1em 0">{table}</table>'


def render_html_inline(text: str) -> str:
    """Render the formulas in `text` as MathML, which needs no script, and escape the rest."""
    return "".join(
        MATHML_TEMPLATE.format(segment.mathml) if isinstance(segment, Math) else escape(segment)
        for segment in get_segments(text)
    )
