"""A report, rendered from the same blocks as text, HTML, Markdown or LaTeX."""

from collections.abc import Sequence
from typing import Self

from .._rendering.blocks import Block
from .._rendering.html import MATHJAX_IGNORE_CLASSES, render_html
from .._rendering.latex import render_latex
from .._rendering.markdown import render_markdown
from .._rendering.plain_text import render_text


class Report(str):
    """A string that displays as plain text at a prompt, and typeset in a notebook.

    >>> from adaboost import AdaBoost, datasets
    >>> report = AdaBoost(n_weak_learner=1).fit(*datasets.li_hang_example()).explain()
    >>> print(report.splitlines()[7])
    e1 = 3/10 = 0.3000
    """

    _blocks: Sequence[Block]  # Other modules read these to embed one report in another.

    @classmethod
    def from_blocks(cls, blocks: Sequence[Block]) -> Self:
        """Return the report that consists of `blocks`."""
        report = cls("\n\n".join(map(render_text, blocks)))
        report._blocks = blocks
        return report

    def latex(self) -> str:
        r"""Return LaTeX to paste or `\input` into a document. Tables fit a default `article`.

        Latin and Greek letters and common mathematical symbols need no package. Any other
        script needs one in the document's preamble, such as `CJKutf8` for Chinese. Without
        it, pdflatex reports an error that names the character.

        >>> from adaboost import AdaBoost, datasets
        >>> report = AdaBoost(n_weak_learner=1).fit(*datasets.li_hang_example()).explain()
        >>> r"$e_{1} = \frac{3}{10} = 0.3000$" in report.latex()
        True
        """
        return "\n\n".join(map(render_latex, self._blocks)) + "\n"

    def markdown(self) -> str:
        """Return GitHub Flavored Markdown, with tables, and formulas between dollar signs.

        >>> from adaboost import AdaBoost, datasets
        >>> report = AdaBoost(n_weak_learner=1).fit(*datasets.li_hang_example()).explain()
        >>> print(report.markdown().splitlines()[0])
        ### AdaBoost: 1 round on 10 rows
        """
        return "\n\n".join(map(render_markdown, self._blocks)) + "\n"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        body = "".join(map(render_html, self._blocks))
        return f'<div class="adaboost {MATHJAX_IGNORE_CLASSES}">{body}</div>'


class Printable:
    """A base class for results that display as their `report`."""

    report: Report

    def __repr__(self) -> str:
        return str(self.report)

    def _repr_html_(self) -> str:
        return self.report._repr_html_()
