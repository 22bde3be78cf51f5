"""The Markdown renderer. Its output displays correctly in both GitHub and Jupyter."""

import re

from .blocks import Block, Grid, Heading, get_block_lines, measure_indent
from .formulas import render_dollar_math
from .html import MATHJAX_IGNORE_CLASSES

# Characters that a viewer could parse as markup. Those in "x <= 2" and "rows: 1" are safe.
INLINE_MARKUP = re.compile(r"[`*_\[\]{}#$\\&|~^@]|<(?!= )|:(?=\S)|(?<=www)\.")
# Line prefixes that would start a list, a block quote or the underline of a heading.
BLOCK_MARKUP = re.compile(r"^(\d*)([-+=>:.)])")


def render_markdown(block: Block) -> str:
    """Render `block` as Markdown."""
    if isinstance(block, Heading):
        return f"### {render_markdown_inline(block.text)}"
    if isinstance(block, Grid):
        rows = [block.header, ["---"] * len(block.header), *block.rows]
        return "\n".join(f"| {' | '.join(map(render_markdown_inline, row))} |" for row in rows)
    return "  \n".join(map(render_markdown_line, get_block_lines(block)))


def render_markdown_line(line: str) -> str:
    """Render `line` with its indent, and escape a prefix that matches `BLOCK_MARKUP`."""
    text = render_markdown_inline(line).lstrip()
    text = BLOCK_MARKUP.sub(lambda match: match[1] + encode_entity(match[2]), text)
    indent = measure_indent(line)
    if indent:  # It ends with a plain space, because GitHub ignores a formula after an &nbsp;.
        return "&nbsp;" * indent + " " + text
    return text


def render_markdown_inline(text: str) -> str:
    r"""Render the formulas in `text` between dollar signs, and escape the rest.

    >>> print(render_markdown_inline("<b>5 | a_b</b> if x[0] <= 2"))
    &#60;b>5 &#124; a\_b&#60;/b> if x\[0\] <= 2
    """
    return render_dollar_math(text, escape_markdown)


def escape_markdown(text: str) -> str:
    """Return `text` on one line, with its markup characters escaped."""
    single_line = re.sub(r"\s", " ", text)
    return INLINE_MARKUP.sub(lambda match: escape_markdown_character(match[0]), single_line)


def escape_markdown_character(character: str) -> str:
    """Return Markdown that displays the markup character `character` literally."""
    if character in "$\\@":  # Viewers search for these again after parsing the Markdown.
        return f'<span class="{MATHJAX_IGNORE_CLASSES}">{encode_entity(character)}</span>'
    if character in "`*_[]{}#":  # Every dialect has a backslash escape for these.
        return "\\" + character
    return encode_entity(character)


def encode_entity(character: str) -> str:
    """Return the numeric HTML entity of `character`."""
    return f"&#{ord(character)};"
